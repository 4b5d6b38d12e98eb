"""Whom an entry pings. Nobody is pinged in their night."""

from bot.game.session import Session
from bot.store import people
from rules.campaign.deadlines import People, Wait


def _is_worth_a_ping(session: Session, wait: Wait) -> bool:
    """A choice that anyone in the crew can make is not worth a ping each, unless nobody was there to see it open."""
    if any(choice.id == wait.choice_id and choice.subject.wants_everyone for choice in session.public.choices):
        return True
    if session.actor.id in wait.owners:
        return False
    return len(wait.owners) == 1 or wait.owners == session.meta.gms or session.request is None


def newly_awaited(session: Session, old_waits: list[Wait], hours: People) -> list[int]:
    """Those who have been given a choice, and can be reached."""
    known = {wait.choice_id for wait in old_waits}
    fresh = [wait for wait in session.meta.waits if wait.choice_id not in known and _is_worth_a_ping(session, wait)]
    awaited = dict.fromkeys(owner for wait in fresh for owner in wait.owners if owner != session.actor.id)
    return [user for user in awaited if hours[user].awake(session.now) and not hours[user].away]


def for_note(session: Session, reader: int | None) -> list[int]:
    """The player who has been passed a note, if they are awake."""
    if reader and people.availability(session.connection, [reader])[reader].awake(session.now):
        return [reader]
    return []
