"""Taking or leaving a find: creatures, minerals or a curio (an artifact) that the party has come across.

The crew's standing orders can take or leave a find without asking. They do not apply to loot, which is a `named` lot.
"""

from collections.abc import Sequence
from dataclasses import replace

from rules.campaign import (
    Choice,
    Play,
    PublicState,
)
from rules.campaign.cargo import manifest
from rules.campaign.encounters import biology, quick_fights
from rules.campaign.encounters.state import MAX_CAPTURES, Capture, Fight, Find
from rules.campaign.ice import ice_travel
from rules.campaign.party import time_passing
from rules.campaign.setup.state import Fights
from rules.campaign.transit.state import Order
from rules.campaign.worlds.locations import is_with_ship
from rules.core import NotNow, Refusal, duration, join_words
from rules.systems.starflight.finds import loading_minutes, obstacle
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot, stow

VERBS = {FindKind.LIFEFORMS: "Capture", FindKind.MINERALS: "Mine", FindKind.CURIO: "Take"}


def open_finds(public: PublicState) -> list[tuple[Choice, Lot]]:
    """Return the finds that are waiting to be taken or left, each with its choice."""
    return [(choice, choice.subject.lot) for choice in public.choices if isinstance(choice.subject, Find)]


def describe(lot: Lot) -> str:
    """Return a lot as the object of a sentence. A single curio has no number, so it needs an article."""
    has_article = lot.name.lower().startswith(("a ", "an ", "the "))
    return f"the {lot}" if lot.kind is FindKind.CURIO and lot.units == 1 and not has_article else str(lot)


def _hold_for(public: PublicState, lot: Lot) -> list[Lot] | None:
    """Return the hold for a find, or None. Loot that the vehicle cannot load may go in the packs or the ship."""
    if not obstacle(public.party.ride, lot.kind, lot.unit_tenths):
        return public.party.vehicle.cargo
    if lot.named and lot.tenths <= manifest.POCKET_TENTHS:
        return public.party.packs
    return public.ship.stores if lot.named and is_with_ship(public) else None


