"""Where a crew with nothing to do should look for its next job."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from rules.campaign import Button, Emphasis, Public, labelled, passes, token
from rules.campaign.book import Figure, house
from rules.campaign.going import destinations, legs, way_text, ways
from rules.campaign.offers import boards, fitness
from rules.campaign.setup.state import Jobs
from rules.campaign.stars import Star, StarMap, Stars, star_of
from rules.campaign.transit import waiting
from rules.campaign.worlds import world_text
from rules.campaign.worlds.state import MARKET_PORTS, STARPORT, YARD_PORTS, TravelZone
from rules.core import DAY, Refusal, Tables, duration

_MOST_TRIED = 6
_NEAREST = 40


def _is_safe(public: Public, tables: Tables, star: Star) -> bool:
    return fitness.can_visit(public, tables, star, at_port=True)


def _may_have_work(public: Public, star: Star) -> bool:
    if star.uwp.starport == "?":
        return star.id not in public.offers.scanned and star.id != public.require_world().id
    board = public.offers.boards.get(star.id)
    return star.uwp.starport in MARKET_PORTS and not (board and not board.postings)


def _elsewhere(public: Public, tables: Tables, star_map: StarMap, *, is_choosy: bool) -> Button | None:
    """The nearest port that the ship has a way to, where a good one is worth a hex more."""
    near = [(hexes, star) for hexes, star in star_map.nearest_first(public.require_world().hex)[:_NEAREST] if hexes]
    near.sort(key=lambda each: (each[0] + (each[1].uwp.starport not in YARD_PORTS), each[1].uwp.starport))
    hopeful = (star for _, star in near if star.zone is not TravelZone.RED and _may_have_work(public, star))
    if is_choosy:
        hopeful = (star for star in hopeful if star.uwp.starport == "?" or _is_safe(public, tables, star))
    for star in islice(hopeful, _MOST_TRIED):
        with suppress(Refusal):
            found = ways.to(public, tables, star_map, star.id)
            if found and (star.uwp.starport == "?" or not found.strands):
                notes = world_text.port_in_brief(star), way_text.time(found.safest)
                move = partial(destinations.make_for, world_id=star.id)
                return Button(f"seek{token(star.label)}", labelled(f"Look for work on {star.name}", *notes), move)
    return None


def _on_this_world(public: Public, tables: Tables) -> Button | None:
    """Fly to this world's port, or wait there for its next board."""
    world = public.require_world()
    board = public.offers.boards.get(world.id)
    if world.uwp.starport not in MARKET_PORTS or public.ship.at is None:
        return None
    if public.ship.at != world.port:
        return legs.flight_to(public, tables, STARPORT, world.port)
    if board is None:
        return None
    minutes = max(1, board.drawn_at + house(tables, Figure.BOARD_DAYS) * DAY - public.clock)
    return Button("new_board", labelled("Wait for new jobs", duration(minutes)), partial(waiting.wait, minutes=minutes))


def _next_move(public: Public, tables: Tables, star_map: StarMap) -> Button | None:
    here = star_of(public.require_world())
    if not public.ship.light_years_adrift and _may_have_work(public, here) and _is_safe(public, tables, here):
        return _on_this_world(public, tables)
    return (
        _elsewhere(public, tables, star_map, is_choosy=True)
        or _on_this_world(public, tables)
        or _elsewhere(public, tables, star_map, is_choosy=False)
    )


def buttons(public: Public, tables: Tables, stars: Stars) -> Iterator[Button]:
    """Lead a crew that has no job, and none in front of it, to this world's board or the next."""
    if public.settings.jobs is not Jobs.ALL or public.destination or public.jobs or not legs.LEAVING.are_met(public):
        return
    board = public.offers.boards.get(public.require_world().id)
    if passes(public, boards.require_port) and board and board.postings:
        return
    if button := _next_move(public, tables, stars()):
        yield replace(button, emphasis=Emphasis.MAIN)
