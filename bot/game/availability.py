"""A person's time zone, quiet hours and absence."""

import zoneinfo
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import Connection

from bot.game import zones
from bot.game.request import Request
from bot.game.service import Game
from bot.store import campaigns, people
from rules.campaign.deadlines import Availability
from rules.core import Refusal, strong

_LONGEST_NIGHT_HOURS = 20


async def _change(game: Game, request: Request, **changes: Any) -> Availability:
    def write(connection: Connection) -> Availability:
        availability = replace(people.availability(connection, [request.user_id])[request.user_id], **changes)
        if (availability.quiet_until - availability.quiet_from) % 24 > _LONGEST_NIGHT_HOURS:
            raise Refusal(f"Quiet hours can be {_LONGEST_NIGHT_HOURS} hours long at most. For longer, use `/me away`.")
        people.set_availability(connection, request.user_id, availability)
        campaigns.wake_those_of(connection, request.user_id, game.now)  # their open deadlines need working out again
        return availability

    return await game.commit(request, write)


async def set_zone(game: Game, request: Request, typed: str, quiet: Mapping[str, int]) -> str:
    """Store someone's zone and quiet hours, and say what they now are."""
    zone = zones.named(typed, game.now)
    availability = await _change(game, request, zone=zone, **quiet)
    night = f"I will not ping you from {availability.quiet_from:02}:00 to {availability.quiet_until:02}:00"
    local = datetime.fromtimestamp(game.now, zoneinfo.ZoneInfo(zone))
    return (
        f"You are in {strong(zone)}, where it is {local:%H:%M}. "
        f"{night if availability.quiet_from != availability.quiet_until else 'You have no quiet hours'}."
    )


async def set_away(game: Game, request: Request, away: bool) -> str:
    """Mark someone away or back, and say so."""
    await _change(game, request, away=away)
    if away:
        return (
            f"You are {strong('away')}: your choices take their defaults at once, until you next make a move or use "
            "`/me away back:true`."
        )
    return "Welcome back. `/recap` tells you what you missed."
