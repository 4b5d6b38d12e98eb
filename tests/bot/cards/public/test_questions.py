"""No message shows a choice's answers without its question."""

from dataclasses import replace

import pytest

from bot import markup
from bot.cards.card import Colour
from bot.cards.public import awaiting, guide, move_card, status
from bot.discord_io import messages
from bot.game.session import View
from bot.store.records import PublicRecord
from rules.campaign import Choice, Owner, PublicState, questions
from rules.campaign.crew.state import CasualtyChoice
from rules.campaign.deadlines import Wait
from rules.campaign.encounters.state import Fight, Find, Meeting
from rules.campaign.going.state import DeadEnd
from rules.campaign.ice.state import GraveHazard
from rules.campaign.jumps.state import MishapChoice, Misjump
from rules.campaign.navigation.state import Fork
from rules.campaign.scenes.definition import Answer, JobTerms
from rules.campaign.scenes.state import Job, SceneChoice, SceneWait, Vote
from rules.campaign.ship.state import Bump, CriticalHit, LifeSupportFailure
from rules.campaign.teleports.state import TeleportDisaster
from rules.campaign.turns.state import Suggestion
from rules.core import Note, Voice, bold, unmarked
from rules.systems.iceworld.book import Hazard
from rules.systems.starflight.grid import Point
from rules.systems.starflight.teleport import Teleporter
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from rules.systems.traveller.book import Component
from tests.support.expedition import ANA, landed
from tests.support.random_player import states
from tests.support.random_plots import random_adventure

IDOL = Lot(FindKind.CURIO, "Idol", 1)
DOOR = SceneChoice(1, 5, (Answer("Knock"), Answer("Run!")), question="A *door*.", is_for_job=True)
GATE = Job(5, JobTerms("The *Gate*", minutes=120), began=0)


@pytest.mark.parametrize(
    ("subject", "words"),
    [
        (Find(IDOL), "found Idol"),
        (Fight(Lot(FindKind.LIFEFORMS, "Crab", 2)), "fight with two Crabs"),
        (Meeting(), "strangers"),
        (Bump((Component.HULL, Component.FUEL), None), "Hull hit"),
        (CriticalHit(None), "critical hit"),
        (MishapChoice(3), "3 mishaps"),
        (Misjump(), "jump has ended"),
        (LifeSupportFailure(), "life support has failed"),
        (TeleportDisaster(next(iter(Teleporter)), None), "teleporter has failed"),
        (Fork(Point(1, 2), ("left", "right"), False), "1Nx2E divides: left or right"),
        (GraveHazard(next(iter(Hazard))), "on the ice"),
        (SceneWait(), "until this scene is over"),
        (CasualtyChoice(), "wounded"),
        (DeadEnd("marooned"), "stranded"),
        (DeadEnd("no_way"), "cannot reach"),
        (replace(DOOR, question=""), "What does the crew do?"),
    ],
)
def test_every_kind_of_choice_has_a_question(subject, words):
    assert words in unmarked(questions.question(landed().public, subject).text)


def view(*choices, deadline=None, **public):
    waits = [Wait(choice.id, [2, 3], 0, [], {}, deadline, 24) for choice in choices]
    return View(7, 12, PublicState("Test", choices=list(choices), **public), [1], waits, None, [[]])


def asked(subject, choice_id="12_0"):
    return Choice(choice_id, subject, Owner.CREW)


@pytest.mark.parametrize(
    ("is_for_job", "clock", "heading"),
    [(True, 60, "1 h left"), (True, 120, "0 min left"), (True, 121, "out of time"), (False, 0, "")],
)
def test_a_scenes_question_is_prose_under_its_jobs_name_and_the_time_now_left(is_for_job, clock, heading):
    made = view(asked(replace(DOOR, is_for_job=is_for_job)), jobs=[GATE], clock=clock, deadline=900)
    heading = heading and f"📋 **The \\*Gate\\*** · {heading}\n"
    waiting = "⏳ Anyone can answer. With no answer by <t:900:f>, the crew goes with **Run!**"
    assert awaiting.waiting_lines(made) == [f"{heading}A *door*.", waiting]


@pytest.mark.parametrize(
    ("prose", "shown"),
    [
        ("It is ||a trap||, or is it not?", "It is ||a trap||, or is it not?"),
        ("It is ||a trap||, or is it not so?", "It is …, or is it not so?"),
        ("Ann sees a long and winding road. Does she go on?", "Ann sees…\n…road. Does she go on?"),
    ],
)
def test_a_long_question_loses_its_spoilers_and_then_its_middle(prose, shown):
    assert awaiting.question_text(PublicState("Test"), asked(replace(DOOR, question=prose)), 31) == shown


@pytest.mark.parametrize(
    ("deadline", "votes", "ending"),
    [
        (None, (), "half have picked it. A tie lasts until someone changes their vote, or the GM settles it."),
        (900, (), "picked first. With no votes, the crew goes with **Run!**"),
        (900, (Vote(2, 0),), "most votes win on <t:900:f>, and a tie goes to the answer that was picked first."),
    ],
)
def test_a_vote_says_how_a_tie_is_settled(deadline, votes, ending):
    made = view(asked(replace(DOOR, is_vote=True, votes=votes)), deadline=deadline)
    assert awaiting.waiting_lines(made)[-1].endswith(ending)


