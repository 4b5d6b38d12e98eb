import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign.party import vehicles
from rules.campaign.party.state import Parked
from rules.campaign.setup import configuring, world_editing
from rules.campaign.ship import flying
from rules.campaign.ship.state import InDeepSpace, InJump, InOrbit, InSystem, Landed
from rules.campaign.worlds import locations
from rules.campaign.worlds.locations import is_with_ship
from rules.systems.starflight.grid import Point, wrapped
from tests.support.expedition import ANA, Expedition, landed
from tests.support.situations import SKIES, parked_at


@given(st.floats(-90, 90), st.floats(-180, 180), st.sampled_from(["{}", "the ITV ({})", "THE ITV"]))
def test_the_place_that_a_card_prints_is_the_place(north, east, form):
    game = parked_at(point := wrapped(north, east)).set(au=0).queue(landing=[6, 6])
    game.do(flying.land, form.format(point), False, by=ANA)
    assert game.do(vehicles.board).public.party.ride and str(game.party.at) == str(point)


def test_printed_coordinates_lead_to_the_party_the_vehicle_and_the_ship():
    odd = Point(0.49381, -179.99912)
    game = parked_at(odd).queue(takeoff=[6, 6], landing=[6, 6]).do(flying.takeoff, True)
    assert (
        game.do(world_editing.edit_site, None, "Camp", "0.49Nx180W", None, None, False).public.world.sites[0].at == odd
    )
    assert is_with_ship(game.do(flying.land, "0.49n 180w", False).public)
    assert game.set(party_at="1Nx180E").start("1Nx179E then 0.49Nx180W").trip.route.end == odd


@pytest.mark.parametrize(
    ("berth", "words"),
    [
        (InOrbit(), "in orbit of Dust"),
        (Landed(Point(1, 2)), "landed at 1Nx2E on Dust"),
        (InSystem(2.5), "2.5 AU from Dust"),
        (InDeepSpace(3), "in deep space, 3 LY from Dust"),
        (InJump("Far", 180, True, 60), "in a jump to Far, with 2 h to go"),
        (InJump("Far", 180, False), "in a jump to Far, with 3 h to go"),
    ],
)
def test_each_berth_has_its_words(berth, words):
    public = Expedition(example=False).world().public
    public.ship.berth = berth
    assert locations.describe_ship_location(public) == words
    assert locations.is_in_orbit(public) == (berth == InOrbit())


def test_a_ship_with_no_world_is_nowhere():
    public = Expedition(example=False).public
    public.party.parked = Parked(1, "Dust", Point(1, 1))
    assert locations.describe_ship_location(public) == "waiting for a world"
    assert not locations.is_in_orbit(public) and locations.all_named_places(public) == {}


def test_a_party_that_has_set_out_is_no_longer_with_the_ship_or_the_vehicle():
    game = landed().do(vehicles.walk)
    assert is_with_ship(game.public) and locations.is_at_vehicle(game.public)
    game.start("50 km north")
    assert not is_with_ship(game.public) and not locations.is_at_vehicle(game.public)


def test_a_vehicle_that_was_left_on_another_world_is_not_here():
    public = landed().public
    public.party.parked = Parked(2, "Moon", Point(0, 0))
    assert locations.parked_vehicle_point(public) is None and not locations.is_at_vehicle(public)


def test_the_weather_lapses_after_an_hour_standing_still_but_not_on_a_trip():
    for game, later in ((landed(), None), (landed().start("500 km north"), SKIES["r"])):
        game.party.weather = SKIES["r"]
        game.party.still_since = 100
        game.public.clock = 159
        assert locations.current_weather(game.public) == SKIES["r"]
        game.public.clock = 160
        assert locations.current_weather(game.public) == later


def test_the_ship_the_vehicle_and_the_party_are_places_by_any_of_their_names():
    game = parked_at(Point(2, 2)).do(configuring.set_ship, {"name": "Heron"}).set(ship_at="1Nx1E", party_at="3Nx3E")
    places = {"Starport": Point(0, 0), "ship": Point(1, 1), "vehicle": Point(2, 2), "ITV": Point(2, 2)}
    assert locations.named_places(game.public) == places
    assert locations.all_named_places(game.public) == places | {"Heron": Point(1, 1), "party": Point(3, 3)}
    printed = [locations.describe_point(game.public, Point(degrees, degrees)) for degrees in range(4)]
    assert printed == ["Starport (0Nx0E)", "Heron (1Nx1E)", "the ITV (2Nx2E)", "3Nx3E"]


@pytest.mark.parametrize(("name", "at"), [("ship", Point(1, 1)), ("Starport", Point(0, 0))])
def test_a_vehicle_does_not_take_the_name_of_another_place(name, at):
    game = parked_at(Point(2, 2)).set(ship_at="1Nx1E", party_at="3Nx3E")
    game.party.vehicle.name = name
    places = locations.named_places(game.public)
    assert (places[name], places["vehicle"]) == (at, Point(2, 2))
