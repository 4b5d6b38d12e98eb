"""The `/world` commands."""

from functools import partial
from typing import Annotated, Any

import discord
from discord import Interaction
from discord.app_commands import autocomplete, describe
from discord.ext import commands

from bot.cards import maps, replies
from bot.cards.card import PrivateCard
from bot.cards.gm import files, screen
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, Prose, Value, command, options, quantity_option, without_none
from bot.discord_io.interactions import download
from bot.game import world_import
from bot.game.session import Request
from bot.game.world_import import Upload
from rules.campaign.setup import new_campaign, subsectors, world_editing
from rules.campaign.worlds.state import Figures, RingOptions
from rules.core import options_of
from rules.core.quantities import VOLUME

Volume = Annotated[float, quantity_option("volume", float, VOLUME, 0.1, 100_000)]
_WORLD_DESCRIPTIONS = {
    "description": "A description that players can read. Type none to remove it.",
    "notes": "Notes that only GMs can read. Type none to remove them.",
    "sector": "Which star map: its name, or any world on it. A new name starts a new map.",
    "hex": "Its place on the star map, such as 0304.",
    "hidden": "Whether it is hidden from players.",
}
_WORLD_SUGGESTERS = {"sector": suggest.sector, "lithosphere": suggest.mineral_list, "lifeforms": suggest.species_list}


def _as_strings(**figures: object) -> dict[str, str]:
    return {name: str(value) for name, value in without_none(**figures).items()}


