"""What all choices have in common. A choice is a decision that the game is waiting for someone to make."""

from collections.abc import Collection
from enum import auto

from rules.core import Term, unmarked


def with_full_stop(text: str) -> str:
    """Return text as the end of a sentence. A GM's words, such as an answer, may already have their own stop."""
    return text if unmarked(text).endswith(tuple('.!?…"”')) else f"{text}."


class Owner(Term):
    """Who has to answer a choice."""

    CREW = auto()
    PILOT = auto()
    NAVIGATOR = auto()
    GM = auto()


class Blocks(Term):
    """What cannot move until a choice is made."""

    EVERYTHING = auto()
    PARTY = auto()  # the ship can still come to fetch the party
    SHIP = auto()
    NOTHING = auto()


class ChoiceSubject:
    """What a choice is about, such as a find or a fight. Each kind is a subclass, which holds its data and wording."""

    owner = Owner.GM
    blocks = Blocks.EVERYTHING
    ends_with_trip = False  # the choice is dropped if a GM stops the trip
    gm_topic = ""  # if set, a GM who has been left the choice has to rule on this instead
    gm_default = ""  # replaces `default` once the owner has left the choice to the GM

    @property
    def verb(self) -> str:
        """What the owner has to do, as in "waiting for the pilot to pick …"."""
        return "rule on"

    @property
    def topic(self) -> str:
        """The object of the verb, as in "waiting for the GM to rule on the critical hit"."""
        raise NotImplementedError

    @property
    def default(self) -> str:
        """A description of what happens at the deadline. It is empty if the choice has no default."""
        return ""

    @property
    def wants_everyone(self) -> bool:
        """Whether every owner is asked, as in a vote."""
        return False

    @property
    def answered_by(self) -> list[int]:
        """The ids of the users who have already answered, and so need no reminder."""
        return []

    def is_decided_among(self, present: Collection[int]) -> bool:
        """Return whether the answers so far settle the choice, given the users who are not away."""
        return False
