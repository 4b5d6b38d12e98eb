import pytest

from rules.campaign.crew import roster
from rules.campaign.crew.state import Health
from rules.campaign.undo import changes_play, with_setup
from tests.support.expedition import ANA, BO, condition, landed, member


@pytest.mark.parametrize("leave", [{"by": ANA}, {"name": "Ana"}])
@pytest.mark.parametrize("state", [Health.HURT, Health.DOWN])
def test_leaving_and_rejoining_heals_nobody(leave, state):
    game = condition(landed(), ANA, state).do(roster.remove, **leave).do(roster.join, by=BO)
    assert "still" not in game.said and "Ana" not in repr(game.public.crew)
    assert f"Zed joins the crew, still {state}" in game.do(roster.join, "Zed", by=ANA).said
    assert (member(game, "Zed").health, member(game, "Bo").health, game.public.crew.former) == (state, "fit", [])


def test_only_a_player_who_is_the_worse_for_wear_is_remembered():
    game = landed().do(roster.add, "Cook").do(roster.update, "Cook", None, None, {}, Health.HURT)
    assert game.do(roster.remove, "Cook").do(roster.remove, by=ANA).public.crew.former == []


def test_leaving_is_set_up_and_taking_back_the_wound_reaches_someone_who_has_left():
    game = landed()
    fit = game.state
    hurt = condition(game, ANA, Health.HURT).state
    gone = game.do(roster.remove, by=ANA).state
    assert not changes_play(hurt, gone) and not changes_play(gone, game.do(roster.join, by=ANA).state)
    assert [each.health for each in with_setup(fit, gone).public.crew.former] == ["fit"]
