import pytest

from rules.campaign.cargo import manifest
from rules.campaign.party import vehicles
from rules.campaign.play import NoSeat
from rules.campaign.setup.state import Settings
from rules.core import Refusal
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot
from tests.support.expedition import ANA, BO, GM, Expedition, labels, landed
from tests.support.situations import four_crabs_met, has_line, named


def test_dropping_takes_cargo_away():
    game = landed().set(cargo="Gold", amount=5).do(manifest.drop, "gold", 1.5, by=ANA)
    assert named(game.vehicle.cargo) == ["3.5 m³ of Gold"]
    with pytest.raises(Refusal, match=r"3\.5 m³"):
        game.do(manifest.drop, "gold", 3.6)
    assert not game.do(manifest.drop, "gold", None).vehicle.cargo


def test_a_carcass_fetches_a_quarter():
    game = four_crabs_met().press("Study").press("Capture Spinning").press("Amend", "1", "2", "0")
    assert [manifest.lot_value(game.public, game.tables, lot) for lot in game.vehicle.cargo] == [1200, 2 * 300]


def test_a_mineral_that_the_gm_adds_is_that_mineral():
    game = landed().set(damage="hull", hits=1).do(manifest.add_goods, "titanium", 6, None, None)
    assert "Patch it" in labels(game) and "1,440 MU" in game.said  # at the book's 240 a m³


def holds(game):
    return [named(lots) for lots in manifest.all_holds(game.public)]


def amounts(game):
    return [[(lot.name, lot.units) for lot in hold] for hold in manifest.all_holds(game.public)]


@pytest.mark.parametrize(
    ("lot", "worth"),
    [
        (Lot(FindKind.MINERALS, "Gold", 15), 570),
        (Lot(FindKind.MINERALS, "Gold", 15, value=7), 10),
        (Lot(FindKind.MINERALS, "Iron", 10), 9),
        (Lot(FindKind.MINERALS, "Unobtainium", 10), None),
        (Lot(FindKind.CURIO, "Blue Bauble", 2), 600),
        (Lot(FindKind.CURIO, "Blue Bauble", 2, named=True), None),
        (Lot(FindKind.CURIO, "Iron", 1), None),
        (Lot(FindKind.LIFEFORMS, "Hill Rat", 1), None),
    ],
)
def test_a_lot_is_worth_its_own_price_or_else_the_gms_or_else_the_books(lot, worth):
    game = Expedition(example=False).set(mineral="Iron", value=9)
    assert manifest.lot_value(game.public, game.tables, lot) == worth


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ([2, 3], "worth 5 MU"),
        ([0], "worth 0 MU"),
        ([2, None], "worth 2 MU, plus some not yet valued"),
        ([None], "not yet valued"),
    ],
)
def test_a_total_says_when_some_of_it_is_not_known(values, words):
    assert manifest.describe_total(Settings(), values) == words


@pytest.mark.parametrize(("kind", "step"), [(FindKind.MINERALS, "tenths"), (FindKind.CURIO, "whole numbers")])
def test_too_fine_an_amount_is_refused_with_the_step_that_is_allowed(kind, step):
    with pytest.raises(Refusal, match=step):
        manifest.to_units(1.25, kind)


def test_a_player_drops_only_what_is_within_reach_and_a_gm_anything():
    game = landed().set(cargo="Gold", amount=5).do(vehicles.service).set(cargo="Gold", amount=2).set(party_at="1Nx1E")
    with pytest.raises(Refusal, match=r"has 2\.0 m³"):
        game.do(manifest.drop, "gold", 3, by=ANA)
    assert has_line(game.do(vehicles.walk).do(manifest.drop, "gold", 1, by=ANA).said, "Ana", "1.0 m³ of Gold")
    with pytest.raises(Refusal, match=r"no .*gold.* with it"):
        game.set(party_at="2Nx2E").do(manifest.drop, "gold", 1, by=ANA)
    assert holds(game.do(manifest.drop, "gold", 2)) == [[], [], ["4.0 m³ of Gold"]]
    assert holds(game.set(party_at="ship").do(manifest.drop, "gold", None, by=ANA)) == [[], [], []]


