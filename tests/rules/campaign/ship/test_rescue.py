import pytest

from rules.campaign.crew.duty import away_team
from rules.campaign.jumps import drills, jumping
from rules.campaign.setup import charting, refitting
from rules.campaign.ship import flying
from rules.core import Refusal
from tests.support.expedition import ANA
from tests.support.situations import spacer, stranded


def test_the_ship_leaves_the_world_without_the_party_only_if_the_gm_says_so():
    game = stranded().world("Far").do(flying.takeoff, by=ANA)
    with pytest.raises(Refusal, match="still on the surface"):
        game.do(drills.drill, "Far", 1)
    game.press("Let the ship leave").do(drills.drill, "Far", 1).do(jumping.arrive).do(flying.land, None, False)
    assert [each.name for each in away_team(game.public)] == ["Ana"]
    assert "Bo rejoins" in game.do(charting.go, "Dust").do(flying.land, None, False).said


def test_the_gm_can_send_fuel_whatever_the_port_asks():
    game = spacer().do(refitting.set_ship, {"fuel": 0})
    assert game.public.purse > 1000 and game.press("Send fuel").ship.fuel == game.ship.fuel_tank
