from rules.campaign.transit import hour
from rules.systems.starflight.terms import Terrain
from tests.support.expedition import landed
from tests.support.situations import SKIES


def test_with_no_map_a_trip_begins_on_the_terrain_in_force_or_else_on_the_books_roll():
    assert landed().queue(terrain=5).start("9 km north").party.terrain is Terrain.DIFFICULT
    assert landed().set(terrain=Terrain.IMPOSSIBLE).start("9 km north").party.terrain is Terrain.IMPOSSIBLE


def test_with_no_map_the_terrain_drifts_with_the_weather():
    game = landed().start("900 km north").do(hour.hour).set(terrain=Terrain.EASY)
    game.party.weather = SKIES["w"]
    assert game.do(hour.hour).party.terrain is Terrain.MODERATE
