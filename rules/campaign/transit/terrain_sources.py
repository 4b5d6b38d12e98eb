"""Which source of terrain is in force."""

from rules.campaign import Public
from rules.campaign.ice import snow
from rules.campaign.ice.terrain import IceTerrain
from rules.campaign.planets.map_terrain import MapTerrain
from rules.campaign.planets.terrain import TerrainSource
from rules.systems.starflight.terms import Mode


def terrain_source(public: Public) -> TerrainSource:
    """An ice region's for a party on its surface, then the map's, and otherwise the book's."""
    if public.world and public.world.ice and public.party.mode is not Mode.AIR:
        return IceTerrain(snow.region_at(public.world, public.world.ice, public.party.at))
    return MapTerrain(public.world.geography) if public.world and public.world.geography else TerrainSource()
