import pytest

from rules.campaign.jumps import drills
from rules.campaign.navigation import fixes
from rules.campaign.setup.state import Advance
from rules.campaign.transit import waiting
from rules.core import Refusal
from rules.core.figures import HOUR
from rules.systems.starflight.terms import Front
from tests.support.expedition import ANA
from tests.support.situations import in_orbit


def test_where_only_the_gm_moves_the_clock_a_player_cannot_fix_a_position():
    with pytest.raises(Refusal, match="only the GM"):
        in_orbit().settings(advance=Advance.GM).do(fixes.fix, by=ANA)


def test_a_fix_needs_a_clear_sky_and_dc_15():
    game = in_orbit(navigate=-5).set(ship_at="3Nx4E", weather=Front.CLOUD)
    with pytest.raises(Refusal, match="hidden"):
        game.do(fixes.fix)
    assert "3Nx4E" not in game.do(waiting.wait, HOUR).queue(navigate=19).do(fixes.fix).said
    assert "3Nx4E" in game.do(fixes.fix, 20).said


@pytest.mark.parametrize(
    ("take", "die", "minutes", "words"),
    [(None, 15, 1, "at 3Nx4E on Home"), (None, 14, 1, "will not add up"), (20, 1, 2, "at 3Nx4E on Home")],
)
def test_a_fix_takes_a_minute_or_two_when_taking_twenty(take, die, minutes, words):
    game = in_orbit().set(ship_at="3Nx4E", weather=Front.CLEAR).queue(navigate=die).do(fixes.fix, take)
    assert words in game.said
    assert game.public.clock == minutes


def test_stars_can_be_seen_anywhere_in_space_but_in_a_jump():
    game = in_orbit(swn_navigation=5)
    assert "in orbit of Home" in game.do(fixes.fix, 20).said
    with pytest.raises(Refusal, match="no stars to see"):
        game.do(drills.drill, "Far").do(fixes.fix)
