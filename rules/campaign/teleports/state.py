"""The stored state of a teleport that has gone badly wrong."""

from dataclasses import dataclass
from typing import Literal

from rules.campaign.choice import ChoiceSubject
from rules.systems.starflight.grid import Point
from rules.systems.starflight.teleport import Teleporter


@dataclass(frozen=True, slots=True)
class TeleportDisaster(ChoiceSubject):
    """The GM's choice of what a critical failure of a teleport does."""

    teleporter: Teleporter
    to: Point | None  # where the party was going, or None for the ship in orbit
    kind: Literal["disaster"] = "disaster"

    topic = "the teleport disaster"
    default = "the teleport fails harmlessly"  # describes what happens at the deadline
