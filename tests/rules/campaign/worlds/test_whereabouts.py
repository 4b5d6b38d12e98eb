from hypothesis import given
from hypothesis import strategies as st

from rules.campaign.party import vehicles
from rules.campaign.setup import sites
from rules.campaign.ship import flying
from rules.campaign.worlds.whereabouts import is_with_ship
from rules.systems.starflight.grid import Point, wrapped
from tests.support.expedition import ANA
from tests.support.situations import parked_at


@given(st.floats(-90, 90), st.floats(-180, 180), st.sampled_from(["{}", "the ITV ({})", "THE ITV"]))
def test_the_place_that_a_card_prints_is_the_place(north, east, form):
    game = parked_at(point := wrapped(north, east)).set(au=0).queue(landing=[6, 6])
    game.do(flying.land, form.format(point), False, by=ANA)
    assert game.do(vehicles.board).public.party.ride and str(game.party.at) == str(point)


def test_printed_coordinates_lead_to_the_party_the_vehicle_and_the_ship():
    odd = Point(0.49381, -179.99912)
    game = parked_at(odd).queue(takeoff=[6, 6], landing=[6, 6]).do(flying.takeoff, True)
    assert game.do(sites.site, None, "Camp", "0.49Nx180W", None, None, False).public.world.sites[0].at == odd
    assert is_with_ship(game.do(flying.land, "0.49n 180w", False).public)
    assert game.set(party_at="1Nx180E").start("1Nx179E then 0.49Nx180W").trip.route.end == odd
