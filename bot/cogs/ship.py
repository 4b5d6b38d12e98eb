"""`/ship`."""

from functools import partial

from discord import Interaction
from discord.app_commands import Range, Transform, autocomplete, command
from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.base import Cog, Name, Terms, given
from rules.campaign.ship import refitting, repairs
from rules.systems.traveller.book import Craft


class Ship(Cog, commands.GroupCog, name="ship", description="The ship and its repairs."):
    @command(name="set")
    async def set_(
        self,
        interaction: Interaction,
        name: Name | None = None,
        craft: Transform[Craft, Terms(Craft)] | None = None,
        streamlined: bool | None = None,
        m_drive: Range[int, 0, 20] | None = None,
        spike_drive: Range[int, 0, 20] | None = None,
        hull_hits: Range[int, 0, 100] | None = None,
        computer: bool | None = None,
        cruise_speed: Range[float, 0.01, 10_000.0] | None = None,
    ) -> None:
        """GM: describe the ship.

        Args:
            name: Its name.
            craft: A small craft is +2 to land, and has its own hit table.
            streamlined: An unstreamlined ship is -4 to land and take off.
            m_drive: Maneuver drive rating, before any hits.
            spike_drive: Star drive rating, before any hits. It is the range of a drill, in hexes.
            hull_hits: Unrepaired hull hits.
            computer: Whether its computer and sensors are adequate for a starfall.
            cruise_speed: AU an hour within a system.
        """
        changes = given(
            name=name,
            craft=craft,
            streamlined=streamlined,
            m_drive=m_drive,
            spike_drive=spike_drive,
            hull_hits=hull_hits,
            computer=computer,
            cruise_speed=cruise_speed,
        )
        await self.play(interaction, partial(refitting.set_ship, typed=changes))

    @command()
    @autocomplete(component=suggest.damaged)
    async def repair(
        self, interaction: Interaction, component: Name, price: Range[int, 0, 10**13] | None = None
    ) -> None:
        """Get a quote for a repair, which a GM can then carry out.

        Args:
            component: What is damaged.
            price: What it costs new. The ship remembers a GM's figure.
        """
        await self.play(interaction, partial(repairs.quote, typed=component, price=price))
