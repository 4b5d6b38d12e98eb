from dataclasses import replace

import pytest

from rules.campaign import Actor, buttons
from rules.campaign.cargo import purse
from rules.campaign.crew import roster
from rules.campaign.scenes import dilemmas
from rules.campaign.scenes.state import Dilemma
from rules.core import Refusal
from rules.core.text import unmarked
from tests.support.expedition import ANA, BO, GM, labels, landed
from tests.support.situations import begun, fired, played, plotted

CY = Actor(4, "Cy", False)
DOOR = """
    ## door
    {}

    A door.
    - Ask -> talk
    - Bribe (costs 600) -> in
    - Cut (needs Cutter) -> in
    - Force (2D 8+) -> in, else hurt
    - Walk away

    ## talk
    pay: 5

    Talk.
    - Back -> door

    ## in
    Inside.

    ## hurt
    Ouch.

    ## shop
    give: Cutter
    """


def door(option="pay: 1", **given):
    return begun(DOOR.format(option), **given)


def voting():
    return door("vote: yes", game=landed().seat(BO).seat(CY).do(purse.adjust, 1000, ""))


def lapsed(game):
    return game.do(buttons.lapse, [game.public.open_choice(Dilemma)], "Late.")


def test_buttons_give_their_price_and_odds_and_none_is_highlighted():
    game = door()
    assert labels(game).startswith("Ask | Bribe (600 MU) | Force (2D 8+: 42%) | Walk away")
    assert game.main is None
    with pytest.raises(Refusal):
        game.start("1Nx0E")


def test_a_choice_is_offered_only_to_those_who_can_pay_or_carry_what_it_needs():
    assert "Bribe" not in labels(door(money=598))
    assert "Bribe" in labels(door(money=599))
    assert "Cut (with Cutter)" in labels(played(door(), "shop"))


def test_anyone_answers_and_the_price_is_paid():
    game = door().press("Bribe", by=BO)
    assert game.said == "Bo chooses: Bribe. It costs 600 MU.\nInside."
    assert (game.public.purse, game.ledger[-1].what, game.public.choices) == (401, "Bribe", [])


@pytest.mark.parametrize(("dice", "words", "scene"), [([4, 4], "It works.", "in"), ([4, 3], "It goes wrong.", "hurt")])
def test_a_check_decides_where_a_choice_leads(dice, words, scene):
    game = door().queue(check=dice).press("Force", by=ANA)
    assert words in game.said and fired(game) == ["door", scene]


def test_a_failed_check_with_no_else_ends_the_scene():
    game = begun("## a\n- Try! (2D 12+) -> b\n## b\nB.").press("Try")
    assert fired(game) == ["a"] and not game.public.choices and "chooses: Try!\n" in game.said


def test_a_scene_that_is_returned_to_is_told_again_without_its_effects_or_the_choice_taken():
    game = door().press("Ask").press("Back")
    assert game.said.endswith("A door.") and game.public.purse == 1006
    assert labels(game).startswith("Bribe")


def test_the_last_choice_is_there_however_often_it_is_taken():
    game = begun("## a\n- One -> b\n- Two -> b\n- Out\n## b\n- Back -> a")
    for label in ("One", "Back", "Two", "Back"):
        game.press(label)
    assert [answer.text for answer in game.public.choices[0].subject.answers] == ["Out"]


def test_a_choice_is_left_out_if_its_scene_could_not_fire():
    text = "## a\n- One -> b\n- Two -> c\n- Out -> b\n## b\nafter: d\n\nB.\n## c\nunless: d\n\nC.\n## d\nD."
    assert labels(begun(text)).startswith("Two | Out")
    assert fired(begun(text).press("Out")) == ["a"]
    assert labels(played(plotted(text), "d", "a")).startswith("One | Out")


def test_the_deadline_takes_the_last():
    game = door()
    assert game.public.choices[0].subject.default == "it is “Walk away”"
    assert "The answer is: Walk away." in lapsed(game).said and not game.public.choices


def test_a_second_scene_with_choices_waits_its_turn():
    game = begun("## a\n- On -> c\n## b\nafter: a\n\nB.\n- Yes -> c\n## c\nC.")
    assert fired(game) == ["a"]
    with pytest.raises(Refusal, match="has to wait"):
        played(game, "b")
    assert fired(game.press("On")) == ["a", "c", "b"] and not game.secret.story.put_off


def test_a_scene_that_waited_does_not_fire_if_the_choice_ruled_it_out():
    game = begun("## a\n- On -> c\n## b\nafter: a\nunless: c\n\nB.\n- Yes -> c\n## c\nC.")
    assert fired(game.press("On")) == ["a", "c"] and not game.secret.story.put_off


