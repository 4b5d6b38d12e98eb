"""Begin and end an overland trip."""

from dataclasses import dataclass

from rules.campaign import SHIP, Play, PublicState
from rules.campaign.cargo import manifest
from rules.campaign.checks import NO_CHOICE_OPEN, Needs
from rules.campaign.crew.duty import party_speed, skill_score
from rules.campaign.encounters import exploring
from rules.campaign.ice import ice_travel, regions
from rules.campaign.party import supplies, time_passing, vehicles
from rules.campaign.party.checks import (
    NEEDS_NO_TRIP,
    require_no_trip,
    require_not_lost,
    require_travellers,
    require_working_vehicle,
)
from rules.campaign.party.state import UnfinishedTrip
from rules.campaign.planets import coasts, rings
from rules.campaign.transit.weather import leave_ice_if_off_it, terrain_source
from rules.campaign.worlds import discovery
from rules.campaign.worlds.locations import current_weather, describe_point
from rules.core import NotNow, Refusal, bold, duration, fold_name, join_first_words, join_words, km, number_text
from rules.systems.starflight import book, conditions
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.directions import read_route
from rules.systems.starflight.grid import Route
from rules.systems.starflight.skills import VEHICLE_PILOTING
from rules.systems.starflight.terms import Counting, Mode, Terrain, Warmth
from rules.systems.starflight.trip import Ending, Plot, Trip, bare_plot, pilot, plot_course

_MAX_LOTS_NAMED = 8
_NEGLIGIBLE_KM = 3
SETTING_OUT = Needs(
    require_no_trip, PublicState.require_ground, require_not_lost, require_working_vehicle, require_travellers
)
DRIVE_TO_SHORE = "drive"  # this and the next name the move that is suggested when water bars a trip
WALK_TO_SHORE = "walk"


@dataclass(frozen=True, slots=True)
class TripRequest:
    """The options of `/transit start` and `/transit plan`."""

    to: str
    speed_kph: float | None = None
    counting: Counting = Counting.REAL
    on_foot: bool | None = None  # None leaves the party riding or walking, as it is


def prepare(play: Play, request: TripRequest) -> tuple[Route, float]:
    """Put the party on foot or aboard as requested, and return its route and speed, or refuse them."""
    if fold_name(request.to) == SHIP and play.party.at and not play.ship.at:
        raise NotNow("The ship is in orbit. It has to land before the party can travel to it.")
    route = read_route(
        request.to, play.here, discovery.places_for_actor(play), play.world.survey.gravity, request.counting
    )
    if request.on_foot and play.party.ride:
        vehicles.park(play)
    elif request.on_foot is False and play.party.parked:
        vehicles.embark(play)
    SETTING_OUT.require(play.public)  # checked only now, since it depends on whether the party rides

    top_speed = party_speed(play.public)
    if request.speed_kph and request.speed_kph > top_speed:
        who = f"The {play.vehicle.name}'s top speed is" if play.party.ride else "On foot the party makes"
        raise Refusal(f"{who} {number_text(top_speed)} km/h. Leave out `speed` to go at that.")
    move_name = DRIVE_TO_SHORE if play.party.ride else WALK_TO_SHORE
    route = coasts.avoid_obstacles(play, route, move_name, f"@{request.speed_kph or ''}")
    return route, request.speed_kph or top_speed


def start(play: Play, request: TripRequest) -> None:
    play.advance_story(NEEDS_NO_TRIP)
    route, speed_kph = prepare(play, request)
    discovery.reveal_named_sites(play, request.to, *route.stops)
    depart(play, route, speed_kph)
    supplies.warn_if_short(play, time_passing.minutes_to_go(play.party))
    play.public.set_out_on = play.turn
    regions.suggest_region(play)


def plot_distance(play: Play, route: Route, speed_kph: float) -> Plot:
    """Return a route's time and difficulty before its terrain and weather are known. Refuse an impossible length."""
    slow_minutes = rings.minutes_added(play.public, route, speed_kph)
    return bare_plot(route.km, speed_kph, play.look_up(book.UNITS, play.party.mode).km, slow_minutes)


def depart(play: Play, route: Route, speed_kph: float) -> Plot:
    """Roll the starting terrain and weather, plan the trip's time, and make the piloting check that begins it."""
    public = play.public
    mode = play.party.mode
    base_plot = plot_distance(play, route, speed_kph)
    if public.clock - play.party.still_since >= time_passing.CAMP_MINUTES:
        play.party.marched_minutes = 0
        play.party.footing.drift_cm = 0
    terrain, weather = _starting_conditions(play)
    plot = plot_course(play, base_plot, terrain, weather, play.vehicle.engine_damage if public.party.ride else 0)
    trip = public.party.last_trip = Trip(route, mode, speed_kph, plot.minutes, play.turn)
    trip.slow = rings.slow_stretches(public, route, speed_kph)
    trip.set_drag(terrain_source(public).drag(play, terrain))
    play.title(f"Setting out for {describe_point(public, route.end)}")
    _report_plan(play, trip)
    is_lost = pilot(play, trip, skill_score(play, VEHICLE_PILOTING), plot.dc)
    play.secret.encounter_forced = False
    play.party.sighting = None
    play.party.unfinished = None
    if trip.botched and exploring.can_meet_anything(play, trip):
        play.secret.encounter_owed |= is_lost
        play.whisper(
            "Because the party got lost, it will have one encounter that it cannot avoid."
            if is_lost
            else "The piloting check failed, so you may use `/gm force` to add an encounter that cannot be avoided."
        )
    if mode is Mode.FOOT and play.party.marched_minutes >= time_passing.MARCH_MINUTES:
        play.require_advance()
        time_passing.camp_if_due(play)
    return plot


