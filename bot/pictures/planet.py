"""Draws a whole world from orbit: its globe, and a flat map with the grid and known sites."""

import math
from collections.abc import Mapping

import numpy as np
from PIL import Image, ImageColor

from bot.pictures import ground, markers
from bot.pictures.canvas import MARGIN, MUTED, PANEL, WIDTH, Canvas, Picture
from bot.pictures.frame import Frame, draw_meridian, draw_parallel
from rules.campaign import PublicState
from rules.campaign.worlds import world_text
from rules.campaign.worlds.state import Chart
from rules.core import km, number_text
from rules.systems.starflight.grid import Point, km_per_degree
from rules.systems.starflight.terms import Surface

_HEADER_HEIGHT = 330  # above the flat map, for the globe and the facts
_GLOBE_SIZE = 290
_MAP_HEIGHT = WIDTH // 2
# The colour of the globe's glow, by Traveller's atmosphere digit: airless, ordinary or exotic.
_SKY_COLOURS = {range(2): None, range(2, 10): (130, 186, 255), range(10, 99): (226, 208, 128)}


def _globe(flat: Image.Image, facing: Point, atmosphere: int) -> Image.Image:
    """Wrap the flat map on a ball that is turned towards `facing`, and lit from the upper left."""
    y, x = np.mgrid[1.06 : -1.06 : _GLOBE_SIZE * 1j, -1.06 : 1.06 : _GLOBE_SIZE * 1j].astype(np.float32)
    radius = np.hypot(x, y)
    z = np.sqrt(np.clip(1 - radius**2, 0, 1))
    tilt = math.radians(min(max(facing.north, -25), 25) * 0.6 + 10)
    north = np.degrees(np.arcsin(np.clip(y * math.cos(tilt) + z * math.sin(tilt), -1, 1)))
    east = np.degrees(np.arctan2(x, z * math.cos(tilt) - y * math.sin(tilt))) + facing.east
    rows = np.clip((90 - north) / 180 * flat.height, 0, flat.height - 1).astype(int)
    colour = np.asarray(flat, float)[rows, ((east + 180) % 360 / 360 * flat.width).astype(int) % flat.width]
    light = np.clip(1.25 * (-0.5 * x + 0.3 * y + 0.8 * z), 0, 1.05)[..., None] ** 0.8
    sky = next(hue for digits, hue in _SKY_COLOURS.items() if atmosphere in digits)
    space = np.array(ImageColor.getrgb(PANEL))
    ball = colour * (0.07 + 0.93 * light)
    if sky:
        rim = np.interp(radius, (0.8, 0.99, 1.06), (0, 0.6, 0))[..., None]
        glow = rim * np.clip(0.6 - 0.55 * x + 0.3 * y, 0, 1)[..., None]
        ball = ball + (sky - ball) * glow
        space = space + (sky - space) * glow
    edge = np.clip((1 - radius) * _GLOBE_SIZE / 2 + 0.5, 0, 1)[..., None]
    return Image.fromarray(np.clip(space + (ball - space) * edge, 0, 255).astype(np.uint8))


def _facts(world: Chart) -> list[str]:
    water = world.uwp.digit("hydrographics")  # tenths of the surface under water, from Traveller's world profile
    survey = world.survey
    sea = "ice" if survey.surface is Surface.FROZEN else "sea"
    size = [f"{number_text(survey.gravity)} G", *([f"{min(water, 10) * 10}% {sea}"] if water else [])]
    return [" · ".join(size), world_text.temperature_range(world), f"A degree is {km(km_per_degree(survey.gravity))}"]


def draw(
    public: PublicState, world: Chart, picture: bytes | None = None, secret_sites: Mapping[str, Point] | None = None
) -> Picture:
    """Draw the world, and the crew if it is there. `picture` is an uploaded map. `secret_sites` are added for a GM."""
    plot = Canvas(_MAP_HEIGHT)  # the flat map, which is pasted into the whole picture at the end
    frame = Frame(0, 0, WIDTH / 360, WIDTH, _MAP_HEIGHT, None)
    flat = ground.background(world, picture, frame)
    canvas = Canvas(_HEADER_HEIGHT + _MAP_HEIGHT + 46, plot.legend)
    left = MARGIN
    if flat:
        plot.image.paste(flat)
        globe = _globe(flat, world.usual_landing, world.uwp.digit("atmosphere") or 0)
        canvas.image.paste(globe, (MARGIN - 6, (_HEADER_HEIGHT - _GLOBE_SIZE) // 2))
        left += _GLOBE_SIZE + 26
    canvas.draw_text((left, 84), canvas.fit_text(world.name, 66, WIDTH - left - MARGIN), 66)
    for number, fact in enumerate(_facts(world)):
        canvas.draw_text((left, 160 + 46 * number), fact, 36, MUTED)
    for north in range(-60, 61, 30):  # a Point prints as "57Nx64W", so its halves name the grid lines
        draw_parallel(plot, frame.y(north))
        plot.draw_reserved_text((8, frame.y(north)), str(Point(north, 0)).partition("x")[0], 26)
    for east in range(-120, 121, 60):
        x = frame.xy(Point(0, east))[0]
        draw_meridian(plot, x, 0, _MAP_HEIGHT)
        canvas.draw_text((x, _HEADER_HEIGHT + _MAP_HEIGHT + 23), str(Point(0, east)).partition("x")[2], 28, MUTED, "mm")
    sites = public.listed_places(world) | dict(secret_sites or {})
    crew = public if public.is_at(world) else None
    rings = markers.draw_rings(plot, frame, world, public.ringed_sites(world))
    marked = markers.draw(plot, frame, crew, sites)
    canvas.image.paste(plot.image, (0, _HEADER_HEIGHT))
    caption = f"{world.name} from orbit." if crew else f"{world.name}."
    alt = f"Map of {world.name}. {'. '.join(_facts(world))}.{rings}"
    alt += markers.describe(marked, {}, markers.MAX_ALT_LENGTH - len(alt))
    return Picture(canvas.to_png(ground.sea_colours(world)), caption, alt, str(canvas.legend))
