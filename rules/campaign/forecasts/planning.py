"""Forecast an overland trip by simulating it. `/transit plan` compares speeds, and also landing places if in orbit."""

import math
from bisect import bisect_right
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rules.campaign import SHIP, Play, PublicState
from rules.campaign.crew.duty import party_speed
from rules.campaign.party import supplies
from rules.campaign.party.checks import require_no_trip
from rules.campaign.planets import coasts, rings
from rules.campaign.planets.obstacles import Medium
from rules.campaign.setup.state import Settings
from rules.campaign.ship import landing_odds
from rules.campaign.ship.state import Landed
from rules.campaign.transit import trips
from rules.campaign.transit.simulation import SampleSize, SimulatedTrip, Simulator, share
from rules.campaign.transit.trips import TripRequest
from rules.campaign.worlds.locations import all_named_places, describe_point, describe_ship_location, is_in_orbit
from rules.core import NotNow, Refusal, Tables
from rules.systems.starflight.directions import read_place, read_route
from rules.systems.starflight.grid import Point, Route
from rules.systems.starflight.terms import Counting, Mode
from rules.systems.starflight.trip import Plot

# Every forecast begins with this sample. The fuel figure uses only these runs, so a button and a plan always agree.
_BASE_SAMPLE = SampleSize(runs=39, hours=120)
_FUEL_PERCENTILE = 0.92  # nine trips in ten, with a margin for so small a sample
_CHOSEN_SPEED_BUDGET = 1200  # in simulated hours
_OTHER_SPEED_BUDGET = 300
_MIN_RUNS_AT_OTHER_SPEED = 6


