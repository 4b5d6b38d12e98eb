from dataclasses import replace

import pytest

from rules.campaign.transit import digest, runs
from rules.campaign.transit.digest import PlayedHour
from rules.core import Note, Voice
from rules.core.text import unmarked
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
    return landed().do(digest.report_days, 0, hours, Mode.LAND).said


@pytest.mark.parametrize(
    ("goings", "words"),
    [
        ([2, 5, 5, 5, 5, 5, 1], "70 km of very easy to very difficult terrain (mostly very difficult)."),
        ([4, 2, 2, 4], "40 km of easy to difficult terrain."),
        ([2, 2, 4], "30 km of easy to difficult terrain."),
        ([2, 2, 2, 2], "40 km of easy terrain."),
    ],
)
def test_a_days_going_is_told_from_all_of_its_hours(goings, words):
    assert words in a_day(goings)


@pytest.mark.parametrize(
    ("skies", "words"),
    [
        ("ccc", "clear sky."),
        ("corwc", "clear sky, and for a time windstorm."),
        ("crwro", "clear sky, then windstorm, then overcast."),
        ("cow", "clear sky, then windstorm."),
        ("woc", "windstorm, then clear sky."),
    ],
)
def test_a_days_weather_is_told_with_the_worst_of_it(skies, words):
    assert a_day([2] * len(skies), skies).endswith(f"terrain. Weather: {words}")


def test_a_days_ground_is_told_with_the_worst_of_it():
    assert "The hardest stretch is crags, and the last is tundra." in a_day(
        [2, 6, 2], grounds=["ice", "crags", "tundra"]
    )
    assert a_day([2, 2, 2], grounds=["ice", "crags", "tundra"]).endswith("sky. The last stretch is tundra.")


def test_a_day_tells_its_weather_if_any_hour_differs_from_the_day_before():
    clear, overcast = (PlayedHour(1, 1, 0, 10, 0, SKIES[sky], Terrain.EASY, "", None, [], [], []) for sky in "co")
    assert "overcast" in digest._describe_day([clear, overcast], clear, is_last=True)
    assert "lear" not in digest._describe_day([clear, clear], clear, is_last=True)


QUIET_HOUR = PlayedHour(1, 1, 0, 10, 90, SKIES["c"], Terrain.EASY, "", None, [], [], [])


def card(game):
    return [unmarked(note.text) for note in game.last.notes if note.voice is not Voice.DETAIL]


def digest_of(*changes, mode=Mode.LAND):
    hours = [replace(QUIET_HOUR, number=number, **each) for number, each in enumerate(changes, 1)]
    return card(landed().do(digest.report_days, 0, hours, mode))


def event(text):
    return Note(Voice.EVENT, text)


def story(text):
    return Note(Voice.STORY, text)


def test_each_day_tells_only_what_has_changed_and_all_but_the_last_what_is_left():
    assert digest_of(
        {"ground": "ice"},
        {"day": 2, "ground": "ice", "supply_days": 3},
        {"day": 3, "ground": "crags", "weather": SKIES["o"], "passed_by": ["Lead", "Tin", "Lead"]},
    ) == [
        "Hours 1 to 3",
        "Day 1 · The party covers 10 km of easy terrain, and has 90 km to go. Weather: clear sky. "
        "The last stretch is ice.",
        "Day 2 · The party covers 10 km of easy terrain, and has 90 km to go and supplies for 3 days.",
        "Day 3 · The party covers 10 km of easy terrain. Weather: overcast. The last stretch is crags.",
        "Seen on the way, but not taken: Lead and Tin.",
    ]


@pytest.mark.parametrize(
    ("mode", "days"),
    [(Mode.FOOT, ["The party covers 20"]), (Mode.LAND, ["Day 1 · The party c", "Day 2 · The party c"])],
)
def test_a_march_that_crosses_midnight_is_one_days(mode, days):
    assert [line[:19] for line in digest_of({}, {"day": 2}, mode=mode)[1:]] == days


