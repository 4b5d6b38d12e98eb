"""A ship is never stuck for want of a GM or of money. A tow is 2,000 and a day, plus 5,000 and 7 days a hex."""

from copy import copy

import pytest

from rules.campaign import Emphasis, buttons
from rules.campaign.cargo import manifest, purse
from rules.campaign.crew.state import Health
from rules.campaign.jumps import drills, jumping
from rules.campaign.party import vehicles
from rules.campaign.scenes.state import When
from rules.campaign.setup import charting
from rules.campaign.setup.state import Advance, Jumps
from rules.campaign.ship import flying, fuel, repairs, stuck
from rules.campaign.transit import waiting
from rules.campaign.worlds.whereabouts import is_with_ship
from rules.core import Refusal
from tests.support.expedition import ANA, BO, GM, Expedition, condition, labels, spacefarers

DAY = 24 * 60


def tow_button(game):
    return next((offer for offer in game.offers(ANA) if "tow" in offer.label), None)


def is_waiting_for_gm(game):
    return [(choice.owner, choice.subject.kind) for choice in game.public.choices] == [("gm", "marooned")]


@pytest.mark.parametrize(
    ("ports", "to", "price", "days"),
    [("ACCC", "Anvil", 2000, 1), ("DCAA", "Brill", 7000, 8), ("XEDB", "Dour", 17_000, 22)],
)
def test_a_tow_goes_to_the_nearest_yard_by_the_hex(ports, to, price, days):
    game = spacefarers(ports).set(damage="drive down", hits=1)
    assert tow_button(game).label.startswith(f"Call a tow to {to} ({price:,} MU") and not game.public.choices
    assert tow_button(game).emphasis is Emphasis.MAIN and ("on credit" in labels(game)) == (price > 10_000)
    game.press("Call a tow", by=ANA)
    assert (game.public.world.name, game.public.purse, game.public.clock) == (to, 10_000 - price, days * DAY)
    assert game.ship.at == game.public.world.port == game.party.at and not tow_button(game)
    assert "picked up" not in game.said
    assert f"Towed to {to}" in game.said and ("Class" in game.said) == (to != "Anvil")


def test_of_two_yards_as_near_the_better_sends_the_tug():
    game = spacefarers("CXA").do(charting.go, "Brill").set(damage="drive down", hits=1)
    assert "to Cairn" in tow_button(game).label


@pytest.mark.parametrize(
    ("fault", "hits", "where", "is_stuck"),
    [
        ("maneuver", 1, {}, False),  # it can still land
        ("maneuver", 1, {"ship_at": "0Nx0E"}, False),
        ("maneuver", 1, {"ship_at": "9Nx9E"}, True),
        ("maneuver", 1, {"au": 3}, True),
        ("navigation", 1, {"au": 3}, True),
        ("navigation", 1, {"ship_at": "9Nx9E"}, False),
        ("jump", 2, {"au": 3}, False),
        ("jump", 2, {"light_years": 1}, True),
        ("jump", 1, {"light_years": 3}, False),
        ("jump", 1, {"light_years": 4}, True),
        ("hull", 3, {"au": 3}, False),
        ("drive down", 1, {"ship_at": "0Nx0E"}, False),
    ],
)
def test_only_a_ship_that_cannot_reach_its_worlds_yard_is_offered_one(fault, hits, where, is_stuck):
    assert bool(tow_button(spacefarers().set(damage=fault, hits=hits, **where))) == is_stuck


def test_drift_is_paid_for_by_the_hex():
    assert (
        "Anvil (12,000 MU on credit, 15 d)" in tow_button(spacefarers().set(light_years=4, damage="jump", hits=2)).label
    )
    assert "Brill (17,000 MU" in tow_button(spacefarers("XA").set(light_years=4, damage="jump", hits=2)).label


@pytest.mark.parametrize(
    ("ports", "loads", "is_stuck"),
    [("XA", 0, True), ("DA", 0, False), ("XA", 1, False), ("X A", 1, True), ("X A", 2, False)],
)
def test_a_ship_whose_fuel_reaches_nowhere_is_stuck(ports, loads, is_stuck):
    game = spacefarers(ports, fuel=loads)
    assert bool(tow_button(game)) == is_stuck == ("Send fuel" in labels(game, GM) and ports != "DA")


