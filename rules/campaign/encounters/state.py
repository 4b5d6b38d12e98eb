"""The stored state of finds, fights and meetings that are not yet settled."""

from dataclasses import dataclass
from typing import Literal

from rules.campaign.choice import ChoiceSubject, Owner
from rules.core import Count
from rules.systems.starflight.vehicle import Lot


@dataclass(frozen=True, slots=True)
class Find(ChoiceSubject):
    """The crew's choice to take or leave something that it has found."""

    lot: Lot
    kind: Literal["find"] = "find"

    owner = Owner.CREW
    ends_with_trip = True
    verb = "take or leave"  # `verb` and `topic` complete "waiting for the crew to …"

    @property
    def topic(self) -> str:
        return f"the {self.lot.noun}"

    @property
    def default(self) -> str:
        if self.lot.named:  # It is loot.
            return f"the party takes {self.topic}, if it fits"
        return f"the party leaves {self.topic} behind"


@dataclass(frozen=True, slots=True)
class Fight(ChoiceSubject):
    """A fight with dangerous creatures, whose result the GM has to give."""

    lot: Lot  # the creatures
    waits: bool = False  # wait for the GM with no default, as the `fights:gm` setting asks
    kind: Literal["fight"] = "fight"

    ends_with_trip = True

    @property
    def default(self) -> str:
        return "" if self.waits else f"the party spends an hour driving off the {self.lot.noun}"

    @property
    def topic(self) -> str:
        return f"the fight with the {self.lot.noun}"


@dataclass(frozen=True, slots=True)
class Meeting(ChoiceSubject):
    """A meeting with people, which lasts until the GM ends it or the crew avoids it."""

    sized_up: bool = False  # the crew has made its one check to learn about the strangers
    begun: bool = False  # the GM has begun to play it out, so only the GM can end it
    hailed: bool = False  # the crew has hailed them, and no adventure was there to play the meeting
    kind: Literal["meeting"] = "meeting"

    ends_with_trip = True
    verb = "play out"

    @property
    def topic(self) -> str:
        return "the meeting with the strangers" + ("" if self.begun else " (unless the crew steers clear)")

    @property
    def default(self) -> str:
        return "" if self.begun else "the strangers pass by at a distance"


MAX_CAPTURES = 8


@dataclass(frozen=True, slots=True)
class Capture:
    """A capture of dangerous creatures, whose result the GM can still amend."""

    turn: Count  # the campaign's turn when it happened
    hour: Count  # of the trip, or 0 if there was none
    lot: Lot  # the whole herd
    loaded: Count  # how many of the herd were captured
