import math
from itertools import combinations
from random import Random

import numpy as np
import pytest
from pydantic import TypeAdapter

from rules.campaign import buttons
from rules.campaign.jumps import drills, jumping
from rules.campaign.planets import making, relief, routes
from rules.campaign.planets.shoreline import Keeps, Shoreline
from rules.campaign.planets.state import Geography
from rules.campaign.scenes.state import When
from rules.campaign.setup import sites
from rules.campaign.ship import flying
from rules.campaign.transit import hour
from rules.core import Refusal
from rules.systems.starflight.grid import Point, Route, distance_km, km_per_degree, leg_to
from rules.systems.starflight.terms import Counting
from tests.support.expedition import ANA, Expedition, spacefarers
from tests.support.situations import WARM_SEAS, any_world, heights, mapped, where


def ocean_world(seed, secret_at=None):
    game = Expedition(example=False).world(**WARM_SEAS | {"uwp": "A869000-0"}).seat()
    game.do(sites.site, None, "Town", "30Nx100E", None, None, False)
    if secret_at:
        game.do(sites.site, None, "Vault", secret_at, True, None, False).scene("door", at="Vault")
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
    game = mapped().settings(maps=True).do(making.change, None, remove=True).set(ship_at="0Nx0E")
    assert game.public.world.geography is None
    game.start("900 km north").do(hour.hour)
    with pytest.raises(Refusal, match="on its way"):
        game.do(making.change, None, reroll=True)


def test_fifty_crowded_sites_are_joined_by_few_bridges():
    random = Random(1)
    sites = [Point(random.randint(-80, 80) / 10, random.randint(-80, 80) / 10) for _ in range(50)]
    chart, geography, _ = any_world(10, sites)
    ground = Shoreline(geography, km_per_degree(chart.survey.gravity), Keeps.TO_LAND)
    ways = [Route((leg_to(*pair, chart.survey.gravity, Counting.REAL),)) for pair in combinations(sites[:14], 2)]
    short = [way for way in ways if way.km < 500]
    assert short and all(routes.passable(ground, way).end == way.end for way in short)
    assert len(geography.bridges) < 150 and len(TypeAdapter(Geography).dump_json(geography)) < 64_000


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
