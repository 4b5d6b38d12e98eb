"""Offers that wait for other adventures, that are played once, and that lead back to an earlier world."""

import pytest

from rules.campaign.adventures import lifecycle, overview
from rules.campaign.scenes import narration, rulings
from rules.campaign.scenes.definition import SceneForm
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Jobs
from rules.campaign.transit import waiting
from rules.core import DAY, Refusal, unmarked
from tests.support.expedition import labels
from tests.support.frontier import at_port, errand, posted, with_offers
from tests.support.stories import GATE, at_gate

FIRST_PART = "Forty Years' Postage"
FILLERS = [errand(f"Filler {number}") for number in range(4)]


def next_board(game):
    return game.do(waiting.wait, 14 * DAY)


def at(game, world):
    return game.queue(signal=6).do(world_editing.go_to_world, world).set(ship_at="0Nx0E")


def finish(game, title):
    return game.press(title).press("Take it").press("Finish")


def after_gate(*texts, answer="Pay a fine"):
    return at_gate(at_port(*texts)).press(answer)


@pytest.mark.parametrize(
    ("options", "is_offered"),
    [
        (["after: The Gate: fined"], True),
        (["after: The Gate: forced"], False),
        (["after: The Gate"], True),
        (["after: The Gate, The Plover"], False),
        (["unless: The Gate: fined"], False),
        (["unless: The Gate: forced"], True),
        (["after: The Gate", "delay: 14 d"], True),
        (["after: The Gate", "delay: 337 h"], False),
        (["delay: 14 d"], True),
        (["delay: 15 d"], False),
    ],
)
def test_the_title_says_when_it_can_be_drawn(options, is_offered):
    game = after_gate().adventure(errand("Sequel", *options))
    assert ("Sequel" in posted(next_board(game))) is is_offered


def test_a_delay_counts_from_the_first_time_of_the_last_thing_that_it_waits_for():
    game = next_board(
        finish(at_port(errand(), errand("Sequel", "after: Errand: done, The Gate", "delay: 20 d")), "Errand")
    )
    at_gate(game).press("Pay a fine")  # on day 15
    assert "Sequel" not in posted(next_board(game))
    assert "Sequel" in posted(next_board(finish(game, "Errand")))


def test_sequels_come_first_with_the_longest_due_at_the_top_and_the_card_names_them():
    far = errand("Far", "after: The Gate", to="hexes: 1")
    game = next_board(after_gate(*FILLERS, errand("Late", "after: The Gate", "delay: 2 d"), far))
    assert posted(game)[:2] == ["Far", "Late"] and len(posted(game)) == 3
    assert "waiting to see the crew about Far and Late." in game.said


def test_a_board_of_one_keeps_it_for_a_job_on_that_world():
    game = at_port(errand(), errand("Far", "delay: 0 h", to="hexes: 1"), ports="ECCC")
    assert posted(game) == ["Errand"] and "to see the crew" not in game.said


@pytest.mark.parametrize(
    ("options", "comes_round"),
    [([], True), (["once: yes"], False), (["delay: 0 h"], False), (["delay: 0 h", "once: no"], True)],
)
def test_once_it_is_played_only_an_ordinary_offer_comes_round(options, comes_round):
    game = at_port(errand("Story", *options)).press("Story").press("Walk away")
    assert posted(next_board(game)) == ["Story"]
    assert ("Story" in posted(next_board(finish(game, "Story")))) is comes_round
    assert "to see the crew" not in game.said


def test_a_sequel_with_no_job_leaves_the_board_when_it_has_been_read():
    game = at_port("# News\noffer: port\ndelay: 0 h\n## news\nAll is well.").press("News")
    assert posted(game) == [] and posted(next_board(game)) == []


def test_a_sequel_that_is_left_on_three_boards_is_passed_over_and_the_story_goes_on():
    game = at_port(errand("One", "delay: 0 h"), errand("Two", "after: One"), errand("Never", "after: One: done"))
    assert [posted(game), posted(at(game, "Brill")), posted(at(game, "Cairn"))] == [["One"]] * 3
    assert posted(at(game, "Dour")) == ["Two"] and "The crew has passed over One" in game.whispered
    assert posted(at(game, "Anvil")) == []
    one = game.script.plots[1]
    assert unmarked(overview.headline(game.state, game.memory, one, [])) == "One: already played, or passed over"


