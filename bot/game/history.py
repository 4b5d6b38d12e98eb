"""Reading earlier log entries: a note that the GM passed, a move to post late, or a secret roll to reveal."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from bot.game import moves
from bot.game.moves import MoveResult
from bot.game.rolling import SECRET_VISIBILITIES
from bot.game.session import Session
from bot.store.log import Log
from bot.store.outbox import Post
from bot.store.records import Kind, PublicRecord, SecretRecord
from rules.campaign import Actor, catalog
from rules.campaign.scenes import narration
from rules.core import Note, Refusal, SecretNote, Voice, did_you_mean, match_name, quoted, unmarked

_ROLL_NAMES = [*SECRET_VISIBILITIES, *catalog.ROLLS]
_RECENT_ROLLS_SUGGESTED = 25
_HOW_TO_LIST_ROLLS = "Use `/gm reveal` with no options to pick from the secret rolls so far."
RollKey = tuple[int, int]  # a secret roll's address: its entry's sequence number, and its index in the secret notes


def read_note(session: Session, turn: int) -> str:
    """Return the private note that the GM passed on a turn, and mark it read. Only its recipient and GMs may."""
    campaign_id = session.campaign.id
    entry = Log(session.connection, campaign_id).at_turn(turn)
    if entry is None or entry.undone or not entry.public.note_for:
        raise Refusal("That note has been taken back by the GM.")
    is_recipient = entry.public.note_for == session.actor.id
    if not (is_recipient or session.actor.is_gm):
        raise Refusal("That note is for someone else. Only they and the GM can read it.")
    if is_recipient and entry.public.note_is_unread:
        session.draft.changes.add(lambda connection: Log(connection, campaign_id).mark_read(entry.seq))
    return unmarked("".join(note.words for note in entry.secret.notes if note.to))


def load_result(session: Session, post: Post) -> MoveResult | None:
    """Rebuild an earlier entry's result, without its secrets. Return None if the entry has been undone."""
    log = Log(session.connection, session.campaign.id)
    entry = log.at_seq(post.seq)
    snapshot = log.snapshot_at(post.seq)
    assert entry and snapshot, "only an import leaves out entries, and it brings no pending posts"
    if entry.undone:
        return None
    before = log.state_at(post.seq - 1) or snapshot.state
    campaign = replace(session.campaign, snapshot=snapshot, seq=entry.seq, turn=entry.turn)
    view = Session(session.connection, campaign, None, session.now, session.random).view
    return MoveResult(view, entry.public, before.public, None, [], entry.seq, post.pings, post.shows_world)


def secret_rolls(
    session: Session, start: RollKey | None = None, name: str | None = None
) -> Iterator[tuple[RollKey, SecretNote]]:
    """Yield the secret rolls that have not been undone, newest first, going back from `start`."""
    for entry in session.log.secret_rolls(start[0] if start else session.campaign.seq, name):
        for index, note in reversed([] if entry.undone else list(enumerate(entry.secret.notes))):
            if note.roll and name in (None, note.roll) and (start is None or (entry.seq, index) <= start):
                yield (entry.seq, index), note


def suggested_roll_names(session: Session) -> list[str]:
    """Return the names of the latest secret rolls, and then those of all rolls that can be secret."""
    latest = (note.roll for _, note in islice(secret_rolls(session), _RECENT_ROLLS_SUGGESTED))
    return [*latest, *SECRET_VISIBILITIES, *(name for name, roll in catalog.ROLLS.items() if roll.secret)]


def reveal_latest(session: Session, typed: str, to: Actor | None) -> MoveResult:
    """Reveal the newest secret roll with this name, to one player or to everyone."""
    if (name := match_name(typed, _ROLL_NAMES)) is None:
        raise Refusal(f"No roll is called {quoted(typed)}.{did_you_mean(typed, _ROLL_NAMES)} {_HOW_TO_LIST_ROLLS}")
    for _, note in secret_rolls(session, name=name):
        return _reveal(session, note, to)
    raise Refusal(f"No `{name}` roll has been made in secret. {_HOW_TO_LIST_ROLLS}")


def reveal_picked(session: Session, key: RollKey, to: Actor | None) -> MoveResult:
    """Reveal the secret roll that was picked from the menu, to one player or to everyone."""
    found_key, note = next(secret_rolls(session, key), (None, None))
    if note is None or found_key != key:
        raise Refusal(f"That roll has been taken back by an undo. {_HOW_TO_LIST_ROLLS}")
    return _reveal(session, note, to)


def _reveal(session: Session, note: SecretNote, to: Actor | None) -> MoveResult:
    """Log a reveal as a move, so that it can be undone. Undo quotes a move's title, so the title omits the roll."""
    if to:
        return moves.make_move(session, partial(narration.pass_note, text=note.words, to=to))
    record = PublicRecord(notes=[Note(Voice.TITLE, "The GM reveals a secret roll"), Note(Voice.EVENT, note.words)])
    return moves.append(session, Kind.PLAY, record, SecretRecord([SecretNote("The players can now see that roll.")]))
