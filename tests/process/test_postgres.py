import asyncio
import itertools
import os
import re
import uuid
from contextlib import closing, suppress
from pathlib import Path

import asyncpg
import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, make_url

from bot.errors import OperatorError
from bot.game import forgetting
from bot.game.service import Game
from bot.game.session import Request
from bot.store import campaigns, maintenance
from bot.store.database import Database
from bot.store.records import FACES
from rules.campaign.crew import roster
from rules.campaign.transit import waiting
from tests.support.tls import certificate, server_context
from tests.support.wire import ANA, LONG_WALK, Wire

FIXTURES = Path(__file__).parents[1] / "fixtures"
SERVER = os.environ.get("DIRTSIDE_TEST_POSTGRES")
pytestmark = pytest.mark.skipif(not SERVER, reason="set DIRTSIDE_TEST_POSTGRES to a server's URL, as .ci/run does")


@pytest.fixture
async def postgres():
    name = f"test_{uuid.uuid4().hex}"
    server = await asyncpg.connect(f"{SERVER}/postgres")
    await server.execute(f"CREATE DATABASE {name}")
    yield f"{SERVER}/{name}?sslmode=prefer&channel_binding=prefer"  # as hosted databases give their URLs
    await server.execute(f"DROP DATABASE {name} WITH (FORCE)")
    await server.close()


@pytest.fixture
async def over_tls(tmp_path, monkeypatch):
    """The server's URL through a relay that adds TLS, with the certificate in server.pem, which is not yet trusted."""
    url = make_url(f"{SERVER}/postgres")
    context = server_context(certificate(tmp_path / "server.pem"))
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate(tmp_path / "other.pem")))

    async def pipe(reader, writer):
        with closing(writer):
            while data := await reader.read(65536):
                writer.write(data)

    async def relay(reader, writer):
        await reader.readexactly(8)  # the request for TLS
        writer.write(b"S")
        with closing(writer), suppress(OSError):
            await writer.start_tls(context)
            from_server, to_server = await asyncio.open_connection(url.host, url.port)
            await asyncio.gather(pipe(reader, to_server), pipe(from_server, writer))

    with closing(await asyncio.start_server(relay, "127.0.0.1")) as server:
        yield url.set(host="127.0.0.1", port=server.sockets[0].getsockname()[1]).render_as_string(hide_password=False)


async def shown(url, setting="lock_timeout"):
    database = Database(url)
    try:
        await maintenance.schema_revisions(database)
        return await database.read(lambda connection: connection.exec_driver_sql(f"SHOW {setting}").scalar())
    finally:
        await database.close()


@pytest.mark.parametrize(
    ("options", "setting", "value"),
    [
        ("channel_binding=disable&gssencmode=disable&connect_timeout=10&sslsni=1", "lock_timeout", "10s"),
        ("keepalives=1&keepalives_idle=30&connection_limit=5&application_name=dirt", "application_name", "dirt"),
        ("options=-c%20work_mem%3D7MB&target_session_attrs=read-write&connect_timeout=0", "work_mem", "7MB"),
        ("schema=games", "search_path", "games"),
        ("client_encoding=LATIN1", "client_encoding", "UTF8"),
    ],
)
async def test_the_options_in_hosted_databases_urls_work(options, setting, value):
    assert await shown(f"{SERVER}/postgres?{options}", setting) == value


@pytest.mark.parametrize(
    "option",
    ["gssencmode=require", "require_auth=scram-sha-256", "channel_binding=yes", "connect_timeout=soon"],
)
def test_an_option_that_cannot_be_honoured_is_refused_by_name(option):
    with pytest.raises(OperatorError, match=f"Bad setting database.*{option.partition('=')[0]}"):
        Database(f"{SERVER}/postgres?{option}")


@pytest.mark.parametrize(
    "options",
    [
        "sslmode=require&channel_binding=require",
        "sslmode=verify-full",
        "sslrootcert=system",
        "sslrootcert=system&ssl_min_protocol_version=TLSv1.3",
    ],
)
async def test_a_url_that_guards_against_an_impostor_needs_a_trusted_certificate(over_tls, monkeypatch, options):
    with pytest.raises(OperatorError, match=r"Cannot trust the certificate.*sslrootcert"):
        await shown(f"{over_tls}?{options}")
    monkeypatch.setenv("SSL_CERT_FILE", "server.pem")
    assert await shown(f"{over_tls}?{options}") == "10s"
    with pytest.raises(OperatorError, match="mismatch"):
        await shown(f"{over_tls.replace('127.0.0.1', 'localhost')}?{options}")


@pytest.mark.parametrize("options", ["ssl=true", "channel_binding=require&sslrootcert=server.pem"])
async def test_a_private_certificate_will_do_if_it_is_named_or_not_checked(over_tls, options):
    assert await shown(f"{over_tls}?{options}") == "10s"


def hours(wire):
    return sorted(
        int(found[1]) for said in wire.said if not said.private and (found := re.match(r"Hour (\d+)", said.text))
    )


async def test_two_processes_lose_no_move_and_fire_no_timer_twice(postgres, tmp_path):
    """Both are given every shard, which is the worst that a host could do."""
    async with Wire(tmp_path, postgres, may_fork=True) as wire:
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
            return [said for said in wire.said if "Nobody answered" in said.text]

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
        ("/campaign import", (FIXTURES / "format-1.dirtside.json.gz").read_bytes(), "the campaign Koann"),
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
        latest = campaigns.by_id(connection, campaigns.locations(connection)[0].id, lock=False)
        return latest.snapshot.state.public.party.vehicle.fuel, [face.value for face in FACES.unpack(latest.queued)[:2]]

    database = Database(postgres)
    await database.write(fill)
    await maintenance.migrate(database)
    assert await database.read(read) == (85, [33, 70])
    await database.close()


async def test_moves_go_through_while_someone_is_being_forgotten(postgres):
    ids = itertools.count(1)

    def request(user):
        return Request(next(ids), 1, 1, None, user, "name")

    database = Database(postgres)
    await maintenance.migrate(database)
    game = Game(database)
    await game.start(request(11), None, example=True)
    for _ in range(8):
        await game.play(request(12), roster.join)
        moves = (game.play(request(11), lambda play: waiting.wait(play, 1)) for _ in range(5))
        await asyncio.gather(forgetting.forget(game, request(12)), *moves)
    public = await game.read(request(11), lambda session: session.public)
    await database.close()
    assert (public.clock, public.crew.players) == (40, [])
