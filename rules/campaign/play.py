"""A move in progress: a private copy of the state, who is moving, and the checks that most moves start with."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from rules.campaign import atlas, book
from rules.campaign.atlas import Atlas
from rules.campaign.cargo.state import LedgerLine
from rules.campaign.checks import Check, require_all
from rules.campaign.choice import Owner
from rules.campaign.crew.state import Crew
from rules.campaign.script import MoveScript, Script
from rules.campaign.setup.state import Advance
from rules.campaign.state import AnySubject, Choice, State
from rules.campaign.transit.state import HourMark
from rules.campaign.worlds.state import Chart, World
from rules.core import Dice, Referee, Refusal, Score, Skill, Tables, personal
from rules.systems.starflight.grid import Point


@dataclass(frozen=True, slots=True)
class Actor:
    id: int | None  # None for a timer
    name: str
    is_gm: bool

    def require_gm(self) -> None:
        """Refuse anyone but a GM."""
        if not self.is_gm:
            raise Refusal("That is for the GM. `/status` shows what you can do.")

    def is_watching(self, crew: Crew) -> bool:
        """Whether this is a person with no seat who is not a GM."""
        return not (self.is_gm or self.id is None or crew.played_by(self.id))

    def require_seat(self, crew: Crew) -> None:
        """Refuse someone who is only watching."""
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
    entry: int = 0  # the number that it will have in the log
    script: Script = field(default_factory=Script)


class Play(Referee):
    def __init__(self, state: State, context: Context, dice: Dice, before: State) -> None:
        super().__init__(dice, context.tables)
        self.before = before  # the state as the move found it, which is only to be read
        self.script = MoveScript(context.script, state.secret.story.edition)
        self.state = state
        self.public = state.public
        self.secret = state.secret
        self.party = self.public.party
        self.vehicle = self.public.party.vehicle
        self.ship = self.public.ship
        self.crew = self.public.crew
        self.settings = self.public.settings
        self.actor = context.actor
        self.atlas = context.atlas
        self.turn = context.turn
        self.now = context.now
        self.said_once: set[str] = set()  # what a move of many hours need not repeat
        self.entry = context.entry
        self.has_wounds = False  # someone has been wounded in this move
        self.has_looked_down = False  # the world below has been described in this move
        self.is_halted = False  # a scene has stopped the party on its way
        self.revealed: list[str] = []  # the names of the worlds and sites that players have learned of
        self.ledger: list[LedgerLine] = []
        self.marks: list[HourMark] = []
        self.edited: dict[int, World | None] = {}

    @property
    def world(self) -> Chart:
        """The world that the ship is at."""
        return self.public.require_world()

    @property
    def here(self) -> Point:
        """Where the party is on the ground."""
        return self.public.require_ground()

    @property
    def name(self) -> str:
        """The actor's name, marked as theirs."""
        return personal(self.actor.name_in(self.crew), self.actor.id)

    def declared(self, what: str) -> None:
        """Note a figure that was given instead of being rolled or measured."""
        self.small_print(f"Declared by {self.name}: {what}")

    def house(self, figure: book.Figure) -> int:
        """One of the house figures."""
        return book.house(self.tables, figure)

    def score(self, skill: Skill) -> Score:
        """The score of whoever here makes this check."""
        return book.score(self.public.who(skill), self.tables, skill)

    def require_gm(self) -> None:
        """Refuse anyone but a GM."""
        self.actor.require_gm()

    def require_crew(self) -> None:
        """Refuse a watcher, and any player while play is on hold."""
        self.actor.require_seat(self.crew)
        if self.public.pause_reason is not None and not self.actor.is_gm:
            raise Refusal(
                f"The GM has put play on hold{f': {self.public.pause_reason}' if self.public.pause_reason else '.'}"
            )

    def require_advance(self) -> None:
        """Refuse anyone who may not move the clock on."""
        self.require_crew()
        if self.settings.advance is Advance.GM and not self.actor.is_gm:
            raise Refusal(
                "In this campaign only the GM moves the clock on. You can still make choices and set `/orders`."
            )

    def move_on(self, *checks: Check, needs_party: bool = True) -> None:
        """Begin a move that carries the story forward, if no open choice or failed check stands in its way."""
        self.require_crew()
        require_all(self.public, checks, needs_party=needs_party)
        self.begin_beat()

    def begin_beat(self) -> None:
        """Make older buttons stale, and a trip that has ended a thing of the past."""
        self.public.beat = self.turn
        if self.party.trip is None:
            self.public.set_out_on = 0

    def ask(self, subject: AnySubject, owner: Owner | None = None) -> None:
        """Open a choice, for its usual owner unless another is given."""
        taken = {choice.id for choice in self.public.choices}
        choice_id = next(id_ for n in range(len(taken) + 1) if (id_ := f"{self.turn}_{n}") not in taken)
        self.public.choices.append(Choice(choice_id, subject, owner or subject.owner))

    def revise(self, choice: Choice, subject: AnySubject) -> None:
        """Change what an open choice is about, keeping its deadline."""
        self.public.choices[self.public.choices.index(choice)] = replace(choice, subject=subject)

    def find_world(self, typed: str | None) -> World:
        """The world of this name, or with none the one that the ship is at."""
        if typed is None:
            return World(self.world, self.secret.dossier)
        return atlas.find(self.atlas, typed, as_gm=self.actor.is_gm)

    def world_by_id(self, world_id: int) -> World:
        """A world as this move has left it so far."""
        return self.edited.get(world_id) or self.atlas.world(world_id)

    def save(self, world: World) -> None:
        """Keep a change to a world."""
        self.edited[world.chart.id] = world
        if self.public.is_at(world.chart):
            self.public.world = world.chart
            self.secret.dossier = world.dossier


Move = Callable[[Play], None]
