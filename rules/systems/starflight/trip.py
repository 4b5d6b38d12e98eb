"""A trip's time and distance: plotting it, the piloting check, and paying for each hour."""

import math
from collections.abc import Iterator, Sequence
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


@dataclass(frozen=True, slots=True)
class SlowStretch:
    """A part of a route, between two shares of it, where the party cannot keep up its trip's speed."""

    start: Share
    end: Share
    speed_kph: Speed


def minutes_lost(route: Route, speed_kph: float, slow: Sequence[SlowStretch], start: float = 0) -> int:
    """Return the time that the slow stretches add to a route, from the share `start` on."""
    hours = sum(max(0, part.end - max(part.start, start)) * (1 / part.speed_kph - 1 / speed_kph) for part in slow)
    return math.ceil(round(hours * route.km * HOUR, 3))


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
    slow: tuple[SlowStretch, ...] = ()  # in order, and with no overlaps

    def _speeds(self, start: float, end: float) -> Iterator[tuple[float, float]]:
        """Yield the length, as a share, and the speed of each part of the route between two shares of it."""
        bounds = [bound for part in self.slow for bound in ((part.start, self.speed_kph), (part.end, part.speed_kph))]
        for bound, speed_kph in (*bounds, (1, self.speed_kph)):
            if start < (part_end := min(bound, end)):
                yield part_end - start, speed_kph
                start = part_end

    def _effort(self, start: float, end: float) -> float:
        """Return the share of the route that could be covered at the trip's speed, in the time that a part takes."""
        return sum(length * (self.speed_kph / speed_kph) for length, speed_kph in self._speeds(start, end))

    def mean_speed(self, start: float, end: float) -> float:
        """Return the average speed, in km/h, between two shares of the route."""
        if not self.slow or start >= end:
            return self.speed_kph
        return round(self.speed_kph * (end - start) / self._effort(start, end), 6)

    @property
    def speed_now(self) -> float:
        return next((speed_kph for _, speed_kph in self._speeds(self.done, 1)), self.speed_kph)

    def share_after(self, minutes: float, of_minutes: int) -> float:
        """Return how far the party gets, from where the hour began, in some of the minutes that the rest will take."""
        if minutes >= of_minutes:
            return 1.0
        share = self.done_before_hour
        effort = self._effort(share, 1) * minutes / of_minutes
        for length, speed_kph in self._speeds(share, 1):
            covered = min(length, effort * (speed_kph / self.speed_kph))
            share += covered
            effort -= covered * (self.speed_kph / speed_kph)
        return min(1.0, share)

    @property
    def km_left(self) -> float:
        return self.route.km * (1 - self.done)

    @property
    def done_after_hour(self) -> float:
        """How far the open hour will get, if nothing stops it."""
        return self.share_after(HOUR, self.minutes_left)

    def minutes_to(self, share: float) -> Fraction:
        """How long the open hour takes to reach this share of the route."""
        if share >= 1:
            return Fraction(self.minutes_left)
        part = self._effort(self.done_before_hour, share) / self._effort(self.done_before_hour, 1)
        return exact(round(self.minutes_left * part, 6))

    def delay(self, minutes: int) -> None:
        """Add time. An hour that has already closed turns out to have covered less of the route."""
        self.minutes_left = max(1, self.minutes_left + minutes)
        if self.hour and not self.hour_open:
            self.done = self.share_after(HOUR, self.minutes_left + HOUR)

    def set_drag(self, minutes_lost_an_hour: int) -> None:
        """Stretch the time left to suit going that wastes this much of every hour."""
        stretched = self.minutes_left * (HOUR - self.drag) / (HOUR - minutes_lost_an_hour)
        self.minutes_left = max(1, round(stretched))
        self.drag = minutes_lost_an_hour

    def set_slow(self, slow: tuple[SlowStretch, ...]) -> int:
        """Replace the slow stretches. Return the minutes that this adds to the time left, or saves if negative."""
        old, new = (minutes_lost(self.route, self.speed_kph, each, self.done) for each in (self.slow, slow))
        minutes_before = self.minutes_left
        self.slow = slow
        self.minutes_left = max(1, self.minutes_left + new - old)
        return self.minutes_left - minutes_before

    def open_hour(self) -> None:
        """Begin the next hour."""
        self.hour += 1
        self.hour_open = True
        self.done_before_hour = self.done
        self.hour_finds = []
        self.hour_damage = 0

    def spend(self, minutes: float) -> int:
        """Close the hour after this long. Returns the whole minutes, which are what the clock keeps."""
        self.done = self.share_after(minutes, self.minutes_left)
        self.minutes_left -= int(minutes)
        self.minutes_spent += int(minutes)
        self.hour_open = False
        return int(minutes)


class Plot(NamedTuple):
    minutes: int
    dc: int


@lru_cache(maxsize=64)
def bare_plot(km: float, speed_kph: float, unit_km: int, slow_minutes: int = 0) -> Plot:
    """Time and DC from distance alone, with any minutes that are lost to slow stretches."""
    plot = Plot(math.ceil(exact(km) * HOUR / exact(speed_kph)) + slow_minutes, math.ceil(exact(km) / unit_km))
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
        speed_kph = trip.mean_speed(trip.done_before_hour, min(until, trip.done_after_hour))
        needed = _fuel(referee.tables, vehicle, speed_kph, minutes, strain)
        if needed > vehicle.fuel_aboard:
            paid_share = vehicle.fuel_aboard / needed
        vehicle.burn(math.ceil(needed))
    spent = trip.spend(float(minutes * paid_share))
    if not trip.minutes_left:
        trip.ending = Ending.ARRIVED
    elif trip.mode is not Mode.FOOT and not vehicle.fuel_aboard:
        trip.ending = Ending.STRANDED
    return spent
