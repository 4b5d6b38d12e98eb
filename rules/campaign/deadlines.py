"""Working out whom each open choice waits for, when to remind them, and when its deadline falls.

Times here are real-world Unix seconds, not game time. A choice's owners are the users who can answer it.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field

from rules.campaign import Choice, Owner, PublicState
from rules.campaign.buttons import member_who_must_answer, needs_no_gm
from rules.campaign.setup.state import MAX_DEADLINE_HOURS
from rules.campaign.turns.state import Suggestion
from rules.core import Instant, Name, Snowflake, option

_HOUR = 3600
_WAKING_SECONDS_TO_ANSWER = 4 * _HOUR  # the time awake that each owner gets between reminder and deadline
_QUARTER_HOUR = 15 * 60  # every zone's offset, and every change to it, is a multiple of this


@dataclass(frozen=True, slots=True)
class Availability:
    """When a user can be reached. A user with no time zone has no quiet hours."""

    zone: str | None = None
    quiet_from: int = option(22, "The hour at which your night starts.", low=0, high=23)
    quiet_until: int = option(8, "The hour at which it ends.", low=0, high=23)
    away: bool = False

    def awake(self, instant: int) -> bool:
        """Return whether a moment is outside the user's quiet hours."""
        if self.zone is None:
            return True
        hour = datetime.fromtimestamp(instant, UTC).astimezone(ZoneInfo(self.zone)).hour
        return (hour - self.quiet_from) % 24 >= (self.quiet_until - self.quiet_from) % 24

    def next_awake(self, instant: int) -> int:
        """Return `instant` if the user is awake then, or else the end of those quiet hours."""
        while not self.awake(instant):
            instant += _QUARTER_HOUR - instant % _QUARTER_HOUR
        return instant

    def add_waking_seconds(self, instant: int, seconds: int) -> int:
        """Return the moment by which the user has been awake for so many seconds since `instant`."""
        while seconds > 0:
            instant = self.next_awake(instant)
            stretch = min(seconds, _QUARTER_HOUR - instant % _QUARTER_HOUR)
            instant = instant + stretch
            seconds = seconds - stretch
        return instant


AvailabilityByUser = Mapping[int, Availability]


@dataclass(slots=True)
class Wait:
    """The timers of one open choice. They are kept outside the state, so a choice restored by undo gets new ones."""

    choice_id: Name
    owners: list[Snowflake]
    opened: Instant
    reminded: list[Snowflake]
    reminders: dict[Snowflake, Instant]  # when each owner is still to be reminded
    deadline: Instant | None
    hours: Annotated[float, Field(ge=0, le=MAX_DEADLINE_HOURS)]  # the campaign's deadline setting when last timed
    patient: bool = False  # wait until the deadline even if the owners are away, as after an undo
    overdue: bool = False  # the deadline has passed, and the choice has no default to apply

    @property
    def due(self) -> list[int]:
        """The times of the unsent reminders, and of the deadline unless it has already been handled."""
        return [*self.reminders.values(), *([self.deadline] if self.deadline and not self.overdue else [])]


def owners(public: PublicState, choice: Choice, gms: Sequence[int], availability: AvailabilityByUser) -> list[int]:
    """Return the ids of the users who can answer a choice."""
    if choice.owner is Owner.GM:
        players = public.crew.players if needs_no_gm(public, choice) else []
        return players if any(not availability[player].away for player in players) else list(gms)
    if isinstance(choice.subject, Suggestion):
        return list(choice.subject.asked)
    holder = member_who_must_answer(public, choice)
    return [holder.player] if holder and holder.player else public.crew.players or list(gms)


def all_away(owner_ids: Sequence[int], availability: AvailabilityByUser) -> bool:
    return bool(owner_ids) and all(availability[owner].away for owner in owner_ids)


def need_not_wait(choice: Choice, owner_ids: Sequence[int], availability: AvailabilityByUser) -> bool:
    """Return whether all of a choice's owners are away, or the answers so far settle it without those who are."""
    not_away = [owner for owner in owner_ids if not availability[owner].away]
    return all_away(owner_ids, availability) or (not choice.is_left_to_gm and choice.subject.is_decided_among(not_away))


