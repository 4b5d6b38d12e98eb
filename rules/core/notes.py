"""What a move has to say. Public and secret notes are different types, so one cannot pass for the other."""

from dataclasses import dataclass
from enum import auto
from typing import Annotated

from pydantic import Field

from rules.core.bounds import Prose, Snowflake
from rules.core.text import Term

STAGED = "(GM's dice)"


class Voice(Term):
    """Where on a card a public note belongs."""

    TITLE = auto()
    COLOUR = auto()  # narration that a recap can do without
    EVENT = auto()
    STORY = auto()  # the GM's own prose
    DICE = auto()
    DETAIL = auto()  # kept for the full log, but not on the card


@dataclass(slots=True)
class Note:
    voice: Voice
    text: Prose
    is_major: bool = False  # an event that a recap keeps even when it has to leave others out


@dataclass(slots=True)
class SecretNote:
    """A line for GMs alone. `roll` names the roll whose working it is; advice has none."""

    words: Prose
    roll: Annotated[str, Field(pattern=r"^[a-z_]{0,60}$")] = ""
    staged: bool = False  # a GM chose the dice, which `words` never say, since they may be shown to the table
    to: Snowflake | None = None  # the one player who may also read it
    small: bool = False  # a footnote
    is_prose: bool = False  # a GM's own words, shown back to them

    @property
    def for_gm(self) -> str:
        return f"{self.words} {STAGED}" if self.staged else self.words
