import pytest

from rules.campaign.transit import hour, standing_orders
from rules.campaign.transit.state import Order
from rules.core import Refusal
from tests.support.expedition import ANA, BO, landed


@pytest.mark.parametrize(
    ("changes", "beginning", "ending"),
    [
        ({}, "roll Meteorology and Stealth;", "lifeforms: ask, minerals: ask, curios: ask."),
        ({"stealth": False, "curios": Order.TAKE}, "roll Meteorology;", "curios: take."),
        ({"meteorology": False, "stealth": False, "fuel_floor": 55}, "skip both checks;", "; stop a run at 55% fuel."),
        ({"meteorology": False, "min_value": 200}, "roll Stealth;", "; leave anything under 200 MU."),
    ],
)
def test_new_orders_are_read_back(changes, beginning, ending):
    said = landed().do(standing_orders.set_orders, changes, by=ANA).said
    assert said.startswith(f"Standing orders: {beginning}") and said.endswith(ending)


def test_someone_with_no_seat_gives_no_orders():
    with pytest.raises(Refusal, match="Only the crew"):
        landed().do(standing_orders.set_orders, {"stealth": False}, by=BO)


def test_a_floor_of_nothing_is_never_reached():
    assert not standing_orders.is_at_fuel_floor(landed().set(fuel=0).public)


@pytest.mark.parametrize("check", ["meteorology", "stealth"])
@pytest.mark.parametrize(
    ("ordered", "chosen", "is_made"),
    [(True, None, True), (False, None, False), (True, False, False), (False, True, True)],
)
def test_a_check_follows_the_orders_unless_the_hour_is_told_otherwise(check, ordered, chosen, is_made):
    game = landed(weather="calm", bio=1).do(standing_orders.set_orders, {check: ordered}).start("9Nx0E")
    assert (check in game.do(hour.hour, **{check: chosen}).rolled) == is_made
