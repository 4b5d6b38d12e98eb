"""Weighing a trip before it is made, by playing it many times with only what players know."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from pydantic import TypeAdapter

from rules.campaign import Actor, Context, Play, Public, Secret, State
from rules.campaign.atlas import MemoryAtlas
from rules.campaign.cargo import manifest
from rules.campaign.crew import health
from rules.campaign.encounters.state import Find
from rules.campaign.ice import hazards
from rules.campaign.ice.state import Peril
from rules.campaign.party.checks import require_trip
from rules.campaign.transit import hour, trips
from rules.campaign.transit.trips import Heading
from rules.campaign.worlds import derive
from rules.campaign.worlds.state import Dossier
from rules.core import DAY, HOUR, Dice, Tables, Throw, strong
from rules.systems.starflight.grid import Route
from rules.systems.starflight.trip import Ending, Plot, Trip
from rules.systems.starflight.vehicle import Lot

RUNS = 1000
FEWEST_RUNS = 10
# Budgets in simulated hours rather than seconds, so that the answer never depends on how busy the host is.
_HOURS_FOR_WARNING = 150
_ICE_COST = 1.6
_DRAGGING = 3
_PUBLIC = TypeAdapter(Public)


@dataclass(frozen=True, slots=True)
class Run:
    arrived: bool
    hours_played: int
    minutes: int
    fuel: int
    damage: int
    dry: bool
    days_eaten: int = 0
    is_hungry: bool = False
    is_wounded: bool = False
    haul: int = 0  # the worth of all that is found and would fit


@dataclass(frozen=True, slots=True)
class Outlook:
    """How a trip goes at one speed."""

    speed_kph: float
    plots: tuple[Plot, Plot]  # the best and the worst, which differ while terrain or weather is still to be rolled
    runs: Sequence[Run]
    fuel_aboard: int | None
    supplies: int | None

    @property
    def arrival(self) -> float:
        return sum(run.arrived for run in self.runs) / len(self.runs)

    @property
    def round_trip(self) -> float:
        """The chance that the fuel covers two such trips, taking each run with the next as its way back."""
        pairs = zip(self.runs, [*self.runs[1:], self.runs[0]], strict=True)
        aboard = self.fuel_aboard or 0
        return sum(out.arrived and back.arrived and out.fuel + back.fuel <= aboard for out, back in pairs) / len(
            self.runs
        )

    def spread(self, figure: Callable[[Run], int]) -> tuple[int, int]:
        """The median, and the figure that only one run in ten is worse than, among those that arrive if any do."""
        figures = sorted(map(figure, [run for run in self.runs if run.arrived] or self.runs))
        return figures[len(figures) // 2], figures[len(figures) * 9 // 10]


class _Unwritten(Play):
    """A play that nobody will read, and so is quicker for taking no notes."""

    def working(self, throw: Throw, name: str, rest: str, *, secret: bool = False) -> None:
        pass

    def whisper(self, words: str, roll: str = "", *, small: bool = False) -> None:
        pass

    title = narrate = report = small_print = lambda self, text: None


class Rehearsal:
    """Plays copies of a public state. It is handed no secrets and no queued dice, so it can give none away."""

    def __init__(self, public: Public, tables: Tables) -> None:
        self.public = public
        self.random = Random(0)
        self.context = Context(Actor(None, "", is_gm=True), tables.open_to_players(), MemoryAtlas(), 0, 0)
        self.start = State(public)
        self.snapshot = _PUBLIC.dump_json(replace(public, choices=[], ice_crossed={}))

    def play(self) -> Play:
        """A play on a whole copy, so that nothing that an hour does can reach the live game or the next run."""
        guess = Secret(Dossier(drawn_lifeforms=derive.draw_lifeforms(self.context.tables, self.random)))
        return _Unwritten(
            State(_PUBLIC.validate_json(self.snapshot), guess), self.context, Dice(self.random), self.start
        )

    def finish(self, play: Play) -> Run:
        """A GM's own tables can add time faster than it is spent, so a run that drags on is given up."""
        trip = require_trip(play.public)
        before = self.public.party.vehicle
        after = play.vehicle
        last_hour = trip.hour + _DRAGGING * math.ceil(trip.minutes_left / HOUR + 8)
        left: list[Lot] = []
        while not trip.ending and trip.hour < last_hour and not health.is_all_down(play.public):
            hour.play_hour(play)
            for choice in list(play.public.choices):
                if isinstance(choice.subject, Find):
                    left.append(choice.subject.lot)
                if isinstance(choice.subject, Peril):
                    hazards.strike(play, choice.subject)
            play.public.choices.clear()
            hour.carry_on(play)
        fuel = before.fuel_aboard - after.fuel_aboard
        arrived = trip.ending is Ending.ARRIVED
        minutes = play.public.clock - self.public.clock
        dry = trip.ending is Ending.STRANDED and after.hit_points > 0
        days = (minutes + (held.minutes_used if (held := self.public.party.supplies) else 0)) / DAY
        damage = before.hit_points - after.hit_points
        is_hungry = bool(held and days > held.days)
        return Run(
            arrived,
            trip.hour,
            minutes,
            fuel,
            damage,
            dry,
            math.ceil(days),
            is_hungry,
            health.has_wounded(play),
            _worth(play, trip, left),
        )

    def outlook(self, route: Route, speed_kph: float, budget_hours: float) -> Outlook:
        runs: list[Run] = []
        plots = []
        cost = _ICE_COST if self.public.require_world().ice else 1
        while len(runs) < FEWEST_RUNS or (len(runs) < RUNS and budget_hours > 0):
            play = self.play()
            plots.append(trips.depart(play, route, speed_kph))
            runs.append(self.finish(play))
            budget_hours -= runs[-1].hours_played * cost
        ride = self.public.party.ride
        held = self.public.party.supplies
        best = Plot(*map(min, *plots))
        worst = Plot(*map(max, *plots))
        return Outlook(speed_kph, (best, worst), runs, ride.fuel_aboard if ride else None, held.days if held else None)


def _worth(play: Play, trip: Trip, left: list[Lot]) -> int:
    """What the haul would fetch, with as much of what was left as would have fitted too."""
    lots = list(trip.haul)
    room = play.vehicle.free_tenths
    for lot in left:
        lots.append(lot.part(min(lot.units, room // lot.unit_tenths)))
        room -= lots[-1].tenths
    play.public.lore = play.secret.specimens | play.public.lore
    return sum(manifest.value(play.public, play.tables, lot) or 0 for lot in lots)


def set_out(play: Play, heading: Heading) -> None:
    """Start a trip, with a warning if the fuel will probably not last it."""
    trips.start(play, heading)
    if play.party.ride is None:
        return
    rehearsal = Rehearsal(play.public, play.tables)
    hours = 0
    runs: list[Run] = []
    while hours < _HOURS_FOR_WARNING and len(runs) < 41:
        runs.append(rehearsal.finish(rehearsal.play()))
        hours += runs[-1].hours_played
    if sum(run.dry for run in runs) * 2 > len(runs):
        play.report(f"{strong('The fuel will probably not last.')} The crew can stop after the first hour.")
