"""Navigate, starfalls and spike drills."""

import pytest

from rules.campaign import buttons
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.navigation import courses, cruises, fixes, forks
from rules.campaign.setup import charting, refitting, sites
from rules.campaign.setup.state import Advance
from rules.campaign.ship import flying, repairs
from rules.campaign.ship.state import InDeepSpace, InOrbit, InSystem
from rules.campaign.transit import waiting
from rules.campaign.worlds.whereabouts import is_in_orbit
from rules.core.figures import DAY, HOUR
from rules.core.refusal import Refusal
from rules.core.skills import Station
from rules.systems.navigate import course
from rules.systems.navigate.starfall import Plotting, Starrise, roll_starrise
from rules.systems.spike.drill import Drill, Driller, Style
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Front
from tests.support.expedition import ANA, BO, Expedition, referee


def in_orbit(**skills):
    game = Expedition(example=False).world("Home", hex="0505").world("Far", hex="0507").world("Off the map")
    return game.do(refitting.set_ship, {"spike_drive": 2}).seat(ANA, Station.BOTH, **skills).seat(BO)


@pytest.mark.parametrize(("hours", "dc"), [(12, 20), (12.1, 22), (48, 22), (49, 25), (168, 25), (169, 28)])
def test_course_dc_by_length(hours, dc):
    assert course.course_dc(referee(), round(hours * HOUR)) == dc


@pytest.mark.parametrize(
    ("margin", "on_a_world", "in_space"),
    [
        (-6, None, None),
        (-5, 200, 200),
        (-1, 200, 200),
        (0, 100, 100),
        (4, 100, 100),
        (5, 100, 90),
        (10, 100, 80),
        (60, 100, 10),
    ],
)
def test_trip_time_by_margin(margin, on_a_world, in_space):
    assert [course.minutes_taken(100, margin, space) for space in (False, True)] == [on_a_world, in_space]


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


def test_a_cruise_stays_in_one_hex_of_one_sector():
    game = in_orbit().world("Moon", hex="0505").world("Twin", hex="0505")
    game.atlas.worlds[5].chart.sector = "Elsewhere"
    for name in ("Far", "Twin"):
        with pytest.raises(Refusal, match="another system"):
            game.do(cruises.cruise, name, 2)
    with pytest.raises(Refusal, match="No map puts"):
        game.do(cruises.cruise, "Off the map", 2, by=ANA)
    assert game.queue(navigate=20).do(cruises.cruise, "Moon", 2).public.world.name == "Moon"


def test_where_only_the_gm_moves_the_clock_a_player_cannot_fix_a_position():
    with pytest.raises(Refusal, match="only the GM"):
        in_orbit().settings(advance=Advance.GM).do(fixes.fix, by=ANA)


def test_complexity_adds_to_a_cruises_dc():
    assert "DC 28" in in_orbit().set(au=20).do(cruises.cruise, complexity=6).said


def test_a_success_at_the_next_fork_shows_the_mistake():
    game = in_orbit().set(ship_at="0Nx0E").queue(fork=[19, 20])
    assert "picks right" in game.do(forks.fork, "5Nx5E", "left or right", "Left", False).said
    assert "wrong turn" in game.do(forks.fork, "5Nx5E", "up, down", None, False, by=ANA).press("True branch: up").said


def test_a_fork_needs_a_goal_that_the_party_knows():
    game = in_orbit().set(ship_at="0Nx0E").do(sites.site, None, "Vault", "1Nx1E", True, None, False)
    with pytest.raises(Refusal, match="not a place that the party knows"):
        game.do(forks.fork, "Vault", "left, right", "left", False)


def test_a_fix_needs_a_clear_sky_and_dc_15():
    game = in_orbit(navigate=-5).set(ship_at="3Nx4E", weather=Front.CLOUD)
    with pytest.raises(Refusal, match="hidden"):
        game.do(fixes.fix)
    assert "3Nx4E" not in game.do(waiting.wait, HOUR).queue(navigate=19).do(fixes.fix).said
    assert "3Nx4E" in game.do(fixes.fix, 20).said


@pytest.mark.parametrize(
    ("plotting", "dc"),
    [
        (Plotting(39, True, True, False, 0), 10),
        (Plotting(40, True, True, False, 0), 15),
        (Plotting(59.9, False, True, False, 0), 25),
        (Plotting(1, False, False, True, 2), 35),
    ],
)
def test_starfall_dc(plotting, dc):
    assert sum(number for _, number in plotting.dc_parts(referee())) == dc


