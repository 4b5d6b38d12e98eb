import pytest

from rules.campaign.encounters import finds
from rules.campaign.scenes.definition import Then, When
from rules.campaign.setup.state import Advance
from rules.campaign.transit import hour, runs
from rules.campaign.transit.state import Order
from rules.core import Refusal
from rules.core.figures import HOUR
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import FindKind
from tests.support.expedition import ANA, landed
from tests.support.situations import LIVING
from tests.support.travel_buttons import names


def test_an_empty_tank_strands_in_that_same_hour_unless_it_has_arrived():
    game = landed().set(fuel=1).start("9Nx0E", 60).do(hour.advance)
    assert (game.trip.ending, game.trip.hour, game.public.clock) == ("stranded", 1, HOUR)
    assert landed().set(fuel=1).start("55 km north", 60).do(hour.advance).trip.ending == "arrived"


def test_a_tank_emptied_by_the_gm_plays_no_further_hour():
    game = landed().start("9Nx0E", 60).do(hour.advance).set(fuel=0, reserve=0)
    assert (game.trip.ending, game.trip.hour) == ("stranded", 1)


def test_a_vehicle_is_stranded_where_its_fuel_ends():
    game = landed().fit(fuel=1).queue(terrain=3).start("3Nx0E").do(hour.advance)
    # 6% of the 15% that the hour needs is 24 minutes, out of 125.
    assert (game.trip.ending, game.vehicle.reserve, game.public.clock) == ("stranded", 0, 24)
    assert game.party.at.north == pytest.approx(3 * 24 / 125)
    assert {"teleport", "walk"} <= set(names(game))


def test_the_last_drop_of_reserve_still_pays_for_an_hour():
    game = landed().fit(fuel=10).start("3Nx0E").do(hour.advance)
    assert (game.trip.minutes_spent, game.vehicle.fuel, game.vehicle.reserve) == (60, 0, 0)


def test_fuel_scales_with_engine_class_and_a_wreck_is_stranded():
    assert landed().fit(engine_class=4).start("3Nx0E").do(hour.advance).vehicle.fuel == 100 - 23
    game = landed(weather="moderate").fit(hit_points=50).queue(weather=95).start("3Nx0E").do(hour.advance, False)
    assert "Stranded" in game.said and "wrecked" in game.said


def test_the_last_hour_waits_for_its_finds_and_can_run_over():
    game = landed(minerals=100).queue(deposit=99).start("125 km north").do(hour.advance)
    assert (game.trip.minutes_left, game.vehicle.fuel) == (55, 100)
    game.do(finds.take, FindKind.MINERALS)
    assert (game.trip.minutes_left, game.trip.ending, game.vehicle.fuel) == (55 + 19 - 60, None, 85)


def test_walkers_burn_nothing_and_camp_after_eight_hours():
    game = landed().start("60 km north", on_foot=True).do(runs.run, 9)
    assert (game.trip.hour, game.public.clock, game.vehicle.fuel) == (9, (9 + 16) * 60, 100)


def test_an_hour_needs_a_trip_no_open_choice_and_leave_to_move_the_clock():
    with pytest.raises(Refusal, match="not on a trip"):
        landed().do(hour.advance)
    with pytest.raises(Refusal, match="First the"):
        landed(minerals=100).start("9Nx0E").do(hour.advance).do(hour.advance)
    game = landed(minerals=100).start("100 km north").do(hour.advance).settings(advance=Advance.GM)
    with pytest.raises(Refusal, match=r"GM.*clock"):
        game.do(runs.set_orders, {"minerals": Order.LEAVE}).do(hour.advance, by=ANA)


def test_a_sighting_is_left_behind_with_its_hour():
    game = landed(**LIVING).start("9Nx0E").do(hour.advance).press("Leave")
    assert game.party.sighting
    assert game.queue(hourly=95).do(hour.advance).party.sighting is None


def test_a_wreck_ends_its_hour_on_the_spot_and_is_marked_on_the_map():
    game = landed(weather="moderate", minerals=100).fit(hit_points=50).queue(weather=95).start("9Nx0E").do(hour.advance)
    assert "deposit" not in game.rolled and not game.trip.hour_open
    assert (game.party.at, game.public.clock) == (Point(0, 0), 0)
    assert [(mark.hour, mark.done) for mark in game.marks] == [(1, 0)]


def test_each_hour_is_marked_once_with_its_fuel_and_finds():
    game = landed(minerals=100).start("9Nx0E").do(hour.advance).set(hit_points=0)
    assert [(mark.hour, mark.fuel, mark.finds) for mark in game.marks] == [(1, 85, [FindKind.MINERALS])]


def test_an_open_last_hour_outlasts_a_tank_that_the_gm_empties():
    game = landed(minerals=100).start("100 km north").do(hour.advance).set(fuel=0, reserve=0)
    assert game.trip.ending is None
    assert game.press("Leave").trip.ending == "stranded"


@pytest.mark.parametrize("cue", [{"when": When.NEXT_HOUR}, {"day": "2"}])
def test_a_scene_that_stops_the_party_ends_the_trip_with_its_hour(cue):
    game = landed().scene("Halt", then=Then.STOP, **cue).set(clock_hours=23).start("9Nx0E").do(hour.advance)
    assert (game.trip.ending, game.trip.minutes_spent) == ("stopped", 60)


def test_a_scene_that_stops_the_last_hour_waits_for_its_finds():
    game = (
        landed(minerals=100).scene("Halt", then=Then.STOP, when=When.NEXT_HOUR).start("100 km north").do(hour.advance)
    )
    assert game.trip.ending is None
    assert game.press("Leave").trip.ending == "arrived"


def test_a_scene_on_the_way_cuts_the_hour_short_there():
    game = landed().scene("Halt", then=Then.STOP, at="0.6Nx0E").start("3Nx0E").do(hour.advance)
    assert (game.trip.ending, game.party.at, game.public.clock) == ("stopped", Point(0.6, 0), 25)


def test_only_walkers_count_their_hours_on_the_march():
    assert landed().start("9Nx0E", 30).do(hour.advance).party.marched_minutes == 0
    assert landed().start("9Nx0E", on_foot=True).do(hour.advance).do(hour.advance).party.marched_minutes == 120


REAL_HOUR = 3600


def paced(hours):
    return landed().settings(pace=hours).start("9Nx0E", 30)


def test_each_hour_of_the_pace_opens_again_a_real_day_after_it_was_played():
    game = paced(2).do(hour.advance, by=ANA)
    opens = game.now + 24 * REAL_HOUR
    game.now += REAL_HOUR
    game.do(hour.advance, by=ANA)
    game.now = opens - 1
    with pytest.raises(Refusal, match=f"pace.* 2 .*{opens}"):
        game.do(hour.advance, by=ANA)
    game.now = opens
    game.do(hour.advance, by=ANA)
    with pytest.raises(Refusal, match=str(opens + REAL_HOUR)):
        game.do(hour.advance, by=ANA)


def test_a_gms_hours_are_neither_counted_nor_capped():
    assert paced(1).do(hour.advance).do(hour.advance, by=ANA).do(hour.advance).trip.hour == 3


def test_hours_played_with_no_pace_are_not_held_against_a_later_one():
    assert paced(0).do(hour.advance, by=ANA).settings(pace=1).do(hour.advance, by=ANA).trip.hour == 2


def test_a_run_stops_when_the_days_hours_are_used_up():
    game = paced(2).do(runs.run, by=ANA)
    assert game.trip.hour == 2 and "pace" in game.said
