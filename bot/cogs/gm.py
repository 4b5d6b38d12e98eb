"""The `/gm` commands."""

from functools import partial
from typing import Any

import discord
from discord import Interaction
from discord.app_commands import Range, autocomplete
from discord.ext import commands

from bot.cards import forms, replies
from bot.cards.card import Reply
from bot.cards.gm import files, screen
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, Prose, Text, command, options
from bot.discord_io.interactions import display_name, download
from bot.game import history, moves, own_tables, rolling, undo
from bot.game.session import Request, Session
from rules.campaign import Actor
from rules.campaign.encounters import exploring
from rules.campaign.scenes import rulings
from rules.campaign.scenes.definition import SceneForm
from rules.campaign.setup import configuring, corrections
from rules.campaign.setup.corrections import Corrections
from rules.core import Refusal, options_of


def _recipient(user: discord.User | None) -> Actor | None:
    return Actor(user.id, display_name(user), is_gm=False) if user else None


class GmCog(Cog, commands.GroupCog, name="gm", description="Behind the GM's screen."):
    @command(gm=True)
    async def screen(self, interaction: Interaction, page: Range[int, 1, 200] = 1) -> None:
        """See what is hidden from players, and the secret rolls, newest first.

        Args:
            page: Higher pages go further back.
        """
        await self.show(interaction, partial(screen.overview, page=page))

    @command(gm=True)
    async def say(self, interaction: Interaction, text: Prose | None = None, to: discord.User | None = None) -> None:
        """Narrate. Your words go into the recap and the journal.

        Args:
            text: What to say. Without it, a form opens, which also takes choices and effects.
            to: Send it as a private note to this player.
        """

        def open_form(session: Session) -> Reply:
            form = forms.for_narration(session, to.id, display_name(to)) if to else forms.for_narration(session)
            return Reply(form=form)

        if text:
            await self.play(interaction, partial(rulings.rule, form=SceneForm(text), to=_recipient(to)))
        else:
            await self.answer(interaction, partial(self.game.read, work=open_form))

    @command(gm=True)
    @autocomplete(roll=suggest.roll)
    async def dice(self, interaction: Interaction, roll: Name, faces: Range[str, 1, 1000]) -> None:
        """Decide in advance what the dice will show for a roll.

        Args:
            roll: Which roll to set, such as hourly.
            faces: A number for each die, such as 3 4 for a 2D roll. Type none to clear what you set earlier.
        """
        await self.change(interaction, partial(rolling.queue_dice, typed_roll=roll, typed_faces=faces))

    @command(gm=True)
    async def undo(self, interaction: Interaction, reroll: bool = False) -> None:
        """Take back the last move.

        Args:
            reroll: Roll its dice afresh. Otherwise they come up the same again.
        """
        await self.change(interaction, partial(undo.undo, reroll=reroll))

    @command(gm=True)
    async def redo(self, interaction: Interaction) -> None:
        """Reverse the latest undo, until the next move is made."""
        await self.change(interaction, undo.redo)

    @command(name="set", gm=True)
    @autocomplete(party_at=suggest.known_place, ship_at=suggest.known_place)
    @autocomplete(cargo=suggest.stock, mineral=suggest.mineral, damage=suggest.component)
    @options(options_of(Corrections))
    async def set_(self, interaction: Interaction, **figures: Any) -> None:
        """Correct any figure. The players are told of the change."""
        await self.play(interaction, partial(corrections.correct, new=Corrections(**figures)))

    @command(gm=True)
    @autocomplete(roll=suggest.secret_roll)
    async def reveal(self, interaction: Interaction, roll: Name | None = None, to: discord.User | None = None) -> None:
        """Show the players a roll that was made in secret.

        Args:
            roll: A kind of roll, such as hourly, to show the latest one. Leave it out to pick from a menu.
            to: Show it to this player alone.
        """
        if roll:
            await self.change(interaction, partial(history.reveal_latest, typed=roll, to=_recipient(to)))
        else:
            await self.show(interaction, partial(screen.reveal_menu, to=to.id if to else 0))  # 0 is everyone

    @command(gm=True)
    async def force(self, interaction: Interaction) -> None:
        """On a trip whose piloting check failed, make one encounter happen despite Stealth."""
        await self.play(interaction, exploring.force_encounter)

    @command(gm=True)
    async def hold(self, interaction: Interaction, on: bool | None = None, reason: Text = "") -> None:
        """Pause play and its deadlines, or lift the pause.

        Args:
            on: True pauses play, and false resumes it. Leave it out to switch between the two.
            reason: The reason for the pause, which the players see.
        """
        pause = partial(configuring.pause, on=on, reason=reason)
        await self.change(interaction, lambda session: moves.make_move(session, pause, aside=True))  # not undoable

    @command(gm=True)
    @autocomplete(name=suggest.table)
    async def table(
        self, interaction: Interaction, name: Name, file: discord.Attachment | None = None, reset: bool = False
    ) -> None:
        """Download one of the game's tables, or upload your own version for this campaign.

        Args:
            name: Which table. To add an encounter table of your own, give a new name and a file.
            file: Your edited copy, as CSV, TSV or xlsx.
            reset: Go back to the standard table.
        """

        async def replace_table(request: Request) -> Reply:
            assert file
            if reset:
                raise Refusal("Give either a `file` or `reset`, not both.")
            played = await own_tables.replace_table(self.game, request, name, await download(file))
            return await replies.move_reply(self.game, played)

        if file:
            await self.answer(interaction, replace_table, slow=True)
        elif reset:
            await self.play(interaction, partial(own_tables.reset_table, typed=name))
        else:
            await self.show(interaction, lambda session: files.table_card(own_tables.find_table(session, name)))
