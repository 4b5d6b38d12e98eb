"""The ship's fuel: burning it in jumps, and getting more at a starport, from water or from a gas giant.

Fuel is counted in loads. A jump by drill burns one a hex, and a jump by starfall burns one in all. A ship whose
`fuel_tank` is 0 keeps no count, and never runs out.
"""

from collections.abc import Iterator

from rules.campaign import Button, Emphasis, Needs, Play, PublicState, Urgency, book
from rules.campaign.book import FuelSource, Refuelling
from rules.campaign.cargo import purse
from rules.campaign.party import time_passing
from rules.campaign.party.checks import require_no_trip
from rules.campaign.setup.state import Jumps
from rules.campaign.ship.checks import require_crew_at_ship, require_no_ship_choice, require_thrust
from rules.campaign.ship.state import InDeepSpace
from rules.campaign.stars import GetStarMap, Star, star_of
from rules.campaign.worlds.locations import is_in_orbit
from rules.campaign.worlds.state import FUEL_PORTS, World
from rules.core import HOUR, NotNow, Refusal, Tables, bold, count_of, duration
from rules.systems.starflight.terms import Surface

_ALL_PORTS = "ABCDEFGH"  # every class of starport, including those that sell no fuel
_LABELS = {
    FuelSource.PORT: "Refuel",
    FuelSource.WATER: "Refuel from the water",
    FuelSource.GAS_GIANT: "Refuel at the gas giant",
}
_HINTS = {
    FuelSource.PORT: "The starport on {} sells fuel.",
    FuelSource.WATER: "Land away from the port to make fuel from the water or ice on {}.",
    FuelSource.GAS_GIANT: "Fuel can be skimmed from a gas giant, starting from orbit of {}.",
}


def sources(star: Star, *, is_streamlined: bool) -> list[FuelSource]:
    surface = star.surface
    is_available = {
        FuelSource.PORT: star.uwp.starport in FUEL_PORTS,
        FuelSource.WATER: surface in (Surface.LIQUID, Surface.FROZEN)
        or (surface is Surface.ROCK and star.uwp.digit("hydrographics")),
        FuelSource.GAS_GIANT: is_streamlined and (star.gas_giants or surface is Surface.GAS),
    }
    return [source for source in FuelSource if is_available[source]]


def sources_in_reach(public: PublicState) -> list[FuelSource]:
    """Return the sources of fuel that the ship could reach without a jump."""
    if isinstance(public.ship.berth, InDeepSpace):
        return []
    return sources(star_of(public.require_world()), is_streamlined=public.ship.streamlined)


def max_loads_available(public: PublicState) -> int:
    """Return the most fuel that the ship could leave this system with."""
    return public.ship.fuel_tank if sources_in_reach(public) else public.ship.fuel


def _where_to_refuel(public: PublicState) -> str:
    hints = [_HINTS[source].format(public.require_world().name) for source in sources_in_reach(public)]
    return " ".join(hints) or "No source of fuel is within reach."


def require_loads(public: PublicState, loads: int = 1) -> None:
    if public.ship.fuel_tank and public.ship.fuel < loads:
        needed = count_of(loads, "load")
        raise NotNow(
            f"That jump needs {needed} of fuel, and the ship has {public.ship.fuel}. {_where_to_refuel(public)}"
        )


def burn(play: Play, loads: int, target: World) -> None:
    """Burn the fuel for a jump, and warn the crew if the tank is now empty and the target may have no fuel."""
    if not play.ship.fuel_tank:
        return
    play.ship.add_fuel(-loads)
    if play.ship.fuel:
        return
    warning = bold("The ship will arrive with an empty tank")
    if target.dossier.withheld:  # The players have not been told this world's details.
        play.narrate(f"{warning}, and nobody knows whether it can refuel at {target.chart.name}.")
    elif not sources(star_of(target.chart), is_streamlined=play.ship.streamlined):
        play.narrate(f"{warning}, and cannot refuel at {target.chart.name}.")


def loads_for_longest_jump(public: PublicState) -> int:
    """Return the loads that the ship's longest jump needs. A starport sells up to this level on credit."""
    return 1 if public.settings.jumps is Jumps.STARFALL else max(1, public.ship.spike_drive_now)


