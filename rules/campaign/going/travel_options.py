"""List the ways in which the crew could travel on from here: to its destination, to a shipyard, or back to its ship.

`advice` ranks these options, and highlights the first button of the best.
"""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from rules.campaign import MIN_HIGHLIGHT_CHANCE, SHIP, Blocks, Button, Emphasis, PublicState
from rules.campaign.book import Figure, house_figure
from rules.campaign.crew.duty import crew_aboard
from rules.campaign.going import legs, trip_estimates
from rules.campaign.going.route_choice import choose_route
from rules.campaign.going.state import Destination
from rules.campaign.going.trip_estimates import TripButton, TripEstimate, estimate_trip
from rules.campaign.jumps import jumping, unmapped_jumps
from rules.campaign.navigation import cruises
from rules.campaign.party import vehicles
from rules.campaign.planets import coasts, rings
from rules.campaign.ship import flight_buttons, flying, fuel, landing_odds, repairs, tows
from rules.campaign.ship.state import InJump, Landed
from rules.campaign.stars import GetStarMap
from rules.campaign.teleports import teleporting
from rules.campaign.transit.trips import TripRequest
from rules.campaign.worlds.locations import (
    destination_point,
    is_at_vehicle,
    is_in_orbit,
    is_with_ship,
    parked_vehicle_point,
)
from rules.campaign.worlds.state import STARPORT, YARD_PORTS
from rules.core import HOUR, Refusal, Tables
from rules.systems.starflight.grid import Point, distance_km, same_place
from rules.systems.starflight.teleport import RETRY_MINUTES

_ONE_WAY_CHANCE = 0.75  # a trip that would leave the party needing a pick-up counts as no safer than this
_PICK_UP_CHANCE = 0.9  # a pick-up is harmless but expensive, so it is ranked as if it had this chance
_LEAST_KM_SAVED = 25  # by a flight that ends short of its goal, to be worth offering


class NoNextStep(Refusal):
    """No button would take the crew any nearer to its destination. The message says why."""


@dataclass(frozen=True, slots=True)
class TravelOption:
    button: Button  # its first step
    minutes: int = 0
    chance: float = 1  # of no harm to the ship or to anyone
    arrives: bool = True  # it ends at the crew's destination, and not just on the way there
    is_easy_trip: bool = False  # an overland trip that the party can come back from, with no need to move the ship
    is_discouraged: bool = False  # it would undo what the crew has just chosen, or abandon the vehicle

    @property
    def is_safe_enough(self) -> bool:
        return self.chance >= MIN_HIGHLIGHT_CHANCE

    def advised_button(self) -> Button:
        """Return the option's button, highlighted unless the option is too risky or is discouraged."""
        is_advised = self.is_safe_enough and not self.is_discouraged
        return replace(self.button, emphasis=Emphasis.HIGHLIGHT if is_advised else Emphasis.PLAIN)

    def followed_by(self, minutes: int, chance: float) -> "TravelOption":
        """Return the option extended to the destination by further travel with this time and chance."""
        return replace(self, minutes=self.minutes + minutes, chance=self.chance * chance, arrives=True)


Options = list[TravelOption]


def safe_enough(options: Iterable[TravelOption]) -> Options:
    return [option for option in options if option.is_safe_enough]


def _find_button(buttons: Iterable[Button], key: str) -> Button | None:
    return next((button for button in buttons if button.key == key), None)


def _from_trip(trip: TripButton | None) -> Options:
    return [TravelOption(trip.button, trip.estimate.minutes, trip.estimate.chance)] if trip else []


