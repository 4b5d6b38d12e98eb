from dataclasses import replace

import pytest

from bot.cards.card import Colour
from bot.cards.public import plans
from rules.campaign.forecasts.planning import Detour, Forecast, Landing, Plan
from rules.campaign.setup.state import Settings
from rules.campaign.transit.simulation import SimulatedTrip
from rules.systems.starflight.trip import Plot

USUAL = SimulatedTrip(arrived=True, hours_played=2, minutes=121, fuel=20, damage=0, ran_dry=False)
PORT = Landing("Port", 0.97)
RUINS = Landing("Ruins", 0.58)


def runs(number, **changes):
    return [replace(USUAL, **changes)] * number


def drive(played, speed=60, supplies=None):
    return Forecast(speed, (Plot(120, 30), Plot(120, 30)), played, 105, supplies, 25)


def walk(played, supplies=None):
    return replace(drive(played, 4, supplies), fuel_aboard=None)


def card(*outlooks, landings=(), **changes):
    return plans.card(Plan("Ruins", 120, list(outlooks), list(landings), Settings(), **changes))


def told(outlook, **changes):
    """The lines about one speed, below its chance of arriving."""
    return card(outlook, **changes).blocks[1].splitlines()[1:]


@pytest.mark.parametrize(
    ("share", "number", "words"),
    [
        (0, 5, "0 in 5"),
        (1, 5, "5 in 5"),
        (0.39, 10, "4 in 10"),
        (7 / 19, 19, "7 in 19"),
        (0.37, 20, "about 40%"),
        (0.34, 99, "about 30%"),
        (0.34, 100, "about 35%"),
        (0.32, 400, "about 30%"),
        (0, 20, "under 10%"),
        (0.04, 50, "under 10%"),
        (0.06, 50, "about 10%"),
        (0.94, 50, "about 90%"),
        (0.96, 50, "over 90%"),
        (0.02, 100, "under 5%"),
        (0.03, 100, "about 5%"),
        (0.97, 100, "about 95%"),
        (0.98, 100, "over 95%"),
        (1, 400, "over 95%"),
    ],
)
def test_a_chance_is_a_count_under_20_runs_in_tenths_under_100_and_then_in_twentieths(share, number, words):
    assert plans.rough_chance(share, number) == words


@pytest.mark.parametrize(
    ("minutes", "words"),
    [
        (0, "0 min"),
        (2, "2 min"),
        (3, "5 min"),
        (62, "1 h"),
        (63, "1 h 5 min"),
        (174, "2 h 55 min"),
        (187, "3 h"),
        (188, "3 h 15 min"),
        (584, "9 h 45 min"),
        (629, "10 h"),
        (631, "11 h"),
        (3 * 24 * 60 + 100, "3 d 2 h"),
        (87 * 24 * 60 + 7 * 60, "87 d"),
    ],
)
def test_a_time_is_to_five_minutes_under_3_hours_to_a_quarter_under_10_and_then_to_the_hour_or_day(minutes, words):
    assert plans.rough_time(minutes) == words


def test_a_drive_gives_the_median_and_the_bad_case_with_damage_to_two_figures():
    played = runs(90, damage=123) + runs(10, minutes=200, fuel=90, damage=1678)
    likely, bad = told(drive(played))
    assert likely == "Likely: 2 h · up to 25% fuel · 120 damage"
    assert bad.startswith("-# Bad case: 3 h 15 min · 1700 damage")
    # Only two trips at 20% fit in the tank, which is 0.9 × 0.9.
    assert bad.endswith("there and back: about 80%")


def test_a_drive_home_says_nothing_of_the_way_back():
    assert told(drive(runs(20)), is_homeward=True) == [
        "Likely: 2 h · up to 25% fuel · no damage",
        "-# Bad case: 2 h · no damage",
    ]


def test_a_walk_gives_only_its_times():
    assert told(walk(runs(18) + runs(2, minutes=300))) == ["Likely: 2 h, with camps", "-# Bad case: 5 h"]


def test_under_ten_runs_cannot_tell_a_bad_case():
    assert told(walk(runs(9))) == ["Likely: 2 h, with camps"]
    assert told(drive(runs(9))) == ["Likely: 2 h · up to 25% fuel · no damage"]
    assert "Bad case" in told(drive(runs(10)))[1]


@pytest.mark.parametrize(
    ("way", "wounded", "words"),
    [(walk, 4, "is too hurt to go on"), (walk, 3, "is unable to go on"), (drive, 4, "is unable to go on")],
)
def test_a_trip_that_never_arrives_blames_wounds_only_if_every_walk_had_them(way, wounded, words):
    played = runs(wounded, arrived=False, is_wounded=True) + runs(4 - wounded, arrived=False)
    assert told(way(played)) == [
        f"The party {words} after about 2 h",
        f"Chance that someone is wounded: {wounded} in 4",
    ]