def _loads_on_credit(public: PublicState) -> int:
    return max(0, loads_for_longest_jump(public) - public.ship.fuel)


def loads_to_buy(row: Refuelling, tank_space: int, money: int, loads_on_credit: int) -> int:
    """Return how many loads to buy: what the money or the credit covers, whichever is more, up to the tank's space."""
    affordable = max(0, money) // row.cost_a_load if row.cost_a_load else tank_space
    return min(tank_space, max(affordable, loads_on_credit))


def minutes_to_refuel(row: Refuelling, loads: int) -> int:
    return (loads * row.hours_a_load + row.hours_in_all) * HOUR


def source_to_try(public: PublicState) -> FuelSource | None:
    """Return the kind of source that the ship could use from its position, whether or not this world has one."""
    if is_in_orbit(public):
        return FuelSource.GAS_GIANT
    if public.require_world().has_port(public.ship.at, _ALL_PORTS):
        return FuelSource.PORT
    return FuelSource.WATER if public.ship.at else None


def _require_source(public: PublicState) -> FuelSource:
    """Return the source from which the ship can refuel right now, or refuse."""
    ship = public.ship
    if not ship.fuel_tank:
        raise Refusal(
            "This campaign does not track the ship's fuel. A GM can turn that on with `/ship set fuel_tank:`."
        )
    if ship.fuel == ship.fuel_tank:
        raise NotNow("The ship's tank is already full.")
    source = source_to_try(public)
    if source is None or source not in sources_in_reach(public):
        raise NotNow(f"The ship cannot refuel where it is. {_where_to_refuel(public)}")
    if source is FuelSource.GAS_GIANT:
        require_thrust(public)
    require_crew_at_ship(public)
    return source


_REFUEL_NEEDS = Needs(require_no_trip, require_no_ship_choice, _require_source, clock=True)


def _plan_refuelling(public: PublicState, tables: Tables, wanted: int | None) -> tuple[FuelSource, int, int, int]:
    """Return the source, the number of loads, their cost and the minutes that they take."""
    source = _require_source(public)
    tank_space = public.ship.fuel_tank - public.ship.fuel
    row = tables[book.REFUELLING].index[source,]
    loads = min(tank_space, wanted or loads_to_buy(row, tank_space, public.purse, _loads_on_credit(public)) or 1)
    return source, loads, loads * row.cost_a_load, minutes_to_refuel(row, loads)


def refuel(play: Play, wanted: int | None = None) -> None:
    """Take on a number of loads, or by default as many as the tank and the purse allow."""
    play.advance_story(_REFUEL_NEEDS)
    source, loads, cost, minutes = _plan_refuelling(play.public, play.tables, wanted)
    on_credit = loads <= _loads_on_credit(play.public)
    if not (wanted or on_credit or purse.can_afford(play.public, cost)):
        raise NotNow(
            f"A load of fuel costs {play.settings.money(cost)}, and the crew has "
            f"{play.settings.money(play.public.purse)}. "
            "A GM can buy it on credit, by giving the number of `loads`."
        )
    purse.spend(play, cost, f"Fuel, {count_of(loads, 'load')}", on_credit=on_credit)
    play.ship.add_fuel(loads)
    verb = {FuelSource.PORT: "buys", FuelSource.WATER: "refines", FuelSource.GAS_GIANT: "skims"}[source]
    price = f" for {bold(play.settings.money(cost))}" if cost else ""
    play.report(f"The crew {verb} {count_of(loads, 'load')} of fuel{price}, which takes {duration(minutes)}.")
    time_passing.advance(play, minutes)


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the button to refuel. An empty tank highlights it, unless a route to a destination will refuel anyway."""
    if _REFUEL_NEEDS.are_met(public):
        source, loads, cost, minutes = _plan_refuelling(public, tables, None)
        if purse.can_afford(public, cost) or loads <= _loads_on_credit(public):
            price = purse.cost_text(public, cost) if cost else duration(minutes)
            terms = count_of(loads, "load"), price
            emphasis = Emphasis.PLAIN if public.ship.fuel or public.destination else Emphasis.HIGHLIGHT
            yield Button(
                "refuel", _LABELS[source], refuel, emphasis, urgency=Urgency.REPAIR, minutes=minutes, terms=terms
            )
