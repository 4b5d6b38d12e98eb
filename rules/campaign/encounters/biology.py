"""Studying a species."""

from collections.abc import Iterator

from rules.campaign import Button, Play, Public
from rules.core import NotNow, strong
from rules.systems.starflight import book
from rules.systems.starflight import finds as loading
from rules.systems.starflight.checks import check
from rules.systems.starflight.skills import BIOLOGY


def study(play: Play) -> None:
    """Make a Biology check on the species in sight."""
    play.require_crew()
    species = play.secret.sighted
    if species is None or play.party.sighting is None:
        raise NotNow("There is no new species in sight to study.")
    play.party.sighting = None
    if check(play, book.BIOLOGY, "Biology", play.public.modifier(BIOLOGY), loading.BIOLOGY_DC).passed:
        play.public.lore[species.species] = species
        play.report(f"{strong(species.species)} is {lore(species)}.")
    else:
        play.report(f"Nobody can make much of the {species.species}.")


def lore(species: book.Species) -> str:
    """What Biology tells of a species."""
    value = "of no known value" if species.value is None else f"worth {species.value:,} MU each"
    return f"{'dangerous' if species.dangerous else 'harmless'}, and {value}"


def buttons(public: Public) -> Iterator[Button]:
    """Studying the species in sight."""
    if public.party.sighting:
        yield Button("study", f"Study {public.party.sighting}", study)
