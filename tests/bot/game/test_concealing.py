"""Worlds and sites stay hidden until players learn of them, and undo hides them again."""

import json
import re

import pytest

from bot.game.session import Request
from rules.campaign.setup import world_editing
from rules.campaign.transit import waiting
from rules.campaign.worlds import discovery
from tests.support.table import DUST, exported, restore


async def knows(table, name):
    shown = (await table.ana("/world show")).private
    return name in shown or not (await table.ana(f"/world show name:{name}")).is_refusal


async def undo_to(table, card):
    await table.gm.press("Undo to here", on=card)
    return await table.gm.press("Take back")


async def mark(table):
    """Return the button that will take play back to now."""
    await table.gm.press("GM screen")
    return table.gm.find("Undo to here")


async def past_the_vault(table):
    await table.landed(DUST)
    await table.gm("/world site name:Vault at:57.9Nx64W hidden:true", "/scene add name:door at:Vault text:Door.")
    await table.gm("/world site name:Crypt at:1Nx1E hidden:true")
    await table.ana("/transit start to:59Nx64W speed:60")
    card = await mark(table)
    (await table.ana("/transit run")).shows("Vault")
    return card


async def test_undo_to_here_hides_what_the_play_revealed_and_nothing_that_the_gm_did(table):
    card = await past_the_vault(table)
    await table.gm("/world site name:Crypt hidden:false", "/world site name:Vault city:true")
    await undo_to(table, card)
    assert [await knows(table, name) for name in ("Vault", "Crypt")] == [False, True]
    assert await table.ana.suggestions("transit start", "to", "V") == []
    await table.gm("/gm redo")
    (await table.ana("/world show")).privately("Vault", "57.9Nx64W", "large city")
    await undo_to(table, card)
    copy = table.another()
    await restore(copy.gm, await exported(table.gm))
    assert not await knows(copy, "Vault")
    (await copy.ana("/transit run")).shows("Door.", "Vault", "the map")
    assert await knows(copy, "Vault")


async def test_undo_to_here_hides_a_world_that_was_revealed_by_a_move_that_also_made_one(table):
    def move(play):
        world_editing.add_world(play, "Fresh", {})
        discovery.reveal_world(play, play.find_world("Lair"))
        waiting.wait(play, 60)

    await table.landed(DUST)
    await table.gm("/world add name:Lair hidden:true")
    card = await mark(table)
    await table.bot.game.play(Request(None, table.guild.id, table.channel.id, None, table.gm.actor.id, "gm"), move)
    assert await knows(table, "Lair")
    await undo_to(table, card)
    assert not await knows(table, "Lair")


async def test_no_later_undo_shows_a_concealed_site_again(table):
    card = await past_the_vault(table)
    await table.gm("/world set gravity:2")
    await undo_to(table, card)
    while not (await table.gm("/gm undo")).is_refusal:
        assert not await knows(table, "Vault")


async def test_undo_after_a_rewind_hides_what_its_move_revealed(table):
    await past_the_vault(table)
    card = await mark(table)
    await table.gm("/world set gravity:2")
    await table.ana("/transit hour")
    await undo_to(table, card)
    assert await knows(table, "Vault")
    await table.gm("/gm undo")
    assert not await knows(table, "Vault")


async def test_a_world_is_hidden_again(table):
    await table.crewed(DUST)
    await table.gm("/world add name:Lair hidden:true")
    await table.ana("/wait")
    card = await mark(table)
    await table.gm("/world go name:Lair")
    assert await knows(table, "Lair")
    await undo_to(table, card)
    assert not await knows(table, "Lair")


async def test_undoing_a_spared_first_world_leaves_the_purse_as_its_ledger_has_it(table):
    await table.gm("/campaign start")
    card = await mark(table)
    await table.gm("/purse amount:100", DUST)
    await undo_to(table, card)
    (await table.gm("/gm undo", "/status")).whispers("no world", "Purse 0 MU")


def swn(atmosphere, more=None):
    planets = {"p": ("Home", "a", "Breathable mix"), "q": ("Tarn", "b", atmosphere)} | (more or {})
    export = {
        "sector": {"s": {"name": "Reach"}},
        "system": {key: {"name": key, "parent": "s", "x": 2, "y": y} for y, key in enumerate("ab", 2)},
        "planet": {
            key: {"name": name, "parent": parent, "attributes": {"atmosphere": air, "temperature": "Frozen"}}
            for key, (name, parent, air) in planets.items()
        },
    }
    return ("reach.json", json.dumps(export).encode())


async def imported(table, atmosphere="Corrosive"):
    await table.gm("/campaign start game:swn", "/ship set fuel:1")
    await table.ana("/crew join", "/crew set swn_navigation:4")
    return await table.gm("/world import file:f", f=swn(atmosphere))


async def is_described(table, name="Tarn"):
    card = (await table.ana(f"/world show name:{name}")).privately(name, "hex 01").private
    assert ("Gravity is" in card) == ("UWP" in card) != ("Nothing more" in card)
    return "Gravity is" in card


async def test_players_know_only_the_name_and_hex_of_a_world_from_sectors_without_number(table):
    twin = table.another()
    for each_table, atmosphere in ((table, "Corrosive"), (twin, "Airless")):
        (await imported(each_table, atmosphere)).privately("only its name", "[Share")
        await each_table.ana("/world show name:Tarn", "/map view:space", "/travel", "/jump drill to:Tarn")
    assert table.as_players_saw_it() == twin.as_players_saw_it()
    assert re.search("nobody knows.*Tarn.*fuel", repr(table.as_players_saw_it()))
    assert await is_described(table, "Home") and not await is_described(table)
    (await table.gm("/world show name:Tarn")).privately("atmosphere is corrosive", "Players know")


