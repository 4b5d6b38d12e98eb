import re

import pytest

from rules.campaign.crew import roster
from rules.campaign.navigation import courses, cruises, wayfinding
from rules.campaign.party import vehicles
from rules.campaign.scenes.definition import Then
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Advance
from rules.campaign.ship.state import InOrbit, InSystem
from rules.campaign.worlds.locations import is_in_orbit
from rules.core import Refusal
from rules.core.figures import HOUR
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Mode
from tests.support.expedition import ANA, GM, landed, member
from tests.support.situations import in_orbit, skilled

ON_TIME = 20
TWICE_AS_LONG = 15
LOST = 14


def course(navigate, fuel=100, to="300 km north", hours=None, **fittings):
    return landed().fit(fuel=fuel, **fittings).queue(navigate=navigate).do(courses.cross_surface, to, hours)


def test_only_a_gm_gives_a_course_less_time_than_its_route_takes():
    """A hundred kilometres on foot are 25 hours of marching, with three camps of 16."""

    def walk(hours, by):
        return landed().do(vehicles.walk).do(courses.cross_surface, "100 km north", hours, by=by)

    with pytest.raises(Refusal, match="3 d 1 h"):
        walk(72.9, ANA)
    assert "Ana: 3 d 1 h" in walk(73, ANA).said and re.search("GM: 6 min.* 100 km", walk(0.1, GM).said)


def test_a_course_stops_on_the_first_day_without_supplies():
    """With no air, walkers have three days' supplies. The 500 km are 365 hours, with camps."""
    game = landed().settings(hardship=True).do(vehicles.walk).do(roster.update, "Ana", None, None, {"navigate": 18})
    game.do(courses.cross_surface, "500 km north", None, 10, by=ANA)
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
    game = course([LOST, 20], to="305 km north").do(courses.regain_course)
    assert (game.party.at, game.vehicle.fuel) == (Point(3.05, 0), 100 - 61)
    game = course([LOST, 20], fuel=40).do(courses.regain_course)
    assert "Stranded" in game.said and (game.party.at, game.public.clock) == (Point(2.25, 0), 3 * HOUR)


def test_a_failed_search_burns_fuel_after_a_warning():
    game = course([LOST, 1], to="100 km north", top_speed=10)
    assert "burn 12%" in game.said
    assert game.do(courses.regain_course).vehicle.fuel == 100 - 10 - 12


def test_walkers_search_for_nothing_but_do_not_finish_at_the_vehicles_speed():
    game = course([LOST, 1, 20]).do(vehicles.walk).do(courses.regain_course).do(courses.regain_course)
    assert (game.party.at, game.party.lost, game.vehicle.fuel) == (Point(1.5, 0), None, 70)


def test_lost_halfway_then_twice_the_time_plus_half_a_day_a_failure():
    game = (
        in_orbit(navigate=4, guide=1)
        .set(ship_at="0Nx0E")
        .fit(engine_class=100)
        .queue(navigate=[8, 13, 14])
        .do(courses.cross_surface, "15Nx0E", None)
    )
    assert (game.public.clock, game.party.at) == (10 * HOUR, Point(7.5, 0))
    with pytest.raises(Refusal, match="its way"):
        game.start("ship")
    game.do(courses.regain_course).do(courses.regain_course)
    assert (game.public.clock, game.party.at) == (32 * HOUR, Point(15, 0)) and "32 h" in game.said


def test_a_course_with_only_hours_moves_only_the_clock():
    game = in_orbit(navigate=10).set(ship_at="1Nx1E").do(courses.cross_surface, None, 3, 10)
    assert (game.public.clock, game.party.at, game.rolled) == (3 * HOUR, Point(1, 1), [])


@pytest.mark.parametrize(("second", "berth", "hours"), [(20, InOrbit(), 16), (19, InSystem(4), 8 + 12)])
def test_a_ship_makes_its_second_check_at_once(second, berth, hours):
    game = in_orbit().set(au=8).queue(navigate=[14, second]).do(cruises.cruise)
    assert (game.ship.berth, game.public.clock) == (berth, hours * HOUR)


def test_even_a_hopeless_navigator_is_not_lost_for_ever():
    game = in_orbit(navigate=-5).set(au=8).queue(navigate=[1, 19, 20]).do(cruises.cruise)
    assert is_in_orbit(game.party.lost and game.do(courses.regain_course).public)


