"""Undo, Undo to here, and redo. Each appends an earlier state, so no rule needs an inverse."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.game.session import Played, Sitting
from bot.store.log import UNDO_REACH, Line
from bot.store.records import Kept, Kind, Told, Undone
from rules.campaign.state import State
from rules.campaign.undo import changes_setup, with_setup
from rules.core import dice
from rules.core.dice import Face
from rules.core.notes import Note, SecretNote, Voice
from rules.core.refusal import Refusal
from rules.core.text import STRONG, abridged, counted, strong

_TOO_FAR = f"Undo reaches {UNDO_REACH} moves back, and no further than an import kept. `/gm set` can correct figures."


@dataclass(frozen=True, slots=True)
class Rewind:
    """What Undo to here would do."""

    moves: list[Line]  # newest first
    spared: list[int]
    state: State


def next_to_undo(sitting: Sitting) -> tuple[int, dict[int, Kind]]:
    """The move that `/gm undo` would take back, or 0, and the later set-up that it would pass over.

    After Undo to here, undo goes on back through the play, and reaches set-up only when no play is left.
    """
    moves = sitting.log.standing_moves(UNDO_REACH + 1)
    seq = max(moves, default=0)
    if moves.get(seq) is Kind.SPARED:
        seq = max((each for each, kind in moves.items() if kind is Kind.PLAY), default=seq)
    return seq, {each: kind for each, kind in moves.items() if each > seq}


def undo(sitting: Sitting, *, reroll: bool = False, only_seq: int | None = None) -> Played:
    """Take back the last move. A button gives the move that it was made for."""
    sitting.actor.require_gm()
    seq, later = next_to_undo(sitting)
    if only_seq not in (None, seq):
        raise Refusal("That button is out of date: its move is no longer the last one.")
    if (move := sitting.log.at_seq(seq)) is None:
        raise Refusal("There is no move to take back.")
    before, now = _state_before(sitting, seq), sitting.state
    played = now if move.kind is Kind.SPARED and before.public.world else before
    setup = before if not later and changes_setup(before, sitting.log.state_at(seq) or now) else now
    state = _among_worlds(sitting, with_setup(played, setup), None if later else seq)
    if not later:
        sitting.swap_worlds(seq)
    return _take_back(sitting, Rewind([move], _setup_among(later), state), reroll=reroll, swapped_worlds=not later)


def _setup_among(moves: dict[int, Kind]) -> list[int]:
    return [seq for seq, kind in moves.items() if kind is Kind.SETUP]


def plan_rewind(sitting: Sitting, seq: int) -> Rewind:
    """The way back to how play stood just after this entry."""
    sitting.actor.require_gm()
    line = sitting.log.at_seq(seq)
    if line is None or line.undone:
        raise Refusal("That button is out of date: its move has been taken back.")
    later = sitting.log.standing_moves(UNDO_REACH + 1, after_seq=seq)
    if len(later) > UNDO_REACH:
        raise Refusal(_TOO_FAR)
    moves = list(sitting.log.lines([each for each, kind in later.items() if kind is Kind.PLAY]))
    if not moves:
        raise Refusal("There is no later play to take back: the game stands as this card left it.")
    state = with_setup(_state_before(sitting, moves[-1].seq), sitting.state)
    return Rewind(moves, _setup_among(later), _among_worlds(sitting, state, None))


def rewind(sitting: Sitting, seq: int, newest_agreed: int) -> Played:
    plan = plan_rewind(sitting, seq)
    if plan.moves[0].seq != newest_agreed:
        raise Refusal("Play has moved on since I asked, so nothing was taken back. Press Undo to here again.")
    return _take_back(sitting, plan, reroll=False, swapped_worlds=False)


def redo(sitting: Sitting) -> Played:
    """Reverse the latest undo."""
    sitting.actor.require_gm()
    line = sitting.log.last_undo()
    if line is None or (undone := line.kept.undone) is None:
        raise Refusal("There is no undo to reverse. Redo works until the next move is made.")
    moves, state = list(sitting.log.lines(undone.moves)), _state_before(sitting, line.seq)
    if undone.swapped_worlds:
        sitting.swap_worlds(moves[0].seq)
    sitting.log.rewrite(*undone.moves, undone=False)
    sitting.log.rewrite(*undone.spared, kind=Kind.SETUP)
    sitting.log.rewrite(line.seq, undone=True)
    sitting.queue(dice.take_again(_faces(moves), sitting.queued))
    return _append(sitting, Kind.ASIDE, *_telling(moves, "The GM restores", "Restored", ""), state)


def _state_before(sitting: Sitting, seq: int) -> State:
    if (state := sitting.log.state_at(seq - 1)) is None:
        raise Refusal(_TOO_FAR)
    return state


def _among_worlds(sitting: Sitting, state: State, swapping_seq: int | None) -> State:
    """An earlier state, made to agree with the worlds as they will be."""
    for world_id in state.worlds_in_play:
        world, here = sitting.swaps.world_after(swapping_seq, world_id), state.public.world
        if world is None:
            raise Refusal("The ship was then at a world, or bound for one, that has since been removed.")
        if here and here.id == world_id:
            if world.dossier.hidden:
                raise Refusal(
                    f"The ship was then at {here.name}, which is now hidden. `/world set hidden:false` first."
                )
            state.public.world, state.secret.dossier = world.chart, world.dossier
    return state


def _faces(moves: Sequence[Line]) -> list[Face]:
    return [face for move in reversed(moves) for face in move.kept.faces]


def _take_back(sitting: Sitting, plan: Rewind, *, reroll: bool, swapped_worlds: bool) -> Played:
    seqs, faces = [move.seq for move in plan.moves], _faces(plan.moves)
    sitting.log.rewrite(*seqs, undone=True)
    sitting.log.rewrite(*plan.spared, kind=Kind.SPARED)
    sitting.queue(
        [face for face in sitting.queued if not face.again] if reroll else dice.put_back(faces, sitting.queued)
    )
    fate = " Any dice will be rolled afresh." if reroll else " Any dice will come up the same again."
    told, kept = _telling(plan.moves, "The GM takes back", "Taken back", fate)
    kept.secrets.append(SecretNote("`/gm redo` reverses this, until the next move is made."))
    kept.undone = Undone(seqs, plan.spared, swapped_worlds)
    return _append(sitting, Kind.UNDO, told, kept, plan.state)


def _append(sitting: Sitting, kind: Kind, told: Told, kept: Kept, state: State) -> Played:
    state.public.held = sitting.public.held
    return sitting.append(kind, told, kept, state)


def _telling(moves: Sequence[Line], in_public: str, in_secret: str, fate: str) -> tuple[Told, Kept]:
    """Players hear only of the moves that they saw."""
    told, kept = Told(), Kept()
    if seen := [move for move in moves if move.told.notes]:
        told.notes.append(Note(Voice.EVENT, f"{strong(in_public)} {named(seen)}.{fate}"))
    if unseen := [move for move in moves if not move.told.notes]:
        kept.secrets.append(SecretNote(f"{in_secret}, and never seen by players: {named(unseen)}.{fate}"))
    return told, kept


def named(moves: Sequence[Line]) -> str:
    """The oldest of some moves, given newest first, and how many follow it."""
    oldest = moves[-1]
    headline = oldest.told.headline if oldest.told.notes else "".join(note.words for note in oldest.kept.secrets[:1])
    text = f"“{abridged(headline.replace(STRONG, '').rstrip('.'), 130)}”"
    return f"{text} and {counted(len(moves) - 1, 'later move')}" if len(moves) > 1 else text
