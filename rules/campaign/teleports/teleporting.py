"""Teleporting, by the Starflight rules.

A planetary teleporter is fitted to the vehicle, and only brings the vehicle back to the ship. A personal teleporter
takes the party anywhere on foot, for one battery. Booths link a world's cities. A `goal` of None is the ship in orbit.
"""

from collections.abc import Iterator
from functools import partial

from rules.campaign import SHIP, Button, ChoiceType, Emphasis, GmButton, Needs, Play, PublicState, State, book
from rules.campaign.crew.duty import skill_score, who_rolls, whose_skill
from rules.campaign.party import time_passing, vehicles
from rules.campaign.party.checks import require_no_trip, require_travellers
from rules.campaign.planets import coasts, rings
from rules.campaign.stars import GetStarMap
from rules.campaign.teleports.state import TeleportDisaster
from rules.campaign.worlds import discovery
from rules.campaign.worlds.locations import describe_point, is_at_vehicle, is_in_orbit, is_with_ship
from rules.core import NotNow, Refusal, Tables, bold, duration, fold_name, join_words, percent
from rules.systems.starflight.directions import read_place
from rules.systems.starflight.grid import Point
from rules.systems.starflight.skills import QUANTUM_MECHANICS
from rules.systems.starflight.teleport import RETRY_MINUTES, Result, Teleporter, attempt, chances, lethal_damage
from rules.systems.starflight.terms import Mode
from rules.systems.starflight.vehicle import WALKING_KPH


def _require_near_world(public: PublicState) -> None:
    if not (public.ship.at or is_in_orbit(public)):
        raise NotNow("A teleporter reaches no further than orbit, and the ship is not at a world.")


_TELEPORT_NEEDS = Needs(require_no_trip, _require_near_world, clock=True)


def teleporter_to_ship(public: PublicState) -> Teleporter | None:
    """Return the kind of teleporter that could take the party back to the ship, if there is one."""
    if is_with_ship(public) or public.party.at is None:
        return None
    if public.party.vehicle.teleporter and (public.party.ride or is_at_vehicle(public)):
        return Teleporter.PLANETARY
    return Teleporter.PERSONAL if public.party.batteries else None


def teleport(play: Play, kind: Teleporter | None = None, to: str | None = None) -> None:
    """Roll for a teleport, by default to the ship. If no `kind` is given, pick a teleporter that can get there."""
    play.advance_story(_TELEPORT_NEEDS)
    is_to_ship = to is None or fold_name(to) in (SHIP, f"the {SHIP}")
    goal = play.ship.at if to is None or is_to_ship else read_place(to, discovery.places_for_actor(play))
    if goal == play.party.at:
        where = "at the ship" if is_to_ship else "there"
        raise Refusal(f"The party is already {where}. To teleport somewhere else, name the place in `to`.")
    if not is_to_ship:
        require_travellers(play.public)
    if goal and not coasts.is_on_land(play.public, goal):
        raise Refusal(f"{goal} is at sea. The nearest shore is at {coasts.nearest_land(play.public, goal)}.")
    if site := rings.site_barring(play.public, goal):
        raise Refusal(f"Nobody can teleport to anywhere {rings.describe_bar(site)}.")
    kind = kind or _choose_teleporter(play, goal)
    _require_usable(play, kind, goal)
    discovery.reveal_named_sites(play, to or "", goal)
    if kind is Teleporter.PERSONAL:
        play.party.batteries -= 1
    match attempt(play, skill_score(play, QUANTUM_MECHANICS)):
        case Result.ARRIVED:
            play.title("Teleported")
            _arrive(play, kind, goal)
        case Result.FIZZLED:
            play.title("The teleport fails")
            _fail_harmlessly(play)
        case Result.DISASTER:
            play.title("Teleporter malfunction")
            play.report("The teleport goes badly wrong, and the field collapses with the party inside it.")
            play.small_print("A check has to beat its DC, and failing this one on a roll under 10 is a disaster")
            play.ask(TeleportDisaster(kind, goal))


def _cities(play: Play) -> dict[Point, str]:
    return {site.at: site.name for site in play.world.sites if site.city}


