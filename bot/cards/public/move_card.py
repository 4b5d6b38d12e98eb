"""The public card that reports a move, with its pings and its full log. A gauge is a line such as fuel or purse."""

import re
from collections.abc import Sequence
from itertools import groupby

from bot import markup
from bot.cards.card import Alert, Colour, Control, PrivateCard, PublicCard, Verb, control_id, paginate
from bot.cards.public import awaiting, logbook, status
from bot.game.session import View
from bot.store.records import PublicRecord
from rules.campaign import Choice, PublicState, buttons, describe_tasks
from rules.campaign.encounters.state import Find
from rules.campaign.memory import recording
from rules.campaign.scenes import jobs, proposals
from rules.campaign.scenes.state import SceneChoice
from rules.core import Note, Voice, bold, count_of, unmarked
from rules.systems.starflight.trip import Ending

_TOLD = (Voice.COLOUR, Voice.EVENT, Voice.STORY)
_MAX_EVENTS_CHARS = 1900
_MAX_PROSE_CHARS = 2600
_MAX_DICE_CHARS = 500
_MAX_PROSE_CARDS = 10
_MAX_PARAGRAPH_CHARS = 190
_MIN_QUESTION_CHARS = 300  # what a repeated question gets on a card that is already full
_MAX_REMINDER_QUESTION_CHARS = 700  # a reminder is a plain message, which holds less than a card


def _cut_middle(lines: list[str], max_chars: int) -> tuple[list[str], bool]:
    """Return the first line and as many of the last lines as fit in `max_chars`, and whether any were cut."""
    if sum(map(len, lines)) <= max_chars:
        return lines, False
    tail_start = len(lines)
    while tail_start > 1 and sum(map(len, lines[:1] + lines[tail_start - 1 :])) <= max_chars:
        tail_start -= 1
    return [lines[0], f"-# …{count_of(tail_start - 1, 'more line')} in the full log…", *lines[tail_start:]], True


def _line(note: Note) -> str:
    if jobs.tells_of_failure(note):
        return markup.heading(unmarked(note.text))
    return f"\n{markup.prose(note.text)}\n" if note.voice is Voice.STORY else markup.line(note.text)


def _paragraphs(lines: list[str]) -> str:
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _narrative(all_notes: Sequence[Note]) -> tuple[list[list[str]], bool]:
    """Return the lines of a move's story, in pages if a GM's prose will not fit on one, and whether any were cut."""
    notes = [note for note in all_notes if note.voice in _TOLD]
    lines = list(map(_line, notes))
    if not any(note.voice is Voice.STORY for note in notes):
        lines, is_cut = _cut_middle(lines, _MAX_EVENTS_CHARS)
        return [lines], is_cut
    if sum(map(len, lines)) <= _MAX_PROSE_CHARS:
        return [[_paragraphs(lines)]], False
    pages: list[list[str]] = [[]]
    is_cut = False
    for is_prose, group in groupby(notes, lambda note: note.voice is Voice.STORY):
        run = list(map(_line, group))
        run, is_run_cut = (run, False) if is_prose else _cut_middle(run, _MAX_EVENTS_CHARS)
        is_cut |= is_run_cut
        for line in run:
            if pages[-1] and sum(map(len, pages[-1])) + len(line) > _MAX_PROSE_CHARS:
                pages.append([])
            pages[-1].append(line)
    kept = [*pages[:-1][:_MAX_PROSE_CARDS], pages[-1]]
    return [[_paragraphs(page)] for page in kept], is_cut or len(kept) < len(pages)


def _split_off_old_finds(record: PublicRecord) -> tuple[list[str], list[Note]]:
    """Return the lines about the last hour's finds, which go above the new hour's title, and the rest of the notes."""
    voices = [note.voice for note in record.notes]
    start = voices.index(Voice.TITLE) if Voice.TITLE in voices else 0
    if Voice.STORY in voices[:start]:
        start = 0
    return [_line(note) for note in record.notes[:start] if note.voice in _TOLD], record.notes[start:]


