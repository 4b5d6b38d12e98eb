"""The stored state of the ship: its stats, its faults and where it is, and the choices that damage can open.

`Setup` fields survive an undo of play, and `InPlay` fields are taken back. The M-drive flies within a system. The star
drive (`spike_drive`, `Component.JUMP`) jumps between systems, by spike drill or starfall, which are two rule sets.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from pydantic import Field

from rules.campaign.choice import Blocks, ChoiceSubject, Owner
from rules.core import Count, Distance, Large, Name, Small, option
from rules.core.halves import InPlay, Setup
from rules.systems.spike.drill import Mishap
from rules.systems.starflight.grid import Point
from rules.systems.starflight.vehicle import Lot
from rules.systems.traveller.book import Component, Craft

MAX_HITS = 100
Fault = Component | Mishap  # a part damaged in a landing or take-off, or knocked out by a failed spike drill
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
    au: Distance  # from the world, in astronomical units
    kind: Literal["system"] = "system"


@dataclass(frozen=True, slots=True)
class InDeepSpace:
    light_years: Distance  # from the nearest world, which is `PublicState.world`
    kind: Literal["deep"] = "deep"


@dataclass(frozen=True, slots=True)
class InJump:
    to: Name  # the world aimed at
    minutes: Count  # that the whole jump takes
    drilling: bool  # true for a spike drill, and false for a starfall
    waited: Count = 0  # the minutes that have passed
    to_id: Count | None = None
    kind: Literal["jump"] = "jump"

    @property
    def minutes_left(self) -> int:
        return self.minutes - self.waited


ShipLocation = Annotated[Landed | InOrbit | InSystem | InDeepSpace | InJump, Field(discriminator="kind")]


@dataclass(frozen=True, slots=True)
class Tow:
    """Where a tow would take the ship, and how many hexes away that is on the star map."""

    world_id: Count
    world_name: Name
    hexes: Count


@dataclass(slots=True)
class Ship:
    name: Setup[Name] = option("The ship", "Its name.")
    craft: Setup[Craft] = option(Craft.STARSHIP, "A small craft is +2 to land, and has its own hit table.")
    streamlined: Setup[bool] = option(True, "An unstreamlined ship is -4 to land and take off.")
    m_drive: Setup[int] = option(1, "Maneuver drive rating, before any hits.", 0, 20)
    spike_drive: Setup[int] = option(
        1, "Star drive rating, before any hits. It is the range of a drill, in hexes.", 0, 20
    )
    computer: Setup[bool] = option(True, "Whether its computer and sensors are adequate for a starfall.")
    cruise_speed: Setup[float] = option(1.0, "Its speed within a system, in AU an hour.", 0.01, 10_000)
    fuel_tank: Setup[int] = option(0, "How many loads of fuel the tank holds, or 0 to stop tracking fuel.", 0, 1000)
    described: Setup[bool] = False  # the GM has set its stats, so choosing a preset game does not overwrite them
    loads_burned: InPlay[Small] = 0  # how far the tank is below full
    berth: InPlay[ShipLocation] = field(default_factory=InOrbit)  # where the ship is
    faults: InPlay[dict[Fault, Count]] = field(default_factory=dict)  # the number of hits on each part
    quotes: InPlay[dict[Fault, Small]] = field(default_factory=dict)  # a hit's repair, in % of the part's price
    bills: InPlay[dict[Fault, Large]] = field(default_factory=dict)  # owed for hits that have no other effect
    prices: Setup[dict[Fault, Large]] = field(default_factory=dict)  # of new parts, where the GM has set one
    routes: InPlay[list[tuple[Count, Count]]] = field(default_factory=list)  # past starfalls' world ids, lower first
    stores: InPlay[list[Lot]] = field(default_factory=list)  # its cargo
    has_lifted: InPlay[bool] = False  # it has taken off from this world, rather than just reached it
    was_just_flown: InPlay[bool] = False  # the crew's last move was to take off, or to land in the wild
    # The next two fields are worked out from the star map after each move, since preconditions cannot read the map.
    is_out_of_range: InPlay[bool] = False  # damage or low fuel keeps it from its destination, or from every world
    tow: InPlay[Tow | None] = None  # the tow on offer, while the ship cannot go on by itself
    towed_to: InPlay[Count | None] = None  # the id of the world that a tug last brought it to

    def add_fault(self, fault: Fault, hits: int = 1) -> None:
        self.set_fault(fault, self.faults.get(fault, 0) + hits)

    def set_fault(self, fault: Fault, hits: int) -> None:
        """Set the number of hits on a part. Fewer hits shrink its bill, and zero removes its bill and its quote."""
        if fault in self.bills and 0 < hits < self.faults[fault]:
            self.bills[fault] = self.bills[fault] * hits // self.faults[fault]
        if hits > 0:
            self.faults[fault] = hits
        else:
            self.faults.pop(fault, None)
            self.quotes.pop(fault, None)
            self.bills.pop(fault, None)

    @property
    def fuel(self) -> int:
        return max(0, self.fuel_tank - self.loads_burned)

    def add_fuel(self, loads: int) -> None:
        """Put loads in the tank, or with a negative number take them out."""
        self.loads_burned = self.fuel_tank - min(max(0, self.fuel + loads), self.fuel_tank)

    @property
    def at(self) -> Point | None:
        """The point on the surface where the ship stands, or None if it is not on the ground."""
        return self.berth.at if isinstance(self.berth, Landed) else None

    @property
    def light_years_adrift(self) -> float:
        """How far the ship is from a system, which is 0 unless it is in deep space."""
        return self.berth.light_years if isinstance(self.berth, InDeepSpace) else 0

    @property
    def m_drive_now(self) -> int:
        return max(0, self.m_drive - self.faults.get(Component.MANEUVER, 0))

    @property
    def spike_drive_now(self) -> int:
        return max(0, self.spike_drive - self.faults.get(Component.JUMP, 0))

    @property
    def disabled(self) -> str | None:
        """The reason why the ship cannot be flown at all, or None if it can."""
        if Component.EXPLODE in self.faults:
            return "it is a wreck"
        if Component.DRIVE in self.faults:
            return "its drive has been hit"
        return "the drive is down" if Mishap.DRIVE_DOWN in self.faults else None

    @property
    def has_thrust(self) -> bool:
        return not self.disabled and self.m_drive_now > 0

    @property
    def subject(self) -> str:
        """The ship's name as it is written in the middle of a sentence."""
        return "the ship" if self.name == "The ship" else self.name


