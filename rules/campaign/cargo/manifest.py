"""The cargo that the crew carries, and what it is worth.

A `Lot` is a quantity of one thing. A hold is a list of lots, and there are three: the party's packs, the vehicle's hold
and the ship's stores. Volumes, and the `units` of a mineral, are in tenths of a m³. A `named` lot is loot or goods.
"""

import math
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain

from rules.campaign import Play, PublicState
from rules.campaign.book import Figure, house_figure
from rules.campaign.setup.state import Settings
from rules.campaign.worlds.locations import is_at_vehicle, is_with_ship
from rules.core import (
    Refusal,
    Tables,
    bold,
    did_you_mean,
    exact,
    join_words,
    match_name,
    plural,
    quoted,
    read_name,
    volume,
)
from rules.systems.starflight.finds import listed_value, mineral_values
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot, stow

POCKET_TENTHS = 1  # the largest lot that fits in the party's packs
_DEFAULT_SIZE_TENTHS = 10

Selection = list[tuple[list[Lot], Lot]]  # pairs of a hold and a quantity to be taken from it


def unit_value(public: PublicState, tables: Tables, lot: Lot) -> int | None:
    """Return the value of one item, live creature or m³ of a lot, or None if the party does not know it."""
    if lot.given_by is not None:  # It belongs to an adventure, and cannot be sold.
        return 0
    if lot.named or lot.value is not None:
        return lot.value
    if lot.kind is FindKind.LIFEFORMS:
        return public.lore[lot.name].value if lot.name in public.lore else None  # `lore` has the studied species.
    if lot.kind is FindKind.MINERALS and lot.name in public.mineral_values:
        return public.mineral_values[lot.name]
    return listed_value(tables, lot)


def lot_value(public: PublicState, tables: Tables, lot: Lot) -> int | None:
    """Return what a market would pay for a lot, or None if the party does not know."""
    price = unit_value(public, tables, lot)
    if price is None:
        return None
    percent = house_figure(tables, Figure.CARCASS_PERCENT) if lot.dead else 100
    units_per_price = 10 if lot.kind is FindKind.MINERALS else 1
    return price * lot.units * percent // (100 * units_per_price)


def describe_total(settings: Settings, values: Sequence[int | None]) -> str:
    """Describe the sum of some prices in words. None stands for an unknown price."""
    worth = f"worth {settings.money(sum(filter(None, values)))}"
    if None not in values:
        return worth
    return f"{worth}, plus some not yet valued" if any(values) else "not yet valued"


def describe_worth(play: Play, lots: Sequence[Lot]) -> str:
    return describe_total(play.settings, [lot_value(play.public, play.tables, lot) for lot in lots])


def to_units(amount: float, kind: FindKind) -> int:
    """Convert a typed amount, in m³ or in items, to a lot's units. Refuse a fraction of a unit."""
    units = exact(amount) * (10 if kind is FindKind.MINERALS else 1)
    if units.denominator != 1:
        step = "tenths of a m³, like 2.5" if kind is FindKind.MINERALS else "whole numbers, like 2"
        raise Refusal(f"Give the amount in {step}.")
    return int(units)


def all_holds(public: PublicState) -> list[list[Lot]]:
    return [public.party.packs, public.party.vehicle.cargo, public.ship.stores]


def holds_in_reach(public: PublicState) -> list[list[Lot]]:
    """Return the holds that the party can get at: its packs, and those of the vehicle and the ship if they are here."""
    holds = [public.party.packs]
    if not public.party.parked or is_at_vehicle(public):
        holds.append(public.party.vehicle.cargo)
    if is_with_ship(public):
        holds.append(public.ship.stores)
    return holds


def lots_in_reach(public: PublicState) -> list[Lot]:
    return list(chain(*holds_in_reach(public)))


def is_carrying(public: PublicState, names: Iterable[str]) -> bool:
    """Return whether every one of the named things is within the party's reach."""
    return all(match_name(name, (lot.name for lot in lots_in_reach(public))) for name in names)


def select(play: Play, typed: str, amount: float | None) -> Selection:
    """Select an amount, or all, of the thing that a user has named. A GM can also select from holds out of reach."""
    holds = all_holds(play.public) if play.actor.is_gm else holds_in_reach(play.public)
    names = [lot.name for lot in chain(*holds)]
    name = match_name(typed, names) or next((name for name in names if match_name(typed, [plural(name)])), None)
    if name is None:
        raise Refusal(
            f"The party has no {quoted(typed)} with it.{did_you_mean(typed, names)} "
            "`/cargo` shows what the crew has, and where."
        )
    lots = [lot for lot in chain(*holds) if lot.name == name]
    available = sum(lot.units for lot in lots)
    units = available if amount is None else to_units(amount, lots[0].kind)
    if not 0 < units <= available:
        raise Refusal(
            f"The party has {lots[0].part(available)} with it. Give an `amount` above 0, and no more than that."
        )
    return select_units(holds, name, units)


