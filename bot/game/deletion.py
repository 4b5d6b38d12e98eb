"""Deleting a campaign."""

from functools import partial

from sqlalchemy import Connection

from bot.game.request import Request
from bot.game.service import Game
from bot.game.session import Session
from bot.store import campaigns
from rules.core import Refusal


async def delete(game: Game, request: Request) -> str:
    """Erase this channel's campaign, and return its name."""

    def detach(session: Session) -> str:
        session.changes.add(partial(campaigns.detach, campaign_id=session.campaign.id))
        return session.public.name

    name = await game.change(request, detach)
    await game.erase_detached()
    return name


async def delete_orphan(game: Game, request: Request, campaign_id: int) -> str:
    """Delete a campaign that has lost its channel, from anywhere."""

    def detach(connection: Connection) -> str:
        stranded = campaign_id in campaigns.unreachable_of(connection, request.user_id)
        latest = campaigns.by_id(connection, campaign_id, lock=True) if stranded else None
        if latest is None or request.user_id not in latest.snapshot.meta.gms:
            raise Refusal("That button is out of date: the campaign is already erased, or has its channel again.")
        campaigns.detach(connection, campaign_id)
        return latest.snapshot.state.public.name

    name = await game.commit(request, detach)
    await game.erase_detached()
    return name
