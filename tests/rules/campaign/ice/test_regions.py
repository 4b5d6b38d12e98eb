import re
from random import Random

import pytest

from rules.campaign import buttons
from rules.campaign.ice import regions
from rules.campaign.transit import hour, trips
from rules.core import Refusal
from rules.systems.iceworld.book import General, Local, Season, Zone
from rules.systems.iceworld.ground import Ground, Region
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Terrain
from tests.support.expedition import GM, Expedition, landed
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
    logs = [
        [game.start("3Nx0E").said, game.do(hour.advance).said, game.do(hour.advance).said, game.rolled_faces]
        for game in games
    ]
    assert logs[0] == logs[1]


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


def stored(game, world_id=1):
    return game.atlas.worlds[world_id]


def with_hexes_crossed():
    return on_ice().do(regions.roll_map, 1).start("20 km north").do(hour.advance)


def test_a_region_keeps_whatever_the_gm_does_not_change():
    game = landed().do(regions.set_region, Zone.SUBARCTIC, None, None)
    assert stored(game).chart.ice == Region(Zone.SUBARCTIC, General.OPEN, Season.WINTER)
    game.do(regions.set_region, Zone.SUBARCTIC, General.COASTAL, Season.SUMMER)
    game.do(regions.set_region, Zone.ARCTIC, None, None)
    assert stored(game).chart.ice == Region(Zone.ARCTIC, General.COASTAL, Season.SUMMER, is_named=True)
    assert str(stored(game).chart.ice) in game.whispered and not game.said


def test_a_new_region_forgets_the_ground_but_a_trip_keeps_its_terrain():
    game = on_ice().start("9Nx0E").do(regions.set_region, Zone.SUBARCTIC, None, None)
    assert game.party.footing.ground is None and game.party.terrain
    assert game.do(trips.stop).do(regions.set_region, Zone.ARCTIC, None, None).party.terrain is None


def test_a_region_on_another_world_leaves_the_partys_ground_alone():
    game = landed().world("There").set(terrain=Terrain.EASY).do(regions.set_region, Zone.ARCTIC, None, None, "There")
    assert game.party.terrain is Terrain.EASY


@pytest.mark.parametrize(
    ("move", "arguments", "words"),
    [(regions.set_region, (None, None, None), "no ice"), (regions.roll_map, (0,), "discarded")],
)
def test_a_map_and_the_hexes_crossed_are_discarded_together(move, arguments, words):
    game = with_hexes_crossed()
    assert game.public.ice_crossed
    game.do(move, *arguments)
    assert stored(game).dossier.ice_map is None and not game.public.ice_crossed
    assert words in game.whispered and not game.said


def test_no_region_is_suggested_where_there_is_one():
    assert "/ice region" not in on_ice(surface="frozen").start("9 km east").whispered


def test_the_region_suggested_is_for_the_partys_own_latitude():
    assert "region:arctic`" in landed("85Nx0E", temperature="Subarctic to Tropical").start("9 km east").whispered


@pytest.mark.parametrize(("key", "region"), [("ice1", Region(Zone.SUBARCTIC)), ("no_ice1", None)])
def test_the_gm_is_asked_once_about_a_frozen_world_below(key, region):
    game = Expedition(example=False).world("Rime", surface="frozen", temperature="Arctic")
    assert any("Rime" in line and "frozen" in line for line in buttons.agenda(game.state))
    assert game.do(buttons.press, key).public.world.ice == region
    assert not {"ice1", "no_ice1"} & {button.key for button in game.offers(GM)}
    assert not buttons.agenda(game.state)


def test_the_gm_is_asked_only_from_orbit_of_a_frozen_world_with_no_region():
    imported = Expedition(example=False).world(surface="frozen")
    imported.public.world.ice = Region(Zone.ARCTIC)
    for game in (Expedition(example=False), Expedition(example=False).world(), landed(surface="frozen"), imported):
        assert not {"ice1", "no_ice1"} & {button.key for button in game.offers(GM)}


def test_a_survey_needs_a_region_and_tells_only_the_gm_the_going():
    with pytest.raises(Refusal, match="/ice region"):
        landed().do(regions.roll_sample_ground)
    game = on_ice().queue(ice_terrain=1, snow_cover=100).do(regions.roll_sample_ground)
    assert re.search("permafrost.*bare", game.whispered) and not game.said
    going = re.findall(r"(?:Very |Extremely )?Easy|walkers|wheels|hovercraft", game.whispered)
    assert going == ["Easy", "walkers", "Easy", "wheels", "Very Easy", "hovercraft"]


def test_a_map_is_rolled_round_the_party_or_else_the_usual_landing():
    game = on_ice().set(party_at="3Nx4E").world("There").do(regions.set_region, Zone.ARCTIC, None, None, "There")
    game.do(regions.roll_map, 1, "There").do(regions.roll_map, 1)
    assert [world.dossier.ice_map.middle for world in game.atlas.worlds.values()] == [Point(3, 4), Point(0, 0)]
    assert re.fullmatch(r".* 7 hexes.* 3Nx4E.* 30 km.*", game.whispered) and not game.said
    assert game.set(au=0).do(regions.roll_map, 1).secret.dossier.ice_map.middle == Point(0, 0)


def test_only_a_hex_on_the_map_can_be_edited():
    for game in (on_ice(), on_ice().do(regions.roll_map, 1)):
        with pytest.raises(Refusal, match="Hex 0101"):
            game.do(regions.edit_map, "0101", {})


@pytest.mark.parametrize(
    ("changes", "ground"),
    [
        ({"snow_cm": 20}, Ground(Local.PERMAFROST, 20, hard_pack=True)),
        ({"local": Local.OPEN_WATER}, Ground(Local.OPEN_WATER)),
        ({"local": Local.OPEN_WATER, "snow_cm": 0}, Ground(Local.OPEN_WATER)),
    ],
)
def test_an_edit_changes_only_what_is_given_but_open_water_loses_its_snow(changes, ground):
    game = on_ice().do(regions.roll_map, 1).do(regions.edit_map, "1111", changes)
    assert stored(game).dossier.ice_map.hexes["1111"] == ground
    assert game.whispered == f"Hex 1111 is now {ground.describe(is_airless=False)}." and not game.said


def test_snow_cannot_be_put_on_open_water():
    with pytest.raises(Refusal, match="open water"):
        on_ice().do(regions.roll_map, 1).do(
            regions.edit_map, "1111", {"local": Local.OPEN_WATER, "snow_cm": 4, "wet": False}
        )


def test_a_frozen_surface_suggests_a_region_however_warm_the_air():
    assert "/ice region" in landed(surface="frozen", temperature="Tropical").start("9 km east").whispered
