"""Text as rows of cells: delimited, in fixed columns, or in Markdown tables."""

import csv
import io
import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest

from rules.core import Refusal

Rows = Iterable[tuple[int, list[str]]]
_LONGEST_MARKDOWN_ROW = 20_000
_BARE_SPOILER = re.compile(r"\|\|([^|]+)\|\|")
_MARKDOWN_RULE = re.compile(r"\|?(?: *:?-+:? *\|)+(?: *:?-+:? *)?")


@dataclass(frozen=True, slots=True)
class Grid:
    rows: Rows  # each with its line number
    name: str = ""  # a worksheet's
    is_hidden: bool = False
    is_markdown: bool = False  # its cells are still marked up
    has_decimal_commas: bool = False  # it was saved with semicolons, as it is where a comma is the decimal mark


def delimited(text: str, separator: str) -> Rows:
    """The rows of CSV or TSV text."""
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


def fixed_width(text: str) -> Rows:
    """The rows of text in columns, where a row of dashes under the header marks where each field starts."""
    lines = [
        (n, line) for n, line in enumerate(text.splitlines(), 1) if line.strip() and not line.lstrip().startswith("#")
    ]
    rule = next((at for at, (_, line) in enumerate(lines[:50]) if at and re.fullmatch(r" *-+( +-+){2,} *", line)), None)
    if rule:
        starts = [dashes.start() for dashes in re.finditer("-+", lines[rule][1])]
        for number, line in (lines[rule - 1], *lines[rule + 1 :]):
            yield number, [line[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]


def markdown_tables(text: str) -> list[Grid]:
    """Each table of a Markdown page, with the prose before it as title rows of one cell.

    The rows are cut here, because Markdown's own rule drops a row's extra cells without a word.
    """
    lines = [line.strip() for line in text.splitlines()]
    tables: list[list[tuple[int, list[str]]]] = []
    prose: list[tuple[int, list[str]]] = []
    in_table = False
    width = 0
    for number, (line, following) in enumerate(zip_longest(lines, lines[1:], fillvalue=""), 1):
        if "|" in line and _MARKDOWN_RULE.fullmatch(following):
            tables.append(prose[-20:])
            prose = []
            in_table = True
            width = len(_markdown_cells(line))
        in_table = in_table and "|" in line
        if not in_table:
            prose += [(number, [line[:_LONGEST_MARKDOWN_ROW]])] if line else []
        elif not _MARKDOWN_RULE.fullmatch(line):
            if len(line) > _LONGEST_MARKDOWN_ROW:
                raise Refusal(f"Line {number} has over {_LONGEST_MARKDOWN_ROW:,} characters, which is the limit.")
            cells = _markdown_cells(line)
            if len(cells) > width:
                cells = _markdown_cells(_BARE_SPOILER.sub(r"\\|\\|\1\\|\\|", line))
            tables[-1].append((number, cells))
    return [Grid(rows, is_markdown=True) for rows in tables]


def _markdown_cells(line: str) -> list[str]:
    cells = re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", line))
    return [cell.strip().replace("\\|", "|") for cell in cells]
