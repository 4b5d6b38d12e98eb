"""Answers where the ship, the party and its vehicle are, and what those places are called.

`party.at` and `ship.at` are points on the surface, or None in space. `ship.berth` is the ship's location of any kind.
"""

import re
from collections.abc import Collection

from rules.campaign import PARTY, SHIP, VEHICLE, PublicState
from rules.campaign.going.state import Destination
from rules.campaign.ship.state import InDeepSpace, InJump, InOrbit, InSystem, Landed
from rules.core import HOUR, duration, match_name, number_text
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.grid import Point, same_place


def is_in_orbit(public: PublicState) -> bool:
    return public.world is not None and isinstance(public.ship.berth, InOrbit)


def is_with_ship(public: PublicState) -> bool:
    """Return whether the party is aboard the ship or standing beside it."""
    return public.party.at == public.ship.at and not public.party.trip


def parked_vehicle_point(public: PublicState) -> Point | None:
    parked = public.party.parked
    if parked and public.world and parked.world_id == public.world.id:
        return parked.at
    return None


def is_at_vehicle(public: PublicState) -> bool:
    return same_place(public.party.at, parked_vehicle_point(public)) and not public.party.trip


def destination_point(public: PublicState) -> Point | None:
    """Return the position of the crew's destination, or None unless that is a site on this world."""
    destination = public.destination
    if destination and destination.site and public.world and public.world.id == destination.world_id:
        return public.world.places.get(destination.site)
    return None


def has_reached(public: PublicState, destination: Destination) -> bool:
    """Return whether the party stands at the destination's site, or has landed on its world if it names no site."""
    world = public.world
    if world is None or world.id != destination.world_id or public.party.at is None:
        return False
    if destination.site is None:
        return True
    return not public.party.trip and same_place(public.party.at, world.places.get(destination.site))


def is_heading_elsewhere(public: PublicState) -> bool:
    """Return whether the crew has a destination, but its trip leads neither there nor to its ship or vehicle."""
    trip = public.party.trip
    if trip is None or public.destination is None:
        return False
    useful_stops = (destination_point(public), public.ship.at, parked_vehicle_point(public))
    return not any(same_place(stop, at) for stop in trip.route.stops for at in useful_stops)


def describe_ship_location(public: PublicState) -> str:
    """Return a phrase that completes "The ship is …", such as "in orbit of Dust"."""
    if public.world is None:
        return "waiting for a world"
    world = public.world.name
    match public.ship.berth:
        case Landed(at):
            return f"landed at {at} on {world}"
        case InSystem(au):
            return f"{number_text(au)} AU from {world}"
        case InDeepSpace(light_years):
            return f"in deep space, {number_text(light_years)} LY from {world}"
        case InJump(to, minutes, waited=waited):
            return f"in a jump to {to}, with {duration(minutes - waited)} to go"
    return f"in orbit of {world}"


def current_weather(public: PublicState) -> Weather | None:
    """Return the weather where the party is, or None once the party has stood still for an hour."""
    party = public.party
    if party.trip or public.clock - party.still_since < HOUR:
        return party.weather
    return None


def named_places(public: PublicState) -> dict[str, Point]:
    """Return the places that the party can travel to by name: the known sites, the ship and the parked vehicle."""
    places = public.world.places if public.world else {}
    if public.ship.at:
        places[SHIP] = public.ship.at
    if vehicle_at := parked_vehicle_point(public):
        places[VEHICLE] = vehicle_at
        places.setdefault(public.party.vehicle.name, vehicle_at)
    return places


def all_named_places(public: PublicState) -> dict[str, Point]:
    """Return `named_places`, plus the ship's own name and the party's position, since cards print those too."""
    places = named_places(public)
    for name, at in {public.ship.name: public.ship.at, PARTY: public.party.at}.items():
        if at:
            places.setdefault(name, at)
    return places


def describe_point(public: PublicState, point: Point) -> str:
    """Return a label such as "Ruins (59Nx64W)", or only the coordinates if nothing is at the point."""
    display_names = {SHIP: public.ship.subject, VEHICLE: f"the {public.party.vehicle.name}"}
    for name, at in named_places(public).items():
        if at == point:
            return f"{display_names.get(name, name)} ({point})"
    return str(point)


def match_name_ignoring_the(typed: str, names: Collection[str]) -> str | None:
    """Like `match_name`, but allow a leading "the". `directions.place_named` also allows "to" and "back to"."""
    return match_name(typed, names) or match_name(re.sub(r"(?i)^the ", "", typed), names)
