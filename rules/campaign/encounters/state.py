"""Finds, fights and meetings that are not yet settled."""

from dataclasses import dataclass
from typing import Literal

from rules.campaign.choice import Owner, Subject
from rules.core import Count
from rules.systems.starflight.vehicle import Lot


@dataclass(frozen=True, slots=True)
class Find(Subject):
    lot: Lot
    kind: Literal["find"] = "find"

    owner, ends_with_trip = Owner.CREW, True
    verb, default = "take or leave", "it is left"

    @property
    def thing(self) -> str:
        return f"the {self.lot.name}"


@dataclass(frozen=True, slots=True)
class Fight(Subject):
    lot: Lot
    kind: Literal["fight"] = "fight"

    ends_with_trip = True

    @property
    def thing(self) -> str:
        return f"the fight with the {self.lot.name}"


@dataclass(frozen=True, slots=True)
class Meeting(Subject):
    kind: Literal["meeting"] = "meeting"

    ends_with_trip = True
    verb, thing = "play out", "the meeting, unless the crew steers clear"


MOST_CAPTURES = 8


@dataclass(frozen=True, slots=True)
class Capture:
    """A fight that the GM may still amend."""

    turn: Count
    hour: Count
    lot: Lot
    met: Count
