"""Autocomplete for options.

Anyone can trigger it, even for a GM's command. A source that reads `session.secret`, `.atlas` or `.script` raises a
`Refusal` for a player, who then gets only the fallback names.
"""

from collections.abc import Callable, Coroutine, Iterable
from contextlib import suppress
from itertools import chain
from typing import Any, cast

import discord
from discord.app_commands import Choice

from bot.cards import rulebook
from bot.cogs.base import read_campaign
from bot.game import availability, history
from bot.game.session import Session
from rules.campaign import catalog
from rules.campaign.cargo.manifest import all_holds
from rules.campaign.crew import roster
from rules.campaign.crew.state import EVERYONE
from rules.campaign.encounters import meetings
from rules.campaign.going import where_to
from rules.campaign.offers import library
from rules.campaign.scenes.definition import NO_ADVENTURE
from rules.campaign.ship.state import FAULTS
from rules.campaign.worlds import derive, sectors
from rules.campaign.worlds.locations import named_places
from rules.core import Refusal, Tables, fold_name
from rules.systems.starflight import book
from rules.systems.starflight.finds import mineral_values

_MAX_CHOICES = 25  # Discord's limit. It also limits each choice to 100 characters, hence the 100s below.
Source = Callable[[Session, str], Iterable[str]]  # returns the suggestions for what has been typed so far
Suggester = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def _choices(names: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=name[:100], value=name[:100]) for name in list(dict.fromkeys(names))[:_MAX_CHOICES]]


def _matching(names: Iterable[str], typed: str) -> list[str]:
    """Return the names that contain the typed text, with those that begin with it first."""
    wanted = fold_name(typed)
    return sorted(
        (name for name in names if wanted in fold_name(name)), key=lambda name: not fold_name(name).startswith(wanted)
    )


def _from_campaign(source: Source, fallback: Callable[[], Iterable[str]] = tuple) -> Suggester:
    """Return a suggester that reads the campaign, or suggests the `fallback` names if reading is refused."""

    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        try:
            return _choices(await read_campaign(interaction, lambda session: list(source(session, typed[:100]))))
        except Refusal:
            return _choices(_matching(fallback(), typed))

    return suggest


def _from_names(names: Callable[[Session], Iterable[str]], fallback: Callable[[], Iterable[str]] = tuple) -> Suggester:
    return _from_campaign(lambda session, typed: _matching(names(session), typed), fallback)


def _from_fixed_names(names: Iterable[str]) -> Suggester:

    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return _choices(_matching(names, typed))

    return suggest


def _for_comma_list(names: Callable[[Session], Iterable[str]]) -> Suggester:
    """Return a suggester that completes the last item of a comma-separated list."""

    def source(session: Session, typed: str) -> Iterable[str]:
        start, comma, last = typed.rpartition(",")
        completions = (f"{start}{comma} {name}".strip() for name in _matching(names(session), last))
        return (text for text in completions if len(text) <= 100)

    return _from_campaign(source)


def _sites(session: Session) -> list[str]:
    """Return the sites on the ship's world, and for a GM the hidden ones too."""
    hidden = session.secret.dossier.sites if session.actor.is_gm else []
    return [site.name for site in (*(session.public.world.sites if session.public.world else ()), *hidden)]


def _known_places(session: Session) -> list[str]:
    public = session.public
    return [*where_to.sorted_sites(public), *named_places(public)] if public.world else []


def _places(session: Session) -> list[str]:
    return [*(name for name in _known_places(session) if name != session.public.party.vehicle.name), *_sites(session)]


def _species(session: Session) -> list[str]:
    here = derive.list_species(session.secret.dossier, session.tables)
    return [row.species for row in (*here, *session.tables[book.SPECIES].rows)]


def _minerals(session: Session) -> list[str]:
    world = session.public.world
    return [*(world.survey.lithosphere if world else ()), *mineral_values(session.tables)]


def _cargo(session: Session) -> list[str]:
    return [lot.name for lot in chain(*all_holds(session.public))]


def _stock(session: Session) -> list[str]:
    """Return everything that a GM can put into the cargo."""
    curios = [row.curio for row in session.tables[book.CURIOS].rows]
    return _cargo(session) + _minerals(session) + _species(session) + curios


