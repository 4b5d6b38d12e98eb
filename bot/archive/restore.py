"""Reads an export into rows for the database. Nothing in the file is trusted, and any fault refuses the whole file."""

import gzip
import io
import json
import mmap
import re
import tempfile
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Raw, Struct, field
from pydantic import ValidationError
from sqlmodel import SQLModel

from bot.archive import LARGEST_UNPACKED, MAX_ENTRIES
from bot.importers.parsing import mebibytes
from bot.importers.pictures import is_stored_form
from bot.store import atlas, models, swaps
from bot.store.atlas import MAX_PICTURES, content_digest
from bot.store.database import batches
from bot.store.log import ENTRY, UNDO_REACH, Entry
from bot.store.records import (
    FACES,
    FORMAT,
    MAX_STATE_BYTES,
    OWN_ROWS,
    WORLD,
    Codec,
    Kind,
    Metadata,
    Snapshot,
)
from bot.store.script import ADVENTURE_RECORD, SCENE_RECORD
from bot.store.upgrades import DAMAGE_ERRORS, Document, Upgrade
from bot.store.upgrades.recovery import FIRST_FORMAT_WITH_MEMORY, Recovery
from rules.campaign import State, catalog, invariants
from rules.campaign.adventures.state import MAX_ADVENTURES_KEPT
from rules.campaign.scenes.definition import MAX_SCENES_KEPT
from rules.campaign.worlds.state import MAX_WORLDS, World
from rules.core import Refusal, dice, fold_name, quoted

T = TypeVar("T")
Row = dict[str, Any]
NamedRows = Iterator[tuple[Row, str]]  # each with the name by which it is looked up
_GZIP = b"\x1f\x8b"
_BYTE_ORDER_MARK = b"\xef\xbb\xbf"
_LARGEST_DOCUMENT = 8 << 20  # about twice the largest possible entry, in which 500 of the longest scenes fire
_MAX_STATES = 1000
_MAX_TABLES = 1000
_MAX_PEOPLE = 10_000
_STATE = Codec(State)
_NOT_AN_EXPORT = "That is not a whole Dirtside export. Use the `.dirtside.json.gz` file from `/campaign export`."


@dataclass(frozen=True, slots=True)
class Rows:
    """A batch of rows for one table, small enough for one write."""

    model: type[SQLModel]
    rows: list[Row]


@dataclass(frozen=True, slots=True)
class Summary:
    name: str
    time: str  # on the game's clock
    worlds: int  # how many
    crew: int  # how many
    queued: bytes | None  # the packed faces that the next rolls will show


class _Header(Struct):
    dirtside: Annotated[int, Meta(ge=1)]  # the storage format's version


class _Author(Struct, gc=False, frozen=True):
    by: str = ""


class _EntryHeader(Struct, gc=False):
    seq: int
    actor_id: int | None
    public: _Author | None = None
    told: _Author = _Author()  # format 1's name for `public`


class _LogHeaders(Struct):
    log: Annotated[list[_EntryHeader], Meta(min_length=1, max_length=MAX_ENTRIES)]


class _Export(Struct, forbid_unknown_fields=True):
    """An export, with each document left unparsed. It names no GM or channel: those come from whoever imports it."""

    dirtside: int
    worlds: Annotated[list[Raw], Meta(max_length=MAX_WORLDS)]
    tables: Annotated[list[Raw], Meta(max_length=_MAX_TABLES)]
    queued: Annotated[list[Raw], Meta(max_length=100_000)]
    log: list[Raw]
    states: Annotated[dict[int, Raw], Meta(max_length=_MAX_STATES)]  # by entry: the newest, and those that undo needs
    worlds_before: dict[int, Annotated[dict[int, Raw], Meta(max_length=MAX_WORLDS)]]  # by the move that changed them
    scenes: Annotated[list[Raw], Meta(max_length=MAX_SCENES_KEPT * (UNDO_REACH + 1))] = field(default_factory=list)
    adventures: Annotated[list[Raw], Meta(max_length=MAX_ADVENTURES_KEPT + UNDO_REACH)] = field(default_factory=list)
    pictures: Annotated[list[bytes], Meta(max_length=2 * MAX_PICTURES)] = field(default_factory=list)


def _damaged(how: str) -> Refusal:
    return Refusal(f"That export is damaged{how}. Nothing was imported.")


def _unknown_key(key: str) -> Refusal:
    return Refusal(f"That export has a field that I do not recognise, {quoted(key)}. Nothing was imported.")


