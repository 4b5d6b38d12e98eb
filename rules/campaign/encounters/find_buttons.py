"""The buttons that answer a find, which of them to advise, and what happens if nobody answers."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from rules.campaign import (
    Button,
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
from rules.campaign.encounters import finds, quick_fights
from rules.campaign.encounters.state import Find
from rules.campaign.party import time_passing
from rules.campaign.stars import GetStarMap
from rules.core import Refusal, Tables, duration, exact, join_words, percent
from rules.core.quantities import NUMBER, VOLUME
from rules.systems.starflight.finds import obstacle
from rules.systems.starflight.skills import VEHICLE_PILOTING
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot


def _take_typed_amount(play: Play, typed: str, lot: Lot) -> None:
    is_mineral = lot.kind is FindKind.MINERALS
    amount = (VOLUME if is_mineral else NUMBER).read(typed, "The amount", 0, 10**6)
    max_units = finds.units_that_fit(play.public, lot)
    if not 0 < exact(amount) * (10 if is_mineral else 1) <= max_units:
        raise Refusal(f"You can take up to {lot.part(max_units)}.")
    finds.take_amount(play, lot, amount)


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
    for _, lot in finds.open_finds(public):
        units = min(finds.units_that_fit(public, lot), room // lot.unit_tenths)
        more_minutes = finds.minutes_to_load(public, lot.part(units))
        if units > 0 and _is_safe_to_take(public, tables, lot, minutes + more_minutes):
            lots.append(lot)
            minutes += more_minutes
            room -= lot.part(units).tenths
    return lots, minutes


def _haul_to_drop(public: PublicState, tables: Tables, loot: Lot) -> list[Lot]:
    """Return the cheapest haul that could make room for some loot, or nothing if room is not all that is lacking."""
    vehicle = public.party.ride
    if not (vehicle and loot.named) or obstacle(replace(vehicle, cargo=[]), loot.kind, loot.unit_tenths):
        return []
    return manifest.cheapest_haul(public, tables, loot.tenths - vehicle.free_tenths)


def _make_room(play: Play, lot: Lot, dropped: Sequence[Lot]) -> None:
    manifest.take_out([(play.vehicle.cargo, each) for each in dropped])
    play.report(f"The party throws out {join_words(dropped)} to make room.")
    finds.take_amount(play, lot)


def _make_room_buttons(public: PublicState, tables: Tables, loot: Lot) -> Iterator[Button]:
    if dropped := _haul_to_drop(public, tables, loot):
        values = [manifest.lot_value(public, tables, lot) for lot in dropped]
        terms = f"throws out {join_words(dropped)}", manifest.describe_total(public.settings, values)
        is_gain = None not in values and sum(filter(None, values)) < (manifest.lot_value(public, tables, loot) or 0)
        key = f"room{short_hash(terms[0])}"  # An older card's button cannot throw out more than it said.
        move = partial(_make_room, lot=loot, dropped=dropped)
        emphasis = Emphasis.HIGHLIGHT if is_gain else Emphasis.PLAIN
        label = f"Make room for {finds.describe(loot)}"
        yield Button(key, label, move, emphasis, minutes=finds.minutes_to_load(public, loot), terms=terms)


def _take_buttons(public: PublicState, tables: Tables, find: Find) -> Iterator[Button]:
    lot = find.lot
    max_units = finds.units_that_fit(public, lot)
    if not max_units:
        yield from _make_room_buttons(public, tables, lot)
        return
    verb = finds.VERBS[lot.kind]
    minutes = finds.minutes_to_load(public, lot.part(max_units))
    terms = [f"+{duration(minutes)}"] if minutes else []
    if chance := quick_fights.win_chance(public, tables, lot):
        terms.append(f"a fight using {whose_skill(public, tables, VEHICLE_PILOTING)}, {percent(chance)} to win")
    label = f"{verb} {lot.noun if max_units == lot.units else lot.part(max_units)}"
    emphasis = Emphasis.HIGHLIGHT if _is_safe_to_take(public, tables, lot, minutes) else Emphasis.PLAIN
    yield Button("take", label, partial(finds.take_amount, lot=lot), emphasis, minutes=minutes, terms=tuple(terms))
    if max_units > 1:
        is_mineral = lot.kind is FindKind.MINERALS
        field = FormField("Cubic metres" if is_mineral else "How many", hint=f"Up to {lot.part(max_units)}")
        emphasis = Emphasis.PLAIN if is_mineral else Emphasis.SECONDARY
        yield Button("some", f"{verb} some…", partial(_take_typed_amount, lot=lot), emphasis, form=(field,))


def _reduce_herd(play: Play, typed: str, lot: Lot) -> None:
    number = NUMBER.read_whole(typed, "The number met", 0, lot.units)
    play.report(f"On a second look, the party sees {f'only {lot.part(number)}' if number else 'nothing after all'}.")
    if number:
        finds.present(play, lot.part(number))


def _gm_buttons(state: State, find: Find) -> Iterator[GmButton]:
    if find.lot.kind is FindKind.LIFEFORMS:
        field = FormField("Number met", str(find.lot.units))
        yield GmButton("fewer", "Lower the number met", partial(_reduce_herd, lot=find.lot), form=(field,))


def _apply_default(play: Play, find: Find) -> None:
    """Take loot. The players have just been told that it is taken if it fits, so report only what they do not know."""
    lot = find.lot
    if not lot.named:
        return
    if not finds.units_that_fit(play.public, lot):
        play.report(finds.why_not_taken(play, lot))
        return
    minutes = finds.load(play, lot)  # Loot is always a single item.
    time_passing.delay(play, minutes)
    play.report(f"Loading it takes {duration(minutes)}.")


FIND = ChoiceType(Find, _take_buttons, _gm_buttons, _apply_default)


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield one button to leave every open find. Its highlight loses to that of a find that is safe to take."""
    if waiting := finds.open_finds(public):
        label = "Leave all" if len(waiting) > 1 else f"Leave the {waiting[0][1].noun}"
        yield Button("leave", label, finds.leave, Emphasis.HIGHLIGHT, urgency=Urgency.ANSWER)
