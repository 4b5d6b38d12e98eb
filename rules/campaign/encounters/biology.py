"""Studying a species."""

from rules.campaign.crew.state import Skill
from rules.campaign.play import NotNow, Play
from rules.core.text import strong
from rules.systems.starflight import book
from rules.systems.starflight import finds as loading
from rules.systems.starflight.checks import check


def study(play: Play) -> None:
    play.require_crew()
    species = play.secret.sighted
    if species is None or play.party.sighting is None:
        raise NotNow("There is no new species in sight to study.")
    play.party.sighting = None
    if check(play, book.BIOLOGY, "Biology", play.crew.modifier(Skill.BIOLOGY), loading.BIOLOGY_DC).passed:
        play.public.lore[species.species] = species
        play.report(f"{strong(species.species)} is {lore(species)}.")
    else:
        play.report(f"Nobody can make much of the {species.species}.")


def lore(species: book.Species) -> str:
    value = "of no known value" if species.value is None else f"worth {species.value:,} MU each"
    return f"{'dangerous' if species.dangerous else 'harmless'}, and {value}"
