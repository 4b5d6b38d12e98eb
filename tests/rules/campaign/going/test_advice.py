"""Anvil, Brill, Cairn and Dour are in a line. A drill takes 5 days, and only one of two hexes can fail: 72% safe."""

import re
from random import Random

import pytest

from rules.campaign import Emphasis, buttons
from rules.campaign.crew.state import Health
from rules.campaign.encounters import finds
from rules.campaign.forecasts import planning
from rules.campaign.going import advice, routing, where_to
from rules.campaign.jumps import drills
from rules.campaign.navigation import courses
from rules.campaign.party import vehicles
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Jobs, Jumps, Preset
from rules.campaign.ship import flying
from rules.campaign.ship.state import InOrbit, InSystem
from rules.campaign.transit import hour, simulation, waiting
from rules.campaign.transit.trips import TripRequest
from rules.core import DAY, HOUR
from rules.core.text import unmarked
from rules.systems.spike.drill import Style
from rules.systems.starflight.terms import FindKind, Mode, Terrain
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import ANA, BO, condition, labels, landed, spacefarers
from tests.support.frontier import errand, frontier, skim, with_offers
from tests.support.situations import begun, emphasis_of, finish, skilled, with_sites
from tests.support.travel_buttons import (
    advised,
    advised_in_full,
    figures_in,
    figures_of,
    find,
    names,
    objection,
    press,
)


def hire(game, to, days=None, title="Run", reward=1000):
    terms = f"reward: {reward}\n" + (f"days: {days}\n" if days else "")
    place = f"to: {to}\n" if to else ""
    world = (to or "Dour").rpartition(" on ")[2]
    end = f"when: landing\nworld: {world}" if world in ("Anvil", "Brill", "Cairn", "Dour") else f"at: {to}"
    return begun(f"# {title}\n{terms}## a\njob: start\n{place}## b\n{end}\nafter: a\njob: done", game)


def warnings(game):
    """Return each warning as the job's title and whether it is hopeless or only late, or else as "gamble"."""
    lines = map(unmarked, advice.warnings(game.public, game.tables, game.stars))
    return [
        "gamble" if "gamble" in line else f"{line.split()[2]} {'hopeless' if 'no longer' in line else 'late'}"
        for line in lines
    ]


def is_late(game, name):
    return "late" in figures_of(game, name)


def at_brill():
    return spacefarers().do(world_editing.go_to_world, "Brill")


@pytest.mark.parametrize("seed", range(3))
def test_no_other_button_is_safer_and_in_time(seed):
    game = frontier(seed, list(Preset)[seed % 4])
    for _ in skim(game, 40):
        assert objection(game) is None


# Jobs


@pytest.mark.parametrize("is_urgent_first", [True, False])
def test_jobs_are_done_in_the_order_that_meets_most_deadlines(is_urgent_first):
    game = at_brill()
    for job in [("Anvil", 60, "Slow"), ("Cairn", 6, "Rush")][:: -1 if is_urgent_first else 1]:
        hire(game, *job)
    assert advised_in_full(game) == "leg Cairn: 5 d 100%" and not warnings(game)
    while game.public.jobs:
        game.press_main()
    assert game.public.purse >= 12_000


def test_where_one_job_has_to_be_lost_it_is_the_one_that_pays_less():
    game = hire(hire(at_brill(), "Anvil", 5, "Small"), "Cairn", 5, "Big", reward=9000)
    assert advised_in_full(game) == "leg Cairn: 5 d 100%"
    assert re.search("Big.*first", game.said) and warnings(game) == ["Small late"]


def test_with_time_for_all_the_nearer_job_comes_first_and_between_equals_the_crew_keeps_to_its_own():
    assert str(hire(hire(spacefarers(), "Dour", 90, "Far"), "Brill", 90).public.destination) == "Brill"
    game = hire(hire(at_brill(), "Anvil", 90, "One"), "Cairn", 90, "Two").travel("Cairn")
    assert str(hire(game, None, 90, "Three").public.destination) == "Cairn"


