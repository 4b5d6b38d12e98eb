from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.campaign import deadlines
from rules.campaign.deadlines import Availability
from rules.campaign.transit import hour
from tests.support.expedition import ANA, GM, landed

BERLIN = "Europe/Berlin"
WITH_A_FIND = landed(minerals=100).start("9Nx0E").do(hour.hour).public


def at(local, zone=BERLIN):
    return int(datetime.fromisoformat(local).replace(tzinfo=ZoneInfo(zone)).timestamp())


def wait_for(availability, opened, hours=24):
    WITH_A_FIND.settings.deadline = hours
    return deadlines.reconcile([], WITH_A_FIND, [GM.id], {ANA.id: availability, GM.id: Availability()}, opened)[0]


@pytest.mark.parametrize(
    ("opened", "hours", "reminder", "deadline"),
    [
        ("2027-01-10 08:00", 24, "2027-01-10 20:00", "2027-01-11 10:00"),
        ("2027-01-10 01:00", 24, "2027-01-10 13:00", "2027-01-11 01:00"),
        ("2027-01-10 23:00", 2, "2027-01-11 08:00", "2027-01-11 09:00"),
        ("2027-03-27 14:00", 24, "2027-03-28 08:00", "2027-03-28 15:00"),  # the clocks go forward that night
        ("2027-10-30 11:00", 24, "2027-10-31 08:00", "2027-10-31 12:00"),  # and back
    ],
)
def test_reminders_and_deadlines_keep_out_of_the_night(opened, hours, reminder, deadline):
    wait = wait_for(Availability(BERLIN), at(opened), hours)
    assert (wait.reminders, wait.deadline) == ({ANA.id: at(reminder)}, at(deadline))


def test_no_zone_means_no_night_and_no_deadline_means_no_timers():
    assert wait_for(Availability(), 1000).due == [1000 + 12 * 3600, 1000 + 24 * 3600]
    assert wait_for(Availability(BERLIN), 1000, hours=0).due == []


@given(
    st.sampled_from([BERLIN, "America/Los_Angeles", "Asia/Kathmandu", "Australia/Lord_Howe"]),
    st.integers(0, 23),
    st.integers(0, 20),
    st.integers(at("2027-01-01 00:00"), at("2028-01-01 00:00")),
    st.sampled_from([1, 8, 24, 72]),
)
def test_everyone_gets_a_waking_reminder_and_then_waking_time(zone, start, length, opened, hours):
    def asleep(instant):
        return datetime.fromtimestamp(instant, ZoneInfo(zone)).hour in {(start + n) % 24 for n in range(length)}

    wait = wait_for(Availability(zone, start, (start + length) % 24), opened, hours)
    reminder = wait.reminders[ANA.id]
    assert not asleep(reminder) and reminder >= opened + hours * 1800 and wait.deadline >= opened + hours * 3600
    waking_minutes = sum(not asleep(instant) for instant in range(reminder, wait.deadline, 60))
    assert waking_minutes >= min(hours * 30, 240) - 2


def retimed(wait, hours, now):
    WITH_A_FIND.settings.deadline = hours
    return deadlines.reconcile([wait], WITH_A_FIND, [GM.id], {ANA.id: Availability()}, now)[0]


@pytest.mark.parametrize(
    ("was", "hour", "hours", "due"),
    [
        (24, 10, 2, [11, 12]),
        (0, 100, 24, [112, 124]),
        (24, 10, 20, [12, 24]),  # it ends sooner as it is
        (24, 10, 48, [24, 48]),
        (24, 10, 0, []),
    ],
)
def test_a_new_deadline_always_leaves_a_reminder_and_time_to_answer(was, hour, hours, due):
    wait = retimed(wait_for(Availability(), 0, was), hours, hour * 3600)
    assert wait.due == retimed(wait, hours, hour * 3600 + 60).due == [each * 3600 for each in due]


def test_a_change_of_habits_never_brings_a_deadline_closer():
    wait = wait_for(Availability(BERLIN), at("2027-01-10 23:00"), 2)
    assert retimed(wait, 2, at("2027-01-11 03:00")).deadline == at("2027-01-11 09:00")
