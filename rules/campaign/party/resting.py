"""Walkers' camps, and what they add to a trip's time."""

from rules.campaign import Play
from rules.campaign.party import time_passing
from rules.campaign.party.state import Party
from rules.core import HOUR, duration
from rules.systems.starflight.trip import Trip

MARCH_MINUTES = 8 * HOUR
CAMP_MINUTES = 16 * HOUR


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
