"""The buttons that continue or stop an overland trip, and the form that starts one to any place."""

from collections.abc import Iterator, Sequence
from functools import partial

from rules.campaign import Button, Emphasis, FormField, Play, PublicState, Urgency, short_hash
from rules.campaign.encounters import biology, find_buttons, finds
from rules.campaign.party import time_passing
from rules.campaign.party.checks import require_trip
from rules.campaign.setup.state import Advance
from rules.campaign.stars import GetStarMap
from rules.campaign.transit import hour, runs, simulation, trips
from rules.campaign.transit.trips import TripRequest
from rules.campaign.worlds.locations import is_heading_elsewhere
from rules.core import HOUR, Tables, join_words
from rules.core.quantities import SPEED
from rules.systems.starflight.terms import Mode, Severity
from rules.systems.starflight.trip import Trip
from rules.systems.starflight.vehicle import FASTEST_KPH, SLOWEST_KPH, Lot

_LONG_TRIP_MINUTES = 8 * HOUR  # with more than this left, "Run on" is highlighted instead of "Next hour"
_LIVELY_PERCENT = 25  # the sum of a world's bio and mineral ratings from which each hour is worth its press
_FORM = (
    FormField("To", hint="A site, coordinates like 59Nx64W, or a route like 20 km north then ship"),
    FormField("Speed, km/h", hint="Leave blank for top speed", required=False),
)


def _is_dull(public: PublicState, trip: Trip) -> bool:
    """Return whether the hours ahead are not worth a press each: too many, or a trek on which little can happen."""
    if trip.minutes_left > _LONG_TRIP_MINUTES:
        return True
    if trip.minutes_left <= HOUR or not trip.slow:
        return False
    survey = public.require_world().survey
    _, weather = public.party.conditions
    is_on_ice = public.party.footing.ground is not None
    has_finds = trip.mode is not Mode.AIR and survey.bio + survey.minerals >= _LIVELY_PERCENT
    return not (has_finds or is_on_ice or weather.severity is not Severity.CALM)


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    if not hour.NEXT_HOUR.are_met(public):
        return
    trip = require_trip(public)
    will_last = simulation.will_probably_last(public, tables)
    is_dull = _is_dull(public, trip)
    yield Button("hour", "Next hour", hour.advance, Emphasis.HIGHLIGHT if will_last and not is_dull else Emphasis.PLAIN)
    if trip.minutes_left > HOUR:
        emphasis = Emphasis.HIGHLIGHT if will_last and is_dull else Emphasis.PLAIN
        yield Button("run", "Run on until something happens", runs.run, emphasis)
    if trip.hour:
        emphasis = Emphasis.SECONDARY
        if not (will_last or trip.is_doubtful):  # a crew that was warned and set out anyway is not told to stop
            emphasis = Emphasis.HIGHLIGHT
        elif time_passing.is_trip_in_doubt(public, tables) or is_heading_elsewhere(public):
            emphasis = Emphasis.PLAIN
        yield Button("stop", "Stop here", trips.stop, emphasis)


def _go_on(play: Play, wanted: Sequence[Lot]) -> None:
    if play.party.sighting:
        biology.study(play)
    finds.take_only(play, wanted)
    if not play.public.is_waiting:
        hour.advance(play)


def go_on_buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield a button that does the obvious thing with each find and then goes on, so that a trek's hour is one press.

    It is left out where players cannot count on being allowed to play the hour.
    """
    trip = public.party.trip
    if not (trip and trip.slow) or public.settings.pace or public.settings.advance is Advance.GM:
        return
    lots = [lot for _, lot in finds.open_finds(public) if not lot.named]
    if not lots or len(lots) < len(public.choices) or not simulation.will_probably_last(public, tables):
        return
    wanted, minutes = find_buttons.worth_taking(public, tables)
    steps = {
        "studying": [public.party.sighting] if public.party.sighting else [],
        "loading": [lot.noun for lot in wanted],
        "passing": [lot.noun for lot in lots if lot not in wanted and lot.name != public.party.sighting],
    }
    terms = "after " + join_words(f"{verb} the {join_words(nouns)}" for verb, nouns in steps.items() if nouns)
    label = "Finish the trip" if trip.hour_open and trip.minutes_left + minutes <= HOUR else "Next hour"
    move = partial(_go_on, wanted=wanted)
    key = f"go_on{short_hash(terms)}"  # An older card's button cannot do more than it said.
    yield Button(key, label, move, Emphasis.HIGHLIGHT, urgency=Urgency.FINDS, minutes=minutes, terms=(terms,))


def free_travel_buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the button whose form sets out for any coordinates, or along any route."""
    if trips.SETTING_OUT.are_met(public):
        yield Button("start", "Set out…", _set_out, form=_FORM)


def _parse_speed(typed: str) -> float | None:
    return SPEED.read(typed, "The speed", SLOWEST_KPH, FASTEST_KPH) if typed.strip() else None


def _set_out(play: Play, to: str, speed: str) -> None:
    simulation.set_out_by_button(play, TripRequest(to, _parse_speed(speed)))


def _go_to_shore(play: Play, place_and_speed: str, *, on_foot: bool) -> None:
    at, _, speed = place_and_speed.partition("@")
    simulation.set_out(play, TripRequest(at, _parse_speed(speed), on_foot=on_foot))


ALTERNATIVES = {
    trips.DRIVE_TO_SHORE: partial(_go_to_shore, on_foot=False),
    trips.WALK_TO_SHORE: partial(_go_to_shore, on_foot=True),
}
