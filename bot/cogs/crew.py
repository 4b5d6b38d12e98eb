"""`/crew`."""

from functools import partial

from discord import Interaction
from discord.app_commands import Range, Transform, autocomplete, command
from discord.ext import commands

from bot.cards.public import listings
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, Terms, given
from rules.campaign.crew import roster
from rules.campaign.crew.state import Station

Modifier = Range[int, -100, 300]


class Crew(Cog, commands.GroupCog, name="crew", description="Seats, stations and skills."):
    @command()
    async def join(self, interaction: Interaction, name: Name | None = None) -> None:
        """Take a seat in the crew.

        Args:
            name: Your character's name. Default: your own.
        """
        await self.play(interaction, partial(roster.join, name=name))

    @command()
    async def leave(self, interaction: Interaction) -> None:
        """Give up your seat."""
        await self.play(interaction, roster.remove)

    @command()
    async def add(self, interaction: Interaction, name: Name) -> None:
        """GM: add an NPC to the crew.

        Args:
            name: Their name.
        """
        await self.play(interaction, partial(roster.add, name=name))

    @command()
    @autocomplete(name=suggest.member)
    async def remove(self, interaction: Interaction, name: Name) -> None:
        """GM: remove someone from the crew.

        Args:
            name: Who.
        """
        await self.play(interaction, partial(roster.remove, name=name))

    @command(name="list")
    async def list_(self, interaction: Interaction) -> None:
        """Everyone's station and skills."""
        await self.show(interaction, listings.crew)

    @command(name="set")
    @autocomplete(name=suggest.member)
    async def set_(
        self,
        interaction: Interaction,
        name: Name | None = None,
        station: Transform[Station, Terms(Station)] | None = None,
        pilot: Range[int, -5, 20] | None = None,
        scout: bool | None = None,
        vehicle_piloting: Modifier | None = None,
        stealth: Modifier | None = None,
        orientation: Modifier | None = None,
        meteorology: Modifier | None = None,
        geology: Range[int, 0, 300] | None = None,
        biology: Modifier | None = None,
        archaeology: Modifier | None = None,
        quantum_mechanics: Modifier | None = None,
        navigate: Range[int, -20, 100] | None = None,
        guide: bool | None = None,
        swn_navigation: Range[int, -5, 20] | None = None,
        swn_intelligence: Range[int, -5, 20] | None = None,
        rename: Name | None = None,
    ) -> None:
        """Set your character's station and skills. A GM can set anyone's.

        Args:
            name: Whose. Default: your own.
            station: The pilot lands and lifts the ship. The navigator drives and plots.
            pilot: Traveller Pilot skill.
            scout: Whether they are a Scout, for +1 to land.
            vehicle_piloting: Whole d% modifier.
            stealth: Whole d% modifier.
            orientation: Whole d% modifier.
            meteorology: Whole d% modifier.
            geology: Raw score. Each point adds 0.1 m³ to a deposit.
            biology: Whole d% modifier.
            archaeology: Whole d% modifier.
            quantum_mechanics: Whole d% modifier, for teleporting.
            navigate: d20 Navigate bonus.
            guide: Whether they have the Guide feat, for +2 to Navigate.
            swn_navigation: Navigation level for spike drills, or -1 if untrained.
            swn_intelligence: Intelligence modifier for spike drills.
            rename: A new name.
        """
        skills = given(
            pilot=pilot,
            scout=scout,
            vehicle_piloting=vehicle_piloting,
            stealth=stealth,
            orientation=orientation,
            meteorology=meteorology,
            geology=geology,
            biology=biology,
            archaeology=archaeology,
            quantum_mechanics=quantum_mechanics,
            navigate=navigate,
            guide=guide,
            swn_navigation=swn_navigation,
            swn_intelligence=swn_intelligence,
        )
        await self.play(interaction, partial(roster.update, name=name, rename=rename, station=station, skills=skills))
