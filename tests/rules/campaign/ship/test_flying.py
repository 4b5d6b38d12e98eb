import pytest

from rules.campaign import Emphasis
from rules.campaign.crew.state import Health
from rules.campaign.navigation import courses
from rules.campaign.setup import charting
from rules.campaign.ship import flying, repairs
from rules.campaign.teleports import teleporting
from rules.campaign.transit import hour
from rules.campaign.worlds.whereabouts import is_in_orbit, is_with_ship, parked_here
from rules.core import Refusal
from tests.support.expedition import ANA, BO, Expedition, condition, labels, landed, stricken
from tests.support.situations import over_kettle, waiting_for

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


def test_a_landing_is_highlighted_unless_the_party_is_on_its_way():
    game = condition(landed().seat(BO), BO, aboard=True).start("900 km north").do(flying.takeoff, by=BO)
    assert {emphasis for _, emphasis in landings(game)} == {Emphasis.SPARE}
    first, *others = landings(condition(game, ANA, Health.DOWN))
    assert first == ("Land by the party", Emphasis.MAIN) and {emphasis for _, emphasis in others} == {Emphasis.PLAIN}


def test_a_world_with_no_places_has_a_plain_landing():
    game = Expedition(example=False).world(uwp="X600000-0").seat(BO)
    assert landings(game) == [("Land", Emphasis.MAIN), ("Land at…", Emphasis.PLAIN)]


def test_someone_aboard_can_rescue_the_downed_without_the_gm():
    game = stricken()
    assert game.public.is_waiting
    game.queue(takeoff=[6, 6], landing=[6, 6]).press("Call the ship", by=BO)
    assert is_with_ship(game.public) and not game.public.choices


def test_failed_landings_count_toward_familiarity_for_that_pilot_only():
    game = over_kettle(pilot=4).settings(bump=False).queue(landing=[1, 1], hit=[4, 4]).do(flying.land)
    assert "familiar" not in game.said
    assert "+ 2 familiar" in game.do(flying.takeoff).do(flying.land).said
    assert "familiar" not in game.world("Other").do(charting.go, "Other").do(flying.land).said


def test_declared_bad_weather_is_heavy_and_stays_in_force():
    game = over_kettle().queue(landing=[6, 6]).do(flying.land, None, True)
    assert "Declared by GM" in game.said
    assert game.start("10 km north").rolled == ["terrain", "piloting"] and game.party.weather.severity == "heavy"


def test_a_take_off_that_loses_its_drive_stays_on_the_ground():
    game = over_kettle().set(ship_at="5Nx5E").queue(takeoff=[1, 1], hit=[1, 2]).do(flying.takeoff)
    assert str(game.ship.at) == str(game.party.at) == "5Nx5E"
    with pytest.raises(Refusal, match="no working maneuver drive"):
        game.do(flying.takeoff)


def test_the_ship_lifts_without_the_party_only_on_the_gms_word():
    game = over_kettle().set(ship_at="5Nx5E", party_at="6Nx5E")
    with pytest.raises(Refusal, match="away from the ship"):
        game.do(flying.takeoff, by=ANA)
    assert is_in_orbit(game.do(flying.takeoff, True).public) and game.party.at


def test_a_vehicle_left_aboard_comes_back_down_with_a_grounded_ship():
    game = over_kettle(pilot=1).set(ship_at="5Nx5E", batteries=1).queue(takeoff=[1, 1], hit=[1, 2]).do(flying.takeoff)
    game.do(teleporting.teleport, None, "6Nx5E").press("Maneuver")
    assert str(parked_here(game.public)) == "5Nx5E"
