"""Replies that carry a map. What a map needs is read from the database first, and it is then drawn in a thread."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial

from bot import markup
from bot.cards.card import Attachment, Colour, PrivateCard, PublicCard, Reply, lookup_reply
from bot.game import moves
from bot.game.service import Game
from bot.game.session import Request, Session, View
from bot.importers import pictures as picture_files
from bot.pictures import planet, star_maps, surface
from bot.pictures.canvas import Picture
from bot.store import atlas
from bot.store.database import QueryRunner
from bot.store.story import Story
from rules.campaign import PublicState
from rules.campaign.going import route_choice, route_text
from rules.campaign.going.state import Destination
from rules.campaign.ice import regions
from rules.campaign.planets import map_generation
from rules.campaign.transit.state import HourMark
from rules.campaign.worlds.locations import is_in_orbit
from rules.campaign.worlds.state import Chart, World
from rules.core import Refusal, SecretNote, Term
from rules.systems.iceworld.mapping import USUAL_RADIUS

log = logging.getLogger(__name__)
Drawing = Callable[[], Picture]  # a map that has all of its data, and has yet to be drawn


class MapView(Term):
    SURFACE = "surface"
    SPACE = "space"
    PLANET = "planet"


def _attachments(picture: Picture) -> list[Attachment]:
    legend = markup.small(picture.legend, whole=True) if picture.legend else ""
    return [Attachment("map.png", picture.png, picture.alt, legend)]


def _trip_hours(story: Story, public: PublicState) -> list[HourMark]:
    """Return the record of each hour of the party's latest trip, in order, from the log."""
    if (trip := public.party.last_trip) is None:
        return []
    by_hour: dict[int, HourMark] = {}
    for record in story.played_since(trip.first_turn):
        for mark in reversed(record.marks):
            by_hour.setdefault(mark.hour, mark)
        if 1 in by_hour:  # the log is read newest first, so hour 1 is the last that is needed
            break
    return [mark for hour, mark in sorted(by_hour.items()) if hour <= trip.hour]


def _surface_drawing(connection: QueryRunner, view: View, overlay: surface.Overlay | None = None) -> Drawing:
    picture = atlas.find_picture(connection, view.campaign_id, view.public.require_world().picture)
    hours = _trip_hours(Story(connection, view.campaign_id), view.public)
    return partial(surface.draw, view.public, hours, overlay, picture)


def _planet_drawing(
    connection: QueryRunner, view: View, overlay: surface.Overlay | None = None, world: Chart | None = None
) -> Drawing:
    world = world or view.public.require_world()
    picture = atlas.find_picture(connection, view.campaign_id, world.picture)
    return partial(planet.draw, view.public, world, picture, overlay.sites if overlay else None)


def draw_for_move(connection: QueryRunner, view: View, kind: MapView) -> list[Attachment]:
    """Draw the map for a move's card, or return [] on failure. Save the move first, since this reads the log."""
    try:
        if kind is MapView.SPACE:
            return _attachments(star_maps.draw_route(view.stars(), view.route))
        prepare = _planet_drawing if kind is MapView.PLANET else _surface_drawing
        return _attachments(prepare(connection, view)())
    except Exception:  # the move is saved, and its card matters more than its picture
        log.exception("Could not draw a move's map")
        return []


def _gm_overlay(session: Session, world: World) -> surface.Overlay:
    """Return what only GMs see on a world's map: hidden sites, scenes that have yet to fire, and the ice map."""
    places = {f"{site.name} (hidden)": site.at for site in world.dossier.sites}
    for scene in session.script.all():
        if scene.id not in session.secret.story.fired and scene.trigger.world_id == world.chart.id and scene.trigger.at:
            places[f"{scene.name} (scene)"] = scene.trigger.at
    return surface.Overlay(places, world.dossier.ice_map)


async def _public_map(drawing: Drawing) -> PublicCard:
    picture = await asyncio.to_thread(drawing)
    return PublicCard([markup.line(picture.caption)], colour=Colour.PLAIN, files=_attachments(picture))


async def _gm_map(drawing: Drawing, *lines: str) -> PrivateCard:
    picture = await asyncio.to_thread(drawing)
    return PrivateCard([markup.heading("The GM's map"), *lines], colour=Colour.SECRET, files=_attachments(picture))


def _default_view(public: PublicState, world: Chart) -> MapView:
    if public.party.at:
        return MapView.SURFACE
    if is_in_orbit(public) and (world.geography or world.picture):
        return MapView.PLANET
    return MapView.SPACE if world.hex else MapView.SURFACE


