"""When a site is given new coordinates, updates the triggers of the scenes that fire there."""

from dataclasses import replace

from rules.campaign import Play
from rules.campaign.scenes.definition import Scene, Trigger
from rules.campaign.worlds.state import World
from rules.core import match_name, quoted
from rules.systems.starflight.grid import Point


def sites_of(world: World) -> dict[str, Point]:
    """Return all of a world's named places, whether hidden or not."""
    return {site.name: site.at for site in world.dossier.sites} | world.chart.places


def trigger_site_name(trigger: Trigger, world: World) -> str:
    """Return the name of the site that a trigger is at, or an empty string if it is at bare coordinates.

    A trigger stored before format 4 has no site name, so look for a site at its coordinates: first a known site, and
    then a hidden site if exactly one is there.
    """
    if trigger.site is not None:
        return trigger.site
    known = [name for name, at in world.chart.places.items() if at == trigger.at]
    hidden = [site.name for site in world.dossier.sites if site.at == trigger.at]
    if known:
        return known[0]
    return hidden[0] if len(hidden) == 1 else ""


def move_scenes_to_sites(play: Play, world: World) -> list[Scene]:
    """Give each scene on this world its site's new coordinates, and return the scenes that changed."""
    triggered_here = (scene for scene in play.script.index.by_id.values() if scene.trigger.world_id == world.chart.id)
    scenes = [scene for scene in triggered_here if scene.trigger.at]
    if not scenes:
        return []
    stored_world = play.atlas.find(world.chart.id) or world  # as it was before the current move
    sites = sites_of(world)
    moved = []
    for scene in scenes:
        name = match_name(trigger_site_name(scene.trigger, stored_world), sites)
        if name and sites[name] != scene.trigger.at:
            moved.append(replace(scene, trigger=replace(scene.trigger, at=sites[name], site=name)))
            play.save_scene(scene.id, moved[-1])
    return moved


def move_scenes_on_changed_worlds(play: Play) -> None:
    """Update the scenes on every world that the current move has changed, and tell the GM."""
    for world in filter(None, play.changed_worlds.values()):
        for scene in move_scenes_to_sites(play, world):
            play.whisper(f"The scene {quoted(scene.name)} moves with {scene.trigger.site}.")