def test_a_vote_is_settled_by_more_than_half():
    game = voting().press("Ask", by=ANA)
    assert game.said == "Ana votes." and game.public.choices[0].subject.default == "the most votes win"
    game.press("Bribe", by=BO)
    assert fired(game) == ["door"]
    assert game.press("Bribe", by=CY).said.startswith("The crew decides: Bribe.") and game.public.purse == 400


def test_half_is_not_enough():
    game = door("vote: yes").press("Ask", by=ANA)
    assert fired(game) == ["door"] and fired(game.press("Ask", by=BO)) == ["door", "talk"]


def test_a_vote_can_be_changed_but_not_cast_twice():
    game = voting().press("Ask", by=ANA).press("Bribe", by=BO).press("Walk", by=ANA)
    assert [(vote.player, vote.answer) for vote in game.public.choices[0].subject.votes] == [(BO.id, 1), (ANA.id, 4)]
    with pytest.raises(Refusal, match="already your vote"):
        game.press("Walk", by=ANA)


def test_a_tie_at_the_deadline_goes_to_the_first_cast():
    assert fired(lapsed(voting().press("Bribe", by=BO).press("Ask", by=ANA))) == ["door", "in"]
    assert fired(lapsed(voting().press("Ask", by=ANA).press("Bribe", by=BO))) == ["door", "talk"]


def test_the_most_votes_win_at_the_deadline():
    game = voting().seat(Actor(5, "Di", False)).press("Ask", by=ANA).press("Bribe", by=BO).press("Bribe", by=CY)
    assert fired(game) == ["door"] and fired(lapsed(game)) == ["door", "in"]


def test_a_vote_for_what_can_no_longer_be_paid_for_is_passed_over():
    game = voting().press("Bribe", by=BO).do(purse.adjust, -900, "")
    assert "The answer is: Walk away" in lapsed(game).said


def test_a_gm_settles_a_vote_at_once_and_needs_no_such_button_for_any_other_choice():
    game = voting().press("Ask", by=ANA)
    assert "Settle it" not in labels(game) + labels(door(), GM)
    assert game.press("Settle it: Bribe").said.startswith("The GM settles it: Bribe.") and not game.public.choices


def test_a_players_vote_can_be_struck_out():
    game = voting().press("Ask", by=ANA).press("Bribe", by=BO)
    dilemmas.drop_votes_of(game.public, ANA.id)
    assert [unmarked(line) for line in dilemmas.tally(game.public, game.public.choices[0].subject)] == ["Bribe: Bo"]


def test_an_open_choice_follows_its_text():
    game = voting().press("Ask", by=ANA)
    text = DOOR.format("vote: yes")
    assert plotted(text.replace("A door.", "A gate."), game).said == "" and game.public.choices[0].subject.votes
    assert plotted(text.replace("- Ask", "- Enquire"), game).said == "The GM has changed the choice."
    assert labels(game).startswith("Enquire") and not game.public.choices[0].subject.votes
    assert plotted("## door\nNo more.", game).said == "The GM has withdrawn the choice." and not game.public.choices


def test_an_answer_that_has_since_been_written_out_only_ends_the_scene():
    game = door()
    (scene,) = (each for each in game.added.scenes if each.name == "door")
    game.script.scenes[scene.id] = replace(scene, branches=scene.branches[1:])
    assert fired(game.press("Ask")) == ["door"] and not game.public.choices


def test_a_gm_with_no_seat_who_presses_a_votes_button_settles_it():
    assert fired(voting().press("Ask", by=GM)) == ["door", "talk"]


def test_a_vote_that_is_cast_says_so_when_it_closes_and_one_who_has_left_has_none():
    assert lapsed(voting().press("Ask", by=ANA)).said.startswith("The vote closes.\nThe crew decides: Ask.")
    assert lapsed(voting()).said.startswith("Late.\nThe answer is")
    assert "The answer is" in lapsed(voting().press("Ask", by=BO).do(roster.remove, "Bo")).said


def test_only_those_who_are_here_can_carry_a_vote():
    dilemma = voting().press("Ask", by=ANA).press("Bribe", by=BO).public.choices[0].subject
    assert [dilemma.carried_among(here) for here in ([ANA.id], [BO.id], [CY.id], [ANA.id, BO.id])] == [0, 1, None, None]


def test_an_answer_moves_the_story_on_and_a_vote_leaves_other_choices_alone():
    game = door("vote: yes\n    loot: Box").press("Ask", by=ANA)
    assert [choice.subject.kind for choice in game.public.choices] == ["find", "dilemma"]
    beat = game.public.beat
    assert game.press("Ask", by=BO).public.beat > beat


def test_a_choice_can_lead_to_a_scene_that_was_waiting_its_turn():
    game = begun("## a\n- On -> b\n## b\nat: 0Nx0E\nafter: a\n\nB.\n- Out -> c\n## c\nC.").press("On")
    assert game.said.count("B.") == 1 and not game.secret.story.put_off
