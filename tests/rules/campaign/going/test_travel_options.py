import re
from contextlib import suppress
from dataclasses import replace
from random import Random

import pytest

from rules.campaign import Emphasis, buttons
from rules.campaign.encounters import finds
from rules.campaign.going import advice
from rules.campaign.jumps import drills
from rules.campaign.party import vehicles
from rules.campaign.scenes.definition import Then
from rules.campaign.scenes.state import SceneChoice
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import flying
from rules.campaign.ship.state import InOrbit, InSystem
from rules.campaign.transit import hour, trips
from rules.core import Refusal
from rules.systems.starflight.book import Species
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import FindKind, Mode, Terrain
from rules.systems.starflight.vehicle import Lot
from rules.systems.traveller.book import Component
from tests.support.expedition import labels, landed, spacefarers
from tests.support.frontier import on_the_card, push
from tests.support.promises import Watched
from tests.support.random_player import presser, states
from tests.support.situations import emphasis_of, over_kettle, played, skilled, stranded, waiting_for, with_sites
from tests.support.star_maps import cluster
from tests.support.travel_buttons import (
    advised,
    advised_in_full,
    figures_of,
    name_of,
    names,
    objection,
)


def test_a_landing_is_highlighted_at_a_world_just_reached_and_not_just_after_taking_off():
    game = spacefarers()
    assert advised(game) == "land Starport"
    assert advised(game.press_main()) is None
    assert advised(game.do(flying.takeoff)) is None
    assert advised(game.do(drills.drill, "Brill").press_main()) == "land Starport"


def test_with_no_destination_it_is_the_way_back_and_never_the_place_just_left():
    game = with_sites(landed(), Wreck="0.5Nx0E").start("Wreck").do(hour.advance)
    assert advised(game) == "home"
    assert advised(game.press_main()) is None and "to Wreck" in names(game)


def test_a_journey_is_taken_up_again_after_a_scene_but_not_after_the_crew_called_it_off():
    waylaid = landed().scene("toll", at="0.5Nx0E", then=Then.STOP).start("2Nx0E", 60).do(hour.advance)
    assert advised(waylaid) == "again"
    assert advised(landed().start("2Nx0E", 60).do(hour.advance).do(trips.stop)) == "home"


def test_a_party_that_cannot_drive_home_takes_the_safest_way_and_then_the_quickest():
    game = stranded(aboard=False)
    assert advised(game) == "walk", "without hardship a walk is safe, and one teleport in a hundred is not"
    assert advised(skilled(game, quantum_mechanics=31)) == "teleport"
    assert advised(game.fit(teleporter=False).press_main()) == "home"
    assert advised(game.set(fuel=50)) == "board ITV"
    assert advised(skilled(stranded(), pilot=5)) == "hop"


def test_a_party_with_no_safe_way_back_calls_for_a_pick_up_whatever_its_destination():
    game = spacefarers().settings(hardship=True).fit(teleporter=False).set(ship_at="0Nx0E")
    assert "pick-up" not in labels(game.set(party_at="1Nx0E"))
    assert advised(game.set(party_at="9Nx0E", fuel=1)) == "pick_up"
    assert advised(game.travel("Dour")) == "pick_up" and not waiting_for(game)
    assert advised(game.set(damage="drive down", hits=1, ship_at="1Sx0E").set(party_at="9Nx0E")).startswith("tow")


def test_a_ship_in_orbit_lands_for_its_party_unless_it_has_only_just_left_them():
    assert advised(spacefarers().set(party_at="1Nx0E")) == "land"
    game = spacefarers().set(ship_at="0Nx0E").do(flying.takeoff, True)
    assert advised(game) is None
    assert advised(game.travel("Dour")) == "land"


def test_the_landings_say_what_drive_each_leaves_and_the_safer_leads_if_its_drive_can_be_made():
    game = with_sites(over_kettle(), Near="1Nx0E", Far="60Nx0E").do(
        world_editing.change_world, None, {"uwp": "A460000-9"}, None, None
    )
    assert advised(game.travel("Near")) == "land Starport"
    assert names(game)[:2] == ["land Starport", "land Near"] and figures_of(game, "land Starport").endswith(" km")
    assert advised(game.travel("Far")) is None, "2D 6+ at −4 is a gamble"
    assert advised(skilled(game, pilot=3)) == "land Far"


def test_on_the_ground_it_is_the_drive_or_a_service_first_or_else_the_ship():
    game = with_sites(landed(), Near="1Nx0E", Far="60Nx0E")
    assert advised(game.travel("Near")) == "to Near"
    assert advised(game.set(fuel=5)) == "service ITV"
    assert advised_in_full(game.travel("Far")) == "leg Far: 76%"  # 30/36 to lift, and 33/36 to land
    assert game.press_main().public.destination is None and game.vehicle.fuel == 100


def test_where_a_flight_is_just_as_safe_walkers_take_it_unless_the_walk_is_short():
    game = with_sites(skilled(landed(), pilot=9).fit(kind=Mode.FOOT), Near="0.16Nx0E", Far="0.17Nx0E")
    assert (advised(game.travel("Near")), advised(game.travel("Far"))) == ("to Near", "leg Far")


