import pytest

from rules.campaign import Owner, buttons, invariants
from rules.campaign.cargo import manifest
from rules.campaign.scenes import rulings
from rules.campaign.scenes.state import NO_ADVENTURE, SceneForm
from rules.campaign.undo import with_setup
from rules.core import Refusal
from tests.support.expedition import ANA, BO, GM, Expedition, labels, landed
from tests.support.situations import begun, played

GATE = """
    # The Gate
    reward: 900
    ## gate
    job: start

    The guard is bored.
    - Pay -> inside
    - Leave -> outside
    ## inside
    job: done

    The door opens.
    ## outside
    job: failed
    ## vault
    carrying: Key

    The vault.
"""


def at_the_gate():
    return begun(GATE)


def rule(game, text="", effects="", label="Rule it"):
    return game.press(label, text, effects)


def say(game, text, effects="", to=None):
    return game.do(rulings.submit_form, text, effects, to)


def propose(game, said="", secret="", by=BO):
    return game.press("Something else", said, secret, by=by)


def rule_buttons(game):
    return [offer.label for offer in game.offers() if offer.name == "Rule it…"]


def test_the_button_is_there_while_a_choice_or_a_proposal_is_open():
    assert rule_buttons(landed()) == []
    assert rule_buttons(at_the_gate()) == ["Rule it…"]
    game = propose(landed().seat(BO), "Sing", "Steal")
    assert rule_buttons(game) == ["Rule it… (Bo's idea)", "Rule it… (Bo's secret)"]


def test_prose_and_effects_answer_the_idea_and_put_the_question_again():
    game = at_the_gate()
    choices = list(game.public.choices)
    rule(propose(game, "Flask"), "He drinks.", "- pay: -50\nhours: 2\ngive: Hat")
    assert game.said.splitlines()[:2] == ["📋 **The Gate**", "He drinks."]
    assert (game.public.purse, game.public.clock, game.public.choices) == (950, 120, choices)
    assert not buttons.agenda(game.state) and not game.last.scenes and not game.secret.story.rulings
    game.press("Pay", by=ANA)
    assert [(lot.name, lot.given_by) for lot in manifest.lots_in_reach(game.public)] == [("Hat", NO_ADVENTURE)]


def test_next_takes_the_choices_place():
    game = rule(propose(at_the_gate(), "Flask"), "He drinks.", "next: Inside")
    assert "He drinks.\nThe door opens.\nJob done" in game.said and not game.public.choices


def test_next_end_just_closes_it_and_the_gm_hears_that_the_job_is_stuck():
    game = rule(at_the_gate(), "", "next: end")
    assert game.said == "The GM moves the story on." and not game.public.choices
    assert "cannot be finished" in game.whispered


def test_a_scene_called_end_is_played():
    game = rule(begun("## a\nWell?\n- Go -> End\n- Stay\n## End\nThe last page."), "", "next: end")
    assert game.said.endswith("The last page.")


def test_its_own_choices_take_the_choices_place_and_lead_into_the_adventure():
    game = rule(at_the_gate(), "He draws.\n- Duck (costs 10) -> inside\n- Run -> end")
    assert labels(game).startswith("Duck (10 MU) | Run | Something else…") and not game.whispered
    assert not game.last.scenes and not list(invariants.broken_rules(game.state))
    rule(game, "He waits.")
    assert "Job done" in game.press("Duck", by=ANA).said


def test_only_the_rulings_still_in_use_are_kept():
    game = at_the_gate()
    for number in range(3):
        rule(game, f"Round {number}.\n- Again -> gate\n- Stop -> gate").press("Again", by=ANA)
    assert [each.text for each in game.secret.story.rulings] == ["Round 2."]
    assert len(game.secret.story.taken) == 1


def test_a_ruling_that_was_set_aside_is_asked_again():
    game = rule(at_the_gate(), "He draws.\n- Duck -> inside\n- Run")
    played(game.adventure("# Other\n## call\nA call.\n- Answer -> call\n- Ignore"), "call")
    rule(game, "It rings on.\n- Smash it -> end")
    assert "He draws" in game.press("Smash it", by=ANA).said and "Duck" in labels(game)


def test_playing_a_scene_of_its_adventure_closes_its_choice():
    game = played(rule(at_the_gate(), "He draws.\n- Duck -> inside\n- Run"), "vault")
    assert not game.public.choices and not game.secret.story.held


def test_it_can_hold_the_party_and_then_ask_in_a_campaign_with_no_scenes():
    game = say(landed(), "Smoke.\n- Look -> end", "then: wait")
    assert "Look" not in labels(game)
    assert "Look" in labels(game.press("Let them go on"))


def test_it_is_taken_back_whole():
    game = propose(at_the_gate(), "Flask", "Steal")
    before = game.state
    rule(game, "He draws.\n- Duck -> inside", "pay: 5")
    rule(game, "Yours.", "", "secret")
    undone = with_setup(before, game.state)
    assert undone.public == before.public and not undone.secret.story.rulings
    assert buttons.agenda(undone) == buttons.agenda(before)


