"""Time that the party spends standing still: waiting and camping."""

from rules.campaign import Play
from rules.campaign.party import time_passing
from rules.campaign.party.checks import require_standing
from rules.campaign.ship.state import InJump
from rules.core import HOUR, NotNow, Refusal, clock, duration

MARCH_MINUTES, CAMP_MINUTES = 8 * HOUR, 16 * HOUR


def wait(play: Play, minutes: int) -> None:
    """Let game time pass."""
    play.require_advance()
    play.move_on(require_standing)
    if minutes < 1:
        raise Refusal("Wait at least a minute, like `/wait hours:0.5`.")
    if isinstance(jump := play.ship.berth, InJump) and minutes > (left := jump.minutes - jump.waited):
        raise NotNow(f"The jump has only {duration(left)} to go. `/jump arrive` passes all of it.")
    time_passing.advance(play, minutes)
    play.party.sighting = None
    play.report(f"The party waits {duration(minutes)}. It is now {clock(play.public.clock)}.")


def camp_if_weary(play: Play) -> None:
    """Camp after a full day's march."""
    if play.party.marched_minutes >= MARCH_MINUTES:
        play.party.marched_minutes = 0
        time_passing.advance(play, CAMP_MINUTES)
        play.party.still_since = play.public.clock
        play.report(f"After eight hours on the march, the party camps for {duration(CAMP_MINUTES)}.")
