"""Stores a campaign's scenes and adventures. Each change makes a new version, and older ones are kept for undo.

A version is numbered by the log entry that made it.
"""

from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from sqlalchemy import Connection, Row, delete, insert, select, update
from sqlmodel import col

from bot.store.caches import VersionCache
from bot.store.database import QueryRunner
from bot.store.models import AdventureRow, SceneRow
from bot.store.records import Codec
from rules.campaign.adventures.state import Adventure
from rules.campaign.scenes.definition import Scene
from rules.campaign.scenes.script import SceneIndex, Script
from rules.core import Count

T = TypeVar("T")
Model = type[SceneRow] | type[AdventureRow]
SCENE = Codec(Scene)
ADVENTURE = Codec(Adventure)


@dataclass(frozen=True, slots=True)
class SceneRecord:
    """A scene as it is in the versions from `since` up to, but not including, `until`."""

    scene: Scene
    since: Count
    until: Count | None = None

    def row(self, campaign_id: int) -> dict[str, Any]:
        """Return the database row. Parsing the body again here ensures that whatever is stored can be read back."""
        body = SCENE.text(self.scene)
        key = {"campaign_id": campaign_id, "id": SCENE.parse(body).id, "since": self.since}
        return key | {"until": self.until, "body": body}


@dataclass(frozen=True, slots=True)
class AdventureRecord:
    adventure: Adventure
    since: Count
    until: Count | None = None

    def row(self, campaign_id: int) -> dict[str, Any]:
        body = ADVENTURE.text(self.adventure)
        key = {"campaign_id": campaign_id, "id": ADVENTURE.parse(body).id, "since": self.since}
        return key | {"until": self.until, "body": body}


SCENE_RECORD = Codec(SceneRecord)
ADVENTURE_RECORD = Codec(AdventureRecord)


_INDEXES = VersionCache[SceneIndex]()
_ADVENTURES = VersionCache[list[Adventure]]()


class StoredScript(Script):
    def __init__(self, connection: QueryRunner, campaign_id: int) -> None:
        self.connection = connection
        self.campaign_id = campaign_id

    def _rows(self, model: Model, version: int) -> Iterator[Row[Any]]:
        is_current = (col(model.since) <= version) & (col(model.until).is_(None) | (col(model.until) > version))
        query = select(col(model.body), col(model.since), col(model.until))
        query = query.where(col(model.campaign_id) == self.campaign_id, is_current).order_by(col(model.id))
        return iter(self.connection.execute(query))

    def _cached(self, cache: VersionCache[T], version: int, load: Callable[[int], T]) -> T:
        """A version never changes, so most moves need no query for it."""
        if (value := cache.get(self.connection, self.campaign_id, version)) is None:
            value = load(version)
            cache.put(self.connection, self.campaign_id, version, value)
        return value

    def all(self, version: int) -> list[Scene]:
        return [SCENE.parse(row.body) for row in self._rows(SceneRow, version)]

    def index(self, version: int) -> SceneIndex:
        return self._cached(_INDEXES, version, super().index)

    def _load_adventures(self, version: int) -> list[Adventure]:
        return [ADVENTURE.parse(row.body) for row in self._rows(AdventureRow, version)]

    def adventures(self, version: int) -> list[Adventure]:
        return self._cached(_ADVENTURES, version, self._load_adventures)

    def scene_records(self, version: int) -> Iterator[SceneRecord]:
        for row in self._rows(SceneRow, version):
            yield SceneRecord(SCENE.parse(row.body), row.since, row.until)

    def adventure_records(self, version: int) -> Iterator[AdventureRecord]:
        for row in self._rows(AdventureRow, version):
            yield AdventureRecord(ADVENTURE.parse(row.body), row.since, row.until)

    def _close_rows(self, connection: Connection, model: Model, base: int, version: int, ids: Collection[int]) -> None:
        """Discard every change made after version `base`, and then end the current rows of `ids` at `version`."""
        in_campaign = col(model.campaign_id) == self.campaign_id
        connection.execute(delete(model).where(in_campaign, col(model.since) > base))
        connection.execute(update(model).where(in_campaign, col(model.until) > base).values(until=None))
        replaced = col(model.id).in_(ids) & col(model.until).is_(None)
        connection.execute(update(model).where(in_campaign, replaced).values(until=version))

    def revision(
        self, base: int, version: int, scenes: Mapping[int, Scene | None], adventures: Mapping[int, Adventure | None]
    ) -> Callable[[Connection], None]:
        """Return a write that makes `version` from `base`. It discards versions after `base`, which were undone."""
        scene_rows = [SceneRecord(scene, version).row(self.campaign_id) for scene in scenes.values() if scene]
        written = filter(None, adventures.values())
        adventure_rows = [AdventureRecord(adventure, version).row(self.campaign_id) for adventure in written]

        def write(connection: Connection) -> None:
            self._close_rows(connection, SceneRow, base, version, scenes)
            self._close_rows(connection, AdventureRow, base, version, adventures)
            for model, rows in ((SceneRow, scene_rows), (AdventureRow, adventure_rows)):
                if rows:
                    connection.execute(insert(model), rows)

        return write
