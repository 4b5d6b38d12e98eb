"""A campaign's log. An entry's sequence number (`seq`) counts all entries, and its `turn` those that players saw."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, Select, func, insert, select, update
from sqlmodel import col

from bot.store import records
from bot.store.database import QueryRunner
from bot.store.models import EntryRow
from bot.store.records import (
    MEMORY,
    MOVE_KINDS,
    PUBLIC_RECORD,
    SECRET_RECORD,
    SNAPSHOT,
    Kind,
    PublicRecord,
    SecretRecord,
    Snapshot,
)
from rules.campaign import State
from rules.campaign.memory.state import Memory
from rules.core import Count, Instant, Snowflake

UNDO_REACH = 100  # in moves
_WITHOUT_SNAPSHOT = [getattr(EntryRow, name) for name in EntryRow.model_fields if name != "snapshot"]
_IS_UNDOABLE_MOVE = col(EntryRow.kind).in_(MOVE_KINDS) & ~col(EntryRow.undone)
_ROWS_PER_QUERY = 20


def memory_column(memory: Memory | None) -> str | None:
    if memory is None:
        return None
    text = MEMORY.adapter.dump_json(memory, exclude_defaults=True).decode()
    MEMORY.parse(text)  # never store what could not be read back
    return text


@dataclass(slots=True)
class Entry:
    """A log entry, unpacked, without its state."""

    seq: Count
    turn: Count
    kind: Kind
    actor_id: Snowflake | None
    at: Instant  # when it was made
    public: PublicRecord
    secret: SecretRecord
    undone: bool = False
    memory: Memory | None = None  # what it adds to the campaign's memory

    def row(self, campaign_id: int, snapshot: Snapshot | None, interaction_id: int | None = None) -> dict[str, Any]:
        rolls = dict.fromkeys(secret.roll for secret in self.secret.notes if secret.roll)
        return {
            "campaign_id": campaign_id,
            "seq": self.seq,
            "turn": self.turn,
            "kind": self.kind.value,
            "seen": bool(self.public.notes),
            "secret_rolls": "".join(f" {roll} " for roll in rolls),
            "has_money": bool(self.public.ledger),
            "memory": memory_column(self.memory),
            "unread_by": self.public.note_for if self.public.note_is_unread else None,
            "undone": self.undone,
            "actor_id": self.actor_id,
            "at": self.at,
            "interaction_id": interaction_id,
            "format": records.FORMAT,
            "public": PUBLIC_RECORD.pack(self.public),
            "secret": SECRET_RECORD.pack(self.secret),
            "snapshot": snapshot and SNAPSHOT.pack(snapshot),
        }


ENTRY = records.Codec(Entry)


def _unpack_entry(row: Row[Any]) -> Entry:
    public = PUBLIC_RECORD.unpack(row.public)
    secret = SECRET_RECORD.unpack(row.secret)
    memory = MEMORY.parse(row.memory) if row.memory else None
    return Entry(row.seq, row.turn, Kind(row.kind), row.actor_id, row.at, public, secret, row.undone, memory)


def iterate_rows(connection: QueryRunner, query: Select[*tuple[Any, ...]], oldest_first: bool) -> Iterator[Row[Any]]:
    """Yield a query's entry rows in order. They are read a few at a time, so stopping early is cheap."""
    seq = col(EntryRow.seq)
    query = query.order_by(seq if oldest_first else seq.desc())
    rows = connection.execute(query.limit(1)).all()
    while rows:
        yield from rows
        past_last_row = seq > rows[-1].seq if oldest_first else seq < rows[-1].seq
        rows = connection.execute(query.where(past_last_row).limit(_ROWS_PER_QUERY)).all()


def was_applied(connection: Connection, interaction_id: int) -> bool:
    return connection.scalar(select(col(EntryRow.seq)).filter_by(interaction_id=interaction_id)) is not None