def _choose_teleporter(play: Play, goal: Point | None) -> Teleporter:
    if play.party.at in _cities(play) and goal in _cities(play) and goal != play.ship.at:
        return Teleporter.BOOTH
    if goal == play.ship.at:
        return teleporter_to_ship(play.public) or Teleporter.PLANETARY
    return Teleporter.PERSONAL if play.party.batteries else Teleporter.PLANETARY


def _require_usable(play: Play, kind: Teleporter, goal: Point | None) -> None:
    if kind is Teleporter.PLANETARY and goal != play.ship.at:
        raise Refusal(
            "The vehicle's teleporter only goes back to the ship. Anywhere else needs a personal one or a booth."
        )
    if kind is Teleporter.PLANETARY and teleporter_to_ship(play.public) is not Teleporter.PLANETARY:
        raise NotNow("The party has no vehicle with a teleporter here. A GM fits one with `/vehicle set teleporter:`.")
    if kind is Teleporter.PERSONAL and not play.party.batteries:
        raise Refusal("A personal teleporter needs a fresh large battery. A GM issues them with `/gm set batteries:`.")
    if kind is Teleporter.BOOTH and not (play.party.at in _cities(play) and goal in _cities(play)):
        cities = join_words(_cities(play).values()) if _cities(play) else "none"
        raise Refusal(
            f"Booths only link cities, and this world has {cities}. A GM adds one with `/world site city:true`."
        )


def _arrive(play: Play, kind: Teleporter, goal: Point | None) -> None:
    if kind is Teleporter.PLANETARY:
        play.party.parked = None
    elif play.party.ride:
        vehicles.park(play)
    play.party.set_down(goal)
    vehicles.unload_from_ship(play)
    who = f"The {play.vehicle.name} and its crew" if kind is Teleporter.PLANETARY else "The travellers"
    where = f"at {describe_point(play.public, goal)}" if goal else "aboard the ship"
    play.report(f"{who} blink out, and reappear {where}.")


def _fail_harmlessly(play: Play) -> None:
    time_passing.advance(play, RETRY_MINUTES)
    play.report(
        f"The field does not hold. Nobody is harmed, but resetting the teleporter takes {duration(RETRY_MINUTES)}."
    )


def _apply_disaster(play: Play, disaster: TeleportDisaster) -> None:
    if disaster.teleporter is Teleporter.PLANETARY:
        play.vehicle.kind = Mode.FOOT
        play.vehicle.top_speed = WALKING_KPH
        play.vehicle.cargo = []
        play.party.parked = None
        play.whisper("The party now has no vehicle. `/vehicle set kind:land` gives it another.")
        play.report(f"The {play.vehicle.name} and everything in its hold are {bold('destroyed')}.")
    else:
        play.party.packs = []
        play.report(f"Everything that the party was carrying is {bold('destroyed')}.")
    time_passing.advance(play, RETRY_MINUTES)
    damage = bold(f"{lethal_damage(play)} damage")
    play.report(f"Each traveller takes {damage}, which is lethal and ignores armour. A Fortitude save halves it.")


def _gm_buttons(state: State, disaster: TeleportDisaster) -> Iterator[GmButton]:
    yield GmButton("fizzle", "It fails, and nobody is hurt", _fail_harmlessly, Emphasis.HIGHLIGHT)
    yield GmButton("arrive", "They get through", partial(_arrive, kind=disaster.teleporter, goal=disaster.to))
    yield GmButton("strike", "Disaster, by the book", partial(_apply_disaster, disaster=disaster), Emphasis.DANGER)


DISASTER = ChoiceType(
    TeleportDisaster, gm_buttons=_gm_buttons, apply_default=lambda play, disaster: _fail_harmlessly(play)
)


def teleport_chances(public: PublicState, tables: Tables) -> tuple[float, float]:
    """Return the chance that a teleport works, and the chance that it is a disaster."""
    return chances(book.score(who_rolls(public, QUANTUM_MECHANICS), tables, QUANTUM_MECHANICS).total)


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the button to teleport back to the ship."""
    if (
        teleporter_to_ship(public)
        and _TELEPORT_NEEDS.are_met(public)
        and not rings.site_barring(public, public.ship.at)
    ):
        works, disaster = teleport_chances(public, tables)
        risk = f"{percent(disaster)} risk of disaster" if disaster else ""
        terms = whose_skill(public, tables, QUANTUM_MECHANICS), f"{percent(works)} chance", risk
        yield Button("teleport", "Teleport to the ship", teleport, terms=terms)
