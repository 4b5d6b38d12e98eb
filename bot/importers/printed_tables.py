"""Reads random tables as rulebooks print them.

Rolls are written like `11-26` or `10+`, and the dice are worked out from them. An encounter table may also have any
heading for its result, a number met such as `2D+1`, and Traveller's equipment codes such as `LG +1`.
`2D` is two six-sided dice, and d66 reads two as tens and units. `faces` are the totals that a table's dice can give.
Only an encounter table has `dice_vary` set.
"""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from bot.importers.grids import Grid
from bot.importers.sheets import Record
from rules.core import Refusal, Table, match_name, plain_dashes, quoted, squash
from rules.core.table_dice import TableDice

ROLL = "roll"  # the one column that a sheet may have in place of a table's `low` and `high`
_ROLL_HEADING = re.compile(
    r"(?:die|dice)?(?:roll|throw)s?(?:result)?|(?:die|dice)result|die|range"
    r"|(?:roll)?[0-9]?d[0-9]*(?:[+]?[0-9]+|[+]dms?)?(?:roll|throw|result)?"
)
_RANGE = re.compile(r"(\d{1,4})(?: ?(?:-+|to|\.\.) ?(\d{1,4}))?[.):]?")
_OR_MORE = re.compile(r"(\d{1,4}) ?(?:\+|or (?:more|higher|over))|(?:≥|>=) ?(\d{1,4})")
_OR_LESS = re.compile(r"(\d{1,4}) ?(?:-|or (?:less|lower|under))|(?:≤|<=) ?(\d{1,4})")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d+[-. ][a-z]{3}\.?|[a-z]{3}[-. ]\d+|\d+[/.]\d+[/.]\d+")
_USUAL_SPANS = ((1, 6), (2, 12), (3, 18), (1, 10), (1, 20), (1, 100))
_SYNONYMS = {"from": "low", "to": "high"}
_ENCOUNTER_HEADINGS = {
    **dict.fromkeys(("number", "no", "qty", "quantity", "numberappearing", "noappearing", "count"), "number"),
    "notes": "notes",
    "remarks": "remarks",
}
_POSSIBLE_ROLL_HEADINGS = ("dice", "result", "no")
_RESULT_HEADINGS = ("encounter", "encounters", "result", "event", "type", "name")
_SECRET_HEADING = re.compile(r"secret|hidden|truth|twist|private|^[gd]m|referee|note|remark")
_NUMBER_MET = re.compile(r"(?:(\d*)d6?)?([+-]?\d+)?")
_EQUIPMENT_CODE = re.compile(r"[LGAV]+|[+-]\d{1,2}")


class RollRange(NamedTuple):
    """The rolls that lead to one row. None is an open end, as in `10+`."""

    low: int | None
    high: int | None

    def is_reachable(self, faces: Sequence[int]) -> bool:
        return (self.low or 0) <= faces[-1] and (self.high is None or self.high >= faces[0])

    def clamp(self, faces: Sequence[int]) -> "RollRange":
        return RollRange(max(self.low or 0, faces[0]), faces[-1] if self.high is None else min(self.high, faces[-1]))

    def as_cells(self, faces: Sequence[int]) -> dict[str, str]:
        low = faces[0] if self.low is None else self.low
        high = faces[-1] if self.high is None else self.high
        return {"low": str(low), "high": str(high)}


def parse_roll(typed: str) -> RollRange:
    text = plain_dashes(typed).lower()
    if _DATE.fullmatch(text):
        raise Refusal(
            f"{quoted(typed)} is a date. Your spreadsheet may have changed a range. Write it like `11 to 26`."
        )
    if match := _OR_MORE.fullmatch(text):
        return RollRange(int(match[1] or match[2]), None)
    if match := _OR_LESS.fullmatch(text):
        return RollRange(None, int(match[1] or match[2]))
    if not (match := _RANGE.fullmatch(text)):
        raise Refusal(f"{quoted(typed)} is not a roll. Write it like `11` or `11-26`.")
    low = int(match[1])
    high = int(match[2] or low)
    if low and not high:  # as in 96-00
        high = 10 if match[2] == "0" and low < 10 else 100
    return RollRange(low, high)


def infer_dice(ranges: Sequence[RollRange], named: TableDice | None) -> TableDice:
    """Work out a table's dice from its rolls, and from the dice that its heading names, if any."""
    ends = [end for rolls in ranges for end in rolls if end is not None]
    span = min(ends), max(ends)
    inferred = TableDice.spanning(*span)
    if inferred.is_d66 and (named is None or span[1] > named.faces[-1]):  # some books label d66 as 2D
        return inferred
    if named:
        is_from_0 = named.count == 1 and span == (0, len(named.faces) - 1)
        return inferred if is_from_0 else named
    if span not in _USUAL_SPANS and any(None in rolls for rolls in ranges):
        raise Refusal(
            "I cannot tell which dice this table uses. "
            "Put the dice, such as `2D` or `d20`, at the top of the column of rolls."
        )
    return inferred


