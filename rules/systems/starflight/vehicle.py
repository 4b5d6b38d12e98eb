"""The party's vehicle: its fuel, its hit points and its hold."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from rules.core import HOUR, Count, Large, Name, exact, option, plural, volume
from rules.core.halves import InPlay, Setup
from rules.core.quantities import PERCENT, SPEED
from rules.core.text import singular
from rules.systems.starflight.terms import FindKind, Mode

RESERVE = 5
SLOWEST_KPH = 0.1
WALKING_KPH = 4.0
FASTEST_KPH = 100_000.0
MAX_HIT_POINTS = 1_000_000
_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_PLURALS = {
    "Hot Fungus": "Hot Fungus clumps",
    "Single Leaf": "Single Leaf plants",
    "Pulsating Gummy": "Pulsating Gummy blobs",
}


@dataclass(slots=True)
class Lot:
    """So many of one thing. Minerals are counted in tenths of a m³, which is how every volume is kept."""

    kind: FindKind
    name: Name
    units: Annotated[int, Field(ge=1, le=10**12)]
    unit_tenths: Annotated[int, Field(ge=0, le=10**6)] = 1  # nothing, only for what a scene gives
    dead: bool = False
    value: Count | None = None  # the GM's own price, which no table has
    named: bool = False  # loot or goods, which orders never settle and which are sold only by name
    given_by: Count | None = None  # the adventure that it belongs to, which is why it cannot be sold

    def __str__(self) -> str:
        if self.kind is FindKind.MINERALS:
            return f"{volume(self.units)} of {self.name}"
        if self.kind is FindKind.CURIO:
            return self.name if self.units == 1 else f"{self.units:,} × {self.name}"
        number = _NUMBERS[self.units] if 0 < self.units < len(_NUMBERS) else f"{self.units:,}"
        return f"{number} {'dead ' if self.dead else ''}{self.noun}"

    @property
    def noun(self) -> str:
        """Its name, in the plural for several creatures."""
        if self.kind is not FindKind.LIFEFORMS:
            return self.name
        if self.units == 1:
            return singular(self.name)
        return _PLURALS.get(self.name) or plural(self.name)

    @property
    def tenths(self) -> Large:
        return self.units * self.unit_tenths

    def part(self, units: int) -> "Lot":
        """So many of the same thing."""
        return Lot(self.kind, self.name, units, self.unit_tenths, self.dead, self.value, self.named, self.given_by)


def stow(lots: list[Lot], lot: Lot) -> None:
    """Add a lot, or with negative units take away up to that many."""
    for held in lots:
        if held.name == lot.name and held.part(1) == lot.part(1):
            held.units += lot.units
            if held.units <= 0:
                lots.remove(held)
            return
    if lot.units > 0:
        lots.append(lot.part(lot.units))


@dataclass(slots=True)
class Vehicle:
    """The defaults are the book's ITV."""

    name: Setup[Name] = option("ITV", "Its name.")
    kind: Setup[Mode] = option(Mode.LAND, "How it travels. Choose foot for a party with no vehicle.")
    top_speed: Setup[float] = option(150.0, "In km/h.", SLOWEST_KPH, FASTEST_KPH, SPEED)
    engine_class: Setup[int] = option(6, "A higher class of engine burns less fuel. The usual class is 6.", 1, 100)
    engine_damage: InPlay[int] = option(0, "Added to the piloting DC.", 0, 100)
    fuel: InPlay[int] = option(100, "Percent in the tank.", 0, 100, PERCENT)
    reserve: InPlay[Annotated[int, Field(ge=0, le=RESERVE)]] = RESERVE
    hit_points: InPlay[int] = option(1000, "Hit points now.", 0, MAX_HIT_POINTS)
    max_hit_points: Setup[int] = option(1000, "Its hit points when undamaged.", 1, MAX_HIT_POINTS)
    strength_index: Setup[int] = option(1000, "Its strength in a fight, used to suggest a fair opponent.", 0, 10**7)
    hold_tenths: Setup[Count] = 500
    stunner: Setup[bool] = option(True, "Needed to capture lifeforms.")
    manipulator: Setup[bool] = option(True, "Needed to mine. It also loads lifeforms and curios.")
    lifter: Setup[bool] = option(False, "Loads lifeforms and curios, but cannot mine.")
    refrigeration: Setup[bool] = option(False, "Needed to keep carcasses.")
    teleporter: Setup[bool] = option(True, "Whether it can teleport back to the ship.")
    hover: Setup[bool] = option(False, "Whether a land vehicle is a hovercraft, which matters on ice.")
    cargo: InPlay[list[Lot]] = field(default_factory=list)

    @property
    def free_tenths(self) -> int:
        return self.hold_tenths - sum([lot.units * lot.unit_tenths for lot in self.cargo])

    @property
    def fuel_aboard(self) -> int:
        return self.fuel + self.reserve

    @property
    def trouble(self) -> str | None:
        """Why it cannot move."""
        if self.kind is Mode.FOOT:
            return None
        if not self.hit_points:
            return "is wrecked"
        return None if self.fuel_aboard else "is out of fuel"

    @property
    def fuel_text(self) -> str:
        return f"Fuel {self.fuel}%" if self.fuel else f"Fuel 0%, reserve {self.reserve}%"

    def burn(self, percent: int) -> None:
        """Use fuel from the tank, and then from the reserve."""
        from_tank = min(percent, self.fuel)
        self.fuel -= from_tank
        self.reserve = max(0, self.reserve - percent + from_tank)

    def hurt(self, damage: int) -> None:
        self.hit_points = max(0, self.hit_points - damage)


@lru_cache(maxsize=1024)
def fuel_needed(
    speed_kph: float, minutes: int | Fraction, unit_km: int, units_per_percent: Decimal, engine_class: int
) -> Fraction:
    """The exact percent of a tank, before it is rounded up."""
    km_per_percent = unit_km * Fraction(units_per_percent) * engine_class / 6
    return exact(speed_kph) * minutes / HOUR / km_per_percent
