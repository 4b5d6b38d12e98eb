"""Applies a world's map to play: ships land only on land, and overland routes go round whatever blocks them.

A refusal here has a button that retries at the nearest shore. `move_name` is that move's key in its `ALTERNATIVES`.
"""

from functools import lru_cache

from rules.campaign import Play, PublicState
from rules.campaign.planets import detours
from rules.campaign.planets.detours import RouteBlocked
from rules.campaign.planets.obstacles import Medium, ObstacleMap
from rules.campaign.worlds.state import Chart
from rules.core import km
from rules.systems.starflight.grid import Point, Route, km_per_degree
from rules.systems.starflight.terms import Mode

# Each card asks again about every site of the ship's world.
_allows = lru_cache(maxsize=2048)(ObstacleMap.allows)
_nearest = lru_cache(maxsize=2048)(ObstacleMap.nearest)


def obstacle_map(chart: Chart, medium: Medium) -> ObstacleMap | None:
    """Return a world's obstacles to land or water travel, or None if the world has no map."""
    if chart.geography is None:
        return None
    ignores_ice = chart.ice is not None and medium is Medium.WATER
    return ObstacleMap(chart.geography, km_per_degree(chart.survey.gravity), medium, ignores_ice)


def avoid_obstacles(play: Play, route: Route, move_name: str, argument_suffix: str = "") -> Route:
    """Return the route with any detours, or refuse it. `argument_suffix` is passed on to the retried move."""
    mode = play.party.mode
    if mode is Mode.AIR or (mode is Mode.LAND and play.vehicle.hover):
        return route
    obstacles = obstacle_map(play.world, Medium.WATER if mode is Mode.SEA else Medium.LAND)
    if obstacles is None:
        return route
    try:
        detour = detours.add_detours(obstacles, route)
    except RouteBlocked as refusal:
        raise refusal.with_shore_button("Go as far as the shore", move_name, argument_suffix) from None
    if detour.km > route.km + 0.5:
        extra = km(detour.km - route.km)
        play.report(
            f"The direct way is barred by {obstacles.medium.value}, so the route goes round, which adds {extra}."
        )
    return detour


def is_on_land(public: PublicState, at: Point) -> bool:
    """Return whether a ship or a person could stand at a point. A starport or a city always counts as land."""
    world = public.require_world()
    land = obstacle_map(world, Medium.LAND)
    return land is None or world.is_settled(at) or _allows(land, at)


def nearest_land(public: PublicState, at: Point) -> Point:
    """Return the point if it is on land, or else the nearest point that is, or as a last resort the starport."""
    world = public.require_world()
    land = obstacle_map(world, Medium.LAND)
    return at if land is None or is_on_land(public, at) else _nearest(land, at) or world.port


def warn_if_at_sea(play: Play, chart: Chart, at: Point) -> None:
    """Warn the GM if a point that they have chosen is at sea."""
    land = obstacle_map(chart, Medium.LAND)
    if land and not land.allows(at):
        play.whisper(f"On the map, {at} is at sea. The nearest shore is at {land.nearest(at)}.")
