"""What is stored about users: their availability, their campaigns, their notices and their refused forms."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import asdict
from enum import StrEnum, auto
from typing import Any

from sqlalchemy import Connection, Row
from sqlmodel import col, delete, insert, select, update

from bot.store.database import QueryRunner
from bot.store.models import Participant, PendingNotice, Person, RefusedForm
from rules.campaign.deadlines import Availability

REFUSED_FORM_HOURS = 24


class Reason(StrEnum):
    """Why a GM has a notice."""

    PROPOSED = auto()  # a player has written an idea of their own
    ROLLED = auto()  # a player has rolled in secret
    ORPHANED = auto()  # the campaign's channel is gone, or the bot has left its server
    LOCKED = auto()  # its thread is locked
    FORBIDDEN = auto()  # the bot lacks the permission to post
    NOT_IN_THREAD = auto()  # the bot is not a member of its private thread
    FAULT = auto()  # its timer raised an exception


def availability(connection: QueryRunner, user_ids: Collection[int]) -> dict[int, Availability]:
    """Return each user's availability, with the defaults for any who have set none."""
    rows = connection.execute(select(Person).where(col(Person.user_id).in_(user_ids)))
    stored = {row.user_id: Availability(row.zone, row.quiet_from, row.quiet_until, row.away) for row in rows}
    return {user_id: stored.get(user_id, Availability()) for user_id in user_ids}


def set_availability(connection: Connection, user_id: int, new: Availability) -> None:
    """Store a user's availability. A user with only the defaults gets no row."""
    connection.execute(delete(Person).filter_by(user_id=user_id))
    if new != Availability():
        connection.execute(insert(Person).values(user_id=user_id, **asdict(new)))


def mark_back(connection: Connection, user_id: int) -> None:
    connection.execute(update(Person).filter_by(user_id=user_id).values(away=False))


def add_participants(connection: Connection, campaign_id: int, user_ids: Iterable[int]) -> None:
    for user_id in user_ids:
        remove_participant(connection, campaign_id, user_id)  # in case the row exists
        connection.execute(insert(Participant).values(user_id=user_id, campaign_id=campaign_id))


def remove_participant(connection: Connection, campaign_id: int, user_id: int) -> None:
    connection.execute(delete(Participant).filter_by(user_id=user_id, campaign_id=campaign_id))


def campaigns_of(connection: Connection, user_id: int) -> list[int]:
    return list(connection.scalars(select(Participant.campaign_id).filter_by(user_id=user_id)))


def forget(connection: Connection, user_id: int) -> None:
    """Erase a user's availability and notices."""
    for table in (Person, PendingNotice):
        connection.execute(delete(table).filter_by(user_id=user_id))


def add_notice(connection: Connection, campaign_id: int, user_ids: Iterable[int], topic: str, seq: int = 0) -> None:
    """Store a notice for each of these users who does not already have it."""
    notified = set(connection.scalars(select(PendingNotice.user_id).filter_by(campaign_id=campaign_id, topic=topic)))
    notice = insert(PendingNotice).values(campaign_id=campaign_id, topic=topic, since_seq=seq)
    for user_id in set(user_ids) - notified:
        connection.execute(notice.values(user_id=user_id))


def users_with_notices(connection: Connection) -> set[int]:
    return set(connection.scalars(select(PendingNotice.user_id)))


def notices_for(connection: Connection, user_id: int) -> Sequence[Row[Any]]:
    return connection.execute(select(PendingNotice).filter_by(user_id=user_id)).all()


def delete_notices(connection: Connection, campaign_id: int, topic: str, user_id: int | None = None) -> None:
    query = delete(PendingNotice).filter_by(campaign_id=campaign_id, topic=topic)
    connection.execute(query.filter_by(user_id=user_id) if user_id else query)


def save_refused_form(
    connection: Connection, form_id: int, user_id: int, campaign_id: int, now: int, body: str
) -> None:
    """Store a form that was refused, so that it can be opened again as it was filled in."""
    form = insert(RefusedForm).values(id=form_id, user_id=user_id, campaign_id=campaign_id, body=body)
    connection.execute(form.values(erase_at=now + REFUSED_FORM_HOURS * 3600))


def find_refused_form(connection: Connection, form_id: int, user_id: int) -> str | None:
    return connection.scalar(select(col(RefusedForm.body)).filter_by(id=form_id, user_id=user_id))


def erase_expired_forms(connection: Connection, now: int) -> None:
    connection.execute(delete(RefusedForm).where(col(RefusedForm.erase_at) <= now))
