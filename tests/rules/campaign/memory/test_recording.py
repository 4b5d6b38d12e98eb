"""What goes into the logbook."""

import pytest

from rules.campaign import buttons
from rules.campaign.adventures import lifecycle
from rules.campaign.memory import logbook_text
from rules.campaign.memory.state import Logbook, Memory
from rules.campaign.scenes import editing, narration, rulings, scene_text
from rules.campaign.scenes.definition import JobStep, SceneForm
from rules.campaign.scenes.syntax import SceneOptions
from rules.campaign.setup import world_editing
from rules.campaign.transit import waiting
from rules.core import DAY, unmarked
from tests.support.expedition import ANA, BO, landed
from tests.support.stories import GATE, at_gate


def logbook(game, section):
    items = logbook_text.sections(game.public, game.memory.logbook)
    return [unmarked(" / ".join(item)) for name, item in items if name == section]


def ruled(game, options):
    return game.do(rulings.rule, SceneForm("So it goes.", option_lines=options))


@pytest.mark.parametrize(
    ("answer", "outcome", "words"),
    [
        ("Pay a fine", "done", "Ana chose “Pay a fine”. The fine comes out of the fee. It paid 7,000 MU in all."),
        # 9,000 + 50 + 20 - 300
        ("Bribe him", "done", 'Ana chose “Bribe him”. "Well. All right," the guard says. It paid 8,770 MU in all.'),
        ("Force it", "failed", "Ana chose “Force it”. The bell rings. It cost 400 MU in all."),
    ],
)
def test_a_job_has_its_day_world_decision_ending_and_all_that_it_paid(answer, outcome, words):
    game = at_gate(ruled(landed(), "pay: 500").do(waiting.wait, DAY)).press(answer, by=ANA)
    game.do(waiting.wait, 2 * DAY)  # A later bill is not counted, since players cannot tell where it comes from.
    assert logbook(game, "Jobs") == [f"The Gate · {outcome} · Day 2 · Dust / {words}"]


@pytest.mark.parametrize(
    ("end", "words"),
    [
        (lambda game: game.press("Give it up", by=ANA), "Ana has given it up. It paid nothing."),
        (lambda game: game.do(waiting.wait, 11 * DAY), "Time has run out. It paid nothing."),
        (lambda game: game.press("Job done"), "The GM ended it. It paid 9,000 MU in all."),
        (lambda game: game.do(lifecycle.remove, "The Gate"), "The GM withdrew it. It paid nothing."),
    ],
)
def test_a_job_that_no_scene_ends_says_what_did(end, words):
    (job,) = logbook(end(at_gate(landed()).press("Think it over", by=ANA)), "Jobs")
    assert job.endswith(f"/ {words}")


def test_a_vote_the_gms_ruling_on_one_and_a_default_are_told_apart():
    def decision(answer):
        game = landed().seat(BO).adventure(GATE.replace("job: start", "job: start\nvote: yes"))
        answer(game.do(narration.play_scene, "hired"))
        return unmarked((game.public.jobs or game.memory.logbook.jobs)[0].decision)

    def lapse(game):
        return game.do(lambda play: buttons.apply_defaults(play, list(play.public.choices), "Nobody answered"))

    assert decision(lambda game: game.press("Force", by=ANA).press("Force", by=BO)) == "The crew voted for “Force it”."
    assert decision(lambda game: lapse(game.press("Force", by=ANA))) == "The crew voted for “Force it”."
    assert decision(lambda game: game.press("Settle it: Force")) == "The GM chose “Force it”."
    assert decision(lapse) == "Nobody answered, so the crew went with “Think it over”."


def test_the_newest_job_comes_first_and_a_single_scenes_money_counts_only_for_its_own_job():
    game = ruled(at_gate(landed()).press("Pay a fine"), "job: start\ngoal: Sweep up\nreward: 40")
    ruled(ruled(game, "pay: 1,000"), "job: done\npay: 5")
    newest, oldest = logbook(game, "Jobs")
    assert newest == "Sweep up · done · Day 1 · Dust / So it goes. It paid 45 MU in all." and "The Gate" in oldest


