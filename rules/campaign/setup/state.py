"""The campaign's settings. The text of each `option` is shown in Discord and in the manual.

A starfall and a (spike) drill are the two kinds of jump between stars, from different rule systems.
"""

from dataclasses import dataclass, field
from enum import auto

from rules.core import Calendar, Name, Term, option
from rules.core.quantities import DAYS, HOURS, MONEY
from rules.core.text import singular
from rules.systems.spike.drill import Style
from rules.systems.starflight.terms import Rulings

MAX_DEADLINE_HOURS = 8760  # a year


class Preset(Term):
    """The game that a campaign is played in, which picks its starting settings and its words."""

    STARFLIGHT = auto()
    TRAVELLER = auto()
    SWN = auto()  # Stars Without Number
    D20 = auto()


class Advance(Term):
    CREW = auto()  # any crew member may make game time pass
    GM = auto()


class Seats(Term):
    OPEN = auto()  # anyone may join the crew
    CLOSED = auto()


class Fights(Term):
    LATER = auto()  # capturing a dangerous animal succeeds, and the GM can amend the result afterwards
    GM = auto()  # play waits for the GM to run the fight
    QUICK = auto()  # one check settles the fight


class Jumps(Term):
    BOTH = auto()
    STARFALL = auto()
    DRILL = auto()


class Jobs(Term):
    OFF = auto()
    OWN = auto()  # only the GM's own adventures are offered
    ALL = auto()  # the bot's library is offered too


class Secrecy(Term):
    HIDDEN = auto()
    OPEN = auto()


@dataclass(slots=True)
class Settings:
    rulings: Rulings = option(Rulings.TEXT, "Where Starflight's text and example disagree, which to follow.")
    advance: Advance = option(Advance.CREW, "Who may move the clock on.")
    seats: Seats = option(Seats.OPEN, "Whether anyone may join the crew.")
    fights: Fights = option(
        Fights.LATER, "Whether catching a dangerous animal just works, waits for the GM or takes a check."
    )
    secrets: Secrecy = option(Secrecy.HIDDEN, "Whether cards show the secret rolls.")
    bump: bool = option(True, "Whether the pilot may bump a hit, which moves it to another part of the ship.")
    deadline: float = option(24.0, "Real hours to make a choice, or 0 for no deadline.", 0, MAX_DEADLINE_HOURS, HOURS)
    turns: float = option(
        0.0, "Real hours that a suggestion waits for another player, or 0 for no turns.", 0, MAX_DEADLINE_HOURS, HOURS
    )
    pace: int = option(0, "Hours of a trip that players may play in one real day, or 0 for no limit.", 0, 1000)
    drill: Style = option(Style.SIMPLE, "Which spike drill rules to use.")
    drill_days: int = option(5, "Days that a simple drill takes.", 1, 100, DAYS)
    starfall_hours: int = option(121, "Hours that a starfall takes.", 1, 10_000, HOURS)
    jumps: Jumps = option(Jumps.BOTH, "Which kind of jump ships make.")
    hardship: bool = option(False, "Whether weather wounds walkers, and supplies run out.")
    maps: bool = option(False, "Whether a world gets a map when the ship first reaches its orbit.")
    currency: Name = option("MU", "What money is called.")
    upkeep: int = option(0, "What the purse is charged each 30 game days.", 0, 10**9, MONEY)
    jobs: Jobs = option(
        Jobs.OFF, "What boards, signals and surveys offer: nothing, your adventures, or the library too."
    )
    calendar: Calendar = field(default_factory=Calendar)

    def money(self, amount: int) -> str:
        sign = "−" if amount < 0 else ""
        unit = self.currency
        if unit == "Cr" or not any(map(str.isalpha, unit)):
            return f"{sign}{unit}{abs(amount):,}"
        return f"{sign}{abs(amount):,} {singular(unit) if abs(amount) == 1 else unit}"
