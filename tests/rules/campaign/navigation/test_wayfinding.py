import re

import pytest

from rules.campaign.jumps import drills
from rules.campaign.navigation import wayfinding
from rules.campaign.setup import world_editing
from rules.campaign.setup.state import Advance
from rules.campaign.transit import hour, waiting
from rules.core import Refusal
from rules.core.figures import HOUR
from rules.systems.starflight.terms import Front
from tests.support.expedition import ANA, BO, GM, landed
from tests.support.situations import in_orbit


def test_a_success_at_the_next_fork_shows_the_mistake():
    game = in_orbit().set(ship_at="0Nx0E").queue(fork=[19, 20])
    assert "picks right" in game.do(wayfinding.navigate_fork, "5Nx5E", "left or right", "Left", False).said
    assert (
        "wrong turn"
        in game.do(wayfinding.navigate_fork, "5Nx5E", "up, down", None, False, by=ANA).press("True branch: up").said
    )


def test_a_fork_needs_a_goal_that_the_party_knows():
    game = in_orbit().set(ship_at="0Nx0E").do(world_editing.edit_site, None, "Vault", "1Nx1E", True, None, False)
    with pytest.raises(Refusal, match=r"Vault.*not a known place"):
        game.do(wayfinding.navigate_fork, "Vault", "left, right", "left", False)


def test_a_fork_can_be_withdrawn_by_the_crew_or_answered_by_the_gms_own_command():
    game = in_orbit().set(ship_at="0Nx0E").do(wayfinding.navigate_fork, "5Nx5E", "up, down", None, False, by=ANA)
    assert not game.press("Never mind", by=BO).public.choices
    game.do(wayfinding.navigate_fork, "5Nx5E", "up, down", None, False, by=ANA).queue(fork=20)
    assert "picks down" in game.do(wayfinding.navigate_fork, "5Nx5E", "left, right", "down", False).said


def test_a_wrong_turn_stays_on_its_world():
    game = in_orbit().set(ship_at="0Nx0E").queue(fork=[1, 20]).do(wayfinding.navigate_fork, "5Nx5E", "a, b", "a", False)
    assert (
        "wrong"
        not in game.do(world_editing.go_to_world, "Far")
        .set(ship_at="0Nx0E")
        .do(wayfinding.navigate_fork, "5Nx5E", "a, b", "a", False)
        .said
    )


def asked():
    return landed().do(wayfinding.navigate_fork, "5Nx5E", "up, down", None, False, by=ANA)


def test_a_fork_is_put_to_the_table_and_can_be_withdrawn():
    game = asked()
    assert "fork" in game.said and re.search("5Nx5E.*0Nx0E.*up.*down", game.said)
    assert "fork" in game.press("Never mind").said and not game.public.choices


@pytest.mark.parametrize(("true_branch", "by"), [(None, GM), ("up", ANA)])
def test_an_open_fork_waits_for_a_gm_to_name_the_true_branch(true_branch, by):
    game = asked()
    with pytest.raises(Refusal, match=r"GM.*true branch"):
        game.do(wayfinding.navigate_fork, "5Nx5E", "up, down", true_branch, False, by=by)
    assert not game.do(wayfinding.navigate_fork, "5Nx5E", "up, down", "up", False).public.choices


@pytest.mark.parametrize(
    ("branches", "true_branch", "by", "why"),
    [
        ("up", None, ANA, "2 to 5"),
        ("up, down, Up", None, ANA, "2 to 5"),
        ("a, b, c, d, e, f", None, ANA, "2 to 5"),
        ("up, down", "up", ANA, "GM.*/status"),
        ("up, down", "left", GM, "left.*up.*down"),
    ],
)
def test_forks_that_are_refused(branches, true_branch, by, why):
    with pytest.raises(Refusal, match=why):
        landed().do(wayfinding.navigate_fork, "5Nx5E", branches, true_branch, False, by=by)


@pytest.mark.parametrize(("die", "picked", "is_wrong"), [(20, "up", False), (19, "down", True)])
def test_only_the_gm_learns_whether_the_navigator_chose_well(die, picked, is_wrong):
    game = landed().queue(fork=die).do(wayfinding.navigate_fork, "5Nx5E", "up, down", "up", False)
    other = (
        landed()
        .queue(fork=39 - die)
        .do(wayfinding.navigate_fork, "5Nx5E", "up, down", picked if is_wrong else "down", False)
    )
    assert "5Nx5E" in game.said and f"picks {picked}" in game.said
    assert other.said == game.said  # the same pick reads the same, whether it is right or wrong
    assert "true branch" in game.whispered and ("wrong" in game.whispered) == game.secret.wrong_turn == is_wrong


def test_a_second_wrong_turn_does_not_show_the_first():
    game = (
        landed()
        .do(wayfinding.navigate_fork, "5Nx5E", "up, down", "up", False)
        .do(wayfinding.navigate_fork, "5Nx5E", "up, down", "up", True)
    )
    assert "wrong turn" not in game.said and "take 10" in game.said


def test_a_fork_is_raised_only_when_no_other_choice_is_open():
    game = landed(minerals=100).start("9Nx0E").do(hour.advance)
    with pytest.raises(Refusal, match="First the"):
        game.do(wayfinding.navigate_fork, "5Nx5E", "up, down", "up", False)


def test_where_only_the_gm_moves_the_clock_a_player_cannot_fix_a_position():
    with pytest.raises(Refusal, match=r"GM.*clock"):
        in_orbit().settings(advance=Advance.GM).do(wayfinding.fix_position, by=ANA)


def test_a_fix_needs_a_clear_sky_and_dc_15():
    game = in_orbit(navigate=-5).set(ship_at="3Nx4E", weather=Front.CLOUD)
    with pytest.raises(Refusal, match="hides the stars"):
        game.do(wayfinding.fix_position)
    assert "3Nx4E" not in game.do(waiting.wait, HOUR).queue(navigate=19).do(wayfinding.fix_position).said
    assert "3Nx4E" in game.do(wayfinding.fix_position, 20).said


@pytest.mark.parametrize(
    ("take", "die", "minutes", "words"),
    [(None, 15, 1, "3Nx4E.*Home"), (None, 14, 1, "Try again"), (20, 1, 2, "3Nx4E.*Home")],
)
def test_a_fix_takes_a_minute_or_two_when_taking_twenty(take, die, minutes, words):
    game = in_orbit().set(ship_at="3Nx4E", weather=Front.CLEAR).queue(navigate=die).do(wayfinding.fix_position, take)
    assert re.search(words, game.said)
    assert game.public.clock == minutes


def test_stars_can_be_seen_anywhere_in_space_but_in_a_jump():
    game = in_orbit(swn_navigation=5)
    assert re.search("orbit.*Home", game.do(wayfinding.fix_position, 20).said)
    with pytest.raises(Refusal, match="No stars"):
        game.do(drills.drill, "Far").do(wayfinding.fix_position)
