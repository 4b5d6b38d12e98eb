"""The links between scenes, which every check of a story walks. Scenes are named by their keys.

A scene *leads to* the scenes that its choices or its `next` play. A scene *waits for* the scenes in its `after`.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Iterable
from functools import cached_property
from graphlib import CycleError, TopologicalSorter

from rules.campaign.scenes.definition import Conditions, Facts, JobStep, Scene, When, is_lasting


class SceneGraph:
    def __init__(self, scenes: Iterable[Scene]) -> None:
        self.scenes = {scene.key: scene for scene in scenes}
        self.led_to = {key for scene in self.scenes.values() for key in scene.leads_to}
        # The keys of other adventures' scenes, and of other adventures, that any condition names.
        self.lasting_keys = {key for scene in self.scenes.values() for key in scene.conditions.keys if is_lasting(key)}
        self._waiting: dict[str, list[str]] = {}
        for key, scene in self.scenes.items():
            for earlier in scene.conditions.after:
                self._waiting.setdefault(earlier, []).append(key)

    def fires_when_ready(self, scene: Scene) -> bool:
        """Return whether a scene fires as soon as its conditions hold, needing no event and no scene to lead to it."""
        if scene.trigger:
            return scene.trigger.delay == 0
        return scene.conditions.wait_for_something and scene.key not in self.led_to

    def waiting_for(self, key: str) -> list[str]:
        return self._waiting.get(key, [])

    def successors(self, key: str) -> list[str]:
        """Return the scenes that this scene leads to, and the scenes that wait for this scene."""
        return self.scenes[key].leads_to + self.waiting_for(key)

    def default_successors(self, key: str) -> list[str]:
        """Return the scenes that a scene leads to when nobody answers: by its last choice, or by its `next`."""
        scene = self.scenes[key]
        return scene.branches[-1].leads_to if scene.branches else scene.leads_to

    def certain_successors(self, key: str) -> list[str]:
        """Return the scenes that are played straight after a scene, whatever the crew does."""
        only_after = Conditions(after=(key,))
        waiting = (self.scenes[other] for other in self.waiting_for(key) if not self.scenes[other].trigger)
        keys = [scene.key for scene in waiting if scene.conditions == only_after and self.fires_when_ready(scene)]
        next_key = self.scenes[key].next
        if next_key and self.scenes[next_key].conditions in (Conditions(), only_after):
            keys.append(next_key)
        return keys

    def reachable(self, starts: Iterable[str], successors: Callable[[str], Iterable[str]]) -> set[str]:
        """Return `starts`, and every scene that repeated calls of `successors` reach from there."""
        reached: set[str] = set()
        unvisited = list(starts)
        while unvisited:
            if (key := unvisited.pop()) in self.scenes and key not in reached:
                reached.add(key)
                unvisited += successors(key)
        return reached

    def storyline_from(self, key: str) -> set[str]:
        """Return a scene and all that follow from it, by a choice, a `next` or an `after`."""
        return self.reachable([key], self.successors)

    @cached_property
    def consequences(self) -> set[str]:
        """The scenes that follow from the end of a job, and so can still fire after it has ended."""
        late = [key for key, scene in self.scenes.items() if scene.trigger.when is When.LATE]
        endings = [key for key, scene in self.scenes.items() if scene.ends_job]
        return self.reachable(late + [key for ending in endings for key in self.successors(ending)], self.successors)

    def default_cycle(self) -> list[Scene]:
        """Return a cycle of scenes that would hold the party for ever if nobody answered, or an empty list."""
        keys_by_next = defaultdict(list)
        for key, scene in self.scenes.items():
            if not scene.branches:
                keys_by_next[scene.next].append(key)
        # A cycle of `next` alone asks nothing and is posted once, so it is harmless. Start from the scenes that have
        # choices, and add each scene whose chain of `next` leads to a choice. The loop extends `keys` as it runs.
        keys = [key for key, scene in self.scenes.items() if scene.branches]
        for key in keys:
            keys += keys_by_next[key]
        try:
            TopologicalSorter({key: self.default_successors(key) for key in keys}).prepare()
        except CycleError as error:
            return [self.scenes[key] for key in reversed(error.args[1])]  # `args[1]` lists the cycle.
        return []

    def possible_scenes(self, played: Collection[str]) -> set[str]:
        """Return the scenes that could ever fire with no help from the GM, supposing that the `played` scenes fire."""
        awaiting_job = {key for key, scene in self.scenes.items() if scene.trigger.when is When.LATE or scene.ends_job}
        possible = set(self.lasting_keys)
        led_to: set[str] = set()
        unvisited = list(self.scenes)
        while unvisited:
            key = unvisited.pop()
            scene = self.scenes[key]
            is_triggered = (scene.trigger or self.fires_when_ready(scene)) and key not in awaiting_job
            is_allowed = scene.conditions.hold(Facts(fired=set(scene.conditions.after), reached=possible))
            if key not in possible and (key in played or (is_allowed and (is_triggered or key in led_to))):
                possible.add(key)
                led_to.update(scene.leads_to)
                unvisited += self.successors(key)
                if scene.effects.job is JobStep.START:
                    unvisited += awaiting_job
                    awaiting_job = set()
        return possible