def _report_plan(play: Play, trip: Trip) -> None:
    """Say how long a trip should take, and name whatever makes that longer than its distance and speed would."""
    terrain, weather = conditions.effects(play, *play.party.conditions)
    minutes = time_passing.minutes_to_go(play.party)
    delays = {"the terrain": terrain.minutes, "the weather": weather.minutes, "camps": minutes - trip.minutes_left}
    causes = [cause for cause, delay in delays.items() if delay]
    allowance = f", allowing for {join_words(causes)}" if causes else ""
    how = f"by {play.vehicle.name}" if play.party.ride else "on foot"
    play.report(f"The {km(trip.route.km)} {how}{_describe_speed(trip)} should take {duration(minutes)}{allowance}.")


def _describe_speed(trip: Trip) -> str:
    if not trip.slow:
        return f" at {number_text(trip.speed_kph)} km/h"
    slow_km = sum(part.end - part.start for part in trip.slow) * trip.route.km
    limit = f"at {join_words(map(number_text, sorted({part.speed_kph for part in trip.slow})), 'or')} km/h"
    return f" {limit}" if trip.route.km - slow_km < _NEGLIGIBLE_KM else f", with {km(slow_km)} of it {limit},"


def update_speed_limits(play: Play) -> None:
    """Apply any ring that players have learned of, or that the GM has changed, to the rest of the trip under way."""
    if trip := play.party.trip:
        minutes = trip.set_slow(rings.slow_stretches(play.public, trip.route, trip.speed_kph))
        if abs(minutes) > 1:  # Rounding alone can make a minute.
            change = "slower than planned, which adds" if minutes > 0 else "quicker than planned, which saves"
            play.report(f"The ground ahead is {change} {duration(abs(minutes))}.")


def _starting_conditions(play: Play) -> tuple[Terrain, Weather]:
    party = play.party
    survey = play.world.survey
    source = terrain_source(play.public)
    leave_ice_if_off_it(play, source)
    party.terrain = source.first_terrain(play)
    party.terrain_is_set = False
    warmth = ice_travel.warmth_at(play.public, play.here)
    if party.weather is None or current_weather(play.public) is None:
        party.weather, play.secret.weather_face = conditions.roll_weather(play, survey.weather, warmth)
    elif ice_travel.ice_at(play.public, play.here) and warmth is Warmth.COLD:
        party.weather = conditions.weather_of(play, party.weather.front, warmth)
    return party.terrain, party.weather


def stop(play: Play) -> None:
    play.require_crew()
    trip = play.party.trip
    if trip is None:
        raise NotNow("The party is not on a trip, so there is nothing to stop.")
    if not trip.hour and not play.actor.is_gm:
        raise NotNow(
            "Once the party has set out, it has to travel for an hour before it can stop, unless the GM stops it."
        )
    if play.actor.is_gm:
        play.public.drop_trip_choices()
    play.advance_story(NO_CHOICE_OPEN)
    if trip.hour_open:
        play.report("The trip is almost over, so the GM has the party leave any finds and press on to the end.")
        return
    play.title("The trip is called off")
    finish(play, trip, Ending.STOPPED)


def finish(play: Play, trip: Trip, ending: Ending) -> None:
    trip.ending = ending
    trip.hour_open = False
    play.public.auto = None
    terrain_source(play.public).record_path(play, trip)
    place = describe_point(play.public, play.here)
    to_go = km(trip.km_left)
    if ending is Ending.ARRIVED:
        play.secret.encounter_owed &= not trip.met_something
        play.announce(f"{bold('Arrived')} at {place}, after {duration(time_passing.elapsed(trip))}.")
    elif ending is Ending.STRANDED:
        play.announce(
            f"{bold('Stranded')} at {place}, with {to_go} to go: the {play.vehicle.name} {play.vehicle.trouble}."
        )
    else:
        play.party.unfinished = UnfinishedTrip(trip.route.stops_after(trip.done), trip.speed_kph)
        play.announce(f"{bold('Stopped')} at {place}, {to_go} short of {describe_point(play.public, trip.route.end)}.")
    if trip.haul:
        haul = join_first_words(trip.haul, _MAX_LOTS_NAMED)
        play.announce(f"Gathered on this trip: {haul}, {manifest.describe_worth(play, trip.haul)}.")


def clear_set_out_turn(play: Play) -> None:
    """Clear `set_out_on` once the last trip is over and the story has moved on, so that recaps leave the trip out."""
    before = play.before.public
    has_moved_on = play.public.beat != before.beat
    is_over = before.party.trip is None or play.party.last_trip is None
    if has_moved_on and is_over and play.public.set_out_on == before.set_out_on:
        play.public.set_out_on = 0
