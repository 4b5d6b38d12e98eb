from rules.campaign.party import vehicles
from rules.campaign.setup import charting
from tests.support.expedition import landed


def test_going_to_another_world_brings_the_parked_vehicle():
    game = landed().world("Moon").do(vehicles.walk).set(party_at="1Nx1E")
    assert game.party.parked and game.do(charting.go, "Moon").party.parked is None
