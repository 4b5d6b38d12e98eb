"""The `/travel`, `/land`, `/takeoff`, `/orders`, `/teleport`, `/wait`, `/map` and `/encounter` commands."""

from functools import partial
from typing import Annotated, Any

from discord import Interaction
from discord.app_commands import Transform, autocomplete

from bot.cards import maps, replies
from bot.cards.card import text_card
from bot.cards.maps import MapView
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, Text, WordChoice, command, options, quantity_option, without_none
from rules.campaign import book
from rules.campaign.encounters import meetings
from rules.campaign.going import destinations
from rules.campaign.going.state import Preference
from rules.campaign.ship import flying
from rules.campaign.teleports import teleporting
from rules.campaign.transit import runs, waiting
from rules.campaign.transit.state import Orders
from rules.core import HOUR, options_of
from rules.core.quantities import HOURS
from rules.systems.starflight.teleport import Teleporter
from rules.systems.traveller.book import CORRIDOR

Hours = Annotated[float, quantity_option("hours", float, HOURS, 0, 100_000)]


class PlayCog(Cog):
    @command()
    @autocomplete(to=suggest.destination)
    async def travel(
        self,
        interaction: Interaction,
        to: Text | None = None,
        way: Transform[Preference, WordChoice(Preference)] | None = None,
    ) -> None:
        """Set the crew's destination, or see the way there.

        Args:
            to: A world, a site here, or a site elsewhere such as Wreck on Rime. Type off to clear it.
            way: Which route. Default: the safest that takes at most twice as long as the quickest.
        """
        if to or way:
            await self.play(interaction, partial(destinations.travel, to=to, preference=way))
        else:
            await self.show(interaction, replies.travel_card)

    @command()
    @autocomplete(at=suggest.place)
    async def land(
        self, interaction: Interaction, at: Name | None = None, bad_weather: bool | None = None, combat: bool = False
    ) -> None:
        """Land the ship from orbit, or fly it over to the party.

        Args:
            at: A site, coordinates such as 57Nx64W, or party. Default: the starport.
            bad_weather: Declare the weather instead of rolling it.
            combat: Whether the ship is under fire, for -2.
        """
        await self.play(interaction, partial(flying.land, at=at, bad_weather=bad_weather, combat=combat))

    @command()
    async def takeoff(self, interaction: Interaction, without_party: bool = False) -> None:
        """Lift the ship to orbit.

        Args:
            without_party: Leave the party on the surface. Unless you are a GM, someone must be aboard.
        """
        await self.play(interaction, partial(flying.takeoff, without_party=without_party))

    @command()
    @options(options_of(Orders), defaults=True)
    async def orders(self, interaction: Interaction, **orders: Any) -> None:
        """See or set standing orders, which answer routine questions on a trip for you."""
        if changes := without_none(**orders):
            await self.play(interaction, partial(runs.set_orders, changes=changes))
        else:
            await self.show(
                interaction,
                lambda session: text_card(
                    runs.describe_orders(session.public, book.words(session.public, session.tables))
                ),
            )

    @command()
    @autocomplete(to=suggest.place)
    async def teleport(
        self,
        interaction: Interaction,
        kind: Transform[Teleporter, WordChoice(Teleporter)] | None = None,
        to: Name | None = None,
    ) -> None:
        """Teleport the party.

        Args:
            kind: Planetary brings the vehicle home, personal uses a battery, and booths link cities.
            to: A site or coordinates. Default: the ship.
        """
        await self.play(interaction, partial(teleporting.teleport, kind=kind, to=to))

    @command()
    async def wait(self, interaction: Interaction, hours: Hours = 1.0) -> None:
        """Let game time pass where the party stands.

        Args:
            hours: How long, such as 6, 90 min or 3 days.
        """
        await self.play(interaction, partial(waiting.wait, minutes=round(hours * HOUR)))

    @command(name="map")
    @autocomplete(to=suggest.known_world)
    async def map_(
        self,
        interaction: Interaction,
        view: Transform[MapView, WordChoice(MapView)] | None = None,
        to: Name | None = None,
    ) -> None:
        """See a map of where the crew is.

        Args:
            view: Which map. Default: whichever suits where the party is.
            to: A world. The star map then shows the route to it.
        """
        work = partial(maps.route_map_reply, self.game, to=to) if to else partial(maps.map_reply, self.game, kind=view)
        await self.answer(interaction, work, slow=True)

    @command(gm=True)
    @autocomplete(table=suggest.encounter_table)
    async def encounter(self, interaction: Interaction, table: Name = CORRIDOR.name) -> None:
        """Roll a random encounter in secret, and reveal it when you like.

        Args:
            table: The encounter table to roll on.
        """
        await self.play(interaction, partial(meetings.roll_on_table, typed_table=table))
