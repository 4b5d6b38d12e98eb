from dataclasses import replace

import numpy as np
import pytest

from rules.campaign.planets import relief
from rules.campaign.planets.state import Bridge, Geography
from rules.campaign.planets.terrain import MapTerrain, general_terrain
from rules.campaign.transit import hour
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Mode, Surface, Temperature, Terrain
from tests.support.expedition import Expedition, landed
from tests.support.situations import SKIES, mapped, where


def test_with_no_map_a_trip_begins_on_the_terrain_in_force_or_else_on_the_books_roll():
    assert landed().queue(terrain=5).start("9 km north").party.terrain is Terrain.DIFFICULT
    assert landed().set(terrain=Terrain.IMPOSSIBLE).start("9 km north").party.terrain is Terrain.IMPOSSIBLE


def test_with_no_map_the_terrain_drifts_with_the_weather():
    game = landed().start("900 km north").do(hour.advance).set(terrain=Terrain.EASY)
    game.party.weather = SKIES["w"]
    assert game.do(hour.advance).party.terrain is Terrain.MODERATE


def test_the_ground_sets_the_terrain_across_the_column_unless_a_face_is_queued():
    def first(low, high, **faces):
        game = mapped(surface="rock")
        return game.set(ship_at=str(where(game, low, high))).queue(**faces).start("1 km north").party.terrain

    unmapped = [Expedition(example=False).world().set(ship_at="0Nx0E").queue(terrain=n) for n in range(1, 6)]
    column = [game.start("1 km north").party.terrain for game in unmapped]
    by_rank = sorted(column, key=list(Terrain).index)
    assert (first(0.03, 0.05), first(0.75, 9)) == (by_rank[0], by_rank[-1])
    assert [first(0.75, 9, terrain=face) for face in range(1, 6)] == column


ORIGIN = Point(0, 0)
WARM = (Temperature.TROPICAL, Temperature.TROPICAL)


def ground_of(height):
    """A map whose ground is this high at 0Nx0E."""
    natural = float(relief.natural_height(1, 6, np.zeros(1), np.zeros(1))[0])
    return Geography(1, 0, 6, natural - height, True, 1, (), Surface.FROZEN, WARM, 0, 6)


def island(at, width):
    return Geography(1, 0, 6, 3, True, 1, (Bridge(at, at, width),), Surface.FROZEN, WARM, 0, 6)


def answer(game, question):
    answers = []
    game.do(lambda play: answers.append(question(play)))
    return answers[0]


@pytest.mark.parametrize(
    ("kind", "surface", "height", "terrain"),
    [
        (Mode.LAND, "rock", -0.5, Terrain.EXTREMELY_EASY),
        (Mode.LAND, "rock", 0.35, Terrain.EASY),
        (Mode.LAND, "rock", 2, Terrain.DIFFICULT),
        (Mode.LAND, "frozen", 0, Terrain.VERY_EASY),
        (Mode.LAND, "frozen", 0.7, Terrain.VERY_DIFFICULT),
        (Mode.SEA, "rock", -0.01, Terrain.DIFFICULT),
        (Mode.SEA, "rock", -0.2, Terrain.EASY),
        (Mode.SEA, "rock", -0.9, Terrain.EXTREMELY_EASY),
    ],
)
def test_high_ground_is_harder_on_land_and_the_shore_is_harder_than_open_sea(kind, surface, height, terrain):
    game = landed(surface=surface).fit(kind=kind).queue(terrain=[])
    assert answer(game, MapTerrain(ground_of(height)).first_terrain) is terrain


def test_only_terrain_that_the_gm_has_set_outranks_the_map():
    game = landed().queue(terrain=[])
    game.party.terrain = Terrain.IMPOSSIBLE
    assert answer(game, MapTerrain(ground_of(0.35)).first_terrain) is Terrain.EASY
    assert answer(game.set(terrain=Terrain.MODERATE), MapTerrain(ground_of(0.35)).first_terrain) is Terrain.MODERATE


@pytest.mark.parametrize(("grade", "terrain", "now"), [(1, Terrain.VERY_DIFFICULT, 4), (None, Terrain.EASY, None)])
def test_each_hour_adds_the_rise_of_the_ground_to_the_weathers_drift(grade, terrain, now):
    game = landed().set(terrain=Terrain.VERY_EASY)
    game.party.weather = SKIES["w"]
    game.party.grade = grade
    assert answer(game, lambda play: MapTerrain(ground_of(0.7)).next_terrain(play, 50)) is terrain
    assert game.party.grade == now


@pytest.mark.parametrize(
    ("height", "vehicle", "words"),
    [
        (0.01, {}, "lowland"),
        (0.13, {}, "low hills"),
        (0.31, {}, "hill country"),
        (0.56, {}, "the mountains"),
        (-0.01, {}, "sea ice"),
        (-0.01, {"kind": Mode.FOOT}, "sea ice"),
        (-0.09, {"hover": True}, "sea ice"),
    ],
)
def test_the_landscape_is_named_by_its_height_and_by_what_crosses_it(height, vehicle, words):
    game = landed().fit(name="Mule", **vehicle)
    assert MapTerrain(ground_of(height)).landscape(game.public) == words


@pytest.mark.parametrize(
    ("height", "vehicle", "temperature", "words"),
    [
        (-0.01, {}, Temperature.TROPICAL, "the shore"),
        (-0.01, {"kind": Mode.FOOT, "hover": True}, Temperature.TROPICAL, "the shore"),
        (-0.07, {"hover": True}, Temperature.TROPICAL, "the shallows"),
        (-0.09, {"kind": Mode.SEA}, Temperature.TROPICAL, "open sea"),
        (-0.09, {"kind": Mode.AIR}, Temperature.SUBARCTIC, "sea ice"),
    ],
)
def test_the_sea_is_ice_only_where_it_is_cold(height, vehicle, temperature, words):
    geography = replace(ground_of(height), surface=Surface.LIQUID, temperature=(temperature, temperature))
    assert MapTerrain(geography).landscape(landed().fit(name="Mule", **vehicle).public) == words


def test_on_a_trip_the_landscape_is_that_of_the_point_reached():
    game = landed().start("1000 km north")
    source = MapTerrain(island(Point(10, 0), 0.1))
    assert source.landscape(game.public) == "sea ice"
    game.trip.done = 1
    assert source.landscape(game.public) in ("lowland", "low hills")


def test_the_general_terrain_is_coastal_within_20_km_of_both_land_and_sea():
    found = [general_terrain(ground_of(height), ORIGIN, 1) for height in (-0.3, 0.54, 0.56)]
    assert found == ["open_water", "open", "mountainous"]
    for north, east in ((5, 7), (5.1, 7), (4.9, 7), (5, 7.1), (5, 6.9)):
        assert general_terrain(island(Point(north, east), 0.01), Point(5, 7), 2) == "coastal"
