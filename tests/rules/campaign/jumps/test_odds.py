from itertools import product

import pytest

from rules.campaign.jumps import drills, starfalls
from rules.campaign.setup import configuring
from rules.campaign.setup.state import Jumps
from rules.core import percent
from tests.support.expedition import spacefarers
from tests.support.situations import skilled


@pytest.mark.parametrize("skill", [-1, 1, 5, 9])
def test_a_drills_odds_are_those_of_every_throw(skill):
    def ready():
        return skilled(spacefarers(), swn_navigation=skill)

    throws = list(product(range(1, 7), repeat=2))
    clean = sum("on course" in ready().queue(drill=throw).do(drills.drill, "Cairn").said for throw in throws)
    assert f" {percent(clean / 36)} safe" in ready().do(drills.drill, "Cairn").said


@pytest.mark.parametrize(("skill", "computer"), [(0, True), (8, True), (3, False), (30, True)])
def test_a_starfalls_odds_are_those_of_coming_out_in_the_system(skill, computer):
    def ready():
        game = spacefarers().settings(jumps=Jumps.STARFALL).do(configuring.set_ship, {"computer": computer})
        return skilled(game, navigate=skill)

    ends = [
        ready().queue(astrogation=face).do(starfalls.starfall, "Dour").secret.landfall.starrise for face in range(1, 21)
    ]
    odds = percent(sum(bool(end and not end.light_years) for end in ends) / 20)
    assert f" {odds} safe" in ready().do(starfalls.starfall, "Dour").said
