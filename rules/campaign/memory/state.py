"""The campaign's memory. Each move stores only what it adds, and the whole is the sum of the moves not undone."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rules.campaign.scenes.definition import Key
from rules.core import Count, Large, Line, Money, Name

MarkedLine = Annotated[str, Field(max_length=500)]  # Players' names in it are marked, so that `/me forget` finds them.


@dataclass(frozen=True, slots=True)
class Discovery:
    """A species or a place that the crew was the first to record."""

    world_id: Count
    name: Name
    finder: MarkedLine
    day: Count
    is_ruin: bool = False  # a trip turned it up


@dataclass(slots=True)
class EndedJob:
    adventure: Count  # an id
    title: Name
    day: Count
    world: Line  # the name of the world where it ended
    is_done: bool
    decision: MarkedLine  # a sentence on the last answer that was given in it, and by whom
    ending: MarkedLine  # a sentence on how it ended
    takings: Money  # all that it paid, less all that it cost


@dataclass(slots=True)
class Logbook:
    """The part of the memory that players have seen."""

    lines: dict[Key, Line] = field(default_factory=dict)  # by their squashed words. A forgotten line is empty.
    jobs: list[EndedJob] = field(default_factory=list)
    discoveries: list[Discovery] = field(default_factory=list)
    visited: dict[Count, Name] = field(default_factory=dict)  # worlds, by id

    def add(self, later: "Logbook") -> None:
        self.lines |= later.lines
        self.jobs += later.jobs
        self.discoveries += later.discoveries
        self.visited |= later.visited

    def discoveries_on(self, world_id: int) -> list[Discovery]:
        return [each for each in self.discoveries if each.world_id == world_id]


@dataclass(slots=True)
class Memory:
    """All but the logbook is secret, and is stored by `lasting_key`, which outlasts the adventure."""

    logbook: Logbook = field(default_factory=Logbook)
    # The game clock at which each scene first fired, and at which each adventure was first over.
    played: dict[Key, Large] = field(default_factory=dict)
    begun_on: dict[Key, Count] = field(default_factory=dict)  # by adventure: the world where its last run began
    last_entry: dict[Key, Count] = field(default_factory=dict)  # by adventure: the last log entry that played any of it
    times_offered: dict[Key, Count] = field(default_factory=dict)  # by sequel

    @classmethod
    def total(cls, memories: Iterable["Memory"]) -> "Memory":
        """Return a new memory that holds all of these, which are given oldest first."""
        total = cls()
        for memory in memories:
            total.logbook.add(memory.logbook)
            total.played |= memory.played
            total.begun_on |= memory.begun_on
            total.last_entry |= memory.last_entry
            total.times_offered |= memory.times_offered
        return total

    @property
    def is_empty(self) -> bool:
        return self == _EMPTY


_EMPTY = Memory()
