"""The log as players may read it: the entries that they saw, without secret records or states."""

from collections.abc import Iterator
from typing import NamedTuple

from sqlalchemy import ColumnElement, select
from sqlmodel import col

from bot.store.database import QueryRunner
from bot.store.log import iterate_rows
from bot.store.models import EntryRow
from bot.store.records import PUBLIC_RECORD, Kind, PublicRecord
from rules.campaign.cargo.state import LedgerLine

_NOT_UNDONE = ~col(EntryRow.undone)
_IS_PLAY = col(EntryRow.kind) == Kind.PLAY
_IS_STORY = col(EntryRow.kind).in_((Kind.PLAY, Kind.ASIDE))  # as opposed to set-up and undo


class Turn(NamedTuple):
    number: int
    at: int  # Unix time
    record: PublicRecord


def _since(turn: int) -> ColumnElement[bool]:
    # The condition on `seq` follows from the one on `turn`, and is added because `seq` has an index.
    return (col(EntryRow.turn) >= turn) & (col(EntryRow.seq) >= turn)


class Story:
    def __init__(self, connection: QueryRunner, campaign_id: int) -> None:
        self._connection = connection
        self._in_campaign = col(EntryRow.campaign_id) == campaign_id

    def _turns(self, *where: ColumnElement[bool], oldest_first: bool = False) -> Iterator[Turn]:
        columns = select(col(EntryRow.seq), col(EntryRow.turn), col(EntryRow.at), col(EntryRow.public))
        query = columns.where(self._in_campaign, col(EntryRow.seen), *where)
        for row in iterate_rows(self._connection, query, oldest_first):
            yield Turn(row.turn, row.at, PUBLIC_RECORD.unpack(row.public))

    def at_turn(self, turn: int) -> PublicRecord | None:
        """Return the public record of a turn, even if its move has been undone."""
        turns = self._turns(_since(turn), col(EntryRow.turn) == turn, oldest_first=True)
        return next((entry.record for entry in turns), None)

    def from_turn(self, turn: int, *, oldest_first: bool = True) -> Iterator[Turn]:
        """Yield the story from a turn on."""
        return self._turns(_NOT_UNDONE, _IS_STORY, _since(turn), oldest_first=oldest_first)

    def before_turn(self, before_turn: int) -> Iterator[Turn]:
        """Yield the story before a turn, newest first."""
        return self._turns(_NOT_UNDONE, _IS_STORY, col(EntryRow.turn) < before_turn)

    def whole(self) -> Iterator[Turn]:
        """Yield every turn that has not been undone, including set-up, newest first."""
        return self._turns(_NOT_UNDONE)

    def ledger(self) -> Iterator[LedgerLine]:
        """Yield the ledger, newest first. If an export cut its oldest lines, end with a line for their balance."""
        line = None
        for turn in self._turns(_NOT_UNDONE, col(EntryRow.has_money).is_(True)):
            for line in reversed(turn.record.ledger):
                yield line
        if line and (opening_balance := line.balance - line.amount):
            yield LedgerLine(line.day, "", "Balance from before this ledger begins", opening_balance, opening_balance)

    def played_since(self, turn: int) -> Iterator[PublicRecord]:
        """Yield the records of the moves of play from a turn on, newest first."""
        return (entry.record for entry in self._turns(_NOT_UNDONE, _IS_PLAY, _since(turn)))

    def last_played_by(self, user_id: int) -> int:
        """Return the turn of a user's last move of play, or 0."""
        return next((entry.number for entry in self._turns(col(EntryRow.actor_id) == user_id, _IS_PLAY)), 0)

    def unread_notes(self, user_id: int) -> list[int]:
        """Return the turns of the GM's notes that a user has yet to open, oldest first."""
        query = select(col(EntryRow.turn)).where(self._in_campaign, col(EntryRow.unread_by) == user_id, _NOT_UNDONE)
        return sorted(self._connection.scalars(query))
