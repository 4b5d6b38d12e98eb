"""Draws part of a world's surface: the grid, the ship, sites, the route, finds, and any ice that has been mapped.

`crew` is the campaign's public state if the crew is at the world that is drawn, and otherwise None. A `trail` is the
record of each hour of a trip. `plot` is the canvas of the map itself, which is pasted between the title and legend.
A `picture` is a map that the GM uploaded. `done` is the fraction of a route travelled, and `local` is a hex's terrain.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.pictures import ground, markers, strip
from bot.pictures.canvas import GOOD, GRID, INK, MARGIN, MUTED, PANEL, ROUTE, WARNING, XY, Canvas, Picture
from bot.pictures.frame import Fold, Frame, draw_meridian, draw_parallel, round_down, route_points
from rules.campaign import PublicState
from rules.campaign.ice.state import IceMap
from rules.campaign.party import time_passing
from rules.campaign.transit.state import HourMark
from rules.campaign.worlds.locations import describe_point, describe_ship_location, parked_vehicle_point
from rules.campaign.worlds.state import Chart
from rules.core import Hex, count_of, duration, join_words, km
from rules.systems.iceworld.book import Local
from rules.systems.iceworld.mapping import HEX_KM, MIDDLE
from rules.systems.starflight.grid import Point, distance_km, km_per_degree, wrapped
from rules.systems.starflight.terms import FindKind, Mode
from rules.systems.starflight.trip import Trip

_TITLE_HEIGHT = 120
_LEGEND_ROW_HEIGHT = 50
# Each kind of find's marker: its sides, rotation, colour and name. The shape alone tells them apart.
_FIND_MARKERS = {
    FindKind.LIFEFORMS: (3, 180, GOOD, "life"),
    FindKind.MINERALS: (4, 45, "#d9a7ff", "minerals"),
    FindKind.CURIO: (5, 0, WARNING, "curio"),
}
# The letter and colour of each kind of ice hex.
_ICE_STYLES = {
    Local.TUNDRA: ("T", "#4a5a3c"),
    Local.PERMAFROST: ("F", "#55606e"),
    Local.WILDERNESS: ("W", "#2c5540"),
    Local.RUGGED: ("R", "#6b5238"),
    Local.MOUNTAINOUS: ("M", "#6e3b3b"),
    Local.TEMPORARY_ICE: ("L", "#3c6f7d"),
    Local.SHELF_ICE: ("S", "#4a5f96"),
    Local.PACK_ICE: ("P", "#5d4f8f"),
    Local.OPEN_WATER: ("O", "#15375e"),
}


@dataclass(frozen=True, slots=True)
class Overlay:
    """What a GM's map adds to the players' map."""

    sites: dict[str, Point]
    ice: IceMap | None


def draw(
    public: PublicState,
    trail: Sequence[HourMark],
    overlay: Overlay | None = None,
    picture: bytes | None = None,
    world: Chart | None = None,
) -> Picture:
    """Draw the party's surroundings and its last trip, or another `world` with nobody on it."""
    world = world or public.require_world()
    crew = public if public.is_at(world) else None
    trip = crew.party.last_trip if crew else None
    places = public.listed_places(world)
    sites, secret_ice = (places | overlay.sites, overlay.ice) if overlay else (places, None)
    ice = secret_ice or public.ice_crossed.get(world.id)

    plot = Canvas(940 if secret_ice else 600)
    frame = _choose_frame(crew, world, sites, secret_ice, plot.image.size)
    background = ground.background(world, picture, frame)
    if background:
        plot.image.paste(background)
    if background and not frame.fold:  # blank out whatever lies beyond the poles
        for top, bottom in ((0, frame.y(90)), (frame.y(-90), frame.height)):
            plot.draw.rectangle((0, min(top, bottom), frame.width, bottom), PANEL)
    _draw_grid_lines(plot, frame)
    ice_centres = _draw_ice(plot, frame, world, ice) if ice and world.ice else {}
    terrains = [terrain for terrain in Local if ice and terrain in {ice.hexes[label].local for label in ice_centres}]
    _draw_grid_labels(plot, frame, world)
    rings = markers.draw_rings(plot, frame, world, public.ringed_sites(world))
    finds = _draw_route(plot, frame, trip, trail) if trip else []
    if ice and ice_centres:
        _label_ice(plot, frame, world, ice, ice_centres, numbered=bool(secret_ice))
    is_new_goal = trip and trip.route.end not in (*sites.values(), public.ship.at, public.party.at)
    goal = {"Goal": trip.route.end} if trip and is_new_goal else {}
    if crew:
        _write_bearing_to_unseen_ship(plot, frame, crew, world)
    route = [frame.xy(trip.route.point_at(step / 40)) for step in range(41)] if trip else []
    marked = markers.draw(plot, frame, crew, goal | sites, route)

    has_fuel = bool(trip and trip.mode is not Mode.FOOT)
    ring_row = 1 + math.ceil(len(terrains) / 3) if trip or terrains else 0
    legend_rows = ring_row + 1 if rings else max(1, ring_row)
    legend_top = _TITLE_HEIGHT + plot.image.height
    strip_top = legend_top + _LEGEND_ROW_HEIGHT * legend_rows + 24
    canvas = Canvas(strip_top + strip.height(trail, has_fuel), plot.legend)
    caption = _caption(crew, secret_ice)
    canvas.draw_title(world.name, caption)
    canvas.image.paste(plot.image, (0, _TITLE_HEIGHT))
    _draw_legend(canvas, legend_top + 36, bool(trip), finds, terrains)
    if rings:
        _draw_ring_legend(canvas, legend_top + 36 + _LEGEND_ROW_HEIGHT * ring_row)
    if trail:
        strip.draw(canvas, strip_top, trail, has_fuel)
    alt = _alt_text(crew, world, caption + rings, marked, trail, terrains)
    full_caption = caption if world.name in caption else f"{world.name}. {caption}"
    return Picture(canvas.to_png(ground.sea_colours(world)), full_caption, alt, str(canvas.legend))


