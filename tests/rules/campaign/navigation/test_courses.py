import pytest

from rules.campaign.crew import roster
from rules.campaign.navigation import courses, cruises
from rules.campaign.party import vehicles
from rules.campaign.ship.state import InOrbit, InSystem
from rules.campaign.worlds.whereabouts import is_in_orbit
from rules.core import Refusal
from rules.core.figures import HOUR
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Mode
from tests.support.expedition import ANA, GM, landed, member
from tests.support.situations import in_orbit

ON_TIME = 20


TWICE_AS_LONG = 15


LOST = 14


def course(navigate, fuel=100, to="300 km north", hours=None, **fittings):
    return landed().fit(fuel=fuel, **fittings).queue(navigate=navigate).do(courses.surface, to, hours)


def test_only_a_gm_gives_a_course_less_time_than_its_route_takes():
    """A hundred kilometres on foot are 25 hours of marching, with three camps of 16."""

    def walk(hours, by):
        return landed().do(vehicles.walk).do(courses.surface, "100 km north", hours, by=by)

    with pytest.raises(Refusal, match="at least 3 d 1 h"):
        walk(72.9, ANA)
    assert "Declared by Ana: 3 d 1 h" in walk(73, ANA).said and "6 min for the 100 km" in walk(0.1, GM).said


def test_a_course_stops_on_the_first_day_without_supplies():
    """With no air, walkers have three days' supplies. The 500 km are 365 hours, with camps."""
    game = landed().settings(hardship=True).do(vehicles.walk).do(roster.update, "Ana", None, None, {"navigate": 18})
    game.do(courses.surface, "500 km north", None, 10, by=ANA)
    assert "Stopped" in game.said and member(game, "Ana").health == "hurt" and game.public.clock == 4 * 24 * 60
    assert game.party.at.north == pytest.approx(5 * 96 / 365) and game.party.unfinished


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


def test_lost_halfway_then_twice_the_time_plus_half_a_day_a_failure():
    game = (
        in_orbit(navigate=4, guide=1)
        .set(ship_at="0Nx0E")
        .fit(engine_class=100)
        .queue(navigate=[8, 13, 14])
        .do(courses.surface, "15Nx0E", None)
    )
    assert (game.public.clock, game.party.at) == (10 * HOUR, Point(7.5, 0))
    with pytest.raises(Refusal, match="find its way"):
        game.start("ship")
    game.do(courses.regain).do(courses.regain)
    assert (game.public.clock, game.party.at) == (32 * HOUR, Point(15, 0)) and "32 h" in game.said


def test_a_course_with_only_hours_moves_only_the_clock():
    game = in_orbit(navigate=10).set(ship_at="1Nx1E").do(courses.surface, None, 3, 10)
    assert (game.public.clock, game.party.at, game.rolled) == (3 * HOUR, Point(1, 1), [])


@pytest.mark.parametrize(("second", "berth", "hours"), [(20, InOrbit(), 16), (19, InSystem(4), 8 + 12)])
def test_a_ship_makes_its_second_check_at_once(second, berth, hours):
    game = in_orbit().set(au=8).queue(navigate=[14, second]).do(cruises.cruise)
    assert (game.ship.berth, game.public.clock) == (berth, hours * HOUR)


def test_even_a_hopeless_navigator_is_not_lost_for_ever():
    game = in_orbit(navigate=-5).set(au=8).queue(navigate=[1, 19, 20]).do(cruises.cruise)
    assert is_in_orbit(game.party.lost and game.do(courses.regain).public)


def test_a_course_counts_against_the_pace():
    game = in_orbit(navigate=20).settings(pace=1).set(ship_at="0Nx0E").do(courses.surface, "1Nx0E", None, by=ANA)
    with pytest.raises(Refusal, match="pace"):
        game.do(courses.surface, "2Nx0E", None, by=ANA)
