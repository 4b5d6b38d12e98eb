"""A campaign's scenes. Each change makes an edition, and older ones stay for undo to go back to."""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select, update
from sqlmodel import col

from bot.store.models import (
    SceneRow,
)
from bot.store.queries import Queries
from bot.store.records import Codec
from rules.campaign.scenes.state import Scene, Trigger
from rules.campaign.script import Script
from rules.core import Count, fold


@dataclass(frozen=True, slots=True)
class Version:
    scene: Scene
    since: Count
    until: Count | None = None

    def row(self, campaign_id: int) -> dict[str, Any]:
        """Its row. Parsing the body here means that nothing is stored that could not be read back."""
        body = _SCENE.text(self.scene)
        key = {"campaign_id": campaign_id, "id": _SCENE.parse(body).id, "since": self.since}
        trigger = _TRIGGER.text(self.scene.trigger) if self.scene.text else None
        return key | {"until": self.until, "folded": fold(self.scene.name), "cue": trigger, "body": body}


_SCENE = Codec(Scene)
_TRIGGER = Codec(Trigger)
VERSION = Codec(Version)
_EDITIONS_REMEMBERED = 100


def _in_edition(campaign_id: int, edition: int) -> ColumnElement[bool]:
    is_current = (col(SceneRow.since) <= edition) & (col(SceneRow.until).is_(None) | (col(SceneRow.until) > edition))
    return (col(SceneRow.campaign_id) == campaign_id) & is_current


@lru_cache(maxsize=_EDITIONS_REMEMBERED)
def _triggers(connection: Queries, campaign_id: int, edition: int) -> dict[int, Trigger]:
    """The triggers of an edition. It never changes, so a move that fires nothing needs no query."""
    rows = connection.execute(select(col(SceneRow.id), col(SceneRow.cue)).where(_in_edition(campaign_id, edition)))
    return {row.id: _TRIGGER.parse(row.cue) for row in rows if row.cue}


class StoredScript(Script):
    def __init__(self, connection: Queries, campaign_id: int) -> None:
        self.connection = connection
        self.campaign_id = campaign_id

    def _in(self, edition: int) -> ColumnElement[bool]:
        return _in_edition(self.campaign_id, edition)

    def _where(self, edition: int, *where: ColumnElement[bool]) -> list[Scene]:
        found = self.connection.scalars(select(col(SceneRow.body)).where(self._in(edition), *where))
        return sorted(map(_SCENE.parse, found), key=lambda scene: scene.id)

    def all(self, edition: int) -> list[Scene]:
        return self._where(edition)

    def triggers(self, edition: int) -> Mapping[int, Trigger]:
        return _triggers(self.connection, self.campaign_id, edition)

    def with_ids(self, edition: int, ids: Collection[int]) -> list[Scene]:
        return self._where(edition, col(SceneRow.id).in_(ids))

    def named(self, edition: int, name: str) -> Scene | None:
        return next(iter(self._where(edition, col(SceneRow.folded) == fold(name))), None)

    def count(self, edition: int) -> int:
        return self.connection.scalar(select(func.count()).where(self._in(edition))) or 0

    def versions(self, edition: int) -> Iterator[Version]:
        """The scenes of an edition, each with the editions that it belongs to."""
        for row in self.connection.execute(select(SceneRow).where(self._in(edition))):
            yield Version(_SCENE.parse(row.body), row.since, row.until)

    def revision(self, base: int, edition: int, changes: Mapping[int, Scene | None]) -> Callable[[Connection], None]:
        """The write that makes an edition from an earlier one, in place of any that an undo has left behind."""
        own = col(SceneRow.campaign_id) == self.campaign_id
        replaced = col(SceneRow.id).in_(changes) & col(SceneRow.until).is_(None)
        rows = [Version(scene, edition).row(self.campaign_id) for scene in changes.values() if scene]

        def write(connection: Connection) -> None:
            connection.execute(delete(SceneRow).where(own, col(SceneRow.since) > base))
            connection.execute(update(SceneRow).where(own, col(SceneRow.until) > base).values(until=None))
            connection.execute(update(SceneRow).where(own, replaced).values(until=edition))
            if rows:
                connection.execute(insert(SceneRow), rows)

        return write
