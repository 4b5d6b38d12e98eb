"""One person at one campaign. A session reads as it goes, and collects its writes to be saved together."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from random import Random

from bot.game.request import Request
from bot.game.view import View
from bot.store import campaigns, people
from bot.store.atlas import Charts, StoredAtlas, digest_of
from bot.store.campaigns import Latest
from bot.store.changes import Changes
from bot.store.log import Entry, Log
from bot.store.outbox import Post
from bot.store.queries import Queries
from bot.store.records import FACES, MOVES, OWN_ROWS, Kind, OwnRows, PublicRecord, SecretRecord, Snapshot
from bot.store.script import StoredScript
from bot.store.story import Story
from bot.store.swaps import Part, Swaps, parts_of
from rules.campaign import Action, Actor, Choice, Context, Move, Public, Secret, State, atlas, buttons, deadlines, undo
from rules.campaign.deadlines import Availability, Wait
from rules.campaign.planets import making
from rules.campaign.resolve import resolve
from rules.campaign.scenes.state import Scene
from rules.campaign.worlds.state import World
from rules.core import Dice, Face, Note, Refusal, SecretNote, Tables, Voice


@dataclass(frozen=True, slots=True)
class Played:
    """What one log entry did."""

    view: View
    record: PublicRecord
    before: Public
    state: State | None  # this and the secrets are left out unless a GM made the entry
    secrets: list[SecretNote]
    seq: int
    pings: list[int] = field(default_factory=list)
    shows_world: bool = False  # the move described the world below
    came_back: bool = False  # the actor was marked away until this move

    @property
    def post(self) -> Post:
        """What is needed to tell it later."""
        return Post(self.view.campaign_id, self.seq, self.pings, self.shows_world)


def _story(public: Public) -> tuple[object, ...]:
    """What shows where a campaign is being played, as a side thread's chatter does not."""
    return public.beat, public.choices, public.auto


