"""What the importers share: limits, decoding, and the result of reading a file."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from charset_normalizer import from_bytes

from rules.campaign.worlds.merge import Draft
from rules.campaign.worlds.state import MOST_WORLDS
from rules.core import Refusal

LARGEST_FILE = 8 << 20
LARGEST_UNPACKED = 64 << 20
MOST_LINES = 100_000
_MOST_PROBLEMS = 5000
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1251"]


def mebibytes(size: int) -> str:
    return f"{size >> 20} MiB"


def decode(content: bytes) -> str:
    readings = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1.0, preemptive_behaviour=False)
    # Its score can rank a few emoji below their misreading, and bytes are not valid UTF-8 by accident.
    best = max(readings, key=lambda parsed: parsed.encoding == "utf_8", default=None)
    if best is None:
        raise Refusal("That file is not text that I can read. Save it as UTF-8 text, or as xlsx.")
    text = str(best)
    if max(text.count("\n"), text.count("\r")) > MOST_LINES:
        raise Refusal(f"That file has over {MOST_LINES:,} lines, which is the limit.")
    return text


@dataclass(slots=True)
class ParsedFile:
    format: str
    drafts: list[Draft] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)  # rows that could not be used
    warnings: list[str] = field(default_factory=list)

    @contextmanager
    def row(self, where: str) -> Iterator[None]:
        """Read one row. If it is refused, say why and go on to the next."""
        try:
            yield
        except Refusal as refusal:
            self.problems.append(f"{where}: {refusal}")
        if len(self.drafts) > MOST_WORLDS:
            raise Refusal(f"That file has over {MOST_WORLDS:,} worlds, which is the most that a campaign holds.")
        if len(self.problems) > _MOST_PROBLEMS:
            raise Refusal(f"Over {_MOST_PROBLEMS:,} rows cannot be used, so nothing was imported. {self.problems[0]}")