def test_ruling_on_one_idea_leaves_the_other_holding_the_choice():
    game = rule(propose(propose(at_the_gate(), "Sing"), "Dance", by=ANA), "No.", "", "Bo's idea")
    assert rule_buttons(game) == ["Rule it… (Ana's idea)"] and game.public.choices[0].owner is Owner.GM
    assert say(game, "Nor that.").public.choices[0].owner is Owner.CREW and not game.public.proposals


def test_narration_leaves_an_idea_that_holds_nothing_on_the_list():
    game = say(propose(landed().seat(BO), "Sing", "Steal"), "Night falls.")
    assert len(rule_buttons(game)) == 2


def test_the_answer_to_a_secret_is_a_private_note_unless_the_gm_says_otherwise():
    game = rule(propose(propose(at_the_gate(), "", "Steal"), "", "Spy", by=ANA), "It is yours.", "", "Bo's")
    assert game.said == "The GM has a note for Bo." and [(each.words, each.to) for each in game.last.secrets] == [
        ("It is yours.", BO.id)
    ]
    assert rule_buttons(game) == ["Rule it… (Ana's secret)"]
    assert "Caught!" in rule(game, "Caught!", "private: no").said and rule_buttons(game) == ["Rule it…"]
    assert rule(propose(game, "Sing"), "Psst.", "private: yes").said == "The GM has a note for Bo."


def test_a_note_answers_only_its_readers_secret():
    game = propose(propose(at_the_gate(), "", "Steal"), "", "Spy", by=ANA)
    assert rule_buttons(say(game, "Yours.", to=BO)) == ["Rule it… (Ana's secret)"]


def test_an_empty_form_dismisses_a_proposal():
    game = rule(propose(at_the_gate(), "Sing", "Steal"), label="secret")
    assert not game.said and "off your list" in game.whispered
    assert rule(game).said == "The GM has read Bo's idea, and play goes on." and not buttons.agenda(game.state)


def test_with_no_choice_open_it_can_end_the_only_job_or_start_one():
    game = rule(at_the_gate(), "", "next: end")
    assert "The Gate" not in say(game, "Rain.").said
    assert "New job: Find the hat" in say(game, "", "job: start\ngoal: Find the hat").said
    with pytest.raises(Refusal, match="cannot tell which"):
        say(game, "", "job: done")
    game = say(rule(at_the_gate(), "", "next: end"), "", "goal: Get in")
    assert game.public.jobs[0].goal == "Get in"
    assert say(game, "You are in.", "job: done").public.purse == 1900


def test_it_starts_an_offered_job_on_that_jobs_terms():
    game = begun("# Hire\nreward: 70\n## a\nWell?\n- Yes -> b\n- No\n## b\njob: start\n## c\nafter: b\njob: done")
    assert "New job: Hire, for 70 MU" in rule(game, "", "job: start").said


def test_narration_needs_no_world():
    game = Expedition(example=False).do(rulings.rule, SceneForm("Once, {Here}."))
    assert game.said == "Once, {Here}."
    with pytest.raises(Refusal, match="no world"):
        say(game, "Once.", "pay: 5")


@pytest.mark.parametrize(
    ("text", "effects", "to", "cause"),
    [
        (" ", "", None, "Write something"),
        ("Hm.", "next: insid", None, "Did you mean inside"),
        ("Hm.", "next: vault", None, "cannot follow yet"),
        ("Hm.", "job: failed\nnext: inside", None, "cannot follow yet"),
        ("Hm.", "when: orbit\ndelay: 2", None, "leave out `when` and `delay`"),
        ("Hm.", "pya: 5", None, "no option"),
        ("Hm.", "private: yes", None, "name its reader"),
        ("Hm.\n- Go -> inside", "", BO, "cannot be private"),
        ("Hm.\n- Go -> inside\nAnd so on.", "", None, "written as a choice"),
        ("Hm.\n- Go (costs 5) -> inside", "", None, "last choice"),
    ],
)
def test_mistakes_are_named(text, effects, to, cause):
    with pytest.raises(Refusal, match=cause):
        say(at_the_gate(), text, effects, to)


def test_next_can_follow_from_the_rulings_own_gift():
    assert "The vault." in rule(at_the_gate(), "", "give: Key\nnext: vault").said


def test_it_cannot_start_a_fourth_job():
    game = landed()
    for title in "ABC":
        begun(f"# {title}\n## a\njob: start\n## b\nwhen: jump\njob: done", game)
    with pytest.raises(Refusal, match="already has 3 jobs"):
        say(game, "", "job: start")


def test_a_player_has_no_such_button():
    game = at_the_gate()
    with pytest.raises(Refusal, match="out of date"):
        game.press("Rule it", "Mine.", "pay: 5", by=ANA)
    assert "Rule it" in labels(game, GM)
