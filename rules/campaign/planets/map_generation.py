"""Generates a world's surface map, with as much sea as its figures say and with its known places on land.

Heights come from random noise. If a known place would be at sea, or cut off from a near one, a `Bridge` is raised.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from rules.campaign import Play, State, book, memos
from rules.campaign.planets import relief, site_search
from rules.campaign.planets.obstacles import Medium, ObstacleMap
from rules.campaign.planets.state import MAX_BRIDGE_WIDTH, MIN_PEAK, Bridge, Geography
from rules.campaign.worlds import site_scenes
from rules.campaign.worlds.locations import is_in_orbit
from rules.campaign.worlds.state import Chart, World
from rules.core import NotNow, Refusal, count_of, join_first_words
from rules.systems.starflight.grid import Point, km_per_degree
from rules.systems.starflight.terms import Surface

_MAX_WATER_SHARE = 0.98
_FINEST_DETAIL_KM = 1.5
_MAX_LINK_KM = 500  # known places that are closer together than this are linked by land
_MAX_FULLY_LINKED = 10  # with more places than this, a pair needs no direct link if it has a short indirect one
_MAX_INDIRECT_RATIO = 2  # times the direct distance
_SAMPLES_PER_LINK = 60
_MAX_SCENES_LISTED = 4
_SAFELY_DRY_HEIGHT = 0.07  # any lower, and finer detail than was sampled could dip under the sea
_GRID_NORTH, _GRID_EAST = np.meshgrid(np.arange(-88.5, 90, 3), np.arange(-178.5, 180, 3), indexing="ij")


def water_share(chart: Chart) -> float:
    """Return the fraction of a world that is sea or sea ice, from its hydrographics digit, which counts tenths."""
    digit = chart.uwp.digit("hydrographics")
    if digit is None:
        digit = 8 if chart.survey.surface is Surface.LIQUID else 0
    return min(digit / 10, _MAX_WATER_SHARE)


def _pairs_to_link(places: Sequence[Point], scale: float) -> list[tuple[Point, Point]]:
    """Return the pairs of places to link by land, closest first. `scale` is in km to a degree."""
    lengths = {(a, b): math.hypot(*places[a].offset_to(places[b])) for a, b in combinations(range(len(places)), 2)}
    shortest = np.where(np.eye(len(places)), 0, np.inf)  # between each pair, over the links chosen so far
    pairs = []
    for (a, b), length in sorted(lengths.items(), key=lambda item: item[1]):
        needs_link = len(places) <= _MAX_FULLY_LINKED or shortest[a, b] > _MAX_INDIRECT_RATIO * length
        if length * scale < _MAX_LINK_KM * 1.01 and needs_link:
            pairs.append((places[a], places[b]))
            via_link = shortest[:, [a]] + length + shortest[[b], :]
            shortest = np.minimum(shortest, np.minimum(via_link, via_link.T))
    return pairs


def _build_bridges(geography: Geography, places: Sequence[Point], scale: float) -> tuple[Bridge, ...]:
    """Return a bridge for each link or place that is not well above the sea. The longest links are raised first."""
    lines = [*reversed(_pairs_to_link(places, scale)), *((at, at) for at in places)]
    starts = np.array([(start.north, start.east) for start, _ in lines])
    offsets = np.array([start.offset_to(end) for start, end in lines])
    north, east = (starts[:, [axis]] + offsets[:, [axis]] * np.linspace(0, 1, _SAMPLES_PER_LINK) for axis in (0, 1))
    height = relief.elevation(geography, north, east, detail=9)
    bridges = []
    for index, (start, end) in enumerate(lines):
        if height[index].min() < _SAFELY_DRY_HEIGHT:
            width = min(max(60 / scale, 0.2 * math.hypot(*start.offset_to(end))), MAX_BRIDGE_WIDTH)
            bridges.append(Bridge(start, end, round(width, 4)))
            height = np.maximum(height, relief.bridge_height(geography.seed, bridges[-1:], north, east, detail=9))
    return tuple(bridges)


def _best_shift(seed: int, sea_level: float, places: Sequence[Point]) -> int:
    """Return the shift in longitude that best puts the places on land, so that most worlds need no bridge."""
    shifts = np.arange(0, 360, 3)
    north = np.array([[at.north] for at in places]) + 0 * shifts  # repeated for every shift
    east = np.array([[at.east] for at in places]) + shifts
    clearance = np.minimum(relief.natural_height(seed, 6, north, east) - sea_level, 0.12).sum(axis=0)
    return int(shifts[clearance.round(3).argmax()])


def generate(chart: Chart, seed: int, places: Sequence[Point]) -> Geography:
    """Return the map that a seed gives a world, with the given places on land."""
    places = list(dict.fromkeys(places))
    water = water_share(chart)
    scale = km_per_degree(chart.survey.gravity)
    octaves = math.ceil(math.log2(90 * scale / _FINEST_DETAIL_KM))
    atmosphere = chart.uwp.digit("atmosphere")
    heights = relief.natural_height(seed, min(octaves, 8), _GRID_NORTH, _GRID_EAST)
    sea_level, summit = (float(np.quantile(heights, share)) for share in (water, 0.999))
    geography = Geography(
        seed=seed,
        shift=_best_shift(seed, sea_level, places),
        octaves=octaves,
        sea_level=round(sea_level, 5),
        has_sea=water > 0,
        peak=round(max(summit - sea_level, MIN_PEAK), 4),
        bridges=(),
        surface=chart.survey.surface,
        temperature=chart.survey.temperature,
        bio=chart.survey.bio,
        atmosphere=3 if atmosphere is None else atmosphere,  # very thin, as `derive` assumes
    )
    if not (water and (bridges := _build_bridges(geography, places, scale))):
        return geography
    # The sea rises to make up for the land that is raised, and that may call for more bridges.
    heights[relief.bridge_height(seed, bridges, _GRID_NORTH, _GRID_EAST - geography.shift, 8) > 0] = summit
    geography = replace(geography, sea_level=round(float(np.quantile(heights, water)), 5))
    return replace(geography, bridges=_build_bridges(geography, places, scale))


def _roll_map(play: Play, world: World) -> None:
    chart = world.chart
    public = play.public
    places = [chart.port, *(site.at for site in chart.sites)]  # land raised for a hidden site would reveal it
    if public.is_at(chart):
        places += filter(None, (public.ship.at, public.party.at))
    if (parked := public.party.parked) and parked.at and parked.world_id == chart.id:
        places.append(parked.at)
    throw = play.roll(book.GEOGRAPHY)
    play.working(throw, f"Roll for the map of {chart.name}", "")  # records the roll
    chart.geography = generate(chart, throw.total, places)
    chart.picture = None
    land = ObstacleMap(chart.geography, km_per_degree(chart.survey.gravity), Medium.LAND)
    _move_hidden_sites_ashore(play, world, land)
    _warn_of_scenes_at_sea(play, chart, land)
    play.save(world)


def _move_hidden_sites_ashore(play: Play, world: World, land: ObstacleMap) -> None:
    """Move hidden sites and their scenes out of the sea. Tell the GM, except of sites that were placed at random."""
    chart = world.chart
    at_sea = _points_at_sea(land, [site.at for site in world.dossier.sites])
    shores = land.nearest_each(at_sea)
    for index, site in enumerate(world.dossier.sites):
        if site.drive and (point := site_search.find_point_like(chart, site.drive, site.at)):
            world.dossier.sites[index] = replace(site, at=point, drive=None)
            site_scenes.move_scenes_to_sites(play, world)
        elif site.at in at_sea:
            shore = shores.get(site.at, chart.port)
            world.dossier.sites[index] = replace(site, at=shore)
            scenes = site_scenes.move_scenes_to_sites(play, world)
            with_scenes = f", with {count_of(len(scenes), 'scene')}" if scenes else ""
            memos.add(
                play,
                f"{site.name} was in the sea on the new map of {chart.name}, so it has moved to {shore}{with_scenes}.",
            )


def _warn_of_scenes_at_sea(play: Play, chart: Chart, land: ObstacleMap) -> None:
    unfired = [scene for scene in play.script.index.placed.get(chart.id, ()) if scene.id not in play.secret.story.fired]
    at_sea = _points_at_sea(land, [scene.trigger.at for scene in unfired if scene.trigger.at])
    scenes = [scene for scene in unfired if scene.trigger.at in at_sea]
    if scenes:
        names = join_first_words([scene.name for scene in scenes], _MAX_SCENES_LISTED)
        memos.add(play, f"Scenes that are at sea on the map of {chart.name}: {names}.")


def _points_at_sea(land: ObstacleMap, points: list[Point]) -> list[Point]:
    return [at for at, is_land in zip(points, land.allows_each(points), strict=True) if not is_land]


def is_map_due(state: State) -> bool:
    """Return whether the ship is in orbit of a world that should have a map, and has none."""
    public = state.public
    world = state.public.world
    if not (world and public.settings.maps and is_in_orbit(public)) or public.party.trip or world.geography:
        return False
    return world.survey.surface is not Surface.GAS and "map" not in state.secret.dossier.by_hand  # no GM has removed it


def roll_map_if_due(play: Play) -> None:
    if is_map_due(play.state):
        _roll_map(play, play.find_world(None))  # the ship's world


def change_map(
    play: Play, typed: str | None, *, reroll: bool = False, remove: bool = False, picture: str | None = None
) -> None:
    """Roll a new map for the world named by `typed`, remove its map, or replace the map with a GM's picture."""
    world = play.find_world(typed)
    chart = world.chart
    if reroll + remove + bool(picture) > 1:
        raise Refusal("Give only one of `reroll`, `remove` and `file`.")
    if play.public.is_at(chart) and (play.party.trip or play.party.lost):
        raise NotNow("The party is on its way across this world. Change its map once they have stopped.")
    if remove or picture:
        chart.geography = None
        chart.picture = picture
        world.dossier.protect_from_import("map")
        play.save(world)
        play.whisper(
            f"{chart.name} now has {'your picture, which does not affect the rules' if picture else 'no map'}."
        )
    elif chart.survey.surface is Surface.GAS:
        raise Refusal(
            f"{chart.name} is a gas world, and has no ground to map. You can still upload a picture of it with `file`."
        )
    else:
        _roll_map(play, world)
