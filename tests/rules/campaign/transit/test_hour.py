import pytest

from rules.campaign.encounters import finds
from rules.campaign.transit import hour, runs
from rules.core.figures import HOUR
from rules.systems.starflight.terms import FindKind
from tests.support.expedition import ANA, landed


def test_an_empty_tank_strands_in_that_same_hour_unless_it_has_arrived():
    game = landed().set(fuel=1).start("9Nx0E", 60).do(hour.hour)
    assert (game.trip.ending, game.trip.hour, game.public.clock) == ("stranded", 1, HOUR)
    assert landed().set(fuel=1).start("55 km north", 60).do(hour.hour).trip.ending == "arrived"


def test_a_tank_emptied_by_the_gm_plays_no_further_hour():
    game = landed().start("9Nx0E", 60).do(hour.hour).set(fuel=0, reserve=0)
    assert (game.trip.ending, game.trip.hour) == ("stranded", 1)


def test_a_vehicle_is_stranded_where_its_fuel_ends():
    game = landed().fit(fuel=1).queue(terrain=3).start("3Nx0E").do(hour.hour)
    # 6% of the 15% that the hour needs is 24 minutes, out of 125.
    assert (game.trip.ending, game.vehicle.reserve, game.public.clock) == ("stranded", 0, 24)
    assert game.party.at.north == pytest.approx(3 * 24 / 125)
    assert {"Teleport to the ship", "Walk"} <= {offer.label.partition(" (")[0] for offer in game.offers(ANA)}


def test_the_last_drop_of_reserve_still_pays_for_an_hour():
    game = landed().fit(fuel=10).start("3Nx0E").do(hour.hour)
    assert (game.trip.minutes_spent, game.vehicle.fuel, game.vehicle.reserve) == (60, 0, 0)


def test_fuel_scales_with_engine_class_and_a_wreck_is_stranded():
    assert landed().fit(engine_class=4).start("3Nx0E").do(hour.hour).vehicle.fuel == 100 - 23
    game = landed(weather="moderate").fit(hit_points=50).queue(weather=95).start("3Nx0E").do(hour.hour, False)
    assert "Stranded" in game.said and "wrecked" in game.said


def test_the_last_hour_waits_for_its_finds_and_can_run_over():
    game = landed(minerals=100).queue(deposit=99).start("125 km north").do(hour.hour)
    assert (game.trip.minutes_left, game.vehicle.fuel) == (55, 100)
    game.do(finds.take, FindKind.MINERALS)
    assert (game.trip.minutes_left, game.trip.ending, game.vehicle.fuel) == (55 + 19 - 60, None, 85)


def test_walkers_burn_nothing_and_camp_after_eight_hours():
    game = landed().start("60 km north", on_foot=True).do(runs.run, 9)
    assert (game.trip.hour, game.public.clock, game.vehicle.fuel) == (9, (9 + 16) * 60, 100)
