"""`/me forget`, which removes a person from the whole log of every campaign."""

from dataclasses import replace
from functools import partial
from typing import Any

from sqlalchemy import Connection, Row
from sqlalchemy.exc import DBAPIError

from bot.game.service import Game
from bot.game.session import Request
from bot.store import campaigns, people
from bot.store.database import QueryRunner, batches
from bot.store.log import Log, memory_column
from bot.store.records import MEMORY, PUBLIC_RECORD, SECRET_RECORD, SNAPSHOT, Snapshot
from rules.campaign import features
from rules.campaign.memory.state import Memory
from rules.campaign.scenes import proposals, scene_choices
from rules.campaign.turns import suggestions
from rules.core import ANONYMOUS_NAME, Refusal, redact_user

_ROWS_PER_BATCH = 25
_INTERRUPTED = "My database failed, so you may be only partly forgotten. Press the button again to finish."


async def forget(game: Game, request: Request) -> None:
    """Erase the sender, in batches so that games can go on meanwhile. If this is interrupted, it can be run again."""
    try:
        for campaign_id in await game.database.read(partial(people.campaigns_of, user_id=request.user_id)):
            await _forget_in(game, request, campaign_id)
        await game.commit(request, partial(people.forget, user_id=request.user_id))
    except DBAPIError:
        raise Refusal(_INTERRUPTED) from None
    await game.database.truncate_wal()


async def _forget_in(game: Game, request: Request, campaign_id: int) -> None:
    redacted: dict[int, dict[str, object]] = {}  # the current batch: each entry's new columns, by sequence number
    last_seq = 0

    def read_redacted_batch(queries: QueryRunner) -> dict[int, dict[str, object]]:
        rows = Log(queries, campaign_id).rows(last_seq, _ROWS_PER_BATCH)
        return {row.seq: _columns_without(row, request.user_id) for row in next(batches(rows, _row_size), [])}

    def save_batch(connection: Connection) -> bool:
        """Write one batch, and return whether it reached the end of the log."""
        campaigns.lock_row(connection, campaign_id)
        log = Log(connection, campaign_id)
        for seq, columns in redacted.items():
            log.rewrite(seq, **columns)
        if log.rows(last_seq, limit=1):
            return False
        log.append_empty_entry(game.now)  # makes any move in progress restart, or it would save the person again
        campaigns.reschedule_for_user(connection, request.user_id, game.now)  # to find new owners for open choices
        people.remove_participant(connection, campaign_id, request.user_id)
        return True

    while True:
        redacted = await game.database.in_thread(read_redacted_batch)
        last_seq = max(redacted, default=last_seq)
        if await game.commit(request, save_batch):
            return


def _row_size(row: Row[Any]) -> int:
    return len(row.public) + len(row.secret) + len(row.snapshot or b"")


def _columns_without(row: Row[Any], user_id: int) -> dict[str, object]:
    record = PUBLIC_RECORD.unpack(row.public)
    secret = SECRET_RECORD.unpack(row.secret)
    is_author = row.actor_id == user_id
    if is_author:
        record.by = ANONYMOUS_NAME
    for note in record.notes:
        note.text = redact_user(note.text, user_id)
    for line in record.ledger:
        line.who = redact_user(line.who, user_id)
    for secret_note in secret.notes:
        secret_note.words = redact_user(secret_note.words, user_id)
    if record.note_for == user_id:  # the GM passed them a private note. Its words are the GM's, so they are kept.
        record.note_for = None
        secret.notes = [replace(note, to=None) for note in secret.notes]
    return {
        "actor_id": None if is_author else row.actor_id,
        "unread_by": record.note_for if record.note_is_unread else None,  # who has yet to open that note
        "public": PUBLIC_RECORD.pack(record),
        "secret": SECRET_RECORD.pack(secret),
        "memory": row.memory and memory_column(_memory_without(MEMORY.parse(row.memory), user_id)),
        "snapshot": row.snapshot and SNAPSHOT.pack(_snapshot_without(SNAPSHOT.unpack(row.snapshot), user_id)),
    }


def _memory_without(memory: Memory, user_id: int) -> Memory:
    logbook = memory.logbook
    logbook.discoveries = [replace(each, finder=redact_user(each.finder, user_id)) for each in logbook.discoveries]
    for job in logbook.jobs:
        job.decision = redact_user(job.decision, user_id)
        job.ending = redact_user(job.ending, user_id)
    return memory


def _snapshot_without(snapshot: Snapshot, user_id: int) -> Snapshot:
    def without_user(users: list[int]) -> list[int]:
        return [user for user in users if user != user_id]

    crew = snapshot.state.public.crew
    meta = snapshot.meta
    crew.members = [member for member in crew.members if member.player != user_id]
    crew.former = [member for member in crew.former if member.player != user_id]
    scene_choices.drop_votes_of(snapshot.state.public, user_id)
    proposals.forget(snapshot.state, user_id)
    suggestions.forget(snapshot.state, user_id)
    features.drop_departed(snapshot.state)
    jobs = snapshot.state.public.jobs
    jobs[:] = [replace(job, decision=redact_user(job.decision, user_id)) for job in jobs]
    meta.memory_changes += 1
    meta.gms = without_user(meta.gms)
    meta.people = without_user(meta.people)  # everyone who appears in the log
    for wait in meta.waits:  # the deadline and reminders of each open choice
        wait.owners = without_user(wait.owners)
        wait.reminded = without_user(wait.reminded)
        wait.reminders.pop(user_id, None)
    return snapshot
