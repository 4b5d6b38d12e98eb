from rules.campaign.jumps import drills
from rules.campaign.party import time_passing
from rules.core import DAY
from tests.support.expedition import spacefarers


def test_time_in_a_jump_counts_towards_it_but_not_past_its_end():
    game = spacefarers().do(drills.drill, "Brill").do(time_passing.advance, 20).do(time_passing.advance, 30)
    assert game.ship.berth.waited == 50
    assert game.do(time_passing.advance, 99 * DAY).ship.berth.waited == game.ship.berth.minutes
