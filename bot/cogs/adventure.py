"""The `/adventure` commands, with which a GM adds, lists, exports and removes adventures."""

from functools import partial

import discord
from discord import Interaction
from discord.app_commands import autocomplete
from discord.ext import commands

from bot.cards import adventure_replies
from bot.cards.card import Reply
from bot.cards.gm import adventures
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, command
from bot.discord_io.interactions import download_adventure
from bot.game.session import Request
from rules.campaign.adventures import lifecycle


class AdventureCog(Cog, commands.GroupCog, name="adventure", description="Whole plots, each in one piece of text."):
    @command(gm=True)
    async def add(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        """Add an adventure, or change the one of the same title.

        Args:
            file: A Markdown or plain text file. Without one, a form opens to paste into.
        """

        async def work(request: Request) -> Reply:
            if file is None:
                return Reply(form=await self.game.read(request, adventures.form))
            return await adventure_replies.add(self.game, request, await download_adventure(file))

        await self.answer(interaction, work, slow=file is not None)

    @command(name="list", gm=True)
    @autocomplete(name=suggest.adventure)
    async def list_(self, interaction: Interaction, name: Name | None = None) -> None:
        """See how far each adventure has got, and what its scenes do.

        Args:
            name: Show only this adventure.
        """
        await self.show(interaction, partial(adventures.card_by_title, title=name))

    @command(gm=True)
    @autocomplete(name=suggest.exportable)
    async def export(self, interaction: Interaction, name: Name) -> None:
        """Download an adventure's text, to edit or to share.

        Args:
            name: Its title. It can also be one from the library, or a whole season.
        """
        await self.show(interaction, partial(adventures.export, title=name))

    @command(gm=True)
    @autocomplete(name=suggest.adventure)
    async def remove(self, interaction: Interaction, name: Name) -> None:
        """Remove an adventure, with its scenes and its job.

        Args:
            name: Its title.
        """
        await self.play(interaction, partial(lifecycle.remove, title=name))
