"""A trip's time and distance: plotting it, the piloting check, and paying for each hour."""

import math
from dataclasses import dataclass, field
from enum import auto
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field

from rules.core import HOUR, Count, Referee, Refusal, Score, Share, Speed, Tables, Term, duration, exact, terms
from rules.systems.starflight import book
from rules.systems.starflight.checks import check
from rules.systems.starflight.conditions import Weather, effects
from rules.systems.starflight.grid import Route
from rules.systems.starflight.terms import FindKind, Mode, Severity, Terrain
from rules.systems.starflight.vehicle import Lot, Vehicle, fuel_needed

LONGEST_HOURS = 1000
_LEAST_SAVED = _SHORTEST_CUT = 10


class Ending(Term):
    ARRIVED = auto()
    STRANDED = auto()
    STOPPED = auto()


@dataclass(slots=True)
class Trip:
    route: Route
    mode: Mode
    speed_kph: Speed
    minutes_left: Annotated[Count, Field(ge=0)]
    first_turn: Count = 0
    botched: bool = False  # the piloting check failed
    hour: Count = 0
    hour_open: bool = False
    minutes_spent: Count = 0
    camps: Count = 0
    done: Share = 0.0
    done_before_hour: Share = 0.0
    drag: Annotated[int, Field(ge=0, lt=HOUR)] = 0
    met_something: bool = False
    hour_finds: list[FindKind] = field(default_factory=list)
    hour_damage: Count = 0
    haul: list[Lot] = field(default_factory=list)
    halting: bool = False  # something has happened that ends the trip with this hour
    is_doubtful: bool = False  # when it began, the fuel would probably not last it
    ending: Ending | None = None

    @property
    def km_left(self) -> float:
        return self.route.km * (1 - self.done)

    @property
    def done_after_hour(self) -> float:
        """How far the open hour will get, if nothing stops it."""
        return min(1, self.done_before_hour + (1 - self.done_before_hour) * HOUR / self.minutes_left)

    def minutes_to(self, share: float) -> Fraction:
        """How long the open hour takes to reach this share of the route."""
        if share >= 1:
            return Fraction(self.minutes_left)
        part = (share - self.done_before_hour) / (1 - self.done_before_hour)
        return exact(round(self.minutes_left * max(0, part), 6))

    def delay(self, minutes: int) -> None:
        """Add time. An hour that has already closed turns out to have covered less of the route."""
        self.minutes_left = max(1, self.minutes_left + minutes)
        if self.hour and not self.hour_open:
            self._cover(HOUR, self.minutes_left + HOUR)

    def set_drag(self, minutes_lost_an_hour: int) -> None:
        """Stretch the time left to suit going that wastes this much of every hour."""
        stretched = self.minutes_left * (HOUR - self.drag) / (HOUR - minutes_lost_an_hour)
        self.minutes_left = max(1, round(stretched))
        self.drag = minutes_lost_an_hour

    def open_hour(self) -> None:
        """Begin the next hour."""
        self.hour += 1
        self.hour_open = True
        self.done_before_hour = self.done
        self.hour_finds = []
        self.hour_damage = 0

    def spend(self, minutes: float) -> int:
        """Close the hour after this long. Returns the whole minutes, which are what the clock keeps."""
        self._cover(minutes, self.minutes_left)
        self.minutes_left -= int(minutes)
        self.minutes_spent += int(minutes)
        self.hour_open = False
        return int(minutes)

    def _cover(self, minutes: float, of_minutes: int) -> None:
        self.done = 1.0 if minutes >= of_minutes else 1 - (1 - self.done_before_hour) * (1 - minutes / of_minutes)


class Plot(NamedTuple):
    minutes: int
    dc: int


@lru_cache(maxsize=64)
def bare_plot(km: float, speed_kph: float, unit_km: int) -> Plot:
    """Time and DC from distance alone."""
    plot = Plot(math.ceil(exact(km) * HOUR / exact(speed_kph)), math.ceil(exact(km) / unit_km))
    if plot.minutes > LONGEST_HOURS * HOUR:
        raise Refusal(
            f"That trip would take {plot.minutes // HOUR:,} hours on the move, and the limit is {LONGEST_HOURS:,}. "
            "Go faster, or pick somewhere nearer."
        )
    return plot


