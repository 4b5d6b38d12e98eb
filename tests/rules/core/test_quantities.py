from contextlib import suppress
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core import Refusal, quantities
from rules.core.quantities import (
    AU,
    CENTIMETRES,
    DAYS,
    DISTANCE,
    GRAVITY,
    HOURS,
    LIGHT_YEARS,
    MINUTES,
    MONEY,
    NUMBER,
    PERCENT,
    SPEED,
    VOLUME,
)

ANY = -(10**15), 10**15


def whole(quantity, typed):
    return quantity.read_whole(typed, "It", *ANY)


def read(quantity, typed):
    return quantity.read(typed, "It", *ANY)


@pytest.mark.parametrize(
    ("amount", "ways"),
    [
        (0, ["0", "Cr0", "0k"]),
        (40_000, ["40k", "40 K", "Cr40k", "40 kCr", "KCr 40", "40k credits", "40 thousand", "Cr. 40,000", "40,000 MU"]),
        (1_200_000, ["MCr1.2", "1.2 MCr", "1,2 MCr", "$1.2m", "1.2 million Cr", "MCr1.200", "1.2E+06", "1 200 000"]),
        (
            1200,
            ["$1,200.00", "1.200,00 €", "1.200", "1,200", "1'200", "1\u202f200", "£1200", "+1200", "1200.", "Cr.1200"],
        ),
        (500_000, ["MCr.5", "0.5m", "0,500 MCr", "0.5 megacredits", "Cr.500k", ".5 Cr millions", "Cr .5m"]),
        (1_250_000_000, ["1,250 MCr", "1.25bn", "BCr1.25", "1.250.000.000"]),
        (-40, ["-40", "−Cr40", "Cr-40", "-$40", "- 40", "–40 credits"]),
    ],
)
def test_money_as_people_write_it(amount, ways):
    assert [whole(MONEY, each) for each in ways] == [amount] * len(ways)


@pytest.mark.parametrize(
    ("quantity", "typed", "value"),
    [
        (DISTANCE, "500 m", 0.5),
        (DISTANCE, "1,000", 1000),
        (DISTANCE, "1,5", 1.5),
        (DISTANCE, "１．５ＫＭ", 1.5),
        (DISTANCE, "0,125", 0.125),
        (DISTANCE, "1.125", 1.125),
        (DISTANCE, "1,234.5 km.", 1234.5),
        (DISTANCE, "1.234,5km", 1234.5),
        (DISTANCE, "10 miles", 16.09344),
        (DISTANCE, "1000 ft", 0.3048),
        (DISTANCE, "1.2E+00", 1.2),
        (DISTANCE, "1,200E+03", 1200),
        (DISTANCE, "5e-1", 0.5),
        (DISTANCE, "2 million km", 2_000_000),
        (LIGHT_YEARS, "14", 14),
        (LIGHT_YEARS, "14 LY", 14),
        (LIGHT_YEARS, "2 parsecs", 6.52),
        (AU, "149,597,870.7 km", 1),
        (CENTIMETRES, "1.2 m", 120),
        (CENTIMETRES, "10 in", 25.4),
        (SPEED, "90 km/h", 90),
        (SPEED, "50 mph", 80.47),
        (SPEED, "10 knots", 18.52),
        (VOLUME, "7 m³", 7),
        (VOLUME, "2.25 m3", 2.25),
        (VOLUME, "500 litres", 0.5),
        (VOLUME, "100 cu. ft.", 2.8),
        (HOURS, "8", 8),
        (HOURS, "90m", 1.5),
        (HOURS, " 1H  30M ", 1.5),
        (HOURS, "1h30min", 1.5),
        (HOURS, "1 day, 2 hrs. and 15 minutes", 26.25),
        (HOURS, "2 weeks", 336),
        (HOURS, "1e1", 10),
        (MINUTES, "2 h 5 min", 125),
        (DAYS, "1 week", 7),
        (PERCENT, "45 %", 45),
        (PERCENT, "0,355", 0.355),
        (GRAVITY, "1,250", 1.25),
        (GRAVITY, "1.250 G", 1.25),
        (GRAVITY, "9.81 m/s²", 1),
        (NUMBER, "2k", 2000),
    ],
)
def test_a_unit_is_converted(quantity, typed, value):
    assert read(quantity, typed) == value


