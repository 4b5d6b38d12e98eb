"""The "Where to?" menu of destinations. Autocomplete lists sites and worlds in the same order."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from rules.campaign import Button, Emphasis, PublicState, short_hash
from rules.campaign.going import destinations, route_choice, route_text, routing
from rules.campaign.going.job_order import Timetable
from rules.campaign.going.jump_routes import add_landing
from rules.campaign.going.ship_profile import Start
from rules.campaign.going.state import DeadEnd, Destination
from rules.campaign.planets import rings
from rules.campaign.ship import landing_odds
from rules.campaign.ship.state import InJump
from rules.campaign.stars import GetStarMap, Star, StarMap
from rules.campaign.worlds import world_text
from rules.campaign.worlds.locations import has_reached, is_in_orbit
from rules.core import Refusal, Tables, count_of, km
from rules.systems.starflight.grid import distance_km

MENU = "Where to?"

_MAX_SITES = 10
_MAX_WORLDS = 12
_SEARCH_WORK = 3000  # lower than `search.DEFAULT_WORK`, since each world in the menu needs a search of its own


def _goals(public: PublicState) -> list[Destination]:
    return [goal for goal in (public.destination, *(job.to for job in public.jobs)) if goal]


def sorted_sites(public: PublicState) -> list[str]:
    """List this world's known sites, with the crew's and its jobs' destinations first, and then the nearest."""
    world = public.require_world()
    here = public.party.at or world.usual_landing
    goals = {goal.site for goal in _goals(public) if goal.world_id == world.id}
    places = public.listed_places(world)
    return sorted(places, key=lambda name: (name not in goals, distance_km(here, places[name], gravity=1)))


def sorted_worlds(public: PublicState, star_map: StarMap) -> list[Star]:
    """List the other known worlds, with destinations first, then the nearest, and last the unmapped."""
    world = public.require_world()
    mapped = [star for _, star in star_map.nearest_first(world.hex)] if world.hex else star_map.stars
    goals = {goal.world_id for goal in _goals(public)}
    others = (star for star in (*mapped, *star_map.unmapped) if star.id != world.id or public.ship.light_years_adrift)
    return sorted(others, key=lambda star: star.id not in goals)


def _menu_line(public: PublicState, destination: Destination, unique_name: str, *details: str) -> Iterator[Button]:
    """Yield the menu line for a destination, unless the crew is already going there."""
    if not (public.destination and public.destination.is_at(destination)):
        move = partial(destinations.set_destination, world_id=destination.world_id, site=destination.site)
        label = destination.site or destination.world_name
        yield Button(f"go{short_hash(unique_name)}", label, move, menu=MENU, detail=" · ".join(filter(None, details)))


def _job_lines(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    for job in Timetable(public, tables, stars).sorted_jobs():
        assert job.to
        try:
            choice = route_choice.choose_route(public, tables, stars, job.to)
        except Refusal:
            continue
        figures = route_text.figures(public, choice.taken) if choice else ()
        for line in _menu_line(public, job.to, f"job {job.to}", f"Job: {job.terms.title}", *figures):
            yield replace(line, name=str(job.to))


def _site_lines(public: PublicState, tables: Tables) -> Iterator[Button]:
    world = public.require_world()
    if not (public.party.at or is_in_orbit(public)):
        return
    for name in sorted_sites(public):
        destination = Destination(world.id, world.name, name)
        at = world.places[name]
        if has_reached(public, destination) or (public.party.at is None and at == world.usual_landing):
            continue
        if public.party.at:
            details = [f"{km(distance_km(public.party.at, at, world.survey.gravity))} away, at {at}"]
        else:
            odds = landing_odds.odds_text(public, tables, landing_at=rings.nearest_landing(public, at))
            details = [f"On {world.name}, at {at}", odds and f"landing {odds}"]
        yield from _menu_line(public, destination, str(destination), *details)


def _world_details(
    public: PublicState, tables: Tables, star_map: StarMap, start: Start | None, star: Star
) -> tuple[str, ...]:
    """Return a world's distance, its port and the figures of the route to it. Refuse if there is no route."""
    port = world_text.port_summary(star)
    if not (start and start.star.hex and star.hex):
        return "Distance unknown", port
    if not routing.needs_jump(start, star):
        return "In this system", port
    route = routing.routes_between(public, tables, star_map, start, star, _SEARCH_WORK).safest
    hexes = count_of(start.star.hex.distance(star.hex) + start.drift, "hex", "hexes")
    with_landing = add_landing(public, tables, route, Destination(star.id, star.name))
    return hexes, port, *route_text.figures(public, with_landing)


def _world_lines(public: PublicState, tables: Tables, star_map: StarMap) -> Iterator[Button]:
    start = routing.route_start(public, star_map)
    for star in sorted_worlds(public, star_map)[:_MAX_WORLDS]:
        try:
            details = _world_details(public, tables, star_map, start, star)
        except Refusal:
            continue
        for line in _menu_line(public, Destination(star.id, star.name), star.label, *details):
            yield replace(line, terms=(world_text.riches(star),))


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the menu's lines. While the crew has a destination, a move's card shows only the lines for jobs."""
    if public.party.trip or public.is_waiting or isinstance(public.ship.berth, InJump):
        return
    needs_destination = public.destination is None or (public.find_choice(DeadEnd) and not public.is_marooned)
    yield from _job_lines(public, tables, stars)
    for line in chain(islice(_site_lines(public, tables), _MAX_SITES), _world_lines(public, tables, stars())):
        yield line if needs_destination else replace(line, emphasis=Emphasis.SECONDARY)
