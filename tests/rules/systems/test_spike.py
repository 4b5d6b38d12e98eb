import pytest

from rules.core.figures import DAY, HOUR
from rules.core.refusal import Refusal
from rules.systems.spike.drill import Drill, Driller, Style
from tests.support.expedition import referee


@pytest.mark.parametrize(
    ("drill", "difficulty", "minutes"),
    [
        (Drill(Style.SIMPLE, 2, 1), None, 5 * DAY),
        (Drill(Style.SIMPLE, 2, 2), 7, 5 * DAY),
        (Drill(Style.SIMPLE, 2, 1, trim=2), 9, 3 * DAY),
        (Drill(Style.SIMPLE, 2, 1, trim=9), 16, HOUR),
        (Drill(Style.WRITTEN, 2, 1), 7, 3 * DAY),
        (Drill(Style.WRITTEN, 2, 2, trim=1, uncharted=True, old_charts=2), 15, 4 * DAY),
    ],
)
def test_drill_difficulty_and_time(drill, difficulty, minutes):
    assert (drill.difficulty, drill.minutes(5)) == (difficulty, minutes)


@pytest.mark.parametrize(
    ("dice", "skill", "mishaps"), [([3, 4], 0, 0), ([3, 3], 0, 2), ([1, 3], 0, 2), ([1, 2], 0, 3), ([1, 1], 9, 6)]
)
def test_mishaps_by_margin(dice, skill, mishaps):
    assert Driller(skill, 0).mishaps(referee(drill=dice), 7) == mishaps


@pytest.mark.parametrize(
    ("drill", "navigation"),
    [
        (Drill(Style.SIMPLE, 2, 2, trim=9), 0),
        (Drill(Style.WRITTEN, 2, 2, trim=2), 2),
        (Drill(Style.WRITTEN, 2, 2), -1),
    ],
)
def test_only_a_written_trim_is_held_to_the_navigation_level(drill, navigation):
    drill.check(Driller(navigation, 0))
    with pytest.raises(Refusal, match=f"navigator's skill.* {navigation}"):
        Drill(Style.WRITTEN, 2, 2, trim=drill.trim + 1).check(Driller(navigation, 0))


def test_the_drill_throw_shows_each_modifier():
    table = referee(drill=[3, 4])
    assert Driller(3, 1, wounds=-1).mishaps(table, 9, power_plant=-2) == 2
    assert table.notes[0].text.endswith("3 + 4 + 3 SWN Navigation + 1 SWN Intelligence − 1 wounds − 2 power plant = 8")


@pytest.mark.parametrize(("dice", "makes"), [([2, 3], True), ([2, 2], False)])
def test_a_course_within_a_system_has_to_reach_its_difficulty(dice, makes):
    assert Driller(1, 0).makes(referee(drill=dice), 6) is makes


def test_even_a_written_drill_takes_an_hour():
    assert Drill(Style.WRITTEN, 200, 1).minutes(5) == HOUR
