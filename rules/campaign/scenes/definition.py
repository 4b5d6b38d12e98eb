"""The definition of a scene: its trigger, conditions, effects and choices.

To add an option to scenes, declare a field with `_option` here, and give it its effect in `effects.py`. The form, the
sheet, an adventure's text, the GM's lists and the manual all follow from the declaration.
"""
# ruff: noqa: RUF009 (`_option` returns a dataclass field)

from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Annotated, Any, Final, Literal, NamedTuple, TypeVar

from pydantic import Field

from rules.campaign.crew.state import MAX_CREW
from rules.campaign.going.state import Destination
from rules.core import (
    NAME_LENGTH,
    Count,
    Line,
    Money,
    Name,
    Option,
    Paragraphs,
    Percent,
    Term,
    fold_name,
)
from rules.core.quantities import HOURS, MONEY, PERCENT, VOLUME, Quantity
from rules.systems.starflight.book import Species
from rules.systems.starflight.grid import Point
from rules.systems.starflight.vehicle import MAX_HIT_POINTS, Lot

END = "end"  # In a ruling, this name stands for no scene at all, unless the GM has a scene of that name.
LOCAL: Final = "local"
MAX_SCENES = 500
MAX_SCENES_KEPT = 3 * MAX_SCENES  # including the scenes of offers, which do not count towards `MAX_SCENES`
SHORTEST_REACH_KM = 0.1
DEFAULT_REACH_KM = 5.0
LONGEST_REACH_KM = 5000
LAST_DAY = 1_000_000
MAX_CREATURES = 100
MAX_ANSWERS = 5
MAX_LISTED = 20  # names in one option
NO_ADVENTURE = 0  # the adventure id of a single scene, which is a scene that belongs to no adventure
_AFTER_TITLE = "__"
_LONGEST_PART = 500  # of a key. Folding can turn one letter into eighteen.

T = TypeVar("T")
Key = Annotated[str, Field(max_length=1200)]
Keys = Annotated[tuple[Key, ...], Field(max_length=MAX_LISTED)]
Names = Annotated[tuple[Name, ...], Field(max_length=MAX_LISTED)]
Lots = Annotated[tuple[Lot, ...], Field(max_length=MAX_LISTED)]
Destinations = Annotated[tuple[Destination, ...], Field(max_length=MAX_LISTED)]


def scene_key(adventure: int, name: str) -> str:
    """Return the key by which other scenes refer to a scene. A folded name has no underscore, so keys cannot clash."""
    return f"{adventure}_{fold_name(name)}" if adventure else fold_name(name)


def lasting_key(title: str, name: str = "") -> str:
    """Return the key by which the campaign remembers an adventure's scene, or with no name the adventure itself."""
    return f"{fold_name(title)[:_LONGEST_PART]}{_AFTER_TITLE}{fold_name(name)[:_LONGEST_PART]}"


def is_lasting(key: str) -> bool:
    return _AFTER_TITLE in key


def title_from_key(key: str) -> str:
    return key.partition(_AFTER_TITLE)[0]


def name_from_key(key: str) -> str:
    """Return a key as a GM would write it, without its capitals or accents."""
    if is_lasting(key):
        return ": ".join(filter(None, key.split(_AFTER_TITLE)))
    return key.rpartition("_")[2]


class Text(Enum):
    """What the value of an option stands for, when it is written as text."""

    LINE = auto()
    NAME = auto()
    NAMES = auto()
    GOODS = auto()
    SCENE = auto()
    SCENES = auto()
    PLACE = auto()
    PLACES = auto()
    WOUNDS = auto()  # a number, or the names of characters


def _option(
    default: T, name: str, kind: Any, meaning: str, low: int = 0, high: int = 0, quantity: Quantity | None = None
) -> T:
    """Declare a field that a GM sets with the option `name`. A value in `HOURS` is stored as whole minutes.

    `kind` is `int`, `float`, `bool`, a `Term` enum or a member of `Text`. `meaning` is printed in the manual.
    """
    return field(default=default, metadata={"option": Option(name, kind, meaning, low, high, default, quantity)})


class When(Term):
    NEXT_HOUR = auto()
    ORBIT = auto()
    LANDING = auto()
    JUMP = auto()
    LATE = auto()  # the job's deadline passes


class JobStep(Term):
    START = auto()
    DONE = auto()
    FAILED = auto()


class Then(Term):
    """What a scene does to a trip: nothing, end the trip, or end the trip and hold the party for the GM."""

    GO_ON = auto()
    STOP = auto()
    WAIT = auto()


