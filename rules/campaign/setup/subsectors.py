"""Generates random worlds by Traveller's rules, and picks a good world for the ship to start at.

A subsector is a star map of 8 by 10 hexes. Starports are classed from A, the best, down to E, and X means none.
"""

from collections.abc import Iterator, Sequence
from importlib import resources
from itertools import count
from random import Random

from rules.campaign import Emphasis, GmButton, Play, PublicState, State, book
from rules.campaign.setup import new_campaign
from rules.campaign.setup.state import Jobs, Jumps
from rules.campaign.ship import flying, fuel
from rules.campaign.stars import star_of
from rules.campaign.worlds import derive, discovery, sectors
from rules.campaign.worlds.state import OUTFITTING_PORTS, YARD_PORTS, Chart, Figures, Listing, TravelZone, World
from rules.core import Hex, NotNow, bold, count_of, fold_name, match_name
from rules.systems.traveller import world_generation

_HEXES = [Hex(column, row) for column in range(1, 9) for row in range(1, 11)]
_CENTRE = Hex(4, 5)
_NAMES = resources.files("rules.campaign.worlds").joinpath("names.txt").read_text(encoding="utf-8").split()
_MAX_EXISTING_WORLDS = 10  # if the ship's map has more, a rolled subsector becomes a separate map
_MAX_ATTEMPTS = 40  # at rolling a subsector with a good start
_EMPTY_HEX_RADIUS = 8  # how far from the ship to look for an empty hex
_MAX_HEX_NUMBER = 99
_ENOUGH_WORLDS = 20  # a start is good if the ship can reach this many worlds from it
_MAX_JUMP_HEXES = 2  # the longest jump that a job may require
_MAX_EASY_TAKEOFF_SIZE = 8  # a world's size digit
_MAX_PORTS_TRIED = 40


def gm_buttons(state: State) -> Iterator[GmButton]:
    if state.public.world is None and not new_campaign.needs_game(state.public):
        yield GmButton("subsector", "Roll a subsector", roll_subsector, Emphasis.HIGHLIGHT)


def roll_subsector(play: Play) -> None:
    """Generate a subsector. It fills in the ship's map if that has only a few worlds, and is otherwise a new map."""
    if new_campaign.needs_game(play.public):
        raise NotNow("Pick a game first, and then roll the subsector. The game gives the crew its jobs and its money.")
    discovery.require_room_for_worlds(play.atlas, len(_HEXES))
    random = _roll_seed(play, "the subsector")
    names = _unused_names(play, random)
    existing = _worlds_to_fill_around(play)
    sector = existing[0].sector if existing else _new_sector_name(play, names)
    names_by_hex = {hex_: next(names) for hex_ in _HEXES if all(chart.hex != hex_ for chart in existing)}
    attempts = (_roll_worlds(play, random, sector, names_by_hex) for _ in count())
    worlds, start = _pick_best_attempt(play, attempts, existing)
    play.secret.worlds_made += len(worlds)
    for world in worlds:
        play.save(world)
    total = count_of(len(worlds), "world")
    if play.public.world is None:
        discovery.enter_world(play, play.world_by_id(start.id))
        play.title(f"In orbit of {start.name}")
        play.report(f"The charts of {bold(sector)} show {total}.")
        flying.describe_world(play)
    elif existing:
        play.report(f"The charts now show another {total} around {play.world.name}.")
    else:
        play.whisper(f"Charted {bold(sector)}, with {total}. `/world go name:{start.name}` takes the ship there.")


def roll_profile(play: Play, name: str) -> Figures:
    """Roll the figures for a single world that was given only a name."""
    return _roll_figures(_roll_seed(play, f"the profile of {name}"))


def nearest_empty_hex(play: Play, *, is_hidden: bool) -> Hex | None:
    """Return the empty hex nearest to the ship. Unless the new world `is_hidden`, hidden worlds count as empty."""
    current = play.public.world
    worlds = play.atlas.on_map(current.sector if current else "")
    occupied = {world.chart.hex for world in worlds if is_hidden or not world.dossier.hidden}
    centre = current.hex if current and current.hex else _CENTRE
    empty = [
        hex_
        for hex_ in centre.within(_EMPTY_HEX_RADIUS)
        if hex_ not in occupied and 1 <= hex_.column <= _MAX_HEX_NUMBER and 1 <= hex_.row <= _MAX_HEX_NUMBER
    ]
    nearest = min(empty, key=centre.distance, default=None)
    for world in worlds:
        if world.chart.hex == nearest:
            play.whisper(
                f"It shares a hex with the hidden {world.chart.name}, because a gap there would give the secret away."
            )
    return nearest


def _roll_seed(play: Play, purpose: str) -> Random:
    """Return a generator seeded by one roll of the campaign's dice, which a GM can fix in advance or undo."""
    throw = play.roll(book.SUBSECTOR)
    play.working(throw, f"Roll for {purpose}", "")  # records the roll
    return Random(throw.total)


def _roll_figures(random: Random) -> Figures:
    system = world_generation.roll_system(random)
    return Figures(uwp=system.uwp, gas_giants=system.gas_giants, bases=", ".join(system.bases) or None)


