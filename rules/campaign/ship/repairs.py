"""Repairing the ship's faults. A fault is a damaged part, with a count of the hits that it has taken.

A repair yard is a starport of class A to C. It repairs one hit for a quote, which is a rolled percentage of the part's
price when new. Anywhere, the crew can patch one hit with minerals instead.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

from rules.campaign import Button, Confirmation, Emphasis, Needs, Play, PublicState, Urgency, book, short_hash
from rules.campaign.book import Figure
from rules.campaign.cargo import manifest, purse
from rules.campaign.party import time_passing
from rules.campaign.party.checks import require_no_trip
from rules.campaign.ship.checks import require_crew_at_ship, require_no_ship_choice
from rules.campaign.ship.state import FAULTS, Fault, Ship, fault_name
from rules.campaign.stars import GetStarMap
from rules.campaign.worlds.locations import is_with_ship
from rules.campaign.worlds.state import YARD_PORTS
from rules.core import HOUR, Refusal, Tables, bold, count_of, duration, fold_name, join_words, quoted, squash
from rules.systems.spike.drill import Mishap
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from rules.systems.traveller import landing_throws
from rules.systems.traveller.book import Component

_REPAIR_NEEDS = Needs(require_no_trip, require_no_ship_choice, require_crew_at_ship, party=False, clock=True)
_FAULT_ALIASES = {  # other names that users type for a part
    "manoeuvre": "maneuver",
    "mdrive": "maneuver",
    "stardrive": "jump",
    "spikedrive": "jump",
    "wrecked": "explode",
}


def fault_named(typed: str, among: dict[str, Fault]) -> Fault | None:
    """Return the fault that a user has named, with or without "down" or "hit" after it."""
    name = squash(fold_name(typed).removesuffix(" hit"))
    name = _FAULT_ALIASES.get(name, name)
    by_name = {squash(words): fault for words, fault in among.items()}
    return by_name.get(name) or by_name.get(f"{name}down") or by_name.get(f"{name}sdown")  # "computers down"


def crippling_faults(ship: Ship, *, include_weak_drive: bool = False) -> list[Fault]:
    """Return the ship's faults that keep it from flying, or from jumping anywhere.

    A star drive that is hit but still works counts only if it can reach nowhere useful, or with `include_weak_drive`.
    """
    serious: list[Fault] = [Component.EXPLODE, Component.DRIVE, Mishap.DRIVE_DOWN, Mishap.NAVIGATION_DOWN]
    if not ship.m_drive_now:
        serious.append(Component.MANEUVER)
    if ship.spike_drive and (include_weak_drive or ship.is_out_of_range or not ship.spike_drive_now):
        serious.append(Component.JUMP)
    return [fault for fault in ship.faults if fault in serious]


def price_when_new(ship: Ship, tables: Tables, fault: Fault) -> int:
    """Return what a part costs when new: the price that the GM has set, or else the table's."""
    listed = (row.price for row in tables[book.PART_PRICES].rows if fault_named(row.part, FAULTS) is fault)
    return ship.prices.get(fault, next(listed, book.house_figure(tables, Figure.OTHER_PART_PRICE)))


def _quoted_bill(ship: Ship, tables: Tables, fault: Fault) -> int:
    return price_when_new(ship, tables, fault) * ship.quotes[fault] // 100


def _bill_for_one_hit(play: Play, fault: Fault) -> int:
    """Return the cost of repairing one hit, after rolling a quote if the part has none."""
    if fault not in play.ship.quotes:
        play.ship.quotes[fault] = landing_throws.roll_repair(play)
    return _quoted_bill(play.ship, play.tables, fault)


def bill_for_all_hits(play: Play, fault: Fault) -> int:
    return min(_bill_for_one_hit(play, fault) * play.ship.faults[fault], purse.MAX_BALANCE)


def is_at_yard(public: PublicState) -> bool:
    return public.world is not None and public.world.has_port(public.ship.at, YARD_PORTS)


