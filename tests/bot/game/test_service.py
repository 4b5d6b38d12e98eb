"""A move is played outside the writer and off the event loop, and appended only if its campaign has not changed."""

import asyncio
import re
import threading
from dataclasses import replace
from functools import partial
from itertools import count
from operator import attrgetter
from pathlib import Path

import pytest
from sqlalchemy import event

import bot
from bot.game import admin, availability, forgetting, history, moves, timers
from bot.game.service import AlreadyApplied, Game, NoCampaign, RecentCampaigns
from bot.game.session import Request
from bot.store import people
from bot.store.campaigns import LoadedCampaign
from bot.store.changes import Changes, WriteConflict
from bot.store.database import Database
from bot.store.records import Metadata, Snapshot
from rules.campaign import PublicState, State
from rules.campaign.crew import roster
from rules.campaign.crew.state import Health
from rules.campaign.encounters import finds, meetings
from rules.campaign.setup import world_editing
from rules.campaign.transit import waiting
from rules.core import Refusal
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import faces
from tests.support.table import sql

IDS = count(1)
GM = 11
ANA = 12
BO = 13


def request(channel=1, user=GM):
    return Request(next(IDS), 1, channel, None, user, f"user{user}")


class SlowRule:
    """A move that takes for as long as the test wants, the first time that it is played."""

    def __init__(self, move=lambda play: waiting.wait(play, 60)):
        self.move = move
        self.has_begun = threading.Event()
        self.may_end = threading.Event()
        self.plays = 0

    def __call__(self, play):
        self.plays += 1
        self.has_begun.set()
        assert self.may_end.wait(10)
        self.move(play)

    async def begin(self, game):
        self.task = asyncio.ensure_future(game.play(request(), self))
        assert await asyncio.to_thread(self.has_begun.wait, 10)
        return self

    async def end(self):
        self.may_end.set()
        return await self.task


@pytest.fixture
async def game(database):
    game = Game(database)
    for channel in (1, 2):
        await game.start(request(channel), None, example=True)
    return game


@pytest.fixture
async def rival(game):
    """Another process, on the same file."""
    database = Database(game.database.setting)
    yield Game(database)
    await database.close()


async def clock(game):
    return await game.read(request(), lambda session: session.public.clock)


async def test_a_slow_rule_holds_up_no_other_campaign_and_no_reader_of_its_own(game):
    slow = await SlowRule().begin(game)
    played = await asyncio.wait_for(game.play(request(2), lambda play: waiting.wait(play, 5)), 5)
    assert (played.view.public.clock, await clock(game)) == (5, 0)
    await slow.end()
    assert (await clock(game), slow.plays) == (60, 1)


async def test_a_campaigns_own_moves_take_turns_and_are_each_played_once(game):
    slow = await SlowRule().begin(game)
    others = [SlowRule() for _ in range(5)]
    queued = asyncio.gather(*(game.play(request(), other) for other in others))
    await asyncio.sleep(0.1)
    assert not any(other.plays for other in others)
    for other in others:
        other.may_end.set()
    await asyncio.gather(slow.end(), queued)
    assert await clock(game) == 360 and [other.plays for other in others] == [1] * 5


async def test_a_move_is_played_again_if_another_process_got_in_first(game, rival):
    slow = await SlowRule().begin(game)
    await rival.play(request(), lambda play: waiting.wait(play, 5))
    await slow.end()
    assert (await clock(game), slow.plays) == (65, 2)


async def test_a_change_that_appends_nothing_is_also_redone_after_a_conflict(game, rival):
    slow = SlowRule(lambda session: session.draft.queue_dice(faces(hourly=session.public.clock)))
    changing = asyncio.ensure_future(game.change(request(), slow))
    await asyncio.to_thread(slow.has_begun.wait, 10)
    await rival.play(request(), lambda play: waiting.wait(play, 5))
    slow.may_end.set()
    await changing
    assert await game.read(request(), lambda session: session.draft.queued_dice) == faces(hourly=5)


