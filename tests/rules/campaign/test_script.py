from rules.campaign.scenes.state import Progress, Scene, Trigger
from rules.campaign.script import MoveScript, Script
from tests.support.expedition import MemoryScript

AMBUSH = Scene(1, "Ambush", "Shots.", Trigger(day=2))
DRAFT = Scene(2, "Draft")
STORM = Scene(3, "The Storm", "Thunder.", Trigger(day=5))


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


class IndexedScript(Script):
    """A store that answers small questions without reading every scene, and counts the times that it has to."""

    readings = 0

    def all(self, edition):
        self.readings += 1
        return [AMBUSH]

    def triggers(self, edition):
        return {1: AMBUSH.trigger}

    def with_ids(self, edition, ids):
        return [AMBUSH]

    def named(self, edition, name):
        return AMBUSH

    def count(self, edition):
        return 1


def three_scenes():
    stored = CountingScript()
    stored.scenes = {scene.id: scene for scene in (AMBUSH, DRAFT, STORM)}
    return stored


def test_scenes_are_found_by_id_or_by_name_in_any_case():
    script = three_scenes()
    assert script.with_ids(1, {3, 1, 9}) == [AMBUSH, STORM]
    assert [script.named(1, name) for name in ("the STORM", "storm")] == [STORM, None]
    assert (script.count(1), Script().count(1)) == (3, 0)


def test_a_scene_waits_once_it_has_its_text_and_until_it_has_fired():
    script = three_scenes()
    assert script.waiting(Progress(edition=1)) == {1: AMBUSH.trigger, 3: STORM.trigger}
    assert script.waiting(Progress(edition=1, fired=[1])) == {3: STORM.trigger}
    assert script.waiting(Progress(edition=0)) == {}


def test_the_store_is_asked_for_scenes_only_if_a_trigger_fits():
    script = three_scenes()
    assert script.armed(Progress(edition=1), lambda trigger: trigger.day > 9) == []
    assert script.queries == 0
    assert script.armed(Progress(edition=1), lambda trigger: trigger.day > 2) == [STORM]


def test_what_a_move_writes_is_in_the_next_edition_and_not_in_the_stored_one():
    script = MoveScript(three_scenes(), 1)
    finale = Scene(4, "Finale", "Dawn.", Trigger(day=9))
    script.written = {1: None, 2: None, 4: finale}
    assert (script.all(1), script.all(2)) == ([AMBUSH, DRAFT, STORM], [STORM, finale])
    assert (list(script.triggers(1)), list(script.triggers(2))) == ([1, 3], [3, 4])
    assert (script.with_ids(1, {1, 4}), script.with_ids(2, {1, 4})) == ([AMBUSH], [finale])
    assert (script.named(1, "Finale"), script.named(2, "Finale")) == (None, finale)
    assert (script.count(1), script.count(2)) == (3, 2)


def test_a_move_reads_the_whole_script_only_if_it_has_to_and_then_once():
    stored = IndexedScript()
    script = MoveScript(stored, 1)
    assert script.armed(Progress(edition=1), lambda trigger: trigger.day) == [AMBUSH]
    assert (script.named(1, "Ambush"), script.count(1)) == (AMBUSH, 1)
    assert stored.readings == 0
    assert script.all(1) == script.all(2) == [AMBUSH]
    assert stored.readings == 1
