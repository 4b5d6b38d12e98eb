import pytest

from rules.campaign.navigation import forks
from rules.campaign.setup import charting, sites
from rules.core import Refusal
from tests.support.expedition import ANA, BO
from tests.support.situations import in_orbit


def test_a_success_at_the_next_fork_shows_the_mistake():
    game = in_orbit().set(ship_at="0Nx0E").queue(fork=[19, 20])
    assert "picks right" in game.do(forks.fork, "5Nx5E", "left or right", "Left", False).said
    assert "wrong turn" in game.do(forks.fork, "5Nx5E", "up, down", None, False, by=ANA).press("True branch: up").said


def test_a_fork_needs_a_goal_that_the_party_knows():
    game = in_orbit().set(ship_at="0Nx0E").do(sites.site, None, "Vault", "1Nx1E", True, None, False)
    with pytest.raises(Refusal, match="not a place that the party knows"):
        game.do(forks.fork, "Vault", "left, right", "left", False)


def test_a_fork_can_be_withdrawn_by_the_crew_or_answered_by_the_gms_own_command():
    game = in_orbit().set(ship_at="0Nx0E").do(forks.fork, "5Nx5E", "up, down", None, False, by=ANA)
    assert not game.press("Never mind", by=BO).public.choices
    game.do(forks.fork, "5Nx5E", "up, down", None, False, by=ANA).queue(fork=20)
    assert "picks down" in game.do(forks.fork, "5Nx5E", "left, right", "down", False).said


def test_a_wrong_turn_stays_on_its_world():
    game = in_orbit().set(ship_at="0Nx0E").queue(fork=[1, 20]).do(forks.fork, "5Nx5E", "a, b", "a", False)
    assert (
        "wrong" not in game.do(charting.go, "Far").set(ship_at="0Nx0E").do(forks.fork, "5Nx5E", "a, b", "a", False).said
    )
