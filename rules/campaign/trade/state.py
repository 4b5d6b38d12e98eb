"""What the crew has sold lately, and what it has bought for good."""

from dataclasses import dataclass, field

from rules.core import Count, Large, Name


@dataclass(frozen=True, slots=True)
class Takings:
    """What one world's markets have paid for hauls."""

    since: Large  # on the clock
    amount: Large


@dataclass(slots=True)
class Dealings:
    takings: dict[Count, Takings] = field(default_factory=dict)  # by world
    refits: dict[Name, Count] = field(default_factory=dict)  # by figure: how much has been added, for undo to take off