async def test_a_timers_move_is_played_again_if_another_process_got_in_first(game, rival):
    slow = SlowRule()
    campaign_id = await game.check_access(request())
    timer = asyncio.ensure_future(game.run_timer(campaign_id, lambda session: moves.make_move(session, slow)))
    await asyncio.to_thread(slow.has_begun.wait, 10)
    await rival.play(request(), lambda play: waiting.wait(play, 5))
    slow.may_end.set()
    await timer
    assert (await clock(game), slow.plays) == (65, 2)


async def test_a_move_is_played_again_if_the_campaign_changed_and_then_changed_back(game, rival):
    """The save conflicts because the GM is away, but that has been reversed before the campaign is reloaded."""

    def reverse(*_):
        sql(game.database.path, "DELETE FROM person")
        sql(game.database.path, "UPDATE campaign SET due_at = NULL")

    def reverse_before_next_read(_):
        event.listen(game.database.reader.sync_engine, "before_cursor_execute", reverse, once=True)

    slow = await SlowRule().begin(game)
    await availability.set_away(rival, request(), True)
    event.listen(game.database.writer.sync_engine, "rollback", reverse_before_next_read, once=True)
    played = await slow.end()
    assert (await clock(game), slow.plays, played.came_back) == (60, 2, False)


async def test_a_move_in_flight_does_not_bring_back_someone_who_has_been_forgotten(game):
    await game.play(request(user=ANA), lambda play: roster.join(play, "Marigold"))
    slow = await SlowRule().begin(game)
    await forgetting.forget(game, request(user=ANA))
    assert [member.name for member in (await slow.end()).view.public.crew.members] == ["Navigator", "Scientist"]


async def test_a_move_in_flight_sees_that_someone_has_gone_away(game):
    def find(play):
        play.report("A find.")
        finds.present(play, Lot(FindKind.CURIO, "Idol", 1))

    await game.play(request(user=ANA), roster.join)
    slow = await SlowRule(find).begin(game)
    await availability.set_away(game, request(user=ANA), True)
    assert not (await slow.end()).view.public.choices


@pytest.mark.parametrize("repeats", [1, 2, 3])
async def test_a_timer_in_flight_sees_that_a_second_player_has_gone_away_in_the_same_second(game, repeats):
    game.clock = lambda: 1_800_000_000
    for user in (ANA, BO):
        await game.play(request(user=user), partial(roster.join, name=f"Player {user}"))
    played = await game.play(request(), lambda play: finds.present(play, Lot(FindKind.CURIO, "Idol", 1)))
    campaign_id = played.view.campaign_id
    for _ in range(repeats):
        await availability.set_away(game, request(user=ANA), True)
    changes, _ = await game.prepare(await game.load(campaign_id), None, timers.fire)
    await availability.set_away(game, request(user=BO), True)
    with pytest.raises(WriteConflict):
        await game.database.write(changes.save)
    await game.run_timer(campaign_id, timers.fire)
    assert not await game.read(request(), lambda session: session.public.choices)


def wait(play):
    waiting.wait(play, 5)


async def test_a_campaign_that_has_just_moved_is_not_read_again(game):
    await game.play(request(), wait)
    queries = []
    for engine in (game.database.reader, game.database.writer):
        event.listen(engine.sync_engine, "before_cursor_execute", lambda *call: queries.append(call[2].split()[0]))
    await game.play(request(), wait)
    assert queries == ["INSERT"] and await clock(game) == 10


async def test_whatever_another_process_has_done_since_is_seen(game, rival):
    await game.play(request(), wait)
    await rival.play(request(), meetings.open_meeting)
    with pytest.raises(Refusal, match="meeting"):
        await game.play(request(), wait)
    await game.play(request(), lambda play: world_editing.go_to_world(play, "Koann III"))
    await rival.play(request(user=ANA), roster.join)
    assert (await game.play(request(user=ANA), wait)).view.public.clock == 10

    await availability.set_away(rival, request(user=ANA), True)
    assert (await game.play(request(user=ANA), wait)).came_back

    await game.play(request(), wait)
    await admin.delete_campaign(rival, request())
    with pytest.raises(NoCampaign):
        await game.play(request(), wait)


