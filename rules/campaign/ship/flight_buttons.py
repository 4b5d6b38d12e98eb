"""The buttons to take off, to land, and to call the ship to the party. Each shows its odds."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.campaign import Button, Emphasis, FormField, PublicState, short_hash
from rules.campaign.cargo import purse
from rules.campaign.crew.state import CasualtyChoice
from rules.campaign.planets import rings
from rules.campaign.ship import flying, repairs
from rules.campaign.ship.landing_odds import odds_text
from rules.campaign.stars import GetStarMap
from rules.campaign.worlds.locations import destination_point, is_at_vehicle, is_with_ship, parked_vehicle_point
from rules.core import Tables, km
from rules.systems.starflight.grid import Point, distance_km

_MAX_BUTTONS = 3  # Further places to land go in a menu.
_MAX_MENU_LINES = 24  # Discord allows 25, and the last is for typing coordinates.


def _emphasis(public: PublicState) -> Emphasis:
    """Return a flight button's emphasis. During a trip it is SECONDARY, which keeps the button off the card."""
    is_busy = public.party.trip and not public.find_choice(CasualtyChoice)
    return Emphasis.SECONDARY if is_busy else Emphasis.PLAIN


def repair_cost_text(public: PublicState) -> str:
    """Return the part of a button's label that gives the repair bills due at take-off, or "" if none are."""
    due = repairs.due_before_takeoff(public)
    return f"repairs cost {purse.cost_text(public, due)}" if due else ""


def abandonment_warning(public: PublicState) -> str:
    """Return the warning for a button that would leave the party's vehicle on this world, or "" if it would not."""
    is_parked_elsewhere = parked_vehicle_point(public) and not is_at_vehicle(public)
    return f"leaves the {public.party.vehicle.name} behind" if is_parked_elsewhere else ""


def takeoff_button(public: PublicState, tables: Tables) -> Button:
    warning = abandonment_warning(public)
    terms = odds_text(public, tables, lifting=True), repair_cost_text(public), warning
    return Button("takeoff", "Take off", flying.takeoff, Emphasis.DANGER if warning else Emphasis.PLAIN, terms=terms)


def hop_button(public: PublicState, tables: Tables) -> Button:
    """Return the button that has someone aboard fly the ship to the party."""
    safety = odds_text(public, tables, lifting=True, landing_at=public.party.at)
    return Button("hop", "Call the ship", flying.hop, _emphasis(public), terms=(safety, repair_cost_text(public)))


def _landing_spots(public: PublicState) -> dict[str, Point]:
    """Return each place to land, by its button's text: party, vehicle, usual place, destination, then the rest."""
    world = public.require_world()
    goal = destination_point(public)
    places = sorted(
        public.listed_places(world).items(), key=lambda place: (place[1] != world.usual_landing, place[1] != goal)
    )
    spots = {
        "Land by the party": public.party.at,
        f"Land by the {public.party.vehicle.name}": parked_vehicle_point(public),
    }
    if all(at != world.usual_landing for _, at in places):
        spots["Land"] = world.usual_landing
    spots |= {f"Land {'near' if rings.site_barring(public, at) else 'at'} {name}": at for name, at in places}
    return {text: at for text, at in spots.items() if at and rings.has_landing_near(public, at)}


def _landing_button(public: PublicState, tables: Tables, text: str, at: Point) -> Button:
    is_barred = rings.site_barring(public, at) is not None
    spot = rings.nearest_landing(public, at) if is_barred else at
    goal = at if is_barred else destination_point(public)
    km_to_go = distance_km(spot, goal, public.require_world().survey.gravity) if goal else 0
    terms = odds_text(public, tables, landing_at=spot), f"then {km(km_to_go)} to go" if km_to_go else ""
    return Button(f"land{short_hash(text)}", text, partial(flying.land_near, at=at), terms=terms)


def landing_button_at(public: PublicState, tables: Tables, at: Point, name: str = "") -> Button:
    """Return the button to land at the party, its vehicle or a known place. If several are at `at`, `name` decides."""
    texts = [text for text, spot in _landing_spots(public).items() if spot == at]
    text = next((text for text in texts if text.endswith(name)), texts[0])
    return _landing_button(public, tables, text, at)


def _landing_buttons(public: PublicState, tables: Tables) -> Iterator[Button]:
    world = public.require_world()
    spots = list(_landing_spots(public).items())[: _MAX_BUTTONS + _MAX_MENU_LINES]
    to_known_spots = [_landing_button(public, tables, text, at) for text, at in spots]
    away_from_port = world.port.moved(1, 0)  # The odds are the same everywhere but at the port.
    odds = odds_text(public, tables, landing_at=away_from_port)
    form = (FormField("Where", hint="Coordinates, such as 57Nx64W"),)
    anywhere = Button("land_at", "Land at…", flying.land, form=form, terms=(odds,))
    is_passing_through = public.destination and public.destination.world_id != world.id
    for index, button in enumerate((*to_known_spots, anywhere)):
        emphasis = Emphasis.SECONDARY if is_passing_through and index > 0 else _emphasis(public)
        yield replace(button, emphasis=emphasis, menu="Land somewhere else" if index >= _MAX_BUTTONS else "")


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    if is_with_ship(public) and not public.party.lost and flying.TAKEOFF_NEEDS.are_met(public):
        yield takeoff_button(public, tables)
    if flying.HOP_NEEDS.are_met(public):
        yield hop_button(public, tables)
    if flying.LANDING_NEEDS.are_met(public):
        yield from _landing_buttons(public, tables)
