"""The stars around the ship, and how far it can jump."""

import math
from collections.abc import Callable, Collection, Sequence

from bot.pictures import alt_text
from bot.pictures.canvas import INK, MARGIN, MUTED, PANEL, ROUTE, SITE, WARNING, WIDTH, XY, Canvas, Picture
from rules.campaign import Public
from rules.campaign.setup.state import Jumps
from rules.campaign.ship.state import InDeepSpace
from rules.campaign.stars import Star, star_of
from rules.campaign.worlds.state import LIGHT_YEARS_A_HEX, TravelZone
from rules.campaign.worlds.whereabouts import berth_text
from rules.core import Hex

_TITLE = 136
IN_RANGE = "#22385a"
HEX_LINES = "#4d5870"
_IN_RANGE_GRID = "#5674a2"
_NEAREST = 2
_FURTHEST = 6


def _reach(public: Public) -> int:
    """How many hexes the map shows round the ship."""
    return max(_NEAREST, min(public.ship.star_drive_now + (public.ship.star_drive_now < 4), _FURTHEST))


def draw(public: Public, stars: Sequence[Star]) -> Picture:
    """The star map."""
    world = public.world
    rings = _reach(public)
    berth = public.ship.berth
    adrift = math.ceil(round(berth.light_years / LIGHT_YEARS_A_HEX, 6)) if isinstance(berth, InDeepSpace) else 0
    drills = public.settings.jumps is not Jumps.STARFALL
    drive = public.ship.star_drive_now - adrift if drills else -1  # a drill from deep space has that drift to cover too
    assert world and world.hex
    home = world.hex
    size = (WIDTH - 2 * MARGIN) / (rings * 1.732 + 1.155)
    height = round(size * (2 * rings + 1))
    canvas = Canvas(_TITLE + height + 90)

    def centre(hex_: Hex) -> XY:
        across = hex_.centre[0] - home.centre[0]
        down = hex_.centre[1] - home.centre[1]
        return WIDTH / 2 + across * size, _TITLE + height / 2 + down * size

    hexes = [hex_ for hex_ in home.within(rings) if hex_.column > 0 and hex_.row > 0]
    in_range = [hex_ for hex_ in hexes if home.distance(hex_) <= drive]
    for hex_ in hexes:
        canvas.hexagon(centre(hex_), size, None, HEX_LINES)
    for hex_ in in_range:  # only the outer edge of these shows, once the next loop has covered the rest
        canvas.hexagon(centre(hex_), size + 10, ROUTE, ROUTE)
    for hex_ in in_range:
        canvas.hexagon(centre(hex_), size, IN_RANGE, _IN_RANGE_GRID)
    neighbours = [star for star in stars if star.hex and home.distance(star.hex) <= rings]
    neighbours.sort(key=lambda star: str(star.hex))
    unnamed = draw_systems(canvas, centre, size, [star_of(world)], neighbours, in_range)
    caption = f"The ship is {berth_text(public)}."
    canvas.text((MARGIN, 44), canvas.fitted(f"Around {world.name}", 50, WIDTH - 2 * MARGIN), 50)
    canvas.text((MARGIN, 94), canvas.fitted(caption, 32, WIDTH - 2 * MARGIN), 32, MUTED)
    y = _TITLE + height + 46
    if in_range:
        key = "In drill range."
        canvas.hexagon((MARGIN + 26, y), 44, IN_RANGE, ROUTE, 4)
    elif drills:
        key = "Nothing is in drill range."
    else:
        key = f"A hex is {LIGHT_YEARS_A_HEX} LY."
    canvas.text((MARGIN + (66 if in_range else 0), y), f"{key} Letters are starports.", 30, MUTED)
    names = [
        chart.name for chart in neighbours if (adrift or chart.hex != home) and (chart.hex in in_range or not drills)
    ]
    alt = f"Star map around {world.name}, hex {home}. {caption}"
    lead = "In drill range:" if drills else "Nearby:"
    near = alt_text.sentence(lead, names or ["nothing"], (alt_text.LONGEST - len(alt)) // 2)
    cut_short = [f"{chart.name} at {chart.hex}" for chart in unnamed]
    alt += near + alt_text.sentence("No room to label", cut_short, alt_text.LONGEST - len(alt + near))
    return Picture(canvas.png(), caption, alt, str(canvas.key))


def draw_systems(
    canvas: Canvas,
    centre: Callable[[Hex], XY],
    size: float,
    leading: Sequence[Star],
    others: Sequence[Star],
    shaded: Collection[Hex],
) -> list[Star]:
    """Mark and name each system, with the ship at the first of `leading`. Returns the worlds that go unnamed."""
    systems: dict[Hex, list[Star]] = {}
    # A system otherwise goes by its oldest world, so that a moon which is added later never takes its place.
    for star in {each.id: each for each in (*leading, *sorted(others, key=lambda each: each.id))}.values():
        if star.hex:
            systems.setdefault(star.hex, []).append(star)
    cells = set(map(_cell, systems))
    unnamed = []
    for hex_, worlds in systems.items():
        room = (_room(hex_, -1, size, cells), _room(hex_, 1, size, cells))
        is_whole = _name(canvas, centre(hex_), size, worlds, room, IN_RANGE if hex_ in shaded else PANEL)
        unnamed += worlds[1:] if is_whole else worlds
    for hex_, worlds in systems.items():
        _star(canvas, centre(hex_), size, hex_, worlds[0], here=hex_ == leading[0].hex)
    return unnamed


def _sizes(hex_size: float) -> tuple[int, int]:
    """The radius of a star, and the size of its type."""
    if hex_size > 118:
        return 20, 30
    if hex_size > 90:
        return 15, 25
    return 12, 22


def colour_of(star: Star) -> str:
    """Red for a Red zone, and otherwise yellow."""
    return WARNING if star.zone is TravelZone.RED else SITE


def _star(canvas: Canvas, at: XY, size: float, hex_: Hex, chart: Star, *, here: bool) -> None:
    x, y = at
    radius, type_size = _sizes(size)
    canvas.draw.circle(at, radius, INK if here else colour_of(chart))
    if here:
        canvas.draw.circle(at, radius + 9, outline=INK, width=4)
    canvas.text(at, chart.uwp.starport, type_size, PANEL, "mm")
    canvas.text((x, y - radius - type_size * 0.7), str(hex_), type_size - 4, MUTED, "mm")


def _name(canvas: Canvas, at: XY, size: float, charts: list[Star], room: tuple[float, float], backing: str) -> bool:
    """Name a system under its star, spreading into empty hexes, and say whether the whole name fitted."""
    x, y = at
    radius, type_size = _sizes(size)
    left = max(x - room[0], 4)
    right = min(x + room[1], WIDTH - 4)
    more = f" +{len(charts) - 1}" if len(charts) > 1 else ""
    name = canvas.fitted(charts[0].name, type_size, right - left - canvas.width_of(more, type_size))
    half = canvas.width_of(name + more, type_size) / 2
    middle = min(max(x, left + half), right - half)
    level = y + radius + type_size * 0.78
    canvas.draw.rectangle((middle - half, level - type_size * 0.4, middle + half, level + type_size * 0.4), backing)
    canvas.text((middle, level), name + more, type_size, INK, "mm")
    return name == canvas.key.legible(charts[0].name)


def _cell(hex_: Hex) -> tuple[int, int]:
    """A hex's column, and how many half hexes down it is."""
    return hex_.column, round(2 * hex_.centre[1])


def _room(hex_: Hex, side: int, size: float, stars: set[tuple[int, int]]) -> float:
    """How far a name may run to the left (-1) or the right (1) of its star."""
    column, level = _cell(hex_)
    column_width = size * 0.866
    if (column + side, level + 1) in stars:  # that star is level with this name
        return column_width - _sizes(size)[1]
    # The name must not meet the next one in its row, or hang under another star.
    if (column + 2 * side, level) in stars or (column + side, level - 1) in stars:
        return column_width - 6
    return 1.4 * column_width
