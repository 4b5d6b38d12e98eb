"""Writes one of the rules' lookup tables as a CSV for a GM to edit, and reads the edited table back.

Only an encounter table has `dice_vary` set: a GM's version of it may use other dice.
"""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import islice
from typing import Any

from bot.importers import foundry, printed_tables, sheets
from bot.importers.printed_tables import ROLL, RollRange
from bot.importers.sheets import ColumnNamer, HeaderTest, Sheet, SheetFile
from rules.core import MAX_ROWS, Refusal, Row, Table, Term, count_of, join_words, nearest, quoted
from rules.core.quantities import NUMBER
from rules.core.table_dice import MAX_SIDES, TableDice

_LARGEST_FIGURE = 10**12


def cell_value(value: object) -> object:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Term):
        return value.words
    return "" if value is None else value


def write(table: Table[Any]) -> bytes:
    rows = ([cell_value(getattr(row, name)) for name in table.columns] for row in table.rows)
    return sheets.write(table.columns, rows)


@dataclass(frozen=True, slots=True)
class ParsedTable:
    dice: str  # empty except for an encounter table
    rows: list[dict[str, str]]
    warnings: list[str]


def read(content: bytes, template: Table[Any], currency: str = "") -> ParsedTable:
    """Return the file's rows, or refuse unless they make a valid table. `template` gives the table's columns."""
    file = _find_table(content, template)
    sheet, *others = file.sheets
    file.others += [f"the sheet {quoted(other.name)}" if other.name else "a second table" for other in others]
    for heading in sheet.ignored:
        if meant := nearest(heading, template.row.model_fields.keys() - set(sheet.columns)):
            raise Refusal(f"This table has no column {quoted(heading)}. Did you mean `{meant}`? Nothing was changed.")
    warnings = sheets.unread_columns(sheet.ignored, ())
    cells_by_line = _read_rows(sheet, warnings)
    ranges = _read_ranges(cells_by_line)
    table = template
    if template.dice_vary and ranges:  # an encounter table, whose dice depend on its rows
        heading_dice = (TableDice.named_in(heading) for heading, column in sheet.headings.items() if column == ROLL)
        dice = printed_tables.infer_dice(list(ranges.values()), next(heading_dice, None))
        table = replace(template, faces=dice.faces, dice_vary=False)
        if not dice.is_d66:
            cells_by_line, ranges = _drop_unreachable(cells_by_line, ranges, dice, warnings)
    numbered_rows = []
    for line, cells in cells_by_line.items():
        with _naming_row_in_refusal(line):
            row = {column: text for column, text in cells.items() if column != ROLL}
            row = printed_tables.encounter_cells(row) if template.dice_vary else row
            row = _convert_figures(sheet, row, template.row, currency)
            numbered_rows.append((line, row | (ranges[line].as_cells(table.faces) if line in ranges else {})))
    filled = table.filled(numbered_rows)
    rows = [cells for _, cells in numbered_rows]
    warnings = file.warnings(text for row in rows for text in row.values()) + warnings
    return ParsedTable(str(filled.dice) if template.dice_vary else "", rows, warnings)


@contextmanager
def _naming_row_in_refusal(line: int) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"Row {line}: {refusal} The table was not changed.") from None


def _read_rows(sheet: Sheet, warnings: list[str]) -> dict[int, dict[str, str]]:
    """Return the cells of each row by line number. Comments are left out, with a warning."""
    rows: dict[int, dict[str, str]] = {}
    comment_lines = []
    for record in sheet.records:
        if printed_tables.is_comment(record):
            comment_lines.append(record.line)
        elif record.overflows:
            raise Refusal(
                f"Row {record.line} has more cells than the header. Put quotation marks round text with commas."
            )
        elif len(rows) <= MAX_ROWS:
            rows[record.line] = record.cells
    if comment_lines:
        warnings.append(
            f"Left out as comments: {count_of(len(comment_lines), 'line')}, starting at line {comment_lines[0]}."
        )
    return rows