def test_a_lone_world_or_a_starfall_is_no_reason_for_a_tow():
    assert not tow_button(spacefarers("X")) and not spacefarers("X").public.choices
    assert not tow_button(spacefarers("X A", fuel=1).settings(jumps=Jumps.BOTH))


def test_a_ship_in_a_jump_is_not_stuck_until_it_arrives():
    game = spacefarers().do(drills.drill, "Brill").set(damage="drive down", hits=1)
    assert not tow_button(game) and tow_button(game.do(jumping.arrive))
    game = spacefarers("X C", fuel=2).do(drills.drill, "Cairn")
    assert not (game.ship.is_out_of_range or game.public.choices or buttons.agenda(game.state))


def test_a_quote_says_where_the_work_can_be_done():
    game = spacefarers().set(damage="hull", hits=1)
    assert "A starport of class A to C can do it" in game.do(repairs.quote, "hull", by=ANA).said
    assert "class A to C" not in game.set(ship_at="0Nx0E").do(repairs.quote, "hull", by=ANA).said
    assert "short" not in game.do(purse.adjust, 6000, "").do(repairs.quote, "hull", by=ANA).said


def test_a_hidden_yard_sends_no_tug():
    game = spacefarers("XACC").do(charting.change, "Brill", {}, True, None).set(damage="drive down", hits=1)
    assert "to Cairn" in tow_button(game).label
    assert "to Brill" in tow_button(game.do(charting.change, "Brill", {}, False, None)).label
    assert "to Cairn" in tow_button(game.do(charting.remove, "Brill")).label


def test_with_no_yard_the_gm_is_awaited_for_as_long_as_that_is_so():
    game = spacefarers("XD").set(damage="drive down", hits=1)
    assert is_waiting_for_gm(game) and "no starport of class A to C" in game.said and not tow_button(game)
    assert is_waiting_for_gm(game.do(waiting.wait, 60, by=ANA)) and "no starport" not in game.said
    assert not copy(game).press("Mend it").public.choices
    assert not copy(game).do(manifest.add_goods, "Titanium", 5, None, None).public.choices
    game.world("Yard", hex="0909")
    assert not game.public.choices and tow_button(game) and game.said == "There is a way on for the ship after all."
    assert not game.world("Moon", hex="0909").said
    game.do(charting.remove, "Moon").do(charting.remove, "Yard")
    assert is_waiting_for_gm(game) and "no starport" in game.said
    assert "after all" not in game.press("Mend it").said


def test_a_tow_that_ends_out_of_range_of_everything_waits_for_the_gm():
    game = spacefarers("X  A", fuel=0).press("Call a tow", by=ANA)
    assert is_waiting_for_gm(game) and "within the ship's range of Dour" in game.said
    assert any("/world go" in line for line in buttons.agenda(game.state))
    assert not copy(game).settings(jumps=Jumps.BOTH).public.choices
    assert not game.world("Near", hex="0106").public.choices


def test_a_patch_is_put_before_a_tow():
    game = spacefarers().do(manifest.add_goods, "Titanium", 5, None, None).set(damage="drive down", hits=1)
    assert tow_button(game).emphasis is Emphasis.PLAIN


def test_a_wreck_or_a_world_of_unknown_size_waits_for_the_gm():
    wreck = spacefarers().set(ship_at="0Nx0E", damage="wrecked", hits=1)
    assert is_waiting_for_gm(wreck) and not tow_button(wreck) and wreck.ship.tow is None
    game = spacefarers().do(charting.change, None, {"uwp": "A?00000-9"}, None, None)
    assert not game.public.choices and is_waiting_for_gm(game.do(flying.land, by=ANA))


def test_a_ship_that_cannot_land_is_offered_the_jump():
    game = spacefarers().do(charting.change, None, {"uwp": "A5?0000-9"}, None, None)
    assert [offer.emphasis for offer in game.offers(ANA) if "drill" in offer.label] == [Emphasis.PLAIN]


