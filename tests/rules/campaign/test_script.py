"""However many days a move passes, it asks the store for scenes only a few times."""

from rules.campaign.scenes.state import Scene
from rules.campaign.script import MoveScript
from tests.support.expedition import MemoryScript


class CountingScript(MemoryScript):
    queries = 0

    def with_ids(self, edition, ids):
        self.queries += 1
        return super().with_ids(edition, ids)


def test_a_move_that_fires_many_scenes_does_not_query_for_each():
    stored = CountingScript()
    stored.scenes = {number: Scene(number, f"s{number}") for number in range(1, 201)}
    script = MoveScript(stored, 1)
    assert [script.with_ids(1, {number})[0].id for number in stored.scenes] == list(stored.scenes)
    assert 0 < stored.queries < 20
