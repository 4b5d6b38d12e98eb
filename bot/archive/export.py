"""Exports a campaign, and its log as Markdown journals, in files small enough for Discord and for a later import.

What does not fit is left out: undo history first, and then the oldest entries of the log.
"""

import base64
import gzip
import io
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from itertools import groupby, islice
from operator import itemgetter

from sqlalchemy import Connection

from bot import markup
from bot.archive import LARGEST_UNPACKED, MAX_ENTRIES
from bot.importers import sheets
from bot.importers.parsing import MAX_FILE_BYTES
from bot.store import atlas, campaigns, memory
from bot.store.atlas import StoredAtlas
from bot.store.campaigns import LoadedCampaign
from bot.store.database import batches, read_in_worker
from bot.store.log import ENTRY, UNDO_REACH, Entry, Log
from bot.store.records import FORMAT, Codec, PublicRecord
from bot.store.script import ADVENTURE_RECORD, SCENE_RECORD, StoredScript
from bot.store.story import Story
from bot.store.swaps import Swaps
from rules.campaign import PublicState, State
from rules.campaign.cargo.state import LedgerLine
from rules.campaign.memory import logbook_text
from rules.campaign.memory.state import Logbook, Memory
from rules.core import Calendar, Refusal, SecretNote, Voice, slug, unmarked, without_tags

_STATE = Codec(State)
_ENTRIES = Codec(list[Entry])
_MARGIN = 64 << 10  # bytes kept free for the JSON around the pieces, and in case they compress worse together


@dataclass(frozen=True, slots=True)
class Export:
    name: str
    files: dict[str, bytes]  # the campaign first, then any journals
    left_out: str  # a sentence on what did not fit, or an empty string


class _SizeBudget:
    """Compresses the pieces of a file and counts their size, to tell when the file is full. Callers keep them."""

    def __init__(self, max_unpacked: float = float("inf")) -> None:
        self.bytes_left = MAX_FILE_BYTES - _MARGIN
        self.unpacked = 0
        self.max_unpacked = max_unpacked - _MARGIN

    def compress(self, text: str) -> bytes:
        raw = text.encode()
        packed = zlib.compress(raw)
        self.bytes_left -= len(packed)
        self.unpacked += len(raw)
        return packed

    def compress_all(self, items: Iterable[str]) -> list[bytes]:
        return [self.compress(",".join(batch)) for batch in batches(items, len)]

    @property
    def is_full(self) -> bool:
        return self.bytes_left < 0 or self.unpacked > self.max_unpacked


def _gzipped(texts: Iterable[bytes]) -> bytes:
    out = io.BytesIO()
    with gzip.GzipFile(fileobj=out, mode="wb", compresslevel=6, mtime=0) as file:
        file.writelines(texts)
    return out.getvalue()


def _json_list(opening: str, pieces: Iterable[bytes], closing: str) -> Iterator[bytes]:
    yield opening.encode()
    for number, piece in enumerate(pieces):
        yield b"," + zlib.decompress(piece) if number else zlib.decompress(piece)
    yield closing.encode()


