"""Taking the buttons that can no longer be pressed off an old card."""

import logging
from collections.abc import Collection
from typing import Any

import discord
from discord import ui

from bot.cards.card import verb_of
from bot.cards.verbs import Verb
from bot.discord_io.send import FAILURES

log = logging.getLogger(__name__)


def _is_spent(item: ui.Item[Any], live: Collection[str]) -> bool:
    control = getattr(item, "custom_id", None) or ""
    return verb_of(control) in (Verb.OFFER, Verb.PICK) and control not in live


async def remove(message: discord.Message, live: Collection[str]) -> None:
    """Edit a public card. The new one is already out, so a failure here costs nothing and is only logged."""
    view = (ui.LayoutView if message.flags.components_v2 else ui.View).from_message(message, timeout=None)
    spent = [item for item in view.walk_children() if _is_spent(item, live)]
    if not spent:
        return
    for item in spent:
        row = item.parent
        if not isinstance(row, ui.ActionRow):
            view.remove_item(item)
        elif not row.remove_item(item).children and isinstance(row.parent, ui.Container):
            row.parent.remove_item(row)
    for gallery in (item for item in view.walk_children() if isinstance(item, ui.MediaGallery)):
        for picture in gallery.items:  # the signature in its query expires, and without one Discord signs it afresh
            picture.media = picture.media.url.partition("?")[0]
    view.stop()
    try:
        await message.edit(view=view, allowed_mentions=discord.AllowedMentions.none())
    except FAILURES as error:
        log.info("Could not tidy an old card: %s", type(error).__name__)
