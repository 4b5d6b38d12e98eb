"""A rules table as a spreadsheet, out and back."""

import re
from decimal import Decimal
from typing import Any

from bot.importers import sheets
from rules.core import MOST_ROWS, Refusal, Table, Word, listing, matching, plain_dashes, shorten

_SYNONYMS = {"from": "low", "to": "high"}


def cell(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.words if isinstance(value, Word) else "" if value is None else value


def write(table: Table[Any]) -> bytes:
    return sheets.write(table.columns, ([cell(getattr(row, name)) for name in table.columns] for row in table.rows))


def read(content: bytes, blank: Table[Any]) -> list[dict[str, str]]:
    """The file's rows, once they are known to make a sound table."""
    fields = blank.row.model_fields
    required = [name for name in blank.columns if fields[name].is_required()]
    sheet = sheets.find(
        content, lambda name: matching(_SYNONYMS.get(name, name), fields), lambda found: found >= set(required)
    )
    if sheet is None:
        raise Refusal(
            f"I found no header row with {listing(f'`{name}`' for name in required)}. Start from the download."
        )
    lines = []
    for record in (record for record in sheet.records if record.cells):
        if record.overflows:
            raise Refusal(
                f"Row {record.line} has more cells than the header. Put quotation marks round text with commas."
            )
        cells = {name: _tidy(text, fields[name].annotation) for name, text in record.cells.items()}
        lines.append((record.line, cells))
        if len(lines) > MOST_ROWS:
            break
    blank.filled(lines)
    return [cells for _, cells in lines]


def _tidy(text: str, kind: object) -> str:
    """A number as pydantic reads it, from one as a spreadsheet writes it."""
    if kind in (int, int | None):
        return re.sub(r"(?<=\d)[ ,.'’](?=\d{3}\b)|[.,]0{1,2}$|\s*%$", "", plain_dashes(text))
    return plain_dashes(text).replace(",", ".") if kind in (float, Decimal) else shorten(text, 500)