def quote(play: Play, typed: str, price: int | None = None) -> None:
    """Report what a repair will cost. `price` is the part's price when new, and is stored only if a GM gives it."""
    play.require_crew()
    ship = play.ship
    broken = {words: fault for words, fault in FAULTS.items() if fault in ship.faults}
    fault = fault_named(typed, broken)
    money = play.settings.money
    if fault is None:
        hint = f"What needs repair: {join_words(broken)}." if broken else "Nothing on the ship needs repair."
        raise Refusal(f"{quoted(typed)} is not damaged. {hint}")
    if price is not None and play.actor.is_gm:
        ship.prices[fault] = price
    bill = _bill_for_one_hit(play, fault)
    if fault in ship.bills:
        ship.bills[fault] = bill_for_all_hits(play, fault)
    part_price = price_when_new(ship, play.tables, fault)
    play.title(f"Repair quote: {fault_name(fault)}")
    play.report(
        f"The repair will cost {bold(money(bill))}, which is {ship.quotes[fault]}% of the {money(part_price)} "
        "that new parts would cost."
    )
    if price is not None and price != part_price:
        play.report_declared(
            f"new parts cost {money(price)}, so the repair would cost {money(price * ship.quotes[fault] // 100)}"
        )
    if fault is Component.EXPLODE:
        play.narrate("Only the GM can say whether a wreck will fly again.")
    elif not is_at_yard(play.public):
        minerals = join_words((row.mineral for row in play.tables[book.REPAIR_MINERALS].rows), "or")
        patch = f"{play.house_figure(Figure.PATCH_CUBIC_METRES)} m³ of {minerals}"
        play.narrate(f"That takes a starport of class A, B or C. The crew can instead patch it anywhere with {patch}.")
    elif not purse.can_afford(play.public, bill):
        credit = ", but the yard gives credit to a ship that cannot leave" if fault in crippling_faults(ship) else ""
        play.narrate(f"The crew is {money(bill - play.public.purse)} short of that{credit}.")


def _part_name(fault: Fault) -> str:
    """Name a mended part in bold, without the "down" that would say that it is still broken."""
    return bold(fault_name(fault).removesuffix(" down"))


def _remove_hit(play: Play, fault: Fault, summary: str) -> None:
    play.ship.quotes.pop(fault, None)
    play.ship.add_fault(fault, -1)
    hits_left = play.ship.faults.get(fault)
    remaining = f" It still has {count_of(hits_left, 'hit')} to repair." if hits_left else ""
    play.report(f"{_part_name(fault)} {summary}.{remaining}")


def repair_for_free(play: Play, fault: Fault) -> None:
    """Let a GM remove one hit from a part, at no cost in money or time."""
    play.require_gm()
    _remove_hit(play, fault, "repaired")


def repair_on_credit(play: Play, fault: Fault, bill: int) -> None:
    """Remove every hit from a part at once, for a bill that may overdraw the purse."""
    purse.transact_clamped(play, -bill, f"Repair: {fault_name(fault)}")
    play.ship.set_fault(fault, 0)
    play.report(f"{_part_name(fault)} repaired for {play.settings.money(bill)}.")


def due_before_takeoff(public: PublicState) -> int:
    """Return what the ship has to pay for repairs before this starport will let it take off."""
    return sum(public.ship.bills.values()) if is_at_yard(public) else 0


def settle_bills(play: Play) -> None:
    """Repair every hit that left a bill, and charge for it, if the ship is about to take off from a yard."""
    if is_at_yard(play.public):
        for fault, bill in list(play.ship.bills.items()):
            repair_on_credit(play, fault, bill)


def _spend_time_repairing(play: Play, fault: Fault, summary: str) -> None:
    minutes = play.house_figure(Figure.REPAIR_HOURS) * HOUR
    _remove_hit(play, fault, f"{summary} in {duration(minutes)}")
    time_passing.advance(play, minutes)


