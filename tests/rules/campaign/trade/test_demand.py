"""Gold is 380 a m³, and a world buys 5,000 of haul in 30 days."""

import pytest

from rules.campaign.cargo import manifest
from rules.campaign.setup import charting
from rules.campaign.setup.state import Jobs
from rules.campaign.trade import markets
from rules.campaign.transit import waiting
from rules.core import DAY, NotNow
from tests.support.expedition import ANA, labels
from tests.support.frontier import at_port, with_house_figures


def laden(cubic_metres, jobs=Jobs.ALL):
    return at_port().settings(jobs=jobs).set(cargo="Gold", amount=cubic_metres)


def sell(game, *what):
    return game.do(markets.sell, *what, by=ANA)


def test_a_small_haul_sells_as_ever_and_counts_toward_the_limit():
    game = laden(10)
    assert game.main.label == "Sell the haul (3,800 MU)" and sell(game).said == "Sold 10.0 m³ of Gold for 3,800 MU."
    game.do(waiting.wait, DAY).set(cargo="Gold", amount=10)
    assert game.main.label == "Sell the haul (1,216 MU, all that sells here)"
    assert sell(game).said == (
        "Sold 3.2 m³ of Gold for 1,216 MU.\n"
        "Anvil has bought all the haul that it can, for the next 29 d. Another world will take more."
    )
    assert [str(lot) for lot in game.vehicle.cargo] == ["6.8 m³ of Gold"]


def test_a_glutted_market_buys_nothing_until_thirty_days_from_its_first_purchase():
    game = sell(laden(40))
    assert game.public.purse == 15_016
    game.do(waiting.wait, 30 * DAY - 1)
    assert "Sell" not in labels(game)
    with pytest.raises(NotNow, match="for the next 1 min"):
        sell(game, "Gold")
    assert sell(game.do(waiting.wait, 1)).public.purse == 20_032
    assert "Sell" in labels(game.set(clock_hours=0))


def test_another_world_has_a_limit_of_its_own():
    game = sell(sell(laden(40)).do(charting.go, "Brill").set(ship_at="0Nx0E"))
    assert game.public.purse == 20_032
    assert "Sell" not in labels(game.do(charting.go, "Anvil").set(ship_at="0Nx0E"))


def test_later_lots_get_only_what_is_left():
    game = sell(laden(13).set(cargo="Lead", amount=5).set(cargo="Iron", amount=5))
    assert "Sold 13.0 m³ of Gold and 1.5 m³ of Lead for 5,000 MU." in game.said
    assert "Sell" not in labels(game)


def test_the_last_unit_is_bought_whatever_it_costs():
    game = laden(0).set(cargo="Precious Doodad", amount=2).set(cargo="Gold", amount=1)
    assert "Sold Precious Doodad for 35,000 MU." in sell(game).said


def test_named_goods_and_a_gms_sales_are_outside_it():
    game = laden(40).do(manifest.add_goods, "Idol", 2, None, 9000)
    assert "18,000" in sell(game, "Idol").said and not game.public.dealings.takings
    assert "for 1 MU" in sell(game).do(markets.sell, "Gold", 5, 1).said
    assert "for 8,284 MU" in game.set(party_at="1Nx1E").do(markets.sell).said
    assert game.public.dealings.takings[1].amount == 5016


@pytest.mark.parametrize("jobs", [Jobs.OFF, Jobs.OWN])
def test_there_is_no_limit_unless_the_game_lives_on_jobs(jobs):
    game = sell(laden(40, jobs))
    assert game.public.purse == 25_200 and not game.public.dealings.takings


def test_nor_if_the_table_makes_it_nothing():
    assert sell(with_house_figures(laden(40), market_price_limit=0)).public.purse == 25_200


def test_loot_has_a_button_of_its_own_at_a_market_even_a_glutted_one():
    game = sell(laden(40)).do(manifest.add_goods, "Idol", 2, None, 900).do(manifest.add_goods, "Rope", 1, None, None)
    assert [label for label in labels(game).split(" | ") if "Sell" in label] == ["Sell Idol (1,800 MU)"]
    assert "Sell" not in labels(game.set(party_at="1Nx1E"))
    assert game.set(party_at="ship").press("Sell Idol", by=ANA).said == "Sold 2 × Idol for 1,800 MU."
