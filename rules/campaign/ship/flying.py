"""Flying the ship at a world: reaching orbit, landing, taking off, and "hopping" across the surface to the party.

Each landing and take-off is a dice throw from Traveller. A success is "clean", and a failure gives the ship a hit.
"""

from rules.campaign import PARTY, SHIP, Needs, Play, PublicState
from rules.campaign.book import Figure
from rules.campaign.crew.duty import crew_aboard, party_members, who_rolls
from rules.campaign.crew.state import CasualtyChoice
from rules.campaign.ice import ice_travel, regions
from rules.campaign.party import time_passing, vehicles
from rules.campaign.planets import map_generation, rings
from rules.campaign.ship import hits, landing_odds, repairs
from rules.campaign.ship.checks import require_ready_at, require_thrust
from rules.campaign.ship.state import InOrbit, Landed
from rules.campaign.transit import trips
from rules.campaign.worlds import discovery, world_text
from rules.campaign.worlds.locations import (
    describe_point,
    is_at_vehicle,
    is_in_orbit,
    is_with_ship,
    named_places,
    parked_vehicle_point,
)
from rules.campaign.worlds.state import STARPORT
from rules.core import HOUR, NotNow, Refusal, km, match_name
from rules.systems.starflight import conditions
from rules.systems.starflight.directions import read_place
from rules.systems.starflight.grid import Point, distance_km
from rules.systems.starflight.terms import Front
from rules.systems.starflight.trip import Ending
from rules.systems.traveller import book, landing_throws
from rules.systems.traveller.skills import PILOT


def _require_can_take_off(public: PublicState) -> None:
    require_ready_at(public, Landed)
    require_thrust(public)


def _require_party_away(public: PublicState) -> None:
    if not crew_aboard(public):
        raise NotNow("Nobody has stayed aboard who could fly the ship. The party has to get back to it.")
    if public.party.at == public.ship.at:
        raise NotNow("The party has not yet left the ship.")
    if site := rings.site_barring(public, public.party.at):
        raise NotNow(f"The ship cannot come to the party, because no ship can land {rings.describe_bar(site)}.")


LANDING_NEEDS = Needs(lambda public: require_ready_at(public, InOrbit), party=False)
TAKEOFF_NEEDS = Needs(_require_can_take_off)
HOP_NEEDS = Needs(_require_can_take_off, _require_party_away, party=False, clock=True)
_LAND_ASHORE = "land"  # the key in `ALTERNATIVES` of the move that is offered after a refusal to land somewhere


def land(play: Play, at: str | None = None, bad_weather: bool | None = None, combat: bool = False) -> None:
    """Land at a named place or at coordinates, by default the world's usual place.

    `bad_weather` is rolled unless it is given. For a ship that has already landed, `at="party"` makes this a hop.
    """
    if at and match_name(at, (PARTY, f"the {PARTY}")) and play.ship.at and not is_with_ship(play.public):
        hop(play, bad_weather, combat)
        return
    play.advance_story(LANDING_NEEDS)
    map_generation.roll_map_if_due(play)
    world = play.world
    places = {STARPORT: world.port, "port": world.port} | discovery.places_for_actor(play)
    spot = world.usual_landing if at is None else read_place(at, places)
    rings.require_landing_place(play.public, spot, _LAND_ASHORE)
    discovery.reveal_named_sites(play, at or "", spot)
    if (trip := play.party.trip) and play.public.find_choice(CasualtyChoice):
        trips.finish(play, trip, Ending.STOPPED)
    is_fetching_party = play.party.at is not None
    is_at_port_or_vehicle = spot in (world.places.get(STARPORT), parked_vehicle_point(play.public))
    play.ship.was_just_flown = not (is_fetching_party or is_at_port_or_vehicle)
    _roll_landing(play, spot, bad_weather, combat)


ALTERNATIVES = {_LAND_ASHORE: land}


def land_near(play: Play, at: Point) -> None:
    """Land at a point, or as near to it as the sea and any rings allow."""
    map_generation.roll_map_if_due(play)
    land(play, rings.nearest_landing(play.public, at).exactly)  # `exactly` is the point as text.


def _roll_landing(play: Play, spot: Point, bad_weather: bool | None, combat: bool) -> None:
    """Make the landing throw, and put the ship on the ground whether or not it is clean."""
    world = play.world
    flight = landing_odds.flight_factors(play.public, play.tables)
    pilot = who_rolls(play.public, PILOT)
    if play.party.at is None:
        play.party.set_down(spot)
    bad_weather = _set_weather(play, spot, bad_weather)
    at_port = spot == world.port
    attempt = landing_throws.landing(
        play.tables, world.uwp, flight, at_port=at_port, bad_weather=bad_weather, combat=combat
    )
    is_clean = attempt.throw(play, book.LANDING, "Landing")
    place = describe_point(play.public, spot)
    pilot.landings[world.id] = pilot.landings.get(world.id, 0) + 1
    play.title(f"{'Down' if is_clean else 'A hard landing'} on {world.name}")
    play.report(f"{pilot} {'sets' if is_clean else 'slams'} {play.ship.subject} down at {place}.")
    play.ship.berth = Landed(spot)
    vehicles.unload_from_ship(play)
    if play.party.lost and is_with_ship(play.public):
        play.party.lost = None
        play.report("The party is no longer lost.")
    _report_nearest_site(play, spot)
    if not is_clean:
        hits.take_hit(play, pilot)
    regions.suggest_region(play)


