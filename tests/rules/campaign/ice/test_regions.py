from random import Random

import pytest

from rules.campaign.ice import regions
from rules.campaign.transit import hour
from rules.systems.iceworld.book import Zone
from tests.support.expedition import Expedition, landed
from tests.support.situations import on_ice


def test_ice_is_prepared_on_the_world_that_is_named():
    game = Expedition(example=False).world("Here").world("There", surface="frozen")
    game.do(regions.set_region, Zone.SUBARCTIC, None, None, "There")
    assert [bool(world.chart.ice) for world in game.atlas.worlds.values()] == [False, True]


@pytest.mark.parametrize(("temperature", "zone"), [("Subarctic", "arctic"), ("Arctic", "subarctic")])
def test_starflights_coldest_band_suggests_the_ice_texts_coldest_region(temperature, zone):
    assert f"region:{zone}`" in landed(temperature=temperature).start("10 km north").whispered


def test_a_transit_with_the_region_off_is_as_if_there_had_been_none():
    games = (
        landed(random=Random(3), weather="violent", uwp="A660000-0"),
        on_ice(random=Random(3), weather="violent").do(regions.set_region, None, None, None),
    )
    told = [[game.start("3Nx0E").said, game.do(hour.hour).said, game.do(hour.hour).said, game.fallen] for game in games]
    assert told[0] == told[1]


@pytest.mark.parametrize(
    ("world", "at", "suggested"),
    [
        ({"surface": "frozen"}, "0Nx0E", True),
        ({"temperature": "Arctic to Tropical"}, "61Sx0E", True),
        ({"temperature": "Arctic to Tropical"}, "59Sx0E", False),
    ],
)
def test_a_region_is_suggested_to_the_gm_where_it_is_cold(world, at, suggested):
    game = landed(at, **world).start("9 km east")
    assert ("/ice region" in game.whispered) == suggested and "/ice" not in game.said
