"""What the importers share: size limits, decoding of text, and the result of reading a file of worlds."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice

import chardet

from rules.campaign.worlds.state import MAX_WORLDS
from rules.campaign.worlds.world_fields import WorldDraft
from rules.core import Refusal, count_of, join_words, quoted

MAX_FILE_BYTES = 8 << 20
MAX_UNPACKED_BYTES = 64 << 20
MAX_LINES = 100_000
_MAX_PROBLEMS = 5000
_NAMES_SHOWN = 4
_ZIP = b"PK\x03\x04"
# For each kind of document: pairs of its first bytes, and bytes further in that a spreadsheet would not have.
_DOCUMENT_SIGNATURES = {
    "a Word document": ((_ZIP, b"word/document"), (b"\xd0\xcf\x11\xe0", "WordDocument".encode("utf-16-le"))),
    "an OpenDocument text": ((_ZIP, b"opendocument.text"),),
    "a Pages or Numbers document": ((_ZIP, b"Index/Document.iwa"), (_ZIP, b"Index.zip"), (_ZIP, b"QuickLook/")),
    "a PDF": ((b"%PDF-", b""),),
    "rich text (RTF)": ((b"{\\rtf", b""),),
}
_WEB_PAGE = re.compile(rb"\s*(?:<\?xml[^>]*>\s*)?<(?:!doctype html|html)", re.IGNORECASE)


def mebibytes(size: int) -> str:
    return f"{size >> 20} MiB"


@dataclass(frozen=True, slots=True)
class Decoded:
    text: str
    code_page: str  # the legacy encoding that was guessed, or empty if the file was Unicode


def document_kind(content: bytes) -> str | None:
    """Name the kind of document that a file is, such as a PDF, or return None if it is not a document."""
    for kind, signatures in _DOCUMENT_SIGNATURES.items():
        if any(content.startswith(start) and part in content for start, part in signatures):
            return kind
    return "a web page" if _WEB_PAGE.match(content) else None


def decode(content: bytes, advice: str) -> Decoded:
    """Return a file's text, in whatever encoding it was saved. A file that is not text is refused with `advice`."""
    encoding = chardet.detect(content, max_bytes=MAX_FILE_BYTES)["encoding"]
    if encoding is None:
        raise Refusal(f"That file is not text that I can read. {advice}")
    text = content.decode(encoding, errors="replace")
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise Refusal(f"That file has over {MAX_LINES:,} lines, which is the limit.")
    return Decoded(text, "" if encoding.lower().startswith(("utf", "ascii")) else encoding)


def code_page_warnings(code_page: str, names: Iterable[str]) -> list[str]:
    """If the encoding was guessed, return a warning with some non-ASCII names, so that the GM can check them."""
    if not code_page:
        return []
    shown = list(islice(dict.fromkeys(name for name in names if not name.isascii()), _NAMES_SHOWN))
    gives = f", which gives {join_words(shown)}" if shown else ""
    return [
        f"The text was read as {code_page}{gives}. If that is wrong, use `/gm undo`, save the file as UTF-8 "
        "and import it again."
    ]


@dataclass(slots=True)
class ParsedFile:
    """The worlds that were read from a file, with everything that the GM should be told about it."""

    format: str
    drafts: list[WorldDraft] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # rows that could not be used
    warnings: list[str] = field(default_factory=list)
    unknown: dict[str, Counter[str]] = field(default_factory=dict)  # words that were not understood, by column

    def add_unknown_word(self, column: str, word: str) -> None:
        """Count a word that was not understood, in a row that was otherwise used."""
        self.unknown.setdefault(column, Counter())[quoted(word)] += 1

    def all_warnings(self) -> list[str]:
        return self.warnings + [
            f"For {count_of(words.total(), 'world')} the {column} was not understood, "
            f"and is left out: {join_words(words)}."
            for column, words in self.unknown.items()
        ]

    @contextmanager
    def reading_row(self, where: str) -> Iterator[None]:
        """Wrap the reading of one row, so that a refusal is recorded as a problem and reading goes on."""
        try:
            yield
        except Refusal as refusal:
            self.problems.append(f"{where}: {refusal}")
        if len(self.drafts) > MAX_WORLDS:
            raise Refusal(f"That file has over {MAX_WORLDS:,} worlds, which is the most that a campaign holds.")
        if len(self.problems) > _MAX_PROBLEMS:
            raise Refusal(f"Over {_MAX_PROBLEMS:,} rows cannot be used, so nothing was imported. {self.problems[0]}")
