"""The `/transit` commands, for an overland trip that is played an hour at a time. A find is loot met on the way."""

from functools import partial
from typing import Annotated

from discord import Interaction
from discord.app_commands import Range, Transform, autocomplete, describe
from discord.ext import commands

from bot.cards.card import Reply, lookup_reply
from bot.cards.public import plans
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, Text, WordChoice, command, quantity_option
from bot.game.session import Session
from rules.campaign.encounters import finds
from rules.campaign.forecasts import planning
from rules.campaign.transit import hour, runs, simulation, trips
from rules.campaign.transit.state import MAX_RUN_HOURS
from rules.campaign.transit.trips import TripRequest
from rules.core.quantities import HOURS, SPEED
from rules.systems.starflight.terms import Counting, FindKind
from rules.systems.starflight.vehicle import FASTEST_KPH, SLOWEST_KPH

Speed = Annotated[float, quantity_option("speed", float, SPEED, SLOWEST_KPH, FASTEST_KPH)]
Count = Transform[Counting, WordChoice(Counting)]
Find = Transform[FindKind, WordChoice(FindKind)]
Hours = Annotated[int, quantity_option("hours", int, HOURS, 1, MAX_RUN_HOURS)]
_TRIP_DESCRIPTIONS = {
    "to": "A site, “ship”, coordinates such as 59Nx64W, or a route such as “20 km north then ship”.",
    "speed": "In km/h. Default: top speed.",
    "count": "Real distance is a straight line, and simple is north-south plus east-west.",
    "on_foot": "True leaves the vehicle and walks. False takes the vehicle.",
}


class TransitCog(Cog, commands.GroupCog, name="transit", description="Cross a world, hour by hour."):
    @command()
    @describe(**_TRIP_DESCRIPTIONS)
    @autocomplete(to=suggest.place)
    async def start(
        self,
        interaction: Interaction,
        to: Text,
        speed: Speed | None = None,
        count: Count = Counting.REAL,
        on_foot: bool | None = None,
    ) -> None:
        """Set out on a trip across this world. This rolls the piloting check."""
        await self.play(interaction, partial(simulation.set_out, request=TripRequest(to, speed, count, on_foot)))

    @command()
    @describe(**_TRIP_DESCRIPTIONS)
    @autocomplete(to=suggest.known_place)
    async def plan(
        self,
        interaction: Interaction,
        to: Text,
        speed: Speed | None = None,
        count: Count = Counting.REAL,
        on_foot: bool | None = None,
    ) -> None:
        """See a trip's odds, time and fuel before you set out."""

        def work(session: Session) -> Reply:
            plan = planning.plan_trip(session.public, session.tables, TripRequest(to, speed, count, on_foot))
            return lookup_reply(plans.card(plan), is_gm=session.actor.is_gm)

        await self.answer(interaction, partial(self.game.read, work=work), slow=True)

    @command()
    async def hour(
        self, interaction: Interaction, meteorology: bool | None = None, stealth: bool | None = None
    ) -> None:
        """Play the next hour.

        Args:
            meteorology: Make or skip the check this once, whatever the orders.
            stealth: Make or skip the check this once, whatever the orders.
        """
        await self.play(interaction, partial(hour.advance, meteorology=meteorology, stealth=stealth))

    @command()
    async def run(self, interaction: Interaction, hours: Hours = runs.DEFAULT_HOURS) -> None:
        """Play hour after hour, until the trip ends or someone has to make a choice.

        Args:
            hours: The most hours to play.
        """
        await self.play(interaction, partial(runs.run, hours=hours))

    @command()
    async def auto(self, interaction: Interaction, every: Name, hours: Hours = 1) -> None:
        """Have this trip advance by itself in real time, pausing for any choice.

        Args:
            every: Real time between steps, such as 8h, 30m or 1d. Type off to stop.
            hours: The most game hours in a step.
        """
        await self.play(interaction, partial(runs.set_auto, every=every, hours=hours))

    @command()
    async def take(self, interaction: Interaction, find: Find, amount: Range[float, 0, 10**6] | None = None) -> None:
        """Capture, mine or pick up a find.

        Args:
            find: Which find to take.
            amount: How many, or how many m³ of a mineral. Default: all that fits.
        """
        await self.play(interaction, partial(finds.take, kind=find, amount=amount))

    @command()
    async def leave(self, interaction: Interaction, find: Find | None = None) -> None:
        """Leave a find behind.

        Args:
            find: Which find to leave. Default: all of them.
        """
        await self.play(interaction, partial(finds.leave, kind=find))

    @command()
    async def stop(self, interaction: Interaction) -> None:
        """End the trip where the party is."""
        await self.play(interaction, trips.stop)
