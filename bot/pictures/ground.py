"""Paints a world's ground in colour, from its generated geography or from a GM's picture.

The arrays hold one value for each sample. `height` is below 0 at sea, and `damp` is noise that varies the colours.
Atmospheres are Traveller's digits: 0 and 1 are airless, and 10 to 12 are unbreathable. An octave is one scale of
noise, and higher octaves are finer. The other bare numbers only tune the look.
"""

import io
import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.pictures.canvas import Rgb
from bot.pictures.frame import Frame
from rules.campaign.planets import relief
from rules.campaign.planets.relief import Degrees, Values
from rules.campaign.planets.state import Geography
from rules.campaign.worlds.state import Chart
from rules.systems.starflight.terms import Surface

_CLOSE_UP_OCTAVE = 9  # with noise finer than this octave, the picture shows a region rather than a world
_SHADES = 1024
_PIXELS_PER_SAMPLE = 2  # a phone shows only a third of the pixels
# The colours of low, middle and high ground. A world with air uses a soil palette, and an airless world a rock one.
_SOILS: tuple[tuple[Rgb, Rgb, Rgb], ...] = (
    ((214, 186, 132), (178, 138, 92), (118, 96, 80)),
    ((206, 150, 100), (166, 104, 68), (104, 72, 62)),
    ((196, 184, 150), (150, 134, 108), (104, 98, 94)),
)
_ROCKS: tuple[tuple[Rgb, Rgb, Rgb], ...] = (
    ((74, 75, 82), (138, 136, 134), (196, 194, 190)),
    ((92, 72, 62), (156, 126, 102), (208, 188, 164)),
    ((70, 76, 88), (126, 132, 142), (190, 196, 204)),
)
_WATER: tuple[Rgb, Rgb, Rgb] = ((72, 152, 190), (30, 92, 146), (12, 38, 88))
_TOXIC_SEA: tuple[Rgb, Rgb, Rgb] = ((146, 116, 204), (88, 60, 156), (40, 26, 92))  # violet, unlike any land
_SNOW = (238, 243, 248)
_SEA_ICE = (176, 208, 228)


def _gradient(values: Values, stops: Sequence[float], colours: Sequence[Rgb]) -> Values:
    """Map values onto colours that are blended between `stops`. A lookup table of shades makes this quick."""
    steps = np.linspace(stops[0], stops[-1], _SHADES)
    channels = [np.interp(steps, stops, channel) for channel in zip(*colours, strict=True)]
    shades = np.stack(channels, axis=-1).astype(np.float32)
    indices = (values - stops[0]) * ((_SHADES - 1) / (stops[-1] - stops[0]))
    return shades.take(indices.astype(np.intp), axis=0, mode="clip")


def _blend(base: Values, over: Values | Rgb, share: NDArray[Any]) -> Values:
    result: Values = base + (np.asarray(over, np.float32) - base) * np.clip(share, 0, 1)[..., None].astype(np.float32)
    return result


def _craters(seed: int, level: int, north: Degrees, east: Degrees) -> Values:
    """Return the heights of bowls with raised rims, at most one to a grid cell, at three sizes that suit the zoom."""
    depth = np.zeros(np.broadcast(north, east).shape, np.float32)
    for size in range(level, level + 3):
        cells = 4 << size
        x = east * cells / 360 + 0.3 * size
        y = north * cells / 360 + 0.7 * size
        randoms = [  # three numbers from 0 to 1 for each cell, from a sine hash
            np.sin(np.floor(x) % cells * 12.99 + np.floor(y) * 78.23 + seed % 997 + size + n) * 43758.5 % 1
            for n in range(3)
        ]
        radius = 0.06 + 0.26 * randoms[0] ** 3
        max_offset = 1 - 3 * radius
        across = x % 1 - 0.5 - (randoms[1] - 0.5) * max_offset
        up = y % 1 - 0.5 - (randoms[2] - 0.5) * max_offset
        distance = np.hypot(across, up) / radius
        shape = np.interp(distance, (0, 0.6, 1, 1.2, 1.5), (-1, -0.8, 0.35, 0.1, 0)) * (randoms[0] > 0.35)
        depth += (shape * radius / 2 ** (size - level)).astype(np.float32)
    return depth


