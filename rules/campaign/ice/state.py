"""The snow underfoot, ice maps, and a hazard that waits for the GM."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.systems.iceworld.book import Hazard
from rules.systems.iceworld.ground import Ground
from rules.systems.starflight.grid import Point


@dataclass(frozen=True, slots=True)
class Peril:
    hazard: Hazard
    kind: Literal["peril"] = "peril"


MOST_DRIFT_CM = 30


HexLabel = Annotated[str, Field(pattern=r"^[0-9]{4}$")]


@dataclass(frozen=True, slots=True)
class IceMap:
    middle: Point
    hexes: Annotated[dict[HexLabel, Ground], Field(max_length=400)]
