import re
from copy import copy

import pytest

from rules.campaign.transit import hour, weather
from rules.systems.starflight.terms import Mode, Terrain
from tests.support.expedition import landed, member
from tests.support.situations import SKIES, skilled


@pytest.mark.parametrize(("hardship", "meteorology", "wounded"), [(True, 89, 1), (True, 90, 0), (False, 20, 0)])
def test_a_storm_wounds_a_walker_under_hardship(hardship, meteorology, wounded):
    game = landed(weather="violent").settings(hardship=hardship).queue(weather=99, meteorology=meteorology)
    assert member(game.start("40 km north", on_foot=True).do(hour.hour), "Ana").health.rank == wounded


def test_a_storm_that_ends_wins_time_back_even_as_the_going_gets_worse():
    game = landed(uwp="A660000-0", weather="moderate").queue(terrain=3, hourly=[50, 85, 10], orientation=99)
    game.start("900 km north", 60).do(hour.hour).do(hour.hour)
    left = game.trip.minutes_left
    assert "The weather wins back" in game.do(hour.hour).said and ", and the going costs" in game.said
    won, cost = (int(words.split(" min")[0]) for words in re.split("wins back |costs ", game.said)[1:])
    assert game.trip.minutes_left == left - 60 - won + cost


@pytest.mark.parametrize(
    ("going", "sky", "in_all", "told"),
    [
        (10, 0, 10, ["going costs 10 min"]),
        (0, 30, 30, ["weather costs 30 min"]),
        (10, -10, 0, ["weather wins back 10 min", "going costs 10 min"]),
        (10, -35, -5, ["weather wins back 15 min", "going costs 10 min"]),
        (-20, 5, -3, ["weather costs 5 min", "going wins back 8 min"]),
        (-20, -10, -4, ["going wins back 4 min"]),
        (0, 0, 0, []),
    ],
)
def test_the_causes_add_up_to_the_change(going, sky, in_all, told):
    assert weather._causes(going, sky, in_all) == told


def test_a_change_of_weather_alone_is_not_laid_to_the_going():
    game = landed(uwp="A660000-0", weather="moderate").queue(orientation=99).start("900 km north", 60).do(hour.hour)
    game.party.terrain = Terrain.DIFFICULT
    game.party.weather = SKIES["c"]
    after = [copy(game).queue(hourly=face).do(hour.hour) for face in range(1, 100)]
    level = [each for each in after if each.party.terrain is Terrain.DIFFICULT and "weather costs" in each.said]
    assert level and not any("going costs" in each.said for each in level)


@pytest.mark.parametrize(("die", "damage"), [(95, 0), (5, 147), (89, 75), (20, 75 + 8 * 3)])
def test_meteorology_sets_the_storms_damage(die, damage):
    game = (
        landed(weather="moderate").queue(weather=85, hourly=10, meteorology=die, storm=3).start("9Nx0E").do(hour.hour)
    )
    assert game.vehicle.hit_points == 1000 - damage
    assert ("storm" in game.rolled) == (die == 20)


@pytest.mark.parametrize(("die", "lost"), [(90, 30), (91, 0)])
def test_orientation_in_a_storm_must_beat_125(die, lost):
    game = skilled(landed(weather="moderate"), orientation=35).queue(weather=95, orientation=die).start("9Nx0E")
    assert game.trip.minutes_left - game.do(hour.hour).trip.minutes_left == 60 - lost


@pytest.mark.parametrize(
    ("gravity", "kind", "damage"), [(2, Mode.LAND, [60, 60, 120]), (1.99, Mode.LAND, [0] * 3), (2, Mode.AIR, [0] * 3)]
)
def test_earthquakes_use_the_weather_roll_in_the_first_hour(gravity, kind, damage):
    game = (
        landed(gravity=gravity).fit(kind=kind).queue(weather=4, hourly=[50, 5, 4], quake=[1, 2, 3] * 2).start("9Nx0E")
    )
    assert [1000 - game.do(hour.hour).vehicle.hit_points for _ in range(3)] == damage


def test_a_change_in_the_weather_never_takes_the_time_below_a_minute():
    game = landed(weather="moderate").queue(weather=75, hourly=[50, 5]).start("90 km north").do(hour.hour)
    assert game.trip.minutes_left == 1
    assert game.do(hour.hour).trip.minutes_spent == 61


def test_a_storm_on_walkers_is_only_reported_to_the_gm():
    game = landed(weather="moderate").queue(weather=95, storm=2).start("60 km north", on_foot=True).do(hour.hour, False)
    assert "120" in game.whispered and "120" not in game.said and game.vehicle.hit_points == 1000


def test_walkers_cannot_tell_from_the_storm_die_how_meteorology_went():
    def seen(hourly):
        game = landed(weather="moderate").queue(weather=85, hourly=hourly, meteorology=70)
        return game.start("60 km north", on_foot=True).do(hour.hour).said

    assert seen(10) == seen(40)
