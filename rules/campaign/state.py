"""The whole state of a campaign, split into what the players may know and what only GMs know.

`Setup` fields survive an undo of play, `InPlay` fields are taken back, and a `Mixed` record has fields of both kinds.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from operator import itemgetter
from typing import Annotated

from pydantic import Field, TypeAdapter

from rules.campaign.choice import Blocks, ChoiceSubject, Owner
from rules.campaign.crew.state import MAX_CREW, CasualtyChoice, Crew
from rules.campaign.encounters.state import MAX_CAPTURES, Capture, Fight, Find, Meeting
from rules.campaign.going.state import DeadEnd, Destination
from rules.campaign.ice.state import GraveHazard, IceMap
from rules.campaign.jumps.state import JumpOutcome, MishapChoice, Misjump
from rules.campaign.navigation.state import Fork
from rules.campaign.offers.state import Offers, PreparedOffers
from rules.campaign.party.state import Party
from rules.campaign.scenes.definition import MAX_SCENES
from rules.campaign.scenes.state import MAX_JOBS, Job, Progress, Proposals, SceneChoice, SceneWait
from rules.campaign.setup.state import Preset, Settings
from rules.campaign.ship.state import Bump, CriticalHit, LifeSupportFailure, Ship
from rules.campaign.teleports.state import TeleportDisaster
from rules.campaign.trade.state import TradeHistory
from rules.campaign.transit.state import AutoAdvance, Orders
from rules.campaign.turns.state import Suggestion, Turns
from rules.campaign.worlds.state import Chart, Dossier, Site
from rules.core import (
    Count,
    Digest,
    Instant,
    Large,
    Line,
    Money,
    Name,
    NotNow,
    Percent,
    Refusal,
    join_words,
)
from rules.core.halves import InPlay, Mixed, Setup
from rules.systems.starflight.book import Species
from rules.systems.starflight.grid import Point, same_place
from rules.systems.traveller.book import Component
from rules.systems.traveller.encounters import Strangers

SHIP = "ship"
VEHICLE = "vehicle"
PARTY = "party"
MAX_OWN_TABLES = 60
MAX_MEMOS = 20
MAX_CLOSED_SITES = 200
Digests = Annotated[dict[Name, Digest], Field(max_length=MAX_OWN_TABLES)]


AnySubject = (
    Find
    | Fight
    | Meeting
    | Bump
    | CriticalHit
    | MishapChoice
    | Misjump
    | LifeSupportFailure
    | TeleportDisaster
    | Fork
    | GraveHazard
    | SceneWait
    | CasualtyChoice
    | DeadEnd
    | SceneChoice
    | Suggestion
)


@dataclass(frozen=True, slots=True)
class Choice:
    """A decision that the game is waiting for."""

    id: Annotated[str, Field(pattern=r"^[0-9a-z_]{1,30}$")]
    subject: Annotated[AnySubject, Field(discriminator="kind")]  # what the choice is about
    owner: Owner

    @property
    def is_left_to_gm(self) -> bool:
        """Whether the choice's usual owner has left it to the GM."""
        return self.owner is not self.subject.owner

    @property
    def default(self) -> str:
        """A description of what happens at the deadline. It is empty if the choice has no default."""
        return self.subject.gm_default if self.is_left_to_gm else self.subject.default

    @property
    def task(self) -> tuple[str, str]:
        """What the owner has to do, as a verb and its object."""
        subject = self.subject
        return (
            ("rule on", subject.gm_topic) if self.is_left_to_gm and subject.gm_topic else (subject.verb, subject.topic)
        )

    @property
    def answered_by(self) -> list[int]:
        """The ids of the owners who have already answered, and so need no reminder."""
        return [] if self.is_left_to_gm else self.subject.answered_by


def describe_tasks(choices: Iterable[Choice]) -> str:
    """Describe what these choices ask for, in words that can follow "has to"."""
    by_verb = groupby((choice.task for choice in choices), itemgetter(0))
    return join_words(f"{verb} {join_words(topic for _, topic in tasks)}" for verb, tasks in by_verb)


