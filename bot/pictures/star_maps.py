"""Draws hex maps of the stars: those around the ship, and those along a route of jumps.

A drill is a jump whose range in hexes is the rating of the ship's spike drive. A starfall is a jump with no such
limit. A `Star` is one world as the map shows it, and a system is all the worlds in one hex.
"""

import math
from collections.abc import Callable, Collection, Sequence

from bot.pictures import labels, markers
from bot.pictures.canvas import INK, MARGIN, MUTED, PANEL, ROUTE, SITE, WARNING, WIDTH, XY, Canvas, Picture
from bot.pictures.labels import Label
from rules.campaign import PublicState
from rules.campaign.setup.state import Jumps
from rules.campaign.ship.state import InDeepSpace
from rules.campaign.stars import Star, StarMap, star_of
from rules.campaign.worlds.locations import describe_ship_location
from rules.campaign.worlds.state import LIGHT_YEARS_PER_HEX, TravelZone
from rules.core import Hex, count_of

_TITLE_HEIGHT = 136
_SHADED = "#22385a"
_HEX_LINES = "#4d5870"
_SHADED_HEX_LINES = "#5674a2"
_MIN_RINGS = 2
_MAX_RINGS = 6
_MAX_ROUTE_HEIGHT = 1100
_MAX_HEX_SIZE = 170
_MIN_NAMED_HEX_SIZE = 80  # in smaller hexes, only the route's stops are named
_MIN_OUTLINED_HEX_SIZE = 14
_MAX_NAMED_STOPS = 16
_ROUTE_MARGIN = 1.6  # in hexes


def _rings_shown(public: PublicState) -> int:
    return max(_MIN_RINGS, min(public.ship.spike_drive_now + (public.ship.spike_drive_now < 4), _MAX_RINGS))


