"""The dice commands: `/roll`, which is logged if the channel has a campaign, and `/gm dice`, which fixes rolls."""

from enum import auto
from functools import partial

from bot.game import moves, notices
from bot.game.moves import MoveResult
from bot.game.service import Game, NoCampaign
from bot.game.session import Request, Session
from bot.store.people import Reason
from bot.store.records import Kind, PublicRecord, SecretRecord
from rules.campaign import catalog
from rules.core import (
    ANONYMOUS_NAME,
    Note,
    Refusal,
    SecretNote,
    Term,
    Voice,
    bold,
    clean,
    dice,
    mark_personal,
    notation,
)
from rules.core.notation import Rolled
from rules.core.roll_phrases import Target
from rules.core.text import abridged

_BLIND_NEEDS_GM = "A blind roll needs a GM to see it, and this channel has no campaign. Try `visibility:private`."


class Visibility(Term):
    PUBLIC = auto()
    PRIVATE = auto()  # seen by the roller and GMs
    BLIND = auto()  # seen only by GMs


SECRET_VISIBILITIES = (Visibility.PRIVATE, Visibility.BLIND)


def _format_result(breakdown: str, total: int, target: Target | None) -> str:
    text = f"{breakdown} {bold(f'= {total}')}"
    if target is None:
        return text
    margin = target.margin(total)
    return f"{text} · {'success' if margin >= 0 else 'failure'} by {abs(margin)}"


def _format_roll(name: str, rolled: Rolled, comment: str) -> tuple[str, list[str]]:
    """Return a heading that says what was rolled, and a line for each result."""
    comments = " · ".join(filter(None, (rolled.comment, clean(comment))))
    target = f" for {rolled.target}" if rolled.target else ""
    heading = f"{name} rolls {rolled.reading}{target}{f': {comments}' if comments else ''}"
    return heading, [_format_result(breakdown, total, rolled.target) for breakdown, total in rolled.results]


async def roll(game: Game, request: Request, typed: str, comment: str, visibility: Visibility) -> str:
    """Roll dice, and return the text that the roller may see."""
    rolled = notation.roll(typed, game.random)

    def log_roll(session: Session) -> str:
        heading, results = _format_roll(session.name, rolled, comment)
        result = "\n".join(results)
        suffix = "" if visibility is Visibility.PUBLIC else f" ({visibility})"
        logged = mark_personal(
            f"{heading}{suffix} → {'; '.join(results)}", request.user_id, f"{ANONYMOUS_NAME} rolled dice."
        )
        if visibility is Visibility.PUBLIC:
            moves.append(session, Kind.ASIDE, PublicRecord(notes=[Note(Voice.EVENT, logged)]), SecretRecord())
            return f"{heading}\n{result}"
        entry = moves.append(session, Kind.ASIDE, PublicRecord(), SecretRecord([SecretNote(logged, visibility.value)]))
        if not session.actor.is_gm:
            notify_gms = partial(notices.add, game, campaign=session.campaign, reason=Reason.ROLLED, seq=entry.seq)
            session.draft.changes.add(notify_gms)
        if visibility is Visibility.BLIND and not session.actor.is_gm:
            return f"{heading}\nOnly the GM sees the result. I will show it to them when they next use a command."
        audience = "Only GMs can see this roll." if session.actor.is_gm else "The GM can see this roll too."
        return f"{heading}\n{result}\n{audience}"

    try:
        return await game.change(request, log_roll)
    except NoCampaign:
        if visibility is Visibility.BLIND:
            raise Refusal(_BLIND_NEEDS_GM) from None
        heading, results = _format_roll(request.user_name, rolled, comment)
        return "\n".join([heading, *results])


def queue_dice(session: Session, typed_roll: str, typed_faces: str) -> MoveResult:
    """Set the faces that a named roll will show next, replacing any that were queued for it."""
    roll = catalog.find_roll(typed_roll)
    faces = dice.stage(roll, typed_faces)
    displaced = [face for face in session.queued if face.roll == roll.name and face.again]  # queued by undo
    session.draft.queue_dice([face for face in session.queued if face.roll != roll.name] + faces)
    if not faces:
        text = f"The next `{roll.name}` roll will be left to chance."
    else:
        caveat = "Players will not know." if roll.secret else "Players see this roll, and will be told that you set it."
        text = f"The next dice for `{roll.name}` will show {bold(dice.listed(faces))}. {caveat}"
    if displaced:
        text += f" The dice from the undone move ({abridged(dice.listed(displaced), 60)}) will no longer be repeated."
    return moves.append_aside(session, whisper=text)