def test_a_crew_that_picks_the_other_job_is_warned_and_left_to_it():
    game = hire(hire(at_brill(), "Anvil", 60, "Slow"), "Cairn", 6, "Rush").travel("Anvil")
    assert advised_in_full(game) == "leg Anvil: late 5 d 100%"
    assert warnings(game) == ["Rush late"]
    assert str(game.do(waiting.wait, HOUR).public.destination) == "Anvil"


def test_the_order_changes_when_a_delay_calls_for_it():
    game = hire(hire(spacefarers(), "Brill", 5, "Near"), "Cairn", 20, "Far")
    assert str(game.public.destination) == "Brill"
    assert str(game.do(waiting.wait, 4 * DAY).public.destination) == "Cairn"
    assert warnings(game) == ["Near hopeless"]


def test_a_job_that_the_crew_picked_is_not_given_up_for_one_that_is_only_nearer():
    game = hire(hire(spacefarers(), "Dour", 90, "Far"), "Brill", 90, "Near").travel("Dour")
    assert str(hire(game, None, 90, "Third").public.destination) == "Dour"
    assert str(hire(game.press("Give it up (Third)"), "Cairn", 8, "Rush").public.destination) in ("Brill", "Cairn")


def test_jobs_on_one_world_are_put_in_order_by_the_trip_between_them():
    game = with_sites(landed().set(terrain=Terrain.VERY_EASY), North="2Nx0E", South="0.5Sx0E")
    assert advised(hire(hire(game, "North", 30, "Slow"), "South", 0.1, "Rush")) == "to South"


def test_a_job_that_no_journey_can_save_is_not_blamed_on_any_button():
    game = hire(with_sites(landed().fit(kind=Mode.FOOT), Mine="1Nx0E").set(party_at="0.5Nx0E"), "Mine", 0.1)
    assert "late" not in advised_in_full(game) and warnings(game) == ["Run late"]


def test_a_job_with_no_way_to_it_gives_way_to_one_that_has_and_the_gm_is_told_when_it_is_dropped():
    game = spacefarers().world("Gale", hex="0130")
    game = hire(begun("# Far\n## a\njob: start\nto: Gale\n## b\nday: 99\njob: done", game), "Brill", 6)
    assert str(game.public.destination) == "Brill"
    assert str(game.press_main().press_main().public.destination) == "Gale"
    game.do(buttons.apply_defaults, list(game.public.choices), "Late.", by=ANA)
    assert game.public.destination is None and re.search("Far.*Gale", str(buttons.agenda(game.state)))


def test_a_destination_that_a_scene_with_no_job_has_set_is_kept_as_time_passes():
    game = hire(spacefarers(), "Brill", 30).travel("off")
    begun("# Rumour\n## a\nto: Dour\n\nThey say that there is gold on Dour.", game)
    assert str(game.do(waiting.wait, HOUR).public.destination) == "Dour"


def test_a_destination_that_is_no_jobs_is_kept_when_a_job_ends():
    game = hire(hire(spacefarers(), "Brill", 30, "One"), "Cairn", 30, "Two").travel("Dour")
    assert str(game.press("Give it up (One)", by=ANA).public.destination) == "Dour"


def test_a_job_that_the_ship_has_no_way_to_does_not_come_first():
    game = hire(spacefarers().world("Gale", hex="0130"), "Brill", 30, "Near")
    game = begun("# Far\n## a\njob: start\nto: Gale\n## b\nday: 99\njob: done", game)
    assert str(game.public.destination) == "Brill"


def test_the_menu_lists_jobs_in_their_order():
    game = hire(hire(at_brill(), "Anvil", 60, "Slow"), "Cairn", 6, "Rush").travel("off")
    assert [line.label for line in where_to.buttons(game.public, game.tables, game.stars)][:2] == ["Cairn", "Anvil"]


