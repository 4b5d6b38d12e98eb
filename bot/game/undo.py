"""`/gm undo`, Undo to here (a rewind) and `/gm redo`. Each appends an earlier state, so no rule needs an inverse.

A move is either play or set-up. A rewind takes back only play. The set-up moves that it keeps become `Kind.SPARED`.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from bot.game.moves import MoveResult, append, make_context
from bot.game.session import Session
from bot.store.log import UNDO_REACH, Entry
from bot.store.records import WORLD, Kind, PublicRecord, SecretRecord, UndoRecord
from bot.store.swaps import Swaps, pack_parts
from rules.campaign import Play, State
from rules.campaign.adventures import lifecycle
from rules.campaign.offers import preparing
from rules.campaign.scenes import open_jobs
from rules.campaign.undo import changes_setup, with_setup
from rules.campaign.worlds import discovery
from rules.campaign.worlds.state import World
from rules.core import STRONG, Dice, Face, Note, Refusal, SecretNote, Voice, abridged, bold, count_of, dice
from rules.core.halves import recombine

_TOO_FAR = (
    f"That is too far back. Undo reaches {UNDO_REACH} moves, or fewer if the campaign was imported without them. "
    "You can still correct figures with `/gm set`."
)


@dataclass(frozen=True, slots=True)
class Rewind:
    """The plan for taking back one or more moves."""

    moves: list[Entry]  # newest first
    spared: list[int]  # the sequence numbers of the later set-up moves, which stay
    earlier_state: State  # the state from which the `InPlay` fields are restored
    state: State  # the resulting state
    concealed: dict[int, World]  # by id: the worlds in which something is hidden again
    swaps_worlds: bool = False  # whether the worlds that the move changed are swapped back to their old versions


def next_to_undo(session: Session) -> tuple[int, dict[int, Kind]]:
    """Return the sequence number of the move to undo next, or 0, and the later set-up moves that undo skips.

    After a rewind, undo skips the spared set-up moves, and takes them back only when no move of play is left.
    """
    moves = session.log.undoable_moves(UNDO_REACH + 1)
    seq = max(moves, default=0)
    if moves.get(seq) is Kind.SPARED:
        seq = max((move_seq for move_seq, kind in moves.items() if kind is Kind.PLAY), default=seq)
    return seq, {move_seq: kind for move_seq, kind in moves.items() if move_seq > seq}


def undo(session: Session, *, reroll: bool = False, only_seq: int | None = None) -> MoveResult:
    """Take back the last move. With `only_seq`, as from a button, refuse unless that is the last move."""
    seq, skipped = next_to_undo(session)
    if only_seq not in (None, seq):
        raise Refusal("That button is out of date: its move is no longer the last one.")
    if (move := session.log.at_seq(seq)) is None:
        raise Refusal("There is no move to take back.")
    before = _state_before(session, seq)
    current = session.state
    # Undoing a spared move keeps the current play, unless the campaign had no world before that move.
    earlier_state = current if move.kind is Kind.SPARED and before.public.world else before
    after = session.log.state_at(seq) or current
    setup_source = before if not skipped and changes_setup(before, after) else current
    state = with_setup(earlier_state, setup_source)
    # `edition` is the entry that last changed the scenes. Keep a later move's scenes, unless this move changed any.
    if current.secret.story.edition > seq and after.secret.story.edition != seq:
        state.secret.story = recombine(state.secret.story, current.secret.story)
    if skipped:
        concealed = _conceal_after_rewind(session, [move])
        _sync_with_worlds(session, state, concealed)
        return _take_back(session, Rewind([move], _setup_seqs(skipped), earlier_state, state, concealed), reroll=reroll)
    concealed_in_swap = {}
    if move.kind is Kind.SPARED:
        concealed_in_swap = _conceal_in_spared_move(session, seq)
        state.public.purse = current.public.purse  # even if all else goes back to before the first world
    session.draft.swap_worlds(seq)
    _sync_with_worlds(session, state, concealed_in_swap, swapping_seq=seq)
    return _take_back(session, Rewind([move], [], earlier_state, state, {}, swaps_worlds=True), reroll=reroll)


def _setup_seqs(moves: dict[int, Kind]) -> list[int]:
    return [seq for seq, kind in moves.items() if kind is Kind.SETUP]


def plan_rewind(session: Session, seq: int) -> Rewind:
    """Plan how to restore play to how it stood just after an entry."""
    entry = session.log.at_seq(seq)
    if entry is None or entry.undone:
        raise Refusal("That button is out of date: its move has been taken back.")
    later = session.log.undoable_moves(UNDO_REACH + 1, after_seq=seq)
    if len(later) > UNDO_REACH:
        raise Refusal(_TOO_FAR)
    moves = list(session.log.entries_at([move_seq for move_seq, kind in later.items() if kind is Kind.PLAY]))
    if not moves:
        raise Refusal("There is no later play to take back: nothing has happened since that card.")
    earlier_state = _state_before(session, moves[-1].seq)
    preparing.require_same_runs(earlier_state, session.draft.script_for(earlier_state), session.script)
    state = with_setup(earlier_state, session.state)
    concealed = _conceal_after_rewind(session, moves)
    _sync_with_worlds(session, state, concealed)
    return Rewind(moves, _setup_seqs(later), earlier_state, state, concealed)


def rewind(session: Session, seq: int, confirmed_seq: int) -> MoveResult:
    """Take back all the play after an entry. Refuse unless `confirmed_seq` is still the newest move of play."""
    plan = plan_rewind(session, seq)
    if plan.moves[0].seq != confirmed_seq:
        raise Refusal("Play has moved on since I asked, so nothing was taken back. Press Undo to here again.")
    return _take_back(session, plan, reroll=False)


def redo(session: Session) -> MoveResult:
    entry = session.log.last_undo()
    if entry is None or (undone := entry.secret.undone) is None:
        raise Refusal("There is no undo to reverse. An undo can be reversed only until the next move is made.")
    moves = list(session.log.entries_at(undone.moves))
    state = _state_before(session, entry.seq)
    # The undo either swapped back its move's worlds, or hid things in worlds as a change of its own. Reverse that.
    session.draft.swap_worlds(moves[0].seq if undone.swapped_worlds else entry.seq)
    session.draft.update_entries(*undone.moves, undone=False)
    session.draft.update_entries(*undone.spared, kind=Kind.SETUP)
    session.draft.update_entries(entry.seq, undone=True)
    session.draft.queue_dice(dice.take_again(_rolled_faces(moves), session.queued))
    return _append(session, Kind.ASIDE, *_make_records(moves, "The GM restores", "Restored", ""), state)


def _state_before(session: Session, seq: int) -> State:
    if (state := session.log.state_at(seq - 1)) is None:
        raise Refusal(_TOO_FAR)
    return state


def _sync_with_worlds(session: Session, state: State, changed: Mapping[int, World], swapping_seq: int = 0) -> None:
    """Refresh a state's copy of the ship's world. Refuse if that world is hidden, or a world in play is gone.

    Worlds come from `changed`, or else from the atlas as it will be once entry `swapping_seq`, if any, is swapped.
    """
    for world_id in state.worlds_in_play:
        world = changed.get(world_id) or session.draft.swaps.world_after(swapping_seq, world_id)
        here = state.public.world
        if world is None:
            raise Refusal("That would put the ship at a world that has since been removed, or on its way to one.")
        if here and here.id == world_id:
            if world.dossier.hidden:
                raise Refusal(
                    f"That would put the ship at {here.name}, which is now hidden. "
                    "Reveal that world with `/world set hidden:false` first."
                )
            state.public.world = world.chart
            state.secret.dossier = world.dossier


def _rolled_faces(moves: Sequence[Entry]) -> list[Face]:
    return [face for move in reversed(moves) for face in move.secret.faces]


def _sync_with_adventures(session: Session, plan: Rewind) -> Play:
    """Make the restored play agree with the adventures, which are set-up and so are kept."""
    play = Play(plan.state, make_context(session), Dice(session.random, []), plan.state)
    play.changed_worlds = dict(plan.concealed)
    if plan.earlier_state.secret.story.edition != plan.state.secret.story.edition:
        preparing.drop_lost_runs(play, session.draft.script_for(plan.earlier_state))
    if not plan.swaps_worlds and plan.state.public.world:  # a swap already restores a world's icy region
        lifecycle.update_ice(play)
    if not plan.swaps_worlds:
        open_jobs.check_open_jobs(play)
    return play


def _take_back(session: Session, plan: Rewind, *, reroll: bool) -> MoveResult:
    seqs = [move.seq for move in plan.moves]
    play = _sync_with_adventures(session, plan)
    if play.changed_worlds:
        session.draft.change_worlds(list(pack_parts(sorted(play.changed_worlds.items()))))
    session.draft.update_entries(*seqs, undone=True)
    session.draft.update_entries(*plan.spared, kind=Kind.SPARED)
    faces = _rolled_faces(plan.moves)
    queued = session.queued  # a face marked `again` was put back by an earlier undo
    session.draft.queue_dice([face for face in queued if not face.again] if reroll else dice.put_back(faces, queued))
    dice_note = " Any dice will be rolled afresh." if reroll else ""
    record, secret = _make_records(plan.moves, "The GM takes back", "Taken back", dice_note)
    if faces and not reroll:  # for GMs only, since players must not learn whether a move rolled in secret
        secret.notes.append(SecretNote("If this is played again, its dice will come up the same."))
    record.notes += play.notes
    secret.notes += play.secrets
    secret.notes.append(SecretNote("Until the next move is made, `/gm redo` reverses this undo."))
    secret.undone = UndoRecord(seqs, plan.spared, plan.swaps_worlds)
    return _append(session, Kind.UNDO, record, secret, plan.state)


def _append(session: Session, kind: Kind, record: PublicRecord, secret: SecretRecord, state: State) -> MoveResult:
    state.public.pause_reason = session.public.pause_reason  # neither undo nor redo changes `/gm hold`
    state.secret.proposals = session.secret.proposals  # nor what players have told the GM in secret
    session.meta.memory_changes += 1
    return append(session, kind, record, secret, state)


def _make_records(
    moves: Sequence[Entry], public_verb: str, secret_verb: str, dice_note: str
) -> tuple[PublicRecord, SecretRecord]:
    """Describe moves that are undone or redone. Players are told only of the moves that they saw."""
    record = PublicRecord()
    secret = SecretRecord()
    if seen := [move for move in moves if move.public.notes]:
        record.notes.append(Note(Voice.COLOUR, f"{bold(public_verb)} {describe(seen)}.{dice_note}"))
    if unseen := [move for move in moves if not move.public.notes]:
        secret.notes.append(SecretNote(f"{secret_verb}, and never seen by players: {describe(unseen)}.{dice_note}"))
    return record, secret


def describe(moves: Sequence[Entry]) -> str:
    """Quote the oldest of some moves, which are given newest first, and say how many follow it."""
    oldest = moves[-1]
    first_secret = "".join(note.words for note in oldest.secret.notes[:1])
    headline = oldest.public.headline if oldest.public.notes else first_secret
    text = f"“{abridged(' '.join(headline.split()).replace(STRONG, '').rstrip('.'), 130)}”"
    return f"{text} and {count_of(len(moves) - 1, 'later move')}" if len(moves) > 1 else text


def _revealed_worlds(session: Session, moves: Iterable[Entry]) -> Iterator[tuple[World, list[str]]]:
    """Yield each world in which a move may have revealed something, as it was before, with the names revealed."""
    for move in moves:
        if move.secret.revealed:
            for bodies in session.draft.swaps.bodies(move.seq):
                yield from ((WORLD.parse(body), move.secret.revealed) for body in bodies.values() if body)


def _conceal_after_rewind(session: Session, moves: Iterable[Entry]) -> dict[int, World]:
    """Hide again what these moves revealed, and return the changed worlds by id."""
    changed: dict[int, World] = {}
    for before, names in _revealed_worlds(session, moves):
        current = changed.get(before.chart.id) or session.atlas.find(before.chart.id)
        if current:
            changed[current.chart.id] = current
            discovery.hide_again(current, before, names)
    return changed


def _conceal_in_spared_move(session: Session, seq: int) -> dict[int, World]:
    """Undoing a spared move restores old worlds. Hide in those whatever earlier moves, now undone, had revealed."""
    undone_moves = session.log.entries_at(session.log.undone_play(UNDO_REACH, before_seq=seq))
    changed: dict[int, World] = {}
    for before, names in _revealed_worlds(session, undone_moves):
        world_id = before.chart.id
        if body := session.draft.swaps.part_holding(seq, world_id).get(world_id):
            discovery.hide_again(changed.setdefault(world_id, WORLD.parse(body)), before, names)

    def amend(connection: Connection) -> None:
        for world in changed.values():
            Swaps(connection, session.campaign.id).amend(seq, world)

    session.draft.changes.add(amend)
    return changed
