"""Notices: messages about a campaign that its GMs get with their next command, in whatever channel."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice, takewhile
from typing import Any

from sqlalchemy import Connection, Row

from bot.game.service import Game
from bot.store import campaigns, people
from bot.store.campaigns import LoadedCampaign
from bot.store.log import Log
from bot.store.people import Reason
from bot.store.records import Kind
from rules.campaign.scenes import proposals

ORPHAN_DAYS = 30  # how long a campaign is kept after it loses its channel
MAX_ROLLS_SHOWN = 5


@dataclass(frozen=True, slots=True)
class Notice:
    campaign_id: int
    name: str
    reason: Reason
    erase_at: int | None
    rolls: list[str]  # newest first, and at most one more than `MAX_ROLLS_SHOWN`
    proposals: list[str]  # a line for each that is still open


def add(game: Game, connection: Connection, campaign: LoadedCampaign, reason: Reason, seq: int = 0) -> None:
    """Store a notice for each of a campaign's GMs. For secret rolls, `seq` is the first entry to report."""
    people.add_notice(connection, campaign.id, campaign.snapshot.meta.gms, reason, seq)
    game.users_with_notices.update(campaign.snapshot.meta.gms)


async def pause_timers(game: Game, campaign_id: int, reason: Reason) -> None:
    """Stop a campaign's timers, and notify its GMs of the reason."""

    def notify(connection: Connection) -> None:
        if campaign := campaigns.by_id(connection, campaign_id, lock=True):
            add(game, connection, campaign, reason)

    # Two writes, so that the timers stop even if the campaign is unreadable and `notify` fails.
    await game.database.write(partial(campaigns.update_row, campaign_id=campaign_id, due_at=None))
    await game.database.write(notify)


async def mark_orphaned(game: Game, campaign_id: int) -> None:
    """Schedule the erasure of a campaign that has lost its channel, and notify its GMs."""

    def write(connection: Connection) -> None:
        campaign = campaigns.by_id(connection, campaign_id, lock=True)
        if campaign and not campaign.is_detached:
            erase_at = campaign.erase_at or game.now + ORPHAN_DAYS * 24 * 3600
            campaigns.update_row(connection, campaign_id, due_at=None, erase_at=erase_at)
            add(game, connection, campaign, Reason.ORPHANED)

    await game.database.write(write)


async def cancel_erasure(game: Game, campaign_id: int) -> None:
    """Cancel the erasure of a campaign whose channel is back."""

    def write(connection: Connection) -> None:
        campaign = campaigns.by_id(connection, campaign_id, lock=True)
        if campaign and not campaign.is_detached:
            campaigns.update_row(connection, campaign_id, due_at=game.now, erase_at=None)
            people.delete_notices(connection, campaign_id, Reason.ORPHANED)

    await game.database.write(write)


async def renew_orphan_notices(game: Game, user_id: int) -> bool:
    """Give a GM a new notice for each campaign of theirs that has lost its channel. Return whether there are any."""

    def write(connection: Connection) -> bool:
        has_any = False
        for campaign_id in campaigns.unreachable_ids(connection, user_id):
            campaign = campaigns.by_id(connection, campaign_id)
            if campaign and not campaign.is_detached and user_id in campaign.snapshot.meta.gms:
                people.add_notice(connection, campaign_id, [user_id], Reason.ORPHANED)
                game.users_with_notices.add(user_id)
                has_any = True
        return has_any

    return await game.database.write(write)


async def deliver(game: Game, user_id: int, send: Callable[[Notice], Awaitable[bool]]) -> None:
    """Send a user their notices. A notice is deleted only once `send` returns True, meaning that it arrived."""
    if user_id not in game.users_with_notices:
        return
    game.users_with_notices.discard(user_id)  # so that their other commands do not send the same notices meanwhile
    try:
        for row in await game.database.read(partial(people.notices_for, user_id=user_id)):
            notice = await game.database.read(partial(_load_notice, row=row))
            if notice is None or await send(notice):
                delete = partial(people.delete_notices, campaign_id=row.campaign_id, topic=row.topic, user_id=user_id)
                await game.database.write(delete)
    finally:
        if await game.database.read(partial(people.notices_for, user_id=user_id)):
            game.users_with_notices.add(user_id)


def _load_notice(connection: Connection, row: Row[Any]) -> Notice | None:
    """Load the details of a stored notice, or return None if its user may no longer read it."""
    campaign = campaigns.by_id(connection, row.campaign_id)
    if campaign is None or campaign.is_detached or row.user_id not in campaign.snapshot.meta.gms:
        return None
    rolls = _rolls_since(connection, campaign, row.since_seq) if row.topic == Reason.ROLLED else []
    state = campaign.snapshot.state
    return Notice(campaign.id, state.public.name, Reason(row.topic), campaign.erase_at, rolls, proposals.agenda(state))


def _rolls_since(connection: Connection, campaign: LoadedCampaign, seq: int) -> list[str]:
    gms = campaign.snapshot.meta.gms
    entries = takewhile(lambda entry: entry.seq >= seq, Log(connection, campaign.id).secret_rolls(campaign.seq))
    by_players = (entry for entry in entries if entry.kind is Kind.ASIDE and entry.actor_id not in gms)
    return [entry.secret.notes[0].words for entry in islice(by_players, MAX_ROLLS_SHOWN + 1)]
