"""Where the party is, and what it is standing in."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.bounds import Count, Large, Line, Name, Share, Small
from rules.iceworld.ground import Ground
from rules.starflight.conditions import Weather
from rules.starflight.grid import Point, Route
from rules.starflight.terms import FindKind, Terrain

MOST_DRIFT_CM = 30


@dataclass(frozen=True, slots=True)
class Parked:
    world_id: Count
    world_name: Name
    at: Point | None  # None aboard the ship in orbit


@dataclass(slots=True)
class Lost:
    """A Navigate course gone wrong. The goal is a point, a world, or with neither only a distance."""

    goal: Line
    normal_minutes: Count
    point: Point | None = None
    world_id: Count | None = None
    au: Annotated[float, Field(ge=0, le=10**9)] | None = None
    failed_tries: Count = 0
    driven: Route | None = None  # the route, where a vehicle pays for it


@dataclass(slots=True)
class Party:
    at: Point | None = None  # None aboard the ship in space
    parked: Parked | None = None  # the vehicle, when the party has left it
    terrain: Terrain | None = None
    weather: Weather | None = None
    still_since: Large = 0
    marched_minutes: Count = 0
    batteries: Small = 0
    sighting: Name | None = None  # a species that Biology could still study
    lost: Lost | None = None
    ground: Ground | None = None
    hours_on_ground: Count = 0
    drift_cm: Annotated[float, Field(ge=-MOST_DRIFT_CM, le=MOST_DRIFT_CM)] = 0

    def set_down(self, at: Point | None) -> None:
        """Arrive somewhere without crossing the ground between."""
        self.at, self.terrain, self.weather, self.sighting, self.lost = at, None, None, None, None
        self.ground, self.drift_cm = None, 0


@dataclass(slots=True)
class HourMark:
    """An hour as players saw it, logged for the map."""

    hour: Count
    done: Share
    weather: Weather
    terrain: Terrain
    fuel: Small
    reserve: Small
    finds: list[FindKind]
