import pytest

from rules.campaign import Emphasis
from rules.campaign.cargo import manifest
from rules.campaign.crew.state import Health
from rules.campaign.party import vehicles
from rules.campaign.scenes.definition import When
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Advance
from rules.campaign.ship import flying, repairs
from rules.campaign.teleports import teleporting
from rules.campaign.worlds.locations import is_with_ship
from rules.core import DAY, Refusal
from tests.support.expedition import ANA, BO, condition, labels, spacefarers
from tests.support.situations import has_line, is_waiting_for_gm, tow_button


@pytest.mark.parametrize(
    ("ports", "to", "price", "days"),
    [("ACCC", "Anvil", 2000, 1), ("DCAA", "Brill", 7000, 8), ("XEDB", "Dour", 17_000, 22)],
)
def test_a_tow_goes_to_the_nearest_yard_by_the_hex(ports, to, price, days):
    game = spacefarers(ports).set(damage="drive down", hits=1)
    assert f"{to} ({price:,} MU" in tow_button(game).label and not game.public.choices
    assert tow_button(game).emphasis is Emphasis.HIGHLIGHT and ("on credit" in labels(game)) == (price > 10_000)
    game.press("Call a tow", by=ANA)
    assert (game.public.world.name, game.public.purse, game.public.clock) == (to, 10_000 - price, days * DAY)
    assert game.ship.at == game.public.world.port == game.party.at and not tow_button(game)
    assert "brought the party" not in game.said
    assert f"Towed to {to}" in game.said and ("There is a class" in game.said) == (to != "Anvil")


def test_of_two_yards_as_near_the_better_sends_the_tug():
    game = spacefarers("CXA").do(world_editing.go_to_world, "Brill").set(damage="drive down", hits=1)
    assert "to Cairn" in tow_button(game).label


def test_drift_is_paid_for_by_the_hex():
    label = tow_button(spacefarers().set(light_years=4, damage="jump", hits=2)).label
    assert has_line(label, "Anvil (12,000 MU", "credit", " 15 d")
    assert "Brill (17,000 MU" in tow_button(spacefarers("XA").set(light_years=4, damage="jump", hits=2)).label


def test_a_hidden_yard_sends_no_tug():
    game = spacefarers("XACC").do(world_editing.change_world, "Brill", {}, True, None).set(damage="drive down", hits=1)
    assert "to Cairn" in tow_button(game).label
    assert "to Brill" in tow_button(game.do(world_editing.change_world, "Brill", {}, False, None)).label
    assert "to Cairn" in tow_button(game.do(world_editing.remove_world, "Brill")).label


def test_a_patch_is_put_before_a_tow():
    game = spacefarers().do(manifest.add_goods, "Titanium", 5, None, None).set(damage="drive down", hits=1)
    assert tow_button(game).emphasis is Emphasis.PLAIN


def test_a_button_with_no_price_asks_for_one_first():
    game = spacefarers().set(damage="drive down", hits=1)
    game.ship.tow = None  # as a campaign from an earlier release has it
    assert tow_button(game).destination_id is None and "MU" not in tow_button(game).label
    assert "2,000 MU" in game.press("Call a tow", by=ANA).said and game.public.purse == 10_000
    assert game.press("Call a tow", by=ANA).public.purse == 8000


def test_a_tow_brings_the_party_and_plays_the_new_worlds_scenes_in_order():
    game = spacefarers("XA").settings(maps=True).set(ship_at="0Nx0E").set(party_at="1Nx1E")
    game.scene("down", world="Brill", when=When.LANDING).scene("hail", world="Brill", when=When.ORBIT)
    assert tow_button(game.set(damage="drive down", hits=1)).emphasis is Emphasis.SECONDARY
    said = game.press("Call a tow", by=ANA).said
    assert said.index("tug") < said.index("Scene hail") < said.index("Scene down")
    assert "brought the party" in said and is_with_ship(game.public) and game.party.ride and game.public.world.geography


def test_a_vehicle_that_was_parked_far_off_is_left():
    game = spacefarers("XA").set(ship_at="0Nx0E").set(party_at="1Nx1E").do(vehicles.walk).set(party_at="ship")
    assert "left behind" in game.set(damage="drive down", hits=1).press("Call a tow", by=ANA).said


def test_only_the_gm_calls_a_tow_where_only_they_move_the_clock():
    with pytest.raises(Refusal, match="clock"):
        spacefarers().settings(advance=Advance.GM).set(damage="drive down", hits=1).press("Call a tow", by=ANA)


def test_those_aboard_can_have_the_downed_towed_home():
    game = condition(spacefarers().seat(BO).set(ship_at="9Nx9E"), BO, aboard=True).set(party_at="1Nx1E")
    condition(game, ANA, Health.DOWN).set(damage="maneuver", hits=1)
    assert tow_button(game).emphasis is Emphasis.HIGHLIGHT and "pick-up" not in labels(game)
    assert not game.press("Call a tow", by=BO).public.choices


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


def test_a_tow_to_the_worlds_own_yard_plays_no_arrival_again():
    game = spacefarers("A").set(damage="drive down", hits=1).scene("hail", world="Anvil", when=When.ORBIT)
    assert "Scene hail" not in game.press("Call a tow", by=ANA).said and not game.public.choices


def test_a_tow_says_what_it_takes_and_leaves():
    game = spacefarers("XA").set(ship_at="0Nx0E").set(damage="drive down", hits=1)
    assert tow_button(game).emphasis is Emphasis.HIGHLIGHT and "and party" not in tow_button(game).label
    assert "and party" in tow_button(game.set(party_at="1Nx1E")).label
    game.press("Call a tow", by=ANA)
    assert game.ledger[-1].amount == -7000 and "After 8 d" in game.said


def test_a_button_with_no_price_may_find_no_tug():
    game = spacefarers("XD").set(damage="drive down", hits=1)
    game.public.choices.clear()  # as a campaign from an earlier release has it
    assert "nobody answers" in game.press("Call a tow", by=ANA).said and is_waiting_for_gm(game)


def test_a_tow_for_a_party_that_beamed_down_leads_and_gives_it_back_its_vehicle():
    game = spacefarers().set(batteries=1).do(teleporting.teleport, None, "1Nx1E").set(damage="drive down", hits=1)
    assert tow_button(game).emphasis is Emphasis.HIGHLIGHT
    assert game.press("Call a tow", by=ANA).party.ride


def test_metal_for_a_patch_is_no_reason_to_put_off_a_tow_for_fuel():
    game = spacefarers("XA", fuel=0).do(manifest.add_goods, "Titanium", 5, None, None).set(ship_at="0Nx0E")
    assert tow_button(game).emphasis is Emphasis.HIGHLIGHT


def test_no_tow_is_offered_while_the_gm_is_awaited():
    assert not tow_button(spacefarers("XD").set(damage="drive down", hits=1))
