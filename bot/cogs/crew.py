"""The commands about people: `/crew` for a campaign's characters, and `/me` for a user's own hours and data."""

from functools import partial

from discord import Interaction
from discord.app_commands import Transform, autocomplete
from discord.ext import commands

from bot.cards import confirmations
from bot.cards.card import Reply, text_card
from bot.cards.public import listings
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, Prose, WordChoice, command, options, without_none
from bot.game import availability
from bot.game.session import Request
from rules.campaign import catalog
from rules.campaign.crew import roster
from rules.campaign.crew.state import Health
from rules.campaign.deadlines import Availability
from rules.core import Station, options_of


class CrewCog(Cog, commands.GroupCog, name="crew", description="The crew's characters and their skills."):
    @command()
    @autocomplete(role=suggest.role)
    async def join(self, interaction: Interaction, name: Name | None = None, role: Name | None = None) -> None:
        """Join the crew with a character of your own.

        Args:
            name: Your character's name. Default: your own.
            role: Pilot, Navigator, Scientist or Captain. It sets a station and every skill.
        """
        await self.play(interaction, partial(roster.join, name=name, typed_role=role))

    @command()
    async def leave(self, interaction: Interaction) -> None:
        """Take your character out of the crew."""
        await self.play(interaction, roster.remove)

    @command(gm=True)
    async def add(self, interaction: Interaction, name: Name) -> None:
        """Add an NPC to the crew.

        Args:
            name: Their name.
        """
        await self.play(interaction, partial(roster.add_npc, name=name))

    @command(gm=True)
    @autocomplete(name=suggest.member)
    async def remove(self, interaction: Interaction, name: Name) -> None:
        """Remove someone from the crew.

        Args:
            name: The character to remove.
        """
        await self.play(interaction, partial(roster.remove, name=name))

    @command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """See everyone's station and skills."""
        await self.show(interaction, lambda session: listings.crew_card(session.view))

    @command(name="set")
    @autocomplete(name=suggest.member)
    @options(catalog.SKILLS)
    async def set_(
        self,
        interaction: Interaction,
        name: Name | None = None,
        station: Transform[Station, WordChoice(Station)] | None = None,
        skills: Prose | None = None,
        *,
        condition: Transform[Health, WordChoice(Health)] | None = None,
        aboard: bool | None = None,
        rename: Name | None = None,
        **scores: int | None,
    ) -> None:
        """Set your character's station and skills. A GM can set anyone's.

        Args:
            name: The character to change. Default: your own.
            station: The pilot lands the ship and takes off. The navigator drives and plots courses.
            skills: Any skills from a character sheet, such as Streetwise 1, Gun Combat-2. Admin none removes Admin.
            condition: Record a wound or a recovery, such as after a fight that you played out yourselves.
            aboard: Stay with the ship when the party leaves it.
            rename: A new name.
        """
        given = without_none(**scores)
        await self.play(
            interaction,
            lambda play: roster.update(play, name, rename, station, given, condition, aboard, pasted=skills),
        )


class MeCog(Cog, commands.GroupCog, name="me", description="Your own settings, which apply in every campaign."):
    @command()
    @autocomplete(zone=suggest.zone)
    @options(options_of(Availability), defaults=True)
    async def timezone(self, interaction: Interaction, zone: Name, **quiet_hours: int | None) -> None:
        """Keep reminders and deadlines out of your night.

        Args:
            zone: Start typing a city, an offset such as GMT+2, or an abbreviation such as EST.
        """

        async def work(request: Request) -> Reply:
            return Reply(
                private=text_card(await availability.set_zone(self.game, request, zone, without_none(**quiet_hours)))
            )

        await self.answer(interaction, work)

    @command()
    async def away(self, interaction: Interaction, back: bool = False) -> None:
        """Say that you are away, so that the game does not wait for your choices.

        Args:
            back: Say that you are back, so that the game waits for you again.
        """

        async def work(request: Request) -> Reply:
            return Reply(private=text_card(await availability.set_away(self.game, request, not back)))

        await self.answer(interaction, work)
        await self.scheduler.tick()  # applies at once the defaults of any choices that were waiting for this user

    @command()
    async def forget(self, interaction: Interaction) -> None:
        """Erase all that this bot keeps about you. Asks first."""

        async def work(request: Request) -> Reply:
            return Reply(private=confirmations.confirm_forget())

        await self.answer(interaction, work)
