"""Search for the quickest or safest chain of drills (short jumps) and fuel stops, or explain why no chain exists.

This is an A* search that drops any partial route which another dominates, so it is exact. To bound the work, it
expands only a limited number of partial routes of each length. Only a route across much of a sector hits that limit.
"""

import heapq
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from typing import NamedTuple

from rules.campaign import book
from rules.campaign.book import FuelSource
from rules.campaign.going.jump_routes import Leg, Route
from rules.campaign.going.lookahead import UNREACHABLE, Lookahead, fewest_red_stops, grid_of, might_get_through, risk_of
from rules.campaign.going.ship_profile import JumpOdds, Preparation, ShipProfile, Start
from rules.campaign.ship import fuel
from rules.campaign.stars import Star, StarMap
from rules.campaign.worlds.state import TravelZone
from rules.core import count_of

DEFAULT_WORK = 6000  # about how many drills one search may consider
QUICK_WORK = 1000
_MIN_BEAM_WIDTH = 3  # the fewest partial routes of each length that are expanded
_LONGEST_DRIVE_TRIED = 6  # in hexes, when working out what drive would be enough
_UNLIMITED_MONEY = 10**12


class _PartialRoute(NamedTuple):
    star: Star  # where it ends so far
    fuel: int  # loads left. A drill burns one for each hex.
    red_stops: int = 0  # stops in Red (dangerous) travel zones
    minutes: int = 0
    risk: int = 0  # see `risk_of`
    spent: int = 0  # money
    hexes: int = 0
    legs: tuple[Leg, ...] = ()
    preparation: Preparation | None = None  # set once the ship has prepared for its next jump

    def dominates(self, other: "_PartialRoute") -> bool:
        return (
            self.fuel >= other.fuel
            and self.minutes <= other.minutes
            and self.risk <= other.risk
            and self.red_stops <= other.red_stops
        )

    def after(self, preparation: Preparation) -> "_PartialRoute":
        return self._replace(
            minutes=self.minutes + preparation.minutes,
            risk=self.risk + risk_of(preparation.chance),
            fuel=self.fuel + preparation.loads,
            spent=self.spent + preparation.cost,
            preparation=preparation,
        )


# (has an avoidable Red stop, was deferred, estimate, order added, route). The least entry is expanded first.
_QueueEntry = tuple[bool, bool, tuple[int, ...], int, _PartialRoute]


