"""Why there is no way to a world: the drive, the tank, or fuel at one of the stops."""

from dataclasses import replace

from rules.campaign.going.search import WaySearch
from rules.campaign.going.voyager import Hop, Start, Voyager
from rules.campaign.stars import Star, StarMap
from rules.core import counted

_LONGEST_DRIVE_TRIED = 6
_QUICK_WORK = 1000
_WEALTH = 10**12


def _least_drive(star_map: StarMap, voyager: Voyager, start: Start, goal: Star) -> int | None:
    """The longest drill that the goal calls for, if any usual drive can make it."""
    for drive in range(1, max(_LONGEST_DRIVE_TRIED, len(voyager.drills)) + 1):
        if WaySearch(star_map, replace(voyager, drills=(Hop(1, 1),) * drive, tank=0), start, goal).is_in_range:
            return drive
    return None


def _no_fuel(start: Start) -> str:
    if start.drift:
        return "The ship has too little fuel, and there is none in deep space."
    known = " known" if start.star.uwp.starport == "?" else ""
    return f"The ship would need fuel at {start.star.name}, and there is none{known} to be had there."


def _where_it_runs_dry(star_map: StarMap, voyager: Voyager, start: Start, goal: Star) -> str:
    unthirsty = replace(voyager, drills=voyager.drills[: voyager.reach], tank=0, fuel=0)
    aboard = voyager.fuel
    at = start
    for drill in WaySearch(star_map, unthirsty, start, goal, _QUICK_WORK).best(0):
        if voyager.fuel_stops(at):
            aboard = voyager.tank
        if drill.hexes > aboard:
            break
        aboard -= drill.hexes
        at = Start(drill.to)
    return _no_fuel(at)


def what_is_lacking(star_map: StarMap, voyager: Voyager, start: Start, goal: Star) -> str:
    """A sentence that says why a search has found nothing."""
    drive = len(voyager.drills)
    if voyager.leaving(start) is None:
        return f"The ship cannot take off from {start.star.name}."
    if not drive:
        return _no_fuel(start) if voyager.tank and not voyager.fuel else "The ship has no working star drive."
    needed = _least_drive(star_map, voyager, start, goal)
    if needed is None or needed > drive:
        gap = counted(needed, "hex", "hexes") if needed else f"over {max(_LONGEST_DRIVE_TRIED, drive)} hexes"
        return f"The drive reaches {counted(drive, 'hex', 'hexes')}, and the known worlds leave a gap of {gap}."
    if needed > voyager.reach:
        return f"The tank holds {counted(voyager.tank, 'load')}, and one drill on the way takes {needed}."
    if WaySearch(star_map, replace(voyager, money=_WEALTH), start, goal, _QUICK_WORK).best(0):
        return "The purse cannot pay for the fuel that it takes to get past the worlds that have none."
    return _where_it_runs_dry(star_map, voyager, start, goal)
