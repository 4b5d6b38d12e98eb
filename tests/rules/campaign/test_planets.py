"""Maps of worlds: what must hold of any of them, and what they do to play."""

import json
import math
from dataclasses import replace
from itertools import combinations, pairwise
from pathlib import Path
from random import Random

import numpy as np
import pytest
from pydantic import TypeAdapter

from rules.campaign import buttons
from rules.campaign.ice import regions
from rules.campaign.jumps import drills, jumping
from rules.campaign.planets import making, relief, routes
from rules.campaign.planets.routes import Barred
from rules.campaign.planets.shoreline import Keeps, Shoreline
from rules.campaign.planets.state import Geography
from rules.campaign.scenes.state import When
from rules.campaign.setup import sites
from rules.campaign.ship import flying
from rules.campaign.transit import hour
from rules.core.refusal import Refusal, Suggestion
from rules.systems.iceworld.book import Zone
from rules.systems.starflight.grid import Point, Route, distance_km, km_per_degree, leg_to
from rules.systems.starflight.terms import Counting, Mode, Terrain
from tests.support.expedition import ANA, Expedition, spacefarers

WARM_SEAS = {"uwp": "A866000-0", "surface": "liquid", "temperature": "Temperate to Tropical"}


def any_world(seed, places=()):
    random = Random(seed)
    uwp = f"A{random.randint(1, 9)}6{'0123456789A'[seed % 11]}000-0"
    gravity = random.choice([0.1, 0.5, 1, 2.5])
    chart = Expedition(example=False).world(**WARM_SEAS | {"uwp": uwp, "gravity": gravity}).public.world
    return chart, making.make(chart, random.randrange(100_000), [chart.port, *places]), random


def heights(geography, points):
    return relief.elevation(geography, *np.array([(at.north, at.east) for at in points], float).T)


def mapped(**figures):
    game = Expedition(example=False).world(**WARM_SEAS | figures).seat(pilot=9, vehicle_piloting=300)
    return game.queue(geography=7).do(making.change, None)


def where(game, low, high):
    grid = [Point(north, east) for north in range(-50, 50, 2) for east in range(-178, 180, 2)]
    return next(at for at, h in zip(grid, heights(game.public.world.geography, grid), strict=True) if low < h < high)


@pytest.mark.parametrize("seed", range(33))
def test_the_water_is_as_the_profile_says_and_there_is_no_seam(seed):
    _, geography, _ = any_world(seed)
    north, east = np.random.default_rng(seed).uniform((-90, -180), (90, 180), (8000, 2)).T
    assert (relief.elevation(geography, north, east) < 0).mean() == pytest.approx(min(seed % 11 / 10, 0.98), abs=0.05)
    west_edge, east_edge = (relief.elevation(geography, north[:300], np.full(300, at)) for at in (-179.9999, 179.9999))
    assert np.abs(west_edge - east_edge).max() < 0.01


@pytest.mark.parametrize("seed", range(100, 122))
def test_ports_sites_and_the_short_ways_between_them_are_on_land(seed):
    random = Random(seed)
    middle = Point(random.randint(-80, 80), random.choice([179, random.randint(-170, 170)]))
    sites = [middle.moved(random.uniform(-2, 2), random.uniform(-2, 2)) for _ in range(3)] + [Point(-40, 100)]
    chart, geography, _ = any_world(seed, sites)
    assert (heights(geography, [chart.port, *sites]) >= 0).all()
    for one, other in combinations(sites, 2):
        if distance_km(one, other, chart.survey.gravity) < 500:
            way = Route((leg_to(one, other, chart.survey.gravity, Counting.REAL),))
            assert (heights(geography, [way.point_at(n / 400) for n in range(401)]) >= 0).all()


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


def test_a_stored_map_never_changes():
    for stored in json.loads((Path(__file__).parents[2] / "fixtures" / "maps.json").read_text()):
        geography = TypeAdapter(Geography).validate_python(stored["map"])
        (north, east, height, warmth) = np.array(stored["north, east, height, warmth"]).T
        assert relief.elevation(geography, north, east) == pytest.approx(height, abs=1e-3)
        assert relief.warmth(geography, north, east) == pytest.approx(warmth, abs=1e-3)


def test_a_ship_is_refused_the_sea_and_offered_the_shore():
    game = mapped()
    with pytest.raises(Suggestion, match="at sea") as refusal:
        game.do(flying.land, str(where(game, -9, -0.2)))
    game.do(buttons.press, buttons.key_for(game.public, refusal.value))
    assert 0 <= heights(game.public.world.geography, [game.ship.at])[0] < 0.1


