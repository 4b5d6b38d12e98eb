"""Landing and taking off."""

from collections.abc import Callable, Iterator
from functools import partial

from rules.campaign import PARTY, SHIP, Button, Emphasis, FormField, Play, Public, can_move_on, token
from rules.campaign.book import Figure
from rules.campaign.crew.state import Casualty, Health
from rules.campaign.ice import regions
from rules.campaign.party import time_passing, vehicles
from rules.campaign.party.checks import require_bearings
from rules.campaign.planets import coasts, making
from rules.campaign.ship import hits, landing_odds
from rules.campaign.ship.checks import require_berth, require_thrust
from rules.campaign.ship.state import InOrbit, Landed
from rules.campaign.transit import trips
from rules.campaign.worlds import discovery
from rules.campaign.worlds.state import STARPORT
from rules.core import HOUR, NotNow, Refusal, Tables, km, matching, shorten
from rules.systems.starflight import conditions
from rules.systems.starflight.directions import read_place
from rules.systems.starflight.grid import Point, distance_km
from rules.systems.starflight.terms import Front
from rules.systems.starflight.trip import Ending
from rules.systems.traveller import book, landing_throws
from rules.systems.traveller.skills import PILOT

_FAR_KM = 1500
_SITE_BUTTONS = 3


def _require_landing(public: Public) -> None:
    require_berth(public, InOrbit)


def _require_lift(public: Public) -> None:
    require_berth(public, Landed)
    require_thrust(public)


def land(play: Play, at: str | None = None, bad_weather: bool | None = None, combat: bool = False) -> None:
    """Make the landing throw, and put the ship down. From the ground, `party` makes it a hop."""
    if at and matching(at, (PARTY, f"the {PARTY}")) and play.public.ship_at and not play.public.with_ship:
        _hop(play, bad_weather, combat)
        return
    play.move_on(_require_landing, needs_party=False)
    making.roll_if_due(play)
    world = play.world
    places = {STARPORT: world.port, "port": world.port} | discovery.places(play)
    spot = world.usual_landing if at is None else read_place(at, places)
    coasts.require_dry(play.public, spot)
    discovery.reveal_sites(play, at or "", spot)
    if (trip := play.party.trip) and play.public.open_choice(Casualty):
        trips.finish(play, trip, Ending.STOPPED)
    _come_down(play, spot, bad_weather, combat)


def _land_near(play: Play, at: Point) -> None:
    making.roll_if_due(play)
    land(play, coasts.shore_near(play.public, at).exactly)


def _come_down(play: Play, spot: Point, bad_weather: bool | None, combat: bool) -> None:
    world = play.world
    ship = landing_odds.flight_of(play.public, play.tables)
    pilot = play.public.who(PILOT)
    if play.party.at is None:
        play.party.set_down(spot)
    bad_weather = _weather(play, spot, bad_weather)
    at_port = spot == world.port
    attempt = landing_throws.landing(
        play.tables, world.uwp, ship, at_port=at_port, bad_weather=bad_weather, combat=combat
    )
    clean = attempt.throw(play, book.LANDING, "Landing")
    place = play.public.name_of(spot)
    pilot.landings[world.id] = pilot.landings.get(world.id, 0) + 1
    play.title(f"{'Down' if clean else 'A hard landing'} on {world.name}")
    play.report(f"{pilot} {'sets' if clean else 'slams'} {play.ship.subject} down at {place}.")
    play.ship.berth = Landed(spot)
    vehicles.reunite(play)
    if play.party.lost and play.public.with_ship:
        play.party.lost = None
        play.report("The party is no longer lost.")
    _point_out_nearest_site(play, spot)
    if not clean:
        hits.take_hit(play, pilot)
    regions.suggest(play)


def _require_hop(public: Public) -> None:
    _require_lift(public)
    if not public.ship_watch:
        raise NotNow("Nobody has stayed aboard who could fly the ship. The party has to get back to it.")
    if public.party.at == public.ship_at:
        raise NotNow("The party has not yet left the ship.")


def _hop(play: Play, bad_weather: bool | None = None, combat: bool = False) -> None:
    play.require_advance()
    play.move_on(_require_hop, needs_party=False)
    if trip := play.party.trip:
        trips.finish(play, trip, Ending.STOPPED)
    pilot = play.public.who(PILOT)
    spot = play.public.places[SHIP]
    clean = _lift(play)
    play.report(
        f"{pilot} {'lifts' if clean else 'wrestles'} {play.ship.subject} off the ground, and makes for the party."
    )
    play.ship.berth = InOrbit()
    if not clean:
        hits.take_hit(play, pilot, lifting_from=spot)
    if play.public.in_orbit and can_move_on(play.public, _require_landing, needs_party=False):
        time_passing.advance(play, play.house(Figure.HOP_HOURS) * HOUR)
        _come_down(play, coasts.shore_near(play.public, play.here), bad_weather, combat)
    else:
        play.title(f"A rough lift from {play.world.name}")


def _lift(play: Play) -> bool:
    attempt = landing_throws.takeoff(play.world.uwp, landing_odds.flight_of(play.public, play.tables))
    return attempt.throw(play, book.TAKEOFF, "Take-off")


