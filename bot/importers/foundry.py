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
    def __init__(self) -> None:
        super().__init__()
        self.words = ""

    def handle_data(self, data: str) -> None:
        self.words += data

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in ("p", "br", "div", "li", "td"):
            self.words += " "


def _plain(html: str | None) -> str:
    parser = _Words()
    parser.feed(html or "")
    parser.close()
    return clean(_INLINE_ROLL.sub(r"\1", _LINK.sub(r"\1", parser.words)))


def _row(result: _TableResult) -> list[str]:
    name = clean(result.name or "")
    words = _plain(result.description or result.text)
    return [f"{result.range[0]} to {result.range[1]}", name or words or "Nothing.", words if name else ""]


def grid(text: str) -> Grid:
    """The table as a sheet would have it, with each result numbered as a row."""
    try:
        table = msgspec.json.decode(text, type=_RollTable)
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("That is JSON, but no RollTable. In Foundry, right-click the table and Export Data.") from None
    header = [f"Roll ({table.formula or ''})", "Encounter", "Note"]
    return Grid(enumerate([header, *map(_row, table.results)]))
