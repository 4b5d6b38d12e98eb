"""A rules table as a spreadsheet, out and back."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import islice
from typing import Any

from bot.importers import printed_tables, sheets
from bot.importers.sheets import Found
from rules.core import (
    MOST_ROWS,
    Refusal,
    Table,
    Word,
    counted,
    listing,
    nearest,
    plain_dashes,
    quoted,
    shorten,
)


def cell(value: object) -> object:
    """A value as a spreadsheet shows it."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Word):
        return value.words
    return "" if value is None else value


def write(table: Table[Any]) -> bytes:
    """A table as CSV."""
    return sheets.write(table.columns, ([cell(getattr(row, name)) for name in table.columns] for row in table.rows))


@dataclass(frozen=True, slots=True)
class ParsedTable:
    rows: list[dict[str, str]]
    warnings: list[str]


def read(content: bytes, blank: Table[Any]) -> ParsedTable:
    """The file's rows, once they are known to make a sound table."""
    fields = blank.row.model_fields
    found = _find(content, blank)
    sheet, *others = found.sheets
    found.others += [f"the sheet {quoted(other.name)}" if other.name else "a second table" for other in others]
    for heading in sheet.ignored:
        if meant := nearest(heading, fields.keys() - set(sheet.columns)):
            raise Refusal(f"This table has no column {quoted(heading)}. Did you mean `{meant}`? Nothing was changed.")
    lines: list[tuple[int, dict[str, str]]] = []
    prose = []
    for record in sheet.records:
        if printed_tables.is_prose(record):
            prose.append(record.line)
        elif record.overflows:
            raise Refusal(
                f"Row {record.line} has more cells than the header. Put quotation marks round text with commas."
            )
        elif len(lines) <= MOST_ROWS:
            cells = printed_tables.expanded(record, blank)
            lines.append((record.line, {name: _tidy(text, fields[name].annotation) for name, text in cells.items()}))
    blank.filled(lines)
    rows = [cells for _, cells in lines]
    warnings = found.warnings(text for row in rows for text in row.values()) + sheets.unread_columns(sheet.ignored, ())
    if prose:
        warnings.append(f"Left out as comments: {counted(len(prose), 'line')}, from line {prose[0]}.")
    return ParsedTable(rows, warnings)


def _find(content: bytes, blank: Table[Any]) -> Found:
    required = [name for name in blank.columns if blank.row.model_fields[name].is_required()]
    column_for = partial(printed_tables.column_for, blank)

    def is_header(columns: set[str]) -> bool:
        return set(required) <= (columns | {"low", "high"} if printed_tables.ROLL in columns else columns)

    found = sheets.find(content, column_for, is_header)
    if not found.sheets and found.decoded:
        pasted = (
            sheets.under_header(grid, column_for, is_header) for grid in printed_tables.pasted(found.decoded.text)
        )
        found.sheets += islice(filter(None, pasted), 1)
    if not found.sheets:
        names = [f"`{name}`" for name in required]
        either = " One `Roll` column can take the place of `low` and `high`." if blank.faces else ""
        raise Refusal(f"I found no header row with {listing(names)}.{either} The download has the right one.")
    return found


def _tidy(text: str, kind: object) -> str:
    """A number as pydantic reads it, from one as a spreadsheet writes it."""
    if kind in (int, int | None):
        return re.sub(r"(?<=\d)[ ,.'’](?=\d{3}\b)|[.,]0{1,2}$|\s*%$", "", plain_dashes(text))
    return plain_dashes(text).replace(",", ".") if kind in (float, Decimal) else shorten(text, 500)
