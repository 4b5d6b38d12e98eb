"""The one path for every move: lock, load, play, append, commit. Only then is anything said."""

import time
from collections.abc import Callable
from functools import partial
from random import Random, SystemRandom
from typing import TypeVar

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, IntegrityError

from bot.game.session import Played, Request, Session
from bot.store import campaigns, log
from bot.store.campaigns import Latest
from bot.store.database import Database
from bot.store.records import Metadata, Snapshot
from bot.store.swaps import Swaps
from bot.workers import Workers
from rules.campaign import Move, Public, State, book
from rules.campaign.setup import founding
from rules.core import Refusal, name_of

T = TypeVar("T")
Clock = Callable[[], float]


class NoCampaign(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no campaign in this channel. `/campaign start` begins one, with you as its GM.")


class AlreadyApplied(Exception):
    """Discord delivered the same interaction twice, and the first has been answered."""


class _Swapping(Exception):
    """The campaign cannot be read until a large change to its worlds is finished."""

    def __init__(self, campaign_id: int) -> None:
        self.campaign_id = campaign_id


class Game:
    def __init__(self, database: Database, clock: Clock = time.time, random: Random | None = None) -> None:
        self.database, self.clock, self.random = database, clock, random or SystemRandom()
        # Each kind of work has its own workers, so that a slow one never holds up a quick one.
        self.forecasters, self.importers, self.archivists = Workers(30), Workers(60), Workers(240)
        self.owed_notices: set[int] = set()  # who has one in the database, to spare every command a query

    @property
    def now(self) -> int:
        return int(self.clock())

    def open_session(self, connection: Connection, request: Request, *, lock: bool) -> Session:
        """Load the campaign that a request is for."""
        latest = campaigns.in_channel(
            connection, request.channel_id, request.parent_id, lock=lock, user_id=request.user_id
        )
        if latest is None:
            raise NoCampaign
        in_common = latest.snapshot.meta.replaced.get(request.campaign_id or 0, 0)
        if request.campaign_id not in (None, latest.id) and not 0 < (request.card_turn or 0) <= in_common:
            raise Refusal("That button is out of date: it belongs to another campaign. `/status` has the live ones.")
        if latest.swapping:
            raise _Swapping(latest.id)
        return Session(connection, latest, request, self.now, self.random)

    async def look(self, request: Request, work: Callable[[Session], T]) -> T:
        """Read the campaign."""
        while True:
            try:
                return await self.database.read(
                    lambda connection: work(self.open_session(connection, request, lock=False))
                )
            except _Swapping as unfinished:
                await self.finish_swapping(unfinished.campaign_id)

    async def change(self, request: Request, work: Callable[[Session], T]) -> T:
        """Change the campaign in one transaction."""

        def write(connection: Connection) -> tuple[Latest, T]:
            session = self.open_session(connection, request, lock=True)
            return session.campaign, work(session)

        while True:
            try:
                campaign, result = await self.commit(request, write)
            except _Swapping as unfinished:
                await self.finish_swapping(unfinished.campaign_id)
                continue
            if campaign.swapping:
                await self.finish_swapping(campaign.id)
            return result

    async def finish_swapping(self, campaign_id: int) -> None:
        """Carry a large change of worlds through, a part at a time."""

        def swap_one_part(connection: Connection) -> bool:
            campaigns.lock_one(connection, campaign_id)
            return Swaps(connection, campaign_id).carry_on()

        while await self.database.write(swap_one_part):
            pass

    async def erase_detached(self) -> None:
        """Erase, a little at a time, every campaign that is in no channel and whose time has come."""
        for campaign_id in await self.database.read(partial(campaigns.detached, now=self.now)):
            while await self.database.write(partial(campaigns.erase_some, campaign_id=campaign_id)):
                pass
            await self.database.scrub()

    async def play(self, request: Request, move: Move) -> Played:
        """Make a move."""
        return await self.change(request, lambda session: session.play(move))

    async def commit(self, request: Request, work: Callable[[Connection], T]) -> T:
        """Write, and leave on the request the truth about whether it was saved."""
        if request.before_saving:
            await request.before_saving()
        try:
            result = await self.database.write(work)
        except (IntegrityError, Refusal):
            if await self.database.read(lambda connection: log.was_applied(connection, request.id)):
                raise AlreadyApplied from None
            raise
        except DBAPIError as error:
            request.saved = None if error.connection_invalidated else request.saved
            raise
        request.saved = True
        return result

    def stop_workers(self) -> None:
        """End every worker process."""
        for workers in (self.forecasters, self.importers, self.archivists):
            workers.stop()

    async def start(
        self, request: Request, typed_name: str | None, example: bool, game: book.Game | None = None
    ) -> Played:
        """Begin a campaign in this channel."""
        name = name_of(typed_name or ("The Koann III expedition" if example else "A new voyage"))
        taken = Refusal("This channel already has a campaign. `/status` shows it, and a thread can start its own.")

        def found(connection: Connection) -> Played:
            if campaigns.in_channel(connection, request.channel_id, None, lock=True):
                raise taken
            campaigns.create(connection, request.id, request.guild_id, request.channel_id)
            snapshot = Snapshot(State(Public(name)), Metadata([request.user_id], request.channel_id))
            latest = Latest(request.id, request.guild_id, request.channel_id, snapshot)
            session = Session(connection, latest, request, self.now, self.random)
            return session.play(lambda play: founding.begin(play, example, game), aside=True)

        try:
            return await self.commit(request, found)
        except IntegrityError:  # another process started one at the same moment
            raise taken from None
