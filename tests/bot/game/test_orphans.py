"""A campaign whose channel is deleted, or whose server removes the bot."""

import pytest

from tests.support.table import restore, sql, stored

DAY = 24 * 3600


async def stranded(table):
    """Delete a campaign's channel, and return the same people in another channel."""
    await table.crewed()
    other = table.another()
    table.env.backend.delete_channel(table.channel.id)
    await table.env.settle()
    return other


async def test_an_orphans_gm_alone_is_offered_an_export_until_it_is_delivered(table):
    other = await stranded(table)
    assert not (await other.ana("/campaign export")).files
    await table.restart()
    table.env.inject_error("POST", "/webhooks/*", status=400, code=40005)
    assert not (await other.gm("/help")).files
    rescue = (await other.gm("/help")).whispers("Koann cannot", f"<t:{table.clock.now + 30 * DAY}:R>")
    assert not (await other.gm("/help")).files and (await other.gm("/campaign export")).files
    (await restore(other.gm, rescue.files["koann.dirtside.json.gz"])).shows("Koann", "carries on")


async def test_an_orphans_gm_can_erase_it_at_once(table):
    other = await stranded(table)
    await other.gm("/help")
    (await other.ana.press_id(other.gm.find("Erase it now")[1]["custom_id"])).refused("already erased")
    (await other.gm.press("Erase it now")).privately("Koann", "erased")
    assert "Koann" not in stored(table)


@pytest.mark.parametrize(("days", "kept"), [(29.9, True), (30, False)])
async def test_an_orphan_is_erased_after_thirty_days_and_no_other_is(table, days, kept):
    other = await stranded(table)
    await other.ana("/campaign start name:Alive")
    table.clock.now += round(days * DAY)
    await table.restart()
    assert ("Koann" in stored(table)) == kept
    (await other.ana("/status")).privately("Alive")


async def test_an_orphan_is_kept_if_the_bot_comes_back(table):
    await table.crewed()
    path = table.database.path
    elsewhere = table.another()
    sql(path, "UPDATE campaign SET guild_id = 7")  # a server that the bot is not in
    await table.restart()
    (await elsewhere.gm("/help")).whispers("Koann cannot")
    sql(path, f"UPDATE campaign SET guild_id = {table.guild.id}")
    table.clock.now += 40 * DAY
    await table.restart()
    (await table.ana("/status")).privately("Koann")
    (await table.gm.press_id(elsewhere.gm.find("Erase it now")[1]["custom_id"])).refused("back in play")
