import pytest

from rules.campaign.transit import digest
from rules.campaign.transit.digest import PlayedHour
from rules.systems.starflight.terms import Mode, Terrain
from tests.support.expedition import landed
from tests.support.situations import SKIES


def a_day(goings, skies=None, grounds=None):
    skies = skies or "c" * len(goings)
    hours = [
        PlayedHour(
            n + 1, 1, 0, 10, 0, SKIES[skies[n]], list(Terrain)[rank], grounds[n] if grounds else "", None, [], [], []
        )
        for n, rank in enumerate(goings)
    ]
    return landed().do(digest.tell, 0, hours, Mode.LAND).said


@pytest.mark.parametrize(
    ("goings", "words"),
    [
        ([2, 5, 5, 5, 5, 5, 1], "70 km of very easy to very difficult going, mostly very difficult."),
        ([4, 2, 2, 4], "40 km of easy to difficult going."),
        ([2, 2, 4], "30 km of easy to difficult going."),
        ([2, 2, 2, 2], "40 km of easy going."),
    ],
)
def test_a_days_going_is_told_from_all_of_its_hours(goings, words):
    assert words in a_day(goings)


@pytest.mark.parametrize(
    ("skies", "words"),
    [
        ("ccc", "Clear."),
        ("corwc", "Clear, and for a time windstorm."),
        ("crwro", "Clear, then windstorm, then overcast."),
        ("cow", "Clear, then windstorm."),
        ("woc", "Windstorm, then clear."),
    ],
)
def test_a_days_weather_is_told_with_the_worst_of_it(skies, words):
    assert a_day([2] * len(skies), skies).endswith(f"going. {words}")


def test_a_days_ground_is_told_with_the_worst_of_it():
    assert "At worst, crags. By the end, tundra." in a_day([2, 6, 2], grounds=["Ice.", "Crags.", "Tundra."])
    assert a_day([2, 2, 2], grounds=["Ice.", "Crags.", "Tundra."]).endswith("Clear. Tundra.")


def test_a_day_tells_its_weather_if_any_hour_differs_from_the_day_before():
    clear, overcast = (PlayedHour(1, 1, 0, 10, 0, SKIES[sky], Terrain.EASY, "", None, [], [], []) for sky in "co")
    assert "overcast" in digest._day([clear, overcast], clear, is_last=True)
    assert "lear" not in digest._day([clear, clear], clear, is_last=True)
