"""Turning the bot's cards, alerts and forms into discord.py's objects. The bare lengths here are Discord's limits."""

import io
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

import discord
from discord import ui

from bot import markup
from bot.cards.card import Alert, Card, Control, Form
from bot.discord_io.command_links import CommandIds, with_links
from rules.campaign import MAX_FIELD_LENGTH, MenuOption, short_hash
from rules.core import abridged, bold, cut_prose, shorten, unmarked

MAX_TEXT = 3900  # characters
MAX_COMPONENTS = 40
MAX_LABEL = 38  # a phone cuts a longer label, though Discord accepts it
_MAX_CAPTIONS = 900  # characters, of all the text beside one card's buttons
_MAX_PLAIN_TEXT = 2000  # an alert is a plain message, which has lower limits than a card
_MAX_PLAIN_ROWS = 5
_HASH_SUFFIX = re.compile("~[0-9a-f]+$")
_NO_FILES = "-# I cannot attach the {} here: I need the Attach Files permission."


def _make_option(option: MenuOption) -> discord.SelectOption:
    description = markup.plain_label(option.description, 100) or None
    return discord.SelectOption(
        value=option.value, label=markup.plain_label(option.label, 100), description=description
    )


def _label_and_caption(button: Control) -> tuple[str, str]:
    """Return a button's label, and the Markdown to show beside it: whatever the label has no room for."""
    name = markup.plain_label(button.label, markup.LONGEST_LINE)
    terms = unmarked(button.terms)
    whole = f"{name} ({terms})" if terms else name
    if len(whole) <= MAX_LABEL:
        return whole, ""
    if len(name) <= MAX_LABEL:
        return name, markup.line(terms)
    return abridged(name, MAX_LABEL), markup.line(f"{bold(name)} ({terms})" if terms else bold(name))


def _caption(control: Control) -> str:
    return "" if control.options else _label_and_caption(control)[1]


def _make_component(control: Control) -> ui.Item[Any]:
    if not control.options:
        return ui.Button(custom_id=control.id, label=_label_and_caption(control)[0], style=control.style)
    return ui.Select(
        custom_id=control.id,
        placeholder=markup.plain_label(control.label, 150),
        options=list(map(_make_option, control.options)),
        min_values=control.picks,
        max_values=control.picks,
    )


def _with_one_highlight(rows: Sequence[list[Control]]) -> list[list[Control]]:
    """Remove the highlight from all buttons but the first, since a card can join several sets of buttons."""
    extras = [control for row in rows for control in row if control.style is discord.ButtonStyle.primary][1:]
    plain = discord.ButtonStyle.secondary
    return [[replace(control, style=plain) if control in extras else control for control in row] for row in rows]


def _pack_rows(rows: Sequence[list[Control]], *, has_sections: bool) -> list[list[Control]]:
    """Lay out five buttons or one menu to a row. With `has_sections`, a button with a caption gets its own row."""
    packed: list[list[Control]] = []
    for row in _with_one_highlight(rows):
        buttons = [control for control in row if not control.options]
        for is_section, group in groupby(buttons, lambda button: has_sections and bool(_caption(button))):
            run = list(group)
            width = 1 if is_section else 5
            packed += [run[start : start + width] for start in range(0, len(run), width)]
        packed += [[control] for control in row if control.options]
    return packed


def _make_row(row: list[Control]) -> ui.Item[Any]:
    if caption := _caption(row[0]):
        return ui.Section(caption, accessory=_make_component(row[0]))
    return ui.ActionRow(*map(_make_component, row))


def _card_rows(card: Card, max_components: int) -> list[list[Control]]:
    """Lay out a card's controls. If there are too many, drop rows from the end, but keep the last."""
    rows = _pack_rows(card.rows, has_sections=True)
    while len(rows) > 1:
        captions = list(filter(None, (_caption(row[0]) for row in rows)))
        components = len(rows) + sum(map(len, rows)) + len(captions)  # a row and a caption each count as one
        if components <= max_components and sum(map(len, captions)) <= _MAX_CAPTIONS:
            break
        del rows[-2]
    return rows


