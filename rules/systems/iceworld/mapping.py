"""Ground mapped ahead, in 30 km hexes."""

from rules.core import Hex, Referee
from rules.systems.iceworld import book
from rules.systems.iceworld.ground import Ground, Region, roll_ground

HEX_KM = 30
USUAL_RADIUS = 6
LARGEST_RADIUS = 10
MIDDLE = Hex(LARGEST_RADIUS + 1, LARGEST_RADIUS + 1)
_HEART_SPACING = 3


def hex_at(north_km: float, east_km: float) -> Hex:
    """The hex this far from the middle of the map."""
    across, down = MIDDLE.centre
    return Hex.at(across + east_km / HEX_KM, down - north_km / HEX_KM)


def roll_map(referee: Referee, region: Region, radius: int) -> dict[str, Ground]:
    """Roll the four steps for hexes three apart, and give each other hex to one of the nearest, so tracts form."""
    hexes = sorted(MIDDLE.within(radius), key=MIDDLE.distance)
    hearts: dict[Hex, Ground] = {}
    for hex_ in hexes:
        if all(hex_.distance(heart) >= _HEART_SPACING for heart in hearts):
            hearts[hex_] = roll_ground(referee, region)
    grounds = {}
    for hex_ in hexes:
        closest = min(map(hex_.distance, hearts))
        near = [heart for heart in hearts if hex_.distance(heart) == closest]
        pick = referee.roll(book.ICE_TERRAIN).total % len(near) if len(near) > 1 else 0
        grounds[str(hex_)] = hearts[near[pick]]
    return grounds
