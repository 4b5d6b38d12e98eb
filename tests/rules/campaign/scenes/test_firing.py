import pytest

from rules.campaign import buttons, invariants
from rules.campaign.cargo.manifest import all_holds
from rules.campaign.scenes import writing
from rules.campaign.scenes.state import When
from rules.campaign.setup.state import Fights
from rules.campaign.transit import hour, standing_orders, waiting
from rules.campaign.transit.state import Order
from rules.core import Refusal
from tests.support.expedition import ANA, Expedition, landed


@pytest.mark.parametrize(
    ("size", "on_foot", "kept"), [(0.1, True, True), (0.2, True, False), (50, False, True), (50.1, False, False)]
)
def test_loot_is_always_asked_and_is_taken_at_the_deadline_if_it_fits(size, on_foot, kept):
    game = landed().do(standing_orders.set_orders, {"curios": Order.LEAVE, "min_value": 999})
    game.scene("box", when=When.NEXT_HOUR, loot="Box", size=size, value=5).start("90 km north", 4, on_foot=on_foot).do(
        hour.hour
    )
    with pytest.raises(Refusal, match="take or leave the Box"):
        game.do(hour.hour)
    game.do(buttons.lapse, game.public.choices, "Late.")
    assert [lot.name for lots in all_holds(game.public) for lot in lots] == (["Box"] if kept else [])


def test_dangerous_creatures_attack_and_cannot_be_left():
    game = landed().scene("nest", creatures="spinning crabs", count=7).scene("rats", creatures="Hill Rat", count=2)
    game.do(writing.play_now, "nest")
    assert not [offer.label for offer in game.offers(ANA) if "Leave" in offer.label or "Capture" in offer.label]
    game.press("Rule on the fight", "3", "1", "40").do(writing.play_now, "rats").press("Capture Hill Rat", by=ANA)
    assert [(lot.name, lot.units) for lot in game.vehicle.cargo] == [("Spinning Crab", 3), ("Hill Rat", 2)]
    assert game.vehicle.hit_points == 960 and not list(invariants.faults(game.state))


def test_creatures_that_attack_in_space_are_the_gms_to_rule_on():
    game = Expedition().settings(fights=Fights.QUICK).scene("s", day=2, creatures="Hot Fungus")
    assert "fight" not in game.do(waiting.wait, 24 * 60).rolled and game.public.choices[0].owner == "gm"