async def test_a_withheld_world_is_described_once_visited_unless_the_visit_is_undone(table):
    await imported(table)
    await table.ana("/wait")
    card = await mark(table)
    (await table.ana("/jump drill to:Tarn", "/jump arrive")).shows("atmosphere is corrosive")
    await table.gm("/world go name:Home")
    assert await is_described(table)
    await undo_to(table, card)
    assert not await is_described(table)


@pytest.mark.parametrize("how", ["button", "option"])
async def test_a_withheld_world_is_described_once_the_gm_shares_it(table, how):
    await imported(table)
    share = table.gm.find("Share")
    await table.restart()
    (await table.ana.press_id(share[1]["custom_id"])).refused("the GM")
    assert "Share" in (await table.gm("/world import file:f", f=swn("Corrosive"))).private
    step = await (table.gm.press("", on=share) if how == "button" else table.gm("/world set name:Tarn hidden:false"))
    assert step.privately() and await is_described(table)
    (await table.gm.press("", on=share)).refused("nothing more to share")
    assert "Share" not in (await table.gm("/world import file:f", f=swn("Corrosive"))).private
    await table.gm("/world import file:f", f=swn("Corrosive", {"r": ("Moon", "b", "Airless")}))
    assert await is_described(table) and not await is_described(table, "Moon")
    await table.gm("/world import file:f", f=swn("Airless"))
    assert not await is_described(table)


async def test_a_gm_is_pinged_for_a_marooned_ship_and_an_imported_yard_frees_it(table):
    await imported(table)
    await table.ana("/jump drill to:Tarn")
    await table.gm("/gm set damage:'drive down' hits:1")
    step = await table.ana("/jump arrive")
    assert step.shows("Waiting", "going again").pings == ["gm"]
    assert (await table.later(12)).shows("A reminder").pings == ["gm"]
    await table.gm("/world import file:f", f=("y.csv", b"Name,Hex,UWP\nYard,0104,A500000-9\n"))
    assert "Waiting" not in (await table.later(0)).shows("no longer stranded", "tow", "to Yard").public
    await table.restart()
    (await table.ana.press("tow")).shows("Towed", "Yard")
    (await table.gm("/gm undo", "/status")).whispers("tow", "to Yard", "Purse 10,000")


async def test_sharing_a_yard_frees_a_marooned_ship(table):
    await imported(table)
    await table.gm("/world set name:Tarn uwp:A500000-9")
    (await table.gm("/gm set damage:'drive down' hits:1")).shows("Waiting", "the GM")
    await table.gm.press("Share")
    (await table.later(0)).shows("tow", "to Tarn")


async def test_a_hidden_world_is_first_named_and_only_then_shared(table):
    await imported(table)
    assert "Players know" not in (await table.gm("/world set name:Tarn hidden:true", "/world show name:Tarn")).private
    (await table.gm("/world set name:Tarn hidden:false")).privately("Players know")
    assert not await is_described(table)


async def test_no_import_closes_a_world_that_the_ship_has_been_to(table):
    await imported(table)
    await table.gm("/world go name:Tarn")
    await table.gm("/world import file:f", f=swn("Airless", {"p": ("Home", "a", "Thick")}))
    assert await is_described(table, "Home")
    await table.gm("/world go name:Home")
    await table.gm("/world import file:f", f=swn("Thick"))
    assert await is_described(table)


async def test_the_gm_is_reminded_only_of_a_world_that_players_know_by_name_alone(table):
    await imported(table)
    (await table.gm("/world set name:Tarn gravity:2")).privately("Players know")
    assert "Players know" not in (await table.gm("/world set name:Home gravity:2")).private
    assert "Players know" not in (await table.gm("/world set name:Tarn hidden:true")).private


async def test_a_world_that_is_closed_again_by_an_undo_stays_closed_to_the_next_import(table):
    await imported(table)
    await table.ana("/wait")
    card = await mark(table)
    await table.gm("/world go name:Tarn")
    await undo_to(table, card)
    await table.gm("/world set name:Tarn hidden:false")
    await table.gm("/world import file:f", f=swn("Airless"))
    assert not await is_described(table)


async def test_a_world_that_was_charted_by_hand_is_closed_by_an_import_that_brings_new_figures(table):
    await table.gm("/campaign start game:swn", "/world add name:Home hex:0101", "/world add name:Tarn hex:0102")
    await table.ana("/crew join")
    await table.gm("/world import file:f", f=swn("Corrosive"))
    assert not await is_described(table)


async def test_sharing_is_offered_only_while_some_world_of_the_file_is_closed(table):
    await imported(table)
    await table.gm("/world add name:Moon")
    (await table.gm("/world import file:f", f=swn("Corrosive"))).privately("[Share")


async def test_an_import_that_brings_a_neighbour_frees_a_ship_that_was_towed_out_of_range(table):
    await table.gm("/campaign start game:swn")
    await table.ana("/crew join")
    await table.gm("/world import file:f", f=("a.csv", b"Name,Hex,UWP\nRock,0101,X500000-0\nYard,0108,A500000-9\n"))
    await table.gm("/ship set fuel:0")
    (await table.ana.press("tow")).shows("Waiting", "the GM")
    await table.gm("/world import file:f", f=("a.csv", b"Name,Hex,UWP\nNear,0109,A500000-9\n"))
    (await table.later(0)).shows("no longer stranded")


async def test_a_hex_00_is_refused_on_a_travellers_map(table):
    await table.gm("/campaign start")
    await table.gm("/world import file:f", f=("a.csv", b"Name,Hex,UWP\nRock,0101,X500000-0\nYard,0102,A500000-9\n"))
    (await table.gm("/world add name:Edge hex:0001")).refused("no hex 0001")