def test_a_job_is_past_saving_only_when_no_trim_would_do():
    assert warnings(hire(spacefarers(), "Brill", 2)) == ["Run late"]
    game = hire(spacefarers(), "Brill", 1.9)
    assert warnings(game) == ["Run hopeless"] and advised_in_full(game) == "leg Brill: 5 d 100%"


def test_the_rest_of_a_jump_counts_against_the_other_jobs():
    game = hire(hire(at_brill(), "Anvil", 60, "Slow"), "Cairn", 8, "Rush").travel("Anvil").do(drills.drill, "Anvil")
    assert warnings(game) == ["Rush late"] and advised_in_full(game) == "leg Anvil: 5 d"


def test_the_safest_way_that_is_in_time_is_taken_over_the_quickest():
    """Four hexes take 20 days with no throw, 15 with one, or 10 with two."""
    game = spacefarers(fuel_tank=0).world("Eyre", uwp="C500000-9", hex="0105")
    game = begun("# Run\ndays: 16\n## a\njob: start\nto: Eyre\n## b\nday: 99\njob: done", game)
    assert re.search("chosen.*15 d.*72%", game.travel("off").travel("Eyre").said)


def test_if_the_crew_picks_a_way_that_is_late_neither_that_nor_the_other_is_highlighted():
    game = hire(spacefarers(), "Dour", 12)
    assert is_late(game, "way_safest")
    assert press(game, "way_safest").main is None and names(game)[:2] == ["leg Cairn", "leg Brill"]
    assert figures_of(game, "leg Cairn") == "5 d 72%" and is_late(game, "leg Brill")


# What else takes time


@pytest.mark.parametrize(
    ("days", "is_advised", "makes_late"), [(18, True, False), (17, False, False), (12, False, True)]
)
def test_the_wounded_rest_first_where_the_way_leaves_time(days, is_advised, makes_late):
    """Dour is 15 days off by the safest way, and 10 by the quickest. A rest takes 3."""
    game = hire(condition(spacefarers().seat(BO), BO, Health.BADLY_HURT), "Dour", days)
    assert advised(game).split()[0] == ("rest" if is_advised else "leg")
    assert is_late(game, "rest") == makes_late


def test_a_job_with_nowhere_to_go_has_a_deadline_too():
    games = [hire(condition(spacefarers(), ANA, Health.HURT), None, days) for days in (None, 3, 2.9)]
    assert [emphasis_of(game, "Rest") is Emphasis.HIGHLIGHT for game in games] == [True, True, False]


@pytest.mark.parametrize(("days", "makes_late"), [(6, False), (5.9, True)])
def test_a_repair_says_if_it_makes_a_job_late_counting_the_travel_to_come(days, makes_late):
    game = hire(spacefarers().set(ship_at="0Nx0E").set(damage="turret", hits=1), "Brill", days)
    game.press("Repair quote", by=ANA).set(cargo="Cobalt", amount=5)
    assert [is_late(game, name) for name in ("pay_turret", "patch_turret")] == [makes_late] * 2


def test_a_vital_repair_is_highlighted_even_if_it_makes_a_job_late():
    game = hire(spacefarers().set(ship_at="0Nx0E"), "Brill", 5.5).set(damage="navigation down", hits=1)
    assert advised_in_full(game.press_main()).startswith("pay_navigation_down: late")


@pytest.mark.parametrize(("days", "answer"), [(1, "take"), (0.14, "leave")])
def test_a_find_is_left_if_taking_it_would_miss_a_deadline(days, answer):
    game = hire(with_sites(landed().set(terrain=Terrain.VERY_EASY), Mine="2Nx0E"), "Mine", days).start("Mine", 60)
    game.do(hour.advance).do(finds.present, Lot(FindKind.MINERALS, "Gold", 100))
    assert advised(game).split()[0] == answer


