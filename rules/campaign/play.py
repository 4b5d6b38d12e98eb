"""`Play`, the object that every move is given. A move is a function that changes a copy of the game's state."""

from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass, field, replace
from itertools import count

from rules.campaign import atlas, book
from rules.campaign.adventures.state import Adventure, OfferKind, TextOutline
from rules.campaign.atlas import Atlas
from rules.campaign.cargo.state import LedgerLine
from rules.campaign.checks import Needs
from rules.campaign.choice import Owner
from rules.campaign.crew.state import Crew, Member
from rules.campaign.memory.state import Memory
from rules.campaign.offers.state import Budget
from rules.campaign.scenes.definition import IsChoice, Scene, SceneForm
from rules.campaign.scenes.script import MoveScript, Script
from rules.campaign.setup.state import Advance
from rules.campaign.stars import StarMap
from rules.campaign.state import AnySubject, Choice, PublicState, State
from rules.campaign.transit.state import HourMark
from rules.campaign.turns.state import SavedMove
from rules.campaign.worlds.state import Chart, World
from rules.core import Dice, Note, NotNow, Referee, Refusal, Tables, mark_personal
from rules.systems.starflight.grid import Point


class NoSeat(Refusal):
    """A refusal for someone who has to join the crew first."""


@dataclass(frozen=True, slots=True)
class Actor:
    """Whoever is making a move: a user or a timer."""

    id: int | None  # None for a timer
    name: str
    is_gm: bool

    def require_gm(self) -> None:
        if not self.is_gm:
            raise Refusal("That is for the GM. `/status` shows what you can do.")

    def is_watching(self, crew: Crew) -> bool:
        """Return whether this is a user who is neither a GM nor in the crew."""
        return not (self.is_gm or self.id is None or crew.played_by(self.id))

    def require_seat(self, crew: Crew) -> None:
        if self.is_watching(crew):
            raise NoSeat("Only the crew can do that. Take a seat from the menu, or with `/crew join`.")

    def name_in(self, crew: Crew) -> str:
        """Return their character's name, or their own if they have no character."""
        member = crew.played_by(self.id)
        return member.name if member else self.name


@dataclass(frozen=True, slots=True)
class Context:
    """Everything that a move can read besides the state."""

    actor: Actor
    tables: Tables
    atlas: Atlas
    turn: int  # the number that this move will have, if players see it
    now: int  # real time, in seconds since the epoch
    entry: int = 0  # the number that this move will have in the log
    script: Script = field(default_factory=Script)
    present: Callable[[PublicState], list[int]] = lambda public: public.crew.players  # the players who are not away
    outline: Callable[[str], TextOutline] = lambda text: TextOutline(text, [], [])  # parses Markdown
    # Splits the two boxes of a scene's form into its prose, its choices and its lines of options. A closing list is
    # taken for choices if the third argument is true of any of its items.
    split_form: Callable[[str, str, IsChoice], SceneForm] = lambda text, options, _: SceneForm(text, [], options)
    memory: Callable[[], Memory] = Memory  # reads what earlier moves have added to the campaign's memory
    undo_reach: Callable[[], int] = lambda: 0  # the oldest log entry that **Undo to here** could take back
    # Plays an adventure for a ruin or a meeting, and returns its title, or an empty string if none fits.
    play_offer: Callable[["Play", OfferKind], str] = lambda play, kind: ""
    make_saved_move: Callable[["Play", SavedMove], None] = lambda play, move: None  # from `buttons`, which imports this
    after_step: Callable[["Play"], None] = lambda play: None  # `after_move.run`, which this module cannot import


