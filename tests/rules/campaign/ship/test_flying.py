from copy import copy

import pytest

from rules.campaign import Emphasis, buttons
from rules.campaign.cargo import purse
from rules.campaign.crew import roster
from rules.campaign.crew.state import Health
from rules.campaign.jumps import drills, jumping
from rules.campaign.navigation import courses
from rules.campaign.navigation.state import Course
from rules.campaign.party import vehicles
from rules.campaign.setup import world_editing
from rules.campaign.ship import flying, repairs
from rules.campaign.teleports import teleporting
from rules.campaign.transit import hour
from rules.campaign.worlds.locations import is_in_orbit, is_with_ship, parked_vehicle_point
from rules.core import HOUR, Refusal
from rules.systems.starflight.grid import Point
from rules.systems.starflight.trip import Ending
from tests.support.expedition import ANA, BO, Expedition, condition, labels, landed, spacefarers, stricken
from tests.support.situations import button, emphasis_of, has_line, mapped, over_kettle, waiting_for, where

FAILED_LIFT = {"takeoff": [1, 1], "hit": [3, 3]}


def landings(game):
    return [(offer.label.split(" (")[0], offer.emphasis) for offer in game.offers(BO) if offer.label.startswith("Land")]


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
    game = (
        condition(landed().seat(BO), BO, aboard=True).start("900 km north").do(hour.advance).do(flying.takeoff, by=BO)
    )
    landing = next(offer for offer in condition(game, ANA, Health.DOWN).offers(BO) if "party" in offer.label)
    assert landing.emphasis is Emphasis.HIGHLIGHT
    assert is_with_ship(game.press("Land by the party", by=BO).public) and not waiting_for(game)


@pytest.mark.parametrize("from_orbit", [False, True])
def test_a_lost_party_can_be_fetched(from_orbit):
    game = (
        condition(landed().seat(BO), BO, aboard=True).queue(navigate=1).do(courses.cross_surface, "300 km north", None)
    )
    assert game.party.lost
    if from_orbit:
        game.do(flying.takeoff, by=BO).do(flying.land, "9Nx9E", by=BO).do(flying.takeoff, by=BO)
        assert game.party.lost
    game.press("Land by the party" if from_orbit else "Call the ship", by=BO)
    assert is_with_ship(game.public) and not game.party.lost and "Take off" in labels(game)


def test_a_landing_is_highlighted_unless_the_party_is_on_its_way():
    game = condition(landed().seat(BO), BO, aboard=True).start("900 km north").do(flying.takeoff, by=BO)
    assert {emphasis for _, emphasis in landings(game)} == {Emphasis.SECONDARY}
    (label, first_emphasis), *others = landings(condition(game, ANA, Health.DOWN))
    assert "party" in label and first_emphasis is Emphasis.HIGHLIGHT
    assert {emphasis for _, emphasis in others} == {Emphasis.PLAIN}


def test_a_world_with_no_places_has_a_plain_landing():
    game = Expedition(example=False).world(uwp="X600000-0").seat(BO)
    assert landings(game) == [("Land", Emphasis.PLAIN), ("Land at…", Emphasis.PLAIN)]


def test_someone_aboard_can_rescue_the_downed_without_the_gm():
    game = stricken()
    assert game.public.is_waiting
    game.queue(takeoff=[6, 6], landing=[6, 6]).press("Call the ship", by=BO)
    assert is_with_ship(game.public) and not game.public.choices


def test_failed_landings_count_toward_familiarity_for_that_pilot_only():
    game = over_kettle(pilot=4).settings(bump=False).queue(landing=[1, 1], hit=[4, 4]).do(flying.land)
    assert "familiar" not in game.said
    assert "+ 2 familiar" in game.do(flying.takeoff).do(flying.land).said
    assert "familiar" not in game.world("Other").do(world_editing.go_to_world, "Other").do(flying.land).said


def test_declared_bad_weather_is_heavy_and_stays_in_force():
    game = over_kettle().queue(landing=[6, 6]).do(flying.land, None, True)
    assert has_line(game.said, "Declared", "GM")
    assert game.start("10 km north").rolled == ["terrain", "piloting"] and game.party.weather.severity == "heavy"


