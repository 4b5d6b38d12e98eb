"""Where a ship should start, in a game that lives on jobs."""

from collections.abc import Sequence

from rules.campaign import Public
from rules.campaign.setup.state import Jobs, Jumps
from rules.campaign.ship import fuel
from rules.campaign.stars import star_of
from rules.campaign.worlds.state import OUTFITTING_PORTS, YARD_PORTS, Chart, TravelZone, World

ENOUGH_WORLDS = 20
_USUAL_REACH = 2
_EASY_TAKE_OFF = 8  # the largest size
_MOST_TRIED = 40


def _reach(public: Public) -> int:
    """The longest jump to count on. A starfall can go further, but no job does."""
    ship = public.ship
    if public.settings.jumps is not Jumps.DRILL:
        return _USUAL_REACH
    return max(1, min(ship.spike_drive, ship.fuel_tank or _USUAL_REACH, _USUAL_REACH))


def worlds_in_reach(public: Public, start: Chart, charts: Sequence[Chart]) -> int:
    """How many other worlds the ship could get to, stopping only where there is fuel. It counts no more than enough."""
    reach = _reach(public)
    near = [chart for chart in charts if 0 < (start.hexes_to(chart) or 0) <= reach * ENOUGH_WORLDS]
    unvisited = [start]
    found = {start.id}
    while unvisited and len(found) <= ENOUGH_WORLDS:
        stop = unvisited.pop()
        for chart in near:
            if chart.id not in found and 0 < (stop.hexes_to(chart) or 0) <= reach:
                found.add(chart.id)
                if fuel.sources(star_of(chart), is_streamlined=public.ship.streamlined):
                    unvisited.append(chart)
    return min(len(found) - 1, ENOUGH_WORLDS)


def good_port(public: Public, charts: Sequence[Chart]) -> Chart | None:
    """The class A or B port with the most worlds in reach, and of those the first that is easy to lift from."""
    ports = [chart for chart in charts if chart.uwp.starport in OUTFITTING_PORTS and chart.zone is TravelZone.GREEN]
    ports.sort(key=lambda chart: (chart.uwp.digit("size") or 0) > _EASY_TAKE_OFF)
    best = None
    most = -1
    for port in ports[:_MOST_TRIED]:
        count = worlds_in_reach(public, port, charts)
        if count > most:
            best = port
            most = count
        if most == ENOUGH_WORLDS:
            break
    return best


def among(public: Public, known: Sequence[World]) -> World | None:
    """The first of a file's worlds, unless a game that lives on jobs would be needlessly poor or cut off there."""
    if not known or public.settings.jobs is not Jobs.ALL:
        return next(iter(known), None)
    charts = [world.chart for world in known]
    choices = [charts[0] if charts[0].uwp.starport in YARD_PORTS else None, good_port(public, charts)]
    for chart in filter(None, choices):
        if worlds_in_reach(public, chart, charts) == ENOUGH_WORLDS:
            return next(world for world in known if world.chart is chart)
    return known[0]
