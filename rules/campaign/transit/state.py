"""The crew's standing orders, the timer that advances a trip, and the records of an hour of a trip."""

from dataclasses import dataclass, field
from enum import auto
from typing import Annotated

from pydantic import Field

from rules.core import Count, Share, Small, Term, Throw, option
from rules.core.quantities import MONEY, PERCENT
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.terms import FindKind, Terrain
from rules.systems.starflight.trip import Trip
from rules.systems.starflight.vehicle import Lot

MAX_RUN_HOURS = 100


class Order(Term):
    ASK = auto()
    TAKE = auto()
    LEAVE = auto()


@dataclass(slots=True)
class Orders:
    """What the party does each hour without being asked. Users see the texts as the help of `/orders`."""

    meteorology: bool = option(True, "Whether to watch the weather each hour, which can limit a storm's damage.")
    stealth: bool = option(True, "Whether to try each hour to slip past encounters. A game starts with this off.")
    lifeforms: Order = option(Order.ASK, "What to do with creatures that the party finds.")
    minerals: Order = option(Order.ASK, "What to do with minerals that the party finds.")
    curios: Order = option(Order.ASK, "What to do with artifacts that the party finds in ruins.")
    min_value: int = option(0, "Leave curios worth less than this, and minerals worth less per m³.", 0, 10**9, MONEY)
    fuel_floor: int = option(0, "Pause a trip when fuel falls to this percent.", 0, 100, PERCENT)

    def for_find(self, kind: FindKind, value: int | None) -> Order:
        """Return the order for a find. Its value is None if nobody knows it."""
        if kind is FindKind.LIFEFORMS:
            return self.lifeforms
        order = self.curios if kind is FindKind.CURIO else self.minerals
        if not self.min_value or order is Order.LEAVE:
            return order
        if value is None:
            return Order.ASK
        return order if value >= self.min_value else Order.LEAVE


@dataclass(frozen=True, slots=True)
class AutoAdvance:
    """A timer that plays `hours` of the trip every so many real minutes."""

    every_minutes: Annotated[Count, Field(ge=1, le=60 * 24 * 30)]
    hours: Annotated[int, Field(ge=1, le=MAX_RUN_HOURS)]
    by_gm: bool  # a GM set the timer, so it survives if the clock is reserved to GMs


@dataclass(slots=True)
class HourMark:
    """The end of one hour of a trip, as players saw it. These are logged to draw the trail on the map."""

    hour: Count
    done: Share  # the fraction of the route covered so far
    weather: Weather
    terrain: Terrain
    fuel: Small  # in percent of a tank
    reserve: Small  # the same, for the reserve that is burned once the tank is empty
    finds: list[FindKind]


@dataclass(slots=True)
class Hour:
    """The hour being played, which is passed to each of its phases. It is never stored."""

    trip: Trip
    roll: Throw  # the one d100 that decides the hour's terrain, weather and finds
    meteorology: bool  # whether to make this skill check, and likewise for stealth
    stealth: bool
    found: list[Lot] = field(default_factory=list)
    passed_by: list[Lot] = field(default_factory=list)  # finds that are left without asking anyone
    has_ruin: bool = False
