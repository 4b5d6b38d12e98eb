"""A move in progress: a private copy of the state, who is moving, and the checks that most moves start with."""

from collections.abc import Callable
from dataclasses import dataclass

from rules.campaign.choice import Blocks, Owner
from rules.campaign.crew.state import Crew
from rules.campaign.setup.state import Advance
from rules.campaign.state import Choice, State, Subject
from rules.campaign.transit.state import HourMark
from rules.campaign.worlds import atlas
from rules.campaign.worlds.atlas import Atlas
from rules.campaign.worlds.state import Chart, World
from rules.core.dice import Dice
from rules.core.referee import Referee
from rules.core.refusal import Refusal
from rules.core.tables import Tables
from rules.core.text import counted, listing, moment, personal
from rules.systems.starflight.grid import Point


class NotNow(Refusal):
    """A refusal whose way forward is one of the live buttons."""


@dataclass(frozen=True, slots=True)
class Actor:
    id: int | None  # None for a timer
    name: str
    is_gm: bool

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal("That is for the GM. `/status` shows what you can do.")

    def is_watching(self, crew: Crew) -> bool:
        return not (self.is_gm or self.id is None or crew.played_by(self.id))

    def require_seat(self, crew: Crew) -> None:
        if self.is_watching(crew):
            raise Refusal("Only the crew can do that. Take a seat with `/crew join`.")

    def name_in(self, crew: Crew) -> str:
        """Their character's name, if they have one."""
        member = crew.played_by(self.id)
        return member.name if member else self.name


@dataclass(frozen=True, slots=True)
class Context:
    """What a move may consult besides the state."""

    actor: Actor
    tables: Tables
    atlas: Atlas
    turn: int  # the number that this move will have, if players see it
    now: int  # real time, in seconds since the epoch


class Play(Referee):
    def __init__(self, state: State, context: Context, dice: Dice) -> None:
        super().__init__(dice, context.tables)
        self.state, self.public, self.secret = state, state.public, state.secret
        self.party, self.vehicle, self.ship = self.public.party, self.public.vehicle, self.public.ship
        self.crew, self.settings = self.public.crew, self.public.settings
        self.actor, self.atlas, self.turn, self.now = context.actor, context.atlas, context.turn, context.now
        self.marks: list[HourMark] = []
        self.edited: dict[int, World | None] = {}

    @property
    def world(self) -> Chart:
        return self.public.require_world()

    @property
    def here(self) -> Point:
        if self.party.at is None:
            raise NotNow(f"The party is in space. From orbit of {self.world.name}, `/land` first.")
        return self.party.at

    @property
    def name(self) -> str:
        return personal(self.actor.name_in(self.crew), self.actor.id)

    def declared(self, what: str) -> None:
        self.small_print(f"Declared by {self.name}: {what}")

    def require_gm(self) -> None:
        self.actor.require_gm()

    def require_crew(self) -> None:
        self.actor.require_seat(self.crew)
        if self.public.pause_reason is not None and not self.actor.is_gm:
            raise Refusal(
                f"The GM has put play on hold{f': {self.public.pause_reason}' if self.public.pause_reason else '.'}"
            )

    def require_advance(self) -> None:
        self.require_crew()
        if self.settings.advance is Advance.GM and not self.actor.is_gm:
            raise Refusal(
                "In this campaign only the GM moves the clock on. You can still make choices and set `/orders`."
            )

    @property
    def paced_until(self) -> int | None:
        return None if self.actor.is_gm else self.public.paced_until(self.now)

    def require_pace(self) -> None:
        if until := self.paced_until:
            pace = counted(self.settings.pace, "transit hour")
            raise Refusal(f"This campaign's pace is {pace} a day. The next one opens {moment(until)}.")

    def use_pace(self) -> None:
        if self.settings.pace and not self.actor.is_gm:
            self.public.paced = [*self.public.paced, self.now][-self.settings.pace :]

    def move_on(self, *, flying: bool = False) -> None:
        """Begin a move that carries the story forward, if no open choice stands in its way."""
        self.require_crew()
        if self.public.choices and (waiting := self.public.blocking(Blocks.EVERYTHING, *[Blocks.SHIP] * flying)):
            owner = waiting[0].owner
            tasks = listing(choice.task for choice in waiting if choice.owner is owner).replace(
                " and take or leave", " and"
            )
            raise NotNow(f"First the {'GM' if owner is Owner.GM else owner} has to {tasks}.")
        self.public.beat = self.turn

    def require_standing(self) -> None:
        if self.public.trip:
            raise NotNow("The party is under way. Carry on with `/transit hour`, or end the trip with `/transit stop`.")

    def require_bearings(self) -> None:
        if self.party.lost:
            raise NotNow("The party is lost. `/navigate regain` finds the way again.")

    def ask(
        self, subject: Subject, owner: Owner, task: str, default: str = "", blocks: Blocks = Blocks.EVERYTHING
    ) -> None:
        taken = {choice.id for choice in self.public.choices}
        choice_id = next(id_ for n in range(len(taken) + 1) if (id_ := f"{self.turn}_{n}") not in taken)
        self.public.choices.append(Choice(choice_id, subject, owner, blocks, task, default))

    def delay(self, minutes: int) -> None:
        """Spend time: on the trip if there is one, and otherwise on the clock."""
        if trip := self.public.trip:
            trip.delay(minutes)
            self.party.at = trip.route.point_at(trip.done)
        else:
            self.public.clock += max(0, minutes)

    def harm(self, damage: int) -> None:
        """Damage the vehicle. It is vehicle-scale, so for walkers it is only reported to the GM."""
        if ride := self.public.ride:
            ride.hurt(damage)
            if self.public.last_trip:
                self.public.last_trip.hour_damage += damage
        elif damage:
            self.whisper(f"That would be {damage} damage to a vehicle. What it does to walkers is yours to say.")

    def find_world(self, typed: str | None) -> World:
        """The world of this name, or with none the one that the ship is at."""
        if typed is None:
            return World(self.world, self.secret.dossier)
        return atlas.find(self.atlas, typed, as_gm=self.actor.is_gm)

    def world_by_id(self, world_id: int) -> World:
        return self.edited.get(world_id) or self.atlas.world(world_id)

    def save(self, world: World) -> None:
        self.edited[world.chart.id] = world
        if self.public.is_at(world.chart):
            self.public.world, self.secret.dossier = world.chart, world.dossier

    def reveal(self, world: World) -> None:
        if world.dossier.hidden:
            world.dossier.hidden = False
            world.dossier.mark_by_hand("hidden")
            self.save(world)
            self.whisper(f"{world.chart.name} was hidden, and is now known to players.")

    def enter(self, world: World) -> None:
        """Make this the world that the ship is at."""
        self.reveal(world)
        self.public.world, self.secret.dossier = world.chart, world.dossier
        self.public.last_trip = self.public.auto = None
        self.secret.wrong_turn = False
        self.party.set_down(None)


Move = Callable[[Play], None]
