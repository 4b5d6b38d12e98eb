"""Spreadsheets as people save them: CSV, TSV or xlsx, with the header wherever they put it."""

import csv
import io
import re
import zipfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice, zip_longest
from typing import Any

from bot.importers.parsing import LARGEST_UNPACKED, MOST_LINES, decode, mebibytes
from rules.core import Refusal, clean, squash

_HEADER_WITHIN_LINES = 200
_FORMULA_STARTS = ("=", "+", "-", "@")

Rows = Iterable[tuple[int, list[str]]]
ColumnNamer = Callable[[str], str | None]


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    cells: dict[str, str]  # empty cells are left out, and a comment has none
    overflows: bool
    unread: list[str]  # the cells that are under no known heading


@dataclass(frozen=True, slots=True)
class Sheet:
    headings: dict[str, str | None]  # as each is written, with the column that it is read as
    titles: list[list[str]]  # a worksheet's name, and the rows above the header
    records: Iterator[Record]

    @property
    def columns(self) -> list[str]:
        return [column for column in self.headings.values() if column]

    @property
    def ignored(self) -> list[str]:
        return [heading for heading, column in self.headings.items() if not column]


def is_xlsx(content: bytes) -> bool:
    return content.startswith(b"PK\x03\x04")


def find(source: bytes | str, column_for: ColumnNamer, needed: Callable[[set[str]], bool]) -> Sheet | None:
    """The first table, under any separator or on any worksheet, whose header has the columns that are needed."""
    if isinstance(source, bytes) and is_xlsx(source):
        candidates: Iterable[tuple[str, Rows]] = _worksheets(source)
    else:
        text = decode(source) if isinstance(source, bytes) else source
        candidates = (("", _delimited(text, separator)) for separator in "\t;,|")
    return next(filter(None, (under_header(rows, column_for, needed, title) for title, rows in candidates)), None)


def under_header(
    rows: Rows, column_for: ColumnNamer, needed: Callable[[set[str]], bool], title: str = ""
) -> Sheet | None:
    remaining, titles = iter(rows), [[title]]
    for _, cells in islice(remaining, _HEADER_WITHIN_LINES):
        header = [column_for(squash(re.sub(r"(?<=\S)\s*[(\[].*|[%:*]", "", cell))) if cell else None for cell in cells]
        columns = [column for column in header if column]
        if needed(set(columns)):
            if twice := next((column for column in columns if columns.count(column) > 1), None):
                raise Refusal(f"Two columns both mean `{twice}`. Remove or rename one.")
            headings = {clean(cell): column for cell, column in zip(cells, header, strict=True) if clean(cell)}
            return Sheet(headings, titles, _records(remaining, header, cells))
        titles.append(cells or [""])
    return None


def _records(rows: Rows, header: list[str | None], header_cells: list[str]) -> Iterator[Record]:
    for line, cells in rows:
        values = {column: _value(cell) for column, cell in zip(header, cells, strict=False) if column and clean(cell)}
        unread = [cell for column, cell in zip_longest(header, cells) if cell and not column]
        if cells != header_cells and (values or unread):
            is_comment = re.match(r"#\s|#$", cells[0])
            overflows = any(map(str.strip, cells[len(header) :]))
            yield Record(line, {}, False, [" ".join(cells)]) if is_comment else Record(line, values, overflows, unread)


def _value(cell: str) -> str:
    text = clean(cell)
    return text[1:] if text[0] == "'" and text[1:].startswith(_FORMULA_STARTS) else text


def _delimited(text: str, separator: str) -> Rows:
    # Traveller Map's tab files hold stray quotation marks, and never quote a cell.
    quoted = separator != "\t" or re.search(r'(?m)(?:^|\t)"[^"]*(?:""[^"]*)*"(?:\t|\r?$)', text[:200_000])
    reader = csv.reader(
        io.StringIO(text, newline=""), delimiter=separator, quotechar='"' if quoted else None, skipinitialspace=True
    )
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error:
        raise Refusal(
            f"Line {line} has a cell that never ends. Look for a quotation mark that is not closed."
        ) from None


@contextmanager
def _reading_a_workbook() -> Iterator[None]:
    try:
        yield
    except (Refusal, MemoryError):
        raise
    except Exception:  # a damaged workbook can fail anywhere in the zip or XML libraries
        raise Refusal("That is not a workbook that I can open. Save it again as xlsx or CSV.") from None


def _worksheets(content: bytes) -> list[tuple[str, Rows]]:
    import openpyxl  # slow to load and seldom needed

    with _reading_a_workbook():
        if sum(member.file_size for member in zipfile.ZipFile(io.BytesIO(content)).infolist()) > LARGEST_UNPACKED:
            raise Refusal(f"That file unpacks to more than {mebibytes(LARGEST_UNPACKED)}, which is the limit.")
        book = openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True)
        return [(sheet.title, _worksheet(sheet)) for sheet in book.worksheets]


def _worksheet(sheet: Any) -> Rows:
    with _reading_a_workbook():
        sheet.reset_dimensions()
        for line, row in enumerate(sheet.iter_rows(), 1):
            if line > MOST_LINES:
                raise Refusal(f"That workbook has over {MOST_LINES:,} rows, which is the limit.")
            yield line, [_shown(cell) for cell in row]


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and not isinstance(value, bool):
        return f"{value * 100 if '%' in cell.number_format else value:.10g}"
    return "" if value is None else str(value)


def write(header: list[str], rows: Iterable[Iterable[object]]) -> bytes:
    """A CSV that spreadsheets open with its accents intact, and in which no cell can run as a formula."""
    out = io.StringIO()
    writer = csv.writer(out)
    writer.writerows([header, *([_inert(cell) for cell in row] for row in rows)])
    return out.getvalue().encode("utf-8-sig")


def _inert(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
