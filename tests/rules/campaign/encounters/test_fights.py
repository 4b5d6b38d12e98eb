import pytest

from rules.campaign.encounters import finds
from rules.campaign.scenes import writing
from rules.campaign.setup.state import Fights
from rules.campaign.transit import hour, runs, standing_orders
from rules.campaign.transit.state import Order
from rules.core import Refusal
from rules.systems.starflight.terms import FindKind
from tests.support.expedition import ANA, landed
from tests.support.situations import LIVING, four_crabs_met


@pytest.mark.parametrize(("fights", "ruling"), [(Fights.LATER, "Amend"), (Fights.GM, "Rule on")])
def test_stunned_and_killed_cannot_pass_the_herd(fights, ruling):
    game = four_crabs_met().settings(fights=fights).do(finds.take, FindKind.LIFEFORMS, by=ANA)
    with pytest.raises(Refusal, match="only 4"):
        game.press(ruling, "3", "2", "0")
    assert sum(lot.units for lot in game.press(ruling, "2", "2", "0").vehicle.cargo) == 4


def test_so_does_a_herd_that_attacks():
    game = landed().fit(hold=3).settings(fights=Fights.QUICK).scene("nest", creatures="Spinning Crab", count=9)
    assert "room for only" in game.do(writing.play_now, "nest").said


def test_a_capture_stands_and_can_be_amended():
    game = landed(**LIVING).fit(refrigeration=True).queue(lifeform_count=4).start("9Nx0E").do(hour.hour)
    before = game.trip.minutes_left
    game.press("Capture Spinning Crab", by=ANA).press("Amend", "1", "2", "35")
    assert list(map(str, game.vehicle.cargo)) == ["one Spinning Crab", "two dead Spinning Crabs"]
    assert (game.vehicle.hit_points, game.trip.minutes_left) == (965, before + 3)


def test_under_fights_gm_a_dangerous_capture_waits():
    game = (
        landed(**LIVING)
        .settings(fights=Fights.GM)
        .start("9Nx0E")
        .do(hour.hour)
        .do(finds.take, FindKind.LIFEFORMS, by=ANA)
    )
    assert not game.vehicle.cargo
    with pytest.raises(Refusal, match="GM has to rule"):
        game.do(hour.hour, by=ANA)
    assert game.do(finds.take, FindKind.LIFEFORMS).vehicle.free_tenths == 470


def test_the_gm_can_lower_the_number_met():
    game = landed(**LIVING).queue(lifeform_count=5).start("9Nx0E").do(hour.hour).press("Lower", "2")
    assert game.do(finds.take, FindKind.LIFEFORMS).vehicle.free_tenths == 480


def test_every_dangerous_capture_of_a_run_can_be_amended_and_only_the_difference_costs_time():
    game = landed(**LIVING).do(standing_orders.set_orders, {"lifeforms": Order.TAKE}).start("300 km north").do(runs.run)
    assert [offer.label[:12] for offer in game.offers() if "Amend" in offer.label] == [
        f"Amend hour {n}" for n in (3, 2, 1)
    ]
    assert game.public.clock == game.press("Amend hour 1", "3", "0", "0").public.clock
