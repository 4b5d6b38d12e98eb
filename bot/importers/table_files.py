"""A rules table as a spreadsheet, out and back."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice
from typing import Any

from bot.importers import foundry, printed_tables, sheets, table_rolls
from bot.importers.sheets import ColumnNamer, Found, Needed, Sheet
from bot.importers.table_rolls import ROLL, FaceRun
from rules.core import (
    MOST_ROWS,
    Refusal,
    Row,
    Table,
    Word,
    counted,
    listing,
    nearest,
    quoted,
)
from rules.core.quantities import NUMBER
from rules.core.table_dice import MOST_SIDES, TableDice

_LARGEST_FIGURE = 10**12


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
    dice: str  # those of an encounter table
    rows: list[dict[str, str]]
    warnings: list[str]


def read(content: bytes, blank: Table[Any], currency: str = "") -> ParsedTable:
    """The file's rows, once they are known to make a sound table."""
    found = _find(content, blank)
    sheet, *others = found.sheets
    found.others += [f"the sheet {quoted(other.name)}" if other.name else "a second table" for other in others]
    for heading in sheet.ignored:
        if meant := nearest(heading, blank.row.model_fields.keys() - set(sheet.columns)):
            raise Refusal(f"This table has no column {quoted(heading)}. Did you mean `{meant}`? Nothing was changed.")
    warnings = sheets.unread_columns(sheet.ignored, ())
    written = _rows(sheet, warnings)
    runs = _runs(written)
    table = blank
    if blank.dice_vary and runs:
        dice = table_rolls.dice_for(list(runs.values()), _dice_in_heading(sheet))
        table = replace(blank, faces=dice.faces, dice_vary=False)
        if not dice.is_d66:
            written, runs = _within_reach(written, runs, dice, warnings)
    lines = []
    for line, cells in written.items():
        with _row(line):
            row = {column: text for column, text in cells.items() if column != ROLL}
            row = printed_tables.encounter_cells(row) if blank.dice_vary else row
            row = _with_figures_read(sheet, row, blank.row, currency)
            lines.append((line, row | (table_rolls.as_cells(runs[line], table.faces) if line in runs else {})))
    filled = table.filled(lines)
    rows = [cells for _, cells in lines]
    warnings = found.warnings(text for row in rows for text in row.values()) + warnings
    return ParsedTable(str(filled.dice) if blank.dice_vary else "", rows, warnings)


@contextmanager
def _row(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"Row {line}: {refusal} The table was not changed.") from None


def _rows(sheet: Sheet, warnings: list[str]) -> dict[int, dict[str, str]]:
    """The cells of each row, by its line."""
    rows: dict[int, dict[str, str]] = {}
    prose = []
    for record in sheet.records:
        if printed_tables.is_prose(record):
            prose.append(record.line)
        elif record.overflows:
            raise Refusal(
                f"Row {record.line} has more cells than the header. Put quotation marks round text with commas."
            )
        elif len(rows) <= MOST_ROWS:
            rows[record.line] = record.cells
    if prose:
        warnings.append(f"Left out as comments: {counted(len(prose), 'line')}, from line {prose[0]}.")
    return rows


def _runs(rows: Mapping[int, Mapping[str, str]]) -> dict[int, FaceRun]:
    """The faces that lead to each row, from one column or from two."""
    runs = {}
    for line, cells in rows.items():
        with _row(line):
            if ROLL in cells:
                runs[line] = table_rolls.read(cells[ROLL])
            elif "low" in cells and "high" in cells:
                runs[line] = FaceRun(*(NUMBER.read_whole(cells[end], end, 0, MOST_SIDES) for end in ("low", "high")))
    return runs


def _dice_in_heading(sheet: Sheet) -> TableDice | None:
    return next((TableDice.named_in(heading) for heading, column in sheet.headings.items() if column == ROLL), None)


def _within_reach(
    rows: dict[int, dict[str, str]], runs: Mapping[int, FaceRun], dice: TableDice, warnings: list[str]
) -> tuple[dict[int, dict[str, str]], dict[int, FaceRun]]:
    """Books print rows that only a modifier reaches, and none is ever added here."""
    beyond = [line for line, run in runs.items() if not table_rolls.is_in_reach(run, dice.faces)]
    if beyond:
        warnings.append(
            f"Left out, since {dice} cannot reach them: {counted(len(beyond), 'row')}, from row {beyond[0]}."
        )
    kept = {line: cells for line, cells in rows.items() if line not in beyond}
    return kept, {line: table_rolls.cut_to(run, dice.faces) for line, run in runs.items()}


def _with_figures_read(sheet: Sheet, cells: Mapping[str, str], row: type[Row], currency: str) -> dict[str, str]:
    """The cells, with each figure as a bare number in its column's own unit."""
    quantities = {column: quantity for column in cells if (quantity := row.quantity_in(column, cells))}
    read = sheet.with_units(cells, {column: each for column, each in quantities.items() if each is not NUMBER})
    for column, quantity in quantities.items():
        text = read.pop(column)
        if text.lower() not in sheets.BLANKS:
            own = quantity.in_currency(currency)
            reader = own.read if row.model_fields[column].annotation in (float, Decimal) else own.read_whole
            read[column] = f"{reader(text, column, -_LARGEST_FIGURE, _LARGEST_FIGURE):.15g}"
    return read


def _find(content: bytes, blank: Table[Any]) -> Found:
    required = [name for name in blank.columns if blank.row.model_fields[name].is_required()]
    guessed: dict[str, str] = {}

    def column_for(heading: str) -> str | None:
        return guessed.get(heading) or printed_tables.column_for(blank, heading)

    def is_header(columns: set[str]) -> bool:
        return set(required) <= (columns | {"low", "high"} if ROLL in columns else columns)

    found = _search(content, column_for, is_header)
    if blank.dice_vary and found.is_json and found.decoded:
        found.sheets += filter(None, [sheets.under_header(foundry.grid(found.decoded.text), column_for, is_header)])
    elif blank.dice_vary and not found.sheets:
        loosely = _search(content, str, lambda headings: bool(printed_tables.guessed_columns(blank, headings)))
        if loosely.sheets:
            guessed |= printed_tables.guessed_columns(blank, loosely.sheets[0].columns)
            found = _search(content, column_for, is_header)
    if found.sheets:
        return found
    if blank.dice_vary:
        raise Refusal("I found no header row with the dice and a result, such as `2D, Encounter`.")
    names = [f"`{name}`" for name in required]
    either = " One `Roll` column can take the place of `low` and `high`." if blank.faces else ""
    raise Refusal(f"I found no header row with {listing(names)}.{either} The download has the right one.")


def _search(content: bytes, column_for: ColumnNamer, is_header: Needed) -> Found:
    found = sheets.find(content, column_for, is_header)
    if not found.sheets and found.decoded and not found.is_json:
        pasted = (
            sheets.under_header(grid, column_for, is_header) for grid in printed_tables.pasted(found.decoded.text)
        )
        found.sheets += islice(filter(None, pasted), 1)
    return found
