import pytest

from rules.campaign.scenes.definition import (
    Answer,
    Branch,
    Conditions,
    Effects,
    Facts,
    JobStep,
    Scene,
    Trigger,
    When,
    scene_key,
)
from rules.campaign.scenes.graph import SceneGraph


def scene(number, after=(), to=None, adventure=1, **fields):
    conditions = Conditions(tuple(scene_key(adventure, f"s{each}") for each in after))
    branches = (Branch(Answer("On"), scene_key(adventure, f"s{to}")),) if to else ()
    return Scene(number, f"s{number}", "Text.", adventure=adventure, conditions=conditions, branches=branches, **fields)


def test_a_scene_with_conditions_and_no_trigger_fires_when_ready_unless_a_choice_leads_to_it():
    scenes = [scene(1, to=2), scene(2, after=[1]), scene(3, after=[1]), scene(4), scene(5, trigger=Trigger(delay=0))]
    assert [each.id for each in filter(SceneGraph(scenes).fires_when_ready, scenes)] == [3, 5]


def test_only_what_follows_from_the_end_of_a_job_outlasts_it():
    scenes = (
        scene(1, to=2, effects=Effects(job=JobStep.DONE)),
        scene(2),
        scene(3, after=[2]),
        scene(4, trigger=Trigger(when=When.LATE)),
        scene(5, after=[4]),
        scene(6, effects=Effects(job=JobStep.START)),
        scene(7, after=[6]),
        scene(8, adventure=0),
    )
    consequences = SceneGraph(scenes).consequences
    assert [each.id for each in scenes if each.key in consequences] == [2, 3, 4, 5]


def test_a_scene_with_choices_and_a_next_that_is_itself_has_a_way_out():
    """`/scene add` can give choices to a scene whose form gave it a `next`."""
    looped = Scene(1, "a", "Text.", branches=(Branch(Answer("Leave")),), next="a")
    assert SceneGraph([looped]).default_cycle() == []


@pytest.mark.parametrize(
    ("fired", "reached", "goods", "hold"),
    [
        ("a", "a", ["Rope"], True),
        ("", "ab", ["Rope"], True),
        ("", "", ["Rope"], False),
        ("ab", "ab", ["Rope"], False),
        ("a", "a", [], False),
    ],
)
def test_only_a_scene_that_has_really_fired_counts_for_unless(fired, reached, goods, hold):
    conditions = Conditions(after=("a",), unless=("b",), carrying=("Rope",))
    assert conditions.hold(Facts(set(fired), set(reached), set(goods).issuperset)) is hold
