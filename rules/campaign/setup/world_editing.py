"""The GM's `/world` commands: add, change, remove or go to a world, and edit its sites and species.

`typed` maps option names to text. A world's chart is public, its dossier is secret, and its UWP is its Traveller code.
"""

from collections.abc import Mapping
from dataclasses import replace
from decimal import Decimal

from rules.campaign import SHIP, VEHICLE, Play, atlas
from rules.campaign.cargo import manifest
from rules.campaign.encounters import biology
from rules.campaign.planets import coasts
from rules.campaign.setup import subsectors
from rules.campaign.ship import flying
from rules.campaign.ship.state import InOrbit
from rules.campaign.worlds import derive, discovery, sectors, world_fields, world_text
from rules.campaign.worlds.locations import all_named_places
from rules.campaign.worlds.state import MAX_DESCRIPTION_LENGTH, MAX_SITES, STARPORT, Figures, RingOptions, Site, World
from rules.core import Refusal, SecretNote, bold, fold_name, join_words, options_of, prose, quoted, read_name
from rules.systems.starflight.book import Species
from rules.systems.starflight.directions import read_place
from rules.systems.starflight.finds import MAX_SPECIES
from rules.systems.starflight.terms import FindKind

_DERIVED_FROM_UWP = ("surface", "gravity", "weather", "temperature", "bio", "minerals")


def add_world(play: Play, typed_name: str, typed: Mapping[str, str], hidden: bool = False) -> None:
    """Add a world. If no figures are given and the campaign has picked a game, roll them and pick a nearby hex."""
    name = read_name(typed_name)
    if atlas.search(play.atlas, name, as_gm=True):
        raise Refusal(f"{name} already exists. To change it, use `/world set`.")
    discovery.require_room_for_worlds(play.atlas, 1)
    play.secret.worlds_made += 1
    play.whisper(f"Added {bold(name)}{', hidden from players' if hidden else ''}.")
    is_rolled = play.public.game is not None and not typed.keys() & options_of(Figures).keys()
    figures = subsectors.roll_profile(play, name) if is_rolled else Figures()
    world = derive.create_world(play.secret.worlds_made, name, figures, play.tables, play.dice.random)
    is_unplaced = is_rolled and not typed.keys() & {"hex", "sector"}
    if is_unplaced and (hex_ := subsectors.nearest_empty_hex(play, is_hidden=hidden)):
        typed = {**typed, "hex": str(hex_)}
    _apply_options(play, world, typed, hidden or None)  # None leaves a later import free to hide it
    start_ship_at(play, world)


def start_ship_at(play: Play, world: World) -> None:
    """Start the ship at this world, if the ship has no world yet and this one is not hidden."""
    if play.public.world is None and not world.dossier.hidden:
        discovery.enter_world(play, world)
        play.whisper(f"The ship starts in orbit of {world.chart.name}, ready to `/land`.")


def change_world(
    play: Play, typed_name: str | None, typed: Mapping[str, str], hidden: bool | None, rename: str | None
) -> None:
    world = play.find_world(typed_name)
    if not (typed or rename) and hidden is None:
        raise Refusal("Give something to change, like `/world set gravity:1.2 weather:calm`.")
    if hidden and play.public.is_at(world.chart):
        raise Refusal(f"The ship is at {world.chart.name}, so it cannot be hidden.")
    if rename:
        if any(other.chart.id != world.chart.id for other in atlas.search(play.atlas, rename, as_gm=True)):
            raise Refusal(f"Another world is already called {quoted(rename)}.")
        world.chart.name = read_name(rename)
        world.dossier.protect_from_import("name")
    secrecy = {None: "", True: ", now hidden from players", False: ", now known to players"}[hidden]
    play.whisper(f"Changed {bold(world.chart.name)}{secrecy}.")
    _apply_options(play, world, typed, hidden)
    start_ship_at(play, world)


