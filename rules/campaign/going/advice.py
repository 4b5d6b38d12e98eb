"""Rank the crew's travel options, highlight the best, and warn of any button that would make a job late."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cached_property

from rules.campaign import Button, Emphasis, Play, PublicState, Urgency
from rules.campaign.going.job_order import Schedule, Timetable
from rules.campaign.going.state import Destination
from rules.campaign.going.travel_options import NoNextStep, TravelOption, list_options, safe_enough
from rules.campaign.party import time_passing
from rules.campaign.ship.state import InJump
from rules.campaign.stars import GetStarMap
from rules.core import Tables, bold

LATE_WARNING = "makes a job late"
_OPTIONAL_URGENCIES = (Urgency.FINDS, Urgency.ANSWER, Urgency.REST)  # A find or a rest is not worth a missed deadline.


class Advice:
    """The crew's travel options, compared against its jobs' deadlines."""

    def __init__(self, public: PublicState, tables: Tables, stars: GetStarMap) -> None:
        self._public = public
        self._tables = tables
        self._stars = stars
        self.timetable = Timetable(public, tables, stars)

    def schedule_after(self, option: TravelOption | None) -> Schedule:
        """Return the best schedule of jobs after taking an option. With None, start when any current trip ends."""
        if option is None:
            return self.timetable.best(None, time_passing.minutes_to_go(self._public.party))
        return self.timetable.best(self._public.destination if option.arrives else None, option.minutes)

    def _rank(self, option: TravelOption) -> tuple[bool, int, float, bool, int]:
        schedule = self.schedule_after(option)
        chance = option.chance if option.arrives else option.chance * schedule.chance
        return not option.is_safe_enough, len(schedule.late), -chance, not option.is_easy_trip, option.minutes

    @cached_property
    def options(self) -> list[TravelOption]:
        """The travel options, with the best first."""
        try:
            return sorted(list_options(self._public, self._tables, self._stars), key=self._rank)
        except NoNextStep:
            return []

    @property
    def best(self) -> TravelOption | None:
        return next(iter(self.options), None)

    @cached_property
    def _rough_schedule(self) -> Schedule:
        """The best schedule from here by the timetable's own travel times, which are rougher than the options'."""
        return self.schedule_after(None)

    @cached_property
    def _fewest_late_jobs(self) -> int:
        late_counts = [len(self.schedule_after(option).late) for option in self.options]
        # The options give better times, so use the rough schedule only if its first job is not the one they lead to.
        if not (late_counts and self._public.leading_job in self._rough_schedule.on_time[:1]):
            late_counts.append(len(self._rough_schedule.late))
        return min(late_counts)

    def misses_avoidable_deadline(self, schedule: Schedule) -> bool:
        return len(schedule.late) > self._fewest_late_jobs

    def spare_minutes(self, option: TravelOption | None) -> float:
        """Return how long the crew could put off an option without making another job late."""
        jobs_needing_no_travel = [job for job in self._public.jobs if job not in self.timetable.jobs]
        minutes_left = [job.due - self._public.clock for job in jobs_needing_no_travel if job.due is not None]
        return min([self.schedule_after(option).spare_minutes, *minutes_left])

    @cached_property
    def _max_spare_minutes(self) -> float:
        """How long the crew could delay, if it then took the quickest option that is safe enough."""
        return self.spare_minutes(min(safe_enough(self.options), key=lambda option: option.minutes, default=None))

    def makes_a_job_late(self, button: Button) -> bool:
        """Return whether a button's time, added to the travel that is still to do, would make a job late."""
        if button.destination_id is None:
            return button.minutes > self._max_spare_minutes
        return self.misses_avoidable_deadline(
            self.timetable.best(Destination(button.destination_id, ""), button.minutes)
        )


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    """Yield the first button of each travel option, with the best first."""
    advice = Advice(public, tables, stars)
    for option in advice.options:
        button = option.advised_button() if option is advice.best else option.button
        is_late = advice.misses_avoidable_deadline(advice.schedule_after(option))
        terms = (LATE_WARNING, *button.terms) if is_late else button.terms
        yield replace(button, terms=terms, minutes=0, urgency=Urgency.TRAVEL)  # 0, so as not to be warned of again


def add_deadline_warnings(
    public: PublicState, tables: Tables, stars: GetStarMap, rows: list[list[Button]]
) -> list[list[Button]]:
    """Add a warning to each button that would make a job late. Unhighlight optional ones that there is no time for."""
    if all(job.due is None for job in public.jobs) or isinstance(public.ship.berth, InJump):
        return rows
    advice = Advice(public, tables, stars)

    def warn_if_late(button: Button) -> Button:
        if not button.minutes:
            return button
        is_optional = button.emphasis is Emphasis.HIGHLIGHT and button.urgency in _OPTIONAL_URGENCIES
        if is_optional and button.minutes > advice.spare_minutes(advice.best):
            button = replace(button, emphasis=Emphasis.PLAIN)
        if not advice.makes_a_job_late(button):
            return button
        # The new key makes stale any confirmation that was shown without the warning.
        key = f"{button.key}_late" if button.confirmation else button.key
        return replace(button, key=key, terms=(LATE_WARNING, *button.terms))

    return [list(map(warn_if_late, row)) for row in rows]


def warnings(public: PublicState, tables: Tables, stars: GetStarMap) -> list[str]:
    """Return the lines above a card's buttons that say which jobs will be late, and whether every option is risky."""
    if public.world is None or public.party.trip or public.is_waiting:
        return []
    advice = Advice(public, tables, stars)
    lines = []
    for job in advice.schedule_after(advice.best).late:
        verdict = (
            "can no longer be done in time"
            if advice.timetable.is_hopeless(job)
            else "will be late on the present route"
        )
        lines.append(f"The job {bold(job.terms.title)} {verdict}.")
    has_preference = public.destination and public.destination.preference
    if advice.best and not (advice.best.is_safe_enough or has_preference):
        gamble = bold("Every option is a gamble")
        lines.append(f"{gamble}, more likely to go wrong than right. The best is {bold(advice.best.button.name)}.")
    return lines


def clear_just_flown(play: Play) -> None:
    """Clear `was_just_flown` once play moves on. While it is set, reversing a take-off or landing is not advised."""
    before = play.before.public
    after = play.public
    has_done_something_else = after.beat != before.beat and after.ship.at == before.ship.at
    has_new_destination = after.destination and not (before.destination and before.destination.is_at(after.destination))
    if has_done_something_else or has_new_destination or after.jobs != before.jobs or play.is_between_steps:
        play.ship.was_just_flown = False
