"""The crew and their skills."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rules.core import Count, Name, Skill, Snowflake, Station, personal

MOST_CREW = 25


@dataclass(slots=True)
class Member:
    name: Name
    player: Snowflake | None = None
    station: Station = Station.NONE
    skills: dict[Name, int] = field(default_factory=dict)
    landings: dict[Count, Count] = field(default_factory=dict)  # by world

    def __str__(self) -> str:
        return personal(self.name, self.player)

    def __getitem__(self, skill: Skill) -> int:
        return self.skills.get(skill.name, 0)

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
        """This user's character, if they have one."""
        return next((member for member in self.members if user_id and member.player == user_id), None)
