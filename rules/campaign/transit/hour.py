"""Play one hour of an overland trip. The pace is the GM's limit on how many hours players may play in a real day."""

from rules.campaign import Actor, Play, PublicState
from rules.campaign.checks import Needs
from rules.campaign.encounters import exploring, finds
from rules.campaign.party import time_passing
from rules.campaign.party.checks import require_trip
from rules.campaign.scenes import event_triggers, place_triggers
from rules.campaign.transit import scenery, trips, weather
from rules.campaign.transit.state import Hour, HourMark
from rules.campaign.transit.weather import terrain_source
from rules.core import HOUR, Note, Refusal, Voice, bold, count_of, moment
from rules.systems.starflight import book
from rules.systems.starflight.terms import Mode
from rules.systems.starflight.trip import Ending, Trip, drive

_REAL_DAY_SECONDS = 24 * 3600


def pace_reopens_at(public: PublicState, actor: Actor, now: int) -> int | None:
    """Return the real time at which the pace next lets this actor play an hour, or None if it does so now."""
    pace = public.settings.pace
    reopens_at = public.paced[-pace] + _REAL_DAY_SECONDS if 0 < pace <= len(public.paced) else 0
    return reopens_at if reopens_at > now and not actor.is_gm else None


def require_pace(play: Play) -> None:
    if until := pace_reopens_at(play.public, play.actor, play.now):
        pace = count_of(play.settings.pace, "hour")
        raise Refusal(f"The GM's pace allows {pace} of travel in each real day. The trip can continue {moment(until)}.")


def count_against_pace(play: Play) -> None:
    if play.settings.pace and not play.actor.is_gm:
        play.public.paced = [*play.public.paced, play.now][-play.settings.pace :]


# The rulebook's procedure for an hour, in order. A wrecked vehicle ends it early.
PHASES = (
    weather.set_conditions,
    weather.face_storms,
    weather.face_terrain_hazards,
    exploring.find_encounter,
    exploring.find_minerals,
    exploring.present_finds,
    exploring.enter_ruin,
    event_triggers.fire_for_hour,
)
NEXT_HOUR = Needs(require_trip, clock=True)


def can_play(play: Play) -> bool:
    """Return whether this user could play an hour of a trip now."""
    try:
        play.require_advance()
        require_pace(play)
    except Refusal:
        return False
    return NEXT_HOUR.are_met(play.public)


def begin(play: Play) -> bool:
    """Make the checks that come before an hour.

    Return false if settling the previous hour has ended the trip, or has brought up a choice.
    """
    play.require_advance()
    require_trip(play.public)
    require_pace(play)
    finds.follow_new_orders(play)
    was_waiting = play.public.is_waiting
    close_if_done(play)
    if play.party.trip is None or (play.public.is_waiting and not was_waiting):
        return False
    play.advance_story(NEXT_HOUR)
    trips.update_speed_limits(play)
    return True


def advance(play: Play, meteorology: bool | None = None, stealth: bool | None = None) -> None:
    """Play the next hour. `meteorology` and `stealth` override the standing orders on whether to make each check."""
    if begin(play):
        play_phases(play, meteorology, stealth)


def play_phases(play: Play, meteorology: bool | None = None, stealth: bool | None = None) -> Hour:
    """Play the phases of an hour, then close it unless a choice has to be made first."""
    trip = require_trip(play.public)
    orders = play.public.orders
    count_against_pace(play)
    trip.open_hour()
    play.party.sighting = None
    meteorology = orders.meteorology if meteorology is None else meteorology
    stealth = orders.stealth if stealth is None else stealth
    hour = Hour(trip, play.roll(book.HOURLY), meteorology, stealth)
    first_note = len(play.notes)
    for phase in PHASES:
        phase(play, hour)
        if play.party.is_wrecked:
            break
    voices = {note.voice for note in play.notes[first_note:]}
    if voices and not voices & {Voice.EVENT, Voice.STORY}:  # nothing happened, so scenery follows the title
        play.notes.insert(first_note + 1, Note(Voice.COLOUR, scenery.describe_quiet_hour(play.public)))
    close_if_done(play)
    return hour


def close_if_done(play: Play) -> None:
    """Close the open hour, but keep a trip's last hour open while it has choices. End a trip that cannot go on."""
    trip = play.party.trip
    if trip is None:
        return
    is_out_of_fuel = play.party.ride and not (play.vehicle.fuel_aboard or trip.hour_open)
    if is_out_of_fuel or play.party.is_wrecked:
        if trip.hour_open:
            _record_hour(play, trip)
        trips.finish(play, trip, Ending.STRANDED)
    elif trip.hour_open and (trip.minutes_left > HOUR or not play.public.is_waiting):
        _close_hour(play, trip)
    elif trip.halting and not trip.hour_open:
        trips.finish(play, trip, Ending.STOPPED)
    if not (trip.hour_open or play.public.is_waiting):  # a find that is still open can shorten the hour's path
        terrain_source(play.public).record_path(play, trip)


def halt_for_scene(play: Play) -> None:
    """End the trip if a scene has just asked to stop it, or has wrecked the vehicle."""
    if play.party.trip and (play.party.trip.halting or play.party.is_wrecked):
        close_if_done(play)


def _close_hour(play: Play, trip: Trip) -> None:
    """Move the party along its route, pass the time, and end the trip if it has arrived or a scene has stopped it."""
    was_above_floor = not is_at_fuel_floor(play.public)
    stretch = place_triggers.stretch_ahead(play, trip.route, trip.done_before_hour, trip.done_after_hour)
    minutes = drive(play, trip, play.vehicle, *play.party.conditions, until=1 if stretch.stop is None else stretch.stop)
    if was_above_floor and is_at_fuel_floor(play.public):
        play.report(f"Fuel is down to the {bold(f'{play.public.orders.fuel_floor}% floor')} set in the crew's orders.")
    time_passing.advance(play, minutes)
    play.party.at = trip.route.point_at(trip.done)
    play.party.still_since = play.public.clock
    play.party.marched_minutes = play.party.marched_minutes + minutes if trip.mode is Mode.FOOT else 0
    terrain_source(play.public).pass_hour(play)
    _record_hour(play, trip)
    if trip.ending is Ending.ARRIVED:
        stretch = stretch.without_scenes_at_end()
    if stretch.travel(play, trip.done, can_pause=True) or trip.halting or trip.ending:
        trips.finish(play, trip, trip.ending or Ending.STOPPED)
    else:
        time_passing.camp_if_due(play)


def _record_hour(play: Play, trip: Trip) -> None:
    terrain, sky = play.party.conditions
    vehicle = play.vehicle
    play.marks.append(HourMark(trip.hour, trip.done, sky, terrain, vehicle.fuel, vehicle.reserve, [*trip.hour_finds]))


def is_at_fuel_floor(public: PublicState) -> bool:
    """Return whether the vehicle's fuel is at or under the level at which the standing orders stop a run."""
    floor = public.orders.fuel_floor
    return bool(public.party.ride and floor and public.party.vehicle.fuel <= floor)
