"""Tables as rulebooks print them: one column for the roll, a number such as 2D+1, and notes such as LG +1."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from bot.importers.grids import Grid
from bot.importers.sheets import Record
from rules.core import Refusal, Table, matching, plain_dashes, quoted, squash
from rules.systems.traveller.book import Group

ROLL = "roll"
_ROLL_HEADING = re.compile(r"(?:die|dice)?(?:roll|throw)s?|die|d|(?:roll)?[0-9]?d[0-9]*(?:roll|result)?|range")
_SYNONYMS = {"from": "low", "to": "high"}
_ENCOUNTER_HEADINGS = {
    **dict.fromkeys(("number", "no", "qty", "quantity", "numberappearing", "noappearing", "count"), "number"),
    **dict.fromkeys(("notes", "remarks"), "notes"),
    **dict.fromkeys(("result", "type", "encounters"), "encounter"),
}
_RUN = re.compile(r"(\d{1,3})(?: ?(?:-+|to|\.\.) ?(\d{1,3})|(\+| or more)|(-| or less))?")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d+[-. ][a-z]{3}\.?|[a-z]{3}[-. ]\d+|\d+[/.]\d+[/.]\d+")
_NUMBER = re.compile(r"(?:(\d*)d6?)?([+-]?\d+)?")
_NOTE_CODE = re.compile(r"[LGAV]+|[+-]\d{1,2}")


def column_for(table: Table[Any], heading: str) -> str | None:
    """The column that a heading stands for in this table."""
    if own := matching(_SYNONYMS.get(heading, heading), table.row.model_fields):
        return own
    if table.faces and _ROLL_HEADING.fullmatch(heading):
        return ROLL
    return _ENCOUNTER_HEADINGS.get(heading) if table.row is Group else None


def is_prose(record: Record) -> bool:
    """Whether a line is a remark round the table, rather than one of its rows."""
    roll = record.cells.get(ROLL)
    return not record.cells or (roll is not None and not roll[0].isdigit() and not _DATE.fullmatch(roll.lower()))


def pasted(text: str) -> Iterator[Grid]:
    """The ways in which a table comes out when it is copied off a page: lined up with spaces, or a cell to a line."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1)]
    yield Grid((number, re.split(r"\s{2,}", line)) for number, line in lines)
    rows: list[tuple[int, list[str]]] = []
    for number, line in lines:
        is_full = len(rows) > 1 and len(rows[-1][1]) == len(rows[0][1])
        starts_row = re.fullmatch(r"[1-6]{2}(-[1-6]{2})?", plain_dashes(line)) or line.endswith(":") or is_full
        if line and (starts_row if rows else _ROLL_HEADING.fullmatch(squash(line))):
            rows.append((number, [line]))
        elif line and rows:
            rows[-1][1].append(line)
    yield Grid(rows)


def expanded(record: Record, table: Table[Any]) -> dict[str, str]:
    """A row's cells under the table's own columns."""
    cells = dict(record.cells)
    try:
        if ROLL in cells:
            cells |= _run(cells.pop(ROLL), table.faces)
        if "number" in cells or (table.row is Group and "d" in cells.get("dice", "").lower()):
            cells |= _number(cells.pop("number", "") or cells["dice"])
    except Refusal as refusal:
        raise Refusal(f"Row {record.line}: {refusal} The table was not changed.") from None
    return _notes(cells.pop("notes")) | cells if "notes" in cells else cells


def _run(typed: str, faces: Sequence[int]) -> dict[str, str]:
    text = plain_dashes(typed).lower()
    if _DATE.fullmatch(text):
        raise Refusal(f"{quoted(typed)} is a date, which a spreadsheet makes of a range. Write it like `11 to 26`.")
    if not (run := _RUN.fullmatch(text)):
        raise Refusal(f"{quoted(typed)} is not a roll. Write it like `11` or `11-26`.")
    return {"low": str(faces[0]) if run[4] else run[1], "high": str(faces[-1]) if run[3] else run[2] or run[1]}


def _number(typed: str) -> dict[str, str]:
    text = plain_dashes(typed).lower().replace(" ", "")
    if text == "-":
        return {"dice": "0", "plus": "1"}
    if not (number := _NUMBER.fullmatch(text)) or (number[1] is not None and (number[2] or "+")[0].isdigit()):
        raise Refusal(
            f"{quoted(typed)} is not a number that I can roll. Use six-sided dice, like `2D+1`, or a plain `3`."
        )
    return {"dice": "0" if number[1] is None else number[1] or "1", "plus": number[2] or "0"}


def _notes(typed: str) -> dict[str, str]:
    """Flags and a tech level, with any other words as the note."""
    words = re.findall(r"[+-]?[^\s,;+-]+", plain_dashes(typed))
    if not all(map(_NOTE_CODE.fullmatch, words)):
        return {"note": typed}
    tech = [word for word in words if word[0] in "+-"]
    return {"flags": "".join(word for word in words if word.isalpha()), "tech": tech[0] if tech else "0"}
