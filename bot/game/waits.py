"""Updating a campaign's deadlines and timers after an entry, and choosing whom it pings.

A `Wait` is the deadline and reminders of one open choice. Nobody is pinged during their quiet hours.
"""

from functools import partial

from bot.game.session import Session
from bot.store import campaigns, people
from rules.campaign import Choice, PublicState, deadlines
from rules.campaign.deadlines import Availability, AvailabilityByUser, Wait


def are_all_owners_away(session: Session, public: PublicState, choice: Choice) -> bool:
    """Return whether everyone who could answer a choice is away."""
    availability = session.draft.availability(public)
    return deadlines.all_away(deadlines.owners(public, choice, session.meta.gms, availability), availability)


def update_deadlines(session: Session, *, give_full_time: bool = False) -> AvailabilityByUser:
    """Work out each open choice's deadline, and return the users' availability, which that depends on.

    With `give_full_time`, a new choice waits until its deadline even if all who could answer it are away.
    """
    public = session.public
    meta = session.meta
    availability = session.draft.availability(public) if public.choices else {}
    meta.waits = deadlines.update_waits(meta.waits, public, meta.gms, availability, session.now, give_full_time)
    return availability


def update_auto_timer(session: Session, before: PublicState) -> None:
    """Restart the `/transit auto` timer if the story or that setting changed, or if it ran out while blocked."""
    auto = session.public.auto
    due = session.meta.auto_due
    if auto is None:
        session.meta.auto_due = None
        return
    has_changed = auto != before.auto or session.public.beat != before.beat
    if due is None or has_changed or (session.request and before.is_blocked and due <= session.now):
        session.meta.auto_due = session.now + auto.every_minutes * 60


def schedule_next_timer(session: Session) -> None:
    times = [at for wait in session.meta.waits for at in wait.due]
    if session.auto_due:
        times.append(session.auto_due)
    due_at = min(times, default=None)
    if due_at != session.campaign.due_at:
        session.campaign.due_at = due_at
        session.draft.changes.add(partial(campaigns.update_row, campaign_id=session.campaign.id, due_at=due_at))


def _should_ping(session: Session, wait: Wait) -> bool:
    """Return whether a new choice pings its owners. A whole crew is usually pinged only if a timer opened it."""
    if any(choice.id == wait.choice_id and choice.subject.wants_everyone for choice in session.public.choices):
        return True
    if session.actor.id in wait.owners:
        return False
    return len(wait.owners) == 1 or wait.owners == session.meta.gms or session.request is None


def users_to_ping(
    session: Session, old_waits: list[Wait], availability: AvailabilityByUser, note_recipient: int | None
) -> list[int]:
    """Return the owners of new choices who are awake and not away, and the recipient of a GM's note if awake."""
    old_ids = {wait.choice_id for wait in old_waits}
    new_waits = [wait for wait in session.meta.waits if wait.choice_id not in old_ids and _should_ping(session, wait)]
    answered = {choice.id: [session.actor.id, *choice.answered_by] for choice in session.public.choices}
    owners = dict.fromkeys(user for wait in new_waits for user in wait.owners if user not in answered[wait.choice_id])
    pings = [user for user in owners if can_be_pinged(availability[user], session.now)]
    if note_recipient and people.availability(session.connection, [note_recipient])[note_recipient].awake(session.now):
        pings.append(note_recipient)
    return pings


def gms_to_ping(session: Session) -> list[int]:
    availability = session.draft.availability(session.public)
    return [gm for gm in session.meta.gms if gm != session.actor.id and can_be_pinged(availability[gm], session.now)]


def can_be_pinged(availability: Availability, now: int) -> bool:
    return availability.awake(now) and not availability.away
