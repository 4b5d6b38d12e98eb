import pytest

from rules.core import Score, Tables
from rules.systems.starflight import book, finds
from rules.systems.starflight.terms import FindKind, Mode, Rulings
from rules.systems.starflight.vehicle import Lot, Vehicle
from tests.support.expedition import referee

SLUG = book.SPECIES.index["Vacuum Slug",]
CRAB = book.SPECIES.index["Spinning Crab",]


def whispered(table):
    return [note.words for note in table.secrets]


@pytest.mark.parametrize(
    ("face", "species", "words"),
    [(0, None, "ruins or sentients"), (4, SLUG, "Vacuum Slug"), (5, CRAB, "Spinning Crab")],
)
def test_the_lifeform_die_picks_from_the_worlds_list_and_a_0_is_something_else(face, species, words):
    table = referee(lifeform=face)
    assert finds.roll_species(table, [SLUG, CRAB]) == species
    assert whispered(table) == [f"Lifeform: {face} → {words}"]


def test_a_herd_is_a_d5_and_the_gm_learns_whether_it_is_dangerous():
    table = referee(lifeform_count=[3, 5])
    assert finds.roll_herd(table, SLUG) == Lot(FindKind.LIFEFORMS, "Vacuum Slug", 3, 20)
    assert finds.roll_herd(table, CRAB) == Lot(FindKind.LIFEFORMS, "Spinning Crab", 5, 10)
    assert whispered(table) == ["Number: 3, harmless", "Number: 5, dangerous"]


def test_a_special_encounter_is_a_ruin_on_a_1():
    table = referee(ruin=[1, 2])
    assert [finds.is_ruin(table), finds.is_ruin(table)] == [True, False]
    assert whispered(table) == ["Ruin: 1 → a ruin", "Ruin: 2 → vehicles or sentients"]


def test_a_ruin_gives_up_one_curio_to_archaeology_at_dc_75():
    table = referee(archaeology=[65, 66], curio=80)
    assert finds.search_ruin(table, Score(10)) is None
    assert finds.search_ruin(table, Score(10)) == Lot(FindKind.CURIO, "Frightening Apparatus", 1, 12)
    assert whispered(table) == ["Curio: 80 → Frightening Apparatus"]


@pytest.mark.parametrize(("face", "mineral"), [(39, "Tin"), (40, "Lead"), (89, "Lead"), (99, "Endurium")])
def test_a_deposit_comes_from_the_lithosphere_which_repeats_its_last_mineral(face, mineral):
    table = referee(mineral=face, deposit=42)
    assert finds.roll_deposit(table, ["Tin", "Lead"], Mode.LAND, 5) == Lot(FindKind.MINERALS, mineral, 47)
    assert whispered(table) == [f"Mineral: {face} → {mineral}", "Deposit: 42 + 5 Geology → 4.7 m³"]


def test_a_rare_mineral_takes_a_second_roll():
    table = referee(mineral=90, rare_mineral=25, deposit=0)
    assert finds.roll_deposit(table, ["Tin"], Mode.LAND, 0) == Lot(FindKind.MINERALS, "Gold", 0)
    assert whispered(table)[:2] == ["Mineral: 90 → a rare one", "Rare mineral: 25 → Gold"]


def test_a_deposit_at_sea_is_a_d10_and_not_a_percentile():
    assert [finds.roll_deposit(referee(), ["Tin"], mode, 0).units for mode in (Mode.SEA, Mode.LAND)] == [5, 50]


@pytest.mark.parametrize(
    ("vehicle", "barred", "why"),
    [
        (Vehicle(manipulator=False), list(FindKind), "the ITV has no manipulator arm"),
        (Vehicle(manipulator=False, lifter=True), [FindKind.MINERALS], "the ITV has no manipulator arm"),
        (Vehicle(stunner=False), [FindKind.LIFEFORMS], "the ITV has no stunner"),
        (Vehicle(hold_tenths=9), list(FindKind), "there is no room in the ITV's hold"),
        (Vehicle(hold_tenths=10), [], ""),
    ],
)
def test_taking_a_find_needs_the_gear_for_its_kind_and_room_for_one(vehicle, barred, why):
    for kind in FindKind:
        assert finds.obstacle(vehicle, kind, 10) == (why if kind in barred else None)


def test_a_party_on_foot_can_take_no_find():
    assert finds.obstacle(None, FindKind.MINERALS) == "that takes a vehicle"
    for kind in set(FindKind) - {FindKind.MINERALS}:
        assert finds.obstacle(None, kind) == "the party is on foot, without the gear for it"


def test_mining_takes_a_minute_for_each_full_measure_and_anything_else_a_minute_apiece():
    ore = Lot(FindKind.MINERALS, "Tin", 49)
    assert [finds.loading_minutes(ore, rulings) for rulings in (Rulings.TEXT, Rulings.EXAMPLE)] == [9, 4]
    assert finds.loading_minutes(Lot(FindKind.LIFEFORMS, "Vacuum Slug", 3, 20), Rulings.TEXT) == 3


def test_a_gms_minerals_add_to_the_standard_values():
    rows = [
        {"low": 0, "high": 49, "mineral": "Gold", "value": 7},
        {"low": 50, "high": 99, "mineral": "Ice", "value": 1},
    ]
    values = finds.mineral_values(Tables([book.RARE_MINERALS.filled(list(enumerate(rows)))]))
    assert [values[name] for name in ("Gold", "Ice", "Iron", "Endurium")] == [7, 1, 60, 500]


def test_minerals_and_curios_have_listed_values_each_in_their_own_table():
    def values(name):
        kinds = (FindKind.MINERALS, FindKind.CURIO, FindKind.LIFEFORMS)
        return [finds.listed_value(Tables(), Lot(kind, name, 1)) for kind in kinds]

    assert values("Gold") == [380, None, None]
    assert values("Golden Globe") == [None, 900, None]
