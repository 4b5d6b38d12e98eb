"""One hour of a transit."""

from rules.campaign.choice import Blocks
from rules.campaign.crew.state import Skill
from rules.campaign.encounters import exploring, finds
from rules.campaign.ice import hazards, snow
from rules.campaign.party import resting
from rules.campaign.play import NotNow, Play
from rules.campaign.transit import trips
from rules.campaign.transit.state import HourMark
from rules.core.dice import Throw
from rules.core.figures import HOUR, duration
from rules.core.text import strong
from rules.systems.starflight import book, conditions
from rules.systems.starflight.checks import blind_check
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.terms import Climate, Mode, Severity, Sky, Terrain
from rules.systems.starflight.trip import Ending, Trip, drive

_SKIES = {
    Sky.CLEAR: "Under a clear sky,",
    Sky.OVERCAST: "Under low grey cloud,",
    Sky.MISTY: "With mist hanging in the hollows,",
    Sky.HAZY: "With the horizon lost in haze,",
    Sky.FOGGY: "Feeling its way through fog,",
    Sky.SNOWING: "Through falling snow,",
    Sky.RAINING: "With rain coming down,",
    Sky.THUNDERSTORM: "With thunder breaking overhead,",
    Sky.HAILING: "With hail hammering down,",
    Sky.ELECTRICAL_STORM: "With lightning striking all around,",
    Sky.WINDSTORM: "Into a screaming wind,",
}
_GAITS = {
    Mode.LAND: ("rolls on", "pushes on", "crawls on"),
    Mode.SEA: ("cruises on", "ploughs on", "wallows on"),
    Mode.AIR: ("flies on", "bucks on", "battles on"),
    Mode.FOOT: ("strides on", "trudges on", "struggles on"),
}


def underway(play: Play) -> Trip:
    if play.public.trip is None:
        raise NotNow(
            f"The party is not under way. {'' if play.party.at else '`/land`, then '}`/transit start` sets out."
        )
    return play.public.trip


def begin(play: Play) -> bool:
    """Make the checks that come before any hour. False if settling the last one has ended the trip."""
    play.require_advance()
    underway(play)
    play.require_pace()
    finds.follow_new_orders(play)
    carry_on(play)
    if play.public.trip is None:
        return False
    play.move_on()
    return True


def hour(play: Play, meteorology: bool | None = None, stealth: bool | None = None) -> None:
    if begin(play):
        play_hour(play, meteorology, stealth)


def play_hour(play: Play, meteorology: bool | None = None, stealth: bool | None = None) -> None:
    trip, orders = underway(play), play.public.orders
    play.use_pace()
    trip.open_hour()
    play.party.sighting = None
    hourly = play.roll(book.HOURLY)
    _set_conditions(play, trip, hourly)
    _ride_out_weather(play, trip, hourly.total, orders.meteorology if meteorology is None else meteorology)
    if not _wrecked(play) and (region := snow.region_crossed(play.public)):
        hazards.face_hazard(play, trip, region)
    if not _wrecked(play):
        exploring.explore(play, trip, hourly.total, orders.stealth if stealth is None else stealth)
    carry_on(play)


def _in_force(play: Play) -> tuple[Terrain, Weather]:
    assert play.party.terrain and play.party.weather, "a trip always has its conditions"
    return play.party.terrain, play.party.weather


def _set_conditions(play: Play, trip: Trip, hourly: Throw) -> None:
    survey, seen = play.world.survey, snow.describe(play.public)
    old = terrain, weather = _in_force(play)
    play.working(hourly, f"Hour {trip.hour} roll", f" (life under {survey.bio}, minerals under {survey.minerals})")
    if trip.hour > 1:
        if region := snow.region_crossed(play.public):
            terrain = snow.lay_terrain(play, region)
        else:
            terrain = conditions.drifted(play, terrain, weather, hourly.total, play.settings.rulings)
        weather = conditions.weather_on(play, hourly.total, survey.weather, snow.warmth(play, play.here))
        play.party.terrain, play.party.weather, play.secret.weather_face = terrain, weather, hourly.total
    minutes_before = trip.minutes_left
    if (terrain, weather.severity) != (old[0], old[1].severity):
        now, before = conditions.effects(play, terrain, weather), conditions.effects(play, *old)
        trip.delay(sum(effect.minutes for effect in now) - sum(effect.minutes for effect in before))
    trip.set_drag(snow.drag(play, terrain))
    play.title(f"Hour {trip.hour} · {weather.headline}")
    who = f"the {play.vehicle.name}" if play.public.ride else "the party"
    line = f"{_SKIES[weather.sky]} {who} {_GAITS[trip.mode][max(terrain.rank // 3, weather.severity.is_bad)]}."
    if (ground := snow.describe(play.public)) and (trip.hour == 1 or ground != seen):
        line += f" {ground}"
    if terrain is not old[0]:
        line += f" The going {'worsens' if terrain.rank > old[0].rank else 'eases'} to {terrain.label}."
    if change := trip.minutes_left - minutes_before:
        line += f" The new conditions {'add' if change > 0 else 'win back'} {duration(abs(change))}."
    play.narrate(line)


