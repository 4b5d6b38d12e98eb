"""A table's rolls as rulebooks print them, such as `11-26` and `10+`, and the dice that they are for."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rules.core import Refusal, plain_dashes, quoted
from rules.core.table_dice import TableDice

ROLL = "roll"
HEADING = re.compile(
    r"(?:die|dice)?(?:roll|throw)s?(?:result)?|(?:die|dice)result|die|range"
    r"|(?:roll)?[0-9]?d[0-9]*(?:[+]?[0-9]+|[+]dms?)?(?:roll|throw|result)?"
)
_RANGE = re.compile(r"(\d{1,4})(?: ?(?:-+|to|\.\.) ?(\d{1,4}))?[.):]?")
_OR_MORE = re.compile(r"(\d{1,4}) ?(?:\+|or (?:more|higher|over))|(?:≥|>=) ?(\d{1,4})")
_OR_LESS = re.compile(r"(\d{1,4}) ?(?:-|or (?:less|lower|under))|(?:≤|<=) ?(\d{1,4})")
_DATE = re.compile(r"\d{4}-\d\d-\d\d.*|\d+[-. ][a-z]{3}\.?|[a-z]{3}[-. ]\d+|\d+[/.]\d+[/.]\d+")
_USUAL_SPANS = ((1, 6), (2, 12), (3, 18), (1, 10), (1, 20), (1, 100))


class FaceRun(NamedTuple):
    """An end that is None is the lowest or the highest that the dice can give."""

    low: int | None
    high: int | None


def looks_like_one(typed: str) -> bool:
    """Whether a cell was meant as a roll, however badly it is written."""
    return typed[0] in "0123456789≤≥<>" or bool(_DATE.fullmatch(typed.lower()))


def read(typed: str) -> FaceRun:
    """A cell of the roll column."""
    text = plain_dashes(typed).lower()
    if _DATE.fullmatch(text):
        raise Refusal(f"{quoted(typed)} is a date, which a spreadsheet makes of a range. Write it like `11 to 26`.")
    if found := _OR_MORE.fullmatch(text):
        return FaceRun(int(found[1] or found[2]), None)
    if found := _OR_LESS.fullmatch(text):
        return FaceRun(None, int(found[1] or found[2]))
    if not (found := _RANGE.fullmatch(text)):
        raise Refusal(f"{quoted(typed)} is not a roll. Write it like `11` or `11-26`.")
    low = int(found[1])
    high = int(found[2] or low)
    if low and not high:  # as in 96-00
        high = 10 if found[2] == "0" and low < 10 else 100
    return FaceRun(low, high)


def dice_for(runs: Sequence[FaceRun], named: TableDice | None) -> TableDice:
    """The dice that a table is on, from its rolls and from any that its heading names."""
    ends = [end for run in runs for end in run if end is not None]
    span = min(ends), max(ends)
    told = TableDice.spanning(*span)
    if told.is_d66 and (named is None or span[1] > named.faces[-1]):  # some books head a d66 table 2D
        return told
    if named:
        is_from_0 = named.count == 1 and span == (0, len(named.faces) - 1)
        return told if is_from_0 else named
    if span not in _USUAL_SPANS and any(None in run for run in runs):
        raise Refusal("I cannot tell which dice this table is on. Head its rolls with them, such as `2D` or `d20`.")
    return told


def is_in_reach(run: FaceRun, faces: Sequence[int]) -> bool:
    """Whether the dice can give any of a run, with no modifier."""
    return (run.low or 0) <= faces[-1] and (run.high is None or run.high >= faces[0])


def cut_to(run: FaceRun, faces: Sequence[int]) -> FaceRun:
    """As much of a run as the dice can give."""
    return FaceRun(max(run.low or 0, faces[0]), faces[-1] if run.high is None else min(run.high, faces[-1]))


def as_cells(run: FaceRun, faces: Sequence[int]) -> dict[str, str]:
    """A run as a table stores it."""
    return {
        "low": str(faces[0] if run.low is None else run.low),
        "high": str(faces[-1] if run.high is None else run.high),
    }
