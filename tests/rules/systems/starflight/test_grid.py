from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.systems.starflight.grid import Point, Route, distance_km, leg_along, leg_to, same_place, wrapped
from rules.systems.starflight.terms import Counting

points = st.builds(wrapped, st.floats(-90, 90), st.floats(-180, 180))


def through(*points):
    starts = (Point(0, 0), *points)
    return Route(tuple(leg_to(start, end, 1, Counting.REAL) for start, end in zip(starts, points, strict=False)))


def test_a_point_keeps_four_typed_places_and_is_otherwise_given_to_two():
    points = (Point(10, -120), Point(-1.2345, 0.5), Point(1.23456, -0.00001))
    assert list(map(str, points)) == ["10Nx120W", "1.2345Sx0.5E", "1.23Nx0E"]


def test_points_are_the_same_place_if_their_coordinates_read_alike():
    here = Point(1.23456, 7.891234)
    assert same_place(here, Point(1.23, 7.89))
    for other in (Point(1.2345, 7.89), Point(1.23, 7.9), None):
        assert not same_place(here, other)
        assert not same_place(other, here)
    assert not same_place(None, None)


def test_wrapping_gives_each_place_one_pair_of_coordinates():
    assert wrapped(370, 190) == Point(10, -170)
    assert wrapped(90, 20) == Point(90, 20)
    assert wrapped(0, -180) == wrapped(0, -179.9999999999999) == Point(0, 180)
    assert wrapped(0.1 + 0.2, 0.1 + 0.2) == Point(0.3, 0.3)
    assert wrapped(-1e-13, -1e-13).exactly == "0.00000000000x0.00000000000"


def test_the_simple_count_adds_the_two_sides_whichever_way_they_run():
    assert distance_km(Point(0, 0), Point(-3, -4), 2, Counting.SIMPLE) == 1400
    assert distance_km(Point(0, 0), Point(-3, -4), 2) == 1000


def test_a_bearing_is_measured_clockwise_from_north_and_a_degree_grows_with_gravity():
    ends = [leg_along(Point(1, 1), 400, bearing, 2).end for bearing in (0, 90, 180, 270)]
    assert ends == [Point(3, 1), Point(1, 3), Point(-1, 1), Point(1, -1)]
    assert leg_along(Point(1, 1), 400, 90, 2).north == 0


def test_a_share_of_a_route_is_measured_along_its_legs():
    route = through(Point(2, 0), Point(2, 6))
    places = [route.point_at(share) for share in (0, 0.125, 0.25, 0.5, 1, 2)]
    assert places == [Point(0, 0), Point(1, 0), Point(2, 0), Point(2, 2), Point(2, 6), Point(2, 6)]


def test_a_routes_length_sheds_binary_noise():
    assert Route(tuple(leg_along(Point(0, 0), km, 0, 1) for km in (0.1, 0.2))).km == 0.3


@pytest.mark.parametrize(("share", "norths"), [(0.2, [1, 4]), (0.249999, [4]), (0.25, [4]), (0.9, [4]), (1, [])])
def test_the_stops_ahead_leave_out_those_reached_and_mere_bends(share, norths):
    first, second, third = through(Point(1, 0), Point(2, 0), Point(4, 0)).legs
    route = Route((first, replace(second, is_bend=True), third))
    assert route.stops == [Point(1, 0), Point(4, 0)]
    assert [stop.north for stop in route.stops_after(share)] == norths


def test_the_books_two_counts():
    start = Point(37, -95)
    end = Point(35, -97)
    assert (distance_km(start, end, 1, Counting.SIMPLE), distance_km(start, end, 1)) == (400, 300)


def test_the_real_count_rounds_only_between_whole_degrees():
    assert distance_km(Point(0.5, 0), Point(2.5, 2), 1) == pytest.approx(282.8427, abs=1e-4)


@given(points, points)
def test_distance_is_symmetric_and_never_the_long_way(a, b):
    assert distance_km(a, b, 1) == pytest.approx(distance_km(b, a, 1))
    assert distance_km(a, b, 1, Counting.SIMPLE) <= 36_000
