"""The stored form of a world: a `Chart`, which players may see, and a `Dossier`, which only GMs see.

The chart has the name, the place, the known sites and two sets of figures, so that any rule system can use it: `uwp`
(Traveller's Universal World Profile, a code such as A788899-C) and `survey` (Starflight's scan from orbit).
The dossier has the hidden sites, the species, the GM's notes, and a record of where the chart's figures came from.
"""

import math
from collections.abc import Collection
from dataclasses import dataclass, field
from enum import auto
from itertools import chain, count
from typing import Annotated

from pydantic import Field

from rules.campaign.ice.state import IceMap
from rules.campaign.planets.state import Geography
from rules.core import (
    HOUR,
    NAME_LENGTH,
    Count,
    Digest,
    Distance,
    Hex,
    Line,
    Name,
    Paragraphs,
    Refusal,
    Small,
    Speed,
    Term,
    fold_name,
    match_name,
    option,
    shorten,
)
from rules.core.quantities import DISTANCE, GRAVITY, PERCENT, SPEED
from rules.systems.iceworld.ground import Region
from rules.systems.starflight.book import Species
from rules.systems.starflight.finds import MAX_SPECIES
from rules.systems.starflight.grid import Point, km_per_degree, same_place
from rules.systems.starflight.survey import HEAVIEST_G, LIGHTEST_G, Lithosphere, Survey
from rules.systems.starflight.terms import Climate, Surface, Temperature
from rules.systems.starflight.vehicle import FASTEST_KPH, SLOWEST_KPH
from rules.systems.traveller.uwp import Uwp

MAX_WORLDS = 20_000
MAX_SITES = 50
_ROOM_FOR_NUMBER = 4  # characters, at the end of a site's name
WIDEST_RING_KM = 5000
MAX_SECTOR_NAME_LENGTH = 28
MAX_DESCRIPTION_LENGTH = 1000  # characters. A GM's notes have the same limit, so that both fit on one card.
LIGHT_YEARS_PER_HEX = 3.26
STARPORT = "Starport"
# The starport classes that offer each service.
OUTFITTING_PORTS = "AB"  # upgrades to the ship
YARD_PORTS = "ABC"  # repairs
BOUNTY_PORTS = "ABC"  # pay for discoveries
FUEL_PORTS = "ABCD"
MARKET_PORTS = "ABCDE"
SpeciesNames = Annotated[tuple[Name, ...], Field(max_length=MAX_SPECIES)]
UNNAMED_PREFIX = "~"  # starts the name of a sector that is named after the file that it came from


def light_years_to_hexes(light_years: float) -> int:
    return math.ceil(round(light_years / LIGHT_YEARS_PER_HEX, 6))


class TravelZone(Term):
    GREEN = auto()
    AMBER = auto()
    RED = auto()


@dataclass(frozen=True, slots=True)
class Figures:
    """The figures that a GM or an imported file gave for a world. `derive` works out the missing ones."""

    uwp: Uwp | None = option(None, "A Traveller profile, such as A788899-C. Use ? for an unknown digit.")
    atmosphere: Annotated[int, Field(ge=0, le=15)] | None = None  # this and the next two are single UWP digits
    population: Annotated[int, Field(ge=0, le=15)] | None = None
    tech_level: Annotated[int, Field(ge=0, le=15)] | None = None
    surface: Surface | None = option(None, "The kind of surface.")
    gravity: float | None = option(None, "Its gravity, in G.", LIGHTEST_G, HEAVIEST_G, GRAVITY)
    weather: Climate | None = option(None, "The global weather.")
    temperature: tuple[Temperature, Temperature] | None = option(
        None, "A range, like Arctic to Tropical, from: Subarctic, Arctic, Temperate, Tropical, Searing, Inferno."
    )
    bio: int | None = option(
        None, "How much life it has: the percent chance of an encounter each hour.", 0, 100, PERCENT
    )
    minerals: int | None = option(
        None, "How rich it is: the percent chance of finding minerals each hour.", 0, 100, PERCENT
    )
    lithosphere: Lithosphere | None = option(None, "Up to three minerals, commonest first, with commas.")
    lifeforms: SpeciesNames | None = option(None, "Up to nine species, with commas. Players never see the list.")
    zone: TravelZone | None = option(None, "Its travel zone. Amber means take care, and red means keep away.")
    bases: Name | None = option(None, "Its bases, such as naval, scout.")
    gas_giants: int | None = option(None, "How many gas giants its system has. Ships can skim fuel from them.", 0, 99)


