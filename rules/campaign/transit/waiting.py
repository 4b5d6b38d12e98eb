"""Let game time pass where the party is, by `/wait` or by resting."""

from collections.abc import Iterator
from functools import partial

from rules.campaign import Button, Emphasis, Play, PublicState, Urgency, book
from rules.campaign.checks import Needs
from rules.campaign.crew.duty import party_members
from rules.campaign.crew.state import Health
from rules.campaign.party import supplies, time_passing
from rules.campaign.party.checks import require_no_trip
from rules.campaign.scenes import time_triggers
from rules.campaign.ship.state import InJump
from rules.campaign.stars import GetStarMap
from rules.campaign.worlds.locations import is_with_ship
from rules.core import DAY, Note, NotNow, Refusal, Tables, Voice, duration

_WAITING = Needs(require_no_trip, clock=True)


def wait(play: Play, minutes: int) -> None:
    """Let game time pass, until hunger or a scene needs someone's attention."""
    play.advance_story(_WAITING)
    if minutes < 1:
        raise Refusal("Wait at least a minute, like `/wait hours:0.5`.")
    if isinstance(jump := play.ship.berth, InJump) and minutes > (left := jump.minutes_left):
        raise NotNow(f"The jump has only {duration(left)} to go. Use `/jump arrive` to wait until it ends.")
    end = play.public.clock + minutes
    for job in play.public.jobs:
        if job.due is not None and 0 <= (left := job.due - play.public.clock) < 2 * minutes:
            play.decide(f"Wait {duration(minutes)}, when {job.terms.title} has {duration(left)} left")
    first_note = len(play.notes)
    play.party.sighting = None
    waited = 0  # counted apart from the clock, since a scene may take time of its own
    has_timed_event = time_triggers.fire_due(play)
    while play.public.clock < end and not (has_timed_event or play.has_wounded or play.public.is_waiting):
        limits = (end - play.public.clock, time_triggers.minutes_to_next_due(play), supplies.minutes_to_hunger(play))
        clock_before = play.public.clock
        time_passing.advance(play, min(filter(None, limits)))
        waited += play.public.clock - clock_before
        has_timed_event = time_triggers.fire_due(play)
    play.notes.insert(first_note, Note(Voice.EVENT, f"The party waits {duration(waited)}."))
    play.report(f"It is now {play.public.time}.")


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield a button to rest at the ship for long enough that the wounded heal by one level."""
    is_wounded = any(member.health is not Health.FIT for member in party_members(public))
    is_at_ship = is_with_ship(public) and not isinstance(public.ship.berth, InJump)
    if is_wounded and is_at_ship and _WAITING.are_met(public):
        minutes = max(1, book.house_figure(tables, book.Figure.HEALING_DAYS) * DAY)
        terms = (duration(minutes),)
        move = partial(wait, minutes=minutes)
        yield Button(
            "rest", "Rest and heal", move, Emphasis.HIGHLIGHT, urgency=Urgency.REST, minutes=minutes, terms=terms
        )
