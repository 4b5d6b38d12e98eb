"""Autocomplete. It skips every check on a command and is shown to whoever types, so each source decides for itself."""

from collections.abc import Callable, Coroutine, Iterable
from typing import Any, cast

import discord
from discord.app_commands import Choice

from bot.cards import rulebook
from bot.discord_io.responder import call_of
from bot.game import availability, reveals
from bot.game.service import Game
from bot.game.session import Sitting
from rules.campaign import catalog
from rules.campaign.encounters import meetings
from rules.campaign.ship.state import FAULTS
from rules.campaign.worlds import derive
from rules.core.refusal import Refusal
from rules.core.tables import Tables
from rules.core.text import fold
from rules.systems.starflight import book
from rules.systems.starflight.finds import mineral_values

MOST = 25
Source = Callable[[Sitting, str], Iterable[str]]
Suggester = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def _choices(names: Iterable[str]) -> list[Choice[str]]:
    return [Choice(name=name[:100], value=name[:100]) for name in list(dict.fromkeys(names))[:MOST]]


def _narrowed(names: Iterable[str], typed: str) -> list[str]:
    wanted = fold(typed)
    return sorted((name for name in names if wanted in fold(name)), key=lambda name: not fold(name).startswith(wanted))


def _from_campaign(source: Source, otherwise: Callable[[], Iterable[str]] = tuple) -> Suggester:
    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        game: Game = cast(Any, interaction.client).game
        try:
            return _choices(await game.look(call_of(interaction), lambda sitting: list(source(sitting, typed[:100]))))
        except Refusal:
            return _choices(_narrowed(otherwise(), typed))

    return suggest


def _among(names: Callable[[Sitting], Iterable[str]], otherwise: Callable[[], Iterable[str]] = tuple) -> Suggester:
    return _from_campaign(lambda sitting, typed: _narrowed(names(sitting), typed), otherwise)


def _fixed(names: Callable[[], Iterable[str]]) -> Suggester:
    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        return _choices(_narrowed(names(), typed))

    return suggest


def _listed(names: Callable[[Sitting], Iterable[str]]) -> Suggester:
    """For a list with commas: completes its last item."""

    def source(sitting: Sitting, typed: str) -> Iterable[str]:
        start, comma, last = typed.rpartition(",")
        whole = (f"{start}{comma} {name}".strip() for name in _narrowed(names(sitting), last))
        return (text for text in whole if len(text) <= 100)

    return _from_campaign(source)


def _sites(sitting: Sitting) -> list[str]:
    hidden = sitting.secret.dossier.sites if sitting.actor.is_gm else []
    return [site.name for site in (*(sitting.public.world.sites if sitting.public.world else ()), *hidden)]


def _species(sitting: Sitting) -> list[str]:
    here = derive.lifeforms(sitting.secret.dossier, sitting.tables)
    return [row.species for row in (*here, *sitting.tables[book.SPECIES].rows)]


def _minerals(sitting: Sitting) -> list[str]:
    world = sitting.public.world
    return [*(world.survey.lithosphere if world else ()), *mineral_values(sitting.tables)]


def _cargo(sitting: Sitting) -> list[str]:
    return [lot.name for lot in (*sitting.public.vehicle.cargo, *sitting.public.ship.stores)]


def _stock(sitting: Sitting) -> list[str]:
    return [
        *_cargo(sitting),
        *_minerals(sitting),
        *_species(sitting),
        *(row.curio for row in sitting.tables[book.CURIOS].rows),
    ]


world = _from_campaign(lambda sitting, typed: sitting.atlas.labels(typed, MOST, as_gm=sitting.actor.is_gm))
place = _among(
    lambda sitting: [*_sites(sitting), *(n for n in sitting.public.places if n != sitting.public.vehicle.name)]
)
site = _among(_sites)
member = _among(lambda sitting: [each.name for each in sitting.public.crew.members])
damaged = _among(lambda sitting: [fault.words for fault in sitting.public.ship.faults])
component = _fixed(lambda: FAULTS)
species = _among(_species)
species_list = _listed(_species)
mineral = _among(_minerals)
mineral_list = _listed(_minerals)
cargo = _among(_cargo)
stock = _among(_stock)
roll = _fixed(lambda: catalog.ROLLS)
secret_roll = _among(reveals.names_to_offer)
table = _among(lambda sitting: [*sitting.secret.encounter_tables, *sitting.secret.tables, *catalog.TABLES])
encounter_table = _among(lambda sitting: meetings.encounter_tables(sitting.tables) if sitting.actor.is_gm else ())
topic = _among(
    lambda sitting: rulebook.topics(sitting.tables, sitting.actor.is_gm), lambda: rulebook.topics(Tables(), False)
)
zone = _fixed(availability.zones)
known_place = _among(lambda sitting: sitting.public.places)
