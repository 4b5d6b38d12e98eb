"""Preconditions that refuse a move which the ship cannot make, and the penalties for its faults."""

from rules.campaign import Blocks, PublicState, book, require_no_choice
from rules.campaign.book import Figure
from rules.campaign.crew.duty import crew_aboard
from rules.campaign.ship.state import InDeepSpace, InJump, InOrbit, InSystem, Landed
from rules.campaign.worlds.locations import is_with_ship
from rules.core import NotNow, Tables
from rules.systems.spike.drill import Mishap
from rules.systems.traveller.book import Component

_REPAIR_HINT = "`/ship repair` gets a quote for the work."


def require_no_ship_choice(public: PublicState) -> None:
    require_no_choice(public, Blocks.SHIP)


def require_ready_at(public: PublicState, *allowed: type) -> None:
    """Refuse unless the ship is in one of the allowed kinds of place, such as `InOrbit`, and is able to fly."""
    require_no_ship_choice(public)
    world_name = public.require_world().name
    location = public.ship.berth
    if not isinstance(location, allowed):
        explanations = {
            Landed: f"on the ground on {world_name}, and has to take off first.",
            InOrbit: f"in orbit of {world_name}.",
            InSystem: f"still out in the system, and has to cruise to {world_name} first.",
            InDeepSpace: "in deep space, and can only leave it by jumping.",
            InJump: "in a jump, and has to arrive first.",
        }
        raise NotNow(f"The ship is {explanations[type(location)]}")
    if public.party.lost and public.party.at is None:
        raise NotNow("The ship is lost, and has to find its course again first.")
    if public.ship.disabled:
        raise NotNow(f"The ship cannot fly: {public.ship.disabled}. {_REPAIR_HINT}")


def require_thrust(public: PublicState) -> None:
    if not public.ship.has_thrust:
        raise NotNow(f"The ship cannot fly, because its thrusters are out of action. {_REPAIR_HINT}")


def require_aboard(public: PublicState) -> None:
    """Refuse unless the party is in the ship or standing beside it."""
    if not is_with_ship(public):
        raise NotNow("The party is still on the surface. The ship has to land and pick them up first.")


def require_navigation(public: PublicState) -> None:
    if Mishap.NAVIGATION_DOWN in public.ship.faults:
        raise NotNow(f"Navigation is down, so no course can be plotted. {_REPAIR_HINT}")


def require_star_drive(public: PublicState) -> None:
    if not public.ship.spike_drive_now:  # the star drive's rating, less its hits
        raise NotNow(f"The ship cannot jump, because its drive is out of action. {_REPAIR_HINT}")


def require_crew_at_ship(public: PublicState) -> None:
    """Refuse unless the party is at the ship, or someone has stayed aboard."""
    if not (is_with_ship(public) or crew_aboard(public)):
        raise NotNow("The party is away from the ship, and nobody has stayed aboard who could do that.")


def computers_are_down(public: PublicState) -> bool:
    """Return whether the computers are out, from a jump's mishap or, with the `hardship` setting on, from a hit."""
    faults = public.ship.faults
    return Mishap.COMPUTERS_DOWN in faults or (public.settings.hardship and Component.COMPUTER in faults)


def power_penalty(public: PublicState, tables: Tables) -> int:
    """Return the modifier, zero or negative, that power plant hits give to rolls to take off or to jump by drill."""
    if not public.settings.hardship:
        return 0
    return -public.ship.faults.get(Component.POWER_PLANT, 0) * book.house_figure(tables, Figure.POWER_PLANT_PENALTY)
