"""Leaving, boarding, servicing and damaging the party's vehicle. `party.ride` is the vehicle, or None on foot."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign import NO_CHOICE_OPEN, Button, Emphasis, Needs, Play, PublicState, State
from rules.campaign.book import Figure
from rules.campaign.party.checks import require_no_trip
from rules.campaign.party.state import Parked
from rules.campaign.stars import GetStarMap
from rules.campaign.worlds.locations import is_at_vehicle, is_with_ship, parked_vehicle_point
from rules.core import NotNow, Tables, join_words
from rules.systems.starflight.terms import Mode
from rules.systems.starflight.vehicle import RESERVE, Vehicle, stow

UNLOADED = "unloaded"


def _require_in_vehicle(public: PublicState) -> None:
    at = public.require_ground()
    if public.party.ride is None:
        raise NotNow(f"The party is already on foot at {at}.")


def _require_vehicle_here(public: PublicState) -> None:
    parked = public.party.parked
    name = public.party.vehicle.name
    if parked is None:
        raise NotNow(
            f"The party is already in the {name}." if public.party.ride else "The party has no vehicle to board."
        )
    if parked.at is None:
        raise NotNow(f"The {name} is aboard the ship, in orbit.")
    if not is_at_vehicle(public):
        hint = (
            "`/transit start to:vehicle` goes back to it"
            if parked_vehicle_point(public)
            else "Land beside it to fetch it"
        )
        raise NotNow(f"The {name} is at {parked.at} on {parked.world_name}. {hint}.")


_WALK_NEEDS = Needs(require_no_trip, _require_in_vehicle)
_BOARD_NEEDS = Needs(require_no_trip, _require_vehicle_here)


def walk(play: Play) -> None:
    play.advance_story(_WALK_NEEDS)
    play.report(f"The party gets out at {play.here}.")
    park(play)


def park(play: Play) -> None:
    play.party.parked = Parked(play.world.id, play.world.name, play.party.at)
    play.report(f"The {play.vehicle.name} is left {'parked, with its cargo' if play.party.at else 'aboard the ship'}.")


def unload_from_ship(play: Play) -> None:
    """Deal with a vehicle left aboard in orbit. A party at the ship gets back in. If not, it is parked by the ship."""
    parked = play.party.parked
    if parked and parked.at is None:
        play.party.parked = None if is_with_ship(play.public) else replace(parked, at=play.ship.at)


def board(play: Play) -> None:
    """Board the vehicle, as a move of its own."""
    play.advance_story(_BOARD_NEEDS)
    embark(play)


def embark(play: Play) -> None:
    """Board the parked vehicle as part of a move. Refuse if it is somewhere else."""
    _require_vehicle_here(play.public)
    play.party.parked = None
    play.report(f"The party boards the {play.vehicle.name}.")
    _empty_fuel_cans(play)


def _empty_fuel_cans(play: Play) -> None:
    if percent_of_tank := play.party.fuel_cans:
        play.vehicle.fuel = min(100, play.vehicle.fuel + percent_of_tank)
        play.party.fuel_cans = 0
        play.report("The party empties its cans of fuel into the tank.")


def _can_carry_fuel(public: PublicState) -> bool:
    is_away = parked_vehicle_point(public) and not is_at_vehicle(public)
    return bool(is_away and is_with_ship(public) and public.party.vehicle.fuel < 100 and not public.party.fuel_cans)


def service_due(public: PublicState) -> list[str]:
    """Return what the ship could do for the vehicle now, in words that follow "The vehicle is"."""
    vehicle = public.party.vehicle
    if not is_with_ship(public) or vehicle.kind is Mode.FOOT or not (public.party.ride or is_at_vehicle(public)):
        return []
    tasks = {
        "refuelled": vehicle.fuel < 100 or vehicle.reserve < RESERVE,
        "repaired": vehicle.hit_points < vehicle.max_hit_points or vehicle.engine_damage,
        UNLOADED: any(lot.given_by is None for lot in vehicle.cargo),
    }
    return [task for task, is_needed in tasks.items() if is_needed]


def service(play: Play) -> None:
    """Refuel, repair and unload the vehicle at the ship. Or fill, or empty, cans of fuel for a distant vehicle."""
    play.require_crew()
    name = play.vehicle.name
    if _can_carry_fuel(play.public):
        play.party.fuel_cans = min(100, play.house_figure(Figure.FUEL_CARRIED_PERCENT))
        play.report(f"The party fills cans with {play.party.fuel_cans}% of a tank of fuel, to carry to the {name}.")
    elif tasks := service_due(play.public):
        _restore_and_unload(play)
        play.report(f"The {name} is {join_words(tasks)}.")
    elif play.party.fuel_cans and is_at_vehicle(play.public):
        _empty_fuel_cans(play)
    elif is_with_ship(play.public):
        is_here = play.party.ride or is_at_vehicle(play.public)
        raise NotNow(f"The {name} {'needs no fuel, repair or unloading' if is_here else 'is not here'}.")
    else:
        raise NotNow("The party has to be at the ship for that. From there, walkers can carry fuel out to the vehicle.")


def restore(vehicle: Vehicle) -> None:
    vehicle.fuel = 100
    vehicle.reserve = RESERVE
    vehicle.hit_points = vehicle.max_hit_points
    vehicle.engine_damage = 0


def _restore_and_unload(play: Play) -> None:
    vehicle = play.vehicle
    restore(vehicle)
    for lot in vehicle.cargo:
        if lot.given_by is None:  # An adventure's goods stay, since they may be wanted wherever the party goes.
            stow(play.ship.stores, lot)
    vehicle.cargo = [lot for lot in vehicle.cargo if lot.given_by is not None]


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the buttons to service, board or leave the vehicle."""
    name = public.party.vehicle.name
    if public.party.at and NO_CHOICE_OPEN.are_met(public):
        if service_due(public):
            yield Button("service", f"Service the {name}", service)
        if _can_carry_fuel(public):
            yield Button("cans", f"Carry fuel to the {name}", service)
    if _BOARD_NEEDS.are_met(public):
        yield Button("board", f"Board the {name}", board)
    if _WALK_NEEDS.are_met(public):
        is_needed = public.party.vehicle.trouble or public.party.lost
        yield Button("walk", "Walk", walk, Emphasis.PLAIN if is_needed else Emphasis.SECONDARY)


def after_undo(state: State, played: State, setup: State) -> None:
    """Fit the damage and cargo of `played`, the state being undone to, to a vehicle that the GM may have edited."""
    played_vehicle = played.public.party.vehicle
    vehicle = state.public.party.vehicle
    # Bring back an earlier kind of vehicle if a trip was under way in it, or if play has since destroyed it.
    if played_vehicle.kind is not vehicle.kind and (played.public.party.trip or vehicle.kind is Mode.FOOT):
        state.public.party.vehicle = played_vehicle
        return
    damage = played_vehicle.max_hit_points - played_vehicle.hit_points
    vehicle.hit_points = max(0, vehicle.max_hit_points - damage)
    vehicle.hold_tenths = max(vehicle.hold_tenths, played_vehicle.hold_tenths - played_vehicle.free_tenths)


def apply_damage(play: Play, damage: int) -> None:
    """Damage the vehicle. If the party is on foot, only tell the GM, since the amount is on a vehicle's scale."""
    if play.party.ride:
        play.vehicle.hurt(damage)
        if play.party.last_trip:
            play.party.last_trip.hour_damage += damage
    elif damage:
        play.whisper(f"That would be {damage} damage to a vehicle. The party is on foot, so you decide what it does.")
