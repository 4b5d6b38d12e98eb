"""The real bot on simcord's browser page, with a throwaway database."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

import simcord

from bot.client import Dirtside
from bot.game.service import Game
from bot.practice import adventure
from bot.scheduler import TICK_SECONDS
from bot.store import maintenance
from bot.store.database import Database


@dataclass(frozen=True, slots=True)
class PracticeTable:
    env: simcord.Env
    channel: simcord.ChannelHandle
    people: list[simcord.MemberActor]  # the GM first


async def _seat(table: PracticeTable) -> None:
    gm, player = table.people
    for command, options in adventure.PREPARATION:
        await gm.slash(table.channel, command, **options)
    await player.slash(table.channel, "crew join")
    for viewer in table.people:
        for message in table.channel.history(viewer=viewer):
            table.env.backend.delete_message(table.channel.id, message.id)
    await gm.send(table.channel, adventure.WELCOME)
    await gm.slash(table.channel, "world go", name=adventure.WORLD)


@asynccontextmanager
async def practice_table(random: Random | None = None) -> AsyncIterator[PracticeTable]:
    """Set up the bot on simcord, with people to play."""
    with tempfile.TemporaryDirectory(prefix="dirtside-") as folder:
        database = Database(str(Path(folder, "practice.db")))
        try:
            await maintenance.migrate(database)
            game = Game(database, random=random)
            async with simcord.run(Dirtside(game), check_errors=False, settle_timeout=30) as env:
                game.clock = lambda: env.now().timestamp()
                env.backend.bot_user.name = "Dirtside"
                guild = env.create_guild("Dirtside practice")
                people = [guild.add_member(env.create_user(name)) for name in ("You", "Player")]
                table = PracticeTable(env, guild.create_text_channel("the-plover"), people)
                await _seat(table)
                yield table
        finally:
            await database.close()


async def _keep_time(env: simcord.Env) -> None:
    """The simulator's clock only moves when told to, and timers need it to."""
    while True:
        await asyncio.sleep(TICK_SECONDS)
        with suppress(simcord.SetupError):  # someone is in the middle of a command, so the next tick will do
            await env.advance_time(TICK_SECONDS)


async def serve(stop: asyncio.Event, open_browser: bool) -> None:
    """Show the practice table in a browser until it is stopped."""
    async with (
        practice_table() as table,
        table.env.preview(table.channel, viewers=table.people, layout="channel") as page,
    ):
        print(f"The practice table is at {page.url}", flush=True)
        print("Ctrl+C ends it, and nothing is kept.", flush=True)
        if open_browser:
            await asyncio.to_thread(webbrowser.open, page.url)
        waits = [asyncio.ensure_future(each) for each in (stop.wait(), page.wait_closed(), _keep_time(table.env))]
        await asyncio.wait(waits, return_when=asyncio.FIRST_COMPLETED)
        for task in waits:
            task.cancel()
