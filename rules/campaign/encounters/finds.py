"""Taking or leaving a find: creatures, minerals or a curio (an artifact) that the party has come across.

The crew's standing orders can take or leave a find without asking. They do not apply to loot, which is a `named` lot.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules.campaign import (
    Button,
    Choice,
    ChoiceType,
    Emphasis,
    FormField,
    GmButton,
    Play,
    PublicState,
    State,
    Urgency,
    short_hash,
)
from rules.campaign.cargo import manifest
from rules.campaign.crew.duty import whose_skill
from rules.campaign.encounters import biology, quick_fights
from rules.campaign.encounters.state import MAX_CAPTURES, Capture, Fight, Find
from rules.campaign.ice import ice_travel
from rules.campaign.party import time_passing
from rules.campaign.setup.state import Fights
from rules.campaign.stars import GetStarMap
from rules.campaign.transit.state import Order
from rules.campaign.worlds.locations import is_with_ship
from rules.core import NotNow, Refusal, Tables, duration, exact, join_words, percent
from rules.core.quantities import NUMBER, VOLUME
from rules.systems.starflight.finds import loading_minutes, obstacle
from rules.systems.starflight.skills import VEHICLE_PILOTING
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot, stow

_VERBS = {FindKind.LIFEFORMS: "Capture", FindKind.MINERALS: "Mine", FindKind.CURIO: "Take"}


def open_finds(public: PublicState) -> list[tuple[Choice, Lot]]:
    """Return the finds that are waiting to be taken or left, each with its choice."""
    return [(choice, choice.subject.lot) for choice in public.choices if isinstance(choice.subject, Find)]


def _describe(lot: Lot) -> str:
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


def _units_that_fit(public: PublicState, lot: Lot) -> int:
    hold = _hold_for(public, lot)
    vehicle = public.party.vehicle
    if hold is vehicle.cargo:
        return min(lot.units, vehicle.free_tenths // lot.unit_tenths)
    return 0 if hold is None else lot.units


def fits(public: PublicState, lot: Lot) -> bool:
    return _units_that_fit(public, lot) == lot.units


def will_be_left(play: Play, lot: Lot) -> bool:
    """Return whether a find will be left without asking, because it cannot be taken or the crew's orders say so."""
    return not _units_that_fit(play.public, lot) or _order_for(play, lot) is Order.LEAVE


def present(play: Play, lot: Lot, *, is_minor: bool = False) -> None:
    """Ask the crew about a find, unless it cannot be taken or their orders decide. Recaps omit a minor find."""
    units_that_fit = _units_that_fit(play.public, lot)
    if not units_that_fit:
        say = play.narrate if is_minor else play.report
        say(_why_not_taken(play, lot))
    if lot.named or (units_that_fit and not _follow_orders(play, lot)):
        report_partial_fit(play, lot)
        play.ask(Find(lot))


def report_partial_fit(play: Play, lot: Lot) -> None:
    units = _units_that_fit(play.public, lot)
    if 0 < units < lot.units:
        play.report(f"The hold has room for only {lot.part(units)}.")


def _order_for(play: Play, lot: Lot) -> Order:
    orders = play.public.orders
    return orders.for_find(lot.kind, manifest.unit_value(play.public, play.tables, lot) if orders.min_value else None)


def _why_not_taken(play: Play, lot: Lot) -> str:
    return f"The {lot.noun} cannot be taken, because {obstacle(play.party.ride, lot.kind, lot.unit_tenths)}."


def _follow_orders(play: Play, lot: Lot) -> bool:
    """Take or leave a find as the crew's orders say. Return False if the orders are to ask."""
    order = _order_for(play, lot)
    if order is Order.TAKE and (units := _units_that_fit(play.public, lot)):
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
    play.narrate(f"The party leaves {join_words(map(_describe, left))} behind.")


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
    max_units = _units_that_fit(play.public, lot)
    if not max_units:
        raise NotNow(f"{_why_not_taken(play, lot)} Leave it, or make room with `/cargo drop:`.")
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
    if units := min(stunned, _units_that_fit(play.public, herd)):
        _load_and_report(play, herd.part(units))
    elif stunned:
        play.report(_why_not_taken(play, herd))
    hour = play.party.last_trip.hour if play.party.last_trip else 0
    play.secret.captures = [*play.secret.captures, Capture(play.turn, hour, replace(herd), units)][-MAX_CAPTURES:]
    play.whisper(f"The {herd.name} is a dangerous species. If the capture should have gone differently, amend it.")


