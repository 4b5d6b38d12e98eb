"""The three kinds of teleporter, and what happens when one fails badly."""

from functools import partial

from rules.campaign.action import Button, ChoiceType, Emphasis
from rules.campaign.choice import Owner
from rules.campaign.crew.state import Skill
from rules.campaign.party import vehicles
from rules.campaign.play import NotNow, Play
from rules.campaign.state import SHIP, Public, State
from rules.campaign.teleports.state import Disaster
from rules.campaign.transit import trips
from rules.core.figures import duration
from rules.core.refusal import Refusal
from rules.core.text import fold, listing, strong
from rules.systems.starflight import teleport as rules
from rules.systems.starflight.directions import read_place
from rules.systems.starflight.grid import Point
from rules.systems.starflight.teleport import Result, Teleporter
from rules.systems.starflight.terms import Mode
from rules.systems.starflight.vehicle import WALKING_KPH


def way_home(public: Public) -> Teleporter | None:
    """The teleporter, if any, that could take the party back to the ship."""
    if public.with_ship or public.party.at is None:
        return None
    if public.vehicle.teleporter and (public.ride or vehicles.can_board(public)):
        return Teleporter.PLANETARY
    return Teleporter.PERSONAL if public.party.batteries else None


def teleport(play: Play, kind: Teleporter | None = None, to: str | None = None) -> None:
    play.require_advance()
    play.move_on()
    play.require_standing()
    if not (play.public.ship_at or play.public.in_orbit):
        raise NotNow("A teleporter reaches no further than orbit, and the ship is not at a world.")
    homeward = to is None or fold(to) in (SHIP, f"the {SHIP}")
    goal = play.public.ship_at if to is None or homeward else read_place(to, trips.places(play))
    if goal == play.party.at:
        raise Refusal(f"The party is already {'at the ship' if homeward else 'there'}. Give somewhere else with `to:`.")
    kind = kind or _best(play, goal)
    _check_limits(play, kind, goal)
    trips.reveal_sites(play, to or "", goal)
    play.party.batteries -= kind is Teleporter.PERSONAL
    match rules.attempt(play, play.crew.modifier(Skill.QUANTUM_MECHANICS)):
        case Result.ARRIVED:
            play.title("Teleported")
            _arrive(play, kind, goal)
        case Result.FIZZLED:
            play.title("The teleport fails")
            _fizzle(play)
        case Result.DISASTER:
            play.title("Teleporter malfunction")
            play.report("A critical failure. The field collapses with the party inside it.")
            play.ask(Disaster(kind, goal), Owner.GM, "rule on the teleport disaster")


def _cities(play: Play) -> dict[Point, str]:
    return {site.at: site.name for site in play.world.sites if site.city}


def _best(play: Play, goal: Point | None) -> Teleporter:
    if play.party.at in _cities(play) and goal in _cities(play) and goal != play.public.ship_at:
        return Teleporter.BOOTH
    if goal == play.public.ship_at:
        return way_home(play.public) or Teleporter.PLANETARY
    return Teleporter.PERSONAL if play.party.batteries else Teleporter.PLANETARY


def _check_limits(play: Play, kind: Teleporter, goal: Point | None) -> None:
    if kind is Teleporter.PLANETARY and goal != play.public.ship_at:
        raise Refusal(
            "A planetary teleporter only brings the vehicle home. Anywhere else takes a personal one or a booth."
        )
    if kind is Teleporter.PLANETARY and way_home(play.public) is not Teleporter.PLANETARY:
        raise NotNow("A planetary teleporter is fitted to a vehicle, and the party is not with one that has it.")
    if kind is Teleporter.PERSONAL and not play.party.batteries:
        raise Refusal("A personal teleporter needs a fresh large battery. A GM issues them with `/gm set batteries:`.")
    if kind is Teleporter.BOOTH and not (play.party.at in _cities(play) and goal in _cities(play)):
        cities = f"Here that is {listing(_cities(play).values())}" if _cities(play) else "None is charted here"
        raise Refusal(f"Booths only link large cities. {cities}; a GM marks them with `/world site city:true`.")


def _arrive(play: Play, kind: Teleporter, goal: Point | None) -> None:
    if kind is Teleporter.PLANETARY:
        play.party.parked = None
    elif play.public.ride:
        vehicles.park(play)
    play.party.set_down(goal)
    vehicles.reunite(play)
    who = f"The {play.vehicle.name} and its crew" if kind is Teleporter.PLANETARY else "The party's members"
    play.report(f"{who} blink out, and reappear {f'at {play.public.name_of(goal)}' if goal else 'aboard the ship'}.")


def _fizzle(play: Play) -> None:
    play.public.clock += rules.RETRY_MINUTES
    play.report(f"The field will not hold. Nothing is harmed, and resetting takes {duration(rules.RETRY_MINUTES)}.")


def _strike(play: Play, disaster: Disaster) -> None:
    if disaster.teleporter is Teleporter.PLANETARY:
        play.vehicle.kind = Mode.FOOT
        play.vehicle.top_speed = WALKING_KPH
        play.vehicle.cargo = []
        play.party.parked = None
        play.whisper("The party now has no vehicle. `/vehicle set kind:land` gives it another.")
        play.report(f"The {play.vehicle.name} and everything in its hold are {strong('destroyed')}.")
    else:
        play.report(f"Everything that the party was carrying is {strong('destroyed')}.")
    play.public.clock += rules.RETRY_MINUTES
    damage = strong(f"{rules.lethal_damage(play)} damage")
    play.report(f"Each traveller takes {damage}, lethal and past any armor. A Fortitude save halves it.")


def _rulings(state: State, disaster: Disaster) -> list[Button]:
    return [
        Button("fizzle", "Only a failure", _fizzle, Emphasis.MAIN),
        Button("arrive", "They get through", partial(_arrive, kind=disaster.teleporter, goal=disaster.to)),
        Button("strike", "Disaster, by the book", partial(_strike, disaster=disaster), Emphasis.GRAVE),
    ]


DISASTER = ChoiceType(rulings=_rulings)
