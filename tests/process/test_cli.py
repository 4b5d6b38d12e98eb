import asyncio
import os
import re
import shutil
import sys
from pathlib import Path

import pytest

from bot import config
from bot.errors import OperatorError
from bot.store import maintenance
from bot.store.database import Database
from bot.store.maintenance import restore
from tests.support.tls import certificate, server_context

EXAMPLE = Path(__file__).parents[2] / "config.example.toml"
OLD_DATABASE = Path(__file__).parents[1] / "fixtures" / "format-1.sqlite"
IS_ROOT = sys.platform != "win32" and os.geteuid() == 0
SERVICE_USER = 61234
OVER_HTTPS = """
import sys, discord
from bot import cli
discord.http.Route.BASE = "https://127.0.0.1:{port}/api"
del sys.argv[1]
sys.exit(cli.main())
"""


@pytest.fixture(autouse=True)
def bare_environment(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    for name in ("DISCORD_TOKEN", "DIRTSIDE_DATABASE"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def unprivileged(wire, tmp_path_factory):
    """A wire whose bot is bound by files' permissions, even when the tests run as root."""
    if sys.platform == "win32" or (IS_ROOT and not shutil.which("setpriv")):
        pytest.skip("there is no way here to bind the bot by files' permissions")
    if IS_ROOT:
        wire.python = tmp_path_factory.mktemp("bin") / "python"
        wire.python.write_text(f'#!/bin/sh\nexec setpriv --bounding-set -dac_override "{sys.executable}" "$@"')
        wire.python.chmod(0o755)
    return wire


async def output(wire, *arguments, **settings):
    wire.log.write_text("")
    return await (await wire.spawn(*arguments, **settings)).wait(), wire.log.read_text()


def test_the_environment_overrides_the_file(monkeypatch):
    Path("config.toml").write_text('discord_token = "file"\ndatabase = "file.db"', encoding="utf-8-sig")
    assert (config.load().token, config.load().database) == ("file", "file.db")
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert (config.load().token, config.load().database) == ("environment", "file.db")


def test_the_example_holds_every_setting_at_its_default():
    assert config.load(EXAMPLE) == config.load()
    assert set(re.findall(r"(?m)^#? ?(\w+) = ", EXAMPLE.read_text())) == set(config.Config.model_fields)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('tokn = "hush"', "Unknown setting tokn"),
        ("shard_count = 0", "shard_count"),
        ("shard_ids = [1]", "from 0 to 0"),
        ("discord_token = hush", "line 1"),
    ],
)
def test_a_bad_setting_is_one_line_that_does_not_quote_it(text, cause):
    Path("config.toml").write_text(text)
    with pytest.raises(OperatorError, match=cause) as problem:
        config.load()
    assert "\n" not in str(problem.value) and "hush" not in str(problem.value)


@pytest.mark.parametrize("setting", ["mysql://a:hush@b/c", "sqlite://", ":memory:"])
def test_a_database_that_would_not_do_is_refused(setting):
    with pytest.raises(OperatorError, match="Bad setting database"):
        Database(setting)


@pytest.mark.parametrize(("token", "cause"), [("", "no bot token"), ("wrong", "rejected the token")])
async def test_a_missing_or_rejected_token_is_one_clear_line(wire, token, cause):
    status, text = await output(wire, "run", DISCORD_TOKEN=token)
    assert status == 1 and cause in text and text.count("\n") == 1


async def test_check_names_each_thing_that_is_wrong(wire):
    status, text = await output(wire, "check")
    assert status == 0 and text.count("ok ") == 3 and not list(wire.folder.glob("*.db"))
    (wire.folder / "dirtside.db").write_text("not a database at all")
    status, text = await output(wire, "check", DISCORD_TOKEN="wrong")
    assert status == 1 and "FAIL database" in text and "not a database" in text and "FAIL token" in text


async def test_a_backup_taken_while_the_bot_runs_restores_once_it_has_stopped(walking):
    await walking.do("/transit hour")
    assert (await output(walking, "backup", "copy.db"))[0] == 0
    status, text = await output(walking, "restore", "copy.db")
    assert status == 1 and "Stop the bot" in text
    await walking.do("/transit hour")
    await walking.kill()
    assert (await output(walking, "restore", "copy.db"))[0] == 0
    await walking.start()
    assert (await walking.do("/transit hour")).text.startswith("Hour 2")
    await walking.kill()
    (replaced,) = walking.folder.glob("*-replaced.db")
    await walking.start(DIRTSIDE_DATABASE=str(replaced))
    assert (await walking.do("/transit hour")).text.startswith("Hour 3")