@dataclass(frozen=True, slots=True)
class Trigger:
    """What fires a scene: at most one of `at`, `when`, `day` and `delay`, except that a landing can also have `at`."""

    world_id: Count | None = None
    at: Point | None = None  # the place that the party must come near
    within_km: Annotated[float, Field(ge=SHORTEST_REACH_KM, le=LONGEST_REACH_KM)] = DEFAULT_REACH_KM
    when: When | None = None
    day: Annotated[int, Field(ge=1, le=LAST_DAY)] | None = None
    delay: Count | None = _option(
        None, "delay", float, "Play it this long after the scenes in `after`, such as 3 h or 2 d.", 0, 100_000, HOURS
    )
    site: Line | None = None  # the name of the site at `at`. Empty for coordinates, and None before storage format 4.

    def __bool__(self) -> bool:
        return any(part is not None for part in (self.at, self.when, self.day, self.delay))


@dataclass(frozen=True, slots=True)
class Facts:
    """What conditions are tested against: the game as it is, or a future that a check of the story supposes."""

    fired: Set[str]  # the keys of the scenes that have fired, for `unless`
    reached: Set[str]  # `fired`, plus any scenes that a check supposes will fire, for `after`
    is_carrying: Callable[[Sequence[str]], bool] = lambda names: True


@dataclass(frozen=True, slots=True)
class Conditions:
    """What has to be true for a scene to fire, or for an answer to be offered."""

    after: Keys = _option(
        (),
        "after",
        Text.SCENES,
        "Wait until all of these scenes have been played. `Title: name` is one of another adventure.",
    )
    unless: Keys = _option((), "unless", Text.SCENES, "Never play it once any of these scenes has been played.")
    carrying: Names = _option(
        (),
        "carrying",
        Text.NAMES,
        "Wait until the party is carrying these goods, or is at the ship and they are aboard.",
    )

    def hold(self, facts: Facts) -> bool:
        if not (all(key in facts.reached for key in self.after) and facts.fired.isdisjoint(self.unless)):
            return False
        return not self.carrying or facts.is_carrying(self.carrying)

    @property
    def keys(self) -> tuple[str, ...]:
        return self.after + self.unless

    @property
    def wait_for_something(self) -> bool:
        """Whether these conditions can start out false and come true later. `unless` can only turn false."""
        return bool(self.after or self.carrying)


@dataclass(frozen=True, slots=True)
class JobTerms:
    title: Name
    reward: Count = 0
    minutes: Count | None = None  # the time allowed


@dataclass(frozen=True, slots=True)
class Effects:
    pay: Annotated[Money, Field(ge=-(10**9), le=10**9)] = _option(
        0,
        "pay",
        int,
        "Money for the crew, or a charge if negative. With `job: done`, a charge is docked from the fee.",
        -(10**9),
        10**9,
        MONEY,
    )
    give: Lots = _option(
        (),
        "give",
        Text.GOODS,
        "Goods that the crew is given and cannot sell. They take no room unless there is a `size`.",
    )
    take: Names = _option((), "take", Text.NAMES, "Goods that the crew loses or hands over.")
    reveal: Destinations = _option((), "reveal", Text.PLACES, "Hidden sites or worlds that players learn of.")
    to: Destination | None = _option(
        None,
        "to",
        Text.PLACE,
        "Where the job sends the crew. It becomes their destination, unless they are travelling for another job.",
    )
    goal: Line = _option("", "goal", Text.LINE, "What the crew has to do next, shown beside the job in `/status`.")
    minutes: Annotated[int, Field(ge=0, le=10**7)] = _option(0, "hours", float, "Time that passes.", 0, 100_000, HOURS)
    wounds: Annotated[int, Field(ge=0, le=100)] | Names = _option(
        0,
        "wound",
        Text.WOUNDS,
        f"How many wounds the party suffers, up to {MAX_CREW}, or who suffers one each: some names, or `everyone`.",
        0,
        MAX_CREW,
    )
    damage: Count = _option(0, "damage", int, "Hit points that the vehicle loses.", 0, MAX_HIT_POINTS)
    fuel: Percent = _option(0, "fuel", int, "Percent of a tank that the vehicle loses.", 0, 100, PERCENT)
    deposit: Annotated[float, Field(ge=0, le=100_000)] = _option(
        0, "deposit", float, "So many m³ of one of the world's minerals, to mine or leave.", 0, 100_000, VOLUME
    )
    discovery: Annotated[str, Field(max_length=NAME_LENGTH)] = _option(
        "", "discovery", Text.NAME, "The name of something that the crew is the first to record, for a bounty."
    )
    remember: Line = _option("", "remember", Text.LINE, "A line to write in the crew's logbook.")
    forget: Line = _option("", "forget", Text.LINE, "A line to take out of the logbook, in the same words.")
    job: JobStep | None = _option(None, "job", JobStep, "Open the adventure's job, or end it.")
    terms: JobTerms | None = None  # the terms of the job that the scene starts


