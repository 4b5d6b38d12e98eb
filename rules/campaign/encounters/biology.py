"""Studying a species."""

from collections.abc import Iterator
from itertools import chain

from rules.campaign import Button, Play, Public
from rules.campaign.encounters.state import Fight, Find
from rules.campaign.worlds import derive
from rules.core import NotNow, strong, volume
from rules.systems.starflight import book
from rules.systems.starflight import finds as loading
from rules.systems.starflight.checks import check
from rules.systems.starflight.skills import BIOLOGY
from rules.systems.starflight.vehicle import Lot


def species_named(play: Play, name: str) -> book.Species:
    """The truth about a species that the party has met."""
    return play.secret.specimens.get(name) or derive.species(name, play.secret.dossier, play.tables[book.SPECIES])


def sight(play: Play, species: book.Species, herd: Lot) -> None:
    """Tell the table of a herd, with whatever the crew knows of its kind."""
    known = play.public.lore.get(species.species)
    play.secret.specimens[species.species], play.party.sighting = species, None if known else species.species
    about = f"{volume(herd.unit_tenths)} each{f', {lore(known)}' if known else ''}"
    play.report(f"The party meets {strong(herd)} ({about}).")


def forget_those_gone(play: Play) -> None:
    """Keep the truth only about species that are in sight, in question or in the hold."""
    if play.secret.specimens:
        asked = (choice.subject.lot for choice in play.public.choices if isinstance(choice.subject, Find | Fight))
        kept = {play.party.sighting, *(lot.name for lot in chain(asked, *play.public.holds))}
        play.secret.specimens = {name: each for name, each in play.secret.specimens.items() if name in kept}


def study(play: Play) -> None:
    """Make a Biology check on the species in sight."""
    play.require_crew()
    if play.party.sighting is None:
        raise NotNow("There is no new species in sight to study.")
    species, play.party.sighting = species_named(play, play.party.sighting), None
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
