"""Terrain and weather: how they are set, how they change, and the damage that they do."""

from dataclasses import dataclass

from rules.core import Referee, Score
from rules.systems.starflight import book
from rules.systems.starflight.checks import Check, check
from rules.systems.starflight.terms import Climate, Front, Rulings, Severity, Sky, Surface, Terrain, Warmth

ORIENTATION_DC = 125
LOST_MINUTES = 30
_NOUNS = {Sky.CLEAR: "clear sky", Sky.HAILING: "hail", Sky.FOGGY: "fog", Sky.HAZY: "haze", Sky.MISTY: "mist"}
_FALLS = {Sky.SNOWING: "snow", Sky.RAINING: "rain"}


@dataclass(frozen=True, slots=True)
class Weather:
    front: Front
    sky: Sky
    severity: Severity

    def __str__(self) -> str:
        return f"{self.sky.label} ({self.severity.label})"

    @property
    def headline(self) -> str:
        return (
            f"{self.severity.label} {_FALLS[self.sky]}"
            if self.sky in _FALLS
            else _NOUNS.get(self.sky, self.sky.words).capitalize()
        )


def weather_of(referee: Referee, front: Front, warmth: Warmth) -> Weather:
    """The weather that a front brings in air of this warmth."""
    row = referee.look_up(book.FRONTS, front)
    sky = row.cold if warmth is Warmth.COLD else row.hot
    if warmth is Warmth.WARM and row.either_when_warm:
        throw = referee.roll(book.WEATHER_KIND)
        sky = row.cold if throw.total == 1 else row.hot
        referee.working(throw, "Weather kind", f" → {sky.label}")
    return Weather(front, sky, row.severity)


def weather_on(referee: Referee, face: int, climate: Climate, warmth: Warmth) -> Weather:
    """The weather for this face of the d%."""
    return weather_of(referee, referee.look_up(book.WEATHER_ODDS, climate, face).front, warmth)


def roll_weather(referee: Referee, climate: Climate, warmth: Warmth) -> tuple[Weather, int]:
    """Fresh weather, with the secret face that set it."""
    throw = referee.roll(book.WEATHER)
    weather = weather_on(referee, throw.total, climate, warmth)
    referee.working(throw, "Weather", f" → {weather}")
    return weather, throw.total


def roll_terrain(referee: Referee, surface: Surface) -> Terrain:
    """Roll the terrain where a trip begins."""
    throw = referee.roll(book.TERRAIN)
    terrain: Terrain = getattr(referee.look_up(book.FIRST_TERRAIN, throw.total), surface)
    referee.working(throw, "Terrain", f" → {terrain.label}")
    return terrain


def drifted(referee: Referee, terrain: Terrain, last_hour: Weather, hourly: int, rulings: Rulings) -> Terrain:
    """The terrain after an hour of this weather."""
    steps = referee.look_up(book.DRIFT, rulings, last_hour.severity, hourly).steps
    return terrain.step(steps) if steps else terrain


def effects(referee: Referee, terrain: Terrain, weather: Weather) -> tuple[book.Effect, book.Effect]:
    """The table rows for this terrain and weather."""
    return referee.look_up(book.TERRAIN_EFFECTS, terrain), referee.look_up(book.WEATHER_EFFECTS, weather.severity)


def storm_damage(referee: Referee, weather: Weather, meteorology: Check | None, *, shown: bool) -> int:
    """Roll a storm's damage. It is not `shown` for walkers, whose damage is the GM's to interpret."""
    row = referee.look_up(book.FRONTS, weather.front)
    if meteorology and meteorology.aced:
        return 0
    if meteorology and meteorology.fumbled:
        return row.damage + row.damage_per_pip * book.D10.high
    if meteorology and meteorology.passed:
        return row.damage
    throw = referee.roll(book.STORM)
    damage = row.damage + row.damage_per_pip * throw.total
    # For walkers, even that the storm die was rolled would tell how Meteorology went.
    referee.working(throw, "Storm", f" × {row.damage_per_pip} + {row.damage} = {damage}", secret=not shown)
    return damage


def quakes(face: int | None, gravity: float) -> bool:
    """Whether the weather roll also brings an earthquake."""
    return face is not None and face <= 4 and gravity >= 2


def quake_damage(referee: Referee, *, shown: bool) -> int:
    """Roll an earthquake's damage."""
    throw = referee.roll(book.QUAKE)
    referee.working(throw, "Earthquake", f", × 10 = {throw.total * 10}", secret=not shown)
    return throw.total * 10


def keeps_bearings(referee: Referee, orientation: Score) -> bool:
    """Make the Orientation check that a storm calls for."""
    return check(referee, book.ORIENTATION, "Orientation", orientation, ORIENTATION_DC).passed
