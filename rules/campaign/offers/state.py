"""What is on offer: `Offers` is what players see, and `PreparedOffers` is what only the GM may know."""

import math
from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rules.campaign.adventures.state import MAX_PLACES, OfferKind, PlacedLocation
from rules.campaign.scenes.definition import JobTerms
from rules.core import Count, Large, Line, Name
from rules.systems.starflight.grid import Point

MAX_POSTINGS = 10


class OverBudget(Exception):
    """Raised when a `Budget` runs out."""


@dataclass(slots=True)
class Budget:
    """A limit on the work of trying an offer. Counting work rather than time makes a busy host give the same answer."""

    left: float = math.inf  # a unit takes about a millisecond

    def spend(self, units: float) -> None:
        """Pay for some work. If too little is left, pay nothing and raise `OverBudget`."""
        if units > self.left:
            raise OverBudget
        self.left -= units


@dataclass(frozen=True, slots=True)
class Posting:
    """One job on a board, or one lead, as players see it."""

    terms: JobTerms
    where: Line  # such as "On Rime", or for a lead "4 h drive"
    hook: Line = ""  # what the sensors saw of a lead
    is_risky: bool = False  # the ship or the party would probably not get to the lead and back unharmed
    is_opened: bool = False  # the crew has read its first scene


@dataclass(slots=True)
class Board:
    drawn_at: Large  # the game clock when its jobs were chosen
    postings: Annotated[list[Posting], Field(max_length=MAX_POSTINGS)]
    was_bare: bool  # it had no jobs from the start, as opposed to all being taken


@dataclass(slots=True)
class Offers:
    boards: dict[Count, Board] = field(default_factory=dict)  # by world
    scanned: list[Count] = field(default_factory=list)  # the worlds that have had their roll for a signal
    signal_at: Count | None = None  # the world that has a signal now
    # The titles of the leads that are left on each surveyed world. Only the ship's world has its postings, in `leads`.
    surveyed: dict[Count, Annotated[list[Name], Field(max_length=MAX_POSTINGS)]] = field(default_factory=dict)
    leads: dict[Count, Board] = field(default_factory=dict)

    def boards_of(self, kind: OfferKind) -> dict[int, Board]:
        return self.leads if kind is OfferKind.SURVEY else self.boards


@dataclass(frozen=True, slots=True)
class PreparedOffer:
    """An adventure fitted to one world. Its places and terms are kept, so that the job matches its posting."""

    title: Name
    home: Count  # the world where it is offered
    worlds: Annotated[tuple[PlacedLocation, ...], Field(max_length=MAX_PLACES)]
    terms: JobTerms | None
    timed_for: Line  # a hash of the time limit's inputs, as in `Adventure`
    first_scene: Count | None = None  # a scene id, set when the crew picks the offer and its scenes are stored
    kind: OfferKind = OfferKind.PORT
    positions: Annotated[dict[Name, Point], Field(max_length=MAX_PLACES)] = field(default_factory=dict)  # of its sites


@dataclass(slots=True)
class PreparedOffers:
    posted: list[PreparedOffer] = field(default_factory=list)  # the offers on every board, and the leads
    signal: PreparedOffer | None = None
    turns: dict[Name, Count] = field(default_factory=dict)  # queue positions by title hash. The lowest goes first.
    made: Count = 0  # how many offers have been made
