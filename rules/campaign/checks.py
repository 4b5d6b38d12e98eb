"""What a move needs before it can be made. Its button is offered by the same `Needs` that would refuse it."""

from collections.abc import Callable

from rules.campaign.choice import Blocks, Owner
from rules.campaign.state import Public, tasks
from rules.core import NotNow, Refusal

Check = Callable[[Public], object]  # raises a Refusal that says what is wrong


def require_no_choice(public: Public, blocks: Blocks = Blocks.EVERYTHING) -> None:
    """Refuse while an open choice stands in the way."""
    if waiting := public.blocking(blocks):
        owner = waiting[0].owner
        wanted = tasks(choice for choice in waiting if choice.owner is owner)
        raise NotNow(f"First the {'GM' if owner is Owner.GM else owner} has to {wanted}.")


def passes(public: Public, check: Check) -> bool:
    """Whether a check has no objection."""
    try:
        check(public)
    except Refusal:
        return False
    return True


class Needs:
    """The checks of a move that carries the story forward, which any open choice in its way also refuses."""

    def __init__(self, *checks: Check, party: bool = True, clock: bool = False) -> None:
        self.checks = checks
        self.party = party  # false for what the ship can do while the party is held
        self.clock = clock  # it takes game time, which not everyone may spend

    def require(self, public: Public) -> None:
        """Refuse with the first thing that is wanting."""
        require_no_choice(public)
        if self.party:
            require_no_choice(public, Blocks.PARTY)
        for check in self.checks:
            check(public)

    def are_met(self, public: Public) -> bool:
        """Whether the move would be allowed."""
        return passes(public, self.require)


NO_CHOICE_OPEN = Needs()
