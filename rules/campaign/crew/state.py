"""The stored state of the crew. `Setup` fields survive an undo of play, and `InPlay` fields are taken back."""

from dataclasses import dataclass, field
from enum import auto
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.choice import Blocks, ChoiceSubject
from rules.campaign.trade.state import Upgrade
from rules.core import Count, Large, Name, Skill, Snowflake, Station, Term, fold_name, mark_personal
from rules.core.halves import InPlay, Setup

EVERYONE = "everyone"  # can be typed in place of a character's name
MAX_CREW = 25
MAX_OWN_SKILLS = 60
LOWEST_OWN_SCORE = -100
HIGHEST_OWN_SCORE = 300

OwnScore = Annotated[int, Field(ge=LOWEST_OWN_SCORE, le=HIGHEST_OWN_SCORE)]
OwnSkills = Annotated[dict[Name, OwnScore], Field(max_length=MAX_OWN_SKILLS)]


class Health(Term):
    FIT = auto()
    HURT = auto()
    BADLY_HURT = auto()
    DOWN = auto()  # unable to act, which is the worst that these rules do


@dataclass(frozen=True, slots=True)
class CasualtyChoice(ChoiceSubject):
    """The GM's choice when, away from the ship, a wound would go beyond Down, or the whole party is Down."""

    kind: Literal["casualty"] = "casualty"

    blocks = Blocks.PARTY  # the party cannot move until the GM answers
    verb = "say"  # `verb` and `topic` complete "waiting for the GM to …"
    topic = "what becomes of the wounded"
    default = "the party is picked up, at the price of a tow"  # describes what happens at the deadline


@dataclass(slots=True)
class Member:
    name: Setup[Name]
    player: Setup[Snowflake | None] = None  # a Discord user id, or None for an NPC
    station: Setup[Station] = Station.NONE  # their post: pilot, navigator, both of those or none
    skills: Setup[dict[Name, int]] = field(default_factory=dict)
    role: Setup[Name | None] = None  # the role that they last picked, if any
    has_changed_role: Setup[bool] = False  # they have used the one change of role that is allowed during play
    landings: InPlay[dict[Count, Count]] = field(default_factory=dict)  # landings they have piloted, by world id
    training: InPlay[list[Upgrade]] = field(default_factory=list)  # bought skill levels, kept for undo
    health: InPlay[Health] = Health.FIT
    rested_minutes: InPlay[Large] = 0  # toward their next step of healing
    aboard: InPlay[bool] = False  # they stay with the ship when the party leaves it
    left_on: InPlay[Count | None] = None  # the id of the world on which the ship has left them behind
    own_skills: Setup[OwnSkills] = field(default_factory=dict)  # skills that no rule system owns, named as typed

    def __str__(self) -> str:
        return mark_personal(self.name, self.player)

    def __getitem__(self, skill: Skill) -> int:
        return self.skills.get(skill.name, 0)

    def is_at(self, station: Station) -> bool:
        return self.station is station or self.station is Station.BOTH

    @property
    def is_available(self) -> bool:
        """Whether the member can act, being neither Down nor left behind on a world."""
        return self.health is not Health.DOWN and self.left_on is None


@dataclass(slots=True)
class Crew:
    members: Setup[Annotated[list[Member], Field(max_length=MAX_CREW)]] = field(default_factory=list)
    nobody: InPlay[Member] = field(default_factory=lambda: Member("The crew"))  # a stand-in to roll if no member can
    # Members whose players quit while wounded or left behind. A player who rejoins comes back in the same state.
    former: Setup[Annotated[list[Member], Field(max_length=MAX_CREW)]] = field(default_factory=list)

    @property
    def players(self) -> list[int]:
        return [member.player for member in self.members if member.player]

    def named(self, typed: str) -> Member | None:
        return next((member for member in self.members if fold_name(member.name) == fold_name(typed)), None)

    def played_by(self, user_id: int | None) -> Member | None:
        """Return a user's character, if they have one."""
        return next((member for member in self.members if user_id and member.player == user_id), None)
