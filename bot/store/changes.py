"""The writes of one move, and the check that saves them only if the campaign has not changed meanwhile.

The writes are collected before the transaction begins, so that the database's writer never waits for a game rule.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from sqlalchemy import BigInteger, Boolean, Connection, bindparam, exists, false, func, insert, select, update
from sqlalchemy.orm import aliased, class_mapper
from sqlmodel import col

from bot.store.campaigns import LoadedCampaign, lock_row
from bot.store.models import Campaign, EntryRow, Person
from bot.store.swaps import Swaps


class WriteConflict(Exception):
    """The campaign changed after the move loaded it, so the move has to be run again."""


class Basis(NamedTuple):
    """The fields of a `LoadedCampaign` that a move relies on. The move is saved only if none has changed."""

    id: int
    channel_id: int
    seq: int
    due_at: int | None
    request_channel_id: int
    caller_id: int
    caller_is_away: bool

    @classmethod
    def of(cls, campaign: LoadedCampaign) -> "Basis":
        basis = cls(*(getattr(campaign, name) for name in cls._fields))
        return basis._replace(caller_is_away=bool(campaign.caller_is_away))  # None if the user has no `Person` row


def _expected(field: str) -> Any:
    """Return the SQL parameter that takes one field of the `Basis`."""
    return bindparam(f"expected_{field}", type_=Boolean if field == "caller_is_away" else BigInteger)


_NEWEST_SEQ = select(func.max(col(EntryRow.seq))).where(col(EntryRow.campaign_id) == _expected("id"))
_CALLER_IS_AWAY = select(col(Person.away)).where(col(Person.user_id) == _expected("caller_id"))
_OTHER = aliased(Campaign)
_MATCHES_BASIS = (
    col(Campaign.id) == _expected("id"),
    col(Campaign.channel_id) == _expected("channel_id"),
    col(Campaign.due_at).is_not_distinct_from(_expected("due_at")),
    func.coalesce(_NEWEST_SEQ.scalar_subquery(), 0) == _expected("seq"),
    func.coalesce(_CALLER_IS_AWAY.scalar_subquery(), false()) == _expected("caller_is_away"),
    # The request's thread must not have started a campaign of its own.
    ~exists().where(col(_OTHER.channel_id) == _expected("request_channel_id"), col(_OTHER.id) != _expected("id")),
)
_COLUMNS = list(class_mapper(EntryRow).columns)
_NEW_ENTRY = select(*(bindparam(column.name, type_=column.type) for column in _COLUMNS)).select_from(Campaign)
_APPEND_IF_UNCHANGED = insert(EntryRow).from_select(_COLUMNS, _NEW_ENTRY.where(*_MATCHES_BASIS))
_TOUCH_IF_UNCHANGED = update(Campaign).where(*_MATCHES_BASIS).values(guild_id=col(Campaign.guild_id))  # a no-op


class Changes:
    def __init__(self, campaign: LoadedCampaign) -> None:
        self.basis = Basis.of(campaign)
        self.entries: list[dict[str, Any]] = []  # rows to append to the log
        self.notified_users: set[int] = set()  # those for whom the writes store a notice
        self._writes: list[Callable[[Connection], object]] = []
        self.is_swapping = False  # set by `save`: whether parts of a large change to worlds remain

    def add(self, write: Callable[[Connection], object]) -> None:
        """Add a write other than a log entry. It must be short, and must call no game rule."""
        self._writes.append(write)

    def swap_worlds(self, seq: int) -> None:
        """Apply an entry's changes to worlds, or reverse them if they have been applied."""

        def begin(connection: Connection) -> None:
            self.is_swapping = Swaps(connection, self.basis.id).begin(seq)

        self.add(begin)

    def save(self, connection: Connection) -> None:
        """Make all the writes, or raise `WriteConflict`."""
        lock_row(connection, self.basis.id)
        basis = {f"expected_{name}": value for name, value in self.basis._asdict().items()}
        if self.entries:
            is_unchanged = connection.execute(_APPEND_IF_UNCHANGED, basis | self.entries[0]).rowcount
        else:
            is_unchanged = connection.execute(_TOUCH_IF_UNCHANGED, basis).rowcount
        if not is_unchanged:
            raise WriteConflict
        for entry in self.entries[1:]:
            connection.execute(insert(EntryRow), entry)
        for write in self._writes:
            write(connection)