def test_a_quick_flight_beats_a_safe_walk_that_would_be_late():
    games = [hire(with_sites(landed().fit(kind=Mode.FOOT), Mine="1Nx0E"), "Mine", days) for days in (9, 1)]
    assert [advised(game) for game in games] == ["to Mine", "leg Mine"]
    assert is_late(games[1], "to Mine")


def out_of_fuel(at):
    return (
        with_sites(spacefarers(), Hut="9.1Nx0E")
        .fit(teleporter=False)
        .set(ship_at="0Nx0E")
        .set(party_at=at, fuel=0, reserve=0)
    )


def test_a_pick_up_beats_a_safe_walk_only_to_meet_a_deadline():
    assert advised(hire(out_of_fuel("2Nx0E"), "Starport", 9)) == "walk"
    assert advised(hire(out_of_fuel("2Nx0E"), "Starport", 3)) == "pick_up"
    assert "pick-up" in labels(out_of_fuel("2Nx0E")) and "pick-up" not in labels(out_of_fuel("0.2Nx0E"))


def test_a_pick_up_beats_a_walk_that_would_leave_only_a_trimmed_drill_or_be_late_for_a_far_site():
    """The walk takes 6 days and the drill 5, or 4 at 58%."""
    assert [advised(hire(out_of_fuel("2Nx0E"), "Brill", days)) for days in (12, 10.5)] == ["walk", "pick_up"]
    game = with_sites(skilled(out_of_fuel("2Nx0E"), pilot=0), Far="20Nx0E")
    assert advised(hire(game, "Far", 5)) == "pick_up"


def test_a_stranded_party_walks_the_last_few_km_to_its_job():
    game = hire(out_of_fuel("9Nx0E").settings(hardship=True), "Hut", 0.9)
    assert advised(game) == "walk" and is_late(game, "pick_up")


def test_a_line_that_was_shown_with_no_warning_cannot_be_pressed_once_it_needs_one():
    game = spacefarers().set(ship_at="0Nx0E").set(damage="turret", hits=1).press("Repair quote", by=ANA)
    key = find(game, "pay_turret").key
    game = hire(game, "Brill", 5.5)
    assert key not in [button.key for button in game.offers(ANA)]


# Last landings and gambles


def squall(port="E", air="A"):
    """A landing in air A is 10+. With Pilot 2, that is 8+ at a class E port and 12+ away from it."""
    return spacefarers().world("Squall", uwp=f"{port}5{air}0000-0", hex="0201", gas_giants=1)


def test_a_way_counts_its_last_landing_and_names_it():
    game = squall(air="8").travel("Squall")
    assert re.search("5 d.*72%.*\n.*landing.*Squall.*72%", game.said)
    assert advised_in_full(game) == "leg Squall: 5 d 100% this leg"
    line = next(offer for offer in squall(air="8").offers(ANA) if offer.label == "Squall")
    assert figures_in(line.detail) == "5 d 72%"


def test_a_way_that_ends_in_a_gamble_is_listed_first_but_not_highlighted():
    game = squall().travel("Squall")
    assert game.main is None and names(game)[0] == "leg Squall"
    assert warnings(game) == ["gamble"] and "Squall" in advice.warnings(game.public, game.tables, game.stars)[0]
    assert press(game, "leg Squall").main is None and warnings(game)
    assert game.travel("off").main is None and not warnings(game)


@pytest.mark.parametrize(
    ("at", "vehicle", "landing"),
    [
        ("1Nx0E", Mode.LAND, "port.*Squall.*72%"),
        ("30Nx0E", Mode.LAND, "Mine.*17%"),
        ("0.1Nx0E", Mode.FOOT, "port.*Squall"),
        ("1Nx0E", Mode.FOOT, "Mine"),
        ("0.1Nx0E", Mode.SEA, "Mine"),
    ],
)
def test_a_site_on_another_world_is_reached_by_its_port_if_the_trip_can_be_made(at, vehicle, landing):
    game = with_sites(squall(air="8").fit(kind=vehicle), "Squall", Mine=at)
    assert re.search(f"landing.*{landing}", game.travel("Mine on Squall").said)


