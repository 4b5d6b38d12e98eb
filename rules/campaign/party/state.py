"""Where the party is, and what it is standing in."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from rules.campaign.ice.state import MOST_DRIFT_CM
from rules.campaign.navigation.state import Lost
from rules.core.bounds import Count, Large, Name, Small
from rules.systems.iceworld.ground import Ground
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Terrain


@dataclass(frozen=True, slots=True)
class Parked:
    world_id: Count
    world_name: Name
    at: Point | None  # None aboard the ship in orbit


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
