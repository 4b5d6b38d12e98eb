import pytest

from rules.campaign.encounters import finds
from rules.campaign.transit import hour, standing_orders
from rules.campaign.transit.state import Order
from rules.core import Refusal
from rules.systems.starflight.terms import FindKind, Rulings
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import labels, landed
from tests.support.situations import LIVING


@pytest.mark.parametrize("orders", ["ask", "take"])
def test_a_find_says_when_only_part_of_it_fits(orders):
    game = landed().fit(hold=3).do(standing_orders.set_orders, {"minerals": Order(orders)})
    game.do(finds.offer, Lot(FindKind.MINERALS, "Gold", 80))
    assert "room for only 3.0 m³ of Gold" in game.said
    assert ("Mine 3.0 m³ of Gold" in labels(game)) == (orders == "ask")
    game = landed().fit(hold=8).do(finds.offer, Lot(FindKind.MINERALS, "Gold", 80))
    assert "room" not in game.said and "Mine Gold" in labels(game)


@pytest.mark.parametrize(
    ("name", "one"),
    [
        ("Rocket Melons", "Rocket Melon"),
        ("Cave Foxes", "Cave Fox"),
        ("Sky Jellies", "Sky Jelly"),
        *((name, name) for name in ("Hot Fungus", "Glass Mantis", "Creeping Moss", "Unknown Species", "Hill Rat")),
    ],
)
def test_one_of_a_species_is_singular(name, one):
    assert str(Lot(FindKind.LIFEFORMS, name, 1)) == f"one {one}"


@pytest.mark.parametrize(("rulings", "minutes"), [(Rulings.TEXT, 9), (Rulings.EXAMPLE, 4)])
def test_mining_time(rulings, minutes):
    game = landed(minerals=100).settings(rulings=rulings).queue(deposit=49).start("9Nx0E").do(hour.hour)
    assert game.trip.minutes_left + minutes == game.do(finds.take, FindKind.MINERALS).trip.minutes_left


def test_taking_by_hand_or_by_order_leaves_the_party_in_the_same_place():
    by_hand = landed(minerals=100).start("9Nx0E").do(hour.hour).do(finds.take, FindKind.MINERALS)
    by_order = (
        landed(minerals=100).do(standing_orders.set_orders, {"minerals": Order.TAKE}).start("9Nx0E").do(hour.hour)
    )
    assert by_hand.party.at == by_order.party.at
    assert by_hand.party.at.north == pytest.approx(9 * 60 / (365 + 10))


def test_only_what_fits_can_be_taken():
    game = landed(**LIVING).fit(hold=2.5).queue(lifeform_count=5).start("9Nx0E").do(hour.hour)
    with pytest.raises(Refusal, match="up to two Spinning Crabs"):
        game.do(finds.take, FindKind.LIFEFORMS, 3)
    assert game.do(finds.take, FindKind.LIFEFORMS).vehicle.free_tenths == 5


@pytest.mark.parametrize(("mineral", "taken"), [(0, False), (50, True)])
def test_min_value_leaves_cheap_minerals(mineral, taken):
    game = landed(minerals=100, lithosphere="Iron, Gold").do(
        standing_orders.set_orders, {"minerals": Order.TAKE, "min_value": 100}
    )
    assert bool(game.queue(mineral=mineral).start("9Nx0E").do(hour.hour).vehicle.cargo) == taken
