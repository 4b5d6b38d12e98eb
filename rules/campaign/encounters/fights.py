"""Fights with dangerous creatures. The GM gives the result at the time, or amends a capture afterward."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import ChoiceType, Emphasis, FormField, GmButton, Play, State, short_hash
from rules.campaign.crew import health
from rules.campaign.encounters import finds, quick_fights
from rules.campaign.encounters.state import Capture, Fight
from rules.campaign.party import time_passing
from rules.campaign.setup.state import Fights
from rules.core import HOUR, Refusal, join_words, volume
from rules.core.quantities import NUMBER
from rules.systems.starflight.finds import obstacle
from rules.systems.starflight.vehicle import MAX_HIT_POINTS, Lot


def attack(play: Play, herd: Lot) -> None:
    """Have dangerous creatures attack the party. The GM decides the result, unless one roll can (`fights:quick`)."""
    quick_fights.announce_attack(play, herd)
    cannot_roll = play.party.at is None or health.is_all_down(play.public)
    if play.settings.fights is not Fights.QUICK or cannot_roll:
        play.ask(Fight(herd, waits=play.settings.fights is Fights.GM))
    elif play.party.ride:
        stunned = quick_fights.fight(play, herd)
        finds.report_partial_fit(play, herd.part(stunned))
        finds.capture(play, herd, stunned)
    else:
        quick_fights.flee(play, herd)


def _result_form(stunned: int, *, has_vehicle: bool) -> tuple[FormField, ...]:
    fields = (
        FormField("Stunned and captured", str(stunned)),
        FormField("Killed", "0", "Carcasses are kept only with refrigeration"),
    )
    return (*fields, FormField("Damage to the vehicle", "0")) if has_vehicle else fields


def _apply_result(play: Play, *answers: str, herd: Lot, already_loaded: int = 0) -> None:
    """Apply the GM's answers to `_result_form`. `already_loaded` counts the creatures of a capture being amended."""
    stunned = NUMBER.read_whole(answers[0], "The number stunned", 0, herd.units)
    killed = NUMBER.read_whole(answers[1], "The number killed", 0, herd.units)
    damage = NUMBER.read_whole(answers[2], "Damage", 0, MAX_HIT_POINTS) if answers[2:] else 0
    carcasses = killed if play.party.ride and play.vehicle.refrigeration else 0
    if stunned + killed > herd.units:
        raise Refusal(f"There were only {herd.units}, so stunned and killed cannot add up to {stunned + killed}.")
    if stunned > already_loaded and (reason := obstacle(play.party.ride, herd.kind, 0)):  # Space is checked below.
        raise Refusal(f"None can be captured, because {reason}.")
    if (stunned + carcasses - already_loaded) * herd.unit_tenths > play.vehicle.free_tenths:
        raise Refusal(f"That many will not fit: the hold has {volume(play.vehicle.free_tenths)} free.")
    minutes = finds.load(play, herd.part(stunned - already_loaded))
    minutes += finds.load(play, Lot(herd.kind, herd.name, carcasses, herd.unit_tenths, dead=True))
    time_passing.delay(play, minutes)
    play.vehicle.hurt(damage)
    results = [f"{stunned or 'none'} captured"]
    if killed:
        results.append(f"{killed} killed")
    if damage:
        results.append(f"{damage:,} damage to the {play.vehicle.name}")
    play.report(f"The GM rules on the fight with the {herd.noun}: {join_words(results)}.")
    if killed > carcasses:
        reason = f"the {play.vehicle.name} has no refrigeration" if play.party.ride else "walkers cannot carry them"
        play.report(f"The carcasses are left behind, because {reason}.")


def _amend(play: Play, *answers: str, capture: Capture) -> None:
    play.secret.captures.remove(capture)
    _apply_result(play, *answers, herd=capture.lot, already_loaded=capture.loaded)


def amend_buttons(state: State) -> Iterator[GmButton]:
    """Yield a button to amend each recent capture whose creatures are still in the vehicle's hold."""
    units_held = {lot.name: lot.units for lot in state.public.party.vehicle.cargo if not lot.dead}
    # One move can make several captures. Those that are alike in every way share a button.
    by_key = {f"amend{short_hash(repr(capture))}": capture for capture in reversed(state.secret.captures)}
    for key, capture in by_key.items():
        if units_held.get(capture.lot.name, 0) >= capture.loaded:
            occasion = f"hour {capture.hour}" if capture.hour else "the capture"
            label = f"Amend {occasion}: {capture.lot.name}"
            form = _result_form(capture.loaded, has_vehicle=True)
            yield GmButton(key, label, partial(_amend, capture=capture), form=form)


def _drive_off(play: Play, herd: Lot) -> None:
    play.report(f"The party drives off the {herd.noun}, and comes to no harm.")


def _gm_buttons(state: State, fight: Fight) -> Iterator[GmButton]:
    herd = fight.lot
    can_capture = not obstacle(state.public.party.ride, herd.kind, herd.tenths)
    if can_capture:
        capture_all = partial(finds.take_amount, lot=herd, skip_fight=True)
        yield GmButton("stands", "Captured without harm", capture_all, Emphasis.HIGHLIGHT)
    form = _result_form(herd.units if can_capture else 0, has_vehicle=state.public.party.ride is not None)
    yield GmButton("rule", "Rule on the fight", partial(_apply_result, herd=herd), form=form)
    yield GmButton("off", "Driven off", partial(_drive_off, herd=herd))


def _apply_default(play: Play, fight: Fight) -> None:
    time_passing.delay(play, HOUR)


FIGHT = ChoiceType(Fight, gm_buttons=_gm_buttons, apply_default=_apply_default)
