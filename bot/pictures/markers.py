"""Marks and labels the party, the ship, the vehicle and named places on a map, and lists them in its alt text.

`crew` is the campaign's public state if the crew is at the world that is drawn, and otherwise None. An `at` is
a position: a `Point` on the world, or an `XY` in pixels.
"""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.pictures import labels
from bot.pictures.canvas import INK, MUTED, PANEL, SITE, WARNING, XY, Canvas
from bot.pictures.frame import Frame
from bot.pictures.labels import Label
from rules.campaign import PublicState
from rules.campaign.worlds.locations import parked_vehicle_point
from rules.campaign.worlds.state import Chart, Site
from rules.core import join_first_words, join_words, km
from rules.systems.starflight.grid import Point, km_per_degree

MAX_ALT_LENGTH = 1024  # Discord's limit on a picture's description
_CREW_RADIUS = 27
_SITE_RADIUS = 16  # half the width of the square that is kept clear round a site's marker
_SHARED_LABEL_DISTANCE = 24  # pixels within which the party, ship and vehicle share one label
_MAX_LABELS = 80  # more than a map has room for; it saves time when a GM has hundreds of scenes
_MAX_LABELLED_IN_ALT = 6  # how many of the places that have labels are also listed in the alt text
_MAX_RINGS_NAMED = 2
_SMALLEST_RING = 20  # pixels of radius. A smaller ring would be hidden by its site's marker.
_RING_SIDES = 120


@dataclass(frozen=True, slots=True)
class MarkedPlaces:
    """The places in a frame, by whether their names are shown."""

    named: dict[str, Point]
    unnamed: dict[str, Point]  # the label was left out or cut short


def draw(
    canvas: Canvas, frame: Frame, crew: PublicState | None, sites: Mapping[str, Point], route: Sequence[XY] = ()
) -> MarkedPlaces:
    """Mark and label whatever is in the frame. The crew's labels come first, and are never left out."""
    shown = {name: at for name, at in sites.items() if frame.shows(at)}
    crew_labels = _crew_labels(frame, crew) if crew else []
    site_labels = [Label(name, frame.xy(at), _SITE_RADIUS, SITE) for name, at in shown.items()]
    for label in site_labels:
        canvas.reserve(label.at, label.radius)
    if crew:
        for _, at in _crew_positions(frame, crew):
            canvas.reserve(at, _CREW_RADIUS - 2)
    tried = site_labels[:_MAX_LABELS]
    crowded_first = sorted(tried, key=lambda label: -sum(math.dist(label.at, other.at) < 90 for other in tried))
    placed = labels.place(canvas, crew_labels + crowded_first, route)  # crowded labels have the least room
    labels.draw_under(canvas, placed)
    if crew and crew.party.at and frame.shows(crew.party.at):
        canvas.draw.circle(frame.xy(crew.party.at), _CREW_RADIUS, PANEL)  # hides lines inside the party's ring
    for site in shown.values():
        if not crew or site != crew.ship.at:
            canvas.draw_polygon(frame.xy(site), radius=20, sides=4, colour=SITE)
    if crew:
        _draw_crew(canvas, frame, crew)
    labels.draw_over(canvas, placed)
    placed_sites = (item for item in placed if item.label not in crew_labels)
    in_full = {
        item.label.text for item in placed_sites if item.text == canvas.legend.replace_undrawable(item.label.text)
    }
    return MarkedPlaces(
        {name: at for name, at in shown.items() if name in in_full},
        {name: at for name, at in shown.items() if name not in in_full},
    )


def draw_rings(canvas: Canvas, frame: Frame, world: Chart, sites: Iterable[Site]) -> str:
    """Draw the ring round each site, unless it is too small to see, and return a sentence for the alt text."""
    described = []
    for site in sites:
        assert site.ring
        radius = site.ring.km / km_per_degree(world.survey.gravity) * frame.pixels_per_degree
        if radius >= _SMALLEST_RING:
            x, y = frame.xy(site.at)
            angles = (math.tau * step / _RING_SIDES for step in range(_RING_SIDES + 1))
            points = [(x + radius * math.cos(angle), y + radius * math.sin(angle)) for angle in angles]
            canvas.draw.line(points, PANEL, 9)
            canvas.draw.line(points, WARNING, 4)
            described.append(f"{km(site.ring.km)} of {site.name}")
    return f" No landing within {join_first_words(described, _MAX_RINGS_NAMED)}." if described else ""


def _crew_positions(frame: Frame, crew: PublicState) -> list[tuple[str, XY]]:
    places = (("Party", crew.party.at), ("Ship", crew.ship.at), (crew.party.vehicle.name, parked_vehicle_point(crew)))
    return [(name, frame.xy(at)) for name, at in places if at and frame.shows(at)]


def _crew_labels(frame: Frame, crew: PublicState) -> list[Label]:
    groups: dict[XY, list[str]] = {}
    for name, at in _crew_positions(frame, crew):
        beside = next((other for other in groups if math.dist(other, at) < _SHARED_LABEL_DISTANCE), at)
        groups.setdefault(beside, []).append(name)
    return [Label(", ".join(names), at, _CREW_RADIUS, INK, required=True) for at, names in groups.items()]


def _draw_crew(canvas: Canvas, frame: Frame, crew: PublicState) -> None:
    if (vehicle := parked_vehicle_point(crew)) and frame.shows(vehicle):
        canvas.draw_polygon(frame.xy(vehicle), radius=18, sides=6, colour=MUTED)
    if (ship := crew.ship.at) and frame.shows(ship):
        canvas.draw_polygon(frame.xy(ship), _CREW_RADIUS, sides=3, colour=INK)
    if (party := crew.party.at) and frame.shows(party):
        canvas.draw.circle(frame.xy(party), _CREW_RADIUS, outline=PANEL, width=12)
        canvas.draw.circle(frame.xy(party), _CREW_RADIUS - 3, outline=INK, width=7)


def describe(marked: MarkedPlaces, crew_places: Mapping[str, Point], max_length: int) -> str:
    """Return alt text for a map's places. Places with no label get first claim on the `max_length` characters."""
    lead = "No room to label"
    unnamed = f" {lead} {join_words(_with_coordinates(marked.unnamed))}." if marked.unnamed else ""
    if len(unnamed) > max_length:
        unnamed = alt_sentence(lead, list(marked.unnamed), max_length)
    named = _with_coordinates(crew_places) + _with_coordinates(marked.named)[:_MAX_LABELLED_IN_ALT]
    return alt_sentence("It marks", named, max_length - len(unnamed)) + unnamed


def _with_coordinates(places: Mapping[str, Point]) -> list[str]:
    return [f"{name} at {at}" for name, at in places.items()]


def alt_sentence(lead: str, items: Sequence[str], max_length: int) -> str:
    """Return a space and a sentence that lists the items that fit in `max_length`, and counts the rest."""
    for count in range(len(items), 0, -1):
        rest = [f"{len(items) - count} more"] if count < len(items) else []
        text = f" {lead} {join_words([*items[:count], *rest])}."
        if len(text) <= max_length:
            return text
    return ""
