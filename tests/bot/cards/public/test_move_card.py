from copy import deepcopy

import pytest

from bot.cards.card import Alert, Colour, Control
from bot.cards.public import move_card
from bot.game.session import View
from bot.store.records import PublicRecord
from rules.campaign import Button, Choice, Emphasis, Owner, PublicState
from rules.campaign.deadlines import Wait
from rules.campaign.scenes.state import SceneWait
from rules.campaign.setup.state import Advance
from rules.campaign.ship.state import LifeSupportFailure
from rules.campaign.transit import hour, runs
from rules.core import Note, Voice
from rules.systems.starflight.terms import Terrain
from rules.systems.starflight.trip import Ending
from rules.systems.traveller.book import Component
from tests.support.expedition import landed

FULL_LOG = Control("d:7:log:12:1", "Full log")
STOP = Button("stop", "Stop", print, Emphasis.SECONDARY)


def notes(voice, *texts):
    return [Note(voice, text) for text in texts]


def view(public, waits=()):
    return View(7, 12, public, [1], list(waits), None, [[STOP]])


def card(said, after=None, before=None, **record):
    after = after or PublicState("Test")
    return move_card.card(view(after), PublicRecord("Ana", notes=said, **record), before or after)


def has_full_log(made):
    return FULL_LOG in made.rows[-1]


def travelling(hours=0):
    """The public state on a long trip, this many hours in."""
    public = landed().start("600 km north", 60).public
    public.party.trip.hour = hours
    return public


def later(before, hours):
    after = deepcopy(before)
    after.party.trip.hour += hours
    return after


def two_waits():
    choices = [Choice("air", LifeSupportFailure(), Owner.CREW), Choice("scene", SceneWait(), Owner.GM)]
    waits = [Wait("air", [2, 3], 0, [], {}, None, 24), Wait("scene", [1], 0, [], {}, None, 24)]
    return view(PublicState("Test", choices=choices), waits)


def test_housekeeping_is_a_grey_card_with_no_small_print():
    made = card(notes(Voice.COLOUR, "Quiet.") + notes(Voice.EVENT, "Bo *joins*."))
    assert made.blocks == ["Quiet.\nBo \\*joins\\*.", ""]
    assert made.colour is Colour.QUIET
    assert [control.label for control in made.rows[0]] == ["GM screen"]
    assert made.preceding == []


@pytest.mark.parametrize(
    ("said", "purse", "blocks"),
    [
        (notes(Voice.TITLE, "Landed", "Later"), 0, ["### Landed\nDone.", "-# Day 1, 00:00 · Ana"]),
        (notes(Voice.DICE, "Pilot 7", "Hit 3"), 0, ["Done.", "-# Pilot 7 · Hit 3 · Day 1, 00:00 · Ana"]),
        ([], 50, ["Done.", "Purse 50 MU\n-# Day 1, 00:00 · Ana"]),
    ],
)
def test_a_title_a_roll_or_a_changed_gauge_makes_it_a_card_of_play(said, purse, blocks):
    made = card(said + notes(Voice.EVENT, "Done."), PublicState("Test", purse=purse), PublicState("Test"))
    assert made.blocks == blocks
    assert made.colour is Colour.PLAIN
    assert not has_full_log(made)


def test_who_is_awaited_is_on_every_card():
    public = two_waits().public
    assert card(notes(Voice.EVENT, "Bo joins."), public).blocks[1].count("⏳") == 2
    in_play = card(notes(Voice.TITLE, "Landed"), public)
    assert in_play.blocks[1].count("⏳") == 2
    assert in_play.colour is Colour.WAITING


def test_only_a_titled_card_with_nobody_awaited_says_that_the_gm_plays_the_next_hour():
    public = travelling()
    public.settings.advance = Advance.GM
    assert "The GM plays" in card(notes(Voice.TITLE, "Hour 1"), public).blocks[1]
    assert "The GM plays" not in card(notes(Voice.DICE, "Pilot 7"), public).blocks[1]
    public.pause_reason = ""
    assert "The GM plays" not in card(notes(Voice.TITLE, "Hour 1"), public).blocks[1]


