"""Where a crew with nothing to do should look for its next job."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from itertools import islice

from rules.campaign import Button, Emphasis, Public, labelled, passes, token
from rules.campaign.going import destinations, legs, way_text, ways
from rules.campaign.offers import boards, fitness
from rules.campaign.setup.state import Jobs
from rules.campaign.stars import Star, StarMap, Stars, star_of
from rules.campaign.worlds import world_text
from rules.campaign.worlds.state import MARKET_PORTS, STARPORT, YARD_PORTS, TravelZone
from rules.core import Refusal, Tables

_MOST_TRIED = 6
_NEAREST = 40


def _may_have_work(public: Public, tables: Tables, star: Star) -> bool:
    if star.uwp.starport == "?":
        return star.id not in public.offers.scanned
    board = public.offers.boards.get(star.id)
    if star.uwp.starport not in MARKET_PORTS or (board and not board.postings):
        return False
    return fitness.can_visit(public, tables, star, at_port=True)


def _elsewhere(public: Public, tables: Tables, star_map: StarMap) -> Iterator[Button]:
    """The nearest ports, where a good one is worth a hex more."""
    near = [(hexes, star) for hexes, star in star_map.nearest_first(public.require_world().hex)[:_NEAREST] if hexes]
    near.sort(key=lambda each: (each[0] + (each[1].uwp.starport not in YARD_PORTS), each[1].uwp.starport))
    hopeful = (star for _, star in near if star.zone is not TravelZone.RED and _may_have_work(public, tables, star))
    for star in islice(hopeful, _MOST_TRIED):
        with suppress(Refusal):
            found = ways.to(public, tables, star_map, star.id)
            if found and (star.uwp.starport == "?" or not found.strands):
                notes = world_text.port_in_brief(star), way_text.time(found.safest)
                move = partial(destinations.make_for, world_id=star.id)
                yield Button(f"seek{token(star.label)}", labelled(f"Look for work on {star.name}", *notes), move)


def buttons(public: Public, tables: Tables, stars: Stars) -> Iterator[Button]:
    """Lead a crew that has no job, and none in front of it, to this world's board or the next."""
    if public.settings.jobs is not Jobs.ALL or public.destination or public.jobs or not legs.LEAVING.are_met(public):
        return
    world = public.require_world()
    board = public.offers.boards.get(world.id)
    if passes(public, boards.require_port) and board and board.postings:
        return
    is_away_from_port = public.ship.at not in (None, world.port)
    if is_away_from_port and STARPORT in world.places and _may_have_work(public, tables, star_of(world)):
        found = [legs.flight_to(public, tables, STARPORT, world.port)]
    else:
        found = list(islice(_elsewhere(public, tables, stars()), 1))
    yield from (replace(button, emphasis=Emphasis.MAIN) for button in found)
