import pytest

from bot.game.recent import Recent
from bot.game.request import Request
from bot.store.campaigns import Latest
from bot.store.changes import Changes
from bot.store.records import Metadata, Snapshot
from rules.campaign import Public, State


def keep(recent, channel, size=2000):
    latest = Latest(channel + 1000, 1, channel, Snapshot(State(Public("Test")), Metadata([1], channel)))
    latest.asked_in = channel
    changes = Changes(latest)
    changes.entries += [{"snapshot": bytes(size)}] if size else []
    recent.keep(latest, changes)


def asking(channel, campaign_id=None):
    return Request(1, 1, channel, None, 7, "ana", campaign_id=campaign_id)


def test_a_campaign_is_handed_out_once_and_to_its_new_caller():
    recent = Recent()
    keep(recent, 5)
    assert recent.take(asking(5, campaign_id=1005)).caller_id == 7
    assert recent.take(asking(5)) is None


@pytest.mark.parametrize("size", [0, 4001])
def test_a_change_with_no_entry_or_a_large_state_is_not_kept(size):
    recent = Recent()
    keep(recent, 5, size)
    assert recent.take(asking(5)) is None


def test_the_oldest_of_more_than_two_hundred_is_dropped():
    recent = Recent()
    for channel in range(1, 202):
        keep(recent, channel)
    assert [channel for channel in range(1, 202) if not recent.take(asking(channel))] == [1]
