"""Conditions that name another adventure, or one of its scenes."""

import pytest

from bot.store.records import MEMORY
from rules.campaign.adventures import lifecycle
from rules.campaign.memory.state import Memory
from rules.campaign.scenes import editing, narration, rulings, scene_text
from rules.campaign.scenes.definition import SceneForm
from rules.campaign.scenes.syntax import SceneOptions
from rules.campaign.transit import waiting
from rules.core import DAY, Refusal
from tests.support.expedition import labels, landed
from tests.support.frontier import at_port, errand
from tests.support.stories import GATE, at_gate, letter

COMES = "A letter comes."


def waited(game, days=0):
    return game.do(waiting.wait, days * DAY + 1)


def conditions(game):
    return game.added.scenes[0].conditions


@pytest.mark.parametrize(("answer", "comes"), [("Pay a fine", True), ("Force it", False)])
def test_a_scene_follows_another_adventures_scene_in_the_same_move(answer, comes):
    game = at_gate(landed()).adventure(letter("after: The Gate: fined"))
    assert game.added.warnings == [] and (COMES in game.press(answer).said) is comes


@pytest.mark.parametrize(("answer", "comes"), [("Pay a fine", False), ("Force it", True)])
def test_unless_can_name_one_too(answer, comes):
    game = at_gate(landed()).press(answer).adventure(letter("delay: 1 d", "unless: The Gate: fined"))
    assert (COMES in waited(game, 2).said) is comes


@pytest.mark.parametrize("way", ["Pay a fine", "Force it", "give up", "late", "removed"])
def test_a_title_alone_holds_once_the_job_has_ended_in_any_way(way):
    game = at_gate(landed()).adventure(letter("after: The Gate"))
    if way in ("Pay a fine", "Force it"):
        game.press(way)
    else:
        assert COMES not in game.press("Think it over").said
        moves = {"give up": lambda: game.press("Give it up"), "late": lambda: waited(game, 11)}
        moves.get(way, lambda: game.do(lifecycle.remove, "The Gate"))()
    assert COMES in game.said


def test_an_adventure_with_no_job_is_over_once_the_crew_is_past_its_first_scene():
    game = landed().adventure("# Talk\n## a\nHm?\n- Yes -> b\n- No\n## b\nGood.").adventure(letter("after: Talk"))
    assert COMES not in game.do(narration.play_scene, "Talk: a").said
    assert COMES in game.press("Yes").said


def test_what_was_played_outlasts_its_adventure_and_can_still_be_named():
    game = at_gate(landed()).press("Pay a fine").do(lifecycle.remove, "The Gate")
    assert game.adventure(letter("after: the gate: Fined.")).added.warnings == [] and COMES in waited(game).said
    (warning,) = game.adventure(letter("after: The Gate: forced", title="Other")).added.warnings
    assert warning == "Line 3: “the gate” has been removed, and no scene of it called “forced” was played."
    assert COMES not in waited(game).said


def test_a_new_run_does_not_unsay_an_earlier_one_and_an_offer_can_name_its_own():
    text = errand() + "## again\nafter: offer, Errand: done\nunless: hired\n\nBack again?\n"
    game = at_port(text).press("Errand")
    assert "Back again?" not in game.said + game.press("Take it").said + game.press("Finish").said
    assert "Back again?" in waited(game, 14).press("Errand").said


def test_an_adventures_own_title_names_its_own_scene():
    game = landed().adventure(GATE + "\n## after all\nafter: The Gate: fined\n\nThanks.")
    assert "Thanks." in game.do(narration.play_scene, "hired").press("Pay a fine").said


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("The Gate: find", "Line 3: The Gate has no scene called “find”. Did you mean"),
        ("The Plover: onwed", "Line 3: The Plover has no scene called “onwed”"),
        ("The Plover: Site: Wreck of the Plover", "The Plover has no scene called"),
        ("Errand: nothing", "Errand has no scene called “nothing”"),
        ("The Gait", "No scene is called “The Gait”"),
        ("The Letter", "No scene is called “The Letter”"),
        (", ".join(f"A{number}: b" for number in range(21)), "at most 20 names"),
        ("a," * 500, "at most 20 names"),
    ],
)
def test_a_scene_that_the_adventure_lacks_is_refused_by_line(typed, message):
    game = landed().adventure(GATE).adventure(errand())
    with pytest.raises(Refusal, match=message):
        game.adventure(letter(f"after: {typed}"))


def test_an_adventure_that_is_nowhere_is_a_warning_and_holds_once_it_has_been_added_and_played():
    game = landed().adventure(letter("after: The Gate: fined"))
    assert [warning.split(",")[0] for warning in game.added.warnings] == ["Line 3: No adventure is called “The Gate”"]
    assert COMES in at_gate(game).press("Pay a fine").said


@pytest.mark.parametrize(
    ("typed", "keys"),
    [
        ("the plover:OWNED", ["the plover__owned"]),
        ("“The Plover: owned”.", ["the plover__owned"]),
        ("The Plover ： owned; Errand: hired", ["the plover__owned", "errand__hired"]),
        ("The Plover: owned and The Mail", ["the plover__owned", "the mail__"]),
        ("Salt, Smoke and Act 2: Ash: in, out, The Plover", ["salt, smoke and act 2: ash__in, out", "the plover__"]),
        ("Fire and Ice: thaw", ["fire and ice__thaw"]),
        ("Alpha: a and Beta: b", ["alpha__a", "beta__b"]),
        ("The Mail and Beta: b", ["the mail__", "beta__b"]),
        ("Act 1: The Fall: out", ["act 1: the fall__out"]),
        ("The Mail, the mail,", ["the mail__"]),
    ],
)
def test_names_are_read_as_people_type_them(typed, keys):
    game = landed().adventure(errand()).adventure("# Salt, Smoke and Act 2: Ash\n## in, out\nHm.")
    assert list(conditions(game.adventure(letter(f"after: {typed}"))).after) == keys


