"""Weighing a trip before it is made, by playing it many times with only what players know."""

import math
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
from rules.systems.starflight.trip import Ending, Trip
from rules.systems.starflight.vehicle import Lot

_HOURS_FOR_WARNING = 150
_MOST_RUNS_FOR_WARNING = 41
_DRAGGING = 3
PUBLIC = TypeAdapter(Public)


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
        self.snapshot = PUBLIC.dump_json(replace(public, choices=[], ice_crossed={}))

    def play(self, dice: Random | None = None) -> Play:
        """A play on a whole copy, so that nothing that an hour does can reach the live game or the next run."""
        guess = Secret(Dossier(drawn_lifeforms=derive.draw_lifeforms(self.context.tables, self.random)))
        state = State(PUBLIC.validate_json(self.snapshot), guess)
        return _Unwritten(state, self.context, Dice(dice or self.random), self.start)

    def finish(self, play: Play) -> Run:
        """Play the trip under way to its end, leaving every find that the orders do not take."""
        trip = require_trip(play.public)
        # A GM's own tables can add time faster than it is spent, so a run that drags on is given up.
        last_hour = trip.hour + _DRAGGING * math.ceil(trip.minutes_left / HOUR + 8)
        left: list[Lot] = []
        while not trip.ending and trip.hour < last_hour and not health.is_all_down(play.public):
            hour.play_hour(play)
            if play.public.choices:
                left += _settle_choices(play)

        before = self.public.party.vehicle
        minutes = play.public.clock - self.public.clock
        held = self.public.party.supplies
        days = (minutes + (held.minutes_used if held else 0)) / DAY
        return Run(
            arrived=trip.ending is Ending.ARRIVED,
            hours_played=trip.hour,
            minutes=minutes,
            fuel=before.fuel_aboard - play.vehicle.fuel_aboard,
            damage=before.hit_points - play.vehicle.hit_points,
            dry=trip.ending is Ending.STRANDED and play.vehicle.hit_points > 0,
            days_eaten=math.ceil(days),
            is_hungry=bool(held and days > held.days),
            is_wounded=health.has_wounded(play),
            haul=_worth(play, trip, left),
        )


def _settle_choices(play: Play) -> list[Lot]:
    """Suffer any grave hazard in full and drop every other choice. Returns the finds that were left."""
    subjects = [choice.subject for choice in play.public.choices]
    for subject in subjects:
        if isinstance(subject, Peril):
            hazards.strike(play, subject)
    play.public.choices.clear()
    hour.carry_on(play)
    return [subject.lot for subject in subjects if isinstance(subject, Find)]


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
    while hours < _HOURS_FOR_WARNING and len(runs) < _MOST_RUNS_FOR_WARNING:
        runs.append(rehearsal.finish(rehearsal.play()))
        hours += runs[-1].hours_played
    if sum(run.dry for run in runs) * 2 > len(runs):
        require_trip(play.public).is_doubtful = True
        play.report(f"{strong('The fuel will probably not last.')} The crew can stop after the first hour.")