def hop(play: Play, bad_weather: bool | None = None, combat: bool = False) -> None:
    """Have the members who stayed aboard take off and land beside the party."""
    play.advance_story(HOP_NEEDS)
    if trip := play.party.trip:
        trips.finish(play, trip, Ending.STOPPED)
    pilot = who_rolls(play.public, PILOT)
    spot = named_places(play.public)[SHIP]
    repairs.settle_bills(play)
    is_clean = _roll_takeoff(play)
    verb = "lifts" if is_clean else "wrestles"
    play.report(f"{pilot} {verb} {play.ship.subject} off the ground, and flies toward the party.")
    play.ship.berth = InOrbit()
    if not is_clean:
        hits.take_hit(play, pilot, lifting_from=spot)
    if LANDING_NEEDS.are_met(play.public):
        time_passing.advance(play, play.house_figure(Figure.HOP_HOURS) * HOUR)
        _roll_landing(play, rings.nearest_landing(play.public, play.here), bad_weather, combat)
    else:
        play.title(f"A rough take-off from {play.world.name}")


def _roll_takeoff(play: Play) -> bool:
    play.ship.has_lifted = True
    attempt = landing_throws.takeoff(play.world.uwp, landing_odds.flight_factors(play.public, play.tables))
    return attempt.throw(play, book.TAKEOFF, "Take-off")


def _report_nearest_site(play: Play, spot: Point) -> None:
    gravity = play.world.survey.gravity
    other_sites = [(distance_km(spot, site.at, gravity), site.name) for site in play.world.sites if site.at != spot]
    if other_sites and not play.public.destination:
        distance, name = min(other_sites)
        play.narrate(f"The nearest known site is {name}, {km(distance)} away.")


def _set_weather(play: Play, spot: Point, declared_bad: bool | None) -> bool:
    """Roll the landing's weather unless a user gave it, and return whether it is bad. A party at `spot` shares it."""
    weather = None
    die_face = None
    warmth = ice_travel.warmth_at(play.public, spot)
    if declared_bad is None:
        weather, die_face = conditions.roll_weather(play, play.world.survey.weather, warmth)
    else:
        play.report_declared("bad weather" if declared_bad else "good weather")
        if declared_bad:
            weather = conditions.weather_of(play, Front.HEAVY_FALL, warmth)
    if play.party.at == spot and not play.party.trip:
        play.party.weather = weather
        play.secret.weather_face = die_face
        play.party.still_since = play.public.clock
    return weather.severity.is_bad if declared_bad is None and weather else bool(declared_bad)


def takeoff(play: Play, without_party: bool = False) -> None:
    """Leave a world that the ship has landed on, which is one of the crew's decisions."""
    play.decide(f"Take off from {play.world.name}")
    fly_to_orbit(play, without_party)


def decide_if_leaving(play: Play, name: str) -> None:
    """Mark a departure as a decision, if the crew has landed on this world or has not listened to its signal."""
    if play.ship.at or play.public.offers.signal_at:
        play.decide(name)


def fly_to_orbit(play: Play, without_party: bool = False) -> None:
    """Take off to orbit. The party is left on the surface if `without_party` is set, or if it is away from the ship."""
    play.advance_story(TAKEOFF_NEEDS)
    spot = named_places(play.public)[SHIP]
    can_fly_alone = bool(crew_aboard(play.public) and party_members(play.public))
    if without_party and not (play.actor.is_gm or can_fly_alone):
        raise Refusal(
            "The ship can take off without the party only if someone stays aboard to fly it. "
            "They can do that with `/crew set aboard:true`."
        )
    without_party = without_party or (can_fly_alone and not is_with_ship(play.public))
    if not (is_with_ship(play.public) or without_party):
        raise NotNow(
            "The party is away from the ship, and nobody has stayed aboard to fly it. Go back to the ship first, or "
            "ask a GM to use `/takeoff without_party:true`."
        )
    repairs.settle_bills(play)
    if without_party:
        play.ship.berth = InOrbit()  # Put the ship in orbit early, so that the pilot is chosen from those aboard.
    pilot = who_rolls(play.public, PILOT)
    is_clean = _roll_takeoff(play)
    play.ship.was_just_flown = True
    play.title(f"{'Take-off' if is_clean else 'A rough take-off'} from {play.world.name}")
    play.report(f"{pilot} {'takes' if is_clean else 'wrestles'} {play.ship.subject} up toward orbit.")
    if without_party:
        play.report(f"The party stays on the surface at {play.here}.")
    else:
        bring_party_aboard(play)
    play.ship.berth = InOrbit()
    if not is_clean:
        hits.take_hit(play, pilot, lifting_from=spot)


def bring_party_aboard(play: Play) -> None:
    """Bring the party aboard, with its vehicle unless that is parked somewhere else."""
    if is_at_vehicle(play.public):
        play.party.parked = None
    elif parked_vehicle_point(play.public):
        play.report(f"The {play.vehicle.name} is left behind at {parked_vehicle_point(play.public)}.")
    play.party.set_down(None)


def has_arrived(before: PublicState, after: PublicState) -> bool:
    """Return whether the ship is now in orbit of a world that it was neither orbiting nor landed on before."""
    was_at_a_world = is_in_orbit(before) or before.ship.at
    return is_in_orbit(after) and not (was_at_a_world and before.is_at(after.require_world()))


def describe_world(play: Play) -> None:
    """Describe the ship's world to the players, at most once in a move."""
    if not play.has_described_world:
        play.has_described_world = True
        if play.world.description:
            play.tell(play.world.description)
        for line in world_text.chart_lines(play.world):
            play.narrate(line)
        play.small_print(world_text.uwp_line(play.world))
        regions.suggest_region(play)


def describe_new_world(play: Play) -> None:
    """Roll the map of the ship's world if that is due, and describe the world if the ship has just reached it."""
    # Wait for a move that players see, so that a GM can add sites to the first world before its map is rolled.
    if play.notes:
        map_generation.roll_map_if_due(play)
        if has_arrived(play.before.public, play.public):
            describe_world(play)
