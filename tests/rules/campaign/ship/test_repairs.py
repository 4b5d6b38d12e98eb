from copy import copy

import pytest

from rules.campaign import Emphasis, buttons
from rules.campaign.cargo import manifest, purse
from rules.campaign.jumps import drills, jumping
from rules.campaign.party import vehicles
from rules.campaign.play import NoSeat
from rules.campaign.setup import configuring
from rules.campaign.ship import repairs
from rules.campaign.ship.state import FAULTS, Ship
from rules.core import DAY, Refusal
from rules.systems.spike.drill import Mishap
from rules.systems.traveller.book import Component
from tests.support.expedition import ANA, BO, Expedition, condition, labels, landed, spacefarers
from tests.support.situations import broke, emphasis_of, has_line, named, over_kettle, tow_button


@pytest.mark.parametrize(
    ("part", "bill"), [("jump", 35_000), ("power plant", 28_000), ("hull", 14_000), ("turret", 7000)]
)
def test_a_yard_takes_the_quote_and_a_day(part, bill):
    game = (
        landed()
        .do(configuring.set_ship, {"spike_drive": 3})
        .set(damage=part, hits=2)
        .queue(repair=[3, 4])
        .do(repairs.quote, part, 1, by=ANA)
    )
    assert "Pay" not in labels(game.do(purse.adjust, bill - 1, ""))
    game.do(purse.adjust, 1, "").press("Pay and repair", by=ANA)
    assert (game.public.purse, game.public.clock, list(game.ship.faults.values())) == (0, DAY, [1])
    away = landed(uwp="D600000-0").set(damage=part, hits=1).do(purse.adjust, 10**6, "").do(repairs.quote, part)
    assert "Pay" not in labels(away)


def test_a_repair_button_goes_out_of_date_when_its_price_changes():
    game = landed().do(purse.adjust, 10**6, "").set(damage="hull", hits=1).do(repairs.quote, "hull", 1000)
    (shown,) = [offer for offer in game.offers(ANA) if offer.confirmation and offer.menu == "Repairs"]
    game.do(repairs.quote, "hull", 900_000)
    with pytest.raises(Refusal, match=buttons.OUT_OF_DATE):
        game.do(buttons.press, shown.key, by=ANA)


def test_a_patch_takes_five_cubic_metres_and_a_day_even_in_a_jump():
    game = landed(hex="0101").world("Far", hex="0102").set(damage="hull", hits=1).set(cargo="Titanium", amount=3)
    assert "Patch" not in labels(
        game.do(vehicles.service).set(cargo="Iron", amount=9).set(cargo="Titanium", amount=1.9)
    )
    game.set(cargo="Titanium", amount=2.5).set(au=0).do(drills.drill, "Far").press("Patch it", by=ANA)
    assert not game.ship.faults and [(lot.name, lot.units) for lot in game.ship.stores] == [("Titanium", 5)]
    assert game.public.clock == DAY and game.do(jumping.arrive).public.clock == 5 * DAY


def test_a_quote_says_where_the_work_can_be_done():
    game = spacefarers().set(damage="hull", hits=1)
    assert has_line(game.do(repairs.quote, "hull", by=ANA).said, "starport", "patch")
    assert "starport" not in game.set(ship_at="0Nx0E").do(repairs.quote, "hull", by=ANA).said
    assert "short" not in game.do(purse.adjust, 6000, "").do(repairs.quote, "hull", by=ANA).said


