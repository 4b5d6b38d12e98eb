import json

import pytest

from bot.store.script import SCENE_RECORD
from bot.store.upgrades import Upgrade
from bot.store.upgrades.from_3 import From3
from rules.campaign.scenes.definition import Answer, Conditions
from rules.campaign.state import STATE
from rules.core import bold, mark_personal, redact_user, unmarked
from tests.support.expedition import Expedition

CREW = {"public": {"crew": {"members": [{"name": "Cook", "player": None}, {"name": "Seated", "player": 7}]}}}
CUT = {"text": "Cut", "cost": 5, "needs": ["Axe", "Rope"], "trial": None}
LEAVE = {"text": "Leave", "cost": 0, "needs": [], "trial": None}


@pytest.mark.parametrize(("fights", "waits"), [("gm", True), ("later", False)])
def test_an_open_fight_goes_on_waiting_only_if_the_gm_asked_for_every_one(fights, waits):
    choices = [{"subject": {"kind": kind}} for kind in ("fight", "find")]
    state = {"public": {"choices": choices, "settings": {"fights": fights}, "crew": {"members": []}}}
    Upgrade(3, state, {}, {}).apply("snapshot", {"state": state})
    assert [choice["subject"] for choice in choices] == [{"kind": "fight", "waits": waits}, {"kind": "find"}]


@pytest.mark.parametrize(("party_at", "wants_to_leave"), [(None, True), ({"north": 1, "east": 0}, False)])
def test_salvagers_are_not_sent_for_a_party_that_is_away_from_its_ship(party_at, wants_to_leave):
    subject = {"kind": "marooned"}
    public = {"choices": [{"subject": subject}], "party": {"at": party_at}, "ship": {"berth": {"kind": "orbit"}}}
    state = {"public": public | {"crew": {"members": []}}}
    From3(state, {}, {}).state(state)
    assert subject["wants_to_leave"] == wants_to_leave


def test_the_needs_of_an_answer_become_its_conditions_in_a_scene_and_in_an_open_choice():
    state = json.loads(STATE.dump_json(Expedition().state))
    subject = {"kind": "dilemma", "scene_id": 1, "adventure": 0, "answers": [dict(CUT), dict(LEAVE)]}
    state["public"]["choices"] = [{"id": "1_0", "owner": "crew", "subject": subject}]
    branches = [{"answer": dict(CUT)}, {"answer": dict(LEAVE)}]
    record = {"scene": {"id": 1, "name": "gate", "branches": branches}, "since": 1}
    upgrade = Upgrade(3, state, {}, {})
    (choice,) = STATE.validate_json(json.dumps(upgrade.apply("state", state))).public.choices
    scene = SCENE_RECORD.parse(json.dumps(upgrade.apply("scene", record))).scene
    answers = (Answer("Cut", 5, Conditions(carrying=("Axe", "Rope"))), Answer("Leave"))
    assert choice.subject.answers == tuple(branch.answer for branch in scene.branches) == answers


def entry(text="", words="", to=None, by="", actor_id=None):
    public = {"by": by, "notes": [{"text": text, "voice": "event"}]}
    return {"actor_id": actor_id, "public": public, "secret": {"notes": [{"words": words, "to": to}]}}


def upgraded(name, to=3):
    step = From3(CREW, {}, {})
    step.entry(entry(f"{mark_personal('Joined', 7)} joins the crew."))
    step.entry(entry(by="Acted", actor_id=7))
    step.entry(entry(by="Acted"))
    course = f"It takes 14 d and Cr30,000. {bold(f'{name}: Vehicle Piloting 2 → 3')}."
    last = entry(course, f"{name} rolls 1d6 (blind) → 4 = 4", to)
    step.entry(last)
    return last["public"]["notes"][0]["text"] + last["secret"]["notes"][0]["words"]


@pytest.mark.parametrize("name", ["Seated", "Joined", "Acted"])
def test_a_players_name_reads_as_before_until_they_are_forgotten(name):
    assert unmarked(upgraded(name)).count(name) == 2
    assert name not in redact_user(upgraded(name), 7)


def test_an_npc_keeps_its_name_and_someone_who_was_forgotten_loses_theirs():
    assert upgraded("Cook").count("Cook") == 2 and "\x03" not in upgraded("Cook")
    assert "Gone" not in upgraded("Gone")


def test_only_a_note_that_was_passed_is_taken_for_a_shown_roll():
    assert upgraded("Gone", to=None).endswith("Gone rolls 1d6 (blind) → 4 = 4")


@pytest.mark.parametrize(
    ("has_game", "currency", "jumps", "game"),
    [
        (True, "MU", "starfall", "starflight"),
        (True, "Cr", "drill", "traveller"),
        (True, "credits", "drill", "swn"),
        (True, "credits", "starfall", "d20"),
        (False, "Cr", "drill", None),
    ],
)
def test_the_game_that_was_picked_is_told_from_its_settings(has_game, currency, jumps, game):
    settings = {"currency": currency, "jumps": jumps}
    state = {"public": {"has_game": has_game, "choices": [], "settings": settings, "crew": {"members": []}}}
    Upgrade(3, state, {}, {}).apply("snapshot", {"state": state})
    assert state["public"].get("game") == game and "has_game" not in state["public"]


@pytest.mark.parametrize(
    ("turn", "adventure", "question"), [(1, 0, ""), (2, 0, "A.\n\nB."), (3, 4, "A.\n\nB."), (4, 4, "C.")]
)
def test_an_open_choice_gets_the_last_prose_told_by_the_turn_on_which_it_opened(turn, adventure, question):
    step = From3(CREW, {}, {})
    for told_on, texts in ((2, ["A.", "B."]), (3, []), (4, ["C."])):
        told = entry("An event.") | {"turn": told_on}
        told["public"]["notes"] += [{"voice": "story", "text": text} for text in texts]
        step.entry(told)
    subject = {"kind": "dilemma", "adventure": adventure, "answers": []}
    step.state({"public": {"choices": [{"id": f"{turn}_0", "subject": subject}]}})
    assert (subject["question"], subject["is_for_job"]) == (question, adventure == 4)


@pytest.mark.parametrize(
    ("by_hand", "ice", "has_no_ice"), [(["ice"], None, True), ([], None, False), (["ice"], {"zone": "arctic"}, False)]
)
def test_a_gms_ruling_that_a_world_has_no_ice_is_kept_and_a_waiting_signal_stays_a_signal(by_hand, ice, has_no_ice):
    world = {"chart": {"ice": ice}, "dossier": {"by_hand": by_hand}}
    secret = {"dossier": world["dossier"], "castings": {"signal": {"title": "Call"}}}
    state = {"public": {"world": {"ice": ice}, "choices": [], "crew": {"members": []}}, "secret": secret}
    upgrade = Upgrade(3, state, {}, {})
    assert upgrade.apply("world", world)["chart"]["has_no_ice"] == has_no_ice
    assert upgrade.apply("state", state)["public"]["world"]["has_no_ice"] == has_no_ice
    assert secret["castings"]["signal"]["kind"] == "orbit"
