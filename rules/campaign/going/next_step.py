"""What a careful player would press next, when nothing is waiting to be answered, mended or sold."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace

from rules.campaign import SHIP, Blocks, Button, Emphasis, Public, Urgency
from rules.campaign.going import legs, outings, ways
from rules.campaign.going.outings import Offered
from rules.campaign.going.state import Destination
from rules.campaign.jumps import jumping, targets
from rules.campaign.navigation import cruises
from rules.campaign.party import vehicles
from rules.campaign.planets import coasts
from rules.campaign.ship import damage, flight_buttons, flying, fuel, landing_odds, repairs
from rules.campaign.ship.state import InJump, Landed
from rules.campaign.stars import Stars
from rules.campaign.teleports import teleporting
from rules.campaign.transit.trips import Heading
from rules.campaign.worlds.state import STARPORT, YARD_PORTS
from rules.campaign.worlds.whereabouts import destination_here, is_at_vehicle, is_in_orbit, is_with_ship, parked_here
from rules.core import Refusal, Tables
from rules.systems.starflight.grid import Point, same_place
from rules.systems.starflight.vehicle import RESERVE


class AtALoss(Refusal):
    """No button would take the crew any nearer, and this says why."""


def _offered(buttons: Iterable[Button], key: str) -> Button | None:
    return next((button for button in buttons if button.key == key), None)


def _if_it_lasts(offered: Offered | None) -> Button | None:
    return offered.button if offered and offered.outing.lasts else None


def _would_last(public: Public, tables: Tables, heading: Heading) -> bool:
    outing = outings.weigh(public, tables, heading)
    return bool(outing and outing.lasts)


def _fly_to(public: Public, tables: Tables, name: str, at: Point) -> Button | None:
    """Land at a place, from orbit or from elsewhere on the ground."""
    world = public.require_world()
    if (flying.LANDING.are_met(public) or flying.TAKING_OFF.are_met(public)) and not landing_odds.odds(
        public, tables, landing_at=at
    ):
        raise AtALoss(f"The profile of {world.name} does not give what a landing needs.")
    if flying.LANDING.are_met(public):
        return flight_buttons.landing_at(public, tables, at, name)
    return legs.flight_to(public, tables, name, at) if flying.TAKING_OFF.are_met(public) else None


def _way_home(public: Public, tables: Tables) -> Button | None:
    """The best way for a party on the ground to be with its ship again."""
    party = public.party
    switches = list(vehicles.buttons(public, tables))
    if party.fuel_cans and (fetch := _if_it_lasts(outings.to_vehicle(public, tables))):
        return fetch
    if (board := _offered(switches, "board")) and _would_last(public, tables, Heading(SHIP, on_foot=False)):
        return board
    if trip := _if_it_lasts(outings.home(public, tables)):
        return trip
    if flying.HOPPING.are_met(public):
        return flight_buttons.hop(public, tables)
    if flying.LANDING.are_met(public) and party.at:
        is_wanted = public.destination or not public.ship.has_lifted
        return flight_buttons.landing_at(public, tables, party.at) if is_wanted else None
    teleport = _offered(teleporting.buttons(public, tables), "teleport")
    if teleport and teleporting.chance_home(public, tables)[0]:
        return teleport
    if (walk := _offered(switches, "walk")) and _would_last(public, tables, Heading(SHIP, on_foot=True)):
        return walk
    raise AtALoss("The party has no safe way back to the ship.")


def _is_an_easy_trip(public: Public, tables: Tables, start: Point, site: Point) -> bool:
    """Whether a party that set out from a ship here, with its vehicle serviced, could easily go there and back."""
    vehicle = replace(public.party.vehicle, fuel=100, reserve=RESERVE, hit_points=public.party.vehicle.max_hit_points)
    party = replace(public.party, vehicle=vehicle, at=start)
    landed = replace(public, party=party, ship=replace(public.ship, berth=Landed(start)))
    outing = outings.weigh(landed, tables, Heading(site.exactly))
    return bool(outing and outing.is_easy)


def _best_landing(public: Public, tables: Tables, site: Point) -> Point:
    """The port if that is safer and leaves an easy trip, and otherwise the site itself."""
    port = public.require_world().usual_landing
    with suppress(Refusal):
        is_safer = landing_odds.landing_chance(public, tables, port) > landing_odds.landing_chance(public, tables, site)
        if is_safer and _is_an_easy_trip(public, tables, port, site):
            return port
    return site


def _to_site(public: Public, tables: Tables, name: str, site: Point) -> Button | None:
    if public.party.at is None:
        return _fly_to(public, tables, name, _best_landing(public, tables, site))
    if same_place(public.party.at, site):
        return None
    trip = outings.to_site(public, tables, name)
    if not is_with_ship(public):
        return _if_it_lasts(trip) or _way_home(public, tables)
    if trip and trip.outing.is_easy:
        return trip.button
    service = _offered(vehicles.buttons(public, tables), "service")
    if service and _is_an_easy_trip(public, tables, public.party.at, site):
        return service
    if not same_place(coasts.shore_near(public, site), public.party.at) and (
        flight := _fly_to(public, tables, name, site)
    ):
        return flight
    if button := _if_it_lasts(trip):
        return button
    raise AtALoss(f"Neither the ship nor the party can get to {name}.")


def _off_the_map(public: Public, tables: Tables, stars: Stars, destination: Destination) -> Button | None:
    """The next single move toward a world whose distance the crew will have to give."""
    if not public.ship.fuel and (refuel := _offered(fuel.buttons(public, tables), "refuel")):
        return refuel
    if public.ship.at:
        return flight_buttons.takeoff(public, tables)
    if public.require_world().hex and (moon := stars().by_id.get(destination.world_id)):
        return cruises.crossing(moon) if cruises.CRUISING.are_met(public) else None
    if jump := next(targets.off_the_map(public, destination.world_id, destination.world_name), None):
        return jump
    raise AtALoss(f"The ship cannot jump to {destination.world_name} as it is.")


def _to_another_world(public: Public, tables: Tables, stars: Stars, destination: Destination) -> Button | None:
    if not legs.LEAVING.are_met(public):
        return None
    try:
        found = ways.to(public, tables, stars(), destination.world_id)
    except Refusal as refusal:
        raise AtALoss(str(refusal)) from None
    if found is None:
        return _off_the_map(public, tables, stars, destination)
    way = found[ways.preference(public, found)]
    return legs.next_leg(public, found, way) if legs.can_begin(public, way) else None


def _vehicle_to_fetch(public: Public) -> Point | None:
    parked = parked_here(public)
    return parked if parked and not is_at_vehicle(public) and coasts.is_dry(public, parked) else None


def _toward(public: Public, tables: Tables, stars: Stars, destination: Destination) -> Button | None:
    world = public.require_world()
    if isinstance(jump := public.ship.berth, InJump):
        return legs.rest_of_leg(jump) if jumping.ARRIVING.are_met(public) else None
    is_here = destination.world_id == world.id and not public.ship.light_years_adrift
    if is_here and destination.site and (site := destination_here(public)):
        return _to_site(public, tables, destination.site, site)
    if not is_with_ship(public):
        return _way_home(public, tables)
    if is_here:
        return _fly_to(public, tables, world.name, world.usual_landing) if is_in_orbit(public) else None
    parked = _vehicle_to_fetch(public)
    if parked and (fetch := _fly_to(public, tables, f"the {public.party.vehicle.name}", parked)):
        return fetch
    return _to_another_world(public, tables, stars, destination)


def _with_nowhere_to_go(public: Public, tables: Tables) -> Button | None:
    party = public.party
    if not is_with_ship(public):
        was_waylaid = party.last_trip and party.last_trip.halting
        return (_if_it_lasts(outings.onward(public, tables)) if was_waylaid else None) or _way_home(public, tables)
    if party.fuel_cans:
        return _if_it_lasts(outings.to_vehicle(public, tables))
    if is_in_orbit(public) and not public.ship.has_lifted:
        world = public.require_world()
        return _fly_to(public, tables, world.name, parked_here(public) or world.usual_landing)
    return None


def _must_mend_first(public: Public) -> bool:
    """Whether the ship is crippled, unless it can still set the party down at a destination on this world."""
    ship = public.ship
    if not (damage.crippling(ship) and is_with_ship(public)) or isinstance(ship.berth, InJump):
        return False
    is_nearly_there = public.destination and public.destination.world_id == public.require_world().id
    return not (is_nearly_there and ship.has_thrust and (ship.at or is_in_orbit(public)))


def _to_the_yard(public: Public, tables: Tables) -> Button | None:
    world = public.require_world()
    if world.uwp.starport not in YARD_PORTS or repairs.is_at_yard(public):
        return None
    return _fly_to(public, tables, STARPORT, world.port)


def next_step(public: Public, tables: Tables, stars: Stars) -> Button | None:
    """The step to take, or None where there is none or another button is the only way on. It may be `AtALoss`."""
    if public.party.trip or public.party.lost or public.is_waiting or public.blocking(Blocks.SHIP):
        return None
    if _must_mend_first(public):
        return _to_the_yard(public, tables)
    if public.destination:
        return _toward(public, tables, stars, public.destination)
    return _with_nowhere_to_go(public, tables)


def buttons(public: Public, tables: Tables, stars: Stars) -> Iterator[Button]:
    """Highlight the next step."""
    with suppress(AtALoss):
        if button := next_step(public, tables, stars):
            yield replace(button, emphasis=Emphasis.MAIN, urgency=Urgency.ONWARD)
