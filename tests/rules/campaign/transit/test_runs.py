import pytest

from rules.campaign.transit import hour, runs, standing_orders
from tests.support.expedition import landed


def with_floor(fuel):
    return landed().do(standing_orders.set_orders, {"fuel_floor": 55}).set(fuel=fuel).start("9Nx0E", 60)


@pytest.mark.parametrize(("fuel", "hours"), [(62, 2), (61, 1), (55, 1), (10, 1)])
def test_a_run_stops_at_the_floor_and_plays_one_hour_under_it(fuel, hours):
    game = with_floor(fuel).do(runs.run)
    assert game.trip.hour == hours and "The run stops here: fuel is at or under the 55% floor" in game.said


@pytest.mark.parametrize(("fuel", "said"), [(62, False), (61, True), (55, False)])
def test_the_hour_that_crosses_the_floor_says_so(fuel, said):
    assert ("55% floor" in with_floor(fuel).do(hour.hour).said) == said


def test_under_the_floor_a_transit_stops_advancing_by_itself():
    game = with_floor(50).do(runs.set_auto, "1h", 5).do(runs.auto)
    assert (game.trip.hour, game.public.auto) == (1, None)


def test_the_floor_does_not_stop_walkers():
    game = landed().do(standing_orders.set_orders, {"fuel_floor": 55}).set(fuel=0).start("20 km north", on_foot=True)
    assert game.do(runs.run).trip.ending == "arrived"


@pytest.mark.parametrize(
    ("setup", "hours"),
    [
        (lambda: landed().do(standing_orders.set_orders, {"fuel_floor": 60}), 3),
        (lambda: landed(weather="moderate").queue(hourly=[50, 85]), 2),
        (lambda: landed(minerals=10).queue(hourly=[50, 50, 50, 9]), 4),
    ],
    ids=["the fuel floor", "damage", "a choice"],
)
def test_a_run_stops_for(setup, hours):
    assert setup().start("9Nx0E").do(runs.run).trip.hour == hours
