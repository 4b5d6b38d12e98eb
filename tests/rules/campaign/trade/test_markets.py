from copy import copy

import pytest

from rules.campaign import Emphasis
from rules.campaign.cargo import manifest
from rules.campaign.party import vehicles
from rules.campaign.play import NoSeat
from rules.campaign.scenes import narration
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Jobs
from rules.campaign.ship import flying
from rules.campaign.trade import markets
from rules.campaign.transit import waiting
from rules.core import DAY, NotNow, Refusal
from tests.support.expedition import ANA, BO, labels, landed
from tests.support.frontier import at_port, with_house_figures
from tests.support.situations import button, emphasis_of, has_line, named


def test_a_market_pays_each_lot_rounded_down_and_keeps_named_goods_for_their_name():
    game = landed().fit(refrigeration=True).set(mineral="Tin", value=185).set(cargo="Tin", amount=1.3)
    game.set(cargo="Blue Bauble", amount=1).do(manifest.add_goods, "Tea", 5, 1, 400)
    game.scene("crabs", creatures="Spinning Crab", count=3).do(narration.play_scene, "crabs").press(
        "Rule on", "1", "2", "0"
    )
    assert "(540 MU or more)" in button(game, "sell").label
    game.press("Sell the haul", by=ANA)
    assert game.public.purse == 240 + 300 + 1200 + 2 * 300 and game.public.lore["Spinning Crab"].dangerous
    assert not button(game, "sell") and game.do(markets.sell, "tea", 2, by=ANA).public.purse == 3140
    assert [(lot.name, lot.units) for lot in game.vehicle.cargo] == [("Tea", 3)]


@pytest.mark.parametrize(
    ("port", "at", "sells"), [("E", "0Nx0E", True), ("X", "0Nx0E", False), ("A", "1Nx0E", False), ("X", "2Nx0E", True)]
)
def test_where_there_is_a_market(port, at, sells):
    game = landed(at, uwp=f"{port}600000-0").do(world_editing.edit_site, None, "Town", "2Nx0E", None, True, False)
    assert bool(button(game.set(cargo="Iron", amount=1), "sell")) is sells
    with pytest.raises(Refusal, match="the price"):
        game.do(markets.sell, None, None, 5, by=ANA)
    assert game.do(markets.sell, None, None, 777).public.purse == 777


def test_the_ships_stores_sell_only_where_the_ship_is():
    game = landed().set(cargo="Iron", amount=1).do(vehicles.service).set(cargo="Lead", amount=1)
    game.set(ship_at="5Nx5E").set(party_at="0Nx0E")
    assert game.do(markets.sell, by=ANA).public.purse == 40 and len(game.ship.stores) == 1


def test_selling_says_when_it_would_take_the_metal_for_a_patch():
    game = landed().set(cargo="Titanium", amount=5)
    assert "patch" not in button(game, "sell").label
    assert has_line(button(game.set(damage="hull", hits=1), "sell").label, "Titanium", "patch")


def test_a_player_cannot_sell_in_the_wild_or_call_an_empty_ship():
    game = landed().set(cargo="Titanium", amount=5).set(party_at="1Nx1E")
    with pytest.raises(Refusal, match="no market"):
        game.do(markets.sell, by=ANA)
    with pytest.raises(Refusal, match="stayed aboard"):
        game.do(flying.land, "party", by=ANA)


def test_the_cargo_of_a_vehicle_parked_far_away_is_not_sold():
    game = landed().set(cargo="Iron", amount=1).do(vehicles.service).set(cargo="Gold", amount=2)
    game.set(party_at="9Nx9E").do(vehicles.walk).set(party_at="ship")
    assert "(60 MU)" in button(game, "sell").label
    game.press("Sell the haul", by=ANA)
    assert game.public.purse == 60 and "Sell" not in labels(game)
    with pytest.raises(Refusal, match="no haul"):
        game.do(markets.sell, by=ANA)
    with pytest.raises(Refusal, match="with it"):
        game.do(markets.sell, "Gold", by=ANA)
    assert named(game.vehicle.cargo) == ["2.0 m³ of Gold"]


def test_the_cargo_of_a_vehicle_parked_at_the_market_is_sold():
    game = landed().set(cargo="Gold", amount=2).do(vehicles.walk).press("Sell the haul", by=ANA)
    assert game.public.purse == 760 and not game.vehicle.cargo


def test_one_mineral_from_two_holds_is_sold_as_one_lot():
    game = landed().set(cargo="Iron", amount=1).do(vehicles.service).set(cargo="Iron", amount=2)
    assert has_line(game.do(markets.sell, by=ANA).said, "sells 3.0 m³ of Iron", " 180 MU")
    assert game.ledger[-1].amount == 180 and not (game.ship.stores or game.vehicle.cargo)


def test_a_sale_needs_a_seat_a_name_for_any_amount_and_a_party_that_is_not_under_way():
    game = landed().set(cargo="Iron", amount=2)
    with pytest.raises(NoSeat):
        game.do(markets.sell, by=BO)
    with pytest.raises(Refusal, match="Name it with `what`"):
        game.do(markets.sell, None, 1, by=ANA)
    with pytest.raises(Refusal, match="no market"):
        game.start("900 km north").do(markets.sell, by=ANA)