def _with_timers(wait: Wait, availability: AvailabilityByUser, now: int) -> Wait:
    """Set the reminders and the deadline from the owners' current quiet hours. A deadline never moves earlier."""
    hours = wait.hours
    half_seconds = round(hours * _HOUR / 2)
    not_away = [owner for owner in wait.owners if not availability[owner].away]
    if not hours or wait.overdue:
        return replace(wait, reminders={}, deadline=wait.deadline if hours else None)
    remind_at = {owner: availability[owner].next_awake(wait.opened + half_seconds) for owner in not_away}
    answer_by = [
        availability[owner].add_waking_seconds(at, min(half_seconds, _WAKING_SECONDS_TO_ANSWER))
        for owner, at in remind_at.items()
    ]
    deadline = max([wait.opened + 2 * half_seconds, wait.deadline or 0, *answer_by])
    unsent = {
        owner: availability[owner].next_awake(max(at, now))
        for owner, at in remind_at.items()
        if owner not in wait.reminded
    }
    return replace(wait, reminders={owner: at for owner, at in unsent.items() if at < deadline}, deadline=deadline)


def _retime(wait: Wait, hours: float, availability: AvailabilityByUser, now: int) -> Wait:
    """Apply the campaign's deadline setting, `hours`, to a wait that may have begun under a different setting.

    A longer setting counts from when the choice opened. A shorter one counts from now, unless that would end later.
    """
    if not hours or 0 < wait.hours <= hours:
        return _with_timers(replace(wait, hours=hours), availability, now)
    unchanged = _with_timers(wait, availability, now)
    restarted = _with_timers(
        replace(wait, opened=now, reminded=[], deadline=None, hours=hours, overdue=False), availability, now
    )
    assert restarted.deadline is not None
    return unchanged if unchanged.deadline and unchanged.deadline <= restarted.deadline else restarted


def _starts_again(wait: Wait, choice: Choice, owner_ids: list[int]) -> bool:
    """Return whether a choice now has entirely different owners, or has gained a default since it fell overdue."""
    has_new_owners = owner_ids != wait.owners and set(owner_ids).isdisjoint(wait.owners)
    return has_new_owners or (wait.overdue and bool(choice.default))


def update_waits(
    waits: Sequence[Wait],
    public: PublicState,
    gms: Sequence[int],
    availability: AvailabilityByUser,
    now: int,
    ignore_away: bool = False,  # a new wait runs to its deadline even if its owners are away
) -> list[Wait]:
    """Return an up-to-date wait for each open choice, keeping the timers of those that were already open."""
    if public.pause_reason is not None:
        return []
    old_waits = {wait.choice_id: wait for wait in waits}
    updated = []
    for choice in public.choices:
        owner_ids = owners(public, choice, gms, availability)
        hours = public.settings.turns if isinstance(choice.subject, Suggestion) else public.settings.deadline
        wait = old_waits.get(choice.id)
        if wait is None or _starts_again(wait, choice, owner_ids):
            wait = Wait(choice.id, owner_ids, now, [], {}, None, hours, ignore_away)
        wait = _retime(replace(wait, owners=owner_ids), hours, availability, now)
        for owner in choice.answered_by:
            wait.reminders.pop(owner, None)
        if choice.default and need_not_wait(choice, owner_ids, availability) and not wait.patient:
            wait.deadline = now
        elif wait.deadline and not choice.default and not wait.overdue and owner_ids:
            # With no default, the deadline only sends a final reminder, so put it off until an owner is awake.
            wait.deadline = min(availability[owner].next_awake(max(wait.deadline, now)) for owner in owner_ids)
        updated.append(wait)
    _end_suggestion_with_its_choice(updated, public)
    return updated


def _end_suggestion_with_its_choice(waits: Sequence[Wait], public: PublicState) -> None:
    """Bring a suggestion's deadline forward to that of the choice that it answers, if that is sooner."""
    choice = public.find_choice(Suggestion)
    if not (choice and isinstance(suggestion := choice.subject, Suggestion)):
        return
    own = waits[public.choices.index(choice)]
    for other in waits:
        if suggestion.is_answer_to(other.choice_id) and other.deadline and own.deadline:
            own.deadline = min(own.deadline, other.deadline)
