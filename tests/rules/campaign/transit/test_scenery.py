import re
from dataclasses import replace
from itertools import product

import pytest

from rules.campaign.transit import hour, scenery
from rules.campaign.transit.weather import terrain_source
from rules.core import HOUR
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Mode, Surface, Temperature, Terrain
from tests.support.expedition import landed
from tests.support.situations import SKIES, mapped, on_ice, where

AIR = {"uwp": "A660000-0"}
WET = {"uwp": "A665000-0", "temperature": "Temperate"}


def sentences(game, terrain=Terrain.EASY, sky="c"):
    """What would be said at each hour of a day."""
    game.party.terrain = terrain
    game.party.weather = SKIES[sky]
    told = []
    for hours in range(24):
        game.public.clock = hours * HOUR
        told.append(scenery.describe_quiet_hour(game.public))
    return told


@pytest.mark.parametrize(
    ("kind", "terrain", "sky", "words"),
    [
        (Mode.LAND, Terrain.EASY, "c", "the ITV rolls"),
        (Mode.LAND, Terrain.EASY, "w", "the ITV jolts"),
        (Mode.LAND, Terrain.IMPOSSIBLE, "c", "the ITV crawls"),
        (Mode.FOOT, Terrain.MODERATE, "c", "the party trudges"),
        (Mode.AIR, Terrain.EASY, "c", "the ITV flies on."),
    ],
)
def test_the_gait_suits_the_vehicle_and_the_worse_of_ground_and_weather(kind, terrain, sky, words):
    assert all(words in each for each in sentences(landed().fit(kind=kind), terrain, sky))


@pytest.mark.parametrize(
    ("world", "kind", "sky", "seen", "unseen"),
    [
        ({}, Mode.LAND, "c", "black sky", "clear air"),
        (AIR, Mode.LAND, "c", "clear air", "black sky"),
        ({"weather": "moderate"}, Mode.LAND, "c", "empty sky", "no air"),
        ({}, Mode.LAND, "r", "rain", "black sky"),
        (WET | {"bio": 60}, Mode.LAND, "c", "fronds", "swell"),
        (WET | {"bio": 60}, Mode.LAND, "c", "stony plain", "swell"),
        (WET | {"bio": 59}, Mode.LAND, "c", "stony plain", "fronds"),
        ({"bio": 60, "surface": "frozen"}, Mode.LAND, "c", "blue ice", "fronds"),
        (WET | {"bio": 60}, Mode.SEA, "c", "swell", "plain"),
        (WET | {"surface": "liquid"}, Mode.LAND, "c", "river", "plain"),
        (WET | {"temperature": "Arctic"}, Mode.LAND, "c", "blue ice", "plain"),
        (AIR | {"temperature": "Arctic"}, Mode.LAND, "c", "plain", "ice"),
        (WET | {"surface": "molten"}, Mode.LAND, "c", "lava", "stony"),
        ({}, Mode.SEA, "c", "cruises on.", "swell"),
        ({"surface": "gas"}, Mode.AIR, "c", "floor of cloud", "flies on"),
        ({"surface": "gas"}, Mode.LAND, "c", "rolls on.", "floor of cloud"),
    ],
)
def test_sky_and_ground_suit_the_world(world, kind, sky, seen, unseen):
    day = " ".join(sentences(landed(**world).fit(kind=kind), sky=sky))
    assert seen in day and unseen not in day


def test_ground_that_an_ice_region_describes_is_not_contradicted():
    assert all(each.endswith("rolls on.") for each in sentences(on_ice().start("9Nx0E")))


def test_a_maps_country_is_named_every_fourth_hour_on_land_and_always_from_the_air():
    game = mapped().set(ship_at="0Nx0E")
    country = terrain_source(game.public).landscape(game.public)
    assert [n for n, each in enumerate(sentences(game)) if each.endswith(f"across {country}.")] == [0, 4, 8, 12, 16, 20]
    assert all(each.endswith(f"over {country}.") for each in sentences(game.fit(kind=Mode.AIR)))


@pytest.mark.parametrize(("minerals", "is_quiet"), [(0, True), (100, False)])
def test_only_an_hour_in_which_nothing_happens_gets_scenery(minerals, is_quiet):
    assert ("the ITV rolls" in landed(minerals=minerals).start("9Nx0E").do(hour.advance).said) == is_quiet


WATER = re.compile("river bank|silt|ford|bog|flood|mud|swamp|dripping|swell|waves|current|chop|seas?\\b|reefs|tide")
PLANTS = re.compile("growth|living|fronds|thickets|roots|canopy|stems|trunks")


def test_nothing_flows_or_grows_without_air_water_and_warmth():
    game = landed(bio=90)
    world = game.public.world
    game.party.weather = SKIES["c"]
    world.survey = replace(world.survey, temperature=(Temperature.SUBARCTIC, Temperature.SEARING))
    hot, mild, polar = 0, 40, 80
    for air, water, surface, latitude, kind in product("06", "05", Surface, (hot, mild, polar), (Mode.LAND, Mode.SEA)):
        world.uwp = replace(world.uwp, code=f"A6{air}{water}000-0")
        world.survey = replace(world.survey, surface=surface)
        game.party.at = Point(latitude, 0)
        game.vehicle.kind = kind
        told = " ".join(" ".join(sentences(game, terrain)) for terrain in list(Terrain)[::3])
        can_flow = (air, water) == ("6", "5") and surface in (Surface.LIQUID, Surface.ROCK) and latitude != polar
        can_grow = can_flow and latitude == mild and kind is Mode.LAND
        assert bool(WATER.search(told)) == (can_grow or (can_flow and kind is Mode.SEA)), (world, latitude, kind)
        assert bool(PLANTS.search(told)) == can_grow, (world, latitude, kind)


@pytest.mark.parametrize(
    ("heights", "vehicle", "words"),
    [
        ((-1, -0.1), {"hover": True}, "skims across open sea."),
        ((-1, -0.1), {}, "rolls along the shore."),
        ((0.1, 1), {"kind": Mode.SEA}, "is hauled overland."),
    ],
)
def test_scenery_never_puts_the_party_on_the_wrong_side_of_a_maps_coast(heights, vehicle, words):
    game = mapped(temperature="Tropical").set(ship_at="0Nx0E").fit(name="Mule", **vehicle)
    game.party.at = where(game, *heights)
    assert all(each.endswith(words) for each in sentences(game))


@pytest.mark.parametrize(("heights", "words"), [((-1, -0.1), "rolls across sea ice."), ((0.1, 1), "blue ice.")])
def test_where_the_map_shows_ice_so_does_the_scenery(heights, words):
    game = mapped(temperature="Tropical").set(ship_at="0Nx0E")
    game.party.at = where(game, *heights)
    world = game.public.world
    world.geography = replace(world.geography, temperature=(Temperature.SUBARCTIC,) * 2)
    assert sentences(game)[1].endswith(words)