@pytest.mark.parametrize(("hours", "title", "words"), [(3, [], "Hour 3 · "), (3, ["Hour 3"], ""), (0, [], "")])
def test_the_small_print_gives_the_hour_of_a_trip_unless_there_is_a_title(hours, title, words):
    made = card(notes(Voice.TITLE, *title) + notes(Voice.DICE, "Pilot 7"), travelling(hours))
    assert made.blocks[1] == f"-# Pilot 7 · {words}600 km to go · Day 1, 00:00 · Ana"


def test_dice_past_500_characters_are_left_to_the_full_log():
    rolls = ["a" * 250, "b" * 250]
    assert not has_full_log(card(notes(Voice.DICE, *rolls)))
    made = card(notes(Voice.DICE, *rolls, "c"))
    assert made.blocks[1] == f"-# {rolls[0]} · {rolls[1]} · Day 1, 00:00 · Ana"
    assert has_full_log(made)


def test_detail_is_kept_off_the_card_and_behind_its_button():
    made = card(notes(Voice.EVENT, "Done.") + notes(Voice.DETAIL, "Hour 1"))
    assert made.blocks[0] == "Done."
    assert has_full_log(made)


def test_a_note_for_a_player_gets_a_button():
    assert card([], note_for=2).rows[0][0] == Control("d:7:read:12", "Read")


def test_a_story_past_1900_characters_keeps_its_first_line_and_as_much_of_its_end_as_fits():
    lines = [f"{number:03}" + "x" * 97 for number in range(25)]
    whole = card(notes(Voice.EVENT, *lines[:19]))
    assert whole.blocks[0].splitlines() == lines[:19]
    assert not has_full_log(whole)
    cut = card(notes(Voice.EVENT, *lines))
    assert cut.blocks[0].splitlines() == [lines[0], "-# …6 more lines in the full log…", *lines[7:]]
    assert has_full_log(cut)


def test_prose_is_set_apart_by_single_blank_lines_and_keeps_its_emphasis():
    made = card(notes(Voice.STORY, "A *door*.") + notes(Voice.EVENT, "A *find*.") + notes(Voice.STORY, "One.", "Two."))
    assert made.blocks[0] == "A *door*.\n\nA \\*find\\*.\n\nOne.\n\nTwo."
    assert made.preceding == []
    assert not has_full_log(made)


def test_prose_too_long_for_the_card_goes_ahead_of_it_in_as_few_messages_as_hold_it():
    assert card(notes(Voice.STORY, "a" * 1298, "b" * 1298)).preceding == []
    made = card(notes(Voice.STORY, "a" * 1298, "b" * 1298) + notes(Voice.EVENT, "C") + notes(Voice.STORY, "d"))
    assert [opening.blocks for opening in made.preceding] == [["a" * 1298 + "\n\n" + "b" * 1298]]
    assert made.blocks[0] == "C\n\nd"
    assert not has_full_log(made)


@pytest.mark.parametrize(("scenes", "events", "is_cut"), [(11, 0, False), (12, 0, True), (10, 3, True)])
def test_prose_takes_ten_messages_at_most_and_the_full_log_has_whatever_was_cut(scenes, events, is_cut):
    made = card(notes(Voice.STORY, "a" * 2000) * scenes + notes(Voice.EVENT, "b" * 800) * events)
    assert len(made.preceding) == 10
    assert has_full_log(made) is is_cut


@pytest.mark.parametrize(("hours", "story"), [(0, "One.\nTwo."), (1, "One. Two."), (2, "One.\nTwo.")])
def test_only_a_single_hour_runs_its_sentences_together(hours, story):
    before = travelling(3)
    assert card(notes(Voice.EVENT, "One.", "Two."), later(before, hours), before).blocks[0] == story


def test_an_hours_paragraph_holds_190_characters():
    before = travelling()
    made = card(notes(Voice.EVENT, "a" * 95, "b" * 95, "c", "d"), later(before, 1), before)
    assert made.blocks[0].splitlines() == ["a" * 95 + " " + "b" * 95, "c d"]


def test_only_the_gauges_that_changed_are_shown_and_the_small_ones_share_a_line():
    before = travelling(3)
    after = deepcopy(before)
    after.party.terrain = Terrain.DIFFICULT
    after.party.vehicle.fuel = 50
    after.party.vehicle.hit_points = 900
    after.ship.add_fault(Component.HULL)
    after.purse = 5
    assert card([], after, before).blocks[1].splitlines()[:-1] == [
        "Clear sky, difficult terrain.",
        "▰▰▰▰▱▱▱▱ **Fuel 50%**",
        "Ship damage: Hull",
        "ITV: 900/1,000 HP · Purse 5 MU",
    ]


