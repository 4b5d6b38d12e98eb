"""What is on offer, as players see it and as it has been cast behind the screen."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rules.campaign.adventures.state import MOST_PLACES, Located
from rules.campaign.scenes.state import JobTerms
from rules.core import Count, Large, Line, Name

MOST_POSTINGS = 10


@dataclass(frozen=True, slots=True)
class Posting:
    """A line of a board."""

    terms: JobTerms
    where: Line


@dataclass(slots=True)
class Board:
    drawn_at: Large  # on the clock
    postings: Annotated[list[Posting], Field(max_length=MOST_POSTINGS)]
    was_bare: bool  # nothing was drawn for it


@dataclass(slots=True)
class Offers:
    boards: dict[Count, Board] = field(default_factory=dict)  # by world
    scanned: list[Count] = field(default_factory=list)  # the worlds that have had their roll for a signal
    signal_at: Count | None = None


@dataclass(frozen=True, slots=True)
class Casting:
    """An adventure as it has been fitted to one world, with all that a line of a board has promised."""

    title: Name
    home: Count
    worlds: Annotated[tuple[Located, ...], Field(max_length=MOST_PLACES)]
    terms: JobTerms | None
    timed_for: Line
    first_scene: Count | None = None  # once it has been picked, and so copied into the campaign


@dataclass(slots=True)
class Castings:
    posted: list[Casting] = field(default_factory=list)
    signal: Casting | None = None
    turns: dict[Name, Count] = field(default_factory=dict)  # by a title's token. The lowest is offered first.
    made: Count = 0
