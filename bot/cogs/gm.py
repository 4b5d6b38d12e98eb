"""`/gm`. Every answer is private first, because the options may hold secrets."""

from functools import partial

import discord
from discord import Interaction
from discord.app_commands import Range, Transform, autocomplete, command
from discord.ext import commands

from bot.cards import replies
from bot.cards.card import Reply
from bot.cards.gm import files, screen
from bot.cogs import suggest
from bot.cogs.base import Cog, Name, Terms, Text, download
from bot.game import own_tables, queued_dice, reveals, undo
from bot.game.session import Request
from rules.campaign.encounters import exploring
from rules.campaign.setup import corrections
from rules.campaign.setup.corrections import Corrections
from rules.core.refusal import Refusal
from rules.systems.starflight.terms import Front, Terrain


class Gm(Cog, commands.GroupCog, name="gm", description="Behind the GM's screen."):
    @command()
    async def screen(self, interaction: Interaction, page: Range[int, 1, 200] = 1) -> None:
        """GM: the secret state, and the secret rolls, newest first.

        Args:
            page: Higher pages go further back.
        """
        await self.show(interaction, partial(screen.overview, page=page))

    @command()
    @autocomplete(roll=suggest.roll)
    async def dice(self, interaction: Interaction, roll: Name, faces: Range[str, 1, 1000]) -> None:
        """GM: choose what a roll will show next.

        Args:
            roll: Its name, such as hourly.
            faces: One for each die, such as 27 33 70, or 3 4 for one 2D throw. Or none.
        """
        await self.change(
            interaction, partial(queued_dice.queue_dice, typed_roll=roll, typed_faces=faces), discreet=True
        )

    @command()
    async def undo(self, interaction: Interaction, reroll: bool = False) -> None:
        """GM: take back the last move.

        Args:
            reroll: Roll its dice afresh. Otherwise they come up the same again.
        """
        await self.change(interaction, partial(undo.undo, reroll=reroll), discreet=True)

    @command()
    async def redo(self, interaction: Interaction) -> None:
        """GM: reverse the latest undo, until the next move is made."""
        await self.change(interaction, undo.redo, discreet=True)

    @command(name="set")
    @autocomplete(
        party_at=suggest.known_place,
        ship_at=suggest.known_place,
        cargo=suggest.stock,
        mineral=suggest.mineral,
        damage=suggest.component,
    )
    async def set_(
        self,
        interaction: Interaction,
        fuel: Range[int, 0, 100] | None = None,
        reserve: Range[int, 0, 5] | None = None,
        hit_points: Range[int, 0, 1_000_000] | None = None,
        minutes_left: Range[int, 1, 120_000] | None = None,
        terrain: Transform[Terrain, Terms(Terrain)] | None = None,
        weather: Transform[Front, Terms(Front)] | None = None,
        party_at: Name | None = None,
        ship_at: Name | None = None,
        au: Range[float, 0, 100_000] | None = None,
        light_years: Range[float, 0, 100_000] | None = None,
        recall_vehicle: bool | None = None,
        clock_hours: Range[float, 0, 1_000_000] | None = None,
        batteries: Range[int, 0, 1000] | None = None,
        cargo: Name | None = None,
        amount: Range[float, 0, 1_000_000] | None = None,
        mineral: Name | None = None,
        value: Range[int, 0, 10**9] | None = None,
        damage: Name | None = None,
        hits: Range[int, 0, 100] | None = None,
    ) -> None:
        """GM: correct any figure. The table is told.

        Args:
            fuel: Percent in the vehicle's tank.
            reserve: Percent in its reserve.
            hit_points: The vehicle's.
            minutes_left: Of the trip under way.
            terrain: The terrain in force.
            weather: The weather in force. The temperature decides between rain and snow.
            party_at: Move the party to a site or coordinates.
            ship_at: Land the ship at a site or coordinates.
            au: Put ship and party this far out in the system.
            light_years: Put ship and party this far off in deep space.
            recall_vehicle: Bring a parked vehicle to the party.
            clock_hours: Game hours since the campaign began.
            batteries: Large batteries, for a personal teleporter.
            cargo: Something in the hold. Give amount too.
            amount: How many of that cargo, or how many m³.
            mineral: A mineral to price. Give value too.
            value: That mineral's worth, in MU a m³.
            damage: A part of the ship. Give hits too.
            hits: Unrepaired hits on that part.
        """
        new = Corrections(
            fuel=fuel,
            reserve=reserve,
            hit_points=hit_points,
            minutes_left=minutes_left,
            terrain=terrain,
            weather=weather,
            party_at=party_at,
            ship_at=ship_at,
            au=au,
            light_years=light_years,
            recall_vehicle=recall_vehicle,
            clock_hours=clock_hours,
            batteries=batteries,
            cargo=cargo,
            amount=amount,
            mineral=mineral,
            value=value,
            damage=damage,
            hits=hits,
        )
        await self.play(interaction, partial(corrections.correct, new=new), discreet=True)

    @command()
    @autocomplete(roll=suggest.secret_roll)
    async def reveal(self, interaction: Interaction, roll: Name | None = None) -> None:
        """GM: show the table a secret roll.

        Args:
            roll: The latest of this name, such as hourly or blind. Without it, pick from a menu.
        """

        async def latest(request: Request) -> Reply:
            assert roll
            return await replies.to_move(self.game, await reveals.reveal_latest(self.game, request, roll))

        if roll:
            await self.answer(interaction, latest, discreet=True)
        else:
            await self.show(interaction, screen.reveal_menu)

    @command()
    async def force(self, interaction: Interaction) -> None:
        """GM: after a failed piloting check, arm an encounter that Stealth cannot avoid."""
        await self.play(interaction, exploring.force, discreet=True)

    @command()
    async def hold(self, interaction: Interaction, on: bool | None = None, reason: Text = "") -> None:
        """GM: pause play and its deadlines, or lift the pause.

        Args:
            on: Default: the opposite of how it is.
            reason: What the table is told.
        """
        await self.change(interaction, partial(queued_dice.hold, on=on, reason=reason), discreet=True)

    @command()
    @autocomplete(name=suggest.table)
    async def table(
        self, interaction: Interaction, name: Name, file: discord.Attachment | None = None, reset: bool = False
    ) -> None:
        """GM: download a table, or replace it for this campaign.

        Args:
            name: Which table. With a file, a new name makes a d66 encounter table.
            file: Your edited copy, as CSV, TSV or xlsx.
            reset: Go back to the standard table.
        """

        async def replace(request: Request) -> Reply:
            assert file
            if reset:
                raise Refusal("Give either a `file` or `reset`, not both.")
            return await replies.to_move(
                self.game, await own_tables.replace_table(self.game, request, name, await download(file))
            )

        if file:
            await self.answer(interaction, replace, discreet=True, slow=True)
        elif reset:
            await self.play(interaction, partial(own_tables.reset_table, typed=name), discreet=True)
        else:
            await self.show(interaction, lambda session: files.table(own_tables.table_named(session, name)))
