"""Finding a spot that is some way from another, and that the party can drive to."""

from collections.abc import Iterator
from itertools import islice

from rules.campaign.planets import routes
from rules.campaign.planets.routes import Barred
from rules.campaign.planets.shoreline import Keeps, Shoreline
from rules.campaign.worlds.state import Chart, Drive
from rules.systems.starflight.grid import Point, Route, distance_km, km_per_degree, leg_along, leg_to, wrapped
from rules.systems.starflight.terms import Counting

_TURNS = 24
_STEP_KM = 1
_MOST_STRAIGHT_TRIED = 30
_MOST_DETOURS_TRIED = 3


def _candidates(drive: Drive, km: float, bearing: float, gravity: float) -> Iterator[Point]:
    """The spot that was asked for, then others round the compass, then others nearer in and further out."""
    span = drive.most_km - drive.least_km
    for reach in dict.fromkeys((km, drive.least_km + span / 20, drive.least_km + span / 2, drive.most_km - span / 20)):
        for turn in range(_TURNS):
            exact = leg_along(drive.start, reach, bearing + turn * 360 / _TURNS, gravity).end
            rough = wrapped(round(exact.north, 2), round(exact.east, 2))  # since cards print it
            is_near_enough = drive.least_km <= distance_km(drive.start, rough, gravity) <= drive.most_km
            yield rough if is_near_enough else wrapped(round(exact.north, 4), round(exact.east, 4))


def _can_go_round(land: Shoreline, start: Point, end: Point, gravity: float) -> bool:
    try:
        routes.passable(land, Route((leg_to(start, end, gravity, Counting.REAL),)))
    except Barred:
        return False
    return True


def find_end(chart: Chart, drive: Drive, km: float, bearing: float) -> Point | None:
    """The end of such a drive, as near to this distance and bearing as the world's map allows."""
    gravity = chart.survey.gravity
    spots = [at for at in _candidates(drive, km, bearing, gravity) if at != drive.start]
    if chart.geography is None:
        return next(iter(spots), None)
    land = Shoreline(chart.geography, km_per_degree(gravity), Keeps.TO_LAND)
    dry = [at for at, is_dry in zip(spots, land.allows_each(spots), strict=True) if is_dry]
    start = drive.start.north, drive.start.east
    for at in islice(dry, _MOST_STRAIGHT_TRIED):
        north, east = drive.start.offset_to(at)
        (clear_share,) = land.first_bars([(start, (start[0] + north, start[1] + east))], _STEP_KM)
        if clear_share is None and _can_go_round(land, drive.start, at, gravity):
            return at
    return next((at for at in dry[:_MOST_DETOURS_TRIED] if _can_go_round(land, drive.start, at, gravity)), None)
