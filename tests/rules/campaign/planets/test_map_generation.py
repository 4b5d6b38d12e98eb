import math
from itertools import combinations
from random import Random

import numpy as np
import pytest
from pydantic import TypeAdapter

from rules.campaign import buttons
from rules.campaign.jumps import drills, jumping
from rules.campaign.navigation.state import Course
from rules.campaign.party.state import Parked
from rules.campaign.planets import detours, map_generation, relief
from rules.campaign.planets.obstacles import Medium, ObstacleMap
from rules.campaign.planets.state import Geography
from rules.campaign.scenes.definition import When
from rules.campaign.setup import world_editing
from rules.campaign.ship import flying
from rules.campaign.transit import hour
from rules.core import Refusal
from rules.systems.starflight.grid import Point, Route, distance_km, km_per_degree, leg_to
from rules.systems.starflight.terms import Counting
from tests.support.expedition import ANA, Expedition, landed, spacefarers
from tests.support.situations import WARM_SEAS, any_world, heights, mapped, where


def ocean_world(seed, secret_at=None):
    game = Expedition(example=False).world(**WARM_SEAS | {"uwp": "A869000-0"}).seat()
    game.do(world_editing.edit_site, None, "Town", "30Nx100E", None, None, False)
    if secret_at:
        game.do(world_editing.edit_site, None, "Vault", secret_at, True, None, False).scene("door", at="Vault")
    return game.queue(geography=seed).settings(maps=True)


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


def test_a_map_is_rolled_on_arrival_only_under_the_setting_and_never_for_gas():
    assert Expedition(example=False).world().seat().public.world.geography is None
    assert Expedition(example=False).world().settings(maps=True).seat().public.world.geography
    assert Expedition(example=False).world(surface="gas").settings(maps=True).seat().public.world.geography is None


def test_a_map_that_is_taken_off_stays_off_and_cannot_change_under_a_trip():
    game = mapped().settings(maps=True).do(map_generation.change_map, None, remove=True).set(ship_at="0Nx0E")
    assert game.public.world.geography is None
    game.start("900 km north").do(hour.advance)
    with pytest.raises(Refusal, match="stopped"):
        game.do(map_generation.change_map, None, reroll=True)


def test_fifty_crowded_sites_are_joined_by_few_bridges():
    random = Random(1)
    sites = [Point(random.randint(-80, 80) / 10, random.randint(-80, 80) / 10) for _ in range(50)]
    chart, geography, _ = any_world(10, sites)
    ground = ObstacleMap(geography, km_per_degree(chart.survey.gravity), Medium.LAND)
    ways = [Route((leg_to(*pair, chart.survey.gravity, Counting.REAL),)) for pair in combinations(sites[:14], 2)]
    short = [way for way in ways if way.km < 500]
    assert short and all(detours.add_detours(ground, way).end == way.end for way in short)
    assert len(geography.bridges) < 150 and len(TypeAdapter(Geography).dump_json(geography)) < 64_000


@pytest.mark.parametrize("seed", range(12))
def test_a_hidden_site_changes_no_coast_and_comes_ashore_with_its_scenes(seed):
    game = ocean_world(seed, "3Nx3E")
    geography = game.public.world.geography
    assert geography == ocean_world(seed).public.world.geography
    at = game.secret.dossier.sites[0].at
    was_wet = heights(geography, [Point(3, 3)])[0] < 0
    assert heights(geography, [at])[0] >= 0 and (at != Point(3, 3)) == was_wet == (
        "Vault was in the sea" in game.whispered
    )
    assert game.script.scenes[1].trigger.at == at and not game.secret.memos and "at sea" not in game.whispered
    assert "Scene door" in game.do(flying.land, "Vault").said


def test_the_gm_is_told_of_what_a_players_arrival_moved_until_they_have_read_it():
    game = spacefarers("A").settings(maps=True).world("Sea", hex="0102", **WARM_SEAS | {"uwp": "A86A000-0"})
    game.do(world_editing.edit_site, "Sea", "Vault", "40Nx40E", True, None, False).scene(
        "door", at="Vault", world="Sea"
    )
    game.scene("reef", at="40Sx40W", world="Sea").scene("hail", when=When.ORBIT, world="Sea").scene("far", at="40Sx40W")
    game.do(drills.drill, "Sea", by=ANA).do(jumping.arrive, by=ANA)
    assert "Scene hail" in game.said and "Vault" not in game.said
    moved, at_sea = buttons.agenda(game.state)
    assert all(part in moved for part in ("Vault", "Sea", str(game.secret.dossier.sites[0].at), "1 scene"))
    assert [name for name in ("Sea", "reef", "door", "hail", "far") if name in at_sea] == ["Sea", "reef"]
    assert not buttons.agenda(game.press("Noted").state) and not game.said and "Vault was in the sea" in game.whispered


def test_a_typed_landing_rolls_the_map_that_is_due():
    game = Expedition(example=False).world(**WARM_SEAS).seat()
    game.public.settings.maps = True
    assert game.do(flying.land).public.world.geography


@pytest.mark.parametrize("seed", range(4))
def test_the_peak_is_the_height_of_the_highest_land_above_the_sea(seed):
    _, geography, _ = any_world(seed)
    grid = [Point(north, east) for north in range(-80, 80, 2) for east in range(-178, 180, 2)]
    assert 0.85 < np.quantile(heights(geography, grid), 0.999) < 1.15