def _apply_options(play: Play, world: World, typed: Mapping[str, str], hidden: bool | None) -> None:
    figures = world_fields.read_figures(typed, play.tables)
    given = world.dossier.given
    kept = [name for name in _DERIVED_FROM_UWP if name not in figures and getattr(given, name) is not None]
    if "uwp" in figures and kept:
        play.whisper(
            f"The new UWP does not change the {join_words(kept)} that you gave this world. "
            "Use the matching options of `/world set` for that."
        )
    derive.set_figures(world, replace(given, **figures))
    world.dossier.protect_from_import(*figures)
    if hidden is False and not world.dossier.hidden:  # `hidden:false` on a known world shares its withheld figures
        world.dossier.withheld = ""
    if hidden is not None:
        world.dossier.hidden = hidden
        world.dossier.protect_from_import("hidden")
    if world.dossier.withheld and not world.dossier.hidden:
        play.whisper(world_text.WITHHELD_NOTICE)
    if "hex" in typed or "sector" in typed:
        sectors.place_world(play, world, typed.get("hex"), typed.get("sector"))
    for name, part in (("description", world.chart), ("notes", world.dossier)):
        if name in typed:
            text = prose(typed[name], MAX_DESCRIPTION_LENGTH)
            setattr(part, name, "" if text.lower() in ("none", "-") else text)
            world.dossier.protect_from_import(name)
    play.save(world)
    if world.chart.description:
        play.secrets.append(SecretNote(world.chart.description, is_prose=True))
    for line in world_text.chart_lines(world.chart):
        play.whisper(line)
    play.whisper(world_text.uwp_line(world.chart, with_origins=True), small=True)
    for line in world_fields.unknown_name_warnings(Figures(**figures), play.tables):
        play.whisper(line)


def remove_world(play: Play, typed_name: str) -> None:
    """Remove a world, unless the ship is at it or on its way there."""
    world = play.find_world(typed_name)
    if world.chart.id in play.state.worlds_in_play:
        raise Refusal(f"The ship is at {world.chart.name} or on its way there. Move it first, with `/world go`.")
    play.changed_worlds[world.chart.id] = None  # None deletes it
    play.whisper(f"Removed {world.chart.label}. `/gm undo` brings it back.")


def go_to_world(play: Play, typed_name: str) -> None:
    """Put the ship and party in orbit of a world at once, cancelling whatever they were doing."""
    discovery.enter_world(play, play.find_world(typed_name))
    play.ship.berth = InOrbit()
    play.party.parked = None
    play.begin_beat()  # expires the buttons on earlier cards
    play.public.choices = []
    play.public.set_aside = []
    play.secret.story.held = []  # scenes that were waiting to continue
    play.secret.landfall = play.secret.critical = None  # a jump's secret outcome, and a pending critical hit
    play.title(f"In orbit of {play.world.name}")
    play.small_print("Moved here by the GM")
    flying.describe_world(play)


def edit_site(
    play: Play,
    typed_world: str | None,
    typed_name: str,
    at: str | None,
    hidden: bool | None,
    city: bool | None,
    remove: bool,
    ring: RingOptions | None = None,
) -> None:
    """Add, change or remove a site, which is a named place on a world. An option that is None keeps its value."""
    world = play.find_world(typed_world)
    name = read_name(typed_name)
    old_site, was_hidden = _pop_site(world, name)
    if remove and old_site is None:
        raise Refusal(f"{world.chart.name} has no site called {quoted(name)}.")
    if remove:
        play.whisper(f"Removed {name} from {world.chart.name}.")
        play.save(world)
        return

    if len(world.chart.sites) + len(world.dossier.sites) >= MAX_SITES:
        raise Refusal(f"A world has at most {MAX_SITES} sites. Make room with `remove:true`.")
    site = _build_site(play, world, name, at, city, old_site)
    site = replace(site, ring=(ring or RingOptions()).ring(old_site.ring if old_site else None))
    if at:
        coasts.warn_if_at_sea(play, world.chart, site.at)
    if hidden is None:
        hidden = was_hidden
    sites = world.dossier.sites if hidden else world.chart.sites
    sites.append(site)
    secrecy = "hidden from" if hidden else "known to"
    play.whisper(
        f"{bold(name)} is at {site.at} on {world.chart.name}, {secrecy} players.{world_text.describe_ring(site)}"
    )
    if site.ring and hidden:
        play.whisper("That applies only once players know of the site.")
    if world.chart.is_in_ring(site, world.chart.places.get(STARPORT)):
        play.whisper("The starport is within that distance. Ships can still land at the port itself.")
    play.save(world)
    _reopen(play, world, name)


