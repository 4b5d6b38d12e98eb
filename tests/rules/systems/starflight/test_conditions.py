import pytest

from rules.core import Score
from rules.systems.starflight import book, checks, conditions
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.terms import Climate, Front, Rulings, Severity, Sky, Surface, Terrain, Warmth
from tests.support.expedition import referee

HAIL = Weather(Front.STORM, Sky.HAILING, Severity.SEVERE)
RAIN = Weather(Front.HEAVY_FALL, Sky.RAINING, Severity.HEAVY)
CLEAR = Weather(Front.CLEAR, Sky.CLEAR, Severity.CALM)


def written(table):
    return [note.text for note in table.notes], [note.words for note in table.secrets]


def test_a_headline_names_the_weather_and_says_how_hard_it_rains_or_snows():
    tempest = Weather(Front.TEMPEST, Sky.ELECTRICAL_STORM, Severity.SEVERE)
    assert [each.headline for each in (RAIN, HAIL, tempest)] == ["Heavy rain", "Hail", "Electrical storm"]


def test_only_heavy_and_severe_weather_is_bad():
    assert [severity for severity in Severity if severity.is_bad] == [Severity.HEAVY, Severity.SEVERE]


@pytest.mark.parametrize(
    ("front", "warmth", "face", "sky", "secrets"),
    [
        (Front.HAZE, Warmth.COLD, 2, Sky.HAZY, []),
        (Front.HAZE, Warmth.HOT, 1, Sky.FOGGY, []),
        (Front.HAZE, Warmth.WARM, 1, Sky.HAZY, ["Weather kind: 1 → Hazy"]),
        (Front.HAZE, Warmth.WARM, 2, Sky.FOGGY, ["Weather kind: 2 → Foggy"]),
        (Front.LIGHT_FALL, Warmth.WARM, 1, Sky.RAINING, []),
    ],
)
def test_warm_air_brings_the_hot_sky_or_either_on_a_d2(front, warmth, face, sky, secrets):
    table = referee(weather_kind=face)
    assert conditions.weather_of(table, front, warmth).sky is sky
    assert written(table) == ([], secrets)


def test_the_first_weather_and_terrain_are_rolled_in_secret():
    table = referee(weather=85, terrain=2)
    assert conditions.roll_weather(table, Climate.MODERATE, Warmth.COLD) == (HAIL, 85)
    assert conditions.roll_terrain(table, Surface.GAS) is Terrain.VERY_DIFFICULT
    assert written(table) == ([], ["Weather: 85 → Hailing (Severe)", "Terrain: 2 → Very Difficult"])


@pytest.mark.parametrize(
    ("weather", "hourly", "rulings", "terrain"),
    [
        (CLEAR, 19, Rulings.TEXT, Terrain.VERY_EASY),
        (RAIN, 79, Rulings.TEXT, Terrain.MODERATE),
        (RAIN, 79, Rulings.EXAMPLE, Terrain.EASY),
    ],
)
def test_an_hours_weather_shifts_the_terrain(weather, hourly, rulings, terrain):
    assert conditions.drifted(referee(), Terrain.EASY, weather, hourly, rulings) is terrain


@pytest.mark.parametrize(("face", "dc", "damage"), [(90, 200, 0), (9, 0, 75 + 72), (50, 49, 75), (50, 50, 75 + 24)])
def test_meteorology_limits_a_storms_damage(face, dc, damage):
    meteorology = checks.check(referee(meteorology=face), book.METEOROLOGY, "Meteorology", Score(0), dc)
    assert conditions.storm_damage(referee(storm=3), HAIL, meteorology, shown=True) == damage


@pytest.mark.parametrize("shown", [True, False])
def test_the_dice_of_storms_and_earthquakes_go_to_the_gm_unless_they_are_shown(shown):
    table = referee(storm=3, quake=[0, 4, 9])
    assert conditions.storm_damage(table, HAIL, None, shown=shown) == 99
    assert conditions.quake_damage(table, shown=shown) == 130
    lines = ["Storm: 3 × 8 + 75 = 99", "Earthquake: 0 + 4 + 9, × 10 = 130"]
    assert written(table) == ((lines, []) if shown else ([], lines))


def test_an_earthquake_takes_2_g_and_a_weather_roll_of_00_to_04():
    assert [conditions.quakes(face, 2) for face in (0, 4, 5, None)] == [True, True, False, False]
    assert not conditions.quakes(0, 1.99)


def test_keeping_ones_bearings_is_dc_125():
    assert [conditions.keeps_bearings(referee(orientation=face), Score(75)) for face in (50, 51)] == [False, True]
