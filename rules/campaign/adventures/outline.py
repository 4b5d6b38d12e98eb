"""An adventure's text cut into its parts, each with its line, and the mistakes that are found in it."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import NamedTuple

from rules.core import Refusal, counted


class TextLine(NamedTuple):
    number: int
    raw: str  # as prose, with its emphasis
    plain: str


@dataclass(frozen=True, slots=True)
class Section:
    heading: TextLine
    is_title: bool = False
    body: list[TextLine] = field(default_factory=list)
    choices: list[TextLine] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class TextOutline:
    text: str
    preamble: list[TextLine]  # whatever comes before the first heading
    sections: list[Section]


class Faulty(Refusal):
    """A text with mistakes in it, each of which begins with its line."""

    def __init__(self, lines: list[str]) -> None:
        super().__init__("\n".join([f"That text has {counted(len(lines), 'mistake')}. Nothing was changed.", *lines]))


class Remarks:
    """What there is to say of a text, by line."""

    def __init__(self) -> None:
        self._said: dict[tuple[int, str], None] = {}

    def __bool__(self) -> bool:
        return bool(self._said)

    def add(self, line: int, words: str) -> None:
        self._said[line, words] = None

    @contextmanager
    def at(self, line: int) -> Iterator[None]:
        """Note a refusal against this line, and go on."""
        try:
            yield
        except Refusal as refusal:
            self.add(line, str(refusal))

    @property
    def lines(self) -> list[str]:
        return [f"Line {line}: {words}" for line, words in sorted(self._said, key=lambda each: each[0])]
