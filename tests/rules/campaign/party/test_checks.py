import pytest

from rules.campaign.crew import roster
from rules.campaign.crew.state import Health
from rules.campaign.navigation.state import Course
from rules.campaign.party import checks, vehicles
from rules.campaign.transit import hour
from rules.core import NotNow
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Mode
from tests.support.expedition import ANA, BO, condition, landed


def test_some_moves_need_a_trip_and_others_need_it_to_have_ended():
    game = landed()
    with pytest.raises(NotNow, match="not on a trip"):
        game.do(hour.advance)
    with pytest.raises(NotNow, match="middle of a trip"):
        game.start("9 km north").do(vehicles.walk)


def test_a_lost_party_cannot_set_out():
    game = landed()
    game.party.lost = Course(60, Point(1, 1))
    with pytest.raises(NotNow, match="lost"):
        game.start("9 km north")


@pytest.mark.parametrize(("figures", "trouble"), [({"hit_points": 0}, "wrecked"), ({"fuel": 0, "reserve": 0}, "fuel")])
def test_a_party_whose_vehicle_cannot_move_can_only_walk(figures, trouble):
    game = landed().set(**figures)
    with pytest.raises(NotNow, match=f"ITV.*{trouble}"):
        game.start("9 km north")
    assert game.start("9 km north", on_foot=True).trip.mode is Mode.FOOT


def test_a_party_that_is_down_cannot_set_out_but_a_campaign_with_no_crew_can():
    game = condition(landed(), ANA, Health.DOWN)
    with pytest.raises(NotNow, match="down with wounds"):
        game.start("9 km north")
    assert game.do(roster.remove, "Ana").start("9 km north").party.trip


def test_a_trip_needs_just_one_who_is_not_staying_aboard():
    game = condition(landed().seat(BO), BO, aboard=True)
    checks.require_travellers(game.public)
    with pytest.raises(NotNow, match="staying aboard"):
        condition(game, ANA, aboard=True).start("9 km north")
