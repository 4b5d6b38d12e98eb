"""Plays an adventure for a ruin or a meeting that the dice have turned up, so that neither needs a GM."""

from rules.campaign import Play
from rules.campaign.adventures.state import OfferKind
from rules.campaign.offers import preparing, screening
from rules.campaign.setup.state import Jobs


def play_offer(play: Play, kind: OfferKind) -> str:
    """Start the next offer of this kind that fits, and return its title, or an empty string if there is none."""
    drawn = [] if play.settings.jobs is Jobs.OFF else screening.draw(play, kind, 1)
    return next((fit.prepared.title for fit in drawn if preparing.start(play, fit.prepared)), "")
