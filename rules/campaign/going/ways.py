"""The quickest and the safest way to another star, leg by leg, with exact figures."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

from rules.campaign import Play, Public
from rules.campaign.crew.state import Health
from rules.campaign.going import shortfalls
from rules.campaign.going.search import WORK, Drilled, WaySearch
from rules.campaign.going.state import Allowance, Preference
from rules.campaign.going.voyager import Chore, Hop, Readying, Start, Voyager, in_space, start_of, voyager_of
from rules.campaign.jumps import jumping, starfalls
from rules.campaign.setup.state import Jumps
from rules.campaign.ship.state import InJump, InOrbit
from rules.campaign.stars import Star, StarMap, Stars, star_of
from rules.campaign.worlds.state import Chart, TravelZone
from rules.core import Refusal, Tables

_SLOWEST = 2  # times the quickest way, for one to count as the safest


@dataclass(frozen=True, slots=True)
class Stage:
    """One leg of a way: from wherever the ship is to the next orbit."""

    readying: Readying
    to: Star
    hexes: int
    jump: Hop
    is_starfall: bool = False
    trim: int = 0

    @property
    def minutes(self) -> int:
        return self.readying.minutes + self.jump.minutes

    @property
    def chance(self) -> float:
        return self.readying.chance * self.jump.chance


@dataclass(frozen=True, slots=True)
class Way:
    stages: tuple[Stage, ...]

    @property
    def minutes(self) -> int:
        return sum(stage.minutes for stage in self.stages)

    @property
    def cost(self) -> int:
        return sum(stage.readying.cost for stage in self.stages)

    @property
    def chance(self) -> float:
        """Of no failed throw, all the way. The order is fixed, so that the same throws give the very same figure."""
        return math.prod(
            sorted(chance for stage in self.stages for chance in (stage.readying.chance, stage.jump.chance))
        )


@dataclass(frozen=True, slots=True)
class Ways:
    start: Star
    safest: Way
    quickest: Way
    most_minutes: int  # that the safest was allowed
    strands: bool  # the ship would arrive without the fuel to reach more

    def __getitem__(self, preference: Preference) -> Way:
        return self.safest if preference is Preference.SAFEST else self.quickest

    def stops(self, preference: Preference) -> tuple[Star, ...]:
        """Each world of one of the ways, from where it begins."""
        return self.start, *(stage.to for stage in self[preference].stages)


@dataclass(frozen=True, slots=True)
class Question:
    """All that the ways depend on, so that they are worked out again only when some of it changes."""

    star_map: StarMap
    voyager: Voyager
    start: Start
    goal: Star
    starfall: Hop | None
    allowed_minutes: int | None
    work: int


def _drilling(voyager: Voyager, drills: Sequence[Drilled]) -> list[Way]:
    stages = tuple(Stage(*drill, voyager.drills[drill.hexes - 1]) for drill in drills)
    return [Way(stages)] if stages else []


def _starfalls(question: Question, reserve: int) -> Iterator[Way]:
    voyager = question.voyager
    start = question.start
    if question.starfall is None:
        return
    assert start.star.hex and question.goal.hex
    fillings = [voyager.filling_up(source, stop, voyager.fuel, 0) for source, stop in voyager.fuel_stops(start)]
    for readying in (voyager.leaving(start), *(each for each in fillings if each.loads)):
        if readying and (not voyager.tank or voyager.fuel + readying.loads > reserve):
            hexes = start.star.hex.distance(question.goal.hex) + start.drift
            yield Way((Stage(readying, question.goal, hexes, question.starfall, is_starfall=True),))


def _red_stops(way: Way) -> int:
    return sum(stage.to.zone is TravelZone.RED for stage in way.stages[:-1])


@lru_cache(maxsize=512)
def _answer(question: Question) -> Ways | str:
    """The ways, or what is lacking."""
    voyager = question.voyager
    search = WaySearch(question.star_map, voyager, question.start, question.goal, question.work)
    to_get_away = search.loads_to_get_away()
    if question.starfall and to_get_away != 0:
        to_get_away = 1
    for reserve in dict.fromkeys((to_get_away or 0, 0)):
        found = [*_starfalls(question, reserve), *_drilling(voyager, search.best(reserve))]
        if found:
            break
    else:
        return shortfalls.what_is_lacking(question.star_map, voyager, question.start, question.goal)
    quickest = min(found, key=lambda way: (_red_stops(way), way.minutes, -way.chance))
    most = question.allowed_minutes or 0
    if most < quickest.minutes:
        most = _SLOWEST * quickest.minutes
    if quickest.chance < 1:
        found += _drilling(voyager, search.best(reserve, most))
    in_time = [way for way in found if way.minutes <= most]
    safest = min(in_time, key=lambda way: (_red_stops(way), -way.chance, way.minutes))
    if (safest.minutes, safest.chance) == (quickest.minutes, quickest.chance):
        safest = quickest
    return Ways(question.start.star, safest, quickest, most, strands=reserve != to_get_away)


def _starfall_hop(public: Public, tables: Tables, start: Start, goal: Star, minutes: int = 0) -> Hop | None:
    if public.settings.jumps is Jumps.DRILL or not public.ship.star_drive_now:
        return None
    assert start.star.hex and goal.hex
    light_years = jumping.light_years_to(public, start.star.hex.distance(goal.hex))
    aboard = in_space(public, tables, minutes)
    return Hop(*starfalls.odds(aboard, tables, start.star.id, goal.id, light_years))


def _as_they_heal(public: Public, tables: Tables, start: Start, way: Way) -> Way:
    """A way with each throw's odds as they will be when it is made, since wounds heal on the way."""
    stages = []
    minutes = 0
    star = start.star
    for stage in way.stages:
        chance = 1.0
        for chore in stage.readying.chores:
            chance *= voyager_of(public, tables, minutes).chance_of(chore, star)
            minutes += stage.readying.minutes if chore is Chore.REFUEL else 0
        if stage.is_starfall:
            jump = _starfall_hop(public, tables, start, stage.to, minutes) or stage.jump
        else:
            jump = voyager_of(public, tables, minutes).drills[stage.hexes - 1]
        stages.append(replace(stage, readying=stage.readying._replace(chance=chance), jump=jump))
        minutes += jump.minutes
        star = stage.to
    return Way(tuple(stages))


