from rules.systems.starflight.survey import Survey
from rules.systems.starflight.terms import Climate, Surface, Temperature


def test_the_two_coldest_temperatures_are_cold_and_the_two_hottest_are_hot():
    survey = Survey(Surface.ROCK, 1, Climate.CALM, (Temperature.SUBARCTIC, Temperature.INFERNO), 0, 0, ("Iron",))
    warmths = [survey.warmth_at(latitude) for latitude in range(0, -91, -15)]
    assert warmths == ["hot", "hot", "warm", "warm", "cold", "cold", "cold"]


def test_the_pole_is_no_colder_than_the_worlds_range():
    survey = Survey(Surface.ROCK, 1, Climate.CALM, (Temperature.TROPICAL, Temperature.SEARING), 0, 0, ("Iron",))
    assert [survey.temperature_at(latitude) for latitude in (44, 45, 90)] == ["searing", "tropical", "tropical"]