def _hills(seed: int, finest_octave: int, north: Degrees, east: Degrees) -> Values:
    """Return decorative ridges and gullies, since the map's own heights are too smooth to shade from close by."""
    folds = np.abs(relief.fractal_noise(seed, 9, range(finest_octave - 7, finest_octave - 1), north, east, 0.5))
    ridges: Values = 1.5 * (1 - folds) ** 2
    return ridges


def _land_colours(geography: Geography, height: Values, warmth: Values, damp: Values) -> Values:
    if geography.surface is Surface.MOLTEN:
        rock = _gradient(height, (0, 0.4, 1), ((34, 26, 26), (62, 50, 48), (104, 90, 84)))
        heat = np.maximum(1 - height / 0.3, 1 - np.abs(damp) * 28 * (0.5 + height)).astype(np.float32)
        lava = _gradient(heat, (0, 0.3, 0.7, 1), ((120, 22, 10), (206, 52, 12), (255, 136, 24), (255, 214, 96)))
        return _blend(rock, lava, heat * 4)
    palettes = _SOILS if geography.atmosphere > 1 else _ROCKS
    colour = _gradient(height + 0.35 * damp, (0, 0.45, 0.95), palettes[geography.seed % len(palettes)])
    if geography.bio:
        mild = np.interp(warmth, (0.5, 1.6, 3.2, 4.6), (0, 1, 1, 0))
        lushness = (geography.bio / 100 * 1.15 + 1.1 * damp - 0.7 * height - 0.12) * mild
        green = _gradient(lushness.astype(np.float32), (0.1, 0.45, 0.95), ((150, 158, 88), (82, 132, 66), (34, 88, 52)))
        colour = _blend(colour, green, lushness * 4.5)
    if geography.surface is Surface.FROZEN:
        return _blend(colour, _SNOW, 1.35 - 1.1 * height + 1.1 * damp)
    return _blend(colour, _SNOW, (relief.FREEZING - warmth + 0.4 * damp) * 7) if geography.has_sea else colour


def _sea_palette(geography: Geography) -> tuple[Rgb, Rgb, Rgb]:
    return _TOXIC_SEA if geography.atmosphere in (10, 11, 12) else _WATER


def sea_colours(chart: Chart) -> list[Rgb]:
    """Return the sea's colours, for the PNG's palette to keep. Otherwise a small lake would be coloured as land."""
    if not (chart.geography and chart.geography.has_sea):
        return []
    return [*_sea_palette(chart.geography), _SEA_ICE]


def _sea_and_ice(geography: Geography, height: Values, warmth: Values, damp: Values, shelf: float) -> Values:
    colour = _gradient(-height, (0, shelf, shelf + 0.55), _sea_palette(geography))
    ice = _blend(_gradient(-height, (0, 0.6), (_SEA_ICE, (128, 170, 206))), (96, 140, 184), 0.6 - np.abs(damp) * 45)
    frost = np.full_like(warmth, 1) if geography.surface is Surface.FROZEN else relief.FREEZING - warmth
    return _blend(colour, ice, frost * 400)


def _to_image(values: Values, size: tuple[int, int]) -> Image.Image:
    return Image.fromarray(np.clip(values, 0, 255).astype(np.uint8)).resize(size, Image.Resampling.BICUBIC)


def _upsample(values: Values, like: Values) -> Values:
    """Enlarge a coarsely sampled array to the shape of `like`."""
    return np.array(Image.fromarray(values).resize((like.shape[1], like.shape[0])))


