from dataclasses import replace
from itertools import pairwise

import pytest

from rules.campaign.planets import routes
from rules.campaign.planets.routes import Barred
from rules.campaign.planets.shoreline import Keeps, Shoreline
from rules.systems.starflight.grid import Point, Route, km_per_degree, leg_to
from rules.systems.starflight.terms import Counting
from tests.support.situations import any_world, archipelago, heights


def tour(stops):
    return Route(tuple(leg_to(*ends, 1, Counting.REAL) for ends in pairwise(stops)))


@pytest.mark.parametrize("seed", [4, 5, 6, 7])
@pytest.mark.parametrize("keeps", Keeps)
def test_a_route_keeps_to_its_element_and_goes_round_by_under_three_times(seed, keeps):
    chart, geography, random = any_world(seed)
    ground = Shoreline(geography, km_per_degree(chart.survey.gravity), keeps)
    detours = 0
    while detours < 2:
        start = Point(random.randint(-80, 80), random.randint(-179, 179))
        straight = Route((leg_to(start, start.moved(4, 4), chart.survey.gravity, Counting.REAL),))
        if ground.allows(start) and ground.allows(straight.end):
            try:
                route = routes.passable(ground, straight)
            except Barred:
                continue
            along = heights(geography, [route.point_at(n / 300) for n in range(301)])
            # A stream narrower than the 250 m at which routes are checked is forded.
            assert (along if keeps is Keeps.TO_LAND else -along).min() > -0.002
            assert route.end == straight.end and straight.km <= route.km + 1e-3 < 3 * straight.km
            detours += len(route.legs) > 1


def test_a_long_tour_is_found_within_one_budget_and_a_longer_search_is_refused():
    ground, sites, random = archipelago()
    stops = [Point(0, 0), *(random.choice(sites) for _ in range(20))]
    found = routes.passable(ground, tour(stops))
    assert found.stops == stops[1:]
    assert heights(ground.geography, [found.point_at(n / 2000) for n in range(2001)]).min() > -0.01
    winding = max(pairwise(stops), key=lambda ends: len(routes.passable(ground, tour(ends)).legs))
    with pytest.raises(Barred, match=r"too often to plot as one trip\. Give its first \d+ legs"):
        routes.passable(ground, tour([*winding * 10, winding[0]]))


@pytest.mark.parametrize(("km", "step_km"), [(10, routes._STEP_KM), (10 * routes._MOST_STEPS, 10)])
def test_only_a_very_long_route_is_looked_at_less_closely(km, step_km):
    route = tour([Point(0, 0), Point(0, 1)])
    route = Route((replace(route.legs[0], km=km),))
    assert routes._Budget(route).step_km == step_km
