"""The path of every command: load the campaign, work in a thread, and save unless another command saved first."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from random import Random, SystemRandom
from typing import TypeVar
from weakref import WeakValueDictionary

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, IntegrityError

from bot.game import moves
from bot.game.moves import MoveResult
from bot.game.session import Request, Session
from bot.importers import pictures
from bot.store import campaigns, log
from bot.store.campaigns import LoadedCampaign
from bot.store.changes import Basis, Changes, WriteConflict
from bot.store.database import Database, QueryRunner
from bot.store.records import Metadata, Snapshot
from bot.store.swaps import Swaps
from bot.workers import Workers
from rules.campaign import Move, PublicState, State
from rules.campaign.setup import new_campaign
from rules.campaign.setup.state import Preset
from rules.core import Refusal, read_name

_MAX_RECENT_CAMPAIGNS = 200
_LARGEST_RECENT_BYTES = 4000  # about twice the usual packed state, so a full cache takes a few megabytes
_ALREADY_STARTED = (
    "This channel already has a campaign. `/status` shows it. For another, use a new channel or a thread."
)
_REPLACED = (
    "That button is out of date, because this channel's campaign has since been imported or replaced. "
    "`/status` shows what you can do now."
)
T = TypeVar("T")
Clock = Callable[[], float]
Work = Callable[[Session], T]


class RecentCampaigns:
    """Campaigns that have just moved, cached to spare the next move a load. Saving detects a stale copy."""

    def __init__(self) -> None:
        self._by_channel: dict[int, LoadedCampaign] = {}

    def keep(self, campaign: LoadedCampaign, changes: Changes) -> None:
        """Cache a campaign that has just been saved, under the channel in which its move was made."""
        if changes.is_swapping or not (changes.entries and campaign.request_channel_id):
            return
        if len(changes.entries[-1]["snapshot"]) <= _LARGEST_RECENT_BYTES:
            self._by_channel[campaign.request_channel_id] = campaign
        if len(self._by_channel) > _MAX_RECENT_CAMPAIGNS:
            del self._by_channel[next(iter(self._by_channel))]  # the oldest

    def take(self, request: Request) -> LoadedCampaign | None:
        """Remove and return a request's cached campaign. Its sender is assumed not away, which saving checks."""
        campaign = self._by_channel.pop(request.channel_id, None)
        if campaign is None or request.campaign_id not in (None, campaign.id):
            return None
        return replace(campaign, caller_id=request.user_id, caller_is_away=False)


class NoCampaign(Refusal):
    def __init__(self) -> None:
        super().__init__("There is no campaign in this channel. `/campaign start` begins one, with you as its GM.")


class AlreadyApplied(Exception):
    """Discord delivered the same interaction twice, and the first has been answered."""


