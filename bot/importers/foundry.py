"""Reads a RollTable, the random table that Foundry VTT exports as JSON."""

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
    text: str | None = None  # used up to Foundry version 12; later ones have the two fields below
    name: str | None = None
    description: str | None = None


class _RollTable(Struct):
    results: list[_TableResult]
    formula: str | None = None


class _TextExtractor(HTMLParser):
    """Collects the text of some HTML, keeping the sections that Foundry shows only to GMs separate."""

    def __init__(self) -> None:
        super().__init__()
        self.visible = ""
        self.secret = ""
        self._sections: list[bool] = []  # for each open <section>, whether it is secret

    def handle_data(self, data: str) -> None:
        if any(self._sections):
            self.secret += data
        else:
            self.visible += data

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        if tag == "section":
            self._sections.append("secret" in (dict(attrs).get("class") or "").split())
        if tag in ("p", "br", "div", "li", "td", "section"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        if tag == "section" and self._sections:
            self._sections.pop()


def _strip_foundry_markup(text: str) -> str:
    return clean(_INLINE_ROLL.sub(r"\1", _LINK.sub(r"\1", text)))


def _row(result: _TableResult) -> list[str]:
    extractor = _TextExtractor()
    extractor.feed(result.description or result.text or "")
    extractor.close()
    name = clean(result.name or "")
    gm_note = f"{extractor.visible} {extractor.secret}" if name else extractor.secret
    return [
        f"{result.range[0]} to {result.range[1]}",
        name or _strip_foundry_markup(extractor.visible) or "Nothing.",
        _strip_foundry_markup(gm_note),
    ]


def read_grid(text: str) -> Grid:
    """Return the table as a header row and one row for each result, as a spreadsheet would have it."""
    try:
        table = msgspec.json.decode(text, type=_RollTable)
    except (msgspec.DecodeError, RecursionError):
        raise Refusal("That JSON is not a RollTable. In Foundry, right-click the table and pick Export Data.") from None
    header = [f"Roll ({table.formula or ''})", "Encounter", "Note"]
    return Grid(enumerate([header, *map(_row, table.results)]))