def test_the_sea_stops_wheels_at_the_shore_but_not_wings_or_hovercraft():
    game = mapped().set(ship_at="0Nx0E")
    sea = str(where(game, -9, -0.2))
    with pytest.raises(Suggestion, match="barred by the sea") as refusal:
        game.start(sea)
    game.do(buttons.press, buttons.key_for(game.public, refusal.value))
    assert 0 <= heights(game.public.world.geography, [game.trip.route.end])[0] < 0.02
    for vehicle in ({"kind": Mode.AIR}, {"hover": True}):
        assert str(mapped().fit(**vehicle).set(ship_at="0Nx0E").start(sea).trip.route.end) == sea


def test_a_boat_needs_water_near_by():
    game = mapped().fit(kind=Mode.SEA)
    with pytest.raises(Refusal, match="no open water"):
        game.set(ship_at=str(where(game, 0.7, 9))).start("5 km north")


def test_the_ground_sets_the_terrain_across_the_column_unless_a_face_is_queued():
    def first(low, high, **faces):
        game = mapped(surface="rock")
        return game.set(ship_at=str(where(game, low, high))).queue(**faces).start("1 km north").party.terrain

    unmapped = [Expedition(example=False).world().set(ship_at="0Nx0E").queue(terrain=n) for n in range(1, 6)]
    column = [game.start("1 km north").party.terrain for game in unmapped]
    by_rank = sorted(column, key=list(Terrain).index)
    assert (first(0.03, 0.05), first(0.75, 9)) == (by_rank[0], by_rank[-1])
    assert [first(0.75, 9, terrain=face) for face in range(1, 6)] == column


def test_a_map_is_rolled_on_arrival_only_under_the_setting_and_never_for_gas():
    assert Expedition(example=False).world().seat().public.world.geography is None
    assert Expedition(example=False).world().settings(maps=True).seat().public.world.geography
    assert Expedition(example=False).world(surface="gas").settings(maps=True).seat().public.world.geography is None


def test_a_map_that_is_taken_off_stays_off_and_cannot_change_under_a_trip():
    game = mapped().settings(maps=True).do(making.change, None, remove=True).set(ship_at="0Nx0E")
    assert game.public.world.geography is None
    game.start("900 km north").do(hour.hour)
    with pytest.raises(Refusal, match="on its way"):
        game.do(making.change, None, reroll=True)


def test_ice_is_prepared_on_the_world_that_is_named():
    game = Expedition(example=False).world("Here").world("There", surface="frozen")
    game.do(regions.set_region, Zone.SUBARCTIC, None, None, "There")
    assert [bool(world.chart.ice) for world in game.atlas.worlds.values()] == [False, True]


def test_fifty_crowded_sites_are_joined_by_few_bridges():
    random = Random(1)
    sites = [Point(random.randint(-80, 80) / 10, random.randint(-80, 80) / 10) for _ in range(50)]
    chart, geography, _ = any_world(10, sites)
    ground = Shoreline(geography, km_per_degree(chart.survey.gravity), Keeps.TO_LAND)
    ways = [Route((leg_to(*pair, chart.survey.gravity, Counting.REAL),)) for pair in combinations(sites[:14], 2)]
    short = [way for way in ways if way.km < 500]
    assert short and all(routes.passable(ground, way).end == way.end for way in short)
    assert len(geography.bridges) < 150 and len(TypeAdapter(Geography).dump_json(geography)) < 64_000


def ocean_world(seed, secret_at=None):
    game = Expedition(example=False).world(**WARM_SEAS | {"uwp": "A869000-0"}).seat()
    game.do(sites.site, None, "Town", "30Nx100E", None, None, False)
    if secret_at:
        game.do(sites.site, None, "Vault", secret_at, True, None, False).scene("door", at="Vault")
    return game.queue(geography=seed).settings(maps=True)


@pytest.mark.parametrize("seed", range(12))
def test_a_hidden_site_changes_no_coast_and_comes_ashore_with_its_scenes(seed):
    game = ocean_world(seed, "3Nx3E")
    geography = game.public.world.geography
    assert geography == ocean_world(seed).public.world.geography
    at = game.secret.dossier.sites[0].at
    was_wet = heights(geography, [Point(3, 3)])[0] < 0
    assert heights(geography, [at])[0] >= 0 and (at != Point(3, 3)) == was_wet == ("Vault fell" in game.whispered)
    assert game.script.scenes[1].trigger.at == at and not game.secret.memos and "at sea" not in game.whispered
    assert "Scene door" in game.do(flying.land, "Vault").said


def test_the_gm_is_told_of_what_a_players_arrival_moved_until_they_have_read_it():
    game = spacefarers("A").settings(maps=True).world("Sea", hex="0102", **WARM_SEAS | {"uwp": "A86A000-0"})
    game.do(sites.site, "Sea", "Vault", "40Nx40E", True, None, False).scene("door", at="Vault", world="Sea")
    game.scene("reef", at="40Sx40W", world="Sea").scene("hail", when=When.ORBIT, world="Sea").scene("far", at="40Sx40W")
    game.do(drills.drill, "Sea", by=ANA).do(jumping.arrive, by=ANA)
    assert "Scene hail" in game.said and "Vault" not in game.said
    moved, at_sea = buttons.agenda(game.state)
    assert moved.startswith("Vault fell in the sea of Sea") and moved.endswith("with 1 scene.")
    assert at_sea.endswith("map of Sea: reef.")
    assert not buttons.agenda(game.press("Noted").state) and not game.said and "Vault fell" in game.whispered


