"""The JSON documents in a log entry, and how they are packed."""

import math
import zlib
from dataclasses import dataclass, field
from enum import StrEnum, auto
from itertools import chain
from typing import Annotated, Generic, TypeVar

from pydantic import Field, TypeAdapter

from bot import markdown
from rules.campaign import State
from rules.campaign.cargo.state import LedgerLine
from rules.campaign.deadlines import Wait
from rules.campaign.memory.state import Memory
from rules.campaign.scenes import jobs
from rules.campaign.transit.state import HourMark
from rules.campaign.worlds.state import World
from rules.core import Count, Face, Instant, Large, Line, Name, Note, Refusal, SecretNote, Snowflake, Voice
from rules.core.text import without_spoilers, without_tags

# The version of these documents, stored with each entry and export. `upgrades` converts older versions to it.
FORMAT = 4
MAX_STATE_BYTES = 1 << 20  # bytes of JSON. Every move reads and writes the whole state, so its size is capped.
T = TypeVar("T")


class Kind(StrEnum):
    PLAY = auto()  # a move that changed the course of the game
    SETUP = auto()  # a move that changed only how the game is set up
    SPARED = auto()  # a SETUP move that was kept when the PLAY moves around it were taken back
    UNDO = auto()
    ASIDE = auto()  # any entry that undo ignores, such as a `/roll`, a pause or a change of GM


MOVE_KINDS = (Kind.PLAY, Kind.SETUP, Kind.SPARED)


def _plain_text(note: Note) -> str:
    """Return a note's text. A GM's prose loses its job's heading and its emphasis, but keeps its spoiler marks."""
    if note.voice is not Voice.STORY:
        return note.text
    parts = markdown.parse_prose(jobs.without_heading(note.text))
    return "".join(part.text for part in parts if not part.is_mark or part.text == "||")


@dataclass(slots=True)
class PublicRecord:
    """The part of an entry that players see."""

    by: Line = ""  # the actor's name
    clock: Large = 0  # game time, in minutes
    notes: list[Note] = field(default_factory=list)
    marks: list[HourMark] = field(default_factory=list)  # the hours travelled, for drawing the trail
    ledger: list[LedgerLine] = field(default_factory=list)
    note_for: Snowflake | None = None  # the player to whom the GM passed a private note in this entry
    note_is_unread: bool = False

    def texts(self, *voices: Voice) -> list[str]:
        return [note.text for note in self.notes if note.voice in voices]

    @property
    def headline(self) -> str:
        """The entry's title, or else its first event."""
        events = (_plain_text(note) for note in self.notes if note.voice in (Voice.EVENT, Voice.STORY))
        text = next(chain(self.texts(Voice.TITLE), events, self.texts(Voice.COLOUR)), "")
        return without_tags(without_spoilers(text))


@dataclass(slots=True)
class UndoRecord:
    """What an undo did, so that redo can reverse it. Moves are named by sequence number."""

    moves: list[Count]  # those taken back, newest first
    spared: list[Count]  # the SETUP moves that it marked as SPARED
    swapped_worlds: bool  # whether it swapped back the worlds that its move had changed


@dataclass(slots=True)
class SecretRecord:
    """The part of an entry that only GMs see."""

    notes: list[SecretNote] = field(default_factory=list)
    faces: list[Face] = field(default_factory=list)  # the dice rolled, which undo queues to come up again
    undone: UndoRecord | None = None  # set if this entry is an undo
    revealed: list[Name] = field(default_factory=list)  # the worlds and sites that players learned of


@dataclass(slots=True)
class Metadata:
    """What is stored beside the game's state, and is never undone."""

    gms: list[Snowflake]
    channel_id: Snowflake  # where play last happened, and so where timers post
    people: list[Snowflake] = field(default_factory=list)  # everyone who appears in the log
    waits: list[Wait] = field(default_factory=list)  # the deadline and reminders of each open choice
    auto_due: Instant | None = None  # when `/transit auto` next plays an hour
    # For each campaign that this import replaced, by id: the last turn that both logs share.
    replaced: dict[Snowflake, Count] = field(default_factory=dict)
    atlas_edits: Count = 0  # counts changes to the worlds, so that caches and imports can tell when they are stale
    # These tell a cache when the campaign's memory has grown, and when what it held has changed, as by an undo.
    memory_additions: Count = 0
    memory_changes: Count = 0


@dataclass(slots=True)
class Snapshot:
    state: State
    meta: Metadata


@dataclass(slots=True)
class OwnRows:
    """The name and cells of a GM's own dice table."""

    name: Name
    rows: Annotated[list[dict[Name, Line]], Field(max_length=500)]


class Codec(Generic[T]):
    """Converts one type of document to and from JSON, as text or compressed."""

    def __init__(self, kind: type[T], max_bytes: float = math.inf) -> None:
        self.max_bytes = max_bytes
        self.adapter = TypeAdapter(kind)

    def text(self, document: T) -> str:
        return self.adapter.dump_json(document).decode()

    def parse(self, text: str | bytes) -> T:
        return self.adapter.validate_json(text, extra="forbid")  # or an unknown key would be silently dropped

    def pack(self, document: T) -> bytes:
        """Compress a document's JSON. Refuse one that is too large."""
        text = self.adapter.dump_json(document)
        if len(text) > self.max_bytes:
            raise Refusal(f"A game's state holds at most {MAX_STATE_BYTES >> 20} MiB, and that would pass it.")
        self.parse(text)  # never store what could not be read back
        return zlib.compress(text, level=1, wbits=12)  # light settings, which are quicker for small input

    def unpack(self, packed: bytes) -> T:
        return self.parse(zlib.decompress(packed))


PUBLIC_RECORD = Codec(PublicRecord)
SECRET_RECORD = Codec(SecretRecord)
SNAPSHOT = Codec(Snapshot, MAX_STATE_BYTES)
MEMORY = Codec(Memory)
WORLD = Codec(World)
OWN_ROWS = Codec(OwnRows)
FACES = Codec(list[Face])
