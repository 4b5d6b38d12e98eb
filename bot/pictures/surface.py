"""A world's surface: the grid, the ship, sites, the route, finds, and any ice that has been mapped."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from bot.pictures import alt_text, grid, ground, markers, strip
from bot.pictures.canvas import GOOD, GRID, INK, MARGIN, MUTED, PANEL, ROUTE, WARNING, WIDTH, XY, Canvas, Picture
from bot.pictures.frame import Fold, Frame, along, round_figure
from rules.campaign import Public
from rules.campaign.ice.state import IceMap
from rules.campaign.party import resting
from rules.campaign.transit.state import HourMark
from rules.campaign.worlds.state import Chart
from rules.campaign.worlds.whereabouts import berth_text, parked_here, place_name
from rules.core import Hex, counted, duration, km, listing
from rules.systems.iceworld.book import Local
from rules.systems.iceworld.mapping import HEX_KM, MIDDLE
from rules.systems.starflight.grid import Point, distance_km, km_per_degree, wrapped
from rules.systems.starflight.terms import FindKind, Mode
from rules.systems.starflight.trip import Trip

_TITLE = 120
_LEGEND_ROW = 50
# Sides, turn, colour and name: the shape alone tells them apart.
_FINDS = {
    FindKind.LIFEFORMS: (3, 180, GOOD, "life"),
    FindKind.MINERALS: (4, 45, "#d9a7ff", "minerals"),
    FindKind.CURIO: (5, 0, WARNING, "curio"),
}
_ICE = {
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
    """What a GM's map shows on top of the players'."""

    sites: dict[str, Point]
    ice: IceMap | None


def draw(
    public: Public,
    trail: Sequence[HourMark],
    overlay: Overlay | None = None,
    picture: bytes | None = None,
    world: Chart | None = None,
) -> Picture:
    """The party's surroundings and its last trip, or another world with nobody on it."""
    world = world or public.require_world()
    crew = public if public.is_at(world) else None
    trip = crew.party.last_trip if crew else None
    sites, whole_ice = (world.places | overlay.sites, overlay.ice) if overlay else (world.places, None)
    ice = whole_ice or public.ice_crossed.get(world.id)
    plot = Canvas(940 if whole_ice else 600)
    frame = _frame(crew, world, sites, whole_ice, plot)
    below = ground.under(world, picture, frame.north, frame.east, frame.pixels_a_degree, plot.image.size)
    if below:
        plot.image.paste(below)
    if below and not frame.fold:
        for top, bottom in ((0, frame.y(90)), (frame.y(-90), frame.height)):
            plot.draw.rectangle((0, min(top, bottom), frame.width, bottom), PANEL)
    _grid_lines(plot, frame)
    hexes = _ice(plot, frame, world, ice) if ice and world.ice else {}
    terrains = [terrain for terrain in Local if ice and terrain in {ice.hexes[label].local for label in hexes}]
    _grid_names(plot, frame, world)
    finds = _route(plot, frame, trip, trail) if trip else []
    if ice and hexes:
        _letter(plot, frame, world, ice, hexes, numbered=bool(whole_ice))
    is_new_goal = trip and trip.route.end not in (*sites.values(), public.ship.at, public.party.at)
    goal = {"Goal": trip.route.end} if trip and is_new_goal else {}
    if crew:
        _point_to_ship(plot, frame, crew, world)
    route = [frame.xy(trip.route.point_at(step / 40)) for step in range(41)] if trip else []
    marked = markers.draw(plot, frame, crew, goal | sites, route)
    fuelled = bool(trip and trip.mode is not Mode.FOOT)
    legend_rows = 1 + math.ceil(len(terrains) / 3)
    legend_top = _TITLE + plot.image.height
    canvas = Canvas(legend_top + _LEGEND_ROW * legend_rows + 24 + strip.height(trail, fuelled), plot.key)
    caption = _caption(crew) if crew else _caption_from_afar(whole_ice)
    canvas.text((MARGIN, 44), canvas.fitted(world.name, 50, WIDTH - 2 * MARGIN), 50)
    canvas.text((MARGIN, 94), canvas.fitted(caption, 32, WIDTH - 2 * MARGIN), 32, MUTED)
    canvas.image.paste(plot.image, (0, _TITLE))
    _legend(canvas, legend_top + 36, bool(trip), finds, terrains)
    if trail:
        strip.draw(canvas, legend_top + _LEGEND_ROW * legend_rows + 24, trail, fuelled)
    return Picture(
        canvas.png(ground.sea_colours(world)),
        caption if world.name in caption else f"{world.name}. {caption}",
        _alt(crew, world, caption, marked, trail, terrains),
        str(canvas.key),
    )


