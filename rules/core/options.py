"""A figure that a user can set. Its bounds, default and meaning are declared once, for commands, state and manual."""

from dataclasses import dataclass, field, fields
from types import UnionType
from typing import Any, TypeVar, Union, get_args, get_origin, get_type_hints

from rules.core.quantities import NUMBER, Quantity

T = TypeVar("T")


@dataclass(frozen=True)
class Option:
    name: str
    kind: Any
    meaning: str
    low: float | None = None
    high: float | None = None
    default: object = None
    quantity: Quantity | None = None  # for a figure that may be written with a unit

    def read(self, typed: str, currency: str = "") -> float:
        """A figure for this option, as it was typed or found in a cell."""
        assert self.low is not None and self.high is not None
        quantity = (self.quantity or NUMBER).in_currency(currency)
        read = quantity.read_whole if self.kind is int else quantity.read
        return read(typed, f"`{self.name}`", self.low, self.high)


def option(
    default: T, meaning: str, low: float | None = None, high: float | None = None, quantity: Quantity | None = None
) -> T:
    """Declare a dataclass field that a command sets. The bounds also hold whenever it is stored."""
    return field(default=default, metadata={"description": meaning, "ge": low, "le": high, "quantity": quantity})


def options_of(record: Any) -> dict[str, Option]:
    """The fields of a dataclass that were declared with `option`, by name."""
    found = {}
    hints = get_type_hints(record)
    for each in fields(record):
        hint = hints[each.name]
        said = each.metadata
        if said:
            kind = get_args(hint)[0] if get_origin(hint) in (Union, UnionType) else hint
            name = each.name.removesuffix("_")  # as in `from_`, whose name Python keeps for itself
            found[name] = Option(
                name, kind, said["description"], said["ge"], said["le"], each.default, said["quantity"]
            )
    return found