@dataclass(frozen=True, slots=True)
class DrivingRange:
    """A requirement that a site be reachable by land from a starting point, and within a range of distances from it."""

    start: Point
    least_km: Distance
    most_km: Distance
    bearing: Annotated[float, Field(ge=0, lt=360)] | None = None  # the direction that it must roughly lie in, if any


@dataclass(frozen=True, slots=True)
class Ring:
    """The ground round a site where no ship can land, which makes the way there a trek."""

    km: Annotated[float, Field(gt=0, le=WIDEST_RING_KM)]  # its radius
    top_speed: Speed | None = None  # of any vehicle inside it

    @property
    def minutes(self) -> int:
        """The time from its edge to its middle at `top_speed`, or 0 if it has none."""
        return math.ceil(self.km / self.top_speed * HOUR) if self.top_speed else 0


@dataclass(frozen=True, slots=True)
class RingOptions:
    """A site's ring, as a GM gives it."""

    no_landing: float | None = option(
        None, "No ship lands, and nobody teleports in, nearer than this. 0 means no limit.", 0, WIDEST_RING_KM, DISTANCE
    )
    top_speed: float | None = option(
        None, "The fastest that a vehicle can go within `no_landing`. 0 means no limit.", 0, FASTEST_KPH, SPEED
    )

    def ring(self, old: Ring | None = None) -> Ring | None:
        """Return the ring that these options give, keeping any figure of `old` that they leave out."""
        radius = old.km if old and self.no_landing is None else self.no_landing
        speed = old.top_speed if old and self.top_speed is None else self.top_speed
        if self.top_speed and not radius:
            raise Refusal("`top_speed` applies only within the `no_landing` distance. Give that too.")
        if not radius:
            return None
        return Ring(radius, max(speed, SLOWEST_KPH) if speed else None)


@dataclass(frozen=True, slots=True)
class Site:
    name: Name
    at: Point
    city: bool = False
    drive: DrivingRange | None = None  # kept if it was placed at random before there was a map, to place it again
    ring: Ring | None = None
    is_ruin: bool = False  # a trip turned it up, so it is part of play and goes if that is undone
    is_closed: bool = False  # the adventure that it was for has gone, so it is left off buttons, menus and maps


Sites = Annotated[list[Site], Field(max_length=MAX_SITES)]
_SOURCE_DIGITS = {  # the UWP digits that each survey figure is derived from
    "surface": ("atmosphere", "hydrographics"),
    "gravity": ("size",),
    "weather": ("atmosphere",),
    "temperature": ("atmosphere",),
    "bio": ("atmosphere", "hydrographics"),
    "minerals": ("size",),
    "lithosphere": ("size",),
}


@dataclass(slots=True)
class Chart:
    """The public part of a world. Show players `World.known`, since the whole chart may be withheld for now."""

    id: Count
    name: Name
    uwp: Uwp
    survey: Survey  # surface, gravity, weather, temperature, and how much life and which minerals there are
    derived: tuple[Name, ...] = ()  # the names of the figures that were derived rather than given
    sector: Line = ""  # the name of the star map that it is on
    hex: Hex | None = None
    sites: Sites = field(default_factory=list)  # the named places that players know of
    ice: Region | None = None  # set if all trips here use the ice rules
    has_no_ice: bool = False  # the GM has said that the ice rules do not apply even where the map shows ice
    zone: TravelZone = TravelZone.GREEN
    bases: Line = ""
    gas_giants: Small = 0
    description: Paragraphs = ""
    geography: Geography | None = None  # its surface map
    picture: Digest | None = None  # the hash of a picture that the GM uploaded in place of a map
    is_blank: bool = False  # true of the placeholder that players see for a withheld world

    @property
    def label(self) -> str:
        """Return the name with the sector and hex, which tell apart worlds of the same name."""
        return (
            f"{self.name} ({f'{self.sector.removeprefix(UNNAMED_PREFIX)} {self.hex}'.strip()})"
            if self.hex
            else self.name
        )

    def is_assumed(self, figure: str) -> bool:
        """Return whether a figure was derived from a `?` in the UWP. Rules use such a guess, but no card shows it."""
        return figure in self.derived and any(self.uwp.digit(digit) is None for digit in _SOURCE_DIGITS.get(figure, ()))

    def matches_name(self, typed: str) -> bool:
        """Return whether the text is this world's name, with or without its hex."""
        return fold_name(typed) in (fold_name(self.name), fold_name(self.label), fold_name(f"{self.name} {self.hex}"))

    @property
    def port(self) -> Point:
        """Return the starport's position, which is 0Nx0E unless a site called Starport says otherwise."""
        return next((site.at for site in self.sites if fold_name(site.name) == fold_name(STARPORT)), Point(0, 0))

    @property
    def places(self) -> dict[str, Point]:
        """Return the starport, if there is one, and the known sites, by name."""
        port = {} if self.uwp.starport in "XY?" else {STARPORT: self.port}  # X and Y mean none, and ? is unknown
        return port | {site.name: site.at for site in self.sites}

    @property
    def usual_landing(self) -> Point:
        """Return the default landing point: the starport if there is one, or else the first ordinary site."""
        if STARPORT in self.places:
            return self.port
        return next((site.at for site in self.sites if not (site.ring or site.is_ruin)), self.port)

    def is_in_ring(self, site: Site, at: Point | None) -> bool:
        if site.ring is None or at is None:
            return False
        return round(math.hypot(*site.at.offset_to(at)) * km_per_degree(self.survey.gravity), 6) < site.ring.km

    def trek_minutes(self, name: str) -> int | None:
        """Return the least time that it takes to cross a known site's ring to it, or None if it has no ring."""
        ring = next((site.ring for site in self.sites if site.name == name), None)
        return ring.minutes if ring else None

    def has_port(self, at: Point | None, classes: str) -> bool:
        return self.uwp.starport in classes and same_place(at, self.port)

    def is_settled(self, at: Point | None) -> bool:
        """Return whether the point has a starport or a city, and therefore a market."""
        return self.has_port(at, MARKET_PORTS) or any(site.city and same_place(site.at, at) for site in self.sites)

    def hexes_to(self, other: "Chart") -> int | None:
        """Return the distance to another world, or None unless both are on the same star map."""
        return self.hex.distance(other.hex) if self.hex and other.hex and self.sector == other.sector else None

    @property
    def is_airless(self) -> bool:
        return self.uwp.digit("atmosphere") in (0, 1)  # a vacuum, or only a trace


