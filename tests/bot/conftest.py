import asyncio
import logging
import shutil

import pytest
import simcord

from bot.store import maintenance
from bot.store.database import Database
from rules.core import Refusal
from tests.support.table import Clock, Table, new_bot

# simcord polls for 50 ms after each action, which would be most of the suite's time. Polling much more often
# than this takes the processor away from the bot.
simcord.Env._settle_internal.__kwdefaults__["idle"] = 0.004


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    async def create(database):
        await maintenance.migrate(database)
        await database.close()
        return database.path

    return asyncio.run(create(Database(str(tmp_path_factory.mktemp("schema") / "empty.db"))))


@pytest.fixture
async def database(empty_database, tmp_path):
    database = Database(str(shutil.copy(empty_database, tmp_path / "dirtside.db")))
    yield database
    await database.close()


@pytest.fixture
async def table(database, caplog):
    clock = Clock()
    env = simcord.Env(new_bot(database, clock), settle_timeout=60)
    await env.start()
    yield Table(env, database, clock)
    await env.shutdown()
    assert not [error for error in env.errors if not isinstance(error.__cause__, Refusal)]  # as of an option's figure
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert not errors, [caplog.handler.format(record) for record in errors]
