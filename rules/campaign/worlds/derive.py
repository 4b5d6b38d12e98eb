"""Derives the figures that a world was not given: its Starflight survey from its Traveller UWP, or the reverse.

Variety comes from a hash of the name, so the same name and figures always give the same world. UWP digits run from 0
to 15. Atmospheres 0 and 1 are vacuum, 2 and 3 very thin, 4 to 9 breathable, 10 exotic, and 11 and 12 corrosive.
"""

import hashlib
from collections.abc import Sequence
from dataclasses import fields, replace
from decimal import Decimal
from functools import lru_cache
from operator import attrgetter
from random import Random

from rules.campaign.worlds.state import BLANK_SURVEY, BLANK_UWP, Chart, Dossier, Figures, Listing, TravelZone, World
from rules.core import Table, Tables, fold_name
from rules.systems.starflight import book
from rules.systems.starflight.survey import Survey
from rules.systems.starflight.terms import Climate, Surface, Temperature
from rules.systems.traveller.uwp import DIGITS, GRAVITY_BY_SIZE, Uwp

_MINERALS = tuple(row.mineral for row in book.RARE_MINERALS.rows)
_SPECIES_DRAWN = 5  # for each new world
_RANK = attrgetter("rank")
_TEMPERATURE_RANGES = [  # for worlds with breathable air. One is listed twice to make it more common.
    (Temperature.SUBARCTIC.step(low), Temperature.SUBARCTIC.step(high))
    for low, high in ((0, 2), (0, 3), (1, 3), (1, 3), (1, 4), (2, 3), (2, 4))
]
_TAINTED_ATMOSPHERES = (2, 4, 7, 9)

_PORT_MINIMUMS = {"A": (8, 12), "B": (6, 10), "C": (5, 8), "D": (2, 5), "E": (2, 2)}  # (population, tech level)
_DEFAULT_POPULATION = 5
_DEFAULT_TECH_LEVEL = 10


def _hash(name: str, purpose: str) -> int:
    return int.from_bytes(hashlib.sha256(f"{purpose}:{fold_name(name)}".encode()).digest()[:8])


@lru_cache(maxsize=256)
def _sample_by_name(name: str, purpose: str, pool: tuple[str, ...], count: int) -> tuple[str, ...]:
    remaining = list(pool)
    number = _hash(name, purpose)
    drawn: list[str] = []
    while remaining and len(drawn) < count:
        number, index = divmod(number, len(remaining))
        drawn.append(remaining.pop(index))
    return tuple(drawn)


def _derive_atmosphere(given: Figures) -> int:
    if given.atmosphere is not None:
        return given.atmosphere
    if given.weather is Climate.NONE:
        return 1 if given.bio else 0
    if given.surface in (Surface.GAS, Surface.MOLTEN):
        return 10 if given.surface is Surface.GAS else 11
    if given.bio == 0:
        return 3 if given.weather in (None, Climate.CALM) else 10
    gravity = given.gravity or 1
    if gravity < 0.6:
        return 5
    return 8 if gravity > 1.45 else 6  # 8 is dense, 6 is standard, and 5 is thin


def _derive_starport(given: Figures) -> str:
    """Return the best starport class that both the population and the tech level allow, or X for no starport."""
    if given.population is None and given.tech_level is None:
        return "X"
    population = _DEFAULT_POPULATION if given.population is None else given.population
    tech = _DEFAULT_TECH_LEVEL if given.tech_level is None else given.tech_level
    return next((port for port, needs in _PORT_MINIMUMS.items() if population >= needs[0] and tech >= needs[1]), "X")


def _derive_uwp(given: Figures) -> Uwp:
    """Return a UWP: starport, size, atmosphere, water, population, unknown government and law, and tech level."""
    size = min(range(len(GRAVITY_BY_SIZE)), key=lambda size: abs(GRAVITY_BY_SIZE[size] - (given.gravity or 1)))
    atmosphere = _derive_atmosphere(given)
    is_dry = given.surface in (Surface.MOLTEN, Surface.GAS) or (atmosphere < 2 and given.surface is not Surface.FROZEN)
    if given.surface is Surface.LIQUID:
        water = 8  # tenths of the surface
    elif is_dry:
        water = 0
    else:
        water = 4
    people, tech = ("?" if digit is None else DIGITS[digit] for digit in (given.population, given.tech_level))
    return Uwp(f"{_derive_starport(given)}{DIGITS[size]}{DIGITS[atmosphere]}{water}{people}??-{tech}")


def _derive_surface(atmosphere: int, water: int, given: Figures) -> Surface:
    if (atmosphere < 2 and water) or (given.temperature and given.temperature[1] is Temperature.SUBARCTIC):
        return Surface.FROZEN
    if atmosphere == 12 and not water:
        return Surface.MOLTEN
    return Surface.LIQUID if water >= 6 else Surface.ROCK


def _derive_weather(atmosphere: int, water: int) -> Climate:
    if atmosphere < 4:
        return Climate.NONE if atmosphere < 2 else Climate.CALM
    if atmosphere in (10, 11, 12):
        return Climate.VIOLENT if atmosphere == 10 else Climate.VERY_VIOLENT
    if water < 2:
        return Climate.CALM
    return Climate.VIOLENT if atmosphere >= 8 and water >= 8 else Climate.MODERATE


