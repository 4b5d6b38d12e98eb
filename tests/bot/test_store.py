import asyncio
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import discord
import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlmodel import SQLModel

from bot.problem import Problem
from bot.store import upkeep
from bot.store.database import Database
from tests.support.table import DUST

FIXTURES = Path(__file__).parents[1] / "fixtures"


def sql(path, statement):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(statement).fetchall()


async def test_the_migrations_make_the_schema_that_the_models_describe(database):
    assert (
        await database.read(
            lambda connection: compare_metadata(MigrationContext.configure(connection), SQLModel.metadata)
        )
        == []
    )
    assert await database.read(lambda connection: connection.exec_driver_sql("PRAGMA synchronous").scalar()) == 2


async def test_a_newer_database_is_refused(database):
    sql(database.path, "UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Problem, match="newer Dirtside"):
        await upkeep.migrate(database)


async def test_a_newer_state_is_refused(table):
    await table.crewed()
    sql(table.database.path, "UPDATE entry SET format = 2")
    (await table.ana("/land")).refused("newer Dirtside")


@pytest.mark.parametrize("fails", [False, True])
async def test_a_migration_is_backed_up_first_and_is_all_or_nothing(database, tmp_path, fails):
    migrations, (_, newest) = (
        shutil.copytree(upkeep.MIGRATIONS, tmp_path / "migrations"),
        await upkeep.revision(database),
    )
    (migrations / "versions" / "later.py").write_text(
        f"from alembic import op\nrevision, down_revision = 'later', '{newest}'\n"
        f"def upgrade():\n    op.execute('CREATE TABLE extra (n)')\n    assert not {fails}\n"
    )
    result = (await asyncio.gather(upkeep.migrate(database, migrations), return_exceptions=True))[0]
    (backup,) = (tmp_path / "backups").iterdir()
    assert sql(backup, "SELECT * FROM alembic_version") == [(newest,)]
    assert (
        isinstance(result, Problem)
        == fails
        != bool(sql(database.path, "SELECT 1 FROM sqlite_master WHERE name = 'extra'"))
    )


async def test_a_backup_of_a_live_database_restores(table):
    await table.underway("to:59Nx64W speed:10", DUST)
    await table.ana("/transit hour")
    backup = await upkeep.backup(table.database)
    with pytest.raises(Problem, match="never overwrites"):
        await upkeep.backup(table.database, backup)
    await table.ana("/transit hour")
    table.database = Database(str(backup))
    await table.restart()
    (await table.ana("/transit hour")).shows("Hour 2")
    await table.database.close()


async def test_a_full_disk_is_named_and_the_next_command_works(table, caplog):
    await table.underway("to:59Nx64W speed:10", DUST)

    def limit(pages):
        return table.database.write(lambda connection: connection.exec_driver_sql(f"PRAGMA max_page_count = {pages}"))

    await limit(1)
    played = 0
    while (step := await table.ana("/transit hour")).public:
        played += 1
    step.privately("disk is full", "Nothing was saved")
    await limit(10**6)
    (await table.ana("/transit hour")).shows(f"Hour {played + 1} ")
    caplog.get_records("call").clear()


async def test_an_error_is_private_and_its_traceback_is_only_in_the_log(table, caplog):
    await table.crewed()
    sql(table.database.path, "UPDATE entry SET head = x'00'")
    assert "zlib" not in (await table.ana("/land")).privately("Something went wrong", "Nothing was saved").private
    assert caplog.get_records("call").pop().exc_info


async def test_a_timer_that_keeps_failing_is_paused(table, caplog):
    await table.underway("to:59Nx64W speed:10", DUST)
    await table.gm(
        "/gm table name:fuel file:f", "/transit auto every:1h", f=("f.csv", b"low,high,units_per_percent\n0,4,9\n")
    )
    sql(table.database.path, "UPDATE owntable SET body = '{}'")
    await table.later(1)
    await table.later(1)
    assert caplog.get_records("call").pop().exc_info
    (await table.gm("/help")).whispers("were paused")


async def plays_on_from_the_fixture(gm):
    """Both fixtures hold the book's example after its first hour, with much else besides."""
    (await gm("/status")).whispers("Hour 1", "2 h 59 min", "Fuel 85%", "45.0 m³ free", "Hull", "Advancing by itself")
    (await gm("/gm screen")).whispers("27", "DC 117", "hourly 33 70", "docks")
    (await gm("/world show name:Rime")).whispers("Hidden from players", "arctic")
    (await gm("/transit hour meteorology:false")).shows("Hour 2", "4 × Sticky Fruit", "Fuel 70%")
    (await gm("/gm undo", "/gm undo", "/gm undo", "/status")).whispers("2 h 56 min")
    assert (await gm("/map")).files and (await gm("/campaign export")).files


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.json.gz")), ids=lambda path: path.name)
async def test_every_released_export_opens(table, fixture):
    await table.gm("/campaign import file:f", f=(fixture.name, fixture.read_bytes()))
    await table.gm.press("Import it here")
    await plays_on_from_the_fixture(table.gm)


@pytest.mark.parametrize("fixture", sorted(FIXTURES.glob("*.sqlite")), ids=lambda path: path.name)
async def test_every_released_database_opens(table, fixture, tmp_path):
    table.database = Database(str(shutil.copy(fixture, tmp_path)))
    await upkeep.migrate(table.database)
    sql(table.database.path, f"UPDATE campaign SET channel_id = {table.channel.id}, due_at = NULL")
    sql(table.database.path, "UPDATE entry SET interaction_id = NULL")  # simcord deals the same ids in every run
    await table.restart()
    role = table.guild.create_role("managers", permissions=discord.Permissions(manage_guild=True))
    table.zed.actor = table.guild.add_member(table.env.create_user("host"), roles=[role])
    await table.zed("/campaign gm user:zed")
    await plays_on_from_the_fixture(table.zed)
    await table.database.close()
