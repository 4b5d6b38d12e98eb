import re

import pytest

from rules.campaign.crew import roster
from rules.campaign.crew.state import Health
from rules.campaign.jumps import drills, jumping
from rules.campaign.party import vehicles
from rules.campaign.scenes.definition import Then
from rules.campaign.transit import hour, trips, waiting
from rules.core import DAY, Refusal
from tests.support.expedition import ANA, BO, condition, labels, landed, member
from tests.support.situations import LIVING, in_orbit, told


def test_waiting_in_a_jump_uses_up_its_time():
    game = in_orbit(swn_navigation=5).do(drills.drill, "Far").do(waiting.wait, 2 * DAY)
    with pytest.raises(Refusal, match="only 3 d"):
        game.do(waiting.wait, 4 * DAY)
    assert game.do(jumping.arrive).public.clock == 5 * DAY


def test_a_long_wait_plays_day_scenes_in_order_and_stops_for_one_that_waits():
    game = landed().scene("later", day="6", then=Then.WAIT).scene("sooner", day="3").scene("never", day="9")
    assert told(game.do(waiting.wait, 20 * 24 * 60)) == ["Scene sooner.", "Scene later."]
    assert game.public.clock == 5 * 24 * 60


def test_the_wounded_are_offered_rest_at_the_ship():
    game = landed()
    assert "Rest" not in labels(game)
    game.do(roster.update, "Ana", None, None, {}, Health.DOWN, None)
    game.press("Rest and heal (3 d)", by=ANA)
    assert (game.public.clock, member(game, "Ana").health) == (3 * 24 * 60, Health.BADLY_HURT)


def test_a_wait_stops_at_the_first_day_of_hunger():
    game = landed().settings(hardship=True).do(vehicles.walk).set(party_at="1Nx1E").do(waiting.wait, 30 * DAY)
    assert (game.public.clock, member(game, "Ana").health) == (4 * DAY, Health.HURT)  # three days' air, and one without


def test_a_wait_tells_its_length_first_and_the_time_last():
    game = landed().scene("Dawn", day="2").do(waiting.wait, 60).do(waiting.wait, DAY)
    assert re.fullmatch(".*24 h.*\nScene Dawn.\n.*Day 2, 01:00.*", game.said)


def test_a_wait_takes_at_least_a_minute_and_a_party_that_is_standing():
    with pytest.raises(Refusal, match="a minute"):
        landed().do(waiting.wait, 0)
    with pytest.raises(Refusal, match="middle of a trip"):
        landed().start("9Nx0E").do(waiting.wait, 60)


def test_a_scene_that_is_already_due_holds_a_wait_before_it_begins():
    game = landed().scene("Dawn", day="2", then=Then.WAIT)
    game.public.clock = DAY
    assert game.do(waiting.wait, DAY).public.clock == DAY


def test_creatures_in_sight_do_not_outlast_a_wait():
    game = landed(**LIVING).start("9Nx0E").do(hour.advance).do(trips.stop)
    assert game.party.sighting
    assert game.do(waiting.wait, 1).party.sighting is None


def test_rest_is_offered_if_anyone_is_hurt_but_not_in_the_wild_a_jump_or_an_open_choice():
    def hurt(game):
        return condition(game, ANA, Health.HURT)

    assert "Rest" in labels(hurt(landed().seat(BO)))
    assert "Rest" not in labels(hurt(landed()).set(party_at="1Nx1E"))
    assert "Rest" not in labels(hurt(in_orbit(swn_navigation=5)).do(drills.drill, "Far"))
    assert "Rest" not in labels(hurt(landed()).scene("Dawn", day="2", then=Then.WAIT).do(waiting.wait, DAY))
