from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from bot.game import availability
from rules.core import Refusal


async def test_the_reply_gives_the_time_there_and_the_quiet_hours(table):
    (await table.ana("/me timezone zone:Tokyo")).privately("09:00", "22:00 to 08:00")
    (await table.ana("/me timezone zone:Tokyo quiet_from:5 quiet_until:5")).privately("no quiet")


async def test_a_night_is_twenty_hours_at_most_and_may_cross_midnight(table):
    (await table.ana("/me timezone zone:UTC quiet_from:22 quiet_until:18")).privately("from 22:00 to 18:00")
    (await table.ana("/me timezone zone:UTC quiet_from:22 quiet_until:19")).refused("20 hours")
    (await table.ana("/me timezone zone:UTC quiet_from:1 quiet_until:21")).privately("from 01:00 to 21:00")


async def test_going_away_and_coming_back_are_each_confirmed(table):
    (await table.ana("/me away")).privately("marked as away")
    (await table.ana("/me away back:true")).privately("Welcome back")


WINTER, SUMMER = (int(datetime(2027, month, 15, 12, tzinfo=UTC).timestamp()) for month in (1, 7))


@pytest.mark.parametrize("now", [WINTER, SUMMER])
@pytest.mark.parametrize(
    ("typed", "hours"),
    [("GMT+2", 2), ("utc -5", -5), ("+05:30", 5.5), ("UTC+5.5", 5.5), ("Etc/GMT+2", 2), ("−0300", -3)],
)
def test_an_offset_leads_to_places_that_keep_it_now(typed, hours, now):
    zones = availability.search_zones(typed, now)
    assert {datetime.fromtimestamp(now, ZoneInfo(zone)).utcoffset() for zone in zones} == {timedelta(hours=hours)}
    assert not [zone for zone in zones if zone.startswith("Etc/")]
    with pytest.raises(Refusal, match=zones[0]):
        availability.find_zone(typed, now)


@pytest.mark.parametrize(
    ("typed", "zone"),
    [
        ("EST", "America/New_York"),
        ("pacific time", "America/Los_Angeles"),
        ("CET", "Europe/Berlin"),
        ("new york", "America/New_York"),
        ("US/Eastern", "US/Eastern"),
        ("UTC", "UTC"),
        ("Asia/Tokyo · 21:00 now", "Asia/Tokyo"),
    ],
)
def test_a_name_or_an_abbreviation_is_a_real_place(typed, zone):
    assert availability.find_zone(typed, WINTER) == zone == availability.search_zones(typed, WINTER)[0]


def test_an_abbreviation_of_several_places_asks_which():
    with pytest.raises(Refusal, match=r"Asia/Kolkata` \(17:30 now\).*Europe/Dublin"):
        availability.find_zone("IST", WINTER)


async def test_each_suggestion_shows_its_time_now(table):
    table.clock.now = WINTER
    assert (await table.ana.suggestions("me timezone", "zone", "GMT+2"))[0] == "Europe/Athens · 14:00 now"


@pytest.mark.parametrize(
    ("typed", "first"), [("GMT-3:30", "America/St_Johns"), ("+5.5", "Asia/Kolkata"), ("+0545", "Asia/Kathmandu")]
)
def test_an_offset_keeps_its_sign_and_minutes(typed, first):
    assert availability.search_zones(typed, 1_767_225_600)[0] == first


def test_a_city_that_begins_so_is_suggested_first_and_an_old_name_only_as_a_last_resort():
    assert availability.search_zones("rom", 0)[0] == "Europe/Rome"
    assert availability.search_zones("ri", 0).index("Europe/Riga") < availability.search_zones("ri", 0).index(
        "America/New_York"
    )
    assert availability.search_zones("calcutta", 0) == ["Asia/Calcutta"]
    assert availability.search_zones("etc/", 0) == []
