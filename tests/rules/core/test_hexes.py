import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core import Hex, Refusal

hexes = st.builds(Hex, st.integers(1, 32), st.integers(1, 40))


def test_a_label_is_column_then_row_even_without_its_leading_zero():
    assert {Hex.read(typed) for typed in ("0304", "304", " 03.04 ", "3-04")} == {Hex(3, 4)}
    assert str(Hex(3, 12)) == "0312"


@pytest.mark.parametrize("typed", ["34", "03045", "north"])
def test_what_is_not_a_label_is_refused(typed):
    with pytest.raises(Refusal, match="is not a hex"):
        Hex.read(typed)


def test_a_map_numbered_from_0000_keeps_its_labels_and_starts_at_the_first_column():
    renumbered = Hex.read("0003").numbered_from(0)
    assert renumbered == Hex(1, 4, 0)
    assert str(renumbered) == "0003"
    assert renumbered.numbered_from(0) == renumbered
    assert renumbered.numbered_from(1) == Hex.read("0003")
    assert {each.label_from for each in renumbered.within(1)} == {0}


@pytest.mark.parametrize("first", [0, 1])
def test_a_label_has_a_zero_if_its_column_or_its_row_is_00(first):
    labels = ("0000", "0005", "0500", "0101", "1010")
    assert [Hex.read(label).numbered_from(first).has_zero for label in labels] == [True, True, True, False, False]


@pytest.mark.parametrize("middle", [Hex(4, 7), Hex(5, 7)], ids=str)
def test_each_ring_round_a_hex_has_six_more_than_the_last(middle):
    assert [len(middle.within(reach)) for reach in range(4)] == [1, 7, 19, 37]
    apart = sorted(math.dist(middle.centre, each.centre) for each in middle.within(1))
    assert apart == pytest.approx([0, 1, 1, 1, 1, 1, 1])


@pytest.mark.parametrize("middle", [Hex(20, 7), Hex(21, 7)], ids=str)
def test_a_point_just_short_of_a_corner_is_in_the_hex(middle):
    across, down = middle.centre
    for sixth in range(6):
        angle = math.radians(60 * sixth)
        assert Hex.at(across + 0.55 * math.cos(angle), down + 0.55 * math.sin(angle)) == middle


def test_even_columns_sit_half_a_hex_lower():
    assert {str(each) for each in Hex(2, 2).within(1)} == {"0202", "0201", "0203", "0102", "0103", "0302", "0303"}
    assert {str(each) for each in Hex(3, 2).within(1)} == {"0302", "0301", "0303", "0201", "0202", "0401", "0402"}


@given(hexes, hexes)
def test_hex_distance_is_the_number_of_steps(a, b):
    assert Hex.at(*a.centre) == a
    assert a == b or min(step.distance(b) for step in a.within(1)) == a.distance(b) - 1
