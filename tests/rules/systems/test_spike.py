import pytest

from rules.core.figures import DAY, HOUR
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