@pytest.mark.parametrize(
    ("at", "pilot", "teleporter", "expected"),
    [
        ("1Nx0E", 9, False, "to Mine"),  # as safe as the flight, and it leaves the ship where it is
        ("9Nx0E", 9, True, "leg Mine"),  # as safe as the flight, but the fuel would not bring them back
        ("9Nx0E", 0, True, "to Mine"),  # the flight is 76% safe
        ("9Nx0E", 0, False, "leg Mine"),  # which is better than needing a pick-up
        ("20Nx0E", 0, True, "leg Mine"),
    ],
)
def test_a_drive_is_weighed_against_the_flight(at, pilot, teleporter, expected):
    """Very easy terrain takes a percent of the tank for each 15 km."""
    game = skilled(landed(), pilot=pilot).fit(teleporter=teleporter).set(terrain=Terrain.VERY_EASY)
    assert advised(with_sites(game, Mine=at).travel("Mine")) == expected
    assert ("one-way" in labels(game)) == (at == "9Nx0E") and "leg Mine" in names(game)


def test_a_walk_that_the_weather_will_probably_end_says_so():
    game = landed(weather="very violent", uwp="A660000-0").settings(hardship=True).fit(kind=Mode.FOOT)
    assert figures_of(with_sites(game, Mine="0.9Nx0E"), "to Mine") == "90 km trouble"


def test_a_trip_that_leads_away_from_the_destination_is_said_to_and_can_be_stopped_from_its_card():
    def stopping(to):
        game = with_sites(landed(), Mine="2Nx0E", Camp="1Sx0E").start("Mine", 60).do(hour.advance).travel(to)
        return "somewhere else" in game.said, emphasis_of(game, "Stop here")

    assert (stopping("Camp"), stopping("Mine")) == ((True, Emphasis.PLAIN), (False, Emphasis.SECONDARY))


def test_of_two_sites_on_one_spot_the_landing_names_the_destination():
    assert advised(with_sites(spacefarers(), Mine="40Nx0E", Shaft="40Nx0E").travel("Shaft")) == "land Shaft"


def test_what_stops_the_ship_comes_before_the_haul_and_the_haul_before_the_leg():
    game = spacefarers().set(ship_at="0Nx0E").set(cargo="Gold", amount=1).travel("Dour")
    assert advised(game) == "sell"
    assert advised(game.set(damage="navigation down", hits=1)) == "quote_navigation_down"
    assert advised(game.set(cargo="Cobalt", amount=5)) == "patch_navigation_down"


def test_a_crippled_ship_makes_for_this_worlds_yard():
    game = spacefarers().set(damage="navigation down", hits=1)
    assert advised(game) == "land Starport"
    assert advised(game.set(ship_at="1Nx0E")) == "leg Starport"


def test_an_empty_tank_is_filled_by_a_crew_with_nowhere_to_go():
    assert advised(spacefarers(fuel=0).set(ship_at="0Nx0E")) == "refuel"


def met(game, lot):
    return game.do(lambda play: finds.present(play, lot))


def test_a_find_is_taken_unless_that_risks_a_fight_or_the_way_home():
    def driving(fuel=100):
        return landed().set(fuel=fuel).start("3Nx0E", 60).do(hour.advance)

    gold = Lot(FindKind.MINERALS, "Gold", 100)
    rats = Lot(FindKind.LIFEFORMS, "Hill Rat", 2, 5)
    assert advised(met(driving(), gold)) == "take"
    assert advised(met(driving(40), gold)) == "leave"
    assert advised(met(driving(40), Lot(FindKind.CURIO, "Box", 1, named=True))) == "take"
    assert "Gold" in met(met(driving(), rats), gold).main.label
    for is_dangerous, answer in ((False, "take"), (True, "leave")):
        game = met(driving(), rats)
        assert advised(game) == "leave"
        game.public.lore["Hill Rat"] = Species(species="Hill Rat", cubic_metres=0.5, dangerous=is_dangerous)
        assert advised(game) == answer


@pytest.mark.parametrize("dice", [(1, 1), (1, 3), (3, 4), (4, 5), (6, 6)])
def test_the_highlighted_hit_is_one_that_leaves_the_ship_flying(dice):
    game = over_kettle(pilot=3).queue(landing=[1, 1], hit=dice).do(flying.land).press_main()
    assert game.ship.has_thrust and game.ship.spike_drive_now and not game.public.choices


def unadvised(game):
    """Return a card's first button, after checking that it has a reason to highlight none."""
    best = advice.Advice(game.public, game.tables, game.stars).best
    is_warned = "gamble" in str(advice.warnings(game.public, game.tables, game.stars))
    assert game.party.trip or is_warned or best.is_discouraged or game.public.destination.preference, labels(game)
    return next(offer for offer in on_the_card(game) if not offer.menu)