def _load_and_report(play: Play, lot: Lot) -> None:
    minutes = load(play, lot)
    time_passing.delay(play, minutes)
    time = f", in {duration(minutes)}" if minutes else ""
    play.report(f"The party {_VERBS[lot.kind].lower()}s {_describe(lot)}{time}.")


def _minutes_to_load(public: PublicState, lot: Lot) -> int:
    factor = ice_travel.mining_time_factor(public) if lot.kind is FindKind.MINERALS else 1
    return loading_minutes(lot, public.settings.rulings) * factor


def load(play: Play, lot: Lot) -> int:
    """Put a lot in its hold, or with negative units take it back out. Return the minutes that this takes."""
    minutes = _minutes_to_load(play.public, lot)
    if minutes > loading_minutes(lot, play.settings.rulings) > 0:
        play.narrate("The ground is like iron, and the digging is slow.")
    hold = _hold_for(play.public, lot) if lot.named else play.vehicle.cargo
    assert hold is not None
    stow(hold, lot)
    if play.party.last_trip:
        stow(play.party.last_trip.haul, lot)
    return minutes


def _take_typed_amount(play: Play, typed: str, lot: Lot) -> None:
    is_mineral = lot.kind is FindKind.MINERALS
    amount = (VOLUME if is_mineral else NUMBER).read(typed, "The amount", 0, 10**6)
    max_units = _units_that_fit(play.public, lot)
    if not 0 < exact(amount) * (10 if is_mineral else 1) <= max_units:
        raise Refusal(f"You can take up to {lot.part(max_units)}.")
    take_amount(play, lot, amount)


def _is_safe_to_take(public: PublicState, tables: Tables, lot: Lot, minutes: int) -> bool:
    """Return whether taking a find risks neither a fight nor running out of fuel or supplies. Loot is always safe."""
    if lot.named:
        return True
    if lot.kind is FindKind.LIFEFORMS and (lot.name not in public.lore or public.lore[lot.name].dangerous):
        return False
    return time_passing.can_spare_time(public, tables, minutes)


