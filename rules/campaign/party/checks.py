"""Preconditions on the party. Each refuses a move by raising `NotNow`, and rolls no dice."""

from rules.campaign import Needs, PublicState
from rules.core import NotNow
from rules.systems.starflight.trip import Trip


def require_no_trip(public: PublicState) -> None:
    if public.party.trip:
        raise NotNow("The party is in the middle of a trip. Finish the trip or stop it first.")


def require_trip(public: PublicState) -> Trip:
    if public.party.trip is None:
        raise NotNow("The party is not on a trip.")
    return public.party.trip


def require_not_lost(public: PublicState) -> None:
    if public.party.lost:
        raise NotNow("The party is lost, and has to find its way first.")


def require_working_vehicle(public: PublicState) -> None:
    """Refuse if the party is riding in a vehicle that cannot move. `ride` is None for a party on foot."""
    if (vehicle := public.party.ride) and vehicle.trouble:  # "is wrecked" or "is out of fuel"
        raise NotNow(f"The {vehicle.name} {vehicle.trouble}, so the party would have to walk.")


def require_travellers(public: PublicState) -> None:
    """Refuse if every member is Down, left behind or staying aboard. An empty crew is allowed."""
    if public.crew.members and not any(member.is_available and not member.aboard for member in public.crew.members):
        raise NotNow(
            "Nobody can go, because everyone is either staying aboard the ship or down with wounds. "
            "To go with the party, use `/crew set aboard:false`. Wounds heal with rest at the ship."
        )


NEEDS_NO_TRIP = Needs(require_no_trip)
