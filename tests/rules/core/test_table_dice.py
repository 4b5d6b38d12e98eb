from itertools import product

import pytest

from rules.core import Refusal
from rules.core.table_dice import TableDice


@pytest.mark.parametrize(
    ("heading", "name", "low", "high"),
    [
        ("1D", "d6", 1, 6),
        ("2D+DM", "2D", 2, 12),
        ("Roll (3d6)", "3D", 3, 18),
        ("D10", "d10", 1, 10),
        ("2d10", "2d10", 2, 20),
        ("1d20 roll", "d20", 1, 20),
        ("D66", "d66", 11, 66),
        ("d%", "d100", 1, 100),
        ("d00", "d100", 1, 100),
        ("1d16 − 1", "d16, counted from 0", 0, 15),
    ],
)
def test_dice_are_told_alike_from_a_heading_and_from_their_results(heading, name, low, high):
    dice = TableDice.named_in(heading)
    assert str(dice) == name and dice == TableDice.spanning(low, high)
    throws = product(range(dice.die.low, dice.die.high + 1), repeat=dice.count)
    assert sorted({dice.result(throw) for throw in throws}) == list(dice.faces)
    assert (dice.faces[0], dice.faces[-1]) == (low, high)


def test_d66_is_tens_then_units():
    assert TableDice.spanning(11, 66).result([2, 5]) == 25
    assert str(TableDice.spanning(1, 66)) == "one 66-sided die"


@pytest.mark.parametrize("heading", ["Roll", "Die roll", "D", "Dice", "2nd roll", "1d6+1d6", "10*1d6 + 1D6"])
def test_a_heading_may_name_no_dice(heading):
    assert TableDice.named_in(heading) is None


@pytest.mark.parametrize("heading", ["2d8", "2d6-2", "1d6+2", "0d6", "d0", "d5000", "11d6", "2d66", "1d6-3"])
def test_dice_that_the_rows_could_not_tell_are_refused(heading):
    with pytest.raises(Refusal, match="I cannot roll a table on"):
        TableDice.named_in(heading)
