"""Runs the demo game, or practice table: the real bot on simcord (a Discord simulator), with a throwaway database."""

import asyncio
import logging
import tempfile
import webbrowser
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

import simcord
from simcord.preview import Preview

from bot.client import Dirtside
from bot.game.service import Game
from bot.practice import adventure
from bot.practice.coach import CoachingResponder
from bot.practice.crewmates import Crewmates
from bot.practice.proxy import serve_proxy
from bot.scheduler import TICK_SECONDS
from bot.store import maintenance
from bot.store.database import Database

log = logging.getLogger(__name__)


@dataclass(frozen=True, slots=True)
class PracticeTable:
    env: simcord.Env
    channel: simcord.ChannelHandle
    people: list[simcord.MemberActor]  # those whom the user can view the page as, the GM first
    crewmates: Crewmates


@dataclass(frozen=True, slots=True)
class PracticePage:
    address: str
    wait_closed: Callable[[], Awaitable[None]]  # returns when someone ends the session from the page


async def _prepare_game(table: PracticeTable) -> None:
    """Run the GM's set-up commands, add the players to the crew, and leave only the welcome and the first card."""
    gm, player = table.people
    for command, options in adventure.PREPARATION:
        await gm.slash(table.channel, command, **options)
    await player.slash(table.channel, "crew join", role="Scientist")
    await table.crewmates.pilot.slash(table.channel, "crew join", role="Pilot")
    welcome = await gm.send(table.channel, adventure.WELCOME)
    await gm.slash(table.channel, "world go", name=adventure.WORLD)
    kept_ids = (welcome.id, table.channel.history(viewer=player)[-1].id)
    for viewer in (*table.people, table.crewmates.pilot):
        for message in table.channel.history(viewer=viewer):
            if message.id not in kept_ids:
                table.env.backend.delete_message(table.channel.id, message.id)


@asynccontextmanager
async def practice_table(random: Random | None = None) -> AsyncIterator[PracticeTable]:
    """Start the bot on simcord, with a GM, two players and a game that is ready to play."""
    with tempfile.TemporaryDirectory(prefix="dirtside-") as folder:
        database = Database(str(Path(folder, "practice.db")))
        try:
            await maintenance.migrate(database)
            game = Game(database, random=random)
            bot = Dirtside(game)
            bot.responder = CoachingResponder(game)
            async with simcord.run(bot, check_errors=False, settle_timeout=30) as env:
                game.clock = lambda: env.now().timestamp()
                env.backend.bot_user.name = "Dirtside"
                guild = env.create_guild("Dirtside practice")
                names = ("GM", "Scientist", "Pilot")
                gm, scientist, pilot = (guild.add_member(env.create_user(name)) for name in names)
                channel = guild.create_text_channel("the-plover")
                table = PracticeTable(env, channel, [gm, scientist], Crewmates(env, game, channel, scientist, pilot))
                await _prepare_game(table)
                yield table
        finally:
            await database.close()


async def _let_crewmates_act(crewmates: Crewmates, page: Preview) -> None:
    if await crewmates.act():
        await page.refresh()


async def _run_clock(table: PracticeTable, page: Preview, lock: asyncio.Lock, pause: float) -> None:
    """Advance the simulator's clock and refresh its page at intervals, since simcord does neither by itself."""
    while True:
        await asyncio.sleep(pause)
        async with lock:
            try:
                await table.env.advance_time(TICK_SECONDS)
                await table.crewmates.act()
                await page.refresh()
            except Exception:  # an uncaught error would silently stop the clock for good
                log.exception("The practice table's clock missed a tick")


@asynccontextmanager
async def practice_page(table: PracticeTable, pause: float = TICK_SECONDS) -> AsyncIterator[PracticePage]:
    """Serve the table on loopback. Its clock ticks after each `pause` of real seconds."""
    lock = asyncio.Lock()
    async with (
        table.env.preview(table.channel, viewers=table.people, layout="channel") as page,
        serve_proxy(page.url, lock, partial(_let_crewmates_act, table.crewmates, page)) as address,
    ):
        clock = asyncio.create_task(_run_clock(table, page, lock, pause))
        try:
            yield PracticePage(address, page.wait_closed)
        finally:
            async with lock:  # simcord cannot shut down in the middle of a tick
                clock.cancel()


async def serve(stop: asyncio.Event, open_browser: bool) -> None:
    """Show the practice table in a browser until it is stopped."""
    async with practice_table() as table, practice_page(table) as page:
        print(f"The practice table is at {page.address}", flush=True)
        print("Ctrl+C ends it, and nothing is kept.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, page.address)
        waits = [asyncio.ensure_future(wait) for wait in (stop.wait(), page.wait_closed())]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for task in waits:
            task.cancel()
