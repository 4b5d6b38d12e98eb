import pytest

from rules.campaign.scenes import importing, writing
from rules.campaign.scenes.state import MOST_SCENES, Scene, Then
from tests.support.expedition import Expedition


def imported(game, *rows):
    result = importing.Imported()
    game.do(importing.import_rows, [(f"Row {number}", row) for number, row in enumerate(rows, 1)], result)
    return result


def row(name="one", **cells):
    return {"name": name, "text": "Words."} | cells


def charted():
    return Expedition(example=False).world()


def test_cells_are_read_as_a_spreadsheet_writes_them():
    game = charted()
    first = row(
        day="Day 1,200",
        then="Stop",
        loot="Day 1",
        size="2.5",
        value="Cr 12 000",
        notes="Mine",
    )
    second = row("two", at="1Nx1E", within_km="0.125", creatures="Hill Rat", count="100")
    assert imported(game, first, second).added == ["one", "two"]
    one, two = game.script.all(0)
    assert (one.text, one.trigger.day, one.then) == ("Words.", 1200, Then.STOP)
    assert (one.loot.name, one.loot.tenths, one.loot.value) == ("Day 1", 25, 12_000)
    assert (two.trigger.within_km, repr(two.count)) == (0.125, "100")
    assert game.whispered == "Imported 2 scenes." and not game.said


@pytest.mark.parametrize(
    ("cells", "problem"),
    [
        ({"name": "two"}, "Row 2: It has no text"),
        ({"text": "Words."}, "Row 2: It has no name"),
        (row("ONE"), "Row 2: An earlier row is also called"),
        (row("two", then="dance"), "Row 2: In `then`"),
        (row("two", count="0"), "is not a whole number from 1 to 100"),
        (row("two", count="101"), "is not a whole number from 1 to 100"),
        (row("two", count="2.5"), "is not a whole number from 1 to 100"),
        (row("two", within_km="5001"), "is not a number from 0.1 to 5,000"),
    ],
)
def test_a_bad_row_is_reported_and_the_rest_are_kept(cells, problem):
    result = imported(charted(), row(), cells, row("three", creatures="Hill Rat", count="1"))
    assert result.added == ["one", "three"] and problem in result.problems[0]


def test_a_world_on_every_row_counts_only_where_the_trigger_has_one():
    game = charted().world("Far")
    imported(
        game, row(world="Far", day="3"), row("two", world="Far", when="orbit"), row("three", world="Far", at="1Nx1E")
    )
    assert [scene.trigger.world_id for scene in game.script.all(0)] == [None, 2, 2]


def test_a_row_is_the_whole_scene_and_only_a_new_trigger_arms_it_again():
    game = charted()
    imported(game, row("same"), row("reworded", then="stop"), row("moved"))
    for name in ("same", "reworded", "moved"):
        game.do(writing.play_now, name)
    result = imported(game, row("same"), row("reworded", text="Others."), row("moved", day="3"))
    assert result == importing.Imported(updated=["reworded", "moved"], unchanged=1)
    assert game.whispered == "Imported 2 scenes."
    scenes = [(scene.name, scene.then, scene.id in game.secret.story.fired) for scene in game.script.all(0)]
    assert scenes == [("same", Then.GO_ON, True), ("reworded", Then.GO_ON, True), ("moved", Then.GO_ON, False)]


def test_a_full_script_takes_changes_but_no_more_scenes():
    game = charted().scene("one")
    game.script.scenes |= {number: Scene(number, str(number)) for number in range(1000, 1000 + MOST_SCENES - 2)}
    result = imported(game, row(), row("last"), row("extra"), row("1000"))
    assert (result.added, result.updated) == (["last"], ["one", "1000"])
    assert "at most 500 scenes" in result.problems[0]
