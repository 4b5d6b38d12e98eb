from dataclasses import replace

import pytest

from bot.cards.card import Control
from bot.cards.public import awaiting
from bot.game.session import View
from rules.campaign import Button, Choice, Emphasis, Owner, PublicState
from rules.campaign.deadlines import Wait
from rules.campaign.encounters.state import Find
from rules.campaign.scenes.state import SceneWait
from rules.campaign.setup.state import Advance
from rules.campaign.ship.state import LifeSupportFailure
from rules.campaign.transit.state import AutoAdvance
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import landed

SCENE = Choice("scene", SceneWait(), Owner.GM)
AIR = Choice("air", LifeSupportFailure(), Owner.CREW)


def view(choices=(), waits=(), auto_due=None, **public):
    return View(7, 12, PublicState("Test", choices=list(choices), **public), [1], list(waits), auto_due, [[]])


def wait(choice, owners, deadline=None, reminders=None):
    return Wait(choice.id, owners, 0, [], reminders or {}, deadline, 24)


def awaited(made):
    return [line for line in awaiting.waiting_lines(made) if line.startswith("⏳")]


def finds(*are_loot):
    lots = [Lot(FindKind.CURIO, "Idol", 1, named=is_loot) for is_loot in are_loot]
    return [Choice(f"find{number}", Find(lot), Owner.CREW) for number, lot in enumerate(lots)]


@pytest.mark.parametrize(("reason", "line"), [("", "⏸️ On hold by the GM."), ("Exams", "⏸️ On hold by the GM: Exams")])
def test_a_hold_is_told_in_place_of_who_is_awaited(reason, line):
    assert awaiting.waiting_lines(view([AIR], pause_reason=reason)) == ["The ship's life support has failed.", line]


@pytest.mark.parametrize(
    ("choice", "owners", "words"),
    [
        (SCENE, [1], "the GM (<@1>) to play out the scene"),
        (SCENE, [1, 4], "the GM (<@1> or <@4>) to play out the scene"),
        (SCENE, [], "a GM to play out the scene"),
        (AIR, [2], "<@2> to deal with the life support failure"),
    ],
)
def test_a_choice_says_who_is_awaited_and_for_what(choice, owners, words):
    assert awaited(view([choice], [wait(choice, owners)])) == [f"⏳ Waiting for {words}."]


def test_each_choice_has_a_line_but_finds_share_one():
    scene, found, air = awaited(view([SCENE, *finds(False, False), AIR], [wait(AIR, [2, 3])]))
    assert "a GM to play out" in scene
    assert found == air == "⏳ Anyone can answer."


def test_a_choice_gives_its_default_and_deadline_or_else_its_first_reminder():
    waits = [wait(AIR, [2], 900, {2: 400}), wait(SCENE, [1, 4], 900, {1: 500, 4: 300})]
    air, scene = awaited(view([AIR, SCENE], waits))
    assert air.endswith("failure. With no answer by <t:900:f>, " + AIR.default + ".")
    assert scene.endswith("scene. A reminder follows <t:300:R>.")


@pytest.mark.parametrize(
    ("are_loot", "deadline", "fate"),
    [
        ([False], None, "Anyone can answer."),
        ([False], 900, "Finds not taken by <t:900:f> are left behind."),
        ([False, False], 900, "Finds not taken by <t:900:f> are left behind."),
        ([True], 900, "Anyone can answer. With no answer by <t:900:f>, the party takes any loot that fits."),
        ([False, True], 900, "any loot that fits, and leaves the rest."),
    ],
)
def test_finds_say_what_becomes_of_them_at_the_deadline(are_loot, deadline, fate):
    choices = finds(*are_loot)
    (line,) = awaited(view(choices, [wait(choices[0], [2], deadline)]))
    assert line.startswith("⏳ ") and line.endswith(fate)


@pytest.mark.parametrize(("due", "words"), [(900, "The next is at <t:900:f>"), (None, "It is waiting for the answer")])
def test_a_trip_that_advances_by_itself_says_when_it_next_will(due, words):
    lines = awaiting.waiting_lines(view(auto_due=due, auto=AutoAdvance(480, 1, False)))
    assert lines == [f"-# The trip plays by itself, with a turn every 8 h. {words}."]


def test_the_gm_is_said_to_play_the_next_hour_only_on_a_trip_that_they_alone_advance():
    game = landed().settings(advance=Advance.GM)

    def next_up():
        return awaiting.who_plays_next(replace(view(), public=game.public))

    assert next_up() == []
    game.start("1Nx0E")
    assert next_up() == ["The GM plays the next hour."]
    game.settings(advance=Advance.CREW)
    assert next_up() == []


@pytest.mark.parametrize(("steps", "widths"), [(3, [1, 5]), (4, [1, 4, 2])])
def test_the_screen_button_comes_last_and_shares_the_row_of_steps_while_five_fit(steps, widths):
    buttons = [[Button("take", "Take", print)], [Button(f"step{n}", "Step", print) for n in range(steps)]]
    rows = awaiting.table_controls(replace(view(), buttons=buttons), Control("log", "Full log"))
    assert list(map(len, rows)) == widths
    assert rows[0][0].label == "Take"
    assert rows[-1][-2:] == [Control("log", "Full log"), Control("d:7:screen:12:1", "GM screen")]


def test_a_spare_button_is_shown_only_on_request():
    seen = replace(view(), buttons=[[Button("stop", "Stop", print, Emphasis.SECONDARY)]])
    assert [control.label for control in awaiting.table_controls(seen)[0]] == ["GM screen"]
    assert [control.label for control in awaiting.table_controls(seen, show_all=True)[0]] == ["Stop", "GM screen"]
