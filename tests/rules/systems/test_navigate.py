import pytest

from rules.core.figures import HOUR
from rules.systems.navigate import course
from rules.systems.navigate.starfall import Plotting, Starrise, roll_starrise
from tests.support.expedition import referee


@pytest.mark.parametrize(("hours", "dc"), [(12, 20), (12.1, 22), (48, 22), (49, 25), (168, 25), (169, 28)])
def test_course_dc_by_length(hours, dc):
    assert course.course_dc(referee(), round(hours * HOUR)) == dc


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
    assert sum(number for _, number in plotting.dc_parts(referee())) == dc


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