@pytest.mark.parametrize(
    ("ports", "fault", "hits", "debt"),
    [
        ("AC", "drive down", 1, 40_000),
        ("AC", "maneuver", 1, 24_000),
        ("AC", "navigation", 1, 16_000),
        ("AC", "jump", 2, 40_000),
        ("A C", "jump", 1, 40_000),
        ("AC", "jump", 1, 0),
        ("AC", "hull", 1, 0),
    ],
)
def test_only_a_repair_without_which_the_ship_cannot_leave_is_done_on_credit(ports, fault, hits, debt):
    game = broke(ports).set(damage=fault, hits=hits)
    quote = next(offer for offer in game.offers(ANA) if "quote" in offer.label)
    assert (quote.emphasis is Emphasis.HIGHLIGHT) == bool(debt)
    game.do(repairs.quote, fault, by=ANA)
    assert ("gives credit" in game.said) == ("on credit" in labels(game)) == ("Pay" in labels(game)) == bool(debt)
    if debt:
        assert game.press("Pay and repair", by=ANA).public.purse == -debt


def test_a_quote_is_highlighted_only_at_a_yard_with_the_party_at_hand():
    game = spacefarers().set(damage="drive down", hits=1)
    assert emphasis_of(game, "quote") is Emphasis.SECONDARY
    assert emphasis_of(game.set(ship_at="0Nx0E"), "quote") is Emphasis.HIGHLIGHT
    assert emphasis_of(game.set(party_at="1Nx1E"), "quote") is Emphasis.SECONDARY


def test_a_quote_needs_no_world():
    game = Expedition(example=False).seat().set(damage="hull", hits=1)
    assert "starport" in game.do(repairs.quote, "hull", by=ANA).said and not tow_button(game)


def test_a_quote_for_a_sound_part_says_what_is_damaged():
    game = spacefarers()
    with pytest.raises(Refusal, match="Nothing"):
        game.do(repairs.quote, "jump", by=ANA)
    with pytest.raises(Refusal, match="repair: hull"):
        game.set(damage="hull", hits=1).do(repairs.quote, "jump", by=ANA)


def test_a_quote_stands_until_the_work_is_done_and_the_price_is_remembered():
    game = over_kettle().do(configuring.set_ship, {"hull_hits": 2}).queue(repair=[3, 4, 1, 1])
    assert "70% of the 20,000 MU" in game.do(repairs.quote, "hull", by=ANA).said
    assert "5,600,000" in game.do(repairs.quote, "Hull", 8_000_000).said
    assert "Free repair" not in labels(game)
    assert "1,600,000" in game.press("Free repair").do(repairs.quote, "hull hit", 5, by=ANA).said


@pytest.mark.parametrize(
    ("typed", "fault"),
    [
        ("M-drive", "maneuver"),
        ("Hull Hit", "hull"),
        ("drive", "drive"),
        ("navigation", "navigation_down"),
        ("galley", None),
    ],
)
def test_a_fault_answers_to_its_other_names(typed, fault):
    assert repairs.fault_named(typed, FAULTS) == fault


def test_computer_means_computers_down_where_that_is_what_is_broken():
    game = landed().set(damage="computers down", hits=1).do(repairs.quote, "computer", by=ANA)
    assert has_line(game.said, "quote", "Computers down") and list(game.ship.quotes) == ["computers_down"]


def test_a_quote_is_for_the_crew():
    with pytest.raises(NoSeat):
        landed().set(damage="hull", hits=1).do(repairs.quote, "hull", by=BO)


def test_a_players_price_is_only_declared_and_a_gms_is_kept():
    game = landed().set(damage="hull", hits=1).queue(repair=[2, 3]).do(repairs.quote, "hull", 1000, by=ANA)
    assert "cost 10,000 MU" in game.said and has_line(game.said, "Declared", " 1,000 MU", " 500 MU")
    assert "Declared" not in game.do(repairs.quote, "hull", 1000).said
    assert "cost 500 MU" in game.do(repairs.quote, "hull").said and "Declared" not in game.said


def test_a_quote_at_a_yard_says_how_short_the_purse_is():
    game = landed().do(purse.adjust, 1000, "").set(damage="hull", hits=1).queue(repair=[2, 3])
    assert " 9,000 MU short" in game.do(repairs.quote, "hull", by=ANA).said


