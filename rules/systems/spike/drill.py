"""A drill's difficulty and time, and the mishaps of a failed one."""

import math
from dataclasses import dataclass
from enum import auto

from rules.core import DAY, HOUR, Referee, Refusal, Term, chance_on_2d6, count_of, terms
from rules.systems.spike import book

BASE_DIFFICULTY = 7
IN_SYSTEM_DIFFICULTY = 6
WRITTEN_DAYS_PER_HEX = 6


class Style(Term):
    SIMPLE = auto()
    WRITTEN = auto()


class Mishap(Term):
    DRIVE_DOWN = auto()
    COMPUTERS_DOWN = auto()
    NAVIGATION_DOWN = auto()
    OFF_COURSE = auto()
    TWICE_AS_LONG = auto()
    LIFE_SUPPORT_DOWN = auto()


EFFECTS = {
    Mishap.DRIVE_DOWN: "the ship cannot fly on until it is repaired",
    Mishap.COMPUTERS_DOWN: "−1 to land and take off, and courses must be plotted by hand",
    Mishap.NAVIGATION_DOWN: "no course can be plotted until it is repaired",
    Mishap.OFF_COURSE: "the ship will come out somewhere else",
    Mishap.TWICE_AS_LONG: "the travel time doubles",
    Mishap.LIFE_SUPPORT_DOWN: "the air is going bad, and it has to be repaired at once",
}
PICKABLE = [mishap for mishap in Mishap if mishap is not Mishap.LIFE_SUPPORT_DOWN]


@dataclass(frozen=True, slots=True)
class Driller:
    navigation: int
    intelligence: int
    wounds: int = 0

    @property
    def _bonus(self) -> int:
        return self.navigation + self.intelligence + self.wounds

    def check_trim(self, trim: int) -> None:
        """Refuse more trim than the navigator can manage."""
        if trim > max(0, self.navigation):
            raise Refusal(f"`trim` cannot be more than the navigator's skill, which is {self.navigation}.")

    def _throw(
        self, referee: Referee, name: str, difficulty: int, power_plant: int = 0, needed: int | None = None
    ) -> tuple[int, int]:
        throw = referee.roll(book.DRILL)
        modifiers = [
            (referee.word("SWN Navigation"), self.navigation),
            (referee.word("SWN Intelligence"), self.intelligence),
            ("wounds", self.wounds),
            ("power plant", power_plant),
        ]
        total = throw.total + sum(number for _, number in modifiers)
        referee.working(throw, f"{name} {difficulty}+", f"{terms(modifiers)} = {total}", needed=needed)
        return throw.total, total

    def makes(self, referee: Referee, difficulty: int) -> bool:
        """Throw for a course within a system."""
        return self._throw(referee, "In-system course", difficulty, needed=difficulty - self._bonus)[1] >= difficulty

    def chance(self, difficulty: int | None, power_plant: int = 0) -> float:
        """The chance of a drill with no mishap. Snake eyes always fail."""
        if difficulty is None:
            return 1
        return chance_on_2d6(max(3, difficulty - self._bonus - power_plant))

    def mishaps(self, referee: Referee, difficulty: int, power_plant: int = 0) -> int:
        """Throw, and say how many mishaps follow: none, two, three, or on snake eyes all six."""
        natural, total = self._throw(referee, referee.word("Drill"), difficulty, power_plant)
        if natural == 2:
            return len(Mishap)
        if total >= difficulty:
            return 0
        return 2 if difficulty - total < 4 else 3


@dataclass(frozen=True, slots=True)
class Drill:
    style: Style
    rating: int
    hexes: int
    trim: int = 0
    uncharted: bool = False
    old_charts: int = 0

    def check(self, navigator: Driller) -> None:
        """Refuse a drill that the drive or the navigator cannot make."""
        if self.hexes > self.rating:
            reach = count_of(self.rating, "hex", "hexes")
            raise Refusal(f"That is {self.hexes} hexes away, and the ship's drive reaches {reach}. Try a nearer world.")
        if self.style is Style.WRITTEN:
            navigator.check_trim(self.trim)

    @property
    def difficulty(self) -> int | None:
        """The number to throw, or None when there is no need to roll."""
        if self.style is Style.WRITTEN:
            return BASE_DIFFICULTY + 2 * self.trim + 4 * self.uncharted + self.old_charts
        return BASE_DIFFICULTY + self.trim if self.trim or self.hexes >= self.rating else None

    def minutes(self, simple_days: int) -> int:
        """How long the drill takes."""
        if self.style is Style.WRITTEN:
            return max(HOUR, math.ceil(WRITTEN_DAYS_PER_HEX * DAY * self.hexes / (self.rating + self.trim)))
        return max(HOUR, (simple_days - self.trim) * DAY)
