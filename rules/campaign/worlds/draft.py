"""A world as a file gives it, before it is merged into a campaign."""

from dataclasses import dataclass
from typing import Any

from rules.core import Hex
from rules.systems.traveller.uwp import Uwp


@dataclass(slots=True)
class Draft:
    where: str
    name: str
    figures: dict[str, Any]
    hex: Hex | None = None
    sector: str = ""
    hidden: bool | None = None
    source_id: str = ""
    notes: str = ""
    description: str = ""
    withheld: str = ""  # where the file does not say which figures are secret: a token for it
    is_main: bool = False  # it is from a sector file, which has one world to a hex

    @property
    def is_nameless(self) -> bool:
        return self.name == f"Hex {self.hex}"

    @property
    def uwp(self) -> str:
        """Its UWP, if enough of that is known to tell it from another world."""
        return telling(self.figures.get("uwp"))


def telling(uwp: Uwp | None) -> str:
    """A UWP's code, or nothing if it has unknown digits."""
    return uwp.code if uwp and "?" not in uwp.code and "XX" not in uwp.code else ""
