import pytest

from rules.campaign.cargo import manifest
from rules.campaign.encounters import finds
from rules.campaign.party import vehicles
from rules.campaign.setup.state import Fights
from rules.campaign.transit import hour
from rules.core.refusal import Refusal
from rules.systems.starflight.terms import FindKind
from tests.support.expedition import ANA, landed


def named(lots):
    return list(map(str, lots))


def four_crabs_met():
    game = landed(bio=90, lifeforms="Spinning Crab").fit(refrigeration=True)
    return game.queue(lifeform_count=4, biology=99).start("9Nx0E").do(hour.hour)


def test_dropping_takes_cargo_away():
    game = landed().set(cargo="Gold", amount=5).do(manifest.drop, "gold", 1.5, by=ANA)
    assert named(game.vehicle.cargo) == ["3.5 m³ of Gold"]
    with pytest.raises(Refusal, match=r"3\.5 m³"):
        game.do(manifest.drop, "gold", 3.6)
    assert not game.do(manifest.drop, "gold", None).vehicle.cargo


def test_servicing_moves_the_hold_into_the_ships_stores():
    game = landed().set(cargo="Gold", amount=5).do(vehicles.service).set(cargo="Gold", amount=2).do(vehicles.service)
    assert (game.vehicle.cargo, named(game.ship.stores)) == ([], ["7.0 m³ of Gold"])


def test_a_carcass_fetches_a_quarter():
    game = four_crabs_met().press("Study").press("Capture Spinning").press("Amend", "1", "2", "0")
    assert [manifest.value(game.public, game.tables, lot) for lot in game.vehicle.cargo] == [1200, 2 * 300]


@pytest.mark.parametrize(("fights", "ruling"), [(Fights.LATER, "Amend"), (Fights.GM, "Rule on")])
def test_stunned_and_killed_cannot_pass_the_herd(fights, ruling):
    game = four_crabs_met().settings(fights=fights).do(finds.take, FindKind.LIFEFORMS, by=ANA)
    with pytest.raises(Refusal, match="only 4"):
        game.press(ruling, "3", "2", "0")
    assert sum(lot.units for lot in game.press(ruling, "2", "2", "0").vehicle.cargo) == 4
