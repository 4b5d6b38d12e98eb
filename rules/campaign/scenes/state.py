"""A scene, and the little that the state keeps of scenes."""

from dataclasses import dataclass, field
from enum import auto
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.choice import Subject
from rules.core import Count, Line, Name, Paragraphs, Word
from rules.core.halves import InPlay, Setup
from rules.systems.starflight.book import Species
from rules.systems.starflight.grid import Point
from rules.systems.starflight.vehicle import Lot

MOST_SCENES = 500
SHORTEST_REACH_KM = 0.1
USUAL_REACH_KM = 5.0
LONGEST_REACH_KM = 5000
LAST_DAY = 1_000_000
MOST_CREATURES = 100


class When(Word):
    NEXT_HOUR = auto()
    ORBIT = auto()
    LANDING = auto()


class Then(Word):
    GO_ON = auto()
    STOP = auto()
    WAIT = auto()


@dataclass(frozen=True, slots=True)
class Trigger:
    """At most one of `at`, `when` and `day`. With none, only the GM plays the scene."""

    world_id: Count | None = None
    at: Point | None = None
    within_km: Annotated[float, Field(ge=SHORTEST_REACH_KM, le=LONGEST_REACH_KM)] = USUAL_REACH_KM
    when: When | None = None
    day: Annotated[int, Field(ge=1, le=LAST_DAY)] | None = None


@dataclass(frozen=True, slots=True)
class RowMarks:
    """Tokens for the row of a sheet that a scene came from, by which a later import tells what has changed."""

    trigger: Line
    whole: Line


@dataclass(frozen=True, slots=True)
class Scene:
    id: Count  # a scene that is armed again gets a new one
    name: Name
    text: Paragraphs = ""  # with none it cannot fire
    trigger: Trigger = field(default_factory=Trigger)
    then: Then = Then.GO_ON
    loot: Lot | None = None
    creatures: Species | None = None
    count: Annotated[int, Field(ge=1, le=MOST_CREATURES)] | None = None
    imported: RowMarks | None = None


@dataclass(slots=True)
class PassedSite:
    """A hidden site that the party has been near."""

    world_id: Count
    name: Name
    dismissed: bool = False


@dataclass(slots=True)
class Progress:
    """The scenes themselves are stored apart, by edition, so undo needs only to name an earlier one."""

    edition: Setup[Count] = 0  # the log entry that last changed them
    scenes_made: Setup[Count] = 0
    fired: InPlay[list[Count]] = field(default_factory=list)
    passed: InPlay[list[PassedSite]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Interlude(Subject):
    """A scene that holds the party for the GM."""

    kind: Literal["interlude"] = "interlude"

    verb = "play out"
    thing = "the scene"