@dataclass(frozen=True, slots=True)
class Forecast:
    """How a trip will probably go at one speed."""

    speed_kph: float
    plots: tuple[Plot, Plot]  # the best and worst planned time and difficulty, as terrain and weather may vary
    runs: Sequence[SimulatedTrip]
    fuel_aboard: int | None  # in percent of a tank, or None on foot
    supply_days: int | None
    likely_max_fuel: int | None  # enough for nine trips in ten, or None if the fuel aboard is not enough

    @property
    def fuel_text(self) -> str:
        return "may run dry" if self.likely_max_fuel is None else f"up to {self.likely_max_fuel}% fuel"

    @property
    def arrival_chance(self) -> float:
        return share(self.runs, lambda run: run.arrived)

    @property
    def round_trip_chance(self) -> float:
        """The chance that the fuel lasts there and back, trying every pair of simulated runs as the two trips."""
        burned = sorted(run.fuel for run in self.runs if run.arrived)
        aboard = self.fuel_aboard or 0
        return sum(bisect_right(burned, aboard - outward) for outward in burned) / len(self.runs) ** 2

    def median_and_bad_case(self, measure: Callable[[SimulatedTrip], int]) -> tuple[int, int]:
        """Return a measure's median and 90th percentile over the runs that arrive, or all runs if none arrives."""
        values = sorted(map(measure, [run for run in self.runs if run.arrived] or self.runs))
        return values[len(values) // 2], values[len(values) * 9 // 10]


def forecast_trip(public: PublicState, tables: Tables, route: Route, speed_kph: float, budget: float = 0) -> Forecast:
    """Forecast a trip from the base sample, plus as many more runs as a budget of simulated hours allows."""
    runs = Simulator(public, tables).simulate(_BASE_SAMPLE, (route, speed_kph), budget)
    plots = [run.plot for run in runs if run.plot]
    best = Plot(min(plot.minutes for plot in plots), min(plot.dc for plot in plots))
    worst = Plot(max(plot.minutes for plot in plots), max(plot.dc for plot in plots))
    by_fuel = sorted(_BASE_SAMPLE.take(runs), key=lambda run: run.fuel)
    bad_run = by_fuel[min(len(by_fuel), math.ceil(_FUEL_PERCENTILE * (len(by_fuel) + 1))) - 1]
    party = public.party
    fuel_aboard = party.ride.fuel_aboard if party.ride else None
    supply_days = party.supplies.days if party.supplies else None
    return Forecast(speed_kph, (best, worst), runs, fuel_aboard, supply_days, None if bad_run.ran_dry else bad_run.fuel)


@dataclass(frozen=True, slots=True)
class Landing:
    place: str
    chance: float  # of a clean landing. It is calculated, not simulated.


@dataclass(frozen=True, slots=True)
class Detour:
    obstacle: str  # such as "the sea"
    km: float  # what going round it adds to the route


@dataclass(frozen=True, slots=True)
class Plan:
    goal: str
    km: float
    forecasts: list[Forecast]  # one for each speed, with the chosen speed first
    landings: list[Landing]  # only from orbit: at the port, then at the goal itself
    settings: Settings
    is_homeward: bool = False
    refusal: str = ""  # why the trip from the port cannot be made
    detour: Detour | None = None


def plan_trip(public: PublicState, tables: Tables, request: TripRequest) -> Plan:
    """Forecast a trip at the chosen speed and at others. From orbit, compare the landings and start from the port."""
    play = Simulator(public, tables).new_play()
    require_no_trip(play.public)
    landings = []
    if play.party.at is None:
        landings = _compare_landings(play, request.to)
        play.ship.berth = Landed(play.world.usual_landing)
        play.party.set_down(play.world.usual_landing)
    try:
        route, speed_kph = trips.prepare(play, request)
        supplies.redistribute(play)
        forecasts = [forecast_trip(play.public, tables, route, speed_kph, _CHOSEN_SPEED_BUDGET)]
    except Refusal as refusal:
        if not landings:
            raise
        return Plan(landings[-1].place, 0, [], landings, public.settings, refusal=str(refusal))
    if play.party.mode is not Mode.FOOT:
        for speed in _other_speeds(speed_kph, party_speed(play.public)):
            if route.km / speed <= _OTHER_SPEED_BUDGET / _MIN_RUNS_AT_OTHER_SPEED:
                forecasts.append(forecast_trip(play.public, tables, route, speed, _OTHER_SPEED_BUDGET))
    is_homeward = route.end == public.ship.at
    goal = describe_point(public, route.end)
    detour = _detour(play, request, route)
    return Plan(goal, route.km, forecasts, landings, public.settings, is_homeward, detour=detour)


def _detour(play: Play, request: TripRequest, route: Route) -> Detour | None:
    """Return what a route goes round, or None if it is no longer than the one that was asked for."""
    direct = read_route(
        request.to, play.here, all_named_places(play.public), play.world.survey.gravity, request.counting
    )
    medium = Medium.WATER if play.party.mode is Mode.SEA else Medium.LAND
    extra_km = route.km - direct.km
    return Detour(medium.value, extra_km) if round(extra_km) else None


def _other_speeds(chosen: float, top: float) -> list[float]:
    """Return the top speed and a slower one, or two slower ones if the top speed was chosen."""
    slower = float(round(chosen * 2 / 3))
    others = [top, slower] if chosen < top else [slower, float(round(chosen / 3))]
    return [speed for speed in dict.fromkeys(others) if speed not in (0, chosen)]


def _compare_landings(play: Play, to: str) -> list[Landing]:
    public = play.public
    if not is_in_orbit(public):
        raise NotNow(
            f"The ship is {describe_ship_location(public)}. You can plan a trip once it is in orbit or has landed."
        )
    port = play.world.usual_landing
    goal = _parse_goal(play, to, port)
    places = dict.fromkeys([port, rings.nearest_landing(public, goal)] if coasts.is_on_land(public, goal) else [port])
    return [Landing(describe_point(public, at), landing_odds.landing_chance(public, play.tables, at)) for at in places]


def _parse_goal(play: Play, text: str, port: Point) -> Point:
    """Return the place that the text names, or else the end of the route that it describes from the port."""
    places = all_named_places(play.public)
    try:
        return read_place(text, places)
    except Refusal:
        return read_route(text, port, places | {SHIP: port}, play.world.survey.gravity, Counting.REAL).end
