import pytest

from rules.campaign.transit import hour
from rules.systems.iceworld.book import General
from tests.support.situations import on_ice


@pytest.mark.parametrize(("die", "goes_to_gm"), [(71, False), (70, True)])
def test_a_grave_hazard_is_foreseen_or_goes_to_the_gm(die, goes_to_gm):
    game = (
        on_ice(general=General.MOUNTAINOUS)
        .queue(ice_terrain=60, ice_hazard=1, meteorology=die)
        .start("9Nx0E", 30)
        .do(hour.hour)
    )
    assert "avalanche" in game.said and bool(game.public.choices) == goes_to_gm and game.vehicle.hit_points == 1000
    assert not goes_to_gm or game.press("Delay and damage").vehicle.hit_points == 750
