import pytest

from rules.campaign.scenes import scene_text
from rules.campaign.scenes.definition import Scene, Then, Trigger, When
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Settings
from rules.core.text import unmarked
from rules.systems.starflight.grid import Point
from tests.support.expedition import Expedition


@pytest.mark.parametrize(
    ("options", "line"),
    [
        ({}, "only by `/scene play`"),
        ({"at": "2Nx2E", "within_km": 9}, "within 9 km of 2Nx2E on Dust"),
        ({"at": "cave", "then": Then.STOP}, "within 5 km of Cave on Dust · stops the party"),
        ({"when": When.NEXT_HOUR, "loot": "Box"}, "on the next transit hour · Box (0.1 m³)"),
        ({"when": When.NEXT_HOUR, "world": "Dust"}, "on the next transit hour on Dust"),
        ({"when": When.ORBIT, "creatures": "Hill Rat"}, "on reaching orbit of Dust · Hill Rat (number rolled)"),
        ({"when": When.LANDING, "creatures": "Hill Rat", "count": 3}, "on landing on Dust · Hill Rat (3)"),
        ({"day": "1200", "then": Then.WAIT}, "as day 1,200 begins · holds the party until you let it go"),
    ],
)
def test_the_gm_alone_is_told_a_new_scenes_trigger_and_what_it_holds(options, line):
    game = Expedition(example=False).world().do(world_editing.edit_site, None, "Cave", "1Nx1E", True, None, False)
    assert game.scene("one", **options).whispered == f"Added one: {line}" and not game.said


def test_a_line_says_when_a_scene_has_lost_its_world_or_lacks_its_text():
    line = unmarked(scene_text.summary(Scene(1, "one", trigger=Trigger(7, Point(1, 1))), None, Settings()))
    assert "1Nx1E on a world that was removed" in line and "no text yet" in line
