import pytest

from rules.campaign.cargo import manifest
from rules.core import Refusal
from tests.support.expedition import ANA, labels, landed
from tests.support.situations import four_crabs_met, named


def test_dropping_takes_cargo_away():
    game = landed().set(cargo="Gold", amount=5).do(manifest.drop, "gold", 1.5, by=ANA)
    assert named(game.vehicle.cargo) == ["3.5 m³ of Gold"]
    with pytest.raises(Refusal, match=r"3\.5 m³"):
        game.do(manifest.drop, "gold", 3.6)
    assert not game.do(manifest.drop, "gold", None).vehicle.cargo


def test_a_carcass_fetches_a_quarter():
    game = four_crabs_met().press("Study").press("Capture Spinning").press("Amend", "1", "2", "0")
    assert [manifest.value(game.public, game.tables, lot) for lot in game.vehicle.cargo] == [1200, 2 * 300]


def test_a_mineral_that_the_gm_adds_is_that_mineral():
    game = landed().set(damage="hull", hits=1).do(manifest.add_goods, "titanium", 6, None, None)
    assert "Patch it" in labels(game) and "1,440 MU" in game.said  # at the book's 240 a m³
