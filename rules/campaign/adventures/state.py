"""The data of an adventure: the outline of its text, and what is stored of it besides its scenes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import auto
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.campaign.going.state import Destination
from rules.campaign.scenes.definition import Conditions, JobTerms
from rules.core import Count, Line, Name, Term
from rules.systems.iceworld.book import Zone

MAX_ADVENTURES = 100
MAX_ADVENTURES_KEPT = 2 * MAX_ADVENTURES  # including the offers that do not count towards `MAX_ADVENTURES`
MAX_PLACES = 50
LARGEST_TEXT = 200 << 10  # bytes
PLACE_HEADING = re.compile(r"(site|world) ?[:：] ?(.*)", re.IGNORECASE)


class TextLine(NamedTuple):
    number: int  # the line's number in the text
    raw: str  # with its Markdown emphasis, for use as prose
    plain: str


@dataclass(frozen=True, slots=True)
class Section:
    heading: TextLine
    is_title: bool = False  # a `#` heading, which names the adventure
    body: list[TextLine] = field(default_factory=list)
    choices: list[TextLine] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class TextOutline:
    """An adventure's text, split at its headings. `bot` splits the text, because the rules have no Markdown parser."""

    text: str
    preamble: list[TextLine]  # whatever comes before the first heading
    sections: list[Section]

    @property
    def scene_names(self) -> list[str]:
        headings = (section.heading.plain for section in self.sections if not section.is_title)
        return [heading.strip('"“”') for heading in headings if not PLACE_HEADING.fullmatch(heading)]


class OfferKind(Term):
    """How the bot hands an adventure out: on a port's board, by a signal, as a lead, or when the dice turn it up."""

    PORT = auto()
    ORBIT = auto()
    SURVEY = auto()
    RUIN = auto()
    MEETING = auto()

    @property
    def occasion(self) -> str:
        """When it is offered, in words that follow "offered"."""
        return _OCCASIONS[self]


_OCCASIONS = {
    OfferKind.PORT: "at a port",
    OfferKind.ORBIT: "from orbit",
    OfferKind.SURVEY: "by a survey",
    OfferKind.RUIN: "at a ruin",
    OfferKind.MEETING: "at a meeting",
}


@dataclass(frozen=True, slots=True)
class PlacedLocation:
    """A site or a world that an adventure declares, and the real place on the map that stands for it."""

    name: Name
    where: Destination
    asked_for: Line  # a hash of the options that position the place. A new place is chosen only if this changes.
    is_own: bool = False  # whether the adventure put this site on the map
    ice: Zone | None = None  # the ice region that a site gives its world
    gives_ring: bool = False  # the text gives the site a ring, so an edit that drops the option removes it


@dataclass(frozen=True, slots=True)
class Timing:
    """When an offer can be drawn."""

    conditions: Conditions = field(default_factory=Conditions)
    delay: Count | None = None  # minutes from the last of `after`, or else from the campaign's start
    is_once: bool = False

    @property
    def is_sequel(self) -> bool:
        return bool(self.conditions.after) or self.delay is not None


@dataclass(frozen=True, slots=True)
class Adventure:
    id: Count
    title: Name
    text: Annotated[str, Field(max_length=LARGEST_TEXT)]
    home: Count | None  # the id of the world where it was added or offered. None until an `offer` is handed out.
    offer: OfferKind | None = None
    terms: JobTerms | None = None
    timed_for: Line = ""  # a hash of the time limit's inputs: `spare_days` and the worlds visited
    places: Annotated[tuple[PlacedLocation, ...], Field(max_length=MAX_PLACES)] = ()
    runs: Count = 0  # how many times the crew has picked it from a board or a signal
    is_stock: bool = False  # a copy from the library, which the GM has not changed
    timing: Timing = field(default_factory=Timing)

    def places_not_in(self, others: Sequence[PlacedLocation]) -> list[PlacedLocation]:
        return [place for place in self.places if not any(place.where.is_at(other.where) for other in others)]
