"""What the party carries and what it is worth."""

from collections.abc import Sequence

from rules.campaign.play import Play
from rules.campaign.state import Public
from rules.core.figures import exact
from rules.core.refusal import Refusal
from rules.core.tables import Tables
from rules.core.text import did_you_mean, matching, quoted
from rules.systems.starflight.finds import listed_value
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot, stow


def unit_value(public: Public, tables: Tables, lot: Lot) -> int | None:
    """MU a m³ or apiece, as far as the party knows."""
    if lot.kind is FindKind.LIFEFORMS:
        return public.lore[lot.name].value if lot.name in public.lore and not lot.dead else None
    if lot.kind is FindKind.MINERALS and lot.name in public.mineral_values:
        return public.mineral_values[lot.name]
    return listed_value(tables, lot)


def value(public: Public, tables: Tables, lot: Lot) -> int | None:
    each = unit_value(public, tables, lot)
    return None if each is None else each * lot.units // (10 if lot.kind is FindKind.MINERALS else 1)


def worth(public: Public, tables: Tables, lots: Sequence[Lot]) -> str:
    values = [value(public, tables, lot) for lot in lots]
    known = f"worth {sum(each or 0 for each in values):,} MU"
    if None not in values:
        return known
    return f"{known} and more not yet valued" if any(values) else "not yet valued"


def units_in(amount: float, kind: FindKind) -> int:
    """A typed amount as a lot counts it."""
    units = exact(amount) * (10 if kind is FindKind.MINERALS else 1)
    if units.denominator != 1:
        step = "tenths of a m³, like `amount:2.5`" if kind is FindKind.MINERALS else "whole ones, like `amount:2`"
        raise Refusal(f"Give the amount in {step}.")
    return int(units)


def drop(play: Play, typed: str, amount: float | None) -> None:
    """Sell or jettison cargo, from the hold first and then the ship's stores."""
    play.require_crew()
    holds = [play.vehicle.cargo] * (play.public.ride is not None) + [play.ship.stores] * play.public.with_ship
    names = [lot.name for lots in holds for lot in lots]
    name = matching(typed, names)
    if name is None:
        raise Refusal(f"There is no {quoted(typed)} within reach.{did_you_mean(typed, names)} `/cargo` lists it all.")
    lots, lot = next((lots, lot) for lots in holds for lot in lots if lot.name == name)
    units = lot.units if amount is None else units_in(amount, lot.kind)
    if not 0 < units <= lot.units:
        raise Refusal(f"The most that can go from there is {lot}.")
    play.report(f"{play.name} strikes {lot.part(units)} off the manifest.")
    stow(lots, lot.part(-units))
