"""`/me`."""

from discord import Interaction
from discord.app_commands import Range, autocomplete, command
from discord.ext import commands

from bot.cards.card import Reply, note
from bot.cards.public import confirmations
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, given
from bot.game import availability
from bot.game.session import Request

Hour = Range[int, 0, 23]


class Me(Cog, commands.GroupCog, name="me", description="Your hours, in every campaign."):
    @command()
    @autocomplete(zone=suggest.zone)
    async def timezone(
        self, interaction: Interaction, zone: Name, quiet_from: Hour | None = None, quiet_until: Hour | None = None
    ) -> None:
        """Keep reminders and deadlines out of your night.

        Args:
            zone: Such as Europe/Berlin. Start typing a city.
            quiet_from: The hour at which your night starts. Default: 22.
            quiet_until: The hour at which it ends. Default: 8.
        """

        async def work(request: Request) -> Reply:
            quiet = given(quiet_from=quiet_from, quiet_until=quiet_until)
            return Reply(private=note(await availability.set_zone(self.game, request, zone, quiet)))

        await self.answer(interaction, work)

    @command()
    async def away(self, interaction: Interaction, back: bool = False) -> None:
        """Let your choices take their defaults at once, until you are back.

        Args:
            back: You are back, and want to be waited for again.
        """

        async def work(request: Request) -> Reply:
            return Reply(private=note(await availability.set_away(self.game, request, not back)))

        await self.answer(interaction, work)
        await self.scheduler.tick()

    @command()
    async def forget(self, interaction: Interaction) -> None:
        """Erase all that this bot keeps about you. Asks first."""

        async def work(request: Request) -> Reply:
            return Reply(private=confirmations.confirm_forget())

        await self.answer(interaction, work)