def skim(game, most=600):
    """Press what is highlighted, or the best of the gambles, until the crew is there or the GM is awaited."""
    pressed = []
    while game.public.destination and not any(choice.owner == "gm" for choice in game.public.choices):
        if choice := game.public.find_choice(SceneChoice):  # which has no highlight
            game.do(buttons.apply_defaults, [choice], "Late.")
            continue
        assert len(pressed) < most and objection(game) is None, (pressed[-12:], labels(game))
        offer = game.main or unadvised(game)
        pressed.append(offer.label)
        push(game, offer, presser(game, offer))
    return pressed


def frontier(seed):
    random = Random(seed)
    game = cluster(seed, Watched, worlds=12, side=5, jumps=list(Jumps)[seed % 3], weather="moderate", money=9000)
    game.settings(hardship=True, maps=seed % 4 == 0, upkeep=1000).fit(teleporter=random.random() < 0.5)
    game.do(world_editing.change_world, "W1", {"bio": "40", "minerals": "40"}, None, None)
    return with_sites(game, "W1", Wreck=f"{random.choice([0.3, 2, 30])}Nx1E")


@pytest.mark.parametrize("seed", range(18))
def test_a_crew_that_presses_only_what_is_highlighted_gets_there_or_is_openly_awaiting_the_gm(seed):
    game = frontier(seed)
    with suppress(Refusal):
        game.travel("Wreck on W1")
    if skim(game) and not game.public.choices:
        assert (game.public.world.name, game.party.at) == ("W1", game.public.world.places["Wreck"])


@pytest.mark.parametrize("seed", range(600, 615))
def test_the_highlights_get_the_crew_there_from_wherever_random_play_has_left_it(seed):
    *_, (game, random) = states(seed, 10 + seed % 50)
    with suppress(Refusal):
        game.travel(random.choice(["Home", "Far", "Near"]))
    skim(game)
    assert game.public.destination is None or any(choice.owner == "gm" for choice in game.public.choices)


def step(game):
    best = advice.Advice(game.public, game.tables, game.stars).best
    return best and name_of(game, best.button)


def test_there_is_no_next_step_on_a_trip_or_while_the_party_is_held():
    game = with_sites(landed(), Mast="0.5Nx0E").scene("a", then=Then.WAIT).travel("Mast").set(party_at="0.1Nx0E")
    assert step(game) == "to Mast"
    assert step(game.start("Mast")) is None
    assert step(played(game.do(trips.stop), "a")) is None


def test_a_party_afield_makes_for_the_site_if_it_can_and_otherwise_for_the_ship():
    game = with_sites(landed(), Near="1Nx0E", Far="60Nx0E").set(party_at="0.1Nx0E")
    assert [step(game.travel(to)) for to in ("Near", "Far")] == ["to Near", "home"]


def test_a_ship_out_in_the_system_has_no_landing_to_make():
    for to in ("Anvil", "Mast"):
        game = with_sites(spacefarers(), "Anvil", Mast="1Nx0E").travel(to)
        game.ship.berth = InSystem(3)
        assert step(game) is None


def test_a_world_whose_profile_gives_no_landing_is_the_gms():
    game = spacefarers().do(world_editing.change_world, "Anvil", {"uwp": "A??0000-9"}, None, None)
    assert re.search("Anvil.*atmosphere", game.travel("Anvil").said) and waiting_for(game) == ["no_way"]


def test_a_site_of_the_same_name_on_this_world_is_not_the_destination():
    game = with_sites(with_sites(spacefarers(), "Anvil", Mast="1Nx0E"), "Brill", Mast="1Nx0E")
    assert step(game.travel("Mast on Brill")) == "leg Brill"
    assert "to Mast" in names(game.set(ship_at="0Nx0E"))


def test_a_jump_to_an_unmapped_world_refuels_first_only_with_an_empty_tank():
    steps = [step(spacefarers(fuel=fuel).world("Far").set(ship_at="0Nx0E").travel("Far")) for fuel in (0, 1)]
    assert steps == ["refuel", "takeoff"]


def test_a_crippled_ship_at_the_yard_has_nowhere_to_fly_but_can_still_set_the_party_down():
    def crippled(game):
        game.ship.faults[Component.JUMP] = 3
        return step(game)

    assert crippled(spacefarers().set(ship_at="0Nx0E")) is None
    assert crippled(spacefarers().set(ship_at="5Nx0E")) == "leg Starport"
    far = {"Mast": "60Nx0E"}
    assert crippled(with_sites(spacefarers(), "Anvil", **far).travel("Mast")) == "land Mast"
    assert crippled(with_sites(spacefarers(), "Anvil", **far).set(ship_at="5Nx0E").travel("Mast")) == "leg Mast"
    assert crippled(spacefarers().set(ship_at="5Nx0E").set(party_at="5.1Nx0E")) == "home"
    assert crippled(spacefarers().travel("Brill").do(drills.drill, 2)) == "leg Brill"


def test_a_ship_that_comes_back_lands_by_its_vehicle():
    game = spacefarers().set(ship_at="5Nx0E").do(vehicles.walk)
    game.party.parked = replace(game.party.parked, at=Point(9, 9))
    game.ship.berth = InOrbit()
    game.party.at = None
    game.ship.has_lifted = False
    assert game.press_main().ship.at == Point(9, 9)
