"""How the GM wants the table run, and the crew's standing orders."""

from dataclasses import dataclass
from enum import auto
from typing import Annotated

from pydantic import Field

from rules.bounds import Count, Percent, Small
from rules.spike.drill import Style
from rules.starflight.terms import FindKind, Reading
from rules.text import Word

MOST_RUN_HOURS = 100
Deadline = Annotated[float, Field(ge=0, le=8760)]  # real hours; 0 is never


class Advance(Word):
    CREW = auto()
    GM = auto()


class Seats(Word):
    OPEN = auto()
    CLOSED = auto()


class Fights(Word):
    LATER = auto()
    GM = auto()


class Secrecy(Word):
    HIDDEN = auto()
    OPEN = auto()


class Order(Word):
    ASK = auto()
    TAKE = auto()
    LEAVE = auto()


@dataclass(slots=True)
class Settings:
    rulings: Reading = Reading.TEXT
    advance: Advance = Advance.CREW
    seats: Seats = Seats.OPEN
    fights: Fights = Fights.LATER
    secrets: Secrecy = Secrecy.HIDDEN
    bump: bool = True
    deadline: Deadline = 24.0
    pace: Small = 0  # transit hours a real day; 0 is no cap
    drill: Style = Style.SIMPLE
    drill_days: Small = 5
    starfall_hours: Annotated[int, Field(ge=0, le=10_000)] = 121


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
