from random import Random

import pytest

from rules.core import PERCENTILE, Dice, Die, Face, Refusal, Roll, chance_on_2d6, d, dice

PAIR = Roll("pair", d(6), 2)
HUNDRED = Roll("hundred", PERCENTILE)


class Sweep(Random):
    """Goes from 0 to 1 in so many even steps."""

    def __init__(self, steps):
        self.shares = ((step + 0.5) / steps for step in range(steps))

    def random(self):
        return next(self.shares)


def staged(roll, *values):
    return [Face(roll.name, value, True) for value in values]


@pytest.mark.parametrize(("die", "faces"), [(d(6), range(1, 7)), (PERCENTILE, range(100)), (Die(3, 5), range(3, 6))])
def test_every_face_of_a_die_is_as_likely_as_the_next(die, faces):
    throw = Dice(Sweep(len(faces))).throw(PAIR, die, len(faces))
    assert throw.faces == list(faces)
    assert throw.total == sum(faces)
    assert not throw.staged


def test_queued_faces_fall_first_in_order_and_only_for_their_own_roll():
    cup = Dice(Sweep(1), staged(PAIR, 6, 1, 2) + staged(HUNDRED, 7))
    assert cup.throw(PAIR) == (PAIR, [6, 1], 7, True)
    assert cup.is_queued(PAIR)
    assert cup.throw(PAIR) == (PAIR, [2, 4], 6, True)
    assert not cup.is_queued(PAIR)
    assert cup.queued == staged(HUNDRED, 7)
    assert cup.rolled_faces == [*staged(PAIR, 6, 1, 2), Face("pair", 4, False)]
    assert cup.misfits == []


@pytest.mark.parametrize("face", [0, 7])
def test_a_queued_face_that_the_die_lacks_is_set_aside_for_chance(face):
    cup = Dice(Sweep(1), staged(PAIR, face))
    assert cup.throw(PAIR, count=1).faces == [4]
    assert cup.misfits == staged(PAIR, face)
    assert cup.queued == []


def test_a_percentile_reads_as_two_digits_and_other_dice_as_a_sum():
    cup = Dice(Random(0), staged(PAIR, 6, 1) + staged(HUNDRED, 7))
    assert str(cup.throw(HUNDRED)) == "07"
    assert str(cup.throw(PAIR)) == "6 + 1"


@pytest.mark.parametrize(
    ("typed", "values"),
    [("1 6", [1, 6]), (" 2+3; 4,5 ", [2, 3, 4, 5]), (" None ", []), ("clear", []), ("3 " * 200, [3] * 200)],
    ids=["spaces", "other separators", "none", "clear", "the longest"],
)
def test_a_gm_types_faces_with_any_separator(typed, values):
    assert dice.stage(PAIR, typed) == staged(PAIR, *values)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        (" , ", "Give 1 to 200 faces, such as `faces:6 6`"),
        pytest.param("3 " * 201, "Give 1 to 200 faces", id="too many"),
        ("1 7", "`pair` read 1 to 6, so “7” cannot come up"),
        ("0 1", "“0” cannot come up"),
        ("six 1", "“six” cannot come up"),
        ("1 2 3", "`pair` roll uses 2 dice"),
    ],
)
def test_faces_that_could_not_fall_are_refused(typed, why):
    with pytest.raises(Refusal, match=why):
        dice.stage(PAIR, typed)


def test_a_listed_queue_can_be_typed_back():
    assert dice.stage(HUNDRED, dice.listed(staged(HUNDRED, 0, 99))) == staged(HUNDRED, 0, 99)
    assert dice.stage(HUNDRED, dice.listed(staged(HUNDRED, 5))) == staged(HUNDRED, 5)


def test_two_undone_moves_replay_in_order_and_redo_takes_back_only_its_own_dice():
    own = staged(PAIR, 5, 5)
    earlier = [Face("pair", 1, False), Face("pair", 2, False)]
    later = [Face("pair", 3, False), Face("pair", 4, True)]
    once = dice.put_back(later, own)
    twice = dice.put_back(earlier, once)
    assert [face.value for face in twice] == [1, 2, 3, 4, 5, 5]
    assert [face.again for face in twice] == [True] * 4 + [False] * 2
    assert dice.take_again(earlier, twice) == once
    assert dice.take_again(later, once) == own
    assert dice.take_again(later, own) == own


def test_the_chance_of_each_total_or_more_on_two_dice():
    ways = [36, 36, 35, 33, 30, 26, 21, 15, 10, 6, 3, 1, 0]
    assert [chance_on_2d6(total) for total in range(1, 14)] == [each / 36 for each in ways]
