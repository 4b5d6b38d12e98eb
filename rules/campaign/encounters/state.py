"""Finds, fights and meetings that are not yet settled."""

from dataclasses import dataclass
from typing import Literal

from rules.core.bounds import Count
from rules.systems.starflight.vehicle import Lot


@dataclass(frozen=True, slots=True)
class Find:
    lot: Lot
    kind: Literal["find"] = "find"


@dataclass(frozen=True, slots=True)
class Fight:
    lot: Lot
    kind: Literal["fight"] = "fight"


@dataclass(frozen=True, slots=True)
class Meeting:
    kind: Literal["meeting"] = "meeting"


MOST_CAPTURES = 8


@dataclass(frozen=True, slots=True)
class Capture:
    """A fight that the GM may still amend."""

    turn: Count
    hour: Count
    lot: Lot
    met: Count
