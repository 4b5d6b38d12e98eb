"""The party's vehicle: leaving it, boarding it, servicing it and describing it."""

from collections.abc import Iterator
from dataclasses import replace

from rules.campaign import Button, Emphasis, Play, Public, can_move_on
from rules.campaign.book import Figure
from rules.campaign.party.checks import require_bearings, require_mobile, require_standing
from rules.campaign.party.state import Parked
from rules.core import NotNow, Tables, listing
from rules.systems.starflight.terms import Mode
from rules.systems.starflight.vehicle import RESERVE, stow


def walk(play: Play) -> None:
    """Get out and go on foot."""
    play.move_on(require_standing)
    if play.party.ride is None:
        raise NotNow(f"The party is already on foot at {play.here}.")
    play.report(f"The party gets out at {play.here}.")
    park(play)


def park(play: Play) -> None:
    """Leave the vehicle where the party is."""
    play.party.parked = Parked(play.world.id, play.world.name, play.party.at)
    play.report(f"The {play.vehicle.name} is left {'parked, with its cargo' if play.party.at else 'aboard the ship'}.")


def reunite(play: Play) -> None:
    """A vehicle left aboard in orbit goes where the ship does, and is the party's again once they are back."""
    parked = play.party.parked
    if parked and parked.at is None:
        play.party.parked = None if play.public.with_ship else replace(parked, at=play.public.ship_at)


def can_board(public: Public) -> bool:
    """Two spots that cards print alike are one place."""
    return public.party.at is not None and str(public.parked_here) == str(public.party.at) and not public.party.trip


def board(play: Play) -> None:
    """Get back into the vehicle."""
    play.move_on(require_standing)
    embark(play)


def embark(play: Play) -> None:
    """Board the parked vehicle, or say where it is."""
    parked = play.party.parked
    if parked is None:
        raise NotNow("The party is already aboard." if play.party.ride else "The party has no vehicle to board.")
    if not can_board(play.public):
        way = "`/transit start to:vehicle` goes back to it" if play.public.parked_here else "land beside it to fetch it"
        where = f"at {parked.at} on {parked.world_name}: {way}" if parked.at else "aboard the ship, in orbit"
        raise NotNow(f"The {play.vehicle.name} is {where}.")
    play.party.parked = None
    play.report(f"The party boards the {play.vehicle.name}.")
    _pour(play)


def _pour(play: Play) -> None:
    if cans := play.party.fuel_cans:
        play.vehicle.fuel = min(100, play.vehicle.fuel + cans)
        play.party.fuel_cans = 0
        play.report("The fuel that they have carried goes into the tank.")


def _can_carry_fuel(public: Public) -> bool:
    is_away = public.parked_here and not can_board(public)
    return bool(is_away and public.with_ship and public.party.vehicle.fuel < 100 and not public.party.fuel_cans)


def service_due(public: Public) -> list[str]:
    """What the ship could do for the vehicle now."""
    vehicle = public.party.vehicle
    if not public.with_ship or vehicle.kind is Mode.FOOT or not (public.party.ride or can_board(public)):
        return []
    needs = {
        "refuelled": vehicle.fuel < 100 or vehicle.reserve < RESERVE,
        "mended": vehicle.hit_points < vehicle.max_hit_points or vehicle.engine_damage,
        "unloaded": vehicle.cargo,
    }
    return [job for job, needed in needs.items() if needed]


def service(play: Play) -> None:
    """Refuel, mend and unload the vehicle at the ship."""
    play.require_crew()
    vehicle = play.vehicle
    jobs = service_due(play.public)
    if _can_carry_fuel(play.public):
        play.party.fuel_cans = min(100, play.house(Figure.FUEL_CARRIED_PERCENT))
        play.report(f"The party shoulders {play.party.fuel_cans}% of a tank, to carry out to the {vehicle.name}.")
        return
    if not jobs and play.party.fuel_cans and can_board(play.public):
        _pour(play)
        return
    if not jobs:
        if play.public.with_ship:
            raise NotNow(f"The {vehicle.name} needs nothing that the ship can give it here.")
        raise NotNow("The party has to be at the ship for that. From there, walkers can carry fuel out to the vehicle.")
    for lot in vehicle.cargo:
        stow(play.ship.stores, lot)
    vehicle.fuel = 100
    vehicle.reserve = RESERVE
    vehicle.cargo = []
    vehicle.hit_points = vehicle.max_hit_points
    vehicle.engine_damage = 0
    play.report(f"The {vehicle.name} is {listing(jobs)}.")


def buttons(public: Public, tables: Tables) -> Iterator[Button]:
    """Servicing, boarding and leaving the vehicle."""
    if not can_move_on(public, require_standing, Public.require_ground):
        return
    if service_due(public):
        yield Button("service", f"Service the {public.party.vehicle.name}", service)
    if _can_carry_fuel(public):
        yield Button("cans", f"Carry fuel to the {public.party.vehicle.name}", service, Emphasis.MAIN)
    if can_board(public):
        yield Button("board", "Board", board)
    elif public.party.ride:
        can_drive = can_move_on(public, require_mobile, require_bearings)
        yield Button("walk", "Walk", walk, Emphasis.SPARE if can_drive else Emphasis.PLAIN)