def test_an_answer_is_offered_only_if_its_scene_follows_from_the_past():
    text = "# Door\n## knock\nWell?\n- Name the guard -> in\n- Go\n## in\nafter: The Gate: fined\n\nIt opens."
    for answer, is_offered in (("Pay a fine", True), ("Force it", False)):
        game = at_gate(landed()).press(answer).adventure(text).do(narration.play_scene, "knock")
        assert ("Name the guard" in labels(game)) is is_offered


def test_a_job_that_waits_for_another_adventure_is_not_called_stranded():
    text = "# Wait\n## a\nwhen: orbit\njob: start\n## b\nafter: a, The Gate: fined\njob: done"
    game = landed().adventure(GATE).adventure(text).do(narration.play_scene, "Wait: a")
    assert game.added.warnings == [] and not game.secret.story.stranded


def test_a_single_scene_can_name_one_and_its_form_shows_what_can_be_typed_again():
    options = SceneOptions.from_values({"after": "The Gate: fined", "unless": "The Plover"})
    game = at_gate(landed()).do(editing.add, "note", COMES, options)
    scene = game.script.all(0)[-1]
    assert scene_text.option_lines(scene, game.public.settings) == ["after: the gate: fined", "unless: the plover"]
    assert COMES in game.press("Pay a fine").said


@pytest.mark.parametrize(
    ("option", "refusal"),
    [
        ("after: The Gate: fined", ""),
        ("unless: The Gate: forced", ""),
        ("after: The Gate: forced", "“the gate: forced” has not been played"),
        ("unless: The Gate", "“the gate” has been played"),
    ],
)
def test_a_ruling_is_made_only_if_its_conditions_hold(option, refusal):
    game = at_gate(landed()).press("Pay a fine")
    form = SceneForm(COMES, option_lines=option)
    if refusal:
        with pytest.raises(Refusal, match=refusal):
            game.do(rulings.rule, form)
    else:
        assert COMES in game.do(rulings.rule, form).said


@pytest.mark.parametrize(
    "line",
    ["From: the captain", "Once: a garden", "Remember: it shuts.", "Forget it: he has gone", "FORGET: he has gone."],
)
def test_prose_can_begin_with_an_everyday_word_that_is_also_an_option(line):
    assert landed().adventure(f"# Post\n## a\n{line}\nCome home.").added.scenes[0].text.startswith(line)


@pytest.mark.parametrize(
    ("lines", "is_option"),
    [("Remember: Bo", True), ("remember: Bo.", True), ("Remember: Bo.\npay: 5", True), ("Remember: Bo.", False)],
)
def test_a_line_to_remember_that_could_be_prose_is_read_out_with_a_warning(lines, is_option):
    added = landed().adventure(letter(lines, "", "when: orbit" if is_option else "")).added
    assert bool(added.scenes[0].effects.remember) is is_option
    assert any("leave out its full stop" in warning for warning in added.warnings) is not is_option


def test_wrapped_prose_that_begins_like_an_option_is_refused_and_not_cut_in_two():
    with pytest.raises(Refusal, match=r"Line 5: .* If this is prose, begin it with a quotation mark"):
        landed().adventure(letter("pay: 5", "", "Remember: the guard who keeps it", "takes no bribes."))


def test_two_lines_to_remember_need_two_scenes():
    with pytest.raises(Refusal, match="For a second line in the logbook, use another scene"):
        landed().adventure(letter("remember: One", "remember: Two"))


def test_a_delay_after_a_job_that_ran_out_of_time_counts_from_its_deadline():
    game = at_gate(landed()).press("Think it over").adventure(letter("after: The Gate", "delay: 5 d"))
    assert COMES not in waited(game, 14).said + waited(game, 4).said and COMES in waited(game, 1).said


@pytest.mark.parametrize("waiting", [letter("after: The Gate: pay off"), errand("Later", "after: The Gate: pay off")])
def test_a_text_that_lacks_a_scene_that_something_waits_for_gets_a_warning(waiting):
    game = landed().adventure(waiting).adventure(letter("after: Other: a", "unless: The Gate: fined", title="More"))
    assert [warning for warning in game.adventure(GATE).added.warnings if "elsewhere" in warning] == [
        "Line 1: An `after` or `unless` elsewhere names “the gate: pay off”, which this text lacks."
    ]


def test_names_and_lines_that_grow_when_they_are_folded_can_still_be_stored():
    name = "ﷺ" * 60
    game = landed().adventure(f"# {name}\n## {name}\nremember: {name * 3}").do(narration.play_scene, name)
    assert MEMORY.parse(MEMORY.text(game.memory)) == game.memory != Memory()


def test_a_scene_whose_name_ends_in_a_full_stop_can_be_named():
    game = landed().adventure("# Odd\n## five a.m.\nDawn.").adventure(letter("after: Odd: five a.m."))
    assert COMES in game.do(narration.play_scene, "five a.m.").said
