"""An ice region as the source of a transit's terrain."""

import math

from rules.campaign import Play, Public
from rules.campaign.ice import hazards, snow
from rules.campaign.ice.state import MOST_DRIFT_CM, IceMap
from rules.campaign.planets.terrain import TerrainSource
from rules.systems.iceworld import ground, mapping
from rules.systems.iceworld.book import Gait, Local
from rules.systems.iceworld.ground import Ground, Region
from rules.systems.starflight import book as starflight
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Mode, Severity, Sky, Terrain
from rules.systems.starflight.trip import Trip

_SNOWFALL_CM = {Severity.LIGHT: 0.5, Severity.HEAVY: 2.0}
_MELT_CM = 0.5
_MELT_IN_RAIN_CM = 1.5


class IceTerrain(TerrainSource):
    def __init__(self, region: Region) -> None:
        self.region = region

    def first(self, play: Play) -> Terrain:
        """The going where the party is, on new ground if it is time for that."""
        footing = play.party.footing
        ice_map = play.secret.dossier.ice_map
        left = footing.ground
        stale = footing.hours >= (ground.WALKING_HOURS_A_ROLL if play.party.mode is Mode.FOOT else 1)
        if ice_map and (mapped := ice_map.hexes.get(snow.hex_of(play.world, ice_map.middle, play.here))):
            footing.ground = mapped
            footing.hours = ground.WALKING_HOURS_A_ROLL
            _note_crossed(play, ice_map, [play.here])
        elif footing.ground is None or stale:
            footing.ground = ground.roll_ground(play, self.region)
            footing.hours = 0
        if left and stale and (footing.ground != left or not footing.hours):
            footing.drift_cm /= 2  # the weather was not quite the same over there
        return snow.terrain_of(play, footing.ground.after(footing.drift_cm), snow.gait_of(play.public), self.region)

    def next(self, play: Play, hourly: int) -> Terrain:
        return self.first(play)

    def drag(self, play: Play, terrain: Terrain) -> int:
        return play.look_up(starflight.TERRAIN_EFFECTS, terrain).minutes if play.party.mode is Mode.FOOT else 0

    def describe(self, public: Public) -> str:
        here = snow.underfoot(public.party)
        if here and here.local is Local.OPEN_WATER and snow.gait_of(public) in (Gait.WALKERS, Gait.WHEELS):
            return f"{here}, and the only way on is round its edge."
        return f"{here}." if here else ""

    def face_hazards(self, play: Play, trip: Trip) -> None:
        hazards.face_hazard(play, trip, self.region)

    def pass_hour(self, play: Play) -> None:
        footing = play.party.footing
        weather = play.party.conditions[1]
        if self.region.thaws:
            change = -_MELT_IN_RAIN_CM if weather.sky in (Sky.RAINING, Sky.THUNDERSTORM) else -_MELT_CM
        else:
            change = _SNOWFALL_CM.get(weather.severity, 0) if weather.sky is Sky.SNOWING else 0
        footing.drift_cm = max(-MOST_DRIFT_CM, min(footing.drift_cm + change, MOST_DRIFT_CM))
        footing.hours += 1

    def note_path(self, play: Play, trip: Trip) -> None:
        """Show players the mapped hexes that the last hour crossed."""
        if ice_map := play.secret.dossier.ice_map:
            covered = trip.done - trip.done_before_hour
            steps = min(math.ceil(covered * trip.route.km / (mapping.HEX_KM / 3)), 500) or 1
            shares = (trip.done_before_hour + covered * step / steps for step in range(steps + 1))
            _note_crossed(play, ice_map, [trip.route.point_at(share) for share in shares])


def _note_crossed(play: Play, ice_map: IceMap, points: list[Point]) -> None:
    for label in (snow.hex_of(play.world, ice_map.middle, point) for point in points):
        if label in ice_map.hexes:
            crossed = play.public.ice_crossed.setdefault(play.world.id, IceMap(ice_map.middle, {}))
            crossed.hexes[label] = Ground(ice_map.hexes[label].local)
