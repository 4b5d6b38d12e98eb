from dataclasses import replace

import pytest

from rules.campaign import short_hash
from rules.campaign.scenes import editing, narration
from rules.campaign.scenes.definition import Then, Trigger, When
from rules.campaign.scenes.syntax import SceneOptions
from rules.campaign.setup import world_editing
from rules.core import Refusal
from rules.systems.starflight.grid import Point
from tests.support.expedition import Expedition, landed, mentions, spacefarers
from tests.support.situations import finish, mapped, where


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"at": "Nowhere"}, "no place called"),
        ({"at": "1Nx1E", "day": "4"}, "one trigger"),
        ({"text": "x" * 2001}, "2,001 characters"),
        ({"day": "1"}, "already begun"),
        ({"creatures": "Spining Crab"}, "Did you mean Spinning Crab"),
        ({"when": When.ORBIT, "world": "Oz"}, "No world called"),
        ({"within_km": 9}, "Give the place"),
        ({"value": 9}, "Name the loot too"),
        ({"count": 2}, "Name the species"),
        ({"loot": "Box", "size": 0.15}, "tenths"),
    ],
)
def test_a_bad_scene_is_refused_when_it_is_written(options, cause):
    with pytest.raises(Refusal, match=cause):
        landed().scene("bad", **options)


def test_a_scene_moves_with_its_site_and_only_a_new_trigger_arms_it_again():
    game = landed().do(world_editing.edit_site, None, "Cave", "5Nx5E", True, None, False).scene("cave", at="cave")
    game.do(world_editing.edit_site, None, "Cave", "0.3Nx0E", None, None, False)
    assert finish(game.start("60 km north"), "hour") == ["Scene cave."] and game.public.world.sites[0].name == "Cave"
    assert not finish(game.scene("cave", "A slip mended.").start("ship"), "hour")
    assert finish(game.scene("cave", "Again.", at="Cave").start("60 km north"), "hour") == ["Again."]


def test_a_scene_that_is_armed_again_takes_the_place_of_the_old_one():
    game = spacefarers().scene("hail", world="Brill", when=When.ORBIT).do(world_editing.go_to_world, "Brill")
    game.scene("hail", world="Brill", when=When.ORBIT)
    assert [scene.name for scene in game.script.all(0)] == ["hail"]


def two_worlds():
    return Expedition(example=False).world().world("Far")


def written(game):
    return game.script.all(0)[-1]


def test_a_change_keeps_whatever_it_leaves_out():
    game = two_worlds()
    game.scene(
        "all", at="1Nx1E", within_km=9, then=Then.STOP, loot="Box", size=2, value=5, creatures="Hill Rat", count=3
    )
    before = written(game)
    assert written(game.do(editing.add, "ALL", None, SceneOptions())) == before
    assert game.whispered.startswith("Changed all")
    assert written(game.scene("all", loot="Chest")).loot == replace(before.loot, name="Chest")
    assert written(game.scene("all", value=0, count=4)).loot.value == 0 and written(game).count == 4


@pytest.mark.parametrize("word", ["None", "-"])
def test_none_takes_away_a_place_loot_or_creatures(word):
    game = two_worlds().scene("all", at="1Nx1E", loot="Box", creatures="Hill Rat", count=3)
    scene = written(game.scene("all", at=word, loot=word, creatures=word))
    assert (scene.trigger, scene.loot, scene.creatures, scene.count) == (Trigger(), None, None, None)


@pytest.mark.parametrize(
    ("first", "change", "trigger"),
    [
        ({"at": "1Nx1E", "world": "Far", "within_km": 9}, {"at": "2Nx2E"}, Trigger(2, Point(2, 2), 9, site="")),
        ({"at": "1Nx1E", "world": "Far"}, {"at": "2Nx2E", "world": "Dust"}, Trigger(1, Point(2, 2), site="")),
        ({"at": "1Nx1E", "world": "Far"}, {"within_km": 9}, Trigger(2, Point(1, 1), 9, site="")),
        ({"at": "1Nx1E", "world": "Far"}, {"when": When.LANDING}, Trigger(2, when=When.LANDING)),
        ({"at": "1Nx1E", "world": "Far"}, {"when": When.NEXT_HOUR}, Trigger(when=When.NEXT_HOUR)),
        ({"when": When.ORBIT}, {"world": "Far"}, Trigger(2, when=When.ORBIT)),
        ({"when": When.ORBIT}, {"day": "2"}, Trigger(day=2)),
        ({"when": When.NEXT_HOUR}, {}, Trigger(when=When.NEXT_HOUR)),
    ],
)
def test_a_new_trigger_keeps_the_old_ones_world_and_reach_where_it_can(first, change, trigger):
    assert written(two_worlds().scene("one", **first).scene("one", **change)).trigger == trigger