def _broken_rule(rule: str) -> Refusal:
    return _damaged(f". It breaks the rule that {rule}")


def _require(holds: object, rule: str) -> None:
    if not holds:
        raise _broken_rule(rule)


def _reconcile(by_ledger: int | None, claimed: int | None) -> int | None:
    """Return the balance from whichever of the two figures is known. Refuse the file if both are, and they differ."""
    _require(None in (by_ledger, claimed) or by_ledger == claimed, "the purse is the sum of its ledger")
    return claimed if by_ledger is None else by_ledger


def _unpack(content: bytes) -> bytes | mmap.mmap:
    if not content.startswith(_GZIP):  # Some browsers unpack a download.
        return content.removeprefix(_BYTE_ORDER_MARK)
    with gzip.GzipFile(fileobj=io.BytesIO(content)) as packed, tempfile.TemporaryFile() as text:
        try:
            while chunk := packed.read(1 << 20):
                text.write(chunk)
                if text.tell() > LARGEST_UNPACKED:
                    raise Refusal(f"That file unpacks to more than {mebibytes(LARGEST_UNPACKED)}, which is the limit.")
        except (gzip.BadGzipFile, EOFError, zlib.error):
            raise Refusal(_NOT_AN_EXPORT) from None
        text.flush()
        # Mapped rather than read, so that it takes none of the worker's memory.
        return mmap.mmap(text.fileno(), 0, access=mmap.ACCESS_READ) if text.tell() else b""


def _split_file(text: bytes | mmap.mmap) -> tuple[_Export, int, dict[str, int]]:
    """Return the file's parts, its last sequence number, and the first user to go by each name."""
    try:
        version = msgspec.json.decode(text, type=_Header).dirtside
    except (ValueError, RecursionError):
        raise Refusal(_NOT_AN_EXPORT) from None
    if version > FORMAT:
        raise Refusal("That export comes from a newer Dirtside. Ask whoever hosts this one to upgrade it.")
    try:
        log = msgspec.json.decode(text, type=_LogHeaders).log
        authors = {(entry.public or entry.told).by: entry.actor_id for entry in reversed(log) if entry.actor_id}
        return msgspec.json.decode(text, type=_Export), log[-1].seq, authors
    except ValueError as error:
        if key := re.search("unknown field `(.*)`", str(error)):
            raise _unknown_key(key[1]) from None
        raise _damaged(f": {quoted(str(error))}") from None


