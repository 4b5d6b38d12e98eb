"""The "On to…" buttons. Each plays a leg: all the routine moves up to the next orbit or landing, as one move.

A leg's jump is a drill (short, and hurried by `trim`) or a starfall (any length, and followed by a cruise to orbit).
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules.campaign import Button, Move, Play, PublicState, short_hash
from rules.campaign.checks import Needs
from rules.campaign.going import route_text
from rules.campaign.going.jump_routes import Leg, Route, RouteWithLanding
from rules.campaign.going.routing import FoundRoutes
from rules.campaign.going.ship_profile import PrepStep
from rules.campaign.going.state import TimeAllowance
from rules.campaign.jumps import drills, jumping, starfalls
from rules.campaign.navigation import cruises
from rules.campaign.party import time_passing, vehicles
from rules.campaign.party.checks import require_no_trip, require_not_lost
from rules.campaign.planets import rings
from rules.campaign.scenes import time_triggers
from rules.campaign.ship import flight_buttons, flying, fuel, landing_odds, repairs
from rules.campaign.ship.checks import require_aboard, require_navigation, require_ready_at
from rules.campaign.ship.state import InDeepSpace, InJump, InOrbit, InSystem, Landed
from rules.core import Tables, Voice, bold, duration, km, percent
from rules.systems.navigate.course import TEN_IF_SAFE
from rules.systems.starflight.grid import Point, distance_km


def _require_ship_ready(public: PublicState) -> None:
    require_ready_at(public, Landed, InOrbit, InSystem, InDeepSpace)
    require_aboard(public)
    require_navigation(public)
    if public.ship.at:
        flying.TAKEOFF_NEEDS.require(public)


LEAVING = Needs(require_no_trip, require_not_lost, _require_ship_ready, clock=True)


def _service_if_due(play: Play) -> None:
    if vehicles.service_due(play.public):
        vehicles.service(play)


def _wait_for_delayed_scene(play: Play) -> None:
    """Advance the clock to the next delayed scene, if one is due before the jump ends."""
    jump = play.ship.berth
    minutes = time_triggers.minutes_to_next_delay(play)
    if isinstance(jump, InJump) and minutes and minutes < jump.minutes_left:
        play.advance_story(jumping.ARRIVE_NEEDS)
        time_passing.advance(play, minutes)
        play.report(f"The ship is {duration(jump.waited + minutes)} into its jump.")


def _cruise_in_if_needed(play: Play) -> None:
    if isinstance(play.ship.berth, InSystem) and cruises.NEEDS_TO_CRUISE.are_met(play.public):
        cruises.cruise_to_orbit(play)


_PREP_MOVES: dict[PrepStep, Move] = {
    PrepStep.TAKE_OFF: flying.fly_to_orbit,
    PrepStep.LAND_AT_PORT: lambda play: flying.land_near(play, play.world.port),
    PrepStep.LAND_BY_WATER: lambda play: flying.land_near(play, play.world.port.moved(1, 0)),  # just outside the port
    PrepStep.REFUEL: fuel.refuel,
}
_ARRIVAL_MOVES: list[Move] = [_wait_for_delayed_scene, jumping.arrive, _cruise_in_if_needed]


def _interruption_signature(play: Play) -> object:
    """Return a value that changes when a roll fails, a choice opens, a scene fires or a job ends."""
    public = play.public
    return dict(play.ship.faults), list(public.choices), len(play.secret.story.fired), len(public.jobs), play.party.lost


def _play_until_interrupted(play: Play, moves: Sequence[Move]) -> None:
    """Make the moves in order until one is interrupted. The card keeps only the last title and the last scenery."""
    play.require_crew()
    for move in moves:
        if move is flying.fly_to_orbit:
            repairs.settle_bills(play)  # this changes the faults, which must not count as an interruption
        before = _interruption_signature(play)
        first_note = len(play.notes)
        move(play)
        if any(note.voice is Voice.TITLE for note in play.notes[first_note:]):
            earlier = play.notes[:first_note]
            play.notes[:first_note] = [note for note in earlier if note.voice not in (Voice.TITLE, Voice.COLOUR)]
        play.end_step()
        if _interruption_signature(play) != before:
            break


def _jump(play: Play, leg: Leg, allowance: TimeAllowance) -> None:
    # The card will be about the next world, so the events so far go in one line that names this world.
    if events := [note.text for note in play.notes if note.voice is Voice.EVENT]:
        play.notes[:] = [note for note in play.notes if note.voice is not Voice.EVENT]
        play.report(f"{bold(f'At {play.world.name}:')} {' '.join(events)}")
    if leg.is_starfall:
        starfalls.starfall(play, leg.to.id, take=None if leg.trim else TEN_IF_SAFE)
    else:
        drills.drill(play, leg.to.id, trim=leg.trim)
    if play.public.destination:
        play.public.destination = replace(play.public.destination, allowance=allowance)


def _play_leg(play: Play, leg: Leg, allowance: TimeAllowance) -> None:
    play.advance_story(LEAVING)
    flying.decide_if_leaving(play, f"On to {leg.to.name}")
    play.quoted_cost = leg.preparation.cost
    prep_moves = [_PREP_MOVES[step] for step in leg.preparation.steps]
    jump = partial(_jump, leg=leg, allowance=allowance)
    _play_until_interrupted(play, [_service_if_due, *prep_moves, jump, *_ARRIVAL_MOVES])


def _button(place: str, move: Move, *terms: str) -> Button:
    key = f"leg{short_hash(f'{place} {terms}')}"  # the key goes stale if any figure in the terms changes
    return Button(key, f"On to {place}", move, terms=terms)


def can_begin(public: PublicState, route: Route) -> bool:
    """Return whether a route's first leg can be flown from here. A ship that needs fuel must reach orbit first."""
    return not (isinstance(public.ship.berth, InSystem) and PrepStep.REFUEL in route.legs[0].preparation.steps)


