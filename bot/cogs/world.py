"""`/world`."""

from functools import partial

import discord
from discord import Interaction, app_commands
from discord.app_commands import Range, Transform, autocomplete, command
from discord.ext import commands

from bot.cards.card import Reply
from bot.cards.gm import files
from bot.cards.public import listings
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, Terms, Text, download, given
from bot.game import world_import
from bot.game.session import Request
from rules.campaign.worlds import editing
from rules.systems.starflight.terms import Climate, Surface

_FIGURES = {
    "uwp": "A Traveller profile, such as A788899-C. Use ? for an unknown digit.",
    "surface": "The kind of surface.",
    "gravity": "In G.",
    "weather": "The global weather.",
    "temperature": "Such as Arctic to Tropical, from Subarctic, Arctic, Temperate, Tropical, Searing, Inferno.",
    "bio": "Bio rating, in percent.",
    "minerals": "Mineral rating, in percent.",
    "lithosphere": "Up to three minerals, commonest first, with commas.",
    "lifeforms": "Up to nine species, with commas. Players never see the list.",
    "hex": "Its place on the star map, such as 0304.",
    "hidden": "Whether it is hidden from players.",
}
_LISTS = {"lithosphere": suggest.mineral_list, "lifeforms": suggest.species_list}


def _typed(**figures: object) -> dict[str, str]:
    return {name: str(value) for name, value in given(**figures).items()}


class World(Cog, commands.GroupCog, name="world", description="The campaign's worlds."):
    @command()
    @app_commands.describe(name="Its name.", **_FIGURES)
    @autocomplete(**_LISTS)
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        uwp: Name | None = None,
        surface: Transform[Surface, Terms(Surface)] | None = None,
        gravity: Range[float, 0.01, 100.0] | None = None,
        weather: Transform[Climate, Terms(Climate)] | None = None,
        temperature: Name | None = None,
        bio: Range[int, 0, 100] | None = None,
        minerals: Range[int, 0, 100] | None = None,
        lithosphere: Text | None = None,
        lifeforms: Text | None = None,
        hex: Name | None = None,
        hidden: bool = False,
    ) -> None:
        """GM: chart a world. Whatever you leave out is derived."""
        typed = _typed(
            uwp=uwp,
            surface=surface,
            gravity=gravity,
            weather=weather,
            temperature=temperature,
            bio=bio,
            minerals=minerals,
            lithosphere=lithosphere,
            lifeforms=lifeforms,
            hex=hex,
        )
        await self.play(interaction, partial(editing.add, typed_name=name, typed=typed, hidden=hidden), discreet=True)

    @command(name="set")
    @app_commands.describe(name="Which world. Default: the one that the ship is at.", rename="A new name.", **_FIGURES)
    @autocomplete(name=suggest.world, **_LISTS)
    async def set_(
        self,
        interaction: Interaction,
        name: Name | None = None,
        uwp: Name | None = None,
        surface: Transform[Surface, Terms(Surface)] | None = None,
        gravity: Range[float, 0.01, 100.0] | None = None,
        weather: Transform[Climate, Terms(Climate)] | None = None,
        temperature: Name | None = None,
        bio: Range[int, 0, 100] | None = None,
        minerals: Range[int, 0, 100] | None = None,
        lithosphere: Text | None = None,
        lifeforms: Text | None = None,
        hex: Name | None = None,
        hidden: bool | None = None,
        rename: Name | None = None,
    ) -> None:
        """GM: change a world. Later imports keep what you set."""
        typed = _typed(
            uwp=uwp,
            surface=surface,
            gravity=gravity,
            weather=weather,
            temperature=temperature,
            bio=bio,
            minerals=minerals,
            lithosphere=lithosphere,
            lifeforms=lifeforms,
            hex=hex,
        )
        move = partial(editing.change, typed_name=name, typed=typed, hidden=hidden, rename=rename)
        await self.play(interaction, move, discreet=True)

    @command()
    @autocomplete(name=suggest.species, world=suggest.world)
    async def lifeform(
        self,
        interaction: Interaction,
        name: Name,
        volume: Range[float, 0.1, 100_000.0] | None = None,
        value: Range[int, 0, 10**9] | None = None,
        dangerous: bool | None = None,
        remove: bool = False,
        world: Name | None = None,
    ) -> None:
        """GM: add a species to a world, or change or remove one.

        Args:
            name: A listed species, or one of your own.
            volume: Of one, in m³.
            value: Of one, in MU.
            dangerous: Whether it fights back.
            remove: Take it off the world's list instead.
            world: Default: the one that the ship is at.
        """
        traits = given(cubic_metres=volume, value=value, dangerous=dangerous)
        move = partial(editing.lifeform, typed_world=world, typed_name=name, traits=traits, remove=remove)
        await self.play(interaction, move, discreet=True)

    @command()
    @autocomplete(name=suggest.site, world=suggest.world)
    async def site(
        self,
        interaction: Interaction,
        name: Name,
        at: Name | None = None,
        hidden: bool | None = None,
        city: bool | None = None,
        remove: bool = False,
        world: Name | None = None,
    ) -> None:
        """GM: name a place on a world, or change or remove one.

        Args:
            name: A site called Starport is where the starport is.
            at: Coordinates such as 59Nx64W, or here.
            hidden: Whether it is hidden from players.
            city: Whether it is a large city, with teleport booths.
            remove: Remove it instead.
            world: Default: the one that the ship is at.
        """
        move = partial(editing.site, typed_world=world, typed_name=name, at=at, hidden=hidden, city=city, remove=remove)
        await self.play(interaction, move, discreet=True)

    @command()
    @autocomplete(name=suggest.world)
    async def go(self, interaction: Interaction, name: Name) -> None:
        """GM: put the ship and party in orbit of a world, whatever they were doing.

        Args:
            name: Which world.
        """
        await self.play(interaction, partial(editing.go, typed_name=name))

    @command()
    @autocomplete(name=suggest.world)
    async def remove(self, interaction: Interaction, name: Name) -> None:
        """GM: remove a world.

        Args:
            name: Which world.
        """
        await self.play(interaction, partial(editing.remove, typed_name=name), discreet=True)

    @command(name="show")
    @autocomplete(name=suggest.world)
    async def show_(self, interaction: Interaction, name: Name | None = None) -> None:
        """A world's profile and orbital survey.

        Args:
            name: Default: the one that the ship is at.
        """
        await self.show(interaction, partial(listings.world, typed=name))

    @command(name="import")
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """GM: add or update worlds from a file.

        Args:
            file: A Traveller Map sector, a Sectors Without Number export, or a CSV, TSV or xlsx spreadsheet.
        """

        async def work(request: Request) -> Reply:
            await self.game.look(request, lambda session: session.actor.require_gm())
            report, played = await world_import.import_worlds(self.game, request, file.filename, await download(file))
            return Reply(private=files.import_report(report, played))

        await self.answer(interaction, work, slow=True)
