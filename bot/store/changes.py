"""What a move will write. It is worked out first, so that the database's one writer never waits for a rule."""

from collections.abc import Callable
from typing import Any

from sqlalchemy import Connection

from bot.store import campaigns, log
from bot.store.swaps import Swaps


class Moved(Exception):
    """The campaign has changed since it was loaded, so the move has to be played again."""


class Changes:
    def __init__(self, campaign_id: int, loaded_seq: int) -> None:
        self._campaign_id = campaign_id
        self._loaded_seq = loaded_seq
        self._entries: list[dict[str, Any]] = []
        self._writes: list[Callable[[Connection], object]] = []
        self.is_swapping = False  # once saved: whether a large change of worlds is still to be finished

    def append(self, entry: dict[str, Any]) -> None:
        """Add a packed entry to the log."""
        self._entries.append(entry)

    def add(self, write: Callable[[Connection], object]) -> None:
        """Make any other write. It is to be short, and to call no rule."""
        self._writes.append(write)

    def swap_worlds(self, seq: int) -> None:
        """Make an entry's changes to worlds, or reverse them if they stand."""

        def begin(connection: Connection) -> None:
            self.is_swapping = Swaps(connection, self._campaign_id).begin(seq)

        self.add(begin)

    def save(self, connection: Connection) -> None:
        """Write it all. If another entry has taken the first one's number, that raises an `IntegrityError`."""
        for entry in self._entries:
            log.append(connection, entry)
        if self._writes and not self._entries:
            self._require_unmoved(connection)
        for write in self._writes:
            write(connection)

    def _require_unmoved(self, connection: Connection) -> None:
        campaigns.touch(connection, self._campaign_id)
        campaigns.lock_one(connection, self._campaign_id)
        if log.Log(connection, self._campaign_id).newest_seq() != self._loaded_seq:
            raise Moved
