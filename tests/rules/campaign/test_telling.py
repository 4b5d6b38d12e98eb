"""Cards give each fact in its order, with its true cause, in sound English."""

import re
from copy import copy

import pytest

from rules.campaign import buttons, token
from rules.campaign.encounters import finds, meetings
from rules.campaign.jumps import drills, jumping
from rules.campaign.scenes import narration, writing
from rules.campaign.scenes.state import Then, When
from rules.campaign.setup import charting, configuring, refitting
from rules.campaign.setup.state import Fights, Settings
from rules.campaign.transit import digest, hour, standing_orders, waiting, weather
from rules.campaign.transit.digest import PlayedHour
from rules.campaign.transit.state import Order
from rules.systems.starflight.conditions import Weather
from rules.systems.starflight.terms import FindKind, Front, Mode, Severity, Sky, Terrain
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import ANA, GM, labels, landed, spacefarers

DAY = 24 * 60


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


SKIES = {
    "c": Weather(next(iter(Front)), Sky.CLEAR, Severity.CALM),
    "o": Weather(next(iter(Front)), Sky.OVERCAST, Severity.CALM),
    "r": Weather(next(iter(Front)), Sky.RAINING, Severity.LIGHT),
    "w": Weather(next(iter(Front)), Sky.WINDSTORM, Severity.SEVERE),
}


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


def test_a_scene_whose_day_passed_in_a_jump_is_told_once_the_ship_is_out():
    said = spacefarers().scene("hail", day=3).do(drills.drill, "Brill").do(jumping.arrive).said
    assert said.index("emerges") < said.index("Scene hail")


def test_a_scene_whose_day_began_while_its_form_was_open_fires_with_the_next_move():
    game = landed().do(writing.add, "late", None, writing.Typed(day=2, then=Then.WAIT)).do(waiting.wait, DAY + 60)
    game.do(writing.set_text, 1, token("late"), "A courier comes.")
    assert game.whispered.startswith("Added late") and "fires with the next move" in game.whispered and not game.said
    assert "courier" not in game.do(configuring.pause, True, "").said
    game.public.pause_reason = None
    assert "courier" in game.do(waiting.wait, 600, by=ANA).said and game.public.clock == DAY + 60
    assert game.scene("late", "Again.").whispered.startswith("Changed") and "next move" not in game.whispered
    assert "next move" not in game.scene("later", day=3).whispered


@pytest.mark.parametrize("orders", ["ask", "take"])
def test_a_find_says_when_only_part_of_it_fits(orders):
    game = landed().fit(hold=3).do(standing_orders.set_orders, {"minerals": Order(orders)})
    game.do(finds.offer, Lot(FindKind.MINERALS, "Gold", 80))
    assert "room for only 3.0 m³ of Gold" in game.said
    assert ("Mine 3.0 m³ of Gold" in labels(game)) == (orders == "ask")
    game = landed().fit(hold=8).do(finds.offer, Lot(FindKind.MINERALS, "Gold", 80))
    assert "room" not in game.said and "Mine Gold" in labels(game)


def test_so_does_a_herd_that_attacks():
    game = landed().fit(hold=3).settings(fights=Fights.QUICK).scene("nest", creatures="Spinning Crab", count=9)
    assert "room for only" in game.do(writing.play_now, "nest").said


@pytest.mark.parametrize(
    ("name", "one"),
    [
        ("Rocket Melons", "Rocket Melon"),
        ("Cave Foxes", "Cave Fox"),
        ("Sky Jellies", "Sky Jelly"),
        *((name, name) for name in ("Hot Fungus", "Glass Mantis", "Creeping Moss", "Unknown Species", "Hill Rat")),
    ],
)
def test_one_of_a_species_is_singular(name, one):
    assert str(Lot(FindKind.LIFEFORMS, name, 1)) == f"one {one}"


def test_so_is_one_of_a_currency():
    assert [Settings(currency="credits").money(n) for n in (1, -1, 0, 2)] == [
        "1 credit",
        "−1 credit",
        "0 credits",
        "2 credits",
    ]
    assert Settings().money(1) == "1 MU"


def test_a_private_note_does_not_begin_a_meeting():
    game = landed().do(meetings.meet).do(narration.say, "Psst.", ANA)
    assert "Steer clear" in labels(game) and game.public.choices[0].default and "Dismiss" not in labels(game, GM)
    assert "Steer clear" not in labels(game.do(narration.say, "They wave."))


def test_an_unwanted_encounter_can_be_dismissed():
    game = landed().do(meetings.encounter).press("Dismiss")
    assert not game.said and not buttons.agenda(game.state) and "Reveal" not in labels(game, GM)


def test_a_change_of_weather_alone_is_not_laid_to_the_going():
    game = landed(uwp="A660000-0", weather="moderate").queue(orientation=99).start("900 km north", 60).do(hour.hour)
    game.party.terrain = Terrain.DIFFICULT
    game.party.weather = SKIES["c"]
    after = [copy(game).queue(hourly=face).do(hour.hour) for face in range(1, 100)]
    level = [each for each in after if each.party.terrain is Terrain.DIFFICULT and "weather costs" in each.said]
    assert level and not any("going costs" in each.said for each in level)


def test_a_day_tells_its_weather_if_any_hour_differs_from_the_day_before():
    clear, overcast = (PlayedHour(1, 1, 0, 10, 0, SKIES[sky], Terrain.EASY, "", None, [], [], []) for sky in "co")
    assert "overcast" in digest._day([clear, overcast], clear, is_last=True)
    assert "lear" not in digest._day([clear, clear], clear, is_last=True)


def test_a_change_of_settings_is_told_to_the_table():
    assert "fuel tank: 6" in spacefarers().do(refitting.set_ship, {"fuel_tank": 6}).said


def test_a_scene_that_is_armed_again_takes_the_place_of_the_old_one():
    game = spacefarers().scene("hail", world="Brill", when=When.ORBIT).do(charting.go, "Brill")
    game.scene("hail", world="Brill", when=When.ORBIT)
    assert [scene.name for scene in game.script.all(0)] == ["hail"]
