"""Picking a line of a menu spends nothing, and the same line can be picked again."""

import discord
import pytest

from bot.cards.card import button_rows
from rules.campaign import Button, Confirmation
from tests.support.table import DUST, parts, sql


@pytest.fixture
async def port(table):
    """At a class A port, with Cr10,000."""
    await table.gm("/campaign start game:traveller", f"{DUST} hex:0101", "/campaign set jobs:off")
    await table.gm("/world add name:Grit uwp:A600000-0 hex:0102")
    await table.ana("/crew join name:Ana role:Pilot")
    await table.gm("/gm set ship_at:Starport")
    return table


def entries(table):
    return sql(table.database.path, "SELECT count(*) FROM entry")


async def previewed(person, label):
    await person("/status")
    before = entries(person.table)
    step = await person.press(label)
    assert entries(person.table) == before
    return step


def edits(table, message):
    return [each for each in table.env.http_requests if each.method == "PATCH" and each.path.endswith(str(message.id))]


async def test_a_refit_is_shown_first_and_bought_once_even_after_a_restart(port):
    await port.gm("/purse amount:8k")
    step = await previewed(port.ana, "Cargo rack")
    step.privately("Cr18,000, 24 h", "hold 50 → 75 m³", "from Cr18,000 to 0.", "[Buy]")
    assert step.private.count("24 h") == 1 and "upkeep" not in step.private
    await port.restart()
    (await port.ana.press("Buy")).shows("Purse Cr0")
    (await port.ana.press("Buy")).refused("of date")


async def test_a_player_is_told_what_is_lacking_and_a_watcher_is_offered_a_seat(port):
    assert "[Buy" not in (await previewed(port.ana, "Cargo rack")).privately("Cr8,000 short").private
    (await port.zed.press("Cargo rack")).refused("seat", "(Navigator)")


async def test_a_gm_is_asked_before_going_into_debt(port):
    (await previewed(port.gm, "Cargo rack")).privately("from Cr10,000 to −8,000", "[Buy", "debt]")
    (await port.gm.press("Buy, and go")).shows("−Cr8,000")


async def test_buy_does_not_overdraw_a_purse_that_has_shrunk_since(port):
    await port.gm("/purse amount:8k")
    (await previewed(port.gm, "Cargo rack")).privately("[Buy]")
    button = port.gm.find("Buy")
    await port.ana("/purse amount:-1")
    (await port.gm.press("", on=button)).refused("of date")


async def test_the_purse_afterwards_counts_upkeep(port):
    await port.gm("/purse amount:31k", "/campaign set upkeep:3000")
    await port.gm("/wait hours:600")
    step = await previewed(port.ana, "Flight school")
    step.privately("upkeep", "Cr3,000", "from Cr41,000 to −2,000", "[Buy", "debt]")
    (await port.ana.press("Buy, and go")).shows("−Cr2,000")


async def test_a_repair_and_a_patch_are_shown_first(port):
    await port.gm("/ship set hull_hits:2", "/gm set cargo:Titanium amount:20")
    await port.dice(repair="1 1")
    await port.ana("/ship repair component:hull")
    (await previewed(port.ana, "Pay and repair")).privately("It takes", "from Cr10,000 to 6,000", "[Pay", "repair]")
    assert "purse" not in (await previewed(port.ana, "Patch it")).privately("It takes", "[Patch it]").private
    (await port.ana.press("Patch it")).shows("patched with")


async def test_a_player_can_go_into_debt_for_a_repair_that_is_on_credit(port):
    await port.gm(
        "/purse amount:-10k", "/gm set damage:drive hits:1", "/gm set damage:maneuver hits:1", "/ship set hull_hits:1"
    )
    await port.dice(repair="1 1 1 1")
    await port.ana("/ship repair component:drive", "/ship repair component:maneuver")
    (await previewed(port.ana, "Pay and repair (Maneuver")).privately("[Pay", "debt]")


async def test_a_sale_is_shown_first_and_sells_no_more_than_it_showed(port):
    await port.gm("/purse amount:-11k", "/cargo add:Idol value:400", "/cargo add:Rug value:50")
    (await previewed(port.ana, "Sell Idol")).privately("from −Cr1,000 to −600", "[Sell]")
    button = port.ana.find("Sell")
    await port.gm("/cargo add:Idol amount:1 value:400")
    (await port.ana.press("", on=button)).refused("of date")
    await previewed(port.ana, "Sell Idol")
    (await port.ana.press("Sell")).shows("Cr800")


def test_menus_that_spend_come_after_those_that_do_not():
    buy = Button("a", "Rack", print, menu="Outfit", detail="More room", confirmation=Confirmation("Buy"))
    go = Button("b", "Grit", print, menu="Where to?", detail="1 hex")
    assert [menu.label for menu in button_rows(1, [[buy, go]])[0]] == ["Where to?", "Outfit"]


@pytest.mark.parametrize("is_private", [False, True])
@pytest.mark.parametrize("answer", ["preview", "refusal", "form"])
async def test_a_menu_is_sent_again_whole_after_a_pick_that_leaves_it_live(port, answer, is_private):
    person = port.zed if answer == "refusal" else port.ana
    if answer == "form":  # with this many places to land, the form for coordinates is a line of a menu
        await port.gm(*(f"/world site name:Site{n} at:{n}Nx0E" for n in (1, 2, 3)), "/world go name:Dust")
    if is_private:
        await person("/travel" if answer == "refusal" else "/status")
    label = {"preview": "Cargo rack", "refusal": "Grit", "form": "Land at…"}[answer]
    message, _ = person.find(label)
    before = [part["custom_id"] for part in parts(message.components) if "custom_id" in part]
    await person.press(label)
    (edit,) = edits(port, message)
    assert edit.path.startswith("/webhooks") == is_private
    assert [part["custom_id"] for part in parts(edit.json["components"]) if "custom_id" in part] == before


async def test_a_button_that_only_looks_and_a_private_card_are_not_edited(port):
    message, _ = port.gm.find("GM screen")
    await port.gm.press("GM screen")
    (status,) = (await port.ana("/status")).messages
    await port.ana.press("Take off")
    assert not edits(port, message) and not edits(port, status)


async def test_where_the_bot_cannot_see_the_channel_a_card_is_edited_by_the_token(port):
    channel = port.bot.get_channel(port.channel.id)
    await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(view_channel=False))
    message, _ = port.ana.find("Cargo rack")
    await port.ana.press("Cargo rack")
    assert [edit.path.startswith("/webhooks") for edit in edits(port, message)] == [True]


async def test_the_text_beside_a_button_leaves_the_card_with_its_button(port):
    long_answer = "Tell the sergeant everything, and hope for the best"
    await port.gm(f"/scene add name:Gate text:'The sergeant waits.\n- {long_answer} -> Gate\n- Run'")
    await port.gm("/scene play name:Gate")
    message, _ = port.ana.find(long_answer)
    await port.ana.press("Run")
    assert "hope for the best" not in str(port.wrap(message).components)
    assert "The sergeant waits." in str(port.wrap(message).components)
