"""The only module that sends anything. A private card is ephemeral, or it is not sent at all."""

import asyncio
import io
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any

import aiohttp
import discord
from discord import ui

from bot import markup
from bot.cards.card import Alert, Card, Control, Form, PrivateCard, PublicCard, Reply, note
from bot.discord_io import permissions
from rules.core import PROSE_LENGTH, shorten

log = logging.getLogger(__name__)
MOST_TEXT, MOST_COMPONENTS = 3900, 40
_MOST_PLAIN_TEXT, _MOST_PLAIN_ROWS = 2000, 5
_ALREADY_ACKNOWLEDGED = 40060
_DROPPED = (aiohttp.ClientError, OSError)
FAILURES = (discord.HTTPException, *_DROPPED)
_NO_FILES = "-# I cannot attach the {} here: I need the Attach Files permission."
_NOT_POSTED = (
    "I could not post the card here, though anything that you changed is saved. {} `/status` shows where things stand."
)


def _item(control: Control) -> ui.Item[Any]:
    if not control.options:
        return ui.Button(custom_id=control.id, label=markup.bare(control.label, 80), style=control.style)
    options = [
        discord.SelectOption(
            value=each.value, label=markup.bare(each.label, 100), description=markup.bare(each.description, 100) or None
        )
        for each in control.options
    ]
    placeholder = markup.bare(control.label, 150)
    return ui.Select(
        custom_id=control.id,
        placeholder=placeholder,
        options=options,
        min_values=control.picks,
        max_values=control.picks,
    )


def _packed(rows: Sequence[list[Control]], room: int, most_rows: int = MOST_COMPONENTS) -> list[list[Control]]:
    """Five buttons or one menu to a row. If they cannot all fit, the last control is the one that is sure to stay."""
    packed: list[list[Control]] = []
    for row in rows:
        buttons = [control for control in row if not control.options]
        packed += [buttons[start : start + 5] for start in range(0, len(buttons), 5)]
        packed += [[control] for control in row if control.options]
    while sum(len(row) + 1 for row in packed) > room or len(packed) > most_rows:
        del packed[-2]
    return packed


def message(card: Card, *, can_attach: bool = True) -> dict[str, Any]:
    """A card as discord.py's arguments. Only a post in the channel needs a permission to attach files."""
    blocks, files = [block for block in card.blocks if block], card.files if can_attach else []
    if card.files and not can_attach:
        blocks.append(_NO_FILES.format("map" if card.files[0].alt else "file"))
    items: list[ui.Item[Any]] = []
    room = MOST_TEXT
    for block in blocks:
        if room > 1:
            if items:
                items.append(ui.Separator(visible=False))
            items.append(ui.TextDisplay(shorten(block, room)))
        room -= len(block)
    for file in files:
        url = f"attachment://{file.name}"
        items.append(
            ui.MediaGallery(discord.MediaGalleryItem(url, description=file.alt[:1024])) if file.alt else ui.File(url)
        )
    view = ui.LayoutView(timeout=None)
    items += [ui.ActionRow(*map(_item, row)) for row in _packed(card.rows, MOST_COMPONENTS - 1 - len(items))]
    view.add_item(ui.Container(*items, accent_colour=card.colour))
    view.stop()  # presses are routed by their ids, so discord.py has nothing to remember
    return {
        "view": view,
        "files": [
            discord.File(io.BytesIO(file.content), file.name, description=file.alt[:1024] or None) for file in files
        ],
        "allowed_mentions": discord.AllowedMentions.none(),
    }


def _plain_message(alert: Alert) -> dict[str, Any]:
    view = ui.View(timeout=None)
    for number, row in enumerate(_packed(alert.rows, MOST_COMPONENTS, _MOST_PLAIN_ROWS)):
        for item in map(_item, row):
            item.row = number
            view.add_item(item)
    view.stop()
    pinged = discord.AllowedMentions(everyone=False, roles=False, users=list(map(discord.Object, alert.pings)))
    return {"content": shorten(alert.text, _MOST_PLAIN_TEXT), "view": view, "allowed_mentions": pinged}


def _modal(form: Form) -> ui.Modal:
    modal = ui.Modal(title=markup.bare(form.title.partition("…")[0], 45), custom_id=form.id)
    for number, box in enumerate(form.fields):
        text: ui.TextInput[Any] = ui.TextInput(
            custom_id=str(number),
            default=box.value or None,
            placeholder=markup.bare(box.hint, 100) or None,
            required=box.required,
            max_length=PROSE_LENGTH if box.is_prose else 400,
            style=discord.TextStyle.paragraph if box.is_prose else discord.TextStyle.short,
        )
        modal.add_item(ui.Label(text=box.label, component=text))
    modal.stop()
    return modal


