"""Applies the rings round sites to play: where a ship may land, and where a vehicle has to slow down.

Everything here reads only the public state, so the ring of a hidden site has no effect and cannot give the site away.
"""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise

from rules.campaign import PublicState
from rules.campaign.planets import coasts, site_search
from rules.campaign.planets.detours import RouteBlocked
from rules.campaign.planets.obstacles import Medium
from rules.campaign.worlds.state import STARPORT, Site
from rules.core import km
from rules.systems.starflight import paths
from rules.systems.starflight.grid import Point, Route, distance_km, km_per_degree, same_place
from rules.systems.starflight.trip import SlowStretch, minutes_lost

_BEARINGS_TRIED = 36
_RADII_TRIED = (1, 1.3, 1.8)  # as multiples of the ring's, for when its edge is at sea
_MARGIN_DEGREES = 0.008  # so that a point just outside a ring is still outside it once rounded to two places

_first_reachable = lru_cache(maxsize=64)(site_search.first_reachable)  # Each card asks again for the same landing.


def site_barring(public: PublicState, at: Point | None) -> Site | None:
    """Return the site whose ring keeps ships and teleports from a point, if any. A starport is always open."""
    world = public.require_world()
    site = next((site for site in public.ringed_sites(world) if world.is_in_ring(site, at)), None)
    return None if site and same_place(at, world.places.get(STARPORT)) else site


def can_land(public: PublicState, at: Point) -> bool:
    return not site_barring(public, at) and coasts.is_on_land(public, at)


def _points_round(site: Site, towards: Point, gravity: float) -> Iterator[Point]:
    """Yield points just outside a site's ring, and then further out. The first lies on the way to `towards`."""
    assert site.ring
    north, east = site.at.offset_to(towards)
    for radius in _RADII_TRIED:
        degrees = radius * site.ring.km / km_per_degree(gravity) + _MARGIN_DEGREES
        for step in range(_BEARINGS_TRIED):
            angle = math.atan2(east, north) + math.tau * step / _BEARINGS_TRIED
            yield site.at.moved(degrees * math.cos(angle), degrees * math.sin(angle))


def _find_landing(public: PublicState, at: Point) -> Point | None:
    """Return the nearest point at which a ship can land, with a way over land from it, or None if rings leave none."""
    world = public.require_world()
    goal = coasts.nearest_land(public, at)
    site = site_barring(public, goal)
    if site is None:
        return goal
    gravity = world.survey.gravity
    ringed = public.ringed_sites(world)
    points = list(_points_round(site, world.port if same_place(goal, site.at) else goal, gravity))
    points += [world.port] if STARPORT in world.places else []
    points.sort(
        key=lambda point: (round(distance_km(goal, point, gravity), 1), distance_km(world.port, point, gravity))
    )
    rounded = (point if point == world.port else point.rounded for point in points)
    allowed = tuple(
        point for point in rounded if point == world.port or not any(world.is_in_ring(other, point) for other in ringed)
    )
    return _first_reachable(coasts.obstacle_map(world, Medium.LAND), goal, allowed, gravity)


def nearest_landing(public: PublicState, at: Point) -> Point:
    """Return the nearest point at which a ship can land, with a way over land from it. The last resort is the port."""
    return _find_landing(public, at) or public.require_world().port


def has_landing_near(public: PublicState, at: Point) -> bool:
    """Return false if rings leave nowhere to land from which the party could get to a point."""
    return not public.ringed_sites(public.require_world()) or _find_landing(public, at) is not None


def minutes_added(public: PublicState, route: Route, speed_kph: float) -> int:
    """Return the time that rings add to a route."""
    return minutes_lost(route, speed_kph, slow_stretches(public, route, speed_kph))


def describe_bar(site: Site) -> str:
    assert site.ring
    return f"within {km(site.ring.km)} of {site.name}"


def require_landing_place(public: PublicState, at: Point, move_name: str) -> None:
    """Refuse a landing at sea or in a ring. The refusal has a button for the nearest landing that is allowed."""
    if can_land(public, at):
        return
    nearest = nearest_landing(public, at)
    distance = km(distance_km(at, nearest, public.require_world().survey.gravity))
    if site := site_barring(public, at) or site_barring(public, coasts.nearest_land(public, at)):
        message = f"No ship can land {describe_bar(site)}."
        if not has_landing_near(public, at):
            raise RouteBlocked(f"{message} No landing outside that has a way there over land.")
        message += f" The nearest landing with a way over land is {distance} away, at {nearest}."
        raise RouteBlocked(message, nearest).with_shore_button("Land as near as possible", move_name)
    message = f"{at} is at sea. The nearest shore is {distance} away, at {nearest}."
    raise RouteBlocked(message, nearest).with_shore_button("Land on the nearest shore", move_name)


def slow_stretches(public: PublicState, route: Route, speed_kph: float) -> tuple[SlowStretch, ...]:
    """Return the parts of a route on which a ring holds the party's vehicle under a speed."""
    world = public.require_world()
    sites = public.ringed_sites(world) if public.party.ride else []
    return _slow_stretches(tuple(sites), route, speed_kph, world.survey.gravity) if sites else ()


@lru_cache(maxsize=64)  # A forecast sets out many times.
def _slow_stretches(sites: tuple[Site, ...], route: Route, speed_kph: float, gravity: float) -> tuple[SlowStretch, ...]:
    path = paths.pieces(route, 0, 1)
    limits = [
        (round(first, 9), round(last, 9), ring.top_speed)
        for site in sites
        if (ring := site.ring) and ring.top_speed and ring.top_speed < speed_kph
        for first, last in paths.within(path, site.at, ring.km / km_per_degree(gravity))
    ]
    stretches: list[SlowStretch] = []
    for start, end in pairwise(sorted({share for first, last, _ in limits for share in (first, last)})):
        slowest = min((limit for first, last, limit in limits if first <= start < last), default=None)
        if slowest and stretches and (stretches[-1].end, stretches[-1].speed_kph) == (start, slowest):
            start = stretches.pop().start
        if slowest:
            stretches.append(SlowStretch(start, end, slowest))
    return tuple(stretches)
