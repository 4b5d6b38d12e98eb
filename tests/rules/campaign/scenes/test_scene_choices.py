from dataclasses import replace

import pytest

from rules.campaign import Actor, Emphasis, buttons, short_hash
from rules.campaign.cargo import purse
from rules.campaign.crew import roster
from rules.campaign.scenes import editing, narration, rulings, scene_choices
from rules.campaign.scenes.state import SceneChoice
from rules.campaign.scenes.syntax import SceneOptions
from rules.core import Refusal
from rules.core.text import unmarked
from tests.support.expedition import ANA, BO, GM, Like, labels, landed, mentions
from tests.support.situations import begun, fired, mistakes, played, plotted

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
    return game.do(buttons.apply_defaults, [game.public.find_choice(SceneChoice)], "Late.")


def test_buttons_give_their_price_and_odds_and_none_is_highlighted():
    game = door()
    assert labels(game).startswith("Ask | Bribe (600 MU) | Force (2D 8+, 42%) | Walk away")
    assert game.main is None
    with pytest.raises(Refusal):
        game.start("1Nx0E")


def test_a_choice_is_offered_only_to_those_who_can_pay_or_carry_what_it_needs():
    assert "Bribe" not in labels(door(money=598))
    assert "Bribe" in labels(door(money=599))
    assert "Cut (with Cutter)" in labels(played(plotted(DOOR.format("")), "shop", "door"))


def test_anyone_answers_and_the_price_is_paid():
    game = door().press("Bribe", by=BO)
    assert game.said == Like("Bo…Bribe…600 MU\nInside.")
    assert (game.public.purse, game.ledger[-1].what, game.public.choices) == (401, "Bribe", [])


@pytest.mark.parametrize(("dice", "words", "scene"), [([4, 4], "succeeds", "in"), ([4, 3], "fails", "hurt")])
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
    assert game.public.choices[0].subject.default == Like("crew goes with…Walk away")
    assert mentions(lapsed(game).said, "so the crew goes with…Walk away") and not game.public.choices


def test_a_second_scene_with_choices_waits_its_turn():
    game = begun("## a\n- On -> c\n## b\nafter: a\n\nB.\n- Yes -> c\n## c\nC.")
    assert fired(game) == ["a"]
    assert fired(game.press("On")) == ["a", "c", "b"] and not game.secret.story.put_off


def test_a_scene_that_waited_does_not_fire_if_the_choice_ruled_it_out():
    game = begun("## a\n- On -> c\n## b\nafter: a\nunless: c\n\nB.\n- Yes -> c\n## c\nC.")
    assert fired(game.press("On")) == ["a", "c"] and not game.secret.story.put_off


def test_a_vote_is_settled_by_more_than_half():
    game = voting().press("Ask", by=ANA)
    assert game.said == "Ana votes for Ask."
    game.press("Bribe", by=BO)
    assert fired(game) == ["door"]
    assert mentions(game.press("Bribe", by=CY).said, "crew…Bribe") and game.public.purse == 400


def test_half_is_not_enough():
    game = door("vote: yes").press("Ask", by=ANA)
    assert fired(game) == ["door"] and fired(game.press("Ask", by=BO)) == ["door", "talk"]


def test_a_vote_can_be_changed_but_not_cast_twice():
    game = voting().press("Ask", by=ANA).press("Bribe", by=BO).press("Walk", by=ANA)
    assert [(vote.player, vote.answer) for vote in game.public.choices[0].subject.votes] == [(BO.id, 1), (ANA.id, 4)]
    with pytest.raises(Refusal, match="already"):
        game.press("Walk", by=ANA)


def test_a_tie_at_the_deadline_goes_to_the_first_cast():
    assert fired(lapsed(voting().press("Bribe", by=BO).press("Ask", by=ANA))) == ["door", "in"]
    assert fired(lapsed(voting().press("Ask", by=ANA).press("Bribe", by=BO))) == ["door", "talk"]


def test_the_most_votes_win_at_the_deadline():
    game = voting().seat(Actor(5, "Di", False)).press("Ask", by=ANA).press("Bribe", by=BO).press("Bribe", by=CY)
    assert fired(game) == ["door"] and fired(lapsed(game)) == ["door", "in"]


