"""Who made the crew's last decision, and the suggestion that is waiting for another player."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.choice import Blocks, ChoiceSubject, Owner
from rules.campaign.crew.state import MAX_CREW
from rules.core import Count, Line, Name, Snowflake
from rules.core.bounds import Prose

_Players = Annotated[tuple[Snowflake, ...], Field(max_length=MAX_CREW)]


@dataclass(slots=True)
class Turns:
    last_decider: Snowflake | None = None
    unanswered: Count = 0  # how many suggestions in a row nobody has answered
    absent: _Players = ()  # the players who are not waited for until they next make a move


@dataclass(frozen=True, slots=True)
class SavedMove:
    """A button press or a command, in a form that can be stored and made later."""

    key: Line  # a button's key, or the beat and the name of a command, as in `12.takeoff`
    answers: Annotated[tuple[Prose, ...], Field(max_length=25)] = ()  # from the button's form or menu
    is_command: bool = False
    options: dict[Name, Prose | bool | int | float | None] = field(default_factory=dict)  # the command's


@dataclass(frozen=True, slots=True)
class Suggestion(ChoiceSubject):
    """A decision that one player wants to make, and that waits for another to agree."""

    player: Snowflake
    name: Line  # what it does, such as "Take off"
    move: SavedMove
    asked: _Players  # the players who are waited for
    by_gm: bool = False
    kind: Literal["suggestion"] = "suggestion"

    owner = Owner.CREW
    blocks = Blocks.NOTHING
    verb = "answer"
    topic = "a suggestion"
    default = "the suggestion goes ahead"

    @property
    def wants_everyone(self) -> bool:
        return True

    def is_answer_to(self, choice_id: str) -> bool:
        return self.move.key.startswith(f"{choice_id}.")

    def is_decided_among(self, present: Collection[int]) -> bool:
        return not present
