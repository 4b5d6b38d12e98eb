"""Short paths across a square grid of cells."""

import math
from heapq import heappop, heappush

import numpy as np

from rules.campaign.planets.noise import Degrees
from rules.campaign.planets.relief import Mask

Cell = tuple[int, int]


def cheapest_path(cost: Degrees, first: Cell, last: Cell) -> list[Cell] | None:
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


def straightened(cells: list[Cell], clear: Mask) -> list[Cell]:
    """The cells at which a path has to turn: each is the furthest along it that can be seen from the last."""
    path = np.array(cells)
    shares = np.linspace(0, 1, 2 * len(clear))[:, None, None]
    corners = [0]
    while corners[-1] < len(cells) - 1:
        here = corners[-1]
        lines = (path[here] + shares * (path[here + 1 :] - path[here])).round().astype(int)
        in_sight = np.flatnonzero(clear[lines[..., 0], lines[..., 1]].all(axis=0))
        corners.append(here + 1 + int(in_sight.max(initial=0)))
    return [cells[corner] for corner in corners]
