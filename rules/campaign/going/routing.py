"""Find the quickest and the safest route to another star system, with exact times, costs and odds.

A route is either a chain of drills, which are short jumps, or one starfall, which is a jump of any length.
Fuel is counted in loads. A navigator who "takes 10" on a starfall uses 10 in place of the d20 roll.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.campaign import Play, PublicState
from rules.campaign.crew.state import Health
from rules.campaign.going.jump_routes import Leg, Route
from rules.campaign.going.search import DEFAULT_WORK, RouteSearch, explain_no_route
from rules.campaign.going.ship_profile import (
    JumpOdds,
    PrepStep,
    ShipProfile,
    Start,
    ship_profile_of,
    with_crew_in_space,
)
from rules.campaign.jumps import jumping, starfalls
from rules.campaign.navigation import courses, cruises
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import fuel
from rules.campaign.ship.state import InJump, InOrbit
from rules.campaign.stars import Star, StarMap, star_of
from rules.campaign.worlds.state import Chart, TravelZone, light_years_to_hexes
from rules.core import Refusal, Tables
from rules.systems.navigate.starfall import WORST_MISS_IN_SYSTEM, furthest_au

_MAX_SLOWDOWN = 2  # the safest route may take this many times as long as the quickest


@dataclass(frozen=True, slots=True)
class FoundRoutes:
    start: Star
    safest: Route
    quickest: Route
    max_minutes: int  # the time limit that the safest route was searched under
    strands: bool  # the ship would arrive without enough fuel to reach another fuel stop


def _starfall_routes(ship: ShipProfile, start: Start, goal: Star, odds: JumpOdds, reserve: int) -> Iterator[Route]:
    """Yield a route of one starfall for each preparation that would leave `reserve` loads on arrival."""
    assert start.star.hex and goal.hex
    hexes = start.star.hex.distance(goal.hex) + start.drift
    purchases = [ship.buy_fuel(source, stop, ship.fuel, 0) for source, stop in ship.fuel_stops(start)]
    for preparation in (ship.without_refuelling(start), *(purchase for purchase in purchases if purchase.loads)):
        if preparation and (not ship.tank or ship.fuel + preparation.loads > reserve):
            yield Route((Leg(preparation, goal, hexes, odds, is_starfall=True),))


def _count_red_stops(route: Route) -> int:
    return sum(leg.to.zone is TravelZone.RED for leg in route.legs[:-1])


@lru_cache(maxsize=512)
def _search(
    star_map: StarMap, ship: ShipProfile, start: Start, goal: Star, starfall: JumpOdds | None, limit: int, work: int
) -> FoundRoutes | str:
    """Return the routes, or the reason why there are none. The reason is not raised, so that it is cached too."""
    search = RouteSearch(star_map, ship, start, goal, work)
    loads_to_leave = search.loads_to_leave_goal()
    if starfall and loads_to_leave != 0:  # a starfall burns one load, however far it goes
        loads_to_leave = 1
    for reserve in (loads_to_leave, 0) if loads_to_leave else (0,):  # strand the ship only as a last resort
        routes = list(_starfall_routes(ship, start, goal, starfall, reserve)) if starfall else []
        if drill_route := search.best(reserve):
            routes.append(drill_route)
        if routes:
            break
    else:
        return explain_no_route(star_map, ship, start, goal)
    quickest = min(routes, key=lambda route: (_count_red_stops(route), route.minutes, -route.chance))
    max_minutes = limit if limit >= quickest.minutes else _MAX_SLOWDOWN * quickest.minutes
    if quickest.chance < 1 and (drill_route := search.best(reserve, max_minutes)):
        routes.append(drill_route)
    in_time = [route for route in routes if route.minutes <= max_minutes]
    safest = min(in_time, key=lambda route: (_count_red_stops(route), -route.chance, route.minutes))
    if (safest.minutes, safest.chance) == (quickest.minutes, quickest.chance):
        safest = quickest
    return FoundRoutes(start.star, safest, quickest, max_minutes, strands=reserve != loads_to_leave)


def _starfall_odds(public: PublicState, tables: Tables, start: Start, goal: Star, minutes: int = 0) -> JumpOdds | None:
    """Return the odds of a starfall made `minutes` from now, taking 10 if that is safe, or None if none can be made."""
    if public.settings.jumps is Jumps.DRILL or not public.ship.spike_drive_now:
        return None
    assert start.star.hex and goal.hex
    light_years = jumping.light_years_to(public, start.star.hex.distance(goal.hex))
    in_space = with_crew_in_space(public, tables, minutes)
    difficulty = starfalls.usual_dc(in_space, tables, start.star.id, goal.id, light_years)
    jump_minutes, chance = starfalls.odds(in_space, tables, difficulty)
    rolled = JumpOdds(jump_minutes, chance, cruises.minutes_to_allow(in_space, tables, furthest_au(0)))
    margin = 10 + courses.navigator_scores(in_space, tables).bonus - difficulty
    if margin < -WORST_MISS_IN_SYSTEM:
        return rolled
    cruise_minutes = cruises.minutes_to_allow(in_space, tables, furthest_au(margin))
    return JumpOdds(jump_minutes, 1, cruise_minutes, rolled if margin < 0 else None)


def _adjust_for_healing(public: PublicState, tables: Tables, start: Start, route: Route) -> Route:
    """Return the route with each roll's odds as they will be when it is made, since wounds heal on the way."""
    legs = []
    minutes = 0
    star = start.star
    for leg in route.legs:
        chance = 1.0
        for step in leg.preparation.steps:
            chance *= ship_profile_of(public, tables, minutes).chance_of(step, star)
            minutes += leg.preparation.minutes if step is PrepStep.REFUEL else 0
        if leg.is_starfall:
            jump = _starfall_odds(public, tables, start, leg.to, minutes) or leg.jump
        else:
            jump = ship_profile_of(public, tables, minutes).drills[leg.hexes - 1]
        legs.append(leg._replace(preparation=leg.preparation._replace(chance=chance), jump=jump))
        minutes += jump.minutes
        star = leg.to
    return Route(tuple(legs))


