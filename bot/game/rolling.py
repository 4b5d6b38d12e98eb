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
from rules.campaign.crew import roster
from rules.campaign.crew.skill_names import SkillNames
from rules.campaign.crew.state import EVERYONE, Health, Member
from rules.campaign.scenes import skill_checks
from rules.campaign.scenes.definition import SkillCheck
from rules.core import (
    ANONYMOUS_NAME,
    Dice,
    Note,
    Refusal,
    SecretNote,
    Term,
    Voice,
    bold,
    clean,
    dice,
    mark_personal,
    match_name,
    notation,
    terms,
)
from rules.core.notation import Rolled
from rules.core.notes import STAGED
from rules.core.roll_phrases import Target
from rules.core.text import abridged

_LONGEST_RESULTS = 2000  # characters, which leaves room on the card for the names of a full crew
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
    if margin == 0:
        return f"{text} · just succeeds"
    return f"{text} · {'success' if margin > 0 else 'failure'} by {abs(margin)}"


def _heading(name: str, reading: str, *comments: str) -> str:
    remarks = " · ".join(filter(None, map(clean, comments)))
    return f"{name} rolls {reading}{f': {remarks}' if remarks else ''}"


def _format_roll(name: str, rolled: Rolled, comment: str) -> tuple[str, list[str]]:
    """Return a heading that says what was rolled, and a line for each result."""
    target = f" for {rolled.target}" if rolled.target else ""
    heading = _heading(name, f"{rolled.reading}{target}", rolled.comment, comment)
    return heading, [_format_result(breakdown, total, rolled.target) for breakdown, total in rolled.results]


def _members_named(session: Session, typed: str) -> list[Member]:
    """Return the characters for whom a GM rolls."""
    if not session.actor.is_gm:
        raise Refusal("Only a GM can roll for a character by name. Leave out `for` to roll for yourself.")
    crew = session.public.crew
    if not match_name(typed, [EVERYONE]):
        return [roster.member_called(crew, typed)]
    if not crew.members:
        raise Refusal("Nobody has joined the crew yet, so there is nobody to roll for.")
    return crew.members


def _roll_dice(session: Session, typed: str, comment: str, members: list[Member]) -> tuple[str, list[str]]:
    """Roll plain dice for each of these members, and return a heading and a line for each member."""
    lines = []
    for _ in members:
        rolled = notation.roll(typed, session.random)
        heading, results = _format_roll(session.name, rolled, comment)
        lines.append("; ".join(results))
    if sum(map(len, lines)) > _LONGEST_RESULTS and len(members) > 1:
        raise Refusal("That is too many dice to show for everyone. Roll fewer, or roll for one character at a time.")
    return heading, lines


def _attempt_line(session: Session, check: SkillCheck, member: Member, *, has_target: bool) -> str:
    """Roll a check for one member. Only a GM's roll uses staged faces, and never those that an undo keeps."""
    if member.health is Health.DOWN:
        return "No roll, because they are down."
    queued = session.draft.queued_dice
    usable = [face for face in queued if session.actor.is_gm and not face.again]
    kept = [face for face in queued if face not in usable]
    staged = Dice(session.random, usable)
    made = skill_checks.attempt(session.public, session.tables, staged, check, member)
    session.draft.queue_dice([*kept, *staged.misfits, *staged.queued])
    breakdown = f"{f'{STAGED} ' if made.throw.staged else ''}{made.throw}{terms(made.modifiers)}"
    return _format_result(breakdown, made.total, Target(made.least, or_more=True) if has_target else None)


def _roll_check(session: Session, typed: str, comment: str, members: list[Member]) -> tuple[str, list[str]] | None:
    """Roll a skill for each member, or else for the user's character. Return None if the text names no skill."""
    names = SkillNames.of(session.public, session.tables)
    with_target = skill_checks.parse(clean(typed), names)
    check = with_target or skill_checks.parse_without_target(typed, names)
    if check is None or not (check.skill or check.own_skill):
        return None
    rollers = members or list(filter(None, [session.public.crew.played_by(session.actor.id)]))
    if not rollers:
        raise Refusal(
            "You have no character whose skill I could roll. Join with `/crew join`. "
            "A GM can name a character in the `for` option."
        )
    has_target = with_target is not None
    heading = _heading(session.name, skill_checks.label(check, names.word, has_target=has_target), comment)
    return heading, [_attempt_line(session, check, member, has_target=has_target) for member in rollers]


def _roll_in_campaign(session: Session, typed: str, comment: str, members: list[Member]) -> tuple[str, list[str]]:
    """Roll the text as dice, or as a skill if it is not dice. With `members`, there is one line for each."""
    try:
        if members:
            return _roll_dice(session, typed, comment, members)
        return _format_roll(session.name, notation.roll(typed, session.random), comment)
    except Refusal:
        if len(typed) <= notation.LONGEST and (rolled := _roll_check(session, typed, comment, members)):
            return rolled
        raise


async def roll(
    game: Game, request: Request, typed: str, comment: str, visibility: Visibility, rolled_for: str | None = None
) -> str:
    """Roll dice or a skill, and return the text that the roller may see. `rolled_for` is a name, or `EVERYONE`."""

    def log_roll(session: Session) -> str:
        members = _members_named(session, rolled_for) if rolled_for else []
        heading, results = _roll_in_campaign(session, typed, comment, members)
        suffix = "" if visibility is Visibility.PUBLIC else f" ({visibility})"
        personal = partial(mark_personal, user_id=request.user_id, stand_in=f"{ANONYMOUS_NAME} rolled dice.")
        if members:  # Each name has its own mark for `/me forget`, and one mark cannot hold another.
            results = [f"For {member}: {line}" for member, line in zip(members, results, strict=True)]
            logged = f"{personal(heading + suffix)} → {'; '.join(results)}"
        else:
            logged = personal(f"{heading}{suffix} → {'; '.join(results)}")
        result = "\n".join(results)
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
        if rolled_for:
            raise
        if visibility is Visibility.BLIND:
            raise Refusal(_BLIND_NEEDS_GM) from None
        heading, results = _format_roll(request.user_name, notation.roll(typed, game.random), comment)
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
