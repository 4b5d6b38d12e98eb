from dataclasses import replace
from enum import auto

import pytest

from rules.core import Book, Origin, Refusal, Row, Span, Table, Tables, Term
from rules.systems.starflight import book as starflight


class Tide(Term):
    LOW = auto()
    VERY_HIGH = auto()


class Catch(Span):
    tide: Tide
    fish: int


class Depth(Row):
    metres: int
    tide: Tide


class Price(Row):
    bait: str
    price: int


CATCHES = Table("catches", "Catches", Origin.HOUSE, "", Catch, ("tide",), range(1, 7))
DEPTHS = Table("depths", "Depths", Origin.HOUSE, "", Depth, ("tide",))
PRICES = Table("prices", "Prices", Origin.HOUSE, "", Price, ("bait",))


def filled(table, *rows):
    return table.filled([(line, dict(zip(table.columns, row, strict=True))) for line, row in enumerate(rows, 2)])


def complaints(table, *rows):
    with pytest.raises(Refusal) as refusal:
        filled(table, *rows)
    heading, *lines = str(refusal.value).splitlines()
    assert heading == "The table was not changed."
    return lines


def test_the_columns_that_find_a_row_come_first():
    assert CATCHES.columns == ["tide", "low", "high", "fish"]


def test_each_face_of_each_group_finds_its_row():
    table = filled(CATCHES, ("low", 1, 2, 10), ("low", 3, 6, 20), ("Very High", 1, 6, 30))
    assert [table.index[Tide.LOW, face].fish for face in range(1, 7)] == [10, 10, 20, 20, 20, 20]
    assert table.index[Tide.VERY_HIGH, 1] == table.rows[2]


def test_a_table_has_1_to_500_rows():
    assert len(filled(PRICES, *((f"bait {number}", 1) for number in range(500))).rows) == 500
    for size in (0, 501):
        with pytest.raises(Refusal, match="1 to 500 rows"):
            filled(PRICES, *[("worm", 1)] * size)


def test_every_bad_cell_is_named_with_its_row_and_what_would_do():
    assert complaints(DEPTHS, ("", 1), ("very hihg", 1), ("slack", "deep")) == [
        "Row 2: tide is empty.",
        "Row 3: “very hihg” is not a known tide. Did you mean very high?",
        "Row 4: metres cannot be “deep”. Input should be a valid integer.",
        "Row 4: “slack” is not a known tide. Use low or very high.",
    ]


@pytest.mark.parametrize(("bad", "last"), [(10, "Row 11: price is empty."), (11, "…and 1 more.")])
def test_only_the_first_ten_complaints_are_spelled_out(bad, last):
    lines = complaints(PRICES, *[("worm", "")] * bad)
    assert (len(lines), lines[-1]) == (bad, last)


@pytest.mark.parametrize(("low", "high"), [(0, 6), (1, 7), (6, 1)])
def test_a_run_goes_upwards_between_two_faces_of_the_die(low, high):
    lines = complaints(CATCHES, ("low", low, high, 1), ("very high", 1, 6, 1))
    assert lines[0] == f"Row 2: {low} to {high} is not a range on these dice, which give 1 to 6."


def test_a_gap_is_placed_by_the_row_before_it_and_its_first_face():
    rows = [("low", 1, 1, 0), ("low", 2, 2, 0), ("low", 3, 3, 0), ("low", 6, 6, 0), ("very high", 3, 6, 0)]
    after, at_start = complaints(CATCHES, *rows)
    assert after == "There is a gap after row 4: no row covers a roll of 4 for “low”."
    assert at_start == "There is a gap at the start: no row covers a roll of 1 for “very high”."


def test_a_table_of_terms_needs_a_row_for_each():
    assert complaints(DEPTHS, ("low", 1)) == ["There is a gap: no row covers “very high”."]


def test_two_rows_whose_names_read_alike_overlap():
    assert complaints(PRICES, ("Lug-worm", 1), ("lug worm", 2)) == ["Row 3 overlaps row 2 at lug worm."]


def test_a_stored_row_takes_a_new_column_from_the_standard_row_of_its_first_face():
    standard = filled(CATCHES, ("very high", 1, 6, 30), ("low", 1, 2, 10), ("low", 3, 6, 20))
    runs = [("1", "1"), ("2", "3"), ("4", "6")]
    restored = standard.restored([{"tide": "Low", "low": low, "high": high} for low, high in runs])
    assert [row.fish for row in restored.rows] == [10, 10, 20, 30]


def test_a_gms_table_stands_in_for_the_standard_one_but_not_for_players_if_it_spoils():
    own_prices = replace(PRICES, origin=Origin.GM, spoils=True)
    own_depths = replace(DEPTHS, origin=Origin.GM)
    tables = Tables([own_prices, own_depths], [replace(CATCHES, origin=Origin.GM)])
    assert [tables[each] for each in (PRICES, DEPTHS, CATCHES)] == [own_prices, own_depths, CATCHES]
    assert list(tables.encounters) == ["catches"]
    shown = tables.for_players()
    assert [shown[each] for each in (PRICES, DEPTHS)] == [PRICES, own_depths]
    assert shown.encounters == {}


def test_a_book_is_named_for_its_folder_and_lists_the_tables_loaded_from_it():
    book = Book("rules.systems.starflight")
    units = book.table("unit_distance", starflight.Unit, ("kind",))
    assert book.name == "starflight"
    assert book.title.startswith("Starflight")
    assert "CC BY-NC-SA" in book.credit
    assert (book.rulings[0].topic, book.rulings[0].origin) == ("Checks", Origin.BOOK)
    assert book.tables == [units]
    assert (units.title, units.origin, units.spoils) == ("Unit distances", Origin.HOUSE, False)
    assert units.index["land",].km == 5
    assert Book("rules.systems.spike", "drills").name == "drills"