@dataclass(slots=True)
class PublicState:
    """All that players may know. Every card, button, suggestion and picture for them is built from this alone."""

    name: Setup[Name]
    objective: Setup[Line] = ""
    settings: Setup[Settings] = field(default_factory=Settings)
    orders: Setup[Orders] = field(default_factory=Orders)
    crew: Mixed[Crew] = field(default_factory=Crew)
    ship: Mixed[Ship] = field(default_factory=Ship)
    party: Mixed[Party] = field(default_factory=Party)
    world: InPlay[Chart | None] = None
    destination: InPlay[Destination | None] = None
    jobs: InPlay[Annotated[list[Job], Field(max_length=MAX_JOBS)]] = field(default_factory=list)
    # The sites of jobs that have ended, which are left off buttons, menus and maps.
    closed_sites: InPlay[Annotated[list[Destination], Field(max_length=MAX_CLOSED_SITES)]] = field(default_factory=list)
    offers: InPlay[Offers] = field(default_factory=Offers)
    dealings: InPlay[TradeHistory] = field(default_factory=TradeHistory)  # the crew's recent sales and refits
    choices: InPlay[Annotated[list[Choice], Field(max_length=4 * MAX_SCENES)]] = field(default_factory=list)
    # The finds, fights and meetings whose place a ruling has taken, and which one of its answers can bring back.
    set_aside: InPlay[Annotated[list[Choice], Field(max_length=4 * MAX_SCENES)]] = field(default_factory=list)
    turns: InPlay[Turns] = field(default_factory=Turns)
    proposals: InPlay[Proposals] = field(default_factory=list)  # the players' own ideas, which await the GM's ruling
    purse: InPlay[Money] = 0
    upkeeps_paid: InPlay[Count] = 0  # the last period charged for upkeep (running costs), counted from clock 0
    offers_games: InPlay[bool] = False  # the GM is still to be asked to pick a game, such as Traveller
    game: Setup[Preset | None] = None  # the game that the GM last picked, whose words the cards use
    clock: InPlay[Large] = 0  # game minutes
    beat: InPlay[Count] = 0  # the turn on which the story last advanced. Older buttons have expired.
    set_out_on: InPlay[Count] = 0  # the turn on which the latest trip began, for recaps, or 0 once play has moved on
    pause_reason: InPlay[Line | None] = None  # not None, though perhaps empty, while the GM has play on hold
    auto: InPlay[AutoAdvance | None] = None  # set while a timer advances the trip
    paced: InPlay[list[Instant]] = field(default_factory=list)  # real times of recent trip hours, for the daily limit
    lore: InPlay[dict[Name, Species]] = field(default_factory=dict)  # what the crew believes of each species
    # The species in sight or in a hold whose study would be a discovery, with the id of the world where each was met.
    undiscovered: InPlay[dict[Name, Count]] = field(default_factory=dict)
    unpaid_discoveries: InPlay[Count] = 0
    bounty_owed: InPlay[Large] = 0  # for those
    mineral_values: Setup[dict[Name, Count]] = field(default_factory=dict)  # the prices that the GM has set
    ice_crossed: InPlay[dict[Count, IceMap]] = field(default_factory=dict)  # by world id

    @property
    def time(self) -> str:
        """The game clock as a date and time in the campaign's calendar."""
        return self.settings.calendar.time(self.clock)

    @property
    def is_blocked(self) -> bool:
        """Whether the next hour cannot be played, because play is on hold or an open choice stops the party."""
        return self.pause_reason is not None or self.is_waiting

    @property
    def is_waiting(self) -> bool:
        """Whether the party is waiting for an open choice to be answered, and cannot move until then."""
        return bool(self.blocking(Blocks.EVERYTHING, Blocks.PARTY))

    @property
    def is_marooned(self) -> bool:
        """Whether the ship cannot go on and no tow can help it, so that the GM has been called."""
        return any(choice.subject.kind == "marooned" for choice in self.choices)

    def require_world(self) -> Chart:
        """Return the world that the ship is at. Refuse if the campaign has no world yet."""
        if self.world is None:
            raise Refusal("There is no world yet. A GM makes some with `/world roll`, `/world import` or `/world add`.")
        return self.world

    def require_ground(self) -> Point:
        """Return the party's position on the ground. Refuse if it is in space."""
        if self.party.at is None:
            raise NotNow(f"The party is in space, and has to land on {self.require_world().name} first.")
        return self.party.at

    def is_at(self, chart: Chart) -> bool:
        return self.world is not None and self.world.id == chart.id

    def listed_places(self, chart: Chart) -> dict[str, Point]:
        """Return a world's places for buttons, menus and maps.

        A closed site is listed only while the crew is at it or heading for it, or the party is inside its ring.
        """
        closed = {place.site for place in self.closed_sites if place.world_id == chart.id}
        closed |= {site.name for site in chart.sites if site.is_closed}
        if self.destination and self.destination.world_id == chart.id:
            closed.discard(self.destination.site)
        if closed and self.is_at(chart):
            closed -= {site.name for site in chart.sites if chart.is_in_ring(site, self.party.at)}
        in_use = (self.party.at, self.ship.at) if self.is_at(chart) else ()
        return {
            name: at
            for name, at in chart.places.items()
            if name not in closed or any(same_place(at, point) for point in in_use)
        }

    def ringed_sites(self, chart: Chart) -> list[Site]:
        """Return the sites whose rings apply, which are those that the players' maps show."""
        ringed = [site for site in chart.sites if site.ring]
        listed = self.listed_places(chart) if ringed else {}
        return [site for site in ringed if site.name in listed]

    def blocking(self, *blocks: Blocks) -> list[Choice]:
        return [choice for choice in self.choices if choice.subject.blocks in blocks]

    @property
    def leading_job(self) -> Job | None:
        """The open job whose destination is also the crew's current destination, if there is one."""
        to = self.destination
        return next((job for job in self.jobs if to and job.to and job.to.is_at(to)), None)

    def job_of(self, adventure: int) -> Job | None:
        return next((job for job in self.jobs if job.adventure == adventure), None)

    @property
    def scene_choices(self) -> list[SceneChoice]:
        return [choice.subject for choice in self.choices if isinstance(choice.subject, SceneChoice)]

    @property
    def suggestion(self) -> Suggestion | None:
        return next((choice.subject for choice in self.choices if isinstance(choice.subject, Suggestion)), None)

    def find_choice(self, kind: type[ChoiceSubject]) -> Choice | None:
        return next((choice for choice in self.choices if isinstance(choice.subject, kind)), None)

    def drop_trip_choices(self) -> None:
        """Drop the finds, fights, meetings and hazards, which the party has left behind."""
        self.choices = [choice for choice in self.choices if not choice.subject.ends_with_trip]
        self.set_aside = []


