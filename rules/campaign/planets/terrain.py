"""Decides the terrain, which is how hard the ground is to cross, for each hour of an overland trip."""

import math
from functools import lru_cache

import numpy as np

from rules.campaign import Play, PublicState
from rules.campaign.party.state import Party
from rules.campaign.planets import relief
from rules.campaign.planets.state import Geography
from rules.systems.iceworld.book import General
from rules.systems.starflight import book, conditions
from rules.systems.starflight.grid import Point, Route, km_per_degree
from rules.systems.starflight.terms import Mode, Surface, Terrain
from rules.systems.starflight.trip import Trip

_SAMPLES_PER_ROUTE = 500
_COASTAL_KM = 20
_MOUNTAIN_HEIGHT = 0.55  # where sea level is 0 and a high peak is 1
_LANDSCAPES = ((0.12, "lowland"), (0.3, "low hills"), (_MOUNTAIN_HEIGHT, "hill country"), (math.inf, "the mountains"))
SEA_ICE = "sea ice"
SHORE = "the shore"
SHALLOWS = "the shallows"
OPEN_SEA = "open sea"


class TerrainSource:
    """Starflight's own rule: terrain is rolled where the party sets out, and then drifts with each hour's roll.

    A world with a map or an ice region uses a subclass.
    """

    def first_terrain(self, play: Play) -> Terrain:
        return play.party.terrain or conditions.roll_terrain(play, play.world.survey.surface)

    def next_terrain(self, play: Play, hourly_roll: int) -> Terrain:
        """Return the terrain for any hour after the first."""
        return conditions.drifted(play, *play.party.conditions, hourly_roll, play.settings.rulings)

    def drag(self, play: Play, terrain: Terrain) -> int:
        """Return the minutes of each hour that the party loses to the terrain."""
        return 0

    def ground(self, public: PublicState) -> str:
        """Return a phrase for the ground, if there is more to say than how hard it is."""
        return ""

    def describe(self, public: PublicState) -> str:
        """Return `ground` as a sentence."""
        return f"Ahead lies {ground}." if (ground := self.ground(public)) else ""

    def landscape(self, public: PublicState) -> str:
        """Return the kind of country that the party is in, such as "lowland", if that is known."""
        return ""

    def is_frozen(self, public: PublicState) -> bool:
        """Return whether the world's map shows the party's position as frozen."""
        return False

    def face_hazards(self, play: Play, trip: Trip) -> None:
        """Roll for and apply any hazard of the ground in this hour."""

    def pass_hour(self, play: Play) -> None:
        """Apply an hour's weather to the ground."""

    def record_path(self, play: Play, trip: Trip) -> None:
        """Record the ground that the party crossed in the last hour."""


class MapTerrain(TerrainSource):
    """Terrain that follows the height of the ground on a world's map."""

    def __init__(self, geography: Geography) -> None:
        self.geography = geography

    def first_terrain(self, play: Play) -> Terrain:
        """Return the terrain for the party's height, unless the GM has chosen the terrain or its die roll."""
        party = play.party
        # `grade` remembers the terrain rank for the last hour's height. None means that this trip ignores the map.
        party.grade = None if play.dice.is_queued(book.TERRAIN) else self._rank_by_height(play)
        if party.terrain_is_set and party.terrain:
            return party.terrain
        if party.grade is None:
            return conditions.roll_terrain(play, play.world.survey.surface)
        return list(Terrain)[party.grade]

    def next_terrain(self, play: Play, hourly_roll: int) -> Terrain:
        """Return the terrain after its usual drift, made harder or easier by the change in height."""
        drifted = super().next_terrain(play, hourly_roll)
        previous_grade = play.party.grade
        if previous_grade is None:
            return drifted
        play.party.grade = self._rank_by_height(play)
        return drifted.step(play.party.grade - previous_grade)

    def landscape(self, public: PublicState) -> str:
        party = public.party
        height = self._height(party)
        if height >= 0:
            return next(name for limit, name in _LANDSCAPES if height < limit)
        if self.is_frozen(public):
            return SEA_ICE
        if party.mode is Mode.FOOT or (party.mode is Mode.LAND and not party.vehicle.hover):
            return SHORE  # heights are sampled, so one beside the sea can read as below it
        return SHALLOWS if height > -0.08 else OPEN_SEA

    def is_frozen(self, public: PublicState) -> bool:
        return shows_ice(self.geography, public.require_ground())

    def _height(self, party: Party) -> float:
        if trip := party.trip:
            return _sample_heights(self.geography, trip.route)[round(trip.done * _SAMPLES_PER_ROUTE)]
        assert party.at
        return _sample_heights(self.geography, party.at)[0]

    def _rank_by_height(self, play: Play) -> int:
        """Return the `Terrain` rank for the party's height, within the range that can be rolled on this world."""
        ranks = [getattr(row, play.world.survey.surface).rank for row in play.tables[book.FIRST_TERRAIN].rows]
        height = self._height(play.party)
        # High ground is harder than low ground, and shallow water is harder than open sea.
        difficulty = 1 + height / 0.4 if play.party.mode is Mode.SEA else height / 0.7
        return int(min(ranks) + round(min(max(difficulty, 0), 1) * (max(ranks) - min(ranks))))


def shows_ice(geography: Geography, at: Point) -> bool:
    """Return whether a map shows a point as ice, which on a world that is not frozen takes both cold and water."""
    if geography.surface in (Surface.FROZEN, Surface.MOLTEN):
        return geography.surface is Surface.FROZEN
    return geography.has_sea and _is_freezing(geography, round(at.north, 1), round(at.east, 1))


@lru_cache(maxsize=1024)  # The position is rounded so that a forecast's runs share their answers.
def _is_freezing(geography: Geography, north: float, east: float) -> bool:
    return bool(relief.warmth(geography, np.array([north], float), np.array([east], float))[0] < relief.FREEZING)


@lru_cache(maxsize=64)
def _sample_heights(geography: Geography, where: Route | Point) -> tuple[float, ...]:
    """Return the height at a point, or at even steps along a route. It is cached because forecasts repeat it."""
    if isinstance(where, Point):
        points = [where]
    else:
        points = [where.point_at(step / _SAMPLES_PER_ROUTE) for step in range(_SAMPLES_PER_ROUTE + 1)]
    north, east = np.array([(at.north, at.east) for at in points], float).T
    return tuple(map(float, relief.elevation(geography, north, east)))


@lru_cache(maxsize=256)
def general_terrain(geography: Geography, at: Point, gravity: float) -> General:
    """Classify the country round a point as open, coastal, open water or mountainous, for the ice rules."""
    offsets = np.array([(0, 0), (1, 0), (-1, 0), (0, 1), (0, -1)]) * _COASTAL_KM / km_per_degree(gravity)
    heights = relief.elevation(geography, at.north + offsets[:, 0], at.east + offsets[:, 1])
    if (heights < 0).any():
        return General.OPEN_WATER if (heights < 0).all() else General.COASTAL
    return General.MOUNTAINOUS if heights[0] >= _MOUNTAIN_HEIGHT else General.OPEN
