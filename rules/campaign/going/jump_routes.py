"""A route of jumps between stars: its legs, its quicker but riskier variants, and the landing that ends it.

A drill is a short jump, and each level of trim makes it quicker and harder. A starfall is one jump of any length.
"""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from rules.campaign import PublicState
from rules.campaign.going.ship_profile import JumpOdds, Preparation, PrepStep, ship_profile_of, with_crew_in_space
from rules.campaign.going.state import Destination
from rules.campaign.jumps import drills
from rules.campaign.navigation import courses
from rules.campaign.stars import Star
from rules.core import HOUR, Refusal, Tables
from rules.systems.spike.drill import Style
from rules.systems.starflight import trip
from rules.systems.starflight.terms import Mode, Terrain

_MAX_TRIM = 3
_MAX_TRIMMED_DRILLS = 6  # a route with more trimmed drills than this is too risky to offer
_LONGEST_WALK_KM = 16
_OVERLAND_SLOWDOWN = 2  # assume that a trip takes this many times as long as at top speed


class Leg(NamedTuple):
    """One jump of a route with its preparation, which takes the ship to the next orbit."""

    preparation: Preparation
    to: Star
    hexes: int
    jump: JumpOdds
    is_starfall: bool = False
    trim: int = 0  # for a starfall, 1 if the navigator rolls in the hope of a closer arrival, and 0 if they play safe


@dataclass(frozen=True)
class Route:
    legs: tuple[Leg, ...]

    def __hash__(self) -> int:
        return hash((len(self.legs), self.minutes, self.chance))  # far quicker than hashing each world

    @property
    def goal(self) -> Star:
        return self.legs[-1].to

    @cached_property
    def minutes(self) -> int:
        return sum(leg.preparation.minutes + leg.jump.minutes for leg in self.legs)

    @property
    def minutes_to_orbit(self) -> int:
        """The route's time, plus the longest likely cruise from the end of its last jump in to orbit."""
        return self.minutes + self.legs[-1].jump.cruise_minutes

    @property
    def cost(self) -> int:
        return sum(leg.preparation.cost for leg in self.legs)

    @cached_property
    def chance(self) -> float:
        """The chance that no roll fails. The factors are sorted so that the same rolls give exactly the same float."""
        return math.prod(sorted(chance for leg in self.legs for chance in (leg.preparation.chance, leg.jump.chance)))


def _with_more_trim(route: Route, odds_by_leg: tuple[tuple[JumpOdds, ...], ...]) -> tuple[Route, ...]:
    """Return a route for each level of trim added where it is safest. `odds_by_leg` has the odds at trim 1 and up."""
    candidates = []
    for index, (leg, odds) in enumerate(zip(route.legs, odds_by_leg, strict=False)):
        if leg.trim < len(odds):
            trimmed = leg._replace(jump=odds[leg.trim], trim=leg.trim + 1)
            candidates.append(Route((*route.legs[:index], trimmed, *route.legs[index + 1 :])))
    if not candidates:
        return ()
    safest = max(candidates, key=lambda candidate: candidate.chance)
    return safest, *_with_more_trim(safest, odds_by_leg)


def trimmed_routes(public: PublicState, tables: Tables, route: Route) -> tuple[Route, ...]:
    """Return ever quicker versions of a route: with more trim on its drills, or with its starfall rolled."""
    first = route.legs[0]
    if first.is_starfall:
        return _with_more_trim(route, ((first.jump.if_rolled,),)) if first.jump.if_rolled else ()
    in_space = with_crew_in_space(public, tables)
    max_trim = _MAX_TRIM
    if public.settings.drill is Style.WRITTEN:
        max_trim = min(max_trim, courses.drill_scores(in_space, tables).navigation)
    odds_by_leg = tuple(
        tuple(JumpOdds(*drills.odds(in_space, tables, leg.hexes, trim)) for trim in range(1, max_trim + 1))
        for leg in route.legs[:_MAX_TRIMMED_DRILLS]
    )
    return _with_more_trim(route, odds_by_leg)


@dataclass(frozen=True, slots=True)
class RouteWithLanding:
    """A route to a world's orbit, the landing that follows, and any overland trip from there to a site."""

    route: Route
    landing_place: str = ""  # such as "on Rime", or empty if the world is too little known to give odds
    landing_chance: float = 1
    overland_minutes: int = 0

    @property
    def chance(self) -> float:
        return self.route.chance * self.landing_chance

    @property
    def minutes(self) -> int:
        return self.route.minutes_to_orbit + self.overland_minutes


def minutes_overland(public: PublicState, tables: Tables, km: float) -> int | None:
    """Return the time to allow for a trip on an unseen world, or None if it is out of range on difficult ground."""
    ride = public.party.ride
    if ride is None:
        range_km: float = _LONGEST_WALK_KM
    else:
        range_km = 0 if ride.kind is Mode.SEA else trip.range_km(tables, ride, Terrain.DIFFICULT)
    return math.ceil(km / public.party.top_speed * HOUR * _OVERLAND_SLOWDOWN) if km <= range_km else None


def add_landing(
    public: PublicState, tables: Tables, route: Route, destination: Destination, *, allow_healing: bool = True
) -> RouteWithLanding:
    """Add the safest landing for a destination to a route. With `allow_healing`, the pilot heals on the way."""
    ship = ship_profile_of(public, tables, route.minutes if allow_healing else 0)
    try:
        port_chance = ship.chance_of(PrepStep.LAND_AT_PORT, route.goal)
    except Refusal:
        return RouteWithLanding(route)
    if not destination.km_from_port:
        return RouteWithLanding(route, f"on {route.goal.name}", port_chance)
    wilderness_chance = ship.chance_of(PrepStep.LAND_BY_WATER, route.goal)  # the same for anywhere but the port
    overland = minutes_overland(public, tables, destination.km_from_port)
    trek = destination.trek_minutes
    if overland is not None and port_chance > wilderness_chance:
        return RouteWithLanding(route, f"at the port of {route.goal.name}", port_chance, overland + (trek or 0))
    return RouteWithLanding(
        route, f"{'at' if trek is None else 'near'} {destination.site}", wilderness_chance, trek or 0
    )
