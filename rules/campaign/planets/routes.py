"""Where the sea bars the way: the nearest shore, and routes that go round."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from heapq import heappop, heappush
from itertools import pairwise

import numpy as np

from rules.campaign.planets import relief
from rules.campaign.planets.noise import Degrees
from rules.campaign.planets.relief import Mask
from rules.campaign.planets.state import Geography
from rules.core import Refusal, Suggestion, counted, km
from rules.systems.starflight.grid import MOST_STORED_LEGS, Leg, Point, Route, km_per_degree, leg_to, wrapped
from rules.systems.starflight.terms import Counting

LONGEST_DETOUR = 3
PORTAGE_KM = 25
_FINEST_GRID = 150  # cells a side
_COARSEST_GRID = 70
_OPEN_SEA_KM = 500
_STEP_KM = 0.25
_MOST_STEPS = 20_000
_MOST_CELLS = 10 * _FINEST_GRID**2  # in all of a route's searches
XY = tuple[float, float]  # degrees north and east, which may run past a pole or the date line

Cell = tuple[int, int]
_SHORE_COST = 2.5  # of a cell beside the water, which is where inlets hide


class Keeps(Enum):
    """What a traveller has to stay on."""

    TO_LAND = "the sea"
    TO_WATER = "land"


class Barred(Refusal):
    """A way that the map does not allow, with a nearby point that it does."""

    def __init__(self, words: str, shore: Point | None = None) -> None:
        super().__init__(words)
        self.shore = shore

    def offering(self, label: str, move: str, more: str = "") -> Refusal:
        """This refusal, with a button that makes the same move to the shore."""
        if self.shore is None:
            return self
        return Suggestion(str(self), label, move, f"{self.shore.north:.4f}x{self.shore.east:.4f}{more}")


class _OverBudget(Exception):
    pass


class _Budget:
    """The work that all of a route's legs share. The more there are, the less closely each is looked at."""

    def __init__(self, route: Route) -> None:
        self.step_km = max(_STEP_KM, route.km / _MOST_STEPS)
        self.grid = max(_COARSEST_GRID, round(_FINEST_GRID / math.sqrt(len(route.legs))))
        self._cells_left = _MOST_CELLS

    def pay_for_search(self, side: int) -> None:
        self._cells_left -= side**2
        if self._cells_left < 0:
            raise _OverBudget


@dataclass(frozen=True, slots=True)
class Shoreline:
    """A map as one kind of traveller finds it."""

    geography: Geography
    scale: float  # km to a degree
    keeps: Keeps
    is_thawed: bool = False  # an ice region has its own rules for boats among the ice

    def bars(self, north: Degrees, east: Degrees) -> Mask:
        """Which of these points cannot be crossed."""
        if self.is_thawed:
            return relief.elevation(self.geography, north, east) >= 0
        water = relief.open_water(self.geography, north, east)
        return water if self.keeps is Keeps.TO_LAND else ~water

    def allows(self, at: Point) -> bool:
        """Whether the traveller can be here."""
        return not self.bars(np.array([at.north], float), np.array([at.east], float))[0]

    def first_bars(self, lines: Sequence[tuple[XY, XY]], step_km: float) -> list[float | None]:
        """The share of each straight line that is clear, or None if all of it is."""
        shares = [np.linspace(0, 1, math.ceil(math.dist(*line) * self.scale / step_km) + 2) for line in lines]
        points = np.concatenate(
            [
                start + np.outer(along, np.subtract(end, start))
                for (start, end), along in zip(lines, shares, strict=True)
            ]
        )
        ends = np.cumsum([len(along) for along in shares])
        bars = np.split(self.bars(points[:, 0], points[:, 1]), ends[:-1])
        return [
            float(along[max(0, int(barred.argmax()) - 1)]) if barred.any() else None
            for along, barred in zip(shares, bars, strict=True)
        ]

    def nearest(self, at: Point, within_km: float = math.inf) -> Point | None:
        """The nearest point that is a little way clear of the shore, on a search that widens."""
        reach = 4 / self.scale
        offsets = np.linspace(-1, 1, 65)
        while reach < 720 and reach * self.scale < 4 * within_km:
            up, across = np.meshgrid(offsets * reach, offsets * reach, indexing="ij")
            north = (at.north + up).round(4)
            east = (at.east + across).round(4)
            clear = ~self.bars(north, east) & (np.abs(north) <= 90)
            if reach * self.scale < _OPEN_SEA_KM:  # on any wider grid, a whole island can lie between two cells
                clear = _shrunk(clear)
            if clear.any():
                best = divmod(int(np.where(clear, np.hypot(up, across), np.inf).argmin()), len(offsets))
                found = wrapped(float(north[best]), float(east[best]))
                return found if math.hypot(up[best], across[best]) * self.scale <= within_km else None
            reach *= 3
        return None