async def test_a_thread_that_starts_its_own_campaign_leaves_its_channels(game):
    def in_thread():
        return Request(next(IDS), 1, 3, 1, GM, "gm")

    await game.play(in_thread(), wait)
    await game.start(in_thread(), "Side", example=True)
    assert (await game.play(in_thread(), wait)).view.public.name == "Side" and await clock(game) == 5


async def test_a_button_of_another_campaign_is_refused_however_recent_the_last_move(game):
    await game.play(request(), wait)
    with pytest.raises(Refusal, match="imported or replaced"):
        await game.play(replace(request(), campaign_id=999), wait)


@pytest.mark.parametrize("name", ["state", "secret", "atlas", "script", "queued", "log"])
async def test_a_session_hands_secrets_to_gms_only(game, name):
    await game.read(request(), attrgetter(name))
    with pytest.raises(Refusal, match="the GM"):
        await game.read(request(user=ANA), attrgetter(name))


def test_nothing_outside_the_game_package_reads_a_draft():
    package = Path(bot.__file__).parent
    reads_draft = re.compile(r"session\.draft\b(?!\.changes\.add)")
    outside = [path for path in package.rglob("*.py") if path.parent != package / "game"]
    assert [path for path in outside if reads_draft.search(path.read_text(encoding="utf-8"))] == []


async def test_a_session_cannot_write_as_it_goes(game):
    with pytest.raises(AssertionError, match="may only read"):
        await game.change(request(), lambda session: people.mark_back(session.connection, GM))


async def test_a_state_too_large_to_import_is_never_stored(game):
    def hoard(play):
        play.ship.stores += [Lot(FindKind.CURIO, f"{number:060}", 1) for number in range(8000)]

    with pytest.raises(Refusal, match="1 MiB"):
        await game.play(request(), hoard)


async def test_someone_who_left_the_crew_is_forgotten_all_through_a_long_log(game):
    for _ in range(30):
        await game.play(request(), wait)
    await game.play(request(user=ANA), lambda play: roster.join(play, "Marigold"))
    await game.play(request(user=ANA), lambda play: roster.update(play, None, None, None, {}, Health.DOWN, None))
    await game.play(request(user=ANA), roster.remove)
    assert await game.read(request(), lambda session: session.public.crew.former)
    await forgetting.forget(game, request(user=ANA))
    assert not await game.read(request(), lambda session: session.public.crew.former)


async def test_a_move_that_is_delivered_twice_is_played_once(game):
    twice = request()
    await game.play(twice, wait)
    with pytest.raises(AlreadyApplied):
        await game.play(twice, wait)
    assert await clock(game) == 5


async def test_a_note_of_a_turn_that_never_was_is_refused(game):
    with pytest.raises(Refusal, match="taken back"):
        await game.read(request(), lambda session: history.read_note(session, 999))


async def test_dice_that_have_all_fallen_leave_nothing_stored(game):
    await game.change(request(), lambda session: session.draft.queue_dice(faces(hourly=50)))
    await game.change(request(), lambda session: session.draft.queue_dice([]))
    assert await game.read(request(), lambda session: session.campaign.queued) is None


def keep(recent, channel, size=2000):
    latest = LoadedCampaign(channel + 1000, 1, channel, Snapshot(State(PublicState("Test")), Metadata([1], channel)))
    latest.request_channel_id = channel
    changes = Changes(latest)
    changes.entries += [{"snapshot": bytes(size)}] if size else []
    recent.keep(latest, changes)


def test_a_cached_campaign_is_handed_out_once_and_to_its_new_caller():
    recent = RecentCampaigns()
    keep(recent, 5)
    assert recent.take(replace(request(5, ANA), campaign_id=1005)).caller_id == ANA
    assert recent.take(request(5)) is None


@pytest.mark.parametrize("size", [0, 4001])
def test_a_change_with_no_entry_or_a_large_state_is_not_cached(size):
    recent = RecentCampaigns()
    keep(recent, 5, size)
    assert recent.take(request(5)) is None


def test_the_oldest_of_more_than_two_hundred_cached_campaigns_is_dropped():
    recent = RecentCampaigns()
    for channel in range(1, 202):
        keep(recent, channel)
    assert [channel for channel in range(1, 202) if not recent.take(request(channel))] == [1]
