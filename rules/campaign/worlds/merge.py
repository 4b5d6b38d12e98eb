"""Worlds from a file, merged into those that a campaign already has.

Files are matched against each world's listing, which is how it was last imported or first added, so that nothing a GM
changes afterwards can make a file miss it.
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from copy import copy
from dataclasses import dataclass, field, replace
from random import Random
from typing import Any

from rules.campaign.worlds import derive
from rules.campaign.worlds.state import UNNAMED, Figures, Listing, World
from rules.core import NAME_LENGTH, Hex, Tables, fold, quoted

Key = tuple[object, ...]


@dataclass(slots=True)
class Draft:
    """One world as a file gives it."""

    where: str
    name: str
    figures: dict[str, Any]
    hex: Hex | None = None
    sector: str = ""
    hidden: bool | None = None
    source_id: str = ""
    notes: str = ""

    @property
    def is_nameless(self) -> bool:
        return self.name == f"Hex {self.hex}"


@dataclass(slots=True)
class Merged:
    added: list[World] = field(default_factory=list)
    updated: list[World] = field(default_factory=list)
    unchanged: int = 0
    renamed: list[tuple[str, str]] = field(default_factory=list)  # the old name, then the new
    problems: list[str] = field(default_factory=list)


def merge(
    drafts: Sequence[Draft], existing: Sequence[World], file_stem: str, last_id: int, tables: Tables, random: Random
) -> Merged:
    """Update the worlds that are already there, keeping what a GM set by hand, and add the rest."""
    index, merged = _Index(existing), Merged()
    _settle_sectors(drafts, existing, file_stem)
    _number_namesakes(drafts, index)
    for draft, old in zip(drafts, index.match(drafts), strict=True):
        if old is None and draft.hex is None and len(index.worlds.get(("name", fold(draft.name)), ())) > 1:
            merged.problems.append(f"{draft.where}: Several worlds are called {quoted(draft.name)}. Give its hex.")
        elif old is None:
            world = derive.new_world(
                last_id + len(merged.added) + 1, draft.name, Figures(**draft.figures), tables, random
            )
            merged.added.append(_placed(world, draft))
        elif (world := _refreshed(World(copy(old.chart), copy(old.dossier)), draft)) != old:
            merged.updated.append(world)
            if fold(world.chart.name) != fold(old.chart.name):
                merged.renamed.append((old.chart.name, world.chart.name))
        else:
            merged.unchanged += 1
    return merged


def _settle_sectors(drafts: Sequence[Draft], existing: Sequence[World], file_stem: str) -> None:
    """Recognise a sector that is already here, even when this file or the earlier one did not name it."""
    sectors: dict[str, set[Hex | None]] = defaultdict(set)
    holders: dict[tuple[Hex | None, str], set[str]] = defaultdict(set)
    for world in existing:
        if (listing := world.dossier.listing).hex:
            sectors[listing.sector].add(listing.hex)
            holders[listing.hex, fold(listing.name)].add(listing.sector)
            holders[listing.hex, world.chart.uwp.code].add(listing.sector)
    groups: dict[str, list[Draft]] = defaultdict(list)
    for draft in (draft for draft in drafts if draft.hex):
        groups[draft.sector].append(draft)
    by_name = {fold(sector): sector for sector in sectors}
    for name, group in groups.items():
        telling = [
            {s for mark in marks for s in holders[draft.hex, mark]} for draft in group if (marks := _marks(draft))
        ]
        votes = Counter(sector for agreeing in telling for sector in agreeing)
        same = [sector for sector, count in votes.most_common() if 2 * count >= len(telling)]
        if not telling:  # nothing but blank names and unknown digits, so only the pattern of hexes can tell
            same = [sector for sector, hexes in sectors.items() if hexes == {draft.hex for draft in group}]
        alike = next((sector for sector in same if not name or sector.startswith(UNNAMED)), None)
        settled = by_name.get(fold(name)) or alike or name or _unused(UNNAMED + file_stem, sectors)
        for draft in group:
            draft.sector = settled


def _marks(draft: Draft) -> list[str]:
    """What would show that a world already in this hex is the same one."""
    uwp = str(draft.figures.get("uwp", "?"))
    marks = [] if draft.is_nameless else [fold(draft.name)]
    return [*marks, uwp] if _is_telling(uwp) else marks


def _is_telling(uwp: str) -> bool:
    return "?" not in uwp and "XX" not in uwp


def _unused(name: str, taken: Collection[str]) -> str:
    return next(each for n in range(1, len(taken) + 2) if (each := name if n == 1 else f"{name} {n}") not in taken)


def _number_namesakes(drafts: Sequence[Draft], index: "_Index") -> None:
    """Namesakes that no hex tells apart get a number, and keep it by their figures if the rows are reordered."""
    groups: dict[Key, list[Draft]] = defaultdict(list)
    # Hidden ones come last, so that a gap in the numbers never gives one away.
    for draft in sorted(drafts, key=lambda draft: bool(draft.hidden)):
        groups[fold(draft.name), draft.sector, draft.hex].append(draft)
    for (_, sector, hex_), group in groups.items():
        if len(group) > 1:
            names = [group[0].name, *(f"{group[0].name[: NAME_LENGTH - 8]} ({n})" for n in range(2, len(group) + 1))]
            holders = {name: index.worlds.get(("place", fold(name), sector, hex_), []) for name in names}
            by_figures = {world.dossier.given: name for name, worlds in holders.items() for world in worlds}
            recognised = [by_figures.pop(Figures(**draft.figures), None) for draft in group]
            taken = set(recognised)
            spare = (name for name in names if name not in taken)
            for draft, name in zip(group, recognised, strict=True):
                draft.name = name or next(spare)


class _Index:
    """Existing worlds by each thing that can identify one. Each is claimed once, by the surest match."""

    def __init__(self, worlds: Sequence[World]) -> None:
        self.worlds: dict[Key, list[World]] = defaultdict(list)
        for world in worlds:
            listing = world.dossier.listing
            names = {fold(listing.name), fold(world.chart.name)}
            keys: list[Key] = [("id", listing.source_id), ("place", fold(listing.name), listing.sector, listing.hex)]
            if listing.hex is None:
                keys += [("unplaced", name, world.chart.hex) for name in names]
            elif not listing.source_id:
                keys.append(("hex", listing.sector, listing.hex))
                if (uwp := world.dossier.given.uwp) and _is_telling(uwp.code):
                    keys.append(("uwp", listing.sector, listing.hex, uwp))
            for key in (*keys, *(("name", name) for name in names)):
                self.worlds[key].append(world)

    def match(self, drafts: Sequence[Draft]) -> list[World | None]:
        found: list[World | None] = [None] * len(drafts)
        claimed: set[int] = set()
        for keys in zip(*map(_keys, drafts), strict=True):
            for place, key in enumerate(keys):
                candidates = self.worlds.get(key, []) if found[place] is None else []
                if len(candidates) == 1 and candidates[0].chart.id not in claimed:
                    found[place] = candidates[0]
                    claimed.add(candidates[0].chart.id)
        return found


def _keys(draft: Draft) -> list[Key]:
    """Surest first. A new name in an occupied hex is a second world there, unless its UWP is the same too."""
    name = fold(draft.name)
    return [
        ("id", draft.source_id or None),
        ("place", name, draft.sector, draft.hex),
        ("unplaced", name, draft.hex),
        ("unplaced", name, None),
        ("uwp", draft.sector, draft.hex, draft.figures.get("uwp")),
        ("hex", draft.sector, draft.hex) if draft.is_nameless else ("name", None if draft.hex else name),
    ]


def _placed(world: World, draft: Draft) -> World:
    dossier = world.dossier
    if draft.hex or draft.source_id:
        dossier.listing = Listing(draft.name, draft.sector, draft.hex, draft.source_id or dossier.listing.source_id)
    if draft.hex and "hex" not in dossier.by_hand:
        world.chart.hex = draft.hex
    if draft.hex:
        world.chart.sector = draft.sector
    if draft.hidden is not None and "hidden" not in dossier.by_hand:
        dossier.hidden = draft.hidden
    dossier.notes = draft.notes or dossier.notes
    return world


def _refreshed(world: World, draft: Draft) -> World:
    kept = world.dossier.by_hand
    if draft.is_nameless:
        draft = replace(draft, name=world.dossier.listing.name)
    if "name" not in kept:
        world.chart.name = draft.name
    figures = {name: figure for name, figure in draft.figures.items() if name not in kept}
    derive.refigure(world, replace(world.dossier.given, **figures))
    return _placed(world, draft)