def test_a_course_counts_against_the_pace():
    game = in_orbit(navigate=20).settings(pace=1).set(ship_at="0Nx0E").do(courses.cross_surface, "1Nx0E", None, by=ANA)
    with pytest.raises(Refusal, match="pace"):
        game.do(courses.cross_surface, "2Nx0E", None, by=ANA)


@pytest.mark.parametrize(
    ("to", "hours", "fittings", "why"),
    [
        (None, None, {}, "hours:10"),
        (None, 100_001, {}, "100,000"),
        ("1Nx0E", None, {"hit_points": 0}, "is wrecked"),
    ],
)
def test_courses_that_are_refused(to, hours, fittings, why):
    with pytest.raises(Refusal, match=why):
        course(ON_TIME, to=to, hours=hours, **fittings)


@pytest.mark.parametrize(
    ("navigate", "title", "ending"),
    [
        (ON_TIME, "On course", "The party reaches 3Nx0E after 2 h."),
        (TWICE_AS_LONG, "The long way round", "after 4 h. With no mistakes in navigation, it would have taken 2 h."),
        (LOST, "Lost", "would burn all of the fuel. To save fuel, search on foot: `/vehicle walk`."),
    ],
)
def test_the_wording_of_how_a_course_went(navigate, title, ending):
    game = course(navigate)
    assert title in game.said.splitlines() and game.said.endswith(ending)
    assert any(button.key.endswith(".regain") for button in game.offers(ANA)) == (navigate == LOST)


def test_a_ship_that_beats_its_dc_by_five_is_ahead_of_time():
    game = in_orbit(navigate=15).set(au=10).do(cruises.cruise, take=10)
    assert game.public.clock == 9 * HOUR and "Ahead" in game.said and "for 9 h" in game.said


def test_a_lost_ship_looks_again_and_is_only_then_called_lost():
    game = in_orbit().set(au=8).queue(navigate=[1, 1, 1]).do(cruises.cruise)
    assert re.search("8 h.*ship.*halfway", game.said) and "Lost" in game.said.splitlines()
    assert "Still lost" in game.do(courses.regain_course).said and "32 h" in game.said
    assert game.queue(navigate=20).do(courses.regain_course).party.lost is None


def test_lost_walkers_search_for_half_a_day_and_then_finish_the_course():
    game = landed().do(vehicles.walk).queue(navigate=[LOST, 1, 20]).do(courses.cross_surface, "20 km north", None)
    assert re.search(r"5 h.*halfway.*0\.2Nx0E", game.said) and "burn" not in game.said
    assert "Still lost" in game.do(courses.regain_course).said and "17 h" in game.said
    assert (
        "Back" in game.do(courses.regain_course).said and "after 22 h" in game.said and game.party.at == Point(0.2, 0)
    )


def test_a_course_with_only_hours_can_be_lost_and_regained():
    game = course([LOST, 20], to=None, hours=3)
    assert game.party.lost and re.search("halfway.*journey", game.said)
    assert re.search("reaches.*journey", game.do(courses.regain_course).said)
    assert (game.party.at, game.party.lost) == (Point(0, 0), None)


def test_a_party_whose_vehicle_is_wrecked_only_finds_its_bearings():
    game = course([LOST, 20]).set(hit_points=0).do(courses.regain_course)
    assert "Bearings found" in game.said and re.search(r"1\.5Nx0E.* 3Nx0E", game.said)
    assert game.party.lost is None


