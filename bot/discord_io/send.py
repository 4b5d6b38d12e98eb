"""The only module that sends anything to Discord. A private card is ephemeral, or it is not sent at all."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Collection, Iterator, Mapping
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from http import HTTPStatus
from typing import Any, cast

import aiohttp
import discord
from discord import ui

from bot import markup
from bot.cards.card import Alert, Card, Form, PrivateCard, PublicCard, Reply, Verb, text_card, verb_of
from bot.discord_io import permissions
from bot.discord_io.command_links import CommandIds
from bot.discord_io.messages import make_modal, send_arguments
from bot.store.outbox import Post

log = logging.getLogger(__name__)
_ALREADY_ACKNOWLEDGED = 40060  # this and the next three are Discord's error codes
_BLOCKED_BY_AUTOMOD = 200_000
_INVALID_TOKEN = 50027
_THREAD_ARCHIVED = 50083
_NOT_THE_MESSAGES_FAULT = (_ALREADY_ACKNOWLEDGED, _INVALID_TOKEN, _THREAD_ARCHIVED)
_CONNECTION_ERRORS = (aiohttp.ClientError, OSError)
NETWORK_ERRORS = (discord.HTTPException, *_CONNECTION_ERRORS)
_FILE_REFUSED = "-# Discord would not take the {} that goes with this."
_CARD_REFUSED = (
    "Discord would not take my message, but the game is saved. `/recap` tells you what happened, and "
    "`/status` shows what you can do now."
)
_NOT_POSTED = (
    "I could not post the card here. {} Anything that you changed is saved, and `/status` shows where things stand."
)


class _Result(Enum):
    ACCEPTED = auto()
    ALREADY_ANSWERED = auto()
    REJECTED = auto()  # Discord will never accept the message as it is
    FAILED = auto()  # for a reason other than the message's content


def _is_rejection(error: discord.HTTPException) -> bool:
    if error.code in _NOT_THE_MESSAGES_FAULT:
        return False
    too_large = HTTPStatus.REQUEST_ENTITY_TOO_LARGE
    return error.status in (HTTPStatus.BAD_REQUEST, too_large) or error.code == _BLOCKED_BY_AUTOMOD


def _with_fallbacks(message: Card | Alert) -> Iterator[Card | Alert]:
    """Yield a message, and then plainer versions to try if Discord rejects it."""
    yield message
    if isinstance(message, Card) and message.files:
        footnote = _FILE_REFUSED.format("map" if message.files[0].alt else "file")
        yield replace(message, blocks=[*message.blocks, footnote], files=[])
    pings = message.pings if isinstance(message, Alert) else []
    yield Alert(" ".join([*map(markup.mention, pings), _CARD_REFUSED]), pings)


def _command_ids(client: discord.Client) -> CommandIds:
    ids: CommandIds = cast(Any, client).command_ids
    return ids


async def post(
    client: discord.Client, channel_id: int, message: PublicCard | Alert, *, can_attach: bool, nonce: str | None
) -> None:
    """Post in a channel, with no interaction to answer. Raise only errors that a later attempt might avoid."""
    channel = client.get_partial_messageable(channel_id)
    nonce_argument: dict[str, Any] = {"nonce": nonce} if nonce else {}
    for version in _with_fallbacks(message):
        try:
            await channel.send(**nonce_argument, **send_arguments(version, _command_ids(client), can_attach=can_attach))
            return
        except discord.HTTPException as error:
            if not _is_rejection(error):
                raise
            log.warning("Discord refused a post: %s", error)


async def _try_request(request: Callable[[], Awaitable[object]]) -> _Result:
    """Make a request, and once more if the connection drops. discord.py has already retried any server error."""
    for _ in range(2):
        try:
            await request()
            return _Result.ACCEPTED
        except discord.HTTPException as error:
            if error.code == _ALREADY_ACKNOWLEDGED:
                return _Result.ALREADY_ANSWERED
            log.warning("Discord refused an answer: %s", error)
            return _Result.REJECTED if _is_rejection(error) else _Result.FAILED
        except _CONNECTION_ERRORS as error:
            log.warning("The connection dropped during an answer: %s", type(error).__name__)
    return _Result.FAILED


class Conversation:
    """Sends the replies to one interaction. A failure to reach Discord is logged, and never raised."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self._arguments = partial(send_arguments, command_ids=_command_ids(interaction.client))
        self.acknowledged = False  # Discord has had a first response, which may be a deferral
        self.expired = False  # Discord would not take a deferral, so the user has seen the command fail
        self.has_posted = False  # every message of a public card has been sent
        self.unposted: tuple[Post, int] | None = None  # a card that failed, and how many of its messages were sent
        self._has_placeholder = False  # a deferral shows "thinking", and waits to be filled
        self._is_placeholder_private = False
        self._may_have_answered = False  # an earlier first response seemed to fail, but may have arrived
        self._deferring = asyncio.Lock()

    async def _respond(self, request: Callable[[], Awaitable[object]]) -> _Result:
        """Make the first response. "Already answered" after a retry means that the first try arrived after all."""
        result = await _try_request(request)
        if result is _Result.ALREADY_ANSWERED and not self._may_have_answered:
            result = _Result.ACCEPTED
        self._may_have_answered |= result is _Result.FAILED
        self.acknowledged = result in (_Result.ACCEPTED, _Result.ALREADY_ANSWERED)
        return result

    async def defer(self, *, private: bool = True) -> None:
        """Ask Discord to wait, which shows a placeholder. Whether that is private cannot be changed later."""
        async with self._deferring:
            if not (self.acknowledged or self.expired):
                result = await self._respond(partial(self.interaction.response.defer, ephemeral=private, thinking=True))
                self.expired = not self.acknowledged
                self._has_placeholder = result is _Result.ACCEPTED
                self._is_placeholder_private = private

    async def _fill_placeholder(self, message: Card | Alert) -> _Result:
        async def edit() -> None:
            contents = self._arguments(message)
            await self.interaction.edit_original_response(attachments=contents.pop("files", []), **contents)

        result = await _try_request(edit)
        self._has_placeholder = result is not _Result.ACCEPTED
        return result

    async def _close_public_placeholder(self) -> None:
        if self._has_placeholder and not self._is_placeholder_private:
            await self._fill_placeholder(Alert("-# The result is in a separate message.", []))

    async def _send(self, message: Card | Alert, *, private: bool) -> _Result:
        if isinstance(message, Card) and message.files:  # an upload can outlast the time for a first response
            await self.defer(private=private)
        if self._has_placeholder:
            if private != self._is_placeholder_private:  # any reply would fill the placeholder, for the wrong audience
                return _Result.FAILED
            return await self._fill_placeholder(message)
        if self.expired:
            return _Result.FAILED
        if not self.acknowledged:
            respond = self.interaction.response.send_message
            result = await self._respond(lambda: respond(ephemeral=private, **self._arguments(message)))
            if result is not _Result.ALREADY_ANSWERED:
                return result
        return await _try_request(lambda: self.interaction.followup.send(ephemeral=private, **self._arguments(message)))

    async def _send_best_version(self, message: Card | Alert, *, private: bool) -> Card | Alert | None:
        """Send the fullest version of a message that Discord will accept, and return that version."""
        for version in _with_fallbacks(message):
            result = await self._send(version, private=private)
            if result is not _Result.REJECTED:
                return version if result is _Result.ACCEPTED else None
        return None

    async def send_private(self, card: PrivateCard) -> bool:
        """Send a private card, and return whether all of it arrived."""
        await self._close_public_placeholder()
        return await self._send_best_version(card, private=True) is card

    async def reply(self, reply: Reply, *, discreet: bool) -> None:
        """Send a reply. If `discreet`, the first response is private, since a public one shows the typed options."""
        if reply.form:
            await self._open_form(reply.form)
        elif reply.public is None:
            await self.send_private(reply.private or text_card("Done."))
        elif discreet or self._has_placeholder:
            await self.send_private(reply.private or text_card("Done. Everyone can see the result below."))
            await self._send_public(reply.public, discreet=discreet)
        else:
            await self._send_public(reply.public, discreet=False)
            if reply.private:
                await self.send_private(reply.private)

    async def _open_form(self, form: Form) -> None:
        if self.acknowledged:
            await self.send_private(text_card("That took too long for Discord to open the form. Try it again."))
            return
        result = await self._respond(partial(self.interaction.response.send_modal, make_modal(form)))
        if result is not _Result.ACCEPTED:
            await self.send_private(text_card("Discord would not open the form. Try it again."))

    async def _send_public(self, card: PublicCard, *, discreet: bool) -> None:
        """Send a public card as an answer, which needs no permissions, or failing that as a post in the channel."""
        interaction = self.interaction
        assert interaction.channel_id
        for part, message in enumerate(card.messages):
            nonce = card.post.nonce(part) if card.post else None
            # A follow-up takes no nonce, so it can arrive twice if retried. A post in the channel is safer.
            is_follow_up = self.acknowledged and not self._has_placeholder
            prefer_channel_post = nonce and is_follow_up and not permissions.posting_warning(interaction)
            if not (discreet or prefer_channel_post) and await self._send_best_version(message, private=False):
                continue
            await self._close_public_placeholder()
            can_attach = interaction.app_permissions.attach_files
            try:
                await post(interaction.client, interaction.channel_id, message, can_attach=can_attach, nonce=nonce)
            except NETWORK_ERRORS as error:
                # A follow-up needs no permission, and shows no typed options once there has been a first response.
                can_follow_up = isinstance(error, discord.Forbidden) and self.acknowledged
                if not (can_follow_up and await self._send_best_version(message, private=False)):
                    await self._report_unposted(error, card, part)
                    return
        self.has_posted = True

    async def _report_unposted(self, error: Exception, card: PublicCard, sent: int) -> None:
        log.warning("Could not post: %s", type(error).__name__)
        is_forbidden = isinstance(error, discord.Forbidden)
        advice = permissions.advice_after_refused_post(self.interaction) if is_forbidden else "Discord rejected it."
        if card.post:
            self.unposted = (card.post, sent)
            advice += " I will keep trying."
        await self.send_private(text_card(_NOT_POSTED.format(advice)))


