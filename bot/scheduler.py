"""Firing timers, and delivering the posts in the outbox. Both are in the database, so a restart loses nothing."""

import asyncio
import logging
from collections.abc import Iterator
from functools import partial

import discord
from discord.ext import tasks
from sqlalchemy.exc import DBAPIError

from bot.cards import replies
from bot.cards.card import Alert
from bot.discord_io import send
from bot.game import notices, timers
from bot.game.service import Game, NoCampaign
from bot.store import campaigns, outbox
from bot.store.campaigns import LoadedCampaign
from bot.store.outbox import PendingPost
from bot.store.people import Reason

log = logging.getLogger(__name__)
TICK_SECONDS = 15
_CAMPAIGNS_AT_ONCE = 4
_HELD_RETRY_SECONDS = 300  # between tries at a channel that the bot may not post in
_THREAD_LOCKED_CODES = (50083, 160005)  # Discord's errors for an archived thread and a locked thread
_NO_CARD = "Play has moved on, but I could not make its card. `/status` shows where things stand."
Channel = discord.abc.GuildChannel | discord.Thread


class _Unreachable(Exception):
    """The bot cannot post in a campaign's channel, and retrying will not help until a person fixes the cause."""

    def __init__(self, reason: Reason) -> None:
        self.reason = reason


class Scheduler:
    def __init__(self, client: discord.AutoShardedClient, game: Game) -> None:
        self.client = client
        self.game = game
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
        query = partial(
            campaigns.due_ids, now=self.game.now, shard_count=self.client.shard_count, shard_ids=self.client.shard_ids
        )
        async with self._ticking:
            try:
                due = iter(await self.game.database.read(query))
                await asyncio.gather(*(self._process_all(due) for _ in range(_CAMPAIGNS_AT_ONCE)))
            except Exception:
                log.exception("Could not look for timers")

    async def _process_all(self, due: Iterator[int]) -> None:
        """Process campaigns until `due` runs out. Several of these tasks share the one iterator."""
        for campaign_id in due:
            try:
                await self._process(campaign_id)
            except NoCampaign:  # it has just been deleted
                continue
            except (DBAPIError, *send.NETWORK_ERRORS) as error:  # temporary, so the next tick tries again
                log.warning("Could not fire a timer of campaign %s", campaign_id, exc_info=error)
            except Exception:  # a bug, which would recur at every tick unless the timers are paused
                log.exception("A timer of campaign %s failed", campaign_id)
                await self._hold_posts(campaign_id)
                await notices.pause_timers(self.game, campaign_id, Reason.FAULT)

    async def _process(self, campaign_id: int) -> None:
        campaign = await self.game.load(campaign_id)
        posts = await self.game.database.read(partial(outbox.pending, campaign_id=campaign_id))
        meta = campaign.snapshot.meta
        if not (meta.waits or meta.auto_due or posts):  # there is nothing to post, so no channel is needed
            await self.game.run_timer(campaign_id, timers.fire)
            return
        try:
            channel = await self._writable_channel(campaign)
            # Timers wait until all earlier posts are delivered, so that an outage does not end in a flood of cards.
            if await self._deliver(campaign_id, channel) >= len(posts):
                await self.game.run_timer(campaign_id, timers.fire)
                await self._deliver(campaign_id, channel)
        except _Unreachable as error:
            await self._hold_posts(campaign_id)
            has_notified_gms = campaign.due_at is None and all(pending.is_held for pending in posts)
            if error.reason is Reason.ORPHANED:
                await notices.mark_orphaned(self.game, campaign_id)
            elif not has_notified_gms:
                await notices.pause_timers(self.game, campaign_id, error.reason)

    async def _hold_posts(self, campaign_id: int) -> None:
        until = self.game.now + _HELD_RETRY_SECONDS
        await self.game.database.write(partial(outbox.postpone, campaign_id=campaign_id, until=until, is_held=True))

    async def _fetch_channel(self, campaign: LoadedCampaign) -> object:
        """Return the channel or thread of the latest move, or the campaign's own channel if that is deleted."""
        channel_id = campaign.snapshot.meta.channel_id
        try:
            return self.client.get_channel(channel_id) or await self.client.fetch_channel(channel_id)
        except discord.NotFound:
            return self.client.get_channel(campaign.channel_id) or await self.client.fetch_channel(campaign.channel_id)

    async def _writable_channel(self, campaign: LoadedCampaign) -> Channel:
        try:
            channel = await self._fetch_channel(campaign)
        except discord.NotFound:
            raise _Unreachable(Reason.ORPHANED) from None
        except discord.Forbidden:  # only a thread, or a channel of a server that the bot left, is not cached
            is_in_server = self.client.get_guild(campaign.guild_id) is not None
            raise _Unreachable(Reason.NOT_IN_THREAD if is_in_server else Reason.ORPHANED) from None
        assert isinstance(channel, Channel)
        if reason := _why_unwritable(channel):
            raise _Unreachable(reason)
        return channel

    async def _deliver(self, campaign_id: int, channel: Channel) -> int:
        """Send a campaign's posts that are due, and return how many there were."""
        write = self.game.database.write
        posts = await write(partial(outbox.claim, campaign_id=campaign_id, now=self.game.now))
        try:
            for pending in posts:
                await self._send(pending, channel)
        except send.NETWORK_ERRORS as error:
            await write(partial(outbox.postpone, campaign_id=campaign_id, until=self.game.now, is_held=False))
            if reason := _permanent_reason(error, channel):
                raise _Unreachable(reason) from None
            raise
        return len(posts)

    async def _send(self, pending: PendingPost, channel: Channel) -> None:
        post = pending.post
        campaign = await self.game.load(post.campaign_id)
        try:
            _, messages = await self.game.prepare(campaign, None, partial(replies.pending_messages, post=post))
        except DBAPIError:
            raise
        except Exception:  # a retry would fail too, and block the campaign's timers for ever
            log.exception("Could not make a card for campaign %s", post.campaign_id)
            messages = [Alert(_NO_CARD, [])]
        can_attach = _permissions(channel).attach_files
        for part in range(pending.sent, len(messages)):
            await send.post(self.client, channel.id, messages[part], can_attach=can_attach, nonce=post.nonce(part))
            await self.game.database.write(partial(outbox.record_progress, post=post, sent=part + 1))
        await self.game.database.write(partial(outbox.remove, post=post))


