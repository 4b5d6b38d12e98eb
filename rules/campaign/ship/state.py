"""The ship: what it is, what is wrong with it, and where it is."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules.core.bounds import Count, Distance, Large, Name, Small, Speed
from rules.systems.spike.drill import Mishap
from rules.systems.starflight.grid import Point
from rules.systems.starflight.vehicle import Lot
from rules.systems.traveller.book import Component, Craft

Fault = Component | Mishap
LASTING_MISHAPS = (Mishap.DRIVE_DOWN, Mishap.COMPUTERS_DOWN, Mishap.NAVIGATION_DOWN, Mishap.LIFE_SUPPORT_DOWN)
FAULTS: dict[str, Fault] = {
    fault.words: fault for fault in (*Component, *LASTING_MISHAPS) if fault is not Component.CRITICAL
}


def fault_name(fault: Fault) -> str:
    return "Wrecked" if fault is Component.EXPLODE else fault.words.capitalize()


@dataclass(frozen=True, slots=True)
class Landed:
    at: Point
    kind: Literal["landed"] = "landed"


@dataclass(frozen=True, slots=True)
class InOrbit:
    kind: Literal["orbit"] = "orbit"


@dataclass(frozen=True, slots=True)
class InSystem:
    au: Distance
    kind: Literal["system"] = "system"


@dataclass(frozen=True, slots=True)
class InDeepSpace:
    light_years: Distance
    kind: Literal["deep"] = "deep"


@dataclass(frozen=True, slots=True)
class InJump:
    to: Name
    minutes: Count
    drilling: bool
    waited: Count = 0
    kind: Literal["jump"] = "jump"


Berth = Annotated[Landed | InOrbit | InSystem | InDeepSpace | InJump, Field(discriminator="kind")]


@dataclass(slots=True)
class Ship:
    name: Name = "The ship"
    craft: Craft = Craft.STARSHIP
    streamlined: bool = True
    m_drive: Small = 1
    spike_drive: Small = 1
    computer: bool = True
    cruise_speed: Speed = 1.0  # AU an hour
    berth: Berth = field(default_factory=InOrbit)
    faults: dict[Fault, Count] = field(default_factory=dict)
    quotes: dict[Fault, Small] = field(default_factory=dict)  # percent of the price
    prices: dict[Fault, Large] = field(default_factory=dict)
    routes: list[tuple[Count, Count]] = field(default_factory=list)  # flown by starfall, lower world id first
    stores: list[Lot] = field(default_factory=list)

    def add_fault(self, fault: Fault, hits: int = 1) -> None:
        self.set_fault(fault, self.faults.get(fault, 0) + hits)

    def set_fault(self, fault: Fault, hits: int) -> None:
        if hits > 0:
            self.faults[fault] = hits
        else:
            self.faults.pop(fault, None)
            self.quotes.pop(fault, None)

    @property
    def m_drive_now(self) -> int:
        return max(0, self.m_drive - self.faults.get(Component.MANEUVER, 0))

    @property
    def star_drive_now(self) -> int:
        return max(0, self.spike_drive - self.faults.get(Component.JUMP, 0))

    @property
    def disabled(self) -> str | None:
        """Why the ship cannot be flown at all."""
        if Component.EXPLODE in self.faults:
            return "it is a wreck"
        if Component.DRIVE in self.faults:
            return "its drive is shot"
        return "the drive is down" if Mishap.DRIVE_DOWN in self.faults else None

    @property
    def has_thrust(self) -> bool:
        return not self.disabled and self.m_drive_now > 0

    @property
    def subject(self) -> str:
        """The name as the middle of a sentence wants it."""
        return "the ship" if self.name == "The ship" else self.name


@dataclass(frozen=True, slots=True)
class Bump:
    components: Annotated[tuple[Component, ...], Field(min_length=1, max_length=11)]  # the one rolled comes first
    lifting_from: Point | None
    kind: Literal["bump"] = "bump"


@dataclass(frozen=True, slots=True)
class Critical:
    lifting_from: Point | None
    kind: Literal["critical"] = "critical"


@dataclass(frozen=True, slots=True)
class LifeSupport:
    kind: Literal["life_support"] = "life_support"