@dataclass(frozen=True, slots=True)
class Bump(ChoiceSubject):
    """The pilot's choice between the hit that was rolled and others near it on the hit table."""

    components: Annotated[tuple[Component, ...], Field(min_length=1, max_length=11)]  # the one rolled comes first
    lifting_from: Point | None  # the point of take-off, or None in a landing
    by_watch: bool = False  # a member who stayed aboard was flying, so the choice is theirs
    kind: Literal["bump"] = "bump"

    owner = Owner.PILOT
    blocks = Blocks.SHIP
    verb = "pick"  # `verb` and `topic` complete "waiting for the pilot to …"
    topic = "which part of the ship takes the hit"

    @property
    def default(self) -> str:
        return f"the ship takes the {self.components[0].label} hit"


@dataclass(frozen=True, slots=True)
class CriticalHit(ChoiceSubject):
    """A critical hit, which the GM can apply or change."""

    lifting_from: Point | None  # the point of take-off, or None in a landing
    kind: Literal["critical"] = "critical"

    blocks = Blocks.SHIP
    topic = "the critical hit"
    default = "the critical hit does no harm beyond a repair bill"


@dataclass(frozen=True, slots=True)
class LifeSupportFailure(ChoiceSubject):
    tries: Small = 0  # how many members have failed to patch it
    kind: Literal["life_support"] = "life_support"

    owner = Owner.CREW
    verb = "deal with"
    topic = "the life support failure"
    default = "each of the crew tries to patch life support"
    gm_default = "life support is repaired with spare parts, at the crew's expense"