class _Reader:
    def __init__(self, content: bytes, campaign_id: int, meta: Metadata) -> None:
        self.file, self.last_seq, authors = _split_file(_unpack(content))
        self.campaign_id = campaign_id
        self.meta = meta
        self.users = set(meta.gms)
        _require(self.last_seq in self.file.states, "the log ends with a saved game")
        self.tables = {
            atlas.table_digest(table): table for table in self._parse_all(OWN_ROWS, "tables", self.file.tables)
        }
        self.used_tables: set[str] = set()
        self.steps = None  # the upgrade to the current format, if the file needs one
        if self.file.dirtside < FORMAT:
            tables = {digest: json.loads(OWN_ROWS.text(table)) for digest, table in self.tables.items()}
            try:
                newest = json.loads(self._text(self.file.states[self.last_seq], "states", "state"))
                self.steps = Upgrade(self.file.dirtside, newest, tables, authors)
            except (*DAMAGE_ERRORS, RecursionError):
                raise _damaged(" in its last state") from None
        self.newest = self._state(self.last_seq)

    def _text(self, raw: Raw, where: str, kind: Document | None) -> bytes:
        max_bytes = MAX_STATE_BYTES if kind in ("state", "world") else _LARGEST_DOCUMENT
        if len(raw) > max_bytes:
            raise _damaged(f": {quoted(where)} is over {mebibytes(max_bytes)}, which is the limit")
        return bytes(raw)

    def _parse(self, codec: Codec[T], where: str, raw: Raw, kind: Document | None = None) -> T:
        text = self._text(raw, where, kind)
        try:
            return codec.parse(json.dumps(self.steps.apply(kind, json.loads(text))) if kind and self.steps else text)
        except ValidationError as error:
            fault = error.errors(include_input=False)[0]
            if fault["type"] in ("unexpected_keyword_argument", "extra_forbidden"):
                raise _unknown_key(str(fault["loc"][-1])) from None
            raise _damaged(f" at {quoted('.'.join(map(str, (where, *fault['loc']))))}") from None
        except (*DAMAGE_ERRORS, RecursionError):
            raise _damaged(f" at {quoted(where)}") from None

    def _parse_all(self, codec: Codec[T], where: str, raws: Iterable[Raw], kind: Document | None = None) -> Iterator[T]:
        return (self._parse(codec, f"{where}.{number}", raw, kind) for number, raw in enumerate(raws))

    def _state(self, seq: int) -> State:
        state = self._parse(_STATE, f"states.{seq}", self.file.states[seq], "state")
        if fault := next(invariants.broken_rules(state), None):
            raise _broken_rule(fault)
        for digests, blank in (
            (state.secret.tables, catalog.blank_table),
            (state.secret.encounter_tables, catalog.blank_encounter_table),
        ):
            for name, digest in digests.items():
                _require(
                    digest in self.tables and self.tables[digest].name == name, "every table in play is in the file"
                )
                try:
                    atlas.parse_table(OWN_ROWS.text(self.tables[digest]), blank)
                except Refusal:
                    raise _damaged(f" in its table {quoted(name)}") from None
                self.used_tables.add(digest)
        _require(state.secret.story.edition <= seq, "scenes are numbered in order")
        self.users.update(state.public.crew.players)
        return state

    def _check_world(self, world_id: int, world: World) -> World:
        _require(world.chart.id == world_id <= self.newest.secret.worlds_made, "worlds are numbered in order")
        _require(world.dossier.drawn_lifeforms, "a world has a list of lifeforms")
        return world

    def worlds(self) -> Iterator[Row]:
        ids = set()
        here = self.newest.public.world
        for world in self._parse_all(WORLD, "worlds", self.file.worlds, "world"):
            _require(world.chart.id not in ids, "worlds are numbered in order")
            ids.add(world.chart.id)
            if here and here.id == world.chart.id:
                same = world == World(here, self.newest.secret.dossier)
                _require(same, "both copies of the ship's world are the same")
            yield atlas.world_row(self.campaign_id, WORLD.text(self._check_world(world.chart.id, world)))
        _require(self.newest.worlds_in_play <= ids, "every world in play is in the file")

    def _recovery(self) -> Recovery:
        scenes = (record.scene for record in self._parse_all(SCENE_RECORD, "scenes", self.file.scenes, "scene"))
        adventures = (each.adventure for each in self._parse_all(ADVENTURE_RECORD, "adventures", self.file.adventures))
        return Recovery(scenes, adventures, self._parse_all(WORLD, "worlds", self.file.worlds, "world"))

    def entries(self) -> Iterator[Row]:
        recovery = self._recovery() if self.file.dirtside < FIRST_FORMAT_WITH_MEMORY else None
        last: Entry | None = None
        has_undone_money = False
        purse: int | None = None  # the balance by the ledger so far, or None if the log's start was cut
        purse_before: int | None = None  # the balance in the state before this entry, if the file has that state
        for entry in self._parse_all(ENTRY, "log", self.file.log, "entry"):
            follows = last is None or (entry.seq, entry.turn) == (last.seq + 1, last.turn + bool(entry.public.notes))
            _require(
                follows and max(entry.turn, 1) <= entry.seq <= invariants.MAX_COUNTED, "the log is numbered in order"
            )
            if entry.seq == 1:
                purse = 0
            has_undone_money |= entry.undone and bool(entry.public.ledger)
            if has_undone_money and entry.undone and entry.kind is Kind.SPARED:
                purse = None  # In 1.1.0, undoing a spared move could restore undone money with no ledger line.
            if entry.kind in (Kind.PLAY, Kind.SETUP) and not entry.undone:  # Undo can restore the state before it.
                purse = _reconcile(purse, purse_before)
            if not entry.undone:
                for payment in entry.public.ledger:
                    _reconcile(purse, payment.balance - payment.amount)
                    purse = payment.balance
            if entry.kind is Kind.UNDO:  # Make it an aside, since what redo would need is not exported.
                entry.kind = Kind.ASIDE
                entry.secret.undone = None
            self.users.update(filter(None, [entry.actor_id, entry.public.note_for]))
            _require(len(self.users) <= _MAX_PEOPLE, f"a campaign has at most {_MAX_PEOPLE:,} people")
            snapshot = Snapshot(self._state(entry.seq), self.meta) if entry.seq in self.file.states else None
            purse_before = snapshot.state.public.purse if snapshot else None
            if entry.seq == self.last_seq:
                _reconcile(purse, purse_before)
                self.meta.people = sorted(self.users)
            if recovery:
                recovery.add_memory(entry, snapshot.state if snapshot else None)
            yield entry.row(self.campaign_id, snapshot)
            last = entry

    def _world_before(self, seq: int, world_id: int, raw: Raw) -> World | None:
        _require(
            0 < seq <= self.last_seq and 0 < world_id <= self.newest.secret.worlds_made, "worlds are numbered in order"
        )
        if raw == Raw(b"null"):
            return None
        return self._check_world(world_id, self._parse(WORLD, f"worlds_before.{seq}.{world_id}", raw, "world"))

    def swaps(self) -> Iterator[Row]:
        for seq, raws in self.file.worlds_before.items():
            worlds = ((world_id, self._world_before(seq, world_id, raws[world_id])) for world_id in sorted(raws))
            yield from (part.row(self.campaign_id, seq) for part in swaps.pack_parts(worlds))

    def check_numbering(self, what: str, rows: NamedRows, highest_id: int, max_current: int) -> Iterator[Row]:
        """Yield the rows of scenes or of adventures, and refuse any that are out of order or repeated."""
        version = self.newest.secret.story.edition
        rule = f"{what} are numbered in order"
        keys = set()
        current: list[tuple[int, str]] = []
        for row, name in rows:
            _require((row["id"], row["since"]) not in keys and row["since"] <= self.last_seq, rule)
            keys.add((row["id"], row["since"]))
            if row["since"] <= version < (row["until"] or version + 1):
                _require(row["id"] <= highest_id and len(current) < max_current, rule)
                current.append((row["id"], name))
            yield row
        are_distinct = all(len(set(column)) == len(current) for column in zip(*current, strict=True))
        _require(are_distinct, f"no two {what} are the same")

    def scenes(self) -> NamedRows:
        for record in self._parse_all(SCENE_RECORD, "scenes", self.file.scenes, "scene"):
            _require(invariants.is_valid_scene(record.scene), "a scene's loot, goods, job and choices can be played")
            yield record.row(self.campaign_id), record.scene.key

    def adventures(self) -> NamedRows:
        for record in self._parse_all(ADVENTURE_RECORD, "adventures", self.file.adventures):
            _require(record.adventure.id, "adventures are numbered in order")
            yield record.row(self.campaign_id), fold_name(record.adventure.title)

    def pictures(self) -> Iterator[Row]:
        for jpeg in set(self.file.pictures):
            _require(is_stored_form(jpeg), "a world's picture is a small JPEG")
            yield {"campaign_id": self.campaign_id, "digest": content_digest(jpeg), "seq": 0, "jpeg": jpeg}

    def queued(self) -> bytes | None:
        faces = [face for raw in self.file.queued for face in self._parse(FACES, "queued", Raw(b"[%s]" % raw))]
        set_by_gm = dice.by_roll([face for face in faces if not face.again]).values()
        _require(all(face.roll in catalog.ROLLS for face in faces), "dice can be set only for a roll that exists")
        _require(
            max(map(len, set_by_gm), default=0) <= dice.LONGEST_QUEUE,
            f"at most {dice.LONGEST_QUEUE} dice can be set for one roll",
        )
        return FACES.pack(dice.put_back([], faces)) if faces else None