def _read_ranges(rows: Mapping[int, Mapping[str, str]]) -> dict[int, RollRange]:
    """Return the rolls that lead to each row, from a Roll column or from `low` and `high`."""
    ranges = {}
    for line, cells in rows.items():
        with _naming_row_in_refusal(line):
            if ROLL in cells:
                ranges[line] = printed_tables.parse_roll(cells[ROLL])
            elif "low" in cells and "high" in cells:
                low, high = (NUMBER.read_whole(cells[end], end, 0, MAX_SIDES) for end in ("low", "high"))
                ranges[line] = RollRange(low, high)
    return ranges


def _drop_unreachable(
    rows: dict[int, dict[str, str]], ranges: Mapping[int, RollRange], dice: TableDice, warnings: list[str]
) -> tuple[dict[int, dict[str, str]], dict[int, RollRange]]:
    """Drop, with a warning, rows that the dice reach only with a modifier, since the bot adds none."""
    unreachable = [line for line, rolls in ranges.items() if not rolls.is_reachable(dice.faces)]
    if unreachable:
        count = count_of(len(unreachable), "row")
        warnings.append(f"I left out {count} that {dice} cannot reach, starting at row {unreachable[0]}.")
    kept = {line: cells for line, cells in rows.items() if line not in unreachable}
    return kept, {line: rolls.clamp(dice.faces) for line, rolls in ranges.items()}


def _convert_figures(sheet: Sheet, cells: Mapping[str, str], row_type: type[Row], currency: str) -> dict[str, str]:
    """Return the cells, with each figure converted to a bare number in its column's own unit."""
    quantities = {column: quantity for column in cells if (quantity := row_type.quantity_in(column, cells))}
    converted = sheet.with_units(cells, {column: unit for column, unit in quantities.items() if unit is not NUMBER})
    for column, quantity in quantities.items():
        text = converted.pop(column)
        if text.lower() not in sheets.BLANKS:
            unit = quantity.in_currency(currency)
            reader = unit.read if row_type.model_fields[column].annotation in (float, Decimal) else unit.read_whole
            converted[column] = f"{reader(text, column, -_LARGEST_FIGURE, _LARGEST_FIGURE):.15g}"
    return converted


def _find_table(content: bytes, template: Table[Any]) -> SheetFile:
    """Find the table in a file, or refuse. An encounter table may be Foundry JSON, or have headings to guess."""
    required = [name for name in template.columns if template.row.model_fields[name].is_required()]
    guessed: dict[str, str] = {}

    def column_for(heading: str) -> str | None:
        return guessed.get(heading) or printed_tables.column_for(template, heading)

    def is_header(columns: set[str]) -> bool:
        return set(required) <= (columns | {"low", "high"} if ROLL in columns else columns)

    file = _search(content, column_for, is_header)
    if template.dice_vary and file.is_json and file.decoded:
        file.sheets += filter(None, [sheets.find_header(foundry.read_grid(file.decoded.text), column_for, is_header)])
    elif template.dice_vary and not file.sheets:
        # Find the header with its headings left as they are, guess what they mean, and then search again.
        loose = _search(content, str, lambda headings: bool(printed_tables.guess_columns(template, headings)))
        if loose.sheets:
            guessed |= printed_tables.guess_columns(template, loose.sheets[0].columns)
            file = _search(content, column_for, is_header)
    if file.sheets:
        return file
    if template.dice_vary:
        raise Refusal("I found no header row with the dice and a result, such as `2D, Encounter`.")
    names = [f"`{name}`" for name in required]
    either = " You can use one `Roll` column in place of `low` and `high`." if template.faces else ""
    raise Refusal(
        f"I found no header row with {join_words(names)}.{either} Use `/gm table` with no file to download an example."
    )


def _search(content: bytes, column_for: ColumnNamer, is_header: HeaderTest) -> SheetFile:
    """Look for the header in the file as a spreadsheet, and failing that as text pasted from a page."""
    file = sheets.find(content, column_for, is_header)
    if not file.sheets and file.decoded and not file.is_json:
        grids = printed_tables.pasted_grids(file.decoded.text)
        pasted = (sheets.find_header(grid, column_for, is_header) for grid in grids)
        file.sheets += islice(filter(None, pasted), 1)
    return file
