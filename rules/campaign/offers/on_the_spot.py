"""Plays an adventure for a ruin or a meeting that the dice have turned up, so that neither needs a GM."""

from rules.campaign import Play
from rules.campaign.adventures.state import OfferKind
from rules.campaign.encounters import discoveries
from rules.campaign.offers import preparing, screening, sources
from rules.campaign.offers.sources import Candidate
from rules.campaign.scenes.definition import JobStep
from rules.campaign.scenes.state import MAX_JOBS
from rules.campaign.setup.state import Jobs
from rules.systems.starflight.terms import Mode


def _can_play_now(play: Play, candidate: Candidate) -> bool:
    if candidate.is_stock:  # These are all set on land. A ruin is recorded under its title, and no world has it twice.
        return play.party.mode is not Mode.SEA and not discoveries.is_recorded(play, candidate.title)
    parsed = sources.parse(play, candidate) if len(play.public.jobs) >= MAX_JOBS else None
    return not (parsed and any(scene.values.get("job") is JobStep.START for scene in parsed.scenes))


def play_offer(play: Play, kind: OfferKind) -> str:
    """Start the next offer of this kind that fits, and return its title, or an empty string if there is none."""
    candidates = [] if play.settings.jobs is Jobs.OFF else sources.roll_order(play, kind)
    drawn = screening.draw(play, [candidate for candidate in candidates if _can_play_now(play, candidate)], 1)
    return next((fit.prepared.title for fit in drawn if preparing.start(play, fit.prepared)), "")
