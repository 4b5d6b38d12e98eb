"""What every kind of choice has in common."""

from enum import auto

from rules.core.text import Word


class Owner(Word):
    CREW = auto()
    PILOT = auto()
    NAVIGATOR = auto()
    GM = auto()


class Blocks(Word):
    """What cannot move until a choice is made."""

    EVERYTHING = auto()
    SHIP = auto()
    NOTHING = auto()
