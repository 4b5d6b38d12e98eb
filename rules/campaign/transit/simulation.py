"""Predict how an overland trip will go by playing it many times, with only what the players know."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from random import Random
from typing import NamedTuple

from pydantic import TypeAdapter

from rules.campaign import MIN_HIGHLIGHT_CHANCE, Actor, Context, Play, PublicState, SecretState, State
from rules.campaign.atlas import MemoryAtlas
from rules.campaign.cargo import manifest
from rules.campaign.crew import health
from rules.campaign.crew.duty import party_members
from rules.campaign.crew.state import Health
from rules.campaign.encounters.state import Find
from rules.campaign.ice import ice_travel
from rules.campaign.ice.state import GraveHazard
from rules.campaign.party import time_passing
from rules.campaign.party.checks import require_trip
from rules.campaign.ship.state import Ship
from rules.campaign.transit import hour, trips
from rules.campaign.transit.trips import TripRequest
from rules.campaign.worlds import derive
from rules.campaign.worlds.locations import describe_point
from rules.campaign.worlds.state import Dossier
from rules.core import DAY, HOUR, Dice, Tables, Throw, Voice, bold
from rules.systems.starflight.grid import Route
from rules.systems.starflight.trip import Ending, Plot, Trip
from rules.systems.starflight.vehicle import Lot

_MAX_RUNS = 400
_MAX_OVERRUN = 3  # a run is abandoned after about this many times its planned hours
_ICE_COST = 1.6  # an hour on an ice world takes this many times the work to simulate
_BYTES_COPIED_PER_HOUR = 1500  # copying this much state is as much work as playing an hour
# How far each of a run's first dice (terrain, weather, piloting) moves between runs. Irrationals never fall in step.
_STRIDES = [math.sqrt(prime) for prime in (2, 3, 5, 7)]
_PUBLIC = TypeAdapter(PublicState)


@dataclass(frozen=True, slots=True)
class SimulatedTrip:
    arrived: bool
    hours_played: int
    minutes: int
    fuel: int  # burned, in percent of a tank
    damage: int
    ran_dry: bool
    days_eaten: int = 0  # days of supplies used
    is_hungry: bool = False
    is_wounded: bool = False
    haul: int = 0  # the value of all the finds that would fit in the hold
    plot: Plot | None = None  # the planned time and difficulty, if the run included setting out

    @property
    def is_safe(self) -> bool:
        return self.arrived and not (self.is_wounded or self.is_hungry)


class SampleSize(NamedTuple):
    """A sample is complete once it has this many runs, or this many simulated hours."""

    runs: int
    hours: int

    def take(self, runs: Sequence[SimulatedTrip]) -> Sequence[SimulatedTrip]:
        """Return the first runs that make a complete sample, or an empty tuple if there are too few."""
        hours = 0
        for count, run in enumerate(runs, 1):
            hours += run.hours_played
            if count == self.runs or hours >= self.hours:
                return runs[:count]
        return ()


# Small, since every hour's card may simulate the rest of the trip, and only asks whether the odds are better than even.
_QUICK_SAMPLE = SampleSize(runs=9, hours=40)


class _StratifiedDice(Random):
    """The dice for one run. The first few are spread evenly across the runs, so that a small sample is accurate."""

    def __init__(self, run_number: int) -> None:
        super().__init__(run_number)
        self._first = iter([(run_number + 0.5) * stride % 1 for stride in _STRIDES])

    def random(self) -> float:
        return next(self._first, None) or super().random()


class _SilentPlay(Play):
    """A play that writes no notes, which makes it quicker."""

    def working(self, throw: Throw, name: str, rest: str, *, secret: bool = False, needed: int | None = None) -> None:
        pass

    def whisper(self, words: str, roll: str = "", *, small: bool = False) -> None:
        pass

    title = narrate = report = small_print = lambda self, text: None


class Simulator:
    """Plays copies of a public state. It is given no secrets and no queued dice, so it cannot reveal any."""

    def __init__(self, public: PublicState, tables: Tables) -> None:
        self._public = public
        self._random = Random(0)
        self._context = Context(Actor(None, "", is_gm=True), tables.for_players(), MemoryAtlas(), turn=0, now=0)
        self._before = State(public)
        self._json = _PUBLIC.dump_json(replace(public, choices=[], ice_crossed={}))

    def new_play(self, dice: Random | None = None) -> Play:
        """Return a play on a deep copy of the state, with made-up secrets."""
        secret = SecretState(Dossier(drawn_lifeforms=derive.draw_lifeforms(self._context.tables, self._random)))
        state = State(_PUBLIC.validate_json(self._json), secret)
        return _SilentPlay(state, self._context, Dice(dice or self._random), self._before)

    def simulate(
        self, sample: SampleSize, departure: tuple[Route, float] | None = None, budget: float = 0
    ) -> list[SimulatedTrip]:
        """Play a new trip, given its route and speed as `departure`, or else the rest of the trip under way.

        The trip is replayed until the sample is complete and the budget is spent. The budget is in simulated hours, not
        seconds, so that the answer never depends on how busy the host is.
        """
        public = self._public
        hour_cost = 1 + len(public.crew.members) / 40 + len(public.party.vehicle.cargo) / 40  # relative work
        hour_cost *= _ICE_COST if ice_travel.ice_at(public, public.party.at) else 1
        runs: list[SimulatedTrip] = []
        last_cost = 0.0
        while not sample.take(runs) or (len(runs) < _MAX_RUNS and last_cost <= budget):
            play = self.new_play(_StratifiedDice(len(runs)) if departure else None)
            plot = trips.depart(play, *departure) if departure else None
            runs.append(self.finish_trip(play, plot))
            last_cost = (runs[-1].hours_played + 1) * hour_cost + len(self._json) / _BYTES_COPIED_PER_HOUR
            budget -= last_cost
        return runs

    def finish_trip(self, play: Play, plot: Plot | None = None) -> SimulatedTrip:
        """Play the trip under way to its end, leaving every find that the standing orders do not take."""
        trip = require_trip(play.public)
        first_hour = trip.hour
        # A GM's own tables can add time faster than it is spent, so a trip may never end.
        last_hour = trip.hour + _MAX_OVERRUN * math.ceil(trip.minutes_left / HOUR + 8)
        finds_left: list[Lot] = []
        while not trip.ending and trip.hour < last_hour and not health.is_all_down(play.public):
            hour.play_phases(play)
            if play.public.choices:
                finds_left += _settle_choices(play)

        before = self._public.party
        minutes = play.public.clock - self._public.clock
        days = (minutes + (before.supplies.minutes_used if before.supplies else 0)) / DAY
        return SimulatedTrip(
            arrived=trip.ending is Ending.ARRIVED,
            hours_played=max(1, trip.hour - first_hour),
            minutes=minutes,
            fuel=before.vehicle.fuel_aboard - play.vehicle.fuel_aboard,
            damage=before.vehicle.hit_points - play.vehicle.hit_points,
            ran_dry=trip.ending is Ending.STRANDED and play.vehicle.hit_points > 0,
            days_eaten=math.ceil(days),
            is_hungry=bool(before.supplies and days > before.supplies.days),
            is_wounded=play.has_wounded,
            haul=_haul_value(play, trip, finds_left),
            plot=plot,
        )


def _settle_choices(play: Play) -> list[Lot]:
    """Apply any ice hazard in full, drop every other choice, and return the finds that were left."""
    subjects = [choice.subject for choice in play.public.choices]
    for subject in subjects:
        if isinstance(subject, GraveHazard):
            ice_travel.apply_full_hazard(play, subject)
    play.public.choices.clear()
    hour.close_if_done(play)
    return [subject.lot for subject in subjects if isinstance(subject, Find)]


def _haul_value(play: Play, trip: Trip, finds_left: list[Lot]) -> int:
    """Return the value of the trip's haul, plus as much of the finds that were left as would have fitted."""
    lots = list(trip.haul)
    free_tenths = play.vehicle.free_tenths
    for lot in finds_left:
        lots.append(lot.part(min(lot.units, free_tenths // lot.unit_tenths)))
        free_tenths -= lots[-1].tenths
    play.public.lore = play.secret.specimens | play.public.lore  # so that unstudied creatures have a price
    return sum(manifest.lot_value(play.public, play.tables, lot) or 0 for lot in lots)


def share(runs: Sequence[SimulatedTrip], condition: Callable[[SimulatedTrip], bool]) -> float:
    return sum(map(condition, runs)) / len(runs)


def to_snapshot(public: PublicState) -> bytes:
    """Serialise only what a trip depends on, as a cache key that unrelated moves do not change."""
    rested_minutes = min(public.clock - public.party.still_since, time_passing.CAMP_MINUTES)
    world = public.require_world()
    listed = public.listed_places(world)
    essentials = PublicState(
        public.name,
        settings=public.settings,
        orders=public.orders,
        crew=public.crew,
        ship=Ship(berth=public.ship.berth),
        party=replace(public.party, still_since=0),
        world=world,
        closed_sites=[
            place for place in public.closed_sites if place.world_id == world.id and place.site not in listed
        ],
        clock=max(0, rested_minutes),
        lore=public.lore,
        mineral_values=public.mineral_values,
    )
    return _PUBLIC.dump_json(essentials)


from_snapshot = _PUBLIC.validate_json


@lru_cache(maxsize=32)
def _simulate_rest_of_trip(snapshot: bytes, tables: Tables) -> list[SimulatedTrip]:
    return Simulator(from_snapshot(snapshot), tables).simulate(_QUICK_SAMPLE)


def will_probably_last(public: PublicState, tables: Tables) -> bool:
    """Return whether the fuel, the supplies and any wounded walker will probably last the trip under way."""
    has_wounded_walker = not public.party.ride and any(
        member.health is not Health.FIT for member in party_members(public)
    )
    if not (has_wounded_walker or time_passing.is_trip_in_doubt(public, tables)):
        return True
    return share(_simulate_rest_of_trip(to_snapshot(public), tables), lambda run: run.is_safe) >= MIN_HIGHLIGHT_CHANCE


def set_out(play: Play, request: TripRequest) -> None:
    """Start a trip, with a warning if the fuel will probably not last."""
    trips.start(play, request)
    if play.party.ride is None:
        return
    runs = _simulate_rest_of_trip(to_snapshot(play.public), play.tables.for_players())
    if share(runs, lambda run: run.ran_dry) > MIN_HIGHLIGHT_CHANCE:
        require_trip(play.public).is_doubtful = True
        play.report(f"{bold('The fuel will probably not last.')} The party can stop or turn back after the first hour.")


def set_out_by_button(play: Play, request: TripRequest) -> None:
    """Start a trip, and play it too if it takes an hour or less and this user may play that hour."""
    set_out(play, request)
    trip = require_trip(play.public)
    if trip.minutes_left > HOUR or trip.is_doubtful:
        return
    play.end_step()
    if hour.can_play(play):
        for note in play.notes:
            if note.voice is Voice.TITLE:  # The card takes the hour's title.
                note.voice = Voice.EVENT
                note.text = f"The party sets out for {describe_point(play.public, trip.route.end)}."
        hour.advance(play)
