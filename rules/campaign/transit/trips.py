"""Beginning and ending a trip."""

from dataclasses import dataclass

from rules.campaign.cargo import manifest
from rules.campaign.crew.state import Skill
from rules.campaign.encounters import exploring
from rules.campaign.encounters.state import Fight, Find, Meeting
from rules.campaign.ice import regions, snow
from rules.campaign.ice.state import Peril
from rules.campaign.party import resting, vehicles
from rules.campaign.play import NotNow, Play
from rules.campaign.state import SHIP, Public
from rules.core.figures import duration, figure, km
from rules.core.refusal import Refusal
from rules.core.text import fold, listing, squash, strong
from rules.systems.starflight import book, conditions
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.directions import read_route
from rules.systems.starflight.grid import Point, Route, distance_km
from rules.systems.starflight.terms import Counting, Mode, Terrain, Warmth
from rules.systems.starflight.trip import Ending, Plot, Trip, bare_plot, pilot, plot_course
from rules.systems.starflight.vehicle import WALKING_KPH

_SIGHT_KM = 10
_LOTS_NAMED = 8


@dataclass(frozen=True, slots=True)
class Heading:
    """What `/transit start` and `/transit plan` are told."""

    to: str
    speed_kph: float | None = None
    counting: Counting = Counting.REAL
    on_foot: bool | None = None


def top_speed(public: Public) -> float:
    return WALKING_KPH if public.party.parked and public.vehicle.kind is not Mode.FOOT else public.vehicle.top_speed


def places(play: Play) -> dict[str, Point]:
    """Where this actor can send the party. Only a GM can name a hidden site."""
    hidden = {site.name: site.at for site in play.secret.dossier.sites} if play.actor.is_gm else {}
    return hidden | play.public.landmarks


def reveal_sites(play: Play, typed: str, *points: Point | None) -> None:
    """A GM who names a hidden site in front of the table has shown it to them."""
    world = play.find_world(None)
    named = [site for site in world.dossier.sites if site.at in points and squash(site.name) in squash(typed)]
    for site in named if play.actor.is_gm else ():
        world.dossier.sites.remove(site)
        world.chart.sites.append(site)
        play.save(world)
        play.whisper(f"{site.name} was hidden, and is now known to players.")


def get_ready(play: Play, heading: Heading) -> tuple[Route, float]:
    """Put the party on foot or aboard, and check its route and speed."""
    if fold(heading.to) == SHIP and play.party.at and not play.public.ship_at:
        raise NotNow("The ship is in orbit. `/land` brings it down, and `/teleport` goes up to it.")
    route = read_route(heading.to, play.here, places(play), play.world.survey.gravity, heading.counting)
    play.require_bearings()
    if heading.on_foot and play.public.ride:
        vehicles.park(play)
    elif heading.on_foot is False and play.party.parked:
        vehicles.embark(play)
    require_mobile(play)
    fastest = top_speed(play.public)
    if heading.speed_kph and heading.speed_kph > fastest:
        who = f"The {play.vehicle.name}'s top speed is" if play.public.ride else "On foot the party makes"
        raise Refusal(f"{who} {figure(fastest)} km/h. Leave out `speed` to go at that.")
    return route, heading.speed_kph or fastest


def require_mobile(play: Play) -> None:
    if play.public.ride and play.vehicle.trouble:
        raise NotNow(f"The {play.vehicle.name} {play.vehicle.trouble}. The party can walk, or `/teleport`.")


def start(play: Play, heading: Heading) -> None:
    play.move_on()
    play.require_standing()
    route, speed_kph = get_ready(play, heading)
    reveal_sites(play, heading.to, *route.stops)
    depart(play, route, speed_kph)
    play.public.set_out_on = play.turn
    regions.suggest(play)


