"""Counts how often a sequel has been offered, and passes it over if the crew keeps leaving it."""

from collections.abc import Iterable

from rules.campaign import Play
from rules.campaign.adventures.state import OfferKind
from rules.campaign.adventures.timing import CHANCES
from rules.campaign.memory import recording
from rules.campaign.offers import postings, sources
from rules.campaign.offers.screening import FittingOffer
from rules.campaign.scenes.definition import lasting_key
from rules.core import bold


def count_offers(play: Play, drawn: Iterable[FittingOffer]) -> None:
    for key in (lasting_key(fit.prepared.title) for fit in drawn if fit.is_sequel):
        play.new_memory.times_offered[key] = play.memory.times_offered.get(key, 0) + 1


def pass_over(play: Play, kind: OfferKind) -> None:
    """Before a new draw, end each sequel that has had all its chances, so that whatever follows it can come."""
    memory = play.memory
    sequels = (
        offer.title for offer in sources.available(play, kind) if offer.timing.is_sequel and offer.timing.is_once
    )
    for title in [title for title in sequels if memory.times_offered.get(lasting_key(title), 0) >= CHANCES]:
        recording.record_over(play, title)
        postings.withdraw(play, title)
        play.whisper(f"The crew has passed over {bold(title)}, which was offered {CHANCES} times.")
