"""The stars around the ship, and how far it can jump."""

import math
from collections.abc import Sequence

from bot.pictures.canvas import INK, MARGIN, MUTED, PANEL, ROUTE, SITE, WIDTH, XY, Canvas, Picture
from rules.campaign import Public
from rules.campaign.setup.state import Jumps
from rules.campaign.ship.state import InDeepSpace
from rules.campaign.worlds.state import LIGHT_YEARS_A_HEX, Chart
from rules.core import Hex, listing

_TITLE = 136
_IN_RANGE = "#22385a"
_GRID = "#4d5870"
_IN_RANGE_GRID = "#5674a2"
_NEAREST, _FURTHEST = 2, 6


def reach(public: Public) -> int:
    """How many hexes the map shows round the ship."""
    return max(_NEAREST, min(public.ship.star_drive_now + (public.ship.star_drive_now < 4), _FURTHEST))


def draw(public: Public, neighbours: Sequence[Chart]) -> Picture:
    """The star map."""
    world, rings, berth = public.world, reach(public), public.ship.berth
    adrift = math.ceil(round(berth.light_years / LIGHT_YEARS_A_HEX, 6)) if isinstance(berth, InDeepSpace) else 0
    drills = public.settings.jumps is not Jumps.STARFALL
    drive = public.ship.star_drive_now - adrift if drills else -1  # a drill from deep space has that drift to cover too
    assert world and world.hex
    home = world.hex
    size = (WIDTH - 2 * MARGIN) / (rings * 1.732 + 1.155)
    height = round(size * (2 * rings + 1))
    canvas = Canvas(_TITLE + height + 90)

    def centre(hex_: Hex) -> XY:
        across, down = hex_.centre[0] - home.centre[0], hex_.centre[1] - home.centre[1]
        return WIDTH / 2 + across * size, _TITLE + height / 2 + down * size

    hexes = [hex_ for hex_ in home.within(rings) if hex_.column > 0 and hex_.row > 0]
    in_range = [hex_ for hex_ in hexes if home.distance(hex_) <= drive]
    for hex_ in hexes:
        canvas.hexagon(centre(hex_), size, None, _GRID)
    for hex_ in in_range:  # only the outer edge of these shows, once the next loop has covered the rest
        canvas.hexagon(centre(hex_), size + 10, ROUTE, ROUTE)
    for hex_ in in_range:
        canvas.hexagon(centre(hex_), size, _IN_RANGE, _IN_RANGE_GRID)
    systems: dict[Hex, list[Chart]] = {}
    for chart in (world, *(each for each in neighbours if each.id != world.id)):
        systems.setdefault(chart.hex or home, []).append(chart)
    for hex_, charts in systems.items():
        _system(canvas, centre(hex_), size, hex_, charts, here=hex_ == home)
    caption = f"The ship is {public.berth_text}."
    canvas.text((MARGIN, 44), canvas.fitted(f"Around {world.name}", 50, WIDTH - 2 * MARGIN), 50)
    canvas.text((MARGIN, 94), canvas.fitted(caption, 32, WIDTH - 2 * MARGIN), 32, MUTED)
    y = _TITLE + height + 46
    key = (
        "In drill range."
        if in_range
        else "Nothing is in drill range."
        if drills
        else f"A hex is {LIGHT_YEARS_A_HEX} LY."
    )
    if in_range:
        canvas.hexagon((MARGIN + 26, y), 44, _IN_RANGE, ROUTE, 4)
    canvas.text((MARGIN + (66 if in_range else 0), y), f"{key} Letters are starports.", 30, MUTED)
    names = [
        chart.name for chart in neighbours if (adrift or chart.hex != home) and (chart.hex in in_range or not drills)
    ]
    near = f"{'In drill range' if drills else 'Nearby'}: {listing(names[:20])}."
    alt = f"Star map around {world.name}, hex {home}. {caption} {near}"
    return Picture(canvas.png(), caption, alt)


def _system(canvas: Canvas, at: XY, size: float, hex_: Hex, charts: list[Chart], *, here: bool) -> None:
    (x, y), roomy = at, size > 118
    radius, type_size = (20, 30) if roomy else (15, 25) if size > 90 else (12, 22)
    canvas.draw.circle((x, y), radius, INK if here else SITE)
    if here:
        canvas.draw.circle((x, y), radius + 9, outline=INK, width=4)
    canvas.text((x, y), charts[0].uwp.starport, type_size, PANEL, "mm")
    more = f" +{len(charts) - 1}" if len(charts) > 1 else ""
    name = canvas.fitted(charts[0].name, type_size, size * 1.02 - canvas.width_of(more, type_size))
    canvas.text((x, y + radius + type_size * 0.78), name + more, type_size, INK, "mm")
    canvas.text((x, y - radius - type_size * 0.7), str(hex_), type_size - 4, MUTED, "mm")