def test_a_button_with_no_price_asks_for_one_first():
    game = spacefarers().set(damage="drive down", hits=1)
    game.ship.tow = None  # as a campaign from an earlier release has it
    assert tow_button(game).label == "Call a tow"
    assert "2,000 MU" in game.press("Call a tow", by=ANA).said and game.public.purse == 10_000
    assert game.press("Call a tow", by=ANA).public.purse == 8000


def test_a_tow_brings_the_party_and_plays_the_new_worlds_scenes_in_order():
    game = spacefarers("XA").settings(maps=True).set(ship_at="0Nx0E").set(party_at="1Nx1E")
    game.scene("down", world="Brill", when=When.LANDING).scene("hail", world="Brill", when=When.ORBIT)
    assert tow_button(game.set(damage="drive down", hits=1)).emphasis is Emphasis.SPARE
    said = game.press("Call a tow", by=ANA).said
    assert said.index("a tug sets") < said.index("Scene hail") < said.index("Scene down")
    assert (
        "picked up the party" in said and is_with_ship(game.public) and game.party.ride and game.public.world.geography
    )


def test_a_vehicle_that_was_parked_far_off_is_left():
    game = spacefarers("XA").set(ship_at="0Nx0E").set(party_at="1Nx1E").do(vehicles.walk).set(party_at="ship")
    assert "left behind" in game.set(damage="drive down", hits=1).press("Call a tow", by=ANA).said


def test_only_the_gm_calls_a_tow_where_only_they_move_the_clock():
    with pytest.raises(Refusal, match="only the GM"):
        spacefarers().settings(advance=Advance.GM).set(damage="drive down", hits=1).press("Call a tow", by=ANA)


def test_those_aboard_can_have_the_downed_towed_home():
    game = condition(spacefarers().seat(BO).set(ship_at="9Nx9E"), BO, aboard=True).set(party_at="1Nx1E")
    condition(game, ANA, Health.DOWN).set(damage="maneuver", hits=1)
    assert tow_button(game).emphasis is Emphasis.PLAIN
    assert not game.press("Call a tow", by=BO).public.choices


def broke(ports="ACCC", **ship):
    return spacefarers(ports, **ship).set(ship_at="0Nx0E").do(purse.adjust, -10_000, "")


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


@pytest.mark.parametrize(("jumps", "loads", "lent"), [("drill", 0, 2), ("drill", 1, 1), ("starfall", 0, 1)])
def test_the_fuel_for_one_jump_is_sold_on_credit(jumps, loads, lent):
    game = broke(fuel=loads).settings(jumps=Jumps(jumps))
    with pytest.raises(Refusal, match="overdraw"):
        game.do(fuel.refuel, lent + 1, by=ANA)
    game.press("on credit", by=ANA)
    assert (game.ship.fuel, game.public.purse) == (loads + lent, -1000 * lent) and "Refuel" not in labels(game)


def emphasis_of(game, label):
    return next(offer.emphasis for offer in game.offers(ANA) if label in offer.label)


def test_a_quote_is_highlighted_only_at_a_yard_with_the_party_at_hand():
    game = spacefarers().set(damage="drive down", hits=1)
    assert emphasis_of(game, "quote") is Emphasis.SPARE
    assert emphasis_of(game.set(ship_at="0Nx0E"), "quote") is Emphasis.MAIN
    assert emphasis_of(game.set(party_at="1Nx1E"), "quote") is Emphasis.SPARE


def test_a_quote_needs_no_world():
    game = Expedition(example=False).seat().set(damage="hull", hits=1)
    assert "A starport of class A to C" in game.do(repairs.quote, "hull", by=ANA).said and not tow_button(game)


@pytest.mark.parametrize("label", ["Pay and repair", "Patch it", "Call a tow"])
def test_paying_patching_and_towing_each_make_older_buttons_stale(label):
    game = spacefarers().do(manifest.add_goods, "Titanium", 10, None, None).set(damage="drive down", hits=2)
    if label != "Call a tow":
        game.set(ship_at="0Nx0E").do(repairs.quote, "drive down", by=ANA)
    assert game.press(label, by=ANA).public.beat == game.turn


