"""The GM's `/ice` commands: give a world an ice region, roll a sample of its ground, or map it in secret.

A region is a climate zone, a general kind of terrain and a season. Trips on a world that has one use the ice rules.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from rules.campaign import GmButton, Play, PublicState, State
from rules.campaign.ice import ice_travel
from rules.campaign.ice.state import IceMap
from rules.campaign.worlds.locations import is_in_orbit
from rules.campaign.worlds.state import World
from rules.core import Hex, Referee, Refusal, bold, join_words, km
from rules.systems.iceworld import ground, mapping
from rules.systems.iceworld.book import Gait, General, Local, Season, Zone
from rules.systems.iceworld.ground import Ground, Region
from rules.systems.starflight.grid import Point
from rules.systems.starflight.survey import Survey
from rules.systems.starflight.terms import Surface, Warmth


def set_region(
    play: Play, zone: Zone | None, general: General | None, season: Season | None, typed_world: str | None = None
) -> None:
    """Give a world an ice region, keeping any value that is None. If `zone` is None, remove the region."""
    world = play.find_world(typed_world)
    old = world.chart.ice or Region(Zone.ARCTIC)
    region = Region(zone, general or old.general, season or old.season, old.is_named or bool(general)) if zone else None
    world.dossier.protect_from_import("ice")
    world.chart.has_no_ice = region is None
    change_region(play, world, region)


def change_region(play: Play, world: World, region: Region | None) -> None:
    """Replace a world's region, and tell the GM. None removes both the region and its hex map."""
    name = world.chart.name
    world.chart.ice = region
    if play.public.is_at(world.chart):
        play.party.footing.ground = None
        play.party.terrain = play.party.terrain if play.party.trip else None
    if region:
        play.whisper(f"Trips on {name} now cross snow and ice: {bold(region)}. `/ice map` maps the ground in advance.")
    else:
        world.dossier.ice_map = None
        play.public.ice_crossed.pop(world.chart.id, None)
        play.whisper(f"{name} has no ice region now, so trips there cross its usual terrain.")
    play.save(world)


def _zone_for(survey: Survey, latitude: float) -> Zone:
    """Return the ice zone for a latitude. Arctic is the coldest zone here, but Starflight's coldest is Subarctic."""
    return Zone.ARCTIC if survey.temperature_at(latitude).rank == 0 else Zone.SUBARCTIC


def _follows_map(public: PublicState) -> bool:
    """Return whether the map of the ship's world decides where the ice rules apply."""
    world = public.require_world()
    return public.settings.maps and world.geography is not None and not world.has_no_ice


def suggest_region(play: Play) -> None:
    survey = play.world.survey
    at = play.party.at
    is_cold = survey.surface is Surface.FROZEN or (at and survey.warmth_at(at.north) is Warmth.COLD)
    if is_cold and not (play.world.ice or _follows_map(play.public)):
        zone = _zone_for(survey, at.north if at else 0)
        play.whisper(f"It is cold here. To add snow, ice and their hazards to trips, use `/ice region region:{zone}`.")


def _is_undecided(state: State) -> bool:
    """Return whether the ship orbits a frozen world for which the GM has neither set nor declined a region."""
    world = state.public.world
    is_frozen = world is not None and world.survey.surface is Surface.FROZEN and not world.ice
    is_open = is_frozen and "ice" not in state.secret.dossier.by_hand and not _follows_map(state.public)
    return is_open and is_in_orbit(state.public)


def agenda(state: State) -> Iterator[str]:
    """Yield this feature's lines for the list of things that await the GM."""
    if _is_undecided(state):
        yield f"{state.public.require_world().name} is frozen. An ice region would add snow and ice hazards to trips."


def gm_buttons(state: State) -> Iterator[GmButton]:
    if _is_undecided(state):
        world = state.public.require_world()
        choose = partial(set_region, general=None, season=None)
        zone = _zone_for(world.survey, latitude=0)
        yield GmButton(f"ice{world.id}", "Give it an ice region", partial(choose, zone=zone), terms=(str(zone),))
        yield GmButton(f"no_ice{world.id}", "No ice region", partial(choose, zone=None))


def _require_region(play: Play, typed_world: str | None) -> tuple[World, Region, Point]:
    """Return the named world, its region, and the point at which to sample the ground or centre a map."""
    world = play.find_world(typed_world)
    if world.chart.ice is None:
        raise Refusal(
            f"{world.chart.name} has no ice region of its own. Set one first, like `/ice region region:arctic`."
        )
    middle = (play.public.is_at(world.chart) and play.party.at) or world.chart.usual_landing
    return world, ice_travel.region_at(world.chart, world.chart.ice, middle), middle


def roll_sample_ground(play: Play, typed_world: str | None = None) -> None:
    """Roll a sample of the region's ground, and tell the GM how hard it is to cross."""
    _, region, _ = _require_region(play, typed_world)
    rolled = ground.roll_ground(play, region)
    words = rolled.describe(is_airless=region.is_airless)
    land_gaits = Gait.WALKERS, Gait.WHEELS, Gait.HOVERCRAFT
    difficulties = (f"{ice_travel.terrain_of(play, rolled, gait, region).label} for {gait}" for gait in land_gaits)
    play.whisper(f"You roll {bold(words)}. That terrain is {join_words(difficulties)}.")


def roll_map(play: Play, radius: int, typed_world: str | None = None) -> None:
    """Roll a secret hex map centred on the party. A radius of 0 discards the map."""
    world, region, middle = _require_region(play, typed_world)
    play.public.ice_crossed.pop(world.chart.id, None)
    if radius:
        # A map is hundreds of rolls, so make them with a throwaway `Referee`, whose notes nobody sees.
        hexes = mapping.roll_map(Referee(play.dice, play.tables), region, radius)
        world.dossier.ice_map = IceMap(middle, hexes)
        play.whisper(f"Mapped {len(hexes)} hexes around {middle}, each {km(mapping.HEX_KM)} across.")
    else:
        world.dossier.ice_map = None
        play.whisper("The ice map is discarded, so the ground will be rolled as the party goes.")
    play.save(world)


def edit_map(play: Play, typed_hex: str, changes: dict[str, Any], typed_world: str | None = None) -> None:
    """Change one hex of the map, and tell the GM what it now holds."""
    world = _require_region(play, typed_world)[0]
    label = str(Hex.read(typed_hex))
    ice_map = world.dossier.ice_map
    if ice_map is None or label not in ice_map.hexes:
        raise Refusal(f"Hex {label} is not on the map. `/ice map` shows the map, or rolls one if there is none.")
    edited = replace(ice_map.hexes[label], **changes)
    if edited.local is Local.OPEN_WATER:
        if any(value for name, value in changes.items() if name != "local"):
            raise Refusal("Snow cannot lie on open water. Give that hex another `terrain` too.")
        edited = Ground(Local.OPEN_WATER)
    ice_map.hexes[label] = edited
    play.save(world)
    play.whisper(f"Hex {label} is now {edited.describe(is_airless=world.chart.is_airless)}.")