def column_for(table: Table[Any], heading: str) -> str | None:
    if column := match_name(_SYNONYMS.get(heading, heading), table.row.model_fields):
        return column
    if table.faces and _ROLL_HEADING.fullmatch(heading):
        return ROLL
    return _ENCOUNTER_HEADINGS.get(heading) if table.dice_vary else None


def guess_columns(table: Table[Any], headings: Collection[str]) -> dict[str, str]:
    """Guess which headings are an encounter table's roll and result. Return {} if either is missing."""
    columns = {heading: column_for(table, heading) for heading in headings}
    guessed = {}
    if ROLL not in columns.values() and not {"low", "high"} <= set(columns.values()):
        roll = next((heading for heading in _POSSIBLE_ROLL_HEADINGS if heading in headings), None)
        if roll is None:
            return {}
        columns[roll] = guessed[roll] = ROLL
    others = [heading for heading, column in columns.items() if column not in (ROLL, "low", "high")]
    results = [heading for heading in _RESULT_HEADINGS if heading in others]
    unknown = [heading for heading in others if columns[heading] is None and not _SECRET_HEADING.search(heading)]
    results += others if len(others) == 1 else unknown
    return guessed | {results[0]: "encounter"} if results else {}


def is_comment(record: Record) -> bool:
    """Return whether a line is a remark or a total beside the table. A badly written roll still counts as a row."""
    roll = record.cells.get(ROLL)
    if roll is None:
        return not record.cells or next(iter(record.cells.values())).lower() in ("total", "totals", "total:")
    return roll[0] not in "0123456789≤≥<>" and not _DATE.fullmatch(roll.lower())


def pasted_grids(text: str) -> Iterator[Grid]:
    """Yield each way to split a table that was copied off a page: in aligned columns, a cell a line, or as a list."""
    lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1)]
    yield Grid((number, re.split(r"\s{2,}", line)) for number, line in lines)
    yield Grid(_one_cell_per_line(lines))
    yield Grid((number, line.split(maxsplit=1)) for number, line in lines)


def _one_cell_per_line(lines: Sequence[tuple[int, str]]) -> list[tuple[int, list[str]]]:
    """Rebuild the rows of a table that was pasted with each cell on its own line. A roll starts a new row."""
    rows: list[tuple[int, list[str]]] = []
    for number, line in lines:
        roll_pattern = r"\d{1,2}(-\d{0,2})?" if len(rows) == 1 else r"[1-6]{2}(-[1-6]{2})?"
        is_full = len(rows) > 1 and len(rows[-1][1]) == len(rows[0][1])
        starts_row = re.fullmatch(roll_pattern, plain_dashes(line)) or line.endswith(":") or is_full
        if line and (starts_row if rows else _ROLL_HEADING.fullmatch(squash(line))):
            rows.append((number, [line]))
        elif line and rows:
            rows[-1][1].append(line)
    return rows


def encounter_cells(row: Mapping[str, str]) -> dict[str, str]:
    """Return an encounter table's row with its number and notes converted to the table's own columns."""
    cells = dict(row)
    if "number" in cells or "d" in cells.get("dice", "").lower():
        cells |= _parse_number_met(cells.pop("number", "") or cells["dice"])
    remarks = [cells.pop(column) for column in ("notes", "remarks") if column in cells]
    codes = [remark for remark in remarks if all(map(_EQUIPMENT_CODE.fullmatch, _split_codes(remark)))]
    if notes := [*filter(None, [cells.get("note")]), *(remark for remark in remarks if remark not in codes)]:
        cells["note"] = " · ".join(notes)
    return _flags_and_tech(" ".join(codes)) | cells if codes else cells


def _parse_number_met(typed: str) -> dict[str, str]:
    """Split a number such as `2D+1` into the `dice` and `plus` columns."""
    text = plain_dashes(typed).lower().replace(" ", "")
    if text == "-":
        return {"dice": "0", "plus": "1"}
    if not (match := _NUMBER_MET.fullmatch(text)) or (match[1] is not None and (match[2] or "+")[0].isdigit()):
        raise Refusal(
            f"{quoted(typed)} is not a number that I can roll. Use six-sided dice, like `2D+1`, or a plain `3`."
        )
    return {"dice": "0" if match[1] is None else match[1] or "1", "plus": match[2] or "0"}


def _split_codes(typed: str) -> list[str]:
    return re.findall(r"[+-]?[^\s,;+-]+", plain_dashes(typed))


def _flags_and_tech(codes: str) -> dict[str, str]:
    """Split equipment codes such as `LG +1` into the letters and the tech level modifier."""
    words = _split_codes(codes)
    tech = [word for word in words if word[0] in "+-"]
    return {"flags": "".join(word for word in words if word.isalpha()), "tech": tech[0] if tech else "0"}
