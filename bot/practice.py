"""`dirtside practice`: the real bot on simcord's browser page, with a throwaway database."""

import asyncio
import tempfile
import webbrowser
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import simcord

from bot.client import Dirtside
from bot.game.service import Game
from bot.scheduler import TICK_SECONDS
from bot.store import maintenance
from bot.store.database import Database

_WELCOME = """**Welcome to the practice table.** Press **Land at Landing Field**, and follow the buttons.
- **Viewing as** switches between the GM and two players.
- For a command, type `/` and its name, pick it, then fill in its options. Try `/help`.
- Kettle is one hex away, by `/jump`.
- Scroll down for replies, and press **Refresh** to see what a timer has posted."""


@dataclass(frozen=True, slots=True)
class PracticeTable:
    env: simcord.Env
    channel: simcord.ChannelHandle
    people: list[simcord.MemberActor]  # the GM first


async def _seat(table: PracticeTable) -> None:
    gm, pilot, scientist = table.people
    await gm.slash(table.channel, "campaign start", example=True)
    for npc in ("Navigator", "Scientist"):
        await gm.slash(table.channel, "crew remove", name=npc)
    await pilot.slash(table.channel, "crew join")
    await pilot.slash(
        table.channel, "crew set", station="both", pilot=2, vehicle_piloting=45, stealth=35, orientation=35, navigate=8
    )
    await scientist.slash(table.channel, "crew join")
    await scientist.slash(
        table.channel, "crew set", meteorology=30, geology=10, biology=30, archaeology=40, quantum_mechanics=20
    )
    await gm.slash(table.channel, "world add", name="Kettle", uwp="C9B4422-8", hex="0203")
    await gm.slash(table.channel, "world set", hex="0202")
    for message in table.channel.history(viewer=gm):
        table.env.backend.delete_message(table.channel.id, message.id)
    await gm.send(table.channel, _WELCOME)
    await gm.slash(table.channel, "world go", name="Koann III")


@asynccontextmanager
async def practice_table() -> AsyncIterator[PracticeTable]:
    """Set up the bot on simcord, with people to play."""
    with tempfile.TemporaryDirectory(prefix="dirtside-") as folder:
        database = Database(str(Path(folder, "practice.db")))
        try:
            await maintenance.migrate(database)
            game = Game(database)
            async with simcord.run(Dirtside(game), check_errors=False, settle_timeout=30) as env:
                game.clock = lambda: env.now().timestamp()
                env.backend.bot_user.name = "Dirtside"
                guild = env.create_guild("Dirtside practice")
                people = [guild.add_member(env.create_user(name)) for name in ("GM", "Pilot", "Scientist")]
                table = PracticeTable(env, guild.create_text_channel("koann-iii"), people)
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