def _derive_temperature(surface: Surface, atmosphere: int) -> tuple[Temperature, Temperature]:
    if surface is Surface.FROZEN:
        return Temperature.SUBARCTIC, Temperature.ARCTIC
    if surface is Surface.MOLTEN or atmosphere in (11, 12):
        return Temperature.SEARING, Temperature.INFERNO
    if atmosphere < 4:
        return Temperature.SUBARCTIC, Temperature.SEARING if atmosphere < 2 else Temperature.TEMPERATE
    return Temperature.ARCTIC, Temperature.TROPICAL


def _derive_bio(atmosphere: int, water: int) -> int:
    """Return the bio rating, a percentage that measures how much life there is."""
    if 4 <= atmosphere <= 9:
        return min(25 + 8 * water, 90) - 15 * (atmosphere in _TAINTED_ATMOSPHERES)
    return 10 if water and atmosphere not in (0, 1, 11, 12) else 0


def _vary_by_name(name: str, survey: Survey, given: Figures) -> Survey:
    """Vary the derived weather, temperature and life a little, so that worlds with the same UWP differ."""
    weather = survey.weather.step((-1, 0, 0, 0, 1)[_hash(name, "weather") % 5])
    temperature = survey.temperature
    if survey.surface in (Surface.ROCK, Surface.LIQUID):
        temperature = _TEMPERATURE_RANGES[_hash(name, "temperature") % len(_TEMPERATURE_RANGES)]
    return replace(
        survey,
        weather=given.weather or min(max(weather, Climate.CALM, key=_RANK), Climate.VIOLENT, key=_RANK),
        temperature=given.temperature or temperature,
        bio=min(max(survey.bio + _hash(name, "bio") % 7 * 5 - 15, 5), 95) if given.bio is None else given.bio,
    )


def _derive_survey(name: str, uwp: Uwp, given: Figures) -> Survey:
    size, atmosphere, water = (
        default if (digit := uwp.digit(digit_name)) is None else min(digit, 15)
        for digit_name, default in (("size", 8), ("atmosphere", 3), ("hydrographics", 0))
    )
    surface = given.surface or _derive_surface(atmosphere, water, given)
    return Survey(
        surface,
        given.gravity or GRAVITY_BY_SIZE[size],
        given.weather or _derive_weather(atmosphere, water),
        given.temperature or _derive_temperature(surface, atmosphere),
        _derive_bio(atmosphere, water) if given.bio is None else given.bio,
        15 + _hash(name, "minerals") % 8 * 5 + 25 * (size == 0) if given.minerals is None else given.minerals,
        given.lithosphere or _sample_by_name(name, "lithosphere", _MINERALS, 3),
    )


def draw_lifeforms(tables: Tables, random: Random) -> tuple[str, ...]:
    """Pick species for a world at random. If they came from its name, players could work out the secret list."""
    pool = [row.species for row in tables[book.SPECIES].rows]
    return tuple(pool.pop(int(random.random() * len(pool))) for _ in range(min(len(pool), _SPECIES_DRAWN)))


def create_world(world_id: int, name: str, given: Figures, tables: Tables, random: Random) -> World:
    dossier = Dossier(listing=Listing(name), drawn_lifeforms=draw_lifeforms(tables, random))
    world = World(Chart(world_id, name, BLANK_UWP, BLANK_SURVEY), dossier)
    set_figures(world, given)
    return world


def set_figures(world: World, given: Figures) -> None:
    """Replace a world's given figures, and derive the rest of its chart from them."""
    world.dossier.given = given
    chart = world.chart
    chart.uwp = given.uwp or _derive_uwp(given)
    chart.survey = _derive_survey(chart.name, chart.uwp, given)
    if chart.uwp.digit("atmosphere") in range(4, 10):  # breathable air
        chart.survey = _vary_by_name(chart.name, chart.survey, given)
    derivable = ("uwp", *(field.name for field in fields(Survey)))
    chart.derived = tuple(figure for figure in derivable if getattr(given, figure) is None)
    chart.zone = given.zone or TravelZone.GREEN
    chart.bases = given.bases or ""
    chart.gas_giants = given.gas_giants or 0


def list_species(dossier: Dossier, tables: Tables) -> Sequence[book.Species]:
    """Return a world's species, in the order in which a d10 picks them."""
    names = dossier.given.lifeforms or dossier.drawn_lifeforms
    return [find_species(name, dossier, tables[book.SPECIES]) for name in names]


def find_species(
    name: str, dossier: Dossier, table: Table[book.Species], otherwise: book.Species | None = None
) -> book.Species:
    """Look a species up in the world's own versions, then in the campaign's table, then in the standard table."""
    if not dossier.species and (name,) in table.index:
        return table.index[name,]
    matches = (
        row for row in (*dossier.species, *table.rows, *book.SPECIES.rows) if fold_name(row.species) == fold_name(name)
    )
    return next(matches, None) or otherwise or book.Species(species=name, cubic_metres=Decimal(1))
