"""Deleting a campaign."""

from sqlalchemy import Connection

from bot.game.service import Game
from bot.game.session import Call, Sitting
from bot.store import campaigns
from rules.core.refusal import Refusal


async def delete(game: Game, call: Call) -> str:
    def detach(sitting: Sitting) -> str:
        sitting.actor.require_gm()
        campaigns.detach(sitting.connection, sitting.campaign.id)
        return sitting.public.name

    name = await game.change(call, detach)
    await game.erase_detached()
    return name


async def delete_stranded(game: Game, call: Call, campaign_id: int) -> str:
    """Delete a campaign that has lost its channel, from anywhere."""

    def detach(connection: Connection) -> str:
        stranded = campaign_id in campaigns.unreachable_of(connection, call.user_id)
        latest = campaigns.by_id(connection, campaign_id, lock=True) if stranded else None
        if latest is None or call.user_id not in latest.head.desk.gms:
            raise Refusal("That button is out of date: the campaign is already erased, or has its channel again.")
        campaigns.detach(connection, campaign_id)
        return latest.head.state.public.name

    name = await game.commit(call, detach)
    await game.erase_detached()
    return name
