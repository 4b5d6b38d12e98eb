"""What the crew has sold lately, and what it has bought for good."""

from dataclasses import dataclass, field
from typing import Annotated

from pydantic import Field

from rules.core import Count, Large, Name


@dataclass(frozen=True, slots=True)
class Takings:
    """What one world's markets have paid for hauls."""

    since: Large  # on the clock
    amount: Large


@dataclass(frozen=True, slots=True)
class Gain:
    """A figure that outfitting has raised, kept so that undo can lower it again."""

    figure: Name
    was: Annotated[int, Field(ge=-100, le=1_000_000)]
    now: Annotated[int, Field(ge=-100, le=1_000_000)]


@dataclass(slots=True)
class Dealings:
    takings: dict[Count, Takings] = field(default_factory=dict)  # by world
    refits: list[Gain] = field(default_factory=list)
