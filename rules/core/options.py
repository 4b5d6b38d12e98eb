"""A figure that a user can set. Its bounds, default and meaning are declared once, for commands, state and manual."""

from dataclasses import dataclass, field, fields
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    name: str
    kind: Any
    meaning: str
    low: float | None = None
    high: float | None = None
    default: object = None


def option(default: T, meaning: str, low: float | None = None, high: float | None = None) -> T:
    """Declare a dataclass field that a command sets. The bounds also hold whenever it is stored."""
    return field(default=default, metadata={"description": meaning, "ge": low, "le": high})


def options_of(record: Any) -> dict[str, Option]:
    """The fields of a dataclass that were declared with `option`, by name."""
    found = {}
    hints = get_type_hints(record)
    for each in fields(record):
        hint = hints[each.name]
        said = each.metadata
        if said:
            kind = get_args(hint)[0] if get_origin(hint) in (Union, UnionType) else hint
            found[each.name] = Option(each.name, kind, said["description"], said["ge"], said["le"], each.default)
    return found
