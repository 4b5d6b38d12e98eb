"""Setting a person's time zone, quiet hours and absence.

A zone is always a named place, never a fixed offset, since an offset does not say when summer time begins.
"""

import re
from collections.abc import Mapping
from dataclasses import replace
from datetime import datetime, timedelta
from functools import cache
from importlib import resources
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from sqlalchemy import Connection

from bot.game.service import Game
from bot.game.session import Request
from bot.store import campaigns, people
from rules.campaign.deadlines import Availability
from rules.core import Refusal, bold, fold_name, join_words, match_name, plain_dashes, quoted, squash

_MAX_QUIET_HOURS = 20
# The best-known zones, in the order in which they are suggested, with the abbreviations that people use there.
_WELL_KNOWN = {
    "America/New_York": "ET EST EDT Eastern",
    "America/Chicago": "CT CST CDT Central",
    "America/Denver": "MT MST MDT Mountain",
    "America/Los_Angeles": "PT PST PDT Pacific",
    "Europe/London": "GMT BST UK",
    "Europe/Berlin": "CET CEST MEZ MESZ",
    "Europe/Paris": "",
    "Europe/Athens": "EET EEST",
    "Europe/Helsinki": "",
    "Europe/Kyiv": "",
    "Europe/Lisbon": "WET WEST",
    "Europe/Moscow": "MSK",
    "Europe/Istanbul": "TRT",
    "America/Phoenix": "MST",
    "America/Halifax": "AST ADT Atlantic",
    "America/St_Johns": "NST NDT",
    "America/Anchorage": "AKST AKDT",
    "America/Mexico_City": "",
    "America/Bogota": "COT",
    "America/Sao_Paulo": "BRT",
    "America/Argentina/Buenos_Aires": "ART",
    "Pacific/Honolulu": "HST",
    "Africa/Johannesburg": "SAST",
    "Africa/Lagos": "WAT",
    "Africa/Nairobi": "EAT",
    "Africa/Cairo": "",
    "Asia/Dubai": "GST",
    "Asia/Karachi": "PKT",
    "Asia/Kolkata": "IST India",
    "Asia/Bangkok": "ICT",
    "Asia/Jakarta": "WIB",
    "Asia/Shanghai": "CST China Beijing",
    "Asia/Singapore": "SGT",
    "Asia/Hong_Kong": "HKT",
    "Asia/Manila": "PHT",
    "Asia/Tokyo": "JST",
    "Asia/Seoul": "KST",
    "Asia/Jerusalem": "IST IDT",
    "Europe/Dublin": "IST",
    "Australia/Sydney": "AET AEST AEDT",
    "Australia/Brisbane": "AEST",
    "Australia/Adelaide": "ACST ACDT",
    "Australia/Perth": "AWST",
    "Pacific/Auckland": "NZT NZST NZDT",
}
_OFFSET = re.compile(r"(?:etc/)?(?:gmt|utc|ut)? ?([+-]) ?(\d{1,2})(?::?([0-5]\d)|[.,](5))?")  # GMT+2, -3:30 or +5.5
_NOT_A_PLACE = re.compile(r"^Etc/|^GMT|^[A-Z0-9]+$|localtime|Factory")
_SEPARATOR = " · "  # between the zone and its time in an autocomplete label


async def _update_availability(game: Game, request: Request, **changes: Any) -> Availability:
    def write(connection: Connection) -> Availability:
        availability = replace(people.availability(connection, [request.user_id])[request.user_id], **changes)
        if (availability.quiet_until - availability.quiet_from) % 24 > _MAX_QUIET_HOURS:
            raise Refusal(f"Quiet hours can be {_MAX_QUIET_HOURS} hours long at most. For longer, use `/me away`.")
        people.set_availability(connection, request.user_id, availability)
        campaigns.reschedule_for_user(connection, request.user_id, game.now)  # so that their deadlines are updated
        return availability

    return await game.commit(request, write)


