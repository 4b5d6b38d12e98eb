"""Firing timers. They are rows, so this holds nothing that a restart could lose."""

import asyncio
import logging
from collections.abc import Iterator
from functools import partial

import discord
from discord.ext import tasks
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from bot.cards import replies
from bot.cards.card import Alert, PublicCard
from bot.cards.public import move_card
from bot.discord_io import send
from bot.game import notices, timers
from bot.game.notices import Topic
from bot.game.service import Game
from bot.game.session import Session
from bot.store import campaigns
from bot.store.campaigns import Latest

log = logging.getLogger(__name__)
TICK_SECONDS = 15
_AT_ONCE = 4
_THREAD_LOCKED = (50083, 160005)


class Scheduler:
    def __init__(self, client: discord.AutoShardedClient, game: Game) -> None:
        self.client, self.game = client, game
        self._ticking = asyncio.Lock()

    @tasks.loop(seconds=TICK_SECONDS)
    async def loop(self) -> None:
        await self.tick()

    def start(self) -> None:
        if not self.loop.is_running():
            self.loop.start()

    async def stop(self) -> None:
        """Stop once the tick under way has finished."""
        async with self._ticking:
            self.loop.cancel()

    async def tick(self) -> None:
        """Fire every timer that is due."""
        query = partial(
            campaigns.due, now=self.game.now, shard_count=self.client.shard_count, shard_ids=self.client.shard_ids
        )
        async with self._ticking:
            try:
                due = iter(await self.game.database.read(query))
                await asyncio.gather(*(self._work_through(due) for _ in range(_AT_ONCE)))
            except Exception:
                log.exception("Could not look for timers")

    async def _work_through(self, due: Iterator[int]) -> None:
        for campaign_id in due:
            try:
                await self._attend(campaign_id)
            except (DBAPIError, *send.FAILURES) as error:  # these pass, and the next tick tries again
                log.warning("Could not fire a timer of campaign %s", campaign_id, exc_info=error)
            except Exception:  # it would fail again at every tick
                log.exception("A timer of campaign %s failed", campaign_id)
                await notices.pause_timers(self.game, campaign_id, Topic.FAULT)

    async def _attend(self, campaign_id: int) -> None:
        latest = await self.game.database.read(partial(campaigns.by_id, campaign_id=campaign_id, lock=False))
        if latest is None:
            return
        if latest.swapping:
            await self.game.finish_swapping(campaign_id)
        meta = latest.snapshot.meta
        if not (meta.waits or meta.auto_due):  # woken with nothing to time, or to post
            await self.game.database.write(partial(self._fire, campaign_id=campaign_id))
        elif (trouble := await self._post_due(latest)) is Topic.ORPHANED:
            await notices.orphan(self.game, campaign_id)
        elif trouble:
            await notices.pause_timers(self.game, campaign_id, trouble)

    async def _place(self, latest: Latest) -> object:
        """Where play last happened, or the campaign's own channel if that was a thread that has been deleted."""
        channel_id = latest.snapshot.meta.channel_id
        try:
            return self.client.get_channel(channel_id) or await self.client.fetch_channel(channel_id)
        except discord.NotFound:
            return self.client.get_channel(latest.channel_id) or await self.client.fetch_channel(latest.channel_id)

    async def _post_due(self, latest: Latest) -> Topic | None:
        """Fire a campaign's timers and post the result, or return why nothing can be posted."""
        try:
            channel = await self._place(latest)
        except discord.NotFound:
            return Topic.ORPHANED
        except discord.Forbidden:  # every channel of a server is known without asking, so it is a thread
            return Topic.NOT_IN_THREAD if self.client.get_guild(latest.guild_id) else Topic.ORPHANED
        assert isinstance(channel, discord.abc.GuildChannel | discord.Thread)
        allowed = _permissions(channel)
        if trouble := _trouble(channel, allowed):
            return trouble
        try:
            for said in await self._messages(latest.id):
                await send.post(self.client, channel.id, said, can_attach=allowed.attach_files)
        except discord.HTTPException as error:
            if error.code in _THREAD_LOCKED:
                return Topic.LOCKED
            if not isinstance(error, discord.Forbidden):
                raise
            return (
                Topic.NOT_IN_THREAD if isinstance(channel, discord.Thread) and channel.is_private() else Topic.FORBIDDEN
            )
        return None

    async def _messages(self, campaign_id: int) -> list[PublicCard | Alert]:
        fired = await self.game.database.write(partial(self._fire, campaign_id=campaign_id))
        if fired is None:
            return []
        if fired.played is None:
            return [move_card.reminder(fired.view, fired.reminded, fired.overdue)]
        return (await replies.public_card(self.game, fired.played, fired.reminded)).messages

    def _fire(self, connection: Connection, campaign_id: int) -> timers.Fired | None:
        latest = campaigns.by_id(connection, campaign_id, lock=True)
        if latest is None or latest.swapping:
            return None
        return timers.fire(Session(connection, latest, None, self.game.now, self.game.random))


def _permissions(channel: object) -> discord.Permissions:
    """What the bot may do there. Where that is not known yet, Discord's answer to the post will tell."""
    place = channel.parent if isinstance(channel, discord.Thread) else channel
    if isinstance(place, discord.abc.GuildChannel) and place.guild.me:
        return place.permissions_for(place.guild.me)
    return discord.Permissions.all()


def _trouble(channel: object, allowed: discord.Permissions) -> Topic | None:
    """An archived thread is no trouble, since posting in it brings it back."""
    if isinstance(channel, discord.Thread) and channel.locked and not allowed.manage_threads:
        return Topic.LOCKED
    can_post = allowed.send_messages_in_threads if isinstance(channel, discord.Thread) else allowed.send_messages
    return None if allowed.view_channel and can_post else Topic.FORBIDDEN