def card_arguments(card: Card, command_ids: CommandIds, *, can_attach: bool = True) -> dict[str, Any]:
    """Return discord.py's arguments for a card. Without `can_attach`, a footnote replaces its files."""
    blocks = [block for block in card.blocks if block]
    files = card.files if can_attach else []
    blocks += [file.caption for file in files if file.caption]
    if card.files and not can_attach:
        blocks.append(_NO_FILES.format("map" if card.files[0].alt else "file"))  # only pictures have alt text
    rows = _card_rows(card, MAX_COMPONENTS - 2 * len(blocks) - len(files) - 1)  # gaps and the container count too
    items: list[ui.Item[Any]] = []
    characters_left = MAX_TEXT - sum(len(_caption(row[0])) for row in rows)
    for block in with_links(blocks, command_ids, characters_left):
        if characters_left > 1:
            if items:
                items.append(ui.Separator(visible=False))
            items.append(ui.TextDisplay(cut_prose(block, characters_left)))
        characters_left -= len(block)
    for file in files:
        url = f"attachment://{file.name}"
        items.append(
            ui.MediaGallery(discord.MediaGalleryItem(url, description=file.alt[:1024])) if file.alt else ui.File(url)
        )
    items += map(_make_row, rows)
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(*items, accent_colour=card.colour))
    view.stop()  # presses are routed by their ids, so discord.py has nothing to remember
    uploads = [discord.File(io.BytesIO(file.content), file.name, description=file.alt[:1024] or None) for file in files]
    return {"view": view, "files": uploads, "allowed_mentions": discord.AllowedMentions.none()}


def _alert_arguments(alert: Alert, command_ids: CommandIds) -> dict[str, Any]:
    """Return discord.py's arguments for an alert. A plain message has no sections, so captions end its text."""
    rows = _pack_rows(alert.rows, has_sections=False)
    del rows[_MAX_PLAIN_ROWS - 1 : -1]
    captioned = [control for row in rows for control in row if _caption(control)]
    captions = "".join(f"\n{markup.small(' · '.join(filter(None, (each.label, each.terms))))}" for each in captioned)
    captions = shorten(captions, _MAX_CAPTIONS)
    view = ui.View(timeout=None)
    for number, row in enumerate(rows):
        for item in map(_make_component, row):
            item.row = number
            view.add_item(item)
    view.stop()
    pinged = discord.AllowedMentions(everyone=False, roles=False, users=list(map(discord.Object, alert.pings)))
    max_length = _MAX_PLAIN_TEXT - len(captions)
    (text,) = with_links([alert.text], command_ids, max_length)
    return {"content": cut_prose(text, max_length) + captions, "view": view, "allowed_mentions": pinged}


def make_modal(form: Form) -> ui.Modal:
    """Build a form's modal. Phones cache a form's text by its id, so the id gets a hash of the initial text."""
    defaults_hash = short_hash(repr([field.value for field in form.fields]))
    modal = ui.Modal(title=markup.plain_label(form.title, 45), custom_id=f"{form.id}~{defaults_hash}")
    for number, field in enumerate(form.fields):
        # Discord silently cuts a paste to fit. So allow prose the maximum, and let the rules refuse what is too long.
        length = MAX_FIELD_LENGTH if field.has_lines else field.length
        text: ui.TextInput[Any] = ui.TextInput(
            custom_id=str(number),
            default=field.value[:length] or None,
            placeholder=markup.plain_label(field.hint, 100) or None,
            required=field.required,
            max_length=length,
            style=discord.TextStyle.paragraph if field.has_lines else discord.TextStyle.short,
        )
        modal.add_item(ui.Label(text=field.label, component=text))
    if form.upload:
        modal.add_item(ui.Label(text=form.upload, component=ui.FileUpload(custom_id="file", required=False)))
    modal.stop()
    return modal


def form_id(custom_id: str) -> str:
    """Return the id of a submitted form, without the hash that `make_modal` added."""
    return _HASH_SUFFIX.sub("", custom_id)


def send_arguments(content: Card | Alert, command_ids: CommandIds, *, can_attach: bool = True) -> dict[str, Any]:
    if isinstance(content, Alert):
        return _alert_arguments(content, command_ids)
    return card_arguments(content, command_ids, can_attach=can_attach)
