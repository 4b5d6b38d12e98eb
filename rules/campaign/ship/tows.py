"""A ship that cannot reach a yard or fuel calls a tow. With no yard on the map, it waits for the GM."""

from collections.abc import Iterator

from rules.campaign import Button, ChoiceType, Emphasis, Play, Public, book, can_move_on
from rules.campaign.book import Figure
from rules.campaign.cargo import purse
from rules.campaign.party import time_passing, vehicles
from rules.campaign.party.checks import require_standing
from rules.campaign.planets import making
from rules.campaign.scenes import triggers
from rules.campaign.scenes.state import When
from rules.campaign.setup.state import Jumps
from rules.campaign.ship import damage, flying, fuel, orbit, repairs
from rules.campaign.ship.checks import require_free_ship
from rules.campaign.ship.state import InDeepSpace, InJump, InOrbit, InSystem, Landed, Marooned, Ship, Tow
from rules.campaign.worlds import discovery
from rules.campaign.worlds.state import YARD_PORTS, hexes_in
from rules.core import HOUR, Tables, duration, shorten, strong
from rules.systems.spike.drill import Mishap
from rules.systems.traveller.book import Component

_SEARCHES = (2, 8, 300)  # in hexes. A yard is seldom far, and the last takes in any map.
_CHECKS = (require_standing, require_free_ship)


def _can_reach_yard(public: Public) -> bool:
    """Whether the ship is at a yard, or can set itself down at this world's."""
    ship = public.ship
    if public.require_world().uwp.starport not in YARD_PORTS or isinstance(ship.berth, InDeepSpace):
        return False
    if isinstance(ship.berth, InOrbit):
        return not ship.disabled
    if isinstance(ship.berth, InSystem):
        return ship.has_thrust and Mishap.NAVIGATION_DOWN not in ship.faults
    return ship.has_thrust or repairs.is_at_yard(public)


def is_stuck(public: Public) -> bool:
    """Whether the ship can neither go on nor get to what would let it."""
    ship = public.ship
    if public.world is None or isinstance(ship.berth, InJump):
        return False
    if Component.EXPLODE in ship.faults or (ship.fuel_tank and not fuel.loads_to_be_had(public)):
        return True
    return bool(damage.crippling(ship) or ship.is_out_of_range) and not _can_reach_yard(public)


def _drills_only(public: Public) -> bool:
    """A starfall has no range, so only then can a world be too far."""
    return (
        public.settings.jumps is Jumps.DRILL and public.world is not None and not isinstance(public.ship.berth, InJump)
    )


def _full_reach(ship: Ship) -> int:
    return min(ship.spike_drive, ship.fuel_tank or ship.spike_drive)


def _reaches_nothing(play: Play, hexes: int) -> bool:
    if play.world.hex is None:  # the crew gives the distances
        return False
    return not any(play.world.hexes_to(chart) for chart in discovery.known_near(play, hexes))


def _is_out_of_range(play: Play) -> bool:
    ship = play.ship
    if not _drills_only(play.public):
        return False
    reach = ship.star_drive_now
    if ship.fuel_tank:
        reach = min(reach, fuel.loads_to_be_had(play.public))
    if adrift := hexes_in(ship.light_years_adrift):
        return adrift > reach
    return reach < _full_reach(ship) and _reaches_nothing(play, reach)


def _nearest_yard(play: Play) -> Tow | None:
    here = play.world
    adrift = hexes_in(play.ship.light_years_adrift)
    if here.uwp.starport in YARD_PORTS:
        return Tow(here.id, here.name, adrift)
    for hexes in _SEARCHES:
        yards = [chart for chart in discovery.known_near(play, hexes) if chart.uwp.starport in YARD_PORTS]
        if yards:
            yard = min(yards, key=lambda chart: (here.hexes_to(chart), chart.uwp.starport))
            return Tow(yard.id, yard.name, (here.hexes_to(yard) or 0) + adrift)
    return None


def _can_be_towed(public: Public) -> bool:
    return is_stuck(public) and Component.EXPLODE not in public.ship.faults


