"""The chapter's named rolls and the shape of its tables. The rows are in `book.toml`."""

from decimal import Decimal
from typing import Annotated

from pydantic import Field

from rules.core import PERCENTILE, Book, Count, Die, Name, Price, Roll, Row, Small, Span, d
from rules.core.quantities import DISTANCE, MINUTES, MONEY, VOLUME
from rules.systems.starflight.terms import Climate, Front, Lode, Mode, Rulings, Severity, Sky, Terrain

D10 = Die(0, 9)

PILOTING = Roll("piloting", PERCENTILE)
METEOROLOGY = Roll("meteorology", PERCENTILE)
STEALTH = Roll("stealth", PERCENTILE)
ORIENTATION = Roll("orientation", PERCENTILE)
ARCHAEOLOGY = Roll("archaeology", PERCENTILE)
BIOLOGY = Roll("biology", PERCENTILE)
VEHICLE_TECHNOLOGY = Roll("vehicle_technology", PERCENTILE)
ANTHROPOLOGY = Roll("anthropology", PERCENTILE)
TELEPORT = Roll("teleport", PERCENTILE)
STORM = Roll("storm", D10)
QUAKE = Roll("quake", D10, 3)
TELEPORT_DAMAGE = Roll("teleport_damage", D10, 10)
TERRAIN = Roll("terrain", d(5), secret=True)
WEATHER = Roll("weather", PERCENTILE, secret=True)
WEATHER_KIND = Roll("weather_kind", d(2), secret=True)
HOURLY = Roll("hourly", PERCENTILE, secret=True)
LIFEFORM = Roll("lifeform", D10, secret=True)
LIFEFORM_COUNT = Roll("lifeform_count", d(5), secret=True)
RUIN = Roll("ruin", d(2), secret=True)
CURIO = Roll("curio", PERCENTILE, secret=True)
MINERAL = Roll("mineral", PERCENTILE, secret=True)
RARE_MINERAL = Roll("rare_mineral", PERCENTILE, secret=True)
DEPOSIT = Roll("deposit", PERCENTILE, secret=True)

CubicMetres = Annotated[Decimal, Field(ge=Decimal("0.1"), le=100_000, decimal_places=1), VOLUME]


class FirstTerrain(Span):
    liquid: Terrain
    rock: Terrain
    frozen: Terrain
    molten: Terrain
    gas: Terrain


class WeatherOdds(Span):
    climate: Climate
    front: Front


class FrontEffect(Row):
    front: Front
    severity: Severity
    cold: Sky
    hot: Sky
    either_when_warm: bool
    damage: Small
    damage_per_pip: Small


class Effect(Row):
    dc: Small
    minutes: Annotated[int, Field(ge=0, le=55), MINUTES]
    strain: Annotated[int, Field(ge=0, le=3)]


class TerrainEffect(Effect):
    terrain: Terrain


class WeatherEffect(Effect):
    severity: Severity


class Drift(Span):
    rulings: Rulings
    after: Severity
    steps: Annotated[int, Field(ge=-7, le=7)]


class Unit(Row):
    kind: Mode
    km: Annotated[int, Field(ge=1, le=10_000), DISTANCE]


class Economy(Span):
    units_per_percent: Annotated[Decimal, Field(ge=Decimal("0.01"), le=1000, decimal_places=4)]


class Vein(Span):
    lode: Lode


class Mineral(Span):
    mineral: Name
    value: Price


class Curio(Span):
    curio: Name
    cubic_metres: CubicMetres
    value: Price

    @property
    def tenths(self) -> int:
        return int(self.cubic_metres * 10)


class Species(Row):
    species: Name
    cubic_metres: CubicMetres
    value: Annotated[Count | None, MONEY] = None
    dangerous: bool = False

    @property
    def tenths(self) -> int:
        return int(self.cubic_metres * 10)


BOOK = Book(__package__)
FIRST_TERRAIN = BOOK.table("terrain", FirstTerrain, faces=range(1, 6))
WEATHER_ODDS = BOOK.table("weather", WeatherOdds, ("climate",), range(100))
FRONTS = BOOK.table("weather_kinds", FrontEffect, ("front",))
TERRAIN_EFFECTS = BOOK.table("terrain_effects", TerrainEffect, ("terrain",))
WEATHER_EFFECTS = BOOK.table("weather_effects", WeatherEffect, ("severity",))
DRIFT = BOOK.table("terrain_drift", Drift, ("rulings", "after"), range(100))
UNITS = BOOK.table("unit_distance", Unit, ("kind",))
FUEL = BOOK.table("fuel", Economy, faces=range(5))
VEINS = BOOK.table("deposits", Vein, faces=range(100))
RARE_MINERALS = BOOK.table("rare_minerals", Mineral, faces=range(100))
CURIOS = BOOK.table("curios", Curio, faces=range(100))
SPECIES = BOOK.table("species", Species, ("species",), spoils=True)
