"""The `/campaign` commands."""

from functools import partial
from typing import Any

import discord
from discord import Interaction
from discord.app_commands import Transform
from discord.ext import commands

from bot.cards import confirmations, replies
from bot.cards.card import Colour, PrivateCard, Reply, text_card
from bot.cards.gm import files
from bot.cogs.base import Cog, Name, Text, WordChoice, command, options, without_none
from bot.discord_io import permissions
from bot.discord_io.interactions import display_name, download
from bot.game import admin, notices, transfer
from bot.game.service import NoCampaign
from bot.game.session import Request
from rules.campaign.setup import configuring
from rules.campaign.setup.state import Preset, Settings
from rules.core import options_of

GameName = Transform[Preset, WordChoice(Preset)]


class CampaignCog(
    Cog, commands.GroupCog, name="campaign", description="Start, set up and manage this channel's campaign."
):
    @command()
    async def start(
        self, interaction: Interaction, name: Name | None = None, game: GameName | None = None, example: bool = False
    ) -> None:
        """Start a campaign in this channel, with you as its GM.

        Args:
            name: What to call it.
            game: The game that you play. It sets the rules for jumps, money, fuel, wounds and maps.
            example: Start in orbit of Koann III with an NPC crew, ready to land.
        """

        async def work(request: Request) -> Reply:
            reply = await replies.move_reply(self.game, await self.game.start(request, name, example, game))
            if warning := permissions.posting_warning(interaction):
                reply.private = text_card(warning, Colour.WAITING)
            return reply

        await self.answer(interaction, work)

    @command(name="set", gm=True)
    @options(options_of(Settings), defaults=True)
    async def set_(
        self,
        interaction: Interaction,
        game: GameName | None = None,
        *,
        objective: Text | None = None,
        name: Name | None = None,
        date: Name | None = None,
        **settings: Any,
    ) -> None:
        """Change this campaign's settings.

        Args:
            game: Switch to this game's usual settings. Any ship figures that you have set are kept.
            objective: The crew's aim, shown at the top of /status and /recap. Type none to remove it.
            name: A new name for the campaign.
            date: Today's date in the game, as day-year, such as 001-1105. Type off to show Day 1, Day 2...
        """
        changes = without_none(game=game, name=name, objective=objective, date=date, **settings)
        await self.play(interaction, partial(configuring.set_campaign, typed=changes))

    @command()
    async def gm(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        """GM or server manager: add or remove a GM.

        Args:
            user: The person to add or remove.
            remove: Remove them as a GM, instead of adding them.
        """
        work = partial(admin.set_gm, user_id=user.id, user_name=display_name(user), is_bot=user.bot, remove=remove)
        await self.change(interaction, work)

    @command(gm=True)
    async def export(self, interaction: Interaction) -> None:
        """Download the whole campaign, and its journal."""

        async def work(request: Request) -> Reply:
            # An orphan is a campaign that has lost its channel.
            has_orphans = await notices.renew_orphan_notices(self.game, request.user_id)
            try:
                return Reply(private=files.export_card(await transfer.export_from_channel(self.game, request)))
            except NoCampaign:
                if not has_orphans:
                    raise
                card = text_card(
                    "There is no campaign here. Below is one of yours whose channel I can no longer reach."
                )
                return Reply(private=card)

        await self.answer(interaction, work, slow=True)

    @command(name="import")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Restore an exported campaign in this channel, with you as its GM. Asks first.

        Args:
            file: The .dirtside.json.gz file from /campaign export.
        """

        async def work(request: Request) -> PrivateCard:
            summary, replaced = await transfer.stage_import(self.game, request, await download(file))
            return confirmations.confirm_import(request.id, summary, replaced)

        await self.answer_privately(interaction, work, slow=True)

    @command(gm=True)
    async def delete(self, interaction: Interaction) -> None:
        """Delete this campaign for good. Asks first."""
        await self.show(interaction, confirmations.confirm_delete)
