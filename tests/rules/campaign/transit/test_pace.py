import pytest

from rules.campaign.transit import hour, runs
from rules.core import Refusal
from tests.support.expedition import ANA, landed

REAL_HOUR = 3600


def paced(hours):
    return landed().settings(pace=hours).start("9Nx0E", 30)


def test_each_hour_of_the_pace_opens_again_a_real_day_after_it_was_played():
    game = paced(2).do(hour.hour, by=ANA)
    opens = game.now + 24 * REAL_HOUR
    game.now += REAL_HOUR
    game.do(hour.hour, by=ANA)
    game.now = opens - 1
    with pytest.raises(Refusal, match=f"2 transit hours a day.*{opens}"):
        game.do(hour.hour, by=ANA)
    game.now = opens
    game.do(hour.hour, by=ANA)
    with pytest.raises(Refusal, match=str(opens + REAL_HOUR)):
        game.do(hour.hour, by=ANA)


def test_a_gms_hours_are_neither_counted_nor_capped():
    assert paced(1).do(hour.hour).do(hour.hour, by=ANA).do(hour.hour).trip.hour == 3


def test_hours_played_with_no_pace_are_not_held_against_a_later_one():
    assert paced(0).do(hour.hour, by=ANA).settings(pace=1).do(hour.hour, by=ANA).trip.hour == 2


def test_a_run_stops_when_the_days_hours_are_used_up():
    game = paced(2).do(runs.run, by=ANA)
    assert game.trip.hour == 2 and "all the hours that today's pace allows" in game.said