def test_a_wreck_can_be_neither_paid_for_nor_patched():
    game = landed().set(cargo="Titanium", amount=5, damage="wrecked", hits=1).do(repairs.quote, "wrecked", by=ANA)
    assert has_line(game.said, "GM", "wreck")
    assert "Pay" not in labels(game) and "Patch" not in labels(game)


def test_a_repair_mends_one_hit_and_the_next_needs_a_new_quote():
    game = landed().do(purse.adjust, 50_000, "").set(damage="hull", hits=2).queue(repair=[2, 3])
    game.press("Repair quote: Hull", by=ANA).press("Pay and repair (Hull, 10,000 MU)", by=ANA)
    assert has_line(game.said, "Hull", "10,000 MU", "24 h", "1 hit") and "Pay" not in labels(game)
    assert has_line(game.press("Repair quote: Hull", by=ANA).press("Free repair: Hull").said, "Hull repaired")
    assert "still" not in game.said and not game.ship.faults


def test_a_patch_takes_the_first_repair_mineral_of_which_there_is_enough():
    game = landed().set(cargo="Cobalt", amount=4.9).set(cargo="Titanium", amount=6, damage="hull", hits=1)
    assert has_line(game.press("Patch it", by=ANA).said, "Hull patched", "5.0 m³ of Titanium", "24 h")
    assert named(game.vehicle.cargo) == ["4.9 m³ of Cobalt", "1.0 m³ of Titanium"]


def test_goods_that_are_only_named_for_a_mineral_patch_nothing():
    game = landed().do(manifest.add_goods, "Titanium", 50, 0.1, None).set(damage="hull", hits=1)
    assert "Patch" not in labels(game)


def test_those_aboard_patch_from_the_stores_and_not_from_what_the_party_has_with_it():
    game = condition(landed().seat(BO), BO, aboard=True).set(cargo="Titanium", amount=5).do(vehicles.service)
    game.set(party_at="1Nx1E", cargo="Cobalt", amount=5, damage="hull", hits=1).press("Patch it", by=BO)
    assert not game.ship.stores and named(game.vehicle.cargo) == ["5.0 m³ of Cobalt"]


def test_a_lesser_repair_is_never_highlighted_and_its_quote_is_on_the_card_only_at_a_yard():
    game = landed().do(purse.adjust, 50_000, "").set(damage="hull", hits=1)
    assert emphasis_of(game, "quote") is Emphasis.PLAIN
    assert emphasis_of(copy(game).set(party_at="1Nx1E"), "quote") is Emphasis.SECONDARY
    assert emphasis_of(game.do(repairs.quote, "hull"), "Pay and repair") is Emphasis.PLAIN


def test_no_work_is_offered_with_nobody_at_the_ship():
    game = landed().set(cargo="Titanium", amount=5, damage="hull", hits=1).do(vehicles.service)
    assert "Patch it" in labels(game)
    assert "Patch it" not in labels(game.set(party_at="1Nx1E"))


@pytest.mark.parametrize(
    ("fault", "figures", "cripples"),
    [
        (Component.EXPLODE, {}, True),
        (Component.DRIVE, {}, True),
        (Mishap.NAVIGATION_DOWN, {}, True),
        (Mishap.COMPUTERS_DOWN, {}, False),
        (Component.MANEUVER, {"m_drive": 1}, True),
        (Component.MANEUVER, {"m_drive": 2}, False),
        (Component.JUMP, {"spike_drive": 0}, False),
        (Component.JUMP, {"spike_drive": 1}, True),
        (Component.JUMP, {"spike_drive": 2}, False),
        (Component.JUMP, {"spike_drive": 2, "is_out_of_range": True}, True),
    ],
)
def test_a_fault_cripples_a_ship_only_if_it_keeps_it_from_leaving(fault, figures, cripples):
    assert repairs.crippling_faults(Ship(faults={fault: 1}, **figures)) == [fault] * cripples