def _permissions(channel: Channel) -> discord.Permissions:
    """Return the bot's permissions in a channel. If they are not known yet, assume all and let the post fail."""
    is_known = not isinstance(channel, discord.Thread) or channel.parent is not None
    if is_known and channel.guild.me:
        return channel.permissions_for(channel.guild.me)
    return discord.Permissions.all()


def _why_unwritable(channel: Channel) -> Reason | None:
    """Return why the bot cannot post in a channel, if it cannot. Posting in an archived thread reopens it."""
    allowed = _permissions(channel)
    if isinstance(channel, discord.Thread) and channel.locked and not allowed.manage_threads:
        return Reason.LOCKED
    can_post = allowed.send_messages_in_threads if isinstance(channel, discord.Thread) else allowed.send_messages
    return None if allowed.view_channel and can_post else Reason.FORBIDDEN


def _permanent_reason(error: Exception, channel: Channel) -> Reason | None:
    """Return why a post was refused, if trying again will not help."""
    if isinstance(error, discord.HTTPException) and error.code in _THREAD_LOCKED_CODES:
        return Reason.LOCKED
    if not isinstance(error, discord.Forbidden):
        return None
    if isinstance(channel, discord.Thread) and channel.is_private():
        return Reason.NOT_IN_THREAD
    return Reason.FORBIDDEN
