"""The ground, snow and hazards that an ice region gives a transit."""

import math

from rules.campaign.ice.state import MOST_DRIFT_CM, IceMap
from rules.campaign.play import Play
from rules.campaign.state import Public
from rules.campaign.worlds.state import Chart
from rules.core.referee import Referee
from rules.systems.iceworld import ground, mapping
from rules.systems.iceworld.book import Gait, Local
from rules.systems.iceworld.ground import Ground, Region
from rules.systems.starflight import book as starflight
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.grid import Point, km_per_degree
from rules.systems.starflight.terms import Mode, Severity, Sky, Terrain, Warmth
from rules.systems.starflight.trip import Trip

_SNOWFALL_CM = {Severity.LIGHT: 0.5, Severity.HEAVY: 2.0}
_MELT_CM, _MELT_IN_RAIN_CM = 0.5, 1.5


def hex_of(chart: Chart, middle: Point, at: Point) -> str:
    north, east = middle.offset_to(at)
    scale = km_per_degree(chart.survey.gravity)
    return str(mapping.hex_at(north * scale, east * scale))


def warmth(play: Play, at: Point) -> Warmth:
    if region := play.world.ice:
        return Warmth.WARM if region.thaws else Warmth.COLD
    return play.world.survey.warmth_at(at.north)


def region_crossed(public: Public) -> Region | None:
    """The region that supplies the party's terrain."""
    return public.world.ice if public.world and public.world.ice and public.mode is not Mode.AIR else None


def gait_of(public: Public) -> Gait:
    if public.mode is Mode.LAND:
        return Gait.HOVERCRAFT if public.vehicle.hover else Gait.WHEELS
    return Gait.BOATS if public.mode is Mode.SEA else Gait.WALKERS


def terrain_of(referee: Referee, underfoot: Ground, gait: Gait, region: Region) -> Terrain:
    return Terrain.EXTREMELY_EASY.step(ground.grade(referee, underfoot, gait, region))


def underfoot(public: Public) -> Ground | None:
    party = public.party
    return party.ground.after(party.drift_cm) if party.ground and region_crossed(public) else None


def lay_terrain(play: Play, region: Region) -> Terrain:
    """The going where the party is, on new ground if it is time for that."""
    party, ice_map = play.party, play.secret.dossier.ice_map
    left = party.ground
    stale = party.hours_on_ground >= (ground.WALKING_HOURS_A_ROLL if play.public.mode is Mode.FOOT else 1)
    if ice_map and (mapped := ice_map.hexes.get(hex_of(play.world, ice_map.middle, play.here))):
        party.ground, party.hours_on_ground = mapped, ground.WALKING_HOURS_A_ROLL
        _note_crossed(play, ice_map, [play.here])
    elif party.ground is None or stale:
        party.ground, party.hours_on_ground = ground.roll_ground(play, region), 0
    if left and (party.ground != left or not party.hours_on_ground):
        party.drift_cm /= 2 if stale else 1  # the weather was not quite the same over there
    return terrain_of(play, party.ground.after(party.drift_cm), gait_of(play.public), region)


def drag(play: Play, terrain: Terrain) -> int:
    """Minutes that the going takes out of each hour."""
    on_ice = play.public.mode is Mode.FOOT and region_crossed(play.public)
    return play.look_up(starflight.TERRAIN_EFFECTS, terrain).minutes if on_ice else 0


def describe(public: Public) -> str:
    here = underfoot(public)
    skirting = here and here.local is Local.OPEN_WATER and gait_of(public) in (Gait.WALKERS, Gait.WHEELS)
    return f"{here}{', and the only way on is round its edge' if skirting else ''}." if here else ""


def digging_factor(public: Public) -> int:
    frozen = (here := underfoot(public)) and here.local is Local.PERMAFROST
    return ground.PERMAFROST_DIGGING if frozen else 1


def pass_hour(play: Play, region: Region, weather: Weather) -> None:
    """Let the hour's weather lie or melt."""
    if region.thaws:
        change = -_MELT_IN_RAIN_CM if weather.sky in (Sky.RAINING, Sky.THUNDERSTORM) else -_MELT_CM
    else:
        change = _SNOWFALL_CM.get(weather.severity, 0) if weather.sky is Sky.SNOWING else 0
    play.party.drift_cm = max(-MOST_DRIFT_CM, min(play.party.drift_cm + change, MOST_DRIFT_CM))
    play.party.hours_on_ground += 1


def note_path(play: Play, trip: Trip) -> None:
    """Show players the mapped hexes that the last hour crossed."""
    if (ice_map := play.secret.dossier.ice_map) and region_crossed(play.public):
        covered = trip.done - trip.done_before_hour
        steps = min(math.ceil(covered * trip.route.km / (mapping.HEX_KM / 3)), 500) or 1
        shares = (trip.done_before_hour + covered * step / steps for step in range(steps + 1))
        _note_crossed(play, ice_map, [trip.route.point_at(share) for share in shares])


def _note_crossed(play: Play, ice_map: IceMap, points: list[Point]) -> None:
    for label in (hex_of(play.world, ice_map.middle, point) for point in points):
        if label in ice_map.hexes:
            crossed = play.public.ice_crossed.setdefault(play.world.id, IceMap(ice_map.middle, {}))
            crossed.hexes[label] = Ground(ice_map.hexes[label].local)
