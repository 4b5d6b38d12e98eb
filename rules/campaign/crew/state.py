"""The crew, and who rolls what."""

from collections.abc import Callable
from dataclasses import dataclass, field
from enum import auto
from typing import Annotated

from pydantic import Field

from rules.core.bounds import Count, Name, Snowflake
from rules.core.text import Word, personal

MOST_CREW = 25


class Station(Word):
    PILOT = auto()
    NAVIGATOR = auto()
    BOTH = auto()
    NONE = auto()


class Skill(Word):
    """Scout and Guide are 1 or 0."""

    PILOT = auto()
    SCOUT = auto()
    VEHICLE_PILOTING = auto()
    STEALTH = auto()
    ORIENTATION = auto()
    METEOROLOGY = auto()
    GEOLOGY = auto()
    BIOLOGY = auto()
    ARCHAEOLOGY = auto()
    QUANTUM_MECHANICS = auto()
    NAVIGATE = auto()
    GUIDE = auto()
    SWN_NAVIGATION = auto()
    SWN_INTELLIGENCE = auto()


_NAVIGATORS_OWN = (Skill.VEHICLE_PILOTING, Skill.STEALTH, Skill.ORIENTATION)


@dataclass(slots=True)
class Member:
    name: Name
    player: Snowflake | None = None
    station: Station = Station.NONE
    skills: dict[Skill, Annotated[int, Field(ge=-100, le=300)]] = field(default_factory=dict)
    landings: dict[Count, Count] = field(default_factory=dict)  # by world

    def __str__(self) -> str:
        return personal(self.name, self.player)

    def __getitem__(self, skill: Skill) -> int:
        return self.skills.get(skill, 0)

    def is_at(self, station: Station) -> bool:
        return self.station is station or self.station is Station.BOTH


@dataclass(slots=True)
class Crew:
    members: Annotated[list[Member], Field(max_length=MOST_CREW)] = field(default_factory=list)
    nobody: Member = field(default_factory=lambda: Member("The crew"))  # flies the ship while there is no crew

    @property
    def players(self) -> list[int]:
        return [member.player for member in self.members if member.player]

    def played_by(self, user_id: int | None) -> Member | None:
        return next((member for member in self.members if user_id and member.player == user_id), None)

    def best(self, score: Callable[[Member], int], station: Station | None = None) -> Member:
        """Whoever holds the station, or else has the best score."""
        if station:
            for member in self.members:
                if member.is_at(station):
                    return member
        return max(self.members, key=score, default=self.nobody)

    def modifier(self, skill: Skill) -> int:
        """For a Starflight check."""
        return self.best(lambda member: member[skill], Station.NAVIGATOR if skill in _NAVIGATORS_OWN else None)[skill]

    @property
    def pilot(self) -> Member:
        return self.best(lambda member: member[Skill.PILOT], Station.PILOT)

    @property
    def astrogator(self) -> Member:
        return self.best(lambda member: member[Skill.NAVIGATE] + 2 * member[Skill.GUIDE], Station.NAVIGATOR)

    @property
    def driller(self) -> Member:
        return self.best(
            lambda member: member[Skill.SWN_NAVIGATION] + member[Skill.SWN_INTELLIGENCE], Station.NAVIGATOR
        )
