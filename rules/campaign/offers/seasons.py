"""Holds back the first part of a season from the library while the GM has a plot of their own under way."""

from rules.campaign import Play
from rules.campaign.adventures import timing
from rules.campaign.adventures.state import Adventure, OfferKind
from rules.campaign.offers import library
from rules.campaign.scenes.definition import NO_ADVENTURE
from rules.core import DAY

_SOON = 30 * DAY


def _is_next_part(play: Play, offer: Adventure) -> bool:
    """Return whether a GM's offer is a sequel that a board or a signal will soon bring."""
    memory = play.memory
    due = timing.due_at(offer.timing, memory)
    is_due_soon = due is not None and due <= play.public.clock + _SOON
    is_brought = offer.offer in (OfferKind.PORT, OfferKind.ORBIT)
    return is_due_soon and is_brought and timing.goes_ahead(offer.title, offer.timing, memory)


def _is_under_way(play: Play, adventure: Adventure) -> bool:
    if adventure.offer:
        return play.public.job_of(adventure.id) is not None or _is_next_part(play, adventure)
    if adventure.terms:
        return adventure.id not in play.secret.story.ended
    scenes = play.script.scenes_of(adventure.id)
    return any(scene.trigger and scene.id not in play.secret.story.fired for scene in scenes)


def is_first_part(title: str) -> bool:
    return any(title == next(iter(parts)) for parts in library.seasons().values())


def must_wait(play: Play, title: str) -> bool:
    """Return whether the library's adventure of this title opens a season, and the GM has a plot under way."""
    if not is_first_part(title):
        return False
    own = (
        adventure
        for adventure in play.script.adventures()
        if not (adventure.offer and library.has_title(adventure.title))
    )
    return bool(play.public.job_of(NO_ADVENTURE)) or any(_is_under_way(play, adventure) for adventure in own)
