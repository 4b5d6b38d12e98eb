"""Reveals hidden worlds and sites to players, hides them again, and changes which world the ship is at.

Players do not know that a hidden world exists. Of a withheld world, they know only the name and hex.
"""

from collections.abc import Collection

from rules.campaign import Play, State, atlas
from rules.campaign.worlds.locations import all_named_places
from rules.campaign.worlds.state import MAX_WORLDS, Site, World
from rules.core import Refusal, fold_name
from rules.systems.starflight.directions import places_named
from rules.systems.starflight.grid import Point


def require_room_for_worlds(world_atlas: atlas.Atlas, new_worlds: int) -> None:
    if new_worlds and world_atlas.count() + new_worlds > MAX_WORLDS:
        raise Refusal(
            f"That would make more than the {MAX_WORLDS:,} worlds that a campaign can hold. Nothing was added."
        )


def reveal_world(play: Play, world: World) -> None:
    if world.dossier.hidden:
        world.dossier.hidden = False
        world.dossier.protect_from_import("hidden")
        play.save(world)
        play.revealed.append(world.chart.name)
        play.whisper(f"{world.chart.name} was hidden, and is now known to players.")


def enter_world(play: Play, world: World) -> None:
    """Make this the ship's world, reveal its whole chart, and clear what applied only to the previous world."""
    reveal_world(play, world)
    if world.dossier.withheld:
        world.dossier.stop_withholding()
        play.save(world)
        play.revealed.append(world.chart.name)
    play.public.world = world.chart
    play.secret.dossier = world.dossier
    play.public.party.last_trip = play.public.auto = None  # `auto` advances a trip on a timer
    play.secret.wrong_turn = False
    play.ship.has_lifted = False
    play.party.set_down(None)  # the party is in space


def places_for_actor(play: Play) -> dict[str, Point]:
    """Return the places that the user may name as a destination. Only a GM may name a hidden site."""
    hidden = {site.name: site.at for site in play.secret.dossier.sites} if play.actor.is_gm else {}
    return hidden | all_named_places(play.public)


def reveal_named_sites(play: Play, typed: str, *points: Point | None) -> None:
    """Reveal the hidden sites among `points` that a GM has typed by name, since players will see that command."""
    if not play.actor.is_gm:
        return
    world = play.find_world(None)  # the ship's world
    named = places_named(typed, places_for_actor(play))
    for site in list(world.dossier.sites):
        if site.at in points and site.name in named:
            reveal_site(play, world, site)


def reveal_site(play: Play, world: World, site: Site) -> None:
    """Move a site from the world's secret dossier to its public chart."""
    world.dossier.sites.remove(site)
    world.chart.sites.append(site)
    play.save(world)
    play.revealed.append(site.name)
    play.whisper(f"{site.name} was hidden, and is now known to players.")


def hide_again(world: World, before: World, revealed_names: Collection[str]) -> None:
    """Hide again the named world or sites that a move revealed, and remove any ruin that it turned up.

    `before` is the world as it was before that move.
    """
    dossier = world.dossier
    if before.chart.name in revealed_names:
        dossier.withheld = dossier.withheld or before.dossier.withheld
        dossier.by_hand = [name for name in dossier.by_hand if name != "withheld" or name in before.dossier.by_hand]
        dossier.hidden = dossier.hidden or before.dossier.hidden
    were_hidden = {fold_name(site.name) for site in before.dossier.sites if site.name in revealed_names}
    new_names = set(revealed_names) - {site.name for site in before.chart.sites}
    world.chart.sites = [site for site in world.chart.sites if not (site.is_ruin and site.name in new_names)]
    dossier.sites = dossier.sites + [site for site in world.chart.sites if fold_name(site.name) in were_hidden]
    world.chart.sites = [site for site in world.chart.sites if fold_name(site.name) not in were_hidden]


def after_undo(state: State, earlier: State, later: State) -> None:
    """Keep the GM's edits to the ship's world through an undo, unless the undo takes the ship to another world.

    `state` is the result of the undo. It has the play of the `earlier` state, and the set-up of the `later` one.
    """
    if earlier.public.world and not later.public.is_at(earlier.public.world):
        return
    state.public.world = later.public.world
    state.secret.dossier = later.secret.dossier
    if earlier.secret.dossier.ice_map != later.secret.dossier.ice_map:  # hexes crossed belong to the map that is kept
        state.public.ice_crossed = later.public.ice_crossed
