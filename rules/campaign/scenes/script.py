"""The campaign's scenes. They live outside the state and are asked for, so that a move costs the same with 500."""

from collections.abc import Callable, Collection, Mapping

from rules.campaign.scenes.state import Progress, Scene, Trigger
from rules.core import fold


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

    def armed(self, progress: Progress, fits: Callable[[Trigger], object]) -> list[Scene]:
        """The scenes that have not fired, and whose triggers pass a test."""
        if not progress.edition:
            return []
        ids = {key for key, trigger in self.triggers(progress.edition).items() if fits(trigger)} - set(progress.fired)
        return self.with_ids(progress.edition, ids) if ids else []
