"""Passing game time, and working out how much of it a trip needs. Walkers have to camp after each day's march."""

from dataclasses import replace

from rules.campaign import Play, PublicState
from rules.campaign.crew import health
from rules.campaign.party import supplies
from rules.campaign.party.checks import require_trip
from rules.campaign.party.state import Party
from rules.campaign.ship.state import InJump
from rules.core import DAY, HOUR, Tables, duration
from rules.systems.starflight.grid import distance_km
from rules.systems.starflight.trip import Trip, fuel_an_hour

MARCH_MINUTES = 8 * HOUR
CAMP_MINUTES = 16 * HOUR


def advance(play: Play, minutes: int) -> None:
    """Move the game clock on. All time passes through here, so that wounds always heal and supplies run down."""
    play.public.clock += minutes
    if isinstance(jump := play.ship.berth, InJump):  # `berth` is where the ship is.
        play.ship.berth = replace(jump, waited=min(jump.minutes, jump.waited + minutes))
    health.heal(play, minutes)
    supplies.consume(play, minutes)


def delay(play: Play, minutes: int) -> None:
    """Make the party lose time: lengthen its trip if it is on one, and otherwise advance the clock."""
    if trip := play.party.trip:
        trip.delay(minutes)
        play.party.at = trip.route.point_at(trip.done)  # `done` is the share of the route covered.
    else:
        advance(play, max(0, minutes))


def camp_if_due(play: Play) -> None:
    if play.party.marched_minutes >= MARCH_MINUTES:
        play.party.marched_minutes = 0
        if play.party.trip:
            play.party.trip.camps += 1
        advance(play, CAMP_MINUTES)
        play.party.still_since = play.public.clock
        play.narrate(f"After eight hours on the march, the party camps for {duration(CAMP_MINUTES)}.")


def minutes_to_go(party: Party) -> int:
    """Return the game time that the current trip should still take, including camps."""
    travel_minutes = party.trip.minutes_left if party.trip else 0
    if party.ride or not travel_minutes:
        return travel_minutes
    camps = (party.marched_minutes + travel_minutes - 1) // MARCH_MINUTES  # There is no camp on arrival.
    return travel_minutes + camps * CAMP_MINUTES


def elapsed(trip: Trip) -> int:
    """Return the game minutes that a trip has taken so far, including camps."""
    return trip.minutes_spent + trip.camps * CAMP_MINUTES


def _has_fuel_and_supplies(public: PublicState, tables: Tables, extra_minutes: float) -> bool:
    """Return whether fuel and supplies would last for the trip plus `extra_minutes`, if conditions do not change."""
    party = public.party
    trip = require_trip(public)
    minutes = trip.minutes_left + extra_minutes
    if party.ride:
        fuel_per_hour = fuel_an_hour(tables, party.ride, trip.mean_speed(trip.done, 1), *party.conditions)
        if fuel_per_hour * minutes / HOUR > party.ride.fuel_aboard:
            return False
    minutes_with_camps = minutes * minutes_to_go(party) / max(1, trip.minutes_left)
    return not party.supplies or minutes_with_camps + party.supplies.minutes_used <= party.supplies.days * DAY


def is_trip_in_doubt(public: PublicState, tables: Tables) -> bool:
    """Return whether the current trip will probably not reach its end."""
    return require_trip(public).is_doubtful or not _has_fuel_and_supplies(public, tables, 0)


def can_spare_time(public: PublicState, tables: Tables, minutes: int) -> bool:
    """Return whether the party could lose this many minutes, and still finish its trip and get back to the ship."""
    trip = public.party.trip
    if trip is None or not minutes:
        return True
    ship_at = public.ship.at
    km_back = distance_km(trip.route.end, ship_at, public.require_world().survey.gravity) if ship_at else 0
    return _has_fuel_and_supplies(public, tables, minutes + km_back / trip.mean_speed(0, 1) * HOUR)
