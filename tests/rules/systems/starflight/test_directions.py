import math

import pytest

from rules.core import Refusal
from rules.systems.starflight.directions import read_place, read_route
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Counting


def route(typed, start=Point(0, 0), gravity=1.0, **places):  # noqa: B008
    return read_route(typed, start, {"ship": start} | places, gravity, Counting.REAL)


def test_coordinates_may_have_brackets_a_label_or_decimal_commas():
    for typed in ("(1.5S 2.25E)", "the ITV (1.5Sx2.25E)", "1,5s 2,25e", "to -1.5 2.25"):
        assert read_place(typed, {}) == Point(-1.5, 2.25)


def test_the_map_runs_to_the_poles_and_the_date_line_on_both_sides():
    assert read_place("90Sx180W", {}) == Point(-90, 180)
    for typed in ("90.1Sx0E", "0Nx180.1W"):
        with pytest.raises(Refusal, match="off the map"):
            read_place(typed, {})


def test_a_points_exact_coordinates_read_back_as_itself():
    point = Point(-1.23456789012, 100.00000000001)
    assert read_place(point.exactly, {}) == point


def test_coordinates_as_a_card_rounds_them_mean_the_known_place_unless_one_is_exactly_there():
    places = {"Port": Point(5, 5), "Wreck": Point(1.23456, 2)}
    assert read_place("1.23Nx2E", places) == places["Wreck"]
    assert read_place("1.23Nx2E", places | {"Camp": Point(1.23, 2)}) == Point(1.23, 2)


def test_a_name_that_starts_with_the_is_not_taken_for_one_that_does_not():
    places = {"Pit": Point(1, 1), "The Pit": Point(2, 2)}
    assert [read_place(typed, places) for typed in ("the pit", "to pit")] == [Point(2, 2), Point(1, 1)]


def test_an_unknown_place_is_refused_with_the_nearest_name():
    with pytest.raises(Refusal, match=r"“Runis” is not a place that the party knows\. Did you mean Ruins"):
        read_place("Runis", {"Ruins": Point(1, 1)})


@pytest.mark.parametrize(
    ("typed", "km", "bearing"),
    [("10 NNE", 10, 22.5), ("1,000.5 km due south-west", 1000.5, 225), ("7 km west", 7, 270)],
)
def test_a_vector_follows_any_of_sixteen_points_of_the_compass(typed, km, bearing):
    [leg] = route(typed).legs
    assert leg.km == km
    assert math.degrees(math.atan2(leg.east, leg.north)) % 360 == pytest.approx(bearing)


def test_each_leg_starts_where_the_last_ended_and_empty_ones_are_dropped():
    assert route("ship, 100 km n,, 0 km e THEN 100 km e;").stops == [Point(1, 0), Point(1, 1)]


def test_a_typed_route_has_at_most_twenty_legs():
    assert len(route("1n;" * 20).legs) == 20
    with pytest.raises(Refusal, match="at most 20 legs"):
        route("1n;" * 21)