class _CampaignFile:
    """Builds the export. Each method adds whatever still fits, so they are called in order of importance."""

    def __init__(self, connection: Connection, campaign: LoadedCampaign) -> None:
        self.campaign = campaign
        self.budget = _SizeBudget(LARGEST_UNPACKED)
        self.log = Log(connection, campaign.id)
        self.atlas = StoredAtlas(connection, campaign.id)
        self.swaps = Swaps(connection, campaign.id)
        self.undoable = self.log.undoable_moves(UNDO_REACH)
        self.digests: set[str] = set()  # of the tables that are already in the file
        self.worlds = self.budget.compress_all(self.atlas.bodies())
        self.tables = self._compress_new_tables(campaign.snapshot.state)
        self.versions: set[int] = set()  # of the script, likewise
        self.record_keys: set[tuple[str, int, int]] = set()  # each scene's or adventure's kind, id and first version
        self.script = StoredScript(connection, campaign.id)
        self.scenes, self.adventures = self._compress_new_script(campaign.snapshot.state)
        jpegs = atlas.all_pictures(connection, campaign.id)
        self.pictures = self.budget.compress_all(f'"{base64.b64encode(jpeg).decode()}"' for jpeg in jpegs)
        self.states = [self.budget.compress(f'"{campaign.seq}":{_STATE.text(campaign.snapshot.state)}')]
        self.queued = self.budget.compress(zlib.decompress(campaign.queued).decode() if campaign.queued else "[]")
        self.entries: list[bytes] = []
        self.worlds_before: dict[int, list[bytes]] = {}  # by move: the old versions of the worlds that it changed

    def _compress_new_tables(self, state: State) -> list[bytes]:
        new = {*state.secret.tables.values(), *state.secret.encounter_tables.values()} - self.digests
        self.digests |= new
        return self.budget.compress_all(self.atlas.table_bodies(new).values())

    def _compress_new_script(self, state: State) -> tuple[list[bytes], list[bytes]]:
        """Compress the scenes and the adventures that a state needs, and that are not yet in the file."""
        version = state.secret.story.edition
        if version in self.versions:
            return [], []
        self.versions.add(version)
        scenes = {("scene", row.scene.id, row.since): row for row in self.script.scene_records(version)}
        adventures = {("adventure", row.adventure.id, row.since): row for row in self.script.adventure_records(version)}
        new_scenes = (SCENE_RECORD.text(scenes[key]) for key in scenes if key not in self.record_keys)
        new_adventures = (ADVENTURE_RECORD.text(adventures[key]) for key in adventures if key not in self.record_keys)
        pieces = self.budget.compress_all(new_scenes), self.budget.compress_all(new_adventures)
        self.record_keys.update(scenes, adventures)
        return pieces

    def _entry_texts(self) -> Iterator[str]:
        for entry in islice(self.log.newest_first(), MAX_ENTRIES):
            if entry.seq not in self.undoable:
                entry.secret.faces = []  # Only undo reads the dice.
            yield ENTRY.text(entry)

    def add_log(self) -> int:
        """Add as much of the log as fits, and return how many of the oldest entries were left out."""
        left_out = self.log.count()
        for batch in batches(self._entry_texts(), len):
            piece = self.budget.compress(",".join(reversed(batch)))
            if self.budget.is_full:
                break
            self.entries.insert(0, piece)
            left_out -= len(batch)
        if left_out and self.entries:
            self._keep_earlier_memory()
        return left_out

    def _keep_earlier_memory(self) -> None:
        """Move what the entries that were left out remember to the oldest entry that was not, nor undone."""
        oldest = _ENTRIES.parse(b"[" + zlib.decompress(self.entries[0]) + b"]")
        holder = next((entry for entry in oldest if not entry.undone), oldest[0])
        earlier = memory.before(self.log.connection, self.campaign.id, oldest[0].seq)
        holder.memory = Memory.total([earlier, holder.memory or Memory()])
        self.entries[0] = zlib.compress(",".join(map(ENTRY.text, oldest)).encode())

    def add_undo_history(self) -> bool:
        """Add the states that undo needs, and return whether all of them fitted."""
        for seq in self.undoable:
            if (state := self.log.state_at(seq - 1)) is None:
                break
            tables = self._compress_new_tables(state)
            before = self.budget.compress(f'"{seq - 1}":{_STATE.text(state)}')
            scenes, adventures = self._compress_new_script(state)
            parts = self.swaps.bodies(seq)
            world_texts = (f'"{key}":{body or "null"}' for part in parts for key, body in part.items())
            changed = self.budget.compress_all(world_texts)
            if self.budget.is_full:
                return False
            self.tables += tables
            self.scenes += scenes
            self.adventures += adventures
            self.states.append(before)
            if changed:
                self.worlds_before[seq] = changed
        return True

    def texts(self) -> Iterator[bytes]:
        yield from _json_list(f'{{"dirtside":{FORMAT},"worlds":[', self.worlds, "]")
        yield from _json_list(',"tables":[', self.tables, "]")
        yield from _json_list(',"scenes":[', self.scenes, "]")
        yield from _json_list(',"adventures":[', self.adventures, "]")
        yield from _json_list(',"pictures":[', self.pictures, "]")
        yield from _json_list(',"queued":', [self.queued], "")
        yield from _json_list(',"log":[', self.entries, "]")
        yield from _json_list(',"states":{', self.states, "}")
        yield b',"worlds_before":{'
        for number, (seq, worlds) in enumerate(self.worlds_before.items()):
            yield from _json_list(f'{"," if number else ""}"{seq}":{{', worlds, "}")
        yield b"}}"


def _logbook_markdown(public: PublicState, logbook: Logbook) -> str:
    parts = []
    for section, items in groupby(logbook_text.sections(public, logbook), itemgetter(0)):
        lines = ("- " + "  \n  ".join(map(markup.line, item)) + "\n" for _, item in items)
        parts.append(f"\n### {section}\n\n{''.join(lines)}")
    return "".join(["\n## Logbook\n", *parts, "\n## The story\n"]) if parts else ""


