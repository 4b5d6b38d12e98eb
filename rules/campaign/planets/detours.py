"""Finds detours round the sea for land travellers, and round the land for boats. An open point is not blocked.

A route is a chain of straight legs. Each blocked leg is searched with A* on a grid of cells, and the path is
straightened. The path's lines are then checked and searched in the same way, since a grid can miss small obstacles.
"""

import math
from contextlib import suppress
from heapq import heappop, heappush
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from rules.campaign.planets.obstacles import XY, Medium, ObstacleMap, erode
from rules.campaign.planets.relief import Mask
from rules.core import Refusal, TryInstead, count_of, km
from rules.systems.starflight.grid import MAX_STORED_LEGS, Leg, Point, Route, km_per_degree, leg_to, wrapped
from rules.systems.starflight.terms import Counting

PORTAGE_KM = 25  # how far a boat can be hauled over land, at each end of a leg
_MAX_DETOUR_RATIO = 3  # times the straight distance
_FINEST_GRID = 150  # cells a side
_COARSEST_GRID = 70
_STEP_KM = 0.25  # between the points at which a line is checked
_MAX_STEPS = 20_000  # on a longer route, the steps are made longer
_MAX_CELLS = 10 * _FINEST_GRID**2  # in all of a route's searches
_SHORE_COST = 2.5  # the cost of a cell beside an obstacle, where the grid may miss an inlet
_MAX_SEARCH_DEPTH = 3  # detours within detours
_MIN_GRID_WIDTH_KM = 6

_Cell = tuple[int, int]  # row and column


class RouteBlocked(Refusal):
    """A refusal of a route or landing that the map does not allow. `shore` is a nearby point that is allowed."""

    def __init__(self, message: str, shore: Point | None = None) -> None:
        super().__init__(message)
        self.shore = shore

    def with_shore_button(self, label: str, move_name: str, argument_suffix: str = "") -> Refusal:
        """Return this refusal with a button that retries the named move at `shore`, if there is one."""
        if self.shore is None:
            return self
        return TryInstead(str(self), label, move_name, f"{self.shore.north:.4f}x{self.shore.east:.4f}{argument_suffix}")


class _OverBudget(Exception):
    pass


class _SearchBudget:
    """The limit on search work, shared by all of a route's legs. A route with more legs gets coarser grids."""

    def __init__(self, route: Route) -> None:
        self.step_km = max(_STEP_KM, route.km / _MAX_STEPS)
        self.grid_size = max(_COARSEST_GRID, round(_FINEST_GRID / math.sqrt(len(route.legs))))
        self._cells_left = _MAX_CELLS

    def spend(self, cells: int) -> None:
        self._cells_left -= cells
        if self._cells_left < 0:
            raise _OverBudget


def is_clear(obstacles: ObstacleMap, route: Route) -> bool:
    fractions = obstacles.clear_fractions(list(map(_endpoints, route.legs)), _SearchBudget(route).step_km)
    return all(fraction is None for fraction in fractions)  # None means that a leg meets no obstacle


def add_detours(obstacles: ObstacleMap, route: Route) -> Route:
    """Return the route with a detour round each obstacle, or refuse it if a detour would be too long."""
    budget = _SearchBudget(route)
    legs: list[Leg] = []
    fractions = obstacles.clear_fractions(list(map(_endpoints, route.legs)), budget.step_km)
    for legs_done, (leg, clear_fraction) in enumerate(zip(route.legs, fractions, strict=True)):
        try:
            new_legs = [leg] if clear_fraction is None else _find_detour(obstacles, leg, budget)
            if new_legs and len(legs) + len(new_legs) > MAX_STORED_LEGS:
                raise _OverBudget
        except _OverBudget:
            if legs_done:
                raise RouteBlocked(
                    f"That route goes round {obstacles.medium.value} too often to plot as one trip. Give its first "
                    f"{count_of(legs_done, 'leg')} now, and the rest from there."
                ) from None
            new_legs = None
        if not new_legs:
            raise _refusal_for(obstacles, route.legs[0].start, leg, budget)
        legs += new_legs
    return Route(tuple(legs))