class Play(Referee):
    """A move in progress: its copy of the state, who is making it, its dice, and the notes that it has written."""

    def __init__(self, state: State, context: Context, dice: Dice, before: State) -> None:
        super().__init__(dice, context.tables)
        self.before = before  # the state at the start of this move, or of its current step. Never change it.
        self._context = context
        self.outline = context.outline
        self.split_form = context.split_form
        self.present = context.present
        self.undo_reach = context.undo_reach
        self.state = state
        self.public = state.public
        self.secret = state.secret
        self.party = state.public.party
        self.vehicle = state.public.party.vehicle
        self.ship = state.public.ship
        self.crew = state.public.crew
        self.settings = state.public.settings

        self.actor = context.actor
        self.turn = context.turn
        self.entry = context.entry
        self.now = context.now
        self.atlas = context.atlas
        self.script = MoveScript(context.script, state.secret.story.edition, state.secret.story.rulings)

        # What has happened so far in this move.
        self.has_wounded = False
        self.wound_bearers: dict[str, Member] = {}  # by scene key: who failed the check that leads to that scene
        self.emergence: Note | None = None  # the note that a jump has ended, to which a cruise to orbit is added
        self.has_described_world = False
        self.has_opened_offer = False
        self.has_answered_scene = False
        self.was_halted_by_scene = False
        self.is_between_steps = False  # true during `end_step`, when more steps of the move may follow

        # What decides whether the move has to wait for another player.
        self.decision = ""  # what the move decides for the whole crew, if anything
        self.quoted_cost = 0  # what the move will spend, unless the dice cut it short
        self.is_agreed = False  # the crew has voted for the move, or it has already waited as a suggestion
        self.pressed: SavedMove | None = None  # the players' button that made the move, if one did
        self.name_of_move = ""  # that button's name, if it says what the move does

        self.receipt = ""  # a word for the actor alone
        self.is_aside = False  # the move must leave no trace that another player could notice, even by an undo

        self.budget = Budget()  # limits the work of placing sites, while an offer is being tried out

        # What is stored beside the state.
        self.changed_worlds: dict[int, World | None] = {}  # by id, with None for a removed world
        self.revealed: list[str] = []  # the names of the worlds and sites that players have learned of
        self.ledger: list[LedgerLine] = []
        self.new_memory = Memory()  # what this move adds to the campaign's memory
        self.marks: list[HourMark] = []  # one for each hour of a trip played, for the trail on the map

    @property
    def world(self) -> Chart:
        """The world that the ship is at."""
        return self.public.require_world()

    @property
    def here(self) -> Point:
        """Where the party is on the ground."""
        return self.public.require_ground()

    @property
    def memory(self) -> Memory:
        """All that the campaign remembers, including this move. To add to it, change `new_memory`."""
        stored = self._context.memory()
        return stored if self.new_memory.is_empty else Memory.total([stored, self.new_memory])

    @property
    def name(self) -> str:
        """The name of the actor's character, or else of the user, marked so that `/me forget` can remove it."""
        return mark_personal(self.actor.name_in(self.crew), self.actor.id)

    def report_declared(self, what: str) -> None:
        """Tell the players that the actor supplied a value, in place of a roll or a measurement."""
        self.small_print(f"Declared by {self.name}: {what}")

    def word(self, name: str) -> str:
        return book.word(self.public, self.tables, name)

    def house_figure(self, figure: book.Figure) -> int:
        return book.house_figure(self.tables, figure)

    def require_gm(self) -> None:
        self.actor.require_gm()

    def require_crew(self) -> None:
        """Refuse a user who is not in the crew, and any player while play is on hold. A GM always passes."""
        self.actor.require_seat(self.crew)
        reason = self.public.pause_reason
        if reason is not None and not self.actor.is_gm:
            raise Refusal(f"The GM has put play on hold: {reason}" if reason else "The GM has put play on hold.")

    def require_advance(self) -> None:
        """Refuse anyone who may not move the clock on."""
        self.require_crew()
        if self.settings.advance is Advance.GM and not self.actor.is_gm:
            raise Refusal(
                "In this campaign only the GM moves the clock on. You can still make choices and set `/orders`."
            )

    def advance_story(self, needs: Needs) -> None:
        """Check that the actor may make a move that advances the story, and expire the older buttons."""
        if needs.clock:
            self.require_advance()
        else:
            self.require_crew()
        needs.require(self.public)
        self.begin_beat()

    def decide(self, name: str) -> None:
        """Mark this move as one of the crew's decisions, at which players take turns."""
        self.decision = self.decision or name

    def make_as(self, actor: Actor, move: SavedMove) -> None:
        """Make a saved move on behalf of another user."""
        context = self._context
        self._context = replace(context, actor=actor)
        self.actor = actor
        context.make_saved_move(self, move)
        self._context = context
        self.actor = context.actor

    def begin_beat(self) -> None:
        """Expire the buttons on all older cards."""
        self.public.beat = self.turn

    def end_step(self) -> None:
        """Run `after_move` part-way through a move that has several steps, such as a leg of a route."""
        self.is_between_steps = True
        self._context.after_step(self)
        self.is_between_steps = False
        self.before = self.state.copy()

    def scratch_copy(self) -> "Play":
        """Return a throwaway copy of this play. The dice and the script are shared, so write no scene in the copy."""
        scratch = Play(self.state.copy(), self._context, self.dice, self.before)
        scratch.changed_worlds = deepcopy(self.changed_worlds)
        scratch.script = self.script
        scratch.new_memory = Memory.total([self.new_memory])
        return scratch

    def play_offer(self, kind: OfferKind) -> str:
        """Play an adventure for what the dice have turned up. Return its title, or an empty string if none fits."""
        return self._context.play_offer(self, kind)

    def has_said(self, text: str) -> bool:
        return any(note.text == text for note in self.notes)

    def ask(self, subject: AnySubject, owner: Owner | None = None) -> None:
        """Open a choice, for its usual owner unless another is given."""
        taken = {choice.id for choice in (*self.public.choices, *self.public.set_aside)}
        ids = (f"{self.turn}_{number}" for number in count())
        free_id = next(choice_id for choice_id in ids if choice_id not in taken)
        self.public.choices.append(Choice(free_id, subject, owner or subject.owner))

    def revise(self, choice: Choice, subject: AnySubject) -> None:
        """Change what an open choice is about, keeping its deadline."""
        self.public.choices[self.public.choices.index(choice)] = replace(choice, subject=subject)

    def find_world(self, typed: str | None) -> World:
        """Return the world with this name, or the ship's world if no name is given."""
        if typed is None:
            return World(self.world, self.secret.dossier)
        return atlas.find(self.atlas, typed, as_gm=self.actor.is_gm)

    def world_by_id(self, world_id: int) -> World:
        """Return a world, with any changes that this move has made to it."""
        return self.changed_worlds.get(world_id) or self.atlas.world(world_id)

    def world_or_none(self, world_id: int) -> World | None:
        """Return a world with this move's changes, or None if it has been removed."""
        return self.changed_worlds[world_id] if world_id in self.changed_worlds else self.atlas.find(world_id)

    def known_world(self, world_id: int) -> World:
        """Return a world that the players know. Refuse one that has been removed or hidden."""
        world = self.world_or_none(world_id)
        if world is None or world.dossier.hidden:
            raise NotNow("That world is no longer on the charts.")
        return world

    def stars(self) -> StarMap:
        """Return the known worlds of the ship's sector, with this move's changes."""
        return self.atlas.stars(self.world.sector).with_changes(self.changed_worlds)

    def save(self, world: World) -> None:
        """Record a change to a world, to be stored with this move."""
        self.changed_worlds[world.chart.id] = world
        if self.public.is_at(world.chart):
            self.public.world = world.chart
            self.secret.dossier = world.dossier

    def save_scene(self, scene_id: int, scene: Scene | None) -> None:
        """Record a new or changed scene, or remove it if `scene` is None."""
        self.secret.story.edition = self.entry
        self.script.write(scene_id, scene)

    def save_adventure(self, adventure_id: int, adventure: Adventure | None) -> None:
        self.secret.story.edition = self.entry
        self.script.written_adventures[adventure_id] = adventure


Move = Callable[[Play], None]
