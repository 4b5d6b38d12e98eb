"""Access to the campaign's scenes and adventures, which together are called its script.

The script is stored outside the state, so that its size does not slow a move. Each change makes a new version, and the
state holds only the version's number. So undo has nothing to restore but that number.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from rules.campaign.adventures.state import Adventure
from rules.campaign.scenes.definition import NO_ADVENTURE, Scene, When, scene_key
from rules.campaign.scenes.graph import SceneGraph
from rules.core import Refusal, did_you_mean, fold_name, quoted


class SceneIndex:
    """The scenes of one version, grouped by trigger so that a move looks only at the scenes that could fire."""

    def __init__(self, scenes: Iterable[Scene]) -> None:
        self.all = {scene.id: scene for scene in scenes}
        # Every collection but `all` leaves out any scene that has no text yet.
        self.by_id = {scene_id: scene for scene_id, scene in sorted(self.all.items()) if scene.can_fire}
        self.graph = SceneGraph(self.by_id.values())
        self._keys = {scene.id: key for key, scene in self.graph.scenes.items()}
        self.placed: dict[int | None, list[Scene]] = {}  # the scenes that an `at` triggers, by world id
        self.events: dict[When, list[Scene]] = {when: [] for when in When}
        self.dated: list[Scene] = []  # the scenes that a `day` triggers
        self.delayed: list[Scene] = []
        self.immediate: list[Scene] = []  # These fire as soon as their conditions hold.
        for scene in self.by_id.values():
            trigger = scene.trigger
            if trigger.when:
                self.events[trigger.when].append(scene)
            elif trigger.at:
                self.placed.setdefault(trigger.world_id, []).append(scene)
            elif trigger.day:
                self.dated.append(scene)
            elif trigger.delay:
                self.delayed.append(scene)
            elif self.graph.fires_when_ready(scene):
                self.immediate.append(scene)

    def keys_of(self, ids: Iterable[int]) -> set[str]:
        return {self._keys[scene_id] for scene_id in ids if scene_id in self._keys}


class Script:
    """An empty script. A store overrides `all` and `adventures`, and may cache `index` and `adventures`."""

    def all(self, version: int) -> list[Scene]:
        """Return every scene of a version, in the order written."""
        return []

    def adventures(self, version: int) -> list[Adventure]:
        """Return every adventure of a version, in the order added."""
        return []

    def index(self, version: int) -> SceneIndex:
        return SceneIndex(self.all(version))


class MoveScript:
    """The script as one move sees it: a stored version, with the move's own changes laid over it."""

    def __init__(self, store: Script, version: int, rulings: Sequence[Scene] = ()) -> None:
        self._rulings = rulings
        self._store = store
        self._version = version
        self._index: SceneIndex | None = None
        # The move's changes, by id. None stands for a removal.
        self.written: dict[int, Scene | None] = {}
        self.written_adventures: dict[int, Adventure | None] = {}

    @cached_property
    def stored(self) -> SceneIndex:
        """The scenes without the move's changes."""
        return self._store.index(self._version) if self._version else SceneIndex([])

    @cached_property
    def stored_adventures(self) -> list[Adventure]:
        return self._store.adventures(self._version) if self._version else []

    @property
    def index(self) -> SceneIndex:
        """The scenes with the move's changes."""
        if self._index is None:
            self._index = SceneIndex(self.all()) if self.written else self.stored
        return self._index

    def write(self, scene_id: int, scene: Scene | None) -> None:
        self.written[scene_id] = scene
        self._index = None

    def all(self) -> list[Scene]:
        return [scene for scene in (self.stored.all | self.written).values() if scene]

    def scene(self, scene_id: int) -> Scene | None:
        """Return a scene by its id. This alone also finds a ruling, which is kept in the state and not stored here."""
        if scene_id in self.written:
            return self.written[scene_id]
        return self.stored.all.get(scene_id) or next((each for each in self._rulings if each.id == scene_id), None)

    def by_key(self, key: str | None) -> Scene | None:
        """Return the scene with this key, or None if the scene is missing or has no text yet."""
        return self.index.graph.scenes.get(key or "")

    def named(self, name: str) -> Scene | None:
        """Return the stored single scene (one that is in no adventure) of this name."""
        key = scene_key(NO_ADVENTURE, name)
        return next((scene for scene in self.stored.all.values() if scene.key == key), None)

    def require_scene(self, name: str) -> Scene:
        """Return a single scene by its name, or an adventure's scene by its name or as `Title: name`, or refuse."""
        if scene := self.named(name):
            return scene
        titles = {adventure.id: adventure.title for adventure in self.adventures()}
        scenes = self.all()
        matches = [
            scene
            for scene in scenes
            if fold_name(f"{titles.get(scene.adventure, '')}: {scene.name}") == fold_name(name)
        ]
        matches = matches or [scene for scene in scenes if fold_name(scene.name) == fold_name(name)]
        if len(matches) > 1:
            raise Refusal(
                f"Several adventures have a scene called {quoted(name)}. Pick it from the list, with its title."
            )
        if not matches:
            hint = did_you_mean(name, [scene.name for scene in scenes])
            raise Refusal(f"No scene is called {quoted(name)}.{hint} `/scene list` shows them.")
        return matches[0]

    def scenes_of(self, adventure: int) -> list[Scene]:
        """Return the scenes of one adventure that can fire, in the order of their ids."""
        return [scene for scene in self.index.by_id.values() if scene.adventure == adventure]

    def adventures(self) -> list[Adventure]:
        stored = {adventure.id: adventure for adventure in self.stored_adventures}
        return [adventure for adventure in (stored | self.written_adventures).values() if adventure]

    def adventure(self, adventure_id: int) -> Adventure | None:
        return next((adventure for adventure in self.adventures() if adventure.id == adventure_id), None)

    def titles(self) -> list[str]:
        return [adventure.title for adventure in self.adventures()]

    def adventure_titled(self, title: str) -> Adventure | None:
        return next(
            (adventure for adventure in self.adventures() if fold_name(adventure.title) == fold_name(title)), None
        )

    def require_adventure(self, title: str) -> Adventure:
        if adventure := self.adventure_titled(title):
            return adventure
        hint = did_you_mean(title, self.titles())
        raise Refusal(f"No adventure is called {quoted(title)}.{hint} `/adventure list` shows them.")