def _is_stale(item: ui.Item[Any], live_ids: Collection[str]) -> bool:
    custom_id = getattr(item, "custom_id", None) or ""
    return verb_of(custom_id) in (Verb.BUTTON, Verb.PICK) and custom_id not in live_ids


async def update_pressed_card(
    interaction: discord.Interaction, message: discord.Message, new_card: PublicCard | None
) -> None:
    """Remove a pressed card's stale buttons and clear its menus. A failure costs little, so it is only logged.

    After a menu pick the card is always edited. Otherwise the line would stay picked, and could not be picked again.
    """
    data: Mapping[str, Any] = interaction.data or {}
    was_picked = bool(data.get("values"))
    replacement = None if message.flags.ephemeral else new_card
    view = (ui.LayoutView if message.flags.components_v2 else ui.View).from_message(message, timeout=None)
    live_ids = {control.id for row in replacement.rows for control in row} if replacement else None
    stale = [] if live_ids is None else [item for item in view.walk_children() if _is_stale(item, live_ids)]
    if not (was_picked or stale):
        return
    for item in stale:
        row = item.parent
        if isinstance(row, ui.Section) and isinstance(row.parent, ui.Container):
            row.parent.remove_item(row)
        elif not isinstance(row, ui.ActionRow):
            view.remove_item(item)
        elif not row.remove_item(item).children and isinstance(row.parent, ui.Container):
            row.parent.remove_item(row)
    for gallery in (item for item in view.walk_children() if isinstance(item, ui.MediaGallery)):
        for picture in gallery.items:  # drop the URL's signature, which expires, so that Discord signs it again
            picture.media = picture.media.url.partition("?")[0]
    view.stop()
    contents: dict[str, Any] = {"view": view, "allowed_mentions": discord.AllowedMentions.none()}
    try:
        if message.flags.ephemeral or not interaction.app_permissions.view_channel:  # only a follow-up can edit it
            await interaction.followup.edit_message(message.id, **contents)
        else:
            await message.edit(**contents)
    except NETWORK_ERRORS as error:
        log.info("Could not tidy an old card: %s", type(error).__name__)