def test_a_vote_for_what_can_no_longer_be_paid_for_is_passed_over():
    game = voting().press("Bribe", by=BO).do(purse.adjust, -900, "")
    assert mentions(lapsed(game).said, "goes with…Walk away")


def test_a_gm_settles_a_vote_at_once_and_needs_no_such_button_for_any_other_choice():
    game = voting().press("Ask", by=ANA)
    assert "Settle it" not in labels(game) + labels(door(), GM)
    assert mentions(game.press("Settle it: Bribe").said, "GM…Bribe") and not game.public.choices


def test_a_players_vote_can_be_struck_out():
    game = voting().press("Ask", by=ANA).press("Bribe", by=BO)
    scene_choices.drop_votes_of(game.public, ANA.id)
    assert [unmarked(line) for line in scene_choices.vote_lines(game.public, game.public.choices[0].subject)] == [
        "Bribe: Bo"
    ]


def test_an_open_choice_follows_its_text():
    game = voting().press("Ask", by=ANA)
    text = DOOR.format("vote: yes")
    assert plotted(text.replace("A door.", "A gate."), game).said == "" and game.public.choices[0].subject.votes
    assert mentions(plotted(text.replace("- Ask", "- Enquire"), game).said, "GM…changed")
    assert labels(game).startswith("Enquire") and not game.public.choices[0].subject.votes
    assert plotted("## door\nNo more.", game).said == Like("withdrawn…choice") and not game.public.choices


def votes(game):
    (dilemma,) = game.public.scene_choices
    return {vote.player: dilemma.answers[vote.answer].text for vote in dilemma.votes}


@pytest.mark.parametrize(
    ("old", "new", "kept"),
    [
        ("Walk away", "Leave", {ANA.id: "Ask", BO.id: "Bribe"}),
        ("- Ask", "- Enquire", {BO.id: "Bribe"}),
        ("    - Ask -> talk\n", "", {BO.id: "Bribe"}),
        ("costs 600", "costs 900", {ANA.id: "Ask"}),
        ("vote: yes", "vote: no", {}),
    ],
)
def test_an_edit_drops_only_the_votes_for_what_it_changes_and_says_whose(old, new, kept):
    game = voting().press("Ask", by=ANA).press("Bribe", by=BO)
    plotted(DOOR.format("vote: yes").replace(old, new), game)
    assert votes(game) == kept
    assert [name in game.said for name in ("Ana", "Bo")] == [player.id not in kept for player in (ANA, BO)]


def test_a_vote_goes_when_its_answer_can_no_longer_be_afforded_and_the_deadline_stays():
    game = voting().press("Ask", by=ANA).press("Bribe", by=BO)
    choice_id = game.public.choices[0].id
    assert len(votes(game.do(purse.adjust, -400, ""))) == 2
    assert votes(game.do(purse.adjust, -1, "")) == {ANA.id: "Ask"} and "Bribe: Bo" in game.said
    assert game.public.choices[0].id == choice_id


def written_out(game):
    """As Undo to here leaves it: the choice that was open then, and a text that has since lost two answers."""
    (scene,) = (each for each in game.added.scenes if each.name == "door")
    game.script.scenes[scene.id] = replace(scene, branches=scene.branches[2:])
    return game


@pytest.mark.parametrize(("option", "label"), [("", "Bribe"), ("vote: yes", "Settle it: Bribe")])
def test_an_answer_that_has_since_been_written_out_costs_nothing_and_the_choice_is_asked_afresh(option, label):
    game = written_out(door(option)).press(label)
    assert fired(game) == ["door"] and game.public.purse == 1000
    assert labels(game).startswith("Force") and "have changed" in game.said


def test_nor_does_a_vote_for_one_win_at_the_deadline():
    game = lapsed(written_out(voting().press("Bribe", by=BO)))
    assert game.public.purse == 1000 and mentions(game.said, "no votes that still count…Walk away")


