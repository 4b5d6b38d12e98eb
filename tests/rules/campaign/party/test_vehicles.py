import pytest

from rules.campaign.party import vehicles
from rules.campaign.ship import flying
from rules.campaign.transit import hour, runs
from rules.core import Refusal
from rules.systems.starflight.grid import Point
from tests.support.expedition import ANA, landed
from tests.support.situations import named, parked_at, stranded


def test_servicing_moves_the_hold_into_the_ships_stores():
    game = landed().set(cargo="Gold", amount=5).do(vehicles.service).set(cargo="Gold", amount=2).do(vehicles.service)
    assert (game.vehicle.cargo, named(game.ship.stores)) == ([], ["7.0 m³ of Gold"])


def test_walkers_can_carry_fuel_out_to_a_dry_vehicle():
    game = stranded(aboard=False).press("Walk").set(party_at="ship").press("Carry fuel", by=ANA)
    assert game.set(party_at="vehicle").press("Board").vehicle.fuel == 50


def test_the_party_can_walk_away_from_its_cargo_and_back_to_it():
    game = landed().start("10 km north").do(hour.hour).do(vehicles.walk).start("ship").do(runs.run)
    with pytest.raises(Refusal, match="to:vehicle"):
        game.do(vehicles.board)
    assert game.start("vehicle").do(runs.run).do(vehicles.board).public.party.ride


def test_a_vehicle_a_stones_throw_from_the_port_is_boarded_from_it():
    game = parked_at(Point(0.00123, 0.00123)).set(au=0).queue(landing=[6, 6]).do(flying.land, "0Nx0E", False)
    assert game.do(vehicles.board).public.party.ride
