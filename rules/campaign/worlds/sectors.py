"""Decides which sector (star map) a world is on, and how that sector's hexes are numbered.

Traveller labels a map's first hex 0101, and Stars Without Number labels it 0000. Alternate columns are offset, so the
numbering changes distances. A draft is a world read from a file. A UWP is Traveller's code for a world's figures.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from rules.campaign import Play, atlas
from rules.campaign.worlds.state import MAX_SECTOR_NAME_LENGTH, UNNAMED_PREFIX, World
from rules.campaign.worlds.world_fields import WorldDraft, uwp_text_if_complete
from rules.core import Hex, Refusal, count_of, fold_name, match_name, read_name, shorten

_CONCLUSIVE_COUNT = 3  # this many matching or clashing worlds are not a coincidence
_MIN_WORLDS_IN_SHEET_SECTOR = 10  # a spreadsheet with fewer is not a separate sector just because hexes clash


@dataclass(frozen=True, slots=True)
class SectorPlacement:
    """The sector that a group of a file's worlds was put on."""

    sector: str
    is_ship_sector: bool  # the ship is in this sector
    is_new: bool
    is_kept_apart: bool  # the file named no sector, and its worlds did not fit the ship's map


def display_name(sector: str) -> str:
    return sector.removeprefix(UNNAMED_PREFIX)


def _is_unnamed(sector: str) -> bool:
    return not sector or sector.startswith(UNNAMED_PREFIX)


def _is_traveller_map(worlds: Sequence[World]) -> bool:
    """Return whether a map must start at 0101, because it came from a file with UWPs and has no row or column 00."""
    hexes = [world.chart.hex for world in worlds if world.chart.hex]
    is_imported = any(world.dossier.listing.hex and world.dossier.given.uwp for world in worlds)
    return is_imported and all(hex_.label_from and not hex_.has_zero for hex_ in hexes)


def _without_hidden(worlds: Iterable[World]) -> list[World]:
    return [world for world in worlds if not world.dossier.hidden]


def _first_number(worlds: Sequence[World], added: Iterable[tuple[Hex | None, bool | None]]) -> int:
    """Return 0 or 1: the number of a map's first row and column, after adding the (hex, is hidden) pairs in `added`.

    Hidden worlds count only on a map with no known worlds, so that they never change a distance that players can see.
    """
    added_hexes = [(hex_, is_hidden) for hex_, is_hidden in added if hex_]
    deciding_hexes = [hex_ for hex_, is_hidden in added_hexes if not is_hidden]
    deciding_worlds = _without_hidden(worlds)
    if not (deciding_hexes or deciding_worlds):
        deciding_hexes = [hex_ for hex_, _ in added_hexes]
        deciding_worlds = list(worlds)
    numbers = [0 if hex_.has_zero else hex_.label_from for hex_ in deciding_hexes]
    return min(numbers + [world.chart.hex.label_from for world in deciding_worlds if world.chart.hex])


def _move_to_sector(world: World, sector: str, first_number: int) -> None:
    """Put a world on a sector with the given numbering. The label of its hex stays the same."""
    chart = world.chart
    listing = world.dossier.listing
    if listing.hex and listing.sector == chart.sector:
        world.dossier.listing = replace(listing, sector=sector, hex=listing.hex.numbered_from(first_number))
    chart.sector = sector
    chart.hex = chart.hex and chart.hex.numbered_from(first_number)


def _no_such_hex_message(hex_: Hex | None) -> str:
    return f"There is no hex {hex_} on a map that is numbered from 0101."


