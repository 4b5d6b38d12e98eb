"""Each expected profile is worked by hand from Cepheus Engine's chapter on worlds."""

from random import Random

import pytest

from rules.systems.traveller.world_generation import has_a_system, roll_system


class Throws(Random):
    """Gives these totals in turn. One in a list is a single die, and any other is two."""

    def __init__(self, *totals):
        super().__init__()
        self.faces = []
        for total in totals:
            self.faces += total if isinstance(total, list) else [total // 2, total - total // 2]

    def random(self):
        return (self.faces.pop(0) - 0.5) / 6


def rolled(*totals):
    """From the size to the tech level. Every later throw is a 2."""
    return roll_system(Throws(*totals, 2, 2, 2, 2)).uwp.code


@pytest.mark.parametrize(
    ("throws", "code"),
    [
        # Size, atmosphere, hydrographics, population, starport, government, law, tech level.
        ((10, 5, 6, 7, 7, 7, 7, [3]), "C867888-5"),
        ((10, 4, 4, 7, 7, 8, 7, [1]), "D855677-3"),
        ((10, 7, 8, 10, 9, 3, 8, [1]), "A889956-A"),
        ((10, 5, 12, 12, 7, 10, 12, [1]), "B86AADJ-7"),
        ((10, 5, 6, 9, 2, 11, 2, [6]), "D867AE9-6"),
        ((7, 6, 3, 4, 7, 7, 2, [1]), "X541220-5"),
        ((9, 7, 3, 6, 7, 3, [1]), "E773400-5"),
        ((10, 8, 3, 7, 7, 9, 7, [6]), "D894577-9"),
        ((6, 6, 7, 3, 9, 7, 7, [5]), "E434111-8"),
        ((5, 5, 12, 5, 11, 8, 7, [6]), "C314344-B"),
        ((4, 7, 5, 8, 12, 7, 7, [6]), "C220333-C"),
        ((4, 8, 5, 8, 11, 8, 7, [1]), "B230566-9"),
        ((3, 7, 12, 7, 7, 7, [4]), "C110777-C"),
        ((2, 9, 7, 7, 7, [5]), "E000444-A"),
        ((10, 9, 7, 9, 7, 8, 7, [6]), "D8A4566-8"),
        ((10, 10, 7, 4, 9), "X8B4000-0"),
        ((10, 11, 7, 10, 7, 7, 7, [1]), "D8C4666-7"),
        ((10, 12, 7, 10, 7, 7, 7, [1]), "D8D8666-2"),
        ((12, 10, 7, 10, 7, 7, 7, [1]), "DADA666-7"),
        ((12, 11, 7, 10, 7, 7, 7, [1]), "DAE8666-2"),
        ((12, 11, 9, 10, 7, 7, 7, [1]), "DAEA666-7"),
        ((12, 12, 7, 10, 2, 7, 7, [1]), "XAFA666-4"),
        ((7, 7, 2, 7, 2, 7, 7, [1]), "X550666-4"),
        ((7, 7, 2, 6, 2, 8, 7, [1]), "X550566-0"),
        ((7, 7, 3, 7, 9, 7, 7, [1]), "C551666-3"),
        ((7, 7, 2, 7, 9, 7, 7, [2]), "C550666-5"),
        ((8, 7, 11, 4, 12, 7, 7, [1]), "B66A555-9"),
        ((10, 5, 6, 6, 2, 2, 2, [6]), "X867720-2"),
    ],
)
def test_a_profile_follows_the_books_throws_and_modifiers(throws, code):
    assert rolled(*throws) == code


@pytest.mark.parametrize(("throws", "count"), [((4,), 0), ((5, [1]), 1), ((5, [3]), 1), ((5, [4]), 2), ((12, [6]), 4)])
def test_gas_giants_are_there_on_5_and_number_a_die_less_two(throws, count):
    assert roll_system(Throws(10, 10, 7, 4, 9, *throws, 2)).gas_giants == count


@pytest.mark.parametrize(
    ("port_throw", "throws", "bases"),
    [
        (10, (8, 10), ("naval", "scout")),
        (10, (7, 9, 12), ()),
        (8, (8, 9, 12), ("naval", "scout")),
        (8, (7, 8, 12), ("pirate",)),
        (6, (8, 11), ("scout",)),
        (6, (7, 12), ("pirate",)),
        (4, (7, 2), ("scout",)),
        (4, (6, 2), ()),
        (2, (12,), ("pirate",)),
    ],
)
def test_bases_depend_on_the_port(port_throw, throws, bases):
    assert roll_system(Throws(10, 5, 6, 7, port_throw, 7, 7, [3], 2, *throws)).bases == bases


def test_half_of_the_hexes_have_a_world():
    assert [has_a_system(Throws([face])) for face in range(1, 7)] == [False] * 3 + [True] * 3
