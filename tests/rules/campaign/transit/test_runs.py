import re

import pytest

from rules.campaign import undo
from rules.campaign.setup.state import Advance
from rules.campaign.transit import hour, runs
from rules.campaign.transit.state import AutoAdvance, Order
from rules.core import Refusal
from tests.support.expedition import ANA, BO, GM, landed


def with_floor(fuel):
    return landed().do(runs.set_orders, {"fuel_floor": 55}).set(fuel=fuel).start("9Nx0E", 60)


@pytest.mark.parametrize(("fuel", "hours"), [(62, 2), (61, 1), (55, 1), (10, 1)])
def test_a_run_stops_at_the_floor_and_plays_one_hour_under_it(fuel, hours):
    game = with_floor(fuel).do(runs.run)
    assert game.trip.hour == hours and re.search("pauses.*55%", game.said)


@pytest.mark.parametrize(("fuel", "said"), [(62, False), (61, True), (55, False)])
def test_the_hour_that_crosses_the_floor_says_so(fuel, said):
    assert ("55% floor" in with_floor(fuel).do(hour.advance).said) == said


def test_under_the_floor_a_transit_stops_advancing_by_itself():
    game = with_floor(50).do(runs.set_auto, "1h", 5).do(runs.run_auto)
    assert (game.trip.hour, game.public.auto) == (1, None)


def test_the_floor_does_not_stop_walkers():
    game = landed().do(runs.set_orders, {"fuel_floor": 55}).set(fuel=0).start("20 km north", on_foot=True)
    assert game.do(runs.run).trip.ending == "arrived"


@pytest.mark.parametrize(
    ("setup", "hours"),
    [
        (lambda: landed().do(runs.set_orders, {"fuel_floor": 60}), 3),
        (lambda: landed(weather="moderate").queue(hourly=[50, 85]), 2),
        (lambda: landed(minerals=10).queue(hourly=[50, 50, 50, 9]), 4),
    ],
    ids=["the fuel floor", "damage", "a choice"],
)
def test_a_run_stops_for(setup, hours):
    assert setup().start("9Nx0E").do(runs.run).trip.hour == hours


def walking():
    return landed().settings(hardship=True).start("200 km north", on_foot=True)


def test_a_run_of_one_hour_is_told_as_that_hour():
    assert landed().start("9Nx0E").do(runs.run, 1).said == landed().start("9Nx0E").do(hour.advance).said


def test_a_run_ends_with_its_trip():
    game = landed().start("3Nx0E").do(runs.run)
    assert (game.trip.hour, game.trip.ending) == (3, "arrived")


def test_a_run_stops_for_a_scene_on_the_day_that_it_is_due():
    game = landed().scene("Dawn", day="2").set(clock_hours=22).start("9Nx0E", 30).do(runs.run)
    assert game.trip.hour == 2 and "Scene Dawn." in game.said


def test_a_run_stops_when_someone_is_wounded():
    game = landed(weather="moderate").settings(hardship=True).start("20 km north", on_foot=True)
    game.queue(hourly=[50, 85]).do(runs.run)
    assert game.trip.hour == 2 and re.search("pauses.*wounded", game.said)


def test_a_run_stops_each_time_that_the_last_days_of_supplies_run_down():
    game = walking().do(runs.run)
    assert (game.trip.hour, game.party.supplies.days) == (16, 1) and re.search("pauses.*supplies", game.said)
    assert game.do(runs.run, 2).trip.hour == 18


@pytest.mark.parametrize(
    ("world", "to", "hours"),
    [({}, "9Nx0E", 1), ({}, "1Nx0E", 24), ({"minerals": 100}, "9Nx0E", 24)],
    ids=["the last hour asked for", "arrival", "a choice"],
)
def test_a_run_that_would_have_ended_anyway_gives_no_reason(world, to, hours):
    game = landed(**world).do(runs.set_orders, {"fuel_floor": 99}).start(to).do(runs.run, hours)
    assert "stops" not in game.said


