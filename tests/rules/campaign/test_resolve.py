from random import Random

from rules.campaign.transit import runs
from tests.support.expedition import Expedition


def test_a_move_never_touches_the_state_that_it_was_given():
    game = Expedition(random=Random(1)).set(ship_at="57Nx64W").start("Ruins")
    state = game.state
    before = repr(game.state)
    game.do(runs.run)
    assert repr(state) == before != repr(game.state)
