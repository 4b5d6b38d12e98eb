"""`/ice`."""

from enum import auto
from functools import partial

from discord import Interaction
from discord.app_commands import Range, Transform, command
from discord.ext import commands

from bot.cards import replies
from bot.cogs.base import Cog, Name, Terms, given
from rules.campaign.ice import regions
from rules.core.text import Word
from rules.systems.iceworld.book import General, Local, Season, Zone
from rules.systems.iceworld.mapping import LARGEST_RADIUS


class RegionOrOff(Word):
    TEMPERATE_WINTER = auto()
    SUBARCTIC = auto()
    ARCTIC = auto()
    OFF = auto()


class Ice(Cog, commands.GroupCog, name="ice", description="Snow and ice on this world."):
    @command()
    async def region(
        self,
        interaction: Interaction,
        region: Transform[RegionOrOff, Terms(RegionOrOff)],
        terrain: Transform[General, Terms(General)] | None = None,
        season: Transform[Season, Terms(Season)] | None = None,
    ) -> None:
        """GM: have transits on this world cross snow and ice.

        Args:
            region: Warmest first.
            terrain: The general terrain. Default: open.
            season: Default: winter.
        """
        zone = None if region is RegionOrOff.OFF else Zone(region)
        await self.play(
            interaction, partial(regions.set_region, zone=zone, general=terrain, season=season), discreet=True
        )

    @command()
    async def survey(self, interaction: Interaction) -> None:
        """GM: roll one stretch of ground and its snow."""
        await self.play(interaction, regions.survey, discreet=True)

    @command(name="map")
    async def map_(
        self,
        interaction: Interaction,
        radius: Range[int, 0, LARGEST_RADIUS] | None = None,
        hex: Name | None = None,
        terrain: Transform[Local, Terms(Local)] | None = None,
        snow_cm: Range[float, 0, 1000] | None = None,
        wet: bool | None = None,
        hard_pack: bool | None = None,
    ) -> None:
        """GM: roll, see or edit a secret map of 30 km hexes, which transits then follow.

        Args:
            radius: Roll a new map this many hexes around the party, or 0 to discard it. The first has 6.
            hex: A hex to read or edit, such as 1112.
            terrain: That hex's terrain.
            snow_cm: Its depth of snow.
            wet: Whether its snow is wet.
            hard_pack: Whether it has hard pack.
        """
        changes = given(local=terrain, snow_cm=snow_cm, wet=wet, hard_pack=hard_pack)
        await self.answer(
            interaction,
            partial(replies.to_ice_map, self.game, radius=radius, typed_hex=hex, changes=changes),
            slow=True,
        )
