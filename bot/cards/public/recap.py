"""The `/recap` card, which tells what the reader has missed in one page, and the pages of the full story behind it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from enum import IntEnum, auto
from itertools import islice

from discord import ButtonStyle

from bot import markup
from bot.cards.card import PAGE_LENGTH, Colour, Control, PrivateCard, Verb, control_id, take_page
from bot.cards.public import awaiting, logbook, status
from bot.game.session import View
from bot.store.records import PublicRecord
from bot.store.story import Story, Turn
from rules.campaign import PublicState
from rules.campaign.scenes.state import SceneChoice
from rules.core import Note, Voice, bold, count_of
from rules.core.text import cut_prose

Key = tuple[int, int]  # where a page starts: a turn (secret moves are not counted), and a line's index in that turn
_TOLD = (Voice.EVENT, Voice.STORY)
_MAX_NOTE_BUTTONS = 3
_MAX_TURNS_READ = 200  # so that a newcomer's recap of a long campaign is no slower than anyone else's
_CARD_LENGTH = 2900  # characters, which leaves room in the message for the text beside its buttons
_MIN_STORY_LENGTH = 600
_MAX_QUESTION_LENGTH = 1200
_MAX_PROSE_LENGTH = 500  # of each passage, when the story has to be cut
_WAS_CUT = "-# These are the main events. **More detail** has the rest."


class Importance(IntEnum):
    """When the story has to be cut, its notes are kept in this order."""

    MAJOR = auto()  # such as a job's end, a wound or an arrival
    SCENE = auto()  # prose, what the crew answered, and what came of it
    ROUTINE = auto()


def _move_lines(record: PublicRecord) -> list[str]:
    """Return a move's lines for the recap. A short move is run together as one line."""
    title = [bold(text) for text in record.texts(Voice.TITLE)[:1]]
    events = [note for note in record.notes if note.voice in _TOLD]
    one_line = " · ".join(filter(None, [*title, " ".join(note.text for note in events)]))
    if record.texts(Voice.DETAIL, Voice.STORY) or len(one_line) > 600:
        return [*map(markup.line, title), *map(markup.note_line, events)]
    return [markup.line(one_line)] if one_line else []


def _length(lines: Sequence[str]) -> int:
    return sum(len(text) + 1 for text in lines)


def _importance(note: Note, *, is_in_scene: bool) -> Importance:
    if note.is_major:
        return Importance.MAJOR
    return Importance.SCENE if is_in_scene or note.voice is Voice.STORY else Importance.ROUTINE


def _ranked_notes(records: Sequence[PublicRecord]) -> list[tuple[int, int]]:
    """Return the notes to keep as indexes of a record and of its note: the most important first, then the newest.

    Routine notes are left out unless there is nothing else to tell.
    """
    ranked: dict[Importance, list[tuple[int, int]]] = {importance: [] for importance in Importance}
    for move, record in enumerate(records):
        # The move after a scene is the crew's answer to it. A move with detail is a summary of many hours' travel.
        is_near_prose = any(near.texts(Voice.STORY) for near in records[max(0, move - 1) : move + 1])
        is_scene = is_near_prose and not record.texts(Voice.DETAIL)
        for index, note in enumerate(record.notes):
            if note.voice in _TOLD:
                ranked[_importance(note, is_in_scene=is_scene)].append((move, index))
    main_events = ranked[Importance.MAJOR][::-1] + ranked[Importance.SCENE][::-1]
    return main_events or ranked[Importance.ROUTINE][::-1]


def _shortened(note: Note) -> Note:
    return replace(note, text=cut_prose(note.text, _MAX_PROSE_LENGTH)) if note.voice is Voice.STORY else note


def _main_events(records: Sequence[PublicRecord], max_length: int) -> list[str]:
    """Return as much of the story as fits, in the order in which it happened. Titles, such as an hour's, are cut."""
    kept: dict[tuple[int, int], str] = {}
    up_to_prose = None  # the notes kept so far, without any results of a scene whose prose is not among them
    for move, index in _ranked_notes(records):
        note = records[move].notes[index]
        text = markup.note_line(_shortened(note))
        max_length -= _length([text])
        if max_length < 0:
            kept = up_to_prose or kept
            break
        kept[move, index] = text
        if note.voice is Voice.STORY:
            up_to_prose = dict(kept)
    return [kept[key] for key in sorted(kept)]


def _without_open_question(record: PublicRecord, public: PublicState) -> PublicRecord:
    """Return a record without the prose of a scene whose choice is open, since the card ends with that."""
    subjects = [choice.subject for choice in public.choices]
    asked = tuple(subject.question for subject in subjects if isinstance(subject, SceneChoice) and subject.question)
    notes = [note for note in record.notes if not (note.voice is Voice.STORY and note.text.endswith(asked))]
    return replace(record, notes=notes)


def _summary(public: PublicState, missed: Sequence[Turn], max_length: int) -> tuple[list[str], bool]:
    """Return the story of the turns that the reader missed, and whether it had to be cut."""
    if not any(_move_lines(turn.record) for turn in missed):
        return ["Nothing has happened since your last move."], False
    records = [_without_open_question(turn.record, public) for turn in missed]
    lines = [text for record in records for text in _move_lines(record)]
    if _length(lines) <= max_length and len(missed) < _MAX_TURNS_READ:
        return lines, False
    return [*_main_events(records, max_length), _WAS_CUT], True


