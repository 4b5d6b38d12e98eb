from copy import copy

import pytest

from rules.campaign import buttons
from rules.campaign.cargo import manifest, purse
from rules.campaign.jumps import drills, jumping
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import flying, stuck
from rules.campaign.ship.state import Tow
from rules.campaign.transit import waiting
from tests.support.expedition import ANA, GM, labels, spacefarers
from tests.support.situations import has_line, is_waiting_for_gm, tow_button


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


def test_with_no_yard_the_gm_is_awaited_for_as_long_as_that_is_so():
    game = spacefarers("XD").set(damage="drive down", hits=1)
    assert is_waiting_for_gm(game) and "no starport" in game.said and not tow_button(game)
    assert is_waiting_for_gm(game.do(waiting.wait, 60, by=ANA)) and "no starport" not in game.said
    assert not copy(game).press("Free repair").public.choices
    assert not copy(game).do(manifest.add_goods, "Titanium", 5, None, None).public.choices
    game.world("Yard", hex="0909")
    assert not game.public.choices and tow_button(game) and "no longer stranded" in game.said
    assert not game.world("Moon", hex="0909").said
    game.do(world_editing.remove_world, "Moon").do(world_editing.remove_world, "Yard")
    assert is_waiting_for_gm(game) and "no starport" in game.said
    assert "no longer stranded" not in game.press("Free repair").said


def test_a_tow_that_ends_out_of_range_of_everything_waits_for_the_gm():
    game = spacefarers("X  A", fuel=0).press("Call a tow", by=ANA)
    assert is_waiting_for_gm(game) and has_line(game.said, "stranded", "Dour")
    assert any("/world go" in line for line in buttons.agenda(game.state))
    assert not copy(game).settings(jumps=Jumps.BOTH).public.choices
    assert not game.world("Near", hex="0106").public.choices


def test_a_wreck_or_a_world_of_unknown_size_waits_for_the_gm():
    wreck = spacefarers().set(ship_at="0Nx0E", damage="wrecked", hits=1)
    assert is_waiting_for_gm(wreck) and not tow_button(wreck) and wreck.ship.tow is None
    game = spacefarers().do(world_editing.change_world, None, {"uwp": "A?00000-9"}, None, None)
    assert not game.public.choices and is_waiting_for_gm(game.do(flying.land, by=ANA))


def test_the_gm_is_told_once_why_a_wreck_is_not_towed():
    game = spacefarers().set(ship_at="0Nx0E", damage="wrecked", hits=1)
    assert has_line(game.said, "wreck", "tug") and stuck.is_stuck(game.public)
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


def test_a_ship_that_has_burned_its_last_load_is_not_stuck_in_the_jump():
    game = spacefarers("XA", fuel=1).do(drills.drill, "Brill")
    assert not stuck.is_stuck(game.public) and not game.ship.is_out_of_range


def test_a_world_on_no_map_is_never_out_of_range_and_its_own_yard_sends_the_tug():
    game = spacefarers("").world("Nowhere").set(damage="jump", hits=1)
    assert not game.ship.is_out_of_range
    assert game.set(light_years=4).ship.tow == Tow(game.public.world.id, "Nowhere", 2)


def test_a_wreck_is_stuck_but_cannot_be_towed():
    assert not stuck.can_be_towed(spacefarers().set(damage="wrecked", hits=1).public)


def test_the_gm_is_asked_for_the_size_that_a_take_off_needs():
    game = spacefarers().do(world_editing.change_world, None, {"uwp": "A?00000-9"}, None, None).set(ship_at="0Nx0E")
    assert has_line(game.said, "size", "Anvil") and is_waiting_for_gm(game)


@pytest.mark.parametrize(("ports", "is_marooned"), [("X  A", True), ("X CA", False)])
def test_a_tow_maroons_a_ship_only_where_no_world_is_in_its_range(ports, is_marooned):
    assert is_waiting_for_gm(spacefarers(ports, fuel=0).press("Call a tow", by=ANA)) == is_marooned


def test_with_no_yard_a_patch_is_a_way_on_for_a_broken_ship_but_not_for_a_dry_one():
    broken = spacefarers("XX").set(damage="drive down", hits=1)
    assert is_waiting_for_gm(broken)
    assert not broken.do(manifest.add_goods, "Titanium", 5, None, None).public.choices
    assert is_waiting_for_gm(spacefarers("XX", fuel=0).do(manifest.add_goods, "Titanium", 5, None, None))
