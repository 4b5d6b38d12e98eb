from dataclasses import replace

import pytest

from rules.campaign import Emphasis, buttons
from rules.campaign.cargo import manifest
from rules.campaign.encounters import finds
from rules.campaign.encounters.state import MAX_CAPTURES
from rules.campaign.party import vehicles
from rules.campaign.play import NoSeat
from rules.campaign.setup.state import Fights
from rules.campaign.transit import hour, runs
from rules.campaign.transit.state import Order
from rules.core import NotNow, Refusal, Voice
from rules.systems.starflight.terms import FindKind, Rulings
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import ANA, BO, GM, labels, landed
from tests.support.situations import LIVING, button, has_line, on_ice, waiting_for


@pytest.mark.parametrize("orders", ["ask", "take"])
def test_a_find_says_when_only_part_of_it_fits(orders):
    game = landed().fit(hold=3).do(runs.set_orders, {"minerals": Order(orders)})
    game.do(finds.present, Lot(FindKind.MINERALS, "Gold", 80))
    assert has_line(game.said, "room", "3.0 m³ of Gold")
    assert ("Mine 3.0 m³ of Gold" in labels(game)) == (orders == "ask")
    game = landed().fit(hold=8).do(finds.present, Lot(FindKind.MINERALS, "Gold", 80))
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
    game = landed(minerals=100).settings(rulings=rulings).queue(deposit=49).start("9Nx0E").do(hour.advance)
    assert game.trip.minutes_left + minutes == game.do(finds.take, FindKind.MINERALS).trip.minutes_left


def test_taking_by_hand_or_by_order_leaves_the_party_in_the_same_place():
    by_hand = landed(minerals=100).start("9Nx0E").do(hour.advance).do(finds.take, FindKind.MINERALS)
    by_order = landed(minerals=100).do(runs.set_orders, {"minerals": Order.TAKE}).start("9Nx0E").do(hour.advance)
    assert by_hand.party.at == by_order.party.at
    assert by_hand.party.at.north == pytest.approx(9 * 60 / (365 + 10))


def test_only_what_fits_can_be_taken():
    game = landed(**LIVING).fit(hold=2.5).queue(lifeform_count=5).start("9Nx0E").do(hour.advance)
    with pytest.raises(Refusal, match="to two"):
        game.do(finds.take, FindKind.LIFEFORMS, 3)
    assert game.do(finds.take, FindKind.LIFEFORMS).vehicle.free_tenths == 5


@pytest.mark.parametrize(("mineral", "taken"), [(0, False), (50, True)])
def test_min_value_leaves_cheap_minerals(mineral, taken):
    game = landed(minerals=100, lithosphere="Iron, Gold").do(
        runs.set_orders, {"minerals": Order.TAKE, "min_value": 100}
    )
    assert bool(game.queue(mineral=mineral).start("9Nx0E").do(hour.advance).vehicle.cargo) == taken


GOLD = Lot(FindKind.MINERALS, "Gold", 25)
RATS = Lot(FindKind.LIFEFORMS, "Hill Rat", 3, 10)
CRABS = Lot(FindKind.LIFEFORMS, "Spinning Crab", 3, 10)
BAUBLE = Lot(FindKind.CURIO, "Blue Bauble", 1)
BOX = Lot(FindKind.CURIO, "Box", 1, 5, named=True)


def found(*lots, game=None):
    game = game or landed()
    for lot in lots:
        game.do(finds.present, lot)
    return game


def answers(game):
    return [(offer.label, offer.emphasis) for offer in game.rows[0]]


@pytest.mark.parametrize(
    ("lot", "expected_buttons", "verb", "minutes"),
    [
        (GOLD, [("Mine Gold (+5 min)", Emphasis.HIGHLIGHT), ("Mine some…", Emphasis.PLAIN)], "mines", 5),
        (GOLD.part(1), [("Mine Gold", Emphasis.HIGHLIGHT)], "mines", 0),
        (
            RATS,
            [("Capture Hill Rats (+3 min)", Emphasis.PLAIN), ("Capture some…", Emphasis.SECONDARY)],
            "captures",
            3,
        ),
        (BAUBLE, [("Take Blue Bauble (+1 min)", Emphasis.HIGHLIGHT)], "takes the", 1),
    ],
)
def test_a_find_is_offered_and_taken_with_its_own_verb_and_its_time(lot, expected_buttons, verb, minutes):
    game = found(lot)
    assert answers(game) == expected_buttons
    assert bool(button(game, "fewer", GM)) == (lot is RATS)
    assert has_line(game.press(expected_buttons[0][0], by=ANA).said, verb, str(lot))
    assert game.public.clock == minutes and (f" {minutes} min" in game.said) == bool(minutes)
    assert game.vehicle.cargo == [lot] and not game.whispered and "Leave" not in labels(game)


