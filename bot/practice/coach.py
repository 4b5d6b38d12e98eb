"""Posts the practice game's advice, and its closing words. No scene is played when a crew gives up a job."""

from contextlib import suppress
from typing import Any

import discord

from bot import markup
from bot.cards.card import Colour, PublicCard
from bot.discord_io import send
from bot.discord_io.interactions import request_of
from bot.discord_io.responder import Responder, Work
from bot.game.service import NoCampaign
from bot.game.session import Session
from bot.practice import adventure


async def say(client: discord.Client, channel_id: int, text: str) -> None:
    card = PublicCard([markup.lines(text)], colour=Colour.PLAIN)
    await send.post(client, channel_id, card, can_attach=False, nonce=None)


def _has_job_ended(session: Session) -> bool:
    return bool(session.campaign.snapshot.state.secret.story.ended)


class CoachingResponder(Responder):
    """Answers as usual, and adds the closing words once, when the first job has ended in any way."""

    _has_closed = False

    async def answer(self, interaction: discord.Interaction, work: Work, **options: Any) -> None:
        await super().answer(interaction, work, **options)
        request = request_of(interaction)
        with suppress(NoCampaign):
            if await self.game.read(request, _has_job_ended) and not self._has_closed:
                self._has_closed = True
                await say(interaction.client, request.channel_id, adventure.ENDING)
