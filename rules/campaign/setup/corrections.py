"""The `/gm set` command, with which a GM corrects positions, conditions, cargo and damage by hand."""

from dataclasses import dataclass, fields
from itertools import chain

from rules.campaign import Play
from rules.campaign.cargo import manifest
from rules.campaign.checks import Needs
from rules.campaign.ice import ice_travel
from rules.campaign.jumps.starfalls import MAX_LIGHT_YEARS
from rules.campaign.party import vehicles
from rules.campaign.party.checks import require_no_trip, require_trip
from rules.campaign.party.state import MAX_BATTERIES
from rules.campaign.setup import configuring
from rules.campaign.ship import repairs
from rules.campaign.ship.checks import require_no_ship_choice
from rules.campaign.ship.state import FAULTS, MAX_HITS, InDeepSpace, InJump, InOrbit, InSystem, Landed
from rules.campaign.worlds import derive
from rules.campaign.worlds.locations import all_named_places, is_in_orbit, is_with_ship
from rules.core import HOUR, NotNow, Refusal, join_words, match_name, option, quoted, read_name
from rules.core.quantities import AU, HOURS, LIGHT_YEARS, MINUTES, MONEY, PERCENT
from rules.systems.starflight import book, conditions
from rules.systems.starflight.directions import read_place
from rules.systems.starflight.finds import mineral_values
from rules.systems.starflight.terms import FindKind, Front, Terrain
from rules.systems.starflight.vehicle import MAX_HIT_POINTS, RESERVE, Lot, stow


@dataclass(frozen=True, slots=True)
class Corrections:
    fuel: int | None = option(None, "Percent in the vehicle's tank.", 0, 100, PERCENT)
    reserve: int | None = option(None, "Percent in the vehicle's reserve tank.", 0, RESERVE, PERCENT)
    hit_points: int | None = option(None, "The vehicle's hit points.", 0, MAX_HIT_POINTS)
    minutes_left: int | None = option(None, "Minutes left of the trip that is under way.", 1, 120_000, MINUTES)
    terrain: Terrain | None = option(None, "The terrain where the party is.")
    weather: Front | None = option(
        None, "The weather where the party is. The temperature decides between rain and snow."
    )
    party_at: str | None = option(None, "Move the party to a site or coordinates.")
    ship_at: str | None = option(None, "Land the ship at a site or coordinates.")
    au: float | None = option(
        None, "Put the ship and party this many AU from the world, or in orbit if 0.", 0, 100_000, AU
    )
    light_years: float | None = option(
        None,
        "Put the ship and party in deep space, this many light years from the world.",
        0,
        MAX_LIGHT_YEARS,
        LIGHT_YEARS,
    )
    recall_vehicle: bool | None = option(None, "Bring a parked vehicle to the party.")
    clock_hours: float | None = option(None, "Game hours since the campaign began.", 0, 1_000_000, HOURS)
    batteries: int | None = option(None, "Large batteries, for a personal teleporter.", 0, MAX_BATTERIES)
    cargo: str | None = option(None, "Something in the hold. Give amount too.")
    amount: float | None = option(None, "How many of that cargo, or how many m³.", 0, 1_000_000)
    mineral: str | None = option(None, "A mineral to price. Give value too.")
    value: int | None = option(None, "What a m³ of that mineral is worth.", 0, 10**9, MONEY)
    damage: str | None = option(None, "A part of the ship. Give hits too.")
    hits: int | None = option(None, "Unrepaired hits on that part.", 0, MAX_HITS)


_PAIRED_OPTIONS = (("cargo", "amount"), ("mineral", "value"), ("damage", "hits"))
_NEEDS_TO_RELOCATE = Needs(require_no_ship_choice, require_no_trip)


def correct(play: Play, new: Corrections) -> None:
    """Apply each correction that was given, and announce them to the players."""
    given = {field.name: value for field in fields(new) if (value := getattr(new, field.name)) is not None}
    for first, second in _PAIRED_OPTIONS:
        if (first in given) != (second in given):
            raise Refusal(f"`{first}` and `{second}` go together. Give both.")
    given |= {name: read_name(value) for name, value in given.items() if type(value) is str}
    _correct_positions(play, new)
    _correct_conditions(play, new)
    _correct_equipment(play, new)
    configuring.announce_changes(play, "The GM corrects the record", given)