@pytest.mark.parametrize(
    ("lot", "box", "most", "too_many", "some"),
    [(GOLD, "Cubic metres", "2.5", "2.6", 1), (RATS, "How many", "3", "4", 10)],
)
def test_a_form_takes_any_amount_up_to_all_of_a_find(lot, box, most, too_many, some):
    game = found(lot)
    assert [field.label for offer in game.offers(ANA) if "some" in offer.label for field in offer.form] == [box]
    for typed in ("0", too_many):
        with pytest.raises(Refusal, match=rf"up to {lot}\.$"):
            game.press("some", typed)
    assert game.press("some", most).vehicle.cargo == [lot]
    assert found(lot).press("some", str(some / 10)).vehicle.cargo == [lot.part(1)]


def test_none_is_not_an_amount_to_take():
    with pytest.raises(Refusal, match="Leave out `amount`"):
        found(GOLD).do(finds.take, FindKind.MINERALS, 0)


def test_taking_settles_one_find_of_a_kind_and_leaving_all_that_are_named():
    game = found(RATS, GOLD, GOLD.part(5), BAUBLE).do(finds.take, FindKind.MINERALS)
    assert game.vehicle.cargo == [GOLD]
    assert has_line(game.do(finds.leave, FindKind.CURIO).said, "leaves", str(BAUBLE)) and "Rat" not in game.said
    with pytest.raises(NotNow, match=rf"no curio.*{RATS}.*{GOLD.part(5)}"):
        game.do(finds.take, FindKind.CURIO)
    with pytest.raises(NoSeat):
        game.do(finds.leave, by=BO)
    assert has_line(game.press("Leave all").said, "leaves", str(RATS), str(GOLD.part(5)))
    with pytest.raises(NotNow, match=r"no finds[^:]*$"):
        game.do(finds.leave)
    with pytest.raises(NotNow, match="no minerals"):
        game.do(finds.take, FindKind.MINERALS)
    assert "Leave the Gold" in labels(found(GOLD, game=game))


def test_a_find_that_cannot_be_taken_is_news_but_asks_nothing():
    game = found(RATS, game=landed().fit(stunner=False))
    assert has_line(game.said, "Hill Rats", "no stunner")
    assert game.last.notes[0].voice is Voice.EVENT and not waiting_for(game)
    assert not waiting_for(found(BAUBLE, game=game.do(vehicles.walk)))


def test_a_find_that_no_longer_fits_can_only_be_left():
    game = found(GOLD).set(cargo="Iron", amount=50)
    assert answers(game) == []
    with pytest.raises(NotNow, match=r"no room.*/cargo drop"):
        game.do(finds.take, FindKind.MINERALS)


@pytest.mark.parametrize(("lot", "hold"), [(BOX, 2), (replace(BOX, unit_tenths=1), 0)])
def test_walkers_pocket_small_loot_and_carry_the_rest_aboard_if_they_are_at_the_ship(lot, hold):
    game = found(lot, game=landed().do(vehicles.walk)).press("Take Box")
    assert manifest.all_holds(game.public)[hold] == [lot]


def test_loot_that_cannot_be_taken_is_still_asked_about():
    game = found(BOX, game=landed().set(party_at="1Nx1E").do(vehicles.walk))
    assert has_line(game.said, "Box", "on foot")
    assert waiting_for(game) == ["find"] and answers(game) == []


def test_at_the_deadline_a_find_is_left_and_loot_is_taken():
    game = found(GOLD, BOX)
    gold, box = (choice.default for choice in game.public.choices)
    assert "leaves the Gold" in gold and "takes the Box" in box
    assert game.do(buttons.apply_defaults, game.public.choices, "Late").said.endswith("fits.\nLoading it takes 1 min.")
    assert (game.vehicle.cargo, game.public.clock) == ([BOX], 1)


def test_new_orders_settle_the_open_finds_that_they_cover_but_never_loot():
    game = found(GOLD, RATS, BOX)
    game.public.orders = replace(game.public.orders, minerals=Order.LEAVE, curios=Order.LEAVE)
    assert has_line(game.do(finds.follow_new_orders).said, "leaves", "Gold", "orders") and len(game.last.notes) == 1
    assert [lot for _, lot in finds.open_finds(game.public)] == [RATS, BOX]


def test_an_order_to_take_leaves_a_find_that_no_longer_fits():
    game = found(GOLD).set(cargo="Iron", amount=50)
    game.public.orders.minerals = Order.TAKE
    assert has_line(game.do(finds.follow_new_orders).said, "leaves", "Gold") and not waiting_for(game)


