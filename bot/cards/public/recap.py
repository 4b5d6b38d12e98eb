"""`/recap`: what the reader has missed, and what is wanted of them."""

from collections.abc import Iterator

from bot import markup
from bot.cards.card import PAGE_LENGTH, Colour, Control, PrivateCard, control_id, take_page
from bot.cards.public import awaiting, status
from bot.game.session import Session
from bot.store.records import PublicRecord
from rules.core.notes import Voice
from rules.core.text import strong

Key = tuple[int, int]  # a turn, which counts no secret move, and the place of a line among its lines


def _lines(record: PublicRecord) -> list[str]:
    lead, events = [strong(title) for title in record.said(Voice.TITLE)[:1]], record.said(Voice.EVENT)
    together = " · ".join([*lead, " ".join(events)] if events else lead)
    apart = record.said(Voice.DETAIL) or len(together) > 600
    return [markup.line(text) for text in ([*lead, *events] if apart else [together]) if text]


def _story(session: Session, start: Key, until_turn: int | None) -> Iterator[tuple[Key, str]]:
    for turn, record in session.log.told_from(start[0]):
        if until_turn and turn >= until_turn:
            return
        yield from (((turn, place), text) for place, text in enumerate(_lines(record)) if (turn, place) >= start)


def _missed_from(session: Session) -> int:
    """Just after the reader's last move in the story, or the start of the latest trip if that goes further back."""
    since = session.log.last_played_by(session.actor.id or 0) + 1
    return min(since, session.public.set_out_on or since)


def recap(session: Session, start: Key | None = None, until_turn: int | None = None) -> PrivateCard:
    view, title = session.view, "The story so far" if start else "While you were away"
    start = start or (_missed_from(session), 0)
    lines, onward, _ = take_page(_story(session, start, until_turn))
    onward = onward or ((until_turn, 0) if until_turn else None)
    turning = []
    if start[1] or next(session.log.told_before(start[0]), None):
        turning.append(Control(control_id(view.campaign_id, "earlier", start[0] + bool(start[1])), "Earlier"))
    if onward:
        turning.append(Control(control_id(view.campaign_id, "recap", *onward), "More"))
    theirs = any(session.actor.id in wait.owners for wait in view.waits)
    wanted = "**A choice is waiting for you.**" if theirs else "**Nothing is waiting for you.**"
    blocks = [
        "\n".join([markup.heading(title), *(lines or ["Nothing has happened since your last move."])]),
        "\n".join([wanted, *map(markup.line, status.whereabouts(view.public)[:1]), *awaiting.awaited(view)])[:1400],
    ]
    rows = [turning, *awaiting.controls(view, spare=theirs)]
    return PrivateCard(blocks, rows, Colour.WAITING if theirs else Colour.PLAIN)


def earlier(session: Session, before_turn: int) -> PrivateCard:
    """The page that ends just before this turn."""
    first, length = before_turn, 0
    for turn, record in session.log.told_before(before_turn):
        length += sum(len(text) + 1 for text in _lines(record))
        if length > PAGE_LENGTH and first != before_turn:
            break
        first = turn
    return recap(session, (first, 0), before_turn)
