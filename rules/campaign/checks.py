"""Checks on the public state. A button is offered only if those that would refuse its move all pass."""

from collections.abc import Callable, Sequence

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


def require_all(public: Public, checks: Sequence[Check], *, needs_party: bool) -> None:
    """Refuse while a choice is in the way, and then make each check."""
    require_no_choice(public)
    if needs_party:
        require_no_choice(public, Blocks.PARTY)
    for check in checks:
        check(public)


def can_move_on(public: Public, *checks: Check, needs_party: bool = True) -> bool:
    """Whether `Play.move_on` would pass these checks."""
    try:
        require_all(public, checks, needs_party=needs_party)
    except Refusal:
        return False
    return True