def test_an_earlier_hours_events_share_a_line_but_the_gms_prose_and_the_last_hour_stand_apart():
    dice = [Note(Voice.DICE, "Dice.")]
    assert digest_of(
        {"events": [event("One."), event("Two.")], "dice": dice},
        {"events": [event("Three."), story("Prose."), event("Four.")]},
        {"events": [story("More prose."), event("Five.")]},
        {"events": [event("Six."), event("Seven.")], "dice": dice},
    )[2:] == [
        "Hour 1: One. Two.",
        "Hour 2: Three.",
        "Prose.",
        "Four.",
        "More prose.",
        "Five.",
        "Six.",
        "Seven.",
        "Dice.",
    ]


def test_a_quiet_last_hour_shows_no_dice():
    assert "Dice." not in digest_of({}, {"dice": [Note(Voice.DICE, "Dice.")]})


def test_a_run_keeps_its_hours_for_the_log_under_bold_headings():
    game = landed().start("9Nx0E", 60).set(minutes_left=900).do(runs.run, 2)
    assert card(game) == ["Hours 1 to 2", "The party covers 120 km of easy terrain. Weather: clear sky."]
    headings = [note.text for note in game.last.notes if note.text != unmarked(note.text) and "Hour" in note.text]
    assert [unmarked(text) for text in headings] == [
        "Hour 1 · Clear sky, easy terrain",
        "Hour 2 · Clear sky, easy terrain",
    ]
    assert all(note.text == unmarked(note.text) for note in game.last.notes if "ITV rolls" in note.text)


def test_a_run_tells_a_scene_once_with_the_dice_of_its_hour():
    game = landed(weather="calm").scene("Ridge", at="1Nx0E").start("9Nx0E", 60).do(runs.run)
    assert game.said.count("Scene Ridge.") == 1
    assert [line.partition(":")[0] for line in card(game)[2:]] == ["Scene Ridge.", "Ana's Meteorology"]


def test_a_run_on_foot_counts_supplies_at_each_camp():
    game = landed().settings(hardship=True).start("90 km north", on_foot=True).do(runs.run, 9)
    assert "and supplies for 2 days." in card(game)[1]


@pytest.mark.parametrize(
    ("hours", "lines"),
    [
        (["A", "A", ""], ["Hour 1: A", "Hour 2: A"]),
        (["AB", "C", "AB", "ABD", ""], ["Hour 2: C", "Hour 4: D", "Hours 1, 3 and 4: A B"]),
        (["A", "AB", "AB", "B", ""], ["Hours 1, 2 and 3: A", "Hours 2, 3 and 4: B"]),
        (["A", "A", "CA"], ["Hours 1 and 2: A", "C", "A"]),
        (["AAA", ""], ["Hour 1: A"]),
        (["", "AAA"], ["A", "A", "A"]),
    ],
)
def test_what_happens_three_times_is_told_once_with_its_hours_but_the_last_hour_is_told_in_full(hours, lines):
    assert digest_of(*({"events": list(map(event, letters))} for letters in hours))[2:] == lines


def test_the_gms_prose_is_never_merged():
    assert digest_of(*[{"events": [story("Prose.")]}] * 3)[2:] == ["Prose."] * 3


def test_terrain_that_was_crossed_is_not_called_impossible():
    assert "20 km of barely passable terrain" in a_day([7, 7])


def test_an_hours_line_is_a_major_event_if_any_part_of_it_is():
    hours = [[event("One."), Note(Voice.EVENT, "Two.", is_major=True)], [event("Three.")], []]
    played = [replace(QUIET_HOUR, number=number, events=events) for number, events in enumerate(hours, 1)]
    notes = landed().do(digest.report_days, 0, played, Mode.LAND).last.notes
    assert [note.text for note in notes if note.is_major] == ["Hour 1: One. Two."]
