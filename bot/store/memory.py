"""Adds up a campaign's memory from its log. The sum is cached, so a move reads only the entries that are new."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, select
from sqlmodel import col

from bot.store.caches import VersionCache
from bot.store.database import QueryRunner
from bot.store.models import EntryRow
from bot.store.records import MEMORY, Metadata
from rules.campaign.memory.state import Memory


class _Sum(NamedTuple):
    memory: Memory
    additions: int  # as in `Metadata`
    last_seq: int


_SUMS = VersionCache[_Sum]()  # by `Metadata.memory_changes`


def _read(connection: QueryRunner, campaign_id: int, where: ColumnElement[bool]) -> dict[int, Memory]:
    query = select(col(EntryRow.seq), col(EntryRow.memory)).filter_by(campaign_id=campaign_id)
    query = query.where(col(EntryRow.memory).is_not(None), ~col(EntryRow.undone), where)
    return {row.seq: MEMORY.parse(row.memory) for row in connection.execute(query.order_by(col(EntryRow.seq)))}


def before(connection: QueryRunner, campaign_id: int, seq: int) -> Memory:
    """Return what the entries before this one have added to the memory."""
    return Memory.total(_read(connection, campaign_id, col(EntryRow.seq) < seq).values())


def current(connection: QueryRunner, campaign_id: int, meta: Metadata) -> Memory:
    """Return a campaign's whole memory, which is shared and must not be changed."""
    known = _SUMS.get(connection, campaign_id, meta.memory_changes) or _Sum(Memory(), additions=-1, last_seq=0)
    if known.additions != meta.memory_additions:
        new = _read(connection, campaign_id, col(EntryRow.seq) > known.last_seq)
        total = Memory.total([known.memory, *new.values()])
        known = _Sum(total, meta.memory_additions, max(new, default=known.last_seq))
        _SUMS.put(connection, campaign_id, meta.memory_changes, known)
    return known.memory
