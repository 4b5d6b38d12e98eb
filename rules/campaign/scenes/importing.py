"""Scenes from the rows of a spreadsheet. A row is the whole scene, and one that has not changed is left alone."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.campaign import Play
from rules.campaign.scenes.state import Scene
from rules.campaign.scenes.writing import Typed, Writer
from rules.core import Option, Refusal, Word, counted, fold, name_of, options_of, quoted, read_number

OPTIONS = options_of(Typed)


@dataclass(slots=True)
class Imported:
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: int = 0
    problems: list[str] = field(default_factory=list)


def _read(column: Option, cell: str) -> object:
    if column.kind is str:
        return cell
    if issubclass(column.kind, Word):
        return column.kind.read(cell)
    assert column.low is not None and column.high is not None
    bare = re.sub(r"(?i)^(?:day|cr) ?|(?<=\d)[ ,.](?=\d{3}\b)", "", cell) if column.kind is int else cell
    number = read_number(bare, "5")
    if not column.low <= number <= column.high or (column.kind is int and not number.is_integer()):
        whole = "whole " if column.kind is int else ""
        raise Refusal(f"{quoted(cell)} is not a {whole}number from {column.low:,} to {column.high:,}.")
    return column.kind(number)


def _typed(cells: Mapping[str, str]) -> Typed:
    values: dict[str, Any] = {}
    for name in OPTIONS.keys() & cells.keys():
        try:
            values[name] = _read(OPTIONS[name], cells[name])
        except Refusal as refusal:
            raise Refusal(f"In `{name}`: {refusal}") from None
    if not values.keys() & {"at", "when"}:  # a sheet may name its world on every row
        values.pop("world", None)
    return Typed(**values)


def import_rows(play: Play, rows: Sequence[tuple[str, Mapping[str, str]]], result: Imported) -> None:
    """Write a scene for each row that makes one, and say in `result` why any other does not."""
    writer = Writer(play)
    seen = set()
    existing = {fold(scene.name): scene for scene in play.script.all(writer.edition)}
    for where, cells in rows:
        try:
            if missing := [column for column in ("name", "text") if column not in cells]:
                raise Refusal(f"It has no {missing[0]}.")
            name = name_of(cells["name"])
            if fold(name) in seen:
                raise Refusal(f"An earlier row is also called {quoted(name)}.")
            old = existing.get(fold(name))
            scene = writer.compose(Scene(old.id if old else 0, name), cells["text"], _typed(cells))
            if scene == old:
                result.unchanged += 1
            else:
                writer.save(scene, old, arm=bool(old and old.trigger != scene.trigger))
                names = result.updated if old else result.added
                names.append(name)
            seen.add(fold(name))
        except Refusal as refusal:
            result.problems.append(f"{where}: {refusal}")
    play.whisper(f"Imported {counted(len(result.added + result.updated), 'scene')}.")
