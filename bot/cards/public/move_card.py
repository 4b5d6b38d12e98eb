"""The card for a move. It is handed public types only."""

import re
from collections.abc import Sequence

from discord import ButtonStyle

from bot import markup
from bot.cards.card import Alert, Colour, Control, PrivateCard, PublicCard, control_id, paged
from bot.cards.public import awaiting, readings
from bot.game.view import View
from bot.store.records import PublicRecord
from rules.campaign import Public, tasks
from rules.core import Voice, clock, counted, strong
from rules.systems.starflight.trip import Ending

_STORY_LENGTH, _PROSE_LENGTH, _DICE_LENGTH = 1900, 2600, 500
_MOST_OPENINGS = 10


def _within(lines: list[str], length: int) -> tuple[list[str], bool]:
    """As much of the start and the end as fits, and whether anything was cut."""
    if sum(map(len, lines)) <= length:
        return lines, False
    last = len(lines)
    while last > 1 and sum(map(len, lines[:1] + lines[last - 1 :])) <= length:
        last -= 1
    return [lines[0], f"-# …{counted(last - 1, 'more line')} in the full log…", *lines[last:]], True


def _story(record: PublicRecord) -> tuple[list[PublicCard], list[str], bool]:
    """Cards for any prose that will not fit on the move's own, the lines for that one, and whether any were cut."""
    notes = [note for note in record.notes if note.voice in (Voice.COLOUR, Voice.EVENT, Voice.STORY)]
    told = [note for note in notes if note.voice is Voice.STORY]
    if not told:
        return [], *_within(list(map(markup.voiced, notes)), _STORY_LENGTH)
    lines = [f"\n{markup.prose(note.text)}\n" if note in told else markup.line(note.text) for note in notes]
    if sum(map(len, lines)) <= _PROSE_LENGTH:
        return [], [re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()], False
    pages: list[str] = []
    for text in (markup.prose(note.text) for note in told):
        if pages and len(pages[-1]) + len(text) <= _PROSE_LENGTH:
            pages[-1] += f"\n\n{text}"
        else:
            pages.append(text)
    rest, is_cut = _within([markup.line(note.text) for note in notes if note not in told], _STORY_LENGTH)
    return (
        [PublicCard([page], colour=Colour.PLAIN) for page in pages[:_MOST_OPENINGS]],
        rest,
        is_cut or len(pages) > _MOST_OPENINGS,
    )


def ended(before: Public, after: Public) -> Ending | None:
    """How the trip ended, if this move ended it."""
    was, now = before.party.trip, after.party.last_trip
    return now.ending if was and now and was.first_turn == now.first_turn else None


def _figures(before: Public, public: Public, titled: bool) -> list[str]:
    """The gauges that changed. An hour shows all of the trip's, and a card about the ship shows its damage."""
    travelled = public.beat != before.beat and bool(public.party.trip or ended(before, public))
    then = readings.gauges(before)
    return [
        text
        for name, text in readings.gauges(public).items()
        if text != then.get(name) or (travelled and name in ("trip", "fuel"))
    ]


def _footer(before: Public, public: Public, record: PublicRecord) -> str:
    trip = public.party.last_trip if public.party.trip or ended(before, public) else None
    was = before.party.trip
    in_title = trip and was and trip.hour == was.hour + 1 and record.said(Voice.TITLE)  # a single hour's own card
    hour = f"Hour {trip.hour}" if trip and trip.hour and not in_title else ""
    return markup.small(" · ".join(filter(None, (hour, readings.ahead(public), clock(public.clock), record.by))))


def card(view: View, record: PublicRecord, before: Public) -> PublicCard:
    """What happened, what changed and what comes next."""
    public, ending = view.public, ended(before, view.public)
    title = next(iter(record.said(Voice.TITLE)), ending.label if ending else "")
    openings, story, story_cut = _story(record)
    dice, dice_cut = _within([markup.small(text) for text in record.said(Voice.DICE)], _DICE_LENGTH)
    details = _figures(before, public, bool(title)) + dice
    in_play = bool(title or details)  # rather than housekeeping, such as a new seat or order
    blocks = [
        [markup.heading(title), *story] if title else story,
        [*details, _footer(before, public, record)] if in_play else [],
        awaiting.awaited(view) or (awaiting.next_up(public) if title else []),
    ]
    has_more = story_cut or dice_cut or record.said(Voice.DETAIL)
    more = [Control(control_id(view.campaign_id, "log", view.turn, 1), "Full log")] if has_more else []
    if record.note_for:
        more.append(Control(control_id(view.campaign_id, "read", view.turn), "Read", ButtonStyle.primary))
    colour = Colour.GOOD if ending is Ending.ARRIVED else readings.colour(public) if in_play else Colour.QUIET
    return PublicCard(["\n".join(block) for block in blocks], awaiting.controls(view, *more), colour, openings=openings)


def alert(view: View, record: PublicRecord, pings: Sequence[int]) -> Alert | None:
    """What a phone shows of a choice that has just opened."""
    if record.note_for and record.note_for in pings:
        return Alert(f"{markup.mention(record.note_for)} The GM has a note for you.", [record.note_for])
    theirs = {wait.choice_id for wait in view.waits if set(wait.owners) & set(pings)}
    wanted = tasks(choice for choice in view.public.choices if choice.id in theirs)
    text = f"{' '.join(map(markup.mention, pings))} {markup.line(f'{view.public.name} needs you to {wanted}.')}"
    return Alert(text, pings) if theirs else None


def reminder(view: View, reminded: Sequence[int], overdue: bool) -> Alert:
    """A ping for those who have yet to choose."""
    title = markup.line(strong(f"{'Still waiting' if overdue else 'A reminder'} · {view.public.name}"))
    text = [f"{title} {' '.join(map(markup.mention, reminded))}", *awaiting.awaited(view)]
    return Alert("\n".join(text), reminded, awaiting.controls(view, spare=True))


def full_log(campaign_id: int, turn: int, record: PublicRecord, page: int) -> PrivateCard:
    """Everything that a move said, a page at a time."""
    notes = [n for n in record.notes if n.voice in (Voice.DETAIL, Voice.STORY) or not record.said(Voice.DETAIL)]
    return paged("Full log", map(markup.voiced, notes), page, control_id(campaign_id, "log", turn))