def test_an_answer_of_a_scene_that_is_gone_costs_nothing():
    game = door("")
    game.script.scenes[game.added.scenes[0].id] = None
    assert game.press("Bribe").public.purse == 1000 and not game.public.choices


def test_an_answer_leaves_the_card_once_its_scene_can_no_longer_fire():
    text = "## a\nA.\n- Pay (costs 600) -> b\n- Go\n## b\nunless: c\n\nB.\n## c\nafter: a\n\nC."
    game = begun(text)
    assert labels(game).startswith("Go") and game.said == "A.\nC."


@pytest.mark.parametrize(
    ("bought", "is_offered"),
    [("B.", False), ("give: Map\nnext: a", False), ("loot: Map\nnext: a", False), ("next: a", True)],
)
def test_a_price_is_asked_for_a_scene_that_has_fired_only_if_that_is_a_way_on(bought, is_offered):
    game = played(plotted(f"## a\n- Pay (costs 600) -> b\n- Look -> b\n- Go\n## b\n{bought}"), "b", "a")
    assert ("Pay" in labels(game)) == is_offered and "Look" in labels(game)


def test_no_price_is_asked_for_a_scene_that_is_missing():
    game = plotted("## a\n- Pay (costs 600) -> b\n- Look -> b\n- Tip (costs 1)\n- Go\n## b\nB.")
    game.script.scenes[game.added.scenes[1].id] = None
    assert labels(played(game, "a")).startswith("Look | Tip")


def test_a_gm_with_no_seat_cannot_end_a_vote_from_the_card_unless_nobody_has_one():
    game = voting().press("Ask", by=ANA)
    with pytest.raises(Refusal, match="gm screen"):
        game.press("Ask", by=GM)
    assert fired(door("vote: yes", game=landed().do(roster.remove, "Ana")).press("Ask", by=GM)) == ["door", "talk"]


CIRCLES = [
    "## a\n- Pay (costs 5) -> z\n- Again -> b\n## b\nnext: a",
    "## b\nnext: c\n## c\nnext: a\n## a\n- Pay (costs 5) -> z\n- Again -> b",
    "## a\n- Pay (costs 5) -> z\n- Again (2D 12+) -> z, else b\n## b\nnext: c\n## c\n- On -> d\n## d\nnext: a",
]


@pytest.mark.parametrize("text", CIRCLES)
def test_a_last_choice_that_returns_by_next_is_refused_at_its_line(text):
    (mistake,) = mistakes(f"{text}\n## z\nZ.")
    line = 2 + next(number for number, line in enumerate(text.splitlines()) if "Again" in line)
    assert mistake == Like(f"Line {line}:…circle")


def test_a_single_scene_cannot_close_a_circle_by_next():
    game = landed().scene("b").do(editing.add, "a", "A.", SceneOptions(), ["Again -> b"])
    with pytest.raises(Refusal, match="go round"):
        game.do(editing.submit_form, 1, short_hash("b"), "B.", "next: a")


def stored_with_a_circle(text):
    """An adventure as an earlier release let it be stored."""
    game = plotted(text.replace("next: a", "next: z") + "\n## z\nZ.")
    for scene in game.added.scenes:
        if scene.next == "1_z":
            game.script.scenes[scene.id] = replace(scene, next="1_a")
    return game


@pytest.mark.parametrize("text", CIRCLES)
def test_a_stored_circle_lets_the_party_go_on_its_second_time_round(text):
    game = played(stored_with_a_circle(text), "a")
    for _ in range(text.count("- Again") + text.count("- On")):
        assert lapsed(game).public.scene_choices
    assert not lapsed(game).public.choices
    game.do(editing.add, "other", "It does not stop other scenes being added.", SceneOptions(), ["Go"])


def test_a_last_choice_that_is_no_circle_leads_on_however_often_it_is_taken():
    game = begun("## a\n- On -> b\n## b\nB.\n- Back -> a\n- Out").press("On").press("Back").press("On")
    assert labels(game).startswith("Out")


