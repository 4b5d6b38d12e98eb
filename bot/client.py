"""The Discord client: how the bot connects, starts, handles events and stops."""

import asyncio
import logging
import sys
from collections.abc import Sequence

import discord
from discord import app_commands
from discord.ext import commands

from bot.cards.card import Colour, text_card
from bot.cogs import COGS
from bot.discord_io import command_links, permissions, router
from bot.discord_io.responder import Responder
from bot.discord_io.send import Conversation
from bot.errors import OperatorError
from bot.game.service import Game
from bot.orphans import OrphanSweeper
from bot.scheduler import Scheduler
from bot.store import people
from rules.core import Refusal

log = logging.getLogger(__name__)
_SHUTDOWN_SECONDS = 5
# Kept short because, while a slow rule runs in another thread, a move waits this long for the GIL dozens of times.
_GIL_SWITCH_SECONDS = 0.0005


class Tree(app_commands.CommandTree["Dirtside"]):
    async def on_error(self, interaction: discord.Interaction, error: app_commands.AppCommandError, /) -> None:
        """Answer a command that failed before it ran. `Responder` answers those that fail while running."""
        if isinstance(error, app_commands.TransformerError) and isinstance(error.__cause__, Refusal):
            await Conversation(interaction).send_private(text_card(str(error.__cause__), Colour.REFUSED))
            return
        log.warning("Could not run a command: %s", type(error).__name__, exc_info=error)
        if isinstance(error, app_commands.CommandInvokeError):  # it ran, and may have been saved
            return
        if interaction.type is discord.InteractionType.application_command and not interaction.response.is_done():
            card = text_card("I could not read that command, so nothing was changed. Try it again.")
            await Conversation(interaction).send_private(card)


class Dirtside(commands.AutoShardedBot):
    def __init__(self, game: Game, shard_count: int = 1, shard_ids: Sequence[int] | None = None) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=list(shard_ids or range(shard_count)),
        )
        self.game = game
        self.command_ids: command_links.CommandIds = {}
        self.responder = Responder(game)
        self.scheduler = Scheduler(self, game)
        self.orphans = OrphanSweeper(self, game)

    async def add_commands(self) -> None:
        for cog in COGS:
            await self.add_cog(cog(self.responder, self.scheduler))

    async def setup_hook(self) -> None:
        sys.setswitchinterval(_GIL_SWITCH_SECONDS)
        await self.add_commands()
        self.game.users_with_notices = await self.game.database.read(people.users_with_notices)
        self.command_ids = command_links.command_ids(self.tree, await self._sync_commands())
        log.info("Invite the bot with %s", permissions.invite_link(self.application_id or 0))

    async def _sync_commands(self) -> list[app_commands.AppCommand]:
        """Return the commands as Discord has them. They are global, so only the process with shard 0 uploads them."""
        try:
            return await (self.tree.sync() if 0 in (self.shard_ids or ()) else self.tree.fetch_commands())
        except discord.HTTPException as error:
            why = " ".join(error.text.split())
            raise OperatorError(
                f"Discord refused the bot's commands ({error.status}, code {error.code}): {why}"
            ) from None

    async def on_ready(self) -> None:
        log.info("Connected, in %d server(s)", len(self.guilds))
        self.scheduler.start()
        if not self.orphans.loop.is_running():
            self.orphans.loop.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self.orphans.check(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.orphans.check(guild.id)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.orphans.check(channel.guild.id)

    async def on_raw_thread_delete(self, thread: discord.RawThreadDeleteEvent) -> None:
        await self.orphans.check(thread.guild_id)

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if interaction.type in (discord.InteractionType.component, discord.InteractionType.modal_submit):
            await router.route(self.responder, interaction)

    async def close(self) -> None:
        """Give replies and posts in progress a few seconds to finish, and then disconnect."""
        self.game.stop_workers()
        self.orphans.loop.cancel()
        await asyncio.wait(
            [asyncio.ensure_future(self.scheduler.stop()), *self.responder.in_flight], timeout=_SHUTDOWN_SECONDS
        )
        await super().close()
