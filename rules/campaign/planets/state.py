"""A world's map as it is stored: all that `relief` needs to give the same ground for ever."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.core import Count, Percent, Small
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Surface, Temperature


@dataclass(frozen=True, slots=True)
class Bridge:
    """Land that is raised along a straight line, so that what already stood there is not at sea."""

    start: Point
    end: Point
    width: Annotated[float, Field(gt=0, le=30)]  # degrees to either side


@dataclass(frozen=True, slots=True)
class Geography:
    seed: Count
    shift: Annotated[int, Field(ge=0, lt=360)]  # degrees that the land is turned, to put known places on it
    octaves: Annotated[int, Field(ge=1, le=22)]
    sea_level: Annotated[float, Field(ge=-9, le=9)]
    has_sea: bool
    peak: Annotated[float, Field(gt=0, le=20)]  # the height above the sea that counts as 1
    bridges: Annotated[tuple[Bridge, ...], Field(max_length=1500)]
    # The survey as it stood, since the ice and the colours are part of the map.
    surface: Surface
    temperature: tuple[Temperature, Temperature]
    bio: Percent
    atmosphere: Small