def paint(
    geography: Geography, north: float, east: float, pixels_per_degree: float, size: tuple[int, int]
) -> Image.Image:
    """Paint the ground round a point. Land and sea are coloured separately, so that the coast stays sharp."""
    samples = (np.arange(side // _PIXELS_PER_SAMPLE) + 0.5 - side / _PIXELS_PER_SAMPLE / 2 for side in size)
    across, down = (from_centre * _PIXELS_PER_SAMPLE / pixels_per_degree for from_centre in samples)
    norths, easts = np.meshgrid(north - down, east + across, indexing="ij", sparse=True)
    finest_octave = int(math.log2(90 * pixels_per_degree / _PIXELS_PER_SAMPLE))
    height = relief.elevation(geography, norths, easts, finest_octave)
    every_other = (slice(None, None, 2),) * 2
    warmth = _upsample(relief.warmth(geography, norths[every_other], easts[every_other]), height)
    norths, easts = relief.wrap_over_poles(norths, easts)
    damp = _upsample(
        relief.fractal_noise(geography.seed, 7, range(1, 4), norths[every_other], easts[every_other]), height
    )
    grain = relief.fractal_noise(
        geography.seed, 8, range(max(4, finest_octave - 5), finest_octave), norths, easts, 0.62
    )
    damp += (0.08 if geography.surface is Surface.MOLTEN and finest_octave <= _CLOSE_UP_OCTAVE else 0.3) * grain
    # Slopes are lit from the north-west, and scaled to the zoom so that ranges and single hills both show.
    shading_height = np.maximum(height, 0) * 1.28 ** (finest_octave - 6)
    if finest_octave > _CLOSE_UP_OCTAVE and geography.atmosphere > 1:
        roughness = np.interp(height, (0, 0.02, 0.5), (0.1, 0.55, 1.1))
        shading_height += _hills(geography.seed, finest_octave, norths, easts) * roughness
    if geography.atmosphere < 2:
        shading_height = 0.4 * shading_height + 1.2 * _craters(geography.seed, max(1, finest_octave - 6), norths, easts)
    down_slope, across_slope = np.gradient(shading_height)
    light = 1 + 0.42 * np.tanh((down_slope + across_slope) * 13)
    warmth_at_height = warmth - 1.1 * np.maximum(height, 0) ** 2
    land = _to_image(_land_colours(geography, height, warmth_at_height, damp) * np.expand_dims(light, -1), size)
    if not geography.has_sea:
        return land
    sea = _sea_and_ice(geography, height, warmth, damp, shelf=max(0.012, 0.1 / 1.3 ** (finest_octave - 7)))
    pixel_heights = np.asarray(Image.fromarray(height).resize(size, Image.Resampling.BICUBIC))
    return Image.composite(land, _to_image(sea, size), Image.fromarray(pixel_heights >= 0))


def crop(picture: bytes, north: float, east: float, pixels_per_degree: float, size: tuple[int, int]) -> Image.Image:
    """Return the area round a point in a GM's picture, which is tiled so that it wraps at the date line."""
    whole = Image.open(io.BytesIO(picture)).convert("RGB")
    tiled = Image.new("RGB", (3 * whole.width, whole.height))
    for copy in range(3):
        tiled.paste(whole, (copy * whole.width, 0))
    scale = whole.width / 360
    step = scale / pixels_per_degree
    left = (east % 360 + 180 + (360 if east % 360 < 180 else 0)) * scale - size[0] / 2 * step
    top = (90 - north) * scale - size[1] / 2 * step
    return tiled.transform(size, Image.Transform.AFFINE, (step, 0, left, 0, step, top), Image.Resampling.BICUBIC)


def background(chart: Chart, picture: bytes | None, frame: Frame) -> Image.Image | None:
    """Return the ground in the frame, from whichever kind of map the world has, or None if it has neither."""
    window = (frame.north, frame.east, frame.pixels_per_degree, (frame.width, frame.height))
    if chart.geography:
        return paint(chart.geography, *window)
    return crop(picture, *window) if picture else None
