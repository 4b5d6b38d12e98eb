"""Meeting the ice's hazards, and the GM's ruling on a grave one."""

from functools import partial

from rules.campaign.action import Button, ChoiceType, Emphasis
from rules.campaign.choice import Owner
from rules.campaign.crew.state import Skill
from rules.campaign.ice import snow
from rules.campaign.ice.state import Peril
from rules.campaign.play import Play
from rules.campaign.state import State
from rules.core.figures import duration
from rules.core.text import strong
from rules.systems.iceworld import book, hazards
from rules.systems.iceworld.book import Wit
from rules.systems.iceworld.ground import Region
from rules.systems.starflight import book as starflight
from rules.systems.starflight.checks import check
from rules.systems.starflight.terms import Mode
from rules.systems.starflight.trip import Trip

_CHECKS = {
    Wit.PILOTING: (starflight.PILOTING, Skill.VEHICLE_PILOTING),
    Wit.METEOROLOGY: (starflight.METEOROLOGY, Skill.METEOROLOGY),
    Wit.ORIENTATION: (starflight.ORIENTATION, Skill.ORIENTATION),
}


def face_hazard(play: Play, trip: Trip, region: Region) -> None:
    here = snow.underfoot(play.public)
    if here is None or (trip.mode is Mode.FOOT and trip.hour % 2 == 0):
        return
    effect = hazards.roll_hazard(play, here, snow.gait_of(play.public), region)
    if effect is None:
        return
    roll, skill = _CHECKS[effect.check]
    avoided = check(play, roll, skill.label, play.crew.modifier(skill), effect.dc).passed
    telling = hazards.TELLINGS[effect.hazard]
    play.report(telling.avoided if avoided else strong(telling.met))
    if not avoided and effect.grave:
        play.ask(Peril(effect.hazard), Owner.GM, f"rule on the {effect.hazard.words}", "it is only a delay")
    elif not avoided:
        suffer(play, effect.minutes, effect.damage)


def suffer(play: Play, minutes: int, damage: int) -> None:
    ride = play.public.ride
    play.delay(minutes)
    play.harm(damage)
    cost = f", and the {ride.name} takes {strong(f'{damage} damage')}" if ride and damage else ""
    play.report(f"It costs {duration(minutes)}{cost}." if minutes or cost else "The party comes through unharmed.")


def strike(play: Play, peril: Peril) -> None:
    effect = play.look_up(book.HAZARD_EFFECTS, peril.hazard)
    suffer(play, effect.minutes, effect.damage)


def _delay_only(play: Play, peril: Peril) -> None:
    suffer(play, play.look_up(book.HAZARD_EFFECTS, peril.hazard).minutes, 0)


def _wreck(play: Play) -> None:
    suffer(play, 0, play.vehicle.hit_points)


def _rulings(state: State, peril: Peril) -> list[Button]:
    offers = [
        Button("delay", "Only a delay", partial(_delay_only, peril=peril)),
        Button("spare", "A near miss", partial(suffer, minutes=0, damage=0)),
    ]
    if state.public.ride:
        offers.insert(0, Button("strike", "Delay and damage", partial(strike, peril=peril), Emphasis.MAIN))
        offers.append(Button("wreck", "Wreck the vehicle", _wreck, Emphasis.GRAVE))
    return offers


PERIL = ChoiceType(rulings=_rulings, lapse=_delay_only)
