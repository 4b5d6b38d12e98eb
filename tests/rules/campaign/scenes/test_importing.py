from dataclasses import replace

import pytest

from rules.campaign.scenes import editing, narration
from rules.campaign.scenes.definition import MAX_SCENES, RowHashes, Scene, Then
from rules.campaign.setup import world_editing
from rules.core import unmarked
from tests.support.expedition import Expedition, Like, landed


def imported(game, *rows):
    result = editing.ImportResult()
    game.do(editing.import_rows, [editing.SheetRow(f"Row {n}", row) for n, row in enumerate(rows, 1)], result)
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
        (row("two", count="0"), "`count` must be a whole number from 1 to 100"),
        (row("two", count="101"), "`count` must be a whole number from 1 to 100"),
        (row("two", count="2.5"), "`count` must be a whole number from 1 to 100"),
        (row("two", within_km="5001"), "`within_km` must be from 0.1 to 5,000 km"),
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
        game.do(narration.play_scene, name)
    result = imported(game, row("same"), row("reworded", text="Others."), row("moved", day="3"))
    assert (result.added, result.updated, result.unchanged) == ([], ["reworded", "moved"], 1)
    assert game.whispered == "Imported 2 scenes."
    scenes = [(scene.name, scene.then, scene.id in game.secret.story.fired) for scene in game.script.all(0)]
    assert scenes == [("same", Then.GO_ON, True), ("reworded", Then.GO_ON, True), ("moved", Then.GO_ON, False)]


def test_a_full_script_takes_changes_but_no_more_scenes():
    game = charted().scene("one")
    game.script.scenes |= {number: Scene(number, str(number)) for number in range(1000, 1000 + MAX_SCENES - 2)}
    result = imported(game, row(), row("last"), row("extra"), row("1000"))
    assert (result.added, result.updated) == (["last"], ["one", "1000"])
    assert "at most 500 scenes" in result.problems[0]


def test_figures_keep_their_units_and_are_shown_as_they_were_read():
    game = charted().settings(currency="crowns", date="001-1105")
    hatch = row("hatch", at="1Nx1E", within_km="500 m", loot="Coil", size="1,500 l", value="25k crowns")
    result = imported(game, hatch, row("convoy", day="004-1105"), row("sack", loot="Sack", size="50 kg"))
    assert list(map(unmarked, result.as_read)) == [
        "hatch: within 0.5 km of 1Nx1E on Dust · Coil (1.5 m³, 25,000 crowns)",
        "convoy: as 004-1105 begins",
    ]
    assert result.problems == [Like("Row 3:…`size`…“50 kg”")]


def played_and_left(*rows, by_an_earlier_release=False):
    """Scenes that were imported on Dust and have fired, with the ship now at Far."""
    game = landed().world("Far")
    imported(game, *rows)
    for scene in game.script.all(0):
        game.do(narration.play_scene, scene.name)
        if by_an_earlier_release:
            game.script.scenes[scene.id] = replace(scene, imported=None)
    return game.do(world_editing.go_to_world, "Far")


def worlds_and_fired(game):
    return [(scene.trigger.world_id, scene.id in game.secret.story.fired) for scene in game.script.all(0)]


@pytest.mark.parametrize("by_an_earlier_release", [False, True])
@pytest.mark.parametrize("trigger", [{"when": "landing"}, {"when": "orbit"}, {"at": "5Nx5E", "within_km": "2"}])
def test_importing_again_from_another_world_neither_moves_a_scene_nor_arms_it(trigger, by_an_earlier_release):
    game = played_and_left(row(**trigger), by_an_earlier_release=by_an_earlier_release)
    assert imported(game, row(**trigger)).unchanged == 1
    assert imported(game, row(**trigger, text="Mended."), row("new", **trigger)).updated == ["one"]
    assert worlds_and_fired(game) == [(1, True), (2, False)]


def test_a_scene_keeps_its_place_though_the_word_for_it_has_moved_on():
    game = played_and_left(row(at="here", within_km="2"))
    place = game.script.all(0)[0].trigger.at
    for cells, reach in ((row(at="Here", within_km="500 m"), 0.5), (row(at="here"), 5)):
        assert imported(game, cells).updated == ["one"]
        trigger = game.script.all(0)[0].trigger
        assert (trigger.at, trigger.within_km, worlds_and_fired(game)) == (place, reach, [(1, True)])


