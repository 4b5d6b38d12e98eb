import pytest

from bot.store import campaigns
from tests.support.table import DUST, sql


async def on_auto(table):
    await table.underway("to:59Nx64W speed:10", DUST)
    await table.ana("/transit auto every:2h")
    await table.later(1)


async def hours_posted(table, *waits):
    return ["Hour" in (await table.later(hours)).public for hours in waits]


async def test_an_hour_by_hand_gives_the_timer_a_full_interval(table):
    await on_auto(table)
    await table.ana("/transit hour")
    assert await hours_posted(table, 1, 1) == [False, True]


async def test_a_new_interval_restarts_the_timer(table):
    await on_auto(table)
    await table.ana("/transit auto every:3h")
    assert await hours_posted(table, 2, 1) == [False, True]


async def test_chatter_and_a_short_hold_do_not_restart_the_timer(table):
    await on_auto(table)
    await table.bo("/roll dice:d6")
    await table.gm("/gm hold", "/gm hold")
    assert await hours_posted(table, 0.9, 0.1) == [False, True]


async def test_a_hold_that_outlasts_the_timer_restarts_it(table):
    await on_auto(table)
    await table.gm("/gm hold")
    await table.later(5)
    await table.gm("/gm hold")
    assert await hours_posted(table, 1.9, 0.1) == [False, True]


async def test_a_timer_that_is_turned_off_leaves_no_time_behind(table):
    await on_auto(table)
    await table.ana("/transit auto every:off")
    [(campaign_id,)] = sql(table.database.path, "SELECT id FROM campaign")
    latest = await table.database.read(lambda connection: campaigns.by_id(connection, campaign_id))
    assert latest.snapshot.meta.auto_due is None


@pytest.mark.parametrize(("zone", "pinged"), [("Tokyo", ["ana"]), ("London", [])])
async def test_a_choice_and_a_note_ping_only_by_day(table, zone, pinged):
    """The clock starts at midnight UTC, when it is day in Tokyo and night in London."""
    await table.crewed()
    await table.ana(f"/me timezone zone:{zone}")
    assert (await table.gm("/gm say text:Psst to:ana")).pings == pinged
    await table.dice(landing="1 1", hit="3 4")
    assert (await table.bo("/land")).pings == pinged


async def test_a_choice_pings_once_and_never_whoever_opened_it(table):
    await table.crewed()
    await table.dice(landing="1 1", hit="3 4")
    assert not (await table.ana("/land")).shows("Waiting for").pings
    assert not (await table.bo("/crew set geology:11")).pings


@pytest.mark.parametrize(("away", "pinged"), [([], ["gm", "zed"]), (["zed"], ["gm"])])
async def test_a_ruling_pings_each_gm_who_is_not_away(table, away, pinged):
    await table.crewed()
    await table.gm("/campaign set bump:false", "/campaign gm user:zed")
    for name in away:
        await table.people[name]("/me away")
    await table.dice(landing="1 1", hit="6 6")
    assert (await table.ana("/land")).pings == pinged


async def test_a_choice_for_the_whole_crew_pings_them_only_if_a_timer_opened_it(table):
    await table.underway()
    assert not (await table.gm("/transit hour")).shows("Finds not taken").pings
    await table.ana("/transit leave", "/transit auto every:1h")
    assert (await table.later(1)).shows("Finds not taken").pings == ["ana", "bo"]
