"""Landing and taking off."""

from rules.campaign.crew.state import Skill
from rules.campaign.ice import regions, snow
from rules.campaign.party import vehicles
from rules.campaign.play import NotNow, Play
from rules.campaign.ship import hits
from rules.campaign.ship.state import InDeepSpace, InJump, InOrbit, InSystem, Landed
from rules.campaign.state import SHIP, Public
from rules.campaign.transit import trips
from rules.campaign.worlds.state import STARPORT, Chart
from rules.core.figures import km
from rules.core.refusal import Refusal
from rules.systems.spike.drill import Mishap
from rules.systems.starflight import conditions
from rules.systems.starflight.directions import read_place
from rules.systems.starflight.grid import Point, distance_km
from rules.systems.starflight.terms import Front
from rules.systems.traveller import book, landing_throws
from rules.systems.traveller.book import Component
from rules.systems.traveller.landing_throws import Flight

_FAR_KM = 1500
_REPAIR = "`/ship repair` gets a quote for the work."


def flight_of(public: Public, world: Chart) -> Flight:
    ship, pilot = public.ship, public.crew.pilot
    return Flight(
        craft=ship.craft,
        streamlined=ship.streamlined,
        m_drive=ship.m_drive_now,
        hull_hits=ship.faults.get(Component.HULL, 0),
        computers_down=Mishap.COMPUTERS_DOWN in ship.faults,
        pilot_skill=pilot[Skill.PILOT],
        scout=bool(pilot[Skill.SCOUT]),
        earlier_landings=pilot.landings.get(world.id, 0),
    )


def require_berth(play: Play, *allowed: type) -> None:
    """Refuse, with the way out, unless the ship is in one of these kinds of place and able to fly."""
    name, berth = play.world.name, play.ship.berth
    if not isinstance(berth, allowed):
        ways_out = {
            Landed: f"on the ground on {name}. `/takeoff` first.",
            InOrbit: f"in orbit of {name}. From here it can `/land`, `/navigate cruise` or `/jump`.",
            InSystem: f"still out in the system. `/navigate cruise` brings it to orbit of {name}.",
            InDeepSpace: "in deep space. Only `/jump` gets it anywhere from here.",
            InJump: "in a jump. `/jump arrive` ends it.",
        }
        raise NotNow(f"The ship is {ways_out[type(berth)]}")
    if play.party.lost and play.party.at is None:
        raise NotNow("The ship is lost. `/navigate regain` finds the way again.")
    if play.ship.disabled:
        raise NotNow(f"The ship cannot fly: {play.ship.disabled}. {_REPAIR}")


def require_thrust(play: Play) -> None:
    if not play.ship.has_thrust:
        raise NotNow(f"The ship has no working maneuver drive. {_REPAIR}")


def require_aboard(play: Play) -> None:
    if not play.public.with_ship:
        raise NotNow("The party is still on the surface. `/land` to pick them up, or they can `/teleport`.")


def land(play: Play, at: str | None = None, bad_weather: bool | None = None, combat: bool = False) -> None:
    play.move_on(flying=True)
    require_berth(play, InOrbit)
    world = play.world
    spot = world.port if at is None else read_place(at, {STARPORT: world.port, "port": world.port} | trips.places(play))
    trips.reveal_sites(play, at or "", spot)
    if play.party.at is None:
        play.party.set_down(spot)
        play.public.last_trip = None
    bad_weather = _weather(play, spot, bad_weather)
    attempt = landing_throws.landing(
        play.tables,
        world.uwp,
        flight_of(play.public, world),
        at_port=spot == world.port,
        bad_weather=bad_weather,
        combat=combat,
    )
    clean, pilot, place = attempt.throw(play, book.LANDING, "Landing"), play.crew.pilot, play.public.name_of(spot)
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
        weather, face = conditions.roll_weather(play, play.world.survey.weather, snow.warmth(play, spot))
    else:
        play.declared("bad weather" if declared_bad else "good weather")
        if declared_bad:
            weather = conditions.weather_of(play, Front.HEAVY_FALL, snow.warmth(play, spot))
    if play.party.at == spot and not play.public.trip:
        play.party.weather, play.secret.weather_face, play.party.still_since = weather, face, play.public.clock
    return weather.severity.is_bad if declared_bad is None and weather else bool(declared_bad)


def takeoff(play: Play, without_party: bool = False) -> None:
    play.move_on(flying=True)
    require_berth(play, Landed)
    require_thrust(play)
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
    play.report(f"{play.crew.pilot} {'takes' if clean else 'wrestles'} {play.ship.subject} up toward orbit.")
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
    play.public.last_trip = None