def _refusal_for(obstacles: ObstacleMap, origin: Point, leg: Leg, budget: _SearchBudget) -> RouteBlocked:
    """Return the refusal for a blocked leg. It offers the point before the obstacle, if `origin` can reach that."""
    if obstacles.medium is Medium.WATER and not (obstacles.allows(origin) or obstacles.nearest(origin, PORTAGE_KM)):
        return RouteBlocked(
            f"There is no open water within {km(PORTAGE_KM)} for a boat. Land nearer the shore, or walk."
        )
    step_km = max(_STEP_KM, leg.km / _MAX_STEPS)
    clear_fraction = obstacles.clear_fractions([_endpoints(leg)], step_km)[0] or 0
    fraction = max(0, clear_fraction - 0.3 / leg.km)  # 300 m short of the obstacle
    shore = leg.start.moved(leg.north * fraction, leg.east * fraction)
    shore = wrapped(round(shore.north, 4), round(shore.east, 4))
    gravity = obstacles.scale / km_per_degree(1)
    to_shore = leg_to(origin, shore, gravity, Counting.REAL)
    opening = f"The way is barred by {obstacles.medium.value}"
    reason = "any way round would be at least three times as far"
    if not obstacles.allows(leg.end):
        reason = f"{leg.end} is {'at sea' if obstacles.medium is Medium.LAND else 'too far inland'}"
    with suppress(_OverBudget):
        if to_shore.km >= 1 and _find_detour(obstacles, to_shore, budget):
            return RouteBlocked(f"{opening} after {km(to_shore.km)}, and {reason}.", shore)
    return RouteBlocked(f"{opening}, and {reason}.")


def _find_detour(obstacles: ObstacleMap, leg: Leg, budget: _SearchBudget) -> list[Leg] | None:
    """Return the legs that replace one leg, or None if there is no detour that is short enough."""
    start, end = _endpoints(leg)
    can_start, can_end = obstacles.allows_each([leg.start, leg.end])
    # A boat can be hauled to and from the water. Walkers whose boat has failed can paddle ashore from any distance.
    start_slack_km, end_slack_km = (PORTAGE_KM, PORTAGE_KM) if obstacles.medium is Medium.WATER else (math.inf, 0)
    first = start if can_start else _nearest_open_point(obstacles, leg.start, start, start_slack_km)
    last = end if can_end else _nearest_open_point(obstacles, leg.end, end, end_slack_km)
    if first is None or last is None:
        return None
    points = _find_path(obstacles, [first, last], budget, budget.grid_size)
    if points is None and budget.grid_size < _FINEST_GRID:  # a coarse grid can miss a narrow passage
        points = _find_path(obstacles, [first, last], budget, _FINEST_GRID)
    if points is None:
        return None
    if points == [start, end]:
        return [leg]
    length = sum(math.dist(*line) for line in pairwise(points))  # without any hauling or paddling
    is_short_enough = length < _MAX_DETOUR_RATIO * math.dist(first, last) or first == last
    return _split_leg(leg, [start, *points, end]) if is_short_enough else None


def _endpoints(leg: Leg) -> tuple[XY, XY]:
    """Return where a leg starts and ends, without wrapping the end over a pole or the date line."""
    return (leg.start.north, leg.start.east), (leg.start.north + leg.north, leg.start.east + leg.east)


def _nearest_open_point(obstacles: ObstacleMap, at: Point, unwrapped: XY, within_km: float) -> XY | None:
    """Return the open point nearest to `at`. Like `unwrapped`, which is `at` itself, it may be past a pole."""
    if (shore := obstacles.nearest(at, within_km)) is None:
        return None
    north, east = at.offset_to(shore)
    return unwrapped[0] + north * _north_sign(unwrapped), unwrapped[1] + east


def _north_sign(at: XY) -> int:
    """Return -1 for a point past a pole, where going further north on the grid is going south on the world, or 1."""
    return -1 if (at[0] + 90) // 180 % 2 else 1


def _split_leg(leg: Leg, points: list[XY]) -> list[Leg]:
    """Return legs that go from the start of `leg` to its end through the given points."""
    legs = []
    at = leg.start
    scale = leg.km / math.hypot(leg.north, leg.east)  # km to a degree on this leg, so a detour is never shorter
    for previous, point in pairwise(points):
        north = (point[0] - previous[0]) * _north_sign(previous)
        east = point[1] - previous[1]
        if length_km := round(math.hypot(north, east) * scale, 6):
            end = leg.end if point == points[-1] else wrapped(*point)
            legs.append(Leg(at, end, north, east, length_km, is_bend=point != points[-1]))
            at = end
    return legs


def _find_path(
    obstacles: ObstacleMap, corners: list[XY], budget: _SearchBudget, grid_size: int, depth: int = 0
) -> list[XY] | None:
    """Return `corners` with more added to go round each obstacle, or None if no way round is found."""
    lines = list(pairwise(corners))
    points = corners[:1]
    for (start, end), clear_fraction in zip(lines, obstacles.clear_fractions(lines, budget.step_km), strict=True):
        if clear_fraction is None:
            points.append(end)
            continue
        if depth > _MAX_SEARCH_DEPTH:
            return None
        budget.spend(grid_size**2)
        if (detour := _search_grid(obstacles, start, end, grid_size)) is None:
            return None
        if len(detour) == 2:  # the obstacle is smaller than a cell, so search just that part of the line again
            detour = _isolate_obstacle(obstacles, start, end, clear_fraction)
        if (part := _find_path(obstacles, detour, budget, grid_size, depth + 1)) is None:
            return None
        points += part[1:]
    return points


