"""How a jump will end, and the choices that it can bring."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from rules.core.bounds import Count, Line
from rules.systems.navigate.starfall import Starrise


@dataclass(frozen=True, slots=True)
class Mishaps:
    count: Annotated[int, Field(ge=2, le=3)]
    kind: Literal["mishaps"] = "mishaps"


@dataclass(frozen=True, slots=True)
class Misjump:
    kind: Literal["misjump"] = "misjump"


@dataclass(slots=True)
class Landfall:
    """How the jump under way will end."""

    world_id: Count
    starrise: Starrise | None  # None until the GM rules
    route: tuple[Count, Count] | None = None
    story: Line = ""
