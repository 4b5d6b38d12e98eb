from datetime import datetime
from zoneinfo import ZoneInfo

import discord
import pytest
from sqlalchemy import event, insert

from bot.store import campaigns, models
from tests.support.table import DUST, plain

ZONES = {"gm": "Europe/Berlin", "ana": "America/Los_Angeles", "bo": "Asia/Tokyo"}
SLOW = "to:59Nx64W speed:10"


async def with_a_find(table):
    await table.underway()
    return await table.ana("/transit hour")


async def with_a_bump(table):
    await table.crewed()
    await table.dice(landing="1 1", hit="3 4")
    return await table.bo("/land")


async def test_a_week_across_three_time_zones(table):
    """The clocks go forward in Los Angeles on the fourth day. Bo never answers, and Ana only in her evenings."""
    table.clock.now = int(datetime(2027, 3, 11, 18, tzinfo=ZoneInfo(ZONES["gm"])).timestamp())
    for name, zone in ZONES.items():
        await table.people[name](f"/me timezone zone:{zone}")
    await table.underway("to:59Nx64W speed:40")
    await table.dice(hourly="50 95 50 95 50 95 50 95 95")
    await table.ana("/orders minerals:leave", "/crew set orientation:300", "/transit auto every:8h")
    await table.gm("/vehicle set max_hit_points:5000 engine_class:12")
    texts = []
    reminders = []
    hour = 0
    arrived = False
    for half_hours in range(7 * 48):
        step = await table.later(0.5)
        local = {name: datetime.fromtimestamp(table.clock.now, ZoneInfo(zone)) for name, zone in ZONES.items()}
        assert all(8 <= local[name].hour < 22 for name in step.pings)
        texts.append(step.public)
        hour += "Hour " in step.public.split("\n")[0]
        reminders += [(name, hour) for name in step.pings if "reminder" in step.public]
        arrived |= "Arrived" in step.public
        if half_hours == 80:
            await table.restart()
        if hour == 3 and (local["ana"].hour, local["ana"].minute) == (20, 0):
            await table.ana("/transit leave")
    assert arrived and "Nobody answered" in "".join(texts)
    assert {name for name, _ in reminders} == {"ana", "bo"} and len(set(reminders)) == len(reminders)
    (await table.bo("/recap")).privately("Hour 1", "Arrived", "Nothing is")
    await table.ana("/teleport", "/takeoff")
    (await table.bo("/recap")).privately("Hour 1", "Take-off")


async def test_the_owner_alone_is_pinged_reminded_once_and_then_defaulted(table):
    opened = await with_a_bump(table)
    assert opened.shows("Hull hit", f"no answer by <t:{table.clock.now + 24 * 3600}:f>").pings == ["ana"]
    (await table.ana("/recap")).whispers("A choice", "for you")
    assert [(await table.later(hours)).pings for hours in (11.9, 0.1, 0.1, 11.8)] == [[], ["ana"], [], []]
    (await table.later(0.1)).shows("Nobody answered", "Hull hit")
    assert not (await table.later(100)).messages


async def critical_hit(table, *commands):
    await table.crewed()
    await table.gm("/campaign set bump:false")
    await table.dice(landing="1 1", hit="6 6", repair="2 2")
    for command in commands:
        await table.gm(command)
    return await table.ana("/land")


async def test_a_gms_choice_names_its_default_and_takes_it_at_the_deadline_through_a_restart(table):
    assert (await critical_hit(table)).shows("the GM", "repair bill").pings == ["gm"]
    assert (await table.later(12)).pings == ["gm"]
    await table.restart()
    (await table.later(12)).shows("Turret hit", "4,000")


async def test_a_gms_choice_defaults_at_once_for_a_gm_who_is_away(table):
    (await critical_hit(table, "/me away")).shows("Turret hit")


