"""The landing and take-off throws, and the hit that a failure brings."""

from dataclasses import dataclass

from rules.core import Referee, Roll, Tables, chance_on_2d6, percent, terms
from rules.systems.traveller import book
from rules.systems.traveller.book import Component, Craft, Port
from rules.systems.traveller.uwp import Uwp

Dms = list[tuple[str, int]]


@dataclass(frozen=True, slots=True)
class Flight:
    """The ship and its pilot, as the throws see them."""

    craft: Craft
    streamlined: bool
    m_drive: int
    hull_hits: int
    computers_down: bool
    pilot_skill: int
    scout: bool
    earlier_landings: int
    wounds: int = 0
    power_plant: int = 0

    @property
    def always(self) -> Dms:
        """The modifiers that landing and take-off share."""
        return [
            ("Pilot", self.pilot_skill),
            ("wounds", self.wounds),
            ("hull hit" if self.hull_hits == 1 else "hull hits", -self.hull_hits),
            ("unstreamlined", 0 if self.streamlined else -4),
            ("computers down", -self.computers_down),
        ]


@dataclass(frozen=True, slots=True)
class Attempt:
    target: int
    dms: Dms

    @property
    def dm(self) -> int:
        return sum(number for _, number in self.dms)

    @property
    def chance(self) -> float:
        return chance_on_2d6(self.target - self.dm)

    def throw(self, referee: Referee, roll: Roll, name: str) -> bool:
        """Make the throw, and return whether it succeeds."""
        throw = referee.roll(roll)
        total = throw.total + self.dm
        label = f"{name} {self.target}+ ({percent(self.chance)} chance)"
        dms = terms([(referee.word(cause), number) for cause, number in self.dms])
        referee.working(throw, label, f"{dms} = {total}", needed=self.target - self.dm)
        return total >= self.target


def landing(tables: Tables, uwp: Uwp, flight: Flight, *, at_port: bool, bad_weather: bool, combat: bool) -> Attempt:
    """The target and modifiers for a landing."""
    target = uwp.needed("atmosphere")
    if at_port and uwp.starport == "?":
        raise uwp.unknown("starport")
    port = Port(uwp.starport) if at_port else Port.X
    if not at_port:
        port_name = "away from port"
    elif port in (Port.X, Port.Y):
        port_name = "no port"
    else:
        port_name = f"class {port.label} port"
    return Attempt(
        target,
        [
            *flight.always,
            (port_name, tables[book.PORTS].index[port,].dm),
            ("small craft", 2 * (flight.craft is Craft.SMALL_CRAFT)),
            ("Scout", int(flight.scout)),
            (
                "familiar world" if flight.earlier_landings else "experience",
                2 * (flight.earlier_landings >= 5 - flight.pilot_skill),
            ),
            ("in combat", -2 * combat),
            ("bad weather", -bad_weather),
        ],
    )


def takeoff(uwp: Uwp, flight: Flight) -> Attempt:
    """The target and modifiers for a take-off."""
    return Attempt(
        uwp.needed("size"), [*flight.always, ("M-drive", flight.m_drive), ("power plant", flight.power_plant)]
    )


def roll_hit(referee: Referee, craft: Craft, bump: int) -> list[Component]:
    """The component rolled, then each other one within `bump` pips of it."""
    throw = referee.roll(book.HIT)
    faces = [throw.total, *(face for face in book.HITS.faces if abs(face - throw.total) <= bump)]
    components = list(dict.fromkeys(getattr(referee.look_up(book.HITS, face), craft) for face in faces))
    referee.working(throw, "Hit location", f" = {throw.total}")
    return components


def roll_critical(referee: Referee, craft: Craft) -> Component:
    """Roll what a critical hit strikes."""
    throw = referee.roll(book.CRITICAL)
    component: Component = getattr(referee.look_up(book.CRITICALS, throw.total), craft)
    referee.working(throw, "Critical", f" → {component.label}")
    return component


def roll_repair(referee: Referee) -> int:
    """The cost, as a percentage of the new price."""
    throw = referee.roll(book.REPAIR)
    referee.working(throw, "Repair cost, in tenths of the price when new", f" = {throw.total}")
    return throw.total * 10