def _caption(crew: PublicState | None, ice: IceMap | None) -> str:
    if crew is None:
        return f"The ice around {ice.middle}." if ice else "The surface."
    trip = crew.party.last_trip
    at = crew.party.at
    if trip and not trip.ending:
        return f"Hour {trip.hour}: {km(trip.km_left)} to go to {describe_point(crew, trip.route.end)}."
    if trip and trip.ending:
        return f"{trip.ending.label} after {km(trip.route.km * trip.done)} and {duration(time_passing.elapsed(trip))}."
    return f"The party is at {at}." if at else f"The ship is {describe_ship_location(crew)}."


def _alt_text(
    crew: PublicState | None,
    world: Chart,
    caption: str,
    marked: markers.MarkedPlaces,
    trail: Sequence[HourMark],
    terrains: list[Local],
) -> str:
    opening = f"Map of {world.name}. {caption}"
    closing = ""
    if terrains:
        closing += f" Ice hexes: {join_words(terrain.words for terrain in terrains)}."
    if trail:
        latest = "; ".join(f"hour {mark.hour} {mark.weather.headline}, {mark.terrain.label}" for mark in trail[-5:])
        closing += f" A strip below the map shows {count_of(len(trail), 'hour')} of travel. Latest: {latest}."
    places = {"the party": crew.party.at, "the ship": crew.ship.at} if crew else {}
    crew_places = {name: at for name, at in places.items() if at}
    # If the text is too long, drop the closing and keep the places, since the card has already reported the hours.
    alt = opening + markers.describe(marked, crew_places, markers.MAX_ALT_LENGTH - len(opening))
    return alt + closing if len(alt + closing) <= markers.MAX_ALT_LENGTH else alt


def _hex_centre(world: Chart, ice: IceMap, label: str) -> Point:
    """Return where on the world the ice hex with this label, such as 1112, is."""
    across, down = Hex.read(label).centre
    middle_across, middle_down = MIDDLE.centre
    degrees = HEX_KM / km_per_degree(world.survey.gravity)
    return ice.middle.moved((middle_down - down) * degrees, (across - middle_across) * degrees)