def _reopen(play: Play, world: World, name: str) -> None:
    """Take a site off the list of closed sites, now that the GM has a use for it."""
    key = world.chart.id, fold_name(name)
    closed = play.public.closed_sites
    play.public.closed_sites = [place for place in closed if (place.world_id, fold_name(place.site or "")) != key]


def _pop_site(world: World, name: str) -> tuple[Site | None, bool]:
    """Remove any site of this name, and return it and whether it was hidden."""
    for sites, are_hidden in ((world.chart.sites, False), (world.dossier.sites, True)):
        for existing in sites:
            if fold_name(existing.name) == fold_name(name):
                sites.remove(existing)
                return existing, are_hidden
    return None, False


def _build_site(play: Play, world: World, name: str, at: str | None, city: bool | None, old: Site | None) -> Site:
    if fold_name(name) in (SHIP, VEHICLE):
        raise Refusal(
            f"`{fold_name(name)}` already means the crew's own {fold_name(name)}. Pick another name, like `Wreck`."
        )
    here = {"here": play.party.at} if play.party.at else {}
    places = all_named_places(play.public) if play.public.is_at(world.chart) else world.chart.places
    if at:
        point = read_place(at, here | places)
    elif old:
        point = old.at
    else:
        raise Refusal("Say where it is, like `at:59Nx64W`, or `at:here`.")
    return Site(name, point, bool(old and old.city) if city is None else city)


def edit_species(
    play: Play, typed_world: str | None, typed_name: str, traits: Mapping[str, float], remove: bool
) -> None:
    """Add, change or remove one of a world's species."""
    world = play.find_world(typed_world)
    name = read_name(typed_name)
    dossier = world.dossier
    listed = [species.species for species in derive.list_species(dossier, play.tables)]
    others = [other for other in listed if fold_name(other) != fold_name(name)]
    is_new = others == listed
    if remove and is_new:
        raise Refusal(f"{world.chart.name} has no species called {quoted(name)}.")
    if remove and not others:
        raise Refusal(
            f"{name} is the last species on {world.chart.name}. For a lifeless world, use `/world set bio:0`."
        )
    if not remove and len(others) >= MAX_SPECIES:
        raise Refusal(f"A world has at most {MAX_SPECIES} lifeforms. Make room with `remove:true`.")
    if remove:
        listed = others
    elif is_new:
        listed.append(name)
    dossier.given = replace(dossier.given, lifeforms=tuple(listed))
    if traits and not remove:
        old = next(
            species
            for species in derive.list_species(dossier, play.tables)
            if fold_name(species.species) == fold_name(name)
        )
        dossier.species = [species for species in dossier.species if fold_name(species.species) != fold_name(name)]
        dossier.species.append(_with_traits(old, traits))
    dossier.species = [species for species in dossier.species if fold_name(species.species) in map(fold_name, listed)]
    dossier.protect_from_import("lifeforms")
    play.save(world)
    if traits and not remove:
        biology.apply_species_edit(play, dossier.species[-1], is_priced="value" in traits)
    for line in world_text.lifeform_lines(world, play.tables, play.settings):
        play.whisper(line)


def _with_traits(species: Species, traits: Mapping[str, float]) -> Species:
    changes: dict[str, object] = dict(traits)
    if "cubic_metres" in traits:
        changes["cubic_metres"] = Decimal(manifest.to_units(traits["cubic_metres"], FindKind.MINERALS)) / 10
    return Species.model_validate(species.model_dump() | changes)