def place_world(play: Play, world: World, typed_hex: str | None, typed_sector: str | None) -> None:
    """Put a world in the hex and sector that a GM typed. The sector defaults to the world's own, or else the ship's."""
    hex_ = Hex.read(typed_hex) if typed_hex else world.chart.hex
    if hex_ is None:
        raise Refusal(f"{world.chart.name} has no hex. Give one with the sector, like `hex:0304`.")
    sector = (world.chart if world.chart.hex else play.public.world or world.chart).sector
    if typed_sector:
        sector = _read_sector(play, typed_sector)
    others = [other for other in play.atlas.on_map(sector) if other.chart.id != world.chart.id]
    hex_ = hex_.numbered_from(1) if others else hex_
    if hex_.has_zero and _is_traveller_map(_without_hidden(others)):
        raise Refusal(f"{_no_such_hex_message(hex_)} Give another `hex`, or another `sector`.")
    first_number = _first_number(others, [(hex_, world.dossier.hidden)])
    renumbered = [other for other in others if other.chart.hex and other.chart.hex.label_from != first_number]
    for other in renumbered:
        _move_to_sector(other, sector, first_number)
        play.save(other)
    if renumbered:
        first_label = "0101" if first_number else "0000"
        play.whisper(f"The map is now numbered from {first_label}, which changes some distances.")
    world.chart.sector = sector
    world.chart.hex = hex_.numbered_from(first_number)
    world.dossier.protect_from_import("hex")
    if first_number and hex_.has_zero:
        play.whisper("The map is still numbered from 0101, so the distances that players see have not changed.")
    if typed_sector:
        neighbours = f"with {count_of(len(others), 'other world')}" if others else "which has no other world"
        play.whisper(f"It is on the map {f'of {display_name(sector)}' if sector else 'made by hand'}, {neighbours}.")


def _read_sector(play: Play, typed: str) -> str:
    """Return the sector with the typed name, or else the sector of a world with that name, or else a new sector."""
    sectors = {display_name(sector): sector for sector in play.atlas.sectors()}
    if name := match_name(typed, sectors):
        return sectors[name]
    worlds = [world for world in atlas.search(play.atlas, typed, as_gm=True) if world.chart.hex]
    return (
        worlds[0].chart.sector if worlds else shorten(read_name(typed).lstrip(UNNAMED_PREFIX), MAX_SECTOR_NAME_LENGTH)
    )


class SectorAssigner:
    """Puts the drafts from a file on a campaign's sectors. It edits the worlds and drafts that it is given."""

    def __init__(self, worlds: Sequence[World], ship_world_id: int | None) -> None:
        self.by_sector: dict[str, list[World]] = defaultdict(list)
        self.ship_sector: str | None = None
        for world in worlds:
            if world.chart.hex:
                self.by_sector[world.chart.sector].append(world)
                if world.chart.id == ship_world_id:
                    self.ship_sector = world.chart.sector
        self.problems: list[str] = []
        self._dropped: set[int] = set()  # the `id()` of each draft whose hex does not exist

    def assign(self, drafts: list[WorldDraft], file_stem: str) -> list[SectorPlacement]:
        """Set each draft's sector and hex numbering. Remove from `drafts` any whose hex is off its sector's map."""
        groups: dict[str, list[WorldDraft]] = defaultdict(list)
        spellings: dict[str, str] = {}
        for draft in drafts:
            if draft.hex:
                groups[spellings.setdefault(fold_name(draft.sector), draft.sector)].append(draft)
        if len(groups) == 2 and "" in groups:  # a sheet that names its one sector only on some rows
            groups[max(groups)] += groups.pop("")  # `max` picks the name that is not empty
        placements = [self._assign_group(name, group, file_stem) for name, group in groups.items()]
        drafts[:] = [draft for draft in drafts if id(draft) not in self._dropped]
        return placements

    def _assign_group(self, name: str, group: list[WorldDraft], file_stem: str) -> SectorPlacement:
        """Put a group of drafts on one sector. `name` is the file's name for that sector, and may be empty."""
        similar = self._find_similar_sector(group, is_named=bool(name))
        sector = next(
            (known for known in self.by_sector if name and fold_name(display_name(known)) == fold_name(name)), None
        )
        if name and similar is not None and _is_unnamed(similar) and similar != sector:
            sector = self._rename(similar, sector or name)
        elif sector is None:
            sector = similar if similar is not None else name or self._default_sector(group, file_stem)
        worlds = self.by_sector[sector]
        is_new = not worlds
        is_traveller = _is_traveller_map(_without_hidden(worlds))
        first_number = 1 if is_traveller else _first_number(worlds, ((draft.hex, draft.hidden) for draft in group))
        for world in worlds:
            _move_to_sector(world, sector, first_number)
        for draft in group:
            draft.sector = sector
            draft.hex = draft.hex and draft.hex.numbered_from(first_number)
            if is_traveller and draft.hex and draft.hex.has_zero:
                self._dropped.add(id(draft))
                self.problems.append(f"{draft.where}: {_no_such_hex_message(draft.hex)}")
        return SectorPlacement(
            sector, sector == self.ship_sector, is_new, is_new and not name and self.ship_sector is not None
        )

    def _rename(self, old: str, new: str) -> str:
        for world in self.by_sector.pop(old):
            assert world.chart.hex
            _move_to_sector(world, new, world.chart.hex.label_from)
            self.by_sector[new].append(world)
        self.ship_sector = new if self.ship_sector == old else self.ship_sector
        return new

    def _find_similar_sector(self, group: list[WorldDraft], *, is_named: bool) -> str | None:
        """Return the sector that already has many of these worlds, judging by names or UWPs in the same hexes."""
        identifiable = [fingerprints for draft in group if (fingerprints := _draft_fingerprints(draft))]
        scores = Counter[str]()
        for sector, worlds in self.by_sector.items():
            existing = {fingerprint for world in worlds for fingerprint in _world_fingerprints(world)}
            shared = sum(not fingerprints.isdisjoint(existing) for fingerprints in identifiable)
            minimum = _CONCLUSIVE_COUNT if is_named and not _is_unnamed(sector) else 1
            if shared >= max(min(len(identifiable), len(worlds)) / 2, minimum):
                scores[sector] = shared
            elif not identifiable and {str(world.chart.hex) for world in worlds} == {str(draft.hex) for draft in group}:
                scores[sector] = 1  # with blank names and unknown digits, only the pattern of hexes can tell
        return max(scores, key=lambda sector: (scores[sector], sector == self.ship_sector), default=None)

    def _default_sector(self, group: list[WorldDraft], file_stem: str) -> str:
        """Return the ship's sector (or the only sector) if the drafts fit it, or else one named after the file."""
        sector = self.ship_sector
        if sector is None and len(self.by_sector) == 1:
            sector = next(iter(self.by_sector))
        if sector is not None and not _is_different_sector(group, self.by_sector[sector]):
            return sector
        names = (f"{UNNAMED_PREFIX}{file_stem}{f' {number}' if number > 1 else ''}" for number in count(1))
        return next(name for name in names if name not in self.by_sector)