def _choose_frame(
    crew: PublicState | None, world: Chart, sites: dict[str, Point], ice: IceMap | None, size: tuple[int, int]
) -> Frame:
    """Frame the ice map if one is given, or else the last trip, or else the crew and the three nearest sites."""
    degrees_per_km = 1 / km_per_degree(world.survey.gravity)
    if ice and ice.hexes:
        centres = [_hex_centre(world, ice, label) for label in ice.hexes]
        return Frame.around(centres, size, 3 * HEX_KM * degrees_per_km, slack=1.2 if len(centres) > 40 else 1.6)
    here = [crew.party.at] if crew and crew.party.at else []
    min_km = 12 if world.geography else 2
    if crew and (trip := crew.party.last_trip):
        points = [*route_points(trip.route, 0, 1), *here]
        return Frame.around(points, size, min_km * degrees_per_km, fold=Fold.of(trip.route))
    points = [*here, *filter(None, (crew.ship.at, parked_vehicle_point(crew)))] if crew else []
    near = sorted(sites.values(), key=lambda at: distance_km(here[0], at, 1))[:3] if here else list(sites.values())
    for site in crew.ringed_sites(world) if crew else ():
        if site.ring and site.at in near:
            reach = site.ring.km * degrees_per_km
            points += [site.at.moved(north * reach, east * reach) for north, east in ((1, 1), (-1, -1))]
    if len({*points, *near}) < 2:
        min_km = 100
    return Frame.around([*points, *near] or [world.port], size, min_km * degrees_per_km)


def _draw_grid_lines(plot: Canvas, frame: Frame) -> None:
    top = 0 if frame.fold else max(frame.y(90), 0)
    bottom = frame.height if frame.fold else min(frame.y(-90), frame.height)
    for _, x in frame.meridians():
        draw_meridian(plot, x, top, bottom)
    for _, y in frame.parallels():
        draw_parallel(plot, y)


def _draw_grid_labels(plot: Canvas, frame: Frame, world: Chart) -> None:
    """Label the grid lines and the poles, and draw the scale bar and the border."""
    # A point prints as "57Nx64W". Longitudes label the top edge, which is 180° round if it lies past the north pole.
    far_side = 180 if frame.fold and frame.fold.pole > 0 else 0
    for east, x in frame.meridians():
        if 50 < x < frame.width - 50:
            plot.draw_reserved_text((x, 20), str(wrapped(0, east + far_side)).partition("x")[2], 28, "mm")
    for north, y in frame.parallels():
        if 70 < y < frame.height - 60:
            plot.draw_reserved_text((10, y - 18), str(Point(north, 0)).partition("x")[0], 28)
    for pole, name, shift in ((90, "North pole", -22), (-90, "South pole", 22)):
        if 0 < (y := frame.y(pole)) < frame.height:
            plot.draw.line((0, y, frame.width, y), MUTED, 4)
            plot.draw_reserved_text((frame.width - MARGIN, y + shift), name, 28, "rm")
    pixels_per_km = frame.pixels_per_degree / km_per_degree(world.survey.gravity)
    scale_km = round_down(240 / pixels_per_km)
    right = frame.width - MARGIN
    y = frame.height - 22
    plot.draw.line((right - scale_km * pixels_per_km - 3, y, right + 3, y), PANEL, 11)
    plot.draw.line((right - scale_km * pixels_per_km, y, right, y), INK, 5)
    plot.draw_reserved_text((right, y - 26), km(scale_km), 30, "rm")
    plot.draw.rectangle((0, 0, frame.width - 1, frame.height - 1), outline=GRID, width=2)
    plot.reserved.append((right - scale_km * pixels_per_km, y - 6, right, y + 6))


def _hex_size(frame: Frame, world: Chart) -> float:
    return HEX_KM * frame.pixels_per_degree / km_per_degree(world.survey.gravity)


def _draw_ice(plot: Canvas, frame: Frame, world: Chart, ice: IceMap) -> dict[str, XY]:
    """Draw the ice hexes that are in the frame, and return the centre of each by its label."""
    size = _hex_size(frame, world)
    shown = {}
    for label, ice_hex in ice.hexes.items():
        x, y = frame.xy(_hex_centre(world, ice, label))
        if -size < x < frame.width + size and -size < y < frame.height + size:
            plot.draw_hexagon((x, y), size, _ICE_STYLES[ice_hex.local][1], MUTED, 3 if size >= 60 else 2)
            shown[label] = x, y
    return shown


