"""`/recap`: what the reader has missed, and what is wanted of them."""

from collections.abc import Iterator

from discord import ButtonStyle

from bot import markup
from bot.cards.card import PAGE_LENGTH, Colour, Control, PrivateCard, control_id, take_page
from bot.cards.public import awaiting, status
from bot.cards.verbs import Verb
from bot.game.view import View
from bot.store.records import PublicRecord
from bot.store.story import Story
from rules.core import Voice, counted, strong

Key = tuple[int, int]  # a turn, which counts no secret move, and the place of a line among its lines


_MOST_NOTES = 3


def _lines(record: PublicRecord) -> list[str]:
    lead = [strong(title) for title in record.said(Voice.TITLE)[:1]]
    events = [note for note in record.notes if note.voice in (Voice.EVENT, Voice.STORY)]
    together = " · ".join(filter(None, [*lead, " ".join(note.text for note in events)]))
    if record.said(Voice.DETAIL, Voice.STORY) or len(together) > 600:
        return [*map(markup.line, lead), *map(markup.voiced, events)]
    return [markup.line(together)] if together else []


def _told(story: Story, start: Key, until_turn: int | None, notes: dict[int, int]) -> Iterator[tuple[Key, str]]:
    """The story's lines. Each turn with a note for a player goes into `notes` as it is reached."""
    for turn, _, record in story.onward(start[0]):
        if until_turn and turn >= until_turn:
            return
        if record.note_for:
            notes[turn] = record.note_for
        yield from (((turn, place), text) for place, text in enumerate(_lines(record)) if (turn, place) >= start)


def _missed_from(view: View, story: Story, reader: int) -> int:
    """Just after the reader's last move in the story, or the start of a trip that is the latest thing played."""
    since = story.last_played_by(reader) + 1
    return min(since, view.public.set_out_on or since)


def _wanted(*, has_choice: bool, unread: int, is_awaited: bool) -> str:
    lines = []
    if has_choice:
        lines.append("**A choice is waiting for you.**")
    if unread:
        lines.append(f"**You have {counted(unread, 'unread note')} from the GM.**")
    if not (lines or is_awaited):
        lines.append("**Nothing is waiting for you.**")
    return "\n".join(lines)


def recap(
    view: View,
    story: Story,
    reader: int,
    start: Key | None = None,
    until_turn: int | None = None,
    *,
    is_awaited: bool = False,
) -> PrivateCard:
    """A page of the story, by default from where the reader left off."""
    title = "The story so far" if start else "While you were away"
    start = start or (_missed_from(view, story, reader), 0)
    notes: dict[int, int] = {}
    lines, onward, _ = take_page(_told(story, start, until_turn, notes))
    onward = onward or ((until_turn, 0) if until_turn else None)
    turning = []
    if start[1] or next(story.backward(start[0]), None):
        turning.append(Control(control_id(view.campaign_id, Verb.EARLIER, start[0] + bool(start[1])), "Earlier"))
    if onward:
        turning.append(Control(control_id(view.campaign_id, Verb.RECAP, *onward), "More"))
    theirs = any(reader in wait.owners for wait in view.waits)
    unread = story.unread_notes(reader)
    wanted = _wanted(has_choice=theirs, unread=len(unread), is_awaited=is_awaited)
    on_this_page = [turn for turn, user in reversed(notes.items()) if user == reader and turn not in unread]
    offered = [*unread, *on_this_page][:_MOST_NOTES]
    for number, turn in enumerate(offered, 1):
        label = f"Read your note ({number} of {len(offered)})" if len(offered) > 1 else "Read your note"
        style = ButtonStyle.primary if turn in unread else ButtonStyle.secondary
        turning.append(Control(control_id(view.campaign_id, Verb.READ, turn), label, style))
    blocks = [
        "\n".join(
            [
                markup.heading(title),
                *status.aims(view),
                *(lines or ["Nothing has happened since your last move."]),
            ]
        ),
        "\n".join([wanted, *map(markup.line, status.whereabouts(view.public)[:1]), *awaiting.awaited(view)]).strip()[
            :700
        ],
    ]
    rows = [turning, *awaiting.controls(view, spare=theirs)]
    return PrivateCard(blocks, rows, Colour.WAITING if theirs or unread else Colour.PLAIN)


def earlier(view: View, story: Story, reader: int, before_turn: int) -> PrivateCard:
    """The page that ends just before this turn."""
    first = before_turn
    length = 0
    for turn, _, record in story.backward(before_turn):
        length += sum(len(text) + 1 for text in _lines(record))
        if length > PAGE_LENGTH and first != before_turn:
            break
        first = turn
    return recap(view, story, reader, (first, 0), before_turn)
