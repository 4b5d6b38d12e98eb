"""Hex grids as Traveller draws them: columns from 1, with even columns half a hex lower."""

import math
import re
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field

from rules.core.refusal import Refusal
from rules.core.text import quoted

_COLUMN_STEP = math.sqrt(3) / 2


@dataclass(frozen=True, slots=True, order=True)
class Hex:
    column: Annotated[int, Field(ge=-999, le=999)]
    row: Annotated[int, Field(ge=-999, le=999)]
    label_from: Annotated[int, Field(ge=0, le=1)] = 1  # Sectors Without Number labels its first hex 0000

    def __str__(self) -> str:
        return f"{self.column - 1 + self.label_from:02}{self.row - 1 + self.label_from:02}"

    @classmethod
    def read(cls, typed: str) -> Self:
        """A hex from its typed label."""
        # Spreadsheets drop the leading zero of 0101.
        if not (label := re.fullmatch(r"([0-9]{1,2})[ .,/-]?([0-9]{2})", typed.strip())):
            raise Refusal(f"{quoted(typed)} is not a hex. Write column then row, like `0304`.")
        return cls(int(label[1]), int(label[2]))

    @property
    def has_zero(self) -> bool:
        """Whether its label has a column or row 00, as only a map numbered from 0000 does."""
        return min(self.column, self.row) + self.label_from == 1

    def numbered_from(self, first: int) -> "Hex":
        """The hex with the same label on a map whose first column and row have this number."""
        return Hex(self.column + self.label_from - first, self.row + self.label_from - first, first)

    def distance(self, other: "Hex") -> int:
        """The number of hexes to another."""
        across = other.column - self.column
        down = other.row - (other.column + 1) // 2 - self.row + (self.column + 1) // 2
        return max(abs(across), abs(down), abs(across + down))

    def within(self, reach: int) -> list["Hex"]:
        """Every hex within reach."""
        steps = range(-reach, reach + 1)
        square = (Hex(self.column + across, self.row + down, self.label_from) for across in steps for down in steps)
        return [hex_ for hex_ in square if self.distance(hex_) <= reach]

    @property
    def centre(self) -> tuple[float, float]:
        """Across and down the page, where neighbouring centres are 1 apart."""
        return self.column * _COLUMN_STEP, self.row + (0 if self.column % 2 else 0.5)

    @classmethod
    def at(cls, across: float, down: float) -> "Hex":
        near = cls(round(across / _COLUMN_STEP), round(down)).within(1)
        return min(near, key=lambda hex_: math.dist(hex_.centre, (across, down)))
