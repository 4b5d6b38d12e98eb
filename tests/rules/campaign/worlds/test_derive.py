from random import Random

from hypothesis import given
from hypothesis import strategies as st

from rules.campaign.worlds import derive, world_text
from rules.campaign.worlds.state import Figures
from rules.core.tables import Tables
from rules.systems.traveller.uwp import DIGITS, Uwp


def chart_of(name, figures):
    return derive.new_world(1, name, figures, Tables(), Random()).chart


@given(st.text("0123456789ABCDEF", min_size=3, max_size=3), st.sampled_from(["Rime", "Tallow"]))
def test_a_derived_survey_is_plausible_and_always_the_same(digits, name):
    figures = Figures(uwp=Uwp(f"C{digits}000-0"))
    survey = chart_of(name, figures).survey
    assert survey == chart_of(name, figures).survey
    if digits[1] in "01":
        assert (survey.weather, survey.bio) == ("none", 0)
    if digits[1] in "568":
        assert survey.weather != "none" and survey.bio > 0


def test_gravity_follows_size_and_size_follows_gravity():
    printed = [0.05, 0.12, 0.24, 0.38, 0.5, 0.63, 0.84, 0.88, 1, 1.12, 1.25, 1.38, 1.5, 1.63, 1.75, 1.88]
    for size, gravity in enumerate(printed):
        assert chart_of("A", Figures(uwp=Uwp(f"C{DIGITS[size]}66000-0"))).survey.gravity == gravity
        assert chart_of("A", Figures(gravity=gravity)).uwp.code[:2] == f"X{DIGITS[size]}"


def test_unknown_digits_stay_unknown():
    shown = " ".join(world_text.chart_lines(chart_of("A", Figures(uwp=Uwp("???????-?")))))
    assert "Air unknown" in shown and " G" not in shown
