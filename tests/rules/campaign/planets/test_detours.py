import math
import re
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import pytest

from rules.campaign.planets import detours, relief
from rules.campaign.planets.detours import RouteBlocked, find_cheapest_path, straighten
from rules.campaign.planets.obstacles import Medium, ObstacleMap
from rules.core import TryInstead
from rules.systems.starflight.grid import MAX_STORED_LEGS, Point, Route, km_per_degree, leg_along, leg_to
from rules.systems.starflight.terms import Counting
from tests.support.situations import any_world, archipelago, heights


def tour(stops):
    return Route(tuple(leg_to(*ends, 1, Counting.REAL) for ends in pairwise(stops)))


@pytest.mark.parametrize("seed", [4, 5, 6, 7])
@pytest.mark.parametrize("keeps", Medium)
def test_a_route_keeps_to_its_element_and_goes_round_by_under_three_times(seed, keeps):
    chart, geography, random = any_world(seed)
    ground = ObstacleMap(geography, km_per_degree(chart.survey.gravity), keeps)
    detours_found = 0
    while detours_found < 2:
        start = Point(random.randint(-80, 80), random.randint(-179, 179))
        straight = Route((leg_to(start, start.moved(4, 4), chart.survey.gravity, Counting.REAL),))
        if ground.allows(start) and ground.allows(straight.end):
            try:
                route = detours.add_detours(ground, straight)
            except RouteBlocked:
                continue
            along = heights(geography, [route.point_at(n / 300) for n in range(301)])
            # A stream narrower than the 250 m at which routes are checked is forded.
            assert (along if keeps is Medium.LAND else -along).min() > -0.002
            assert route.end == straight.end and straight.km <= route.km + 1e-3 < 3 * straight.km
            detours_found += len(route.legs) > 1


def test_a_long_tour_is_found_within_one_budget_and_a_longer_search_is_refused():
    ground, sites, random = archipelago()
    stops = [Point(0, 0), *(random.choice(sites) for _ in range(20))]
    found = detours.add_detours(ground, tour(stops))
    assert found.stops == stops[1:]
    assert heights(ground.geography, [found.point_at(n / 2000) for n in range(2001)]).min() > -0.01
    winding = max(pairwise(stops), key=lambda ends: len(detours.add_detours(ground, tour(ends)).legs))
    with pytest.raises(RouteBlocked, match=r"\d+ legs"):
        detours.add_detours(ground, tour([*winding * 10, winding[0]]))


@pytest.mark.parametrize(("km", "step_km"), [(10, detours._STEP_KM), (10 * detours._MAX_STEPS, 10)])
def test_only_a_very_long_route_is_looked_at_less_closely(km, step_km):
    route = tour([Point(0, 0), Point(0, 1)])
    route = Route((replace(route.legs[0], km=km),))
    assert detours._SearchBudget(route).step_km == step_km


def barred_where(shape, keeps=Medium.LAND):
    """A world of 100 km to a degree, on which this shape is all that bars the way."""

    class Drawn(ObstacleMap):
        def blocked_mask(self, north, east):
            north, east = relief.wrap_over_poles(*np.broadcast_arrays(north, east))
            return shape(north, (east + 180) % 360 - 180)

    return Drawn(None, 100, keeps)


def lake(half_height, half_width, keeps=Medium.LAND):
    return barred_where(lambda north, east: (abs(north) < half_height) & (abs(east) < half_width), keeps)


def round_a_lake(times, half_width):
    """The way from 50 km west of a lake's middle to 50 km east, whose shortest detour is so many times as far."""
    to_corner = (times - 2 * half_width) / 2
    ground = lake(math.sqrt(to_corner**2 - (0.5 - half_width) ** 2), half_width)
    return ground, tour([Point(0, -0.5), Point(0, 0.5)])


def is_clear(ground, route):
    joined = all(one.end == other.start for one, other in pairwise(route.legs))
    true = all(math.hypot(*leg.start.moved(leg.north, leg.east).offset_to(leg.end)) < 1e-6 for leg in route.legs)
    return joined and true and all(ground.allows_each([route.point_at(n / 200) for n in range(201)]))


