"""Describe the crew's destination and the routes to it."""

from contextlib import suppress

from rules.campaign import PublicState
from rules.campaign.cargo import purse
from rules.campaign.going.job_order import jump_minutes_left
from rules.campaign.going.jump_routes import Route, RouteWithLanding
from rules.campaign.going.route_choice import RouteChoice, choose_route
from rules.campaign.ship.state import InJump
from rules.campaign.stars import GetStarMap, Star
from rules.campaign.worlds.locations import destination_point
from rules.campaign.worlds.state import TravelZone
from rules.core import Refusal, Tables, bold, duration, join_words, km, percent
from rules.systems.starflight.grid import distance_km

_MAX_STOPS_NAMED = 8
_ZONE_WARNINGS = {
    TravelZone.AMBER: "an Amber zone, where travellers are advised to take care",
    TravelZone.RED: "a Red zone, which travellers are warned to stay out of",
}


def time_text(route: Route, extra_minutes: int = 0) -> str:
    """Say how long a route takes. A starfall (a long jump) is followed by a cruise to orbit of unknown length."""
    text = duration(route.minutes + extra_minutes)
    return f"at least {text}" if route.legs[-1].is_starfall else text


def cost_text(public: PublicState, route: Route) -> str:
    return purse.cost_text(public, route.cost) if route.cost else ""


def odds_text(route: RouteWithLanding) -> str:
    """Give a whole route's odds, worded so that they cannot be mistaken for the odds of one leg."""
    return f"{percent(route.chance)} safe {'all the way' if route.landing_place else 'as far as orbit'}"


def figures(public: PublicState, route: RouteWithLanding) -> tuple[str, str, str]:
    return time_text(route.route), cost_text(public, route.route), odds_text(route)


def _stops_text(route: Route) -> str:
    earlier = route.legs[:-1]
    if not earlier:
        return "in one jump"
    names = [f"{leg.to.name} (Red zone)" if leg.to.zone is TravelZone.RED else leg.to.name for leg in earlier]
    if len(names) > _MAX_STOPS_NAMED:
        names[_MAX_STOPS_NAMED - 1 :] = [f"{len(names) - _MAX_STOPS_NAMED + 1} more"]
    return f"by way of {join_words(names)}"


def route_lines(public: PublicState, choice: RouteChoice, *, is_taken: bool) -> list[str]:
    """Return a line for each distinct route, then any warnings. `is_taken` is false if the crew is only looking."""
    taken = choice.taken
    # Equal routes get the last of their titles.
    titles = {taken: "Route to meet a deadline", choice.quickest: "Quickest route", choice.safest: "Safest route"}
    if len(titles) == 1:
        titles = {taken: "Route"}
    lines = []
    for route, title in titles.items():
        mark = " (chosen)" if is_taken and len(titles) > 1 and route == taken else ""
        time, cost, odds = figures(public, route)
        fuel = f" Fuel will cost {cost}." if cost else ""
        lines.append(f"{bold(title)}{mark}: {time} {_stops_text(route.route)}, {odds}.{fuel}")
    if taken.landing_chance < 1:
        chance = bold(percent(taken.landing_chance))
        lines.append(f"The odds include the landing {taken.landing_place}, which is {chance} safe.")
    goal = taken.route.goal
    if goal.zone in _ZONE_WARNINGS:
        lines.append(f"{goal.name} is {_ZONE_WARNINGS[goal.zone]}.")
    if choice.routes.strands:
        lines.append(f"{bold('The ship would arrive without the fuel to leave')}: none is known at {goal.name}.")
    return lines


def current_stops(public: PublicState, tables: Tables, stars: GetStarMap) -> tuple[Star, ...]:
    """Return each world of the route that the crew is taking, or an empty tuple if it has no route."""
    with suppress(Refusal):
        if public.destination and (choice := choose_route(public, tables, stars, public.destination)):
            return choice.stops
    return ()


def current_route_lines(public: PublicState, tables: Tables, stars: GetStarMap) -> list[str]:
    """Describe the routes to the crew's destination, if it takes a jump to get there."""
    try:
        choice = choose_route(public, tables, stars, public.destination) if public.destination else None
    except Refusal as refusal:
        return [str(refusal)]
    if choice is None:
        return []
    is_in_jump = isinstance(public.ship.berth, InJump)
    heading = (
        [f"This jump ends at {choice.routes.start.name}. The figures below are from there onward."]
        if is_in_jump
        else []
    )
    return heading + route_lines(public, choice, is_taken=True)


def destination_summary(public: PublicState, tables: Tables, stars: GetStarMap) -> str:
    """Say where the crew is going and how far off that is. Return an empty string if it has no destination."""
    destination = public.destination
    if destination is None:
        return ""
    text = f"Heading for {bold(destination)}"
    if (site := destination_point(public)) and public.party.at:
        return f"{text}: {km(distance_km(public.party.at, site, public.require_world().survey.gravity))} away."
    try:
        choice = choose_route(public, tables, stars, destination)
    except Refusal:
        return f"{text}, which the ship cannot reach at present."
    if choice:
        return f"{text}: {time_text(choice.taken.route, jump_minutes_left(public))} to go."
    if isinstance(jump := public.ship.berth, InJump) and jump.to_id == destination.world_id:
        return f"{text}: {duration(jump.minutes_left)} to go."
    return f"{text}."


def summary_with_deadline(public: PublicState, tables: Tables, stars: GetStarMap) -> str:
    """Say where the crew is going, and how long is left for any job that leads there."""
    text = destination_summary(public, tables, stars)
    job = public.leading_job
    if job and job.due is not None:
        return f"{text} The job has {duration(max(0, job.due - public.clock))} left."
    return text
