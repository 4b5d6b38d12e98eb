"""Replies that put the table's cards and the GM's together."""

from collections.abc import Sequence
from functools import partial

from bot import markup
from bot.cards import maps
from bot.cards.card import PrivateCard, PublicCard, Reply
from bot.cards.gm import screen
from bot.cards.public import listings, move_card, recap, status
from bot.game.service import Game
from bot.game.session import Played, Session
from rules.campaign import buttons
from rules.campaign.cargo import manifest
from rules.campaign.worlds import world_text
from rules.systems.starflight.trip import Ending

_CAME_BACK = "You were marked away, and have made a move, so you are back: choices wait for you again."


def _shows_planet(played: Played) -> bool:
    before, public = played.before, played.view.public
    if not (public.world and public.in_orbit and (public.world.geography or public.world.picture)):
        return False
    return played.shows_world or before.world is None or before.world.geography != public.world.geography


async def public_card(game: Game, played: Played, also_ping: Sequence[int] = ()) -> PublicCard:
    """A move's card, with its pings and any map."""
    view = played.view
    card = move_card.card(view, played.record, played.before)
    card.alert = move_card.alert(view, played.record, list(dict.fromkeys([*played.pings, *also_ping])))
    if move_card.ended(played.before, view.public) in (Ending.ARRIVED, Ending.STRANDED):
        card.files = await maps.for_move(game, view, is_whole_world=False)
    elif _shows_planet(played):
        card.files = await maps.for_move(game, view, is_whole_world=True)
    return card


async def to_move(game: Game, played: Played) -> Reply:
    """A move's card for the table, and its working for a GM."""
    private = screen.after(played)
    if played.came_back:
        private = private or PrivateCard([])
        private.blocks.append(_CAME_BACK)
    return Reply(await public_card(game, played) if played.record.notes else None, private)


def to_status(session: Session) -> PrivateCard:
    """`/status`, which for a GM leads with their rulings."""
    card = status.card(session.view)
    return screen.with_rulings(card, session.campaign.id, session.state) if session.actor.is_gm else card


def to_cargo(session: Session) -> PublicCard:
    """`/cargo`."""
    return listings.cargo(session.public, partial(manifest.value, session.public, session.tables))


def to_world(session: Session, typed: str | None) -> PrivateCard:
    """`/world show`, which for a GM adds the world's secrets."""
    here = session.public.world
    if not session.actor.is_gm:
        return listings.world(session.charts.find(typed) if typed else session.public.require_world(), here)
    world = session.find_world(typed)
    card = listings.world(world.chart, here)
    if secrets := world_text.dossier_lines(world, session.tables, session.public.settings):
        card.blocks.append("\n".join(["-# For GMs only", *map(markup.line, secrets)]))
    return card


def to_recap(session: Session, start: recap.Key | None = None) -> PrivateCard:
    """`/recap`, which for a GM leads with what waits for them."""
    agenda = buttons.agenda(session.state) if session.actor.is_gm else []
    card = recap.recap(session.view, session.story, session.actor.id or 0, start, is_awaited=bool(agenda))
    return screen.with_rulings(card, session.campaign.id, session.state) if agenda else card
