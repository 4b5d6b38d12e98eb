from fractions import Fraction

import pytest

from rules.core import Refusal, figures


def test_a_typed_decimal_is_exact():
    assert figures.exact(1.1) == Fraction(11, 10)


def test_figures_drop_needless_decimals_but_never_a_whole_numbers_zeros():
    assert [figures.figure(each) for each in (1200, 2.5, 2.004, 0.126)] == ["1,200", "2.5", "2", "0.13"]


def test_a_distance_under_a_kilometre_is_given_to_the_metre():
    assert [figures.km(each) for each in (0.1234, 1.234, 1500)] == ["0.123 km", "1.2 km", "1,500 km"]


def test_a_volume_always_shows_its_tenths():
    assert [figures.volume(each) for each in (1, 20, 12_345)] == ["0.1 m³", "2.0 m³", "1,234.5 m³"]


def test_only_a_certainty_reads_as_0_or_100_percent():
    chances = (0, 0.001, 0.416, 0.999, 1)
    assert [figures.percent(each) for each in chances] == ["0%", "1%", "42%", "99%", "100%"]


def test_no_time_at_all_is_0_min_and_days_drop_their_minutes():
    assert [figures.duration(each) for each in (0, 2879, 2880 + 125)] == ["0 min", "47 h 59 min", "2 d 2 h"]


def test_the_clock_starts_on_day_1_and_turns_at_midnight():
    minutes = (0, 1439, 1440, 1440 + 65)
    assert [figures.clock(each) for each in minutes] == ["Day 1, 00:00", "Day 1, 23:59", "Day 2, 00:00", "Day 2, 01:05"]
    assert [figures.day_of(each) for each in minutes] == [1, 1, 2, 2]


def test_a_sum_names_its_terms_and_leaves_out_those_that_are_zero():
    assert figures.terms([("skill", 3), ("port", 0), ("wounds", -1)]) == " + 3 skill − 1 wounds"
    assert figures.signed(0) == "+ 0"


def test_a_number_may_have_a_comma_a_unit_or_any_dash():
    typed = ("2,5", " 12 km/h", "−3", ".5", "+4.", "7 m³")
    assert [figures.read_number(each, "1") for each in typed] == [2.5, 12, -3, 0.5, 4, 7]


@pytest.mark.parametrize("typed", ["", "lots", "1 2", "1e999"])
def test_what_is_not_a_number_is_refused_with_an_example(typed):
    with pytest.raises(Refusal, match=r"is not a number\. Write it like `20`"):
        figures.read_number(typed, "20")


def test_a_whole_number_may_group_its_thousands():
    read = [figures.read_whole(each, "The price", 1200) for each in ("0", "1,200", "3.0")]
    assert list(map(repr, read)) == ["0", "1200", "3"]


@pytest.mark.parametrize("typed", ["-1", "1201", "1,5"])
def test_a_whole_number_out_of_range_is_refused_with_the_range(typed):
    with pytest.raises(Refusal, match="The price must be a whole number from 0 to 1,200"):
        figures.read_whole(typed, "The price", 1200)


def test_a_length_of_time_takes_any_units_and_a_bare_number_is_hours():
    typed = ("8", "1,5", " 1H  30M ", "1 day", "2 hrs 5 minutes", "0.01h")
    assert [figures.read_duration(each) for each in typed] == [480, 90, 90, 1440, 125, 1]


@pytest.mark.parametrize("typed", ["", "soon", "3 weeks", "-1h"])
def test_what_is_not_a_length_of_time_is_refused(typed):
    with pytest.raises(Refusal, match="is not a length of time"):
        figures.read_duration(typed)
