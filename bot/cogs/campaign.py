"""`/campaign`."""

from functools import partial

import discord
from discord import Interaction
from discord.app_commands import Range, Transform, command
from discord.ext import commands

from bot.cards import replies
from bot.cards.card import Colour, Reply, note
from bot.cards.gm import files
from bot.cards.public import confirmations
from bot.cogs.base import Cog, Name, Terms, download, given
from bot.discord_io import permissions
from bot.discord_io.responder import display_name
from bot.game import gm_roles, notices, transfer
from bot.game.service import NoCampaign
from bot.game.session import Request
from rules.campaign.setup import configuring
from rules.campaign.setup.state import Advance, Fights, Seats, Secrecy
from rules.systems.spike.drill import Style
from rules.systems.starflight.terms import Rulings


class Campaign(Cog, commands.GroupCog, name="campaign", description="Start, set up and keep this channel's campaign."):
    @command()
    async def start(self, interaction: Interaction, name: Name | None = None, example: bool = False) -> None:
        """Start a campaign in this channel, with you as its GM.

        Args:
            name: What to call it.
            example: Start in orbit of Koann III with an NPC crew, ready to land.
        """

        async def work(request: Request) -> Reply:
            reply = await replies.to_move(self.game, await self.game.start(request, name, example))
            if warning := permissions.warning(interaction):
                reply.private = note(warning, Colour.WAITING)
            return reply

        await self.answer(interaction, work)

    @command(name="set")
    async def set_(
        self,
        interaction: Interaction,
        rulings: Transform[Rulings, Terms(Rulings)] | None = None,
        advance: Transform[Advance, Terms(Advance)] | None = None,
        seats: Transform[Seats, Terms(Seats)] | None = None,
        fights: Transform[Fights, Terms(Fights)] | None = None,
        secrets: Transform[Secrecy, Terms(Secrecy)] | None = None,
        bump: bool | None = None,
        deadline: Range[float, 0, 8760] | None = None,
        pace: Range[int, 0, 1000] | None = None,
        drill: Transform[Style, Terms(Style)] | None = None,
        drill_days: Range[int, 1, 100] | None = None,
        starfall_hours: Range[int, 1, 10_000] | None = None,
        name: Name | None = None,
    ) -> None:
        """GM: change how the table is run.

        Args:
            rulings: Where Starflight's text and example disagree, which to follow. Default: text.
            advance: Who may move the clock on. Default: crew.
            seats: Whether anyone may join the crew. Default: open.
            fights: Whether capturing a dangerous species waits for the GM. Default: later.
            secrets: Whether cards show the secret rolls. Default: hidden.
            bump: Whether the pilot may bump a hit. Default: true.
            deadline: Real hours to make a choice, or 0 for no deadline. Default: 24.
            pace: Transit hours that players may advance in a real day, or 0 for no cap. Default: 0.
            drill: Which spike drill rules to use. Default: simple.
            drill_days: Days that a simple drill takes. Default: 5.
            starfall_hours: Hours that a starfall takes. Default: 121.
            name: A new name for the campaign.
        """
        changes = given(
            name=name,
            rulings=rulings,
            advance=advance,
            seats=seats,
            fights=fights,
            secrets=secrets,
            bump=bump,
            deadline=deadline,
            pace=pace,
            drill=drill,
            drill_days=drill_days,
            starfall_hours=starfall_hours,
        )
        await self.play(interaction, partial(configuring.set_campaign, typed=changes))

    @command()
    async def gm(self, interaction: Interaction, user: discord.User, remove: bool = False) -> None:
        """GM or server manager: add or remove a GM.

        Args:
            user: Who.
            remove: Take the role away instead.
        """
        await self.change(
            interaction,
            partial(gm_roles.set_gm, user_id=user.id, user_name=display_name(user), is_bot=user.bot, remove=remove),
        )

    @command()
    async def export(self, interaction: Interaction) -> None:
        """GM: download the whole campaign, and its journal."""

        async def work(request: Request) -> Reply:
            rescuing = await notices.offer_rescues_again(self.game, request.user_id)
            try:
                return Reply(private=files.export(await transfer.export_here(self.game, request)))
            except NoCampaign:
                if not rescuing:
                    raise
                return Reply(
                    private=note("This channel has no campaign, but one of yours has lost its own. It follows.")
                )

        await self.answer(interaction, work, slow=True)

    @command(name="import")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Restore an exported campaign in this channel, with you as its GM. Asks first.

        Args:
            file: The .dirtside.json.gz file from /campaign export.
        """

        async def work(request: Request) -> Reply:
            offered, old = await transfer.offer_import(self.game, request, await download(file))
            return Reply(private=confirmations.confirm_import(request.id, offered, old))

        await self.answer(interaction, work, slow=True)

    @command()
    async def delete(self, interaction: Interaction) -> None:
        """GM: delete this campaign for good. Asks first."""
        await self.show(interaction, files.confirm_delete)