async def test_what_the_gm_asked_to_wait_for_has_no_default_and_one_last_call(table):
    await table.crewed()
    await table.gm("/scene add name:moot when:landing then:wait text:Wait.")
    await table.dice(landing="6 6")
    assert (await table.ana("/land")).pings == ["gm"]
    assert [(await table.later(12)).pings for _ in range(4)] == [["gm"], ["gm"], [], []]
    await table.gm("/status")
    await table.gm.press("Let them go on")


async def test_a_secret_choice_pings_nobody_and_heads_the_gms_status(table):
    await table.crewed()
    await table.dice(astrogation=1)
    await table.gm("/world add name:Far")
    assert not (await table.ana("/jump starfall to:Far light_years:5")).pings
    assert not (await table.later(100)).messages
    heading, first_line, *_ = (await table.gm("/status")).private.splitlines()
    assert "Waiting" in heading and "off course" in first_line
    (await table.gm.press("Say where", "", "30", "")).privately("30 LY off course")
    (await table.ana("/jump arrive")).shows("30 LY")


async def test_away_defaults_at_once_until_back(table):
    await with_a_bump(table)
    (await table.ana("/me away")).shows("is away", "Hull hit")
    await table.dice(takeoff="1 1", landing="1 1")
    (await table.bo("/takeoff")).shows("is away")
    await table.ana("/me away back:true")
    (await table.bo("/land")).shows("Waiting for")


async def test_an_undone_default_waits_for_the_gm_even_if_its_owner_is_away(table):
    await with_a_bump(table)
    await table.ana("/me away")
    await table.gm("/gm undo")
    assert not (await table.later(1)).messages


async def test_a_time_zone_set_later_moves_the_reminder_out_of_the_night(table):
    table.clock.now = int(datetime(2027, 1, 5, 15, tzinfo=ZoneInfo("Asia/Tokyo")).timestamp())
    await with_a_bump(table)
    (await table.ana("/me timezone zone:tokyo")).privately("Asia/Tokyo", "15:00")
    assert [(await table.later(hours)).pings for hours in (0, 12, 5)] == [[], [], ["ana"]]
    assert (await table.ana.suggestions("me timezone", "zone", "los ang"))[0] == "America/Los_Angeles · 15:00 now"


async def test_a_weeks_downtime_brings_one_catch_up(table):
    await with_a_find(table)
    await table.ana("/transit auto every:1h")
    table.clock.now += 7 * 24 * 3600
    table.env.backend.messages[table.channel.id].clear()
    await table.restart()
    await table.later()
    card, _ping = table.env.backend.messages[table.channel.id].values()
    assert "Nobody answered" in plain(card.components) and "Hour 2" in plain(card.components)


async def test_auto_keeps_to_hold_and_pace_and_can_be_turned_off(table):
    await table.underway(SLOW, DUST)
    await table.gm("/campaign set pace:2")
    await table.ana("/transit auto every:1h")
    assert ["Hour" in (await table.later(1)).public for _ in range(4)] == [True, True, False, False]
    await table.gm("/gm hold")
    assert not (await table.later(48)).messages
    await table.gm("/gm hold")
    (await table.later(1)).shows("Hour 3")
    await table.ana("/transit auto every:off")
    assert not (await table.later(48)).messages


async def test_a_bystanders_roll_in_a_thread_does_not_move_the_timers(table):
    await table.underway(SLOW, DUST)
    await table.ana("/transit auto every:1h")
    await table.zed("/roll dice:d6", "/crew join", where=table.thread())
    assert [message.channel_id for message in (await table.later(1)).messages] == [table.channel.id]