def _pay_yard(play: Play, fault: Fault) -> None:
    play.advance_story(_REPAIR_NEEDS)
    bill = _quoted_bill(play.ship, play.tables, fault)
    purse.spend(play, bill, f"Repair: {fault_name(fault)}", on_credit=fault in crippling_faults(play.ship))
    _spend_time_repairing(play, fault, f"repaired for {play.settings.money(bill)}")


def _holds_at_ship(public: PublicState) -> list[list[Lot]]:
    return manifest.holds_in_reach(public) if is_with_ship(public) else [public.ship.stores]


def patch_material(public: PublicState, tables: Tables) -> Lot | None:
    """Return the minerals that one patch would use, or None if no suitable mineral at the ship is plentiful enough."""
    needed_tenths = book.house_figure(tables, Figure.PATCH_CUBIC_METRES) * 10
    minerals = [lot for lot in chain(*_holds_at_ship(public)) if lot.kind is FindKind.MINERALS]
    for row in tables[book.REPAIR_MINERALS].rows:
        lots = [lot for lot in minerals if fold_name(lot.name) == fold_name(row.mineral)]
        if lots and sum(lot.units for lot in lots) >= needed_tenths:
            return lots[0].part(needed_tenths)
    return None


def can_patch_crippled_ship(public: PublicState, tables: Tables) -> bool:
    return bool(crippling_faults(public.ship) and patch_material(public, tables))


def _patch(play: Play, fault: Fault, material: Lot) -> None:
    play.advance_story(_REPAIR_NEEDS)
    manifest.take_out(manifest.select_units(_holds_at_ship(play.public), material.name, material.units))
    _spend_time_repairing(play, fault, f"patched with {material}")


def _fault_buttons(public: PublicState, tables: Tables, fault: Fault, material: Lot | None) -> Iterator[Button]:
    """Yield one fault's buttons. A key includes the cost shown, so a stale button cannot spend a different one."""
    ship = public.ship
    name = fault_name(fault)
    can_work = fault is not Component.EXPLODE and _REPAIR_NEEDS.are_met(public)
    minutes = book.house_figure(tables, Figure.REPAIR_HOURS) * HOUR
    if can_work and material:
        key = f"patch_{fault}_{short_hash(str(material))}"
        move = partial(_patch, fault=fault, material=material)
        confirmation = Confirmation("Patch it")
        yield Button(key, "Patch it", move, minutes=minutes, confirmation=confirmation, terms=(name, str(material)))
    if fault not in ship.quotes:
        emphasis = Emphasis.PLAIN if is_with_ship(public) and is_at_yard(public) else Emphasis.SECONDARY
        yield Button(f"quote_{fault}", f"Repair quote: {name}", partial(quote, typed=fault), emphasis)
    elif can_work and is_at_yard(public):
        bill = _quoted_bill(ship, tables, fault)
        if purse.can_afford(public, bill) or fault in crippling_faults(ship):
            price = purse.cost_text(public, bill)
            key = f"pay_{fault}_{short_hash(price)}"
            move = partial(_pay_yard, fault=fault)
            confirmation = Confirmation("Pay and repair", bill, on_credit=True)
            yield Button(key, "Pay and repair", move, minutes=minutes, confirmation=confirmation, terms=(name, price))


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the buttons to patch, get a quote for or pay for each fault. Highlight them only for a crippling fault."""
    ship = public.ship
    material = patch_material(public, tables) if ship.faults else None
    for fault in ship.faults:
        is_urgent = fault in crippling_faults(ship) and fault is not Component.EXPLODE
        for button in _fault_buttons(public, tables, fault, material):
            emphasis = Emphasis.HIGHLIGHT if is_urgent and button.emphasis is Emphasis.PLAIN else button.emphasis
            yield replace(button, emphasis=emphasis, urgency=Urgency.REPAIR, menu="Repairs")
