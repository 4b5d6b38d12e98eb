"""The stored state of where the crew is going. Routes are never stored, but worked out from what players know."""

from dataclasses import dataclass
from enum import auto
from typing import Literal

from rules.campaign.choice import Blocks, ChoiceSubject
from rules.core import Count, Distance, Large, Name, Term


class Preference(Term):
    SAFEST = auto()
    QUICKEST = auto()


@dataclass(frozen=True, slots=True)
class TimeAllowance:
    """The time limit for the rest of the safest route, starting from the world that the previous leg jumped to.

    A safest route may take twice as long as the quickest. Resetting that at each stop could lead the ship in circles.
    """

    world_id: Count
    drive: Count  # the allowance applies only while the star drive has this rating
    minutes: Large


@dataclass(frozen=True, slots=True)
class Destination:
    world_id: Count
    world_name: Name
    site: Name | None = None
    preference: Preference | None = None  # None until the crew picks a route
    allowance: TimeAllowance | None = None
    by_crew: bool = False  # a user picked this destination, so it is kept even if another job is more urgent
    km_from_port: Distance | None = None  # to the site. Stored because buttons cannot read another world's chart.
    trek_minutes: Count | None = None  # the least time that it takes to cross the site's ring, if it has one

    def __str__(self) -> str:
        return f"{self.site} on {self.world_name}" if self.site else self.world_name

    def is_at(self, other: "Destination") -> bool:
        """Return whether two destinations are the same place."""
        return (self.world_id, self.site) == (other.world_id, other.site)


@dataclass(frozen=True, slots=True)
class DeadEnd(ChoiceSubject):
    """A choice that calls the GM, because no button can take the crew any further."""

    kind: Literal["marooned", "no_way"]  # not even a tow can help the ship, or the destination is out of reach
    wants_to_leave: bool = True  # the crew has nothing left to do here, so salvagers come at the deadline

    blocks = Blocks.NOTHING

    @property
    def is_marooned(self) -> bool:
        return self.kind == "marooned"

    @property
    def verb(self) -> str:
        return "get" if self.is_marooned else "find"

    @property
    def topic(self) -> str:
        return "the ship going again" if self.is_marooned else "the crew a route to its destination"

    @property
    def default(self) -> str:
        if not self.is_marooned:
            return "the destination is cancelled"
        return "salvagers rescue the ship, and bill the crew" if self.wants_to_leave else ""