def card(after, before, *notes):
    return move_card.card(view(*after), PublicRecord(notes=list(notes)), view(*before).public)


@pytest.mark.parametrize(
    ("choice_id", "before", "is_repeated"),
    [
        ("12_0", [], False),
        ("12_0", [asked(Meeting(), "9_0")], False),
        ("12_0", [asked(Find(IDOL))], True),  # opened by a move that the players did not see
        ("12_0", [asked(Find(IDOL), "9_0")], True),  # asked again
        ("1_0", [], True),  # brought back by undo
    ],
)
def test_only_the_card_that_opens_a_choice_leaves_its_question_to_the_story(choice_id, before, is_repeated):
    made = card([asked(Find(IDOL), choice_id)], before, Note(Voice.EVENT, "Done."))
    assert ("has found" in made.blocks[1]) is is_repeated


def test_a_scenes_question_is_repeated_unless_the_last_message_tells_it():
    door = Note(Voice.STORY, DOOR.question)
    assert "door" not in card([asked(DOOR)], [], door).blocks[1]
    assert "door" in card([asked(DOOR)], [], door, Note(Voice.STORY, "a" * 2599)).blocks[1]
    assert "crew do?" in card([asked(replace(DOOR, question=""))], [], door).blocks[1]


@pytest.mark.parametrize(("title", "start"), [([], ""), (["In orbit"], "### In orbit · Job failed\n")])
def test_a_failed_job_is_a_heading_on_a_red_card(title, start):
    events = ("Rock.", f"{bold('Job failed')}: Post. Time has run out.")
    made = card([], [], *(Note(Voice.TITLE, text) for text in title), *(Note(Voice.EVENT, text) for text in events))
    assert made.blocks[0] == f"{start}Rock.\n### Job failed: Post. Time has run out."
    assert made.colour is Colour.BAD


def sent(message):
    """Return a message as Discord gets it, with its text and its buttons' ids."""
    arguments = messages.send_arguments(message, {})
    texts = [item.content for item in arguments["view"].walk_children() if hasattr(item, "content")]
    return "\n".join([arguments.get("content", ""), *texts]), repr(arguments["view"].to_components())


def key_words(game, subject):
    """Return what any telling of a choice's question must mention, in any one of its forms."""
    if isinstance(subject, SceneChoice):
        rulings = {ruling.id: ruling for ruling in game.secret.story.rulings}
        scene = (game.script.scenes | rulings)[subject.scene_id]
        return [markup.prose(scene.text.partition("{")[0])]
    if isinstance(subject, Suggestion):
        return [markup.line(subject.name)]
    if isinstance(subject, Find):
        return [subject.lot.name, subject.lot.noun]
    if isinstance(subject, Fork):
        return subject.branches
    words = {Meeting: ["strangers", "not wildlife"], Bump: ["hit"], MishapChoice: ["wrong"]}
    return words.get(type(subject), ["ife support"])


def add_adventure(game, random):
    game.adventure(random_adventure(random, "Plot"))


@pytest.mark.parametrize("seed", range(4))
def test_however_the_game_is_played_no_answer_comes_without_its_question(seed):
    before = None
    checked = 0
    for game, _ in states(seed, 50, add_adventure):
        public = game.public
        seen = View(7, game.turn, public, [1], [], None, game.rows)
        cards = [status.card(seen), guide.next_step(seen, ANA), move_card.reminder(seen, [2], False)]
        if before and before is not public and game.last.notes:
            cards += move_card.card(seen, PublicRecord(notes=game.last.notes), before).messages
        for text, ids in map(sent, cards if public.choices else ()):
            for choice in (choice for choice in public.choices if f"{choice.id}." in ids):
                assert any(words in text for words in key_words(game, choice.subject)), text
                checked += 1
        before = public
    assert checked


async def test_every_message_that_repeats_a_votes_answers_repeats_its_scene(table):
    await table.crewed()
    text = "# Post\ndays: 2\n## hired\njob: start\n## door\nafter: hired\nvote: yes\n\nA red door.\n"
    await table.gm("/adventure add file:f", f=("post.md", f"{text}- Knock -> end\n- Run\n## end\njob: done".encode()))
    await table.gm("/scene play name:hired")
    (await table.ana.press("Knock")).shows("Ana votes for Knock", "Post · 2 d left\nA red door.", "[Run]")
    (await table.gm("/gm undo")).shows("A red door.", "[Run]")
    (await table.later(13)).shows("A reminder", "A red door.", "[Run]")
    for command in ("/recap", "/help", "/land"):
        assert "Give it up" not in (await table.bo(command)).whispers("A red door.", "[Run]").private
    assert "Job done" not in (await table.gm("/gm screen")).whispers("A red door.", "Settle it").private
    shown = (await table.gm("/status")).whispers("Give it up (Post)", "Job done: Post", "Settle it").private
    assert shown.count("A red door.") == 1
