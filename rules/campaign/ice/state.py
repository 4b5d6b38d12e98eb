"""The stored state of ice travel: the ground under the party, hex maps of ice, and a hazard that waits for the GM."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.choice import ChoiceSubject
from rules.core import Count
from rules.systems.iceworld.book import Hazard
from rules.systems.iceworld.ground import Ground
from rules.systems.starflight.grid import Point

MAX_DRIFT_CM = 30

HexLabel = Annotated[str, Field(pattern=r"^[0-9]{4}$")]


@dataclass(frozen=True, slots=True)
class GraveHazard(ChoiceSubject):
    """The GM's open choice of what a grave hazard, such as an avalanche, does to the party."""

    hazard: Hazard
    kind: Literal["peril"] = "peril"

    ends_with_trip = True

    @property
    def default(self) -> str:
        return f"{self.topic} only delays the party"

    @property
    def topic(self) -> str:
        return f"the {self.hazard.words}"


@dataclass(frozen=True, slots=True)
class IceMap:
    middle: Point  # the centre of the central hex
    hexes: Annotated[dict[HexLabel, Ground], Field(max_length=400)]


@dataclass(slots=True)
class GroundState:
    """The snow and ice under the party."""

    ground: Ground | None = None  # as it was last rolled, or read from the map
    hours: Count = 0  # travelled since that roll
    drift_cm: Annotated[float, Field(ge=-MAX_DRIFT_CM, le=MAX_DRIFT_CM)] = 0  # new snow, or melt if negative
