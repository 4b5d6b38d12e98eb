"""Whether the ship is stuck, and where help would take it.

A "stuck" ship cannot go on by itself, and needs a tow to a repair yard, which is a starport of class A to C.
A "marooned" ship is beyond the help of a tow, and has to wait for the GM or for salvagers.
"""

from rules.campaign import Play, PublicState
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import fuel, repairs
from rules.campaign.ship.state import InDeepSpace, InJump, InOrbit, InSystem, Ship, Tow
from rules.campaign.stars import GetStarMap, StarMap
from rules.campaign.worlds.state import YARD_PORTS, light_years_to_hexes
from rules.core import Hex
from rules.systems.spike.drill import Mishap
from rules.systems.traveller.book import Component

_MAX_WORLDS_SEARCHED = 100


def _can_reach_yard(public: PublicState) -> bool:
    """Return whether the ship is at a repair yard, or can fly itself to one on this world."""
    ship = public.ship
    if public.require_world().uwp.starport not in YARD_PORTS or isinstance(ship.berth, InDeepSpace):
        return False
    if isinstance(ship.berth, InOrbit):
        return not ship.disabled
    if isinstance(ship.berth, InSystem):
        return ship.has_thrust and Mishap.NAVIGATION_DOWN not in ship.faults
    return ship.has_thrust or repairs.is_at_yard(public)


def is_stuck(public: PublicState) -> bool:
    """Return whether the ship can neither go on, nor get to the fuel or the repairs that it needs."""
    ship = public.ship
    if public.world is None or isinstance(ship.berth, InJump):
        return False
    if Component.EXPLODE in ship.faults or (ship.fuel_tank and not fuel.max_loads_available(public)):
        return True
    return bool(repairs.crippling_faults(ship) or ship.is_out_of_range) and not _can_reach_yard(public)


def _is_range_limited(public: PublicState) -> bool:
    """Return whether the ship is at a world and jumps only by drill. The other kind of jump, starfall, has no range."""
    is_at_world = public.world is not None and not isinstance(public.ship.berth, InJump)
    return is_at_world and public.settings.jumps is Jumps.DRILL


def _best_range(ship: Ship) -> int:
    """Return how many hexes the ship could jump with an undamaged drive and a full tank."""
    return min(ship.spike_drive, ship.fuel_tank or ship.spike_drive)


def _is_isolated(star_map: StarMap, here: Hex | None, hexes: int) -> bool:
    """Return whether no other known world is within this many hexes."""
    if here is None:  # The world is on no map, so the crew types in the length of each jump.
        return False
    return not any(0 < here.distance(star.hex) <= hexes for star in star_map.stars if star.hex)


def _is_out_of_range(play: Play) -> bool:
    """Return whether damage or a lack of fuel has left the ship unable to reach any other world."""
    ship = play.ship
    if not _is_range_limited(play.public):
        return False
    jump_range = ship.spike_drive_now
    if ship.fuel_tank:
        jump_range = min(jump_range, fuel.max_loads_available(play.public))
    if hexes_adrift := light_years_to_hexes(ship.light_years_adrift):
        return hexes_adrift > jump_range
    return jump_range < _best_range(ship) and _is_isolated(play.stars(), play.world.hex, jump_range)


def tow_to_nearest_yard(public: PublicState, stars: GetStarMap) -> Tow | None:
    """Return a tow to the nearest known repair yard, or None if there is none. A better starport wins a tie."""
    here = public.require_world()
    hexes_adrift = light_years_to_hexes(public.ship.light_years_adrift)
    if here.uwp.starport in YARD_PORTS:
        return Tow(here.id, here.name, hexes_adrift)
    yards = [(hexes, star) for hexes, star in stars().nearest_first(here.hex) if star.uwp.starport in YARD_PORTS]
    if not yards:
        return None
    distance = min(hexes for hexes, _ in yards)
    nearest = [star for hexes, star in yards if hexes == distance]
    yard = min(nearest, key=lambda star: (star.uwp.starport, str(star.hex)))
    return Tow(yard.id, yard.name, distance + hexes_adrift)


def salvage_destination(play: Play) -> Tow:
    """Return a tow to the nearest world that a repaired ship could jump away from, or failing that to this world."""
    here = play.world
    hexes_adrift = light_years_to_hexes(play.ship.light_years_adrift)
    star_map = play.stars()
    jump_range = _best_range(play.ship)
    if _is_range_limited(play.public) and _is_isolated(star_map, here.hex, jump_range):
        for hexes, star in star_map.nearest_first(here.hex)[:_MAX_WORLDS_SEARCHED]:
            if not _is_isolated(star_map, star.hex, jump_range):
                return Tow(star.id, star.name, hexes + hexes_adrift)
    return Tow(here.id, here.name, hexes_adrift)


def can_be_towed(public: PublicState) -> bool:
    return is_stuck(public) and Component.EXPLODE not in public.ship.faults


def why_marooned(play: Play) -> str:
    """Return the reason that the ship is marooned, or an empty string if it is not."""
    ship = play.ship
    if isinstance(ship.berth, InJump):
        return ""
    if Component.EXPLODE in ship.faults:
        return "The ship is a wreck, and no tug will tow it."
    if play.ship.at and play.world.uwp.digit("size") is None:
        return f"The ship cannot take off until the GM gives the size of {play.world.name}, with `/world set uwp:`."
    was_towed_here = _is_range_limited(play.public) and ship.towed_to == play.world.id
    if was_towed_here and _is_isolated(play.stars(), play.world.hex, _best_range(ship)):
        return f"The ship is stranded, because no known world is near enough to {play.world.name} for it to jump to."
    if is_stuck(play.public) and not (ship.tow or repairs.can_patch_crippled_ship(play.public, play.tables)):
        return "The ship is stranded, and the map has no starport of class A, B or C that could send a tug."
    return ""


def update_tow(play: Play, *, is_cut_off: bool) -> None:
    """Store whether the ship is out of range, and where a tow would take it.

    `is_cut_off` says that the ship cannot reach its destination now, but could after a tow and repairs.
    """
    play.ship.is_out_of_range = is_cut_off or _is_out_of_range(play)
    play.ship.tow = tow_to_nearest_yard(play.public, play.stars) if can_be_towed(play.public) else None
