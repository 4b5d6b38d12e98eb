"""Work out the best order for the open jobs and which would be late, and point the crew at the first."""

import math
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from itertools import permutations

from rules.campaign import MIN_HIGHLIGHT_CHANCE, Play, PublicState
from rules.campaign.going import routing
from rules.campaign.going.jump_routes import Route, RouteWithLanding, add_landing, minutes_overland, trimmed_routes
from rules.campaign.going.search import QUICK_WORK
from rules.campaign.going.ship_profile import Start
from rules.campaign.going.state import Destination
from rules.campaign.navigation import cruises
from rules.campaign.scenes.state import Job
from rules.campaign.ship.state import InJump, InSystem
from rules.campaign.stars import GetStarMap
from rules.campaign.worlds.locations import has_reached, is_with_ship
from rules.core import Refusal, Tables, bold
from rules.systems.starflight.grid import Point, distance_km


@dataclass(frozen=True, slots=True)
class Schedule:
    """The result of doing the jobs in one order. A job that would be late is skipped."""

    on_time: tuple[Job, ...]
    late: tuple[Job, ...]
    minutes: int  # until the last job that is on time is done
    spare_minutes: float  # the longest delay that would make no more jobs late
    chance: float  # that every trimmed route (one hurried, at a risk, to meet a deadline) goes well

    @property
    def losses(self) -> tuple[int, int]:
        """The number of deadlines missed, and the pay forfeited."""
        return len(self.late), sum(job.terms.reward for job in self.late)


def jump_minutes_left(public: PublicState) -> int:
    berth = public.ship.berth
    return berth.minutes_left if isinstance(berth, InJump) else 0


