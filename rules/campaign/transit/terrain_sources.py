"""Which source of terrain is in force."""

from rules.campaign import Public
from rules.campaign.ice.terrain import IceTerrain
from rules.campaign.transit.terrain import TerrainSource
from rules.systems.starflight.terms import Mode


def terrain_source(public: Public) -> TerrainSource:
    """An ice region's for a party on its surface, and otherwise the book's."""
    if public.world and public.world.ice and public.party.mode is not Mode.AIR:
        return IceTerrain(public.world.ice)
    return TerrainSource()