def _ride_out_weather(play: Play, trip: Trip, hourly: int, meteorology: bool) -> None:
    survey, weather = play.world.survey, _in_force(play)[1]
    forecast = None
    if meteorology and survey.weather is not Climate.NONE:
        forecast = blind_check(
            play, book.METEOROLOGY, "Meteorology", play.crew.modifier(Skill.METEOROLOGY), hourly + 50
        )
    if weather.severity is Severity.SEVERE:
        damage = conditions.storm_damage(play, weather, forecast, shown=play.public.ride is not None)
        _batter(play, f"The {weather.sky.words.replace('hailing', 'hail')}", damage)
        if not conditions.keeps_bearings(play, play.crew.modifier(Skill.ORIENTATION)):
            trip.delay(conditions.LOST_MINUTES)
            play.report(f"The navigator loses the way in the storm, which adds {duration(conditions.LOST_MINUTES)}.")
    if trip.mode is not Mode.AIR and conditions.quakes(play.secret.weather_face, survey.gravity):
        _batter(play, "An earthquake", conditions.quake_damage(play, shown=play.public.ride is not None))


def _batter(play: Play, cause: str, damage: int) -> None:
    play.harm(damage)
    if play.public.ride is None:
        play.report(f"{cause} catches the party in the open.")
    elif damage:
        play.report(f"{cause} does {strong(f'{damage} damage')} to the {play.vehicle.name}.")
    else:
        play.report(f"{cause} is dodged entirely, and does no damage.")


def _wrecked(play: Play) -> bool:
    return play.public.ride is not None and not play.vehicle.hit_points


def carry_on(play: Play) -> None:
    """Close the hour in play, unless it might be the last and still has choices open."""
    trip = play.public.trip
    if trip is None:
        return
    dry = play.public.ride and not (play.vehicle.fuel_aboard or trip.hour_open)
    if dry or _wrecked(play):
        if trip.hour_open:
            _mark(play, trip)
        trips.finish(play, trip, Ending.STRANDED)
    elif trip.hour_open and (trip.minutes_left > HOUR or not play.public.blocking(Blocks.EVERYTHING)):
        _close(play, trip)
    if not (trip.hour_open or play.public.blocking(Blocks.EVERYTHING)):  # until then, finds can shorten the hour's path
        snow.note_path(play, trip)


def _close(play: Play, trip: Trip) -> None:
    terrain, weather = _in_force(play)
    was_above_floor = not play.public.at_fuel_floor
    minutes = drive(play, trip, play.vehicle, terrain, weather)
    if was_above_floor and play.public.at_fuel_floor:
        play.report(f"Fuel has reached the crew's {strong(f'{play.public.orders.fuel_floor}% floor')}.")
    play.public.clock += minutes
    play.party.at, play.party.still_since = trip.route.point_at(trip.done), play.public.clock
    play.party.marched_minutes = play.party.marched_minutes + minutes if trip.mode is Mode.FOOT else 0
    if region := snow.region_crossed(play.public):
        snow.pass_hour(play, region, weather)
    _mark(play, trip)
    if trip.ending:
        trips.finish(play, trip, trip.ending)
    else:
        resting.camp_if_weary(play)


def _mark(play: Play, trip: Trip) -> None:
    terrain, weather = _in_force(play)
    fuel, reserve = play.vehicle.fuel, play.vehicle.reserve
    play.marks.append(HourMark(trip.hour, trip.done, weather, terrain, fuel, reserve, list(trip.hour_finds)))
