import pytest

from rules.campaign import buttons
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.setup import charting
from rules.campaign.ship import flying, repairs
from rules.campaign.ship.state import InDeepSpace
from rules.core import DAY, Refusal
from rules.systems.spike.drill import Drill, Driller, Style
from tests.support.expedition import ANA
from tests.support.situations import in_orbit


def test_a_written_trim_stops_at_the_navigation_level_and_adds_no_range():
    for drill, why in (
        (Drill(Style.WRITTEN, 2, 1, trim=2), "Navigation level"),
        (Drill(Style.WRITTEN, 2, 3, trim=1), "reaches 2"),
    ):
        with pytest.raises(Refusal, match=why):
            drill.check(Driller(1, 0))


def test_mishaps_last_and_every_system_feels_them():
    game = in_orbit().queue(drill=[1, 1]).do(drills.drill, "Far")
    assert "life support" in game.public.choices[0].subject.thing
    assert game.press("I will play it out").do(
        jumping.arrive
    ).public.clock == 10 * DAY and game.ship.berth == InDeepSpace(3.26)
    for mishap, why in (("drive", "drive is down"), ("navigation", "Navigation is down")):
        with pytest.raises(Refusal, match=why):
            game.do(drills.drill, "Far")
        game.do(repairs.quote, mishap).press("repaired")
    assert "5 no computer" in game.do(starfalls.starfall, "Far").said
    assert "− 1 computers down" in game.do(charting.go, "Far").do(flying.land).said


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
    game.do(buttons.lapse, [game.public.choices[0]], "Late.")
    with pytest.raises(Refusal, match="the GM's"):
        game.press("Pick 2", "drive_down", "off_course", by=ANA)
