"""`/me forget`: taking a person out of every campaign's whole history."""

from dataclasses import replace
from functools import partial

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError

from bot.game.service import Game
from bot.game.session import Request
from bot.store import campaigns, people
from bot.store.log import Log
from bot.store.records import PUBLIC_RECORD, SECRET_RECORD, SNAPSHOT, Snapshot
from rules.core import FORGOTTEN, Refusal, forgotten

_ROWS_A_BATCH = 25


async def forget(game: Game, request: Request) -> None:
    """It goes in batches, so that play carries on meanwhile, and can be run again if it is cut short."""
    try:
        for campaign_id in await game.database.read(partial(people.campaigns_of, user_id=request.user_id)):
            seq: int | None = 0
            while seq is not None:
                seq = await game.commit(request, partial(_erase, game, request.user_id, campaign_id, seq))
        await game.commit(request, partial(people.forget, user_id=request.user_id))
    except DBAPIError:
        raise Refusal(
            "My database gave trouble, so you may be only partly forgotten. Press the button again."
        ) from None
    await game.database.scrub()


def _erase(game: Game, user_id: int, campaign_id: int, after_seq: int, connection: Connection) -> int | None:
    """Erase them from one batch of entries. Returns where the next batch starts, if there is one."""
    campaigns.lock_one(connection, campaign_id)
    history = Log(connection, campaign_id)
    rows = history.rows(after_seq, _ROWS_A_BATCH)
    for row in rows:
        record, secret, theirs = (
            PUBLIC_RECORD.unpack(row.public),
            SECRET_RECORD.unpack(row.secret),
            row.actor_id == user_id,
        )
        record.by = FORGOTTEN if theirs else record.by
        for note in record.notes:
            note.text = forgotten(note.text, user_id)
        for line in record.ledger:
            line.who = forgotten(line.who, user_id)
        for hidden in secret.notes:
            hidden.words = forgotten(hidden.words, user_id)
        if record.note_for == user_id:  # the words were the GM's, and stay in the GM's journal
            record.note_for = None
            secret.notes = [replace(note, to=None) for note in secret.notes]
        history.rewrite(
            row.seq,
            actor_id=None if theirs else row.actor_id,
            unread_by=None if row.unread_by == user_id else row.unread_by,
            public=PUBLIC_RECORD.pack(record),
            secret=SECRET_RECORD.pack(secret),
            snapshot=row.snapshot and SNAPSHOT.pack(_without(SNAPSHOT.unpack(row.snapshot), user_id)),
        )
    if len(rows) == _ROWS_A_BATCH:
        return int(rows[-1].seq)
    history.repeat_newest(game.now)  # a move that is being played meanwhile still has them in its state
    campaigns.wake_those_of(connection, user_id, game.now)  # their choices pass to others at the next tick
    people.withdraw(connection, campaign_id, user_id)
    return None


def _without(snapshot: Snapshot, user_id: int) -> Snapshot:
    def others(users: list[int]) -> list[int]:
        return [user for user in users if user != user_id]

    crew, meta = snapshot.state.public.crew, snapshot.meta
    crew.members = [member for member in crew.members if member.player != user_id]
    crew.former = [member for member in crew.former if member.player != user_id]
    meta.gms, meta.people = others(meta.gms), others(meta.people)
    for wait in meta.waits:
        wait.owners, wait.reminded = others(wait.owners), others(wait.reminded)
        wait.reminders.pop(user_id, None)
    return snapshot
