"""Advises a crew with nothing to do where to look for its next job."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from rules.campaign import Button, Move, Play, PublicState, short_hash
from rules.campaign.book import Figure, house_figure
from rules.campaign.going import destinations, legs, route_choice, travel_options
from rules.campaign.going.route_choice import RouteChoice
from rules.campaign.going.state import Destination
from rules.campaign.going.travel_options import TravelOption, safe_enough
from rules.campaign.offers import boards, fitness
from rules.campaign.setup.state import Jobs
from rules.campaign.ship import flight_buttons
from rules.campaign.stars import GetStarMap, Star, star_of
from rules.campaign.transit import waiting
from rules.campaign.worlds import world_text
from rules.campaign.worlds.state import MARKET_PORTS, STARPORT, YARD_PORTS, TravelZone
from rules.core import DAY, Refusal, Tables, duration

_MAX_ROUTES_TRIED = 6
_MAX_NEARBY = 40
_UNKNOWN = "?"  # a world's class of starport, until players learn it
_GOOD_ODDS = 0.8  # At these odds or better, the nearest port is chosen rather than the safest.


def _is_safe(public: PublicState, tables: Tables, star: Star) -> bool:
    return fitness.can_visit(public, tables, star, at_port=True)


def _may_have_work(public: PublicState, star: Star) -> bool:
    if star.uwp.starport == _UNKNOWN:  # An unvisited world may have a signal.
        return star.id not in public.offers.scanned and star.id != public.require_world().id
    board = public.offers.boards.get(star.id)
    return star.uwp.starport in MARKET_PORTS and not (board and not board.postings)


def _leave_for(play: Play, world_id: int, fly_leg: Move) -> None:
    destinations.set_destination(play, world_id)
    fly_leg(play)


def _first_leg(public: PublicState, choice: RouteChoice) -> TravelOption:
    """Return the option that makes a port the crew's destination and flies the first leg, all in one press."""
    _, first_stop, *later_stops = choice.stops
    port = choice.taken.route.goal
    leg = legs.leg_button(public, choice.routes, choice.taken)
    terms = world_text.port_summary(port), f"first stop {first_stop.name}" if later_stops else "", *leg.terms
    move = partial(_leave_for, world_id=port.id, fly_leg=leg.move)
    button = Button(f"seek{short_hash(port.label + leg.key)}", f"Look for work on {port.name}", move, terms=terms)
    has_just_landed = public.ship.was_just_flown and public.ship.at is not None
    is_discouraged = has_just_landed or bool(flight_buttons.abandonment_warning(public))
    return TravelOption(button, chance=choice.taken.chance, is_discouraged=is_discouraged)


def _other_ports(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[TravelOption]:
    """Yield trips to the nearest ports that the ship can reach. A port with a shipyard counts as one hex nearer."""
    near = [(hexes, star) for hexes, star in stars().nearest_first(public.require_world().hex)[:_MAX_NEARBY] if hexes]
    near.sort(key=lambda pair: (pair[0] + (pair[1].uwp.starport not in YARD_PORTS), pair[1].uwp.starport))
    promising = (star for _, star in near if star.zone is not TravelZone.RED and _may_have_work(public, star))
    ranked = sorted(promising, key=lambda star: not (star.uwp.starport == _UNKNOWN or _is_safe(public, tables, star)))
    for star in ranked[:_MAX_ROUTES_TRIED]:
        with suppress(Refusal):
            choice = route_choice.choose_route(public, tables, stars, Destination(star.id, star.name))
            is_trap = choice and choice.routes.strands and star.uwp.starport != _UNKNOWN
            if choice and not is_trap and legs.can_begin(public, choice.taken.route):
                yield _first_leg(public, choice)


def _on_this_world(public: PublicState, tables: Tables) -> list[TravelOption]:
    """Return the option of flying to this world's port, or else of waiting at the port for its next board."""
    world = public.require_world()
    board = public.offers.boards.get(world.id)
    if world.uwp.starport not in MARKET_PORTS or public.ship.at is None:  # None means not landed.
        return []
    if public.ship.at != world.port:
        return travel_options.flight_options(public, tables, STARPORT, world.port)
    if board is None:
        return []
    minutes = max(1, board.drawn_at + house_figure(tables, Figure.BOARD_DAYS) * DAY - public.clock)
    move = partial(waiting.wait, minutes=minutes)
    return [TravelOption(Button("new_board", "Wait for new jobs", move, terms=(duration(minutes),)))]


def _best_option(public: PublicState, tables: Tables, stars: GetStarMap) -> TravelOption | None:
    """Choose this world's port if it may have work, or else the nearest port at good odds, or else the safest.

    If every other port is a gamble, staying on this world comes first.
    """
    here = star_of(public.require_world())
    if not public.ship.light_years_adrift and _may_have_work(public, here) and _is_safe(public, tables, here):
        return next(iter(_on_this_world(public, tables)), None)
    risky = []
    for option in _other_ports(public, tables, stars):
        if option.chance >= _GOOD_ODDS:
            return option
        risky.append(option)
    return max(
        safe_enough(risky) or _on_this_world(public, tables) or risky, key=lambda option: option.chance, default=None
    )


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield a button towards a job board, if the crew has no job and is not at a board with postings."""
    if public.settings.jobs is not Jobs.ALL or public.destination or public.jobs or not legs.LEAVING.are_met(public):
        return
    if not boards.has_jobs_here(public) and (option := _best_option(public, tables, stars)):
        yield option.advised_button()