def flight_options(public: PublicState, tables: Tables, name: str, at: Point) -> Options:
    """Return the option of landing at a place, from orbit or from elsewhere on the ground, if the ship can fly."""
    if not rings.has_landing_near(public, at):
        return []
    was_just_flown = public.ship.was_just_flown
    spot = rings.nearest_landing(public, at)
    with suppress(Refusal):  # too little is known of the world to give the odds
        if flying.LANDING_NEEDS.are_met(public):
            chance = landing_odds.landing_chance(public, tables, spot)
            button = flight_buttons.landing_button_at(public, tables, at, name)
            return [TravelOption(button, 0, chance, is_discouraged=was_just_flown and at != destination_point(public))]
        if flying.TAKEOFF_NEEDS.are_met(public) and not same_place(spot, public.ship.at):
            chance = landing_odds.hop_chance(public, tables, spot)
            return [
                TravelOption(legs.flight_button(public, tables, name, at), 0, chance, is_discouraged=was_just_flown)
            ]
    return []


def _overland(public: PublicState, tables: Tables, stars: GetStarMap, trip: TripButton | None, to: str) -> Options:
    """List a trip as the party now travels, and as it would be after boarding, or on foot if driving is too risky."""
    options = _from_trip(trip)
    is_riding = bool(public.party.ride)
    if is_riding and safe_enough(options):
        return options
    button = _find_button(vehicles.buttons(public, tables, stars), "walk" if is_riding else "board")
    if button and (estimate := estimate_trip(public, tables, TripRequest(to, on_foot=is_riding))):
        options.append(TravelOption(button, estimate.minutes, estimate.chance))
    return options


def _fly_ship_to_party(public: PublicState, tables: Tables) -> Iterator[TravelOption]:
    at = public.require_ground()
    if flying.LANDING_NEEDS.are_met(public):
        for landing in flight_options(public, tables, "", at):
            yield replace(landing, is_discouraged=landing.is_discouraged and not public.is_waiting)
    elif flying.HOP_NEEDS.are_met(public):
        with suppress(Refusal):
            minutes = house_figure(tables, Figure.HOP_HOURS) * HOUR
            yield TravelOption(
                flight_buttons.hop_button(public, tables), minutes, landing_odds.hop_chance(public, tables, at)
            )


