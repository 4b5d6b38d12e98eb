"""Keeping a campaign's deadlines and timers up to date with its state."""

from functools import partial

from bot.game.session import Session
from bot.store import campaigns
from rules.campaign import Choice, Public, deadlines


def is_unattended(session: Session, public: Public, choice: Choice) -> bool:
    """Whether everyone who could answer a choice is away."""
    return deadlines.all_away(deadlines.owners(public, choice, session.meta.gms), session.availability(public))


def refresh(session: Session, *, patient: bool = False) -> deadlines.People:
    """Work out each open choice's deadline, and return the hours that went into it."""
    public = session.public
    meta = session.meta
    hours = session.availability(public) if public.choices else {}
    meta.waits = deadlines.reconcile(meta.waits, public, meta.gms, hours, session.now, patient)
    return hours


def wind_auto(session: Session, before: Public) -> None:
    """Give the transit's timer a full interval after any hour, and after any pause that a person has just ended."""
    auto = session.public.auto
    due = session.meta.auto_due
    if auto is None:
        session.meta.auto_due = None
        return
    has_moved = auto != before.auto or session.public.beat != before.beat
    if due is None or has_moved or (session.request and before.is_blocked and due <= session.now):
        session.meta.auto_due = session.now + auto.every_minutes * 60


def reschedule(session: Session) -> None:
    """Store when the campaign's next timer is due."""
    times = [at for wait in session.meta.waits for at in wait.due]
    if session.auto_due:
        times.append(session.auto_due)
    due_at = min(times, default=None)
    if due_at != session.campaign.due_at:
        session.campaign.due_at = due_at
        session.changes.add(partial(campaigns.change, campaign_id=session.campaign.id, due_at=due_at))