def draw_around_ship(public: PublicState, stars: Sequence[Star]) -> Picture:
    """Draw the stars around the ship, shading the hexes that are in drill range."""
    world = public.world
    rings = _rings_shown(public)
    berth = public.ship.berth  # where the ship is
    drift_hexes = math.ceil(round(berth.light_years / LIGHT_YEARS_PER_HEX, 6)) if isinstance(berth, InDeepSpace) else 0
    uses_drills = public.settings.jumps is not Jumps.STARFALL
    # A drill from deep space also has to cover the distance that the ship has drifted.
    drill_range = public.ship.spike_drive_now - drift_hexes if uses_drills else -1  # -1 shades no hex
    assert world and world.hex
    home = world.hex
    hex_size = (WIDTH - 2 * MARGIN) / (rings * 1.732 + 1.155)  # √3 for each ring, and 2/√3 for the middle hex
    height = round(hex_size * (2 * rings + 1))
    canvas = Canvas(_TITLE_HEIGHT + height + 90)

    def centre(hex_: Hex) -> XY:
        across = hex_.centre[0] - home.centre[0]
        down = hex_.centre[1] - home.centre[1]
        return WIDTH / 2 + across * hex_size, _TITLE_HEIGHT + height / 2 + down * hex_size

    hexes = [hex_ for hex_ in home.within(rings) if hex_.column > 0 and hex_.row > 0]
    in_range = [hex_ for hex_ in hexes if home.distance(hex_) <= drill_range]
    for hex_ in hexes:
        canvas.draw_hexagon(centre(hex_), hex_size, None, _HEX_LINES)
    for hex_ in in_range:  # outlines the range: the next loop covers all but the outer edge of these larger hexes
        canvas.draw_hexagon(centre(hex_), hex_size + 10, ROUTE, ROUTE)
    for hex_ in in_range:
        canvas.draw_hexagon(centre(hex_), hex_size, _SHADED, _SHADED_HEX_LINES)
    neighbours = [star for star in stars if star.hex and home.distance(star.hex) <= rings]
    neighbours.sort(key=lambda star: str(star.hex))
    unnamed = _draw_systems(canvas, centre, hex_size, [star_of(world)], neighbours, in_range)
    caption = f"The ship is {describe_ship_location(public)}."
    canvas.draw_title(f"Around {world.name}", caption)
    y = _TITLE_HEIGHT + height + 46
    if in_range:
        legend = "Within one jump."
        canvas.draw_hexagon((MARGIN + 26, y), 44, _SHADED, ROUTE, 4)
    elif uses_drills:
        legend = "Nothing is within one jump."
    else:
        legend = f"A hex is {LIGHT_YEARS_PER_HEX} LY."
    canvas.draw_text((MARGIN + (66 if in_range else 0), y), f"{legend} Letters are starports.", 30, MUTED)
    reachable = [star for star in neighbours if star.hex in in_range or not uses_drills]
    names = [star.name for star in reachable if drift_hexes or star.hex != home]
    alt = f"Star map around {world.name}, hex {home}. {caption}"
    lead = "Within one jump:" if uses_drills else "Nearby:"
    nearby = markers.alt_sentence(lead, names or ["nothing"], (markers.MAX_ALT_LENGTH - len(alt)) // 2)
    unlabelled = [f"{star.name} at {star.hex}" for star in unnamed]
    alt += nearby + markers.alt_sentence("No room to label", unlabelled, markers.MAX_ALT_LENGTH - len(alt + nearby))
    return Picture(canvas.to_png(), caption, alt, str(canvas.legend))


def _draw_systems(
    canvas: Canvas,
    centre: Callable[[Hex], XY],
    hex_size: float,
    preferred: Sequence[Star],
    others: Sequence[Star],
    shaded: Collection[Hex],
) -> list[Star]:
    """Mark and name each system, and return the worlds whose names are not shown in full.

    A system is named after its world in `preferred`, if it has one. The ship is at `preferred[0]`.
    """
    systems: dict[Hex, list[Star]] = {}
    # Any other system is named after its oldest world, so that adding a moon never renames it.
    for star in {world.id: world for world in (*preferred, *sorted(others, key=lambda world: world.id))}.values():
        if star.hex:
            systems.setdefault(star.hex, []).append(star)
    occupied = set(map(_grid_position, systems))
    unnamed = []
    for hex_, worlds in systems.items():
        reach = (_room_for_name(hex_, -1, hex_size, occupied), _room_for_name(hex_, 1, hex_size, occupied))
        is_whole = _draw_name(canvas, centre(hex_), hex_size, worlds, reach, _SHADED if hex_ in shaded else PANEL)
        unnamed += worlds[1:] if is_whole else worlds
    for hex_, worlds in systems.items():
        _draw_star(canvas, centre(hex_), hex_size, hex_, worlds[0], here=hex_ == preferred[0].hex)
    return unnamed


def _star_and_font_size(hex_size: float) -> tuple[int, int]:
    """Return the radius of a star, and the size of its name's font."""
    if hex_size > 118:
        return 20, 30
    if hex_size > 90:
        return 15, 25
    return 12, 22


def _star_colour(star: Star) -> str:
    """Return red for a world in a Red zone, which travellers are warned off, and otherwise yellow."""
    return WARNING if star.zone is TravelZone.RED else SITE


def _draw_star(canvas: Canvas, at: XY, hex_size: float, hex_: Hex, star: Star, *, here: bool) -> None:
    x, y = at
    radius, font_size = _star_and_font_size(hex_size)
    canvas.draw.circle(at, radius, INK if here else _star_colour(star))
    if here:
        canvas.draw.circle(at, radius + 9, outline=INK, width=4)
    canvas.draw_text(at, star.uwp.starport, font_size, PANEL, "mm")
    canvas.draw_text((x, y - radius - font_size * 0.7), str(hex_), font_size - 4, MUTED, "mm")


def _draw_name(
    canvas: Canvas, at: XY, hex_size: float, worlds: list[Star], reach: tuple[float, float], background: str
) -> bool:
    """Name a system under its star, and return whether the name fitted. `reach` is the pixels free left and right."""
    x, y = at
    radius, font_size = _star_and_font_size(hex_size)
    left = max(x - reach[0], 4)
    right = min(x + reach[1], WIDTH - 4)
    suffix = f" +{len(worlds) - 1}" if len(worlds) > 1 else ""
    name = canvas.fit_text(worlds[0].name, font_size, right - left - canvas.width_of(suffix, font_size))
    half = canvas.width_of(name + suffix, font_size) / 2
    middle = min(max(x, left + half), right - half)
    row_y = y + radius + font_size * 0.78
    canvas.draw.rectangle((middle - half, row_y - font_size * 0.4, middle + half, row_y + font_size * 0.4), background)
    canvas.draw_text((middle, row_y), name + suffix, font_size, INK, "mm")
    return name == canvas.legend.replace_undrawable(worlds[0].name)


def _grid_position(hex_: Hex) -> tuple[int, int]:
    """Return a hex's column, and how many half hexes down it is."""
    return hex_.column, round(2 * hex_.centre[1])


def _room_for_name(hex_: Hex, side: int, hex_size: float, occupied: set[tuple[int, int]]) -> float:
    """Return how far a name may run to the left (`side` -1) or the right (1) of its star."""
    column, level = _grid_position(hex_)
    column_width = hex_size * 0.866  # √3/2
    if (column + side, level + 1) in occupied:  # that star is level with this name
        return column_width - _star_and_font_size(hex_size)[1]
    # The name must not meet the next one in its row, or hang under another star.
    if (column + 2 * side, level) in occupied or (column + side, level - 1) in occupied:
        return column_width - 6
    return 1.4 * column_width


def _draw_dots(canvas: Canvas, centre: Callable[[Hex], XY], stops: Sequence[Star], others: Sequence[Star]) -> None:
    """Draw every world as a dot, and name as many of the stops as there is room for."""
    for star in others:
        if star.hex:
            canvas.draw.circle(centre(star.hex), 3, MUTED)
    places = {star: centre(star.hex) for star in stops if star.hex}
    for star, at in places.items():
        canvas.draw.circle(at, 8, INK if star is stops[0] else _star_colour(star), PANEL, 2)
        canvas.reserve(at, 9)
    between = stops[1:-1][:: len(stops) // _MAX_NAMED_STOPS + 1]
    names = [Label(star.name, places[star], 10, INK, required=True) for star in (stops[-1], stops[0])]
    names += [Label(star.name, places[star], 10, MUTED) for star in between]
    placed = labels.place(canvas, names, list(places.values()))
    labels.draw_under(canvas, placed)
    labels.draw_over(canvas, placed)


def draw_route(star_map: StarMap, stops: Sequence[Star]) -> Picture:
    """Draw the whole of a route of jumps, however long it is. The ship is at the first stop."""
    hexes = [star.hex for star in stops if star.hex]
    across, down = zip(*(hex_.centre for hex_ in hexes), strict=True)
    hexes_wide = max(across) - min(across) + 2 * _ROUTE_MARGIN
    hexes_tall = max(down) - min(down) + 2 * _ROUTE_MARGIN
    hex_size = min((WIDTH - 2 * MARGIN) / hexes_wide, _MAX_ROUTE_HEIGHT / hexes_tall, _MAX_HEX_SIZE)
    height = round(hexes_tall * hex_size)
    canvas = Canvas(_TITLE_HEIGHT + height + MARGIN)

    def centre(hex_: Hex) -> XY:
        x, y = hex_.centre
        from_middle = x - (min(across) + max(across)) / 2
        return WIDTH / 2 + from_middle * hex_size, _TITLE_HEIGHT + (y - min(down) + _ROUTE_MARGIN) * hex_size

    def is_shown(hex_: Hex) -> bool:
        x, y = centre(hex_)
        half = hex_size / 2
        return half <= x <= WIDTH - half and _TITLE_HEIGHT + half <= y <= _TITLE_HEIGHT + height - half

    if hex_size >= _MIN_OUTLINED_HEX_SIZE:
        for hex_ in hexes[0].within(round(WIDTH / hex_size + hexes_tall)):
            if hex_.column > 0 and hex_.row > 0 and is_shown(hex_):
                canvas.draw_hexagon(centre(hex_), hex_size, _SHADED if hex_ in hexes else None, _HEX_LINES)
    canvas.draw.line(list(map(centre, hexes)), ROUTE, 8 if hex_size >= _MIN_NAMED_HEX_SIZE else 5, "curve")
    others = [star for star in star_map.stars if star.hex and is_shown(star.hex)]
    if hex_size >= _MIN_NAMED_HEX_SIZE:
        _draw_systems(canvas, centre, hex_size, stops, others, hexes)
    else:
        _draw_dots(canvas, centre, stops, others)
    jumps = count_of(len(stops) - 1, "jump")
    caption = f"From {stops[0].name} to {stops[-1].name}, in {jumps}."
    canvas.draw_title(f"The way to {stops[-1].name}", f"{jumps} from {stops[0].name}")
    alt = f"Star map. {caption}"
    later_stops = [f"{star.name} at {star.hex}" for star in stops[1:]]
    alt += markers.alt_sentence("It goes by", later_stops, markers.MAX_ALT_LENGTH - len(alt))
    return Picture(canvas.to_png(), caption, alt, str(canvas.legend))
