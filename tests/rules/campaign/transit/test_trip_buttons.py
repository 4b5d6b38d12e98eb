from rules.campaign.transit import hour, trips
from tests.support.expedition import ANA, landed


def test_a_long_trip_on_a_world_with_no_map_can_be_taken_up_again():
    game = landed().start("2000 km north", on_foot=True).do(hour.hour).do(trips.stop)  # 500 hours at 4 km/h
    assert any(offer.label.startswith("Set out again") for offer in game.offers(ANA))
