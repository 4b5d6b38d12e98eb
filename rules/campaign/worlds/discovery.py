"""Arriving at a world, and hidden worlds and sites becoming known."""

from rules.campaign import Play
from rules.campaign.worlds.state import Site, World
from rules.core import squash
from rules.systems.starflight.grid import Point


def reveal(play: Play, world: World) -> None:
    """Make a hidden world known to players."""
    if world.dossier.hidden:
        world.dossier.hidden = False
        world.dossier.mark_by_hand("hidden")
        play.save(world)
        play.whisper(f"{world.chart.name} was hidden, and is now known to players.")


def enter(play: Play, world: World) -> None:
    """Make this the world that the ship is at."""
    reveal(play, world)
    play.public.world, play.secret.dossier = world.chart, world.dossier
    play.public.party.last_trip = play.public.auto = None
    play.secret.wrong_turn = False
    play.party.set_down(None)


def places(play: Play) -> dict[str, Point]:
    """Where this actor can send the party. Only a GM can name a hidden site."""
    hidden = {site.name: site.at for site in play.secret.dossier.sites} if play.actor.is_gm else {}
    return hidden | play.public.landmarks


def reveal_sites(play: Play, typed: str, *points: Point | None) -> None:
    """A GM who names a hidden site in front of the table has shown it to them."""
    world = play.find_world(None)
    named = [site for site in world.dossier.sites if site.at in points and squash(site.name) in squash(typed)]
    for site in named if play.actor.is_gm else ():
        reveal_site(play, world, site)


def reveal_site(play: Play, world: World, site: Site) -> None:
    """Make a hidden site known to players."""
    world.dossier.sites.remove(site)
    world.chart.sites.append(site)
    play.save(world)
    play.whisper(f"{site.name} was hidden, and is now known to players.")
