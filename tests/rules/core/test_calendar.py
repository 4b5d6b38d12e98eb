import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core import Calendar, Refusal


def test_without_dates_the_clock_starts_on_day_1_and_turns_at_midnight():
    times = [Calendar().time(each) for each in (0, 1439, 1440, 1440 + 65)]
    assert times == ["Day 1, 00:00", "Day 1, 23:59", "Day 2, 00:00", "Day 2, 01:05"]


def test_the_date_that_is_given_is_todays_and_a_year_has_365_days():
    calendar = Calendar.read("364-1105", today=10)
    assert [calendar.day(each) for each in (1, 10, 11, 12)] == ["355-1105", "364-1105", "365-1105", "001-1106"]
    assert calendar.time(9 * 1440 + 90) == "364-1105, 01:30"


@pytest.mark.parametrize("typed", ["004-1105", "4-1105", " 004 – 1105 ", "004/1105", "1105-004"])
def test_a_date_can_be_written_in_several_ways(typed):
    assert Calendar.read(typed, today=1).day(1) == "004-1105"


@pytest.mark.parametrize("typed", ["off", "None"])
def test_dates_can_be_turned_off(typed):
    assert not Calendar.read(typed, today=5).has_dates
    assert Calendar.read("001-0", today=1).has_dates


@pytest.mark.parametrize(
    ("typed", "cause"), [("000-1105", "001 to 365"), ("366-1105", "001 to 365"), ("2027-01-02", "like `001-1105`")]
)
def test_what_is_no_date_is_refused(typed, cause):
    with pytest.raises(Refusal, match=cause):
        Calendar.read(typed, today=1)


def test_a_day_is_its_number_or_its_date():
    calendar = Calendar.read("101-1105", today=1)
    typed = ("4", "Day 1,200", "101-1105", "104-1105", "001-1106")
    assert [calendar.read_day(each, 2000) for each in typed] == [4, 1200, 1, 4, 266]


@pytest.mark.parametrize(
    ("start", "typed", "cause"),
    [
        ("off", "004-1105", "/campaign set date:"),
        ("off", "0", "from 1 to 10"),
        ("101-1105", "100-1105", "from 101-1105 to 110-1105"),
        ("101-1105", "111-1105", "from 101-1105 to 110-1105"),
    ],
)
def test_a_day_outside_the_campaign_is_refused(start, typed, cause):
    with pytest.raises(Refusal, match=cause):
        Calendar.read(start, today=1).read_day(typed, 10)


@given(st.integers(1, 365), st.integers(100, 9999), st.integers(1, 5000), st.integers(1, 10_000))
def test_any_date_that_is_shown_reads_as_its_own_day(day, year, today, number):
    calendar = Calendar.read(f"{day}-{year}", today)
    assert calendar.read_day(calendar.day(number), 10_000) == number