@pytest.mark.parametrize("move", [runs.run, hour.advance])
def test_no_hour_is_played_if_new_orders_settle_the_last_one(move):
    game = landed(minerals=100).start("100 km north").do(hour.advance)
    game.do(runs.set_orders, {"minerals": Order.LEAVE}).do(move)
    assert (game.trip.hour, game.trip.ending) == (1, "arrived")


def test_a_timer_plays_its_hours_until_it_is_turned_off_or_the_trip_ends():
    game = landed().start("3Nx0E").do(runs.set_auto, "8h", 2, by=ANA)
    assert "2 hours a turn" in game.said
    assert game.do(runs.run_auto).trip.hour == 2
    assert game.public.auto == AutoAdvance(8 * 60, 2, by_gm=False)
    assert "no longer" in game.do(runs.set_auto, " Off", 1).said and game.public.auto is None
    game.do(runs.set_auto, "8h", 2).set(fuel=50).do(runs.set_orders, {"fuel_floor": 55})
    assert game.do(runs.run_auto).public.auto is None
    assert "Arrived" in game.said and "no longer advances" not in game.said


def test_a_timer_that_stops_at_the_floor_says_so():
    assert "no longer advances" in with_floor(50).do(runs.set_auto, "1h", 5).do(runs.run_auto).said


def test_a_timer_needs_a_trip_a_seat_and_a_sensible_interval():
    with pytest.raises(Refusal, match="not on a trip"):
        landed().do(runs.set_auto, "1h", 1)
    with pytest.raises(Refusal, match="seat"):
        with_floor(99).do(runs.set_auto, "1h", 1, by=BO)
    with pytest.raises(Refusal, match="30 days"):
        with_floor(99).do(runs.set_auto, "31d", 1)


@pytest.mark.parametrize(("by", "gm_only", "is_kept"), [(ANA, True, False), (ANA, False, True), (GM, True, True)])
def test_undo_brings_back_a_players_timer_only_if_players_may_still_advance(by, gm_only, is_kept):
    game = with_floor(99).do(runs.set_auto, "1h", 1, by=by)
    played = game.state
    if gm_only:
        game.settings(advance=Advance.GM)
    assert bool(undo.with_setup(played, game.state).public.auto) == is_kept


@pytest.mark.parametrize(
    ("changes", "beginning", "ending"),
    [
        ({}, "Roll Meteorology and Stealth each", "hour. Ask before taking lifeforms, minerals and curios."),
        (
            {"stealth": False, "curios": Order.TAKE},
            "Roll Meteorology each",
            "hour. Take curios. Ask before taking lifeforms and minerals.",
        ),
        ({"meteorology": False, "stealth": False, "fuel_floor": 55}, "Skip the", "Pause when fuel is down to 55%."),
        (
            {"meteorology": False, "min_value": 200},
            "Roll Stealth each",
            "under 200 MU, and minerals worth under 200 MU per m³.",
        ),
    ],
)
def test_new_orders_are_read_back(changes, beginning, ending):
    said = landed().do(runs.set_orders, changes, by=ANA).said
    assert said.startswith(f"Standing orders: {beginning}") and said.endswith(ending)


def test_someone_with_no_seat_gives_no_orders():
    with pytest.raises(Refusal, match="seat"):
        landed().do(runs.set_orders, {"stealth": False}, by=BO)


def test_a_floor_of_nothing_is_never_reached():
    assert not hour.is_at_fuel_floor(landed().set(fuel=0).public)


@pytest.mark.parametrize("check", ["meteorology", "stealth"])
@pytest.mark.parametrize(
    ("ordered", "chosen", "is_made"),
    [(True, None, True), (False, None, False), (True, False, False), (False, True, True)],
)
def test_a_check_follows_the_orders_unless_the_hour_is_told_otherwise(check, ordered, chosen, is_made):
    game = landed(weather="calm", bio=1).do(runs.set_orders, {check: ordered}).start("9Nx0E")
    assert (check in game.do(hour.advance, **{check: chosen}).rolled) == is_made
