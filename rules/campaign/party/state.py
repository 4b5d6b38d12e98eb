"""The stored state of the party: where it is, its vehicle, its trip and its surroundings.

An undo of play takes back `InPlay` fields. In a `Mixed` field, it keeps the parts that are typed `Setup`.
"""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rules.campaign.ice.state import GroundState
from rules.campaign.navigation.state import Course
from rules.core import Count, Large, Name, Percent, Speed
from rules.core.halves import InPlay, Mixed
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.grid import MAX_LEGS, Point
from rules.systems.starflight.terms import Mode, Terrain
from rules.systems.starflight.trip import Trip
from rules.systems.starflight.vehicle import WALKING_KPH, Lot, Vehicle

MAX_BATTERIES = 1000


@dataclass(frozen=True, slots=True)
class Parked:
    """Where the party has left its vehicle."""

    world_id: Count
    world_name: Name
    at: Point | None  # None if the vehicle is aboard the ship in orbit


@dataclass(frozen=True, slots=True)
class UnfinishedTrip:
    """The rest of a trip that was stopped, kept so that it can be resumed."""

    stops: Annotated[list[Point], Field(max_length=MAX_LEGS)]
    speed_kph: Speed


@dataclass(slots=True)
class Supplies:
    """Food, water and air, counted in days."""

    in_vehicle: Count = 0
    in_packs: Count = 0
    riding: bool = False  # whether the party was in its vehicle at the last `redistribute`
    minutes_used: Count = 0  # the time since a day's supplies were last used up

    @property
    def days(self) -> int:
        """The days of supplies that the party has with it."""
        return self.in_vehicle if self.riding else self.in_packs


@dataclass(slots=True)
class Party:
    at: InPlay[Point | None] = None  # its place on the world's surface, or None aboard the ship in space
    vehicle: Mixed[Vehicle] = field(default_factory=Vehicle)  # its `kind` is FOOT if the crew owns none
    parked: InPlay[Parked | None] = None  # where the vehicle is, while the party is not in it
    last_trip: InPlay[Trip | None] = None  # either under way or ended
    terrain: InPlay[Terrain | None] = None
    grade: InPlay[Annotated[int, Field(ge=0, le=7)] | None] = None  # the map's terrain here, 0 being the easiest
    terrain_is_set: InPlay[bool] = False  # the GM has chosen the terrain for the next trip
    weather: InPlay[Weather | None] = None
    footing: InPlay[GroundState] = field(default_factory=GroundState)  # the snow and ice underfoot
    still_since: InPlay[Large] = 0  # the time on the game clock at which the party last stopped
    marched_minutes: InPlay[Count] = 0  # since the last camp
    unfinished: InPlay[UnfinishedTrip | None] = None
    packs: InPlay[list[Lot]] = field(default_factory=list)  # small things, which go wherever the party does
    supplies: InPlay[Supplies | None] = None  # None unless the `hardship` setting is on
    fuel_cans: InPlay[Percent] = 0  # fuel that walkers are carrying to the vehicle, in percent of a tank
    studied: InPlay[dict[Name, Count]] = field(default_factory=dict)  # the day of the last try, by species
    batteries: InPlay[Annotated[int, Field(ge=0, le=MAX_BATTERIES)]] = 0  # each powers one personal teleport
    sighting: InPlay[Name | None] = None  # an unknown species that is in sight, and can still be studied
    lost: InPlay[Course | None] = None  # the journey on which the party is lost, if it is

    @property
    def trip(self) -> Trip | None:
        """The trip under way, or None if `last_trip` has ended."""
        return self.last_trip if self.last_trip and not self.last_trip.ending else None

    @property
    def ride(self) -> Vehicle | None:
        """The vehicle while the party is riding in it, or None on foot. `vehicle` is there even when it is parked."""
        return None if self.parked or self.vehicle.kind is Mode.FOOT else self.vehicle

    @property
    def mode(self) -> Mode:
        return self.vehicle.kind if self.ride else Mode.FOOT

    @property
    def top_speed(self) -> float:
        return WALKING_KPH if self.parked and self.vehicle.kind is not Mode.FOOT else self.vehicle.top_speed

    @property
    def is_wrecked(self) -> bool:
        """Whether the vehicle that the party is in has no hit points left."""
        return self.ride is not None and not self.vehicle.hit_points

    @property
    def conditions(self) -> tuple[Terrain, Weather]:
        """The terrain and weather of the trip under way."""
        assert self.terrain and self.weather, "a trip always has its conditions"
        return self.terrain, self.weather

    @property
    def outlook(self) -> str:
        """The weather and the terrain in a few words, as far as they are known."""
        weather = self.weather.headline if self.weather else ""
        terrain = f"{self.terrain.adjective} terrain" if self.terrain else ""
        words = ", ".join(filter(None, (weather, terrain)))
        return words[:1].upper() + words[1:]

    def set_down(self, at: Point | None) -> None:
        """Put the party at a point, or aboard the ship in space if `at` is None. Clear its trip and surroundings."""
        self.at = at
        self.terrain = None
        self.weather = None
        self.sighting = None
        self.lost = None
        self.footing = GroundState()
        self.unfinished = None
        self.last_trip = None
        self.terrain_is_set = False
