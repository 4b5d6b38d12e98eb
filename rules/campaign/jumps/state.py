"""The stored state of a jump: how it will end, and the choices that it can open."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.choice import ChoiceSubject, Owner
from rules.core import Count, Paragraphs
from rules.systems.navigate.starfall import Starrise


@dataclass(frozen=True, slots=True)
class MishapChoice(ChoiceSubject):
    """The navigator's choice of which things go wrong after a failed spike drill (a Stars Without Number jump)."""

    count: Annotated[int, Field(ge=2, le=3)]
    kind: Literal["mishaps"] = "mishaps"

    owner = Owner.NAVIGATOR
    verb = "pick"  # `verb` and `topic` complete "waiting for the navigator to …"
    default = "the GM is asked to pick the mishaps instead"  # describes what happens at the deadline
    gm_default = "the ship suffers the mildest mishaps"  # and what happens if the GM does not answer either

    @property
    def topic(self) -> str:
        return f"{self.count} mishaps"


@dataclass(frozen=True, slots=True)
class Misjump(ChoiceSubject):
    """The GM's choice of where a starfall (a d20 jump) ends, after its check has missed by 10 or more."""

    kind: Literal["misjump"] = "misjump"

    verb = "say"
    topic = "where the ship has come out"
    default = "the ship comes out 3d10 light years off course"


@dataclass(slots=True)
class JumpOutcome:
    """The secret outcome of the jump that is under way."""

    world_id: Count  # the world at or near which the ship comes out
    starrise: Starrise | None  # its distance from that world, or None until the GM decides a misjump
    route: tuple[Count, Count] | None = None  # the starfall route that becomes familiar if the ship gets there
    story: Paragraphs = ""  # the GM's own words, posted on arrival
