import re
from copy import copy

import pytest

from rules.campaign.transit import hour, weather
from rules.systems.starflight.terms import Mode, Terrain
from tests.support.expedition import landed, member
from tests.support.situations import SKIES, on_ice, skilled


@pytest.mark.parametrize(("hardship", "meteorology", "wounded"), [(True, 89, 1), (True, 90, 0), (False, 20, 0)])
def test_a_storm_wounds_a_walker_under_hardship(hardship, meteorology, wounded):
    game = landed(weather="violent").settings(hardship=hardship).queue(weather=99, meteorology=meteorology)
    assert member(game.start("40 km north", on_foot=True).do(hour.advance), "Ana").health.rank == wounded


def test_a_storm_that_ends_wins_time_back_even_as_the_going_gets_worse():
    game = landed(uwp="A660000-0", weather="moderate").queue(terrain=3, hourly=[50, 85, 10], orientation=99)
    game.start("900 km north", 60).do(hour.advance).do(hour.advance)
    left = game.trip.minutes_left
    assert re.search("weather saves.*terrain adds", game.do(hour.advance).said)
    won, cost = (int(words.split(" min")[0]) for words in re.split("saves |adds ", game.said)[1:])
    assert game.trip.minutes_left == left - 60 - won + cost


@pytest.mark.parametrize(
    ("going", "sky", "in_all", "told"),
    [
        (10, 0, 10, ["worse terrain adds 10 min"]),
        (0, 30, 30, ["worse weather adds 30 min"]),
        (10, -10, 0, ["better weather saves 10 min", "worse terrain adds 10 min"]),
        (10, -35, -5, ["better weather saves 15 min", "worse terrain adds 10 min"]),
        (-20, 5, -3, ["worse weather adds 5 min", "better terrain saves 8 min"]),
        (-20, -10, -4, ["better terrain saves 4 min"]),
        (0, 0, 0, []),
    ],
)
def test_the_causes_add_up_to_the_change(going, sky, in_all, told):
    assert weather._describe_delays(going, sky, in_all) == told


def test_a_change_of_weather_alone_is_not_laid_to_the_going():
    game = landed(uwp="A660000-0", weather="moderate").queue(orientation=99).start("900 km north", 60).do(hour.advance)
    game.party.terrain = Terrain.DIFFICULT
    game.party.weather = SKIES["c"]
    after = [copy(game).queue(hourly=face).do(hour.advance) for face in range(1, 100)]
    level = [each for each in after if each.party.terrain is Terrain.DIFFICULT and "Worse weather adds" in each.said]
    assert level and not any("terrain adds" in each.said for each in level)


@pytest.mark.parametrize(("die", "damage"), [(95, 0), (5, 147), (89, 75), (20, 75 + 8 * 3)])
def test_meteorology_sets_the_storms_damage(die, damage):
    game = (
        landed(weather="moderate")
        .queue(weather=85, hourly=10, meteorology=die, storm=3)
        .start("9Nx0E")
        .do(hour.advance)
    )
    assert game.vehicle.hit_points == 1000 - damage
    assert ("storm" in game.rolled) == (die == 20)


@pytest.mark.parametrize(("die", "lost"), [(90, 30), (91, 0)])
def test_orientation_in_a_storm_must_beat_125(die, lost):
    game = skilled(landed(weather="moderate"), orientation=35).queue(weather=95, orientation=die).start("9Nx0E")
    assert game.trip.minutes_left - game.do(hour.advance).trip.minutes_left == 60 - lost


@pytest.mark.parametrize(
    ("gravity", "kind", "damage"), [(2, Mode.LAND, [60, 60, 120]), (1.99, Mode.LAND, [0] * 3), (2, Mode.AIR, [0] * 3)]
)
def test_earthquakes_use_the_weather_roll_in_the_first_hour(gravity, kind, damage):
    game = (
        landed(gravity=gravity).fit(kind=kind).queue(weather=4, hourly=[50, 5, 4], quake=[1, 2, 3] * 2).start("9Nx0E")
    )
    assert [1000 - game.do(hour.advance).vehicle.hit_points for _ in range(3)] == damage


def test_a_change_in_the_weather_never_takes_the_time_below_a_minute():
    game = landed(weather="moderate").queue(weather=75, hourly=[50, 5]).start("90 km north").do(hour.advance)
    assert game.trip.minutes_left == 1
    assert game.do(hour.advance).trip.minutes_spent == 61


def test_a_storm_on_walkers_is_only_reported_to_the_gm():
    game = (
        landed(weather="moderate").queue(weather=95, storm=2).start("60 km north", on_foot=True).do(hour.advance, False)
    )
    assert "120" in game.whispered and "120" not in game.said and game.vehicle.hit_points == 1000


def test_walkers_cannot_tell_from_the_storm_die_how_meteorology_went():
    def seen(hourly):
        game = landed(weather="moderate").queue(weather=85, hourly=hourly, meteorology=70)
        return game.start("60 km north", on_foot=True).do(hour.advance).said

    assert seen(10) == seen(40)


def test_the_hours_roll_is_for_the_gm_and_its_conditions_head_the_card():
    game = landed(bio=1, minerals=2).start("9Nx0E").do(hour.advance)
    assert "Hour 1 roll" in game.whispered and "life if under 1, minerals if under 2" in game.whispered
    assert re.match("Hour 1.*Clear.*easy", game.said) and "Meteorology" not in game.said


def test_ice_is_described_at_first_and_then_only_when_it_changes():
    game = on_ice().queue(ice_terrain=[1, 1, 80]).start("9Nx0E")
    assert "permafrost" in game.do(hour.advance).said
    assert "permafrost" not in game.do(hour.advance).said
    assert "rugged" in game.do(hour.advance).said


def test_walkers_on_ice_are_told_all_that_harder_going_costs_them():
    game = on_ice().queue(ice_terrain=1, snow_cover=[1, 100]).start("100 km north", on_foot=True).do(hour.advance)
    game.set(minutes_left=90).party.footing.hours = 8
    game.queue(ice_terrain=80, snow_cover=100).do(hour.advance)
    assert "terrain adds 30" in game.said  # 10 more, and then a sixth of each hour
    assert game.trip.minutes_left == (90 + 10) * 60 // 50 - 60


@pytest.mark.parametrize(
    ("on_foot", "hardship", "meteorology", "words"),
    [
        (False, True, 5, "147 damage.*ITV"),
        (False, False, 95, "no damage"),
        (True, False, 95, "catches"),
        (True, True, 5, "catches"),
        (True, True, 95, "shelter"),
    ],
)
def test_a_storm_is_told_by_what_it_does(on_foot, hardship, meteorology, words):
    game = landed(weather="moderate", temperature="Tropical").settings(hardship=hardship)
    game.queue(weather=85, meteorology=meteorology).start("1Nx0E", 4, on_foot=on_foot).do(hour.advance)
    assert re.search(f"thunderstorm.*{words}", game.said) and re.search("Ana gets lost.*30 min", game.said)


def test_walkers_who_skip_meteorology_find_no_shelter():
    game = landed(weather="moderate").settings(hardship=True).queue(weather=85).start("1Nx0E", on_foot=True)
    assert member(game.do(hour.advance, False), "Ana").health == "hurt"