def _correct_positions(play: Play, wanted: Corrections) -> None:
    was_with_ship = is_with_ship(play.public)
    is_into_space = wanted.au is not None or wanted.light_years is not None
    if wanted.ship_at or wanted.party_at or wanted.recall_vehicle or is_into_space:
        play.advance_story(_NEEDS_TO_RELOCATE)
        if isinstance(play.ship.berth, InJump) or play.public.world is None:
            raise NotNow("The ship is not at a world. `/world go` puts it in orbit of one.")
    if is_into_space:
        play.party.set_down(None)  # aboard, in space
        if wanted.light_years:
            play.ship.berth = InDeepSpace(wanted.light_years)
        else:
            play.ship.berth = InSystem(wanted.au) if wanted.au else InOrbit()
    if wanted.ship_at:
        play.ship.berth = Landed(read_place(wanted.ship_at, all_named_places(play.public)))
        if was_with_ship or play.party.at is None:
            play.party.set_down(play.ship.at)
    if wanted.party_at:
        if not (play.ship.at or is_in_orbit(play.public)):
            raise Refusal("The ship is far from any surface. Give `ship_at` as well.")
        play.party.set_down(read_place(wanted.party_at, all_named_places(play.public)))
    if wanted.recall_vehicle:
        play.party.parked = None
    vehicles.unload_from_ship(play)


def _correct_conditions(play: Play, wanted: Corrections) -> None:
    if wanted.clock_hours is not None:
        play.public.clock = round(wanted.clock_hours * HOUR)
        play.party.still_since = min(play.party.still_since, play.public.clock)
    if wanted.terrain or wanted.weather:
        warmth = ice_travel.warmth_at(play.public, play.here)
        play.party.terrain = wanted.terrain or play.party.terrain
        play.party.terrain_is_set |= bool(wanted.terrain and not play.party.trip)
        if wanted.weather:
            play.party.weather = conditions.weather_of(play, wanted.weather, warmth)
            play.secret.weather_face = None  # forget the die roll behind the old weather
            play.party.still_since = play.public.clock  # or the new weather would count as out of date
    if wanted.minutes_left is not None:
        require_trip(play.public).minutes_left = wanted.minutes_left


def _correct_equipment(play: Play, wanted: Corrections) -> None:
    vehicle = play.vehicle
    for name in ("fuel", "reserve", "hit_points"):
        if (figure := getattr(wanted, name)) is not None:
            setattr(vehicle, name, figure)
    vehicle.max_hit_points = max(vehicle.max_hit_points, vehicle.hit_points)
    if wanted.batteries is not None:
        play.party.batteries = wanted.batteries
    if wanted.mineral and wanted.value is not None:
        _set_mineral_price(play, wanted.mineral, wanted.value)
    if wanted.cargo and wanted.amount is not None:
        _set_cargo(play, wanted.cargo, wanted.amount)
    if wanted.damage and wanted.hits is not None:
        fault = repairs.fault_named(wanted.damage, FAULTS)
        if fault is None:
            raise Refusal(f"{quoted(wanted.damage)} is not part of a ship. Use {join_words(FAULTS, 'or')}.")
        play.ship.set_fault(fault, wanted.hits)


def _set_mineral_price(play: Play, typed: str, value: int) -> None:
    """Set the campaign's price for a mineral. Also reprice any cargo of that name that has a price of its own."""
    carried = [lot for lot in chain(*manifest.all_holds(play.public)) if match_name(typed, [lot.name])]
    if any(lot.kind is not FindKind.MINERALS or lot.value is not None for lot in carried):
        manifest.reprice(play, typed, value)
    local_minerals = play.public.world.survey.lithosphere if play.public.world else ()
    known = [*mineral_values(play.tables), *play.public.mineral_values, *local_minerals]
    play.public.mineral_values[match_name(typed, known) or read_name(typed)] = value


def _possible_cargo(play: Play) -> dict[str, Lot]:
    """Return a lot (one line of cargo) for each possible cargo by name, using the real lot if it is aboard."""
    species = derive.list_species(play.secret.dossier, play.tables)
    lots = [
        *(Lot(FindKind.MINERALS, name, 1) for name in (*mineral_values(play.tables), *play.public.mineral_values)),
        *(Lot(FindKind.CURIO, row.curio, 1, row.tenths) for row in play.tables[book.CURIOS].rows),
        *(Lot(FindKind.LIFEFORMS, row.species, 1, row.tenths) for row in (*play.tables[book.SPECIES].rows, *species)),
        *play.vehicle.cargo,
    ]
    return {lot.name: lot for lot in lots}


def _set_cargo(play: Play, typed: str, amount: float) -> None:
    lots = _possible_cargo(play)
    name = match_name(typed, lots)
    if name is None:
        raise Refusal(
            f"{quoted(typed)} is not a known mineral, curio or species. "
            "To add a mineral, use the `mineral` and `value` options."
        )
    lot = lots[name]
    units_aboard = lot.units if any(lot is carried for carried in play.vehicle.cargo) else 0
    stow(play.vehicle.cargo, lot.part(manifest.to_units(amount, lot.kind) - units_aboard))
    if play.vehicle.free_tenths < 0:
        raise Refusal("That would overfill the hold. `/vehicle set hold:` makes it bigger.")
