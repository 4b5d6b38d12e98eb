"""`/ship` and `/vehicle`."""

from functools import partial

from discord import Interaction
from discord.app_commands import Range, Transform, command
from discord.ext import commands

from bot.cogs.base import Cog, Name, Terms, given
from rules.campaign.party import vehicles
from rules.systems.starflight.terms import Mode


class Vehicle(Cog, commands.GroupCog, name="vehicle", description="The party's vehicle."):
    @command(name="set")
    async def set_(
        self,
        interaction: Interaction,
        name: Name | None = None,
        kind: Transform[Mode, Terms(Mode)] | None = None,
        top_speed: Range[float, 0.1, 100_000.0] | None = None,
        engine_class: Range[int, 1, 100] | None = None,
        hold: Range[float, 0, 1_000_000] | None = None,
        fuel: Range[int, 0, 100] | None = None,
        hit_points: Range[int, 0, 1_000_000] | None = None,
        max_hit_points: Range[int, 1, 1_000_000] | None = None,
        engine_damage: Range[int, 0, 100] | None = None,
        stunner: bool | None = None,
        manipulator: bool | None = None,
        lifter: bool | None = None,
        refrigeration: bool | None = None,
        teleporter: bool | None = None,
        hover: bool | None = None,
    ) -> None:
        """GM: describe the vehicle.

        Args:
            name: Its name.
            kind: Foot is a party with no vehicle.
            top_speed: In km/h.
            engine_class: The ITV's is 6. A higher class burns less fuel.
            hold: Cargo space, in m³.
            fuel: Percent in the tank.
            hit_points: Hit points now.
            max_hit_points: Hit points when it is sound.
            engine_damage: Added to the piloting DC.
            stunner: Needed to capture lifeforms.
            manipulator: Needed to mine. It also loads lifeforms and curios.
            lifter: Loads lifeforms and curios, but cannot mine.
            refrigeration: Needed to keep carcasses.
            teleporter: A planetary teleporter, which brings it back to the ship.
            hover: Whether a land vehicle is a hovercraft, which matters on ice.
        """
        changes = given(
            name=name,
            kind=kind,
            top_speed=top_speed,
            engine_class=engine_class,
            hold=hold,
            fuel=fuel,
            hit_points=hit_points,
            max_hit_points=max_hit_points,
            engine_damage=engine_damage,
            stunner=stunner,
            manipulator=manipulator,
            lifter=lifter,
            refrigeration=refrigeration,
            teleporter=teleporter,
            hover=hover,
        )
        await self.play(interaction, partial(vehicles.set_vehicle, typed=changes))

    @command()
    async def service(self, interaction: Interaction) -> None:
        """At the ship: refuel, mend and unload the vehicle."""
        await self.play(interaction, vehicles.service)

    @command()
    async def walk(self, interaction: Interaction) -> None:
        """Park the vehicle, and go on foot."""
        await self.play(interaction, vehicles.walk)

    @command()
    async def board(self, interaction: Interaction) -> None:
        """Get back into the vehicle, where it stands."""
        await self.play(interaction, vehicles.board)