async def map_reply(game: Game, request: Request, kind: MapView | None) -> Reply:
    """Answer `/map` with the stars, the planet or the surface. A GM's map also shows what only GMs know."""

    def prepare(session: Session) -> tuple[Drawing, bool]:
        """Return the drawing, and whether it has secrets on it."""
        public = session.public
        world = session.public.require_world()
        if (view := kind or _default_view(public, world)) is MapView.SPACE:
            if world.hex is None:
                raise Refusal(f"{world.name} is not on a star map. A GM can place it with `/world set hex:`.")
            if stops := session.view.route:
                return partial(star_maps.draw_route, session.stars(), stops), False
            return partial(star_maps.draw_around_ship, public, session.stars().stars), False
        drawing_for = _planet_drawing if view is MapView.PLANET else _surface_drawing
        overlay = _gm_overlay(session, World(world, session.secret.dossier)) if session.actor.is_gm else None
        has_secrets = bool(overlay and (overlay.ice or overlay.sites))
        return drawing_for(session.connection, session.view, overlay if has_secrets else None), has_secrets

    needs_rolling, is_gm = await game.read(request, lambda session: (session.map_is_due, session.actor.is_gm))
    if needs_rolling:
        await game.change(request, lambda session: moves.make_move(session, map_generation.roll_map_if_due, aside=True))
    drawing, has_secrets = await game.read(request, prepare)
    if has_secrets:
        return Reply(private=await _gm_map(drawing))
    return lookup_reply(await _public_map(drawing), is_gm=is_gm)


async def route_map_reply(game: Game, request: Request, to: str) -> Reply:
    """Answer `/map to:` with the routes to a world, without making it the crew's destination."""

    def prepare(session: Session) -> tuple[Drawing, list[str], bool]:
        public = session.public
        here = public.require_world()
        goal = session.charts.find(to)
        bound_for = public.destination if public.destination and public.destination.world_id == goal.id else None
        destination = bound_for or Destination(goal.id, goal.name)
        route = route_choice.choose_route(public, session.tables.for_players(), session.stars, destination)
        if route is None and goal.hexes_to(here) is None and goal.id != here.id:
            raise Refusal(
                f"There is no route to show, because {here.name} and {goal.name} are not on the same star map. "
                "A GM can place a world with `/world set hex:`."
            )
        if route is None:
            raise Refusal(
                f"The ship needs no further jump to reach {goal.name}, so there is no route to show. "
                "Use `/map` alone to see where the ship is."
            )
        lines = route_text.route_lines(public, route, is_taken=bound_for is not None)
        return partial(star_maps.draw_route, session.stars(), route.stops), lines, session.actor.is_gm

    drawing, lines, is_gm = await game.read(request, prepare)
    card = await _public_map(drawing)
    card.blocks.append("\n".join(map(markup.line, lines)))
    return lookup_reply(card, is_gm=is_gm)


async def world_map_card(
    game: Game, request: Request, world_name: str | None, reroll: bool, remove: bool, upload: bytes | None
) -> PrivateCard:
    """Answer `/world map` with a world's map, first rolling, replacing or removing it if asked or needed."""
    jpeg = await game.picture_workers.run(partial(picture_files.to_stored_jpeg, upload)) if upload else None

    def change(session: Session) -> list[str]:
        campaign = session.campaign
        chart = session.find_world(world_name).chart
        if not (reroll or remove or jpeg) and (chart.geography or chart.picture):
            return []
        digest = None
        if jpeg:
            digest = atlas.content_digest(jpeg)
            session.draft.changes.add(partial(atlas.add_picture, campaign_id=campaign.id, seq=campaign.seq, jpeg=jpeg))
        move = partial(map_generation.change_map, typed=world_name, reroll=reroll, remove=remove, picture=digest)
        return [markup.line(note.words) for note in moves.make_move(session, move).secrets if not note.roll]

    def prepare(session: Session) -> Drawing:
        world = session.find_world(world_name)
        return _planet_drawing(session.connection, session.view, _gm_overlay(session, world), world.chart)

    lines = await game.change(request, change)
    if remove:
        return PrivateCard(lines, colour=Colour.SECRET)
    return await _gm_map(await game.read(request, prepare), *lines)


async def ice_map_reply(
    game: Game,
    request: Request,
    radius: int | None,
    typed_hex: str | None,
    changes: dict[str, object],
    typed_world: str | None,
) -> Reply:
    """Answer `/ice map` by rolling, editing or showing the secret map of ice hexes."""

    def change(session: Session) -> list[SecretNote]:
        if typed_hex and radius is None:
            edit = partial(regions.edit_map, typed_hex=typed_hex, changes=changes, typed_world=typed_world)
            return moves.make_move(session, edit, aside=not changes).secrets  # only reading a hex is not undoable
        if typed_hex or changes:
            raise Refusal(
                "To edit the map, give a `hex` and what to change, without a `radius`. "
                "For example: `hex:1112 terrain:rugged`."
            )
        if radius is not None or session.find_world(typed_world).dossier.ice_map is None:
            rings = USUAL_RADIUS if radius is None else radius
            return moves.make_move(session, partial(regions.roll_map, radius=rings, typed_world=typed_world)).secrets
        return []

    def prepare(session: Session) -> Drawing:
        world = session.find_world(typed_world)
        picture = atlas.find_picture(session.connection, session.campaign.id, world.chart.picture)
        return partial(surface.draw, session.public, (), _gm_overlay(session, world), picture, world=world.chart)

    notes = await game.change(request, change)
    drawing = await game.read(request, prepare)
    hint = "-# Use `/ice map hex:` to read or edit one hex, or `/ice map radius:` to roll a new map."
    return Reply(private=await _gm_map(drawing, *(markup.line(note.words) for note in notes), hint))