def _point_out_nearest_site(play: Play, spot: Point) -> None:
    gravity = play.world.survey.gravity
    if others := [(distance_km(spot, site.at, gravity), site.name) for site in play.world.sites if site.at != spot]:
        distance, name = min(others)
        closer = " To start closer, take off and `/land at:` it." if distance > _FAR_KM else ""
        play.narrate(f"{name} is {km(distance)} away.{closer}")


def _weather(play: Play, spot: Point, declared_bad: bool | None) -> bool:
    """Whether the weather is bad. It is then in force for a party that is on the spot."""
    weather = None
    face = None
    if declared_bad is None:
        weather, face = conditions.roll_weather(play, play.world.survey.weather, play.world.warmth_at(spot))
    else:
        play.declared("bad weather" if declared_bad else "good weather")
        if declared_bad:
            weather = conditions.weather_of(play, Front.HEAVY_FALL, play.world.warmth_at(spot))
    if play.party.at == spot and not play.party.trip:
        play.party.weather = weather
        play.secret.weather_face = face
        play.party.still_since = play.public.clock
    return weather.severity.is_bad if declared_bad is None and weather else bool(declared_bad)


def takeoff(play: Play, without_party: bool = False) -> None:
    """Make the take-off throw, and lift to orbit."""
    play.move_on(_require_lift)
    spot = play.public.places[SHIP]
    can_fly_alone = bool(play.public.ship_watch and play.public.away_team)
    if without_party and not (play.actor.is_gm or can_fly_alone):
        raise Refusal("The ship can lift without the party only if someone stays aboard, with `/crew set aboard:true`.")
    without_party = without_party or (can_fly_alone and not play.public.with_ship)
    if not (play.public.with_ship or without_party):
        raise NotNow(
            "The party is away from the ship, and nobody has stayed aboard. A GM can use `without_party:true`."
        )
    if without_party:
        play.ship.berth = InOrbit()  # so that only those aboard fly it
    pilot = play.public.who(PILOT)
    clean = _lift(play)
    play.title(f"{'Lifting' if clean else 'A rough lift'} from {play.world.name}")
    play.report(f"{pilot} {'takes' if clean else 'wrestles'} {play.ship.subject} up toward orbit.")
    if without_party:
        play.report(f"The party stays on the surface at {play.here}.")
    else:
        load_up(play)
    play.ship.berth = InOrbit()
    if not clean:
        hits.take_hit(play, pilot, lifting_from=spot)


def load_up(play: Play) -> None:
    """Bring the party aboard, with its vehicle if that is at hand."""
    if vehicles.can_board(play.public):
        play.party.parked = None
    elif play.public.parked_here:
        play.report(f"The {play.vehicle.name} is left behind at {play.public.parked_here}.")
    play.party.set_down(None)


def _labelled(text: str, *notes: str) -> str:
    said = ", ".join(filter(None, notes))
    return f"{shorten(text, 76 - len(said))} ({said})" if said else text


def _needs_help(public: Public) -> bool:
    ride = public.party.ride
    supplies = public.party.supplies
    is_badly_hurt = any(member.health.rank >= Health.BADLY_HURT.rank for member in public.away_team)
    return bool(is_badly_hurt or (ride and ride.trouble) or (supplies and not supplies.days))


def buttons(public: Public, tables: Tables) -> Iterator[Button]:
    """Taking off, calling the ship, or somewhere to land, each with its odds."""
    party = public.party
    odds = partial(landing_odds.odds, public, tables)
    if public.with_ship and can_move_on(public, _require_lift, require_bearings):
        abandons = f"leaves the {party.vehicle.name}" if public.parked_here and not vehicles.can_board(public) else ""
        yield Button(
            "takeoff",
            _labelled("Take off", odds(lifting=True), abandons),
            takeoff,
            Emphasis.GRAVE if abandons else Emphasis.PLAIN,
        )
    if public.ship_watch and can_move_on(public, _require_hop, needs_party=False):
        emphasis = Emphasis.MAIN if _needs_help(public) else Emphasis.SPARE if party.trip else Emphasis.PLAIN
        yield Button("hop", _labelled("Call the ship", odds(lifting=True, landing_at=party.at)), _hop, emphasis)
    if public.in_orbit and can_move_on(public, _require_landing, needs_party=False):
        yield from _landings(public, odds)


def _landings(public: Public, odds: Callable[..., str]) -> Iterator[Button]:
    world = public.require_world()
    party = public.party
    spots = {"Land by the party": party.at, f"Land by the {party.vehicle.name}": public.parked_here}
    spots |= {f"Land at {name}": at for name, at in list(world.places.items())[:_SITE_BUTTONS]}
    found = {label: at for label, at in spots.items() if at} or {"Land": world.usual_landing}
    is_busy = party.trip and not public.open_choice(Casualty)
    emphasis = Emphasis.SPARE if is_busy else Emphasis.MAIN
    for label, at in found.items():
        yield Button(f"land{token(label)}", _labelled(label, odds(landing_at=at)), partial(_land_near, at=at), emphasis)
        emphasis = Emphasis.SPARE if is_busy else Emphasis.PLAIN
    away = odds(landing_at=world.port.moved(1, 0))
    yield Button(
        "land_at", _labelled("Land at…", away), land, emphasis, (FormField("Where", hint="A site, or 57Nx64W"),)
    )
