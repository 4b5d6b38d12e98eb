"""The buttons that begin a trip and carry it on. Whether the sea bars the way is found out by pressing one."""

from collections.abc import Iterator
from functools import partial
from itertools import pairwise

from rules.campaign import SHIP, VEHICLE, Button, Emphasis, FormField, Play, Public, token
from rules.campaign.crew.duty import party_speed
from rules.campaign.party.checks import require_trip
from rules.campaign.party.state import Unfinished
from rules.campaign.planets.routes import LONGEST_DETOUR
from rules.campaign.transit import hour, rehearsal, runs, trips
from rules.campaign.transit.trips import Heading
from rules.campaign.worlds.whereabouts import is_at_vehicle, parked_here, place_name
from rules.core import HOUR, Tables
from rules.core.quantities import SPEED
from rules.systems.starflight.grid import Point, distance_km, same_place
from rules.systems.starflight.trip import LONGEST_HOURS
from rules.systems.starflight.vehicle import FASTEST_KPH, SLOWEST_KPH

_SITE_BUTTONS = 2
_SITE_HOURS = 24


def buttons(public: Public, tables: Tables) -> Iterator[Button]:
    """The next hour of a trip, or somewhere to set out for."""
    if hour.NEXT_HOUR.are_met(public):
        trip = require_trip(public)
        yield Button("hour", "Next hour", hour.hour, Emphasis.MAIN)
        if trip.minutes_left > HOUR:
            yield Button("run", "Run on", runs.run)
        if trip.hour:
            yield Button("stop", "Stop here", trips.stop, Emphasis.SPARE)
    elif trips.SETTING_OUT.are_met(public):
        yield from _destinations(public)


def _destinations(public: Public) -> Iterator[Button]:
    rest = public.party.unfinished
    places = public.require_world().places
    goal = rest.stops[-1] if rest and rest.stops else None
    if rest and goal and (heading := _onward(public, rest)):
        again = partial(rehearsal.set_out, heading=heading)
        yield Button("again", f"Set out again for {place_name(public, goal)}", again, Emphasis.MAIN)
    hours = {name: _hours_to(public, at) for name, at in places.items() if at not in (public.ship.at, goal)}
    near = sorted((name for name in hours if 0 < hours[name] <= _SITE_HOURS), key=hours.__getitem__)
    for name in near[:_SITE_BUTTONS]:
        yield _head_for(f"to{token(name)}", f"Head for {name}", name, Emphasis.MAIN)
    where = FormField("To", hint="A site, 59Nx64W, or 20 km north then ship")
    yield Button(
        "start", "Set out…", _set_out, form=(where, FormField("Speed, km/h", hint="Top speed", required=False))
    )
    if public.ship.at and _is_in_reach(public, public.ship.at):
        yield _head_for("home", "Back to the ship", SHIP)
    parked = parked_here(public)
    if parked and not is_at_vehicle(public) and _is_in_reach(public, parked):
        yield _head_for(
            "fetch",
            f"Back to the {public.party.vehicle.name}",
            VEHICLE,
            Emphasis.MAIN if public.party.fuel_cans else Emphasis.SPARE,
        )


def _head_for(key: str, label: str, to: str, emphasis: Emphasis = Emphasis.PLAIN) -> Button:
    return Button(key, label, partial(rehearsal.set_out, heading=Heading(to)), emphasis)


def _speed(typed: str) -> float | None:
    return SPEED.read(typed, "The speed", SLOWEST_KPH, FASTEST_KPH) if typed.strip() else None


def _set_out(play: Play, to: str, speed: str) -> None:
    rehearsal.set_out(play, Heading(to, _speed(speed)))


def _most_hours(public: Public) -> float:
    """How long a straight way may be, leaving room on a mapped world for going round."""
    return LONGEST_HOURS / LONGEST_DETOUR if public.require_world().geography else LONGEST_HOURS


def _is_in_reach(public: Public, goal: Point) -> bool:
    return 0 < _hours_to(public, goal) <= _most_hours(public)


def _hours_to(public: Public, goal: Point) -> float:
    assert public.party.at and public.world
    return distance_km(public.party.at, goal, public.world.survey.gravity) / party_speed(public)


def _onward(public: Public, rest: Unfinished) -> Heading | None:
    """The rest of a stopped journey, if it is still a trip that can be made."""
    points = [public.require_ground(), *rest.stops]
    speed = min(rest.speed_kph, party_speed(public))
    distance = sum(distance_km(*leg, public.require_world().survey.gravity) for leg in pairwise(points))
    is_there = all(same_place(points[0], stop) for stop in rest.stops)
    if is_there or distance / speed > _most_hours(public) - 1:
        return None
    return Heading(" then ".join(stop.exactly for stop in rest.stops), speed)


def _go_to_shore(play: Play, place_and_speed: str, *, on_foot: bool) -> None:
    at, _, speed = place_and_speed.partition("@")
    rehearsal.set_out(play, Heading(at, _speed(speed), on_foot=on_foot))


SUGGESTIONS = {
    trips.DRIVE_TO_SHORE: partial(_go_to_shore, on_foot=False),
    trips.WALK_TO_SHORE: partial(_go_to_shore, on_foot=True),
}
