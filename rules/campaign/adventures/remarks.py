"""The mistakes that are found in an adventure's text, each with its line."""

from collections.abc import Iterator
from contextlib import contextmanager

from rules.core import Refusal, counted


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