def select_units(holds: list[list[Lot]], name: str, wanted: int) -> Selection:
    """Select a number of units of a thing, emptying each hold in turn until there are enough."""
    selection = []
    for hold in holds:
        for lot in hold:
            if lot.name == name and (units := min(wanted, lot.units)):
                selection.append((hold, lot.part(units)))
                wanted -= units
    return selection


def cheapest_haul(public: PublicState, tables: Tables, tenths: int) -> list[Lot]:
    """Return enough of the vehicle's haul to free a volume, or nothing if there is too little.

    What is worth least for its size comes first, and what has not been valued comes last.
    """

    def value_for_size(lot: Lot) -> float:
        value = lot_value(public, tables, lot)
        return math.inf if value is None else value / lot.tenths

    haul = [lot for lot in public.party.vehicle.cargo if lot.tenths and not lot.named]
    chosen = []
    for lot in sorted(haul, key=value_for_size):
        if tenths > 0:
            chosen.append(lot.part(min(lot.units, math.ceil(tenths / lot.unit_tenths))))
            tenths -= chosen[-1].tenths
    if tenths > 0:
        return []
    needed = []
    for lot in reversed(chosen):  # A large creature can free so much room that cheaper things may stay.
        spared = min(lot.units, -tenths // lot.unit_tenths)
        tenths += spared * lot.unit_tenths
        if spared < lot.units:
            needed.append(lot.part(lot.units - spared))
    return needed[::-1]


def take_out(selection: Selection) -> None:
    for hold, lot in selection:
        stow(hold, lot.part(-lot.units))


def drop(play: Play, typed: str, amount: float | None) -> None:
    """Throw cargo away, with a warning if a job may need it."""
    play.require_crew()
    selection = select(play, typed, amount)
    take_out(selection)
    play.report(f"{play.name} gets rid of {join_words(lot for _, lot in selection)}.")
    for job in play.public.jobs:
        if any(lot.given_by == job.adventure for _, lot in selection):
            play.report(f"That was for the job {bold(job.terms.title)}, which may now be impossible to finish.")


def _lots_named(public: PublicState, typed: str) -> list[Lot]:
    return [lot for lot in chain(*all_holds(public)) if match_name(typed, [lot.name])]


def reprice(play: Play, typed: str, price: int) -> list[Lot]:
    """Set the unit value of every lot with this name, and return those lots."""
    lots = _lots_named(play.public, typed)
    for lot in lots:
        lot.value = price
    for hold in all_holds(play.public):  # Stowing everything again merges lots that differed only in value.
        contents = list(hold)
        hold.clear()
        for lot in contents:
            stow(hold, lot)
    return lots


def add_goods(play: Play, typed: str, amount: float | None, size: float | None, price: int | None) -> None:
    """Let a GM add goods of `size` m³ each. Given a price but no amount or size, reprice any carried goods instead."""
    play.require_gm()
    name = read_name(typed)
    repriced = reprice(play, name, price) if price is not None else []
    if repriced and amount is None and size is None:
        unit = "per m³" if repriced[0].kind is FindKind.MINERALS else "each"
        play.report(f"{repriced[0].name} is now worth {play.settings.money(price or 0)} {unit}.")
        return
    # Model the new lot on carried goods of the same name, or failing that on a mineral, or else make it a curio.
    template = next((lot for lot in _lots_named(play.public, name) if lot.named and lot.given_by is None), None)
    if not (template or size) and (mineral := match_name(name, mineral_values(play.tables))):
        template = Lot(FindKind.MINERALS, mineral, 1, 1, value=price)
    template = template or Lot(FindKind.CURIO, name, 1, _DEFAULT_SIZE_TENTHS, value=price, named=True)
    units = to_units(1 if amount is None else amount, template.kind)
    lot = replace(
        template, units=units, unit_tenths=to_units(size, FindKind.MINERALS) if size else template.unit_tenths
    )
    if units < 1:
        raise Refusal("The `amount` to add has to be more than 0.")
    hold, hold_name = _hold_with_room(play, lot)
    stow(hold, lot)
    play.report(f"Added to {hold_name}: {bold(lot)} ({volume(lot.tenths)}, {describe_worth(play, [lot])}).")


def _hold_with_room(play: Play, lot: Lot) -> tuple[list[Lot], str]:
    if play.party.at and play.party.ride and lot.tenths <= play.vehicle.free_tenths:
        return play.vehicle.cargo, f"the {play.vehicle.name}'s hold"
    if is_with_ship(play.public):
        return play.ship.stores, "the ship's stores"
    if lot.tenths <= POCKET_TENTHS:
        return play.party.packs, "the party's packs"
    raise Refusal(
        f"That takes up {volume(lot.tenths)}, and the party has no room for it here. "
        "Give a smaller `amount` or `size`, or add it when the party is at the ship."
    )
