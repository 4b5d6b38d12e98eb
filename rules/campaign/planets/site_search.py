"""Finds a point for a new site, at a required distance from a starting point, that the party can drive to."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain

import numpy as np

from rules.campaign.offers.state import Budget
from rules.campaign.planets import detours
from rules.campaign.planets.detours import RouteBlocked
from rules.campaign.planets.obstacles import Medium, ObstacleMap
from rules.campaign.planets.relief import Degrees, Mask
from rules.campaign.worlds.state import Chart, DrivingRange
from rules.systems.starflight.grid import Point, Route, distance_km, km_per_degree, leg_along, leg_to, wrapped
from rules.systems.starflight.terms import Counting

_BEARINGS_TRIED = 24  # evenly spaced round the compass
_OFF_DIRECTION = (0, 7, -7, 14, -14, 21, -21)  # degrees, so that `north` is never nearer to north-east
_LONG_DRIVE_KM = 400
_MAX_STRAIGHT_TRIES = 30
_MAX_DETOUR_TRIES = 3
_COST_PER_LOOKUP = 1.5  # in the units of `Budget`
_POINTS_PER_UNIT_COST = 600


@dataclass(frozen=True, slots=True)
class _MeteredMap(ObstacleMap):
    """A map that charges a budget for each lookup, since lookups take nearly all of a search's time."""

    budget: Budget = field(default_factory=Budget)

    def blocked_mask(self, north: Degrees, east: Degrees) -> Mask:
        self.budget.spend(_COST_PER_LOOKUP + np.broadcast(north, east).size / _POINTS_PER_UNIT_COST)
        return ObstacleMap.blocked_mask(self, north, east)


def metered_land_map(chart: Chart, budget: Budget) -> ObstacleMap | None:
    """Return a world's map for land travel, or None. A lookup raises `OverBudget` once the budget is spent."""
    scale = km_per_degree(chart.survey.gravity)
    return _MeteredMap(chart.geography, scale, Medium.LAND, budget=budget) if chart.geography else None


def _candidates(drive: DrivingRange, km: float, bearing: float, gravity: float) -> Iterator[Point]:
    """Yield the point at the given distance and bearing, then points on other bearings, then at other distances."""
    span = drive.most_km - drive.least_km
    distances = km, drive.least_km + span / 20, drive.least_km + span / 2, drive.most_km - span / 20
    if drive.bearing is None:
        bearings = [bearing + step * 360 / _BEARINGS_TRIED for step in range(_BEARINGS_TRIED)]
    else:
        bearings = [drive.bearing + degrees for degrees in _OFF_DIRECTION]
    for distance in dict.fromkeys(distances):
        for each_bearing in bearings:
            exact = leg_along(drive.start, distance, each_bearing, gravity).end
            rounded = exact.rounded
            is_in_range = drive.least_km <= distance_km(drive.start, rounded, gravity) <= drive.most_km
            yield rounded if is_in_range else wrapped(round(exact.north, 4), round(exact.east, 4))


def _can_go_straight(land: ObstacleMap, start: Point, end: Point, gravity: float) -> bool:
    leg = leg_to(start, end, gravity, Counting.REAL)
    if leg.km > _LONG_DRIVE_KM:  # a coarse check rules out most long drives cheaply
        line = (start.north, start.east), (start.north + leg.north, start.east + leg.east)
        if land.clear_fractions([line], leg.km / _LONG_DRIVE_KM) != [None]:
            return False
    return detours.is_clear(land, Route((leg,)))


def _can_detour(land: ObstacleMap, start: Point, end: Point, gravity: float) -> bool:
    try:
        detours.add_detours(land, Route((leg_to(start, end, gravity, Counting.REAL),)))
    except RouteBlocked:
        return False
    return True


def first_reachable(land: ObstacleMap | None, start: Point, points: Sequence[Point], gravity: float) -> Point | None:
    """Return the first of the points that can be driven to in a straight line, or else by a detour, or else None."""
    if land is None or not points:
        return next(iter(points), None)
    on_land = [at for at, is_land in zip(points, land.allows_each(points), strict=True) if is_land]
    straight = (at for at in on_land[:_MAX_STRAIGHT_TRIES] if _can_go_straight(land, start, at, gravity))
    by_detour = (at for at in on_land[:_MAX_DETOUR_TRIES] if _can_detour(land, start, at, gravity))
    return next(chain(straight, by_detour), None)


def find_reachable_point(
    chart: Chart, drive: DrivingRange, km: float, bearing: float, budget: Budget | None = None
) -> Point | None:
    """Return a drivable point within the range, as near to `km` and `bearing` as the map allows, or None."""
    gravity = chart.survey.gravity
    candidates = (at for at in _candidates(drive, km, bearing, gravity) if at != drive.start)
    first = next(candidates, None)
    land = metered_land_map(chart, budget or Budget())
    if first is None or land is None or _can_go_straight(land, drive.start, first, gravity):
        return first
    return first_reachable(land, drive.start, [first, *candidates], gravity)


def find_point_like(chart: Chart, drive: DrivingRange, at: Point, budget: Budget | None = None) -> Point | None:
    """Return a point that was chosen earlier if it can still be driven to, or else one as like it as possible."""
    north, east = drive.start.offset_to(at)
    km = math.hypot(north, east) * km_per_degree(chart.survey.gravity)
    in_range = min(max(km, drive.least_km), drive.most_km)
    return find_reachable_point(chart, drive, in_range, math.degrees(math.atan2(east, north)), budget)