@pytest.mark.parametrize(
    ("hungry", "eaten", "supplies", "lines"),
    [
        (5, 3, 3, ["**Supplies will not last**: the party has 3 days"]),
        (10, 3, 0, ["**Supplies will not last**: the party has 0 days"]),
        (10, 3, None, ["**Supplies will not last**: the party has 0 days"]),
        (4, 3, 3, ["**Supplies may not last (4 in 10)**: the party has 3 days"]),
        (0, 2, 6, ["It uses about 2 of the party's 6 days of supplies"]),
        (0, 1, 6, []),
        (0, 2, None, []),
    ],
)
def test_supplies_are_mentioned_if_they_may_run_out_or_several_days_are_eaten(hungry, eaten, supplies, lines):
    played = runs(hungry, is_hungry=True, days_eaten=eaten) + runs(10 - hungry, days_eaten=eaten)
    assert told(walk(played, supplies))[2:] == lines


def test_the_chosen_speed_comes_first_and_alone_tells_of_the_haul():
    other = runs(3, haul=900) + runs(3, arrived=False)
    _, chosen, slower, method = card(drive(runs(100, haul=12_345)), drive(other, 40)).blocks
    assert chosen.startswith("**At 60 km/h: over 95% chance of arriving**\n")
    assert chosen.endswith("would sell for about 12,000 MU")
    assert slower.startswith("**Or at 40 km/h: 3 in 6 chance of arriving**\n")
    assert "sell" not in slower
    assert "from 106 simulated trips" in method
    assert "one in ten is worse" in method


@pytest.mark.parametrize(
    ("played", "ending"),
    [
        (runs(19), "as a rough guide."),
        (runs(20), "one in ten is worse than the bad case."),
        (runs(20, arrived=False), "say to take."),
    ],
)
def test_the_small_print_says_how_far_to_trust_the_figures(played, ending):
    method = card(drive(played)).blocks[-1]
    assert method.startswith(f"-# Estimated from {len(played)} simulated trips")
    assert method.endswith(ending)


def test_the_bad_case_is_explained_if_any_speed_arrives():
    assert "one in ten" in card(drive(runs(20, arrived=False)), drive(runs(6), 40)).blocks[-1]


@pytest.mark.parametrize(
    ("arrived", "colour"), [(9, Colour.GOOD), (8, Colour.WAITING), (5, Colour.WAITING), (4, Colour.BAD)]
)
def test_the_colour_follows_the_chance_of_arriving_at_the_chosen_speed(arrived, colour):
    played = runs(arrived) + runs(10 - arrived, arrived=False)
    assert card(drive(played), drive(runs(6), 40)).colour is colour


def test_the_plot_is_a_range_while_conditions_are_unknown_and_a_walk_has_no_planned_time():
    unknown = (Plot(120, 30), Plot(150, 55))
    assert card(drive(runs(1))).blocks[0] == "### Plan for Ruins\n120 km · piloting DC 30 · 2 h if nothing delays it"
    assert (
        card(replace(drive(runs(1)), plots=unknown))
        .blocks[0]
        .endswith("DC 30 to 55 · 2 h to 2 h 30 min if nothing delays it")
    )
    assert card(replace(walk(runs(1)), plots=unknown)).blocks[0].endswith("\n120 km · piloting DC 30 to 55")


def test_from_orbit_the_port_and_the_drive_are_set_against_landing_at_the_goal():
    assert card(drive(runs(1)), landings=[PORT, RUINS]).blocks[1].splitlines() == [
        "Land at Port: **97%** safe, then make the trip below.",
        "Or land at Ruins: **58%** safe, with no trip to make.",
        "120 km · piloting DC 30 · 2 h if nothing delays it",
    ]


def test_why_there_is_no_drive_from_the_port_is_said_unless_the_port_is_the_goal():
    cut_off = card(landings=[PORT, RUINS], refusal="The sea is in the way.")
    assert cut_off.blocks[1].endswith("\n-# From the port: The sea is in the way.")
    assert cut_off.colour is Colour.PLAIN
    assert card(landings=[PORT], refusal="You are there.").blocks[1:] == ["Land at Port: **97%** safe."]


def test_a_detour_is_given_as_part_of_the_distance():
    assert (
        "120 km, including 30 km to go round the sea ·" in card(drive(runs(1)), detour=Detour("the sea", 30)).blocks[0]
    )