def _unused_names(play: Play, random: Random) -> Iterator[str]:
    """Yield names that no world has, in random order, with a number added once the plain ones have run out."""
    for number in count(1):
        names = [f"{name} {number}" if number > 1 else name for name in _NAMES]
        taken = {fold_name(world.chart.name) for world in play.atlas.named(list(map(fold_name, names)))}
        yield from sorted((name for name in names if fold_name(name) not in taken), key=lambda _: random.random())


def _worlds_to_fill_around(play: Play) -> list[Chart]:
    """Return the worlds on the ship's map, if they are few and fit in one subsector. Otherwise return []."""
    current = play.public.world
    charts = [world.chart for world in play.atlas.on_map(current.sector)] if current and current.hex else []
    return charts if len(charts) <= _MAX_EXISTING_WORLDS and all(chart.hex in _HEXES for chart in charts) else []


def _new_sector_name(play: Play, names: Iterator[str]) -> str:
    taken = [sectors.display_name(sector) for sector in play.atlas.sectors()]
    return next(title for name in names if not match_name(title := name + new_campaign.ROLLED_SECTOR_SUFFIX, taken))


def _roll_worlds(play: Play, random: Random, sector: str, names_by_hex: dict[Hex, str]) -> list[World]:
    worlds: list[World] = []
    for hex_, name in names_by_hex.items():
        if world_generation.has_a_system(random):
            world_id = play.secret.worlds_made + len(worlds) + 1
            world = derive.create_world(world_id, name, _roll_figures(random), play.tables, play.dice.random)
            world.chart.sector = sector
            world.chart.hex = hex_
            world.dossier.listing = Listing(name, sector, hex_)
            worlds.append(world)
    return worlds


def _pick_best_attempt(play: Play, attempts: Iterator[list[World]], existing: list[Chart]) -> tuple[list[World], Chart]:
    """Return the worlds and the best port of the first attempt with a good start, or else of the best attempt.

    The start is the ship's world if there are `existing` worlds, and otherwise the attempt's best port.
    """
    scored: list[tuple[int, list[World], Chart]] = []
    while len(scored) < _MAX_ATTEMPTS:
        worlds = next(attempts)
        charts = sorted((world.chart for world in worlds), key=lambda chart: _CENTRE.distance(chart.hex or _CENTRE))
        if port := _find_best_port(play.public, charts):
            in_reach = count_worlds_in_reach(play.public, play.world if existing else port, charts + existing)
            scored.append((in_reach, worlds, port))
            if in_reach == _ENOUGH_WORLDS:
                break
    return max(scored, key=lambda attempt: attempt[0])[1:]


def pick_starting_world(public: PublicState, worlds: Sequence[World]) -> World | None:
    """Pick the imported world to start at: the first, unless library jobs are on and need a better start."""
    if not worlds or public.settings.jobs is not Jobs.ALL:
        return next(iter(worlds), None)
    charts = [world.chart for world in worlds]
    candidates = [charts[0] if charts[0].uwp.starport in YARD_PORTS else None, _find_best_port(public, charts)]
    for chart in filter(None, candidates):
        if count_worlds_in_reach(public, chart, charts) == _ENOUGH_WORLDS:
            return next(world for world in worlds if world.chart is chart)
    return worlds[0]


def _find_best_port(public: PublicState, charts: Sequence[Chart]) -> Chart | None:
    """Return the green-zone class A or B port with the most worlds in reach, preferring small worlds for take-off."""
    ports = [chart for chart in charts if chart.uwp.starport in OUTFITTING_PORTS and chart.zone is TravelZone.GREEN]
    ports.sort(key=lambda chart: (chart.uwp.digit("size") or 0) > _MAX_EASY_TAKEOFF_SIZE)
    scored = []
    for port in ports[:_MAX_PORTS_TRIED]:
        in_reach = count_worlds_in_reach(public, port, charts)
        if in_reach == _ENOUGH_WORLDS:
            return port
        scored.append((in_reach, port))
    return max(scored, key=lambda pair: pair[0])[1] if scored else None


def count_worlds_in_reach(public: PublicState, start: Chart, charts: Sequence[Chart]) -> int:
    """Count the other worlds that the ship could reach, up to `_ENOUGH_WORLDS`, going on only from worlds with fuel."""
    jump_hexes = _MAX_JUMP_HEXES
    if public.settings.jumps is Jumps.DRILL:  # a drill is a jump that is limited by the drive's rating and the tank
        jump_hexes = max(1, min(public.ship.spike_drive, public.ship.fuel_tank or jump_hexes, jump_hexes))
    nearby = [chart for chart in charts if 0 < (start.hexes_to(chart) or 0) <= jump_hexes * _ENOUGH_WORLDS]
    refuelling_stops = [start]
    reached_ids = {start.id}
    while refuelling_stops and len(reached_ids) <= _ENOUGH_WORLDS:
        stop = refuelling_stops.pop()
        for chart in nearby:
            if chart.id not in reached_ids and 0 < (stop.hexes_to(chart) or 0) <= jump_hexes:
                reached_ids.add(chart.id)
                if fuel.sources(star_of(chart), is_streamlined=public.ship.streamlined):
                    refuelling_stops.append(chart)
    return min(len(reached_ids) - 1, _ENOUGH_WORLDS)
