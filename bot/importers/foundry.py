"""A RollTable, as Foundry VTT exports one."""

import re
from html.parser import HTMLParser

import msgspec
from msgspec import Struct

from bot.importers.grids import Grid
from rules.core import Refusal, clean

_LINK = re.compile(r"@\w+\[[^\[\]]*\]\{([^{}]*)\}")
_INLINE_ROLL = re.compile(r"\[\[(?:/\w+ )?([^\[\]]*)\]\](?:\{[^{}]*\})?")


class _TableResult(Struct):
    range: tuple[int, int]
    text: str | None = None  # until version 12
    name: str | None = None
    description: str | None = None


class _RollTable(Struct):
    results: list[_TableResult]
    formula: str | None = None


class _Words(HTMLParser):
    """The text of some HTML, apart from what Foundry shows to a GM alone."""

    def __init__(self) -> None:
        super().__init__()
        self.told = ""
        self.secret = ""
        self._sections: list[bool] = []  # whether each open one is secret

    def handle_data(self, data: str) -> None:
        if any(self._sections):
            self.secret += data
        else:
            self.told += data

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "section":
            self._sections.append("secret" in (dict(attrs).get("class") or "").split())
        if tag in ("p", "br", "div", "li", "td", "section"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag == "section" and self._sections:
            self._sections.pop()


def _plain(text: str) -> str:
    return clean(_INLINE_ROLL.sub(r"\1", _LINK.sub(r"\1", text)))


def _row(result: _TableResult) -> list[str]:
    words = _Words()
    words.feed(result.description or result.text or "")
    words.close()
    name = clean(result.name or "")
    note = f"{words.told} {words.secret}" if name else words.secret
    return [f"{result.range[0]} to {result.range[1]}", name or _plain(words.told) or "Nothing.", _plain(note)]


def grid(text: str) -> Grid:
    """The table as a sheet would have it, with each result numbered as a row."""
    try:
        table = msgspec.json.decode(text, type=_RollTable)
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("That is JSON, but no RollTable. In Foundry, right-click the table and Export Data.") from None
    header = [f"Roll ({table.formula or ''})", "Encounter", "Note"]
    return Grid(enumerate([header, *map(_row, table.results)]))
