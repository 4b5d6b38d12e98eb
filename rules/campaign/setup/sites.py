"""The GM's named places on a world."""

from rules.campaign import SHIP, VEHICLE, Play
from rules.campaign.planets import coasts
from rules.campaign.worlds import site_scenes
from rules.campaign.worlds.state import MOST_SITES, Site, World
from rules.campaign.worlds.whereabouts import landmarks
from rules.core import Refusal, fold, name_of, quoted, strong
from rules.systems.starflight.directions import read_place


def site(
    play: Play,
    typed_world: str | None,
    typed_name: str,
    at: str | None,
    hidden: bool | None,
    city: bool | None,
    remove: bool,
) -> None:
    """Add, change or remove a named place."""
    world = play.find_world(typed_world)
    name = name_of(typed_name)
    known = world.chart.sites
    secret = world.dossier.sites
    old = next((each for each in (*known, *secret) if fold(each.name) == fold(name)), None)
    was_hidden = old in secret
    if old:
        (secret if was_hidden else known).remove(old)
    elif remove:
        raise Refusal(f"{world.chart.name} has no site called {quoted(name)}.")
    if not remove:
        if len(known) + len(secret) >= MOST_SITES:
            raise Refusal(f"A world has at most {MOST_SITES} sites. Make room with `remove:true`.")
        new = _site(play, world, name, at, city, old)
        if at:
            coasts.warn_if_wet(play, world.chart, new.at)
        if old and old.at != new.at:
            for scene in site_scenes.follow_site(play, world.chart, old.at, new.at):
                play.whisper(f"The scene {scene.name} moves with it.")
        hidden = was_hidden if hidden is None else hidden
        (secret if hidden else known).append(new)
        play.whisper(
            f"{strong(name)} is at {new.at} on {world.chart.name}, {'hidden from' if hidden else 'known to'} players."
        )
    else:
        play.whisper(f"Removed {name} from {world.chart.name}.")
    play.save(world)


def _site(play: Play, world: World, name: str, at: str | None, city: bool | None, old: Site | None) -> Site:
    if fold(name) in (SHIP, VEHICLE):
        raise Refusal(f"`{fold(name)}` already names the party's own. Pick another name, like `Wreck`.")
    here = {"here": play.party.at} if play.party.at else {}
    known = landmarks(play.public) if play.public.is_at(world.chart) else world.chart.places
    if at:
        point = read_place(at, here | known)
    elif old:
        point = old.at
    else:
        raise Refusal("Say where it is, like `at:59Nx64W`, or `at:here`.")
    return Site(name, point, bool(old and old.city) if city is None else city)
