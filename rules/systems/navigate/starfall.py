"""Astrogation: a starfall's DC, its plotting time, and where the ship starrises."""

from dataclasses import dataclass

from rules.core import HOUR, Distance, Line, Referee, Refusal, Tables, count_of, d, number_text
from rules.systems.navigate import book
from rules.systems.navigate.book import Condition

EDGE_AU = 50
WORST_MISS_IN_SYSTEM = 4
_PLOT_UNITS = (("hour", HOUR), ("minute", 1), ("round", 0))
_ALONG_COURSE = {"back": "short of its target", "forward": "beyond its target"}
_ROLL_AGAIN = (10, 12)


@dataclass(frozen=True, slots=True)
class Plotting:
    light_years: float
    familiar: bool
    computer: bool
    interference: bool
    rush: int

    def dc_parts(self, tables: Tables) -> list[tuple[str, int]]:
        """Each named part of the DC."""
        times = {
            Condition.FAMILIAR_ROUTE if self.familiar else Condition.UNFAMILIAR_ROUTE: 1,
            Condition.NO_COMPUTER: not self.computer,
            Condition.INTERFERENCE: self.interference,
            Condition.RUSH: self.rush,
            Condition.DISTANCE: max(0, int((self.light_years - 30) // 10)),
        }
        return [(name.words, tables[book.STARFALL_DCS].index[name,].dc * n) for name, n in times.items() if n]

    def roll_time(self, referee: Referee) -> tuple[str, int]:
        """The plotting time in words, and in whole minutes."""
        step = self.computer + self.rush
        if step >= len(_PLOT_UNITS):
            raise Refusal(
                "With a computer, plotting can be rushed only one step, from minutes to rounds. Use `rush:1`."
            )
        unit, minutes = _PLOT_UNITS[step]
        throw = referee.roll(book.PLOT_TIME)
        referee.working(throw, "Plotting time", f" = {throw.total}")
        return count_of(throw.total, unit), throw.total * minutes


@dataclass(frozen=True, slots=True)
class Starrise:
    """How far from the target the ship comes out: in its system if `light_years` is 0."""

    au: Distance = 0
    light_years: Distance = 0
    direction: Line = ""

    def __str__(self) -> str:
        if not (self.au or self.light_years):
            return "dead on target"
        if self.au == EDGE_AU:
            return f"{EDGE_AU} AU out, at the edge of the system"
        distance = f"{number_text(self.light_years)} LY" if self.light_years else f"{number_text(self.au)} AU"
        if self.direction in _ALONG_COURSE:
            return f"{distance} {_ALONG_COURSE[self.direction]}"
        strayed = f", having strayed {self.direction}" if self.direction else ""
        return f"{distance} {'off course' if self.light_years else 'out'}{strayed}"


def _scatter(margin: int) -> tuple[int, int]:
    """The sides of the die for how many AU out a successful starfall ends, and what is added to it."""
    return (4, -1) if margin >= 5 else (12, 2)


def furthest_au(margin: int) -> int:
    """The furthest out in its system that a starfall with this margin can end."""
    return EDGE_AU if margin < 0 else sum(_scatter(margin))


def roll_starrise(referee: Referee, margin: int) -> Starrise | None:
    """Where the ship will come out, or None where that is for the GM to say."""
    if margin <= -10:
        return None
    if -WORST_MISS_IN_SYSTEM <= margin < 0:
        return Starrise(au=EDGE_AU)
    if margin < 0:
        throw = referee.roll(book.STARRISE, d(10), 3)
        referee.working(throw, "Distance off course, 3d10", f" = {throw.total} LY")
        return Starrise(light_years=throw.total, direction=_roll_direction(referee))
    sides, extra = _scatter(margin)
    throw = referee.roll(book.STARRISE, d(sides))
    au = throw.total + extra
    referee.working(throw, f"Distance from the world, d{sides}{extra:+}", f" → {au} AU")
    return Starrise(au=au, direction=_roll_direction(referee) if au else "")


def _roll_direction(referee: Referee) -> str:
    faces = [_direction_die(referee)]
    while faces[-1] in _ROLL_AGAIN:
        faces.append(_direction_die(referee))
    level = [faces[-1]] if len(faces) > 1 and faces[-1] <= 8 else []
    return " and ".join(referee.look_up(book.DIRECTIONS, face).direction for face in (faces[0], *level))


def _direction_die(referee: Referee) -> int:
    throw = referee.roll(book.DIRECTION)
    referee.working(throw, "Direction", f" → {referee.look_up(book.DIRECTIONS, throw.total).direction}")
    return throw.total
