"""The `/ship` and `/vehicle` commands. A ship's fuel is counted in loads."""

from functools import partial
from typing import Annotated, Any

from discord import Interaction
from discord.app_commands import Range, autocomplete
from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.base import Cog, Name, command, options, quantity_option, without_none
from rules.campaign.party import vehicles
from rules.campaign.setup import configuring
from rules.campaign.ship import fuel as ship_fuel
from rules.campaign.ship import repairs, state
from rules.core import options_of
from rules.core.quantities import MONEY, VOLUME
from rules.systems.starflight import vehicle

Price = Annotated[int, quantity_option("price", int, MONEY, 0, 10**13)]
Hold = Annotated[float, quantity_option("hold", float, VOLUME, 0, 10**6)]


class ShipCog(Cog, commands.GroupCog, name="ship", description="The ship, its repairs and its fuel."):
    @command(name="set", gm=True)
    @options(options_of(state.Ship))
    async def set_(
        self,
        interaction: Interaction,
        *,
        hull_hits: Range[int, 0, state.MAX_HITS] | None = None,
        fuel: Range[int, 0, 1000] | None = None,
        **fittings: Any,
    ) -> None:
        """Set the ship's name and figures.

        Args:
            hull_hits: Unrepaired hull hits.
            fuel: How many loads of fuel are in the tank now.
        """
        changes = without_none(**fittings, hull_hits=hull_hits, fuel=fuel)
        await self.play(interaction, partial(configuring.set_ship, typed=changes))

    @command()
    @autocomplete(component=suggest.damaged)
    async def repair(self, interaction: Interaction, component: Name, price: Price | None = None) -> None:
        """Get a quote for a repair, to pay for at a starport or patch yourselves.

        Args:
            component: What is damaged.
            price: What the part costs new. A price that a GM gives is kept for later repairs.
        """
        await self.play(interaction, partial(repairs.quote, typed=component, price=price))

    @command()
    async def refuel(self, interaction: Interaction, loads: Range[int, 1, 1000] | None = None) -> None:
        """Buy fuel at a starport, scoop it from water, or skim a gas giant.

        Args:
            loads: How many loads of fuel. Default: a full tank, or as many as the crew can afford.
        """
        await self.play(interaction, partial(ship_fuel.refuel, wanted=loads))


class VehicleCog(Cog, commands.GroupCog, name="vehicle", description="The party's vehicle."):
    @command(name="set", gm=True)
    @options(options_of(vehicle.Vehicle))
    async def set_(self, interaction: Interaction, *, hold: Hold | None = None, **parts: Any) -> None:
        """Set the vehicle's kind and figures.

        Args:
            hold: Cargo space, in m³.
        """
        await self.play(interaction, partial(configuring.set_vehicle, typed=without_none(**parts, hold=hold)))

    @command()
    async def service(self, interaction: Interaction) -> None:
        """Refuel, repair and unload the vehicle. It must be at the ship."""
        await self.play(interaction, vehicles.service)

    @command()
    async def walk(self, interaction: Interaction) -> None:
        """Park the vehicle, and go on foot."""
        await self.play(interaction, vehicles.walk)

    @command()
    async def board(self, interaction: Interaction) -> None:
        """Get back into the vehicle, where it stands."""
        await self.play(interaction, vehicles.board)
