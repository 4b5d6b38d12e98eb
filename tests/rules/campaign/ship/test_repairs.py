import pytest

from rules.campaign import Emphasis
from rules.campaign.cargo import purse
from rules.campaign.jumps import drills, jumping
from rules.campaign.party import vehicles
from rules.campaign.setup import refitting
from rules.campaign.ship import repairs
from rules.core import DAY, Refusal
from tests.support.expedition import ANA, Expedition, labels, landed, spacefarers
from tests.support.situations import broke, emphasis_of, over_kettle, tow_button


@pytest.mark.parametrize(
    ("part", "bill"), [("jump", 35_000), ("power plant", 28_000), ("hull", 14_000), ("turret", 7000)]
)
def test_a_yard_takes_the_quote_and_a_day(part, bill):
    game = (
        landed()
        .do(refitting.set_ship, {"spike_drive": 3})
        .set(damage=part, hits=2)
        .queue(repair=[3, 4])
        .do(repairs.quote, part, 1, by=ANA)
    )
    assert "Pay" not in labels(game.do(purse.adjust, bill - 1, ""))
    game.do(purse.adjust, 1, "").press("Pay and repair", by=ANA)
    assert (game.public.purse, game.public.clock, list(game.ship.faults.values())) == (0, DAY, [1])
    away = landed(uwp="D600000-0").set(damage=part, hits=1).do(purse.adjust, 10**6, "").do(repairs.quote, part)
    assert "Pay" not in labels(away)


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
    assert "A starport of class A to C can do it" in game.do(repairs.quote, "hull", by=ANA).said
    assert "class A to C" not in game.set(ship_at="0Nx0E").do(repairs.quote, "hull", by=ANA).said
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
    assert (quote.emphasis is Emphasis.MAIN) == bool(debt)
    game.do(repairs.quote, fault, by=ANA)
    assert ("gives credit" in game.said) == ("on credit" in labels(game)) == ("Pay" in labels(game)) == bool(debt)
    if debt:
        assert game.press("Pay and repair", by=ANA).public.purse == -debt


def test_a_quote_is_highlighted_only_at_a_yard_with_the_party_at_hand():
    game = spacefarers().set(damage="drive down", hits=1)
    assert emphasis_of(game, "quote") is Emphasis.SPARE
    assert emphasis_of(game.set(ship_at="0Nx0E"), "quote") is Emphasis.MAIN
    assert emphasis_of(game.set(party_at="1Nx1E"), "quote") is Emphasis.SPARE


def test_a_quote_needs_no_world():
    game = Expedition(example=False).seat().set(damage="hull", hits=1)
    assert "A starport of class A to C" in game.do(repairs.quote, "hull", by=ANA).said and not tow_button(game)


def test_a_quote_for_a_sound_part_says_what_is_damaged():
    game = spacefarers()
    with pytest.raises(Refusal, match="Nothing on the ship"):
        game.do(repairs.quote, "jump", by=ANA)
    with pytest.raises(Refusal, match="What needs repair: hull"):
        game.set(damage="hull", hits=1).do(repairs.quote, "jump", by=ANA)


def test_a_quote_stands_until_the_work_is_done_and_the_price_is_remembered():
    game = over_kettle().do(refitting.set_ship, {"hull_hits": 2}).queue(repair=[3, 4, 1, 1])
    assert "70% of 20,000 MU" in game.do(repairs.quote, "hull", by=ANA).said
    assert "5,600,000" in game.do(repairs.quote, "Hull", 8_000_000).said
    with pytest.raises(Refusal, match="GM"):
        game.press("repaired", by=ANA)
    assert "1,600,000" in game.press("repaired").do(repairs.quote, "hull hit", 5, by=ANA).said
