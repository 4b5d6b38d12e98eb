import pytest

from rules.campaign import buttons
from rules.campaign.cargo import purse
from rules.campaign.jumps import drills, jumping
from rules.campaign.setup import charting, refitting
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import fuel
from rules.core import DAY, Refusal
from tests.support.expedition import ANA, labels, spacefarers
from tests.support.situations import broke, spacer


def test_a_drill_burns_a_load_a_hex_and_warns_of_arriving_dry():
    game = spacer().do(refitting.set_ship, {"fuel": 1})
    with pytest.raises(Refusal, match=r"takes 2 loads.*starport on Home sells it"):
        game.do(drills.drill, "Dry")
    assert "arrive dry" in game.do(refitting.set_ship, {"fuel": 2}).do(drills.drill, "Dry").said
    assert "The ship has no fuel" in buttons.agenda(game.do(jumping.arrive).state)[0]
    assert "arrive dry" not in game.press("Send fuel").do(drills.drill, "Home").said and game.ship.fuel == 2


@pytest.mark.parametrize(
    ("figures", "at", "purse_after", "minutes", "loads"),
    [
        ({"uwp": "D600000-0"}, "0Nx0E", 500, 60, 3),
        ({"uwp": "A610000-0", "surface": "frozen"}, "1Nx1E", 2500, 3 * 6 * 60, 4),
        ({"gas_giants": 1}, None, 2500, 2 * DAY, 4),
    ],
)
def test_refuelling(figures, at, purse_after, minutes, loads):
    game = spacer(**figures).do(refitting.set_ship, {"fuel": 1}).do(purse.adjust, -7500, "")
    (game.set(ship_at=at) if at else game).press("Refuel", by=ANA)
    assert (game.public.purse, game.public.clock, game.ship.fuel) == (purse_after, minutes, loads)


@pytest.mark.parametrize(("uwp", "at"), [("E665000-0", "0Nx0E"), ("A600000-0", "1Nx1E"), ("A665000-0", None)])
def test_where_there_is_no_fuel(uwp, at):
    game = spacer(uwp=uwp, gas_giants=1).do(refitting.set_ship, {"fuel": 1, "streamlined": False})
    with pytest.raises(Refusal, match="cannot refuel where it is"):
        (game.set(ship_at=at) if at else game).do(fuel.refuel)


@pytest.mark.parametrize(("jumps", "loads", "lent"), [("drill", 0, 2), ("drill", 1, 1), ("starfall", 0, 1)])
def test_the_fuel_for_one_jump_is_sold_on_credit(jumps, loads, lent):
    game = broke(fuel=loads).settings(jumps=Jumps(jumps))
    with pytest.raises(Refusal, match="overdraw"):
        game.do(fuel.refuel, lent + 1, by=ANA)
    game.press("on credit", by=ANA)
    assert (game.ship.fuel, game.public.purse) == (loads + lent, -1000 * lent) and "Refuel" not in labels(game)


def test_free_fuel_is_priced_in_time():
    game = spacefarers(fuel=1, streamlined=True).do(charting.change, None, {"gas_giants": "1"}, None, None)
    label = next(offer.label for offer in game.offers(ANA) if "3 loads" in offer.label)
    assert "MU" not in label and label.endswith((" h)", " d)"))


def test_a_starfall_burns_one_load():
    game = spacefarers().settings(jumps=Jumps.BOTH)
    assert game.press("tarfall", "Dour", "", by=ANA).ship.fuel == 3
