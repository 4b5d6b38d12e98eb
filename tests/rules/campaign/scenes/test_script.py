from rules.campaign.adventures.state import Adventure
from rules.campaign.scenes.definition import Scene, Trigger
from rules.campaign.scenes.script import MoveScript, Script
from tests.support.expedition import MemoryScript

AMBUSH = Scene(1, "Ambush", "Shots.", Trigger(day=2))
DRAFT = Scene(2, "Draft", trigger=Trigger(day=3))
STORM = Scene(3, "The Storm", "Thunder.", Trigger(day=5))
NAMESAKE = Scene(4, "Ambush", "More shots.", adventure=1)


class CountingScript(MemoryScript):
    queries = 0

    def all(self, version):
        self.queries += 1
        return super().all(version)


def stored(*scenes):
    script = CountingScript()
    script.scenes = {scene.id: scene for scene in scenes}
    return script


def test_a_move_that_fires_many_scenes_does_not_query_for_each():
    many = stored(*(Scene(number, f"s{number}") for number in range(1, 201)))
    script = MoveScript(many, 1)
    assert [script.scene(number).id for number in many.scenes] == list(many.scenes)
    assert many.queries == 1


def test_a_name_finds_a_single_scene_in_any_case_and_never_an_adventures():
    script = MoveScript(stored(NAMESAKE, AMBUSH, DRAFT, STORM), 1)
    assert [script.named(name) for name in ("the STORM", "storm", "ambush", "1_ambush")] == [STORM, None, AMBUSH, None]
    assert (len(script.all()), Script().all(1), script.scene(9)) == (4, [], None)


def test_an_adventure_is_found_by_its_title_in_any_case():
    store = stored()
    store.plots = {1: Adventure(1, "The Heron", "", 1)}
    script = MoveScript(store, 1)
    assert script.titles() == ["The Heron"]
    assert (script.adventure_titled("the heron").id, script.adventure_titled("Heron")) == (1, None)


def test_a_scene_is_indexed_by_its_trigger_once_it_has_its_text():
    assert [scene.id for scene in MoveScript(stored(AMBUSH, DRAFT, STORM), 1).index.dated] == [1, 3]


def test_what_a_move_writes_is_seen_by_the_rest_of_that_move():
    script = MoveScript(stored(AMBUSH, STORM), 1)
    assert len(script.index.dated) == 2
    script.write(1, None)
    script.write(4, NAMESAKE)
    assert (script.all(), script.scene(1), script.scene(4)) == ([STORM, NAMESAKE], None, NAMESAKE)
    assert [scene.id for scene in script.index.dated] == [3]


def test_a_scene_that_is_missing_or_has_no_text_never_counts_as_fired():
    assert MoveScript(stored(AMBUSH, DRAFT), 1).index.keys_of([1, 2, 9]) == {"ambush"}


def test_a_campaign_that_has_never_had_a_scene_is_not_asked_for_any():
    script = MoveScript(None, 0)
    assert (script.all(), script.index.by_id) == ([], {})