class RouteSearch:
    """Finds routes for one ship between two worlds on a map. A `reserve` is the fuel that must be left at the goal."""

    def __init__(self, stars: StarMap, ship: ShipProfile, start: Start, goal: Star, work: int = DEFAULT_WORK) -> None:
        self._ship = ship
        self._start = start
        self._goal = goal
        self._work = work
        self._grid = grid_of(stars, ship.reach)
        self._fuel_stop_cache: dict[int, list[tuple[FuelSource, Preparation]]] = {}
        self._drill_risks = [risk_of(drill.chance) for drill in ship.drills]
        self._min_refuel_minutes = min(fuel.minutes_to_refuel(row, 1) for row in ship.tables[book.REFUELLING].rows)
        self._goal_cell = self._grid.cell_of.get(goal.id, 0)
        self._red_stops_ahead: dict[int, int] = {}  # by cell, and empty unless Red stops are unavoidable
        self.is_in_range = False  # whether the drive and tank could reach the goal if every world had fuel
        if ship.reach and start.star.id in self._grid.cell_of and goal.id in self._grid.cell_of:
            self._lookahead = Lookahead(self._grid, ship.drills, self._goal_cell)
            first_cells = [cell for cell, _ in self._targets(start.star, start.drift)]
            self.is_in_range = self._lookahead.extend_until_reached(first_cells)

    def _targets(self, star: Star, drift: int) -> list[tuple[int, int]]:
        """List the cells that one drill can reach, each with its length in hexes."""
        cells = self._grid.in_reach(self._grid.cell_of[star.id])
        return [(cell, hexes + drift) for cell, hexes in cells if 0 < hexes + drift <= self._ship.reach]

    def _fuel_stops(self, star: Star) -> list[tuple[FuelSource, Preparation]]:
        if star.id not in self._fuel_stop_cache:
            self._fuel_stop_cache[star.id] = self._ship.fuel_stops(Start(star))
        return self._fuel_stop_cache[star.id]

    def loads_to_leave_goal(self) -> int | None:
        """Return the loads needed to get from the goal to the nearest fuel, or None if the tank is too small."""
        if not self._ship.tank or self._fuel_stops(self._goal):
            return 0
        queue = [(0, self._goal_cell)]
        seen = set()
        while queue:
            loads, cell = heapq.heappop(queue)
            if cell not in seen and loads < self._ship.tank:
                if loads and any(map(self._fuel_stops, self._grid.stars[cell])):
                    return loads
                seen.add(cell)
                for other, hexes in self._grid.in_reach(cell):
                    heapq.heappush(queue, (loads + hexes, other))
        return None

    def _refuellings(
        self, route: _PartialRoute, stops: list[tuple[FuelSource, Preparation]]
    ) -> Iterator[_PartialRoute]:
        """Yield the route extended by each fuel stop at which the ship can get some fuel."""
        for source, stop in stops:
            preparation = self._ship.buy_fuel(source, stop, route.fuel, route.spent)
            if preparation.loads:
                yield route.after(preparation)

    def _next_jumps(self, route: _PartialRoute) -> Iterator[_PartialRoute]:
        """Yield the route extended by each drill that the ship has the fuel for."""
        ship = self._ship
        preparation = route.preparation or Preparation()
        for cell, hexes in self._targets(route.star, 0 if route.legs else self._start.drift):
            if ship.tank and hexes > route.fuel:
                continue
            is_goal = cell == self._goal_cell
            drill = ship.drills[hexes - 1]
            for star in [self._goal] if is_goal else self._grid.stars[cell]:
                yield _PartialRoute(
                    star,
                    route.fuel - hexes if ship.tank else 0,
                    route.red_stops + (star.zone is TravelZone.RED and not is_goal),
                    route.minutes + drill.minutes,
                    route.risk + self._drill_risks[hexes - 1],
                    route.spent,
                    route.hexes + hexes,
                    (*route.legs, Leg(preparation, star, hexes, drill)),
                )

    def _first_jumps(self) -> Iterator[_PartialRoute]:
        empty = _PartialRoute(self._start.star, self._ship.fuel)
        if preparation := self._ship.without_refuelling(self._start):
            yield from self._next_jumps(empty.after(preparation))
        for route in self._refuellings(empty, self._ship.fuel_stops(self._start)):
            yield from self._next_jumps(route)

    def _estimate(self, route: _PartialRoute, reserve: int, max_minutes: int | None) -> tuple[int, ...] | None:
        """Return a sort key for the best that a partial route could become, or None if it cannot reach the goal."""
        ahead = self._lookahead
        cell = self._grid.cell_of[route.star.id]
        distance = self._grid.distance(cell, self._goal_cell)
        minutes = route.minutes
        if self._ship.tank and (loads_short := distance + reserve - route.fuel) > 0:
            if not distance:
                return None
            minutes += math.ceil(loads_short / self._ship.tank) * self._min_refuel_minutes
        if max_minutes is None:  # time matters most, then risk
            steps = ahead.fewest_steps.item(cell)
            if steps == UNREACHABLE and ahead.is_complete:
                return None
            risk = 0 if steps == UNREACHABLE else ahead.risks[steps].item(cell)
            costs = minutes + min(steps, len(ahead.risks)) * ahead.step_minutes, route.risk + risk
        else:  # risk matters most, then time
            steps = min((max_minutes - minutes) // ahead.step_minutes, len(ahead.risks) - 1)
            if steps < 0 or (risk := ahead.risks[steps].item(cell)) == UNREACHABLE:
                return None
            costs = route.risk + risk, minutes + ahead.steps[steps].item(cell) * ahead.step_minutes
        refuels_first = bool(route.legs[0].preparation.loads)
        return (
            route.red_stops + self._red_stops_ahead.get(cell, 0),
            *costs,
            refuels_first,
            route.hexes + distance,
            distance,
        )

    def _might_get_through(self, reserve: int, *, allow_red: bool) -> bool:
        ship = self._ship
        max_fuel = ship.tank if ship.fuel_stops(self._start) else ship.fuel
        targets = self._targets(self._start.star, self._start.drift)
        fuel_at = {cell: max_fuel - hexes if ship.tank else 0 for cell, hexes in targets}
        return might_get_through(self._grid, ship, fuel_at, self._goal_cell, reserve, allow_red=allow_red)

    def best(self, reserve: int, max_minutes: int | None = None) -> Route | None:
        """Return the quickest route, or, if `max_minutes` is given, the safest that takes no longer."""
        if not self.is_in_range:
            return None
        can_avoid_red = self._might_get_through(reserve, allow_red=False)
        if not (can_avoid_red or self._might_get_through(reserve, allow_red=True)):
            return None
        self._red_stops_ahead = {} if can_avoid_red else fewest_red_stops(self._grid, self._goal_cell)
        steps = len(self._lookahead.risks) + 2 if max_minutes is None else max_minutes // self._lookahead.step_minutes
        self._lookahead.extend_to(steps)
        beam_width = max(_MIN_BEAM_WIDTH, self._work // (2 * (steps + 1) * self._grid.mean_neighbours))
        queue: list[_QueueEntry] = []
        order = count()
        expanded_at: defaultdict[int, list[_PartialRoute]] = defaultdict(list)  # by world id
        expanded_in_group: Counter[tuple[int, int, bool]] = Counter()

        def enqueue(routes: Iterator[_PartialRoute]) -> None:
            for route in routes:
                if estimate := self._estimate(route, reserve, max_minutes):
                    heapq.heappush(queue, (can_avoid_red and route.red_stops > 0, False, estimate, next(order), route))

        enqueue(self._first_jumps())
        while queue:
            has_avoidable_red, was_deferred, estimate, number, route = heapq.heappop(queue)
            if route.star is self._goal:
                return Route(route.legs)
            rivals = expanded_at[route.star.id]
            group = route.red_stops, len(route.legs), route.preparation is None
            if any(rival.dominates(route) for rival in rivals):
                continue
            if expanded_in_group[group] >= beam_width:
                # The quickest route must be found if any exists, so only defer a route that has more fuel.
                if max_minutes is not None or any(rival.fuel >= route.fuel for rival in rivals):
                    continue
                if not was_deferred:
                    heapq.heappush(queue, (has_avoidable_red, True, estimate[1:], number, route))
                    continue
            rivals.append(route)
            expanded_in_group[group] += 1
            enqueue(self._next_jumps(route))
            if route.preparation is None and route.fuel < self._ship.tank:
                enqueue(self._refuellings(route, self._fuel_stops(route.star)))
        return None


def _drive_needed(star_map: StarMap, ship: ShipProfile, start: Start, goal: Star) -> int | None:
    """Return the least drive rating that could reach the goal, or None if no usual drive could."""
    for drive in range(1, max(_LONGEST_DRIVE_TRIED, len(ship.drills)) + 1):
        if RouteSearch(star_map, replace(ship, drills=(JumpOdds(1, 1),) * drive, tank=0), start, goal).is_in_range:
            return drive
    return None


def _where_fuel_runs_out(star_map: StarMap, ship: ShipProfile, start: Start, goal: Star) -> Start:
    needing_no_fuel = replace(ship, drills=ship.drills[: ship.reach], tank=0, fuel=0)
    aboard = ship.fuel
    stop = start
    route = RouteSearch(star_map, needing_no_fuel, start, goal, QUICK_WORK).best(reserve=0)
    for leg in route.legs if route else ():
        if ship.fuel_stops(stop):
            aboard = ship.tank
        if leg.hexes > aboard:
            break
        aboard -= leg.hexes
        stop = Start(leg.to)
    return stop


def _no_fuel_text(stop: Start) -> str:
    if stop.drift:
        return "It has too little fuel, and there is none in deep space."
    lack = "is not known to have any" if stop.star.uwp.starport == "?" else "has none"
    return f"It would need more fuel at {stop.star.name}, which {lack}."


def explain_no_route(star_map: StarMap, ship: ShipProfile, start: Start, goal: Star) -> str:
    drive = len(ship.drills)
    if ship.without_refuelling(start) is None:
        return f"It cannot take off from {start.star.name}."
    if not drive:
        return _no_fuel_text(start) if ship.tank and not ship.fuel else "It has no working drive to jump with."
    needed = _drive_needed(star_map, ship, start, goal)
    if needed is None or needed > drive:
        gap = count_of(needed, "hex", "hexes") if needed else f"over {max(_LONGEST_DRIVE_TRIED, drive)} hexes"
        reach = count_of(drive, "hex", "hexes")
        return f"It can jump {reach} at a time, and every route through the known worlds needs a jump of {gap}."
    if needed > ship.reach:
        return f"Its tank holds {count_of(ship.tank, 'load')} of fuel, and one jump on the way needs {needed}."
    if RouteSearch(star_map, replace(ship, money=_UNLIMITED_MONEY), start, goal, QUICK_WORK).best(reserve=0):
        return "The crew cannot afford enough fuel to get past the worlds on the way that have none."
    return _no_fuel_text(_where_fuel_runs_out(star_map, ship, start, goal))
