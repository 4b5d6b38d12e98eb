"""Single scenes with the options and choices of an adventure's."""

import pytest

from rules.campaign import short_hash
from rules.campaign.scenes import editing, scene_text
from rules.campaign.scenes.definition import When
from rules.campaign.scenes.syntax import SceneOptions
from rules.campaign.transit import waiting
from rules.core import DAY, Refusal
from tests.support.expedition import Like, labels, landed, spacefarers
from tests.support.situations import begun, fired, played, plotted


def scene_called(game, name):
    return next(scene for scene in game.script.all(0) if scene.name == name)


def written(game, name, more="", choices=(), text="Words."):
    game.do(editing.add, name, None, SceneOptions())
    typed = "\n".join([text, *(f"- {choice}" for choice in choices)])
    return game.do(editing.submit_form, scene_called(game, name).id, short_hash(name), typed, more)


def options(game, name):
    return scene_text.option_lines(scene_called(game, name), game.public.settings)


def test_options_come_back_as_they_can_be_written():
    game = written(
        landed().scene("b").scene("c"), "a", "hours: 1.5\nvote: y\ngive: Key\ndelay: 48\npay: -5", ["Go -> b"]
    )
    assert options(game, "a") == ["delay: 2 d", "pay: −5 MU", "give: Key", "hours: 1 h 30 min", "vote: yes"]
    before = scene_called(game, "a")
    assert scene_called(written(game, "a", "\n".join(options(game, "a")), ["Go -> b"]), "a") == before
    assert options(written(game, "c", "give: Crate\nsize: 2"), "c") == ["give: Crate", "size: 2.0 m³"]


def test_size_is_the_loots_if_there_is_any():
    game = written(landed().scene("b", loot="Box"), "a", "give: Key\nloot: Box\nsize: 2")
    written(game, "b", "give: Key\nsize: 2")
    for scene in (scene_called(game, name) for name in "ab"):
        assert (scene.loot.tenths, scene.effects.give[0].tenths) == (20, 0)
    with pytest.raises(Refusal, match="describe the `loot`"):
        written(game, "c", "size: 2")


def test_the_command_keeps_a_scenes_choices_unless_it_gives_new_text():
    game = written(landed().scene("b"), "a", "", ["Go -> b"]).do(editing.add, "a", None, SceneOptions(day="5"))
    assert scene_called(game, "a").branches and not scene_called(game.scene("a", "New."), "a").branches


def test_choices_alone_are_enough_to_fire():
    assert labels(played(written(landed().scene("b"), "a", "", ["Go -> b"], text=""), "a")).startswith("Go")


def test_a_new_delay_arms_it_again_and_the_same_one_does_not():
    game = written(landed(), "a", "delay: 1").do(waiting.wait, DAY)
    assert "already been played" in written(game, "a", "delay: 1").whispered
    assert "Words." in written(game, "a", "delay: 2").do(waiting.wait, DAY).said


def test_last_choices_cannot_be_led_round_in_a_circle_but_can_be_rewritten():
    game = written(landed().scene("b"), "a", "", ["On -> b"])
    with pytest.raises(Refusal, match="circle"):
        written(game, "b", "", ["Back -> a"])
    written(written(game, "b", "", ["Back -> a", "Out"]), "a", "", ["Again -> a", "Out"])
    assert "Removed" in written(game, "b").do(editing.remove, "a").whispered, "it names only itself"


def test_an_adventures_scenes_are_out_of_their_reach():
    game = plotted("## secret\nS.")
    for name in ("secret", "1_secret"):
        with pytest.raises(Refusal, match="No scene"):
            written(game, "a", f"after: {name}")
    with pytest.raises(Refusal, match="removed"):
        game.do(editing.submit_form, 1, short_hash("secret"), "New.")
    result = editing.ImportResult()
    game.do(editing.import_rows, [editing.SheetRow("Row 1", {"name": "secret", "text": "Mine."})], result)
    assert result.added == ["secret"]


def test_a_row_that_names_one_that_could_not_be_used_is_reported():
    rows = [{"name": "a", "text": "A.", "after": "b"}, {"name": "b", "text": "B.", "pay": "lots"}]
    result = editing.ImportResult()
    landed().do(editing.import_rows, [editing.SheetRow("Row", cells) for cells in rows], result)
    assert len(result.problems) == 1 and result.warnings == [Like("“a”…“b”…row")]


@pytest.mark.parametrize(("goal", "title"), [("goal: Get in", "Get in"), ("", "A job")])
def test_their_job_is_named_by_its_goal_and_can_be_had_again(goal, title):
    game = written(written(landed(), "a", f"job: start\n{goal}", ["Wait -> a", "No"]), "b", "job: done")
    assert f"New job: {title}." in played(game, "a").said
    assert f"Job done: {title}." in played(game, "b").said and labels(game).startswith("Wait")
    assert "New job" in played(game.press("No"), "a").said


def test_braces_are_their_own_and_lateness_is_not():
    assert played(landed().scene("a", "{Reward}"), "a").said == "{Reward}"
    with pytest.raises(Refusal, match="deadline"):
        landed().scene("a", when=When.LATE)


def test_names_are_found_whole_before_they_are_split_or_stripped():
    text = "## Salt and Iron\n## a, b\n## c.\n## c\n## d\nafter: salt and iron, [c], c.\nunless: a, b"
    conditions = plotted(text).added.scenes[-1].conditions
    assert (conditions.after, conditions.unless) == (("1_salt and iron", "1_c", "1_c."), ("1_a, b",))


def test_a_next_hour_is_on_any_world_unless_it_is_an_adventures_or_names_one():
    game = spacefarers().scene("a", when=When.NEXT_HOUR).scene("b", when=When.NEXT_HOUR, world="Brill")
    plotted("## c\nwhen: next hour", game)
    assert [scene.trigger.world_id for scene in game.script.all(0)] == [None, 2, 1]
    assert scene_called(game.do(editing.add, "b", None, SceneOptions(world="Cairn")), "b").trigger.world_id == 3


def test_a_scenes_line_says_what_sets_it_off():
    text = "days: 1\n## a\nat: Starport\njob: start\n## b\nwhen: late\n## c\ncarrying: Gold\njob: done"
    game = begun(text)
    world = game.atlas.world(1)
    lines = [scene_text.summary(scene, world, game.public.settings) for scene in game.added.scenes]
    wanted = ("of Starport on Dust", "when the job's time runs out", "at once")
    assert all(words in line for words, line in zip(wanted, lines, strict=True)) and fired(game) == ["a"]
