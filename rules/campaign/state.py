"""The whole state of a campaign, in a public half and a secret half."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import groupby
from typing import Annotated

from pydantic import Field, TypeAdapter

from rules.campaign.choice import Blocks, Owner, Subject
from rules.campaign.crew.state import Casualty, Crew, Health, Member
from rules.campaign.encounters.state import MOST_CAPTURES, Capture, Fight, Find, Meeting
from rules.campaign.ice.state import IceMap, Peril
from rules.campaign.jumps.state import Landfall, Mishaps, Misjump
from rules.campaign.navigation.state import Fork
from rules.campaign.party.state import Party
from rules.campaign.scenes.state import MOST_SCENES, Interlude, Progress
from rules.campaign.setup.state import Settings
from rules.campaign.ship.state import (
    Bump,
    Critical,
    InDeepSpace,
    InJump,
    InOrbit,
    InSystem,
    Landed,
    LifeSupport,
    Marooned,
    Ship,
)
from rules.campaign.teleports.state import Disaster
from rules.campaign.transit.state import Auto, Orders
from rules.campaign.worlds.state import Chart, Dossier
from rules.core import (
    HOUR,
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
    Skill,
    duration,
    figure,
    listing,
)
from rules.systems.starflight.book import Species
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.grid import Point
from rules.systems.starflight.vehicle import Lot
from rules.systems.traveller.book import Component
from rules.systems.traveller.encounters import Strangers

SHIP = "ship"
VEHICLE = "vehicle"
PARTY = "party"
MOST_OWN_TABLES = 60
MOST_MEMOS = 20
Digests = Annotated[dict[Name, Digest], Field(max_length=MOST_OWN_TABLES)]


AnySubject = (
    Find
    | Fight
    | Meeting
    | Bump
    | Critical
    | Mishaps
    | Misjump
    | LifeSupport
    | Disaster
    | Fork
    | Peril
    | Interlude
    | Casualty
    | Marooned
)


@dataclass(frozen=True, slots=True)
class Choice:
    id: Annotated[str, Field(pattern=r"^[0-9a-z_]{1,30}$")]
    subject: Annotated[AnySubject, Field(discriminator="kind")]
    owner: Owner

    @property
    def default(self) -> str:
        """What happens at the deadline. A choice that has been passed to someone else has no default."""
        return self.subject.default if self.owner is self.subject.owner else ""


def tasks(choices: Iterable[Choice]) -> str:
    """What these choices ask, to follow "has to"."""
    by_verb = groupby((choice.subject for choice in choices), lambda subject: subject.verb)
    return listing(f"{verb} {listing(subject.thing for subject in subjects)}" for verb, subjects in by_verb)


@dataclass(slots=True)
class Public:
    """All that players may know. Every card, button, suggestion and picture for them is built from this alone."""

    name: Name
    objective: Line = ""
    settings: Settings = field(default_factory=Settings)
    orders: Orders = field(default_factory=Orders)
    crew: Crew = field(default_factory=Crew)
    ship: Ship = field(default_factory=Ship)
    party: Party = field(default_factory=Party)
    world: Chart | None = None
    choices: Annotated[list[Choice], Field(max_length=4 * MOST_SCENES)] = field(default_factory=list)
    purse: Money = 0
    upkeeps_paid: Count = 0
    offers_games: bool = False  # the GM has yet to say which game this is
    clock: Large = 0  # game minutes
    beat: Count = 0  # the turn on which the story last moved on, which makes older buttons stale
    set_out_on: Count = 0  # the turn on which the latest trip began, until the story has moved on from it
    pause_reason: Line | None = None  # set, if only to nothing, while the GM has play on hold
    auto: Auto | None = None
    paced: list[Instant] = field(default_factory=list)
    lore: dict[Name, Species] = field(default_factory=dict)
    mineral_values: dict[Name, Count] = field(default_factory=dict)
    ice_crossed: dict[Count, IceMap] = field(default_factory=dict)  # by world

    @property
    def at_fuel_floor(self) -> bool:
        """Whether the party's vehicle is at or under the fuel floor in their orders."""
        return bool(self.party.ride and self.orders.fuel_floor and self.party.vehicle.fuel <= self.orders.fuel_floor)

    @property
    def ship_at(self) -> Point | None:
        """Where the ship stands, if it has landed."""
        return self.ship.berth.at if isinstance(self.ship.berth, Landed) else None

    @property
    def in_orbit(self) -> bool:
        return self.world is not None and isinstance(self.ship.berth, InOrbit)

    @property
    def berth_text(self) -> str:
        """Where the ship is, to follow "is"."""
        world = self.world.name if self.world else ""
        match self.ship.berth:
            case Landed(at):
                return f"landed at {at} on {world}"
            case InSystem(au):
                return f"{figure(au)} AU from {world}"
            case InDeepSpace(light_years):
                return f"in deep space, {figure(light_years)} LY from {world}"
            case InJump(to, minutes, drilling, waited):
                return (
                    f"in a {'spike drill' if drilling else 'starfall'} to {to}, with {duration(minutes - waited)} to go"
                )
        return f"in orbit of {world}" if world else "waiting for a world"

    @property
    def weather(self) -> Weather | None:
        """The weather in force, which lapses once the party has stood still for an hour."""
        return self.party.weather if self.party.trip or self.clock - self.party.still_since < HOUR else None

    @property
    def with_ship(self) -> bool:
        """Whether the party is aboard the ship or standing beside it."""
        return self.party.at == self.ship_at and not self.party.trip

    @property
    def parked_here(self) -> Point | None:
        """Where the vehicle stands, if it was left on this world."""
        parked = self.party.parked
        return parked.at if parked and self.world and parked.world_id == self.world.id else None

    @property
    def places(self) -> dict[str, Point]:
        """What the party can travel to by name."""
        own = ((self.party.vehicle.name, self.parked_here), (VEHICLE, self.parked_here), (SHIP, self.ship_at))
        return (self.world.places if self.world else {}) | {name: at for name, at in reversed(own) if at}

    @property
    def landmarks(self) -> dict[str, Point]:
        """Every place that a card may have printed, by any name that it gave it."""
        own = {self.ship.name: self.ship_at, PARTY: self.party.at}
        return self.places | {name: at for name, at in own.items() if at and name not in self.places}

    @property
    def is_blocked(self) -> bool:
        """Whether the GM's hold or an open choice stops the next hour."""
        return self.pause_reason is not None or self.is_waiting

    @property
    def is_waiting(self) -> bool:
        """Whether an open choice holds the party."""
        return bool(self.blocking(Blocks.EVERYTHING, Blocks.PARTY))

    def require_world(self) -> Chart:
        """The world that the ship is at, or a refusal."""
        if self.world is None:
            raise Refusal("There is no world yet. A GM adds one with `/world add` or `/world import`.")
        return self.world

    def require_ground(self) -> Point:
        """Where the party is on the ground, or a refusal."""
        if self.party.at is None:
            raise NotNow(f"The party is in space, and has to land on {self.require_world().name} first.")
        return self.party.at

    def is_at(self, chart: Chart) -> bool:
        """Whether the ship is at this world."""
        return self.world is not None and self.world.id == chart.id

    def name_of(self, point: Point) -> str:
        """A point as a card names it: by what is there, if anything is."""
        name = next((name for name, at in self.places.items() if at == point), None)
        what = {SHIP: self.ship.subject, VEHICLE: f"the {self.party.vehicle.name}"}.get(name or "", name)
        return f"{what} ({point})" if what else str(point)

    def blocking(self, *blocks: Blocks) -> list[Choice]:
        """The open choices that block in one of these ways."""
        return [choice for choice in self.choices if choice.subject.blocks in blocks]

    def open_choice(self, kind: type[Subject]) -> Choice | None:
        """The first open choice of this kind."""
        return next((choice for choice in self.choices if isinstance(choice.subject, kind)), None)

    @property
    def holds(self) -> list[list[Lot]]:
        """Everywhere that cargo is kept, near or far."""
        return [self.party.packs, self.party.vehicle.cargo, self.ship.stores]

    @property
    def away_team(self) -> list[Member]:
        """The members of the party. In space that is everyone."""
        return [one for one in self.crew.members if one.left_on is None and not (one.aboard and self.party.at)]

    @property
    def ship_watch(self) -> list[Member]:
        """Those who have stayed aboard and could fly the ship."""
        return [one for one in self.crew.members if one.aboard and one.can_roll]

    @property
    def top_speed(self) -> float:
        """The party's, in km/h. Walkers who carry someone make half of theirs."""
        is_carrying = not self.party.ride and any(one.health is Health.DOWN for one in self.away_team)
        return self.party.top_speed / 2 if is_carrying else self.party.top_speed

    def who(self, skill: Skill, *helping: Skill, by_watch: bool = False) -> Member:
        """Who here makes a check: whoever holds the skill's station, or else is best at it."""
        here = self.away_team
        if skill.flies:
            here = self.crew.members if self.with_ship and not by_watch else self.ship_watch or self.crew.members
        here = [one for one in here if one.can_roll]
        for member in here:
            if skill.station and member.is_at(skill.station):
                return member
        return max(here, key=lambda one: sum(s.worth * one[s] for s in (skill, *helping)), default=self.crew.nobody)


