"""The buttons that continue or stop an overland trip, and the form that starts one to any place."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import Button, Emphasis, FormField, Play, PublicState
from rules.campaign.party import time_passing
from rules.campaign.party.checks import require_trip
from rules.campaign.stars import GetStarMap
from rules.campaign.transit import hour, runs, simulation, trips
from rules.campaign.transit.trips import TripRequest
from rules.campaign.worlds.locations import is_heading_elsewhere
from rules.core import HOUR, Tables
from rules.core.quantities import SPEED
from rules.systems.starflight.vehicle import FASTEST_KPH, SLOWEST_KPH

_LONG_TRIP_MINUTES = 8 * HOUR  # with more than this left, "Run on" is highlighted instead of "Next hour"
_FORM = (
    FormField("To", hint="A site, coordinates like 59Nx64W, or a route like 20 km north then ship"),
    FormField("Speed, km/h", hint="Leave blank for top speed", required=False),
)


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    if not hour.NEXT_HOUR.are_met(public):
        return
    trip = require_trip(public)
    will_last = simulation.will_probably_last(public, tables)
    is_long = trip.minutes_left > _LONG_TRIP_MINUTES
    yield Button("hour", "Next hour", hour.advance, Emphasis.HIGHLIGHT if will_last and not is_long else Emphasis.PLAIN)
    if trip.minutes_left > HOUR:
        emphasis = Emphasis.HIGHLIGHT if will_last and is_long else Emphasis.PLAIN
        yield Button("run", "Run on until something happens", runs.run, emphasis)
    if trip.hour:
        emphasis = Emphasis.SECONDARY
        if not (will_last or trip.is_doubtful):  # a crew that was warned and set out anyway is not told to stop
            emphasis = Emphasis.HIGHLIGHT
        elif time_passing.is_trip_in_doubt(public, tables) or is_heading_elsewhere(public):
            emphasis = Emphasis.PLAIN
        yield Button("stop", "Stop here", trips.stop, emphasis)


def free_travel_buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the button whose form sets out for any coordinates, or along any route."""
    if trips.SETTING_OUT.are_met(public):
        yield Button("start", "Set out…", _set_out, form=_FORM)


def _parse_speed(typed: str) -> float | None:
    return SPEED.read(typed, "The speed", SLOWEST_KPH, FASTEST_KPH) if typed.strip() else None


def _set_out(play: Play, to: str, speed: str) -> None:
    simulation.set_out(play, TripRequest(to, _parse_speed(speed)))


def _go_to_shore(play: Play, place_and_speed: str, *, on_foot: bool) -> None:
    at, _, speed = place_and_speed.partition("@")
    simulation.set_out(play, TripRequest(at, _parse_speed(speed), on_foot=on_foot))


ALTERNATIVES = {
    trips.DRIVE_TO_SHORE: partial(_go_to_shore, on_foot=False),
    trips.WALK_TO_SHORE: partial(_go_to_shore, on_foot=True),
}
