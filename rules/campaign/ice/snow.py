"""The snow underfoot, and how hard it is to cross."""

from dataclasses import replace

from rules.campaign import Public
from rules.campaign.party.state import Party
from rules.campaign.planets.map_terrain import general_terrain
from rules.campaign.worlds.state import Chart
from rules.core import Referee
from rules.systems.iceworld import ground, mapping
from rules.systems.iceworld.book import Gait, General, Local
from rules.systems.iceworld.ground import Ground, Region
from rules.systems.starflight.grid import Point, km_per_degree, wrapped
from rules.systems.starflight.terms import Mode, Terrain


def hex_of(chart: Chart, middle: Point, at: Point) -> str:
    """The label of the map's hex that a point is in."""
    north, east = middle.offset_to(at)
    scale = km_per_degree(chart.survey.gravity)
    return str(mapping.hex_at(north * scale, east * scale))


def gait_of(public: Public) -> Gait:
    """How the party gets over snow."""
    if public.party.mode is Mode.LAND:
        return Gait.HOVERCRAFT if public.party.vehicle.hover else Gait.WHEELS
    return Gait.BOATS if public.party.mode is Mode.SEA else Gait.WALKERS


def terrain_of(referee: Referee, underfoot: Ground, gait: Gait, region: Region) -> Terrain:
    """How hard this ground is, on Starflight's scale."""
    return Terrain.EXTREMELY_EASY.step(ground.grade(referee, underfoot, gait, region))


def underfoot(party: Party) -> Ground | None:
    """The ice that the party is on, with the snow as it lies now."""
    return party.footing.ground.after(party.footing.drift_cm) if party.footing.ground else None


def digging_factor(public: Public) -> int:
    """How many times longer than usual mining takes here."""
    here = underfoot(public.party)
    is_on_ice = public.require_world().ice and public.party.mode is not Mode.AIR
    if is_on_ice and here and here.local is Local.PERMAFROST:
        return ground.PERMAFROST_DIGGING
    return 1


def region_at(world: Chart, region: Region, at: Point | None) -> Region:
    """The region as the world makes it, with its general terrain from the map unless the GM named one."""
    if world.is_airless:
        region = replace(region, is_airless=True)
    if region.is_named or region.general is not General.OPEN or not (world.geography and at):
        return region
    near = wrapped(round(at.north, 2), round(at.east, 2))
    return replace(region, general=general_terrain(world.geography, near, world.survey.gravity))
