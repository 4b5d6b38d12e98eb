"""The party between trips: walking, boarding, waiting and seeing to the vehicle."""

from dataclasses import replace

from rules.expedition.play import NotNow, Play
from rules.expedition.state.campaign import Public
from rules.expedition.state.party import Parked
from rules.expedition.state.ship import InJump
from rules.figures import HOUR, clock, duration
from rules.refusal import Refusal
from rules.starflight.terms import Mode
from rules.starflight.vehicle import RESERVE, stow
from rules.text import listing

MARCH_MINUTES, CAMP_MINUTES = 8 * HOUR, 16 * HOUR


def walk(play: Play) -> None:
    play.move_on()
    play.require_standing()
    if play.public.ride is None:
        raise NotNow(f"The party is already on foot at {play.here}. Set out with `/transit start`.")
    play.report(f"The party gets out at {play.here}.")
    park(play)


def park(play: Play) -> None:
    play.party.parked = Parked(play.world.id, play.world.name, play.party.at)
    play.report(f"The {play.vehicle.name} is left {'parked, with its cargo' if play.party.at else 'aboard the ship'}.")


def reunite(play: Play) -> None:
    """A vehicle left aboard in orbit goes where the ship does, and is the party's again once they are back."""
    parked = play.party.parked
    if parked and parked.at is None:
        play.party.parked = None if play.public.with_ship else replace(parked, at=play.public.ship_at)


def can_board(public: Public) -> bool:
    """Two spots that cards print alike are one place."""
    return public.party.at is not None and str(public.parked_here) == str(public.party.at) and not public.trip


def board(play: Play) -> None:
    play.move_on()
    play.require_standing()
    embark(play)


def embark(play: Play) -> None:
    parked = play.party.parked
    if parked is None:
        raise NotNow("The party is already aboard." if play.public.ride else "The party has no vehicle to board.")
    if not can_board(play.public):
        way = "`/transit start to:vehicle` goes back to it" if play.public.parked_here else "land beside it to fetch it"
        where = f"at {parked.at} on {parked.world_name}: {way}" if parked.at else "aboard the ship, in orbit"
        raise NotNow(f"The {play.vehicle.name} is {where}.")
    play.party.parked = None
    play.report(f"The party boards the {play.vehicle.name}.")


def wait(play: Play, minutes: int) -> None:
    play.require_advance()
    play.move_on()
    play.require_standing()
    if minutes < 1:
        raise Refusal("Wait at least a minute, like `/wait hours:0.5`.")
    if isinstance(jump := play.ship.berth, InJump):
        if minutes > jump.minutes - jump.waited:
            raise NotNow(
                f"The jump has only {duration(jump.minutes - jump.waited)} to go. `/jump arrive` passes all of it."
            )
        play.ship.berth = replace(jump, waited=jump.waited + minutes)
    play.public.clock += minutes
    play.party.sighting = None
    play.report(f"The party waits {duration(minutes)}. It is now {clock(play.public.clock)}.")


def camp_if_weary(play: Play) -> None:
    if play.party.marched_minutes >= MARCH_MINUTES:
        play.party.marched_minutes = 0
        play.public.clock += CAMP_MINUTES
        play.party.still_since = play.public.clock
        play.report(f"After eight hours on the march, the party camps for {duration(CAMP_MINUTES)}.")


def service_due(public: Public) -> list[str]:
    """What the ship could do for the vehicle now."""
    vehicle = public.vehicle
    if not public.with_ship or vehicle.kind is Mode.FOOT or not (public.ride or can_board(public)):
        return []
    needs = {
        "refuelled": vehicle.fuel < 100 or vehicle.reserve < RESERVE,
        "mended": vehicle.hit_points < vehicle.max_hit_points or vehicle.engine_damage,
        "unloaded": vehicle.cargo,
    }
    return [job for job, needed in needs.items() if needed]


def service(play: Play) -> None:
    play.require_crew()
    vehicle, jobs = play.vehicle, service_due(play.public)
    if not jobs:
        if play.public.with_ship and play.public.ride:
            raise NotNow(f"The {vehicle.name} is already full of fuel, sound and empty.")
        raise NotNow("The party and a vehicle have to be at the ship for that. `/transit start to:ship` goes there.")
    for lot in vehicle.cargo:
        stow(play.ship.stores, lot)
    vehicle.fuel, vehicle.reserve, vehicle.cargo = 100, RESERVE, []
    vehicle.hit_points, vehicle.engine_damage = vehicle.max_hit_points, 0
    play.report(f"The {vehicle.name} is {listing(jobs)}.")
