import pytest

from bot.cards.card import Colour
from bot.cards.public import status
from bot.game.session import View
from rules.campaign import Button, Emphasis, PublicState
from rules.campaign.crew.state import Health
from rules.campaign.ice import ice_travel
from rules.campaign.navigation.state import Course
from rules.campaign.party.state import Parked, Supplies
from rules.campaign.transit import hour, runs
from rules.core import unmarked
from rules.systems.spike.drill import Mishap
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Mode, Terrain
from rules.systems.starflight.trip import Ending
from rules.systems.traveller.book import Component
from tests.support.expedition import ANA, BO, Expedition, condition, landed
from tests.support.situations import SKIES, four_crabs_met, on_ice, stranded

SHIP = "The ship is landed at 0Nx0E on Dust."


def lines(game):
    return list(map(unmarked, status.whereabouts(game.public)))


def card(game):
    return status.card(View(7, 12, game.public, [1], [], None, [[Button("stop", "Stop", print, Emphasis.SECONDARY)]]))


def test_with_no_world_the_status_says_how_to_add_one():
    [line] = status.whereabouts(PublicState("Test"))
    assert "`/world add`" in line


def test_a_party_in_space_is_wherever_its_ship_is():
    assert lines(Expedition(example=False).world()) == ["The ship is in orbit of Dust."]


def test_a_party_on_the_ground_is_placed_before_its_ship():
    assert lines(landed().set(party_at="1Nx1E")) == ["The party is at 1Nx1E, in the ITV.", SHIP]


def test_a_trip_gives_its_hour_goal_and_speed():
    game = landed().start("6Nx0E", 60)
    assert lines(game) == ["Setting out · At 0Nx0E in the ITV, bound for 6Nx0E at 60 km/h.", SHIP]
    assert lines(game.do(hour.advance))[0].startswith(f"Hour 1 · At {game.party.at} in the ITV")


def test_a_lost_party_is_given_no_position():
    game = landed()
    game.party.lost = Course(60, Point(4, 4))
    assert lines(game) == ["Lost, about halfway to 4Nx4E.", SHIP]


def test_a_trips_end_is_told_while_the_party_stands_where_it_ended():
    game = landed().start("1Nx0E", 60).do(runs.run)
    assert lines(game)[0] == "Arrived in Hour 2 · The party is at 1Nx0E, in the ITV."
    game.party.at = Point(2, 2)
    assert lines(game)[0] == "The party is at 2Nx2E, in the ITV."


def test_a_trip_stopped_before_its_first_hour_is_not_told():
    game = landed().start("1Nx0E", 60)
    game.trip.ending = Ending.STOPPED
    assert lines(game)[0].startswith("The party is at")


def test_a_party_is_stranded_only_while_it_sits_in_a_vehicle_that_cannot_move():
    game = stranded()
    assert lines(game)[0] == f"Stranded in Hour 1 · The party is at {game.party.at}, in the ITV, which is out of fuel."
    game.party.parked = Parked(1, "Dust", game.party.at)
    assert lines(game)[0] == f"The party is at the ITV ({game.party.at}), on foot."
    game.party.parked = None
    game.vehicle.fuel = 50
    assert lines(game)[0] == f"The party is at {game.party.at}, in the ITV."


def test_the_ice_underfoot_is_described_only_on_the_ground():
    game = on_ice().start("6Nx0E", 20).do(hour.advance)
    assert lines(game)[1] == f"Ahead lies {ice_travel.current_ground(game.party).describe(is_airless=False)}."
    game.party.last_trip = None
    game.party.at = None
    assert lines(game) == [SHIP]


def test_the_wounded_and_those_who_stay_aboard_are_named():
    game = condition(condition(landed().seat(BO), ANA, Health.BADLY_HURT), BO, aboard=True)
    assert lines(game)[2:] == ["Ana is badly hurt.", "Staying aboard: Bo."]


def test_at_the_ship_supplies_are_those_that_the_party_would_leave_with():
    game = landed()
    game.party.supplies = Supplies(in_packs=3)
    assert lines(game)[2:] == ["Away from the ship, the party's supplies will last 3 days."]
    game.party.at = Point(1, 1)
    assert lines(game)[2:] == []


@pytest.mark.parametrize(("at", "where"), [(Point(1, 1), "parked at 1Nx1E on Grit"), (None, "aboard the ship")])
def test_a_vehicle_that_was_left_is_placed_with_its_fuel(at, where):
    game = landed().set(fuel=40)
    game.party.parked = Parked(2, "Grit", at)
    assert lines(game)[2:] == [f"The ITV is {where}. Fuel 40%."]


def test_the_card_has_whereabouts_gauges_small_print_and_spare_buttons():
    made = card(landed())
    place, gauges, awaited = made.blocks
    assert place.splitlines() == ["### Test", "The party is at Starport (0Nx0E), in the ITV.", SHIP]
    assert gauges.splitlines()[-2:] == ["Purse 0 MU", "-# Day 1, 00:00 · M-drive 1, star drive 1"]
    assert awaited == ""
    assert [control.label for control in made.rows[0]] == ["Stop", "GM screen"]
    assert made.colour is Colour.PLAIN


