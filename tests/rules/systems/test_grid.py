import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.hexes import Hex
from rules.core.refusal import Refusal
from rules.systems.starflight.directions import read_place, read_route
from rules.systems.starflight.grid import Point, distance_km, wrapped
from rules.systems.starflight.survey import Survey
from rules.systems.starflight.terms import Climate, Counting, Surface, Temperature
from rules.systems.starflight.trip import bare_plot

points = st.builds(wrapped, st.floats(-90, 90), st.floats(-180, 180))
hexes = st.builds(Hex, st.integers(1, 32), st.integers(1, 40))


def route(typed, start=Point(0, 0), gravity=1.0, **places):  # noqa: B008
    return read_route(typed, start, {"ship": start} | places, gravity, Counting.REAL)


def test_the_books_two_counts():
    start = Point(37, -95)
    end = Point(35, -97)
    assert (distance_km(start, end, 1, Counting.SIMPLE), distance_km(start, end, 1)) == (400, 300)


def test_two_degrees_at_1_1_g_are_44_units():
    assert bare_plot(distance_km(Point(0, 0), Point(2, 0), 1.1), 150, 5) == (88, 44)


def test_the_real_count_rounds_only_between_whole_degrees():
    assert distance_km(Point(0.5, 0), Point(2.5, 2), 1) == pytest.approx(282.8427, abs=1e-4)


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
        ("91Nx0E", "off the map"),
        ("0Nx181E", "off the map"),
        ("ship", "no distance"),
        ("Runis", "Did you mean Ruins"),
        ("5 km up", "not a place"),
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


@given(points, points)
def test_distance_is_symmetric_and_never_the_long_way(a, b):
    assert distance_km(a, b, 1) == pytest.approx(distance_km(b, a, 1))
    assert distance_km(a, b, 1, Counting.SIMPLE) <= 36_000


@pytest.mark.parametrize(
    ("latitude", "expected"),
    [(0, "tropical"), (29.9, "tropical"), (30, "temperate"), (-59, "temperate"), (60, "arctic"), (90, "arctic")],
)
def test_temperature_bands(latitude, expected):
    survey = Survey(Surface.ROCK, 1, Climate.CALM, (Temperature.ARCTIC, Temperature.TROPICAL), 0, 0, ("Iron",))
    assert survey.temperature_at(latitude) == expected


def test_even_columns_sit_half_a_hex_lower():
    assert {str(each) for each in Hex(2, 2).within(1)} == {"0202", "0201", "0203", "0102", "0103", "0302", "0303"}
    assert {str(each) for each in Hex(3, 2).within(1)} == {"0302", "0301", "0303", "0201", "0202", "0401", "0402"}


@given(hexes, hexes)
def test_hex_distance_is_the_number_of_steps(a, b):
    assert Hex.at(*a.centre) == a
    assert a == b or min(step.distance(b) for step in a.within(1)) == a.distance(b) - 1


def test_a_name_full_of_commas_can_be_typed_back():
    assert route("A, B, C, D, E then ship", **{"A, B, C, D, E": Point(1, 1)}).stops[0] == Point(1, 1)