@pytest.mark.parametrize(
    "content",
    [b"", b"not a database at all", OLD_DATABASE.read_bytes()[:20_000], None],
    ids=["empty", "text", "cut", "missing"],
)
async def test_only_a_sound_backup_replaces_the_database_even_a_damaged_one(tmp_path, content):
    (tmp_path / "dirtside.db").write_text("damaged")
    if content is not None:
        (tmp_path / "bad.db").write_bytes(content)
    database = Database("dirtside.db")
    with pytest.raises(OperatorError, match=r"bad\.db"):
        await restore(database, Path("bad.db"))
    assert {path.name for path in tmp_path.iterdir()} <= {"dirtside.db", "bad.db"}
    kept = await restore(database, OLD_DATABASE)
    assert kept.read_text() == "damaged" and "will be migrated" in await maintenance.inspect(database)
    await database.close()


@pytest.mark.skipif(not IS_ROOT, reason="only root can make files for another user")
async def test_what_root_makes_in_the_bots_folder_belongs_to_the_bot(tmp_path):
    folder = tmp_path / "state"
    folder.mkdir()
    os.chown(folder, SERVICE_USER, SERVICE_USER)
    database = Database(str(folder / "dirtside.db"))
    await maintenance.migrate(database)
    backup = await maintenance.backup(database)
    await maintenance.backup(database, folder / "weekly" / "2030" / "first.db")
    elsewhere = await maintenance.backup(database, tmp_path / "private.db")
    assert {path.stat().st_uid for path in folder.rglob("*")} == {SERVICE_USER}
    assert (folder / "dirtside.db-wal").exists() and backup.parent.name == "backups"
    await database.close()
    await restore(database, elsewhere)
    assert {path.stat().st_uid for path in folder.rglob("*")} == {SERVICE_USER}
    assert elsewhere.stat().st_uid == 0


async def test_a_backups_folder_that_the_bot_cannot_write_does_not_stop_an_upgrade(unprivileged):
    shutil.copyfile(OLD_DATABASE, "dirtside.db")
    (unprivileged.folder / "backups").mkdir(mode=0o555)
    await unprivileged.start()
    assert len(list(unprivileged.folder.glob("dirtside-*-before-*.db"))) == 1


@pytest.mark.parametrize("name", ["dirtside.db", "dirtside.db-shm"])
async def test_a_database_file_that_the_bot_cannot_write_is_named(unprivileged, name):
    shutil.copyfile(OLD_DATABASE, "dirtside.db")
    (unprivileged.folder / name).touch()
    (unprivileged.folder / name).chmod(0o444)
    status, text = await output(unprivileged, "run")
    assert status == 1 and f"cannot write {unprivileged.folder / name}." in text and "chown" in text


@pytest.mark.skipif(sys.platform == "win32", reason="Windows always has a store")
@pytest.mark.parametrize(
    ("days", "store", "cause"),
    [(1, "missing.pem", "no certificate store"), (1, "other.pem", "proxy"), (-1, "discord.pem", "clock")],
)
async def test_an_untrusted_certificate_is_not_blamed_on_the_network(wire, days, store, cause):
    certificate(wire.folder / "other.pem")
    context = server_context(certificate(wire.folder / "discord.pem", days))
    async with await asyncio.start_server(lambda _, writer: writer.close(), "127.0.0.1", ssl=context) as server:
        wire.program = wire.folder / "over_https.py"
        wire.program.write_text(OVER_HTTPS.format(port=server.sockets[0].getsockname()[1]))
        status, text = await output(wire, "run", SSL_CERT_FILE=store, SSL_CERT_DIR="missing")
    assert status == 1 and cause in text and "network" not in text and text.count("\n") == 1


async def test_discords_refusals_are_not_blamed_on_the_network(wire):
    wire.fail("sync", 400, 50035)
    status, text = await output(wire, "run")
    assert status == 1 and "refused the bot's commands (400, code 50035)" in text and "network" not in text
    wire.close_code = 4004
    status, text = await output(wire, "run")
    assert status == 1 and "rejected the token" in text and "network" not in text


async def test_the_host_can_list_export_and_erase_a_campaign_while_the_bot_runs(walking):
    await walking.do("/campaign start name:Other", channel=301)
    _, first, second = (line.split("\t") for line in (await output(walking, "list"))[1].splitlines() if "\t" in line)
    assert (first[1:4], first[-1], second[-1]) == (["200", "300", "401"], "A new voyage", "Other")
    assert (await output(walking, "export", first[0]))[0] == 0
    assert (await output(walking, "erase", first[0]))[0] == 1, "nobody said yes"
    assert (await output(walking, "erase", first[0], "--yes"))[0] == 0
    assert "no campaign" in (await walking.do("/status")).text
    assert "Other" in (await walking.do("/status", channel=301)).text
    content = (walking.folder / "a-new-voyage.dirtside.json.gz").read_bytes()
    asked = await walking.deliver(walking.upload("/campaign import", content))
    assert "the campaign A new voyage" in (await walking.until(lambda: asked.said))[0].text
