"""`/ice`: the GM's region, survey and map."""

from dataclasses import replace

from rules.campaign import Play
from rules.campaign.ice import snow
from rules.campaign.ice.state import IceMap
from rules.core import Hex, Referee, Refusal, strong
from rules.systems.iceworld import ground, mapping
from rules.systems.iceworld.book import Gait, General, Season, Zone
from rules.systems.iceworld.ground import Region
from rules.systems.starflight.terms import Surface, Warmth


def set_region(play: Play, zone: Zone | None, general: General | None, season: Season | None) -> None:
    """Give this world an ice region, or take it away."""
    play.require_gm()
    world = play.find_world(None)
    old = world.chart.ice or Region(Zone.ARCTIC)
    world.chart.ice = region = Region(zone, general or old.general, season or old.season) if zone else None
    play.party.footing.ground = None
    if not play.party.trip:
        play.party.terrain = None
    play.save(world)
    if region:
        play.whisper(f"Transits on {world.chart.name} now cross ice: {strong(region)}. `/ice map` maps it ahead.")
    else:
        play.whisper(f"{world.chart.name} has no ice region now, and transits roll their usual terrain.")


def suggest(play: Play) -> None:
    """Tell the GM of `/ice region` where it is cold enough."""
    survey = play.world.survey
    if not play.world.ice and (survey.surface is Surface.FROZEN or survey.warmth_at(play.here.north) is Warmth.COLD):
        zone = Zone.ARCTIC if survey.temperature_at(play.here.north).rank == 0 else Zone.SUBARCTIC
        play.whisper(f"It is cold here. `/ice region region:{zone}` gives transits snow, ice and their hazards.")


def _region(play: Play) -> Region:
    play.require_gm()
    if play.world.ice is None:
        raise Refusal("This world has no ice region yet. Set one first, like `/ice region region:arctic`.")
    return play.world.ice


def survey(play: Play) -> None:
    """Roll one stretch of ground for the GM."""
    region = _region(play)
    rolled = ground.roll_ground(play, region)
    going = ", ".join(f"{snow.terrain_of(play, rolled, gait, region).label} for {gait}" for gait in list(Gait)[:3])
    play.whisper(f"{strong(rolled)}. The going is {going}.")


def roll_map(play: Play, radius: int) -> None:
    """Roll a secret map round the party, or with no radius discard it."""
    region, world = _region(play), play.find_world(None)
    play.public.ice_crossed.pop(world.chart.id, None)
    if radius:
        # A map is hundreds of rolls, so their working is left off the GM's screen.
        hexes = mapping.roll_map(Referee(play.dice, play.tables), region, radius)
        world.dossier.ice_map = IceMap(play.party.at or world.chart.port, hexes)
        play.whisper(f"Mapped {len(hexes)} hexes of 30 km around {world.dossier.ice_map.middle}.")
    else:
        world.dossier.ice_map = None
        play.whisper("The map is discarded, and ground is rolled as the party goes.")
    play.save(world)


def edit_map(play: Play, typed_hex: str, changes: dict[str, object]) -> None:
    """Change one hex of the map, and tell the GM what it is."""
    _region(play)
    world, label = play.find_world(None), str(Hex.read(typed_hex))
    ice_map = world.dossier.ice_map
    if ice_map is None or label not in ice_map.hexes:
        raise Refusal(f"Hex {label} is not on the map. `/ice map` shows it, or rolls one.")
    ice_map.hexes[label] = replace(ice_map.hexes[label], **changes)  # type: ignore[arg-type]
    play.save(world)
    play.whisper(f"Hex {label}: {ice_map.hexes[label]}.")