@pytest.mark.parametrize(
    ("changed", "world"), [({"when": "orbit"}, 1), ({"at": "3Nx3E"}, 1), ({"when": "landing", "world": "Far"}, 2)]
)
def test_a_changed_trigger_arms_a_scene_on_its_own_world_unless_another_is_named(changed, world):
    game = played_and_left(row(when="landing"))
    imported(game, row(**changed))
    assert worlds_and_fired(game) == [(world, False)]


def test_a_scene_whose_world_has_been_removed_does_not_follow_the_ship():
    game = played_and_left(row(when="landing")).do(world_editing.remove_world, "Dust")
    imported(game, row(when="landing", text="Mended."))
    assert worlds_and_fired(game) == [(1, True)]


def test_a_change_by_hand_outlasts_a_row_that_has_not_changed():
    game = charted()
    imported(game, row(at="1Nx1E", within_km="2"))
    game.scene("one", "Better words.", day="9")
    assert imported(game, row(at="1Nx1E", within_km="2,0 km")).unchanged == 1
    assert imported(game, row("ONE", at="1Nx1E", within_km="2")).updated == ["ONE"]
    assert game.script.all(0)[0].text == "Better words."
    imported(game, row(at="1Nx1E", within_km="2", text="Newer words."))
    scene = game.script.all(0)[0]
    assert (scene.text, scene.trigger.day) == ("Newer words.", 9)


def test_a_scene_from_before_rows_were_remembered_stays_where_the_ship_was():
    game = played_and_left(row(at="ship"), row("two", when="orbit"), by_an_earlier_release=True)
    assert imported(game.set(ship_at="9Nx9E"), row(at="Ship")).unchanged == 1
    assert imported(game, row("two", at="ship")).problems[0] == Like("no place…“ship”")


def test_a_date_that_is_set_again_arms_no_scene():
    game = charted().settings(date="001-1105")
    imported(game, row(day="003-1105"))
    game.do(narration.play_scene, "one").settings(date="300-1104")
    assert imported(game, row(day="003-1105")).unchanged == 1


MANY_OPTIONS = {
    "at": "1Nx1E", "within_km": "2", "when": "landing", "world": "Dust", "then": "stop", "loot": "Box", "size": "2",
    "value": "4k", "creatures": "Hill Rat", "count": "3", "after": "a", "unless": "b", "carrying": "Key", "pay": "-200",
    "give": "Map", "take": "Key", "reveal": "Dust", "to": "Dust", "goal": "Go", "hours": "20 min", "wound": "1",
    "damage": "5", "fuel": "10%", "job": "start", "vote": "yes",
}  # fmt: skip


@pytest.mark.parametrize(
    ("cells", "choices", "released"),
    [
        ({}, (), RowHashes("789343cb", "f1d52f7a")),
        ({"day": "3", "next": "a"}, (), RowHashes("f09e092b", "2b4216d8")),
        ({"delay": "2 h", "pay": "0"}, (), RowHashes("789343cb", "b6a5ae01")),
        (MANY_OPTIONS, ("Cut (needs Axe) -> a", "Go"), RowHashes("d95b6a0f", "c2adae03")),
    ],
)
def test_a_row_that_release_1_2_imported_is_unchanged_so_a_later_edit_by_hand_is_kept(cells, choices, released):
    """Release 1.2.0 computed these hashes. They must survive the adding of any option."""
    game = charted().scene("a").scene("b").scene("one", "Edited by hand.")
    game.script.scenes[3] = edited = replace(game.script.scenes[3], imported=released)
    result = editing.ImportResult()
    game.do(editing.import_rows, [editing.SheetRow("Row 1", row(**cells), choices)], result)
    assert (result.unchanged, game.script.scenes[3]) == (1, edited)
    game.do(editing.import_rows, [editing.SheetRow("Row 1", row(**cells | {"pay": "7"}), choices)], result)
    assert result.updated == ["one"]
