"""Fitting part of a world's grid into a picture, across the date line if need be."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Self

from bot.pictures.canvas import XY
from rules.systems.starflight.grid import Point, Route, wrapped

_SAMPLES = 240


@dataclass(frozen=True, slots=True)
class Fold:
    """A pole that a route goes over. The far side is unfolded beyond it, so that the route is one straight line."""

    pole: float
    near_east: float

    @classmethod
    def of(cls, route: Route) -> "Fold | None":
        over = (leg for leg in route.legs if abs(leg.start.north + leg.north) > 90 and abs(leg.north) < 90)
        return next((cls(math.copysign(90, leg.north), leg.start.east + leg.east / 2) for leg in over), None)


def _flat(point: Point, fold: Fold | None) -> tuple[float, float]:
    if fold and abs((point.east - fold.near_east + 180) % 360 - 180) > 90:
        return 2 * fold.pole - point.north, point.east % 360 - 180
    return point.north, point.east


@dataclass(frozen=True, slots=True)
class Frame:
    north: float
    east: float
    pixels_a_degree: float
    width: int
    height: int
    fold: Fold | None

    @classmethod
    def around(
        cls,
        points: Sequence[Point],
        size: tuple[int, int],
        least_degrees: float,
        slack: float = 1.35,
        fold: Fold | None = None,
    ) -> Self:
        norths, easts = map(sorted, zip(*(_flat(point, fold) for point in points), strict=True))
        # The widest stretch of longitude with nothing in it is the part to leave out.
        gap, west_edge = max((after - before, after) for before, after in pairwise([*easts, easts[0] + 360]))
        across = max(360 - gap, least_degrees)
        tall = max(norths[-1] - norths[0], least_degrees)
        scale = min(size[0] / min(across * slack, 360), size[1] / (tall * slack))
        return cls((norths[0] + norths[-1]) / 2, west_edge + (360 - gap) / 2, scale, *size, fold)

    def xy(self, point: Point) -> XY:
        north, east = _flat(point, self.fold)
        return self.width / 2 + ((east - self.east + 180) % 360 - 180) * self.pixels_a_degree, self.y(north)

    def y(self, north: float) -> float:
        return self.height / 2 - (north - self.north) * self.pixels_a_degree

    def shows(self, point: Point) -> bool:
        x, y = self.xy(point)
        return 0 <= x <= self.width and 0 <= y <= self.height

    def strokes(self, points: Sequence[Point]) -> list[list[XY]]:
        """A path in pieces, broken where it goes over a pole or off one edge and on at the other."""
        pieces: list[list[XY]] = []
        for at in map(self.xy, points):
            if not pieces or abs(at[0] - pieces[-1][-1][0]) > 150 * self.pixels_a_degree:
                pieces.append([])
            pieces[-1].append(at)
        return pieces

    def _ticks(self, middle: float, pixels: int) -> Iterator[float]:
        step = round_figure(300 / self.pixels_a_degree, (1, 2, 5) if self.pixels_a_degree > 18 else (1, 3, 9))
        half = pixels / 2 / self.pixels_a_degree
        return (
            round(n * step, 6) for n in range(math.ceil((middle - half) / step), math.floor((middle + half) / step) + 1)
        )

    def parallels(self) -> list[tuple[float, float]]:
        """Each grid line's latitude, and how far down the picture it is."""
        return [
            (wrapped(north, 0).north, self.y(north))
            for north in self._ticks(self.north, self.height)
            if abs(north) <= 90 or self.fold
        ]

    def meridians(self) -> list[tuple[float, float]]:
        ticks = self._ticks(self.east, self.width)
        return [(east, self.width / 2 + (east - self.east) * self.pixels_a_degree) for east in ticks]


def round_figure(at_most: float, leads: Sequence[int] = (1, 2, 5)) -> float:
    """A tidy number of about this size."""
    power = 10.0 ** math.floor(math.log10(at_most))
    return max(lead * power for lead in leads if lead * power <= at_most * 1.000001)


def along(route: Route, start: float, end: float) -> list[Point]:
    """Points on a stretch of a route, with every corner among them."""
    bends = accumulate(leg.km / route.km for leg in route.legs)
    shares = {start + (end - start) * n / _SAMPLES for n in range(_SAMPLES + 1)} | {b for b in bends if start < b < end}
    return [route.point_at(share) for share in sorted(shares)]