def _draft_fingerprints(draft: WorldDraft) -> set[tuple[str, str]]:
    """Return the (hex, name) and (hex, UWP) pairs that identify a draft."""
    labels = "" if draft.is_nameless else fold_name(draft.name), draft.complete_uwp
    return {(str(draft.hex), label) for label in labels if label}


def _world_fingerprints(world: World) -> set[tuple[str, str]]:
    """Return the (hex, name) and (hex, UWP) pairs that identify a world, both as it is and as it was imported."""
    listing = world.dossier.listing
    labels = fold_name(world.chart.name), fold_name(listing.name), uwp_text_if_complete(world.dossier.given.uwp)
    return {(str(hex_), label) for hex_ in (world.chart.hex, listing.hex) if hex_ for label in labels if label}


def _is_named_after(draft: WorldDraft, world: World) -> bool:
    """Return whether a draft's name contains a world's, like "Brill Belt" and "Brill", which share a system."""
    return not draft.is_nameless and f" {fold_name(world.chart.name)} " in f" {fold_name(draft.name)} "


def _is_different_sector(group: list[WorldDraft], worlds: list[World]) -> bool:
    """Return whether the drafts cannot be on this map: the numbering differs, or too many hexes are taken."""
    if _is_traveller_map(worlds) and sum(bool(draft.hex and draft.hex.has_zero) for draft in group) > 1:
        return True
    occupants = {str(world.chart.hex): world for world in reversed(worlds) if world.dossier.given.uwp}
    overlapping = [draft for draft in group if "uwp" in draft.figures and str(draft.hex) in occupants]
    clashes = sum(not _is_named_after(draft, occupants[str(draft.hex)]) for draft in overlapping)
    if clashes < max(2, min(len(group), len(worlds)) / 10):
        return False
    if group[0].is_main:
        return True
    # A GM's own sheet may well list moons and outposts, nearly all of which are in occupied hexes.
    return len(group) >= _MIN_WORLDS_IN_SHEET_SECTOR and _CONCLUSIVE_COUNT <= clashes < 0.9 * len(group)
