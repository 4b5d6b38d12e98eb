"""The clock starts at midnight UTC, when it is day in Tokyo and night in London."""

import pytest


@pytest.mark.parametrize(("zone", "pinged"), [("Tokyo", ["ana"]), ("London", [])])
async def test_a_choice_and_a_note_ping_only_by_day(table, zone, pinged):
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
    assert not (await table.gm("/transit hour")).shows("Anyone can choose").pings
    await table.ana("/transit leave", "/transit auto every:1h")
    assert (await table.later(1)).shows("Anyone can choose").pings == ["ana", "bo"]