class Session:
    def __init__(self, connection: Queries, latest: Latest, request: Request | None, now: int, random: Random) -> None:
        self.connection = connection
        self.campaign = latest
        self.request = request
        self.now = now
        self.random = random
        self._state = latest.snapshot.state
        self.meta = latest.snapshot.meta
        self._atlas = StoredAtlas(connection, latest.id)
        self._script = StoredScript(connection, latest.id)
        self._came_back: int | None = None  # the actor, if they were marked away and have made a move
        self.changes = Changes(latest)
        if request:
            self.actor = Actor(request.user_id, request.user_name, request.user_id in self.meta.gms)
        else:
            self.actor = Actor(None, "", is_gm=bool(self.public.auto and self.public.auto.by_gm))

    @property
    def public(self) -> Public:
        return self._state.public

    @property
    def state(self) -> State:
        """The whole state, for a GM only."""
        self.actor.require_gm()
        return self._state

    @property
    def secret(self) -> Secret:
        """The secret half of the state, for a GM only."""
        return self.state.secret

    @property
    def atlas(self) -> StoredAtlas:
        """Every world and table, for a GM only."""
        self.actor.require_gm()
        return self._atlas

    @property
    def charts(self) -> Charts:
        """What players may know of the worlds."""
        return Charts(self.connection, self.campaign.id)

    @property
    def story(self) -> Story:
        """What the table has been told."""
        return Story(self.connection, self.campaign.id)

    def button(self, key: str) -> Action:
        """The live button with this key, among those that this person can see."""
        return buttons.pressed(self._state, self.tables, self.actor, key)

    def find_world(self, typed: str | None) -> World:
        """The world of this name, or with none the one that the ship is at, for a GM only."""
        known = self.atlas
        return atlas.find(known, typed, as_gm=True) if typed else known.world(self.public.require_world().id)

    @property
    def map_is_due(self) -> bool:
        """Whether the world below should have a map by now."""
        return making.is_due(self._state)

    @property
    def scenes(self) -> list[Scene]:
        """Every scene, for a GM only."""
        return self._script.all(self.secret.story.edition)

    def scene_named(self, name: str) -> Scene | None:
        """One scene, for a GM only."""
        return self._script.named(self.secret.story.edition, name)

    def read_note(self, turn: int) -> str:
        """The note that the GM passed on this turn, for its player and GMs only."""
        entry = Log(self.connection, self.campaign.id).at_turn(turn)
        note = next((note for note in entry.secret.notes if note.to), None) if entry else None
        if entry is None or entry.undone or note is None:
            raise Refusal("That note has been taken back.")
        if not (self.actor.is_gm or note.to == self.actor.id):
            raise Refusal("That note is for someone else.")
        if note.to == self.actor.id and entry.public.note_is_unread:
            self.changes.add(lambda connection: Log(connection, self.campaign.id).mark_read(entry.seq))
        return note.words

    def retold(self, post: Post) -> Played | None:
        """An earlier entry as the table is to hear it, unless it has been taken back."""
        history = Log(self.connection, self.campaign.id)
        entry = history.at_seq(post.seq)
        snapshot = history.snapshot_at(post.seq)
        assert entry and snapshot, "only an import leaves out entries, and it brings no debts"
        if entry.undone:
            return None
        before = history.state_at(post.seq - 1) or snapshot.state
        campaign = replace(self.campaign, snapshot=snapshot, seq=entry.seq, turn=entry.turn)
        view = Session(self.connection, campaign, None, self.now, self.random).view
        return Played(view, entry.public, before.public, None, [], entry.seq, post.pings, post.shows_world)

    @property
    def view(self) -> View:
        """The campaign as players may see it."""
        return View(
            self.campaign.id,
            self.campaign.turn,
            self.public,
            self.meta.gms,
            self.meta.waits,
            self.auto_due,
            buttons.for_table(self.public, self.tables),
        )

    @property
    def name(self) -> str:
        return self.actor.name_in(self.public.crew)

    @property
    def log(self) -> Log:
        """The whole log, for a GM only."""
        self.actor.require_gm()
        return Log(self.connection, self.campaign.id)

    @cached_property
    def tables(self) -> Tables:
        """The tables in force, the GM's own among them."""
        return self._atlas.tables(self._state.secret)

    @cached_property
    def swaps(self) -> Swaps:
        return Swaps(self.connection, self.campaign.id)

    def add_table(self, rows: OwnRows) -> str:
        """Store a GM's table with the next entry, and return its digest."""
        digest = digest_of(rows)
        body = self.atlas.unsaved_tables[digest] = OWN_ROWS.text(rows)
        self.changes.add(lambda connection: StoredAtlas(connection, self.campaign.id).add_table(digest, body))
        return digest

    def rewrite(self, *seqs: int, **values: object) -> None:
        """Set columns of earlier entries."""
        self.changes.add(lambda connection: Log(connection, self.campaign.id).rewrite(*seqs, **values))

    @cached_property
    def queued(self) -> list[Face]:
        """The dice that will fall next."""
        return FACES.unpack(self.campaign.queued) if self.campaign.queued else []

    def queue(self, faces: list[Face]) -> None:
        """Set the dice that will fall next."""
        if faces != self.queued:
            self.queued = faces
            packed = self.campaign.queued = FACES.pack(faces) if faces else None
            self.changes.add(partial(campaigns.change, campaign_id=self.campaign.id, queued=packed))

    @property
    def auto_due(self) -> int | None:
        """When the transit next advances by itself, unless it is paused."""
        return self.meta.auto_due if self.public.auto and not self.public.is_blocked else None

    def availability(self, public: Public) -> dict[int, Availability]:
        """When each player and GM can be reached."""
        hours = people.availability(self.connection, {*public.crew.players, *self.meta.gms})
        return {user: replace(each, away=False) if user == self._came_back else each for user, each in hours.items()}

    def _unattended(self, public: Public, choice: Choice) -> bool:
        return deadlines.all_away(deadlines.owners(public, choice, self.meta.gms), self.availability(public))

    def play(self, move: Move, *, aside: bool = False) -> Played:
        """Make a move and append it. An aside uses the rules too, but cannot be undone."""
        came_back = bool(self.request and self.campaign.caller_is_away) and not aside
        if self.request and came_back:
            self._came_back = self.request.user_id
            self.changes.add(partial(people.mark_back, user_id=self.request.user_id))
        dice = Dice(self.random, self.queued)
        turn = self.campaign.turn + 1
        entry = self.campaign.seq + 1
        context = Context(self.actor, self.tables, self._atlas, turn, self.now, entry, self._script)
        outcome = resolve(self._state, move, context, dice, self._unattended)
        if outcome.worlds:
            self.change_worlds(list(parts_of(sorted(outcome.worlds.items()))))
        if outcome.scenes:
            self.changes.add(self._script.revision(self._state.secret.story.edition, entry, outcome.scenes))
        self.queue(dice.queued)
        note_for = next((note.to for note in outcome.secrets if note.to), None)
        is_story = note_for or any(note.voice is Voice.STORY for note in outcome.notes)
        is_play = is_story or undo.changes_play(self._state, outcome.state)
        kind = Kind.ASIDE if aside else Kind.PLAY if is_play else Kind.SETUP
        record = PublicRecord(notes=outcome.notes, marks=outcome.marks, ledger=outcome.ledger, note_for=note_for)
        record.note_is_unread = note_for is not None
        secret = SecretRecord(outcome.secrets, dice.fallen, revealed=outcome.revealed)
        return replace(
            self.append(kind, record, secret, outcome.state), shows_world=outcome.shows_world, came_back=came_back
        )

    def change_worlds(self, parts: Sequence[Part]) -> None:
        """Change worlds as part of the next entry."""
        seq = self.campaign.seq + 1
        self.changes.add(lambda connection: Swaps(connection, self.campaign.id).add(seq, parts))
        self.swap_worlds(seq)

    def swap_worlds(self, seq: int) -> None:
        """Make an entry's changes to worlds, or reverse them if they stand."""
        self.meta.atlas_edits += 1
        self.changes.swap_worlds(seq)

    def remark(self, *, say: str = "", whisper: str = "") -> Played:
        """Append something that is not a move."""
        record = PublicRecord(notes=[Note(Voice.EVENT, say)] if say else [])
        return self.append(Kind.ASIDE, record, SecretRecord([SecretNote(whisper)] if whisper else []))

    def append(
        self,
        kind: Kind,
        record: PublicRecord,
        secret: SecretRecord,
        state: State | None = None,
    ) -> Played:
        """Add an entry to the log, and bring the timers up to date."""
        campaign = self.campaign
        before = self.public
        old_waits = self.meta.waits
        if state and state.secret.tables != self._state.secret.tables:
            vars(self).pop("tables", None)  # so that the card is made with those now in force
        state = self._state = state or self._state
        campaign.snapshot = Snapshot(state, self.meta)
        record.by = self.name
        record.clock = state.public.clock
        campaign.seq += 1
        campaign.turn += bool(record.notes)
        if self.request and kind in MOVES and _story(before) != _story(state.public):
            self.meta.channel_id = self.request.channel_id
        self._wind_auto(before)
        # Only undo and redo bring choices back without being a move, and the GM then needs time to deal with them.
        availability = self.refresh_waits(patient=kind not in MOVES and before.choices != state.public.choices)
        self._enrol(record.note_for)
        line = Entry(campaign.seq, campaign.turn, kind, self.actor.id, self.now, record, secret)
        self.changes.entries.append(line.row(campaign.id, campaign.snapshot, self.request.id if self.request else None))
        self.reschedule()
        pings = self._newly_awaited(old_waits, availability)
        if record.note_for and people.availability(self.connection, [record.note_for])[record.note_for].awake(self.now):
            pings.append(record.note_for)
        whole, secrets = (state, secret.notes) if self.actor.is_gm else (None, [])
        return Played(self.view, record, before, whole, secrets, campaign.seq, pings)

    def refresh_waits(self, *, patient: bool = False) -> dict[int, Availability]:
        """Work out each open choice's deadline, and return the hours that went into it."""
        availability = self.availability(self.public) if self.public.choices else {}
        self.meta.waits = deadlines.reconcile(
            self.meta.waits, self.public, self.meta.gms, availability, self.now, patient
        )
        return availability

    def reschedule(self) -> None:
        """Store when the campaign's next timer is due."""
        times = [at for wait in self.meta.waits for at in wait.due] + [at for at in (self.auto_due,) if at]
        if (due_at := min(times, default=None)) != self.campaign.due_at:
            self.campaign.due_at = due_at
            self.changes.add(partial(campaigns.change, campaign_id=self.campaign.id, due_at=due_at))

    def _wind_auto(self, before: Public) -> None:
        """A full interval follows any hour, and any pause that a person has just ended."""
        auto = self.public.auto
        due = self.meta.auto_due
        if auto is None:
            self.meta.auto_due = None
            return
        if (
            due is None
            or (auto, self.public.beat) != (before.auto, before.beat)
            or (self.request and before.is_blocked and due <= self.now)
        ):
            self.meta.auto_due = self.now + auto.every_minutes * 60

    def _enrol(self, named: int | None) -> None:
        present = {*self.meta.gms, *self.public.crew.players, *filter(None, (self.actor.id, named))}
        if new := sorted(present - set(self.meta.people)):
            self.meta.people += new
            self.changes.add(partial(people.enrol, campaign_id=self.campaign.id, user_ids=new))

    def _newly_awaited(self, old_waits: list[Wait], availability: dict[int, Availability]) -> list[int]:
        """Whom to ping: those who now have a choice, unless one of them is here, and never in their night."""
        known = {wait.choice_id for wait in old_waits}
        fresh = [wait for wait in self.meta.waits if wait.choice_id not in known and self.actor.id not in wait.owners]
        # A choice that anyone in the crew can make is not worth a ping each, unless nobody was there to see it open.
        personal = [wait for wait in fresh if len(wait.owners) == 1 or wait.owners == self.meta.gms or not self.request]
        awaited = dict.fromkeys(owner for wait in personal for owner in wait.owners)
        return [user for user in awaited if availability[user].awake(self.now) and not availability[user].away]
