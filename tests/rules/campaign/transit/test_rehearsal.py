import itertools
from dataclasses import fields, is_dataclass

import pytest

from rules.campaign.transit import rehearsal
from rules.campaign.transit.trips import Heading
from tests.support.expedition import ANA, landed


def mutable_parts(value):
    if isinstance(value, list | dict) or (is_dataclass(value) and not value.__dataclass_params__.frozen):
        yield id(value)
    if is_dataclass(value):
        value = [getattr(value, field.name) for field in fields(value)]
    for part in value.values() if isinstance(value, dict) else value if isinstance(value, list | tuple) else ():
        yield from mutable_parts(part)


@pytest.mark.parametrize(("to", "warned"), [("3Nx0E", False), ("30Nx0E", True)])
def test_setting_out_warns_when_the_fuel_will_probably_not_last(to, warned):
    game = landed().do(rehearsal.set_out, Heading(to), by=ANA)
    assert ("probably not last" in game.said) == warned
    assert game.rolled == ["terrain", "weather", "piloting"]


def test_a_rehearsal_shares_nothing_that_can_change_with_the_live_game_or_the_next_run():
    game = landed().set(cargo="Gold", amount=1).start("9Nx0E")
    trial = rehearsal.Rehearsal(game.public, game.tables)
    copies = game.public, trial.play().public, trial.play().public
    for one, other in itertools.combinations(copies, 2):
        assert not set(mutable_parts(one)) & set(mutable_parts(other))
