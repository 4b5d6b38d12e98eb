import pytest

from rules.campaign import Emphasis, buttons
from rules.campaign.party import vehicles
from rules.campaign.party.state import Unfinished
from rules.campaign.setup import sites
from rules.campaign.transit import hour, trip_buttons, trips
from rules.core import Refusal
from rules.core.refusal import Suggestion
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Mode
from tests.support.expedition import ANA, Expedition, landed
from tests.support.situations import emphasis_of, heights, mapped


def test_a_long_trip_on_a_world_with_no_map_can_be_taken_up_again():
    game = landed().start("2000 km north", on_foot=True).do(hour.hour).do(trips.stop)  # 500 hours at 4 km/h
    assert any(offer.label.startswith("Set out again") for offer in game.offers(ANA))


def offered(game):
    return [button.label for button in trip_buttons.buttons(game.public, game.tables)]


def with_sites(game, **places):
    for name, at in places.items():
        game.do(sites.site, None, name, at, False, None, False)
    return game


def test_a_trip_offers_a_run_until_its_last_hour_and_a_stop_after_its_first():
    game = landed().start("3Nx0E")
    assert offered(game) == ["Next hour", "Run on"]
    assert offered(game.press("Next hour")) == ["Next hour", "Run on", "Stop here"]
    assert offered(game.press("Next hour")) == ["Next hour", "Stop here"]
    assert offered(game.press("Next hour")) == ["Set out…", "Back to the ship"]


def test_no_trip_is_offered_from_orbit_or_while_a_choice_is_open():
    assert not offered(Expedition(example=False).world())
    assert not offered(landed(minerals=100).start("9Nx0E").do(hour.hour))


def test_the_two_nearest_sites_within_a_day_are_offered():
    game = with_sites(landed(), Beyond="37Nx0E", Far="36Nx0E")
    assert offered(game) == ["Head for Far", "Set out…"]
    assert offered(with_sites(game, Middle="2Nx0E", Near="1Nx0E")) == ["Head for Near", "Head for Middle", "Set out…"]
    assert game.press("Head for Middle").trip.route.end == Point(2, 0)


def test_a_stopped_journey_is_taken_up_at_its_own_speed_with_all_of_its_stops():
    game = with_sites(landed(), Ruins="2Nx1E").start("2Nx0E then Ruins", 60).do(hour.hour).do(trips.stop)
    assert offered(game) == ["Set out again for Ruins (2Nx1E)", "Set out…", "Back to the ship"]
    game.press("Set out again")
    assert (game.trip.speed_kph, list(game.trip.route.stops)[-2:]) == (60, [Point(2, 0), Point(2, 1)])
    assert game.do(trips.stop).do(vehicles.walk).press("Set out again").trip.speed_kph == 4


@pytest.mark.parametrize(
    ("stops", "is_offered"),
    [
        ([], False),
        ([Point(0, 0)], False),
        ([Point(1, 0), Point(0, 0)], True),
        ([Point(9.98, 0)], True),
        ([Point(10, 0)], False),
    ],
    ids=["nothing left", "already there", "a round trip", "998 hours", "1,000 hours"],
)
def test_a_journey_is_offered_again_only_if_it_is_still_a_trip(stops, is_offered):
    game = landed()
    game.party.unfinished = Unfinished(stops, 1)
    assert offered(game)[0].startswith("Set out again") == is_offered


@pytest.mark.parametrize(
    ("is_mapped", "at", "is_offered"),
    [(False, "40Nx0E", True), (False, "41Nx0E", False), (True, "13Nx0E", True), (True, "14Nx0E", False)],
)
def test_the_way_back_is_offered_within_a_thousand_hours_or_a_third_of_that_on_a_map(is_mapped, at, is_offered):
    game = mapped().set(ship_at="0Nx0E") if is_mapped else landed()
    game.do(vehicles.walk).set(party_at=at)
    assert offered(game)[1:] == ["Back to the ship", "Back to the ITV"] * is_offered


def test_walkers_are_offered_their_vehicle_once_away_from_it_and_above_all_with_fuel():
    game = landed().do(vehicles.walk).set(party_at="0.00001Nx0E")
    assert "Back to the ITV" not in offered(game)
    assert emphasis_of(game.set(party_at="1Nx0E"), "Back to the ITV") is Emphasis.SPARE
    game.party.fuel_cans = 20
    assert emphasis_of(game, "Back to the ITV") is Emphasis.MAIN


def test_a_party_whose_ship_is_in_orbit_is_not_offered_the_way_back():
    assert offered(Expedition(example=False).world().set(party_at="1Nx0E")) == ["Head for Starport", "Set out…"]


def test_the_form_takes_a_speed_or_none():
    assert landed().press("Set out…", "9 km north", " ").trip.speed_kph == 150
    assert landed().press("Set out…", "9 km north", "60").trip.speed_kph == 60
    with pytest.raises(Refusal, match="The speed must be from"):
        landed().press("Set out…", "9 km north", "0")


@pytest.mark.parametrize(("on_foot", "speed", "made"), [(False, 90, 90), (False, None, 150), (True, 3, 3)])
def test_going_as_far_as_the_shore_keeps_the_speed_and_the_way_of_travel(on_foot, speed, made):
    game = mapped().set(ship_at="0Nx0E").fit(fuel=1)
    with pytest.raises(Suggestion) as refused:
        game.start(str(nearest_sea(game)), speed, on_foot=on_foot)
    game.do(buttons.press, buttons.key_for(game.public, refused.value))
    assert (game.trip.speed_kph, game.trip.mode is Mode.FOOT) == (made, on_foot)


def nearest_sea(game):
    grid = sorted(
        (Point(north, east) for north in range(-12, 13) for east in range(-12, 13)),
        key=lambda at: at.north**2 + at.east**2,
    )
    return next(
        at for at, height in zip(grid, heights(game.public.world.geography, grid), strict=True) if height < -0.02
    )
