"""Making someone who floods the bot queue behind themselves, and not in front of anyone else."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from rules.core import Refusal


@dataclass(slots=True)
class _Lane:
    gate: asyncio.Semaphore
    length: int = 0


class Throttle:
    def __init__(self, at_once: int, longest_queue: int) -> None:
        self.at_once = at_once
        self.longest_queue = longest_queue
        self._lanes: dict[int, _Lane] = {}

    @asynccontextmanager
    async def admit(self, user_id: int) -> AsyncIterator[None]:
        """Wait for this user's turn, or refuse if their queue is full."""
        lane = self._lanes.setdefault(user_id, _Lane(asyncio.Semaphore(self.at_once)))
        if lane.length >= self.longest_queue:
            raise Refusal("I am still working through your earlier commands. Try that again in a moment.")
        lane.length += 1
        try:
            async with lane.gate:
                yield
        finally:
            lane.length -= 1
            if not lane.length:
                del self._lanes[user_id]
