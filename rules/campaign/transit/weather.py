"""The phases of a trip's hour that set its terrain and weather, and apply their hazards."""

from rules.campaign import Play, PublicState
from rules.campaign.crew import health
from rules.campaign.crew.duty import skill_score
from rules.campaign.ice import ice_travel
from rules.campaign.ice.ice_travel import IceTerrain
from rules.campaign.ice.state import GroundState
from rules.campaign.party import vehicles
from rules.campaign.planets.terrain import MapTerrain, TerrainSource
from rules.campaign.transit.state import Hour
from rules.core import bold, duration
from rules.systems.starflight import book, conditions
from rules.systems.starflight.checks import blind_check
from rules.systems.starflight.skills import METEOROLOGY, ORIENTATION
from rules.systems.starflight.terms import Climate, Mode, Severity, Terrain

_METEOROLOGY_DC_OVER_ROLL = 50  # the check's target is the hour's roll plus this


def terrain_source(public: PublicState) -> TerrainSource:
    """Return what decides the terrain: an ice region unless the party flies, or else the map, or else the rulebook."""
    at = public.party.at
    if public.world and public.party.mode is not Mode.AIR and (region := ice_travel.ice_at(public, at)):
        return IceTerrain(ice_travel.region_at(public.world, region, at))
    return MapTerrain(public.world.geography) if public.world and public.world.geography else TerrainSource()


def leave_ice_if_off_it(play: Play, source: TerrainSource) -> bool:
    """Forget the snow and ice underfoot if the party has come off them, and return whether it has."""
    has_left = play.party.footing.ground is not None and not isinstance(source, IceTerrain)
    if has_left:
        play.party.footing = GroundState()
    return has_left


def _next_terrain(play: Play, source: TerrainSource, hourly_roll: int) -> Terrain:
    if leave_ice_if_off_it(play, source):
        play.narrate("The party leaves the ice behind.")
        return source.first_terrain(play)
    return source.next_terrain(play, hourly_roll)


def set_conditions(play: Play, hour: Hour) -> None:
    """Change the terrain and weather by the hour's roll, adjust the time left, and report the conditions."""
    trip = hour.trip
    hour_roll = hour.roll
    survey = play.world.survey
    source = terrain_source(play.public)
    old_ground = source.describe(play.public)
    old_terrain, old_weather = terrain, weather = play.party.conditions
    thresholds = f" (life if under {survey.bio}, minerals if under {survey.minerals})"
    play.working(hour_roll, f"Hour {trip.hour} roll", thresholds)
    if trip.hour > 1:
        terrain = _next_terrain(play, source, hour_roll.total)
        warmth = ice_travel.warmth_at(play.public, play.here)
        weather = conditions.weather_on(play, hour_roll.total, survey.weather, warmth)
        play.party.terrain = terrain
        play.party.weather = weather
        play.secret.weather_face = hour_roll.total
    minutes_before = trip.minutes_left
    terrain_delay = weather_delay = 0
    if (terrain, weather.severity) != (old_terrain, old_weather.severity):
        terrain_effect, weather_effect = conditions.effects(play, terrain, weather)
        old_terrain_effect, old_weather_effect = conditions.effects(play, old_terrain, old_weather)
        terrain_delay = terrain_effect.minutes - old_terrain_effect.minutes
        weather_delay = weather_effect.minutes - old_weather_effect.minutes
        trip.delay(terrain_delay + weather_delay)
    minutes_before_drag = trip.minutes_left
    trip.set_drag(source.drag(play, terrain))
    terrain_delay += trip.minutes_left - minutes_before_drag
    play.title(f"Hour {trip.hour} · {play.party.outlook}")
    if (ground := source.describe(play.public)) and (trip.hour == 1 or ground != old_ground):
        play.narrate(ground)
    if causes := _describe_delays(terrain_delay, weather_delay, trip.minutes_left - minutes_before):
        play.narrate(f"{', and '.join(causes).capitalize()}.")


def _describe_delays(terrain_delay: int, weather_delay: int, total: int) -> list[str]:
    """Say how many minutes the weather and the terrain each added to the trip, or saved.

    A trip cannot save more minutes than it has left, so savings are cut until the two figures add up to `total`.
    """
    unsaved = total - terrain_delay - weather_delay
    unsaved_by_weather = min(unsaved, max(0, -weather_delay))
    delays = {"weather": weather_delay + unsaved_by_weather, "terrain": terrain_delay + unsaved - unsaved_by_weather}
    return [
        f"worse {cause} adds {duration(minutes)}" if minutes > 0 else f"better {cause} saves {duration(-minutes)}"
        for cause, minutes in delays.items()
        if minutes
    ]


def face_terrain_hazards(play: Play, hour: Hour) -> None:
    terrain_source(play.public).face_hazards(play, hour.trip)


def face_storms(play: Play, hour: Hour) -> None:
    """Make the Meteorology check, then apply any storm or earthquake."""
    trip = hour.trip
    hour_roll = hour.roll.total
    survey = play.world.survey
    weather = play.party.conditions[1]
    forecast = None
    if hour.meteorology and survey.weather is not Climate.NONE:
        score = skill_score(play, METEOROLOGY)
        dc = hour_roll + _METEOROLOGY_DC_OVER_ROLL
        forecast = blind_check(play, book.METEOROLOGY, "Meteorology", score, dc, criticals=True)
    if weather.severity is Severity.SEVERE:
        damage = conditions.storm_damage(play, weather, forecast, shown=play.party.ride is not None)
        cause = f"The {weather.sky.words.replace('hailing', 'hail')}"
        _apply_damage(play, cause, damage, is_foreseen=bool(forecast and forecast.succeeded))
        orientation = skill_score(play, ORIENTATION)
        if not conditions.keeps_bearings(play, orientation):
            trip.delay(conditions.LOST_MINUTES)
            play.report(
                f"{orientation.owner} gets lost after the storm, which adds {duration(conditions.LOST_MINUTES)}."
            )
    if trip.mode is not Mode.AIR and conditions.quakes(play.secret.weather_face, survey.gravity):
        _apply_damage(play, "An earthquake", conditions.quake_damage(play, shown=play.party.ride is not None))


def _apply_damage(play: Play, cause: str, damage: int, *, is_foreseen: bool = False) -> None:
    if play.party.ride is None and play.settings.hardship:
        if is_foreseen:
            play.report(f"{cause} arrives, but the party has seen it coming and found shelter.")
        else:
            play.report(f"{cause} catches the party in the open.")
            health.wound_someone(play)
        return
    vehicles.apply_damage(play, damage)
    if play.party.ride is None:
        play.report(f"{cause} catches the party in the open.")
    elif damage:
        play.report(f"{cause} does {bold(f'{damage} damage')} to the {play.vehicle.name}.")
    else:
        play.report(f"{cause} does no damage to the {play.vehicle.name}.")
