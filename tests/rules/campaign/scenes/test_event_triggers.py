import pytest

from rules.campaign import short_hash
from rules.campaign.jumps import drills, jumping
from rules.campaign.navigation import courses
from rules.campaign.scenes import editing, narration
from rules.campaign.scenes.definition import Then, When
from rules.campaign.scenes.syntax import SceneOptions
from rules.campaign.setup import configuring, corrections, world_editing
from rules.campaign.ship import flying
from rules.campaign.transit import hour, runs, waiting
from rules.core import DAY
from tests.support.expedition import ANA, BO, landed, spacefarers
from tests.support.situations import told


def test_each_cue_fires_once_on_its_own_world():
    game = landed().world("Far").scene("up", when=When.ORBIT).scene("far", when=When.ORBIT, world="Far")
    game.scene("down", when=When.LANDING).scene("spot", at="9Nx9E").scene("dawn", day="3").scene("hand")
    game.queue(takeoff=[6] * 4, landing=[6] * 4)
    assert told(game.do(flying.takeoff)) == ["Scene up."]
    assert told(game.do(flying.land, "9Nx9E", False)) == ["Scene down.", "Scene spot."]
    assert not told(game.do(waiting.wait, 2 * 24 * 60 - 1)) and told(game.do(waiting.wait, 1)) == ["Scene dawn."]
    assert not told(game.do(flying.takeoff)) and told(game.do(world_editing.go_to_world, "Far")) == ["Scene far."]
    assert told(game.do(narration.play_scene, "HAND")) == ["Scene hand."]


def test_a_scene_ends_a_run():
    game = landed().set(clock_hours=21.5).scene("dawn", day="2").start("900 km north", 60).do(runs.run)
    assert game.trip.hour == 3 and not game.trip.ending and told(game) == ["Scene dawn."]
    game.scene("halt", when=When.NEXT_HOUR, then=Then.STOP).do(runs.run)
    assert (game.trip.hour, game.trip.ending) == (4, "stopped")


def test_a_scene_whose_day_passed_in_a_jump_is_told_once_the_ship_is_out():
    said = spacefarers().scene("hail", day="3").do(drills.drill, "Brill").do(jumping.arrive).said
    assert said.index("emerges") < said.index("Scene hail")


def test_a_scene_whose_day_began_while_its_form_was_open_fires_with_the_next_move():
    game = landed().do(editing.add, "late", None, SceneOptions(day="2", then=Then.WAIT)).do(waiting.wait, DAY + 60)
    game.do(editing.submit_form, 1, short_hash("late"), "A courier comes.")
    assert game.whispered.startswith("Added late") and "next move" in game.whispered and not game.said
    assert "courier" not in game.do(configuring.pause, True, "").said
    game.public.pause_reason = None
    assert "courier" in game.do(waiting.wait, 600, by=ANA).said and game.public.clock == DAY + 60
    assert game.scene("late", "Again.").whispered.startswith("Changed") and "next move" not in game.whispered
    assert "next move" not in game.scene("later", day="3").whispered


@pytest.mark.parametrize(
    ("trigger", "set_off"),
    [
        ({"when": When.NEXT_HOUR}, lambda game: game.start("9 km north").do(hour.advance)),
        ({"when": When.ORBIT}, lambda game: game.do(flying.takeoff)),
        ({"when": When.LANDING}, lambda game: game.set(ship_at="3Nx3E")),
        ({"at": "0.2Nx0E"}, lambda game: game.start("40 km north").do(hour.advance)),
        ({"at": "0.2Nx0E"}, lambda game: game.seat(BO, navigate=100).do(courses.cross_surface, "40 km north", None)),
        ({"at": "3Nx3E"}, lambda game: game.set(party_at="3Nx3E")),
    ],
    ids=["hour", "orbit", "landing", "trip", "course", "standing"],
)
def test_no_kind_of_trigger_fires_another_worlds_scene(trigger, set_off):
    game = landed().world("Far").scene("far", world="Far", **trigger).scene("near", world="Dust", **trigger)
    assert told(set_off(game)) == ["Scene near."]


def test_a_ship_that_stays_where_it_is_has_not_reached_orbit_or_landed():
    game = landed().scene("down", when=When.LANDING)
    assert not told(game.do(waiting.wait, 1)) and not told(game.set(au=0))
    assert not told(game.scene("up", when=When.ORBIT).do(waiting.wait, 1)) and not told(game.set(au=5))


def test_a_landing_on_a_new_world_counts_even_at_the_same_coordinates():
    def set_down_on_far(play):
        world_editing.go_to_world(play, "Far")
        corrections.correct(play, corrections.Corrections(ship_at="0Nx0E"))

    game = landed().world("Far").scene("far", when=When.LANDING, world="Far")
    assert told(game.do(set_down_on_far)) == ["Scene far."]


def test_days_that_pass_together_are_told_in_order():
    game = landed().scene("third", day="3").scene("second", day="2").scene("fourth", day="4")
    assert told(game.set(clock_hours=48)) == ["Scene second.", "Scene third."]


def test_a_wait_stops_at_the_start_of_the_first_day_whose_scene_holds_the_party():
    game = landed().scene("later", day="5").scene("hand").scene("hold", day="3", then=Then.WAIT).do(waiting.wait, 100)
    assert game.do(waiting.wait, 9 * DAY).public.clock == 2 * DAY