def test_what_has_no_price_is_kept_until_a_gm_gives_one():
    game = landed().do(manifest.add_goods, "Idol", 1, 1, None).do(markets.sell, "Idol", by=ANA)
    assert has_line(game.said, "price", "Idol") and "sells" not in game.said
    assert named(game.vehicle.cargo) == ["Idol"]
    assert has_line(game.do(markets.sell, "Idol", None, 90).said, "sells Idol", " 90 MU")
    assert game.public.purse == 90 and not game.vehicle.cargo


def test_a_haul_is_offered_and_sold_only_so_far_as_it_has_a_price():
    game = landed().set(mineral="Oddium", value=5).set(cargo="Oddium", amount=1)
    game.public.mineral_values.clear()  # as a world's own mineral is until the GM prices it
    assert "Sell" not in labels(game)
    game.set(cargo="Iron", amount=1).press("Sell the haul (60 MU)", by=ANA)
    assert has_line(game.said, "price", "Oddium.") and has_line(game.said, "sells 1.0 m³ of Iron", " 60 MU")
    assert named(game.vehicle.cargo) == ["1.0 m³ of Oddium"]


def test_buyers_tell_the_crew_about_a_species_only_once():
    game = landed().set(cargo="Hill Rat", amount=2)
    assert "(" not in button(game, "sell").label
    assert has_line(game.do(markets.sell, "Hill Rat", 1, by=ANA).said, "buyers recognise", "harmless", "1,000 MU each")
    assert "buyers recognise" not in game.press("Sell the haul (1,000 MU)", by=ANA).said


def test_a_creature_that_the_gm_has_priced_is_sold_unstudied():
    game = landed().set(cargo="Hill Rat", amount=2).do(manifest.add_goods, "Hill Rat", None, None, 7)
    game.press("Sell the haul (14 MU)", by=ANA)
    assert game.public.purse == 14 and not game.public.lore


def test_selling_leads_unless_it_would_take_a_patch_and_waits_for_any_choice():
    game = landed().set(cargo="Titanium", amount=5)
    assert emphasis_of(game, "Sell") is Emphasis.HIGHLIGHT
    assert emphasis_of(copy(game).set(damage="hull", hits=1), "Sell") is Emphasis.PLAIN
    assert "Sell" not in labels(game.set(damage="life support", hits=1))


def laden(cubic_metres, jobs=Jobs.ALL):
    return at_port(ports="CCCC").settings(jobs=jobs).set(cargo="Gold", amount=cubic_metres)


def sell(game, *what):
    return game.do(markets.sell, *what, by=ANA)


def test_a_small_haul_sells_as_ever_and_counts_toward_the_limit():
    game = laden(10)
    assert game.main.key == button(game, "sell").key and "(3,800 MU)" in game.main.label
    assert has_line(sell(game).said, "10.0 m³ of Gold", "3,800 MU") and "Anvil" not in game.said
    game.do(waiting.wait, DAY).set(cargo="Gold", amount=10)
    assert has_line(game.main.label, "1,216 MU", "this market will buy")
    assert has_line(sell(game).said, "3.2 m³ of Gold", "1,216 MU") and has_line(game.said, "Anvil", " 29 d")
    assert [str(lot) for lot in game.vehicle.cargo] == ["6.8 m³ of Gold"]


def test_a_glutted_market_buys_nothing_until_thirty_days_from_its_first_purchase():
    game = sell(laden(40))
    assert game.public.purse == 15_016
    game.do(waiting.wait, 30 * DAY - 1)
    assert "Sell" not in labels(game)
    with pytest.raises(NotNow, match=" 1 min"):
        sell(game, "Gold")
    assert sell(game.do(waiting.wait, 1)).public.purse == 20_032
    assert "Sell" in labels(game.set(clock_hours=0))


def test_another_world_has_a_limit_of_its_own():
    game = sell(sell(laden(40)).do(world_editing.go_to_world, "Brill").set(ship_at="0Nx0E"))
    assert game.public.purse == 20_032
    assert "Sell" not in labels(game.do(world_editing.go_to_world, "Anvil").set(ship_at="0Nx0E"))


def test_later_lots_get_only_what_is_left():
    game = sell(laden(13).set(cargo="Lead", amount=5).set(cargo="Iron", amount=5))
    assert has_line(game.said, "13.0 m³ of Gold", "1.5 m³ of Lead", "5,000 MU") and "Iron" not in game.said
    assert "Sell" not in labels(game)


def test_the_last_unit_is_bought_whatever_it_costs():
    game = laden(0).set(cargo="Precious Doodad", amount=2).set(cargo="Gold", amount=1)
    assert has_line(sell(game).said, "Precious Doodad", "35,000 MU") and named(game.vehicle.cargo) == [
        "Precious Doodad",
        "1.0 m³ of Gold",
    ]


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
    assert [offer.emphasis for offer in game.offers(ANA) if "Sell" in offer.name] == [Emphasis.STATUS_ONLY]
    assert "Sell" not in labels(game.set(party_at="1Nx1E"))
    assert game.set(party_at="ship").press("Sell Idol", by=ANA).said == "The crew sells 2 × Idol for 1,800 MU."
