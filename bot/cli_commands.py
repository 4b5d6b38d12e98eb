"""What each subcommand of `dirtside` does."""

import argparse
import asyncio
import gc
import logging
import signal
import ssl
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import cast

import aiohttp
import discord

from bot import certificates, config, host_commands, logs
from bot.client import Dirtside
from bot.config import Config
from bot.discord_io import permissions
from bot.errors import OperatorError
from bot.game.service import Game
from bot.store import maintenance
from bot.store.database import Database
from rules.core import Refusal

log = logging.getLogger(__name__)
_BAD_TOKEN = "Discord rejected the token. Reset it on the developer portal's Bot page, and copy it again."
_UNKNOWN_AUTHORITY = (
    "Update this host's certificate store. If a proxy inspects the host's traffic, add the proxy's certificate too."
)
_CLOSE_CODES = {  # advice, by the code with which Discord's gateway closed the connection
    4004: _BAD_TOKEN,
    4010: "Discord rejected the shards. Check shard_count and shard_ids.",
    4011: "The bot is in too many servers for its shards. Raise shard_count.",
}


@asynccontextmanager
async def _open_database(setting: str) -> AsyncIterator[Database]:
    database = Database(setting)
    try:
        yield database
    finally:
        await database.close()


@contextmanager
def _explain_discord_errors() -> Iterator[None]:
    """Turn a failure to reach Discord into a one-line message for the host."""
    try:
        yield
    except discord.LoginFailure:
        raise OperatorError(_BAD_TOKEN) from None
    except discord.ConnectionClosed as error:
        why = _CLOSE_CODES.get(error.code, f"Discord closed the connection with code {error.code}.")
        raise OperatorError(why) from None
    except discord.HTTPException as error:
        raise OperatorError(
            f"Discord answered with an error ({error.status}, code {error.code}). Try again later."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        cause = cast(ssl.SSLCertVerificationError, error.certificate_error)
        why = certificates.why_untrusted(cause, _UNKNOWN_AUTHORITY)
        raise OperatorError(f"Cannot trust Discord's certificate: {why}") from None
    except (aiohttp.ClientError, OSError, discord.GatewayNotFound) as error:
        raise OperatorError(
            f"Cannot connect to Discord ({type(error).__name__}). Check this host's network, then try again."
        ) from None


def _stop_signal() -> asyncio.Event:
    stop = asyncio.Event()
    for number in (signal.SIGTERM, signal.SIGINT):
        with suppress(NotImplementedError):  # Windows has only Ctrl+C, which still arrives as an exception
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    return stop


async def run(settings: Config) -> None:
    token = settings.token
    stop = _stop_signal()
    async with _open_database(settings.database) as database:
        await maintenance.migrate(database)
        async with Dirtside(Game(database), settings.shard_count, settings.shard_ids) as bot:
            gc.freeze()  # otherwise each full garbage collection scans every imported module, and stalls a command
            running = asyncio.ensure_future(bot.start(token))
            await asyncio.wait([running, asyncio.ensure_future(stop.wait())], return_when=asyncio.FIRST_COMPLETED)
            if running.done():
                with _explain_discord_errors():
                    running.result()
            running.cancel()
    log.info("Stopped")


async def _check_database(settings: Config) -> str:
    async with _open_database(settings.database) as database:
        return await maintenance.inspect(database)


async def _check_token(settings: Config) -> str:
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        with _explain_discord_errors():
            await client.login(settings.token)
        return f"accepted for {client.user}. Invite it with {permissions.invite_link(client.application_id or 0)}"


async def check(settings: Config) -> None:
    """Test the database and the token, and print what is wrong."""
    print("ok   settings")
    failures = 0
    for name, test in (("database", _check_database), ("token", _check_token)):
        try:
            print(f"ok   {name}: {await test(settings)}")
        except OperatorError as error:
            print(f"FAIL {name}: {error}")
            failures += 1
    if failures:
        raise SystemExit(1)


async def backup(settings: Config, to: Path | None) -> None:
    async with _open_database(settings.database) as database:
        print(f"Backed up to {await maintenance.backup(database, to)}")


async def restore(settings: Config, backup: Path) -> None:
    async with _open_database(settings.database) as database:
        kept = await maintenance.restore(database, backup)
    print(f"Restored {backup} to {database}.")
    if kept:
        print(f"The database that it replaced is now {kept}.")


async def copy(settings: Config, to: str) -> None:
    async with _open_database(settings.database) as source, _open_database(to) as target:
        print(f"Copied {await maintenance.copy(source, target)} campaign(s) to {target}. Now point `database` at it.")


async def _with_game(settings: Config, work: Callable[[Game], Awaitable[None]]) -> None:
    """Run one of the host's commands on a database whose schema is up to date."""
    async with _open_database(settings.database) as database:
        await maintenance.require_current(database)
        try:
            await work(Game(database))
        except Refusal as refusal:
            raise OperatorError(str(refusal)) from None


async def practice(open_browser: bool) -> None:
    """Serve the practice page, where the bot can be played in a browser without Discord."""
    # On import, simcord (the Discord simulator) makes a client with no intents, which discord.py would warn about.
    logging.getLogger("discord.state").setLevel(logging.ERROR)
    try:
        from bot.practice import table
    except ModuleNotFoundError:
        raise OperatorError(
            'The practice table needs more packages. Run pip install ".[practice]" in the Dirtside folder.'
        ) from None
    await table.serve(_stop_signal(), open_browser)


def run_command(arguments: argparse.Namespace) -> None:
    if arguments.verb == "practice":
        logs.start("warning")
        asyncio.run(practice(not arguments.no_browser))
        return
    settings = config.load(arguments.config)
    logs.start(settings.log_level)
    match arguments.verb:
        case "run":
            job = run(settings)
        case "check":
            job = check(settings)
        case "backup":
            job = backup(settings, arguments.to)
        case "restore":
            job = restore(settings, arguments.backup)
        case "copy":
            job = copy(settings, arguments.to)
        case "list":
            job = _with_game(settings, host_commands.list_campaigns)
        case "export":
            job = _with_game(settings, partial(host_commands.export, campaign_id=arguments.id, to=arguments.to))
        case "erase":
            job = _with_game(settings, partial(host_commands.erase, campaign_id=arguments.id, ask=not arguments.yes))
    asyncio.run(job)
