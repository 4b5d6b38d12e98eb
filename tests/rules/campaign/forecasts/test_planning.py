import itertools
import math
from fractions import Fraction

import pytest

from rules.campaign import catalog
from rules.campaign.forecasts import planning
from rules.campaign.forecasts.planning import Forecast
from rules.campaign.ice import regions
from rules.campaign.party import vehicles
from rules.campaign.transit import runs
from rules.campaign.transit.simulation import SimulatedTrip
from rules.campaign.transit.state import Order
from rules.campaign.transit.trips import TripRequest
from rules.core import Refusal
from rules.core.skills import Station
from rules.core.tables import Tables
from rules.systems.iceworld.book import HAZARD_EFFECTS, General, Zone
from rules.systems.starflight.directions import read_route
from rules.systems.starflight.terms import Counting, Terrain
from rules.systems.starflight.trip import Plot
from tests.support.expedition import BO, Expedition, landed
from tests.support.situations import mapped, on_ice, where


def plan(game, to, speed=None):
    return planning.plan_trip(game.public, game.tables, TripRequest(to, speed))


def test_arrival_agrees_with_enumeration():
    """75 km of dead rock on 8% of fuel: only the d5 for terrain and the piloting die decide it."""
    game = Expedition(example=False).world().seat().set(ship_at="0Nx0E", fuel=3)
    terrains = [(0, 0, 15), (5, 0, 15), (10, 5, 10), (15, 10, 10), (20, 15, 5)]  # DC, minutes, km for 1%
    arrivals = 0
    for (dc, extra, km_a_percent), die in itertools.product(terrains, range(100)):
        minutes = 30 + extra
        dc = 15 + dc
        minutes = (
            2 * minutes if die < 10 else max(10, minutes - (die - dc)) if die >= 90 else minutes + max(0, dc - die)
        )
        arrivals += math.ceil(Fraction(150 * min(minutes, 60), 60 * km_a_percent)) <= 8 and minutes <= 60
    forecast = plan(game, "75 km north").forecasts[0]
    assert len(forecast.runs) > 300
    assert forecast.arrival_chance == pytest.approx(arrivals / 500, abs=0.025)  # the step that a card rounds to is 5%


@pytest.mark.parametrize(("fuel", "there_and_back"), [(100, 1), (5, 0.1 * 0.1)])
def test_likely_figures_and_the_way_back(fuel, there_and_back):
    """A leg burns 8%, or 3% after a critical success, so 10% covers both ways only with two of those."""
    forecast = plan(landed().set(terrain=Terrain.EASY, fuel=fuel), "60 km north").forecasts[0]
    assert forecast.median_and_bad_case(lambda run: run.minutes)[0] == 24 + 5
    assert forecast.median_and_bad_case(lambda run: run.fuel)[0] == 8
    assert forecast.round_trip_chance == pytest.approx(there_and_back, abs=0.01)


def test_landing_odds_are_exact_over_weather_and_throw():
    game = Expedition(example=False).world(uwp="C8B0000-0", weather="moderate")
    port, close = plan(game, "1Nx0E").landings
    assert port.chance == pytest.approx(0.7 * 10 / 36 + 0.3 * 6 / 36)
    assert close.chance == 0


def test_a_very_long_trip_takes_fewer_runs():
    assert (
        len(planning.plan_trip(landed().public, landed().tables, TripRequest("0Nx30E", on_foot=True)).forecasts[0].runs)
        < 20
    )


def test_a_trip_that_a_gms_own_table_makes_endless_is_given_up():
    game = (
        landed()
        .seat(BO, Station.NAVIGATOR, vehicle_piloting=0)
        .do(regions.set_region, Zone.ARCTIC, General.MOUNTAINOUS, None)
    )
    rows = [(n, row.model_dump() | {"minutes": 1000, "dc": 1000}) for n, row in enumerate(HAZARD_EFFECTS.rows)]
    forecast = planning.plan_trip(
        game.public, Tables([HAZARD_EFFECTS.filled(rows)]), TripRequest("100 km south", on_foot=True)
    ).forecasts[0]
    assert forecast.arrival_chance < 0.9 and sum(run.hours_played for run in forecast.runs) < 20_000


def test_a_forecast_does_not_use_the_gms_secret_tables():
    """Whales that big would never fit the hold, and so would cost no time."""
    game = landed(bio=100).do(runs.set_orders, {"lifeforms": Order.TAKE})
    rows = [(n, {"species": row.species, "cubic_metres": 900}) for n, row in enumerate(catalog.TABLES["species"].rows)]
    whales = catalog.blank_table("species").filled(rows)
    assert planning.plan_trip(game.public, Tables([whales]), TripRequest("200 km north")) == plan(game, "200 km north")


