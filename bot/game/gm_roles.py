"""Naming and removing GMs."""

from bot.game import moves
from bot.game.moves import Played
from bot.game.session import Session
from rules.core import Refusal, personal, strong

MOST_GMS = 10


def set_gm(session: Session, user_id: int, user_name: str, is_bot: bool, remove: bool) -> Played:
    """Give someone the GM's role, or take it away."""
    assert session.request
    gms = session.meta.gms
    if not (session.actor.is_gm or session.request.manages_server):
        raise Refusal("Only a GM, or someone who can manage the server, can change the GMs.")
    if is_bot:
        raise Refusal("A bot cannot be a GM. Pick a person.")
    if (user_id in gms) != remove:
        raise Refusal(f"{user_name} is {'not' if remove else 'already'} a GM here.")
    if remove and len(gms) == 1:
        raise Refusal("A campaign needs a GM. Name the new one first, then remove the old.")
    if not remove and len(gms) >= MOST_GMS:
        raise Refusal(f"A campaign has at most {MOST_GMS} GMs. Remove one first.")
    session.meta.gms = [gm for gm in gms if gm != user_id] if remove else [*gms, user_id]
    role = "is no longer a GM" if remove else "is now a GM, and can see behind the screen"
    who = personal(user_name, user_id)
    by = personal(session.actor.name, session.actor.id)
    return moves.remark(session, say=f"{strong(who)} {role}, by the word of {by}.")