def _first_missed_turn(view: View, story: Story, reader: int) -> int:
    """Return the turn after the reader's last move, or the start of the latest trip if that is earlier."""
    since = story.last_played_by(reader) + 1
    return min(since, view.public.set_out_on or since)  # `set_out_on` is 0 if no trip is recent


def _waiting_for_reader(*, has_choice: bool, has_voted: bool, unread: int, is_awaited: bool) -> list[str]:
    lines = []
    if unread:
        lines.append(f"**You have {count_of(unread, 'unread note')} from the GM.**")
    if has_choice:
        lines.append("**A choice is waiting for you.**")
    elif has_voted:
        lines.append("**You have voted, and the vote is still open.**")
    return lines if lines or is_awaited else ["**Nothing is waiting for you.**"]


def _earlier_button(view: View, story: Story, start: Key) -> list[Control]:
    turn, index = start
    if not (index or next(story.before_turn(turn), None)):
        return []
    return [Control(control_id(view.campaign_id, Verb.EARLIER, turn + bool(index)), "Earlier")]


def _note_buttons(view: View, unread: list[int], on_this_page: list[int]) -> list[Control]:
    """Return buttons for the turns on which the GM passed the reader a note: the unread first, then the newest."""
    turns = [*unread, *(turn for turn in reversed(on_this_page) if turn not in unread)][:_MAX_NOTE_BUTTONS]
    buttons = []
    for number, turn in enumerate(turns, 1):
        label = f"Read your note ({number} of {len(turns)})" if len(turns) > 1 else "Read your note"
        style = ButtonStyle.primary if turn in unread else ButtonStyle.secondary
        buttons.append(Control(control_id(view.campaign_id, Verb.READ, turn), label, style))
    return buttons


def card(view: View, story: Story, reader: int, *, is_awaited: bool = False) -> PrivateCard:
    """Return what the reader has missed, ending with any open question. `is_awaited` means that a GM has tasks due."""
    voted_in = {choice.id for choice in view.public.choices if reader in choice.answered_by}
    has_choice = any(reader in wait.owners and wait.choice_id not in voted_in for wait in view.waits)
    unread = story.unread_notes(reader)
    header = [markup.heading("While you were away"), *status.goal_lines(view)]
    footer = [
        markup.line(status.whereabouts(view.public)[0].removeprefix(status.last_trip_prefix(view.public))),
        *_waiting_for_reader(
            has_choice=has_choice, has_voted=bool(voted_in), unread=len(unread), is_awaited=is_awaited
        ),
        *awaiting.waiting_lines(view, max_chars=_MAX_QUESTION_LENGTH),
    ]
    start = (_first_missed_turn(view, story, reader), 0)
    missed = list(islice(story.from_turn(start[0], oldest_first=False), _MAX_TURNS_READ))[::-1]
    lines, was_cut = _summary(view.public, missed, max(_MIN_STORY_LENGTH, _CARD_LENGTH - _length(header + footer)))
    buttons = _earlier_button(view, story, start)
    if was_cut:
        buttons.append(Control(control_id(view.campaign_id, Verb.RECAP, *start), "More detail"))
    buttons += _note_buttons(view, unread, [turn.number for turn in missed if turn.record.note_for == reader])
    rows = [buttons, *awaiting.table_controls(view, logbook.button(view), show_all=has_choice)]
    colour = Colour.WAITING if has_choice or unread else Colour.PLAIN
    return PrivateCard(["\n".join(header + lines), "\n".join(footer)], rows, colour)


def page(view: View, story: Story, reader: int, start: Key, until_turn: int | None = None) -> PrivateCard:
    """Return a page of the full story. It ends before `until_turn`, if that is given."""
    note_turns = []

    def story_lines() -> Iterator[tuple[Key, str]]:
        for turn, _, record in story.from_turn(start[0]):
            if until_turn and turn >= until_turn:
                return
            if record.note_for == reader:
                note_turns.append(turn)
            keyed = (((turn, index), text) for index, text in enumerate(_move_lines(record)))
            yield from ((key, text) for key, text in keyed if key >= start)

    lines, next_key, _ = take_page(story_lines())
    buttons = _earlier_button(view, story, start)
    if next_key := next_key or ((until_turn, 0) if until_turn else None):
        buttons.append(Control(control_id(view.campaign_id, Verb.RECAP, *next_key), "More"))
    buttons += _note_buttons(view, story.unread_notes(reader), note_turns)
    text = "\n".join([markup.heading("The story so far"), *(lines or ["There is no more to tell."])])
    return PrivateCard([text], [buttons], Colour.PLAIN)


def earlier_page(view: View, story: Story, reader: int, before_turn: int) -> PrivateCard:
    """Return the page that ends just before this turn."""
    first_turn = before_turn
    length = 0
    for turn, _, record in story.before_turn(before_turn):
        length += _length(_move_lines(record))
        if length > PAGE_LENGTH and first_turn != before_turn:
            break
        first_turn = turn
    return page(view, story, reader, (first_turn, 0), before_turn)