def _just_asked(view: View, before: PublicState, story: str) -> list[Choice]:
    """Return the open choices whose questions a card's story has already told."""
    closed_kinds = {choice.subject.kind for choice in before.choices if choice not in view.public.choices}
    if _hours_played(before, view.public) > 0:  # A new hour tells of its own finds.
        closed_kinds.clear()

    def is_told(choice: Choice) -> bool:
        if isinstance(choice.subject, SceneChoice):
            return bool(choice.subject.question) and markup.prose(choice.subject.question) in story
        is_new = choice.id.startswith(f"{view.turn}_") and choice not in before.choices  # and not restored by undo
        return is_new and choice.subject.kind not in closed_kinds  # which it would be if it were only asked again

    return list(filter(is_told, view.public.choices))


def _without_repeated_heading(question: str, story: str) -> str:
    """Return a question without its job's heading, if the story above it is already under that heading."""
    headings = list(filter(jobs.is_headed, story.splitlines()))
    return question.removeprefix(f"{headings[-1]}\n") if headings else question


def _began_trip(before: PublicState, after: PublicState) -> bool:
    return bool(after.party.last_trip and after.party.last_trip.first_turn > before.beat)


def trip_ending(before: PublicState, after: PublicState) -> Ending | None:
    """Return how the trip ended, if the move between these two states ended it."""
    old_trip = before.party.trip
    new_trip = after.party.last_trip
    if new_trip is None:
        return None
    was_under_way = old_trip and old_trip.first_turn == new_trip.first_turn
    return new_trip.ending if was_under_way or _began_trip(before, after) else None


def _hours_played(before: PublicState, after: PublicState) -> int:
    old_trip = before.party.trip
    new_trip = after.party.last_trip
    if new_trip and _began_trip(before, after):
        return new_trip.hour
    return new_trip.hour - old_trip.hour if old_trip and new_trip else 0


def _changed_gauges(before: PublicState, after: PublicState) -> list[str]:
    """Return the gauges that changed. After an hour of travel, always show time and fuel, and never the weather."""
    old_gauges = status.gauges(before)
    gauges = status.gauges(after)
    if _hours_played(before, after) > 0:
        old_gauges |= {"trip": "", "fuel": "", "conditions": gauges.get("conditions", "")}
    changed = {name: markup.line(text) for name, text in gauges.items() if text != old_gauges.get(name)}
    own_lines = [changed.pop(name) for name in ("conditions", "trip", "fuel", "damage") if name in changed]
    return [*own_lines, " · ".join(changed.values())] if changed else own_lines


def _join_short_lines(lines: list[str]) -> list[str]:
    joined = lines[:1]
    for line in lines[1:]:
        if len(joined[-1]) + len(line) <= _MAX_PARAGRAPH_CHARS and "\n" not in joined[-1] + line:
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _small_print(public: PublicState, record: PublicRecord) -> tuple[str, bool]:
    """Return a line with the dice, the clock and who moved, and whether any dice were left out of it."""
    dice = record.texts(Voice.DICE)
    shown = [text for number, text in enumerate(dice, 1) if sum(map(len, dice[:number])) <= _MAX_DICE_CHARS]
    trip = public.party.trip
    hour = f"Hour {trip.hour}" if trip and trip.hour and not record.texts(Voice.TITLE) else ""
    facts = (*shown, hour, status.distance_to_go(public), public.time, record.by)
    return markup.small(" · ".join(filter(None, facts))), len(shown) < len(dice)


def _roles(public: PublicState) -> list[tuple[int | None, str]]:
    return [(member.player, member.role) for member in public.crew.members if member.role]


