"""Making a move, and appending it to the campaign's log.

An entry's `Kind` tells undo how to treat it. PLAY advanced the game, and SETUP changed only the crew, settings and so
on. Both can be undone. An ASIDE, such as a `/roll` or a pause, is logged but is never undone.
"""

from dataclasses import dataclass, field, replace
from functools import partial

from bot.game import waits
from bot.game.session import Session, View
from bot.importers import adventure_text
from bot.store import people
from bot.store.log import Entry
from bot.store.outbox import Post
from bot.store.people import Reason
from bot.store.records import MOVE_KINDS, Kind, PublicRecord, SecretRecord
from bot.store.swaps import pack_parts
from rules.campaign import Context, Move, PublicState, State, undo
from rules.campaign.memory.state import Memory
from rules.campaign.resolve import resolve
from rules.campaign.scenes import proposals
from rules.core import Dice, Note, SecretNote, Voice


@dataclass(frozen=True, slots=True)
class MoveResult:
    """The result of appending one log entry, from which its cards are made."""

    view: View
    record: PublicRecord
    before: PublicState  # the public state before the entry. `view` has the one after it.
    state: State | None  # the whole state after the entry, or None unless a GM made the entry
    secrets: list[SecretNote]  # empty unless a GM made the entry
    seq: int  # the entry's number in the log
    pings: list[int] = field(default_factory=list)
    shows_world: bool = False  # the move described the world that the ship is at
    came_back: bool = False  # the actor was marked away until this move
    receipt: str = ""  # a word for the actor alone

    @property
    def post(self) -> Post:
        """The outbox record from which the entry's card can be posted later."""
        return Post(self.view.campaign_id, self.seq, self.pings, self.shows_world)


def make_move(session: Session, move: Move, *, aside: bool = False) -> MoveResult:
    """Run a move and append it to the log. With `aside`, it is logged as `Kind.ASIDE`, and so cannot be undone."""
    if session.request and session.campaign.caller_is_away and not aside:
        session.draft.returned_user = session.request.user_id

    before = session.draft.state
    dice = Dice(session.random, session.draft.queued_dice)
    outcome = resolve(before, move, make_context(session), dice, partial(waits.are_all_owners_away, session))
    if outcome.is_aside:  # The other players would notice if they began to wait for this one again.
        aside = True
        session.draft.returned_user = None
    if session.draft.returned_user:
        session.draft.changes.add(partial(people.mark_back, user_id=session.draft.returned_user))
    if proposals.has_new(before, outcome.state):
        session.draft.notify_gms(Reason.PROPOSED)
    if outcome.worlds:  # the changed worlds, which are stored outside the state in compressed batches
        session.draft.change_worlds(list(pack_parts(sorted(outcome.worlds.items()))))
    if outcome.scenes or outcome.adventures:
        session.draft.change_script(outcome.scenes, outcome.adventures)
    session.draft.queue_dice(dice.queued)

    note_recipient = next((note.to for note in outcome.secrets if note.to), None)  # of a private note from the GM
    record = PublicRecord(
        notes=outcome.notes,
        marks=outcome.marks,  # the party's trail, hour by hour
        ledger=outcome.ledger,
        note_for=note_recipient,
        note_is_unread=note_recipient is not None,
    )
    secret = SecretRecord(outcome.secrets, dice.rolled_faces, revealed=outcome.revealed)
    kind = Kind.ASIDE if aside else _kind_of_move(record, before, outcome.state)
    if outcome.memory:  # Undo has to take it back together with the state, even if it follows from an aside.
        kind = Kind.PLAY
    result = append(session, kind, record, secret, outcome.state, outcome.memory)
    came_back = session.draft.returned_user is not None
    return replace(result, shows_world=outcome.has_described_world, came_back=came_back, receipt=outcome.receipt)


def make_context(session: Session) -> Context:
    """Gather what the rules may consult during the next move."""
    return Context(
        session.actor,
        session.tables,
        session.draft.atlas,
        session.campaign.turn + 1,
        session.now,
        session.campaign.seq + 1,
        session.draft.script,
        session.draft.players_not_away,
        adventure_text.outline,
        adventure_text.split_form,
        session.draft.memory,
        session.draft.oldest_undoable_move,
    )


def _kind_of_move(record: PublicRecord, before: State, after: State) -> Kind:
    if record.note_for or record.texts(Voice.STORY) or undo.changes_play(before, after):
        return Kind.PLAY
    return Kind.SETUP


def append_aside(session: Session, *, say: str = "", whisper: str = "") -> MoveResult:
    """Append an aside without running any rule. `say` is a line for everyone, and `whisper` a line for GMs only."""
    record = PublicRecord(notes=[Note(Voice.EVENT, say)] if say else [])
    secret = SecretRecord([SecretNote(whisper)] if whisper else [])
    return append(session, Kind.ASIDE, record, secret)


def append(
    session: Session,
    kind: Kind,
    record: PublicRecord,
    secret: SecretRecord,
    state: State | None = None,
    memory: Memory | None = None,
) -> MoveResult:
    """Add an entry to the log, with the new state if there is one, and update the timers."""
    campaign = session.campaign
    request = session.request
    before = session.public
    old_waits = session.meta.waits
    session.draft.set_state(state or campaign.snapshot.state)
    campaign.seq += 1
    campaign.turn += bool(record.notes)  # a turn is an entry that players see
    session.meta.memory_additions += bool(memory)
    record.by = session.name
    record.clock = session.public.clock
    if request and kind in MOVE_KINDS and _has_moved_the_story(before, session.public):
        session.meta.channel_id = request.channel_id  # timers post in the channel or thread of the latest such move

    waits.update_auto_timer(session, before)
    # A choice that undo or redo reopens must not take its default at once, even if its owners are away.
    may_reopen_choices = kind not in MOVE_KINDS and before.choices != session.public.choices
    availability = waits.update_deadlines(session, give_full_time=may_reopen_choices)
    _record_participants(session, record.note_for)
    entry = Entry(campaign.seq, campaign.turn, kind, session.actor.id, session.now, record, secret, memory=memory)
    session.draft.changes.entries.append(entry.row(campaign.id, campaign.snapshot, request.id if request else None))
    waits.schedule_next_timer(session)

    pings = waits.users_to_ping(session, old_waits, availability, record.note_for)
    if kind in MOVE_KINDS and len(session.public.proposals) > len(before.proposals):
        pings = list(dict.fromkeys([*pings, *waits.gms_to_ping(session)]))
    if session.actor.is_gm:
        return MoveResult(session.view, record, before, session.state, secret.notes, campaign.seq, pings)
    return MoveResult(session.view, record, before, None, [], campaign.seq, pings)


def _has_moved_the_story(before: PublicState, after: PublicState) -> bool:
    """Return whether an entry advanced the story (`beat`), changed the open choices, or changed `/transit auto`."""
    return before.beat != after.beat or before.choices != after.choices or before.auto != after.auto


def _record_participants(session: Session, note_recipient: int | None) -> None:
    """Add any user who is new to this campaign's log to `meta.people`, so that `/me forget` can find them."""
    users = {*session.meta.gms, *session.public.crew.players, *filter(None, (session.actor.id, note_recipient))}
    if newcomers := sorted(users - set(session.meta.people)):
        session.meta.people += newcomers
        session.draft.changes.add(partial(people.add_participants, campaign_id=session.campaign.id, user_ids=newcomers))
