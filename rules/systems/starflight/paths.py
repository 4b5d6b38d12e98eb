"""How near a route comes to a place, across the date line and over the poles."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.systems.starflight.grid import Point, Route

_PIECE_DEGREES = 90
_MAX_PIECES = 2000


class Piece(NamedTuple):
    """A straight stretch, short enough that only one copy of any place on the repeating grid is near it."""

    start: float  # this and `end` are shares of the route
    end: float
    origin: tuple[float, float]  # degrees north and east, which may run past a pole
    step: tuple[float, float]

    def share_at(self, along: float) -> float:
        """Return the share of the route at this fraction of the piece, or at whichever of its ends is nearer."""
        return self.start + (self.end - self.start) * min(max(along, 0), 1)


class Approach(NamedTuple):
    enters: float  # the share of the route at which it first comes within reach
    nearest: float


def pieces(route: Route, start: float, end: float) -> list[Piece]:
    """The part of a route between two shares of it."""
    found = list[Piece]()
    first = 0.0
    total = sum(leg.km for leg in route.legs)
    for leg in route.legs:
        span = leg.km / total
        low = max(start, first)
        high = min(end, first + span)
        if low <= high:
            north = leg.north / span
            east = leg.east / span
            count = math.ceil(math.hypot(north, east) * (high - low) / _PIECE_DEGREES) or 1
            size = (high - low) / count
            for at in (low + size * number for number in range(min(count, _MAX_PIECES - len(found)))):
                origin = leg.start.north + north * (at - first), leg.start.east + east * (at - first)
                found.append(Piece(at, at + size, origin, (north * size, east * size)))
        first += span
    return found


def spot(at: Point) -> list[Piece]:
    """The path of a party that stands in one place."""
    return [Piece(0, 0, (at.north, at.east), (0, 0))]


def degrees_long(path: Sequence[Piece]) -> float:
    """A path's length on the grid."""
    return sum(math.hypot(*piece.step) for piece in path)


def _offset(piece: Piece, place: Point) -> tuple[float, float]:
    """From a piece's origin to the nearest copy of a place. Past a pole, the grid repeats upside down."""
    (north, east) = piece.origin
    (up, across) = piece.step
    copies = (
        ((lat - north - up / 2 + 180) % 360 - 180, (lon - east - across / 2 + 180) % 360 - 180)
        for lat, lon in ((place.north, place.east), (180 - place.north, place.east + 180))
    )
    from_middle = min(copies, key=lambda offset: math.hypot(*offset))
    return from_middle[0] + up / 2, from_middle[1] + across / 2


def _chord(piece: Piece, place: Point, reach_degrees: float) -> tuple[float, float]:
    """Return where a piece's line is nearest to a place, and how far either side of that it stays within reach.

    Both are in lengths of the piece, and the first is counted from its origin.
    """
    (north, east) = _offset(piece, place)
    (up, across) = piece.step
    length = math.hypot(up, across)
    if not length:
        return 0, 0
    along = (north * up + east * across) / length**2
    aside = math.hypot(north - up * along, east - across * along)
    return along, math.sqrt(max(0, reach_degrees**2 - aside**2)) / length


def approach(path: Sequence[Piece], place: Point, reach_degrees: float) -> Approach | None:
    """Where a path first comes within reach of a place, and where it is nearest before it draws away again."""
    best: tuple[float, Approach] | None = None
    for piece in path:
        (north, east) = _offset(piece, place)
        (up, across) = piece.step
        along, half = _chord(piece, place, reach_degrees)
        closest = min(max(along, 0), 1)
        distance = math.hypot(north - up * closest, east - across * closest)
        if best and distance >= best[0]:
            break
        if distance <= reach_degrees + 1e-9:
            enters = best[1].enters if best else piece.share_at(along - half)
            best = distance, Approach(enters, piece.share_at(along))
            if closest < 1:
                break
    return best[1] if best else None


def within(path: Sequence[Piece], place: Point, reach_degrees: float) -> Iterator[tuple[float, float]]:
    """Yield the first and last share of each part of a path that is within reach of a place."""
    for piece in path:
        along, half = _chord(piece, place, reach_degrees)
        first = piece.share_at(along - half)
        last = piece.share_at(along + half)
        if first < last:
            yield first, last