def worth_taking(public: PublicState, tables: Tables) -> tuple[list[Lot], int]:
    """Return the open finds that are safe to take together, and at most how many minutes that would take."""
    lots = []
    minutes = 0
    room = public.party.vehicle.free_tenths
    for _, lot in open_finds(public):
        units = min(_units_that_fit(public, lot), room // lot.unit_tenths)
        more_minutes = _minutes_to_load(public, lot.part(units))
        if units > 0 and _is_safe_to_take(public, tables, lot, minutes + more_minutes):
            lots.append(lot)
            minutes += more_minutes
            room -= lot.part(units).tenths
    return lots, minutes


def take_only(play: Play, lots: Sequence[Lot]) -> None:
    """Take as much as fits of these open finds, and leave the others."""
    for choice, lot in open_finds(play.public):
        play.public.choices.remove(choice)
        if lot in lots and _units_that_fit(play.public, lot):
            take_amount(play, lot)


def _haul_to_drop(public: PublicState, tables: Tables, loot: Lot) -> list[Lot]:
    """Return the cheapest haul that could make room for some loot, or nothing if room is not all that is lacking."""
    vehicle = public.party.ride
    if not (vehicle and loot.named) or obstacle(replace(vehicle, cargo=[]), loot.kind, loot.unit_tenths):
        return []
    return manifest.cheapest_haul(public, tables, loot.tenths - vehicle.free_tenths)


def _make_room(play: Play, lot: Lot, dropped: Sequence[Lot]) -> None:
    manifest.take_out([(play.vehicle.cargo, each) for each in dropped])
    play.report(f"The party throws out {join_words(dropped)} to make room.")
    take_amount(play, lot)


def _make_room_buttons(public: PublicState, tables: Tables, loot: Lot) -> Iterator[Button]:
    if dropped := _haul_to_drop(public, tables, loot):
        values = [manifest.lot_value(public, tables, lot) for lot in dropped]
        terms = f"throws out {join_words(dropped)}", manifest.describe_total(public.settings, values)
        is_gain = None not in values and sum(filter(None, values)) < (manifest.lot_value(public, tables, loot) or 0)
        key = f"room{short_hash(terms[0])}"  # An older card's button cannot throw out more than it said.
        move = partial(_make_room, lot=loot, dropped=dropped)
        emphasis = Emphasis.HIGHLIGHT if is_gain else Emphasis.PLAIN
        yield Button(
            key, f"Make room for {_describe(loot)}", move, emphasis, minutes=_minutes_to_load(public, loot), terms=terms
        )


def _take_buttons(public: PublicState, tables: Tables, find: Find) -> Iterator[Button]:
    lot = find.lot
    max_units = _units_that_fit(public, lot)
    if not max_units:
        yield from _make_room_buttons(public, tables, lot)
        return
    verb = _VERBS[lot.kind]
    minutes = _minutes_to_load(public, lot.part(max_units))
    terms = [f"+{duration(minutes)}"] if minutes else []
    if chance := quick_fights.win_chance(public, tables, lot):
        terms.append(f"a fight using {whose_skill(public, tables, VEHICLE_PILOTING)}, {percent(chance)} to win")
    label = f"{verb} {lot.noun if max_units == lot.units else lot.part(max_units)}"
    emphasis = Emphasis.HIGHLIGHT if _is_safe_to_take(public, tables, lot, minutes) else Emphasis.PLAIN
    yield Button("take", label, partial(take_amount, lot=lot), emphasis, minutes=minutes, terms=tuple(terms))
    if max_units > 1:
        is_mineral = lot.kind is FindKind.MINERALS
        field = FormField("Cubic metres" if is_mineral else "How many", hint=f"Up to {lot.part(max_units)}")
        emphasis = Emphasis.PLAIN if is_mineral else Emphasis.SECONDARY
        yield Button("some", f"{verb} some…", partial(_take_typed_amount, lot=lot), emphasis, form=(field,))


def _reduce_herd(play: Play, typed: str, lot: Lot) -> None:
    number = NUMBER.read_whole(typed, "The number met", 0, lot.units)
    play.report(f"On a second look, the party sees {f'only {lot.part(number)}' if number else 'nothing after all'}.")
    if number:
        present(play, lot.part(number))


def _gm_buttons(state: State, find: Find) -> Iterator[GmButton]:
    if find.lot.kind is FindKind.LIFEFORMS:
        field = FormField("Number met", str(find.lot.units))
        yield GmButton("fewer", "Lower the number met", partial(_reduce_herd, lot=find.lot), form=(field,))


def _apply_default(play: Play, find: Find) -> None:
    """Take loot. The players have just been told that it is taken if it fits, so report only what they do not know."""
    lot = find.lot
    if not lot.named:
        return
    if not _units_that_fit(play.public, lot):
        play.report(_why_not_taken(play, lot))
        return
    minutes = load(play, lot)  # Loot is always a single item.
    time_passing.delay(play, minutes)
    play.report(f"Loading it takes {duration(minutes)}.")


FIND = ChoiceType(Find, _take_buttons, _gm_buttons, _apply_default)


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield one button to leave every open find. Its highlight loses to that of a find that is safe to take."""
    if waiting := open_finds(public):
        label = "Leave all" if len(waiting) > 1 else f"Leave the {waiting[0][1].noun}"
        yield Button("leave", label, leave, Emphasis.HIGHLIGHT, urgency=Urgency.ANSWER)
