"""The height of the ground, and its ice. Stored maps are made of this: nothing here may ever change what it returns."""

import math
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from rules.campaign.planets import noise
from rules.campaign.planets.noise import Degrees, Values
from rules.campaign.planets.state import Bridge, Geography
from rules.systems.starflight.terms import Surface

Mask = NDArray[np.bool_]
_GAIN, _BROAD_LEVELS = 0.6, 4
FREEZING = 0.9  # on the scale of Starflight's temperature bands, where Subarctic is 0


def wrap(north: Degrees, east: Degrees) -> tuple[Degrees, Degrees]:
    """The places reached by carrying on over the poles."""
    north = (north + 90) % 360 - 90
    return np.where(north > 90, 180 - north, north), np.where(north > 90, east + 180, east)


def natural(seed: int, octaves: int, north: Degrees, east: Degrees) -> Values:
    """Continents, with ranges along their folds, and hills that are rougher the higher they stand."""
    bent_north, bent_east = (
        at + 26 * noise.fractal(seed, layer, range(1, 3), north, east) for layer, at in ((1, north), (2, east))
    )
    broad = noise.fractal(seed, 0, range(_BROAD_LEVELS), bent_north, bent_east, _GAIN)
    fold = np.clip(1 - 5 * np.abs(noise.fractal(seed, 3, range(1, 3), bent_north, bent_east)), 0, 1)
    ranges = fold * fold * np.clip(2.5 * broad + 0.4, 0, 1)
    hills = noise.fractal(seed, 4, range(_BROAD_LEVELS, octaves), north, east, _GAIN + 0.04)
    height: Values = broad + 0.3 * ranges + hills * (0.11 + 0.2 * ranges)
    return height


def raised(seed: int, bridges: Iterable[Bridge], north: Degrees, east: Degrees, detail: int) -> Values:
    """The height of the land that bridges raise, which is above 0 along each of them and far below it elsewhere."""
    height = np.full(north.shape, -9, np.float32)
    for bridge in bridges:
        up, across = bridge.start.offset_to(bridge.end)
        near = np.abs(north - bridge.start.north - up / 2) < abs(up) / 2 + 6 * bridge.width
        y, x = (
            north[near] - bridge.start.north - up / 2,
            (east[near] - bridge.start.east - across / 2 + 180) % 360 - 180,
        )
        along = np.clip((y * up + x * across) / (up * up + across * across or 1), -0.5, 0.5)
        distance = np.hypot(y - along * up, x - along * across) / bridge.width
        near[near] = distance < 6
        if near.any():
            level = max(0, int(math.log2(45 / bridge.width)))
            ragged = noise.fractal(
                seed, 5, range(level, min(level + 7, max(detail, level + 2))), north[near], east[near], 0.6
            )
            inside = 1 - distance[distance < 6] / np.clip(1 + 1.3 * ragged, 0.3, 2)
            shape = np.where(
                inside > 0, inside * (0.16 + 0.12 * np.clip(ragged, -0.9, 0.9)), inside * (0.1 - 0.1 * inside)
            )
            height[near] = np.maximum(height[near], shape)
    return height


def elevation(geography: Geography, north: Degrees, east: Degrees, detail: int = 99) -> Values:
    """Height above the sea, where 1 is a high peak and below 0 is under water. `detail` leaves out finer octaves."""
    north, east = wrap(north, east)
    octaves = min(geography.octaves, detail)
    height = (natural(geography.seed, octaves, north, east + geography.shift) - geography.sea_level) / geography.peak
    if not geography.has_sea:
        return np.maximum(height, np.float32(0.001))
    return np.maximum(height, raised(geography.seed, geography.bridges, north, east, octaves))


def warmth(geography: Geography, north: Degrees, east: Degrees) -> Values:
    """The temperature at sea level, as a place on the scale of bands."""
    north, east = wrap(north, east)
    coldest, hottest = (band.rank for band in geography.temperature)
    latitude = np.abs(north) + 16 * noise.fractal(geography.seed, 6, range(2, 7), north, east, 0.6)
    return (hottest + 0.5 - (hottest - coldest + 1) * np.clip(latitude / 90, 0, 1)).astype(np.float32)


def open_water(geography: Geography, north: Degrees, east: Degrees) -> Mask:
    """Where there is sea that is not frozen over."""
    if geography.surface is Surface.FROZEN or not geography.has_sea:
        return np.zeros(north.shape, np.bool_)
    sea = elevation(geography, north, east) < 0
    sea[sea] = warmth(geography, north[sea], east[sea]) >= FREEZING
    return sea
