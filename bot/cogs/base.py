"""What the cogs share: the way to the game, and downloading a file."""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import discord
from discord.ext import commands

from bot.discord_io import send
from bot.discord_io.responder import Responder, request_of
from bot.game.service import Game
from bot.game.session import Session
from bot.importers.parsing import LARGEST_FILE, mebibytes
from bot.scheduler import Scheduler
from rules.core import Refusal

T = TypeVar("T")


class Cog(commands.Cog):
    def __init__(self, responder: Responder, scheduler: Scheduler) -> None:
        self.responder = responder
        self.scheduler = scheduler
        self.game = responder.game
        self.answer = responder.answer
        self.play = responder.play
        self.change = responder.change
        self.show = responder.show
        self.tell = responder.tell


async def look(interaction: discord.Interaction, work: Callable[[Session], T]) -> T:
    """Read the campaign from outside a cog, as autocomplete and an option's reader must."""
    game: Game = cast(Any, interaction.client).game
    return await game.look(request_of(interaction), work)


async def download(file: discord.Attachment) -> bytes:
    """An attachment's bytes, unless it is empty or too large."""
    if file.size > LARGEST_FILE:
        raise Refusal(
            f"That file is over {mebibytes(LARGEST_FILE)}, which is the limit. Split it, and import each part."
        )
    if not file.size:
        raise Refusal("That file is empty. Save it again, and attach the new copy.")
    try:
        return await file.read()
    except send.FAILURES:
        raise Refusal("Discord would not give me that file. Attach it again.") from None