def refusal_of(ground, stops):
    with pytest.raises(RouteBlocked) as refusal:
        detours.add_detours(ground, tour(stops))
    return refusal.value


@pytest.mark.parametrize("half_width", [0.02, 0.4])
def test_a_detour_of_2_8_times_the_straight_way_is_allowed(half_width):
    ground, straight = round_a_lake(2.8, half_width)
    found = detours.add_detours(ground, straight)
    assert 280 <= found.km < 300
    assert found.stops == straight.stops and is_clear(ground, found)
    assert len(found.legs) < 10


@pytest.mark.parametrize(("half_width", "dry_km"), [(0.02, 48), (0.4, 10)])
@pytest.mark.parametrize("times", [3.01, 3.2])
def test_a_detour_of_over_3_times_is_refused_with_the_shore_on_offer(times, half_width, dry_km):
    with pytest.raises(RouteBlocked, match=rf"sea.* {dry_km - 1}\.\d km.*three times") as refusal:
        detours.add_detours(*round_a_lake(times, half_width))
    assert refusal.value.shore.north == 0
    assert -half_width - 0.006 < refusal.value.shore.east <= -half_width - 0.003


def test_a_clear_route_is_left_as_it_is():
    route = tour([Point(1, 1), Point(1, -1), Point(2, 0)])
    assert detours.add_detours(lake(0.5, 0.5), route) == route


def test_a_tour_with_too_many_bends_is_told_to_be_given_in_parts():
    ground = lake(0.02, 0.02)
    crossing = [Point(0, -0.1), Point(0, 0.1)]
    room = (
        MAX_STORED_LEGS - len(detours.add_detours(ground, tour([*[Point(1, 1), Point(1, 2)] * 5, *crossing])).legs) + 10
    )
    stops = [Point(1, 1 + number / 100) for number in range(room + 1)]
    assert len(detours.add_detours(ground, tour(stops[1:] + crossing)).legs) == MAX_STORED_LEGS
    refusal = refusal_of(ground, stops + crossing)
    assert "sea" in str(refusal) and f" {room + 1} legs" in str(refusal) and refusal.shore is None


def test_a_tour_that_takes_too_many_searches_is_given_in_parts_and_its_first_part_is_accepted():
    ground = barred_where(lambda north, east: (abs(north) < 0.004) & (abs(east % 0.1 - 0.05) < 0.004))
    stops = [Point(0, number / 10) for number in range(51)]
    legs = int(re.search(r"(\d+) legs", str(refusal_of(ground, stops)))[1])
    assert detours.add_detours(ground, tour(stops[: legs + 1])).stops == stops[1 : legs + 1]


def test_a_pond_that_is_too_small_for_the_grid_is_gone_round_too():
    ground = barred_where(lambda north, east: np.hypot(north, east - 3.05) < 0.02)
    found = detours.add_detours(ground, tour([Point(0, 0), Point(0, 10)]))
    assert 1000 < found.km < 1005
    assert ground.clear_fractions(
        [((leg.start.north, leg.start.east), (leg.end.north, leg.end.east)) for leg in found.legs], 0.25
    ) == [None] * len(found.legs)


def test_a_narrow_causeway_is_found_even_on_a_long_tour():
    ground = barred_where(lambda north, east: (abs(east) < 0.1) & (abs(north - 0.32) > 0.012))
    stops = [Point(0, -0.9), Point(0, -0.8), Point(0, -0.7), Point(0, -0.6), Point(0, -0.5), Point(0, 0.5)]
    assert is_clear(ground, detours.add_detours(ground, tour(stops)))


def test_a_detour_goes_over_the_date_line_or_a_pole():
    ground = barred_where(lambda north, east: (abs(north) < 0.1) & (abs(east) > 179.9))
    assert is_clear(ground, detours.add_detours(ground, tour([Point(0, 179.5), Point(0, -179.5)])))
    ground = barred_where(lambda north, east: (abs(north - 89.5) < 0.1) & (abs(east + 170) < 0.1))
    found = detours.add_detours(ground, Route((leg_along(Point(89.8, 10), 120, 0, 1),)))
    assert is_clear(ground, found) and found.km < 140


