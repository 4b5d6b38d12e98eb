"""Sighting and studying species.

`secret.specimens` has the true facts of the species that the party has met. A successful Biology check copies them to
`public.lore`, which is what the crew knows. The first study of a species on each world is also a discovery.
"""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain

from rules.campaign import Button, Emphasis, Play, PublicState, Urgency, short_hash
from rules.campaign.cargo import manifest
from rules.campaign.crew.duty import skill_score, whose_skill
from rules.campaign.encounters import discoveries
from rules.campaign.encounters.state import Fight, Find
from rules.campaign.setup.state import Jobs
from rules.campaign.stars import GetStarMap
from rules.campaign.worlds import derive
from rules.campaign.worlds.world_text import describe_species
from rules.core import HOUR, NotNow, Tables, bold, day_of, volume
from rules.systems.starflight import book
from rules.systems.starflight.checks import check
from rules.systems.starflight.finds import BIOLOGY_DC
from rules.systems.starflight.skills import BIOLOGY
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot

# Each phrase has a singular and a plural. They suit a plant as well as a beast, and say nothing of danger.
_SIGHTING_PHRASES = (
    ("comes into view", "come into view"),
    ("is in the way", "are in the way"),
    ("appears", "appear"),
    ("is spotted ahead", "are spotted ahead"),
    ("turns up nearby", "turn up nearby"),
)


def true_species(play: Play, name: str) -> book.Species:
    """Return the true facts of a species that the party has met, whether or not the crew knows them."""
    return play.secret.specimens.get(name) or derive.find_species(name, play.secret.dossier, play.tables[book.SPECIES])


def _is_worth_study(public: PublicState, name: str) -> bool:
    return name not in public.lore or name in public.undiscovered


def record_sighting(play: Play, species: book.Species, herd: Lot, phrase: tuple[str, str] | None = None) -> str:
    """Record that a herd is in sight, and return a sentence about it that includes whatever the crew knows.

    `phrase` ends the sentence, and has a singular and a plural.
    """
    known_facts = play.public.lore.get(species.species)
    play.secret.specimens[species.species] = species
    if not discoveries.is_recorded(play, species.species):
        play.public.undiscovered[species.species] = play.world.id
    play.party.sighting = species.species if _is_worth_study(play.public, species.species) else None
    details = volume(herd.unit_tenths) + (" each" if herd.units > 1 else "")
    if known_facts:
        details += f", {describe_species(known_facts, play.settings, each=herd.units > 1)}"
    singular, plural = phrase or _SIGHTING_PHRASES[play.public.clock // HOUR % len(_SIGHTING_PHRASES)]
    name = str(herd)
    return f"{bold(name[0].upper() + name[1:])} ({details}) {plural if herd.units > 1 else singular}."


def forget_unseen_species(play: Play) -> None:
    """Drop the stored facts of any species that is not in sight, in an open choice or in a hold."""
    if play.secret.specimens or play.public.undiscovered:
        in_choices = (choice.subject.lot for choice in play.public.choices if isinstance(choice.subject, Find | Fight))
        kept = {play.party.sighting, *(lot.name for lot in chain(in_choices, *manifest.all_holds(play.public)))}
        play.secret.specimens = {name: species for name, species in play.secret.specimens.items() if name in kept}
        play.public.undiscovered = {name: where for name, where in play.public.undiscovered.items() if name in kept}


def _species_to_study(public: PublicState) -> str | None:
    """Return the species in sight if it is worth study, or else one in the cargo that was not studied today."""
    today = day_of(public.clock)
    cargo = manifest.lots_in_reach(public)
    carried = (lot.name for lot in cargo if lot.kind is FindKind.LIFEFORMS)
    names = (public.party.sighting, *(name for name in carried if public.party.studied.get(name) != today))
    return next((name for name in names if name and _is_worth_study(public, name)), None)


def _record_discovery(play: Play, name: str, finder: str) -> None:
    if name in play.public.undiscovered and (world := play.world_or_none(play.public.undiscovered.pop(name))):
        where = play.world.name if play.public.is_at(world.chart) else "the world where it was met"
        discoveries.record(play, name, finder, world.chart.id, f"nobody had recorded the {name} on {where}.")


def study(play: Play) -> None:
    """Make a Biology check on the species in sight, or on a species in the cargo."""
    play.require_crew()
    if (name := _species_to_study(play.public)) is None:
        raise NotNow("There is no new species to study. Each species in the hold can be tried only once a game day.")
    species = true_species(play, name)
    play.party.sighting = None
    today = day_of(play.public.clock)
    play.party.studied = {other: day for other, day in play.party.studied.items() if day == today} | {name: today}
    score = skill_score(play, BIOLOGY)
    if check(play, book.BIOLOGY, "Biology", score, BIOLOGY_DC).passed:
        play.public.lore[name] = species
        play.report(f"{score.owner} studies the {bold(name)}: it is {describe_species(species, play.settings)}.")
        _record_discovery(play, name, score.owner)
    elif name in play.public.lore:
        play.report(f"{score.owner} studies the {name}, but learns nothing new.")
    else:
        play.report(f"{score.owner} studies the {name}, but cannot tell if it is dangerous or what it is worth.")


def apply_species_edit(play: Play, species: book.Species, *, is_priced: bool = False) -> None:
    """Copy a GM's edit of a species into the state. If the edit sets a price, a crew carrying some learns the facts."""
    name = species.species
    if name in play.secret.specimens:
        play.secret.specimens[name] = species
    lots = chain(*manifest.all_holds(play.public))
    carried = [lot for lot in lots if lot.name == name and lot.kind is FindKind.LIFEFORMS]
    if name in play.public.lore or (carried and is_priced):
        play.public.lore[name] = species
    if is_priced and species.value is not None and any(lot.value is not None for lot in carried):
        manifest.reprice(play, name, species.value)


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the button to study a species. Unless the species is in sight, SECONDARY keeps the button off the card.

    A study is free, so it comes before the find's other buttons for a crew that lives by its work.
    """
    if name := _species_to_study(public):
        terms = whose_skill(public, tables, BIOLOGY), "new to this world" if name in public.lore else ""
        button = Button(f"study{short_hash(name)}", f"Study {name}", study, terms=terms)
        if name != public.party.sighting:
            yield replace(button, emphasis=Emphasis.SECONDARY)
        elif public.settings.jobs is not Jobs.OFF and public.find_choice(Find) and not public.scene_choices:
            yield replace(button, emphasis=Emphasis.HIGHLIGHT, urgency=Urgency.FINDS)
        else:
            yield button
