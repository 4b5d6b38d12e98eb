"""The crew's standing orders, a trip that advances by itself, and the record of an hour."""

from dataclasses import dataclass
from enum import auto
from typing import Annotated

from pydantic import Field

from rules.core.bounds import Count, Percent, Share, Small
from rules.core.text import Word
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.terms import FindKind, Terrain

MOST_RUN_HOURS = 100


class Order(Word):
    ASK = auto()
    TAKE = auto()
    LEAVE = auto()


@dataclass(slots=True)
class Orders:
    meteorology: bool = True
    stealth: bool = True
    lifeforms: Order = Order.ASK
    minerals: Order = Order.ASK
    curios: Order = Order.ASK
    min_value: Count = 0
    fuel_floor: Percent = 0

    def on(self, kind: FindKind, value: int | None) -> Order:
        order = (
            self.lifeforms if kind is FindKind.LIFEFORMS else self.curios if kind is FindKind.CURIO else self.minerals
        )
        if kind is FindKind.LIFEFORMS or not self.min_value or order is Order.LEAVE:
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
