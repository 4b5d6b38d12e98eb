"""What the GM can do for a ship that the crew cannot get going: repair it, send it fuel, or leave the party behind."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import Emphasis, GmButton, Play, PublicState, State
from rules.campaign.book import FuelSource
from rules.campaign.crew.duty import crew_aboard, party_members
from rules.campaign.party import vehicles
from rules.campaign.party.checks import NEEDS_NO_TRIP
from rules.campaign.ship import fuel, repairs
from rules.campaign.ship.state import InJump, fault_name
from rules.campaign.worlds.locations import is_in_orbit
from rules.core import join_words
from rules.systems.traveller.book import Component


def _needs_fuel(public: PublicState) -> bool:
    """Return whether the ship has too little fuel to go anywhere, and no free source of more."""
    ship = public.ship
    if not (ship.fuel_tank and public.world) or isinstance(ship.berth, InJump):
        return False
    if ship.fuel and not (ship.is_out_of_range and ship.loads_burned):
        return False
    return set(fuel.sources_in_reach(public)) <= {FuelSource.PORT}


def agenda(state: State) -> Iterator[str]:
    """Yield lines for the GM's screen, on why the ship cannot go on and how the GM can help."""
    ship = state.public.ship
    if faults := repairs.crippling_faults(ship):
        damage = ", ".join(map(fault_name, faults))
        condition = "a wreck" if Component.EXPLODE in faults else f"crippled by its damage ({damage})"
        yield f"The ship is {condition}. If the crew cannot repair it, you can, for free."
    if _needs_fuel(state.public):
        yield f"The ship has {'too little' if ship.fuel else 'no'} fuel. You can send some, if the crew cannot buy it."
    if state.public.is_marooned:
        yield "To get the ship going, you can move it with `/world go`, or add a nearer world or a starport to the map."


def _send_fuel(play: Play) -> None:
    play.ship.add_fuel(play.ship.fuel_tank)
    play.report("A passing ship stops to help, and fills the crew's fuel tank.")


def _leave_party_behind(play: Play) -> None:
    """Leave the party's members on this world. Those who stayed aboard become the party."""
    play.advance_story(NEEDS_NO_TRIP)
    left_behind = party_members(play.public)
    play.report(f"{join_words(left_behind)} will wait on {play.world.name} until the ship lands there again.")
    if play.party.ride:
        vehicles.park(play)
    for member in play.crew.members:
        if member in left_behind:
            member.left_on = play.world.id
        member.aboard = False
    play.party.set_down(None)


def collect_crew_left_behind(play: Play) -> None:
    """Have members who were left behind on a world rejoin the crew when the ship lands there."""
    for member in play.crew.members:
        if member.left_on is not None and play.ship.at and member.left_on == play.world.id:
            member.left_on = None
            play.report(f"{member} rejoins the crew.")


def gm_buttons(state: State) -> Iterator[GmButton]:
    """Yield the buttons to repair the ship, to send it fuel, and to let it leave without the party."""
    public = state.public
    for fault, hits in public.ship.faults.items():
        menu = "" if fault in repairs.crippling_faults(public.ship) else "Repair the ship for free"
        move = partial(repairs.repair_for_free, fault=fault)
        work = "Rebuild the wreck" if fault is Component.EXPLODE else fault_name(fault)
        yield GmButton(f"free{public.beat}_{fault}{hits}", f"Free repair: {work}", move, menu=menu)
    if _needs_fuel(public):
        yield GmButton(f"tanker{public.beat}", "Send fuel", _send_fuel)
    is_crew_split = is_in_orbit(public) and public.party.at and crew_aboard(public) and party_members(public)
    if is_crew_split and NEEDS_NO_TRIP.are_met(public):
        label = "Let the ship leave without the party"
        yield GmButton(f"leave{public.beat}", label, _leave_party_behind, Emphasis.DANGER)
