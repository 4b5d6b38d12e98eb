"""Separating play from set-up, so that undo can take back either one and keep the other."""

from rules.campaign import State
from rules.campaign.features import FEATURES, drop_departed
from rules.core.halves import recombine


def with_setup(played: State, setup: State) -> State:
    """Return a state with the play of `played` and the set-up (crew, fittings, settings and so on) of `setup`."""
    played = played.copy()
    setup = setup.copy()
    state = recombine(played, setup)
    for feature in FEATURES.values():
        if feature.after_undo:
            feature.after_undo(state, played, setup)
    drop_departed(state)
    return state


def changes_play(before: State, after: State) -> bool:
    """Return whether a move changed anything besides the set-up."""
    if (before.public.beat, before.public.clock) != (after.public.beat, after.public.clock):
        return True  # true of most moves, and quicker to check
    return with_setup(played=before, setup=after) != after


def changes_setup(before: State, after: State) -> bool:
    """Return whether a move changed the set-up."""
    return with_setup(played=before, setup=after) != before