def _caption(public: Public) -> str:
    trip = public.party.last_trip
    at = public.party.at
    if trip and not trip.ending:
        return f"Hour {trip.hour}: {km(trip.km_left)} to go to {place_name(public, trip.route.end)}."
    if trip and trip.ending:
        return f"{trip.ending.label} after {km(trip.route.km * trip.done)} and {duration(resting.minutes_taken(trip))}."
    return f"The party is at {at}." if at else f"The ship is {berth_text(public)}."


def _caption_from_afar(ice: IceMap | None) -> str:
    return f"The ice around {ice.middle}." if ice else "The surface."


def _alt(
    crew: Public | None,
    world: Chart,
    caption: str,
    marked: markers.Marked,
    trail: Sequence[HourMark],
    terrains: list[Local],
) -> str:
    opening = f"Map of {world.name}. {caption}"
    closing = ""
    if terrains:
        closing += f" Ice hexes: {listing(terrain.words for terrain in terrains)}."
    if trail:
        latest = "; ".join(f"hour {m.hour} {m.weather.headline}, {m.terrain.label}" for m in trail[-5:])
        closing += f" Below is a strip of {counted(len(trail), 'hour')}, ending: {latest}."
    places = {"the party": crew.party.at, "the ship": crew.ship.at} if crew else {}
    own = {name: at for name, at in places.items() if at}
    # Places come before the hours, which the card has told already.
    alt = opening + alt_text.places(marked, own, alt_text.LONGEST - len(opening))
    return alt + closing if len(alt + closing) <= alt_text.LONGEST else alt


def _hex_centre(world: Chart, ice: IceMap, label: str) -> Point:
    (across, down) = Hex.read(label).centre
    (middle_across, middle_down) = MIDDLE.centre
    degrees = HEX_KM / km_per_degree(world.survey.gravity)
    return ice.middle.moved((middle_down - down) * degrees, (across - middle_across) * degrees)


def _frame(crew: Public | None, world: Chart, sites: dict[str, Point], ice: IceMap | None, plot: Canvas) -> Frame:
    size = plot.image.size
    a_km = 1 / km_per_degree(world.survey.gravity)
    if ice and ice.hexes:
        centres = [_hex_centre(world, ice, label) for label in ice.hexes]
        return Frame.around(centres, size, 3 * HEX_KM * a_km, slack=1.2 if len(centres) > 40 else 1.6)
    here = [crew.party.at] if crew and crew.party.at else []
    if crew and (trip := crew.party.last_trip):
        return Frame.around(
            [*along(trip.route, 0, 1), *here], size, (12 if world.geography else 2) * a_km, fold=Fold.of(trip.route)
        )
    points = [*here, *filter(None, (crew.ship.at, parked_here(crew)))] if crew else []
    near = sorted(sites.values(), key=lambda at: distance_km(here[0], at, 1))[:3] if here else list(sites.values())
    least_km = 12 if world.geography else 2
    if len({*points, *near}) < 2:
        least_km = 100
    return Frame.around([*points, *near] or [world.port], size, least_km * a_km)


def _grid_lines(plot: Canvas, frame: Frame) -> None:
    top = 0 if frame.fold else max(frame.y(90), 0)
    bottom = frame.height if frame.fold else min(frame.y(-90), frame.height)
    for _, x in frame.meridians():
        grid.meridian(plot, x, top, bottom)
    for _, y in frame.parallels():
        grid.parallel(plot, y)


def _grid_names(plot: Canvas, frame: Frame, world: Chart) -> None:
    """Name the lines and the poles, and give the scale."""
    # The names run along the top edge, which beyond the north pole is the other side of the world.
    far_side = 180 if frame.fold and frame.fold.pole > 0 else 0
    for east, x in frame.meridians():
        if 50 < x < frame.width - 50:
            plot.notice((x, 20), str(wrapped(0, east + far_side)).partition("x")[2], 28, "mm")
    for north, y in frame.parallels():
        if 70 < y < frame.height - 60:
            plot.notice((10, y - 18), str(Point(north, 0)).partition("x")[0], 28)
    for pole, name, shift in ((90, "North pole", -22), (-90, "South pole", 22)):
        if 0 < (y := frame.y(pole)) < frame.height:
            plot.draw.line((0, y, frame.width, y), MUTED, 4)
            plot.notice((frame.width - MARGIN, y + shift), name, 28, "rm")
    pixels_a_km = frame.pixels_a_degree / km_per_degree(world.survey.gravity)
    length = round_figure(240 / pixels_a_km)
    right = frame.width - MARGIN
    y = frame.height - 22
    plot.draw.line((right - length * pixels_a_km - 3, y, right + 3, y), PANEL, 11)
    plot.draw.line((right - length * pixels_a_km, y, right, y), INK, 5)
    plot.notice((right, y - 26), km(length), 30, "rm")
    plot.draw.rectangle((0, 0, frame.width - 1, frame.height - 1), outline=GRID, width=2)
    plot.taken.append((right - length * pixels_a_km, y - 6, right, y + 6))


