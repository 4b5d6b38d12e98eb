import pytest

from rules.systems.starflight import paths
from rules.systems.starflight.directions import read_route
from rules.systems.starflight.grid import Point
from rules.systems.starflight.terms import Counting

ORIGIN = Point(0, 0)


def path(typed, start=ORIGIN, shares=(0, 1)):
    return paths.pieces(read_route(typed, start, {}, 1, Counting.REAL), *shares)


def figures(piece):
    return pytest.approx((piece.start, piece.end, *piece.origin, *piece.step))


def test_part_of_a_route_is_cut_from_only_the_legs_that_it_covers():
    north, east = path("100 km e, 400 km n, 400 km e, 100 km s", Point(10, 20), (0.2, 0.7))
    assert figures(north) == (0.2, 0.5, 11, 21, 3, 0)
    assert figures(east) == (0.5, 0.7, 14, 21, 0, 2)
    assert paths.degrees_long([north, east]) == pytest.approx(5)


def test_no_distance_along_a_route_is_still_a_place_on_it():
    [piece] = path("400 km n", shares=(0.5, 0.5))
    assert figures(piece) == (0.5, 0.5, 2, 0, 0, 0)


def test_a_long_leg_is_cut_into_equal_pieces_of_90_degrees_at_most():
    pieces = path("40000 km e", shares=(0.25, 0.75))
    assert [piece.origin[1] for piece in pieces] == pytest.approx([100, 100 + 200 / 3, 100 + 400 / 3])
    assert paths.degrees_long(pieces) == pytest.approx(200)


def test_a_route_that_circles_the_world_without_end_is_cut_off():
    assert len(path("9999999 km e, 9999999 km e")) == 2000


@pytest.mark.parametrize(
    ("typed", "start", "place", "reach", "enters", "nearest"),
    [
        pytest.param("2000 km e", ORIGIN, Point(3, 10), 5, 0.3, 0.5, id="passing north of it"),
        pytest.param("2000 km s", ORIGIN, Point(-10, 3), 5, 0.3, 0.5, id="passing west of it"),
        pytest.param("12x16", ORIGIN, Point(6 + 2.4, 8 - 1.8), 5, 0.3, 0.5, id="on a slant"),
        pytest.param("2000 km e", ORIGIN, Point(3, 10), 3, 0.5, 0.5, id="grazing it"),
        pytest.param("2000 km e", ORIGIN, Point(0, -2), 5, 0, 0, id="leaving it behind"),
        pytest.param("2000 km e", ORIGIN, Point(0, 22), 5, 0.85, 1, id="stopping short"),
        pytest.param("2000 km e", Point(0, 175), Point(3, -175), 5, 0.3, 0.5, id="over the date line"),
        pytest.param("2000 km n", Point(85, 10), Point(85, -167), 5, 0.3, 0.5, id="over the north pole"),
        pytest.param("2000 km s", Point(-85, 10), Point(-85, -167), 5, 0.3, 0.5, id="over the south pole"),
        pytest.param("1000 km e, 1000 km n", ORIGIN, Point(2, 10), 2.5, 0.425, 0.6, id="nearer after a turn"),
        pytest.param("1000 km e, 1000 km w", ORIGIN, Point(0, 12), 5, 0.35, 0.5, id="turning back"),
        pytest.param("0x10, 3x10, 3x3", ORIGIN, Point(3, 4), 3, 0.2, 0.2, id="only the first pass"),
        pytest.param("0x4, 3x4, 3x10", ORIGIN, Point(3, 2), 3, 2 / 13, 2 / 13, id="not the nearer second leg"),
        pytest.param("0x4, 0x2, 0x6", ORIGIN, Point(0, 6), 3, 0.3, 0.4, id="not the return"),
        pytest.param("1000 km n, 1000 km e", ORIGIN, Point(10, 6), 2, 0.7, 0.8, id="on a later leg"),
    ],
)
def test_where_a_route_comes_within_reach_and_where_it_is_nearest(typed, start, place, reach, enters, nearest):
    assert paths.approach(path(typed, start), place, reach) == pytest.approx((enters, nearest), abs=1e-6)


@pytest.mark.parametrize("place", [Point(5.01, 10), Point(0, -5.01), Point(0, 25.01), Point(0, -170)], ids=str)
def test_a_place_beside_behind_or_beyond_the_route_is_out_of_reach(place):
    assert paths.approach(path("2000 km e"), place, 5) is None


def test_a_party_that_stands_still_reaches_only_what_is_round_it():
    here = paths.spot(Point(10, 20))
    assert paths.degrees_long(here) == 0
    assert paths.approach(here, Point(13, 24), 5) == (0, 0)
    assert paths.approach(here, Point(13, 24), 4.99) is None
