"""Ratings that a sheet gives as fractions of 1, where the rules have percentages."""

from collections.abc import Mapping, Sequence
from fractions import Fraction

from rules.core.quantities import PERCENT

_RATINGS = ("bio", "minerals")


def _bare(cell: str) -> Fraction | None:
    """A rating that does not say that it is a percentage."""
    return PERCENT.value_of(cell) if cell[-1:].isdigit() else None


def in_fractions(rows: Sequence[Mapping[str, str]]) -> list[str]:
    """The columns whose ratings are all from 0 to 1. Where each is just 0 or 1, the other column has to show it."""
    found = {column: {_bare(row.get(column, "")) for row in rows} - {None} for column in _RATINGS}
    small = [column for column, values in found.items() if values and max(filter(None, values), default=0) <= 1]
    return small if any(found[column] - {0, 1} for column in small) else []


def as_percentages(cells: Mapping[str, str], columns: Sequence[str]) -> dict[str, str]:
    """A row, with the fractions in these columns as whole percentages."""
    fractions = {column: _bare(cells.get(column, "")) for column in columns}
    percentages = {column: f"{round(each * 100)}%" for column, each in fractions.items() if each is not None}
    return {**cells, **percentages}