def depart(play: Play, route: Route, speed_kph: float) -> Plot:
    """Set the conditions, plot the trip and commit the crew to it."""
    public, mode = play.public, play.public.mode
    bare = bare_plot(route.km, speed_kph, play.look_up(book.UNITS, mode).km)
    if public.clock - play.party.still_since >= resting.CAMP_MINUTES:
        play.party.marched_minutes, play.party.drift_cm = 0, 0
    terrain, weather = _starting_conditions(play)
    plot = plot_course(play, bare, terrain, weather, play.vehicle.engine_damage if public.ride else 0)
    trip = public.last_trip = Trip(route, public.name_of(route.end), mode, speed_kph, plot.minutes, play.turn)
    trip.set_drag(snow.drag(play, terrain))
    play.title(f"Setting out for {trip.goal}")
    lost = pilot(play, trip, play.crew.modifier(Skill.VEHICLE_PILOTING), plot.dc)
    how = f"by {play.vehicle.name}" if public.ride else "on foot"
    play.report(f"{km(route.km)} {how} at {figure(speed_kph)} km/h should take {strong(duration(trip.minutes_left))}.")
    play.secret.encounter_forced, play.party.sighting = False, None
    if trip.botched and exploring.can_meet_anything(play, trip):
        play.secret.encounter_owed |= lost
        play.whisper(
            "One encounter is owed, which Stealth cannot avoid." if lost else "`/gm force` would arm an encounter."
        )
    if mode is Mode.FOOT and play.party.marched_minutes >= resting.MARCH_MINUTES:
        play.require_advance()
        resting.camp_if_weary(play)
    return plot


def _starting_conditions(play: Play) -> tuple[Terrain, Weather]:
    here, survey = play.party, play.world.survey
    if region := snow.region_crossed(play.public):
        here.terrain = snow.lay_terrain(play, region)
    elif here.terrain is None:
        here.terrain = conditions.roll_terrain(play, survey.surface)
    warmth = snow.warmth(play, play.here)
    if here.weather is None or play.public.weather is None:
        here.weather, play.secret.weather_face = conditions.roll_weather(play, survey.weather, warmth)
    elif play.world.ice and warmth is Warmth.COLD:
        here.weather = conditions.weather_of(play, here.weather.front, warmth)
    return here.terrain, here.weather


def stop(play: Play) -> None:
    play.require_crew()
    trip = play.public.trip
    if trip is None:
        raise NotNow("The party is not under way, so there is nothing to stop.")
    if not trip.hour and not play.actor.is_gm:
        raise NotNow("The piloting check has committed the crew. Play the first hour, or ask the GM to stop the trip.")
    if play.actor.is_gm:
        play.public.choices = [
            c for c in play.public.choices if not isinstance(c.subject, Find | Fight | Meeting | Peril)
        ]
    play.move_on()
    if trip.hour_open:
        play.report("This hour was the last anyway, so the GM has the party leave everything and finish it.")
        return
    play.title("The trip is called off")
    finish(play, trip, Ending.STOPPED)


def finish(play: Play, trip: Trip, ending: Ending) -> None:
    trip.ending, trip.hour_open, play.public.auto = ending, False, None
    snow.note_path(play, trip)
    place, ahead = play.public.name_of(play.here), km(trip.km_left)
    if ending is Ending.ARRIVED:
        play.secret.encounter_owed &= not trip.met_something
        play.report(f"{strong('Arrived')} at {place}, after {duration(trip.minutes_spent)} on the move.")
    elif ending is Ending.STRANDED:
        play.report(f"{strong('Stranded')} at {place}, {ahead} short: the {play.vehicle.name} {play.vehicle.trouble}.")
    else:
        play.report(f"The party halts at {place}, {ahead} short of {trip.goal}.")
    if trip.haul:
        haul = listing([*trip.haul[:_LOTS_NAMED], *["more"] * (len(trip.haul) > _LOTS_NAMED)])
        play.report(f"Gathered: {haul}, {manifest.worth(play.public, play.tables, trip.haul)}.")
    for site in play.secret.dossier.sites:
        if distance_km(play.here, site.at, play.world.survey.gravity) <= _SIGHT_KM:
            play.whisper(f"The party is in sight of the hidden site {site.name}. `/world site hidden:false` shows it.")
