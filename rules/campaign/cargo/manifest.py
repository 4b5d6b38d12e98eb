"""What the party carries and what it is worth."""

from collections.abc import Sequence

from rules.campaign import Play, Public
from rules.core import Refusal, Tables, did_you_mean, exact, matching, quoted
from rules.systems.starflight.finds import listed_value
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot, stow


def unit_value(public: Public, tables: Tables, lot: Lot) -> int | None:
    """MU a m³ or apiece, as far as the party knows."""
    if lot.named or lot.value is not None:
        return lot.value
    if lot.kind is FindKind.LIFEFORMS:
        return public.lore[lot.name].value if lot.name in public.lore and not lot.dead else None
    if lot.kind is FindKind.MINERALS and lot.name in public.mineral_values:
        return public.mineral_values[lot.name]
    return listed_value(tables, lot)


def value(public: Public, tables: Tables, lot: Lot) -> int | None:
    """A lot's worth in MU, if the party knows it."""
    each = unit_value(public, tables, lot)
    return None if each is None else each * lot.units // (10 if lot.kind is FindKind.MINERALS else 1)


def total(values: Sequence[int | None]) -> str:
    """Some lots' values in words, where None is one that is not known."""
    known = f"worth {sum(each or 0 for each in values):,} MU"
    if None not in values:
        return known
    return f"{known} and more not yet valued" if any(values) else "not yet valued"


def worth(play: Play, lots: Sequence[Lot]) -> str:
    """What these lots are worth together, in words."""
    return total([value(play.public, play.tables, lot) for lot in lots])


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
    holds = [play.party.packs, play.vehicle.cargo] if play.party.ride else [play.party.packs]
    if play.public.with_ship:
        holds.append(play.ship.stores)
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
