"""The digits of a number, with the marks that people in any country put among them."""

import re
from fractions import Fraction

from rules.core.refusal import Refusal
from rules.core.text import quoted

NUMERAL = r"[.,]?[0-9](?:[0-9.,'’ ]*[0-9])?\.?(?:e[+-]?[0-9]{1,2})?"
_PLAIN = re.compile(r"[0-9]*[.,]?[0-9]*(?:e.+)?")
_GROUPED = re.compile(r"([1-9][0-9]{0,2}([.,'’ ])[0-9]{3}(?:\2[0-9]{3})*)(?:(?!\2)[.,]([0-9]*))?")


def value_of(numeral: str, *, can_be_thousands: bool, can_be_part: bool) -> Fraction | None:
    """What a numeral stands for, if anything. `1,250` and `1.250` depend on what it could be."""
    plain = Fraction(numeral.replace(",", ".")) if _PLAIN.fullmatch(numeral) else None
    groups = _GROUPED.fullmatch(numeral)
    if groups is None:
        return plain
    grouped = Fraction(f"{groups[1].replace(groups[2], '')}.{groups[3] or 0}")
    if plain is None:
        return grouped
    if not can_be_thousands:
        return plain
    if groups[2] == "," or not can_be_part:
        return grouped
    if numeral.endswith("0"):  # which a decimal has no need of
        raise Refusal(f"{quoted(numeral)} could be {float(plain):g} or {grouped}. Write it as one of those.")
    return plain