def test_an_ice_region_opens_no_liquid_sea():
    game = mapped().do(regions.set_region, Zone.ARCTIC, None, None).set(ship_at="0Nx0E")
    sea = where(game, -9, -0.2).exactly
    with pytest.raises(Refusal, match="at sea"):
        game.start(sea)
    with pytest.raises(Refusal, match="at sea"):
        game.do(flying.takeoff).do(flying.land, sea)


def test_a_landing_button_finds_the_shore_when_it_is_pressed():
    game = mapped()
    game.do(sites.site, None, "Rig", where(game, -9, -0.2).exactly, None, None, False).press("Land at Rig")
    assert heights(game.public.world.geography, [game.ship.at])[0] >= 0


def archipelago():
    random = Random(5)
    sites = [Point(round(random.uniform(-4, 4), 2), round(random.uniform(-4, 4), 2)) for _ in range(50)]
    chart = Expedition(example=False).world(**WARM_SEAS | {"uwp": "A789899-C"}).public.world
    return Shoreline(making.make(chart, 7, [chart.port, *sites]), 100, Keeps.TO_LAND), sites, random


def tour(stops):
    return Route(tuple(leg_to(*ends, 1, Counting.REAL) for ends in pairwise(stops)))


def test_a_long_tour_is_found_within_one_budget_and_a_longer_search_is_refused():
    ground, sites, random = archipelago()
    stops = [Point(0, 0), *(random.choice(sites) for _ in range(20))]
    found = routes.passable(ground, tour(stops))
    assert found.stops == stops[1:]
    assert heights(ground.geography, [found.point_at(n / 2000) for n in range(2001)]).min() > -0.01
    winding = max(pairwise(stops), key=lambda ends: len(routes.passable(ground, tour(ends)).legs))
    with pytest.raises(Barred, match=r"too often to plot as one trip\. Give its first \d+ legs"):
        routes.passable(ground, tour([*winding * 10, winding[0]]))


def test_the_sea_is_exactly_where_the_ground_is_below_it():
    ground, _, _ = archipelago()
    north, east = np.random.default_rng(1).uniform(-6, 6, (2, 20_000))
    assert ((relief.elevation(ground.geography, north, east) < 0) == ground.bars(north, east)).all()


@pytest.mark.parametrize("seed", [10, 21, 32])
def test_the_nearest_land_is_found_far_out_in_an_ocean(seed):
    chart, geography, random = any_world(seed)
    ground = Shoreline(geography, km_per_degree(chart.survey.gravity), Keeps.TO_LAND)
    north, east = np.meshgrid(np.arange(-89.5, 90), np.arange(-179.5, 180))
    is_land = ~ground.bars(north, east)
    for _ in range(5):
        at = Point(random.randint(-60, 60), random.randint(-179, 179))
        least = np.hypot(north - at.north, (east - at.east + 180) % 360 - 180)[is_land].min()
        found = ground.nearest(at)
        assert ground.allows(found) and np.hypot(*at.offset_to(found)) < 1.5 * least + 3


def test_a_typed_landing_rolls_the_map_that_is_due():
    game = Expedition(example=False).world(**WARM_SEAS).seat()
    game.public.settings.maps = True
    assert game.do(flying.land).public.world.geography


@pytest.mark.parametrize("seed", range(4))
def test_the_peak_is_the_height_of_the_highest_land_above_the_sea(seed):
    _, geography, _ = any_world(seed)
    grid = [Point(north, east) for north in range(-80, 80, 2) for east in range(-178, 180, 2)]
    assert 0.85 < np.quantile(heights(geography, grid), 0.999) < 1.15


@pytest.mark.parametrize(("km", "step_km"), [(10, routes._STEP_KM), (10 * routes._MOST_STEPS, 10)])
def test_only_a_very_long_route_is_looked_at_less_closely(km, step_km):
    route = tour([Point(0, 0), Point(0, 1)])
    route = Route((replace(route.legs[0], km=km),))
    assert routes._Budget(route).step_km == step_km


def test_a_hidden_site_comes_to_the_nearest_shore():
    sea = where(ocean_world(7), -9, -0.2)
    game = ocean_world(7, sea.exactly)
    at = game.secret.dossier.sites[0].at
    port = game.public.world.port
    assert math.dist((at.north, at.east), (sea.north, sea.east)) < math.dist(
        (port.north, port.east), (sea.north, sea.east)
    )
