"""How scenes hang together: which can ever fire, and whether the last choices go round in a circle."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from graphlib import CycleError, TopologicalSorter

from rules.campaign.cues import Cue, fires_at_once
from rules.campaign.scenes.state import JobStep, Scene, When


def circle_of_defaults(scenes: Sequence[Scene]) -> list[Scene]:
    """Scenes whose last choices lead round to the first again, which would hold a party for ever."""
    by_key = {scene.key: scene for scene in scenes}
    try:
        TopologicalSorter({scene.key: scene.branches[-1].leads_to for scene in scenes if scene.branches}).prepare()
    except CycleError as error:
        return [by_key[key] for key in reversed(error.args[1])]
    return []


def can_fire(scenes: Sequence[Scene], played: Collection[str] = ()) -> set[str]:
    """The scenes that can fire with no help from the GM, besides those that are taken to be played."""
    by_key = {scene.key: scene for scene in scenes}
    chosen = {key for scene in scenes for key in scene.leads_to}
    waiting_on = defaultdict(list)
    for scene in scenes:
        for earlier in scene.conditions.after:
            waiting_on[earlier].append(scene)
    cued = {scene.key for scene in scenes if scene.trigger or fires_at_once(Cue.of(scene), scene.key in chosen)}
    of_the_job = {scene.key: scene for scene in scenes if scene.trigger.when is When.LATE or Cue.of(scene).ends_job}
    led_to: set[str] = set()
    found: set[str] = set()
    has_job = False

    def is_possible(scene: Scene) -> bool:
        after = set(scene.conditions.after)
        is_cued = scene.key in cued and (has_job or scene.key not in of_the_job)
        return (is_cued or scene.key in led_to) and after <= found and not after & set(scene.conditions.unless)

    unvisited = list(scenes)
    while unvisited:
        scene = unvisited.pop()
        if scene.key not in found and (scene.key in played or is_possible(scene)):
            found.add(scene.key)
            led_to.update(scene.leads_to)
            unvisited += waiting_on[scene.key] + [by_key[key] for key in scene.leads_to]
            if scene.effects.job is JobStep.START and not has_job:
                has_job = True
                unvisited += of_the_job.values()
    return found