def test_a_drive_at_top_speed_is_compared_with_two_slower_ones():
    assert [each.speed_kph for each in plan(landed().fit(top_speed=3), "40 km north").forecasts] == [3, 2, 1]


def test_a_plan_to_walk_has_one_speed_and_only_the_supplies_that_walkers_carry():
    game = landed().settings(hardship=True).set(party_at="0.5Nx0E")
    made = planning.plan_trip(game.public, game.tables, TripRequest("ship", on_foot=True))
    assert made.is_homeward
    assert [each.supply_days for each in made.forecasts] == [3]


def test_from_orbit_a_slow_drive_starts_at_the_port_and_is_compared_with_top_speed():
    made = plan(Expedition(example=False).world(), "20 km north then ship", 1)
    assert [landing.place for landing in made.landings] == ["Starport (0Nx0E)"]
    assert [each.speed_kph for each in made.forecasts] == [1, 150]
    assert made.km == pytest.approx(40)


def test_from_orbit_a_drive_that_cannot_be_made_still_has_its_landings():
    made = plan(Expedition(example=False).world(), "1Nx0E", 151)
    assert (made.goal, made.forecasts, len(made.landings)) == ("1Nx0E", [], 2) and "top speed" in made.refusal


def test_no_landing_is_weighed_at_sea():
    game = mapped()
    assert len(plan(game, str(where(game, -1, -0.3)), 151).landings) == 1


def test_plans_that_are_refused():
    with pytest.raises(Refusal, match="top speed"):
        plan(landed(), "1Nx0E", 151)
    with pytest.raises(Refusal, match="middle of a trip"):
        planning.plan_trip(landed().start("9Nx0E").public, Tables(), TripRequest("nowhere"))
    with pytest.raises(Refusal, match=r"plan.*orbit"):
        plan(landed().set(au=5), "1Nx0E")


def forecast_for(game, budget, speed=150):
    route = read_route("5 km north", game.party.at, {}, 1, Counting.REAL)
    return planning.forecast_trip(game.public, game.tables, route, speed, budget)


def forecast_of(arrived, failed, fuel_aboard=None):
    """Return a forecast whose runs burned these amounts of fuel."""
    runs = [SimulatedTrip(True, 1, 60, fuel, 0, False) for fuel in arrived] + [
        SimulatedTrip(False, 1, 60, fuel, 0, True) for fuel in failed
    ]
    return Forecast(150, (Plot(0, 0), Plot(0, 0)), runs, fuel_aboard, None, 0)


def test_a_round_trip_needs_two_arrivals_that_the_fuel_covers_together():
    assert forecast_of([10, 20, 30], [5], fuel_aboard=40).round_trip_chance == 6 / 16
    assert forecast_of([0], [0]).round_trip_chance == 1 / 4


def test_likely_figures_come_from_the_runs_that_arrive_if_any_do():
    assert forecast_of(range(20), [99] * 20).median_and_bad_case(lambda run: run.fuel) == (10, 18)
    assert forecast_of([], range(20)).median_and_bad_case(lambda run: run.fuel) == (10, 18)


def test_the_best_and_worst_plots_span_the_terrain_still_to_be_rolled():
    """Five kilometres are 2 minutes and DC 1. Rock runs from Extremely Easy to Difficult."""
    assert forecast_for(landed(), 40).plots == (Plot(2, 1), Plot(2 + 15, 1 + 20))
    assert forecast_for(landed().set(terrain=Terrain.EASY), 10).plots == (Plot(2 + 5, 1 + 10),) * 2


def test_a_smaller_budget_or_costlier_ground_buys_fewer_runs():
    plain = len(forecast_for(landed(), 300).runs)
    assert len(forecast_for(landed(), 0).runs) == 39
    assert 39 < len(forecast_for(on_ice(), 300).runs) < plain <= 300 / 2


def test_a_forecast_knows_the_fuel_of_riders_and_the_supplies_under_hardship():
    riders = forecast_for(landed(), 0)
    walkers = forecast_for(landed().settings(hardship=True).do(vehicles.walk), 0, speed=4)
    assert (riders.fuel_aboard, riders.supply_days) == (105, None)
    assert (walkers.fuel_aboard, walkers.supply_days) == (None, 3)