def test_a_sequel_that_comes_round_again_is_never_passed_over():
    game = at_port(errand("One", "delay: 0 h", "once: no"))
    assert all(posted(next_board(game)) == ["One"] and "passed" not in game.whispered for _ in range(4))


def test_the_gm_is_warned_of_a_title_that_has_had_its_turn():
    game = finish(at_port(errand("Story", "once: yes")), "Story")
    assert game.added.warnings == []
    assert "already been played or passed over" in game.adventure(errand("Story", "once: yes")).added.warnings[0]


def test_a_signal_can_be_a_sequel_and_be_passed_over():
    game = with_offers(errand("Call", "offer: orbit", "delay: 0 h"), errand("Other", "offer: orbit"), ports="AXXX")
    game.world("Elm", hex="0105", uwp="X500000-0")
    heard = [
        game.do(world_editing.go_to_world, name).secret.castings.signal.title
        for name in ("Brill", "Cairn", "Dour", "Elm")
    ]
    assert heard == ["Call", "Call", "Call", "Other"]


@pytest.mark.parametrize(
    ("options", "line"),
    [
        (["once: yes"], "It can be played once."),
        (["delay: 2 d"], "It can be played once, 2 d after the campaign's start."),
        (
            ["after: The Mail", "unless: The Plover"],
            "It can be played once, after “the mail”, but never after “the plover”.",
        ),
        (["unless: The Mail"], "It can be offered again and again, but never after “the mail”."),
    ],
)
def test_the_gm_is_told_how_its_timing_was_read(options, line):
    game = with_offers(errand("Story", *options))
    assert (
        next(overview.setting_lines(game.state, game.added.adventure, game.atlas.find)).replace("48 h", "2 d") == line
    )


def test_timing_needs_an_offer_and_real_scenes():
    with pytest.raises(Refusal, match="Line 2: Under the title, `after` says when an adventure is offered"):
        with_offers("# Story\nafter: The Plover\n## a\nHm.")
    with pytest.raises(Refusal, match="Line 3: The Plover has no scene called “sunk”"):
        with_offers(errand("Story", "after: The Plover: sunk"))
    assert (
        "Line 3: No adventure is called “The Gate”" in with_offers(errand("Story", "after: The Gate")).added.warnings[0]
    )


def test_an_offer_still_comes_when_the_scene_that_it_warns_of_has_been_edited_away():
    game = with_offers(GATE, errand("Story", "unless: The Gate: tip")).adventure(GATE.replace("tip\n", "extra\n"))
    assert posted(game.set(ship_at="0Nx0E")) == ["Story"]


@pytest.mark.parametrize(("options", "is_offered"), [("", True), ("\nhexes: 0-1", False), ("\nport: C", False)])
def test_from_is_the_world_where_the_other_began_even_when_that_has_been_removed(options, is_offered):
    game = at_gate(at_port(errand("Return", "after: The Gate", to=f"from: the gate{options}"))).press("Think it over")
    at(game, "Brill").do(narration.play_scene, "fined").do(lifecycle.remove, "The Gate")
    assert ("To Anvil, 2 hexes" in "".join(each.detail for each in at(game, "Cairn").offers())) is is_offered


def test_from_follows_an_offers_latest_run():
    game = finish(at(finish(at_port(errand()), "Errand"), "Brill"), "Errand")
    added = (
        at(game, "Dour")
        .press("Errand")
        .press("Walk away")
        .adventure("# Back\n## World: Old\nfrom: Errand\n## a\nTo {Old}.")
        .added
    )
    assert added.scenes[0].text == "To Brill."


