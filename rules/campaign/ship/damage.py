"""What the ship's faults keep it from doing."""

from rules.campaign import Public, book
from rules.campaign.book import Figure
from rules.campaign.ship.state import Fault, Ship
from rules.core import Tables
from rules.systems.spike.drill import Mishap
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from rules.systems.traveller.book import Component

_ALWAYS_CRIPPLING = (Component.EXPLODE, Component.DRIVE, Mishap.DRIVE_DOWN, Mishap.NAVIGATION_DOWN)


def crippling(ship: Ship) -> list[Fault]:
    """The faults that keep the ship from flying, or from jumping anywhere."""
    faults: list[Fault] = list(_ALWAYS_CRIPPLING)
    if not ship.m_drive_now:
        faults.append(Component.MANEUVER)
    if ship.spike_drive and (ship.is_out_of_range or not ship.star_drive_now):
        faults.append(Component.JUMP)
    return [fault for fault in ship.faults if fault in faults]


def computers_are_down(public: Public) -> bool:
    """Whether a mishap has them down, or under hardship a hit."""
    faults = public.ship.faults
    return Mishap.COMPUTERS_DOWN in faults or (public.settings.hardship and Component.COMPUTER in faults)


def power_penalty(public: Public, tables: Tables) -> int:
    """What hits on the power plant add to take-offs and drills, which is nothing or less."""
    if not public.settings.hardship:
        return 0
    return -public.ship.faults.get(Component.POWER_PLANT, 0) * book.house(tables, Figure.POWER_PLANT_PENALTY)


def hold_losses(public: Public, tables: Tables) -> list[Lot]:
    """What a hit on the hold would lose of the ship's stores."""
    if not public.settings.hardship:
        return []
    percent = min(100, book.house(tables, Figure.HOLD_LOSS_PERCENT))
    loose = [lot for lot in public.ship.stores if lot.kind is not FindKind.CURIO]
    losses = [lot.part(lot.units * percent // 100) for lot in loose]
    return [lot for lot in losses if lot.units]