@dataclass(slots=True)
class Secret:
    dossier: Dossier = field(default_factory=Dossier)
    worlds_made: Count = 0
    tables: Digests = field(default_factory=dict)  # those that replace standard ones
    encounter_tables: Digests = field(default_factory=dict)
    weather_face: Percent | None = None
    encounter_owed: bool = False
    encounter_forced: bool = False  # on this trip
    specimens: dict[Name, Species] = field(default_factory=dict)  # the truth about those in sight or in the hold
    captures: Annotated[list[Capture], Field(max_length=MOST_CAPTURES)] = field(default_factory=list)
    critical: Component | None = None
    landfall: Landfall | None = None
    wrong_turn: bool = False
    encounter: Strangers | None = None  # rolled by the GM, and not yet revealed
    strangers: Strangers | None = None  # those of the open meeting
    strangers_shown: bool = False
    story: Progress = field(default_factory=Progress)
    memos: Annotated[list[Line], Field(max_length=MOST_MEMOS)] = field(default_factory=list)  # the GM has yet to read


@dataclass(slots=True)
class State:
    public: Public
    secret: Secret = field(default_factory=Secret)

    def copy(self) -> "State":
        """A copy that shares nothing with this one."""
        return STATE.validate_json(STATE.dump_json(self))

    @property
    def worlds_in_play(self) -> set[int]:
        """The worlds that the ship is at or bound for."""
        world = self.public.world
        landfall = self.secret.landfall
        lost = self.public.party.lost
        ids = (world.id if world else None, landfall.world_id if landfall else None, lost.world_id if lost else None)
        return {world_id for world_id in ids if world_id is not None}


STATE = TypeAdapter(State)