def test_a_jobs_site_is_measured_and_measured_again_when_it_is_moved():
    game = hire(with_sites(spacefarers(), "Brill", Mine="1Nx0E"), "Mine on Brill")
    assert game.public.destination.km_from_port == game.public.jobs[0].to.km_from_port == 100
    assert (
        game.do(world_editing.edit_site, "Brill", "Mine", "2Nx0E", False, None, False).public.destination.km_from_port
        == 200
    )


def test_the_trip_from_the_port_counts_against_a_deadline():
    """150 km takes an hour at top speed, and twice that is allowed."""

    def hired(hours):
        game = with_sites(squall(air="8"), "Squall", Mine="1.5Nx0E")
        text = f"# Run\ndays: {5 + hours / 24}\n## a\njob: start\nto: Mine on Squall\n## b\nday: 99\njob: done"
        return begun(text, skilled(game, swn_navigation=5))

    assert ["hurried" in hired(hours).main.label for hours in (2.1, 1.9)] == [False, True]


def test_a_world_whose_landing_is_unknown_gives_odds_as_far_as_orbit():
    assert re.search("100%.*orbit", squall(air="?").travel("Squall").said)


# Taking 10


def starfarers(navigate):
    return skilled(spacefarers().settings(jumps=Jumps.STARFALL), navigate=navigate)


@pytest.mark.parametrize(("navigate", "odds", "rolls"), [(0, 50, True), (1, 100, False), (12, 100, False)])
def test_a_leg_takes_ten_where_that_ends_the_starfall_in_its_system(navigate, odds, rolls):
    """The DC is 15, and a miss by up to 4 is at the system's edge."""
    game = starfarers(navigate).travel("Brill")
    assert f"{odds}% safe" in game.main.label and ("astrogation" in game.press_main().rolled) == rolls


@pytest.mark.parametrize(("navigate", "hours"), [(10, 4), (9, 8), (5, 8)])
def test_a_cruise_takes_ten_unless_that_would_lose_the_way(navigate, hours):
    """The DC is 20, and a miss by up to 5 only doubles the time."""
    game = starfarers(navigate).set(au=4)
    assert advised_in_full(game) == f"cruise Anvil: {hours} h"
    assert (game.press_main().public.clock, game.ship.berth, game.rolled) == (hours * HOUR, InOrbit(), [])


def test_a_cruise_that_cannot_take_ten_is_rolled_and_under_written_drills_there_is_no_check():
    game = starfarers(4).set(au=4)
    assert advised_in_full(game) == "cruise Anvil: 4 h 75%" and "navigate" in game.press_main().rolled
    written = starfarers(4).settings(drill=Style.WRITTEN).set(au=4)
    assert advised_in_full(written) == "cruise Anvil: 4 h" and written.press_main().ship.berth == InOrbit()


@pytest.mark.parametrize(("navigate", "rolled"), [(10, []), (9, ["navigate"])])
def test_a_lost_party_takes_ten_if_that_finds_the_way(navigate, rolled):
    game = skilled(landed(), navigate=navigate).queue(navigate=1).do(courses.cross_surface, "10 km east", None)
    assert game.press_main().rolled == rolled


@pytest.mark.parametrize(("navigate", "hours"), [(10, 3), (7, 28), (5, 28), (4, 100), (0, 28)])
def test_a_deadline_allows_for_the_furthest_that_a_starfall_can_end(navigate, hours):
    """That is 3 AU by a margin of 5, 14 by a lesser one or a roll, and 50 by a miss. A poor cruise takes double."""
    game = starfarers(navigate)
    assert (
        routing.find_routes(game.public, game.tables, game.stars(), 2).safest.minutes_to_orbit == (121 + hours) * HOUR
    )


