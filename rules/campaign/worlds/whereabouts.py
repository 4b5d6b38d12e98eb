"""Where the ship, the party and its vehicle are on a world, and what those places are called."""

import re
from collections.abc import Collection

from rules.campaign import PARTY, SHIP, VEHICLE, Public
from rules.campaign.going.state import Destination
from rules.campaign.ship.state import InDeepSpace, InJump, InOrbit, InSystem, Landed
from rules.core import HOUR, duration, figure, matching
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.grid import Point, same_place


def is_in_orbit(public: Public) -> bool:
    """Whether the ship is in orbit of a world."""
    return public.world is not None and isinstance(public.ship.berth, InOrbit)


def is_with_ship(public: Public) -> bool:
    """Whether the party is aboard the ship or standing beside it."""
    return public.party.at == public.ship.at and not public.party.trip


def parked_here(public: Public) -> Point | None:
    """Where the vehicle stands, if it was left on this world."""
    parked = public.party.parked
    if parked and public.world and parked.world_id == public.world.id:
        return parked.at
    return None


def is_at_vehicle(public: Public) -> bool:
    """Whether the party stands beside its parked vehicle."""
    return same_place(public.party.at, parked_here(public)) and not public.party.trip


def destination_here(public: Public) -> Point | None:
    """The site on this world that the crew is making for, if there is one."""
    goal = public.destination
    if goal and goal.site and public.world and public.world.id == goal.world_id:
        return public.world.places.get(goal.site)
    return None


def has_reached(public: Public, destination: Destination) -> bool:
    """Whether the party has landed on that world, or stands at that site."""
    world = public.world
    if world is None or world.id != destination.world_id or public.party.at is None:
        return False
    if destination.site is None:
        return True
    return not public.party.trip and same_place(public.party.at, world.places.get(destination.site))


def is_going_astray(public: Public) -> bool:
    """Whether the trip under way leads neither to the crew's destination nor back to its ship or vehicle."""
    trip = public.party.trip
    if trip is None or public.destination is None:
        return False
    wanted = (destination_here(public), public.ship.at, parked_here(public))
    return not any(same_place(stop, at) for stop in trip.route.stops for at in wanted)


def berth_text(public: Public) -> str:
    """Where the ship is, to follow "is"."""
    if public.world is None:
        return "waiting for a world"
    world = public.world.name
    match public.ship.berth:
        case Landed(at):
            return f"landed at {at} on {world}"
        case InSystem(au):
            return f"{figure(au)} AU from {world}"
        case InDeepSpace(light_years):
            return f"in deep space, {figure(light_years)} LY from {world}"
        case InJump(to, minutes, drilling, waited):
            kind = "spike drill" if drilling else "starfall"
            return f"in a {kind} to {to}, with {duration(minutes - waited)} to go"
    return f"in orbit of {world}"


def weather_in_force(public: Public) -> Weather | None:
    """The weather where the party is, which lapses once it has stood still for an hour."""
    party = public.party
    if party.trip or public.clock - party.still_since < HOUR:
        return party.weather
    return None


def named_places(public: Public) -> dict[str, Point]:
    """What the party can travel to by name."""
    places = public.world.places if public.world else {}
    if public.ship.at:
        places[SHIP] = public.ship.at
    if vehicle_at := parked_here(public):
        places[VEHICLE] = vehicle_at
        places[public.party.vehicle.name] = vehicle_at
    return places


def landmarks(public: Public) -> dict[str, Point]:
    """Every place that a card may have printed, by any name that it gave it."""
    places = named_places(public)
    for name, at in {public.ship.name: public.ship.at, PARTY: public.party.at}.items():
        if at:
            places.setdefault(name, at)
    return places


def place_name(public: Public, point: Point) -> str:
    """A point as a card names it: by what is there, if anything is."""
    own = {SHIP: public.ship.subject, VEHICLE: f"the {public.party.vehicle.name}"}
    for name, at in named_places(public).items():
        if at == point:
            return f"{own.get(name, name)} ({point})"
    return str(point)


def place_among(typed: str, names: Collection[str]) -> str | None:
    """The name that is meant, with or without a `the` before it."""
    return matching(typed, names) or matching(re.sub(r"(?i)^the ", "", typed), names)
