"""What has to be true of the party before it can do something."""

from rules.campaign import Public
from rules.campaign.checks import Needs
from rules.core import NotNow
from rules.systems.starflight.trip import Trip


def require_standing(public: Public) -> None:
    """Refuse during a trip."""
    if public.party.trip:
        raise NotNow("The party is under way. That has to wait until the trip has ended.")


def require_trip(public: Public) -> Trip:
    """The trip under way, or a refusal."""
    if public.party.trip is None:
        raise NotNow("The party is not under way.")
    return public.party.trip


def require_bearings(public: Public) -> None:
    """Refuse while the party is lost."""
    if public.party.lost:
        raise NotNow("The party is lost, and has to find its way first.")


def require_mobile(public: Public) -> None:
    """Refuse while the party is in a vehicle that cannot move."""
    if (ride := public.party.ride) and ride.trouble:
        raise NotNow(f"The {ride.name} {ride.trouble}. The party can walk.")


def require_people(public: Public) -> None:
    """Refuse unless someone in the party can make a journey."""
    if public.crew.members and not any(one.can_roll and not one.aboard for one in public.crew.members):
        raise NotNow("Everyone is staying aboard or is down. `/crew set` changes either, and rest at the ship heals.")


STANDING = Needs(require_standing)
