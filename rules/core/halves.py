"""A game has two halves, which undo takes back apart: how it is set up, and the play that has happened.

Each field of the state says in its type which half it belongs to. A field that does not say is an error.
"""

from dataclasses import fields, replace
from enum import Enum, auto
from functools import cache
from typing import Annotated, Any, TypeVar, get_type_hints

T = TypeVar("T")


class Half(Enum):
    SETUP = auto()
    PLAY = auto()
    BOTH = auto()


Setup = Annotated[T, Half.SETUP]
InPlay = Annotated[T, Half.PLAY]
Mixed = Annotated[T, Half.BOTH]  # a record whose own fields say


@cache
def halves_of(record: Any) -> dict[str, Half]:
    """The half that each field of a dataclass belongs to."""
    hints = get_type_hints(record, include_extras=True)
    halves = {}
    for field in fields(record):
        declared = [each for each in getattr(hints[field.name], "__metadata__", ()) if isinstance(each, Half)]
        if not declared:
            raise TypeError(f"{record.__name__}.{field.name} has to be declared Setup, InPlay or Mixed")
        halves[field.name] = declared[0]
    return halves


def recombine(played: T, setup: T) -> T:
    """A record with the play of one and the set-up of another."""
    record: Any = played
    kept = {}
    for name, half in halves_of(record.__class__).items():
        if half is Half.SETUP:
            kept[name] = getattr(setup, name)
        elif half is Half.BOTH:
            kept[name] = recombine(getattr(played, name), getattr(setup, name))
    combined: T = replace(record, **kept)
    return combined
