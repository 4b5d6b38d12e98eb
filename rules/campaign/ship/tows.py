"""Paid help: a tow for a stuck ship, a pick-up for a stranded party, and salvage for a ship that no tug can help.

All three are priced and timed as a tow, by the distance in hexes on the star map.
"""

from collections.abc import Iterator

from rules.campaign import Button, ChoiceType, Emphasis, Needs, Play, PublicState, short_hash
from rules.campaign.book import Figure, house_figure
from rules.campaign.cargo import purse
from rules.campaign.crew import health
from rules.campaign.crew.state import CasualtyChoice
from rules.campaign.party import time_passing, vehicles
from rules.campaign.party.checks import require_no_trip
from rules.campaign.planets import map_generation
from rules.campaign.scenes import event_triggers
from rules.campaign.scenes.definition import When
from rules.campaign.ship import flying, repairs, stuck
from rules.campaign.ship.checks import require_no_ship_choice
from rules.campaign.ship.state import InOrbit, Landed, Tow
from rules.campaign.stars import GetStarMap
from rules.campaign.worlds import discovery
from rules.campaign.worlds.locations import is_at_vehicle, is_with_ship
from rules.core import HOUR, NotNow, Tables, bold, duration


def _price(tables: Tables, tow: Tow) -> int:
    return house_figure(tables, Figure.TOW_PRICE) + tow.hexes * house_figure(tables, Figure.TOW_PRICE_A_HEX)


def _minutes(tables: Tables, tow: Tow) -> int:
    return (house_figure(tables, Figure.TOW_HOURS) + tow.hexes * house_figure(tables, Figure.TOW_HOURS_A_HEX)) * HOUR


def _price_and_time(public: PublicState, tables: Tables, tow: Tow) -> str:
    return f"{purse.cost_text(public, _price(tables, tow))}, {duration(_minutes(tables, tow))}"


def _report_service(play: Play, tow: Tow, price: int, service: str) -> None:
    play.announce(
        f"After {duration(_minutes(play.tables, tow))}, {service}. The bill is {bold(play.settings.money(price))}."
    )


def _haul_to_orbit(play: Play, tow: Tow, *arrival_events: When) -> None:
    """Take the ship and the party to orbit of the tow's world. If that is a new world, fire its arrival scenes."""
    flying.bring_party_aboard(play)
    play.ship.berth = InOrbit()
    time_passing.advance(play, _minutes(play.tables, tow))
    if tow.world_id != play.world.id:
        event_triggers.fire_for_tow(play, *arrival_events)
        discovery.enter_world(play, play.world_by_id(tow.world_id))


_TOW_NEEDS = Needs(require_no_trip, require_no_ship_choice, party=False, clock=True)


def _call_tow(play: Play) -> None:
    play.advance_story(_TOW_NEEDS)
    tow = stuck.tow_to_nearest_yard(play.public, play.stars)
    if tow is None:
        play.report("The crew calls for a tow, and nobody answers.")
    elif tow != play.ship.tow:  # The button showed no price or an outdated one, so only quote this time.
        play.report(f"A tug offers a tow to {tow.world_name}: {_price_and_time(play.public, play.tables, tow)}.")
    else:
        _tow_to_starport(play, tow)


