import pytest

from rules.campaign import buttons
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.jumps.state import MishapChoice
from rules.campaign.setup import world_editing
from rules.campaign.ship import flying, repairs
from rules.campaign.ship.state import InDeepSpace
from rules.core import DAY, Refusal
from rules.systems.spike.drill import Drill, Driller, Mishap, Style
from tests.support.expedition import ANA, spacefarers
from tests.support.situations import button, has_line, in_orbit


def test_a_written_trim_stops_at_the_navigation_level_and_adds_no_range():
    for drill, why in (
        (Drill(Style.WRITTEN, 2, 1, trim=2), "navigator's skill"),
        (Drill(Style.WRITTEN, 2, 3, trim=1), "reaches 2"),
    ):
        with pytest.raises(Refusal, match=why):
            drill.check(Driller(1, 0))


def test_mishaps_last_and_every_system_feels_them():
    game = in_orbit().queue(drill=[1, 1]).do(drills.drill, "Far")
    assert "life support" in game.public.choices[0].subject.topic
    assert game.press("I will play it out").do(
        jumping.arrive
    ).public.clock == 10 * DAY and game.ship.berth == InDeepSpace(3.26)
    for mishap, why in (("drive", "drive.*down"), ("navigation", "Navigation")):
        with pytest.raises(Refusal, match=why):
            game.do(drills.drill, "Far")
        game.do(repairs.quote, mishap).press(f"Free repair: {mishap.title()}")
    assert "5 (no computer)" in game.do(starfalls.starfall, "Far").said
    assert "− 1 computers down" in game.do(world_editing.go_to_world, "Far").do(flying.land, "1Nx1E").said


def test_off_course_is_a_world_in_range_that_players_learn_on_arrival():
    game = in_orbit().world("Near", hex="0404").world("Nearer", hex="0504").world("Too far", hex="0909")
    game.queue(drill=[2, 3], off_course=2).do(drills.drill, "Far").press(
        "Pick 2", "off_course", "twice_as_long", by=ANA
    )
    assert "d2: 2 → Nearer" in game.whispered and "Nearer" not in game.said
    assert "Nearer" in game.do(jumping.arrive).said


def test_the_menu_takes_exactly_its_count_and_passes_to_the_gm():
    game = in_orbit().queue(drill=[2, 3]).do(drills.drill, "Far")
    for picks in (["drive_down"], ["drive_down", "drive_down"], ["drive_down", "life_support_down"]):
        with pytest.raises(Refusal, match="exactly 2"):
            game.press("Pick 2", *picks, by=ANA)
    game.do(buttons.apply_defaults, [game.public.choices[0]], "Late.")
    assert [offer.name for offer in game.offers(ANA)] == ["Something else…"]
    assert "Drive down" in game.press("Pick 2", "drive_down", "off_course").said


def test_a_drill_within_the_drives_reach_takes_five_days_and_no_roll():
    game = spacefarers().do(drills.drill, "Brill", by=ANA)
    assert has_line(game.said, "Drill", "Brill") and has_line(game.said, " 1 hex ", " 5 d")
    assert "too short" in game.said and not game.rolled and "Declared" not in game.said
    assert game.ship.berth.minutes == 5 * DAY and game.ship.fuel == 3


def test_the_mildest_mishaps_are_highlighted_and_stop_nothing():
    game = in_orbit().queue(drill=[2, 3]).do(drills.drill, "Far")
    assert game.main.key == button(game, "mildest").key
    assert has_line(game.main.label, "twice", "computers") and "off course" not in game.main.label
    assert "Pick" not in " ".join(each.label for row in buttons.for_gm(game.state) for each in row)
    assert list(game.press_main().ship.faults) == ["computers_down"] and game.ship.berth.minutes == 10 * DAY
    assert "off course" in in_orbit().queue(drill=[1, 2]).do(drills.drill, "Far").main.label


def test_a_drill_past_the_drives_rating_is_refused():
    with pytest.raises(Refusal, match=r"3 hexes.* 2 hexes"):
        spacefarers().do(drills.drill, "Dour")


@pytest.mark.parametrize(("charts", "difficulty"), [({"uncharted": True}, 11), ({"old_charts": 2}, 9)])
def test_only_a_written_drill_takes_account_of_charts(charts, difficulty):
    game = spacefarers()
    with pytest.raises(Refusal, match="drill:written"):
        game.do(drills.drill, "Brill", **charts)
    game.settings(drill=Style.WRITTEN).do(drills.drill, "Brill", **charts)
    assert f"Drill {difficulty}+" in game.said
    assert has_line(game.said, "+2", "old charts") == ("old_charts" in charts)


def test_snake_eyes_bring_every_mishap_with_no_pick():
    game = in_orbit().queue(drill=[1, 1]).do(drills.drill, "Far")
    assert "Snake eyes" in game.said and not game.public.find_choice(MishapChoice)
    assert [mishap for mishap in Mishap if f"{mishap.words.capitalize()}: " not in game.said] == []
    assert has_line(game.said, "doubles", "10 d")


def test_the_navigator_picks_from_five_mishaps_and_suffers_only_those_picked():
    game = in_orbit().queue(drill=[1, 2]).do(drills.drill, "Far")
    assert "3 mishaps" in game.said and len(game.offers(ANA)[1].options) == 5
    game.press("Pick 3", "drive_down", "computers_down", "navigation_down", by=ANA)
    assert list(game.ship.faults) == ["drive_down", "computers_down", "navigation_down"]
    assert game.do(jumping.arrive).public.world.name == "Far" and game.public.clock == 5 * DAY


def test_the_table_is_told_when_the_pick_passes_to_the_gm():
    game = in_orbit().queue(drill=[2, 3]).do(drills.drill, "Far")
    assert has_line(game.do(buttons.apply_defaults, game.public.choices, "Late.").said, "GM", "mishaps")
    assert game.public.choices[0].owner == "gm"


def test_off_course_with_no_other_world_in_range_is_a_hex_from_the_target():
    game = in_orbit().queue(drill=[2, 3], off_course=4).do(drills.drill, "Far")
    game.press("Pick 2", "off_course", "computers_down", by=ANA)
    assert has_line(game.whispered, "d6: 4", "rimward", "Far") and "rimward" not in game.said
    assert has_line(game.do(jumping.arrive).said, "3.26 LY", "rimward")


def test_off_course_rolls_a_face_for_each_world_in_range():
    game = in_orbit().world("Near", hex="0404").queue(drill=[2, 3]).do(drills.drill, "Far")
    game.press("Pick 2", "off_course", "computers_down", by=ANA)
    assert has_line(game.do(jumping.arrive).said, "orbit", "Near", "not Far") and game.public.world.name == "Near"
