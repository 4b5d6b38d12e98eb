"""Named rolls: the only source of chance in the game."""

import re
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import NamedTuple

from rules.core.bounds import Count, Name
from rules.core.refusal import Refusal
from rules.core.text import quoted

LONGEST_QUEUE = 200
LONGEST_REPLAY = 1000


class Die(NamedTuple):
    low: int
    high: int


def d(sides: int) -> Die:
    """A die of so many sides."""
    return Die(1, sides)


PERCENTILE = Die(0, 99)


@dataclass(frozen=True, slots=True)
class Roll:
    """A named roll. Where the dice vary, `die` spans every face that they can show."""

    name: str
    die: Die
    count: int = 1
    secret: bool = False


class Face(NamedTuple):
    """One die as it fell, or will fall. `staged` means that a GM chose it, and `again` that undo put it back."""

    roll: Name
    value: Count
    staged: bool
    again: bool = False


class Throw(NamedTuple):
    roll: Roll
    faces: list[int]
    total: int
    staged: bool

    @property
    def lowest(self) -> int:
        """The lowest total that these dice could have shown."""
        return self.roll.die.low * len(self.faces)

    def __str__(self) -> str:
        if self.roll.die is PERCENTILE:
            return f"{self.total:02}"
        return " + ".join(map(str, self.faces))


class Dice:
    """Takes queued faces first and then chance, and remembers what fell."""

    def __init__(self, random: Random, queued: Sequence[Face] = ()) -> None:
        self.random = random
        self._queued_at_start = queued
        self.start_again()

    def start_again(self) -> None:
        """Forget every roll so far, and put back the queued faces that they used."""
        self._queues = {roll: deque(faces) for roll, faces in by_roll(self._queued_at_start).items()}
        self.rolled_faces: list[Face] = []
        self.misfits: list[Face] = []

    @property
    def queued(self) -> list[Face]:
        """The queued faces that have not been used."""
        return [face for queue in self._queues.values() for face in queue]

    def is_queued(self, roll: Roll) -> bool:
        """Whether a face waits for this roll."""
        return bool(self._queues.get(roll.name))

    def throw(self, roll: Roll, die: Die | None = None, count: int | None = None) -> Throw:
        """Roll, using any queued faces first."""
        low, high = die or roll.die
        faces = []
        staged = False
        for _ in range(count or roll.count):
            face = self._next_queued(roll.name, low, high) or Face(
                roll.name, low + int(self.random.random() * (high - low + 1)), False
            )
            self.rolled_faces.append(face)
            faces.append(face.value)
            staged |= face.staged
        return Throw(roll, faces, sum(faces), staged)

    def _next_queued(self, name: str, low: int, high: int) -> Face | None:
        if not (queue := self._queues.get(name)):
            return None
        face = queue.popleft()
        if low <= face.value <= high:
            return face
        self.misfits.append(face)
        return None


def stage(roll: Roll, typed: str) -> list[Face]:
    """The faces that a GM typed for a roll. `none` is an empty queue."""
    if typed.strip().lower() in ("none", "clear"):
        return []
    words = [word for word in re.split(r"[\s,;+]+", typed) if word]
    example = f"`faces:{' '.join([str(roll.die.high)] * roll.count)}`"
    if not 0 < len(words) <= LONGEST_QUEUE:
        raise Refusal(f"Give 1 to {LONGEST_QUEUE} faces, such as {example}, or `none` to clear them.")
    for word in words:
        if not re.fullmatch(r"[0-9]{1,5}", word) or not roll.die.low <= int(word) <= roll.die.high:
            span = f"{roll.die.low} to {roll.die.high}"
            raise Refusal(f"The dice for `{roll.name}` read {span}, so {quoted(word)} cannot come up. Try {example}.")
    if len(words) % roll.count:
        raise Refusal(f"The `{roll.name}` roll uses {roll.count} dice, so give one face for each: {example}.")
    return [Face(roll.name, int(word), True) for word in words]


def by_roll(faces: Sequence[Face]) -> Mapping[str, list[Face]]:
    """Faces grouped by the name of their roll."""
    grouped: dict[str, list[Face]] = {}
    for face in faces:
        grouped.setdefault(face.roll, []).append(face)
    return grouped


def listed(faces: Sequence[Face]) -> str:
    """Faces as a GM would type them."""
    return " ".join(str(face.value) for face in faces)


def put_back(fallen: Sequence[Face], queued: Sequence[Face]) -> list[Face]:
    """The queue with an undone move's dice at its front, as many of each roll as are kept."""
    again = [*(face._replace(again=True) for face in fallen), *(face for face in queued if face.again)]
    kept = [face for faces in by_roll(again).values() for face in faces[:LONGEST_REPLAY]]
    return kept + [face for face in queued if not face.again]


def take_again(fallen: Sequence[Face], queued: Sequence[Face]) -> list[Face]:
    """The queue without whatever is left of the dice that `put_back` gave it."""
    owed = Counter(face.roll for face in fallen)
    left = []
    for face in queued:
        if face.again and owed[face.roll]:
            owed[face.roll] -= 1
        else:
            left.append(face)
    return left


@lru_cache(maxsize=1024)
def chance_of(die: Die, count: int, at_least: int) -> float:
    """The chance that so many of these dice come to this total or more."""
    ways = Counter([0])
    for _ in range(count):
        totals = Counter[int]()
        for total, number in ways.items():
            totals.update(dict.fromkeys(range(total + die.low, total + die.high + 1), number))
        ways = totals
    return sum(number for total, number in ways.items() if total >= at_least) / ways.total()


def chance_on_2d6(at_least: int) -> float:
    """The same for two of six sides."""
    return chance_of(d(6), 2, at_least)
