"""A person's time zone, quiet hours and absence."""

import zoneinfo
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import Connection

from bot.game.service import Game
from bot.game.session import Request
from bot.store import campaigns, people
from rules.campaign.deadlines import Availability
from rules.core import Refusal, matching, quoted, squash, strong

_LONGEST_NIGHT_HOURS = 20


@cache
def zones() -> list[str]:
    """Every time zone's name."""
    return sorted(zoneinfo.available_timezones() - {"localtime", "Factory"})


def _zone(typed: str) -> str:
    cities = [zone for zone in zones() if "/" in zone and squash(zone.rpartition("/")[2]) == squash(typed)]
    # Names such as Etc/GMT+2 mean the opposite of what people expect, so only a city stands for its zone.
    zone = (
        typed
        if typed in zones()
        else matching(typed, [z for z in zones() if "GMT" not in z])
        or next((z for z in cities if "GMT" not in z), None)
    )
    if zone is None:
        raise Refusal(
            f"{quoted(typed)} is not a time zone. Start typing a large city near you, and pick one like "
            "`Europe/Berlin`."
        )
    return zone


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
    zone = _zone(typed.strip())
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