def units_that_fit(public: PublicState, lot: Lot) -> int:
    hold = _hold_for(public, lot)
    vehicle = public.party.vehicle
    if hold is vehicle.cargo:
        return min(lot.units, vehicle.free_tenths // lot.unit_tenths)
    return 0 if hold is None else lot.units


def fits(public: PublicState, lot: Lot) -> bool:
    return units_that_fit(public, lot) == lot.units


def will_be_left(play: Play, lot: Lot) -> bool:
    """Return whether a find will be left without asking, because it cannot be taken or the crew's orders say so."""
    return not units_that_fit(play.public, lot) or _order_for(play, lot) is Order.LEAVE


def present(play: Play, lot: Lot, *, is_minor: bool = False) -> None:
    """Ask the crew about a find, unless it cannot be taken or their orders decide. Recaps omit a minor find."""
    max_units = units_that_fit(play.public, lot)
    if not max_units:
        say = play.narrate if is_minor else play.report
        say(why_not_taken(play, lot))
    if lot.named or (max_units and not _follow_orders(play, lot)):
        report_partial_fit(play, lot)
        play.ask(Find(lot))


def report_partial_fit(play: Play, lot: Lot) -> None:
    units = units_that_fit(play.public, lot)
    if 0 < units < lot.units:
        play.report(f"The hold has room for only {lot.part(units)}.")


def _order_for(play: Play, lot: Lot) -> Order:
    orders = play.public.orders
    return orders.for_find(lot.kind, manifest.unit_value(play.public, play.tables, lot) if orders.min_value else None)


def why_not_taken(play: Play, lot: Lot) -> str:
    return f"The {lot.noun} cannot be taken, because {obstacle(play.party.ride, lot.kind, lot.unit_tenths)}."


def _follow_orders(play: Play, lot: Lot) -> bool:
    """Take or leave a find as the crew's orders say. Return False if the orders are to ask."""
    order = _order_for(play, lot)
    if order is Order.TAKE and (units := units_that_fit(play.public, lot)):
        report_partial_fit(play, lot)
        _fight_and_take(play, lot, units, by_gm=False)
    elif order is not Order.ASK:
        play.narrate(f"The party leaves the {lot.noun}, as its standing orders say.")
    return order is not Order.ASK


def follow_new_orders(play: Play) -> None:
    """Apply orders that have just changed to the finds that are already open."""
    for choice, lot in open_finds(play.public):
        if not lot.named and _follow_orders(play, lot):
            play.public.choices.remove(choice)


def _close_finds(play: Play, kind: FindKind | None, limit: int | None = None) -> list[Lot]:
    """Close the open finds of one kind, or of every kind if None, and return their lots. Refuse if none is open."""
    play.require_crew()
    waiting = open_finds(play.public)
    chosen = [(choice, lot) for choice, lot in waiting if kind in (None, lot.kind)][:limit]
    if not chosen:
        others = f" The party has found only {join_words(lot for _, lot in waiting)}." if waiting else ""
        missing = "is no curio" if kind is FindKind.CURIO else f"are no {kind or 'finds'}"
        raise NotNow(f"There {missing} to take or leave.{others}")
    for choice, _ in chosen:
        play.public.choices.remove(choice)
    return [lot for _, lot in chosen]


def leave(play: Play, kind: FindKind | None = None) -> None:
    """Leave the open finds of one kind, or all of them."""
    left: list[Lot] = []
    for lot in _close_finds(play, kind):
        stow(left, lot)
    play.narrate(f"The party leaves {join_words(map(describe, left))} behind.")


def take(play: Play, kind: FindKind, amount: float | None = None) -> None:
    """Take the first open find of one kind. A GM who takes creatures during a fight also decides that fight."""
    choice = play.public.find_choice(Fight)
    if choice and isinstance(choice.subject, Fight) and kind is FindKind.LIFEFORMS and play.actor.is_gm:
        play.public.choices.remove(choice)
        take_amount(play, choice.subject.lot, amount, skip_fight=True)
    else:
        take_amount(play, _close_finds(play, kind, limit=1)[0], amount)


def take_amount(play: Play, lot: Lot, amount: float | None = None, *, skip_fight: bool = False) -> None:
    """Take an amount of a lot, in m³ or items, or by default all that fits."""
    max_units = units_that_fit(play.public, lot)
    if not max_units:
        raise NotNow(f"{why_not_taken(play, lot)} Leave it, or make room with `/cargo drop:`.")
    units = max_units if amount is None else manifest.to_units(amount, lot.kind)
    if not 0 < units <= max_units:
        raise Refusal(f"You can take up to {lot.part(max_units)}. Leave out `amount` to take all that fits.")
    if skip_fight:
        _load_and_report(play, lot.part(units))
    else:
        _fight_and_take(play, lot, units, by_gm=play.actor.is_gm)


def _fight_and_take(play: Play, lot: Lot, units: int, *, by_gm: bool) -> None:
    """Take some units of a lot. For dangerous creatures, the `fights` setting decides what fight comes first."""
    is_dangerous = lot.kind is FindKind.LIFEFORMS and biology.true_species(play, lot.name).dangerous
    if not is_dangerous or (play.settings.fights is Fights.GM and by_gm):
        _load_and_report(play, lot.part(units))
    elif play.settings.fights is Fights.GM:
        play.report(f"The {lot.noun} will not come quietly.")
        play.ask(Fight(lot.part(units), waits=True))
    elif play.settings.fights is Fights.QUICK:
        capture(play, lot, min(units, quick_fights.fight(play, lot)))
    else:
        capture(play, lot, units)


def capture(play: Play, herd: Lot, stunned: int) -> None:
    """Load the stunned creatures of a dangerous herd, and record the capture so that the GM can amend it."""
    if units := min(stunned, units_that_fit(play.public, herd)):
        _load_and_report(play, herd.part(units))
    elif stunned:
        play.report(why_not_taken(play, herd))
    hour = play.party.last_trip.hour if play.party.last_trip else 0
    play.secret.captures = [*play.secret.captures, Capture(play.turn, hour, replace(herd), units)][-MAX_CAPTURES:]
    play.whisper(f"The {herd.name} is a dangerous species. If the capture should have gone differently, amend it.")


def _load_and_report(play: Play, lot: Lot) -> None:
    minutes = load(play, lot)
    time_passing.delay(play, minutes)
    time = f", in {duration(minutes)}" if minutes else ""
    play.report(f"The party {VERBS[lot.kind].lower()}s {describe(lot)}{time}.")


def minutes_to_load(public: PublicState, lot: Lot) -> int:
    factor = ice_travel.mining_time_factor(public) if lot.kind is FindKind.MINERALS else 1
    return loading_minutes(lot, public.settings.rulings) * factor


def load(play: Play, lot: Lot) -> int:
    """Put a lot in its hold, or with negative units take it back out. Return the minutes that this takes."""
    minutes = minutes_to_load(play.public, lot)
    if minutes > loading_minutes(lot, play.settings.rulings) > 0:
        play.narrate("The ground is like iron, and the digging is slow.")
    hold = _hold_for(play.public, lot) if lot.named else play.vehicle.cargo
    assert hold is not None
    stow(hold, lot)
    if play.party.last_trip:
        stow(play.party.last_trip.haul, lot)
    return minutes


def take_only(play: Play, lots: Sequence[Lot]) -> None:
    """Take as much as fits of these open finds, and leave the others."""
    for choice, lot in open_finds(play.public):
        play.public.choices.remove(choice)
        if lot in lots and units_that_fit(play.public, lot):
            take_amount(play, lot)
