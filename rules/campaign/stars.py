"""A summary of the known worlds near the ship. It holds no secret, so routes and buttons can be built from it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property

from rules.campaign.worlds.state import Chart, TravelZone, World
from rules.core import Hex
from rules.systems.starflight.terms import Climate, Surface
from rules.systems.traveller.uwp import Uwp

MAX_UNMAPPED = 25


@dataclass(frozen=True, slots=True)
class Star:
    """The facts about a world that are needed to list it in a menu, or to plan a route to it or through it."""

    id: int  # never for a button's key, since a gap in the ids would show that a world is hidden
    name: str
    label: str  # the name, with enough added to tell it from other worlds
    hex: Hex | None
    uwp: Uwp  # Traveller's Universal World Profile: the starport, size, atmosphere and so on
    surface: Surface
    weather: Climate
    zone: TravelZone
    gas_giants: int
    life: int = 0  # this rating and the next are percentages, and are 0 if the players do not know them
    minerals: int = 0


def star_of(chart: Chart) -> Star:
    survey = chart.survey
    return Star(
        chart.id,
        chart.name,
        chart.label,
        chart.hex,
        chart.uwp,
        survey.surface,
        survey.weather,
        chart.zone,
        chart.gas_giants,
        0 if chart.is_assumed("bio") else survey.bio,
        0 if chart.is_assumed("minerals") else survey.minerals,
    )


@dataclass(frozen=True)
class StarMap:
    """The known worlds of one sector, and the first few worlds that have no hex. Both lists are sorted by id."""

    sector: str
    stars: tuple[Star, ...]
    unmapped: tuple[Star, ...]

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.stars)

    @cached_property
    def by_id(self) -> dict[int, Star]:
        """The worlds that are on the map."""
        return {star.id: star for star in self.stars}

    def with_changes(self, worlds: Mapping[int, World | None]) -> "StarMap":
        """Return the map as it will be once these worlds are saved. None stands for a removed world."""
        if not worlds:
            return self
        charts = [world.known for world in worlds.values() if world and not world.dossier.hidden]
        mapped = [chart for chart in charts if chart.hex and chart.sector == self.sector]
        unmapped = [chart for chart in charts if not chart.hex]

        def merged(old: Iterable[Star], new: Iterable[Chart]) -> tuple[Star, ...]:
            kept = (star for star in old if star.id not in worlds)
            return tuple(sorted((*kept, *map(star_of, new)), key=lambda star: star.id))

        changed = StarMap(self.sector, merged(self.stars, mapped), merged(self.unmapped, unmapped)[:MAX_UNMAPPED])
        return self if changed == self else changed

    def with_stars(self, *extra: Star) -> "StarMap":
        """Return the map with extra worlds added, so that a GM can plan a route to a hidden one."""
        new = tuple(star for star in extra if star.id not in self.by_id)
        return StarMap(self.sector, self.stars + new, self.unmapped) if new else self

    def nearest_first(self, here: Hex | None) -> list[tuple[int, Star]]:
        """Return each world on the map with its distance in hexes, nearest first."""
        if here is None:
            return []
        found = [(here.distance(star.hex), star) for star in self.stars if star.hex]
        return sorted(found, key=lambda pair: pair[0])


GetStarMap = Callable[[], StarMap]  # loads the map of the ship's sector, which many moves never need
