from copy import copy

import pytest

from rules.campaign import buttons
from rules.campaign.crew import roster
from rules.campaign.crew.duty import party_members
from rules.campaign.jumps import drills, jumping
from rules.campaign.party import vehicles
from rules.campaign.setup import configuring, world_editing
from rules.campaign.ship import flying
from rules.campaign.worlds.locations import parked_vehicle_point
from rules.core import Refusal
from rules.systems.starflight.grid import Point
from tests.support.expedition import ANA, BO, GM, Expedition, condition, labels, landed, member, spacefarers
from tests.support.situations import button, has_line, spacer, stranded


def test_the_ship_leaves_the_world_without_the_party_only_if_the_gm_says_so():
    game = stranded().world("Far").do(flying.takeoff, by=ANA)
    with pytest.raises(Refusal, match="surface"):
        game.do(drills.drill, "Far", 1)
    game.press("Let the ship leave").do(drills.drill, "Far", 1).do(jumping.arrive).do(flying.land, None, False)
    assert [each.name for each in party_members(game.public)] == ["Ana"]
    assert "Bo rejoins" in game.do(world_editing.go_to_world, "Dust").do(flying.land, None, False).said


def test_the_gm_can_send_fuel_whatever_the_port_asks():
    game = spacer().do(configuring.set_ship, {"fuel": 0})
    assert game.public.purse > 1000 and game.press("Send fuel").ship.fuel == game.ship.fuel_tank


def overhead():
    """Ana is on the ground, and Bo has the ship in orbit."""
    return condition(landed().seat(BO), BO, aboard=True).set(party_at="1Nx1E").do(flying.takeoff, by=BO)


def agenda(game):
    return " ".join(buttons.agenda(game.state))


def test_the_gm_is_told_of_a_crippled_ship_and_can_mend_it():
    game = spacefarers().set(damage="hull", hits=1)
    assert not agenda(game)
    assert has_line(agenda(game.set(damage="drive down", hits=1)), "crippled", "Drive down") and "Hull" not in agenda(
        game
    )
    assert game.press("Free repair: Drive down").ship.faults == {"hull": 1}
    assert "Drive repaired." in game.said


@pytest.mark.parametrize(
    ("ports", "ship", "words"),
    [
        ("AA", {"fuel": 0}, "no fuel"),
        ("X A", {"fuel": 1}, "little fuel"),
        ("XA", {"fuel": 1}, ""),
        ("XA", {"fuel_tank": 0}, ""),
    ],
)
def test_the_gm_is_told_of_a_ship_without_the_fuel_to_go_anywhere(ports, ship, words):
    game = spacefarers(ports, **ship)
    assert words in agenda(game) and bool(agenda(game)) == ("Send fuel" in labels(game, GM)) == bool(words)


def test_no_fuel_is_sent_to_a_ship_that_can_skim_it_unless_it_is_in_deep_space():
    game = spacefarers(fuel=0).do(world_editing.change_world, None, {"gas_giants": "1"}, None, None)
    assert "Send fuel" not in labels(game, GM)
    assert "tank" in game.set(light_years=1).press("Send fuel").said and game.ship.fuel == 4


def test_no_fuel_is_sent_to_a_full_tank_or_a_ship_with_no_world():
    assert "Send fuel" not in labels(spacefarers("X A").set(damage="jump", hits=1), GM)
    assert "Send fuel" not in labels(
        Expedition(example=False).do(configuring.set_ship, {"fuel_tank": 4, "fuel": 0}), GM
    )


def test_a_party_that_is_left_keeps_its_vehicle_and_those_aboard_become_the_party():
    game = overhead().press("Let the ship leave")
    assert has_line(game.said, "Ana", "wait", "Dust") and parked_vehicle_point(game.public) == Point(1, 1)
    assert member(game, "Bo").left_on is None and not member(game, "Bo").aboard
    assert game.party.at is None and game.public.beat == game.turn
    assert "Ana rejoins" in game.do(flying.land).said and member(game, "Ana").left_on is None


def test_walkers_who_are_left_leave_the_vehicle_where_they_parked_it():
    game = overhead().do(vehicles.walk).set(party_at="2Nx2E").press("Let the ship leave")
    assert parked_vehicle_point(game.public) == Point(1, 1)


def test_leaving_the_party_is_offered_only_in_orbit_with_someone_in_each_place_and_no_trip():
    game = overhead()
    others = [
        copy(game).do(flying.land, "9Nx9E"),
        copy(game).set(au=0),
        copy(game).start("900 km north"),
        copy(game).do(roster.update, "Bo", None, None, {}, None, False),
        copy(game).do(roster.update, "Ana", None, None, {}, None, True),
    ]
    assert button(game, f"leave{game.public.beat}", GM)
    assert [button(other, f"leave{other.public.beat}", GM) for other in others] == [None] * 5


def test_no_fuel_is_sent_into_a_jump():
    assert "Send fuel" not in labels(spacefarers(fuel=1).do(drills.drill, "Brill"), GM)
