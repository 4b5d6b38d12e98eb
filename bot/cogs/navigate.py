"""The `/navigate` and `/jump` commands. A starfall and a spike drill are two games' ways to jump between stars.

A check rolls against a difficulty, its DC. To take 10 or 20 is to use that number in place of the roll.
"""

from functools import partial
from typing import Annotated

from discord import Interaction
from discord.app_commands import Range, autocomplete
from discord.ext import commands

from bot.cogs import suggest
from bot.cogs.base import Cog, Name, Text, command, quantity_option
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.navigation import courses, cruises, wayfinding
from rules.core.quantities import AU, HOURS, LIGHT_YEARS
from rules.systems.navigate.course import ten_if

Hours = Annotated[float, quantity_option("hours", float, HOURS, 0.1, 100_000)]
Au = Annotated[float, quantity_option("au", float, AU, 0.01, cruises.MAX_AU)]
LightYears = Annotated[float, quantity_option("light_years", float, LIGHT_YEARS, 0.01, starfalls.MAX_LIGHT_YEARS)]


class NavigateCog(Cog, commands.GroupCog, name="navigate", description="Courses on a world and within a system."):
    @command()
    @autocomplete(to=suggest.place)
    async def course(
        self, interaction: Interaction, to: Text | None = None, hours: Hours | None = None, take_ten: bool = False
    ) -> None:
        """Cross a world on one Navigate check, instead of hour by hour.

        Args:
            to: A site, coordinates or a route. Without it, only the clock moves.
            hours: The trip's normal time. Default: the distance at top speed.
            take_ten: Take 10 instead of rolling.
        """
        await self.play(interaction, partial(courses.cross_surface, to=to, hours=hours, take=ten_if(take_ten)))

    @command()
    async def regain(self, interaction: Interaction, take_ten: bool = False) -> None:
        """When lost, look for the path again.

        Args:
            take_ten: Take 10 instead of rolling.
        """
        await self.play(interaction, partial(courses.regain_course, take=ten_if(take_ten)))

    @command()
    @autocomplete(to=suggest.known_place)
    async def fork(
        self,
        interaction: Interaction,
        to: Name,
        branches: Text = "left, right",
        true_branch: Name | None = None,
        take_ten: bool = False,
    ) -> None:
        """Pick a way at a fork. Only the GM learns whether it is right.

        Args:
            to: A place that the party knows.
            branches: The ways to choose from, separated by commas, such as left, right.
            true_branch: GM: the branch that really leads there. Without it, the GM is asked.
            take_ten: Take 10 instead of rolling.
        """
        move = partial(
            wayfinding.navigate_fork, goal=to, typed_branches=branches, true_branch=true_branch, take_ten=take_ten
        )
        await self.play(interaction, move, discreet=true_branch is not None)  # or players could read that option

    @command()
    async def fix(self, interaction: Interaction, take_ten: bool = False, take_twenty: bool = False) -> None:
        """Work out the party's position from the stars.

        Args:
            take_ten: Take 10 instead of rolling.
            take_twenty: Take 20 instead of rolling.
        """
        await self.play(interaction, partial(wayfinding.fix_position, take=20 if take_twenty else ten_if(take_ten)))

    @command()
    @autocomplete(to=suggest.near_world)
    async def cruise(
        self,
        interaction: Interaction,
        to: Name | None = None,
        au: Au | None = None,
        complexity: Range[int, 0, 6] = 0,
        take_ten: bool = False,
        trim: Range[int, 0, 20] = 0,
        hazard: bool = False,
    ) -> None:
        """Fly within a system.

        Args:
            to: A world in this system. Default: the nearest.
            au: The distance in AU, if the map does not give it. With no destination, how far out to fly.
            complexity: 2 to 6, added to the DC for anomalies or heavy traffic.
            take_ten: Take 10 instead of rolling.
            trim: With drill:written, levels of trim. Each makes the flight faster and the check harder.
            hazard: With drill:written, whether something makes the flight dangerous.
        """
        move = partial(
            cruises.cruise, to=to, au=au, complexity=complexity, take=ten_if(take_ten), trim=trim, hazard=hazard
        )
        await self.play(interaction, move)


class JumpCog(Cog, commands.GroupCog, name="jump", description="Travel between the stars."):
    @command()
    @autocomplete(to=suggest.near_world)
    async def starfall(
        self,
        interaction: Interaction,
        to: Name,
        light_years: LightYears | None = None,
        familiar: bool | None = None,
        interference: bool = False,
        rush: Range[int, 0, 2] = 0,
        take_ten: bool = False,
    ) -> None:
        """Jump to another star by starfall. You learn how good the course was only on arrival.

        Args:
            to: A world.
            light_years: The distance. Default: from the map.
            familiar: Whether the route is familiar. Default: true if the ship has flown it before.
            interference: Electromagnetic or gravitic interference, for +5 DC.
            rush: Steps to hurry the plotting: hours become minutes, then rounds. Each adds 5 DC.
            take_ten: Take 10 instead of rolling.
        """
        move = partial(
            starfalls.starfall,
            to=to,
            light_years=light_years,
            familiar=familiar,
            interference=interference,
            rush=rush,
            take=ten_if(take_ten),
        )
        await self.play(interaction, move)

    @command()
    @autocomplete(to=suggest.near_world)
    async def drill(
        self,
        interaction: Interaction,
        to: Name,
        hexes: Range[int, 1, drills.MAX_HEXES] | None = None,
        trim: Range[int, 0, drills.MAX_TRIM] = 0,
        uncharted: bool = False,
        old_charts: Range[int, 0, 20] = 0,
    ) -> None:
        """Jump to another star by spike drill.

        Args:
            to: A world.
            hexes: The distance. Default: from the map.
            trim: Levels of trim. Each makes the jump faster and the check harder.
            uncharted: With drill:written, whether the route is uncharted, which adds 4 to the difficulty.
            old_charts: With drill:written, the GM's modifier for old charts.
        """
        move = partial(drills.drill, to=to, hexes=hexes, trim=trim, uncharted=uncharted, old_charts=old_charts)
        await self.play(interaction, move)

    @command()
    async def arrive(self, interaction: Interaction) -> None:
        """End the jump, and see where the ship has come out."""
        await self.play(interaction, jumping.arrive)