def _hex_size(frame: Frame, world: Chart) -> float:
    return HEX_KM * frame.pixels_a_degree / km_per_degree(world.survey.gravity)


def _ice(plot: Canvas, frame: Frame, world: Chart, ice: IceMap) -> dict[str, XY]:
    """Draw the hexes that are in the frame, and return where each is."""
    size = _hex_size(frame, world)
    shown = {}
    for label, each in ice.hexes.items():
        x, y = frame.xy(_hex_centre(world, ice, label))
        if -size < x < frame.width + size and -size < y < frame.height + size:
            plot.hexagon((x, y), size, _ICE[each.local][1], MUTED, 3 if size >= 60 else 2)
            shown[label] = x, y
    return shown


def _letter(plot: Canvas, frame: Frame, world: Chart, ice: IceMap, hexes: dict[str, XY], *, numbered: bool) -> None:
    """Letter the hexes, on top of the route."""
    size = _hex_size(frame, world)
    for label, (x, y) in hexes.items():
        letter = _ICE[ice.hexes[label].local][0]
        if numbered and size >= 60:
            plot.outlined((x, y - 15), letter, 30, INK, "mm")
            plot.outlined((x, y + 13), label, 24, INK, "mm")
        elif size >= 30:
            plot.outlined((x, y - (0 if numbered else size / 4)), letter, 30, INK, "mm")
    if numbered and size < 60:
        _axes(plot, frame, world, ice, size)


def _point_to_ship(plot: Canvas, frame: Frame, public: Public, world: Chart) -> None:
    if (at := public.ship.at) and public.party.at and not frame.shows(at):
        north, east = public.party.at.offset_to(at)
        way = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")[round(math.degrees(math.atan2(east, north)) / 45) % 8]
        plot.notice(
            (MARGIN, frame.height - 30), f"Ship: {km(distance_km(public.party.at, at, world.survey.gravity))} {way}", 30
        )


def _axes(plot: Canvas, frame: Frame, world: Chart, ice: IceMap, size: float) -> None:
    """Where hexes are too small to number, number the top hex of every other column."""
    for column in sorted({label[:2] for label in ice.hexes})[::2]:
        label = min(each for each in ice.hexes if each.startswith(column))
        x, y = frame.xy(_hex_centre(world, ice, label))
        plot.notice((x, y - size - 4), label, 26, "mm")


def _route(plot: Canvas, frame: Frame, trip: Trip, trail: Sequence[HourMark]) -> list[FindKind]:
    for stroke in frame.strokes(along(trip.route, 0, 1)):
        plot.draw.line(stroke, PANEL, 15, "curve")
    if trip.done < 1:
        for stroke in frame.strokes(along(trip.route, trip.done, 1)):
            plot.dashes(stroke, MUTED, 6)
    for stroke in frame.strokes(along(trip.route, 0, trip.done)):
        plot.draw.line(stroke, ROUTE, 9)
    shown = set()
    last = (-99.0, -99.0)
    started = 0.0
    for mark in trail:
        x, y = frame.xy(trip.route.point_at((started + mark.done) / 2))
        if mark.finds and math.dist((x, y), last) > 36:
            for place, kind in enumerate(mark.finds):
                sides, turn, colour, _ = _FINDS[kind]
                at = (x + 38 * (place - (len(mark.finds) - 1) / 2), y)
                plot.shape(at, 20, sides, colour, turn)
                plot.claim(at, 18)
            shown.update(mark.finds)
            last = x, y
        if len(trail) <= 12:
            plot.draw.circle(frame.xy(trip.route.point_at(mark.done)), 8, INK)
        started = mark.done
    return [kind for kind in FindKind if kind in shown]


def _legend(canvas: Canvas, y: int, routed: bool, finds: list[FindKind], terrains: list[Local]) -> None:
    x = float(MARGIN)
    if routed:
        canvas.draw.line((x, y, x + 56, y), ROUTE, 9)
        canvas.text((x + 68, y), "so far", 30, MUTED)
        canvas.dashes([(x + 176, y), (x + 232, y)], MUTED, 6)
        canvas.text((x + 244, y), "ahead", 30, MUTED)
        x += 348
    for kind in finds:
        sides, turn, colour, name = _FINDS[kind]
        canvas.shape((x + 18, y), 18, sides, colour, turn)
        canvas.text((x + 46, y), name, 30, MUTED)
        x += 68 + canvas.width_of(name, 30)
    for place, terrain in enumerate(terrains):
        at = MARGIN + 24 + place % 3 * 286, y + (1 + place // 3) * _LEGEND_ROW
        canvas.hexagon(at, 42, _ICE[terrain][1], MUTED)
        canvas.text(at, _ICE[terrain][0], 28, INK, "mm")
        canvas.text((at[0] + 36, at[1]), terrain.words, 30, MUTED)
