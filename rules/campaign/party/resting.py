"""Time that the party spends standing still: waiting and camping."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import Button, Play, Public, book, can_move_on
from rules.campaign.crew.state import Health
from rules.campaign.party import time_passing
from rules.campaign.party.checks import require_standing
from rules.campaign.party.state import Party
from rules.campaign.ship.state import InJump
from rules.core import DAY, HOUR, NotNow, Refusal, Tables, clock, duration
from rules.systems.starflight.trip import Trip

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
        if play.party.trip:
            play.party.trip.camps += 1
        time_passing.advance(play, CAMP_MINUTES)
        play.party.still_since = play.public.clock
        play.narrate(f"After eight hours on the march, the party camps for {duration(CAMP_MINUTES)}.")


def minutes_to_go(party: Party) -> int:
    """The game time that the trip under way should still take, with any camps."""
    left = party.trip.minutes_left if party.trip else 0
    if party.ride or not left:
        return left
    return left + (party.marched_minutes + left - 1) // MARCH_MINUTES * CAMP_MINUTES


def minutes_taken(trip: Trip) -> int:
    """The game time that a trip has taken, with any camps."""
    return trip.minutes_spent + trip.camps * CAMP_MINUTES


def buttons(public: Public, tables: Tables) -> Iterator[Button]:
    """Resting at the ship, for long enough that the wounded mend by a step."""
    is_wounded = any(member.health is not Health.FIT for member in public.away_team)
    if (
        is_wounded
        and public.with_ship
        and not isinstance(public.ship.berth, InJump)
        and can_move_on(public, require_standing)
    ):
        minutes = max(1, book.house(tables, book.Figure.HEALING_DAYS) * DAY)
        yield Button("rest", f"Rest and heal ({duration(minutes)})", partial(wait, minutes=minutes))
