"""A world's flat grid of degrees: places, distances and routes."""

import math
from dataclasses import dataclass
from itertools import accumulate
from typing import Annotated

from pydantic import Field

from rules.core import Distance
from rules.systems.starflight.terms import Counting

MAX_LEGS = 20  # as typed
MAX_STORED_LEGS = 150  # once a map has had its say
# Degrees keep 11 places and kilometres 6, which sheds binary noise: at 1.1 G two degrees are exactly 220 km.
_DEGREE_PLACES = 11
_KM_PLACES = 6

Degrees = Annotated[float, Field(ge=-(10**7), le=10**7)]


@dataclass(frozen=True, slots=True)
class Point:
    north: Annotated[float, Field(ge=-90, le=90)]
    east: Annotated[float, Field(ge=-180, le=180)]

    def __str__(self) -> str:
        return f"{_degrees(self.north, 'NS')}x{_degrees(self.east, 'EW')}"

    def moved(self, north: float, east: float) -> "Point":
        return wrapped(self.north + north, self.east + east)

    @property
    def rounded(self) -> "Point":
        """The nearest point whose coordinates have two decimal places, which read well on a card."""
        return wrapped(round(self.north, 2), round(self.east, 2))

    @property
    def exactly(self) -> str:
        """Coordinates that read back as this very point."""
        return f"{self.north:.11f}x{self.east:.11f}"

    def offset_to(self, other: "Point") -> tuple[float, float]:
        """Degrees north and east, the short way round."""
        return other.north - self.north, (other.east - self.east + 180) % 360 - 180


def _to_scale(degrees: float) -> float:
    """Coordinates that someone could have typed keep their four places. Any others are good to two."""
    return degrees if round(degrees, 4) == degrees else round(degrees, 2)


def _degrees(value: float, letters: str) -> str:
    shown = _to_scale(value)
    return f"{abs(shown):.4f}".rstrip("0").rstrip(".") + letters[shown < 0]


def same_place(one: Point | None, other: Point | None) -> bool:
    """Whether two points are too close for typed coordinates to tell apart, so that going to one reaches the other."""
    if one is None or other is None:
        return False
    return _to_scale(one.north) == _to_scale(other.north) and _to_scale(one.east) == _to_scale(other.east)


def wrapped(north: float, east: float) -> Point:
    """The point reached by carrying on over the poles and the date line."""
    north = (north + 90) % 360 - 90
    if north > 90:
        north = 180 - north
        east = east + 180
    east = round(180 - (180 - east) % 360, _DEGREE_PLACES)
    return Point(round(north, _DEGREE_PLACES) + 0.0, 180.0 if east == -180 else east + 0.0)


def km_per_degree(gravity: float) -> float:
    """The size of a degree, which grows with gravity."""
    return 100 * gravity


def distance_km(start: Point, end: Point, gravity: float, counting: Counting = Counting.REAL) -> float:
    """The straight line between two points."""
    north, east = start.offset_to(end)
    if counting is Counting.SIMPLE:
        degrees = abs(north) + abs(east)
    else:
        degrees = math.hypot(north, east)
        if all(value % 1 == 0 for value in (start.north, start.east, end.north, end.east)):
            degrees = round(degrees)
    return round(degrees * km_per_degree(gravity), _KM_PLACES)


@dataclass(frozen=True, slots=True)
class Leg:
    start: Point
    end: Point
    north: Degrees
    east: Degrees
    km: Annotated[Distance, Field(ge=10**-_KM_PLACES)]
    is_bend: bool = False  # it ends only where the route has to turn, and not at a place that was asked for


def leg_to(start: Point, end: Point, gravity: float, counting: Counting) -> Leg:
    """A leg that ends at a point."""
    return Leg(start, end, *start.offset_to(end), distance_km(start, end, gravity, counting))


def leg_along(start: Point, km: float, bearing_degrees: float, gravity: float) -> Leg:
    """A leg of some distance on a bearing."""
    reach = km / km_per_degree(gravity)
    angle = math.radians(bearing_degrees)
    north = reach * round(math.cos(angle), 15)
    east = reach * round(math.sin(angle), 15)
    return Leg(start, start.moved(north, east), north, east, km)


@dataclass(frozen=True, slots=True)
class Route:
    legs: Annotated[tuple[Leg, ...], Field(min_length=1, max_length=MAX_STORED_LEGS)]

    @property
    def km(self) -> float:
        return round(sum(leg.km for leg in self.legs), _KM_PLACES)

    @property
    def end(self) -> Point:
        return self.legs[-1].end

    @property
    def stops(self) -> list[Point]:
        return [leg.end for leg in self.legs if not leg.is_bend]

    def point_at(self, share: float) -> Point:
        """Where this share of the route ends."""
        if share >= 1:
            return self.end
        km = share * self.km
        for leg in self.legs:
            if km < leg.km:
                return leg.start.moved(leg.north * km / leg.km, leg.east * km / leg.km)
            km -= leg.km
        return self.end

    def stops_after(self, share: float) -> list[Point]:
        """The ends of the legs that are not yet finished at this share of the route."""
        ends = accumulate(leg.km for leg in self.legs)
        return [
            leg.end for leg, km in zip(self.legs, ends, strict=True) if km > share * self.km + 0.001 and not leg.is_bend
        ]
