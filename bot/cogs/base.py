"""What the cogs share: the way to the game, and kinds of option."""

from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.discord_io import send
from bot.discord_io.responder import Responder
from bot.importers.parsing import LARGEST_FILE, mebibytes
from bot.scheduler import Scheduler
from rules.core.refusal import Refusal
from rules.core.text import Word

Name = Range[str, 1, 100]
Text = Range[str, 1, 400]


class Cog(commands.Cog):
    def __init__(self, responder: Responder, scheduler: Scheduler) -> None:
        self.responder, self.scheduler, self.game = responder, scheduler, responder.game
        self.answer, self.play = responder.answer, responder.play
        self.change, self.show = responder.change, responder.show


class Terms(app_commands.Transformer):
    """A choice among a rulebook's terms, shown as words rather than as names with underscores."""

    def __init__(self, kind: type[Word]) -> None:
        self.kind = kind

    @property
    def choices(self) -> list[Choice[Any]]:
        return [Choice(name=word.words, value=word.value) for word in self.kind]

    async def transform(self, interaction: discord.Interaction, value: str, /) -> Word:
        return self.kind(value)


def given(**options: Any) -> dict[str, Any]:
    return {name: value for name, value in options.items() if value is not None}


async def download(file: discord.Attachment) -> bytes:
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
