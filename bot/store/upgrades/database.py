"""Upgrades the campaigns in a database to the current storage format."""

import json
import zlib
from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, Row, select, update
from sqlmodel import col

from bot.store import campaigns
from bot.store import swaps as swapping
from bot.store.atlas import StoredAtlas
from bot.store.database import MAX_BATCH_ROWS, batches
from bot.store.log import ENTRY, Log
from bot.store.models import AdventureRow, Campaign, EntryRow, SceneRow, SwapRow
from bot.store.records import FORMAT, SNAPSHOT, WORLD
from bot.store.script import ADVENTURE, SCENE
from bot.store.upgrades import Upgrade
from bot.store.upgrades.recovery import FIRST_FORMAT_WITH_MEMORY, Recovery


def outdated(connection: Connection) -> list[int]:
    """Return the ids of the campaigns that are stored in an older format."""
    query = select(col(Campaign.id)).select_from(campaigns.with_newest_entry()).where(col(EntryRow.format) < FORMAT)
    return list(connection.scalars(query))


def _unpack(packed: bytes) -> Any:
    return json.loads(zlib.decompress(packed))


def _log_rows(log: Log) -> Iterator[Row[Any]]:
    seq = 0
    while rows := log.rows(seq, MAX_BATCH_ROWS):
        yield from rows
        seq = rows[-1].seq


def upgrade(connection: Connection, campaign_id: int) -> None:
    """Rewrite every document of one campaign in the current format."""
    campaigns.lock_row(connection, campaign_id)  # Another process may be starting up too.
    log = Log(connection, campaign_id)
    atlas = StoredAtlas(connection, campaign_id)
    authors: dict[str, int] = {}
    for newest in _log_rows(log):  # after the loop, `newest` is the last row
        if newest.actor_id:
            authors.setdefault(_unpack(newest.public)["by"], newest.actor_id)
    if newest.format == FORMAT:
        return
    tables = {digest: json.loads(body) for digest, body in atlas.table_bodies().items()}
    state = _unpack(newest.snapshot)["state"]
    steps = Upgrade(newest.format, state, tables, authors)
    if state["public"]["choices"]:  # Wake the campaign, so that the choices get deadlines by the current rules.
        reachable = update(Campaign).filter_by(id=campaign_id, erase_at=None)
        connection.execute(reachable.values(due_at=newest.at))

    def upgrade_world(body: str) -> str:
        return WORLD.text(WORLD.parse(json.dumps(steps.apply("world", json.loads(body)))))

    for bodies in batches(map(upgrade_world, atlas.bodies()), len):
        atlas.exchange({WORLD.parse(body).chart.id: body for body in bodies})
    scenes = []
    for row in connection.execute(select(SceneRow).filter_by(campaign_id=campaign_id)).all():
        scenes.append(SCENE.parse(json.dumps(steps.apply("scene", {"scene": json.loads(row.body)})["scene"])))
        stored = update(SceneRow).filter_by(campaign_id=campaign_id, id=row.id, since=row.since)
        connection.execute(stored.values(body=SCENE.text(scenes[-1])))
    adventures = connection.scalars(select(col(AdventureRow.body)).filter_by(campaign_id=campaign_id))
    recovery = Recovery(scenes, map(ADVENTURE.parse, adventures), map(WORLD.parse, atlas.bodies()))
    for row in _log_rows(log):
        entry = {name: getattr(row, name) for name in ("seq", "turn", "kind", "actor_id", "at", "undone")}
        entry |= {
            "public": _unpack(row.public),
            "secret": _unpack(row.secret),
            "memory": json.loads(row.memory or "null"),
        }
        upgraded = ENTRY.parse(json.dumps(steps.apply("entry", entry)))
        snapshot = SNAPSHOT.parse(json.dumps(steps.apply("snapshot", _unpack(row.snapshot)))) if row.snapshot else None
        if row.format < FIRST_FORMAT_WITH_MEMORY:
            recovery.add_memory(upgraded, snapshot.state if snapshot else None)
        log.rewrite(row.seq, **upgraded.row(campaign_id, snapshot, row.interaction_id))
    for part in connection.execute(select(SwapRow).filter_by(campaign_id=campaign_id)).all():
        worlds = {world_id: body and upgrade_world(body) for world_id, body in swapping.unpack(part.worlds).items()}
        key = {"campaign_id": campaign_id, "seq": part.seq, "first_id": part.first_id}
        connection.execute(update(SwapRow).filter_by(**key).values(worlds=swapping.pack(worlds)))
