"""Worlds in columns: a GM's spreadsheet, or a Traveller Map sector in its tab or column format."""

import re
from collections.abc import Iterator

from bot.importers import secrecy, sheets
from bot.importers.parsing import ParsedFile
from bot.importers.sheets import Record, Sheet
from rules.campaign.worlds import world_fields
from rules.campaign.worlds.merge import Draft
from rules.campaign.worlds.state import Figures
from rules.core import Hex, Refusal, Tables, listing, name_of, nearest, quoted, shorten, squash

_COLUMNS = {
    "name": ("world", "worldname", "planet", "planetname"),
    "uwp": ("upp",),
    "hex": (),
    "sector": (),
    "surface": ("surfacetype",),
    "gravity": (),
    "weather": (),
    "temperature": ("temp",),
    "bio": ("biomass", "biorating"),
    "minerals": ("mineral", "mineralrating"),
    "lithosphere": (),
    "lifeforms": ("lifeform",),
    "hidden": (),
    "notes": (),
}
_BY_HEADING = {heading: column for column, others in _COLUMNS.items() for heading in (column, *others)}
_NOT_GIVEN = ("-", "–", "—", "?", "n/a", "#n/a", "na", "null", "unknown")
_YES, _NO = ("yes", "y", "true", "1", "x", "hidden", "secret"), ("no", "n", "false", "0")
_TRAVELLER_MAPS_OTHERS = {
    *("ss", "b", "bases", "remarks", "comments", "z", "zone", "pbg", "a", "allegiance", "stars", "stellar"),
    *("ix", "ex", "cx", "n", "nobility", "w", "ru"),
}
_MOST_WARNINGS = 200


def _column_for(heading: str) -> str | None:
    return "hidden" if secrecy.hides_worlds(heading) else _BY_HEADING.get(heading)


def _is_header(columns: set[str]) -> bool:
    return len(columns) > 1 and bool(columns & {"name", "hex"})


def find(source: bytes | str) -> Sheet | None:
    fixed = sheets.under_header(_fixed_width(source), _column_for, _is_header) if isinstance(source, str) else None
    return fixed or sheets.find(source, _column_for, _is_header)


def _fixed_width(text: str) -> Iterator[tuple[int, list[str]]]:
    """The column format: a row of dashes under the header marks where each field starts."""
    lines = [
        (n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip() and not line.lstrip().startswith("#")
    ]
    rule = next((at for at, (_, line) in enumerate(lines[:50]) if at and re.fullmatch(r" *-+( +-+){2,} *", line)), None)
    if rule:
        starts = [dashes.start() for dashes in re.finditer("-+", lines[rule][1])]
        for number, line in (lines[rule - 1], *lines[rule + 1 :]):
            yield number, [line[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def read(sheet: Sheet, tables: Tables) -> ParsedFile:
    strange = [name for name in sheet.ignored if squash(name.strip("{}[]() ")) not in _TRAVELLER_MAPS_OTHERS]
    is_sector = {"hex", "uwp"} <= set(sheet.columns) and len(strange) < len(sheet.ignored)
    parsed = ParsedFile("a Traveller Map sector" if is_sector else "a spreadsheet", warnings=_unread(strange, sheet))
    secrecy.check_header(sheet)
    for record in sheet.records:
        secrecy.check_record(record)
        if not record.cells:
            continue
        with parsed.row(f"Line {record.line}"):
            parsed.drafts.append(draft := _draft(record, tables, ragged=is_sector))
            if len(parsed.warnings) < _MOST_WARNINGS:
                oddities = world_fields.oddities(Figures(**draft.figures), tables)
                parsed.warnings += [f"Line {record.line}: {oddity}" for oddity in oddities]
    return parsed


def _unread(headings: list[str], sheet: Sheet) -> list[str]:
    unused = [name for name in _COLUMNS if name not in sheet.columns]
    guesses = {heading: nearest(heading, unused) for heading in headings}
    names = [quoted(heading) + (f" (did you mean {guess}?)" if guess else "") for heading, guess in guesses.items()]
    return [f"Columns not read: {listing(names[:10])}."] if names else []


def _draft(record: Record, tables: Tables, *, ragged: bool) -> Draft:
    if record.overflows and not ragged:
        raise Refusal("It has more cells than the header. Put quotation marks round a list or a decimal comma.")
    cells = {
        name: text
        for name, text in record.cells.items()
        if text.lower() not in _NOT_GIVEN or (name == "name" and text.isalpha())
    }
    hex_ = Hex.read(cells["hex"]) if "hex" in cells else None
    if "name" not in cells and hex_ is None:
        raise Refusal("It has no name.")
    if cells.keys() <= {"name", "sector"}:
        raise Refusal(f"{quoted(cells.get('name', ''))} has no figures. Give it at least one.")
    # A question mark is no answer to whether a world is secret, so the row is left out.
    if (hidden := record.cells.get("hidden", "").lower().strip("-–—")) not in ("", *_YES, *_NO):
        raise Refusal(f"`hidden` is yes or no, not {quoted(hidden)}.")
    return Draft(
        where=f"Line {record.line}",
        name=name_of(cells.get("name", f"Hex {hex_}")),
        figures=world_fields.read_figures(cells, tables),
        hex=hex_,
        sector=shorten(cells.get("sector", ""), 28) if hex_ else "",
        hidden=hidden in _YES if hidden else None,
        notes=shorten(cells.get("notes", ""), 500),
    )