def test_a_take_off_that_loses_its_drive_stays_on_the_ground():
    game = over_kettle().set(ship_at="5Nx5E").queue(takeoff=[1, 1], hit=[1, 2]).do(flying.takeoff)
    assert str(game.ship.at) == str(game.party.at) == "5Nx5E"
    with pytest.raises(Refusal, match="thrusters"):
        game.do(flying.takeoff)


def test_the_ship_lifts_without_the_party_only_on_the_gms_word():
    game = over_kettle().set(ship_at="5Nx5E", party_at="6Nx5E")
    with pytest.raises(Refusal, match="without_party"):
        game.do(flying.takeoff, by=ANA)
    assert is_in_orbit(game.do(flying.takeoff, True).public) and game.party.at


def test_a_vehicle_left_aboard_comes_back_down_with_a_grounded_ship():
    game = over_kettle(pilot=1).set(ship_at="5Nx5E", batteries=1).queue(takeoff=[1, 1], hit=[1, 2]).do(flying.takeoff)
    game.do(teleporting.teleport, None, "6Nx5E").press("Maneuver")
    assert str(parked_vehicle_point(game.public)) == "5Nx5E"


def with_site(game, name, at, hidden=False):
    return game.do(world_editing.edit_site, None, name, at, hidden, None, False)


def with_watch(**world):
    """Ana is out in the wild, and Bo, the worse pilot, has stayed aboard."""
    game = landed(**world).do(roster.update, "Ana", None, None, {"pilot": 3}).seat(BO)
    return condition(game, BO, aboard=True).set(party_at="1Nx1E")


@pytest.mark.parametrize(
    ("dice", "title", "verb", "faults"),
    [([6, 6], "Down", "sets", {}), ([1, 1], "hard landing", "slams", {"hull": 1})],
)
def test_a_landing_puts_ship_and_party_down_and_a_failed_one_costs_a_hit(dice, title, verb, faults):
    game = over_kettle().queue(landing=dice, hit=[3, 3]).do(flying.land, "port", by=ANA)
    assert has_line(game.said, title, "Kettle") and has_line(game.said, f"Ana {verb}", "Starport (0Nx0E)")
    assert game.ship.at == game.party.at == Point(0, 0) and game.ship.faults == faults
    assert "lost" not in game.said and game.public.clock == 0


@pytest.mark.parametrize(
    ("dice", "title", "verb", "faults"),
    [([6, 6], "Take-off", "takes", {}), ([1, 1], "rough take-off", "wrestles", {"hull": 1})],
)
def test_a_take_off_lifts_ship_and_party_and_a_failed_one_costs_a_hit(dice, title, verb, faults):
    game = over_kettle().set(ship_at="0Nx0E").queue(takeoff=dice, hit=[3, 3]).press("Take off", by=ANA)
    assert has_line(game.said, title, "Kettle") and has_line(game.said, f"Ana {verb}", "orbit")
    assert is_in_orbit(game.public) and game.party.at is None and game.ship.faults == faults
    assert "left behind" not in game.said


@pytest.mark.parametrize(("face", "severity"), [(69, "light"), (70, "heavy")])
def test_rolled_landing_weather_is_bad_from_heavy_up_and_stays_in_force(face, severity):
    game = landed(weather="moderate").set(au=0, clock_hours=5).queue(weather=face).do(flying.land, "1Nx1E")
    assert ("− 1 bad weather" in game.said) == (severity == "heavy") and "Declared" not in game.said
    assert game.party.weather.severity == severity and game.secret.weather_face == face
    assert game.party.still_since == 5 * HOUR


@pytest.mark.parametrize(("is_bad", "words"), [(True, "bad weather"), (False, "good weather")])
def test_declared_landing_weather_is_not_rolled(is_bad, words):
    game = over_kettle().queue(landing=[6, 6]).do(flying.land, None, is_bad)
    assert has_line(game.said, "Declared", "GM", words) and "weather" not in game.rolled
    assert ("− 1 bad weather" in game.said) == bool(game.party.weather) == is_bad


def test_a_landing_elsewhere_leaves_the_party_where_it_is_in_its_own_weather():
    game = with_watch().do(flying.takeoff, by=BO).do(flying.land, "9Nx9E", True, by=BO)
    assert game.party.at == Point(1, 1) and game.party.weather is None


def test_a_landing_leaves_a_party_under_way_to_its_trip_and_its_weather():
    game = with_watch().start("900 km north").do(flying.takeoff, by=BO).do(flying.land, "party", True, by=BO)
    assert game.party.trip and game.party.weather.severity == "calm"


