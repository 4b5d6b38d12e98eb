"""Time that the party loses, and damage that it takes."""

from rules.campaign import Play
from rules.campaign.party import time_passing


def delay(play: Play, minutes: int) -> None:
    """Spend time: on the trip if there is one, and otherwise on the clock."""
    if trip := play.party.trip:
        trip.delay(minutes)
        play.party.at = trip.route.point_at(trip.done)
    else:
        time_passing.advance(play, max(0, minutes))


def harm(play: Play, damage: int) -> None:
    """Damage the vehicle. It is vehicle-scale, so for walkers it is only reported to the GM."""
    if ride := play.party.ride:
        ride.hurt(damage)
        if play.party.last_trip:
            play.party.last_trip.hour_damage += damage
    elif damage:
        play.whisper(f"That would be {damage} damage to a vehicle. What it does to walkers is yours to say.")
