"""An index by name of the rolls, tables and skills of every rule system."""

from collections.abc import Iterable
from dataclasses import replace
from typing import Any, TypeVar

from rules.campaign import book as campaign
from rules.core import Book, Origin, Refusal, Roll, Skill, Table, did_you_mean, match_name, quoted
from rules.systems.iceworld import book as iceworld
from rules.systems.navigate import book as navigate
from rules.systems.navigate import skills as navigate_skills
from rules.systems.spike import book as spike
from rules.systems.spike import skills as spike_skills
from rules.systems.starflight import book as starflight
from rules.systems.starflight import skills as starflight_skills
from rules.systems.traveller import book as traveller
from rules.systems.traveller import skills as traveller_skills

T = TypeVar("T", Roll, Table[Any], Skill)


def index_by_name(things: Iterable[T]) -> dict[str, T]:
    """Index rolls, tables or skills by name. Raise an error if two names would match the same typed text."""
    index: dict[str, T] = {}
    for thing in things:
        if duplicate := match_name(thing.name, index):
            raise ValueError(f"{thing.name} is registered twice: there is already a {duplicate}")
        index[thing.name] = thing
    return index


_SYSTEMS = (campaign, starflight, traveller, navigate, spike, iceworld)
BOOKS: list[Book] = [system.BOOK for system in _SYSTEMS]
TABLES = index_by_name(table for book in BOOKS for table in book.tables)
ROLLS = index_by_name(roll for system in _SYSTEMS for roll in vars(system).values() if isinstance(roll, Roll))
_SKILL_MODULES = (traveller_skills, starflight_skills, navigate_skills, spike_skills)
SKILLS = index_by_name(
    skill for module in _SKILL_MODULES for skill in vars(module).values() if isinstance(skill, Skill)
)


def find_roll(typed: str) -> Roll:
    if name := match_name(typed, ROLLS):
        return ROLLS[name]
    hint = did_you_mean(typed, ROLLS) or " Pick from the list, like `hourly`."
    raise Refusal(f"No roll is called {quoted(typed)}.{hint}")


def blank_table(name: str) -> Table[Any]:
    """Return a standard table marked as the GM's own, ready to take their rows."""
    return replace(TABLES[name], origin=Origin.GM, source="This table is the campaign's own.")


def blank_encounter_table(name: str) -> Table[Any]:
    return replace(blank_table(traveller.CORRIDOR.name), name=name, title=name)
