import math
from itertools import pairwise, product

import numpy as np
import pytest

from rules.campaign.planets.grid_paths import cheapest_path, straightened


def step_cost(cost, one, other):
    return math.dist(one, other) * (cost[one] + cost[other]) / 2


def least_costs(cost, cells):
    """From every cell to every other, by trying each cell as a stop between each pair."""
    least = np.full((len(cells), len(cells)), np.inf)
    for (row, one), (column, other) in product(enumerate(cells), repeat=2):
        if 0 < math.dist(one, other) < 2:
            least[row, column] = step_cost(cost, one, other)
    np.fill_diagonal(least, 0)
    for stop in range(len(cells)):
        least = np.minimum(least, least[:, [stop]] + least[[stop], :])
    return least


@pytest.mark.parametrize("prices", [(1, 1, 1.2, np.inf), (1, 2.5, 9), (1, 2.5, np.inf, np.inf, np.inf)])
@pytest.mark.parametrize("side", [1, 3, 5, 6])
def test_the_cheapest_path_costs_what_brute_force_finds(side, prices):
    cost = np.random.default_rng(side).choice(prices, (side, side))
    cost[0, 0] = 1
    cells = [cell for cell in product(range(side), repeat=2) if cost[cell] < np.inf]
    least = least_costs(cost, cells)
    for row, column in list(product(range(len(cells)), repeat=2))[::7]:
        path = cheapest_path(cost, cells[row], cells[column])
        assert (path is None) == (least[row, column] == np.inf)
        if path:
            assert (path[0], path[-1]) == (cells[row], cells[column])
            assert all(math.dist(*step) < 2 for step in pairwise(path))
            assert sum(step_cost(cost, *step) for step in pairwise(path)) == pytest.approx(least[row, column])


def test_a_path_is_straightened_as_far_as_it_can_be_seen():
    cells = [(0, column) for column in range(5)] + [(row, 4) for row in range(1, 5)]
    clear = np.ones((5, 5), bool)
    assert straightened(cells, clear) == [(0, 0), (4, 4)]
    clear[1:, :4] = False
    assert straightened(cells, clear) == [(0, 0), (0, 4), (4, 4)]
    assert straightened(cells, np.zeros((5, 5), bool)) == cells
