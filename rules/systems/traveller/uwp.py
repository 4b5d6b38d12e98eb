"""The Universal World Profile."""

import re
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field

from rules.core import Refusal, plain_dashes, quoted

DIGITS = "0123456789ABCDEFGHJKLMNPQRSTUVWXYZ"
STARPORTS = "ABCDEFGHXY"
_PLACES = {"size": 1, "atmosphere": 2, "hydrographics": 3, "population": 4, "law level": 6, "tech level": 8}
_PATTERN = rf"^[{STARPORTS}?][{DIGITS}?]{{6}}-[{DIGITS}?]$"
GRAVITY_BY_SIZE = (0.05, 0.12, 0.24, 0.38, 0.5, 0.63, 0.84, 0.88, 1.0, 1.12, 1.25, 1.38, 1.5, 1.63, 1.75, 1.88)

_VACUUM = "The air aboard rushes out, so everyone needs a vacc suit until the hole is patched."
_TAINTED = "Tainted air seeps in, so everyone needs a filter mask."
_HARMLESS = "The air outside is breathable, but the ship will not hold pressure in space."
# Each atmosphere's name, and what a hole in the hull means in it.
ATMOSPHERES = (
    ("no", _VACUUM),
    ("trace", _VACUUM),
    ("very thin, tainted", "The air aboard grows thin and tainted, so everyone needs a respirator and a filter."),
    ("very thin", "The air aboard grows too thin to breathe without a respirator."),
    ("thin, tainted", _TAINTED),
    ("thin", _HARMLESS),
    ("standard", _HARMLESS),
    ("standard, tainted", _TAINTED),
    ("dense", _HARMLESS),
    ("dense, tainted", _TAINTED),
    ("exotic", "Unbreathable gas gets in, so everyone needs an oxygen supply."),
    ("corrosive", "Corrosive gas gets in and eats at whatever it touches, so everyone needs a protective suit."),
    ("insidious", "Corrosive gas gets in, of a kind that will eat through even a protective suit within hours."),
    ("dense, high", "The air outside is breathable only at altitude, and crushing lower down."),
    ("thin, low", "The air outside is breathable only in the lowlands."),
    ("unusual", "The GM decides what gets in from outside."),
)


@dataclass(frozen=True, slots=True)
class Uwp:
    code: Annotated[str, Field(pattern=_PATTERN)]

    def __str__(self) -> str:
        return self.code

    @classmethod
    def read(cls, typed: str) -> Self:
        """A typed profile, or a refusal."""
        bare = re.sub(r"[\s/.-]", "", plain_dashes(typed)).upper()
        code = f"{bare[:7]}-{bare[7:]}"
        if not re.fullmatch(_PATTERN, code):
            raise Refusal(
                f"{quoted(typed)} is not a UWP. It is a starport (A-H, X or Y), six digits and a tech level, like "
                "`A788899-C`. Digits skip I and O, and `?` is unknown."
            )
        return cls(code)

    @property
    def starport(self) -> str:
        return self.code[0]

    def digit(self, name: str) -> int | None:
        """One digit's value, or None where it is unknown."""
        letter = self.code[_PLACES[name]]
        return None if letter in "?X" else DIGITS.index(letter)

    def needed(self, name: str) -> int:
        """One digit's value, or a refusal where it is unknown."""
        digit = self.digit(name)
        if digit is None:
            raise self.unknown(name)
        return digit

    def unknown(self, name: str) -> Refusal:
        """The refusal for a digit that play needs and nobody has given."""
        return Refusal(
            f"This throw needs the world's {name}, which is unknown in {self}. A GM gives it with `/world set uwp:`."
        )

    @property
    def breach(self) -> str:
        """A sentence on what a hole in a ship's hull means in this atmosphere."""
        digit = self.digit("atmosphere")
        return ATMOSPHERES[-1 if digit is None else min(digit, len(ATMOSPHERES) - 1)][1]