class Log:
    """Reads and edits a campaign's entries, including their secrets."""

    def __init__(self, connection: QueryRunner, campaign_id: int) -> None:
        self.connection = connection
        self.campaign_id = campaign_id
        self._in_campaign = col(EntryRow.campaign_id) == campaign_id

    def _entries(self, *where: ColumnElement[bool], oldest_first: bool = False) -> Iterator[Entry]:
        query = select(*_WITHOUT_SNAPSHOT).where(self._in_campaign, *where)
        return map(_unpack_entry, iterate_rows(self.connection, query, oldest_first))

    def newest_first(self) -> Iterator[Entry]:
        return self._entries()

    def count(self) -> int:
        return self.connection.scalar(select(func.count()).where(self._in_campaign)) or 0

    def at_seq(self, seq: int) -> Entry | None:
        return next(self._entries(col(EntryRow.seq) == seq), None)

    def at_turn(self, turn: int) -> Entry | None:
        """Return the entry that made the public card of a turn."""
        # `seq` is never below `turn`. Saying so lets the query use the index on `seq`.
        return next(self._entries(col(EntryRow.seq) >= turn, col(EntryRow.turn) == turn, oldest_first=True), None)

    def snapshot_at(self, seq: int) -> Snapshot | None:
        """Return the state and metadata after an entry, or None if an import left them out."""
        packed = self.connection.scalar(select(col(EntryRow.snapshot)).filter_by(campaign_id=self.campaign_id, seq=seq))
        return SNAPSHOT.unpack(packed) if packed else None

    def state_at(self, seq: int) -> State | None:
        snapshot = self.snapshot_at(seq)
        return snapshot.state if snapshot else None

    def undoable_moves(self, limit: int, after_seq: int = 0) -> dict[int, Kind]:
        """Return the kinds of the moves that have not been undone, by sequence number, newest first."""
        seq = col(EntryRow.seq)
        query = select(seq, col(EntryRow.kind)).where(self._in_campaign, _IS_UNDOABLE_MOVE, seq > after_seq)
        return {row.seq: Kind(row.kind) for row in self.connection.execute(query.order_by(seq.desc()).limit(limit))}

    def undone_play(self, limit: int, before_seq: int) -> list[int]:
        """Return the sequence numbers of the latest undone moves of play before an entry."""
        undone = col(EntryRow.undone) & (col(EntryRow.kind) == Kind.PLAY)
        query = select(col(EntryRow.seq)).where(self._in_campaign, undone, col(EntryRow.seq) < before_seq)
        return list(self.connection.scalars(query.order_by(col(EntryRow.seq).desc()).limit(limit)))

    def entries_at(self, seqs: Sequence[int]) -> Iterator[Entry]:
        """Yield the entries with these sequence numbers, newest first."""
        return self._entries(col(EntryRow.seq).in_(seqs))

    def last_undo(self) -> Entry | None:
        """Return the newest undo that has not been redone, unless a move has been made since."""
        is_redoable = (col(EntryRow.kind) == Kind.UNDO) & ~col(EntryRow.undone)
        entry = next(self._entries(is_redoable | col(EntryRow.kind).in_(MOVE_KINDS)), None)
        return entry if entry and entry.kind is Kind.UNDO else None

    def secret_rolls(self, from_seq: int, name: str | None = None) -> Iterator[Entry]:
        """Yield the entries that made any secret roll, or one with this name, going back from `from_seq`."""
        rolls = col(EntryRow.secret_rolls)
        has_roll = rolls.contains(f" {name} ", autoescape=True) if name else rolls != ""
        return self._entries(col(EntryRow.seq) <= from_seq, has_roll)

    def rows(self, after_seq: int, limit: int) -> Sequence[Row[Any]]:
        """Return whole rows, still packed, oldest first."""
        query = select(EntryRow).where(self._in_campaign, col(EntryRow.seq) > after_seq)
        return self.connection.execute(query.order_by(col(EntryRow.seq)).limit(limit)).all()

    def rewrite(self, *seqs: int, **columns: object) -> None:
        if seqs:
            statement = update(EntryRow).where(self._in_campaign, col(EntryRow.seq).in_(seqs))
            self.connection.execute(statement.values(**columns))

    def mark_read(self, seq: int) -> None:
        """Record that a player has opened the GM's private note in an entry."""
        if entry := self.at_seq(seq):
            entry.public.note_is_unread = False
            self.rewrite(seq, public=PUBLIC_RECORD.pack(entry.public), unread_by=None)

    def append_empty_entry(self, now: int) -> None:
        """Append an empty entry that repeats the newest state, so that any move in progress conflicts and is rerun."""
        newest = select(EntryRow).where(self._in_campaign).order_by(col(EntryRow.seq).desc()).limit(1)
        for row in self.connection.execute(newest):
            entry = Entry(row.seq + 1, row.turn, Kind.ASIDE, None, now, PublicRecord(), SecretRecord())
            self.connection.execute(insert(EntryRow), entry.row(self.campaign_id, None) | {"snapshot": row.snapshot})
