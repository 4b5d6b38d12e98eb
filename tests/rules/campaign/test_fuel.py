"""No way round the fuel gauge. The ITV goes 10 km on 1% over Easy terrain in calm weather."""

import pytest

from rules.campaign.navigation import courses
from rules.campaign.party import vehicles
from rules.campaign.transit import hour, runs, standing_orders
from rules.core.figures import HOUR
from rules.core.refusal import Refusal
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Mode
from tests.support.expedition import landed

ON_TIME = 20
TWICE_AS_LONG = 15
LOST = 14


def course(navigate, fuel=100, to="300 km north", hours=None, **fittings):
    return landed().fit(fuel=fuel, **fittings).queue(navigate=navigate).do(courses.surface, to, hours)


@pytest.mark.parametrize(
    ("navigate", "options", "burnt"),
    [
        (ON_TIME, {}, 30),
        (TWICE_AS_LONG, {}, 60),
        (LOST, {}, 30),
        (ON_TIME, {"hours": 0.1}, 30),
        (ON_TIME, {"to": "301 km north"}, 31),
        (ON_TIME, {"engine_class": 12}, 15),
        (ON_TIME, {"kind": Mode.SEA}, 6),
        (ON_TIME, {"kind": Mode.FOOT, "to": "30 km north"}, 0),
        (ON_TIME, {"to": None, "hours": 5}, 0),
    ],
)
def test_a_course_burns_by_its_distance_and_the_time_that_it_really_takes(navigate, options, burnt):
    assert course(navigate, **options).vehicle.fuel == 100 - burnt


def test_a_course_is_refused_unless_tank_and_reserve_cover_its_normal_time():
    with pytest.raises(Refusal, match=r"take 30% .* has 29%"):
        course(ON_TIME, fuel=24)
    game = course(ON_TIME, fuel=25)
    assert (game.party.at, game.vehicle.fuel_aboard) == (Point(3, 0), 0) and "Stranded" not in game.said


def test_a_course_that_runs_dry_strands_the_party_there():
    game = course(TWICE_AS_LONG, fuel=40)
    assert (game.party.at, game.public.clock, game.vehicle.fuel_aboard) == (Point(2.25, 0), 3 * HOUR, 0)
    assert "Stranded" in game.said and "75 km short" in game.said


def test_lost_with_nothing_left_is_stranded():
    game = course(LOST, fuel=25)
    assert "Stranded" in game.said and (game.party.at, game.party.lost) == (Point(1.5, 0), None)


def test_regaining_the_path_is_paid_for_and_rounded_once():
    game = course([LOST, 20], to="305 km north").do(courses.regain)
    assert (game.party.at, game.vehicle.fuel) == (Point(3.05, 0), 100 - 61)
    game = course([LOST, 20], fuel=40).do(courses.regain)
    assert "Stranded" in game.said and (game.party.at, game.public.clock) == (Point(2.25, 0), 3 * HOUR)


def test_a_failed_search_burns_fuel_after_a_warning():
    game = course([LOST, 1], to="100 km north", top_speed=10)
    assert "would burn 12% of a tank" in game.said
    assert game.do(courses.regain).vehicle.fuel == 100 - 10 - 12


def test_walkers_search_for_nothing_but_do_not_finish_at_the_vehicles_speed():
    game = course([LOST, 1, 20]).do(vehicles.walk).do(courses.regain).do(courses.regain)
    assert (game.party.at, game.party.lost, game.vehicle.fuel) == (Point(1.5, 0), None, 70)


def with_floor(fuel):
    return landed().do(standing_orders.set_orders, {"fuel_floor": 55}).set(fuel=fuel).start("9Nx0E", 60)


@pytest.mark.parametrize(("fuel", "hours"), [(62, 2), (61, 1), (55, 1), (10, 1)])
def test_a_run_stops_at_the_floor_and_plays_one_hour_under_it(fuel, hours):
    game = with_floor(fuel).do(runs.run)
    assert game.trip.hour == hours and "The run stops here: fuel is at or under the 55% floor" in game.said


@pytest.mark.parametrize(("fuel", "said"), [(62, False), (61, True), (55, False)])
def test_the_hour_that_crosses_the_floor_says_so(fuel, said):
    assert ("55% floor" in with_floor(fuel).do(hour.hour).said) == said


def test_under_the_floor_a_transit_stops_advancing_by_itself():
    game = with_floor(50).do(runs.set_auto, "1h", 5).do(runs.auto)
    assert (game.trip.hour, game.public.auto) == (1, None)


def test_the_floor_does_not_stop_walkers():
    game = landed().do(standing_orders.set_orders, {"fuel_floor": 55}).set(fuel=0).start("20 km north", on_foot=True)
    assert game.do(runs.run).trip.ending == "arrived"


def test_an_empty_tank_strands_in_that_same_hour_unless_it_has_arrived():
    game = landed().set(fuel=1).start("9Nx0E", 60).do(hour.hour)
    assert (game.trip.ending, game.trip.hour, game.public.clock) == ("stranded", 1, HOUR)
    assert landed().set(fuel=1).start("55 km north", 60).do(hour.hour).trip.ending == "arrived"


def test_a_tank_emptied_by_the_gm_plays_no_further_hour():
    game = landed().start("9Nx0E", 60).do(hour.hour).set(fuel=0, reserve=0)
    assert (game.trip.ending, game.trip.hour) == ("stranded", 1)