class WorldCog(Cog, commands.GroupCog, name="world", description="The campaign's worlds."):
    @command(gm=True)
    @describe(name="Its name.", **_WORLD_DESCRIPTIONS)
    @autocomplete(**_WORLD_SUGGESTERS)
    @options(options_of(Figures))
    async def add(
        self,
        interaction: Interaction,
        name: Name,
        *,
        hex: Name | None = None,
        sector: Name | None = None,
        description: Prose | None = None,
        notes: Prose | None = None,
        hidden: bool = False,
        **figures: Any,
    ) -> None:
        """Add a world. Any figure that you leave out is filled in for you."""
        typed = _as_strings(**figures, hex=hex, sector=sector, description=description, notes=notes)
        await self.play(interaction, partial(world_editing.add_world, typed_name=name, typed=typed, hidden=hidden))

    @command(gm=True)
    async def roll(self, interaction: Interaction) -> None:
        """Roll a subsector: 8 by 10 hexes of named worlds."""
        await self.play(interaction, subsectors.roll_subsector)

    @command(name="set", gm=True)
    @describe(name="Which world. Default: the one that the ship is at.", rename="A new name.", **_WORLD_DESCRIPTIONS)
    @autocomplete(name=suggest.world, **_WORLD_SUGGESTERS)
    @options(options_of(Figures))
    async def set_(
        self,
        interaction: Interaction,
        name: Name | None = None,
        *,
        hex: Name | None = None,
        sector: Name | None = None,
        description: Prose | None = None,
        notes: Prose | None = None,
        hidden: bool | None = None,
        rename: Name | None = None,
        **figures: Any,
    ) -> None:
        """Change a world. Later imports keep what you set."""
        typed = _as_strings(**figures, hex=hex, sector=sector, description=description, notes=notes)
        move = partial(world_editing.change_world, typed_name=name, typed=typed, hidden=hidden, rename=rename)
        await self.play(interaction, move)

    @command(gm=True)
    @autocomplete(name=suggest.species, world=suggest.world)
    async def lifeform(
        self,
        interaction: Interaction,
        name: Name,
        volume: Volume | None = None,
        value: Value | None = None,
        dangerous: bool | None = None,
        remove: bool = False,
        world: Name | None = None,
    ) -> None:
        """Add a species to a world, or change or remove one.

        Args:
            name: A listed species, or one of your own.
            volume: The size of one specimen, in m³.
            value: What one is worth.
            dangerous: Whether it fights back.
            remove: Take it off the world's list instead.
            world: Default: the one that the ship is at.
        """
        traits = without_none(cubic_metres=volume, value=value, dangerous=dangerous)
        move = partial(world_editing.edit_species, typed_world=world, typed_name=name, traits=traits, remove=remove)
        await self.play(interaction, move)

    @command(gm=True)
    @autocomplete(name=suggest.site, world=suggest.world)
    @options(options_of(RingOptions))
    async def site(
        self,
        interaction: Interaction,
        name: Name,
        at: Name | None = None,
        hidden: bool | None = None,
        city: bool | None = None,
        remove: bool = False,
        world: Name | None = None,
        **ring: Any,
    ) -> None:
        """Name a place on a world, or change or remove one.

        Args:
            name: The place's name. Call it Starport to say where the world's starport is.
            at: Coordinates such as 59Nx64W, or here.
            hidden: Whether it is hidden from players.
            city: Whether it is a large city, with teleport booths.
            remove: Remove it instead.
            world: Default: the one that the ship is at.
        """
        move = partial(
            world_editing.edit_site,
            typed_world=world,
            typed_name=name,
            at=at,
            hidden=hidden,
            city=city,
            remove=remove,
            ring=RingOptions(**ring),
        )
        await self.play(interaction, move)

    @command(gm=True)
    @autocomplete(name=suggest.world)
    async def go(self, interaction: Interaction, name: Name) -> None:
        """Put the ship and party in orbit of a world, whatever they were doing.

        Args:
            name: Which world.
        """
        await self.play(interaction, partial(world_editing.go_to_world, typed_name=name))

    @command(gm=True)
    @autocomplete(name=suggest.world)
    async def remove(self, interaction: Interaction, name: Name) -> None:
        """Remove a world.

        Args:
            name: Which world.
        """
        await self.play(interaction, partial(world_editing.remove_world, typed_name=name))

    @command(name="show")
    @autocomplete(name=suggest.world)
    async def show_(self, interaction: Interaction, name: Name | None = None) -> None:
        """See a world's profile and orbital survey.

        Args:
            name: Default: the one that the ship is at.
        """
        await self.show(interaction, partial(replies.world_card, name=name))

    @command(name="import", gm=True)
    @autocomplete(sector=suggest.sector)
    async def import_(self, interaction: Interaction, file: discord.Attachment, sector: Name = "") -> None:
        """Add or update worlds from a file.

        Args:
            file: A Traveller Map sector, a Sectors Without Number export, a spreadsheet or a Markdown table.
            sector: The map to put them on. Default: the one that the file names, or else the ship's.
        """

        async def work(request: Request) -> PrivateCard:
            await self.game.check_access(request)
            upload = Upload(file.filename, await download(file), sector)
            report, played = await world_import.import_worlds(self.game, request, upload)
            assert request.campaign_id
            card = files.world_report(request.campaign_id, report, played)
            if played and played.state and new_campaign.needs_game(played.state.public):
                card = screen.add_agenda(card, request.campaign_id, played.state)
            return card

        await self.answer_privately(interaction, work, slow=True)

    @command(name="map", gm=True)
    @autocomplete(name=suggest.world)
    async def map_(
        self,
        interaction: Interaction,
        name: Name | None = None,
        reroll: bool = False,
        remove: bool = False,
        file: discord.Attachment | None = None,
    ) -> None:
        """See or change a world's map. One is rolled if it has none.

        Args:
            name: Default: the one that the ship is at.
            reroll: Roll a new map in place of this one.
            remove: Remove the map, so that the world is a blank grid.
            file: Your own picture, twice as wide as it is tall. It does not affect travel.
        """

        async def work(request: Request) -> PrivateCard:
            await self.game.check_access(request)
            upload = await download(file) if file else None
            return await maps.world_map_card(self.game, request, name, reroll, remove, upload)

        await self.answer_privately(interaction, work, slow=True)