@dataclass(slots=True)
class SecretState:
    """All that only GMs may know."""

    dossier: InPlay[Dossier] = field(default_factory=Dossier)  # the secrets of the ship's world
    worlds_made: Setup[Count] = 0  # also the id of the newest world
    tables: Setup[Digests] = field(default_factory=dict)  # hashes of the GM's replacements for standard tables
    encounter_tables: Setup[Digests] = field(default_factory=dict)
    weather_face: InPlay[Percent | None] = None  # the d100 roll that set the current weather
    encounter_owed: InPlay[bool] = False  # a failed piloting check, or the GM, has made an encounter unavoidable
    encounter_forced: InPlay[bool] = False  # an owed encounter has already happened on this trip
    # The true facts about each species that is in sight or in the hold.
    specimens: InPlay[dict[Name, Species]] = field(default_factory=dict)
    captures: InPlay[Annotated[list[Capture], Field(max_length=MAX_CAPTURES)]] = field(default_factory=list)
    critical: InPlay[Component | None] = None  # the part struck by a critical hit that the GM has yet to apply
    landfall: InPlay[JumpOutcome | None] = None  # where the jump in progress will really end
    wrong_turn: InPlay[bool] = False  # the navigator picked the wrong branch at the last fork
    encounter: InPlay[Strangers | None] = None  # rolled by the GM, and not yet revealed
    strangers: InPlay[Strangers | None] = None  # the people in the open meeting
    strangers_shown: InPlay[bool] = False
    castings: InPlay[PreparedOffers] = field(default_factory=PreparedOffers)  # the secret side of each offer
    story: Mixed[Progress] = field(default_factory=Progress)  # which scenes have fired
    # What each player last told the GM alone. Undo never changes this, or the other players could notice.
    proposals: Setup[Proposals] = field(default_factory=list)
    ruled: InPlay[Annotated[list[Count], Field(max_length=MAX_CREW)]] = field(default_factory=list)  # ids of those
    # Messages that the GM has yet to dismiss.
    memos: Setup[Annotated[list[Line], Field(max_length=MAX_MEMOS)]] = field(default_factory=list)


@dataclass(slots=True)
class State:
    public: Mixed[PublicState]
    secret: Mixed[SecretState] = field(default_factory=SecretState)

    def copy(self) -> "State":
        """Return a deep copy."""
        return STATE.validate_json(STATE.dump_json(self))

    @property
    def worlds_in_play(self) -> set[int]:
        """The ids of the worlds that the ship is at or bound for."""
        world = self.public.world
        landfall = self.secret.landfall
        lost = self.public.party.lost
        ids = (world.id if world else None, landfall.world_id if landfall else None, lost.world_id if lost else None)
        return {world_id for world_id in ids if world_id is not None}


STATE = TypeAdapter(State)