async def set_zone(game: Game, request: Request, typed: str, quiet: Mapping[str, int]) -> str:
    """Store the sender's zone and quiet hours, and return the confirmation."""
    zone = find_zone(typed, game.now)
    availability = await _update_availability(game, request, zone=zone, **quiet)
    night = f"I will not ping you from {availability.quiet_from:02}:00 to {availability.quiet_until:02}:00"
    return (
        f"You are in {bold(zone)}, where it is {_local_time(zone, game.now):%H:%M}. "
        f"{night if availability.quiet_from != availability.quiet_until else 'You have no quiet hours'}."
    )


async def set_away(game: Game, request: Request, away: bool) -> str:
    """Mark the sender away or back, and return the confirmation."""
    await _update_availability(game, request, away=away)
    if away:
        return (
            f"You are marked as {bold('away')}, so the game will not wait for you. Your choices will be settled at "
            "once, as if their deadlines had passed. This lasts until you next play, or use `/me away back:true`."
        )
    return "Welcome back. `/recap` tells you what you missed."


@cache
def _zones() -> list[str]:
    lines = resources.files("tzdata").joinpath("zoneinfo/zone.tab").read_text(encoding="utf-8").splitlines()
    return list(dict.fromkeys([*_WELL_KNOWN, *sorted(line.split("\t")[2] for line in lines if line[0] != "#"), "UTC"]))


@cache
def _all_zone_names() -> list[str]:
    """Return all zone names, including old ones, except those like `EST` and `Etc/GMT+2`, which mislead."""
    return sorted(name for name in available_timezones() if not _NOT_A_PLACE.search(name))


def _local_time(zone: str, now: int) -> datetime:
    return datetime.fromtimestamp(now, ZoneInfo(zone))


def zone_label(zone: str, now: int) -> str:
    """Format a zone with its current time, for autocomplete."""
    return f"{zone}{_SEPARATOR}{_local_time(zone, now):%H:%M} now"


def _zones_at_offset(typed: str, now: int) -> list[str] | None:
    """Return the zones that are now at an offset such as `GMT+2`, or None if the text is not an offset."""
    if not (match := _OFFSET.fullmatch(plain_dashes(typed).strip().lower())):
        return None
    offset = timedelta(hours=int(match[2]), minutes=30 if match[4] else int(match[3] or 0))
    return [zone for zone in _zones() if _local_time(zone, now).utcoffset() == (offset if match[1] == "+" else -offset)]


def _zones_for_abbreviation(typed: str) -> list[str]:
    word = re.sub(r"( standard| daylight)? time$", "", fold_name(typed))
    return [zone for zone, names in _WELL_KNOWN.items() if match_name(word, names.split())]


def search_zones(typed: str, now: int) -> list[str]:
    """Return the zones that partly typed text may mean, the likeliest first."""
    if (zones := _zones_at_offset(typed, now)) is not None:
        return zones
    wanted = fold_name(typed.partition(_SEPARATOR)[0])
    matches = [zone for zone in _zones() if wanted in fold_name(zone)]
    matches = matches or [zone for zone in _all_zone_names() if wanted in fold_name(zone)]
    matches.sort(key=lambda zone: not fold_name(zone.rpartition("/")[2]).startswith(wanted))
    return _zones_for_abbreviation(typed) or matches


def find_zone(typed: str, now: int) -> str:
    """Return the one zone that the text means, or refuse with a list of those that it could mean."""
    text = typed.partition(_SEPARATOR)[0]
    if (zones := _zones_at_offset(text, now)) is None:
        names = [*_zones(), *_all_zone_names()]
        cities = (zone for zone in names if squash(zone.rpartition("/")[2]) == squash(text))
        zones = _zones_for_abbreviation(text) or list(filter(None, [match_name(text, names) or next(cities, None)]))
        if len(zones) == 1:
            return zones[0]
    if not zones:
        raise Refusal(f"{quoted(typed)} is not a time zone. Start typing a large city near you, like `Europe/Berlin`.")
    options = join_words((f"`{zone}` ({_local_time(zone, now):%H:%M} now)" for zone in zones[:4]), "or")
    raise Refusal(f"{quoted(text)} is not enough to tell me your time zone. Pick a city, like {options}.")