@pytest.mark.parametrize(
    ("quantity", "ways"),
    [
        (
            MONEY,
            ["", "lots", "k", "40 kg", "MCr1.2m", "k40", "40 each", "40-50", "1,23,4", "1 2", "--4", "-Cr-4", "2D"],
        ),
        (MONEY, ["1e999", "1,200,00", "1.200.00", "10³", "1½", "40 gold", "9" * 81]),
        (DISTANCE, ["10k", "5 h", "km 5", "$5", "1 km 500 m", "1/2", "5%"]),
        (VOLUME, ["50 kg", "2 tons", "5 m", "5 m²"]),
        (HOURS, ["soon", "1h30", "1:30", "-1h 30m", "2 months", "3 km", "1h 2 parsnips"]),
        (PERCENT, ["45 G", "%45"]),
        (NUMBER, ["3 rats", "3%"]),
    ],
)
def test_what_is_left_over_is_refused_with_an_example(quantity, ways):
    for typed in ways:
        with pytest.raises(Refusal) as refusal:
            read(quantity, typed)
        assert str(refusal.value).startswith(f"It must be {quantity.name}, like {quantity.example}, and not “")


@pytest.mark.parametrize(("quantity", "typed"), [(DISTANCE, "2.500"), (DISTANCE, "2.500 m"), (HOURS, "2.500 days")])
def test_a_point_that_could_be_either_mark_is_refused(quantity, typed):
    with pytest.raises(Refusal, match=r"“2\.500” could be 2\.5 or 2500"):
        read(quantity, typed)


def test_a_whole_figure_in_a_larger_unit_can_have_decimals():
    assert whole(MINUTES, "1.125 days") == 1620


def test_a_figure_has_to_be_within_its_bounds_once_it_is_converted():
    assert [DISTANCE.read(each, "Reach", 0.1, 5000) for each in ("100 m", "5,000")] == [0.1, 5000]
    for typed in ("99 m", "7,000"):
        with pytest.raises(Refusal, match=f"Reach must be from 0.1 to 5,000 km, and not “{typed}”"):
            DISTANCE.read(typed, "Reach", 0.1, 5000)
    with pytest.raises(Refusal, match=r"It must be a whole number from 0 to 100%, and not “0\.35”"):
        PERCENT.read_whole("0.35", "It", 0, 100)


def test_a_campaigns_own_currency_is_read_in_money_alone():
    crowns = MONEY.in_currency("Gold Crowns")
    assert [whole(crowns, each) for each in ("1 gold crown", "2k Gold Crowns", "Cr3")] == [1, 2000, 3]
    assert whole(MONEY.in_currency("mark"), "40 marks") == 40
    assert whole(MONEY.in_currency("M"), "40 M") == 40
    assert DISTANCE.in_currency("crowns").value_of("4 crowns") is None


def test_a_unit_is_known_even_if_nothing_is_measured_in_it():
    assert all(map(quantities.is_unit, ("MCr", "m", "km/h", "kg", "%", "thousand")))
    assert not any(map(quantities.is_unit, ("", " ", "optional", "0-100")))


@given(st.integers(0, 10**12), st.sampled_from([",", ".", " ", "'", ""]))
def test_any_whole_amount_is_read_whatever_parts_its_thousands(amount, mark):
    assert whole(MONEY, f"{amount:,}".replace(",", mark)) == amount


@given(st.decimals(0, 10**6, places=2), st.booleans())
def test_any_two_decimals_are_read_in_either_convention(number, has_decimal_comma):
    typed = f"{number:,.2f}".translate(str.maketrans(",.", ".,") if has_decimal_comma else {})
    assert Decimal(str(read(DISTANCE, typed))) == number


@given(st.text("0123456789.,'e+- kmh$%", max_size=12), st.sampled_from([MONEY, DISTANCE, HOURS, PERCENT]))
def test_any_text_is_a_figure_or_a_refusal(typed, quantity):
    with suppress(Refusal):
        assert 0 <= quantity.read(typed, "It", 0, 100) <= 100