@dataclass(frozen=True, slots=True)
class Listing:
    """A world's name and place as last imported or first added, by which a later import recognises the world."""

    name: Line = ""
    sector: Line = ""  # the name of the star map that it is on
    hex: Hex | None = None
    source_id: Line = ""  # the world's id in the file, if the format has ids


@dataclass(slots=True)
class Dossier:
    """The secret part of a world, which only GMs see."""

    hidden: bool = False  # players do not know that the world exists
    given: Figures = field(default_factory=Figures)  # the chart's figures are worked out from these
    by_hand: list[Name] = field(default_factory=list)  # fields set by a GM or in play, which imports must keep
    listing: Listing = field(default_factory=Listing)
    notes: Paragraphs = ""
    drawn_lifeforms: SpeciesNames = ()  # species picked at random, used unless `given` lists some
    species: Annotated[list[Species], Field(max_length=MAX_SPECIES)] = field(default_factory=list)  # edited by the GM
    sites: Sites = field(default_factory=list)  # the named places that players do not know of
    ice_map: IceMap | None = None
    withheld: Line = ""  # if set, players know only the name and hex. The value identifies the imported file.

    def protect_from_import(self, *names: str) -> None:
        """Stop later imports from overwriting the named fields."""
        self.by_hand = sorted({*self.by_hand, *names})

    def stop_withholding(self) -> None:
        """Show players the whole chart, and stop later imports from withholding it again."""
        self.withheld = ""
        self.protect_from_import("withheld")


BLANK_UWP = Uwp("???????-?")
BLANK_SURVEY = Survey(Surface.ROCK, 1, Climate.NONE, (Temperature.TEMPERATE, Temperature.TEMPERATE), 0, 0, ("Iron",))


@dataclass(slots=True)
class World:
    chart: Chart
    dossier: Dossier

    @property
    def known(self) -> Chart:
        """Return the chart as players see it: only name and hex if it is withheld. The caller must check `hidden`."""
        chart = self.chart
        if not self.dossier.withheld:
            return chart
        return Chart(chart.id, chart.name, BLANK_UWP, BLANK_SURVEY, sector=chart.sector, hex=chart.hex, is_blank=True)

    @property
    def all_sites(self) -> list[Site]:
        return [*self.chart.sites, *self.dossier.sites]

    def site(self, name: str | None) -> Site | None:
        """Return the site with exactly this name, whether or not players know of it."""
        return next((site for site in self.all_sites if site.name == name), None)


def unused_site_name(name: str, taken: Collection[str]) -> str:
    """Return a name for a new site, with a number after it if that name is taken."""
    stem = shorten(name, NAME_LENGTH - _ROOM_FOR_NUMBER)
    names = chain([shorten(name, NAME_LENGTH)], (f"{stem} {number}" for number in count(2)))
    return next(each for each in names if not match_name(each, taken))
