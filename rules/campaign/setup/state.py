"""How the GM wants the table run, and the crew's standing orders."""

from dataclasses import dataclass
from enum import auto
from typing import Annotated

from pydantic import Field

from rules.core.bounds import Small
from rules.core.text import Word
from rules.systems.spike.drill import Style
from rules.systems.starflight.terms import Rulings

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


@dataclass(slots=True)
class Settings:
    rulings: Rulings = Rulings.TEXT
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