def test_a_goal_at_sea_is_refused_with_the_last_shore_that_can_be_reached():
    ground = barred_where(lambda north, east: (east > 1) | (north > 1))
    refusal = refusal_of(ground, [Point(0, 0), Point(0.5, 0), Point(0.5, 1.01)])
    assert re.search(r" 111\..*0\.5Nx1\.01E.*at sea", str(refusal))
    assert (refusal.shore.north, refusal.shore.east) == pytest.approx((0.5, 0.996), abs=0.002)
    assert refusal_of(ground, [Point(0, 0), Point(2, 0.5)]).shore.east == pytest.approx(0.25, abs=0.002)
    refusal = refusal_of(ground, [Point(0, 0.995), Point(0, 2.5)])
    assert re.search(r"0Nx2\.5E.*at sea", str(refusal)) and "km" not in str(refusal) and refusal.shore is None


def test_a_shore_that_only_the_whole_tour_could_reach_is_not_offered():
    stops = [Point(0, -0.2), Point(1.5, -0.2), Point(1.5, 0.2), Point(0, 0.2), Point(0, 0.01)]
    assert refusal_of(lake(1, 0.1), stops).shore is None


def test_walkers_at_sea_paddle_ashore_however_far_that_is():
    found = detours.add_detours(barred_where(lambda north, east: north < 1), tour([Point(0, 0), Point(1.5, 0.1)]))
    assert len(found.legs) == 2 and found.end == Point(1.5, 0.1)
    assert (found.legs[0].end.north, found.legs[0].end.east) == pytest.approx((1.05, 0), abs=0.05)


def test_a_boat_is_hauled_up_to_25_km_at_each_end():
    strait = barred_where(lambda north, east: abs(east) > 0.5, Medium.WATER)
    found = detours.add_detours(strait, tour([Point(0, -0.7), Point(0, 0.7)]))
    assert [leg.km for leg in found.legs] == pytest.approx([22, 96, 22], abs=4)
    assert strait.allows_each([leg.end for leg in found.legs]) == [True, True, False]
    assert "within 25 km" in str(refusal_of(strait, [Point(0, -0.8), Point(0, 0)]))
    for start in (Point(0, 0), Point(0, -0.7)):
        assert re.search(r"0Nx0\.8E.*inland", str(refusal_of(strait, [start, Point(0, 0.8)])))


def test_a_boat_can_be_hauled_to_the_very_place_where_it_is_launched():
    strait = barred_where(lambda north, east: abs(east) > 0.5, Medium.WATER)
    start = Point(0, -0.625)
    route = tour([start, strait.nearest(start, detours.PORTAGE_KM)])
    assert detours.add_detours(strait, route).km == pytest.approx(route.km)


def test_a_refusal_has_a_button_only_if_it_has_a_shore():
    plain = RouteBlocked("No.")
    assert plain.with_shore_button("Go", "trip") is plain
    offer = RouteBlocked("No.", Point(1.5, -2)).with_shore_button("Go", "trip", " 60")
    assert isinstance(offer, TryInstead)
    assert (str(offer), offer.label, offer.move, offer.argument) == ("No.", "Go", "trip", "1.5000x-2.0000 60")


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
        path = find_cheapest_path(cost, cells[row], cells[column])
        assert (path is None) == (least[row, column] == np.inf)
        if path:
            assert (path[0], path[-1]) == (cells[row], cells[column])
            assert all(math.dist(*step) < 2 for step in pairwise(path))
            assert sum(step_cost(cost, *step) for step in pairwise(path)) == pytest.approx(least[row, column])


def test_a_path_is_straightened_as_far_as_it_can_be_seen():
    cells = [(0, column) for column in range(5)] + [(row, 4) for row in range(1, 5)]
    clear = np.ones((5, 5), bool)
    assert straighten(cells, clear) == [(0, 0), (4, 4)]
    clear[1:, :4] = False
    assert straighten(cells, clear) == [(0, 0), (0, 4), (4, 4)]
    assert straighten(cells, np.zeros((5, 5), bool)) == cells