def _repair_bill_text(public: PublicState, leg: Leg) -> str:
    """Say what a shipyard will charge when the ship takes off from it during a leg."""
    if PrepStep.LAND_AT_PORT in leg.preparation.steps:
        public = replace(public, ship=replace(public.ship, berth=Landed(public.require_world().port)))
    return flight_buttons.repair_cost_text(public)


def leg_button(public: PublicState, routes: FoundRoutes, route: RouteWithLanding) -> Button:
    leg, *later_legs = route.route.legs
    leg_alone = Route((leg,))
    allowance = TimeAllowance(leg.to.id, public.ship.spike_drive_now, max(0, routes.max_minutes - leg_alone.minutes))
    odds = percent(leg_alone.chance)
    return _button(
        leg.to.name,
        partial(_play_leg, leg=leg, allowance=allowance),
        "hurried to meet a deadline" if leg.trim else "",
        route_text.time_text(leg_alone),
        route_text.cost_text(public, leg_alone),
        f"{odds} safe" if odds == percent(route.chance) else f"{odds} safe this leg",
        _repair_bill_text(public, leg),
        "2-8 h more to plot the course" if leg.is_starfall and not starfalls.has_computer(public) else "",
        "arrives with no fuel to leave" if routes.strands and not later_legs else "",
        flight_buttons.abandonment_warning(public),
    )


def resume_button(jump: InJump) -> Button:
    """Return the button that finishes a leg from the middle of its jump."""
    time = duration(jump.minutes_left) if jump.drilling else f"at least {duration(jump.minutes_left)}"
    return _button(jump.to, partial(_play_until_interrupted, moves=_ARRIVAL_MOVES), time)


def flight_button(public: PublicState, tables: Tables, name: str, at: Point) -> Button:
    """Return the button that takes off and lands elsewhere on the same world."""
    move = partial(
        _play_until_interrupted, moves=[_service_if_due, flying.fly_to_orbit, partial(flying.land_near, at=at)]
    )
    spot = rings.nearest_landing(public, at)
    odds = landing_odds.odds_text(public, tables, lifting=True, landing_at=spot)
    rest = km(distance_km(spot, at, public.require_world().survey.gravity))
    how = f"by ship to within {rest}" if rings.site_barring(public, at) else "by ship"
    return _button(name, move, how, odds, flight_buttons.repair_cost_text(public))
