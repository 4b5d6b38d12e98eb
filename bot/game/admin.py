"""Administering a campaign: changing its GMs, and deleting it."""

from functools import partial

from sqlalchemy import Connection

from bot.game import moves
from bot.game.moves import MoveResult
from bot.game.service import Game
from bot.game.session import Request, Session
from bot.store import campaigns
from rules.core import Refusal, bold, mark_personal

MAX_GMS = 10


def set_gm(session: Session, user_id: int, user_name: str, is_bot: bool, remove: bool) -> MoveResult:
    assert session.request
    gms = session.meta.gms
    if not (session.actor.is_gm or session.request.manages_server):
        raise Refusal("Only a GM, or someone who can manage the server, can change the GMs.")
    if is_bot:
        raise Refusal("A bot cannot be a GM. Pick a person.")
    if (user_id in gms) != remove:
        raise Refusal(f"{user_name} is {'not' if remove else 'already'} a GM here.")
    if remove and len(gms) == 1:
        raise Refusal("A campaign needs a GM. Add the new GM first, and then remove this one.")
    if not remove and len(gms) >= MAX_GMS:
        raise Refusal(f"A campaign has at most {MAX_GMS} GMs. Remove one first.")
    session.meta.gms = [gm for gm in gms if gm != user_id] if remove else [*gms, user_id]
    role = "is no longer a GM" if remove else "is now a GM, and can see the campaign's secrets"
    who = mark_personal(user_name, user_id)
    by = mark_personal(session.actor.name, session.actor.id)
    return moves.append_aside(session, say=f"{bold(who)} {role}. {by} made the change.")


async def delete_campaign(game: Game, request: Request) -> str:
    """Erase the campaign of the request's channel, and return its name."""

    def detach(session: Session) -> str:
        session.draft.changes.add(partial(campaigns.detach, campaign_id=session.campaign.id))
        return session.public.name

    name = await game.change(request, detach)
    await game.erase_detached()
    return name


async def delete_orphan(game: Game, request: Request, campaign_id: int) -> str:
    """Erase one of the sender's campaigns that has lost its channel, and return its name."""

    def detach(connection: Connection) -> str:
        is_orphan = campaign_id in campaigns.unreachable_ids(connection, request.user_id)
        campaign = campaigns.by_id(connection, campaign_id, lock=True) if is_orphan else None
        if campaign is None or request.user_id not in campaign.snapshot.meta.gms:
            raise Refusal("That button is out of date: the campaign is already erased, or is back in play.")
        campaigns.detach(connection, campaign_id)
        return campaign.snapshot.state.public.name

    name = await game.commit(request, detach)
    await game.erase_detached()
    return name