def _isolate_obstacle(obstacles: ObstacleMap, start: XY, end: XY, obstacle_at: float) -> list[XY]:
    """Return a line's ends, and between them an open point on each side of the obstacle at fraction `obstacle_at`."""
    fractions = np.linspace(0, 1, 41)
    north, east = (a + (b - a) * fractions for a, b in zip(start, end, strict=True))
    clear = ~obstacles.blocked_mask(north, east)
    before = np.flatnonzero(clear & (fractions < obstacle_at - 0.02))[-1:]
    after = np.flatnonzero(clear & (fractions > obstacle_at + 0.04))[:1]
    return [start, *((float(north[n]), float(east[n])) for n in (*before, *after) if 0 < n < 40), end]


def _search_grid(obstacles: ObstacleMap, start: XY, end: XY, grid_size: int) -> list[XY] | None:
    """Return the corners of a short path, on a grid that is just large enough for the longest detour allowed."""
    cell_degrees = max(math.dist(start, end) * _MAX_DETOUR_RATIO, _MIN_GRID_WIDTH_KM / obstacles.scale) / grid_size
    offsets = (np.arange(grid_size) - grid_size // 2) * cell_degrees
    north = (start[0] + end[0]) / 2 + offsets
    east = (start[1] + end[1]) / 2 + offsets
    clear = ~obstacles.blocked_mask(north[:, None], east[None, :])
    first, last = ((int(np.abs(north - y).argmin()), int(np.abs(east - x).argmin())) for y, x in (start, end))
    away_from_shore = erode(clear)
    clear[first] = True
    clear[last] = True
    cost = np.where(away_from_shore, 1, np.where(clear, _SHORE_COST, np.inf))
    cells = find_cheapest_path(cost, first, last)
    if cells is None:
        return None
    away_from_shore[tuple(zip(*cells, strict=True))] = True
    corners = straighten(cells, away_from_shore)
    return [start, *((float(north[row]), float(east[column])) for row, column in corners[1:-1]), end]


def find_cheapest_path(cost: NDArray[np.float64], first: _Cell, last: _Cell) -> list[_Cell] | None:
    """Return the cheapest path across a square grid, by A*. Each cell costs at least 1, or infinity if blocked."""
    width = len(cost) + 2  # the grid is given a blocked border, and flattened
    costs: list[float] = np.pad(cost, 1, constant_values=np.inf).ravel().tolist()
    rows, columns = np.ogrid[-1 : width - 1, -1 : width - 1]
    up = np.abs(rows - last[0])
    across = np.abs(columns - last[1])
    heuristic: list[float] = (np.maximum(up, across) + (math.sqrt(2) - 1) * np.minimum(up, across)).ravel().tolist()
    steps = [(y * width + x, math.hypot(y, x) / 2) for y in (-1, 0, 1) for x in (-1, 0, 1) if y or x]

    start, goal = ((row + 1) * width + column + 1 for row, column in (first, last))
    best_cost = [math.inf] * len(costs)
    best_cost[start] = 0
    came_from: dict[int, int] = {}
    frontier = [(heuristic[start], start)]
    while frontier:
        estimate, current = heappop(frontier)
        if current == goal:
            path = [goal]
            while path[-1] != start:
                path.append(came_from[path[-1]])
            return [(index // width - 1, index % width - 1) for index in reversed(path)]
        if estimate > best_cost[current] + heuristic[current]:  # a cheaper path to this cell has been found since
            continue
        for step, half_length in steps:
            neighbour = current + step
            total = best_cost[current] + half_length * (costs[current] + costs[neighbour])
            if total < best_cost[neighbour] - 1e-9:
                best_cost[neighbour] = total
                came_from[neighbour] = current
                heappush(frontier, (total + heuristic[neighbour], neighbour))
    return None


def straighten(cells: list[_Cell], clear: Mask) -> list[_Cell]:
    """Return the corners of a path: from each corner, the furthest cell that a clear straight line reaches."""
    path = np.array(cells)
    fractions = np.linspace(0, 1, 2 * len(clear))[:, None, None]
    corners = [0]
    while corners[-1] < len(cells) - 1:
        current = corners[-1]
        lines = (path[current] + fractions * (path[current + 1 :] - path[current])).round().astype(int)
        in_sight = np.flatnonzero(clear[lines[..., 0], lines[..., 1]].all(axis=0))
        corners.append(current + 1 + int(in_sight.max(initial=0)))
    return [cells[corner] for corner in corners]
