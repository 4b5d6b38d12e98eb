import pytest

from rules.campaign.ice.state import GroundState
from rules.campaign.navigation.state import Course
from rules.campaign.party.state import Parked, Party, UnfinishedTrip
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Mode, Terrain
from rules.systems.starflight.vehicle import Vehicle
from tests.support.expedition import landed
from tests.support.situations import SKIES


def test_a_party_that_is_set_down_keeps_nothing_of_where_it_was():
    party = Party(
        at=Point(1, 1),
        last_trip=landed().start("9 km north").trip,
        terrain=Terrain.EASY,
        terrain_is_set=True,
        weather=SKIES["c"],
        footing=GroundState(hours=3),
        unfinished=UnfinishedTrip([Point(3, 3)], 60),
        sighting="Hill Rat",
        lost=Course(60),
    )
    party.set_down(Point(2, 2))
    assert party == Party(at=Point(2, 2))


@pytest.mark.parametrize(
    ("kind", "is_parked", "mode", "speed", "is_wrecked"),
    [
        (Mode.SEA, False, Mode.SEA, 9, True),
        (Mode.SEA, True, Mode.FOOT, 4, False),
        (Mode.FOOT, False, Mode.FOOT, 9, False),
        (Mode.FOOT, True, Mode.FOOT, 9, False),
    ],
)
def test_a_vehicle_counts_only_while_the_party_is_in_it(kind, is_parked, mode, speed, is_wrecked):
    party = Party(vehicle=Vehicle(kind=kind, top_speed=9, hit_points=0))
    if is_parked:
        party.parked = Parked(1, "Dust", Point(0, 0))
    assert (party.mode, party.top_speed, party.is_wrecked) == (mode, speed, is_wrecked)


@pytest.mark.parametrize(
    ("weather", "terrain", "words"),
    [
        (None, None, ""),
        (None, Terrain.VERY_EASY, "Very easy terrain"),
        (SKIES["r"], None, "Light rain"),
        (SKIES["r"], Terrain.EASY, "Light rain, easy terrain"),
        (None, Terrain.IMPOSSIBLE, "Barely passable terrain"),
    ],
)
def test_the_outlook_gives_as_much_as_is_known(weather, terrain, words):
    assert Party(weather=weather, terrain=terrain).outlook == words
