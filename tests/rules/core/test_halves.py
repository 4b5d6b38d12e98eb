from dataclasses import dataclass
from typing import Annotated

import pytest

from rules.core.halves import InPlay, Mixed, Setup, recombine


@dataclass
class Tank:
    size: Setup[int]
    fuel: InPlay[int]


@dataclass
class Boat:
    name: Setup[str]
    tank: Mixed[Tank]


def test_each_field_comes_from_its_own_half_however_deep():
    assert recombine(Boat("old", Tank(4, 1)), Boat("new", Tank(8, 7))) == Boat("new", Tank(8, 1))


def test_a_fields_half_is_found_among_its_other_annotations():
    @dataclass
    class Sail:
        area: Setup[Annotated[int, "square metres"]]

    assert recombine(Sail(1), Sail(2)) == Sail(2)


def test_a_field_that_is_in_neither_half_is_an_error():
    @dataclass
    class Raft:
        logs: int

    with pytest.raises(TypeError, match=r"Raft\.logs"):
        recombine(Raft(1), Raft(2))