@pytest.mark.parametrize(
    ("computer", "rush", "time"),
    [
        (True, 0, ("5 minutes", 5)),
        (True, 1, ("5 rounds", 0)),
        (False, 0, ("5 hours", 300)),
        (False, 1, ("5 minutes", 5)),
    ],
)
def test_plotting_time(computer, rush, time):
    assert Plotting(1, True, computer, False, rush).roll_time(referee(plot_time=[2, 3])) == time


@pytest.mark.parametrize(
    ("margin", "expected"),
    [
        (5, Starrise(au=2, direction="left")),
        (4, Starrise(au=5, direction="left")),
        (0, Starrise(au=5, direction="left")),
        (-1, Starrise(au=50)),
        (-4, Starrise(au=50)),
        (-5, Starrise(light_years=9, direction="left")),
        (-9, Starrise(light_years=9, direction="left")),
        (-10, None),
    ],
)
def test_starrise_at_each_boundary(margin, expected):
    assert roll_starrise(referee(starrise=[3, 3, 3], direction=7), margin) == expected


@pytest.mark.parametrize(
    ("faces", "direction"), [([9], "up"), ([12, 10, 12, 4], "down and back right"), ([10, 11], "up")]
)
def test_the_direction_die(faces, direction):
    assert roll_starrise(referee(direction=faces), 0).direction == direction


def test_the_texts_starfall_example():
    game = in_orbit(navigate=8).queue(astrogation=9, starrise=[4, 5, 5], direction=[10, 1])
    assert "DC 25" in game.do(starfalls.starfall, "Far", None, False, True, 1).said and "= 17" in game.whispered
    assert "14 LY off course (direction: up and forward)" in game.do(jumping.arrive).said
    assert (game.ship.berth, game.public.clock) == (InDeepSpace(14), 121 * HOUR)
    assert "14 LY" in game.do(starfalls.starfall, "Far").said


def test_dead_on_target_is_orbit_and_the_route_becomes_familiar():
    game = in_orbit(navigate=10).queue(starrise=1).do(starfalls.starfall, "Far", take=10)
    assert "6.52 LY" in game.said and "direction" not in game.rolled
    assert is_in_orbit(game.do(jumping.arrive).public)
    assert "DC 10" in game.do(starfalls.starfall, "Home").said


def test_a_miss_by_ten_waits_on_the_gms_screen_until_the_ship_tries_to_arrive():
    game = in_orbit().queue(astrogation=5).do(starfalls.starfall, "Far")
    assert not game.public.choices and buttons.for_gm(game.state)
    game.do(jumping.arrive, by=ANA).press("Say where", "Off the map", "0", "Three suns.")
    assert game.public.world.name == "Off the map" and "Three suns." in game.said


@pytest.mark.parametrize(
    ("drill", "difficulty", "minutes"),
    [
        (Drill(Style.SIMPLE, 2, 1), None, 5 * DAY),
        (Drill(Style.SIMPLE, 2, 2), 7, 5 * DAY),
        (Drill(Style.SIMPLE, 2, 1, trim=2), 9, 3 * DAY),
        (Drill(Style.SIMPLE, 2, 1, trim=9), 16, HOUR),
        (Drill(Style.WRITTEN, 2, 1), 7, 3 * DAY),
        (Drill(Style.WRITTEN, 2, 2, trim=1, uncharted=True, old_charts=2), 15, 4 * DAY),
    ],
)
def test_drill_difficulty_and_time(drill, difficulty, minutes):
    assert (drill.difficulty, drill.minutes(5)) == (difficulty, minutes)


@pytest.mark.parametrize(
    ("dice", "skill", "mishaps"), [([3, 4], 0, 0), ([3, 3], 0, 2), ([1, 3], 0, 2), ([1, 2], 0, 3), ([1, 1], 9, 6)]
)
def test_mishaps_by_margin(dice, skill, mishaps):
    assert Driller(skill, 0).mishaps(referee(drill=dice), 7) == mishaps


def test_a_written_trim_stops_at_the_navigation_level_and_adds_no_range():
    for drill, why in (
        (Drill(Style.WRITTEN, 2, 1, trim=2), "Navigation level"),
        (Drill(Style.WRITTEN, 2, 3, trim=1), "reaches 2"),
    ):
        with pytest.raises(Refusal, match=why):
            drill.check(Driller(1, 0))