def start_on(public: Public, star_map: StarMap) -> Start | None:
    """Where a way would begin: at the ship, or at the end of its jump. None if that is not on the map."""
    if isinstance(jump := public.ship.berth, InJump):
        star = star_map.by_id.get(jump.to_id or 0)
        return Start(star) if star else None
    world = public.require_world()
    return start_of(public, star_of(world)) if world.hex else None


def _allowed_minutes(public: Public, start: Start, goal: Star) -> int | None:
    destination = public.destination
    allowance = destination.allowance if destination and destination.world_id == goal.id else None
    if allowance and (allowance.world_id, allowance.drive) == (start.star.id, public.ship.star_drive_now):
        return allowance.minutes
    return None


def between(public: Public, tables: Tables, star_map: StarMap, start: Start, goal: Star, work: int = WORK) -> Ways:
    """The ways from here to another system on the map, or a refusal that says what is lacking."""
    starfall = _starfall_hop(public, tables, start, goal)
    allowed = _allowed_minutes(public, start, goal)
    ways = _answer(Question(star_map, voyager_of(public, tables), start, goal, starfall, allowed, work))
    if isinstance(ways, str):
        raise Refusal(f"There is no way to {goal.name}. {ways}")
    if all(member.health is Health.FIT for member in public.crew.members):
        return ways
    safest, quickest = (_as_they_heal(public, tables, start, way) for way in (ways.safest, ways.quickest))
    if quickest.chance >= safest.chance:
        safest = quickest
    return replace(ways, safest=safest, quickest=quickest)


def is_a_voyage(start: Start, goal: Star) -> bool:
    """Whether it takes a jump to get there."""
    return bool(start.drift) or start.star.hex != goal.hex


def to(public: Public, tables: Tables, star_map: StarMap, world_id: int) -> Ways | None:
    """The ways to a world, or None where it is in this system or no map has it. With none, it is a refusal."""
    start = start_on(public, star_map)
    goal = star_map.by_id.get(world_id)
    if start is None or goal is None or not is_a_voyage(start, goal):
        return None
    return between(public, tables, star_map, start, goal)


def if_sound(play: Play, start: Chart, goal: Chart) -> Ways | None:
    """The ways between any two worlds for this ship if it were sound and full, or a refusal. None within a system."""
    hexes = start.hexes_to(goal)
    if hexes is None:
        raise Refusal(f"No one map has both {start.name} and {goal.name}.")
    if not hexes:
        return None
    ship = replace(play.ship, berth=InOrbit(), faults={}, loads_burned=0)
    sound = replace(play.public, ship=ship, destination=None)
    star_map = play.atlas.stars(start.sector).with_stars(star_of(start), star_of(goal))
    tables = play.tables.open_to_players()
    return between(sound, tables, star_map, Start(star_of(start)), star_of(goal))


def preference(public: Public, ways: Ways) -> Preference:
    """The way that the crew has picked. Otherwise it is the safest, unless only the quickest meets a job's deadline."""
    destination = public.destination
    if destination is None:
        return Preference.SAFEST
    if destination.preference:
        return destination.preference
    jump = public.ship.berth
    clock = public.clock + (jump.minutes_left if isinstance(jump, InJump) else 0)
    for job in public.jobs:
        is_its_way = job.to and job.to.world_id == destination.world_id
        if is_its_way and job.due is not None and ways.quickest.minutes <= job.due - clock < ways.safest.minutes:
            return Preference.QUICKEST
    return Preference.SAFEST


def stops(public: Public, tables: Tables, stars: Stars) -> tuple[Star, ...]:
    """Each world of the way that the crew is taking, from where it begins. Empty if it is taking none."""
    try:
        found = to(public, tables, stars(), public.destination.world_id) if public.destination else None
    except Refusal:
        return ()
    return found.stops(preference(public, found)) if found else ()


def allowance_after(public: Public, ways: Ways, stage: Stage) -> Allowance:
    """What will be left of the safest way's time once this leg is flown."""
    return Allowance(stage.to.id, public.ship.star_drive_now, max(0, ways.most_minutes - stage.minutes))