def test_what_is_taken_on_a_trip_counts_towards_its_haul():
    assert found(GOLD, game=landed().start("90 km north")).press("Mine Gold").trip.haul == [GOLD]


def test_a_herd_that_the_gm_lowers_to_none_is_gone():
    game = found(RATS).press("Lower", "2")
    assert str(RATS.part(2)) in game.said and [lot for _, lot in finds.open_finds(game.public)] == [RATS.part(2)]
    assert "nothing" in game.press("Lower", "0").said and not waiting_for(game)


def test_only_a_gms_capture_of_lifeforms_is_a_ruling_on_a_fight():
    game = found(CRABS, GOLD, game=landed().settings(fights=Fights.GM)).do(finds.take, FindKind.LIFEFORMS, 2, by=ANA)
    assert "Spinning Crabs" in game.said and waiting_for(game) == ["find", "fight"]
    with pytest.raises(NotNow, match="no lifeforms"):
        game.do(finds.take, FindKind.LIFEFORMS, by=ANA)
    game.do(finds.take, FindKind.MINERALS).settings(fights=Fights.QUICK).do(finds.take, FindKind.LIFEFORMS)
    assert game.vehicle.cargo == [GOLD, CRABS.part(2)] and not waiting_for(game) and not game.rolled


def test_under_fights_gm_a_gms_own_capture_stands_and_one_by_order_waits():
    game = found(CRABS, game=landed().settings(fights=Fights.GM)).do(finds.take, FindKind.LIFEFORMS)
    assert game.vehicle.cargo == [CRABS] and not game.secret.captures
    game.do(runs.set_orders, {"lifeforms": Order.TAKE})
    assert waiting_for(found(CRABS, game=game)) == ["fight"]


def test_only_the_gm_is_told_that_a_capture_was_dangerous():
    game = found(CRABS).press("Capture Spinning", by=ANA)
    assert has_line(game.whispered, "Spinning Crab", "dangerous") and "dangerous" not in game.said and not game.rolled


def test_loot_with_a_dangerous_name_puts_up_no_fight():
    assert not found(replace(BOX, name="Spinning Crab")).press("Take Spinning").secret.captures


def test_a_quick_fight_captures_no_more_than_were_wanted():
    game = found(CRABS, game=landed().settings(fights=Fights.QUICK)).do(finds.take, FindKind.LIFEFORMS, 1)
    assert game.vehicle.cargo == [CRABS.part(1)]


def test_stunned_creatures_that_cannot_be_loaded_are_told_of_and_only_the_latest_captures_are_kept():
    def capture_many(play):
        for count in range(1, MAX_CAPTURES + 2):
            finds.capture(play, CRABS.part(count), 1)

    game = landed().fit(hold=0).do(capture_many)
    assert "no room" in game.said
    assert [each.lot.units for each in game.secret.captures] == list(range(2, MAX_CAPTURES + 2))


def test_under_fights_gm_a_harmless_capture_waits_for_nobody():
    game = found(RATS, game=landed().settings(fights=Fights.GM)).press("Capture Hill", by=ANA)
    assert game.vehicle.cargo == [RATS]


def test_permafrost_is_said_to_slow_the_digging_and_slows_nothing_else():
    game = on_ice().queue(ice_terrain=1).start("9Nx0E").do(hour.advance)
    assert "digging" in found(GOLD, game=game).press("Mine Gold").said
    assert (
        has_line(found(RATS, game=game).press("Capture Hill").said, str(RATS), " 3 min") and "digging" not in game.said
    )


def test_a_find_that_is_left_by_order_is_not_said_to_be_beyond_taking():
    game = landed(minerals=100).do(runs.set_orders, {"minerals": Order.LEAVE}).start("9Nx0E").do(hour.advance)
    assert "standing orders" in game.said and "cannot" not in game.said


@pytest.mark.parametrize(
    ("lot", "words"),
    [
        (BAUBLE, "the Blue Bauble"),
        (BAUBLE.part(2), "2 × Blue Bauble"),
        (Lot(FindKind.CURIO, "A Mulligan", 1), "A Mulligan"),
        (RATS.part(1), "one Hill Rat"),
    ],
)
def test_only_a_single_curio_with_no_article_is_given_one(lot, words):
    assert found(lot).press(f"Leave the {lot.noun}", by=ANA).said == f"The party leaves {words} behind."


def test_an_amount_to_mine_can_be_typed_with_its_unit():
    game = landed().do(finds.present, Lot(FindKind.MINERALS, "Gold", 50))
    assert "mines 2.5 m³ of Gold" in game.press("Mine some", "2.5 m3").said
