"""Reading the database from another thread, where the rules run."""

import asyncio
from collections.abc import Hashable
from typing import Any, Protocol

from sqlalchemy import CursorResult, Executable, ScalarResult
from sqlalchemy.ext.asyncio import AsyncEngine


class Queries(Hashable, Protocol):
    """The part of a connection that the store's classes use."""

    def execute(self, statement: Executable, parameters: Any = None, /) -> CursorResult[Any]: ...

    def scalar(self, statement: Executable, /) -> Any: ...

    def scalars(self, statement: Executable, /) -> ScalarResult[Any]: ...


class ThreadReader:
    """Has the event loop run each query. It holds a connection only for that long, and that one cannot write."""

    def __init__(self, engine: AsyncEngine, loop: asyncio.AbstractEventLoop) -> None:
        self._engine = engine
        self._loop = loop

    async def _fetch(self, statement: Executable, parameters: Any) -> CursorResult[Any]:
        assert statement.is_select, "a write goes into the session's changes"
        async with self._engine.connect() as connection:
            return await connection.execute(statement, parameters)

    def execute(self, statement: Executable, parameters: Any = None, /) -> CursorResult[Any]:
        return asyncio.run_coroutine_threadsafe(self._fetch(statement, parameters), self._loop).result()

    def scalar(self, statement: Executable, /) -> Any:
        return self.execute(statement).scalar()

    def scalars(self, statement: Executable, /) -> ScalarResult[Any]:
        return self.execute(statement).scalars()