@pytest.mark.parametrize(
    ("first", "change", "cause"),
    [
        ({"at": "1Nx1E"}, {"world": "Far"}, "`world` goes with `at` or `when`"),
        ({"day": "3"}, {"world": "Far"}, "`world` goes with `at` or `when`"),
        ({"day": "3"}, {"day": "1"}, "Day 1 has already begun"),
        ({}, {"size": 2}, "Name the loot too"),
        ({}, {"value": 0}, "Name the loot too"),
    ],
)
def test_a_bad_change_to_a_scene_is_refused(first, change, cause):
    game = two_worlds().scene("one", **first)
    with pytest.raises(Refusal, match=cause):
        game.scene("one", **change)


def test_the_ship_and_here_are_places_only_on_the_world_that_the_party_is_on():
    game = landed("2Nx2E").world("Far").set(party_at="3Nx3E")
    assert written(game.scene("one", at="ship")).trigger.at == Point(2, 2)
    assert written(game.scene("two", at="here")).trigger.at == Point(3, 3)
    with pytest.raises(Refusal, match=r"Far.*no place"):
        game.scene("three", at="here", world="Far")
    with pytest.raises(Refusal, match=r"Dust.*no place"):
        game.set(au=0).scene("three", at="here")


def test_a_scenes_creatures_may_be_its_own_worlds_species():
    game = Expedition(example=False).world(bio=50, lifeforms="Dust Mite").world("Far", bio=50, lifeforms="Moon Calf")
    assert written(game.scene("near", creatures="dust mite")).creatures.species == "Dust Mite"
    assert (
        written(game.scene("far", when=When.ORBIT, world="Far", creatures="moon calf")).creatures.species == "Moon Calf"
    )
    assert written(game.scene("fruit", creatures="rocket melons")).creatures.species == "Rocket Melons"


@pytest.mark.parametrize("trigger", [{"at": "1Nx1E"}, {"when": When.LANDING}, {"day": "3"}])
def test_a_scene_that_has_fired_says_so_until_it_is_given_a_trigger(trigger):
    game = two_worlds().scene("one").do(narration.play_scene, "one")
    assert "already been played" in game.scene("one", "Again.").whispered and not game.said
    assert "already been played" not in game.scene("one", **trigger).whispered
    assert written(game.scene("one", **trigger)).id == 2


def test_a_scene_with_no_text_is_not_said_to_be_about_to_fire_and_cannot_be_played():
    game = two_worlds().do(editing.add, "one", None, SceneOptions(day="2")).set(clock_hours=24)
    assert "next move" not in game.do(editing.add, "one", None, SceneOptions()).whispered
    with pytest.raises(Refusal, match="no text"):
        game.do(narration.play_scene, "one")


def test_no_scene_is_played_before_there_is_a_world():
    with pytest.raises(Refusal, match="no world"):
        Expedition(example=False).scene("one").do(narration.play_scene, "one")


def test_a_scene_is_removed_in_secret_and_then_has_no_name():
    game = two_worlds().scene("ambush").scene("ambushed").do(editing.remove, "AMBUSH")
    assert mentions(game.whispered, "Removed…ambush") and not game.said
    with pytest.raises(Refusal, match=r"No scene.*ambushed"):
        game.do(editing.remove, "ambush")


@pytest.mark.parametrize(("scene_id", "name"), [(1, "other"), (2, "one")])
def test_a_form_whose_scene_has_gone_is_refused(scene_id, name):
    with pytest.raises(Refusal, match="removed"):
        two_worlds().scene("one").do(editing.submit_form, scene_id, short_hash(name), "Long labour")


def test_the_gm_is_warned_of_a_place_at_sea_only_when_giving_it():
    game = mapped()
    assert "at sea" in game.scene("wreck", at=str(where(game, -0.9, -0.1))).whispered
    assert "at sea" not in game.scene("wreck", "Reworded.").whispered


def test_a_new_scene_from_a_sheet_cannot_be_for_a_day_that_has_begun():
    result = editing.ImportResult()
    row = editing.SheetRow("Row 1", {"name": "one", "text": "Words.", "day": "1"})
    two_worlds().do(editing.import_rows, [row], result)
    assert "already begun" in result.problems[0]


def test_a_choice_that_would_be_read_out_is_refused_and_any_other_arrow_is_prose():
    game = two_worlds().scene("inside")
    with pytest.raises(Refusal, match="read out"):
        game.scene("door", "- Go in -> inside\n\nWell?")
    assert "Added door" in game.scene("door", "A sign: town -> 5 km").whispered


def test_choices_cannot_be_added_to_a_scene_that_already_has_a_next():
    game = landed().scene("after")
    game.do(editing.add, "door", "A door.", SceneOptions.from_values({"next": "after"}))
    with pytest.raises(Refusal, match="both `next` and choices"):
        game.do(editing.add, "door", "A red door.", SceneOptions(), ["Knock -> after"])