def test_a_line_is_shown_once_and_can_be_forgotten_in_any_case_and_remembered_again():
    game = ruled(landed(), "remember: The mayor owes the crew")
    assert "In the logbook: The mayor owes the crew." in game.said
    assert "logbook" not in ruled(game, "remember: The mayor owes the crew.").said
    assert logbook(game, "To remember") == ["The mayor owes the crew."]
    assert (
        "Crossed out of the logbook: The mayor owes the crew." in ruled(game, "forget: the MAYOR owes the crew.").said
    )
    assert logbook(game, "To remember") == []
    assert logbook(ruled(game, "remember: The mayor owes the crew"), "To remember") == ["The mayor owes the crew."]


def test_players_are_not_told_of_forgetting_a_line_that_they_never_saw():
    game = ruled(landed(), "forget: The mayor is a spy")
    assert "spy" not in game.said and "no line that reads" in game.whispered and game.memory == Memory()


def test_worlds_are_listed_once_in_the_order_visited_with_what_was_discovered_on_them():
    game = ruled(landed().world("Rime").world("Unseen"), "discovery: The Stair")
    assert logbook(game, "Worlds visited") == ["Dust"]
    ruled(game.do(world_editing.go_to_world, "Rime"), "discovery: The Well").do(world_editing.go_to_world, "Dust")
    assert logbook(game, "Worlds visited") == ["Dust, Rime"]
    assert logbook(game, "Discoveries") == [
        "The Well, found on Rime by the crew (Day 1)",
        "The Stair, found on Dust by the crew (Day 1)",
    ]


def test_many_worlds_take_several_lines():
    game = landed()
    game.memory = Memory(Logbook(visited={number: f"W{number}" for number in range(2, 26)}))
    assert [line.count(",") + 1 for line in logbook(game, "Worlds visited")] == [12, 12, 1]


def test_adding_memories_changes_neither():
    first = Memory(Logbook({"a": "A", "b": "B"}), played={"x": 1})
    second = Memory(Logbook({"a": ""}), played={"y": 2})
    assert Memory.total([first, second]) == Memory(Logbook({"a": "", "b": "B"}), played={"x": 1, "y": 2})
    assert first.played == {"x": 1} and first.logbook.lines["a"] == "A"


@pytest.mark.parametrize(
    ("prose", "sentence"),
    [
        ("The *Plover* is sold. It rains.", "The Plover is sold."),
        ('"Go. Now." She leaves.', '"Go. Now."'),
        ('"Why?" she says. Nobody knows.', '"Why?" she says.'),
        ("Dr. Voss pays Capt. J. Rook today. It rains.", "Dr. Voss pays Capt. J. Rook today."),
        ("It weighs 3.5 tonnes", "It weighs 3.5 tonnes"),
    ],
)
def test_the_first_sentence(prose, sentence):
    assert scene_text.first_sentence(prose) == sentence


def test_a_first_sentence_has_no_spoiler_and_is_never_long():
    assert "butler" not in scene_text.first_sentence("It was ||the butler. Yes||, after all. Quite.")
    assert len(scene_text.first_sentence("and on " * 100)) <= 200


def test_the_cost_of_the_answer_that_opens_a_job_counts_against_what_it_paid():
    text = "# Bond\nreward: 900\n## offer\nWell?\n- Sign (costs 200) -> hired\n- No\n## hired\njob: start"
    game = ruled(landed(), "pay: 500").adventure(text + "\n## done\nwhen: orbit\njob: done")
    game.do(narration.play_scene, "offer").press("Sign", by=ANA).press("Job done")
    assert logbook(game, "Jobs")[0].endswith("It paid 700 MU in all.")


def test_so_does_its_cost_when_the_job_is_made_of_single_scenes():
    game = ruled(landed(), "pay: 500")
    game.do(editing.add, "hired", "Good.", SceneOptions.from_values({"job": JobStep.START}))
    game.do(editing.add, "paid", "Thanks.", SceneOptions.from_values({"job": JobStep.DONE}))
    game.do(editing.add, "offer", "Well?", SceneOptions(), ["Sign (costs 200) -> hired", "No"])
    game.do(narration.play_scene, "offer").press("Sign", by=ANA)
    assert "200 MU" in logbook(game.do(narration.play_scene, "paid"), "Jobs")[0]