def card(view: View, record: PublicRecord, before: PublicState) -> PublicCard:
    """Return the card for a move: what happened, what changed and what comes next."""
    public = view.public
    ending = trip_ending(before, public)
    title = next(iter(record.texts(Voice.TITLE)), ending.label if ending else "")
    has_failed_job = any(map(jobs.tells_of_failure, record.notes))
    hours = _hours_played(before, public)
    has_gone_on = before.find_choice(Find) and hours > 0 and not has_failed_job
    old_finds, notes = _split_off_old_finds(record) if has_gone_on else ([], record.notes)
    pages, story_cut = _narrative(notes)
    if hours == 1 and not has_failed_job:
        pages = list(map(_join_short_lines, pages))
    if title:
        pages[0].insert(0, markup.heading(f"{title} · Job failed" if has_failed_job else title))
    pages[0][:0] = _join_short_lines(old_finds)
    *earlier_pages, story = map("\n".join, pages)
    gauges = _changed_gauges(before, public)
    if view.route and before.destination and not (before.world and public.is_at(before.world)):
        gauges.append(markup.line(view.destination))
    small_print, dice_cut = _small_print(public, record)
    is_play = bool(title or gauges or record.texts(Voice.DICE))  # false for admin, such as joining the crew
    room = max(_MAX_PROSE_CHARS - len(story), _MIN_QUESTION_CHARS)
    waiting = awaiting.waiting_lines(view, _just_asked(view, before, story), room)
    waiting = [line for line in waiting if line not in story.splitlines()]  # such as an idea that was just posted
    waiting = [_without_repeated_heading(line, story) for line in waiting]
    if not (public.choices or public.is_blocked or public.auto) and (title or before.destination != public.destination):
        waiting += awaiting.who_plays_next(view)
    footer = [*gauges, *waiting, small_print] if is_play else waiting
    has_more = story_cut or dice_cut or record.texts(Voice.DETAIL)
    extra_buttons = [Control(control_id(view.campaign_id, Verb.LOG, view.turn, 1), "Full log")] if has_more else []
    if record.note_for:  # the player to whom the GM passed a private note
        extra_buttons.append(Control(control_id(view.campaign_id, Verb.READ, view.turn), "Read"))
    if any(map(recording.tells_of_new_line, record.notes)) and not public.scene_choices:
        extra_buttons.append(logbook.button(view))
    if has_failed_job:
        colour = Colour.BAD
    elif ending is Ending.ARRIVED:
        colour = Colour.GOOD
    elif is_play:
        colour = status.colour(public)
    else:
        colour = Colour.QUIET
    rows = awaiting.table_controls(view, *extra_buttons)
    # An older card's menu does not show a role that has since been taken, so each pick brings a new menu.
    has_new_role = any(role not in _roles(before) for role in _roles(public))
    if view.turn == 1 or has_new_role or (public.world and not (before.world or public.crew.players)):
        rows.insert(0, awaiting.join_menu(view))
    preceding = [PublicCard([page], colour=Colour.PLAIN) for page in earlier_pages]
    return PublicCard([story, "\n".join(footer)], rows, colour, preceding=preceding)


def alert(view: View, record: PublicRecord, pings: Sequence[int]) -> Alert | None:
    """Return a ping for the users in `pings`, or None if no GM's note, open choice or proposal is waiting for them."""
    if record.note_for and record.note_for in pings:
        return Alert(f"{markup.mention(record.note_for)} The GM has a note for you.", [record.note_for])
    choice_ids = {wait.choice_id for wait in view.waits if set(wait.owners) & set(pings)}
    if suggestion := view.public.suggestion:
        choice_ids = {choice_id for choice_id in choice_ids if not suggestion.is_answer_to(choice_id)}
    choices = [choice for choice in view.public.choices if choice.id in choice_ids]
    task_text = describe_tasks(choices)
    if all(buttons.needs_no_gm(view.public, choice) for choice in choices):  # Its own words are for the GM.
        task_text = "decide how to go on"
    is_only_for_idea = all(choice.is_left_to_gm and isinstance(choice.subject, SceneChoice) for choice in choices)
    if is_only_for_idea and view.public.proposals and set(view.gms) & set(pings):
        task_text = f"rule on {proposals.describe_waiting(view.public, view.public.proposals[-1:])}"
    elif not choice_ids:
        return None
    request = markup.line(f"{view.public.name} is waiting for you to {task_text}.")
    text = f"{' '.join(map(markup.mention, pings))} {request}"
    return Alert(text, pings)


def reminder(view: View, reminded: Sequence[int], overdue: bool) -> Alert:
    title = markup.line(bold(f"{'Still waiting' if overdue else 'A reminder'} · {view.public.name}"))
    waiting = awaiting.waiting_lines(view, max_chars=_MAX_REMINDER_QUESTION_CHARS)
    text = [f"{title} {' '.join(map(markup.mention, reminded))}", *waiting]
    return Alert("\n".join(text), reminded, awaiting.table_controls(view, show_all=True))


def full_log(campaign_id: int, turn: int, record: PublicRecord, page: int) -> PrivateCard:
    has_detail = record.texts(Voice.DETAIL)  # detailed notes replace the card's summary of them
    notes = [note for note in record.notes if note.voice in (Voice.DETAIL, Voice.STORY) or not has_detail]
    return paginate("Full log", map(markup.note_line, notes), page, control_id(campaign_id, Verb.LOG, turn))
