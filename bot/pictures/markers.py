"""The party, the ship, the vehicle and named places, on any surface map."""

import math
from collections.abc import Mapping

from bot.pictures.canvas import INK, MUTED, PANEL, SITE, Canvas
from bot.pictures.frame import Frame
from rules.campaign import Public
from rules.systems.starflight.grid import Point

_MOST_NAMES = 14
_CROWDED = 44  # pixels within which the party, ship and vehicle share one label


def draw(plot: Canvas, frame: Frame, public: Public | None, sites: Mapping[str, Point]) -> None:
    """Mark and name whatever is in the frame. The crew's own labels come first, and are never left out."""
    party, ship, vehicle = (public.party.at, public.ship_at, public.parked_here) if public else (None, None, None)
    own: dict[Point, list[str]] = {}
    for name, at in (("Party", party), ("Ship", ship), (public.party.vehicle.name if public else "", vehicle)):
        if at and frame.shows(at):
            beside = next((other for other in own if math.dist(frame.xy(other), frame.xy(at)) < _CROWDED), at)
            own.setdefault(beside, []).append(name)
    shown = {name: at for name, at in sites.items() if frame.shows(at)}
    for at in set(shown.values()) - {ship}:
        plot.shape(frame.xy(at), 20, 4, SITE, claim=True)
    if vehicle and frame.shows(vehicle):
        plot.shape(frame.xy(vehicle), 18, 6, MUTED, claim=True)
    if ship and frame.shows(ship):
        plot.shape(frame.xy(ship), 27, 3, INK, claim=True)
    if party and frame.shows(party):
        plot.draw.circle(frame.xy(party), 27, outline=PANEL, width=12)
        plot.draw.circle(frame.xy(party), 24, outline=INK, width=7)
    for at, names in own.items():
        plot.label(frame.xy(at), ", ".join(names), INK, always=True)
    for name, at in list(shown.items())[:_MOST_NAMES]:
        plot.label(frame.xy(at), name, SITE)
