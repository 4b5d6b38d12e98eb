"""The `/scene` commands, with which a GM writes, lists, plays, removes and imports single scenes."""

from functools import partial
from typing import Any

import discord
from discord import Interaction
from discord.app_commands import autocomplete
from discord.ext import commands

from bot.cards.card import PrivateCard, Reply
from bot.cards.gm import files, scene_list
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, Prose, command, options
from bot.discord_io.interactions import download
from bot.game import moves
from bot.game.session import Request, Session
from bot.importers import adventure_text, scene_sheets
from rules.campaign import Play
from rules.campaign.scenes import editing, narration
from rules.campaign.scenes.syntax import COMMAND_OPTIONS, SceneOptions


class SceneCog(
    Cog, commands.GroupCog, name="scene", description="Prepared scenes, which play at a place or time that you choose."
):
    @command(gm=True)
    @autocomplete(name=suggest.single_scene, at=suggest.place, world=suggest.world, creatures=suggest.species)
    @options(COMMAND_OPTIONS)
    async def add(self, interaction: Interaction, name: Name, text: Prose | None = None, **given: Any) -> None:
        """Write a scene, or change one. It plays once, at the place or time that you give.

        Args:
            name: The scene's name, which only GMs see.
            text: What the players are told. Leave it out to open a form, which has more options.
        """

        def move(play: Play) -> None:
            prose, choices = adventure_text.split_choices(text) if text else (None, [])
            editing.add(play, name, prose, SceneOptions(**given), choices)

        async def open_form(request: Request) -> Reply:
            await self.game.play(request, move)  # saves the scene first, so that the form can edit it
            return Reply(form=await self.game.read(request, partial(scene_list.form, name=name)))

        if text:
            await self.play(interaction, move)
        else:
            await self.answer(interaction, open_form)

    @command(name="list", gm=True)
    async def list_(self, interaction: Interaction) -> None:
        """See the scenes that are still to come, and those that have been played."""
        await self.show(interaction, scene_list.card)

    @command(name="play", gm=True)
    @autocomplete(name=suggest.scene)
    async def play_(self, interaction: Interaction, name: Name) -> None:
        """Play a scene now, without waiting for its place or time.

        Args:
            name: Which scene.
        """
        await self.play(interaction, partial(narration.play_scene, name=name))

    @command(gm=True)
    @autocomplete(name=suggest.single_scene)
    async def remove(self, interaction: Interaction, name: Name) -> None:
        """Remove a scene.

        Args:
            name: Which scene.
        """
        await self.play(interaction, partial(editing.remove, name=name))

    @command(name="import", gm=True)
    async def import_(self, interaction: Interaction, file: discord.Attachment) -> None:
        """Add or update scenes from a spreadsheet.

        Args:
            file: CSV, TSV, xlsx or Markdown. Its columns are name, text and a scene's options.
        """

        async def work(request: Request) -> PrivateCard:
            await self.game.check_access(request)
            parsed = await self.game.import_workers.run(partial(scene_sheets.read, await download(file)))

            def write(session: Session) -> PrivateCard:
                result = editing.ImportResult(problems=list(parsed.problems))
                moves.make_move(session, partial(editing.import_rows, rows=parsed.rows, result=result))
                return files.scene_report(result, parsed.warnings)

            return await self.game.change(request, write)

        await self.answer_privately(interaction, work, slow=True)