def test_a_landing_in_the_cold_tells_the_gm_of_ice_regions():
    assert "/ice region" in landed(surface="frozen").set(au=0).do(flying.land).whispered


def test_a_gm_who_lands_at_a_hidden_site_reveals_it():
    game = with_site(landed().set(au=0), "Vault", "5Nx5E", hidden=True)
    assert has_line(game.do(flying.land, "Vault").said, "down", "Vault (5Nx5E)")


def test_a_landing_points_out_the_nearest_other_site_unless_the_crew_has_a_destination():
    game = with_site(with_site(landed().set(au=0), "Mine", "15Nx0E"), "Wreck", "40Nx0E")
    assert "Mine, 1,500 km away." in copy(game).do(flying.land).said
    assert "Wreck, 2,500 km away." in copy(game).do(flying.land, "Mine").said
    assert "away." not in game.travel("Wreck").do(flying.land).said


def test_a_landing_at_sea_is_refused_with_a_button_for_the_shore():
    game = mapped()
    sea = where(game, -9, -0.05)
    with pytest.raises(Refusal, match="at sea") as refused:
        game.do(flying.land, str(sea))
    game.do(buttons.press, buttons.alternative_key(game.public, refused.value))
    assert game.ship.at not in (None, sea)


@pytest.mark.parametrize("move", ["button", "command"])
def test_a_world_has_its_map_before_the_first_landing(move):
    game = Expedition(example=False).settings(maps=True).world()
    if move == "button":
        game.press("Land at Starport")
    else:
        game.do(flying.land)
    assert game.ship.at and game.public.world.geography


def test_a_landing_gives_the_party_back_a_vehicle_that_it_left_aboard():
    game = landed().set(au=0, batteries=1).do(teleporting.teleport, None, "1Nx1E")
    assert game.press("Land by the party").party.ride


def test_a_party_is_found_only_by_a_landing_beside_it():
    game = (
        condition(landed().seat(BO), BO, aboard=True).queue(navigate=1).do(courses.cross_surface, "300 km north", None)
    )
    assert "longer lost" in game.press("Call the ship", by=BO).said and not game.party.lost


def test_a_hop_is_a_take_off_an_hour_and_a_landing_that_ends_the_trip():
    game = with_watch().start("900 km north").do(hour.advance).do(flying.land, "the party", by=ANA)
    assert "Bo lifts" in game.said and "Bo sets" in game.said
    assert game.trip.ending is Ending.STOPPED and is_with_ship(game.public) and game.public.clock == 2 * HOUR


def test_a_rough_hop_carries_on_unless_its_hit_grounds_the_ship():
    game = with_watch()
    holed = copy(game).queue(**FAILED_LIFT).press("Call the ship", by=BO)
    assert "Bo wrestles" in holed.said and is_with_ship(holed.public) and holed.ship.faults == {"hull": 1}
    game.queue(takeoff=[1, 1], hit=[1, 2]).press("Call the ship", by=BO)
    assert has_line(game.said, "rough take-off", "Dust") and game.public.clock == 0
    assert game.ship.at == Point(0, 0) and game.party.at == Point(1, 1)


def test_only_a_landing_for_a_party_that_is_away_is_a_hop():
    with pytest.raises(Refusal, match="take off"):
        with_watch().do(flying.land, "9Nx9E")
    with pytest.raises(Refusal, match="take off"):
        with_watch().do(flying.land)
    game = with_watch().set(party_at="ship")
    assert not button(game, "hop")
    with pytest.raises(Refusal, match="take off"):
        game.do(flying.land, "party")


def test_those_aboard_lift_alone_when_the_party_is_away():
    game = with_watch().do(flying.takeoff, by=BO)
    assert "Bo takes" in game.said and has_line(game.said, "stays", "1Nx1E") and game.party.at == Point(1, 1)


def test_a_player_leaves_the_party_beside_the_ship_only_with_someone_aboard_to_fly_it():
    with pytest.raises(Refusal, match="aboard:true"):
        landed().do(flying.takeoff, True, by=ANA)
    with pytest.raises(Refusal, match="aboard:true"):
        condition(landed(), ANA, aboard=True).do(flying.takeoff, True, by=ANA)
    game = with_watch().set(party_at="ship")
    assert copy(game).do(flying.takeoff, by=ANA).party.at is None
    assert "Bo takes" in game.do(flying.takeoff, True, by=ANA).said and game.party.at