@dataclass(frozen=True, slots=True)
class SkillCheck:
    """A roll against `target`. A skill is rolled as its own game rolls it. With no skill, the dice given are used."""

    target: Annotated[int, Field(ge=-1000, le=1000)]
    skill: Name | None = None
    count: Annotated[int, Field(ge=1, le=10)] = 2
    sides: Annotated[int, Field(ge=2, le=100)] = 6
    bonus: Annotated[int, Field(ge=-100, le=100)] = 0
    own_skill: Name | None = None  # in place of `skill`. The dice given are the game's, for which `target` was written.
    roller: Name | None = None  # the character who has to roll, in place of whoever is best


@dataclass(frozen=True, slots=True)
class Answer:
    """The part of a scene's choice that players may see."""

    text: Annotated[Line, Field(min_length=1)]
    cost: Count = 0
    conditions: Conditions = Conditions()  # only `carrying` can be written, as `(needs Rope)`
    trial: SkillCheck | None = None  # the roll that the answer calls for

    @property
    def is_free(self) -> bool:
        """Whether this answer can always be taken. A scene's last answer must be free, because it is the default."""
        return not self.cost and self.conditions == Conditions()


@dataclass(frozen=True, slots=True)
class Branch:
    """An answer, with the scene that it plays (`to`) and the scene that a failed check plays (`otherwise`)."""

    answer: Answer
    to: Key | None = None
    otherwise: Key | None = None

    @property
    def leads_to(self) -> list[str]:
        return [key for key in (self.to, self.otherwise) if key]


@dataclass(frozen=True, slots=True)
class RowHashes:
    """Hashes of the sheet row that a scene came from, so that a later import can tell what has changed."""

    trigger: Line  # of the trigger's cells alone
    whole: Line  # of the whole row


@dataclass(frozen=True, slots=True)
class Scene:
    id: Count  # 0 until saved. A fired scene gets a new id when the GM re-arms it to fire again.
    name: Name
    text: Paragraphs = ""
    trigger: Trigger = field(default_factory=Trigger)
    then: Then = Then.GO_ON
    loot: Lot | None = None
    creatures: Species | Literal["local"] | None = None  # "local" is one of the world's own, picked when it fires
    count: Annotated[int, Field(ge=1, le=MAX_CREATURES)] | None = None  # how many creatures. None means rolled.
    imported: RowHashes | None = None  # None unless the scene came from a sheet
    adventure: Count = NO_ADVENTURE  # an id
    conditions: Conditions = field(default_factory=Conditions)
    effects: Effects = field(default_factory=Effects)
    branches: Annotated[tuple[Branch, ...], Field(max_length=MAX_ANSWERS)] = ()
    next: Key | None = _option(
        None, "next", Text.SCENE, "A scene to play straight after this one, in place of choices."
    )
    vote: bool = _option(False, "vote", bool, "Whether the whole crew votes on its choice.")
    returns_to: Count | None = None  # for a ruling: the scene that asks again after an answer that leads nowhere
    reopens: bool = False  # for a ruling: such an answer brings back the choices in `PublicState.set_aside`

    @property
    def key(self) -> str:
        return scene_key(self.adventure, self.name)

    @property
    def can_fire(self) -> bool:
        """False for a single scene whose form has not been filled in yet."""
        return bool(self.text or self.adventure or self.branches)

    @property
    def ends_job(self) -> bool:
        return self.effects.job in (JobStep.DONE, JobStep.FAILED)

    @property
    def leads_to(self) -> list[str]:
        """The keys of the scenes that this scene's choices or `next` can play."""
        return [key for branch in self.branches for key in branch.leads_to] + ([self.next] if self.next else [])

    @property
    def referenced_keys(self) -> list[str]:
        """The keys of the scenes that this scene names among those of its own adventure."""
        return [*self.leads_to, *(key for key in self.conditions.keys if not is_lasting(key))]

    @property
    def goods_given(self) -> list[Lot]:
        return [*self.effects.give, *filter(None, [self.loot])]


IsChoice = Callable[[str], object]  # tells whether an item of a list is written as a choice


class SceneForm(NamedTuple):
    """What a GM has typed into the form of a scene or a ruling."""

    text: str
    choices: Sequence[str] = ()
    option_lines: str = ""
    stray_option: str = ""  # the first line of the text that looks like an option, if any