def _journal(entries: Iterable[str], state: PublicState, logbook: str, *, for_gm: bool) -> tuple[str, bytes]:
    name = state.name
    characters = {member.player: markup.line(member.name) for member in state.crew.members if member.player}
    budget = _SizeBudget()
    opening = budget.compress(logbook)
    pieces = list[bytes]()
    for batch in batches(entries, len):
        piece = budget.compress(without_tags("".join(reversed(batch)), characters))
        if budget.is_full:
            break
        pieces.insert(0, piece)
    audience = "GM's edition, with every secret." if for_gm else "Players' edition."
    shortened = " The oldest entries did not fit." if budget.is_full else ""
    title = zlib.compress(f"# {markup.line(name)}\n\n{audience}{shortened}\n".encode())
    filename = f"{slug(name)}-{'gm' if for_gm else 'players'}.md"
    texts = map(zlib.decompress, [title, opening, *pieces])
    if budget.unpacked < MAX_FILE_BYTES - _MARGIN:
        return filename, b"".join(texts)
    return f"{filename}.gz", _gzipped(texts)


def _ledger_csv(lines: Iterable[LedgerLine], calendar: Calendar) -> bytes:
    day = calendar.day if calendar.has_dates else str
    rows = ((day(line.day), unmarked(line.who), line.what, line.amount, line.balance) for line in lines)
    return sheets.write(["Date" if calendar.has_dates else "Day", "Who", "What for", "Amount", "Balance"], rows)


def _export(connection: Connection, campaign_id: int, journals: bool) -> Export:
    campaign = campaigns.by_id(connection, campaign_id, lock=False)
    if campaign is None or campaign.swapping or campaign.channel_id < 0:
        raise Refusal("The campaign changed while I was exporting it. Export it again.")
    file = _CampaignFile(connection, campaign)
    name = campaign.snapshot.state.public.name
    entries_left_out = file.add_log()
    if not file.entries:
        raise Refusal(
            "This campaign's worlds, tables and adventures alone are too large for one file. Whoever hosts the bot "
            "can save it with `dirtside backup`."
        )
    if entries_left_out:
        left_out = (
            "To stay small enough, the first file leaves out undo history and "
            f"the oldest {entries_left_out:,} entries of the log."
        )
    elif not file.add_undo_history():
        left_out = "To stay small enough, the first file leaves out some undo history. The game and its log are whole."
    else:
        left_out = ""
    files = {f"{slug(name)}.dirtside.json.gz": _gzipped(file.texts())}
    if journals:
        state = campaign.snapshot.state.public
        calendar = state.settings.calendar
        logbook = _logbook_markdown(state, memory.before(connection, campaign_id, campaign.seq + 1).logbook)
        public = (_journal_entry(turn.record, turn.at, calendar) for turn in Story(connection, campaign_id).whole())
        files |= [_journal(public, state, logbook, for_gm=False)]
        files |= [_journal(_gm_journal_entries(file.log, calendar), state, logbook, for_gm=True)]
        if lines := list(islice(Story(connection, campaign_id).ledger(), MAX_ENTRIES)):
            files[f"{slug(name)}-ledger.csv"] = _ledger_csv(reversed(lines), calendar)
    return Export(name, files, left_out)


def export(database: str, campaign_id: int, *, journals: bool = True) -> Export:
    return read_in_worker(database, partial(_export, campaign_id=campaign_id, journals=journals))


def _gm_journal_entries(log: Log, calendar: Calendar) -> Iterator[str]:
    """Yield the GM's journal, newest entry first. It includes secrets, and moves that were undone."""
    for entry in log.newest_first():
        if entry.public.notes or entry.secret.notes:
            yield _journal_entry(entry.public, entry.at, calendar, entry.secret.notes, "undone" if entry.undone else "")


def _journal_entry(
    record: PublicRecord, at: int, calendar: Calendar, secrets: Sequence[SecretNote] = (), status: str = ""
) -> str:
    stamp = calendar.time(record.clock), f"{datetime.fromtimestamp(at, UTC):%Y-%m-%d}", record.by, status
    voices = (Voice.DETAIL, Voice.STORY) if record.texts(Voice.DETAIL) else (Voice.COLOUR, Voice.EVENT, Voice.STORY)
    story = [note for note in record.notes if note.voice in voices]
    bullets = [f"- {markup.line(text)}" for text in record.texts(Voice.DICE)]
    bullets += [f"- Secret: {markup.line(secret.for_gm, whole=True)}" for secret in secrets]
    paragraphs = [
        *(f"## {markup.line(heading)}" for heading in record.texts(Voice.TITLE)[:1]),
        f"*{markup.line(' · '.join(filter(None, stamp)))}*",
        *(markup.prose(n.text) if n.voice is Voice.STORY else markup.line(n.text, whole=True) for n in story),
        "\n".join(bullets),
    ]
    return "".join(f"\n{paragraph}\n" for paragraph in paragraphs if paragraph)
