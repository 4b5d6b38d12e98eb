"""The GM's cap on the transit hours that players may advance in a real day."""

from rules.campaign import Actor, Play, Public
from rules.core import Refusal, counted, moment

_REAL_DAY_SECONDS = 24 * 3600


def reopens(public: Public, actor: Actor, now: int) -> int | None:
    """When this person may next advance an hour, if the day's are used up."""
    pace = public.settings.pace
    opens = public.paced[-pace] + _REAL_DAY_SECONDS if 0 < pace <= len(public.paced) else 0
    return opens if opens > now and not actor.is_gm else None


def require(play: Play) -> None:
    """Refuse if the day's hours are used up."""
    if until := reopens(play.public, play.actor, play.now):
        pace = counted(play.settings.pace, "transit hour")
        raise Refusal(f"This campaign's pace is {pace} a day. The next one opens {moment(until)}.")


def use(play: Play) -> None:
    """Count an hour against the day's."""
    if play.settings.pace and not play.actor.is_gm:
        play.public.paced = [*play.public.paced, play.now][-play.settings.pace :]