def test_the_card_adds_an_alarm_the_objective_the_distance_batteries_and_a_hold():
    game = landed().set(batteries=2).start("6Nx0E", 60)
    game.public.objective = "Find the *vault*"
    game.public.pause_reason = ""
    game.ship.faults = {Mishap.LIFE_SUPPORT_DOWN: 1, Component.JUMP: 1}
    made = card(game)
    place, gauges, awaited = made.blocks
    assert place.startswith("🚨 **Life support down.**")
    assert "### Test\n🎯 Find the \\*vault\\*\n" in place
    assert gauges.endswith("-# 600 km to go · Day 1, 00:00 · M-drive 1, star drive 0 · 2 batteries")
    assert "On hold" in awaited
    assert made.colour is Colour.BAD


def gauges(game):
    return {name: unmarked(text) for name, text in status.gauges(game.public).items()}


def test_a_party_at_rest_in_its_vehicle_reads_fuel_hold_hull_and_purse():
    assert gauges(landed().set(fuel=50, hit_points=640)) == {
        "fuel": "▰▰▰▰▱▱▱▱ Fuel 50%",
        "hold": "Hold: 50.0 m³ free",
        "hull": "ITV: 640/1,000 HP",
        "purse": "Purse 0 MU",
    }


def test_a_party_on_foot_has_no_gauges_for_a_vehicle():
    parked = landed()
    parked.party.parked = Parked(1, "Dust", Point(1, 1))
    assert list(gauges(parked)) == ["purse"]
    assert list(gauges(landed().fit(kind=Mode.FOOT))) == ["purse"]


def test_a_ship_that_counts_its_fuel_has_a_gauge_that_is_told_from_the_vehicles():
    game = landed()
    game.ship.fuel_tank = 4
    game.ship.add_fuel(-1)
    assert gauges(game)["tank"] == "Ship's fuel 3/4 loads"
    assert gauges(game)["fuel"].endswith("Fuel 100% (ITV)")


@pytest.mark.parametrize(
    ("climate", "terrain", "sky", "at", "line"),
    [
        ("none", Terrain.EASY, None, Point(0, 0), "Easy terrain."),
        ("calm", Terrain.EASY, SKIES["c"], Point(0, 0), "Clear sky, easy terrain."),
        ("calm", None, SKIES["c"], Point(0, 0), "Weather: clear sky."),
        ("none", None, SKIES["c"], Point(0, 0), None),
        ("calm", None, None, Point(0, 0), None),
        ("calm", Terrain.EASY, SKIES["c"], None, None),
    ],
)
def test_conditions_are_read_on_the_ground_as_far_as_they_are_known(climate, terrain, sky, at, line):
    game = landed(weather=climate)
    game.party.terrain = terrain
    game.party.weather = sky
    game.party.at = at
    assert gauges(game).get("conditions") == line


def test_a_trip_reads_its_progress_time_and_distance():
    game = landed().start("600 km north", 60).set(minutes_left=300)
    game.trip.done = 0.25
    assert gauges(game)["trip"] == "▰▰▱▱▱▱▱▱ 5 h left"
    assert status.distance_to_go(game.public) == "450 km to go"


def test_no_distance_is_given_with_no_trip_or_while_a_find_is_open():
    assert status.distance_to_go(landed().public) == ""
    assert status.distance_to_go(four_crabs_met().public) == ""


def test_damage_counts_repeated_hits_and_says_if_the_ship_cannot_fly():
    game = landed()
    game.ship.faults = {Component.HULL: 2, Component.HOLD: 1}
    assert gauges(game)["damage"] == "Ship damage: Hull ×2, Hold"
    game.ship.faults = {Component.EXPLODE: 1}
    assert gauges(game)["damage"] == "Ship damage: Wrecked. It cannot fly."


def test_supplies_are_read_only_away_from_the_ship():
    game = landed()
    game.party.supplies = Supplies(in_packs=3)
    assert "supplies" not in gauges(game)
    game.party.at = Point(1, 1)
    assert gauges(game)["supplies"] == "Supplies 3 days"


def test_a_card_is_blue_while_all_is_well_and_amber_for_a_choice():
    assert status.colour(landed().start("9Nx0E").do(hour.advance).public) is Colour.PLAIN
    assert status.colour(four_crabs_met().public) is Colour.WAITING


def test_a_card_is_red_with_life_support_down_even_while_a_choice_is_open():
    game = four_crabs_met()
    game.ship.add_fault(Mishap.LIFE_SUPPORT_DOWN)
    assert status.colour(game.public) is Colour.BAD


def test_a_card_is_red_while_the_party_is_lost():
    game = landed()
    game.party.lost = Course(60)
    assert status.colour(game.public) is Colour.BAD


def test_a_card_is_red_for_a_vehicle_in_trouble_only_while_the_party_is_in_it():
    game = landed().set(fuel=0, reserve=0)
    assert status.colour(game.public) is Colour.BAD
    game.party.parked = Parked(1, "Dust", Point(1, 1))
    assert status.colour(game.public) is Colour.PLAIN
