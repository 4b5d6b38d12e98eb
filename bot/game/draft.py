"""The working copy of a campaign during one command, with the writes that will save it.

A `Draft` holds secrets and checks nobody's role, so it is for `bot.game` alone. Cogs and cards read a `Session`.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, partial
from itertools import islice

from bot.store import campaigns, memory, people
from bot.store.atlas import StoredAtlas, table_digest
from bot.store.campaigns import LoadedCampaign
from bot.store.changes import Changes
from bot.store.database import QueryRunner
from bot.store.log import UNDO_REACH, Log
from bot.store.records import FACES, OWN_ROWS, WORLD, OwnRows, Snapshot
from bot.store.script import StoredScript
from bot.store.swaps import Bodies, Part, Swaps, unpack
from rules.campaign import PublicState, State
from rules.campaign.adventures.state import Adventure
from rules.campaign.deadlines import Availability
from rules.campaign.memory.state import Memory
from rules.campaign.scenes.definition import Scene
from rules.campaign.scenes.script import MoveScript
from rules.campaign.stars import StarMap
from rules.campaign.worlds.state import World
from rules.core import Face, Tables


class Draft:
    def __init__(self, connection: QueryRunner, campaign: LoadedCampaign) -> None:
        self.connection = connection
        self.campaign = campaign
        self.changes = Changes(campaign)
        self.atlas = StoredAtlas(connection, campaign.id, edits=campaign.snapshot.meta.atlas_edits)
        self.script = StoredScript(connection, campaign.id)
        self._loaded_meta = replace(campaign.snapshot.meta)  # without this command's unsaved changes
        self.returned_user: int | None = None  # someone who was marked away until this move
        self._unsaved_worlds: dict[int, World | None] = {}  # by id, with None for a removed world

    @property
    def state(self) -> State:
        return self.campaign.snapshot.state

    @cached_property
    def tables(self) -> Tables:
        return self.atlas.tables(self.state.secret)

    @cached_property
    def swaps(self) -> Swaps:
        return Swaps(self.connection, self.campaign.id)

    @cached_property
    def queued_dice(self) -> list[Face]:
        """The die faces that the next rolls will show, because a GM set them or an undo put them back."""
        return FACES.unpack(self.campaign.queued) if self.campaign.queued else []

    def memory(self) -> Memory:
        return memory.current(self.connection, self.campaign.id, self._loaded_meta)

    def oldest_undoable_move(self) -> int:
        return min(Log(self.connection, self.campaign.id).undoable_moves(UNDO_REACH), default=0)

    def stars(self) -> StarMap:
        """Return the known worlds of the ship's sector, including unsaved changes."""
        return self.atlas.stars(self.state.public.require_world().sector).with_changes(self._unsaved_worlds)

    def script_for(self, state: State) -> MoveScript:
        """Return the version of the scenes and adventures that a state refers to."""
        return MoveScript(self.script, state.secret.story.edition, state.secret.story.rulings)

    def availability(self, public: PublicState) -> dict[int, Availability]:
        """Return when each player and GM can be reached. `returned_user` counts as back, though not yet saved."""
        by_user = people.availability(self.connection, {*public.crew.players, *self.campaign.snapshot.meta.gms})
        if self.returned_user in by_user:
            by_user[self.returned_user] = replace(by_user[self.returned_user], away=False)
        return by_user

    def players_not_away(self, public: PublicState) -> list[int]:
        availability = self.availability(public)
        return [player for player in public.crew.players if not availability[player].away]

    def notify_gms(self, topic: str) -> None:
        """Store a notice of the next entry for each GM, which they get with their next command."""
        campaign = self.campaign
        gms = campaign.snapshot.meta.gms
        self.changes.notified_users.update(gms)
        self.changes.add(
            partial(people.add_notice, campaign_id=campaign.id, user_ids=gms, topic=topic, seq=campaign.seq + 1)
        )

    def set_state(self, state: State) -> None:
        if state.secret.tables != self.state.secret.tables:
            vars(self).pop("tables", None)  # clears the cached property, so that the card uses the new tables
        self.campaign.snapshot = Snapshot(state, self.campaign.snapshot.meta)

    def queue_dice(self, faces: list[Face]) -> None:
        if faces != self.queued_dice:
            self.queued_dice = faces
            packed = self.campaign.queued = FACES.pack(faces) if faces else None
            self.changes.add(partial(campaigns.update_row, campaign_id=self.campaign.id, queued=packed))

    def add_table(self, rows: OwnRows) -> str:
        """Store a GM's table with the next entry, and return its digest."""
        digest = table_digest(rows)
        body = self.atlas.unsaved_tables[digest] = OWN_ROWS.text(rows)
        self.changes.add(lambda connection: StoredAtlas(connection, self.campaign.id).add_table(digest, body))
        return digest

    def update_entries(self, *seqs: int, **columns: object) -> None:
        self.changes.add(lambda connection: Log(connection, self.campaign.id).rewrite(*seqs, **columns))

    def change_script(self, scenes: dict[int, Scene | None], adventures: dict[int, Adventure | None]) -> None:
        """Store a new version of the scenes and adventures with the next entry."""
        base_version = self.state.secret.story.edition
        self.changes.add(self.script.revision(base_version, self.campaign.seq + 1, scenes, adventures))

    def change_worlds(self, parts: Sequence[Part]) -> None:
        """Store changed worlds with the next entry."""
        seq = self.campaign.seq + 1
        self.changes.add(lambda connection: Swaps(connection, self.campaign.id).add(seq, parts))
        self._swap(seq, (unpack(part.worlds) for part in parts))

    def swap_worlds(self, seq: int) -> None:
        """Reverse an earlier entry's changes to worlds, or apply them again if they have been reversed."""
        self._swap(seq, self.swaps.bodies(seq))

    def _swap(self, seq: int, parts: Iterable[Bodies]) -> None:
        self.campaign.snapshot.meta.atlas_edits += 1
        self.changes.swap_worlds(seq)
        for bodies in islice(parts, 1):  # enough for the card: only imports, which get none, have more parts
            self._unsaved_worlds |= {key: WORLD.parse(body) if body else None for key, body in bodies.items()}