def test_an_hour_of_travel_always_gives_time_and_fuel_and_never_the_conditions():
    before = travelling(3)
    after = later(before, 1)
    after.party.terrain = Terrain.DIFFICULT
    time, fuel, _ = card([], after, before).blocks[1].splitlines()
    assert time.endswith(" left")
    assert fuel.endswith("**Fuel 100%**")


def test_a_trip_is_ended_only_by_the_move_that_ends_that_same_trip():
    game = landed()
    resting = game.public
    setting_out = game.start("1Nx0E", 60).public
    halfway = game.do(hour.advance).public
    arrived = game.do(runs.run).public
    arrived_again = game.start("2Nx0E", 60).do(runs.run).public
    assert move_card.trip_ending(halfway, arrived) is Ending.ARRIVED
    assert move_card.trip_ending(setting_out, halfway) is None
    assert move_card.trip_ending(arrived, arrived) is None
    assert move_card.trip_ending(arrived, arrived_again) is Ending.ARRIVED, "one move can begin and end a trip"
    assert move_card.trip_ending(arrived_again, arrived) is None, "as when an undo brings back an older trip"
    assert move_card.trip_ending(halfway, resting) is None
    assert card([], resting, halfway).blocks[0] == ""


@pytest.mark.parametrize(("ending", "colour"), [(Ending.ARRIVED, Colour.GOOD), (Ending.STOPPED, Colour.PLAIN)])
def test_a_trips_end_titles_a_card_that_has_no_title_and_arriving_is_green(ending, colour):
    before = travelling(3)
    after = deepcopy(before)
    after.party.trip.ending = ending
    assert card([], after, before).blocks[0] == f"### {ending.label}"
    assert card(notes(Voice.TITLE, "Hour 4"), after, before).blocks[0] == "### Hour 4"
    assert card([], after, before).colour is colour


@pytest.mark.parametrize(
    ("pings", "note_for", "alert"),
    [
        ([], None, None),
        ([9], None, None),
        ([], 2, None),
        ([2, 1], 2, Alert("<@2> The GM has a note for you.", [2])),
        ([1], 2, Alert("<@1> Test is waiting for you to play out the scene.", [1])),
        ([2, 3], None, Alert("<@2> <@3> Test is waiting for you to deal with the life support failure.", [2, 3])),
    ],
)
def test_an_alert_tells_those_who_are_pinged_only_what_is_wanted_of_them(pings, note_for, alert):
    assert move_card.alert(two_waits(), PublicRecord(note_for=note_for), pings) == alert


@pytest.mark.parametrize(("overdue", "title"), [(False, "A reminder"), (True, "Still waiting")])
def test_a_reminder_repeats_what_is_awaited_with_every_button(overdue, title):
    reminder = move_card.reminder(two_waits(), [2, 3], overdue)
    assert reminder.text.startswith(f"**{title} · Test** <@2> <@3>\nThe ship's life support has failed.\n⏳ Anyone")
    assert reminder.pings == [2, 3]
    assert reminder.rows[0][0].label == "Stop"


def test_the_full_log_is_the_detail_and_prose_or_with_no_detail_everything():
    said = notes(Voice.EVENT, "Digest.") + notes(Voice.STORY, "A *door*.") + notes(Voice.DICE, "Pilot 7")
    assert move_card.full_log(7, 12, PublicRecord(notes=said), 1).blocks == [
        "### Full log\nDigest.\nA *door*.\nPilot 7"
    ]
    detailed = PublicRecord(notes=said + notes(Voice.DETAIL, "Hour 1"))
    assert move_card.full_log(7, 12, detailed, 1).blocks == ["### Full log\nA *door*.\nHour 1"]


def test_the_full_log_turns_its_pages():
    record = PublicRecord(notes=notes(Voice.STORY, "a" * 2000, "b" * 2000))
    assert move_card.full_log(7, 12, record, 1).rows == [[Control("d:7:log:12:2", "More")]]
    assert move_card.full_log(7, 12, record, 2).blocks[0].endswith("\n" + "b" * 2000)
