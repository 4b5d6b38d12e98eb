"""Tables and rulings as data, each with its origin, checked for gaps and overlaps as they load."""

import itertools
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from enum import auto
from importlib import resources
from typing import Any, Generic, Self, TypeVar

from pydantic import BaseModel, ConfigDict, ValidationError

from rules.core.quantities import NUMBER, Quantity
from rules.core.refusal import Refusal
from rules.core.table_dice import TableDice
from rules.core.text import Term, did_you_mean, fold_name, join_words, quoted, squash

MAX_ROWS = 500
_MAX_FAULTS = 10


class Origin(Term):
    BOOK = auto()
    RELATED = auto()
    HOUSE = auto()
    GM = auto()


class Row(BaseModel):
    model_config = ConfigDict(
        frozen=True, extra="forbid", allow_inf_nan=False, hide_input_in_errors=True, defer_build=True
    )

    @classmethod
    def quantity_in(cls, column: str, cells: "Cells") -> Quantity | None:
        """What a column's figures measure, if it holds figures."""
        declared = cls.model_fields[column]
        plain = NUMBER if declared.annotation in (int, float, Decimal) else None
        return next((each for each in declared.metadata if isinstance(each, Quantity)), plain)


class Span(Row):
    """A row that a run of die faces leads to."""

    low: int
    high: int


R = TypeVar("R", bound=Row)
Cells = Mapping[str, Any]


@dataclass(frozen=True)
class Table(Generic[R]):
    """Rows found by the columns in `by` and then, if the table is rolled on, by one of `faces`."""

    name: str
    title: str
    origin: Origin
    source: str
    row: type[R]
    by: tuple[str, ...] = ()
    faces: Sequence[int] = ()
    spoils: bool = False  # a GM's own version would give away their plans
    dice_vary: bool = False  # a GM's own version can be on other dice, which its rows tell
    rows: tuple[R, ...] = ()
    index: Mapping[tuple[object, ...], R] = field(default_factory=dict, repr=False)

    @property
    def columns(self) -> list[str]:
        return [*self.by, *(column for column in self.row.model_fields if column not in self.by)]

    def filled(self, lines: Sequence[tuple[int, Cells]]) -> Self:
        """This table with these numbered rows, or a refusal that lists what is wrong with them."""
        if not 0 < len(lines) <= MAX_ROWS:
            raise Refusal(f"A table needs 1 to {MAX_ROWS} rows under its header.")
        rows = {}
        faults = []
        for line, cells in lines:
            try:
                rows[line] = self.row.model_validate(cells)
            except ValidationError as error:
                faults += [f"Row {line}: {fault}" for fault in self._cell_faults(error, cells)]
        table = self if faults else self._on_dice_for(rows.values())
        if faults := faults or list(table._coverage_faults(rows)):
            more = [f"…and {len(faults) - _MAX_FAULTS} more."] if len(faults) > _MAX_FAULTS else []
            raise Refusal("\n".join(["The table was not changed.", *faults[:_MAX_FAULTS], *more]))
        index = {key: row for row in rows.values() for key in table._keys(row)}
        return replace(table, rows=tuple(rows.values()), index=index)

    @property
    def dice(self) -> TableDice:
        """What it is rolled on, where that can vary."""
        return TableDice.spanning(self.faces[0], self.faces[-1])

    def _on_dice_for(self, rows: Iterable[R]) -> Self:
        if not self.dice_vary:
            return self
        ends = [end for row in rows if isinstance(row, Span) for end in (row.low, row.high)]
        return replace(self, faces=TableDice.spanning(min(ends), max(ends)).faces)

    def restored(self, stored: Sequence[Cells]) -> Self:
        """A copy that was saved from this table, given whatever rows and columns the table has gained since."""
        rows = [self._with_new_columns(cells) for cells in stored]
        groups = {self._group_of(cells) for cells in rows}
        if all(map(self._terms, self.by)):  # where the GM names the rows, one that is missing was left out
            standard = (row.model_dump() for row in self.rows)
            rows += [cells for cells in standard if self._group_of(cells) not in groups]
        return self.filled(list(enumerate(rows, 1)))

    def _group_of(self, cells: Cells) -> tuple[str, ...]:
        return tuple(squash(str(cells.get(column))) for column in self.by)

    def _with_new_columns(self, cells: Cells) -> Cells:
        """Fill the columns that a stored row lacks, with their defaults or else from the standard row."""
        fields = self.row.model_fields
        missing = [column for column in fields if column not in cells and fields[column].is_required()]
        if not missing:
            return cells
        namesakes = [row for row in self.rows if self._group_of(row.model_dump()) == self._group_of(cells)]
        low = int(cells.get("low", 0))
        same_face = [row for row in namesakes if isinstance(row, Span) and row.low <= low <= row.high]
        standard = (same_face or namesakes or self.rows)[0]
        return {**cells, **{column: getattr(standard, column) for column in missing}}

    def _keys(self, row: R) -> list[tuple[object, ...]]:
        group = tuple(getattr(row, column) for column in self.by)
        if isinstance(row, Span):
            return [(*group, face) for face in self.faces if row.low <= face <= row.high]
        return [group]

    def _terms(self, column: str) -> list[Term]:
        kind = self.row.model_fields[column].annotation
        return list(kind) if isinstance(kind, type) and issubclass(kind, Term) else []

    def _cell_faults(self, error: ValidationError, cells: Cells) -> Iterator[str]:
        for fault in error.errors():
            column = str(fault["loc"][0])
            typed = str(cells.get(column, ""))
            known = [term.words for term in self._terms(column)]
            if not typed:
                yield f"{column} is empty."
            elif known:
                hint = did_you_mean(typed, known) or f" Use {join_words(known, 'or')}."
                yield f"{quoted(typed)} is not a known {column}.{hint}"
            else:
                yield f"{column} cannot be {quoted(typed)}. {fault['msg'].split(', unable')[0]}."

    def _coverage_faults(self, rows: Mapping[int, R]) -> Iterator[str]:
        covered: dict[tuple[object, ...], int] = {}
        for line, row in rows.items():
            if isinstance(row, Span) and not (row.low in self.faces and row.high in self.faces and row.low <= row.high):
                die = f"{self.faces[0]} to {self.faces[-1]}"
                yield f"Row {line}: {row.low} to {row.high} is not a range on these dice, which give {die}."
            keys = [_compared(key) for key in self._keys(row)]
            if clash := next((key for key in keys if key in covered), None):
                yield f"Row {line} overlaps row {covered[clash]} at {_spelled(clash)}."
            covered |= dict.fromkeys(keys, line)
        for group in itertools.product(*map(self._terms, self.by)):
            key = _compared(group)
            if missing := [face for face in self.faces if (*key, face) not in covered]:
                before = [covered[*key, face] for face in self.faces if face < missing[0]]
                where = f"after row {before[-1]}" if before else "at the start"
                for_group = f" for {quoted(_spelled(key))}" if key else ""
                yield f"There is a gap {where}: no row covers a roll of {missing[0]}{for_group}."
            elif not self.faces and key not in covered:
                yield f"There is a gap: no row covers {quoted(_spelled(key))}."


