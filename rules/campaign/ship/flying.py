"""Landing and taking off."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import SHIP, Button, Emphasis, FormField, Play, Public, can_move_on, token
from rules.campaign.ice import regions
from rules.campaign.party import vehicles
from rules.campaign.party.checks import require_bearings, require_standing
from rules.campaign.ship import hits
from rules.campaign.ship.checks import require_aboard, require_berth, require_thrust
from rules.campaign.ship.state import InOrbit, Landed
from rules.campaign.worlds import discovery
from rules.campaign.worlds.state import STARPORT, Chart
from rules.core import NotNow, Refusal, km
from rules.systems.spike.drill import Mishap
from rules.systems.starflight import conditions
from rules.systems.starflight.directions import read_place
from rules.systems.starflight.grid import Point, distance_km
from rules.systems.starflight.terms import Front
from rules.systems.traveller import book, landing_throws
from rules.systems.traveller.book import Component
from rules.systems.traveller.landing_throws import Flight
from rules.systems.traveller.skills import PILOT, SCOUT

_FAR_KM = 1500
_SITE_BUTTONS = 3


def flight_of(public: Public, world: Chart) -> Flight:
    """The ship and its pilot, as a throw at this world sees them."""
    ship, pilot = public.ship, public.who(PILOT)
    return Flight(
        craft=ship.craft,
        streamlined=ship.streamlined,
        m_drive=ship.m_drive_now,
        hull_hits=ship.faults.get(Component.HULL, 0),
        computers_down=Mishap.COMPUTERS_DOWN in ship.faults,
        pilot_skill=pilot[PILOT],
        scout=bool(pilot[SCOUT]),
        earlier_landings=pilot.landings.get(world.id, 0),
    )


def _require_landing(public: Public) -> None:
    require_berth(public, InOrbit)


def _require_lift(public: Public) -> None:
    require_berth(public, Landed)
    require_thrust(public)


def land(play: Play, at: str | None = None, bad_weather: bool | None = None, combat: bool = False) -> None:
    """Make the landing throw, and put the ship down."""
    play.move_on(_require_landing)
    world = play.world
    spot = (
        world.port
        if at is None
        else read_place(at, {STARPORT: world.port, "port": world.port} | discovery.places(play))
    )
    discovery.reveal_sites(play, at or "", spot)
    if play.party.at is None:
        play.party.set_down(spot)
        play.party.last_trip = None
    bad_weather = _weather(play, spot, bad_weather)
    ship, at_port = flight_of(play.public, world), spot == world.port
    attempt = landing_throws.landing(
        play.tables, world.uwp, ship, at_port=at_port, bad_weather=bad_weather, combat=combat
    )
    clean, pilot, place = (
        attempt.throw(play, book.LANDING, "Landing"),
        play.public.who(PILOT),
        play.public.name_of(spot),
    )
    pilot.landings[world.id] = pilot.landings.get(world.id, 0) + 1
    play.ship.berth = Landed(spot)
    vehicles.reunite(play)
    play.title(f"{'Down' if clean else 'A hard landing'} on {world.name}")
    play.report(f"{pilot} {'sets' if clean else 'slams'} {play.ship.subject} down at {place}.")
    _point_out_nearest_site(play, spot)
    if not clean:
        hits.take_hit(play)
    regions.suggest(play)


def _point_out_nearest_site(play: Play, spot: Point) -> None:
    gravity = play.world.survey.gravity
    if others := [(distance_km(spot, site.at, gravity), site.name) for site in play.world.sites if site.at != spot]:
        distance, name = min(others)
        closer = " To start closer, take off and `/land at:` it." if distance > _FAR_KM else ""
        play.narrate(f"{name} is {km(distance)} away.{closer}")


def _weather(play: Play, spot: Point, declared_bad: bool | None) -> bool:
    """Whether the weather is bad. It is then in force for a party that is on the spot."""
    weather, face = None, None
    if declared_bad is None:
        weather, face = conditions.roll_weather(play, play.world.survey.weather, play.world.warmth_at(spot))
    else:
        play.declared("bad weather" if declared_bad else "good weather")
        if declared_bad:
            weather = conditions.weather_of(play, Front.HEAVY_FALL, play.world.warmth_at(spot))
    if play.party.at == spot and not play.party.trip:
        play.party.weather, play.secret.weather_face, play.party.still_since = weather, face, play.public.clock
    return weather.severity.is_bad if declared_bad is None and weather else bool(declared_bad)


def takeoff(play: Play, without_party: bool = False) -> None:
    """Make the take-off throw, and lift to orbit."""
    play.move_on(_require_lift)
    spot, aboard = play.public.places[SHIP], play.public.with_ship
    if without_party and not play.actor.is_gm:
        raise Refusal("Only the GM can lift the ship without the party.")
    if not (aboard or without_party):
        raise NotNow(
            "The party is away from the ship. `/transit start to:ship` or `/teleport` brings them back, or a GM can "
            "use `without_party:true`."
        )
    clean = landing_throws.takeoff(play.world.uwp, flight_of(play.public, play.world)).throw(
        play, book.TAKEOFF, "Take-off"
    )
    play.title(f"{'Lifting' if clean else 'A rough lift'} from {play.world.name}")
    play.report(f"{play.public.who(PILOT)} {'takes' if clean else 'wrestles'} {play.ship.subject} up toward orbit.")
    if without_party:
        play.report(f"The party stays on the surface at {play.here}.")
    else:
        _load_up(play)
    play.ship.berth = InOrbit()
    if not clean:
        hits.take_hit(play, lifting_from=spot)


def _load_up(play: Play) -> None:
    if vehicles.can_board(play.public):
        play.party.parked = None
    elif play.public.parked_here:
        play.report(f"The {play.vehicle.name} is left behind at {play.public.parked_here}.")
    play.party.set_down(None)
    play.party.last_trip = None


def buttons(public: Public) -> Iterator[Button]:
    """Taking off, or somewhere to land."""
    if can_move_on(public, _require_lift, require_aboard, require_bearings):
        yield Button("takeoff", "Take off", takeoff)
    if can_move_on(public, _require_landing, require_standing, require_bearings):
        sites = list(public.require_world().places)[:_SITE_BUTTONS]
        for name in sites:
            emphasis = Emphasis.MAIN if name == sites[0] else Emphasis.PLAIN
            yield Button(f"land{token(name)}", f"Land at {name}", partial(land, at=name), emphasis)
        if not sites:
            yield Button("land", "Land", land, Emphasis.MAIN)
        yield Button("land_at", "Land at…", land, form=(FormField("Where", hint="A site, or 57Nx64W"),))
