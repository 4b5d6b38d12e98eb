"""The buttons that lift and land the ship, each with its odds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.campaign import Button, Emphasis, FormField, Public, Urgency, labelled, token
from rules.campaign.crew.duty import away_team
from rules.campaign.crew.state import Casualty, Health
from rules.campaign.ship import flying
from rules.campaign.ship.landing_odds import odds
from rules.campaign.worlds.whereabouts import destination_here, is_at_vehicle, is_with_ship, parked_here
from rules.core import Tables, km
from rules.systems.starflight.grid import Point, distance_km

_LANDING_BUTTONS = 3
_MOST_LINES = 24
_ELSEWHERE = "Land somewhere else"


def _needs_help(public: Public) -> bool:
    ride = public.party.ride
    supplies = public.party.supplies
    is_badly_hurt = any(member.health.rank >= Health.BADLY_HURT.rank for member in away_team(public))
    return bool(is_badly_hurt or (ride and ride.trouble) or (supplies and not supplies.days))


def _for_the_party(public: Public, button: Button) -> Button:
    """A button that brings the ship to the party: urgent if they are in trouble, and out of the way on a trip."""
    is_busy = public.party.trip and not public.open_choice(Casualty)
    if _needs_help(public):
        return replace(button, emphasis=Emphasis.MAIN, urgency=Urgency.MENDING)
    return replace(button, emphasis=Emphasis.SPARE) if is_busy else button


def takeoff(public: Public, tables: Tables) -> Button:
    """The button that lifts the ship."""
    safety = odds(public, tables, lifting=True)
    if parked_here(public) and not is_at_vehicle(public):
        label = labelled("Take off", safety, f"leaves the {public.party.vehicle.name}")
        return Button("takeoff", label, flying.takeoff, Emphasis.GRAVE)
    return Button("takeoff", labelled("Take off", safety), flying.takeoff)


def hop(public: Public, tables: Tables) -> Button:
    """The button that has someone aboard fly the ship to the party."""
    safety = odds(public, tables, lifting=True, landing_at=public.party.at)
    return _for_the_party(public, Button("hop", labelled("Call the ship", safety), flying.hop))


def _spots(public: Public) -> dict[str, Point]:
    """Each place to land, by its button's words. The first two are the usual landing and the destination."""
    world = public.require_world()
    goal = destination_here(public)
    places = sorted(world.places.items(), key=lambda place: (place[1] != world.usual_landing, place[1] != goal))
    spots = {"Land by the party": public.party.at, f"Land by the {public.party.vehicle.name}": parked_here(public)}
    spots |= {f"Land at {name}": at for name, at in places} or {"Land": world.usual_landing}
    return {words: at for words, at in spots.items() if at}


def _landing(public: Public, tables: Tables, words: str, at: Point) -> Button:
    goal = destination_here(public)
    drive = distance_km(at, goal, public.require_world().survey.gravity) if goal else 0
    label = labelled(words, odds(public, tables, landing_at=at), f"then {km(drive)} to go" if drive else "")
    return Button(f"land{token(words)}", label, partial(flying.land_near, at=at))


def landing_at(public: Public, tables: Tables, at: Point, name: str = "") -> Button:
    """The button that lands at the party, its vehicle or a known place. Where several are one spot, `name` leads."""
    fitting = [words for words, spot in _spots(public).items() if spot == at]
    return _landing(public, tables, next((words for words in fitting if words.endswith(name)), fitting[0]), at)


def _landings(public: Public, tables: Tables) -> Iterator[Button]:
    world = public.require_world()
    known = [_landing(public, tables, *spot) for spot in list(_spots(public).items())[: _LANDING_BUTTONS + _MOST_LINES]]
    label = labelled("Land at…", odds(public, tables, landing_at=world.port.moved(1, 0)))
    anywhere = Button("land_at", label, flying.land, form=(FormField("Where", hint="Coordinates, such as 57Nx64W"),))
    is_passing = public.destination and public.destination.world_id != world.id
    is_busy = public.party.trip and not public.open_choice(Casualty)
    for number, button in enumerate((*known, anywhere)):
        if public.party.at and not number:
            yield _for_the_party(public, button)
            continue
        is_spare = is_busy or (is_passing and number)
        menu = _ELSEWHERE if number >= _LANDING_BUTTONS else ""
        yield replace(button, emphasis=Emphasis.SPARE if is_spare else Emphasis.PLAIN, menu=menu)


def buttons(public: Public, tables: Tables) -> Iterator[Button]:
    """Offer to take off, call the ship or land."""
    if is_with_ship(public) and not public.party.lost and flying.TAKING_OFF.are_met(public):
        yield takeoff(public, tables)
    if flying.HOPPING.are_met(public):
        yield hop(public, tables)
    if flying.LANDING.are_met(public):
        yield from _landings(public, tables)
