"""The party's vehicle: its fuel, its hit points and its hold."""

from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import lru_cache
from typing import Annotated

from pydantic import Field

from rules.core.bounds import Count, Large, Name, Percent, Small, Speed
from rules.core.figures import HOUR, exact, volume
from rules.systems.starflight.terms import FindKind, Mode

RESERVE = 5
WALKING_KPH = 4.0


@dataclass(slots=True)
class Lot:
    """So many of one thing. Minerals are counted in tenths of a m³, which is how every volume is kept."""

    kind: FindKind
    name: Name
    units: Annotated[int, Field(ge=1, le=10**12)]
    unit_tenths: Annotated[int, Field(ge=1, le=10**6)] = 1
    dead: bool = False

    def __str__(self) -> str:
        if self.kind is FindKind.MINERALS:
            return f"{volume(self.units)} of {self.name}"
        name = f"{self.name} (dead)" if self.dead else self.name
        return name if self.kind is FindKind.CURIO and self.units == 1 else f"{self.units} × {name}"

    @property
    def tenths(self) -> Large:
        return self.units * self.unit_tenths

    def part(self, units: int) -> "Lot":
        return Lot(self.kind, self.name, units, self.unit_tenths, self.dead)


def stow(lots: list[Lot], lot: Lot) -> None:
    """Add a lot, or with negative units take away up to that many."""
    for held in lots:
        if (held.name, held.kind, held.unit_tenths, held.dead) == (lot.name, lot.kind, lot.unit_tenths, lot.dead):
            held.units += lot.units
            if held.units <= 0:
                lots.remove(held)
            return
    if lot.units > 0:
        lots.append(lot.part(lot.units))


@dataclass(slots=True)
class Vehicle:
    """The defaults are the book's ITV."""

    name: Name = "ITV"
    kind: Mode = Mode.LAND
    top_speed: Speed = 150.0
    engine_class: Annotated[int, Field(ge=1, le=100)] = 6
    engine_damage: Small = 0
    fuel: Percent = 100
    reserve: Annotated[int, Field(ge=0, le=RESERVE)] = RESERVE
    hit_points: Count = 1000
    max_hit_points: Annotated[Count, Field(gt=0)] = 1000
    hold_tenths: Count = 500
    stunner: bool = True
    manipulator: bool = True
    lifter: bool = False
    refrigeration: bool = False
    teleporter: bool = True
    hover: bool = False
    cargo: list[Lot] = field(default_factory=list)

    @property
    def free_tenths(self) -> int:
        return self.hold_tenths - sum(lot.tenths for lot in self.cargo)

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
        from_tank = min(percent, self.fuel)
        self.fuel -= from_tank
        self.reserve = max(0, self.reserve - percent + from_tank)

    def hurt(self, damage: int) -> None:
        self.hit_points = max(0, self.hit_points - damage)


@lru_cache(maxsize=1024)
def fuel_needed(
    speed_kph: float, minutes: int, unit_km: int, units_per_percent: Decimal, engine_class: int
) -> Fraction:
    """The exact percent of a tank, before it is rounded up."""
    km_per_percent = unit_km * Fraction(units_per_percent) * engine_class / 6
    return exact(speed_kph) * minutes / HOUR / km_per_percent
