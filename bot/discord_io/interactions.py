"""Reading a Discord interaction: who sent it, what they typed into a form, and the files that they attached."""

from collections.abc import Iterator, Mapping
from typing import Any

import discord

from bot.discord_io import send
from bot.game.session import Request
from bot.importers import adventure_text
from bot.importers.parsing import MAX_FILE_BYTES, mebibytes
from rules.core import NAME_LENGTH, Refusal, clean, shorten


async def download(file: discord.Attachment) -> bytes:
    """Return an attachment's bytes. Refuse one that is empty or too large."""
    if file.size > MAX_FILE_BYTES:
        raise Refusal(
            f"That file is over {mebibytes(MAX_FILE_BYTES)}, which is the limit. Split it, and import each part."
        )
    if not file.size:
        raise Refusal("That file is empty. Save it again, and attach the new copy.")
    try:
        return await file.read()
    except send.NETWORK_ERRORS:
        raise Refusal("I could not download that file from Discord. Attach it again.") from None


async def download_adventure(file: discord.Attachment) -> bytes:
    """Return the bytes of an attached adventure, which has a lower size limit than other files."""
    adventure_text.require_small(file.size, file.filename)
    return await download(file)


def form_attachment(interaction: discord.Interaction) -> discord.Attachment | None:
    data: Mapping[str, Any] = interaction.data or {}
    files = data.get("resolved", {}).get("attachments", {}).values()
    return next((discord.Attachment(data=file, state=interaction.client._connection) for file in files), None)


def display_name(user: discord.abc.User) -> str:
    """Return a user's name, cleaned and shortened so that it is safe to store."""
    return shorten(clean(user.display_name), NAME_LENGTH) or user.name


def request_of(interaction: discord.Interaction) -> Request:
    channel = interaction.channel
    return Request(
        id=interaction.id,
        guild_id=interaction.guild_id or 0,
        channel_id=interaction.channel_id or 0,
        parent_id=channel.parent_id if isinstance(channel, discord.Thread) else None,
        user_id=interaction.user.id,
        user_name=display_name(interaction.user),
        manages_server=interaction.permissions.manage_guild,
    )


def form_fields(component: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield the id and text of each field in a submitted form, however deeply it is nested."""
    if "custom_id" in component and "value" in component:
        yield component["custom_id"], component["value"] or ""
    for child in (*component.get("components", ()), *filter(None, [component.get("component")])):
        yield from form_fields(child)
