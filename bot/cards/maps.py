"""Replies that carry a map."""

import asyncio
import logging
from collections.abc import Sequence
from functools import partial

from bot import markup
from bot.cards.card import Attachment, Colour, PrivateCard, PublicCard, Reply
from bot.game.service import Game
from bot.game.session import Request, Session
from bot.game.view import View
from bot.pictures import space, surface
from bot.pictures.canvas import Picture
from bot.store.story import Story
from rules.campaign import Public
from rules.campaign.ice import regions
from rules.campaign.transit.state import HourMark
from rules.campaign.worlds.state import Chart
from rules.core import Refusal, Word
from rules.systems.iceworld.mapping import USUAL_RADIUS

log = logging.getLogger(__name__)


class MapView(Word):
    SURFACE = "surface"
    SPACE = "space"


def _attachment(picture: Picture) -> Attachment:
    return Attachment("map.png", picture.png, picture.alt)


def _trail(story: Story, public: Public) -> list[HourMark]:
    if (trip := public.party.last_trip) is None:
        return []
    marks: dict[int, HourMark] = {}
    for record in story.played_since(trip.first_turn):
        for mark in reversed(record.marks):
            marks.setdefault(mark.hour, mark)
        if 1 in marks:
            break
    return [mark for hour, mark in sorted(marks.items()) if hour <= trip.hour]


async def trip_map(game: Game, view: View) -> list[Attachment]:
    """The map of the trip that has just ended, or nothing if it cannot be drawn."""
    try:
        trail = await game.database.read(lambda connection: _trail(Story(connection, view.campaign_id), view.public))
        return [_attachment(await asyncio.to_thread(surface.draw, view.public, trail))]
    except Exception:  # the move is saved, and its card matters more than its picture
        log.exception("Could not draw a trip's map")
        return []


def _overlay(session: Session) -> surface.Overlay:
    secret, world = session.secret, session.public.require_world()
    armed = (
        scene for scene in session.scenes if scene.id not in secret.story.fired and scene.trigger.world_id == world.id
    )
    scenes = {f"{scene.name} (scene)": scene.trigger.at for scene in armed if scene.trigger.at}
    sites = {f"{site.name} (hidden)": site.at for site in secret.dossier.sites}
    return surface.Overlay(sites | scenes, secret.dossier.ice_map)


async def _gm_map(public: Public, overlay: surface.Overlay, trail: Sequence[HourMark] = ()) -> PrivateCard:
    picture = await asyncio.to_thread(surface.draw, public, trail, overlay)
    return PrivateCard([markup.heading("The GM's map")], colour=Colour.SECRET, files=[_attachment(picture)])


async def to_map(game: Game, request: Request, kind: MapView | None) -> Reply:
    """`/map`: the stars or the surface, and for a GM their own map too."""

    def gather(session: Session) -> tuple[Public, list[HourMark], list[Chart] | None, surface.Overlay | None]:
        public, world = session.public, session.public.world
        if world is None:
            raise Refusal("There is no world to map yet. A GM adds one with `/world add` or `/world import`.")
        if kind is MapView.SPACE and world.hex is None:
            raise Refusal(f"{world.name} is not on a star map. `/world import` a sector, or `/world set hex:`.")
        if kind is MapView.SPACE or (kind is None and world.hex and not public.party.at):
            return public, [], session.charts.near(world, space.reach(public)), None
        return public, _trail(session.story, public), None, _overlay(session) if session.actor.is_gm else None

    public, trail, neighbours, overlay = await game.look(request, gather)
    if neighbours is None:
        picture = await asyncio.to_thread(surface.draw, public, trail)
    else:
        picture = await asyncio.to_thread(space.draw, public, neighbours)
    card = PublicCard([markup.line(picture.caption)], colour=Colour.PLAIN, files=[_attachment(picture)])
    return Reply(card, await _gm_map(public, overlay, trail) if overlay and (overlay.ice or overlay.sites) else None)


async def to_ice_map(
    game: Game, request: Request, radius: int | None, typed_hex: str | None, changes: dict[str, object]
) -> Reply:
    """`/ice map`: roll, edit or show the secret map."""

    def work(session: Session) -> tuple[Public, surface.Overlay, list[str]]:
        if typed_hex and radius is None:
            played = session.play(partial(regions.edit_map, typed_hex=typed_hex, changes=changes), aside=not changes)
        elif typed_hex or changes:
            raise Refusal(
                "To edit the map, give a `hex` with what to change and no `radius`, like `hex:1112 terrain:rugged`."
            )
        elif radius is not None or session.secret.dossier.ice_map is None:
            played = session.play(partial(regions.roll_map, radius=USUAL_RADIUS if radius is None else radius))
        else:
            return session.public, _overlay(session), []
        return session.public, _overlay(session), [markup.line(secret.words) for secret in played.secrets]

    public, overlay, said = await game.change(request, work)
    card = await _gm_map(public, overlay)
    card.blocks += [*said, "-# `/ice map hex:` reads or edits a hex, and `radius:` rolls a new map."]
    return Reply(private=card)
