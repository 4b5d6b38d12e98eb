from dataclasses import replace

import pytest

from rules.campaign import Emphasis, Owner, buttons
from rules.campaign.crew import roster
from rules.campaign.deadlines import Availability, update_waits
from rules.campaign.scenes import proposals
from rules.campaign.setup import configuring
from rules.campaign.undo import with_setup
from rules.core import Refusal, unmarked
from tests.support.expedition import ANA, BO, GM, Expedition, labels, landed
from tests.support.situations import begun, emphasis_of

GUARD = "## gate\n{}\nThe guard is bored.\n- Pay -> inside\n- Leave\n## inside\nThe door opens."


def at_the_gate(options=""):
    return begun(GUARD.format(options))


def propose(game, said="", secret="", by=BO):
    return game.press("Something else", said, secret, by=by)


def agenda(game):
    return list(map(unmarked, buttons.agenda(game.state)))


def test_the_button_is_on_a_scenes_card_and_otherwise_only_on_status():
    assert emphasis_of(at_the_gate(), "Something else") is Emphasis.PLAIN
    assert emphasis_of(landed(), "Something else") is Emphasis.STATUS_ONLY
    assert "Something else" not in labels(Expedition(example=False))


def test_an_open_proposal_is_posted_and_holds_the_choice():
    game = at_the_gate()
    answer = game.offers(ANA)[0].key
    propose(game, " I offer\nmy `flask`. ")
    assert game.said == "Bo has an idea: “I offer my ˋflaskˋ.”" and agenda(game) == [game.said]
    assert game.last.notes[0].is_major and not game.last.is_aside
    assert labels(game).startswith("Something else… | Withdraw my idea")
    assert emphasis_of(game, "Withdraw") is Emphasis.PLAIN
    with pytest.raises(Refusal, match="on hold"):
        game.do(buttons.press, answer, by=ANA)
    assert "The door opens" in game.press("Withdraw", by=BO).do(buttons.press, answer, by=ANA).said


def test_a_choice_is_held_until_every_proposal_on_it_is_withdrawn():
    game = propose(propose(at_the_gate(), "Sing"), "Dance", by=ANA)
    assert game.press("Withdraw", by=BO).public.choices[0].owner is Owner.GM
    with pytest.raises(Refusal, match="Only the player who wrote"):
        game.press("Withdraw", by=BO)
    assert game.press("Withdraw", by=ANA).public.choices[0].owner is Owner.CREW


def test_after_one_deadline_the_choice_goes_on_with_its_votes_and_the_gm_still_has_the_idea():
    game = at_the_gate("vote: yes\n").press("Pay", by=ANA)
    vote = game.public.choices[0]
    propose(game, "Sing").do(buttons.apply_defaults, list(game.public.choices), "Late")
    assert game.said == "Late, so the choice opens again without a ruling from the GM."
    assert game.public.choices == [replace(vote, subject=replace(vote.subject, held_by=(BO.id,)))]
    assert agenda(game) == ["Bo has an idea: “Sing”"]


def test_rewording_an_idea_replaces_it_and_does_not_hold_the_choice_again():
    game = propose(propose(at_the_gate(), "Sing"), "Hum")
    assert "replaces" in game.said and agenda(game) == ["Bo has an idea: “Hum”"] and proposals.holding(game.public)
    propose(game.do(buttons.apply_defaults, list(game.public.choices), "Late"), "Whistle")
    assert game.public.choices[0].owner is Owner.CREW and "play can go on" in game.said


def test_a_held_vote_waits_for_a_gm_who_has_voted():
    game = propose(at_the_gate("vote: yes\n").seat(GM).press("Pay"), "Sing")
    (wait,) = update_waits([], game.public, [GM.id], {GM.id: Availability()}, 0)
    assert (wait.owners, wait.deadline, wait.reminders) == ([GM.id], 24 * 3600, {GM.id: 12 * 3600})


def test_with_no_scene_open_it_holds_nothing():
    game = propose(landed().seat(BO), "I look for a bar.")
    assert "play can go on" in game.said and not game.public.choices
    assert emphasis_of(game, "Withdraw") is Emphasis.STATUS_ONLY


def test_a_secret_changes_nothing_public_and_leaves_an_open_idea_alone():
    game = propose(at_the_gate().settings(turns=8), "Sing")
    game.public.turns.absent = (BO.id,)
    before = game.state.copy().public
    propose(game, secret="I pocket it.")
    assert (game.public, game.said, game.last.is_aside) == (before, "", True)
    assert "“I pocket it.”" in game.last.receipt and "replaces" not in game.last.receipt
    assert game.whispered == "Bo tells you in secret: “I pocket it.”"
    assert "replaces" in propose(game, secret="I put it back.").last.receipt
    assert agenda(game) == ["Bo has an idea: “Sing”", "Bo tells you in secret: “I put it back.”"]


@pytest.mark.parametrize(
    ("said", "secret", "by", "cause"),
    [
        (" ", "", BO, "Write what"),
        ("x" * 501, "", BO, "at most 500"),
        ("", "x" * 501, BO, "at most 500"),
        ("Sing", "", GM, "players who have a character"),
    ],
)
def test_refusals(said, secret, by, cause):
    with pytest.raises(Refusal, match=cause):
        propose(at_the_gate(), said, secret, by)


def test_nobody_proposes_or_withdraws_while_play_is_on_hold():
    game = propose(at_the_gate(), "Sing").do(configuring.pause, True, "")
    for press in (lambda: propose(game, "Hum"), lambda: game.press("Withdraw", by=BO)):
        with pytest.raises(Refusal, match="on hold"):
            press()


def test_a_player_who_leaves_takes_their_proposals_and_frees_the_choice_even_after_an_undo():
    game = propose(at_the_gate(), "Sing", "Steal")
    before = game.state
    game.do(roster.remove, by=BO)
    for state in (game.state, with_setup(before, game.state)):
        assert not buttons.agenda(state) and state.public.choices[0].owner is Owner.CREW


def test_each_player_can_hold_a_choice_only_once():
    game = propose(propose(at_the_gate(), "Sing").press("Withdraw", by=BO), "Sing")
    assert game.public.choices[0].owner is Owner.CREW
    assert propose(game, "Dance", by=ANA).public.choices[0].owner is Owner.GM
    proposals.forget(game.state, BO.id)
    assert game.public.scene_choices[0].held_by == (ANA.id,)


def test_a_withdrawal_is_announced():
    assert propose(at_the_gate(), "Sing").press("Withdraw", by=BO).said == "Bo withdraws their idea."


def test_an_idea_left_over_from_an_earlier_choice_does_not_stop_its_author_holding_the_next():
    game = begun(GUARD.format("") + "\n- Go in -> gate\n- Stay")
    propose(game, "Sing").do(buttons.apply_defaults, list(game.public.choices), "Late").press("Pay", by=ANA)
    assert [idea.text for idea in proposals.holding(propose(game, "Hum").public)] == ["Hum"]


def test_a_second_players_idea_is_new_to_the_gm():
    game = propose(at_the_gate(), "Sing")
    before = game.state
    assert proposals.has_new(before, propose(game, "Dance", by=ANA).state)


def test_forgetting_a_player_erases_only_their_secret():
    game = propose(propose(at_the_gate(), secret="Steal"), secret="Lie", by=ANA)
    proposals.forget(game.state, BO.id)
    assert [idea.text for idea in game.secret.proposals] == ["Lie"]
