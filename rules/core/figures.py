"""Numbers as cards show them and as people type them."""

import re
from collections.abc import Iterable
from fractions import Fraction

from rules.core.refusal import Refusal
from rules.core.text import plain_dashes, quoted

HOUR = 60
DAY = 24 * HOUR
_UNITS = {"m": 1, "h": HOUR, "d": DAY}
_SPAN = r"(\d{1,6}(?:[.,]\d{1,6})?) ?(m(?:in(?:ute)?s?)?|h(?:(?:ou)?rs?)?|d(?:ays?)?) ?"


def exact(number: float) -> Fraction:
    """The decimal that was typed, rather than the nearest binary fraction."""
    return Fraction(repr(number))


def figure(number: float, places: int = 2) -> str:
    """A number with no needless decimals."""
    return f"{number:,.{places}f}".rstrip("0").rstrip(".")


def km(distance: float) -> str:
    """A distance in words."""
    return f"{figure(distance, 1 if distance >= 1 else 3)} km"


def volume(tenths: int) -> str:
    """Tenths of a m³ in words."""
    return f"{tenths / 10:,.1f} m³"


def percent(chance: float) -> str:
    """A chance, which reads 0% or 100% only when it is certain."""
    whole = round(chance * 100)
    return f"{min(max(whole, 1), 99) if 0 < chance < 1 else whole}%"


def duration(minutes: int) -> str:
    """Minutes as days, hours and minutes."""
    if minutes >= 2 * DAY:
        parts = (minutes // DAY, "d"), (minutes % DAY // HOUR, "h")
    else:
        parts = (minutes // HOUR, "h"), (minutes % HOUR, "min")
    return " ".join(f"{number} {unit}" for number, unit in parts if number) or "0 min"


def clock(minutes: int) -> str:
    """Game minutes as a day and a time."""
    return f"Day {minutes // DAY + 1}, {minutes % DAY // HOUR:02}:{minutes % HOUR:02}"


def day_of(minutes: int) -> int:
    """The game day that the clock is in, from 1."""
    return minutes // DAY + 1


def signed(number: int) -> str:
    """A term of a sum: `+ 3` or `− 4`."""
    return f"{'−' if number < 0 else '+'} {abs(number)}"


def terms(modifiers: Iterable[tuple[str, int]]) -> str:
    """The named terms of a sum that are not zero, each led by a space."""
    return "".join(f" {signed(number)} {name}" for name, number in modifiers if number)


def read_number(typed: str, example: str) -> float:
    """A small number, with a decimal point or comma and perhaps a unit."""
    found = re.fullmatch(r"\s*([+-]?(?:\d{1,9}(?:[.,]\d*)?|[.,]\d+))\s*[a-zA-Z%³/ ]{0,8}", plain_dashes(typed))
    if not found:
        raise Refusal(f"{quoted(typed)} is not a number. Write it like `{example}`.")
    return float(found[1].replace(",", "."))


def read_whole(typed: str, what: str, most: int) -> int:
    """A typed whole number, or a refusal that gives its range."""
    number = read_number(re.sub(r"(?<=\d),(?=\d{3}\b)", "", typed), "1")
    if not number.is_integer() or not 0 <= number <= most:
        raise Refusal(f"{what} must be a whole number from 0 to {most:,}.")
    return int(number)


def read_duration(typed: str) -> int:
    """Minutes in `8h`, `1 day` or `1h 30m`. A bare number is hours."""
    text = " ".join(typed.lower().split())
    text += "h" if re.fullmatch(r"[\d.,]+", text) else ""
    if not re.fullmatch(f"(?:{_SPAN})+", text):
        raise Refusal(f"{quoted(typed)} is not a length of time. Write it like `8h`, `90m` or `1d`.")
    return round(sum(float(number.replace(",", ".")) * _UNITS[unit[0]] for number, unit in re.findall(_SPAN, text)))
