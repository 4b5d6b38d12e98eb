"""The GM's changes to the species of a world."""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from rules.campaign import Play
from rules.campaign.cargo import manifest
from rules.campaign.encounters import biology
from rules.campaign.worlds import derive, world_text
from rules.core import Refusal, fold, name_of
from rules.systems.starflight.book import Species
from rules.systems.starflight.finds import MOST_SPECIES
from rules.systems.starflight.terms import FindKind


def lifeform(play: Play, typed_world: str | None, typed_name: str, traits: Mapping[str, float], remove: bool) -> None:
    """Add, change or remove one of a world's species."""
    world = play.find_world(typed_world)
    name = name_of(typed_name)
    dossier = world.dossier
    listed = [each.species for each in derive.lifeforms(dossier, play.tables)]
    others = [each for each in listed if fold(each) != fold(name)]
    if remove and (len(others) == len(listed) or not others):
        raise Refusal(f"{name} is not on the list, or is the last one. `/world set bio:0` makes a world lifeless.")
    if not remove and len(others) >= MOST_SPECIES:
        raise Refusal(f"A world has at most {MOST_SPECIES} lifeforms. Make room with `remove:true`.")
    if remove:
        names = others
    elif others == listed:
        names = [*listed, name]
    else:
        names = listed
    dossier.given = replace(dossier.given, lifeforms=tuple(names))
    if traits and not remove:
        now = next(each for each in derive.lifeforms(dossier, play.tables) if fold(each.species) == fold(name))
        dossier.species = [each for each in dossier.species if fold(each.species) != fold(name)] + [
            _with_traits(now, traits)
        ]
    dossier.species = [each for each in dossier.species if fold(each.species) in map(fold, names)]
    world.dossier.mark_by_hand("lifeforms")
    play.save(world)
    if traits and not remove:
        biology.revalue(play, dossier.species[-1], is_priced="value" in traits)
    for line in world_text.lifeform_lines(world, play.tables, play.settings):
        play.whisper(line)


def _with_traits(species: Species, traits: Mapping[str, float]) -> Species:
    changes: dict[str, object] = dict(traits)
    if "cubic_metres" in traits:
        changes["cubic_metres"] = Decimal(manifest.units_in(traits["cubic_metres"], FindKind.MINERALS)) / 10
    return Species.model_validate(species.model_dump() | changes)