@pytest.mark.parametrize("trouble", ["locked", "permission", "Mention me"])
async def test_a_place_that_cannot_be_posted_in_pauses_only_its_own_campaign(table, trouble):
    other = table.another()
    for each in (table, other):
        await each.underway(SLOW, DUST)
    await other.ana("/transit auto every:1h")
    thread = table.thread(private=trouble == "Mention me")
    table.env.backend.add_thread_member(thread.id, table.ana.actor.id)
    await table.ana("/transit auto every:1h", where=None if trouble == "permission" else thread)
    if trouble == "locked":
        await (await table.bot.fetch_channel(thread.id)).edit(archived=True, locked=True)
        everything_else = discord.PermissionOverwrite(manage_threads=False)
        await table.bot.get_channel(table.channel.id).set_permissions(
            table.bot.get_guild(table.guild.id).me, overwrite=everything_else
        )
    elif trouble == "permission":
        channel = table.bot.get_channel(table.channel.id)
        await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(send_messages=False))
    else:
        table.env.inject_error("POST", f"/channels/{thread.id}/messages", status=403, code=50001, times=None)
        (await table.gm("/gm set fuel:90", where=thread)).shows("Fuel 90%")
    await table.env.settle()
    for _ in range(2):
        assert [message.channel_id for message in (await other.later(1)).messages] == [other.channel.id]
    await table.restart()
    assert "paused" not in (await other.ana("/status")).private
    (await other.gm("/status")).whispers("were paused", trouble)
    assert "paused" not in (await other.gm("/status")).private


@pytest.mark.parametrize("fate", ["archived", "deleted"])
async def test_timers_go_on_in_an_archived_thread_and_return_to_the_channel_from_a_deleted_one(table, fate):
    await table.underway(SLOW, DUST)
    thread = table.thread()
    await table.ana("/transit auto every:1h", where=thread)
    theirs = await table.bot.fetch_channel(thread.id)
    await (theirs.edit(archived=True) if fate == "archived" else theirs.delete())
    (card,) = (await table.later(1)).shows("Hour 1").messages
    assert card.channel_id == (thread.id if fate == "archived" else table.channel.id)


async def test_a_reminder_is_a_plain_message_whose_buttons_work(table):
    await with_a_bump(table)
    (reminder,) = (await table.later(12)).messages
    assert reminder.content.startswith("**A reminder · Koann**") and "takes the hit" in reminder.content
    (await table.ana.press("Hull hit")).shows("not hold pressure")


async def test_whoever_makes_a_move_is_back_and_the_deadline_on_the_card_holds(table):
    await table.underway()
    await table.bo("/me away")
    await table.ana("/me away", "/roll dice:d6")
    (await table.ana("/transit hour")).shows("not taken by").whispers("Welcome back")
    assert not (await table.later(1)).messages
    assert "back" not in (await table.ana("/transit leave")).shows("leaves").private


async def test_a_shorter_deadline_still_brings_a_reminder_first(table):
    await with_a_bump(table)
    await table.later(10)
    await table.gm("/campaign set deadline:2")
    assert [(await table.later(hours)).pings for hours in (0, 1)] == [[], ["ana"]]
    (await table.later(1)).shows("Nobody answered")


async def test_a_tick_among_ten_thousand_idle_campaigns_is_one_indexed_query(table):
    rows = [{"id": n, "guild_id": 1, "channel_id": n} for n in range(1, 10_001)]
    await table.database.write(lambda connection: connection.execute(insert(models.Campaign), rows))
    queries = []
    for engine in (table.database.reader, table.database.writer):
        event.listen(engine.sync_engine, "before_cursor_execute", lambda *call: queries.append(call[2:4]))
    await table.later(1)
    ((sql, values),) = queries
    plan = await table.database.read(
        lambda connection: connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values).all()
    )
    steps = " ".join(step[-1] for step in plan)
    assert "ix_campaign_due_at" in steps and "ix_owed_due_at" in steps and "SCAN" not in steps, steps


async def test_each_process_fires_only_its_own_shards_timers(database):
    rows = [{"id": n, "guild_id": n << 22, "channel_id": n, "due_at": n} for n in range(1, 5)]
    await database.write(lambda connection: connection.execute(insert(models.Campaign), rows))
    assert await database.read(lambda connection: campaigns.due_ids(connection, 9, 2, [1])) == [1, 3]
