"""Play many hours of a trip as one move, called a run, by command or on a timer, under the crew's standing orders."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from rules.campaign import Play, PublicState, State
from rules.campaign.book import Words
from rules.campaign.party.checks import require_trip
from rules.campaign.scenes import firing, time_triggers
from rules.campaign.setup.state import Advance
from rules.campaign.transit import digest, hour
from rules.campaign.transit.state import AutoAdvance, Order
from rules.core import DAY, HOUR, Refusal, bold, count_of, join_words
from rules.core.quantities import HOURS

DEFAULT_HOURS = 24
_LOW_SUPPLY_DAYS = 2
_MAX_AUTO_INTERVAL = 30 * DAY  # in real minutes
_ORDER_VERBS = {Order.TAKE: "Take", Order.LEAVE: "Leave", Order.ASK: "Ask before taking"}


def describe_orders(public: PublicState, word: Words = str) -> str:
    orders = public.orders
    checks = {word("Meteorology"): orders.meteorology, word("Stealth"): orders.stealth}
    made = [name for name, is_made in checks.items() if is_made]
    sentences = [f"Roll {join_words(made)} each hour." if made else f"Skip the {join_words(checks)} checks."]
    finds = {"lifeforms": orders.lifeforms, "minerals": orders.minerals, "curios": orders.curios}
    for order, verb in _ORDER_VERBS.items():
        if kinds := [kind for kind, given in finds.items() if given is order]:
            sentences.append(f"{verb} {join_words(kinds)}.")
    if orders.min_value:
        price = public.settings.money(orders.min_value)
        sentences.append(f"Leave curios worth under {price}, and minerals worth under {price} per m³.")
    if orders.fuel_floor:
        sentences.append(f"Pause when fuel is down to {orders.fuel_floor}%.")
    return f"{bold('Standing orders')}: {' '.join(sentences)}"


def set_orders(play: Play, changes: Mapping[str, Any]) -> None:
    play.require_crew()
    play.public.orders = replace(play.public.orders, **changes)
    play.report(describe_orders(play.public, play.word))


def run(play: Play, hours: int = DEFAULT_HOURS) -> None:
    """Play up to this many hours, stopping early if something needs a person's attention."""
    if not hour.begin(play):
        return
    trip = require_trip(play.public)
    first_note = len(play.notes)
    played: list[digest.PlayedHour] = []
    reason = None
    while len(played) < hours and not (reason or trip.ending or play.public.is_waiting or firing.has_any_fired(play)):
        hour_first_note = len(play.notes)
        began_at = play.public.clock
        camps = trip.camps
        this_hour = hour.play_phases(play)
        has_timed_event = time_triggers.fire_due(play)
        played.append(digest.summarise_hour(play, this_hour, began_at, camps, play.notes[hour_first_note:]))
        reason = _reason_to_stop(play)
        if has_timed_event:
            break
    if len(played) > 1:
        digest.report_days(play, first_note, played, trip.mode)
    if reason and not (trip.ending or play.public.is_waiting) and len(played) < hours:
        play.narrate(f"The trip pauses here, because {reason}.")


def _reason_to_stop(play: Play) -> str | None:
    trip = play.party.last_trip
    if hour.is_at_fuel_floor(play.public):
        return f"fuel is low (the crew's orders set a floor of {play.public.orders.fuel_floor}%)"
    if play.has_wounded:
        return "someone is wounded"
    at_start = play.before.public.party.supplies
    if at_start and play.party.supplies and play.party.supplies.days < min(at_start.days, _LOW_SUPPLY_DAYS):
        return "supplies are running out"
    if trip and trip.hour_damage:
        return f"the {play.vehicle.name} has taken damage"
    if hour.pace_reopens_at(play.public, play.actor, play.now):
        return "the GM's pace allows no more hours of travel today"
    return None


def set_auto(play: Play, every: str, hours: int) -> None:
    """Start or stop the timer that advances the trip by itself."""
    play.require_advance()
    if every.strip().lower() in ("off", "stop", "never", "none", "0"):
        play.public.auto = None
        play.report("The trip no longer advances by itself.")
        return
    require_trip(play.public)
    minutes = round((HOURS.value_of(every) or 0) * HOUR)
    if not 1 <= minutes <= _MAX_AUTO_INTERVAL:
        raise Refusal("Give a real time between a minute and 30 days, like `every:8h`, or use `every:off` to stop.")
    play.public.auto = AutoAdvance(minutes, hours, play.actor.is_gm)
    play.report(
        f"The trip is now on a timer, which plays {count_of(hours, 'hour')} a turn and pauses for any choice. "
        "`/transit auto every:off` stops it."
    )


def run_auto(play: Play) -> None:
    assert play.public.auto
    run(play, play.public.auto.hours)
    if play.public.auto and hour.is_at_fuel_floor(play.public):
        play.public.auto = None
        play.report("With so little fuel, the trip no longer advances by itself.")


def after_undo(state: State, played: State, setup: State) -> None:
    """Stop a player's timer that undo has restored, if only the GM may now advance the clock."""
    public = state.public
    if public.auto and not public.auto.by_gm and public.settings.advance is Advance.GM:
        public.auto = None
