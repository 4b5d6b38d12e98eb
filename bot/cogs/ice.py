"""The `/ice` commands, for snow and ice. `General` is a whole region's terrain, and `Local` is one hex's."""

from enum import auto
from functools import partial
from typing import Annotated

from discord import Interaction
from discord.app_commands import Range, Transform, autocomplete, describe
from discord.ext import commands

from bot.cards import maps
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, WordChoice, command, quantity_option, without_none
from rules.campaign.ice import regions
from rules.core import Term
from rules.core.quantities import CENTIMETRES
from rules.systems.iceworld.book import General, Local, Season, Zone
from rules.systems.iceworld.ground import Region
from rules.systems.iceworld.mapping import LARGEST_RADIUS, USUAL_RADIUS

_WORLD_DESCRIPTION = "Default: the one that the ship is at."
_DEFAULT_REGION = Region(Zone.ARCTIC)


class RegionOrOff(Term):
    TEMPERATE_WINTER = auto()
    SUBARCTIC = auto()
    ARCTIC = auto()
    OFF = auto()


class IceCog(Cog, commands.GroupCog, name="ice", description="Snow and ice on a world."):
    @command(gm=True)
    @describe(terrain=f"The general terrain. Default: from the world's map, or else {_DEFAULT_REGION.general}.")
    @describe(season=f"Default: {_DEFAULT_REGION.season}.", world=_WORLD_DESCRIPTION)
    @autocomplete(world=suggest.world)
    async def region(
        self,
        interaction: Interaction,
        region: Transform[RegionOrOff, WordChoice(RegionOrOff)],
        terrain: Transform[General, WordChoice(General)] | None = None,
        season: Transform[Season, WordChoice(Season)] | None = None,
        world: Name | None = None,
    ) -> None:
        """Cover a world in snow and ice, which trips there then have to cross.

        Args:
            region: How cold it is. The list runs from warmest to coldest.
        """
        zone = None if region is RegionOrOff.OFF else Zone(region)
        move = partial(regions.set_region, zone=zone, general=terrain, season=season, typed_world=world)
        await self.play(interaction, move)

    @command(gm=True)
    @describe(world=_WORLD_DESCRIPTION)
    @autocomplete(world=suggest.world)
    async def survey(self, interaction: Interaction, world: Name | None = None) -> None:
        """Roll one stretch of ground and its snow."""
        await self.play(interaction, partial(regions.roll_sample_ground, typed_world=world))

    @command(name="map", gm=True)
    @describe(
        radius=f"Roll a new map of this radius in hexes, around the party (usually {USUAL_RADIUS}). 0 discards the map."
    )
    @describe(world=_WORLD_DESCRIPTION)
    @autocomplete(world=suggest.world)
    async def map_(
        self,
        interaction: Interaction,
        radius: Range[int, 0, LARGEST_RADIUS] | None = None,
        hex: Name | None = None,
        terrain: Transform[Local, WordChoice(Local)] | None = None,
        snow_cm: Annotated[float, quantity_option("snow_cm", float, CENTIMETRES, 0, 1000)] | None = None,
        wet: bool | None = None,
        hard_pack: bool | None = None,
        world: Name | None = None,
    ) -> None:
        """Roll, see or edit a secret map of 30 km hexes, which sets the ground for trips.

        Args:
            hex: A hex to read or edit, such as 1112.
            terrain: That hex's terrain.
            snow_cm: Its depth of snow.
            wet: Whether its snow is wet.
            hard_pack: Whether it has hard pack.
        """
        changes = without_none(local=terrain, snow_cm=snow_cm, wet=wet, hard_pack=hard_pack)
        work = partial(maps.ice_map_reply, self.game, radius=radius, typed_hex=hex, changes=changes, typed_world=world)
        await self.answer(interaction, work, slow=True)