def test_a_search_can_burn_the_last_of_the_fuel():
    game = course([LOST, 1]).do(courses.regain_course)
    assert "Stranded" in game.said and "Still lost" not in game.said
    assert re.search(r"fuel.* 1\.5Nx0E.* 150 km.* 3Nx0E", game.said)
    assert (game.party.lost, game.public.clock) == (None, 2 * HOUR * 105 // 30)


def test_regaining_the_path_needs_a_lost_party_and_leave_to_move_the_clock():
    with pytest.raises(Refusal, match="Nobody"):
        landed().do(courses.regain_course)
    with pytest.raises(Refusal, match=r"GM.*clock"):
        course(LOST).settings(advance=Advance.GM).do(courses.regain_course, by=ANA)
    with pytest.raises(Refusal, match="its way"):
        course(LOST).do(courses.cross_surface, "ship", None)


@pytest.mark.parametrize(("skill", "is_found"), [(10, True), (9, False)])
def test_taking_ten_regains_the_path_only_on_the_total(skill, is_found):
    game = skilled(course(LOST, to="100 km north", top_speed=10), navigate=skill).do(courses.regain_course, 10)
    assert (game.party.at == Point(1, 0)) == is_found


def test_a_course_reveals_a_hidden_site_that_the_gm_names():
    game = landed().do(world_editing.edit_site, None, "Vault", "1Nx0E", True, None, False).queue(navigate=LOST)
    assert "Vault" in game.do(courses.cross_surface, "Vault", None).public.world.places


def test_a_course_warns_if_supplies_will_not_last():
    game = landed().settings(hardship=True).do(vehicles.walk).do(courses.cross_surface, "200 km north", None)
    assert re.search("Supplies.*last", game.said)


def test_supplies_that_last_do_not_stop_a_course_and_hunger_does_not_shorten_a_search():
    game = (
        landed()
        .settings(hardship=True)
        .do(vehicles.walk)
        .queue(navigate=LOST)
        .do(courses.cross_surface, "20 km north", None)
    )
    assert game.party.lost and game.public.clock == 5 * HOUR
    game.party.supplies.in_packs = 0
    game.party.supplies.minutes_used = 23 * HOUR
    assert "Still lost" in game.do(courses.regain_course).said and game.public.clock == 17 * HOUR


def test_reaching_a_goal_puts_a_wrong_turn_behind_the_party():
    game = landed().do(wayfinding.navigate_fork, "5Nx5E", "up, down", "up", False).queue(navigate=20, fork=20)
    game.do(courses.cross_surface, "1Nx0E", None).do(wayfinding.navigate_fork, "5Nx5E", "up, down", "up", False)
    assert "wrong turn" not in game.said


@pytest.mark.parametrize(("navigate", "at", "minutes"), [([ON_TIME], 1, 40), ([LOST, 20], 2.25, 120 + 60)])
def test_a_scene_stops_a_course_after_its_share_of_the_time(navigate, at, minutes):
    game = landed().scene("Camp", at=f"{at}Nx0E", then=Then.STOP).queue(navigate=navigate)
    game.do(courses.cross_surface, "3Nx0E", None)
    if game.party.lost:
        game.do(courses.regain_course)
    assert "Stopped" in game.said and re.search(f" {at}Nx0E.* {300 - 100 * at:g} km.* 3Nx0E", game.said)
    assert (game.party.at, game.public.clock) == (Point(at, 0), minutes)
    assert game.party.unfinished.stops == [Point(3, 0)]


def test_a_scene_at_the_goal_does_not_stop_a_course_short():
    game = (
        landed()
        .scene("Camp", at="3Nx0E", then=Then.STOP)
        .queue(navigate=ON_TIME)
        .do(courses.cross_surface, "3Nx0E", None)
    )
    assert "Scene Camp" in game.said and "reaches 3Nx0E" in game.said and not game.party.unfinished


def test_walkers_who_arrive_after_a_full_days_march_need_no_camp():
    game = landed().do(vehicles.walk).queue(navigate=ON_TIME).do(courses.cross_surface, "32 km north", None)
    assert game.public.clock == 8 * HOUR


def test_hunger_stops_the_second_half_of_a_course_in_proportion():
    """The 128 km are 80 hours with camps, and the first day without supplies ends 16 hours into the second 80."""
    game = landed().settings(hardship=True).do(vehicles.walk).queue(navigate=[LOST, 20])
    game.do(courses.cross_surface, "128 km north", None).do(courses.regain_course)
    assert game.party.at.north == pytest.approx(0.64 + 0.64 * 16 / 80)


def test_walkers_are_not_stranded_by_their_vehicles_empty_tank():
    game = (
        landed()
        .set(fuel=0, reserve=0)
        .do(vehicles.walk)
        .queue(navigate=LOST)
        .do(courses.cross_surface, "20 km north", None)
    )
    assert game.party.lost and "Stranded" not in game.said