def plot_course(referee: Referee, bare: Plot, terrain: Terrain, weather: Weather, engine_damage: int) -> Plot:
    """Add the conditions and any engine damage to the bare time and DC."""
    ground, sky = effects(referee, terrain, weather)
    dc = bare.dc + ground.dc + sky.dc + engine_damage
    if extras := terms([("terrain", ground.dc), ("weather", sky.dc), ("engine damage", engine_damage)]):
        referee.small_print(f"Difficulty (DC): {bare.dc} for distance{extras}")
    return Plot(bare.minutes + ground.minutes + sky.minutes, dc)


def pilot(referee: Referee, trip: Trip, score: Score, dc: int) -> bool:
    """Make the Vehicle Piloting check and set the trip's time by it. True if the party is lost."""
    made = check(referee, book.PILOTING, "Vehicle Piloting", score, dc, criticals=True)
    navigator = score.owner or "The navigator"
    planned = trip.minutes_left
    trip.botched = not made.succeeded
    if made.fumbled:
        trip.minutes_left *= 2
        referee.report(f"{navigator} gets badly lost, which doubles the time on the move.")
    elif made.aced and planned > _SHORTEST_CUT:
        trip.minutes_left = max(planned - max(made.total - dc, _LEAST_SAVED), _SHORTEST_CUT)
        referee.report(f"{navigator} finds a short cut, which saves {duration(planned - trip.minutes_left)}.")
    elif made.succeeded:
        referee.narrate(f"{navigator} finds the way without trouble.")
    else:
        trip.minutes_left += dc - made.total
        cost = f"which adds {duration(dc - made.total)}" if dc > made.total else "but loses no time"
        referee.report(f"{navigator} strays off course, {cost}.")
    return made.fumbled


def _fuel(tables: Tables, vehicle: Vehicle, speed_kph: float, minutes: int | Fraction, strain: int) -> Fraction:
    economy = tables[book.FUEL].index[min(strain, book.FUEL.faces[-1]),].units_per_percent
    return fuel_needed(speed_kph, minutes, tables[book.UNITS].index[vehicle.kind,].km, economy, vehicle.engine_class)


def fuel_an_hour(tables: Tables, vehicle: Vehicle, speed_kph: float, terrain: Terrain, weather: Weather) -> int:
    """The percent of a tank that a whole hour in these conditions burns."""
    strain = tables[book.TERRAIN_EFFECTS].index[terrain,].strain
    strain += tables[book.WEATHER_EFFECTS].index[weather.severity,].strain
    return math.ceil(_fuel(tables, vehicle, speed_kph, HOUR, strain))


def range_km(tables: Tables, vehicle: Vehicle, terrain: Terrain) -> float:
    """How far a tank goes over this ground, in calm weather."""
    strain = tables[book.TERRAIN_EFFECTS].index[terrain,].strain
    return float(100 / _fuel(tables, vehicle, 1, HOUR, strain))


def easy_fuel(referee: Referee, vehicle: Vehicle, km: float) -> Fraction:
    """The exact percent of a tank that this distance takes over Easy terrain in calm weather."""
    ground = referee.look_up(book.TERRAIN_EFFECTS, Terrain.EASY)
    sky = referee.look_up(book.WEATHER_EFFECTS, Severity.CALM)
    return _fuel(referee.tables, vehicle, km, HOUR, ground.strain + sky.strain)


def drive(referee: Referee, trip: Trip, vehicle: Vehicle, terrain: Terrain, weather: Weather, until: float = 1) -> int:
    """Close the hour: burn its fuel and cover its ground, up to a share of the route. Returns the minutes taken."""
    minutes = min(Fraction(HOUR), trip.minutes_to(until))
    paid_share = Fraction(1)
    if trip.mode is not Mode.FOOT:
        strain = sum(effect.strain for effect in effects(referee, terrain, weather))
        needed = _fuel(referee.tables, vehicle, trip.speed_kph, minutes, strain)
        if needed > vehicle.fuel_aboard:
            paid_share = vehicle.fuel_aboard / needed
        vehicle.burn(math.ceil(needed))
    spent = trip.spend(float(minutes * paid_share))
    if not trip.minutes_left:
        trip.ending = Ending.ARRIVED
    elif trip.mode is not Mode.FOOT and not vehicle.fuel_aboard:
        trip.ending = Ending.STRANDED
    return spent
