"""The crew's standing orders, a trip that advances by itself, and the record of an hour."""

from dataclasses import dataclass, field
from enum import auto
from typing import Annotated

from pydantic import Field

from rules.core import Count, Share, Small, Throw, Word, option
from rules.core.quantities import MONEY, PERCENT
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.terms import FindKind, Terrain
from rules.systems.starflight.trip import Trip
from rules.systems.starflight.vehicle import Lot

MOST_RUN_HOURS = 100


class Order(Word):
    ASK = auto()
    TAKE = auto()
    LEAVE = auto()


@dataclass(slots=True)
class Orders:
    meteorology: bool = option(True, "Whether to make the check each hour.")
    stealth: bool = option(True, "Whether to make the check each hour.")
    lifeforms: Order = option(Order.ASK, "What to do with them.")
    minerals: Order = option(Order.ASK, "What to do with them.")
    curios: Order = option(Order.ASK, "What to do with them.")
    min_value: int = option(0, "Leave minerals worth less than this a m³, and curios worth less.", 0, 10**9, MONEY)
    fuel_floor: int = option(0, "Stop a run when fuel falls to this percent.", 0, 100, PERCENT)

    def on(self, kind: FindKind, value: int | None) -> Order:
        """What to do with a find of this kind and value."""
        if kind is FindKind.LIFEFORMS:
            return self.lifeforms
        order = self.curios if kind is FindKind.CURIO else self.minerals
        if not self.min_value or order is Order.LEAVE:
            return order
        if value is None:
            return Order.ASK
        return order if value >= self.min_value else Order.LEAVE


@dataclass(frozen=True, slots=True)
class Auto:
    every_minutes: Annotated[Count, Field(ge=1, le=60 * 24 * 30)]
    hours: Annotated[int, Field(ge=1, le=MOST_RUN_HOURS)]
    by_gm: bool


@dataclass(slots=True)
class HourMark:
    """An hour as players saw it, logged for the map."""

    hour: Count
    done: Share
    weather: Weather
    terrain: Terrain
    fuel: Small
    reserve: Small
    finds: list[FindKind]


@dataclass(frozen=True, slots=True)
class Hour:
    """What each phase of an hour is handed. It is never stored."""

    trip: Trip
    roll: Throw
    meteorology: bool
    stealth: bool
    found: list[Lot] = field(default_factory=list)
    passed_by: list[Lot] = field(default_factory=list)  # finds that nobody will be asked about, and nobody takes