class Game:
    def __init__(self, database: Database, clock: Clock = time.time, random: Random | None = None) -> None:
        self.database = database
        self.clock = clock
        self.random = random or SystemRandom()
        # Each kind of work has its own workers, so that a slow kind never holds up a quick kind.
        self.import_workers = Workers(max_seconds=60)
        self.picture_workers = Workers(max_seconds=60, max_bytes=pictures.MEMORY_LIMIT, max_jobs=1)
        self.archive_workers = Workers(max_seconds=240)
        self.users_with_notices: set[int] = set()  # mirrors the database, to save a query on every command
        self._recent = RecentCampaigns()
        self._campaign_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @property
    def now(self) -> int:
        return int(self.clock())

    async def _load(self, query: Callable[[Connection], LoadedCampaign | None]) -> LoadedCampaign:
        """Load a campaign, first finishing any large change to its worlds."""
        while True:
            campaign = await self.database.read(query)
            if campaign is None:
                raise NoCampaign
            if not campaign.swapping:
                return campaign
            await self.finish_swapping(campaign.id)

    async def load(self, campaign_id: int) -> LoadedCampaign:
        return await self._load(partial(campaigns.by_id, campaign_id=campaign_id))

    async def _load_for(self, request: Request) -> LoadedCampaign:
        """Load the campaign of a request's channel. Refuse a button from another campaign's card."""
        query = partial(campaigns.in_channel, channel_id=request.channel_id, parent_id=request.parent_id)
        campaign = await self._load(partial(query, user_id=request.user_id))
        # If an import replaced the button's campaign, the cards of the turns that both logs share can still be read.
        shared_turns = campaign.snapshot.meta.replaced.get(request.campaign_id or 0, 0)
        if request.campaign_id not in (None, campaign.id) and not 0 < (request.card_turn or 0) <= shared_turns:
            raise Refusal(_REPLACED)
        return campaign

    async def prepare(self, campaign: LoadedCampaign, request: Request | None, work: Work[T]) -> tuple[Changes, T]:
        """Run work on a new session in a thread. Return its unsaved changes and its result."""

        def run(queries: QueryRunner) -> tuple[Changes, T]:
            session = Session(queries, campaign, request, self.now, self.random)
            return session.draft.changes, work(session)

        return await self.database.in_thread(run)

    async def read(self, request: Request, work: Work[T]) -> T:
        """Run work that only reads the campaign."""
        _, result = await self.prepare(await self._load_for(request), request, work)
        return result

    async def check_access(self, request: Request) -> int:
        """Return the campaign's id, or refuse a sender who lacks access. Call this before starting slow work."""
        return await self.read(request, lambda session: session.campaign.id)

    async def change(self, request: Request, work: Work[T]) -> T:
        """Run work and save its changes. On a conflict the work is run again, so it must change only its session."""
        await request.require_live()
        return await self._change(self._recent.take(request) or await self._load_for(request), request, work)

    async def run_timer(self, campaign_id: int, work: Work[T]) -> T:
        """Run work and save its changes with no request, as a timer does."""
        return await self._change(await self.load(campaign_id), None, work)

    async def _change(self, campaign: LoadedCampaign, request: Request | None, work: Work[T]) -> T:
        load = partial(self._load_for, request) if request else partial(self.load, campaign.id)
        lock = self._campaign_locks.setdefault(campaign.id, asyncio.Lock())
        has_waited = lock.locked()
        async with lock:  # without the lock, simultaneous moves would conflict, and all but one would be rerun
            if has_waited:
                campaign = await load()
            while True:
                basis = Basis.of(campaign)
                try:
                    changes, result = await self.prepare(campaign, request, work)
                    await self._write(request, changes.save, starts_with_write=True)
                    break
                except Exception as error:
                    if isinstance(error, DBAPIError) and not isinstance(error, IntegrityError):
                        raise
                    if request:
                        await self._require_not_applied(request)
                    campaign = await load()
                    # A stale campaign can cause any error, even a refusal, so retry if the campaign has changed.
                    # Always retry a conflict: another process may have made a change and then reversed it.
                    if Basis.of(campaign) == basis and not isinstance(error, WriteConflict):
                        raise
        self.users_with_notices |= changes.notified_users
        self._recent.keep(campaign, changes)
        if changes.is_swapping:
            await self.finish_swapping(campaign.id)
        return result

    async def finish_swapping(self, campaign_id: int) -> None:
        """Apply the remaining parts of a large change to worlds, each in its own transaction."""

        def swap_one_part(connection: Connection) -> bool:
            campaigns.lock_row(connection, campaign_id)
            return Swaps(connection, campaign_id).swap_next_part()

        while await self.database.write(swap_one_part):
            pass

    async def erase_detached(self) -> None:
        """Erase, in small batches, every campaign that has been taken out of its channel and is due for erasure."""
        for campaign_id in await self.database.read(partial(campaigns.due_for_erasure, now=self.now)):
            while await self.database.write(partial(campaigns.erase_batch, campaign_id=campaign_id)):
                pass
            await self.database.truncate_wal()

    async def play(self, request: Request, move: Move) -> MoveResult:
        return await self.change(request, lambda session: moves.make_move(session, move))

    async def commit(self, request: Request, work: Callable[[Connection], T]) -> T:
        """Make a short write for a request, with no session. The work must call no game rule."""
        await request.require_live()
        try:
            return await self._write(request, work, starts_with_write=False)
        except (IntegrityError, Refusal):
            await self._require_not_applied(request)
            raise

    async def _require_not_applied(self, request: Request) -> None:
        if await self.database.read(partial(log.was_applied, interaction_id=request.id)):
            raise AlreadyApplied from None

    async def _write(self, request: Request | None, work: Callable[[Connection], T], starts_with_write: bool) -> T:
        """Make a write, and record in `request.saved` whether it was saved."""
        try:
            result = await self.database.write(work, starts_with_write=starts_with_write)
        except DBAPIError as error:
            if request and error.connection_invalidated:
                request.saved = None
            raise
        if request:
            request.saved = True
        return result

    def stop_workers(self) -> None:
        for workers in (self.import_workers, self.picture_workers, self.archive_workers):
            workers.stop()

    async def start(
        self, request: Request, typed_name: str | None, example: bool, game: Preset | None = None
    ) -> MoveResult:
        name = read_name(typed_name or ("The Koann III expedition" if example else "A new voyage"))
        snapshot = Snapshot(State(PublicState(name)), Metadata([request.user_id], request.channel_id))
        campaign = LoadedCampaign(request.id, request.guild_id, request.channel_id, snapshot)
        first_move = partial(new_campaign.start_campaign, example=example, game=game)
        changes, result = await self.prepare(
            campaign, request, lambda session: moves.make_move(session, first_move, aside=True)
        )

        def create(connection: Connection) -> None:
            if campaigns.in_channel(connection, request.channel_id, None, lock=True):
                raise Refusal(_ALREADY_STARTED)
            campaigns.create(connection, request.id, request.guild_id, request.channel_id)
            changes.save(connection)

        try:
            await self.commit(request, create)
        except IntegrityError:  # another process started one at the same moment
            raise Refusal(_ALREADY_STARTED) from None
        return result