def test_from_in_an_adventure_that_starts_now_needs_a_world():
    text = "# Back\n## World: Old\nfrom: {}\n## a\nTo {{Old}}."
    game = at(at_port(GATE, errand()), "Brill")
    assert game.adventure(text.format("The Gate")).added.scenes[0].text == "To Anvil."
    for title, message in (("Errand", "Errand has not been played"), ("Nothing", "No adventure is called")):
        with pytest.raises(Refusal, match=f"Line 3: {message}"):
            game.adventure(text.format(title))
    assert "No adventure is called" in game.adventure(errand("Later", to="from: Nothing")).added.warnings[0]


PLOTS = {
    "nothing": ([], True),
    "a new offer that suits this board": ([errand()], False),
    "an offer for another kind of port": ([errand("Errand", "port: E")], True),
    "only scenes to play by hand": (["# Notes\n## a\nHm."], True),
    "a job yet to begin": ([GATE], False),
    "a scene yet to come": (["# Omen\n## a\nday: 90\n\nHm."], False),
    "a season of the GM's own": ([errand("Mine", "delay: 30 d")], False),
    "a sequel that is far off": ([errand("Mine", "delay: 31 d")], True),
    "a sequel that may never come": ([errand("Mine", "after: The Plover: owned")], True),
    "a sequel that only a survey would find": ([errand("Mine", "offer: survey", "delay: 0 h")], True),
    "a changed copy of the library's": ([errand("The Mail", "delay: 9 d")], True),
}


@pytest.mark.parametrize(("texts", "begins"), PLOTS.values(), ids=PLOTS)
def test_a_season_begins_on_the_first_board_unless_the_gm_has_a_plot(texts, begins):
    game = with_offers(*texts).settings(jobs=Jobs.ALL).set(ship_at="0Nx0E")
    assert (posted(game)[0] == FIRST_PART) is begins and (FIRST_PART in labels(game)) is begins


def test_the_season_comes_when_the_gms_plot_has_ended_but_not_during_a_job_that_the_gm_ruled():
    game = at_gate(with_offers().settings(jobs=Jobs.ALL)).press("Pay a fine")
    game.do(rulings.rule, SceneForm("Go.", option_lines="job: start")).set(ship_at="0Nx0E")
    assert FIRST_PART not in posted(game)
    assert posted(next_board(game.press("Job done")))[0] == FIRST_PART


def test_the_season_comes_once_the_gms_ordinary_offer_has_had_a_board():
    game = with_offers(errand()).settings(jobs=Jobs.ALL).set(ship_at="0Nx0E")
    assert posted(game)[0] == "Errand" and posted(next_board(game))[0] == FIRST_PART


def test_a_sequel_of_the_gms_that_is_never_taken_holds_the_season_back_for_only_three_boards():
    game = with_offers(errand("Mine", "delay: 0 h", "once: no")).settings(jobs=Jobs.ALL).set(ship_at="0Nx0E")
    assert [posted(next_board(game))[0] for _ in range(3)] == ["Mine", "Mine", FIRST_PART]


def test_an_offer_that_a_small_board_has_no_room_for_does_not_hold_the_season_back():
    game = with_offers(errand(to="hexes: 1"), ports="ECCC").settings(jobs=Jobs.ALL).set(ship_at="0Nx0E")
    assert posted(game) == [FIRST_PART]


def test_from_follows_an_adventure_that_was_removed_and_added_again():
    game = at_gate(at(at_gate(at_port()).do(lifecycle.remove, "The Gate"), "Brill")).press("Pay a fine")
    added = at(game, "Dour").adventure("# Back\n## World: Old\nfrom: The Gate\n## a\nTo {Old}.").added
    assert added.scenes[0].text == "To Brill."


def test_a_first_part_that_is_already_posted_can_be_taken_after_the_gm_adds_a_plot():
    game = with_offers().settings(jobs=Jobs.ALL).set(ship_at="0Nx0E").adventure(GATE)
    assert "part 1 of 5" in game.press(FIRST_PART).said


def test_a_sequel_that_is_passed_over_leaves_nothing_in_the_queue():
    game = at_port(errand("Story", "delay: 0 h"))
    assert posted(game) == ["Story"] and game.secret.castings.turns
    for _ in range(3):
        next_board(game)
    assert "story__" in game.memory.played and not game.secret.castings.turns
