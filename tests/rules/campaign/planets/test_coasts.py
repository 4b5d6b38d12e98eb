from dataclasses import replace

import pytest

from rules.campaign import buttons
from rules.campaign.forecasts import planning
from rules.campaign.ice import regions
from rules.campaign.party import vehicles
from rules.campaign.planets import coasts
from rules.campaign.planets.obstacles import Medium
from rules.campaign.planets.state import Bridge, Geography
from rules.campaign.setup import world_editing
from rules.campaign.ship import flying
from rules.campaign.transit.trips import TripRequest
from rules.campaign.worlds.state import RingOptions
from rules.core import Refusal, TryInstead
from rules.systems.iceworld.book import Zone
from rules.systems.iceworld.ground import Region
from rules.systems.starflight.grid import Point, Route, leg_to
from rules.systems.starflight.terms import Counting, Mode, Surface, Temperature
from tests.support.expedition import labels, landed
from tests.support.situations import heights, mapped, where


def test_a_ship_is_refused_the_sea_and_offered_the_shore():
    game = mapped()
    with pytest.raises(TryInstead, match="at sea") as refusal:
        game.do(flying.land, str(where(game, -9, -0.2)))
    game.do(buttons.press, buttons.alternative_key(game.public, refusal.value))
    assert 0 <= heights(game.public.world.geography, [game.ship.at])[0] < 0.1


def test_the_sea_stops_wheels_at_the_shore_but_not_wings_or_hovercraft():
    game = mapped().set(ship_at="0Nx0E")
    sea = str(where(game, -9, -0.2))
    with pytest.raises(TryInstead, match=r"barred.* sea") as refusal:
        game.start(sea)
    game.do(buttons.press, buttons.alternative_key(game.public, refusal.value))
    assert 0 <= heights(game.public.world.geography, [game.trip.route.end])[0] < 0.02
    for vehicle in ({"kind": Mode.AIR}, {"hover": True}):
        assert str(mapped().fit(**vehicle).set(ship_at="0Nx0E").start(sea).trip.route.end) == sea


def test_a_boat_needs_water_near_by():
    game = mapped().fit(kind=Mode.SEA)
    with pytest.raises(Refusal, match="25 km"):
        game.set(ship_at=str(where(game, 0.7, 9))).start("5 km north")


def test_an_ice_region_opens_no_liquid_sea():
    game = mapped().do(regions.set_region, Zone.ARCTIC, None, None).set(ship_at="0Nx0E")
    sea = where(game, -9, -0.2).exactly
    with pytest.raises(Refusal, match="at sea"):
        game.start(sea)
    with pytest.raises(Refusal, match="at sea"):
        game.do(flying.takeoff).do(flying.land, sea)


def test_a_landing_button_finds_the_shore_when_it_is_pressed():
    game = mapped()
    game.do(world_editing.edit_site, None, "Rig", where(game, -9, -0.2).exactly, None, None, False).press("Land at Rig")
    assert heights(game.public.world.geography, [game.ship.at])[0] >= 0


ISLE = Point(10, 10)
SEA = Point(10, 13)
OCEAN = Geography(1, 0, 6, 3, True, 1, (), Surface.LIQUID, (Temperature.TROPICAL, Temperature.TROPICAL), 0, 6)


def on_an_island(*bridges, **changes):
    game = landed(str(ISLE))
    game.public.world.geography = replace(OCEAN, bridges=(Bridge(ISLE, ISLE, 0.3), *bridges), **changes)
    return game


def steered(game, to):
    found = []
    route = Route((leg_to(ISLE, to, 1, Counting.REAL),))
    game.do(lambda play: found.append(coasts.avoid_obstacles(play, route, "trip", " 60")))
    return found[0]


def test_a_way_round_is_told_with_how_much_further_it_is():
    corner = Point(10.4, 10.5)
    goal = Point(10, 11.1)
    game = on_an_island(Bridge(ISLE, corner, 0.08), Bridge(corner, goal, 0.08))
    more = steered(game, goal).km - 110
    assert more > 1 and f" {round(more, 1):g} km" in game.said and "sea" in game.said
    assert steered(game, Point(10, 10.01)).km == 1 and not game.said


def test_those_who_have_left_a_hovercraft_and_a_boat_that_hovers_are_still_barred():
    with pytest.raises(TryInstead, match=r"barred.* sea") as refusal:
        steered(on_an_island().fit(hover=True).do(vehicles.walk), SEA)
    assert refusal.value.argument.endswith(" 60")
    with pytest.raises(Refusal, match="25 km"):
        steered(on_an_island(sea_level=-3).fit(kind=Mode.SEA, hover=True), SEA)


def test_a_frozen_sea_takes_boats_only_under_an_ice_region_and_always_takes_walkers():
    public = on_an_island(surface=Surface.FROZEN).public
    assert not coasts.obstacle_map(public.world, Medium.WATER).allows(SEA)
    public.world.ice = Region(Zone.ARCTIC)
    assert coasts.obstacle_map(public.world, Medium.WATER).allows(SEA) and coasts.is_on_land(public, SEA)


def test_a_starport_is_always_dry_and_is_the_shore_of_a_world_with_no_land():
    public = on_an_island().public
    assert [coasts.is_on_land(public, at) for at in (Point(0, 0), ISLE, SEA)] == [True, True, False]
    assert [coasts.nearest_land(public, at) for at in (Point(0, 0), ISLE)] == [Point(0, 0), ISLE]
    assert 10 < coasts.nearest_land(public, Point(10, 11)).east < 10.6
    public.world.geography = OCEAN
    assert coasts.nearest_land(public, SEA) == Point(0, 0)


def test_the_gm_is_warned_of_a_site_that_they_put_at_sea():
    game = on_an_island().do(world_editing.edit_site, None, "Rig", "10Nx11E", None, None, False)
    shore = coasts.nearest_land(game.public, Point(10, 11))
    assert "at sea" in game.whispered and str(shore) in game.whispered and not game.said
    assert "at sea" not in game.do(world_editing.edit_site, None, "Rig", None, True, None, False).whispered
    assert "at sea" not in game.do(world_editing.edit_site, None, "Hut", str(ISLE), None, None, False).whispered


def test_a_plan_knows_what_its_route_goes_round():
    corner = Point(10.4, 10.5)
    goal = Point(10, 11.1)
    game = on_an_island(Bridge(ISLE, corner, 0.08), Bridge(corner, goal, 0.08))
    plan = planning.plan_trip(game.public, game.tables, TripRequest(goal.exactly))
    assert (plan.detour.obstacle, plan.detour.km) == ("the sea", pytest.approx(plan.km - 110))
    assert planning.plan_trip(game.public, game.tables, TripRequest("1 km east")).detour is None


def test_cards_do_not_search_for_the_shore_again_for_each_site_at_sea():
    game = mapped()
    game.do(world_editing.edit_site, None, "Reef", str(where(game, -9, -0.2)), None, None, False)
    game.do(world_editing.edit_site, None, "Bog", "1Nx0E", None, None, False, RingOptions(10, 20))
    assert "Reef" in labels(game)
    searches = coasts._nearest.cache_info()
    assert "Reef" in labels(game)
    assert coasts._nearest.cache_info().misses == searches.misses and coasts._nearest.cache_info().hits > searches.hits