def _tow_to_starport(play: Play, tow: Tow) -> None:
    price = _price(play.tables, tow)
    is_other_world = tow.world_id != play.world.id
    if is_other_world:
        flying.decide_if_leaving(play, f"Call a tow to {tow.world_name}")
    purse.transact(play, -price, f"Tow to {tow.world_name}")
    play.title(f"Towed to {tow.world_name}")
    _report_service(play, tow, price, f"a tug sets {play.ship.subject} down at the starport of {tow.world_name}")
    if not is_with_ship(play.public):
        play.report("The tug has brought the party too.")
    _haul_to_orbit(play, tow, When.ORBIT, When.LANDING)
    if is_other_world:
        play.ship.towed_to = tow.world_id
        flying.describe_world(play)
    map_generation.roll_map_if_due(play)
    play.ship.berth = Landed(play.world.port)
    play.party.set_down(play.world.port)
    vehicles.unload_from_ship(play)


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the button to call a tow. Highlight it unless the party has left a landed ship, or can patch the ship."""
    if not stuck.can_be_towed(public) or public.is_marooned or not _TOW_NEEDS.are_met(public):
        return
    emphasis = Emphasis.HIGHLIGHT
    if public.ship.at and not is_with_ship(public):
        emphasis = Emphasis.PLAIN if public.is_waiting else Emphasis.SECONDARY
    elif repairs.can_patch_crippled_ship(public, tables):
        emphasis = Emphasis.PLAIN
    label = "Call a tow" if is_with_ship(public) else "Call a tow for ship and party"
    if tow := public.ship.tow:
        label += f" to {tow.world_name}"
        terms = (_price_and_time(public, tables, tow),)
        minutes = _minutes(tables, tow)
        yield Button("tow", label, _call_tow, emphasis, minutes=minutes, destination_id=tow.world_id, terms=terms)
    else:
        yield Button("tow", label, _call_tow, emphasis)


def _require_stranded(public: PublicState) -> None:
    if is_with_ship(public):
        raise NotNow("The party is already at the ship.")
    if not public.find_choice(CasualtyChoice):
        require_no_trip(public)


PICK_UP_NEEDS = Needs(_require_stranded, party=False, clock=True)


def _nearest_help(public: PublicState, stars: GetStarMap) -> Tow:
    """Return where a pick-up comes from: the nearest repair yard, or this world if no yard is on the map."""
    world = public.require_world()
    return stuck.tow_to_nearest_yard(public, stars) or Tow(world.id, world.name, 0)


def _pick_up(play: Play, called_by: str = "") -> None:
    tow = _nearest_help(play.public, play.stars)
    price = -purse.transact_clamped(play, -_price(play.tables, tow), "Pick-up", who=called_by)
    if is_at_vehicle(play.public):
        play.party.parked = None
    passengers = f"the party and its {play.vehicle.name}" if play.party.ride else "the party"
    play.title("Picked up")
    _report_service(play, tow, price, f"a hired shuttle brings {passengers} back to {play.ship.subject}")
    health.return_to_ship(play)
    vehicles.unload_from_ship(play)
    time_passing.advance(play, _minutes(play.tables, tow))


def _call_pick_up(play: Play) -> None:
    play.advance_story(PICK_UP_NEEDS)
    _pick_up(play, play.name)


def pick_up_button(public: PublicState, tables: Tables, stars: GetStarMap) -> Button:
    """Return the button that has the party fetched back to its ship."""
    tow = _nearest_help(public, stars)
    price = _price_and_time(public, tables, tow)
    key = f"pick_up{short_hash(price)}"
    return Button(key, "Call for a pick-up", _call_pick_up, minutes=_minutes(tables, tow), terms=(price,))


CASUALTY = ChoiceType(CasualtyChoice, gm_buttons=health.gm_buttons, apply_default=lambda play, casualty: _pick_up(play))


def salvage(play: Play) -> None:
    """Repair whatever stops the ship, fill its tank, and leave it in orbit of a world that it can go on from."""
    ship = play.ship
    tow = stuck.salvage_destination(play)
    price = -purse.transact_clamped(play, -_price(play.tables, tow), "Salvage")
    play.title("Salvaged")
    _report_service(play, tow, price, f"salvagers leave {ship.subject} in orbit of {tow.world_name}, ready to jump")
    for fault in repairs.crippling_faults(ship, include_weak_drive=True):
        repairs.repair_on_credit(play, fault, repairs.bill_for_all_hits(play, fault))
    ship.add_fuel(ship.fuel_tank)
    ship.towed_to = None
    ship.has_lifted = True
    health.return_to_ship(play)
    _haul_to_orbit(play, tow, When.ORBIT)