def test_a_vote_that_is_cast_says_so_when_it_closes_and_one_who_has_left_has_none():
    assert mentions(lapsed(voting().press("Ask", by=ANA)).said, "vote closes, and the crew chooses: Ask")
    assert mentions(lapsed(voting()).said, "Late…so the crew goes with Walk away")
    assert "Walk away" in lapsed(voting().press("Ask", by=BO).do(roster.remove, "Bo")).said


def test_only_those_who_are_here_can_carry_a_vote():
    dilemma = voting().press("Ask", by=ANA).press("Bribe", by=BO).public.choices[0].subject
    assert [dilemma.majority_answer(here) for here in ([ANA.id], [BO.id], [CY.id], [ANA.id, BO.id])] == [
        0,
        1,
        None,
        None,
    ]


def test_an_answer_moves_the_story_on_and_a_vote_leaves_other_choices_alone():
    game = door("vote: yes\n    loot: Box").press("Ask", by=ANA)
    assert [choice.subject.kind for choice in game.public.choices] == ["find", "dilemma"]
    beat = game.public.beat
    assert game.press("Ask", by=BO).public.beat > beat


def test_a_choice_can_lead_to_a_scene_that_was_waiting_its_turn():
    game = begun("## a\n- On -> b\n## b\nat: 0Nx0E\nafter: a\n\nB.\n- Out -> c\n## c\nC.").press("On")
    assert game.said.count("B.") == 1 and not game.secret.story.put_off


def test_a_vote_says_what_each_player_picks_and_that_a_tie_was_one():
    game = voting().seat(Actor(5, "Di", False)).press("Ask", by=ANA)
    assert game.press("Bribe", by=ANA).said == "Ana changes their vote to Bribe."
    assert lapsed(game.press("Ask", by=BO)).said.startswith(
        "The vote closes in a tie, which goes to the answer that was picked first: Bribe. It costs 600 MU."
    )
    assert "Bo casts the deciding vote" in voting().press("Ask", by=ANA).press("Ask", by=BO).said


@pytest.mark.parametrize(("face", "result"), [(6, "succeeds"), (1, "fails")])
def test_a_check_says_whose_skill_it_uses(face, result):
    game = begun("# T\n## a\nA.\n- Fly (Pilot 9+) -> b\n- Guess (2D 8+)\n- No\n## b", game=landed().seat(BO, pilot=2))
    assert labels(game).startswith("Fly (Bo's Pilot, 58%)")  # 7 or more on 2D
    assert f"Bo's Pilot check {result}." in game.queue(check=[face, face]).press("Fly", by=ANA).said
    assert f"The roll {result}." in played(game, "a").queue(check=[face, face]).press("Guess", by=ANA).said


def test_a_choice_keeps_the_prose_that_players_were_told_until_the_gm_changes_its_answers():
    game = door()
    plotted(DOOR.format("pay: 1").replace("A door.", "A gate."), game)
    assert game.public.scene_choices[0].question == "A door."
    game.do(rulings.submit_form, "Hush.").scene("other").do(narration.play_scene, "other")
    assert game.public.scene_choices[0].question == "A door."
    plotted(DOOR.format("pay: 1").replace("A door.", "A hatch.").replace("Ask", "Knock"), game)
    assert game.public.scene_choices[0].question == "A hatch."


@pytest.mark.parametrize("opening", ["a", "hired"])
def test_a_scene_with_no_text_asks_about_the_prose_that_led_to_it(opening):
    text = "# T\n## hired\njob: start\nnext: a\n## a\nnext: b\n\nOne.\nTwo.\n## b\n- Go -> c\n- No\n## c\njob: done"
    assert played(plotted(text), opening).public.scene_choices[0].question == "One.\nTwo."


def test_while_a_scene_asks_only_status_has_buttons_that_are_not_answers():
    game = landed().set(damage="hull", hits=1).do(purse.adjust, 10**6, "")
    game = begun("# T\n## a\nloot: Box\n\nA.\n- Go -> a\n- No", game=game)
    on_card = [button.name for button in game.offers(ANA) if button.emphasis is not Emphasis.STATUS_ONLY]
    assert on_card == ["Take Box", "Go", "No", "Something else…", "Leave the Box"] and "Repair" in labels(game)
