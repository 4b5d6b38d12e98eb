"""Every system's rolls, tables and rulings, by name."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from rules.core.dice import Roll
from rules.core.refusal import Refusal
from rules.core.tables import Book, Origin, Table
from rules.core.text import did_you_mean, matching, quoted
from rules.systems.iceworld import book as iceworld
from rules.systems.navigate import book as navigate
from rules.systems.spike import book as spike
from rules.systems.starflight import book as starflight
from rules.systems.traveller import book as traveller

T = TypeVar("T", Roll, Table[Any])


def by_name(things: Iterable[T]) -> dict[str, T]:
    """Rolls or tables by name. Names that a user would type alike are an error."""
    found: dict[str, T] = {}
    for thing in things:
        if twin := matching(thing.name, found):
            raise ValueError(f"{thing.name} is registered twice: there is already a {twin}")
        found[thing.name] = thing
    return found


_SYSTEMS = (starflight, traveller, navigate, spike, iceworld)
BOOKS: list[Book] = [Book(__package__, "expedition"), *(system.BOOK for system in _SYSTEMS)]
TABLES = by_name(table for book in BOOKS for table in book.tables)
ROLLS = by_name(roll for system in _SYSTEMS for roll in vars(system).values() if isinstance(roll, Roll))


def roll_named(typed: str) -> Roll:
    if name := matching(typed, ROLLS):
        return ROLLS[name]
    raise Refusal(f"No roll is called {quoted(typed)}.{did_you_mean(typed, ROLLS)} Pick from the list, like `hourly`.")


def blank_table(name: str) -> Table[Any]:
    """The shape of a GM's replacement for a standard table."""
    return replace(TABLES[name], origin=Origin.GM, source="This campaign's own.")


def blank_encounter_table(name: str) -> Table[Any]:
    """The shape of a d66 encounter table of a GM's own."""
    return replace(blank_table(traveller.CORRIDOR.name), name=name, title=name)
