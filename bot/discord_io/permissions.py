"""The permissions that the bot needs in a channel, and what to tell users when it lacks them."""

import discord

from rules.core import join_words

NEEDED = discord.Permissions(view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True)
PRIVATE_THREAD_HELP = "I can post in a private thread only as a member. Mention me in it to add me."
_LABELS = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "attach_files": "Attach Files",
}


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(application_id, permissions=NEEDED, scopes=("bot", "applications.commands"))


def _missing_labels(interaction: discord.Interaction) -> list[str]:
    unneeded = "send_messages" if isinstance(interaction.channel, discord.Thread) else None
    granted = interaction.app_permissions
    return [label for name, label in _LABELS.items() if name != unneeded and not getattr(granted, name)]


def _in_private_thread(interaction: discord.Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


def posting_warning(interaction: discord.Interaction) -> str:
    """Return a warning if something would keep the bot from posting in this channel later, or an empty string."""
    # A private thread is in the bot's cache only if the bot is a member of it.
    cached_thread = interaction.guild and interaction.guild.get_thread(interaction.channel_id or 0)
    if _in_private_thread(interaction) and not cached_thread:
        return f"Reminders and the GM's announcements cannot be posted here yet. {PRIVATE_THREAD_HELP}"
    if missing := _missing_labels(interaction):
        noun = "permission" if len(missing) == 1 else "permissions"
        return (
            f"Ask a server manager to give me the {join_words(missing)} {noun} in this channel. Until then, what I "
            "post by myself, such as a reminder or the result of a deadline, may be missing or have no map."
        )
    return ""


def advice_after_refused_post(interaction: discord.Interaction) -> str:
    # Lacking Attach Files cannot be the cause, since the bot then posts without its files.
    missing = [label for label in _missing_labels(interaction) if label != _LABELS["attach_files"]]
    if _in_private_thread(interaction) and not missing:
        return PRIVATE_THREAD_HELP
    return (
        f"I need {join_words(missing)} here." if missing else "Check that I have View Channel and Send Messages here."
    )