def _why_marooned(play: Play) -> str:
    """Why only the GM can help, if that is so."""
    ship = play.ship
    if Component.EXPLODE in ship.faults:
        return "No tug will take a wreck."
    if play.public.ship_at and play.world.uwp.digit("size") is None:
        return f"Taking off needs the size of {play.world.name}, which its UWP does not give."
    was_towed_here = _drills_only(play.public) and ship.towed_to == play.world.id
    if was_towed_here and _reaches_nothing(play, _full_reach(ship)):
        return f"No known world is within the ship's range of {play.world.name}."
    can_patch = damage.crippling(ship) and repairs.patch_kit(play.public, play.tables)
    if is_stuck(play.public) and not (ship.tow or can_patch):
        return "The ship cannot go on, and no starport of class A to C is on the map to send a tug."
    return ""


def take_stock(play: Play) -> None:
    """Find where a tow would go, and wait for the GM for just as long as nothing else can help."""
    play.ship.is_out_of_range = _is_out_of_range(play)
    play.ship.tow = _nearest_yard(play) if _can_be_towed(play.public) else None
    choice = play.public.open_choice(Marooned)
    why = _why_marooned(play)
    if choice and not why:
        play.public.choices.remove(choice)
        if not play.notes:  # the GM has changed the map, and the last card still says that they are awaited
            play.report("There is a way on for the ship after all.")
    elif why and not choice:
        play.ask(Marooned())
        play.report(why)


def _price(tables: Tables, tow: Tow) -> int:
    return book.house(tables, Figure.TOW_PRICE) + tow.hexes * book.house(tables, Figure.TOW_PRICE_A_HEX)


def _minutes(tables: Tables, tow: Tow) -> int:
    return (book.house(tables, Figure.TOW_HOURS) + tow.hexes * book.house(tables, Figure.TOW_HOURS_A_HEX)) * HOUR


def _terms(public: Public, tables: Tables, tow: Tow) -> str:
    return f"{purse.price(public, _price(tables, tow))}, {duration(_minutes(tables, tow))}"


def _call(play: Play) -> None:
    play.require_advance()
    play.move_on(*_CHECKS, needs_party=False)
    tow = _nearest_yard(play)
    if tow is None:
        play.report("The crew calls for a tow, and nobody answers.")
    elif tow != play.ship.tow:  # the button gave no price, or the map has changed since it did
        play.report(f"A tug offers a tow to {tow.world_name}: {_terms(play.public, play.tables, tow)}.")
    else:
        _tow(play, tow)


def _tow(play: Play, tow: Tow) -> None:
    price = _price(play.tables, tow)
    minutes = _minutes(play.tables, tow)
    is_elsewhere = tow.world_id != play.world.id
    play.title(f"Towed to {tow.world_name}")
    purse.enter(play, -price, f"Tow to {tow.world_name}")
    play.report(
        f"After {duration(minutes)}, a tug sets {play.ship.subject} down at the starport of {tow.world_name}, for "
        f"{strong(play.settings.money(price))}."
    )
    if not play.public.with_ship:
        play.report("It has picked up the party too.")
    flying.load_up(play)
    play.ship.berth = InOrbit()
    time_passing.advance(play, minutes)
    if is_elsewhere:
        play.ship.towed_to = tow.world_id
        discovery.enter(play, play.world_by_id(tow.world_id))
        orbit.look_down(play)
        triggers.fire(play, When.ORBIT)
    making.roll_if_due(play)
    play.ship.berth = Landed(play.world.port)
    play.party.set_down(play.world.port)
    vehicles.reunite(play)


def buttons(public: Public, tables: Tables) -> Iterator[Button]:
    """Calling a tow, which leads unless the crew has a cheaper way."""
    if not _can_be_towed(public) or public.open_choice(Marooned):
        return
    if can_move_on(public, *_CHECKS, needs_party=False):
        tow = public.ship.tow
        label = "Call a tow" if public.with_ship else "Call a tow for ship and party"
        if tow:
            label += f" to {shorten(tow.world_name, 18)} ({_terms(public, tables, tow)})"
        emphasis = Emphasis.MAIN
        if public.ship_at and not public.with_ship:
            emphasis = Emphasis.PLAIN if public.is_waiting else Emphasis.SPARE
        elif damage.crippling(public.ship) and repairs.patch_kit(public, tables):
            emphasis = Emphasis.PLAIN
        yield Button("tow", label, _call, emphasis)


MAROONED = ChoiceType(Marooned)