def _arguments(said: Card | Alert, *, can_attach: bool = True) -> dict[str, Any]:
    return _plain_message(said) if isinstance(said, Alert) else message(said, can_attach=can_attach)


async def post(client: discord.Client, channel_id: int, said: PublicCard | Alert, *, can_attach: bool) -> None:
    """Post in a channel, with no interaction to answer."""
    await client.get_partial_messageable(channel_id).send(**_arguments(said, can_attach=can_attach))


async def _sent(request: Callable[[], Awaitable[object]]) -> bool:
    """Make a request, and once more if the connection drops. Returns whether Discord took it."""
    for retrying in (False, True):
        try:
            await request()
            return True
        except discord.HTTPException as error:
            if retrying and error.code == _ALREADY_ACKNOWLEDGED:  # the first try arrived after all
                return True
            log.warning("Discord refused an answer: %s", error)
            break
        except _DROPPED as error:
            log.warning("The connection dropped during an answer: %s", type(error).__name__)
    return False


class Conversation:
    """The answers to one interaction. Trouble in reaching Discord is logged, and never raised."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self.interaction = interaction
        self.acknowledged = False
        self.expired = False  # Discord would not take a deferral, so the user has seen the command fail
        self.has_posted = False  # a public card has gone out whole
        self._placeholder = False
        self._deferring = asyncio.Lock()

    async def defer(self, *, private: bool = True) -> None:
        """A placeholder's audience can never be changed, so it is private unless the answer is known to be public."""
        async with self._deferring:
            if not (self.acknowledged or self.expired):
                deferred = await _sent(partial(self.interaction.response.defer, ephemeral=private, thinking=True))
                self.acknowledged, self._placeholder, self.expired = deferred, deferred, not deferred

    async def _answer(self, said: Card | Alert, *, private: bool) -> bool:
        if isinstance(said, Card) and said.files:  # an upload can take longer than Discord waits for a first response
            await self.defer(private=private)
        if self._placeholder:
            self._placeholder = False
            return await _sent(partial(self._fill_placeholder, said))
        if self.acknowledged:
            return await _sent(lambda: self.interaction.followup.send(ephemeral=private, **_arguments(said)))
        if not self.expired:
            respond = self.interaction.response.send_message
            self.acknowledged = await _sent(lambda: respond(ephemeral=private, **_arguments(said)))
        return self.acknowledged

    async def _fill_placeholder(self, said: Card | Alert) -> None:
        arguments = _arguments(said)
        await self.interaction.edit_original_response(attachments=arguments.pop("files", []), **arguments)

    async def whisper(self, card: PrivateCard) -> bool:
        """Returns whether it arrived."""
        return await self._answer(card, private=True)

    async def reply(self, reply: Reply, *, discreet: bool) -> None:
        """`discreet` keeps the typed options from the table, which a public first response would show them."""
        if reply.form and not self.acknowledged:
            self.acknowledged = await _sent(partial(self.interaction.response.send_modal, _modal(reply.form)))
        elif reply.form:
            await self.whisper(note("That took too long for Discord to open the form. Try it again."))
        elif reply.public is None:
            await self.whisper(reply.private or note("Done."))
        elif discreet or self._placeholder:
            await self.whisper(reply.private or note("Done. The card is below."))
            await self._announce(reply.public, discreet=discreet)
        else:
            await self._announce(reply.public, discreet=False)
            if reply.private:
                await self.whisper(reply.private)

    async def _announce(self, card: PublicCard, *, discreet: bool) -> None:
        """An answer needs no permissions. Failing that the move is still saved, so the table should hear of it."""
        interaction = self.interaction
        assert interaction.channel_id
        for said in card.messages:
            if not discreet and await self._answer(said, private=False):
                continue
            try:
                can_attach = interaction.app_permissions.attach_files
                await post(interaction.client, interaction.channel_id, said, can_attach=can_attach)
            except FAILURES as error:
                log.warning("Could not post: %s", type(error).__name__)
                why = (
                    permissions.advice(interaction)
                    if isinstance(error, discord.Forbidden)
                    else "Discord did not take it."
                )
                await self.whisper(note(_NOT_POSTED.format(why)))
                return
        self.has_posted = True