def test_a_starfall_is_rolled_for_if_the_systems_edge_would_be_too_far_to_be_in_time():
    assert advised_in_full(hire(starfarers(4), "Brill", 10)) == "leg Brill: at least 5 d 1 h 100%"
    game = hire(starfarers(4), "Brill", 8)
    assert advised_in_full(game) == "leg Brill: hurried at least 5 d 1 h 70%"
    assert "astrogation" in game.press_main().rolled
    assert "hurried" not in labels(hire(starfarers(5), "Brill", 6))
    assert [warnings(hire(starfarers(4), "Brill", days)) for days in (5.1, 5)] == [
        ["Run late"],
        ["Run hopeless"],
    ]


def test_the_cruise_that_is_left_counts_against_a_deadline():
    games = [hire(starfarers(10).set(au=au), "Anvil", 0.25) for au in (6, 7)]
    assert [warnings(game) for game in games] == [[], ["Run hopeless"]]


# Undoing nothing


def test_no_flight_is_advised_after_a_landing_in_the_wild_until_the_story_moves_on():
    def wild():
        return with_sites(spacefarers(), Mine="60Nx0E").travel("Dour").do(flying.land, "5Nx0E")

    assert wild().main is None and names(wild())[0] == "leg Brill" and not warnings(wild())
    assert advised(wild().do(waiting.wait, HOUR)) == "leg Brill"
    assert advised(wild().travel("Mine")) == "leg Mine"
    assert advised(hire(wild(), None)) == "leg Brill"
    assert wild().settings(name="Later").main is None
    assert with_sites(spacefarers(), Mine="60Nx0E").travel("Mine").do(flying.land, "5Nx0E").main is None


def test_no_search_for_work_is_advised_after_a_landing_in_the_wild():
    for ports in ("ACCC", "XCCC"):
        game = spacefarers(ports).queue(signal=6).settings(jobs=Jobs.ALL).do(flying.land, "5Nx0E")
        assert game.main.name == "Survey"
        game.public.offers.surveyed = {1: []}
        assert game.main is None and game.do(waiting.wait, HOUR).main


def test_a_landing_at_the_port_or_by_the_vehicle_or_for_the_party_does_not_stop_a_flight_being_advised():
    assert spacefarers().travel("Dour").do(flying.land).main
    assert spacefarers().set(party_at="5Nx0E").travel("Dour").do(flying.land, "5Nx0E").main
    game = spacefarers().set(ship_at="5Nx0E").do(vehicles.walk).set(ship_at="0Nx0E").do(flying.takeoff).travel("Dour")
    assert advised(game.do(flying.land, "5Nx0E")) == "leg Brill"


def test_after_a_take_off_only_the_landing_at_the_destination_is_advised():
    def lifted(game, at):
        return with_sites(game, Mine=at).set(ship_at="0Nx0E").travel("Mine").queue(takeoff=[6, 6]).do(flying.takeoff)

    assert advised(lifted(spacefarers(), "1Nx0E")) == "land Mine"
    assert lifted(landed(), "1Nx0E").main is None, "the port and a drive are safer, but the crew has just left it"


def test_a_ship_that_a_wild_landing_has_crippled_still_makes_for_the_yard():
    game = spacefarers().do(flying.land, "5Nx0E").set(damage="navigation down", hits=1)
    assert advised(game) == "leg Starport"


def test_a_signal_comes_before_the_way_on_but_after_a_rest_and_not_with_three_jobs():
    game = with_offers(errand("Beacon", "offer: orbit")).travel("Dour").queue(signal=1).press_main()
    assert game.main.label == "Listen" and condition(game, ANA, Health.HURT).main.label.startswith("Rest")
    condition(game, ANA, Health.FIT)
    for title in ("One", "Two", "Three"):
        hire(game, None, None, title)
    assert emphasis_of(game, "Listen") is Emphasis.PLAIN


def test_a_vehicle_that_only_a_gamble_could_fetch_is_not_abandoned_on_advice():
    game = landed(uwp="A6A0000-0", hex="0101").world("Next", hex="0102").set(party_at="1Nx0E").do(vehicles.walk)
    game = skilled(game, pilot=3, swn_navigation=9).set(party_at="ship").travel("Next")
    assert game.main is None and "leg ITV" in names(game) and "leaves" in figures_of(game, "leg Next")


