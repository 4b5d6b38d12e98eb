"""Scenes that stand at a site, and so move with it."""

from dataclasses import replace

from rules.campaign import Play
from rules.campaign.scenes.state import Scene
from rules.campaign.worlds.state import Chart
from rules.systems.starflight.grid import Point


def follow_site(play: Play, world: Chart, old: Point, new: Point) -> list[Scene]:
    """Move the scenes that are at a site along with it, and return them."""
    scenes = play.script.all()
    moving = [scene for scene in scenes if (scene.trigger.world_id, scene.trigger.at) == (world.id, old)]
    for scene in moving:
        play.save_scene(scene.id, replace(scene, trigger=replace(scene.trigger, at=new)))
    return moving