class Timetable:
    """Compares orders of the jobs that have a destination, using the quickest routes between them.

    A `start` of None means where the ship is now. A route that cannot be found counts as taking no time.
    """

    def __init__(self, public: PublicState, tables: Tables, stars: GetStarMap) -> None:
        self._public = public
        self._tables = tables
        self._stars = stars
        self._route_cache: dict[tuple[int | None, Destination], RouteWithLanding | None] = {}
        self._trimmed_routes = cache(partial(trimmed_routes, public, tables))  # one card repeats these calls
        self.jobs = [job for job in public.jobs if job.to and not has_reached(public, job.to)]

    def _find_quickest(self, start_id: int | None, goal_id: int) -> Route | None:
        star_map = self._stars()
        if start_id is None:
            routes = routing.find_routes(self._public, self._tables, star_map, goal_id)
            return routes.quickest if routes else None
        start = star_map.by_id.get(start_id)
        goal = star_map.by_id.get(goal_id)
        if not (start and goal) or start.hex == goal.hex:
            return None
        repaired = routing.with_ship_repaired(self._public)
        return routing.routes_between(repaired, self._tables, star_map, Start(start), goal, QUICK_WORK).quickest

    def _route(self, start: Destination | None, to: Destination) -> RouteWithLanding | None:
        start_id = start.world_id if start else None
        if (start_id, to) not in self._route_cache:
            self._route_cache[start_id, to] = None
            with suppress(Refusal):
                if route := self._find_quickest(start_id, to.world_id):
                    with_landing = add_landing(self._public, self._tables, route, to, allow_healing=False)
                    self._route_cache[start_id, to] = with_landing
        return self._route_cache[start_id, to]

    def _minutes_without_jump(self, start: Destination | None, to: Destination) -> int:
        """Return the time to cruise in to orbit, or to travel overland between two sites here. Flying counts as 0."""
        public = self._public
        world = public.require_world()
        if start is None:
            berth = public.ship.berth
            return cruises.minutes_to_allow(public, self._tables, berth.au) if isinstance(berth, InSystem) else 0
        match [world.places.get(end.site or "") for end in (start, to) if end.world_id == world.id]:
            case [Point() as first, Point() as second]:
                return minutes_overland(public, self._tables, distance_km(first, second, world.survey.gravity)) or 0
        return 0

    def _travel_time(self, start: Destination | None, job: Job, limit: float, min_chance: float) -> tuple[int, float]:
        """Return the minutes to a job's destination, and the chance that any trimming of the route goes well.

        A route is trimmed only if that meets `limit` with at least `min_chance`. An untrimmed route counts as certain.
        """
        assert job.to
        jump_left = 0 if start else jump_minutes_left(self._public)
        quickest = self._route(start, job.to)
        if quickest is None:
            # A party that has left the ship may have made most of its trek.
            is_trek_ahead = not start.is_at(job.to) if start else is_with_ship(self._public)
            trek = (job.to.trek_minutes or 0) if is_trek_ahead else 0
            return jump_left + self._minutes_without_jump(start, job.to) + trek, 1
        if jump_left + quickest.minutes > limit:
            for trimmed in self._trimmed_routes(quickest.route):
                minutes = jump_left + trimmed.minutes_to_orbit + quickest.overland_minutes
                if minutes <= limit and trimmed.chance >= min_chance:
                    return minutes, trimmed.chance
        return jump_left + quickest.minutes, 1

    def _minutes_until_due(self, job: Job) -> float:
        return math.inf if job.due is None else job.due - self._public.clock

    def _schedule(self, jobs: tuple[Job, ...], start: Destination | None, elapsed: int) -> Schedule:
        on_time: list[Job] = []
        late: list[Job] = []
        spare = math.inf
        chance = 1.0
        for job in jobs:
            minutes_left = self._minutes_until_due(job) - elapsed
            minutes, route_chance = self._travel_time(start, job, minutes_left, MIN_HIGHLIGHT_CHANCE)
            if minutes > minutes_left:
                late.append(job)
                continue
            on_time.append(job)
            spare = min(spare, minutes_left - minutes)
            elapsed += minutes
            chance *= route_chance
            start = job.to
        return Schedule(tuple(on_time), tuple(late), elapsed, spare, chance)

    def best(self, start: Destination | None = None, elapsed: int = 0) -> Schedule:
        """Return the best schedule for a crew that is at `start` after `elapsed` minutes."""
        schedules = (self._schedule(jobs, start, elapsed) for jobs in permutations(self.jobs))
        return min(schedules, key=lambda schedule: (schedule.losses, -schedule.chance, -schedule.spare_minutes))

    def sorted_jobs(self, current: Job | None = None, *, prefer_quicker: bool = True) -> list[Job]:
        """Return the jobs in the order that loses least. Ties keep `current` first, and unreachable jobs come last."""
        if len(self.jobs) <= 1:
            return self.jobs

        def rank(schedule: Schedule) -> tuple[tuple[int, int], int, bool]:
            return schedule.losses, schedule.minutes if prefer_quicker else 0, schedule.on_time[:1] != (current,)

        best = min((self._schedule(jobs, None, 0) for jobs in permutations(self.jobs)), key=rank)
        late = sorted(best.late, key=lambda job: job != current)
        return sorted((*best.on_time, *late), key=lambda job: not self._is_reachable(job))

    def _is_reachable(self, job: Job) -> bool:
        assert job.to
        berth = self._public.ship.berth
        here = berth.to_id if isinstance(berth, InJump) else self._public.require_world().id
        return job.to.world_id == here or self._route(None, job.to) is not None

    def is_hopeless(self, job: Job) -> bool:
        """Return whether a job would be late even if it came first, at any risk and with the best of luck."""
        assert job.to
        minutes_left = self._minutes_until_due(job)
        if (quickest := self._route(None, job.to)) and quickest.route.legs[-1].is_starfall:
            return quickest.route.minutes > minutes_left  # a lucky starfall (a long jump) ends right in orbit
        minutes, _ = self._travel_time(None, job, minutes_left, min_chance=0)
        return minutes > minutes_left


def _job_destinations(public: PublicState) -> list[tuple[int, str]]:
    return [(job.adventure, str(job.to)) for job in public.jobs]


def choose_next_job(play: Play) -> None:
    """When the jobs change, make the best job's destination the crew's.

    At other times, switch jobs only to save a deadline, and never away from a destination that the crew chose.
    """
    public = play.public
    destination = public.destination
    current = public.leading_job
    if _job_destinations(public) != _job_destinations(play.before.public):
        if destination and not current:  # the crew's destination does not belong to a job
            return
        prefer_quicker = not (destination and destination.by_crew)
    elif destination and current and not (destination.by_crew or public.party.trip or play.is_between_steps):
        prefer_quicker = False
    else:
        return
    timetable = Timetable(public, play.tables.for_players(), play.stars)
    job = next(iter(timetable.sorted_jobs(current, prefer_quicker=prefer_quicker)), None)
    if job and job.to and not (destination and destination.is_at(job.to)):
        public.destination = job.to
        reason = "is best done first" if current else "is next"
        play.report(f"The job {bold(job.terms.title)} {reason}, so the crew is now heading for {bold(job.to)}.")
