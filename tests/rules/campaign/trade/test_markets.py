import pytest

from rules.campaign.cargo import manifest
from rules.campaign.party import vehicles
from rules.campaign.scenes import writing
from rules.campaign.setup import sites
from rules.campaign.ship import flying
from rules.campaign.trade import markets
from rules.core import Refusal
from tests.support.expedition import ANA, labels, landed


def test_a_market_pays_each_lot_rounded_down_and_keeps_named_goods_for_their_name():
    game = landed().fit(refrigeration=True).set(mineral="Tin", value=185).set(cargo="Tin", amount=1.3)
    game.set(cargo="Blue Bauble", amount=1).do(manifest.add_goods, "Tea", 5, 1, 400)
    game.scene("crabs", creatures="Spinning Crab", count=3).do(writing.play_now, "crabs").press(
        "Rule on", "1", "2", "0"
    )
    assert "Sell the haul (540 MU and more)" in labels(game)
    game.press("Sell the haul", by=ANA)
    assert game.public.purse == 240 + 300 + 1200 + 2 * 300 and game.public.lore["Spinning Crab"].dangerous
    assert "Sell" not in labels(game) and game.do(markets.sell, "tea", 2, by=ANA).public.purse == 3140
    assert [(lot.name, lot.units) for lot in game.vehicle.cargo] == [("Tea", 3)]


@pytest.mark.parametrize(
    ("port", "at", "sells"), [("E", "0Nx0E", True), ("X", "0Nx0E", False), ("A", "1Nx0E", False), ("X", "2Nx0E", True)]
)
def test_where_there_is_a_market(port, at, sells):
    game = landed(at, uwp=f"{port}600000-0").do(sites.site, None, "Town", "2Nx0E", None, True, False)
    assert ("Sell the haul" in labels(game.set(cargo="Iron", amount=1))) is sells
    with pytest.raises(Refusal, match="Only a GM"):
        game.do(markets.sell, None, None, 5, by=ANA)
    assert game.do(markets.sell, None, None, 777).public.purse == 777


def test_the_ships_stores_sell_only_where_the_ship_is():
    game = landed().set(cargo="Iron", amount=1).do(vehicles.service).set(cargo="Lead", amount=1)
    game.set(ship_at="5Nx5E").set(party_at="0Nx0E")
    assert game.do(markets.sell, by=ANA).public.purse == 40 and len(game.ship.stores) == 1


def test_selling_says_when_it_would_take_the_metal_for_a_patch():
    game = landed().set(cargo="Titanium", amount=5)
    assert "for a patch" not in labels(game)
    assert "with the Titanium for a patch" in labels(game.set(damage="hull", hits=1))


def test_a_player_cannot_sell_in_the_wild_or_call_an_empty_ship():
    game = landed().set(cargo="Titanium", amount=5).set(party_at="1Nx1E")
    with pytest.raises(Refusal, match="no market"):
        game.do(markets.sell, by=ANA)
    with pytest.raises(Refusal, match="Nobody has stayed aboard"):
        game.do(flying.land, "party", by=ANA)