def test_only_the_thing_named_is_dropped_and_its_plural_names_it_too():
    game = landed().set(cargo="Hill Rat", amount=1).do(vehicles.service)
    game.set(cargo="Gold", amount=5).set(cargo="Hill Rat", amount=2)
    with pytest.raises(Refusal, match=r"has three.*Rats"):
        game.do(manifest.drop, "hill rats", 0)
    with pytest.raises(Refusal, match="mean Gold"):
        game.do(manifest.drop, "Golt", 1)
    with pytest.raises(NoSeat):
        game.do(manifest.drop, "Gold", 1, by=BO)
    assert has_line(game.do(manifest.drop, "hill rats", 1).said, "GM", "one Hill Rat")
    assert amounts(game) == [[], [("Gold", 50), ("Hill Rat", 1)], [("Hill Rat", 1)]]


def test_a_new_price_reaches_only_that_cargo_and_joins_lots_that_differed_in_price():
    game = landed().set(cargo="Iron", amount=1).set(cargo="Gold", amount=1)
    game.vehicle.cargo.append(Lot(FindKind.MINERALS, "Gold", 20, value=5))
    assert has_line(game.do(manifest.add_goods, "gold", None, None, 9).said, "Gold", "9 MU", "m³")
    assert [(lot.name, lot.units, lot.value) for lot in game.vehicle.cargo] == [("Iron", 10, None), ("Gold", 30, 9)]


def test_more_of_some_goods_are_like_those_already_carried():
    game = landed().do(manifest.add_goods, "Tea", None, None, None).do(manifest.add_goods, "Crate", 2, 0.5, 30)
    assert has_line(game.said, "hold", "2 × Crate", "1.0 m³", "60 MU")
    assert "Crate (0.5 m³, worth 30 MU" in game.do(manifest.add_goods, "crate", None, None, None).said
    assert has_line(game.do(manifest.add_goods, "crate", None, None, 0).said, "Crate", " 0 MU each")
    game.do(manifest.add_goods, "crate", 1, None, 8).do(manifest.add_goods, "crate", None, 2, 8)
    assert [(lot.name, lot.units, lot.unit_tenths, lot.value) for lot in game.vehicle.cargo] == [
        ("Tea", 1, 10, None),
        ("Crate", 4, 5, 8),
        ("Crate", 1, 20, 8),
    ]


def test_goods_with_a_size_are_goods_even_under_a_minerals_name():
    game = landed().set(cargo="Gold", amount=1).do(manifest.add_goods, "Gold", 1, 2, None)
    game.do(manifest.add_goods, "Gold", 1, None, None).do(manifest.add_goods, "Tin", 1, None, 7)
    assert named(game.vehicle.cargo) == ["1.0 m³ of Gold", "2 × Gold", "1.0 m³ of Tin"]
    assert game.vehicle.cargo[1].named and game.vehicle.cargo[2].value == 7


@pytest.mark.parametrize(
    ("place", "on_foot", "size", "hold", "where"),
    [
        ({"party_at": "1Nx1E"}, False, 50, 1, "hold"),
        ({"party_at": "ship"}, False, 50.1, 2, "stores"),
        ({"party_at": "ship"}, True, 0.1, 2, "stores"),
        ({"au": 0}, False, 1, 2, "stores"),
        ({"party_at": "1Nx1E"}, True, 0.1, 0, "packs"),
    ],
)
def test_goods_go_into_the_hold_or_else_the_stores_or_else_the_packs(place, on_foot, size, hold, where):
    game = landed().set(**place)
    if on_foot:
        game.do(vehicles.walk)
    assert has_line(game.do(manifest.add_goods, "Box", None, size, 5).said, where, "Box")
    assert holds(game)[hold] == ["Box"]


@pytest.mark.parametrize(
    ("amount", "by", "cause"), [(1, ANA, "GM"), (0, GM, "more than 0"), (2, GM, r"takes up 0\.2 m³.*no room")]
)
def test_goods_are_refused_with_the_cause(amount, by, cause):
    with pytest.raises(Refusal, match=cause):
        landed().do(vehicles.walk).set(party_at="1Nx1E").do(manifest.add_goods, "Box", amount, 0.1, None, by=by)