def _label_ice(plot: Canvas, frame: Frame, world: Chart, ice: IceMap, hexes: dict[str, XY], *, numbered: bool) -> None:
    """Draw the ice hexes' letters, and with `numbered` their numbers, on top of the route."""
    size = _hex_size(frame, world)
    for label, (x, y) in hexes.items():
        letter = _ICE_STYLES[ice.hexes[label].local][0]
        if numbered and size >= 60:
            plot.draw_outlined((x, y - 15), letter, 30, INK, "mm")
            plot.draw_outlined((x, y + 13), label, 24, INK, "mm")
        elif size >= 30:
            plot.draw_outlined((x, y - (0 if numbered else size / 4)), letter, 30, INK, "mm")
    if numbered and size < 60:  # too small to number them all, so number the top hex of every other column
        for column in sorted({label[:2] for label in ice.hexes})[::2]:
            top_label = min(label for label in ice.hexes if label.startswith(column))
            x, y = frame.xy(_hex_centre(world, ice, top_label))
            plot.draw_reserved_text((x, y - size - 4), top_label, 26, "mm")


def _write_bearing_to_unseen_ship(plot: Canvas, frame: Frame, public: PublicState, world: Chart) -> None:
    if (at := public.ship.at) and public.party.at and not frame.shows(at):
        north, east = public.party.at.offset_to(at)
        bearing = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")[round(math.degrees(math.atan2(east, north)) / 45) % 8]
        distance = km(distance_km(public.party.at, at, world.survey.gravity))
        plot.draw_reserved_text((MARGIN, frame.height - 30), f"Ship: {distance} {bearing}", 30)


def _draw_route(plot: Canvas, frame: Frame, trip: Trip, trail: Sequence[HourMark]) -> list[FindKind]:
    """Draw the route and the finds along it, and return the kinds of find that were drawn."""
    for stroke in frame.strokes(route_points(trip.route, 0, 1)):
        plot.draw.line(stroke, PANEL, 15, "curve")
    if trip.done < 1:
        for stroke in frame.strokes(route_points(trip.route, trip.done, 1)):
            plot.draw_dashes(stroke, MUTED, 6)
    for stroke in frame.strokes(route_points(trip.route, 0, trip.done)):
        plot.draw.line(stroke, ROUTE, 9)
    shown = set()
    last_find_at = (-99.0, -99.0)  # off the map
    done_before = 0.0
    for mark in trail:
        x, y = frame.xy(trip.route.point_at((done_before + mark.done) / 2))
        if mark.finds and math.dist((x, y), last_find_at) > 36:
            for index, kind in enumerate(mark.finds):
                sides, rotation, colour, _ = _FIND_MARKERS[kind]
                at = (x + 38 * (index - (len(mark.finds) - 1) / 2), y)
                plot.draw_polygon(at, 20, sides, colour, rotation)
                plot.reserve(at, 18)
            shown.update(mark.finds)
            last_find_at = x, y
        if len(trail) <= 12:
            plot.draw.circle(frame.xy(trip.route.point_at(mark.done)), 8, INK)
        done_before = mark.done
    return [kind for kind in FindKind if kind in shown]


def _draw_ring_legend(canvas: Canvas, y: int) -> None:
    canvas.draw.circle((MARGIN + 24, y), 18, outline=WARNING, width=4)
    canvas.draw_text((MARGIN + 60, y), "no ship can land inside", 30, MUTED)


def _draw_legend(canvas: Canvas, y: int, has_route: bool, finds: list[FindKind], terrains: list[Local]) -> None:
    x = float(MARGIN)
    if has_route:
        canvas.draw.line((x, y, x + 56, y), ROUTE, 9)
        canvas.draw_text((x + 68, y), "so far", 30, MUTED)
        canvas.draw_dashes([(x + 176, y), (x + 232, y)], MUTED, 6)
        canvas.draw_text((x + 244, y), "ahead", 30, MUTED)
        x += 348
    for kind in finds:
        sides, rotation, colour, name = _FIND_MARKERS[kind]
        canvas.draw_polygon((x + 18, y), 18, sides, colour, rotation)
        canvas.draw_text((x + 46, y), name, 30, MUTED)
        x += 68 + canvas.width_of(name, 30)
    for index, terrain in enumerate(terrains):
        at = MARGIN + 24 + index % 3 * 286, y + (1 + index // 3) * _LEGEND_ROW_HEIGHT
        canvas.draw_hexagon(at, 42, _ICE_STYLES[terrain][1], MUTED)
        canvas.draw_text(at, _ICE_STYLES[terrain][0], 28, INK, "mm")
        canvas.draw_text((at[0] + 36, at[1]), terrain.words, 30, MUTED)
