from rules.campaign.party import setbacks, vehicles
from tests.support.expedition import landed


def test_a_delay_with_no_trip_moves_the_clock_on_and_never_back():
    game = landed().do(setbacks.delay, 25).do(setbacks.delay, -10)
    assert game.public.clock == 25


def test_damage_to_the_vehicle_adds_up_over_the_hour():
    game = landed().do(setbacks.harm, 5).start("90 km north").do(setbacks.harm, 30).do(setbacks.harm, 12)
    assert (game.vehicle.hit_points, game.trip.hour_damage) == (953, 42)


def test_damage_to_walkers_is_only_told_to_the_gm():
    game = landed().do(vehicles.walk).do(setbacks.harm, 30)
    assert "30 damage to a vehicle" in game.whispered and not game.said and game.vehicle.hit_points == 1000
    assert not game.do(setbacks.harm, 0).whispered
