from dataclasses import dataclass
from typing import Annotated

import pytest
from pydantic import Field, TypeAdapter, ValidationError

from rules.core import Option, option, options_of


@dataclass
class Kite:
    tails: int = option(2, "How many.", 1, 5)
    colour: str | None = option(None, "Its colour.")
    span: Annotated[float, Field(gt=0)] | None = option(None, "In metres.")
    ribbons: tuple[str, str] = option(("red", "blue"), "Left and right.")
    tangled: bool = False


def test_a_records_options_are_the_fields_declared_so_with_their_plain_kinds():
    assert options_of(Kite) == {
        "tails": Option("tails", int, "How many.", 1, 5, 2),
        "colour": Option("colour", str, "Its colour."),
        "span": Option("span", float, "In metres."),
        "ribbons": Option("ribbons", tuple[str, str], "Left and right.", default=("red", "blue")),
    }


def test_an_options_bounds_hold_when_it_is_stored():
    @dataclass
    class Reel:
        metres: int = option(2, "Of string.", 1, 5)

    stored = TypeAdapter(Reel)
    assert stored.validate_python({}) == Reel(2)
    for metres in (0, 6):
        with pytest.raises(ValidationError):
            stored.validate_python({"metres": metres})
