"""What a skill is. Each rule system names its own."""

from dataclasses import dataclass
from enum import auto
from typing import NamedTuple

from rules.core.figures import signed, terms
from rules.core.options import Option
from rules.core.text import Term


class Scale(Term):
    """The dice that a skill is added to."""

    PERCENTILE = auto()
    D20 = auto()
    TWO_DICE = auto()


class Station(Term):
    PILOT = auto()
    NAVIGATOR = auto()
    BOTH = auto()
    NONE = auto()


@dataclass(frozen=True)
class Skill(Option):
    station: Station | None = None  # whoever holds it makes the check, even if another is better
    scale: Scale | None = None
    flies: bool = False  # it is used by whoever is in the ship, rather than by the party
    worth: int = 1  # what each point adds to a check

    @property
    def label(self) -> str:
        return self.name.replace("_", " ").title().replace("Swn", "SWN")


class Score(NamedTuple):
    """What someone adds to a check."""

    skill: int
    wounds: int = 0
    owner: str = ""  # the name of whoever makes the check

    @property
    def total(self) -> int:
        return self.skill + self.wounds

    def title(self, skill_name: str) -> str:
        """Return the name of a check, with whose skill it uses if that is known."""
        return f"{self.owner}'s {skill_name}" if self.owner else skill_name

    def __str__(self) -> str:
        return f"{signed(self.skill)}{terms([('wounds', self.wounds)])}"