def test_no_patch_or_tow_is_offered_while_a_choice_is_open():
    game = spacefarers().do(manifest.add_goods, "Titanium", 5, None, None).set(damage="hull", hits=1)
    assert "Patch it" in labels(game)
    game.queue(landing=[1, 1], hit=[3, 3]).do(flying.land, "9Nx9E", by=ANA).set(damage="drive down", hits=1)
    assert game.public.choices and "Patch it" not in labels(game) and not tow_button(game)


def test_the_gm_is_told_once_why_a_wreck_is_not_towed():
    game = spacefarers().set(ship_at="0Nx0E", damage="wrecked", hits=1)
    assert "No tug will take a wreck" in game.said and stuck.is_stuck(game.public)
    assert is_waiting_for_gm(game.do(purse.adjust, 1, "")) and "wreck" not in game.said


def test_an_empty_tank_with_no_fuel_to_be_had_is_towed_whatever_the_jump():
    assert tow_button(spacefarers("XA", fuel=0).settings(jumps=Jumps.BOTH))
    assert not tow_button(spacefarers("XA", fuel_tank=0).settings(jumps=Jumps.BOTH))


def test_a_ship_that_counts_no_fuel_is_stuck_by_a_weakened_drive():
    assert tow_button(spacefarers("X A", fuel_tank=0).set(damage="jump", hits=1))
    assert not tow_button(spacefarers("XA", fuel_tank=0).set(damage="jump", hits=1))


def test_a_small_tank_is_no_reason_for_a_tow():
    assert not tow_button(spacefarers("X A", fuel_tank=1))


def test_a_drive_with_no_range_left_is_towed_under_any_jump():
    assert tow_button(spacefarers("XA").settings(jumps=Jumps.BOTH).set(damage="jump", hits=2))
    assert not tow_button(spacefarers("XA", spike_drive=0).settings(jumps=Jumps.BOTH).set(damage="jump", hits=2))


def test_only_a_world_that_it_was_towed_to_can_maroon_a_sound_ship():
    assert not spacefarers("A  A").public.choices
    assert not spacefarers().set(damage="drive down", hits=1).press("Call a tow", by=ANA).public.choices


def test_a_tow_to_the_worlds_own_yard_plays_no_arrival_again():
    game = spacefarers("A").set(damage="drive down", hits=1).scene("hail", world="Anvil", when=When.ORBIT)
    assert "Scene hail" not in game.press("Call a tow", by=ANA).said and not game.public.choices


def test_a_tow_says_what_it_takes_and_leaves():
    game = spacefarers("XA").set(ship_at="0Nx0E").set(damage="drive down", hits=1)
    assert tow_button(game).emphasis is Emphasis.MAIN and "and party" not in tow_button(game).label
    assert "for ship and party" in tow_button(game.set(party_at="1Nx1E")).label
    game.press("Call a tow", by=ANA)
    assert game.ledger[-1].amount == -7000 and "After 8 d" in game.said


def test_a_button_with_no_price_may_find_no_tug():
    game = spacefarers("XD").set(damage="drive down", hits=1)
    game.public.choices.clear()  # as a campaign from an earlier release has it
    assert "nobody answers" in game.press("Call a tow", by=ANA).said and is_waiting_for_gm(game)


def test_free_fuel_is_priced_in_time():
    game = spacefarers(fuel=1, streamlined=True).do(charting.change, None, {"gas_giants": "1"}, None, None)
    label = next(offer.label for offer in game.offers(ANA) if "3 loads" in offer.label)
    assert "MU" not in label and label.endswith((" h)", " d)"))


def test_a_starfall_burns_one_load():
    game = spacefarers().settings(jumps=Jumps.BOTH)
    assert game.press("tarfall", "Dour", "", by=ANA).ship.fuel == 3


def test_a_ship_adrift_is_offered_the_jump_before_the_rest():
    game = spacefarers()
    assert emphasis_of(game, "drill") is Emphasis.SPARE
    assert emphasis_of(game.set(light_years=1), "drill") is Emphasis.PLAIN


def test_a_quote_for_a_sound_part_says_what_is_damaged():
    game = spacefarers()
    with pytest.raises(Refusal, match="Nothing on the ship"):
        game.do(repairs.quote, "jump", by=ANA)
    with pytest.raises(Refusal, match="What needs repair: hull"):
        game.set(damage="hull", hits=1).do(repairs.quote, "jump", by=ANA)