def _teleport_to_ship(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[TravelOption]:
    """Yield the option of retrying the teleporter until it either works or causes a disaster."""
    button = _find_button(teleporting.buttons(public, tables, stars), "teleport")
    success, disaster = teleporting.teleport_chances(public, tables)
    if button and success:
        yield TravelOption(button, math.ceil(RETRY_MINUTES * (1 - success) / success), success / (success + disaster))


def _call_for_rescue(public: PublicState, tables: Tables, stars: GetStarMap, others: Options) -> Options:
    """Return the option of a pick-up or a tow, unless one of `others` is safe enough and no slower."""
    if not tows.PICK_UP_NEEDS.are_met(public):
        return []
    tow = _find_button(tows.buttons(public, tables, stars), "tow") if public.ship.tow else None
    button = replace(tow, emphasis=Emphasis.PLAIN) if tow else tows.pick_up_button(public, tables, stars)
    if any(option.minutes <= button.minutes for option in safe_enough(others)):
        return []
    return [TravelOption(button, button.minutes, _PICK_UP_CHANCE)]


def _back_to_ship(public: PublicState, tables: Tables, stars: GetStarMap) -> Options:
    """List the options for a party to rejoin its ship. A party that is carrying fuel goes to its vehicle first."""
    options = safe_enough(_from_trip(trip_estimates.to_vehicle(public, tables))) if public.party.fuel_cans else []
    if not options:
        options += _overland(public, tables, stars, trip_estimates.to_ship(public, tables), SHIP)
        options += _fly_ship_to_party(public, tables)
        options += _teleport_to_ship(public, tables, stars)
        options += _call_for_rescue(public, tables, stars, options)
    return [replace(option, arrives=False) for option in options]


def _outbound_trip(public: PublicState, button: Button, estimate: TripEstimate) -> TravelOption:
    can_teleport = public.party.ride and public.party.vehicle.teleporter
    can_get_back = estimate.can_return or can_teleport or crew_aboard(public)
    chance = estimate.chance if can_get_back else min(estimate.chance, _ONE_WAY_CHANCE)
    return TravelOption(button, estimate.minutes, chance, is_easy_trip=estimate.is_easy)


def _trip_after_service(public: PublicState, tables: Tables, button: Button, start: Point, site: Point) -> Options:
    """Return the trip to a site as it would be with the ship at `start`, and the vehicle refuelled and repaired."""
    serviced = replace(public.party.vehicle)
    vehicles.restore(serviced)
    party = replace(public.party, vehicle=serviced, supplies=None, at=start)
    landed = replace(public, party=party, ship=replace(public.ship, berth=Landed(start)))
    estimate = estimate_trip(landed, tables, TripRequest(site.exactly))
    return [_outbound_trip(public, button, estimate)] if estimate else []


def _landing_then_trip(public: PublicState, tables: Tables, landing: TravelOption, at: Point, site: Point) -> Options:
    trips = _trip_after_service(public, tables, landing.button, at, site)
    return [landing.followed_by(trip.minutes, trip.chance) for trip in trips]


def _is_flight_a_short_cut(public: PublicState, site: Point, edge: Point) -> bool:
    """Return whether flying to the edge of a site's ring would spare the party much of a drive."""
    if public.ship.at is None:
        return True
    gravity = public.require_world().survey.gravity
    return distance_km(public.ship.at, site, gravity) - distance_km(edge, site, gravity) > _LEAST_KM_SAVED


def _to_site_from_ship(public: PublicState, tables: Tables, stars: GetStarMap, name: str, site: Point) -> Options:
    """List a trip with and without a service first, a flight, and a flight to the port followed by a trip."""
    options: Options = []
    if here := public.party.at:
        service = _find_button(vehicles.buttons(public, tables, stars), "service")
        if service and vehicles.service_due(public) != [vehicles.UNLOADED]:  # unloading alone does not help a trip
            options += _trip_after_service(public, tables, service, here, site)
        if trip := trip_estimates.to_site(public, tables, name):
            unserviced = _outbound_trip(public, trip.button, trip.estimate)
            # A service is free and takes no time, so skipping it must never look quicker.
            options.append(replace(unserviced, minutes=max(option.minutes for option in (unserviced, *options))))
    if not rings.site_barring(public, site):
        options += flight_options(public, tables, name, site)
    elif _is_flight_a_short_cut(public, site, edge := rings.nearest_landing(public, site)):
        for landing in flight_options(public, tables, name, site):
            options += _landing_then_trip(public, tables, landing, edge, site)
    port = public.require_world().usual_landing
    for landing in flight_options(public, tables, STARPORT, port):
        if all(landing.chance > option.chance for option in options):
            options += _landing_then_trip(public, tables, landing, port, site)
    if not options and (public.party.at or is_in_orbit(public)):
        raise NoNextStep(f"The ship cannot fly to {name}, and the party cannot get there overland.")
    return options


def _to_site_away_from_ship(public: PublicState, tables: Tables, stars: GetStarMap, name: str, site: Point) -> Options:
    """List the trip straight to a site, and the options for going back to the ship and flying there."""
    direct = _overland(public, tables, stars, trip_estimates.to_site(public, tables, name), site.exactly)
    back = _back_to_ship(public, tables, stars)
    if same_place(site, public.ship.at):
        return direct + [option.followed_by(0, 1) for option in back if option.button.key != "home"]  # same trip
    if not safe_enough(direct):
        return back + direct
    if rings.site_barring(public, site):  # Going back to the ship would only mean making the trek again.
        return direct
    flight_chance = 0.0
    with suppress(Refusal):
        flight_chance = landing_odds.hop_chance(public, tables, site) if public.ship.has_thrust else 0
    by_ship = [option.followed_by(0, flight_chance) for option in back]
    return [replace(option, is_easy_trip=True) for option in direct] + by_ship


def _land_here(public: PublicState, tables: Tables) -> Options:
    """Return the option of landing on this world, beside the vehicle if that was left here."""
    world = public.require_world()
    return flight_options(public, tables, world.name, parked_vehicle_point(public) or world.usual_landing)


def _single_step(public: PublicState, tables: Tables, stars: GetStarMap, destination: Destination) -> Options:
    """Return the next move toward a world that has no route, because it is in this system or not on this map."""
    if not public.ship.fuel and (refuel := _find_button(fuel.buttons(public, tables, stars), "refuel")):
        return [TravelOption(refuel)]
    if public.ship.at:
        return [
            TravelOption(flight_buttons.takeoff_button(public, tables), 0, landing_odds.takeoff_chance(public, tables))
        ]
    if public.require_world().hex and (moon := stars().by_id.get(destination.world_id)):
        return [TravelOption(cruises.cruise_to_world_button(moon))] if cruises.NEEDS_TO_CRUISE.are_met(public) else []
    if jumps := list(unmapped_jumps.buttons_to(public, tables, destination.world_id, destination.world_name)):
        return [TravelOption(jump) for jump in jumps]
    raise NoNextStep(f"The ship cannot jump to {destination.world_name} without fuel and a working drive.")


def _first_legs(
    public: PublicState, tables: Tables, stars: GetStarMap, destination: Destination
) -> Iterator[TravelOption]:
    """Yield the first leg of the chosen route, of any long shot, and of the quickest route as a secondary button."""
    try:
        choice = choose_route(public, tables, stars, destination)
        if choice is None:
            yield from _single_step(public, tables, stars, destination)
            return
    except Refusal as refusal:
        raise NoNextStep(str(refusal)) from None
    for route in dict.fromkeys((choice.taken, choice.long_shot, choice.quickest)):
        if route and legs.can_begin(public, route.route):
            button = legs.leg_button(public, choice.routes, route)
            if route not in (choice.taken, choice.long_shot):
                button = replace(button, emphasis=Emphasis.SECONDARY)
            is_against_preference = destination.preference is not None and route != choice.taken
            yield TravelOption(button, route.minutes, route.chance, is_discouraged=is_against_preference)


def _chance_of_driving_back(public: PublicState, tables: Tables, parked: Point, added_fuel: int) -> float:
    """Return the chance of driving the parked vehicle safely to the ship, with some percent of a tank added."""
    vehicle = replace(public.party.vehicle, fuel=min(100, public.party.vehicle.fuel + added_fuel))
    party = replace(public.party, vehicle=vehicle, at=parked, parked=None, supplies=None)
    estimate = estimate_trip(replace(public, party=party), tables, TripRequest(SHIP))
    return estimate.chance if estimate else 0


def _to_parked_vehicle(public: PublicState, tables: Tables, stars: GetStarMap, parked: Point) -> Options:
    """List the flight to the vehicle. Inside a ring, it is walked to, with cans of fuel if it needs them."""
    vehicle = public.party.vehicle
    flights = flight_options(public, tables, f"the {vehicle.name}", parked)
    if not rings.site_barring(public, parked):
        return flights
    if not vehicle.hit_points:
        return []
    if _is_flight_a_short_cut(public, parked, rings.nearest_landing(public, parked)):
        return flights
    chance = _chance_of_driving_back(public, tables, parked, public.party.fuel_cans)
    walks_out = _from_trip(trip_estimates.to_vehicle(public, tables))
    options = [walk.followed_by(0, chance) for walk in walks_out]
    cans = _find_button(vehicles.buttons(public, tables, stars), "cans")
    if cans and not safe_enough(options):
        chance = _chance_of_driving_back(public, tables, parked, house_figure(tables, Figure.FUEL_CARRIED_PERCENT))
        options += [replace(walk.followed_by(0, chance), button=cans) for walk in walks_out]
    return options


def _to_another_world(public: PublicState, tables: Tables, stars: GetStarMap, destination: Destination) -> Options:
    """List the options for leaving this world. A vehicle that was left out is fetched first, if that is safe enough."""
    fetch_vehicle = []
    parked = parked_vehicle_point(public)
    if parked and not is_at_vehicle(public) and coasts.is_on_land(public, parked):
        options = _to_parked_vehicle(public, tables, stars, parked)
        fetch_vehicle = [replace(option, arrives=False) for option in options]
    if safe_enough(fetch_vehicle) or not legs.LEAVING.are_met(public):
        return fetch_vehicle
    onward = _first_legs(public, tables, stars, destination)
    if fetch_vehicle or (public.ship.at and public.ship.was_just_flown):
        return fetch_vehicle + [replace(option, is_discouraged=True) for option in onward]
    return list(onward)


def _to_destination(public: PublicState, tables: Tables, stars: GetStarMap, destination: Destination) -> Options:
    if isinstance(jump := public.ship.berth, InJump):
        return [TravelOption(legs.resume_button(jump), arrives=False)] if jumping.ARRIVE_NEEDS.are_met(public) else []
    is_on_this_world = destination.world_id == public.require_world().id and not public.ship.light_years_adrift
    if is_on_this_world and destination.site and (site := destination_point(public)):
        to_site = _to_site_from_ship if is_with_ship(public) else _to_site_away_from_ship
        return [] if same_place(public.party.at, site) else to_site(public, tables, stars, destination.site, site)
    if not is_with_ship(public):
        return _back_to_ship(public, tables, stars)
    if not is_on_this_world:
        return _to_another_world(public, tables, stars, destination)
    options = _land_here(public, tables)
    if not rings.has_landing_near(public, public.require_world().usual_landing):
        raise NoNextStep(f"A site's `no_landing` distance leaves nowhere to land on {destination.world_name}.")
    if not options and flying.LANDING_NEEDS.are_met(public):
        raise NoNextStep(
            f"The ship cannot land on {destination.world_name} until the GM gives its atmosphere and starport, "
            "with `/world set uwp:`."
        )
    return options


def _without_destination(public: PublicState, tables: Tables, stars: GetStarMap) -> Options:
    party = public.party
    if not is_with_ship(public):
        was_stopped_by_scene = party.last_trip and party.last_trip.halting
        resume = _from_trip(trip_estimates.to_resume(public, tables)) if was_stopped_by_scene else []
        return safe_enough(resume) or _back_to_ship(public, tables, stars)
    if party.fuel_cans:
        return safe_enough(_from_trip(trip_estimates.to_vehicle(public, tables)))
    has_somewhere_to_land = public.listed_places(public.require_world()) or parked_vehicle_point(public)
    if is_in_orbit(public) and has_somewhere_to_land and not public.ship.has_lifted:
        return safe_enough(_land_here(public, tables))
    return []


def _must_repair_first(public: PublicState) -> bool:
    """Return whether the ship is crippled, unless it can still land the party at a destination on this world."""
    ship = public.ship
    if not (repairs.crippling_faults(ship) and is_with_ship(public)) or isinstance(ship.berth, InJump):
        return False
    is_nearly_there = public.destination and public.destination.world_id == public.require_world().id
    return not (is_nearly_there and ship.has_thrust and (ship.at or is_in_orbit(public)))


def _to_shipyard(public: PublicState, tables: Tables) -> Options:
    world = public.require_world()
    if world.uwp.starport not in YARD_PORTS or repairs.is_at_yard(public):
        return []
    flights = flight_options(public, tables, STARPORT, world.port)
    return [replace(option, arrives=False, is_discouraged=False) for option in flights]


def list_options(public: PublicState, tables: Tables, stars: GetStarMap) -> Options:
    """List the travel options that the crew could begin now. Raise `NoNextStep` if it needs the GM's help."""
    if public.blocking(Blocks.EVERYTHING, Blocks.SHIP):
        return []
    if public.is_waiting:  # a choice blocks only the party, whose members are all down, so it must be fetched
        return _back_to_ship(public, tables, stars)
    if public.party.trip or public.party.lost:
        return []
    if _must_repair_first(public):
        return _to_shipyard(public, tables)
    if public.destination:
        return _to_destination(public, tables, stars, public.destination)
    return _without_destination(public, tables, stars)
