import asyncio
import os
import re
import uuid
from pathlib import Path

import asyncpg
import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine

from bot.store import campaigns, maintenance
from bot.store.database import Database
from bot.store.records import FACES
from tests.support.wire import ANA, LONG_WALK, Wire

FIXTURES = Path(__file__).parents[1] / "fixtures"
SERVER = os.environ.get("DIRTSIDE_TEST_POSTGRES")
pytestmark = pytest.mark.skipif(not SERVER, reason="set DIRTSIDE_TEST_POSTGRES to a server's URL, as .ci/run does")


@pytest.fixture
async def postgres():
    name, server = f"test_{uuid.uuid4().hex}", await asyncpg.connect(f"{SERVER}/postgres")
    await server.execute(f"CREATE DATABASE {name}")
    yield f"{SERVER}/{name}?sslmode=prefer"  # as hosted databases give their URLs
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


def hours(wire):
    return sorted(
        int(found[1]) for said in wire.said if not said.private and (found := re.match(r"Hour (\d+)", said.text))
    )


async def test_two_processes_lose_no_move_and_fire_no_timer_twice(postgres, tmp_path):
    """Both are given every shard, which is the worst that a host could do."""
    async with Wire(tmp_path, postgres) as wire:
        await wire.start(copies=2)
        await wire.do(*LONG_WALK)
        await asyncio.gather(*(wire.do(*["/transit hour"] * 10, to=n % 2) for n in range(6)))
        twice = wire.command("/transit hour")
        await asyncio.gather(wire.deliver(twice, 0), wire.deliver(twice, 1))
        await wire.until(lambda: twice.said)
        assert (await wire.do("/transit hour", to=1)).text.startswith("Hour 62")
        assert hours(wire) == list(range(1, 63))

        for channel in range(310, 318):
            await wire.do(
                "/campaign start example:true",
                "/campaign set deadline:0.0005",
                "/gm dice roll:landing faces:'1 1'",
                channel=channel,
            )
        await asyncio.gather(*(wire.do("/land", channel=channel) for channel in range(310, 318)))
        await asyncio.sleep(2.1)
        await asyncio.gather(*(wire.do("/me away", user=ANA + n, to=n) for n in (0, 1)))  # each then ticks at once

        def defaults():
            return [said for said in wire.said if "deadline has passed" in said.text]

        await wire.until(lambda: len(defaults()) >= 8)
        await asyncio.sleep(0.5)
        assert len(defaults()) == 8 and "Traceback" not in wire.log.read_text()


async def test_a_campaign_moves_from_sqlite_and_every_kind_of_query_works_there(walking, postgres):
    await walking.do("/world add name:Far hex:0102", "/world set hex:0101", "/me timezone zone:Tokyo", "/transit hour")
    await walking.kill()
    assert await (await walking.spawn("copy", postgres)).wait() == 0
    assert await (await walking.spawn("copy", postgres)).wait() == 1
    await walking.start(DIRTSIDE_DATABASE=postgres, DIRTSIDE_SHARD_COUNT="2", DIRTSIDE_SHARD_IDS="[0]")
    assert (await walking.do("/transit hour")).text.startswith("Hour 2")
    await walking.do(
        "/gm undo",
        "/gm redo",
        "/gm reveal roll:hourly",
        "/recap",
        "/gm screen",
        "/map",
        "/map view:space",
        "/world show name:far",
        "/campaign export",
        "/world remove name:Far",
    )
    for line, content, done in (
        ("/world import", b"Name,Bio\n" + b"".join(b"W%d,1\n" % n for n in range(450)), "Added 450"),
        ("/campaign import", (FIXTURES / "format-1.dirtside.json.gz").read_bytes(), "This is Koann"),
    ):
        asked = await walking.deliver(walking.upload(line, content))
        assert done in (await walking.until(lambda asked=asked: asked.said))[0].text
    for line, label, done in (
        ("/campaign delete", "Delete it for good", "deleted"),
        ("/me forget", "Forget me", "forgotten"),
    ):
        press = await walking.deliver(walking.button(await walking.do(line), label))
        assert done in (await walking.until(lambda press=press: press.said))[0].text
    assert "Traceback" not in walking.log.read_text()


async def test_a_format_1_database_is_upgraded_there_too(postgres):
    def fill(connection):
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(maintenance.MIGRATIONS))
        command.upgrade(config, "0001")
        (schema := MetaData()).reflect(connection)
        with create_engine(f"sqlite:///file:{FIXTURES / 'format-1.sqlite'}?immutable=1&uri=true").connect() as old:
            for table in (table for table in schema.sorted_tables if table.name != "alembic_version"):
                if rows := old.execute(table.select()).mappings().all():
                    connection.execute(table.insert(), list(map(dict, rows)))

    def read(connection):
        latest = campaigns.by_id(connection, campaigns.places(connection)[0].id, lock=False)
        return latest.snapshot.state.public.party.vehicle.fuel, [face.value for face in FACES.unpack(latest.queued)[:2]]

    database = Database(postgres)
    await database.write(fill)
    await maintenance.migrate(database)
    assert await database.read(read) == (85, [33, 70])
    await database.close()
