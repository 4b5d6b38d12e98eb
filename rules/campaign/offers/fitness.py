"""Judges whether this ship, vehicle and crew could finish an adventure in time."""

from itertools import pairwise

from rules.campaign import MIN_HIGHLIGHT_CHANCE, Play, PublicState
from rules.campaign.adventures.compiler import CompiledAdventure
from rules.campaign.going import jump_routes, routing
from rules.campaign.going.ship_profile import PrepStep, ship_profile_of
from rules.campaign.stars import Star, star_of
from rules.campaign.worlds.site_scenes import sites_of
from rules.campaign.worlds.state import STARPORT, Chart, Ring, TravelZone
from rules.core import Refusal, Tables
from rules.systems.starflight.grid import Point, distance_km
from rules.systems.starflight.terms import Surface


def can_visit(public: PublicState, tables: Tables, star: Star, *, at_port: bool) -> bool:
    """Return whether the ship would probably land on a world and take off undamaged. `star` is that world."""
    ship = ship_profile_of(public, tables)
    landing = PrepStep.LAND_AT_PORT if at_port else PrepStep.LAND_BY_WATER
    try:
        chance = ship.chance_of(landing, star) * ship.chance_of(PrepStep.TAKE_OFF, star)
    except Refusal:
        return False
    return star.surface is not Surface.GAS and chance >= MIN_HIGHLIGHT_CHANCE


def can_send_crew_to(play: Play, chart: Chart) -> bool:
    return chart.zone is not TravelZone.RED and can_visit(play.public, play.tables, star_of(chart), at_port=True)


def _km_overland(play: Play, chart: Chart, at: Point, ring: Ring | None) -> float | None:
    """Return how far a place is from the nearest landing that is safe enough, or None if there is no such landing."""
    star = star_of(chart)
    starts = [play.ship.at] if play.ship.at and play.public.is_at(chart) else []
    is_port_of_use = STARPORT in chart.places or at == chart.port
    if is_port_of_use and can_visit(play.public, play.tables, star, at_port=True):
        starts.append(chart.port)
    distances = [distance_km(start, at, chart.survey.gravity) for start in starts]
    if can_visit(play.public, play.tables, star, at_port=False):  # The ship can land as near as any ring allows.
        distances.append(ring.km if ring else 0)
    return min(distances, default=None)


def _minutes_to_visit(play: Play, chart: Chart, at: Point, ring: Ring | None) -> float | None:
    """Return the minutes to allow for going overland to a place and back, or None if the party cannot get there."""
    km = _km_overland(play, chart, at, ring)
    minutes = None if km is None else jump_routes.minutes_overland(play.public, play.tables, 2 * km)
    trek_minutes = 2 * ring.minutes if ring and play.party.ride else 0
    return None if minutes is None else minutes + trek_minutes


def _minutes_on_the_ground(play: Play, compiled: CompiledAdventure) -> float | None:
    total = 0.0
    for to in {scene.effects.to for scene in compiled.scenes if scene.effects.to}:
        world = compiled.places.by_id(to.world_id)
        assert world
        at = sites_of(world)[to.site] if to.site else world.chart.usual_landing
        site = world.site(to.site)
        minutes = _minutes_to_visit(play, world.chart, at, site.ring if site else None)
        if minutes is None:
            return None
        total += minutes
    return total


def _minutes_in_space(play: Play, stops: list[Chart]) -> int | None:
    """Return the minutes to fly to each stop in turn, or None if there is no safe route.

    The first leg is timed for the ship as it is. Later legs suppose a repaired and refuelled ship.
    """
    try:
        routes = [routing.routes_if_repaired(play, *leg) for leg in pairwise(stops)]
        first_leg = routing.find_routes(play.public, play.tables, play.stars(), stops[1].id) if routes else None
    except Refusal:
        return None
    # A leg `strands` the ship if it ends with no fuel in reach. A leg within one system is None.
    if any(leg.strands or leg.safest.chance < MIN_HIGHLIGHT_CHANCE for leg in routes if leg):
        return None
    if first_leg:
        routes[0] = first_leg
    return sum(leg.quickest.minutes for leg in routes if leg)


def can_finish(play: Play, compiled: CompiledAdventure, stops: list[Chart]) -> bool:
    """Return whether the party can reach all of an adventure's destinations before any deadline."""
    on_the_ground = _minutes_on_the_ground(play, compiled)
    in_space = _minutes_in_space(play, stops)
    if on_the_ground is None or in_space is None:
        return False
    terms = compiled.adventure.terms
    return terms is None or terms.minutes is None or on_the_ground + in_space <= terms.minutes
