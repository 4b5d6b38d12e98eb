"""The GM's rulings on fights with dangerous species, before a capture or after it."""

from functools import partial

from rules.campaign.action import Button, ChoiceType, Emphasis, FormField
from rules.campaign.encounters import finds
from rules.campaign.encounters.state import Capture, Fight
from rules.campaign.play import Play
from rules.campaign.state import State
from rules.core.figures import read_whole, volume
from rules.core.refusal import Refusal
from rules.core.text import listing
from rules.systems.starflight.vehicle import Lot

_MOST_DAMAGE = 1_000_000


def _fight_blanks(lot: Lot) -> tuple[FormField, ...]:
    return (
        FormField("Stunned and captured", str(lot.units)),
        FormField("Killed", "0", "Carcasses are kept only with refrigeration"),
        FormField("Damage to the vehicle", "0"),
    )


def _fight(play: Play, *answers: str, lot: Lot, met: int, loaded: int = 0) -> None:
    stunned = read_whole(answers[0], "The number stunned", met)
    killed = read_whole(answers[1], "The number killed", met)
    damage, kept = read_whole(answers[2], "Damage", _MOST_DAMAGE), killed * play.vehicle.refrigeration
    if stunned + killed > met:
        raise Refusal(f"There were only {met}, so stunned and killed cannot add up to {stunned + killed}.")
    if (stunned + kept - loaded) * lot.unit_tenths > play.vehicle.free_tenths:
        raise Refusal(f"That many will not fit: the hold has {volume(play.vehicle.free_tenths)} free.")
    play.delay(
        finds.load(play, lot.part(stunned - loaded))
        + finds.load(play, Lot(lot.kind, lot.name, kept, lot.unit_tenths, dead=True))
    )
    play.vehicle.hurt(damage)
    results = [
        f"{stunned} captured",
        *[f"{killed} killed"] * bool(killed),
        *[f"{damage:,} damage taken"] * bool(damage),
    ]
    play.report(f"The GM rules on the fight with the {lot.name}: {listing(results)}.")


def _amend(play: Play, *answers: str, capture: Capture) -> None:
    play.secret.captures.remove(capture)
    _fight(play, *answers, lot=capture.lot, met=capture.met, loaded=capture.lot.units)


def amendments(state: State) -> list[Button]:
    """The latest captures can be amended for as long as their catch is still in the hold."""
    held = {lot.name: lot.units for lot in state.public.vehicle.cargo if not lot.dead}
    return [
        Button(
            f"amend{capture.turn}_{capture.hour}",
            f"Amend hour {capture.hour}: {capture.lot.name}",
            partial(_amend, capture=capture),
            form=_fight_blanks(capture.lot),
        )
        for capture in reversed(state.secret.captures)
        if held.get(capture.lot.name, 0) >= capture.lot.units
    ]


def _fight_rulings(state: State, fight: Fight) -> list[Button]:
    rule = partial(_fight, lot=fight.lot, met=fight.lot.units)
    return [
        Button("stands", "Captured without harm", partial(finds.take_amount, lot=fight.lot), Emphasis.MAIN),
        Button("rule", "Rule on the fight", rule, form=_fight_blanks(fight.lot)),
    ]


FIGHT = ChoiceType(rulings=_fight_rulings)
