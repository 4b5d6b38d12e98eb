"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, nullcontext
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, Connection, event, make_url
from sqlalchemy.exc import ArgumentError
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine
from sqlalchemy.util import await_only

from bot.problem import Problem

T = TypeVar("T")
_DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
LOCK_WAIT_MS = 2000
_SCRUB_TRIES, _SCRUB_PAUSE_SECONDS = 20, 0.1
_PRAGMAS = (
    f"busy_timeout={LOCK_WAIT_MS}",
    "page_size=8192",  # an entry is about 2 kB, so smaller pages would be half empty
    "journal_mode=WAL",
    "synchronous=FULL",
    "foreign_keys=ON",
    "secure_delete=ON",
)


def url_of(setting: str) -> URL:
    """The `database` setting as a URL."""
    if "://" not in setting:
        return URL.create(_DRIVERS["sqlite"], database=str(Path(setting).expanduser()))
    try:
        url = make_url(setting)
        return url.set(drivername=_DRIVERS[url.get_backend_name()])
    except (ArgumentError, KeyError, ValueError):
        raise Problem("Bad setting database: give a file path, or postgresql://user:password@host/name.") from None


class Database:
    """Work is a plain function of a connection. SQLAlchemy runs it without blocking the event loop on its queries."""

    def __init__(self, setting: str) -> None:
        self.setting, self.url = setting, url_of(setting)
        self._turn: AbstractAsyncContextManager[None] = nullcontext()
        self.path = Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None
        if self.path is None:
            self.writer = self.reader = _postgres(self.url)
        elif self.path.name in ("", ":memory:"):
            raise Problem("Bad setting database: name a file, so that games outlast the process.")
        else:
            # One writer, which takes the lock as it begins: otherwise concurrent moves silently overwrite each other.
            self.writer = _sqlite(self.url, "BEGIN IMMEDIATE", connections=1)
            self.reader = _sqlite(self.url, "BEGIN", connections=3)
            self._turn = asyncio.Lock()  # unlike the pool it is fair, so a batch cannot jump the queue

    def __str__(self) -> str:
        return str(self.path or self.url.render_as_string(hide_password=True))

    async def read(self, work: Callable[[Connection], T]) -> T:
        """Run work that changes nothing."""
        async with self.reader.connect() as connection:
            return await connection.run_sync(work)

    async def write(self, work: Callable[[Connection], T]) -> T:
        """Run work in one transaction."""
        async with self._turn, self.writer.begin() as connection:
            return await connection.run_sync(work)

    async def scrub(self) -> None:
        """Clear deleted rows out of SQLite's write-ahead log, once no reader is using it."""
        for _ in range(_SCRUB_TRIES if self.path else 0):
            async with self._turn, self.writer.connect() as connection:
                if await connection.run_sync(_truncate_log):
                    return
            await asyncio.sleep(_SCRUB_PAUSE_SECONDS)

    async def close(self) -> None:
        await self.reader.dispose()
        await self.writer.dispose()


def read_alone(setting: str, work: Callable[[Connection], T]) -> T:
    """Read a database as it is at one moment, from a process that has no event loop."""

    def read(connection: Connection) -> T:
        if connection.dialect.name == "postgresql":
            connection.execution_options(isolation_level="REPEATABLE READ")
        return work(connection)

    async def main() -> T:
        database = Database(setting)
        try:
            return await database.read(read)
        finally:
            await database.close()

    return asyncio.run(main())


def in_thread(work: Callable[[], T]) -> T:
    """From inside a transaction's work, calculate something without stopping the event loop."""
    return await_only(asyncio.to_thread(work))


def _truncate_log(connection: Connection) -> bool:
    """Waiting for readers here would keep every writer waiting too."""
    cursor = connection.connection.cursor()
    cursor.execute("PRAGMA busy_timeout=0")
    try:
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        return not cursor.fetchall()[0][0]
    finally:
        cursor.execute(f"PRAGMA busy_timeout={LOCK_WAIT_MS}")


def _postgres(url: URL) -> AsyncEngine:
    # The driver understands options such as sslmode only when it is given the whole URL to read.
    dsn = url.set(drivername="postgresql").render_as_string(hide_password=False)
    arguments = {"dsn": dsn, "timeout": 5, "server_settings": {"lock_timeout": str(LOCK_WAIT_MS * 5)}}
    try:
        return create_async_engine(
            URL.create(url.drivername), pool_pre_ping=True, hide_parameters=True, connect_args=arguments
        )
    except ImportError:
        raise Problem('PostgreSQL needs its driver: pip install ".[postgres]" in the Dirtside folder.') from None


def _sqlite(url: URL, begin: str, connections: int) -> AsyncEngine:
    # Every connection has committed or rolled back by the time it is returned, so the pool need not do it again.
    engine = create_async_engine(
        url, pool_size=connections, max_overflow=0, pool_reset_on_return=None, hide_parameters=True
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.isolation_level = None
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    def do_begin(dbapi_connection: Any) -> None:
        dbapi_connection.run_async(lambda driver: driver.execute(begin))

    # One trip to the driver's thread, where a "begin" listener takes three. Errors are still SQLAlchemy's to translate.
    engine.dialect.do_begin = do_begin  # type: ignore[method-assign]
    return engine
