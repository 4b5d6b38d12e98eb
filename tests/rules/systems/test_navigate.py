import pytest

from rules.core import Refusal, Tables
from rules.core.figures import HOUR
from rules.core.text import unmarked
from rules.systems.navigate import book, course
from rules.systems.navigate.starfall import Plotting, Starrise, roll_starrise
from tests.support.expedition import referee


@pytest.mark.parametrize(("hours", "dc"), [(12, 20), (12.1, 22), (48, 22), (49, 25), (168, 25), (169, 28)])
def test_course_dc_by_length(hours, dc):
    assert course.course_dc(Tables(), round(hours * HOUR)) == dc


@pytest.mark.parametrize(
    ("margin", "on_a_world", "in_space"),
    [
        (-6, None, None),
        (-5, 200, 200),
        (-1, 200, 200),
        (0, 100, 100),
        (4, 100, 100),
        (5, 100, 90),
        (10, 100, 80),
        (60, 100, 10),
    ],
)
def test_trip_time_by_margin(margin, on_a_world, in_space):
    assert [course.minutes_taken(100, margin, space) for space in (False, True)] == [on_a_world, in_space]


@pytest.mark.parametrize(
    ("plotting", "dc"),
    [
        (Plotting(39, True, True, False, 0), 10),
        (Plotting(40, True, True, False, 0), 15),
        (Plotting(59.9, False, True, False, 0), 25),
        (Plotting(1, False, False, True, 2), 35),
    ],
)
def test_starfall_dc(plotting, dc):
    assert sum(number for _, number in plotting.dc_parts(Tables())) == dc


@pytest.mark.parametrize(
    ("computer", "rush", "time"),
    [
        (True, 0, ("5 minutes", 5)),
        (True, 1, ("5 rounds", 0)),
        (False, 0, ("5 hours", 300)),
        (False, 1, ("5 minutes", 5)),
    ],
)
def test_plotting_time(computer, rush, time):
    assert Plotting(1, True, computer, False, rush).roll_time(referee(plot_time=[2, 3])) == time


@pytest.mark.parametrize(
    ("margin", "expected"),
    [
        (5, Starrise(au=2, direction="left")),
        (4, Starrise(au=5, direction="left")),
        (0, Starrise(au=5, direction="left")),
        (-1, Starrise(au=50)),
        (-4, Starrise(au=50)),
        (-5, Starrise(light_years=9, direction="left")),
        (-9, Starrise(light_years=9, direction="left")),
        (-10, None),
    ],
)
def test_starrise_at_each_boundary(margin, expected):
    assert roll_starrise(referee(starrise=[3, 3, 3], direction=7), margin) == expected


@pytest.mark.parametrize(
    ("faces", "direction"), [([9], "up"), ([12, 10, 12, 4], "down and back right"), ([10, 11], "up")]
)
def test_the_direction_die(faces, direction):
    assert roll_starrise(referee(direction=faces), 0).direction == direction


def shown(table):
    return "\n".join(note.text for note in table.notes)


def hidden(table):
    return "\n".join(note.words for note in table.secrets)


@pytest.mark.parametrize(("take", "total", "working"), [(None, 8, "7"), (10, 11, "take 10"), (20, 21, "take 20")])
def test_a_check_adds_skill_feat_and_wounds_to_its_die_or_to_what_is_taken(take, total, working):
    table = referee(navigate=7)
    assert course.Navigator(3, True, -4).margin(table, book.NAVIGATE, "Course", 25, take) == total - 25
    assert "Course, DC 25" in shown(table)
    assert f"{working} + 3 Navigate + 2 Guide − 4 wounds = {total}" in unmarked(shown(table))
    assert bool(table.dice.rolled_faces) == (take is None)


def test_any_failure_at_a_fork_picks_a_wrong_branch():
    branches = ["left", "middle", "right"]
    assert {course.branch_picked(branches, "left", margin) for margin in range(-6, 0)} == {"middle", "right"}
    assert {course.branch_picked(branches, "left", margin) for margin in range(3)} == {"left"}


def test_ten_is_taken_only_by_choice():
    assert course.ten_if(True) == 10
    assert course.ten_if(False) is None


def test_a_starfalls_dc_names_only_the_conditions_that_apply():
    assert Plotting(5, True, True, False, 0).dc_parts(Tables()) == [("familiar route", 10)]


def test_plotting_is_rolled_in_the_open_and_cannot_be_rushed_past_rounds():
    table = referee(plot_time=[2, 3])
    assert Plotting(1, True, False, False, 2).roll_time(table) == ("5 rounds", 0)
    assert "Plotting time" in shown(table)
    with pytest.raises(Refusal, match="rushed"):
        Plotting(1, True, True, False, 2).roll_time(table)


@pytest.mark.parametrize(
    ("starrise", "words"),
    [
        (Starrise(), "dead on target"),
        (Starrise(au=3, direction="left"), "3 AU out, having strayed left"),
        (Starrise(au=8, direction="back"), "8 AU short of its target"),
        (Starrise(light_years=4, direction="forward"), "4 LY beyond its target"),
        (Starrise(light_years=4), "4 LY off course"),
        (Starrise(au=50), "50 AU out, at the edge of the system"),
        (Starrise(light_years=9, direction="up"), "9 LY off course, having strayed up"),
    ],
)
def test_a_starrise_in_words(starrise, words):
    assert str(starrise) == words


def test_a_starrise_dead_on_target_has_no_direction():
    assert roll_starrise(referee(starrise=1), 5) == Starrise()


@pytest.mark.parametrize(("margin", "result"), [(5, "2 AU"), (0, "5 AU"), (-5, "9 LY")])
def test_a_starrise_is_worked_out_behind_the_screen(margin, result):
    table = referee(starrise=[3, 3, 3], direction=7)
    roll_starrise(table, margin)
    assert result in hidden(table) and "→ left" in hidden(table)
    assert not table.notes


def test_a_level_direction_is_rolled_once():
    assert roll_starrise(referee(direction=[3, 7]), 0).direction == "right"