def _compared(key: tuple[object, ...]) -> tuple[object, ...]:
    return tuple(fold_name(part) if isinstance(part, str) else part for part in key)


def _spelled(key: tuple[object, ...]) -> str:
    return ", ".join(map(str, key))


class Tables:
    """The tables in force. A GM's encounter tables are kept apart, so that no standard name can collide with one."""

    def __init__(self, own: Iterable[Table[Any]] = (), encounters: Iterable[Table[Any]] = ()) -> None:
        self.own = {table.name: table for table in own}
        self.encounters = {table.name: table for table in encounters}

    def __getitem__(self, table: Table[R]) -> Table[R]:
        return self.own.get(table.name, table)

    @property
    def _identity(self) -> frozenset[int]:
        return frozenset(map(id, (*self.own.values(), *self.encounters.values())))

    def __eq__(self, other: object) -> bool:
        """Whether they are the very same tables, which is what lets an answer be remembered."""
        return isinstance(other, Tables) and self._identity == other._identity

    def __hash__(self) -> int:
        return hash(self._identity)

    def for_players(self) -> "Tables":
        """These tables, without any of the GM's that would spoil a surprise."""
        return Tables(table for table in self.own.values() if not table.spoils)


@dataclass(frozen=True)
class Ruling:
    topic: str
    origin: Origin
    text: str


class Book:
    """One rule text's `book.toml`: its credit, rulings and tables."""

    def __init__(self, package: str, name: str = "") -> None:
        self._data = tomllib.loads(resources.files(package).joinpath("book.toml").read_text(encoding="utf-8"))
        self.name = name or package.rpartition(".")[2]
        self.title: str = self._data["title"]
        self.credit: str = self._data["credit"]
        self.rulings = [Ruling(topic, Origin(origin), text) for topic, origin, text in self._data["rulings"]]
        self.tables: list[Table[Any]] = []

    def table(
        self,
        name: str,
        row: type[R],
        by: tuple[str, ...] = (),
        faces: Sequence[int] = (),
        *,
        spoils: bool = False,
        dice_vary: bool = False,
    ) -> Table[R]:
        """Load one of the book's tables, and check it."""
        data = self._data[name]
        lines = [(line, dict(zip(data["columns"], cells, strict=True))) for line, cells in enumerate(data["rows"], 1)]
        blank = Table(name, data["title"], Origin(data["origin"]), data["source"], row, by, faces, spoils, dice_vary)
        table = blank.filled(lines)
        self.tables.append(table)
        return table
