"""The campaign's scenes. They live outside the state and are asked for, so that a move costs the same with 500."""

from collections.abc import Callable, Collection, Mapping

from rules.campaign.scenes.state import Progress, Scene, Trigger
from rules.core import fold

_FEW_QUERIES = 5  # a move that keeps firing scenes does better to read them all once


class Script:
    """One with no scenes. Whatever stores them overrides `all`, and for speed the rest."""

    def all(self, edition: int) -> list[Scene]:
        """Every scene of an edition, in the order written."""
        return []

    def triggers(self, edition: int) -> Mapping[int, Trigger]:
        """The trigger of each scene that has its text, by id."""
        return {scene.id: scene.trigger for scene in self.all(edition) if scene.text}

    def with_ids(self, edition: int, ids: Collection[int]) -> list[Scene]:
        """These scenes."""
        return [scene for scene in self.all(edition) if scene.id in ids]

    def named(self, edition: int, name: str) -> Scene | None:
        """The scene of this name."""
        return next((scene for scene in self.all(edition) if fold(scene.name) == fold(name)), None)

    def count(self, edition: int) -> int:
        """How many scenes an edition has."""
        return len(self.all(edition))

    def waiting(self, progress: Progress) -> dict[int, Trigger]:
        """The triggers of the scenes that have not fired, by id."""
        if not progress.edition:
            return {}
        fired = set(progress.fired)
        return {key: trigger for key, trigger in self.triggers(progress.edition).items() if key not in fired}

    def armed(self, progress: Progress, fits: Callable[[Trigger], object]) -> list[Scene]:
        """The scenes that have not fired, and whose triggers pass a test."""
        ids = {key for key, trigger in self.waiting(progress).items() if fits(trigger)}
        return self.with_ids(progress.edition, ids) if ids else []


class MoveScript(Script):
    """The scenes as one move sees them: those that are stored, with any that it has written over them."""

    def __init__(self, stored: Script, edition: int) -> None:
        self._stored = stored
        self._edition = edition
        self._read: dict[int, Scene] = {}
        self._queries = 0
        self.written: dict[int, Scene | None] = {}  # with None for one removed

    def _is_stored(self, edition: int) -> bool:
        return edition == self._edition

    def all(self, edition: int) -> list[Scene]:
        if not self._read:
            self._read = {scene.id: scene for scene in self._stored.all(self._edition)}
        scenes = self._read if self._is_stored(edition) else self._read | self.written
        return [scene for scene in scenes.values() if scene]

    def triggers(self, edition: int) -> Mapping[int, Trigger]:
        return self._stored.triggers(edition) if self._is_stored(edition) else super().triggers(edition)

    def with_ids(self, edition: int, ids: Collection[int]) -> list[Scene]:
        self._queries += 1
        if self._is_stored(edition) and self._queries <= _FEW_QUERIES:
            return self._stored.with_ids(edition, ids)
        return super().with_ids(edition, ids)

    def named(self, edition: int, name: str) -> Scene | None:
        return self._stored.named(edition, name) if self._is_stored(edition) else super().named(edition, name)

    def count(self, edition: int) -> int:
        return self._stored.count(edition) if self._is_stored(edition) else super().count(edition)