def test_a_take_off_loads_a_vehicle_parked_beside_the_ship():
    game = landed().do(vehicles.walk)
    assert emphasis_of(game, "Take off") is Emphasis.PLAIN
    assert game.press("Take off", by=ANA).party.parked is None


def test_a_take_off_warns_of_leaving_the_vehicle():
    game = landed().set(party_at="1Nx1E").do(vehicles.walk)
    assert "Take off" not in labels(game)
    takeoff = button(game.set(party_at="ship"), "takeoff")
    assert has_line(takeoff.label, "83%", "ITV") and takeoff.emphasis is Emphasis.DANGER
    assert has_line(game.press("Take off", by=ANA).said, "ITV", "left behind", "1Nx1E")
    assert game.press("Land by the ITV", by=ANA).ship.at == Point(1, 1)


def test_a_party_that_is_lost_is_offered_no_take_off():
    game = landed()
    game.party.lost = Course(60, Point(1, 1))
    assert "Take off" not in labels(game)


def test_calling_the_ship_leads_only_when_it_is_the_safest_way_home():
    game = with_watch().settings(hardship=True).fit(teleporter=False)
    assert button(condition(game, ANA, Health.HURT), "hop").emphasis is Emphasis.PLAIN
    assert button(copy(game).do(vehicles.walk), "hop").emphasis is Emphasis.PLAIN
    assert button(copy(game).start("900 km north"), "hop").emphasis is Emphasis.SECONDARY
    assert button(copy(game).set(hit_points=0, party_at="5Nx0E"), "hop").emphasis is Emphasis.HIGHLIGHT
    game.do(roster.update, "Ana", None, None, {}, Health.FIT).party.supplies.in_vehicle = 0
    assert button(game, "hop").emphasis is Emphasis.HIGHLIGHT


def test_a_landing_button_gives_its_odds_unless_they_are_unknown():
    game = with_site(landed().set(au=0), "Mine", "1Nx1E")
    assert has_line(labels(game), "Starport (100%", "Mine (92%") and "92%" in button(game, "land_at").label
    game.do(world_editing.change_world, None, {"uwp": "A6?0000-0"}, None, None)
    assert has_line(labels(game), "Starport |", "Mine |") and "(" not in button(game, "land_at").label


def test_only_a_ship_on_the_ground_is_offered_a_take_off_and_with_no_warning_if_nothing_is_left():
    game = landed()
    assert emphasis_of(game, "Take off (83% safe)") is Emphasis.PLAIN
    assert "Take off" not in labels(game.do(flying.takeoff))


def test_the_usual_landing_reveals_no_hidden_site_that_happens_to_be_there():
    game = with_site(landed().set(au=0), "Vault", "0Nx0E", hidden=True).do(flying.land)
    assert not game.public.world.sites


def test_a_world_is_described_once_when_the_ship_reaches_its_orbit():
    game = spacefarers().do(drills.drill, "Brill")
    assert "UWP" not in game.said
    assert game.do(jumping.arrive).said.count("UWP C500000-9") == 1 and "class C starport" in game.said
    assert "UWP" not in game.do(purse.adjust, 1, "").said
    assert game.do(world_editing.go_to_world, "Anvil").said.count("UWP A500000-9") == 1


def test_a_world_is_described_to_a_ship_from_its_outer_system_but_not_from_its_ground():
    game = spacefarers().set(ship_at="0Nx0E")
    assert "UWP" not in game.do(flying.takeoff).said
    assert "UWP" not in game.set(au=3).said
    assert "UWP" in game.set(au=0).said


def test_the_gm_is_told_of_ice_regions_over_a_frozen_world():
    game = spacefarers().world("Floe", surface="frozen").do(world_editing.go_to_world, "Floe")
    assert "/ice region" in game.whispered and "/ice region" not in game.said


def test_a_map_is_rolled_by_the_first_move_in_orbit_that_players_see():
    game = Expedition(example=False).settings(maps=True).world()
    assert game.public.world.geography is None
    assert game.seat().public.world.geography


def test_the_orbit_of_another_world_is_an_arrival_wherever_the_ship_was():
    game = spacefarers()
    before = game.public
    assert not flying.has_arrived(before, before)
    assert flying.has_arrived(before, game.do(world_editing.go_to_world, "Brill").public)