def test_a_written_cruise_needs_a_check_only_with_a_hazard_or_trim():
    game = in_orbit(swn_navigation=1).settings(drill=Style.WRITTEN).set(au=6)
    assert game.do(cruises.cruise).rolled == []
    assert "7+" in game.set(au=6).do(cruises.cruise, trim=1).said


def test_mishaps_last_and_every_system_feels_them():
    game = in_orbit().queue(drill=[1, 1]).do(drills.drill, "Far")
    assert "life support" in game.public.choices[0].subject.thing
    assert game.press("I will play it out").do(
        jumping.arrive
    ).public.clock == 10 * DAY and game.ship.berth == InDeepSpace(3.26)
    for mishap, why in (("drive", "drive is down"), ("navigation", "Navigation is down")):
        with pytest.raises(Refusal, match=why):
            game.do(drills.drill, "Far")
        game.do(repairs.quote, mishap).press("repaired")
    assert "5 no computer" in game.do(starfalls.starfall, "Far").said
    assert "− 1 computers down" in game.do(charting.go, "Far").do(flying.land).said


def test_off_course_is_a_world_in_range_that_players_learn_on_arrival():
    game = in_orbit().world("Near", hex="0404").world("Nearer", hex="0504").world("Too far", hex="0909")
    game.queue(drill=[2, 3], off_course=2).do(drills.drill, "Far").press(
        "Pick 2", "off_course", "twice_as_long", by=ANA
    )
    assert "d2: 2 → Nearer" in game.whispered and "Nearer" not in game.said
    assert "Nearer" in game.do(jumping.arrive).said


def test_the_menu_takes_exactly_its_count_and_passes_to_the_gm():
    game = in_orbit().queue(drill=[2, 3]).do(drills.drill, "Far")
    for picks in (["drive_down"], ["drive_down", "drive_down"], ["drive_down", "life_support_down"]):
        with pytest.raises(Refusal, match="exactly 2"):
            game.press("Pick 2", *picks, by=ANA)
    game.do(buttons.lapse, [game.public.choices[0]], "Late.")
    with pytest.raises(Refusal, match="the GM's"):
        game.press("Pick 2", "drive_down", "off_course", by=ANA)


def test_waiting_in_a_jump_uses_up_its_time():
    game = in_orbit(swn_navigation=5).do(drills.drill, "Far").do(waiting.wait, 2 * DAY)
    with pytest.raises(Refusal, match="only 3 d"):
        game.do(waiting.wait, 4 * DAY)
    assert game.do(jumping.arrive).public.clock == 5 * DAY


def test_a_fork_can_be_withdrawn_by_the_crew_or_answered_by_the_gms_own_command():
    game = in_orbit().set(ship_at="0Nx0E").do(forks.fork, "5Nx5E", "up, down", None, False, by=ANA)
    assert not game.press("Never mind", by=BO).public.choices
    game.do(forks.fork, "5Nx5E", "up, down", None, False, by=ANA).queue(fork=20)
    assert "picks down" in game.do(forks.fork, "5Nx5E", "left, right", "down", False).said


def test_a_wrong_turn_stays_on_its_world():
    game = in_orbit().set(ship_at="0Nx0E").queue(fork=[1, 20]).do(forks.fork, "5Nx5E", "a, b", "a", False)
    assert (
        "wrong" not in game.do(charting.go, "Far").set(ship_at="0Nx0E").do(forks.fork, "5Nx5E", "a, b", "a", False).said
    )


def test_even_a_hopeless_navigator_is_not_lost_for_ever():
    game = in_orbit(navigate=-5).set(au=8).queue(navigate=[1, 19, 20]).do(cruises.cruise)
    assert is_in_orbit(game.party.lost and game.do(courses.regain).public)


def test_a_course_counts_against_the_pace():
    game = in_orbit(navigate=20).settings(pace=1).set(ship_at="0Nx0E").do(courses.surface, "1Nx0E", None, by=ANA)
    with pytest.raises(Refusal, match="pace"):
        game.do(courses.surface, "2Nx0E", None, by=ANA)


def test_a_disabled_small_craft_cannot_jump_and_written_cruises_refuse_d20_options():
    with pytest.raises(Refusal, match="cannot fly"):
        in_orbit().set(damage="drive", hits=1).do(starfalls.starfall, "Far")
    with pytest.raises(Refusal, match="no Navigate check"):
        in_orbit().settings(drill=Style.WRITTEN).set(au=5).do(cruises.cruise, complexity=6)
