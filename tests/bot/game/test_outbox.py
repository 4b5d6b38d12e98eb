"""A post is kept in the outbox until it is delivered, and is delivered once."""

import discord
import pytest

from tests.support.table import DUST, parts, sql

POSTS = "/channels/*/messages"


def outage(table, times=1, status=503, code=0):
    table.env.inject_error("POST", POSTS, status=status, code=code, times=times)


async def on_a_timer(table, trip="to:59Nx64W speed:10"):
    await table.underway(trip, DUST)
    await table.ana("/transit auto every:1h")


async def with_a_bump(table):
    await table.crewed()
    await table.dice(landing="1 1", hit="3 4")
    await table.bo("/land")


async def test_a_timed_card_outlasts_an_outage_and_a_restart_and_play_waits_for_it(table):
    await on_a_timer(table)
    outage(table, times=4)
    assert not any([(await table.later(1)).messages for _ in range(3)])
    await table.restart()
    assert (await table.later(0)).shows("Hour 1", "Hour 2", "[Next hour]").public.count("Hour ") == 2
    assert not (await table.later(0)).messages and not sql(table.database.path, "SELECT * FROM owed")


async def test_a_late_card_is_the_card_that_it_would_have_been(table):
    twin = table.another()
    await on_a_timer(twin, "to:57.1Nx64W")
    prompt = await table.later(1)
    await on_a_timer(table, "to:57.1Nx64W")
    outage(table)
    await table.later(1)
    late = await table.later(0)
    assert (late.public, late.files) == (prompt.shows("Arrived").public, prompt.files) and late.files


async def test_a_ping_that_failed_follows_without_its_card_again(table):
    await table.underway()
    await table.dice(hourly=50, lifeform=0, ruin=2)
    await table.ana("/crew set stealth:0")
    outage(table)
    assert "is waiting for you" not in (await table.ana("/transit hour")).shows("Hour 1").whispers("keep trying").public
    step = await table.later(0)
    assert step.pings == ["gm"] and "Hour 1" not in step.public
    assert not (await table.later(0)).messages


@pytest.mark.parametrize("meanwhile", ["nothing", "answered", "night"])
async def test_a_reminder_is_kept_for_whoever_is_still_wanted_and_pings_only_by_day(table, meanwhile):
    await table.ana("/me timezone zone:UTC quiet_from:13 quiet_until:20")
    await with_a_bump(table)
    outage(table)
    assert not (await table.later(12)).messages
    if meanwhile == "answered":
        await table.ana.press("Take the Hull hit")
    step = await table.later(2 if meanwhile == "night" else 0)
    assert ("A reminder" in step.public) == (meanwhile != "answered")
    assert step.pings == (["ana"] if meanwhile == "nothing" else [])


async def test_a_card_for_a_move_that_has_been_taken_back_is_dropped(table):
    await on_a_timer(table)
    outage(table)
    await table.later(1)
    await table.gm("/gm undo")
    assert not (await table.later(0)).messages and not sql(table.database.path, "SELECT * FROM owed")


@pytest.mark.parametrize(("times", "words"), [(1, "the map"), (2, "`/recap` tells"), (3, "")])
async def test_a_timed_card_that_discord_will_never_take_does_not_hold_up_the_next(table, times, words):
    await on_a_timer(table, "to:57.1Nx64W")
    outage(table, times, status=400, code=50035)
    step = await table.later(1)
    assert words.replace("`", "") in step.public and bool(step.public) == bool(words) and not step.files
    assert not sql(table.database.path, "SELECT * FROM owed")


async def test_a_card_that_was_forbidden_is_tried_now_and_then_and_the_gm_is_told_once(table):
    await on_a_timer(table)
    outage(table, times=2, status=403, code=50013)
    await table.later(1)
    (await table.gm("/help topic:dice")).whispers("were paused")
    for hours in (0, 0, 0.1):
        assert not (await table.later(hours)).messages
    assert "paused" not in (await table.gm("/help topic:dice")).private
    (await table.later(0.1)).shows("Hour 1")


async def test_a_timed_card_keeps_its_map_in_a_thread_of_a_read_only_channel(table):
    await table.underway("to:57.1Nx64W", DUST)
    await table.ana("/transit auto every:1h", where=table.thread())
    channel = table.bot.get_channel(table.channel.id)
    await channel.set_permissions(channel.guild.me, overwrite=discord.PermissionOverwrite(send_messages=False))
    assert (await table.later(1)).shows("Arrived").files


async def test_a_card_that_loses_its_buttons_names_its_picture_by_address(table):
    await table.underway("to:57.1Nx64W", DUST)
    (card,) = (await table.ana("/transit hour")).messages
    address = card.attachments[0]["url"].partition("?")[0]
    await table.ana.press("Back to the ship")
    edit = next(request for request in reversed(table.env.http_requests) if request.method == "PATCH")
    galleries = [part for part in parts(edit.json["components"]) if "items" in part]
    assert [item["media"]["url"] for item in galleries[0]["items"]] == [address] and "attachments" not in edit.json


async def test_a_card_that_cannot_be_made_does_not_stop_the_timers(table, caplog):
    await on_a_timer(table)
    outage(table)
    await table.later(1)
    sql(table.database.path, "UPDATE entry SET secret = x'00' WHERE seq = (SELECT seq FROM owed)")
    (await table.later(1)).shows("could not", "Hour 2")
    assert any(record.exc_info for record in caplog.get_records("call") if record.levelname == "ERROR")
    caplog.get_records("call").clear()


async def test_a_ping_that_may_not_be_posted_comes_as_a_follow_up(table):
    await table.crewed()
    await table.dice(landing="1 1", hit="3 4")
    outage(table, status=403, code=50013)
    assert not (await table.bo("/land")).shows("is waiting for you").private