def _size(row: Row) -> int:
    return sum(len(value) for value in row.values() if isinstance(value, str | bytes))


def read(content: bytes, campaign_id: int, meta: Metadata) -> Iterator[Rows | Summary]:
    """Yield the rows of a new campaign with this id, and finally its summary."""
    reader = _Reader(content, campaign_id, meta)
    story = reader.newest.secret.story
    scenes = reader.check_numbering("scenes", reader.scenes(), story.scenes_made, MAX_SCENES_KEPT)
    adventures = reader.check_numbering("adventures", reader.adventures(), story.adventures_made, MAX_ADVENTURES_KEPT)
    for model, rows in (
        (models.WorldRow, reader.worlds()),
        (models.EntryRow, reader.entries()),
        (models.SwapRow, reader.swaps()),
        (models.SceneRow, scenes),
        (models.AdventureRow, adventures),
        (models.PictureRow, reader.pictures()),
    ):
        yield from (Rows(model, batch) for batch in batches(rows, _size))
    for digest in reader.used_tables:
        body = OWN_ROWS.text(reader.tables[digest])
        yield Rows(models.OwnTable, [{"campaign_id": campaign_id, "digest": digest, "body": body}])
    people = ({"campaign_id": campaign_id, "user_id": user_id} for user_id in reader.users)
    yield from (Rows(models.Participant, batch) for batch in batches(people, _size))
    public = reader.newest.public
    yield Summary(public.name, public.time, len(reader.file.worlds), len(public.crew.members), reader.queued())
