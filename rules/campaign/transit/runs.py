"""Many hours in one move, told as a digest: `/transit run`, and `/transit auto` on a timer."""

from dataclasses import dataclass, replace
from itertools import groupby

from rules.campaign import Play
from rules.campaign.party.checks import require_trip
from rules.campaign.scenes import cues, firing
from rules.campaign.transit import hour, pace
from rules.campaign.transit.state import Auto
from rules.campaign.transit.terrain_sources import terrain_source
from rules.core import DAY, Note, Refusal, Voice, counted, duration, read_duration, strong

DEFAULT_HOURS = 24
_LONGEST_EVERY = 30 * DAY


@dataclass(frozen=True, slots=True)
class _Played:
    number: int
    sky: str
    terrain: str
    events: list[Note]


def run(play: Play, hours: int = DEFAULT_HOURS) -> None:
    """Play on until something needs a person."""
    if not hour.begin(play):
        return
    trip, first_note = require_trip(play.public), len(play.notes)
    played: list[_Played] = []
    reason = None
    while len(played) < hours and not (reason or trip.ending or play.public.is_waiting or firing.has_fired(play)):
        start = len(play.notes)
        hour.play_hour(play)
        cues.new_day(play)
        played.append(_summary(play, trip.hour, play.notes[start:]))
        reason = _reason_to_stop(play)
    if len(played) > 1:
        _digest(play, first_note, played)
    if reason and not trip.ending and len(played) < hours:
        play.report(f"The run stops here: {reason}.")


def _reason_to_stop(play: Play) -> str | None:
    trip = play.party.last_trip
    if play.public.at_fuel_floor:
        return f"fuel is at or under the {play.public.orders.fuel_floor}% floor, which `/orders fuel_floor:` changes"
    if play.has_wounds:
        return "someone is wounded"
    had, has = play.before.public.party.supplies, play.party.supplies
    if had and has and has.days < min(had.days, 2):
        return "supplies are running out"
    if trip and trip.hour_damage:
        return f"the {play.vehicle.name} has taken damage"
    return "that is all the hours that today's pace allows" if pace.reopens(play.public, play.actor, play.now) else None


def _summary(play: Play, number: int, notes: list[Note]) -> _Played:
    sky, terrain = play.party.conditions[1].headline, terrain_source(play.public).name(play.public)
    return _Played(number, sky, terrain, [replace(n) for n in notes if n.voice in (Voice.EVENT, Voice.STORY)])


def _digest(play: Play, first_note: int, played: list[_Played]) -> None:
    """Keep every hour's own notes for the full log, and put a line an event in their place."""
    play.notes[first_note:] = [note for note in play.notes[first_note:] if note.voice is not Voice.STORY]
    for note in play.notes[first_note:]:
        note.text, note.voice = strong(note.text) if note.voice is Voice.TITLE else note.text, Voice.DETAIL
    play.title(f"Hours {played[0].number} to {played[-1].number}")
    for _, group in groupby(played, lambda each: each.number if each.events else None):
        hours = list(group)
        span = f"Hour {hours[0].number}" if len(hours) == 1 else f"Hours {hours[0].number}–{hours[-1].number}"
        skies, terrains = dict.fromkeys(h.sky for h in hours), list(dict.fromkeys(h.terrain for h in hours))
        play.report(f"{strong(span)} · {', '.join(skies)} · {', '.join(terrains[:3])}")
        play.notes += hours[0].events


def set_auto(play: Play, every: str, hours: int) -> None:
    """Have the trip advance by itself, or stop it doing so."""
    play.require_advance()
    if every.strip().lower() in ("off", "stop", "never", "none", "0"):
        play.public.auto = None
        play.report("The transit no longer advances by itself.")
        return
    require_trip(play.public)
    minutes = read_duration(every)
    if not 1 <= minutes <= _LONGEST_EVERY:
        raise Refusal("Pick between a minute and 30 days, like `every:8h`. `every:off` stops it.")
    play.public.auto = Auto(minutes, hours, play.actor.is_gm)
    play.report(
        f"The transit now advances {counted(hours, 'hour')} by itself every {duration(minutes)}, and pauses for any "
        "choice. `/transit auto every:off` stops it."
    )


def auto(play: Play) -> None:
    """Make the step that the timer is due for."""
    assert play.public.auto
    run(play, play.public.auto.hours)
    if play.public.auto and play.public.at_fuel_floor:
        play.public.auto = None
        play.report("With fuel at or under the floor, the transit stops advancing by itself.")
