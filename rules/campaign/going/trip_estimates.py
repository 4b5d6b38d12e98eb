"""Buttons for overland trips to known places. Each trip is simulated first, so that its label can give an estimate."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import NamedTuple

from rules.campaign import MIN_HIGHLIGHT_CHANCE, SHIP, VEHICLE, Button, Emphasis, PublicState, short_hash
from rules.campaign.crew.duty import party_speed
from rules.campaign.forecasts.planning import forecast_trip
from rules.campaign.navigation import courses
from rules.campaign.party import supplies
from rules.campaign.planets import rings
from rules.campaign.planets.detours import RouteBlocked
from rules.campaign.stars import GetStarMap
from rules.campaign.transit import simulation, trips
from rules.campaign.transit.trips import TripRequest
from rules.campaign.worlds.locations import (
    describe_point,
    destination_point,
    is_at_vehicle,
    is_with_ship,
    parked_vehicle_point,
)
from rules.core import DAY, HOUR, Refusal, Tables, TryInstead, duration, km, percent
from rules.systems.starflight.grid import Point, distance_km, same_place

_SHORT_WALK_MINUTES = 4 * HOUR
_MAX_SITE_BUTTONS = 2
_MAX_HOURS_TO_SITE = 24


@dataclass(frozen=True, slots=True)
class TripEstimate:
    label_details: tuple[str, ...]
    minutes: int = 0
    chance: float = 0  # of arriving with nobody hurt
    can_return: bool = False  # on the fuel and supplies that would probably be left
    is_easy: bool = False  # it is a drive or a short walk, and the party can return


class TripButton(NamedTuple):
    button: Button
    estimate: TripEstimate


@lru_cache(maxsize=256)
def _estimate(snapshot: bytes, tables: Tables, request: TripRequest) -> TripEstimate | None:
    play = simulation.Simulator(simulation.from_snapshot(snapshot), tables).new_play()
    try:
        route, speed_kph = trips.prepare(play, request)
        trips.plot_distance(play, route, speed_kph)  # refuses an impossible length
    except (RouteBlocked, TryInstead):
        return TripEstimate(("no route gets there",))
    except Refusal:
        return None
    supplies.redistribute(play)
    carried = play.party.supplies
    minutes = courses.minutes_at_top_speed(play.public, route)
    supply_minutes = carried.days * DAY - carried.minutes_used if carried else math.inf
    is_riding = play.party.ride is not None
    distance = km(route.km)
    if minutes > supply_minutes:
        return TripEstimate((distance, "supplies will probably not last"), minutes)
    if not (carried or is_riding):  # nothing can harm walkers who need no supplies, so there is nothing to simulate
        return TripEstimate((distance, f"about {duration(minutes)}"), minutes, 1, True, minutes <= _SHORT_WALK_MINUTES)

    forecast = forecast_trip(play.public, tables, route, speed_kph)
    chance = simulation.share(forecast.runs, lambda run: run.is_safe)
    minutes, _ = forecast.median_and_bad_case(lambda run: run.minutes)
    if chance < MIN_HIGHLIGHT_CHANCE:
        runs_dry = simulation.share(forecast.runs, lambda run: run.ran_dry) >= MIN_HIGHLIGHT_CHANCE
        warning = "fuel will probably not last" if runs_dry else "will probably end in trouble"
        return TripEstimate((distance, warning), minutes, chance)
    can_return = 2 * minutes <= supply_minutes and (not is_riding or forecast.round_trip_chance >= MIN_HIGHLIGHT_CHANCE)
    time = "" if is_riding else f"about {duration(minutes)}"
    if minutes > HOUR and rings.slow_stretches(play.public, route, speed_kph):  # The distance would be misleading.
        time = f"about {duration(round(minutes / HOUR) * HOUR)}"
    fuel = forecast.fuel_text if is_riding else ""
    risk = f"about {percent(round(chance, 1))} safe" if round(chance, 1) < 1 else ""
    is_easy = can_return and (is_riding or minutes <= _SHORT_WALK_MINUTES)
    return TripEstimate((distance, time, fuel, risk), minutes, chance, can_return, is_easy)


def estimate_trip(public: PublicState, tables: Tables, request: TripRequest) -> TripEstimate | None:
    """Estimate how a trip would go, or return None if it cannot be made at all."""
    return _estimate(simulation.to_snapshot(public), tables, request)


def _trip_button(public: PublicState, tables: Tables, key: str, text: str, request: TripRequest) -> TripButton | None:
    if not trips.SETTING_OUT.are_met(public) or (estimate := estimate_trip(public, tables, request)) is None:
        return None
    is_one_way = is_with_ship(public) and estimate.chance >= MIN_HIGHLIGHT_CHANCE and not estimate.can_return
    terms = *estimate.label_details, "may be a one-way trip" if is_one_way else ""
    move = partial(simulation.set_out_by_button, request=request)
    return TripButton(Button(key, text, move, minutes=estimate.minutes, terms=terms), estimate)


def to_site(public: PublicState, tables: Tables, name: str) -> TripButton | None:
    at = public.require_world().places[name]
    return _trip_button(public, tables, f"to{short_hash(name)}", f"Head for {name}", TripRequest(at.exactly))


def to_ship(public: PublicState, tables: Tables) -> TripButton | None:
    return _trip_button(public, tables, "home", "Back to the ship", TripRequest(SHIP)) if public.ship.at else None


def to_vehicle(public: PublicState, tables: Tables) -> TripButton | None:
    if parked_vehicle_point(public) is None or is_at_vehicle(public):
        return None
    return _trip_button(public, tables, "fetch", f"Back to the {public.party.vehicle.name}", TripRequest(VEHICLE))


def to_resume(public: PublicState, tables: Tables) -> TripButton | None:
    """Return the button for the rest of a trip that was stopped, if there is one."""
    rest = public.party.unfinished
    if rest is None or all(same_place(public.party.at, stop) for stop in rest.stops):
        return None
    request = TripRequest(" then ".join(stop.exactly for stop in rest.stops), min(rest.speed_kph, party_speed(public)))
    return _trip_button(public, tables, "again", f"Set out again for {describe_point(public, rest.stops[-1])}", request)


def _likely_sites(public: PublicState, here: Point) -> list[str]:
    """Return the destination's site if it is on this world, and otherwise the nearest sites within a day's travel."""
    world = public.require_world()
    if public.destination and public.destination.site and destination_point(public):
        return [public.destination.site]
    unfinished = public.party.unfinished
    left_out = (public.ship.at, *(unfinished.stops[-1:] if unfinished else ()))
    left_out += tuple(site.at for site in world.sites if site.is_ruin)  # The party has explored these.
    gravity = world.survey.gravity
    places = public.listed_places(world)
    km_to = {name: distance_km(here, at, gravity) for name, at in places.items() if at not in left_out}
    near = [name for name in km_to if 0 < km_to[name] <= _MAX_HOURS_TO_SITE * party_speed(public)]
    return sorted(near, key=lambda name: km_to[name])[:_MAX_SITE_BUTTONS]


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    if not trips.SETTING_OUT.are_met(public):
        return
    sites = [to_site(public, tables, name) for name in _likely_sites(public, public.require_ground())]
    back = None if public.ship.at and public.ship.at == destination_point(public) else to_ship(public, tables)
    yield from (trip.button for trip in (to_resume(public, tables), back, *sites) if trip)
    if fetch := to_vehicle(public, tables):
        yield fetch.button if public.party.fuel_cans else replace(fetch.button, emphasis=Emphasis.SECONDARY)
