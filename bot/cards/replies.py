"""Builds whole replies, which may combine a public card for the whole table, a GM's private card and a map."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from bot import markup
from bot.cards import maps
from bot.cards.card import Alert, Colour, PrivateCard, PublicCard, Reply, button_rows, lookup_reply
from bot.cards.gm import screen
from bot.cards.maps import MapView
from bot.cards.public import awaiting, listings, move_card, recap, status
from bot.game import history
from bot.game.moves import MoveResult
from bot.game.service import Game
from bot.game.session import Request, Session
from bot.store import people
from bot.store.outbox import Post
from rules.campaign import Emphasis, buttons
from rules.campaign.cargo import manifest
from rules.campaign.encounters import biology
from rules.campaign.going import advice, destinations, route_text, where_to
from rules.campaign.scenes import proposals
from rules.campaign.trade import markets
from rules.campaign.worlds import world_text
from rules.campaign.worlds.locations import is_in_orbit
from rules.systems.starflight.trip import Ending

_CAME_BACK = "Welcome back. You are no longer marked as away, so choices will wait for your answer again."


def _map_for(played: MoveResult) -> MapView | None:
    """Choose the map for a move's card: of a trip that the move ended, a route that it set, or a newly seen planet."""
    before = played.before
    after = played.view.public
    if move_card.trip_ending(before, after) in (Ending.ARRIVED, Ending.STRANDED):
        return MapView.SURFACE
    if played.view.route and (new := after.destination):
        old = before.destination
        if old is None or (old.world_id, old.preference) != (new.world_id, new.preference):
            return MapView.SPACE
    if after.world and is_in_orbit(after) and (after.world.geography or after.world.picture):
        is_new = played.shows_world or before.world is None or before.world.geography != after.world.geography
        return MapView.PLANET if is_new else None
    return None


def _public_card(played: MoveResult) -> PublicCard:
    card = move_card.card(played.view, played.record, played.before)
    card.alert = move_card.alert(played.view, played.record, played.pings)
    card.post = played.post
    return card


def _text_reply(played: MoveResult) -> Reply:
    private = screen.after_move(played)
    if asides := list(filter(None, (markup.line(played.receipt), _CAME_BACK if played.came_back else ""))):
        private = private or PrivateCard([])
        private.blocks += asides
    return Reply(_public_card(played) if played.record.notes else None, private)


async def _add_map(game: Game, played: MoveResult, reply: Reply) -> Reply:
    if reply.public and (kind := _map_for(played)):
        reply.public.files = await game.database.in_thread(partial(maps.draw_for_move, view=played.view, kind=kind))
    return reply


async def apply_change(game: Game, request: Request, work: Callable[[Session], MoveResult]) -> Reply:
    """Apply a change to the campaign, and return the table's card and the GM's secret notes."""

    def change(session: Session) -> tuple[MoveResult, Reply]:
        played = work(session)
        return played, _text_reply(played)

    played, reply = await game.change(request, change)
    return await _add_map(game, played, reply)


async def move_reply(game: Game, played: MoveResult) -> Reply:
    """Return the table's card and the GM's secret notes for a move that has already been saved."""
    reply = await game.database.in_thread(lambda _: _text_reply(played))
    return await _add_map(game, played, reply)


def pending_messages(session: Session, post: Post) -> list[PublicCard | Alert]:
    """Return the messages for a post from the outbox. They ping only users who are still awaited, and awake."""
    availability = people.availability(session.connection, post.pings)
    awake_users = [user for user in post.pings if availability[user].awake(session.now)]
    view = session.view
    if post.is_reminder:
        awaited = {owner for wait in view.waits for owner in wait.owners}
        reminded = [user for user in post.pings if user in awaited]
        if not reminded:
            return []
        reminder = move_card.reminder(view, reminded, post.is_overdue)
        return [replace(reminder, pings=[user for user in reminded if user in awake_users])]
    played = history.load_result(session, post)
    if played is None:
        return []
    card = _public_card(played)
    if kind := _map_for(played):
        card.files = maps.draw_for_move(session.connection, played.view, kind)
    card.alert = move_card.alert(view, played.record, awake_users)
    return card.messages


def status_card(session: Session) -> PrivateCard:
    """Return the `/status` card. A GM also sees what awaits them, and a non-member gets the menu to join the crew."""
    view = session.view
    if not session.public.crew.played_by(session.actor.id):
        players_only = {button.key for button in proposals.buttons(session.public)}
        view = replace(view, buttons=[[each for each in row if each.key not in players_only] for row in view.buttons])
    card = status.card(view)
    if session.actor.is_watching(session.public.crew):
        card.rows = [awaiting.join_menu(view)]
    return screen.add_agenda(card, session.campaign.id, session.state, is_status=True) if session.actor.is_gm else card


def cargo_reply(session: Session) -> Reply:
    public = session.public
    tables = session.tables.for_players()
    card = listings.cargo_card(public, partial(manifest.lot_value, public, session.tables))
    sources = (markets.buttons, markets.loot_buttons, biology.buttons)
    steps = buttons.next_steps(public, tables, session.stars, sources)
    unhighlighted = [replace(step, emphasis=Emphasis.PLAIN) for step in steps]
    card.rows = button_rows(session.campaign.id, [unhighlighted], show_all=True)
    return lookup_reply(card, is_gm=session.actor.is_gm)


def travel_card(session: Session) -> PrivateCard:
    """Return the card for `/travel` with no options: the current route, or a menu of places to go."""
    view = session.view
    public = session.public
    tables = session.tables.for_players()
    public.require_world()
    lines = [view.destination, *route_text.current_route_lines(public, tables, session.stars), *view.warnings]
    if not view.destination:
        lines = ["The crew has no destination. Use `/travel to:` to head for any world or site."]
    sources = (advice.buttons, destinations.buttons, where_to.buttons) if view.destination else (where_to.buttons,)
    steps = buttons.next_steps(public, tables, session.stars, sources)
    rows = button_rows(session.campaign.id, [steps], show_all=True)
    return PrivateCard(["\n".join(map(markup.line, lines))], rows, Colour.PLAIN)


def world_card(session: Session, name: str | None) -> PrivateCard:
    """Return the `/world show` card. A GM also sees the world's secrets."""
    public = session.public
    if not session.actor.is_gm:
        chart = session.charts.find(name) if name else public.require_world()
        return listings.world_card(public, chart, session.logbook.discoveries_on(chart.id))
    world = session.find_world(name)
    card = listings.world_card(public, world.chart, session.logbook.discoveries_on(world.chart.id))
    secrets = [markup.prose(world.dossier.notes)] if world.dossier.notes else []
    secrets += map(markup.line, world_text.dossier_lines(world, session.tables, session.public.settings))
    if secrets:
        card.blocks.append("\n".join(["-# For GMs only", *secrets]))
    return card


def recap_card(session: Session, start: recap.Key | None = None) -> PrivateCard:
    """Return the `/recap` card, or the page of the full story at `start`. A GM's card begins with their agenda."""
    reader = session.actor.id or 0
    if start:
        return recap.page(session.view, session.story, reader, start)
    agenda = buttons.agenda(session.state) if session.actor.is_gm else []
    card = recap.card(session.view, session.story, reader, is_awaited=bool(agenda))
    return screen.add_agenda(card, session.campaign.id, session.state) if agenda else card