def _shrunk(clear: Mask) -> Mask:
    """The clear cells that touch none that is barred."""
    padded = np.pad(clear, 1, mode="edge")
    (rows, columns) = clear.shape
    around: Mask = np.all([padded[y : y + rows, x : x + columns] for y in range(3) for x in range(3)], axis=0)
    return around


def _cheapest_path(cost: Degrees, first: Cell, last: Cell) -> list[Cell] | None:
    """The cells of the cheapest way across a grid, by A*. No cell costs less than 1, and some cannot be entered."""
    width = len(cost) + 2
    costs: list[float] = np.pad(cost, 1, constant_values=np.inf).ravel().tolist()
    rows, columns = np.ogrid[-1 : width - 1, -1 : width - 1]
    up = np.abs(rows - last[0])
    across = np.abs(columns - last[1])
    at_least: list[float] = (np.maximum(up, across) + (math.sqrt(2) - 1) * np.minimum(up, across)).ravel().tolist()
    steps = [(y * width + x, math.hypot(y, x) / 2) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x]

    start, goal = ((row + 1) * width + column + 1 for row, column in (first, last))
    spent = [math.inf] * len(costs)
    spent[start] = 0
    came_from: dict[int, int] = {}
    frontier = [(at_least[start], start)]
    while frontier:
        estimate, here = heappop(frontier)
        if here == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return [(each // width - 1, each % width - 1) for each in reversed(path)]
        if estimate > spent[here] + at_least[here]:  # a cheaper way here has been found since
            continue
        for step, half_length in steps:
            there = here + step
            total = spent[here] + half_length * (costs[here] + costs[there])
            if total < spent[there] - 1e-9:
                spent[there] = total
                came_from[there] = here
                heappush(frontier, (total + at_least[there], there))
    return None


def _search(ground: Shoreline, start: XY, end: XY, side: int) -> list[XY] | None:
    """The corners of a short way round, on a grid that holds every way under the longest detour."""
    cell = max(math.dist(start, end) * LONGEST_DETOUR, 6 / ground.scale) / side
    offsets = (np.arange(side) - side // 2) * cell
    north, east = np.meshgrid(*((a + b) / 2 + offsets for a, b in zip(start, end, strict=True)), indexing="ij")
    clear = ~ground.bars(north, east)
    first, last = (divmod(int(np.hypot(north - y, east - x).argmin()), side) for y, x in (start, end))
    inland = _shrunk(clear)
    clear[first] = True
    clear[last] = True
    cost = np.where(inland, 1, np.where(clear, _SHORE_COST, np.inf))
    cells = _cheapest_path(cost, first, last)
    if cells is None:
        return None
    inland[tuple(zip(*cells, strict=True))] = True
    corners = _straightened(cells, inland)
    return [start, *((float(north[corner]), float(east[corner])) for corner in corners[1:-1]), end]


def _straightened(cells: list[Cell], clear: Mask) -> list[Cell]:
    """Only the cells at which a path has to turn."""
    corners = [cells[0]]
    for before, cell in pairwise(cells):
        line = (np.linspace(a, b, 2 * len(clear)).round().astype(int) for a, b in zip(corners[-1], cell, strict=True))
        if not clear[tuple(line)].all():
            corners.append(before)
    return [*corners, cells[-1]]


def _way(ground: Shoreline, corners: list[XY], budget: _Budget, side: int, depth: int = 0) -> list[XY] | None:
    """These points, with more between them wherever a line is barred. The grid's own lines are checked in turn."""
    lines = list(pairwise(corners))
    points = corners[:1]
    for (start, end), clear_share in zip(lines, ground.first_bars(lines, budget.step_km), strict=True):
        if clear_share is None:
            points.append(end)
            continue
        if depth > 3:
            return None
        budget.pay_for_search(side)
        if (detour := _search(ground, start, end, side)) is None:
            return None
        if len(detour) == 2:  # what bars it is smaller than a cell, so look closely at just that part
            detour = _around_the_bar(ground, start, end, clear_share)
        if (part := _way(ground, detour, budget, side, depth + 1)) is None:
            return None
        points += part[1:]
    return points


def _around_the_bar(ground: Shoreline, start: XY, end: XY, at: float) -> list[XY]:
    shares = np.linspace(0, 1, 41)
    north, east = (a + (b - a) * shares for a, b in zip(start, end, strict=True))
    clear = ~ground.bars(north, east)
    picked = [*np.flatnonzero(clear & (shares < at - 0.02))[-1:], *np.flatnonzero(clear & (shares > at + 0.04))[:1]]
    return [start, *((float(north[n]), float(east[n])) for n in picked if 0 < n < 40), end]


def _legs(leg: Leg, points: list[XY]) -> list[Leg]:
    legs = []
    at = leg.start
    scale = leg.km / math.hypot(leg.north, leg.east)  # as the straight way was counted, so that no detour is shorter
    for one, other in pairwise(points):
        # Past a pole, going on north across the grid is going south on the world.
        north = (other[0] - one[0]) * (-1 if (one[0] + 90) // 180 % 2 else 1)
        east = other[1] - one[1]
        if km := round(math.hypot(north, east) * scale, 6):
            end = leg.end if other == points[-1] else wrapped(*other)
            legs.append(Leg(at, end, north, east, km, is_bend=other != points[-1]))
            at = end
    return legs


def _landfall(ground: Shoreline, at: Point, near: XY, within_km: float) -> XY | None:
    """Where a journey from or to this point really begins or ends."""
    if ground.allows(at):
        return near
    if (shore := ground.nearest(at, within_km)) is None:
        return None
    up, across = at.offset_to(shore)
    return near[0] + up * (-1 if (near[0] + 90) // 180 % 2 else 1), near[1] + across


def _any_way(ground: Shoreline, start: XY, end: XY, budget: _Budget) -> list[XY] | None:
    """A way between two points, on a coarse grid or else on the finest, since a coarse one can miss a narrow way."""
    for side in sorted({budget.grid, _FINEST_GRID}):
        if points := _way(ground, [start, end], budget, side):
            return points
    return None


def _round(ground: Shoreline, leg: Leg, budget: _Budget) -> list[Leg] | None:
    start = leg.start.north, leg.start.east
    end = (start[0] + leg.north, start[1] + leg.east)
    is_boat = ground.keeps is Keeps.TO_WATER
    first = _landfall(ground, leg.start, start, PORTAGE_KM if is_boat else math.inf)
    last = _landfall(ground, leg.end, end, PORTAGE_KM if is_boat else 0)
    if first is None or last is None or (points := _any_way(ground, first, last, budget)) is None:
        return None
    if points == [start, end]:
        return [leg]
    # A boat is hauled to the water, and walkers whose boat has failed paddle ashore. Neither is part of the detour.
    is_short = (
        sum(math.dist(*line) for line in pairwise(points)) < LONGEST_DETOUR * math.dist(first, last) or first == last
    )
    return _legs(leg, [start, *points, end]) if is_short else None


def passable(ground: Shoreline, route: Route) -> Route:
    """The route, going round whatever bars it, or a refusal that offers the shore."""
    budget = _Budget(route)
    legs: list[Leg] = []
    for number, leg in enumerate(route.legs):
        try:
            way = _round(ground, leg, budget)
        except _OverBudget:
            if number:
                raise _too_winding(ground, number) from None
            way = None
        if not way or len(legs) + len(way) > MOST_STORED_LEGS:
            raise _barred(ground, route.legs[0].start, leg, budget)
        legs += way
    return Route(tuple(legs))


def _too_winding(ground: Shoreline, legs_found: int) -> Barred:
    return Barred(
        f"That route goes round {ground.keeps.value} too often to plot as one trip. Give its first "
        f"{counted(legs_found, 'leg')} now, and the rest from there."
    )


def _is_passable(ground: Shoreline, leg: Leg, budget: _Budget) -> bool:
    try:
        return bool(_round(ground, leg, budget))
    except _OverBudget:
        return False


def _barred(ground: Shoreline, origin: Point, leg: Leg, budget: _Budget) -> Barred:
    """The refusal for a leg that cannot be travelled, with its last dry point if that can be reached."""
    if ground.keeps is Keeps.TO_WATER and not (ground.allows(origin) or ground.nearest(origin, PORTAGE_KM)):
        return Barred(f"There is no open water within {km(PORTAGE_KM)} for a boat. Land nearer the shore, or walk.")
    start = leg.start.north, leg.start.east
    step_km = max(_STEP_KM, leg.km / _MOST_STEPS)
    clear = ground.first_bars([(start, (start[0] + leg.north, start[1] + leg.east))], step_km)[0] or 0
    share = max(0, clear - 0.3 / leg.km)
    shore = leg.start.moved(leg.north * share, leg.east * share)
    shore = wrapped(round(shore.north, 4), round(shore.east, 4))
    to_shore = leg_to(origin, shore, ground.scale / km_per_degree(1), Counting.REAL)
    why = "there is no way round that is under three times as far"
    if not ground.allows(leg.end):
        why = f"{leg.end} is {'at sea' if ground.keeps is Keeps.TO_LAND else 'too far inland'}"
    if to_shore.km >= 1 and _is_passable(ground, to_shore, budget):
        return Barred(f"The way is barred by {ground.keeps.value} after {km(to_shore.km)}, and {why}.", shore)
    return Barred(f"The way is barred by {ground.keeps.value}, and {why}.")
