"""The campaigns that moved last, as their moves left them. A save checks its basis, so a stale one is harmless."""

from dataclasses import replace

from bot.game.request import Request
from bot.store.campaigns import Latest
from bot.store.changes import Changes

_MOST = 200
_LARGEST_PACKED = 4000  # about twice the usual, so that all of them take a few megabytes


class Recent:
    def __init__(self) -> None:
        self._by_channel: dict[int, Latest] = {}

    def keep(self, latest: Latest, changes: Changes) -> None:
        """Remember a campaign under the channel that its move was made in."""
        if changes.is_swapping or not (changes.entries and latest.asked_in):
            return
        if len(changes.entries[-1]["snapshot"]) <= _LARGEST_PACKED:
            self._by_channel[latest.asked_in] = latest
        if len(self._by_channel) > _MOST:
            del self._by_channel[next(iter(self._by_channel))]

    def take(self, request: Request) -> Latest | None:
        """The campaign as it probably is."""
        latest = self._by_channel.pop(request.channel_id, None)
        if latest is None or request.campaign_id not in (None, latest.id):
            return None
        return replace(latest, caller_id=request.user_id, caller_is_away=False)
