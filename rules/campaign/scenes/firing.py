"""What happens when a scene fires."""

from dataclasses import replace

from rules.campaign import ChoiceType, Emphasis, GmButton, Play
from rules.campaign.cargo import manifest
from rules.campaign.encounters import biology, fights, finds
from rules.campaign.scenes.state import Interlude, Scene, Then, Trigger
from rules.campaign.worlds import derive, discovery
from rules.core import strong, volume
from rules.systems.starflight.book import SPECIES, Species
from rules.systems.starflight.finds import roll_herd
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot


def fire(play: Play, scene: Scene) -> None:
    """Tell the scene, and bring on whatever it holds."""
    if scene.id not in play.secret.story.fired:
        play.secret.story.fired.append(scene.id)
    play.whisper(f"Your scene {strong(scene.name)} has fired.")
    play.tell(scene.text)
    _reveal_its_site(play, scene.trigger)
    if scene.creatures:
        _meet(play, scene.creatures, scene.count)
    if loot := scene.loot:
        worth = f", {manifest.worth(play, [loot])}" if loot.value else ""
        play.report(f"Here for the taking: {strong(loot)} ({volume(loot.tenths)}{worth}).")
        finds.offer(play, replace(loot))
    if scene.then is not Then.GO_ON and play.party.trip:
        play.party.trip.halting = True
    if scene.then is Then.WAIT and not play.public.open_choice(Interlude):
        play.ask(Interlude())


def _reveal_its_site(play: Play, trigger: Trigger) -> None:
    if play.public.world and play.world.id == trigger.world_id:
        for site in [site for site in play.secret.dossier.sites if site.at == trigger.at]:
            discovery.reveal_site(play, play.find_world(None), site)
            play.report(f"{strong(site.name)} is on the map, at {site.at}.")


def _meet(play: Play, written: Species, count: int | None) -> None:
    species = derive.species(written.species, play.secret.dossier, play.tables[SPECIES], written)
    herd = Lot(FindKind.LIFEFORMS, species.species, count, species.tenths) if count else roll_herd(play, species)
    play.report(biology.sight(play, species, herd))
    if species.dangerous:
        fights.attack(play, herd)
    else:
        finds.offer(play, herd)


def has_fired(play: Play) -> bool:
    """Whether any scene has fired in this move."""
    return len(play.secret.story.fired) > len(play.before.secret.story.fired)


def _go_on(play: Play) -> None:
    play.report("The scene is over, and the party is free to go on.")


INTERLUDE = ChoiceType(Interlude, rulings=lambda state, _: [GmButton("over", "Let them go on", _go_on, Emphasis.MAIN)])