def test_a_hidden_site_comes_to_the_nearest_shore():
    sea = where(ocean_world(7), -9, -0.2)
    game = ocean_world(7, sea.exactly)
    at = game.secret.dossier.sites[0].at
    port = game.public.world.port
    assert math.dist((at.north, at.east), (sea.north, sea.east)) < math.dist(
        (port.north, port.east), (sea.north, sea.east)
    )


def chart_with(**figures):
    return Expedition(example=False).world(**WARM_SEAS | figures).public.world


@pytest.mark.parametrize(
    ("digit", "surface", "share"), [("3", "liquid", 0.3), ("A", "rock", 0.98), ("?", "liquid", 0.8), ("?", "rock", 0)]
)
def test_the_sea_is_a_tenth_for_each_point_of_hydrographics_or_else_follows_the_surface(digit, surface, share):
    assert map_generation.water_share(chart_with(uwp=f"A86{digit}000-0", surface=surface)) == share


@pytest.mark.parametrize(("air", "kept", "gravity"), [("0", 0, 0.1), ("?", 3, 2)])
def test_a_dry_map_has_no_bridges_and_keeps_the_air_and_detail_of_its_world(air, kept, gravity):
    geography = map_generation.generate(chart_with(uwp=f"A8{air}0000-0", gravity=gravity), 1, [Point(0, 0)])
    assert (geography.has_sea, geography.bridges, geography.atmosphere) == (False, (), kept)
    assert 0.75 < 90 * km_per_degree(gravity) / 2**geography.octaves <= 1.5


def test_the_land_is_turned_to_spare_a_lone_port_any_bridge():
    assert map_generation.generate(chart_with(), 1, [Point(0, 0)]).bridges == ()


def test_on_an_ocean_only_places_under_500_km_apart_are_joined_and_each_pair_directly():
    row = [Point(40, 0), Point(40.5, 2), Point(40, 4.9)]
    far = Point(-40, 100)
    geography = map_generation.generate(
        chart_with(uwp="A86A000-0"), 1, [*row, far, far, Point(-40, 105.2), Point(0, -100)]
    )
    ways = [{bridge.start, bridge.end} for bridge in geography.bridges if bridge.start != bridge.end]
    assert {row[0], row[2]} in ways and all(way <= set(row) for way in ways)
    assert all(0.6 <= bridge.width <= 0.98 for bridge in geography.bridges)


def test_the_ship_the_party_and_a_vehicle_on_this_world_are_all_on_land():
    game = landed("40Nx40E", **WARM_SEAS | {"uwp": "A86A000-0"}).world("Moon", **WARM_SEAS | {"uwp": "A86A000-0"})
    game.set(party_at="40Sx40W").party.parked = Parked(1, "Dust", Point(20, -120))
    places = [game.ship.at, game.party.at, game.party.parked.at]
    game.queue(geography=[1, 1]).do(map_generation.change_map, None)
    assert (heights(game.public.world.geography, places) > 0).all()
    assert "Dust: 1" in game.whispered and not game.said
    moon = game.do(map_generation.change_map, "Moon").atlas.world(2).chart
    assert moon.geography == map_generation.generate(moon, 1, [moon.port])


def test_a_picture_and_a_map_each_take_the_place_of_the_other():
    picture = "a" * 32
    game = (
        Expedition(example=False)
        .world()
        .do(map_generation.change_map, None)
        .do(map_generation.change_map, None, picture=picture)
    )
    assert (game.public.world.geography, game.atlas.world(1).chart.picture) == (None, picture)
    assert "Dust" in game.whispered and "picture" in game.whispered and not game.said
    assert game.do(map_generation.change_map, None, reroll=True).public.world.picture is None
    assert (
        game.do(map_generation.change_map, None, remove=True).public.world.geography is None
        and "no map" in game.whispered
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"reroll": True, "remove": True}, "`reroll`"),
        ({"remove": True, "picture": "a" * 32}, "`reroll`"),
        ({}, "gas"),
    ],
)
def test_a_map_is_refused_for_gas_and_for_two_options_at_once(options, words):
    with pytest.raises(Refusal, match=words):
        Expedition(example=False).world(surface="gas").do(map_generation.change_map, None, **options)


def test_a_lost_party_keeps_the_map_of_its_own_world_only():
    game = landed().world("Moon")
    game.party.lost = Course(60, Point(1, 1))
    assert "Moon" in game.do(map_generation.change_map, "Moon", remove=True).whispered and "no map" in game.whispered
    with pytest.raises(Refusal, match="stopped"):
        game.do(map_generation.change_map, None, remove=True)


def test_a_map_is_due_only_in_orbit_with_no_trip_under_way_and_unless_it_was_taken_off():
    orbiting = Expedition(example=False).world()
    travelling = Expedition(example=False).world().set(party_at="0Nx0E").start("900 km north")
    unmapped = Expedition(example=False).world().do(map_generation.change_map, None, remove=True)
    games = [orbiting, travelling, unmapped, landed(), Expedition(example=False)]
    for game in games:
        game.public.settings.maps = True
    assert [map_generation.is_map_due(game.state) for game in games] == [True, False, False, False, False]