def _worlds(session: Session, typed: str) -> list[str]:
    visible = session.atlas if session.actor.is_gm else session.charts  # all worlds, or only the known ones
    return visible.labels(typed, _MAX_CHOICES)


def _nearest_worlds(session: Session, typed: str) -> list[str]:
    """Return the known worlds that match, nearest first, and then any on other star maps."""
    wanted = typed.partition(" (")[0].strip().casefold()
    near = where_to.sorted_worlds(session.public, session.stars()) if session.public.world else []
    matches = [star for star in near if wanted in star.name.casefold()]
    matches.sort(key=lambda star: not star.name.casefold().startswith(wanted))
    return [*(star.label for star in matches[:_MAX_CHOICES]), *session.charts.labels(typed, _MAX_CHOICES)]


def _destinations(session: Session, typed: str) -> list[str]:
    """Return the sites here, then worlds. Once a world is named in full, its own sites follow it."""
    sites = _matching([*where_to.sorted_sites(session.public), *_sites(session)], typed)[: _MAX_CHOICES // 2]
    worlds = _nearest_worlds(session, typed)
    elsewhere = []
    site, _, name = typed.rpartition(" on ")
    with suppress(Refusal):
        chart = session.charts.find(name)
        elsewhere = [f"{place} on {chart.label}" for place in _matching(chart.places, site)]
    return [*sites, *worlds[:1], *elsewhere, *worlds[1:]]


def _scenes(session: Session) -> list[str]:
    """Return every scene's name, after the title of its adventure if it has one."""
    titles = {adventure.id: f"{adventure.title}: " for adventure in session.script.adventures()}
    return [titles.get(scene.adventure, "") + scene.name for scene in session.script.all()]


# The suggesters that commands pass to `@autocomplete`.
world = _from_campaign(_worlds)
near_world = _from_campaign(lambda session, typed: _nearest_worlds(session, typed) + _worlds(session, typed))
known_world = _from_campaign(_nearest_worlds)  # unlike `near_world`, it shows even a GM no hidden world
destination = _from_campaign(_destinations)
role = _from_names(
    lambda session: [option.value for option in roster.role_options(session.public.crew, session.tables)]
)
place = _from_names(_places)
site = _from_names(_sites)
scene = _from_names(_scenes)
single_scene = _from_names(
    lambda session: [scene.name for scene in session.script.all() if scene.adventure == NO_ADVENTURE]
)
adventure = _from_names(lambda session: session.script.titles())
exportable = _from_names(lambda session: [*session.script.titles(), *library.seasons(), *library.all_texts()])
sector = _from_names(lambda session: filter(None, map(sectors.display_name, session.atlas.sectors())))
member = _from_names(lambda session: [member.name for member in session.public.crew.members])
member_or_everyone = _from_names(lambda session: [EVERYONE, *(member.name for member in session.public.crew.members)])
damaged = _from_names(lambda session: [fault.words for fault in session.public.ship.faults])
component = _from_fixed_names(FAULTS)
species = _from_names(_species)
species_list = _for_comma_list(_species)
mineral = _from_names(_minerals)
mineral_list = _for_comma_list(_minerals)
cargo = _from_names(_cargo)
stock = _from_names(_stock)
roll = _from_fixed_names(catalog.ROLLS)
secret_roll = _from_names(history.suggested_roll_names)
table = _from_names(lambda session: [*session.secret.encounter_tables, *session.secret.tables, *catalog.TABLES])
encounter_table = _from_names(lambda session: meetings.encounter_tables(session.tables) if session.actor.is_gm else ())
topic = _from_names(
    lambda session: rulebook.topics(session.tables, session.actor.is_gm), lambda: rulebook.topics(Tables(), False)
)
known_place = _from_names(_known_places)  # unlike `place`, it shows even a GM no hidden site


async def zone(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """Suggest time zones that match a city, an offset or an abbreviation, each with its current time."""
    now = cast(Any, interaction.client).game.now
    return [
        Choice(name=availability.zone_label(name, now), value=name)
        for name in availability.search_zones(typed[:100], now)[:_MAX_CHOICES]
    ]