def _stored_time_limit(public: PublicState, start: Start, goal: Star) -> int:
    """Return the time limit for the safest route that the previous leg stored, or 0 if it does not apply here."""
    destination = public.destination
    allowance = destination.allowance if destination and destination.world_id == goal.id else None
    if allowance and (allowance.world_id, allowance.drive) == (start.star.id, public.ship.spike_drive_now):
        return allowance.minutes
    return 0


def routes_between(
    public: PublicState,
    tables: Tables,
    stars: StarMap,
    start: Start,
    goal: Star,
    work: int = DEFAULT_WORK,
    within: int = 0,
) -> FoundRoutes:
    """Return the routes between two systems, or refuse. `within`, unless 0, limits the safest route's minutes."""
    starfall = _starfall_odds(public, tables, start, goal)
    limit = within or _stored_time_limit(public, start, goal)
    routes = _search(stars, ship_profile_of(public, tables), start, goal, starfall, limit, work)
    if isinstance(routes, str):
        raise Refusal(f"The ship cannot reach {goal.name}. {routes}")
    if all(member.health is Health.FIT for member in public.crew.members):
        return routes
    safest = _adjust_for_healing(public, tables, start, routes.safest)
    quickest = _adjust_for_healing(public, tables, start, routes.quickest)
    return replace(routes, safest=quickest if quickest.chance >= safest.chance else safest, quickest=quickest)


def route_start(public: PublicState, star_map: StarMap) -> Start | None:
    """Return where a route would begin: at the ship, or at the end of its jump. Return None if that is off the map."""
    ship = public.ship
    if isinstance(ship.berth, InJump):
        star = star_map.by_id.get(ship.berth.to_id or 0)  # no world has the id 0
        return Start(star) if star else None
    world = public.require_world()
    if not world.hex:
        return None
    source = fuel.source_to_try(public) if ship.at else None
    return Start(star_of(world), light_years_to_hexes(ship.light_years_adrift), ship.at is not None, source)


def needs_jump(start: Start, goal: Star) -> bool:
    return bool(start.drift) or start.star.hex != goal.hex


def find_routes(
    public: PublicState, tables: Tables, star_map: StarMap, world_id: int, within: int = 0
) -> FoundRoutes | None:
    """Return the ship's routes to a world, or refuse. Return None if the world is in this system or off the map."""
    start = route_start(public, star_map)
    goal = star_map.by_id.get(world_id)
    if start is None or goal is None or not needs_jump(start, goal):
        return None
    return routes_between(public, tables, star_map, start, goal, within=within)


def with_ship_repaired(public: PublicState) -> PublicState:
    """Return a copy of the state with the ship repaired, refuelled and in orbit, and with no destination."""
    ship = replace(public.ship, berth=InOrbit(), faults={}, loads_burned=0)
    return replace(public, ship=ship, destination=None)


def routes_if_repaired(play: Play, start: Chart, goal: Chart) -> FoundRoutes | None:
    """Return the routes between two worlds for a repaired, refuelled ship, or refuse. Return None within a system."""
    hexes = start.hexes_to(goal)
    if hexes is None:
        raise Refusal(f"{start.name} and {goal.name} are not on the same star map.")
    if not hexes:
        return None
    star_map = play.atlas.stars(start.sector).with_stars(star_of(start), star_of(goal))
    tables = play.tables.for_players()
    return routes_between(with_ship_repaired(play.public), tables, star_map, Start(star_of(start)), star_of(goal))
