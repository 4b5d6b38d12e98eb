"""Looking up the campaign's worlds. There can be thousands, so they are stored outside the state."""

from collections.abc import Iterable, Sequence
from copy import deepcopy
from typing import Protocol

from rules.campaign.stars import StarMap
from rules.campaign.worlds.state import Chart, World
from rules.core import Refusal, fold_name, join_words, quoted

_MAX_WORDS_IN_NAME = 30


class Atlas(Protocol):
    """Read access to every world, hidden ones included."""

    def find(self, world_id: int) -> World | None: ...

    def world(self, world_id: int) -> World: ...  # for a world that must exist

    def named(self, folded_names: Sequence[str]) -> list[World]: ...

    def near(self, chart: Chart, hexes: int) -> list[World]:
        """Return the worlds on the same map within so many hexes, in hex order."""

    def on_map(self, sector: str) -> list[World]: ...

    def stars(self, sector: str) -> StarMap: ...

    def sectors(self) -> list[str]: ...

    def count(self) -> int: ...


class MemoryAtlas:
    """An atlas with no database, for simulations and tests."""

    def __init__(self) -> None:
        self.worlds: dict[int, World] = {}

    def find(self, world_id: int) -> World | None:
        return deepcopy(self.worlds.get(world_id))

    def world(self, world_id: int) -> World:
        return deepcopy(self.worlds[world_id])

    def named(self, folded_names: Sequence[str]) -> list[World]:
        return [deepcopy(world) for world in self.worlds.values() if fold_name(world.chart.name) in folded_names]

    def near(self, chart: Chart, hexes: int) -> list[World]:
        return deepcopy(within(self.worlds.values(), chart, hexes))

    def on_map(self, sector: str) -> list[World]:
        return [deepcopy(world) for world in self.worlds.values() if world.chart.hex and world.chart.sector == sector]

    def stars(self, sector: str) -> StarMap:
        return StarMap(sector, (), ()).with_changes(self.worlds)

    def sectors(self) -> list[str]:
        return sorted({world.chart.sector for world in self.worlds.values() if world.chart.hex})

    def count(self) -> int:
        return len(self.worlds)


def within(worlds: Iterable[World], chart: Chart, hexes: int) -> list[World]:
    """Return the worlds within so many hexes of a chart's world, in hex order."""
    near = [world for world in worlds if (distance := chart.hexes_to(world.chart)) is not None and distance <= hexes]
    return sorted(near, key=lambda world: (str(world.chart.hex), world.chart.name))


def search(atlas: Atlas, typed: str, *, as_gm: bool) -> list[World]:
    """Return every world that matches a typed name. Hidden worlds are found only for a GM."""
    words = fold_name(typed).split()[:_MAX_WORDS_IN_NAME]
    worlds = atlas.named([" ".join(words[:end]) for end in range(1, len(words) + 1)])  # a hex may follow the name
    return [world for world in worlds if world.chart.matches_name(typed) and (as_gm or not world.dossier.hidden)]


def find(atlas: Atlas, typed: str, *, as_gm: bool) -> World:
    """Return the one world that matches a typed name. Refuse if none or several do."""
    match search(atlas, typed, as_gm=as_gm):
        case [world]:
            return world
        case []:
            raise Refusal(f"No world called {quoted(typed)} is charted. Start typing its name and pick from the list.")
        case worlds:
            if exact := [world for world in worlds if fold_name(world.chart.label) == fold_name(typed)]:
                return exact[0]
            labels = join_words((f"“{world.chart.label}”" for world in worlds[:8]), "or")
            raise Refusal(f"{len(worlds)} worlds are called {quoted(typed)}. Say which: {labels}.")
