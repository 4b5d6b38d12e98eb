import pytest

from rules.systems.starflight.survey import Survey
from rules.systems.starflight.terms import Climate, Surface, Temperature


def test_the_two_coldest_temperatures_are_cold_and_the_two_hottest_are_hot():
    survey = Survey(Surface.ROCK, 1, Climate.CALM, (Temperature.SUBARCTIC, Temperature.INFERNO), 0, 0, ("Iron",))
    warmths = [survey.warmth_at(latitude) for latitude in range(0, -91, -15)]
    assert warmths == ["hot", "hot", "warm", "warm", "cold", "cold", "cold"]


def test_the_pole_is_no_colder_than_the_worlds_range():
    survey = Survey(Surface.ROCK, 1, Climate.CALM, (Temperature.TROPICAL, Temperature.SEARING), 0, 0, ("Iron",))
    assert [survey.temperature_at(latitude) for latitude in (44, 45, 90)] == ["searing", "tropical", "tropical"]


@pytest.mark.parametrize(
    ("latitude", "expected"),
    [(0, "tropical"), (29.9, "tropical"), (30, "temperate"), (-59, "temperate"), (60, "arctic"), (90, "arctic")],
)
def test_temperature_bands(latitude, expected):
    survey = Survey(Surface.ROCK, 1, Climate.CALM, (Temperature.ARCTIC, Temperature.TROPICAL), 0, 0, ("Iron",))
    assert survey.temperature_at(latitude) == expected
