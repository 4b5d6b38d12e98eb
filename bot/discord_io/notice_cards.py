"""Sending a GM their pending notices as private cards, after the reply to their command."""

import logging
from functools import partial

from discord import ButtonStyle

from bot import markup
from bot.cards.card import Colour, Control, PrivateCard, Verb, control_id, text_card
from bot.cards.gm import files
from bot.discord_io import permissions
from bot.discord_io.send import Conversation
from bot.game import notices, transfer
from bot.game.notices import MAX_ROLLS_SHOWN, Notice
from bot.game.service import Game
from bot.store.people import Reason
from rules.core import Refusal, bold, moment, shorten, unmarked

log = logging.getLogger(__name__)

_MAX_PROPOSALS_SHOWN = 5
_WHY_PAUSED = {
    Reason.FAULT: "something went wrong on my side. Whoever hosts the bot can find the details in its log.",
    Reason.LOCKED: "its thread is locked.",
    Reason.NOT_IN_THREAD: f"I cannot get into its thread. {permissions.PRIVATE_THREAD_HELP}",
    Reason.FORBIDDEN: (
        "I have lost the permission to post there (View Channel, and Send Messages or Send Messages in Threads)."
    ),
}


async def send_pending(game: Game, user_id: int, conversation: Conversation, reply: PrivateCard | None) -> None:
    """Send a user their notices, leaving out whatever the private `reply` to their command has just shown."""
    shown = "\n".join(reply.blocks) if reply else ""
    try:
        await notices.deliver(game, user_id, partial(_send_notice, game, conversation, shown))
    except Exception:  # the command itself has been answered, and the notice is kept for the next command
        log.exception("Could not deliver a notice")


async def _send_notice(game: Game, conversation: Conversation, shown: str, notice: Notice) -> bool:
    """Send one notice, and return whether it arrived whole. If a campaign lost its channel, attach its export."""
    if notice.reason is Reason.ROLLED:
        return not notice.rolls or await conversation.send_private(_rolls_card(notice))
    if notice.reason is Reason.PROPOSED:
        is_known = all(markup.line(line) in shown for line in notice.proposals)
        return is_known or await conversation.send_private(_proposals_card(notice))
    if notice.reason is not Reason.ORPHANED:
        return await conversation.send_private(_paused_card(notice))
    card = _orphaned_card(notice)
    try:
        card.files = files.export_attachments(await transfer.export_by_id(game, notice.campaign_id))
    except Refusal as refusal:
        card.blocks[-1] = markup.line(f"I could not export it this time. {refusal}")
        card.rows = []
    return await conversation.send_private(card) and bool(card.files)


def _rolls_card(notice: Notice) -> PrivateCard:
    lines = [shorten(unmarked(words), 600) for words in reversed(notice.rolls[:MAX_ROLLS_SHOWN])]
    more = ["`/gm screen` has the earlier ones."] if len(notice.rolls) > MAX_ROLLS_SHOWN else []
    return text_card("\n".join([bold(f"Secret rolls by players in {notice.name}"), *lines, *more]), Colour.SECRET)


def _proposals_card(notice: Notice) -> PrivateCard:
    heading = bold(f"Players are waiting for your ruling in {notice.name}")
    hint = f"To answer, use `/status` in that campaign's channel, and press {bold('Rule it…')}"
    return text_card("\n".join([heading, *notice.proposals[-_MAX_PROPOSALS_SHOWN:], hint]), Colour.SECRET)


def _paused_card(notice: Notice) -> PrivateCard:
    return text_card(
        f"Deadlines, reminders and automatic travel in {bold(notice.name)} were paused, because "
        f"{_WHY_PAUSED[notice.reason]} The pause ends when someone next plays there, and `/recap` shows anything "
        "that could not be posted.",
        Colour.WAITING,
    )


def _orphaned_card(notice: Notice) -> PrivateCard:
    erased = f" It will be erased {moment(notice.erase_at)}." if notice.erase_at else ""
    card = text_card(
        f"{bold(notice.name)} cannot be played, because its channel is gone or I am no longer in its server.{erased} "
        "Until then, `/campaign export` in any channel sends you a copy of it.",
        Colour.WAITING,
    )
    card.blocks.append(markup.line("To carry on somewhere else, give the first attached file to `/campaign import`."))
    # Campaign id 0 lets the button work in any channel.
    card.rows = [[Control(control_id(0, Verb.ERASE, notice.campaign_id), "Erase it now", ButtonStyle.danger)]]
    return card