# Trips


def test_a_party_afield_goes_back_for_the_ship_only_if_that_is_safer_than_going_on():
    def advice_for(pilot, weather):
        game = skilled(landed(weather=weather).settings(hardship=True).fit(kind=Mode.FOOT), pilot=pilot)
        game = with_sites(game, Mine="0.05Nx0E").set(party_at="0.001Nx0E", batteries=1)
        return advised(skilled(game, quantum_mechanics=31).travel("Mine"))

    assert [advice_for(9, "none"), advice_for(-3, "moderate")] == ["to Mine"] * 2
    assert advice_for(9, "moderate") in ("teleport", "home")


def test_a_service_comes_before_any_trip_unless_it_would_only_unload():
    game = with_sites(landed(), Hut="0.2Nx0E").travel("Hut")
    assert game.set(cargo="Gold", amount=1).main.label.startswith("Sell")
    assert advised(game.set(ship_at="0.1Nx0E")) == "to Hut"
    assert advised(game.set(fuel=90)) == advised(game.set(fuel=100, hit_points=900)) == "service ITV"


def test_a_wounded_walker_who_will_probably_not_last_is_told_to_stop_and_is_then_picked_up():
    game = landed(weather="very violent").settings(hardship=True).fit(kind=Mode.FOOT).set(party_at="1Nx0E")
    game.queue(hourly=[60]).start("ship").do(hour.advance)
    assert condition(game, ANA, Health.BADLY_HURT).main.label == "Stop here"
    assert advised(game.press_main()) == "pick_up"


def test_a_wounded_walker_in_calm_weather_walks_on():
    game = landed().settings(hardship=True).fit(kind=Mode.FOOT).set(party_at="0.2Nx0E").start("ship").do(hour.advance)
    assert condition(game, ANA, Health.BADLY_HURT).main.label == "Next hour"


def test_a_trip_whose_fuel_gives_out_is_not_urged_on():
    game = landed().start("3Nx0E", 60).do(hour.advance)
    assert game.main.label == "Next hour" and game.set(fuel=1, reserve=0).main.label == "Stop here"
    warned = landed().set(fuel=10).do(simulation.set_out, TripRequest("9Nx0E", 60)).do(hour.advance)
    assert warned.main is None and emphasis_of(warned, "Stop here") is Emphasis.PLAIN


@pytest.mark.parametrize("weather", ["none", "calm", "moderate"])
def test_nine_trips_in_ten_stay_under_the_figure_for_fuel_and_the_plan_gives_the_same(weather):
    def ready(seed):
        game = with_sites(skilled(landed(weather=weather, random=Random(seed)), vehicle_piloting=45), Mine="0.9Nx0E")
        game.queued = []
        return game

    game = ready(0).do(waiting.wait, 3 * DAY)
    (planned, *_) = planning.plan_trip(game.public, game.tables, TripRequest("Mine")).forecasts
    assert figures_of(game, "to Mine").startswith(f"90 km {planned.likely_max_fuel}%")
    burned = []
    for seed in range(60):
        trial = press(ready(seed), "to Mine")
        finish(trial, "run")
        burned.append(100 - trial.vehicle.fuel)
    assert sum(fuel <= planned.likely_max_fuel for fuel in burned) >= 54 and planned.likely_max_fuel <= max(burned)


def test_a_trip_that_sometimes_runs_dry_gives_no_figure_but_its_odds():
    game = with_sites(landed().set(fuel=30), Mine="2Nx0E")
    assert re.match(r"200 km dry \d0%", figures_of(game, "to Mine"))


def test_a_ship_that_is_out_in_the_system_has_nothing_to_warn_of():
    game = spacefarers().travel("Anvil")
    game.ship.berth = InSystem(3)
    assert not warnings(game)
