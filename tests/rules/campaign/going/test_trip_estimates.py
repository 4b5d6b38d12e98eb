import re

import pytest

from rules.campaign import Emphasis
from rules.campaign.going import trip_estimates
from rules.campaign.party import vehicles
from rules.campaign.party.state import UnfinishedTrip
from rules.campaign.transit import hour, trips
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Terrain
from tests.support.expedition import Expedition, landed
from tests.support.situations import mapped, where, with_sites
from tests.support.travel_buttons import figures_in, find, name_of, press


def offered(game):
    return [name_of(game, button) for button in trip_estimates.buttons(game.public, game.tables, game.stars)]


def terms(game):
    return (
        next(trip_estimates.buttons(game.public, game.tables, game.stars)).label.rpartition(" (")[2].removesuffix(")")
    )


def test_the_two_nearest_sites_within_a_day_are_offered_or_else_the_destination():
    game = with_sites(landed(), Beyond="37Nx0E", Far="36Nx0E")
    assert offered(game) == ["to Far"]
    assert offered(with_sites(game, Middle="2Nx0E", Near="1Nx0E")) == ["to Near", "to Middle"]
    assert offered(game.travel("Beyond")) == ["to Beyond"]
    assert press(game, "to Beyond").trip.route.end == Point(37, 0)


def test_a_trips_button_gives_its_distance_and_what_it_will_probably_take():
    game = with_sites(landed().set(terrain=Terrain.VERY_EASY), Mine="1.5Nx0E")
    assert figures_in(terms(game)) == "150 km 20%"  # 5 km a unit, 3 units to 1%, and twice that if they get lost
    assert re.search("150 km.*fuel.*not last", terms(game.set(fuel=0)))
    walkers = with_sites(landed().do(vehicles.walk), Mine="0.4Nx0E")
    assert figures_in(terms(walkers)) == "40 km 26 h"  # ten hours' march, and a camp


def test_a_walk_that_outlasts_the_supplies_says_so():
    game = with_sites(landed().settings(hardship=True).do(vehicles.walk), Mine="2Nx0E").travel("Mine")
    assert re.search("200 km.*supplies.*not last", terms(game))


def test_a_trip_that_the_sea_bars_says_so():
    game = mapped().set(ship_at="0Nx0E")
    at = where(game, -9, -0.1)
    assert figures_in(terms(with_sites(game, Reef=str(at)).travel("Reef"))) == "no route"


def test_a_stopped_journey_is_taken_up_at_its_own_speed_with_all_of_its_stops():
    game = with_sites(landed(), Ruins="2Nx1E").start("2Nx0E then Ruins", 60).do(hour.advance).do(trips.stop)
    assert offered(game) == ["again Ruins", "home"]
    press(game, "again Ruins")
    assert (game.trip.speed_kph, list(game.trip.route.stops)[-2:]) == (60, [Point(2, 0), Point(2, 1)])
    assert press(game.do(trips.stop).do(vehicles.walk), "again Ruins").trip.speed_kph == 4


@pytest.mark.parametrize(
    ("stops", "is_offered"),
    [
        ([], False),
        ([Point(0, 0)], False),
        ([Point(1, 0), Point(0, 0)], True),
        ([Point(10, 0)], True),
        ([Point(10.01, 0)], False),
    ],
    ids=["nothing left", "already there", "a round trip", "1,000 hours", "1,001 hours"],
)
def test_a_journey_is_offered_again_only_if_it_is_still_a_trip(stops, is_offered):
    game = landed()
    game.party.unfinished = UnfinishedTrip(stops, 1)
    assert bool(offered(game)) == is_offered


@pytest.mark.parametrize(("at", "is_offered"), [("40Nx0E", True), ("41Nx0E", False)])
def test_the_way_back_is_offered_within_a_thousand_hours(at, is_offered):
    assert offered(landed().do(vehicles.walk).set(party_at=at)) == ["home", "fetch ITV"] * is_offered


def test_walkers_are_offered_their_vehicle_once_away_from_it_and_above_all_with_fuel():
    game = landed().do(vehicles.walk).set(party_at="0.00001Nx0E")
    assert "fetch ITV" not in offered(game)
    assert find(game.set(party_at="1Nx0E"), "fetch ITV").emphasis is Emphasis.SECONDARY
    game.party.fuel_cans = 20
    assert find(game, "fetch ITV").emphasis is Emphasis.HIGHLIGHT
    *_, fetch = trip_estimates.buttons(game.public, game.tables, game.stars)
    assert fetch.emphasis is Emphasis.PLAIN, "with fuel to bring, it stays on the card even when it is not advised"


def test_a_party_whose_ship_is_in_orbit_is_not_offered_the_way_back():
    assert offered(Expedition(example=False).world().set(party_at="1Nx0E")) == ["to Starport"]
