import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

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
        with pytest.raises(Refusal, match="map"):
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
    with pytest.raises(Refusal, match=r"“Runis”.*Ruins"):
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


def test_the_date_line_is_crossed_the_short_way():
    across = route("0Nx179W", Point(0, 179))
    assert (across.km, across.point_at(0.5)) == (200, Point(0, 180))


def test_a_vector_over_a_pole_comes_down_the_other_side():
    assert route("300 km north", Point(89, 10)).end == Point(88, -170)
    assert route("300 km S", Point(-89, -10)).end == Point(-88, 170)


@pytest.mark.parametrize(
    "typed", ["59Nx64W", "59n 64w", "59°N, 64°W", "59, -64", "59 −64", "64W 59N", "59.0 north, 64 west"]
)
def test_one_place_however_it_is_typed(typed):
    assert read_place(typed, {}) == route(typed).end == Point(59, -64)


@pytest.mark.parametrize(
    "typed",
    ["20 km north then ship", "20km N, ship", "20 kilometers North and then back to the Ship", "20 km n; 20 km s"],
)
def test_there_and_back_is_exact(typed):
    there_and_back = route(typed, Point(57, -64), gravity=1.4)
    assert (there_and_back.km, there_and_back.end) == (40, Point(57, -64))


def test_commas_inside_legs():
    read = route("1, 0, 1,200 km east, Here, There, 2,5 km NE", **{"Here, There": Point(1, 13)})
    assert [leg.km for leg in read.legs] == [100, 1200, 100, 2.5]


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("91Nx0E", "map"),
        ("0Nx181E", "map"),
        ("ship", "already at"),
        ("Runis", "Did you mean Ruins"),
        ("5 km up", "not a known place"),
    ],
)
def test_bad_destinations(typed, why):
    with pytest.raises(Refusal, match=why):
        route(typed, Ruins=Point(1, 1))


@given(st.text("0123456789 ,.;-°xNSEWkmthen", max_size=60))
def test_any_text_is_a_route_or_a_refusal(typed):
    try:
        read = route(typed)
    except Refusal:
        return
    assert read.km > 0 and abs(read.end.north) <= 90


def test_a_name_full_of_commas_can_be_typed_back():
    assert route("A, B, C, D, E then ship", **{"A, B, C, D, E": Point(1, 1)}).stops[0] == Point(1, 1)
