"""Getting the wounded and the lost home, and what a player's word does not change."""

import pytest

from rules.campaign import Emphasis
from rules.campaign.checks import Needs
from rules.campaign.crew import health, roster
from rules.campaign.crew.state import Health
from rules.campaign.navigation import courses
from rules.campaign.party import vehicles
from rules.campaign.setup import charting
from rules.campaign.ship import flying, repairs
from rules.campaign.transit import hour
from rules.campaign.undo import changes_play, with_setup
from rules.campaign.worlds.whereabouts import is_in_orbit, is_with_ship
from tests.support.expedition import ANA, BO, GM, Expedition, condition, labels, landed, member, stricken

FAILED_LIFT = {"takeoff": [1, 1], "hit": [3, 3]}


def waiting_for(game):
    return [choice.subject.kind for choice in game.public.choices]


def test_at_the_ship_the_wounded_never_wait_for_the_gm():
    game = stricken().press("Call the ship", by=BO).do(flying.takeoff, by=BO).do(flying.land, by=BO)
    assert not waiting_for(game) and "Rest and heal" in labels(game)
    assert not waiting_for(game.queue(wounded=1).do(health.wound_someone))


def test_a_failed_rescue_keeps_the_gm_awaited_and_the_crew_can_finish_it():
    game = stricken().queue(**FAILED_LIFT).press("Call the ship", by=BO)
    assert is_in_orbit(game.public) and waiting_for(game) == ["casualty", "bump"]
    game.press("Take the Hull hit", by=BO)
    assert waiting_for(game) == ["casualty"]
    assert is_with_ship(game.press("Land by the party", by=BO).public) and not waiting_for(game)


def test_a_rescue_that_leaves_the_ship_grounded_at_a_yard_can_be_mended_and_tried_again():
    game = stricken().settings(bump=False).queue(takeoff=[1, 1], hit=[1, 2]).press("Call the ship", by=BO)
    assert waiting_for(game) == ["casualty"] and not game.ship.has_thrust
    game.do(repairs.quote, "maneuver", by=BO).press("Pay and repair", by=BO)
    assert is_with_ship(game.press("Call the ship", by=BO).public)


def test_a_ship_in_orbit_can_land_for_a_party_that_goes_down_on_its_way():
    game = condition(landed().seat(BO), BO, aboard=True).start("900 km north").do(hour.hour).do(flying.takeoff, by=BO)
    landing = next(offer for offer in condition(game, ANA, Health.DOWN).offers(BO) if "by the party" in offer.label)
    assert landing.emphasis is Emphasis.MAIN
    assert is_with_ship(game.press("Land by the party", by=BO).public) and not waiting_for(game)


@pytest.mark.parametrize("from_orbit", [False, True])
def test_a_lost_party_can_be_fetched(from_orbit):
    game = condition(landed().seat(BO), BO, aboard=True).queue(navigate=1).do(courses.surface, "300 km north", None)
    assert game.party.lost
    if from_orbit:
        game.do(flying.takeoff, by=BO).do(flying.land, "9Nx9E", by=BO).do(flying.takeoff, by=BO)
        assert game.party.lost
    game.press("Land by the party" if from_orbit else "Call the ship", by=BO)
    assert is_with_ship(game.public) and not game.party.lost and "Take off" in labels(game)


def test_a_players_condition_is_declared_and_withdraws_no_ruling():
    game = condition(stricken(), ANA, Health.FIT)
    assert "Declared by Ana: fit" in game.said and waiting_for(game) == ["casualty"]
    assert waiting_for(game.world("Far").do(roster.remove, by=ANA)) == ["casualty"]
    assert "Declared" not in stricken().said


def test_the_gms_ruling_stands_until_nobody_in_the_party_is_down():
    game = condition(landed().seat(BO).set(party_at="1Nx1E"), ANA, Health.DOWN)
    condition(game, BO, Health.DOWN).do(roster.update, "Bo", None, None, {}, Health.FIT)
    assert waiting_for(game) == ["casualty"] and "hang on" in labels(game, GM)


@pytest.mark.parametrize("leave", [{"by": ANA}, {"name": "Ana"}])
@pytest.mark.parametrize("state", [Health.HURT, Health.DOWN])
def test_leaving_and_rejoining_heals_nobody(leave, state):
    game = condition(landed(), ANA, state).do(roster.remove, **leave).do(roster.join, by=BO)
    assert "still" not in game.said and "Ana" not in repr(game.public.crew)
    assert f"Zed joins the crew, still {state}" in game.do(roster.join, "Zed", by=ANA).said
    assert (member(game, "Zed").health, member(game, "Bo").health, game.public.crew.former) == (state, "fit", [])


def test_only_a_player_who_is_the_worse_for_wear_is_remembered():
    game = landed().do(roster.add, "Cook").do(roster.update, "Cook", None, None, {}, Health.HURT)
    assert game.do(roster.remove, "Cook").do(roster.remove, by=ANA).public.crew.former == []


def test_leaving_is_set_up_and_taking_back_the_wound_reaches_someone_who_has_left():
    game = landed()
    fit = game.state
    hurt = condition(game, ANA, Health.HURT).state
    gone = game.do(roster.remove, by=ANA).state
    assert not changes_play(hurt, gone) and not changes_play(gone, game.do(roster.join, by=ANA).state)
    assert [each.health for each in with_setup(fit, gone).public.crew.former] == ["fit"]


def landings(game):
    return [(offer.label.split(" (")[0], offer.emphasis) for offer in game.offers(BO) if offer.label.startswith("Land")]


def test_a_landing_is_highlighted_unless_the_party_is_on_its_way():
    game = condition(landed().seat(BO), BO, aboard=True).start("900 km north").do(flying.takeoff, by=BO)
    assert {emphasis for _, emphasis in landings(game)} == {Emphasis.SPARE}
    first, *others = landings(condition(game, ANA, Health.DOWN))
    assert first == ("Land by the party", Emphasis.MAIN) and {emphasis for _, emphasis in others} == {Emphasis.PLAIN}


def test_a_world_with_no_places_has_a_plain_landing():
    game = Expedition(example=False).world(uwp="X600000-0").seat(BO)
    assert landings(game) == [("Land", Emphasis.MAIN), ("Land at…", Emphasis.PLAIN)]


def test_a_party_that_is_down_does_not_set_out_until_it_is_helped():
    game = stricken()
    assert not Needs().are_met(game.public) and Needs(party=False).are_met(game.public)


def test_going_to_another_world_brings_the_parked_vehicle():
    game = landed().world("Moon").do(vehicles.walk).set(party_at="1Nx1E")
    assert game.party.parked and game.do(charting.go, "Moon").party.parked is None
