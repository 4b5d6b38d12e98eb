"""Flying within a system."""

import math

from rules.campaign.navigation import courses
from rules.campaign.navigation.state import Lost
from rules.campaign.play import Play
from rules.campaign.ship import flying
from rules.campaign.ship.state import InOrbit, InSystem
from rules.campaign.worlds.state import World
from rules.core.figures import exact, figure
from rules.core.refusal import Refusal
from rules.systems.navigate.course import Take
from rules.systems.spike import drill
from rules.systems.spike.drill import Style


def cruise(
    play: Play,
    to: str | None = None,
    au: float | None = None,
    complexity: int = 0,
    take: Take = None,
    trim: int = 0,
    hazard: bool = False,
) -> None:
    play.require_advance()
    play.move_on(flying=True)
    flying.require_berth(play, InOrbit, InSystem)
    flying.require_thrust(play)
    flying.require_aboard(play)
    courses.require_navigation(play)
    target, au = _cruise_target(play, to, au)
    normal = courses.normal_minutes_of(exact(au) / exact(play.ship.cruise_speed))
    goal = Lost(f"{figure(au)} AU out", normal, au=au)
    if target:
        play.reveal(target)
        goal = Lost(f"orbit of {target.chart.name}", normal, world_id=target.chart.id)
    play.ship.berth = InSystem(au / 2)
    if play.settings.drill is Style.WRITTEN:
        if complexity or take:
            raise Refusal("Under written drills a cruise makes no Navigate check. Use `hazard` or `trim` instead.")
        _cruise_as_written(play, goal, trim, hazard)
    elif trim or hazard:
        raise Refusal("`trim` and `hazard` belong to written drills. Here, use `complexity` from 2 to 6.")
    else:
        courses.steer(play, goal, complexity, take)


def _cruise_target(play: Play, to: str | None, au: float | None) -> tuple[World | None, float]:
    """The world whose orbit the cruise ends in, if any, and how far that is."""
    target, berth = play.find_world(to), play.ship.berth
    if target.chart.id != play.world.id:
        if play.world.hex and target.chart.hex and play.world.hexes_to(target.chart) != 0:
            raise Refusal(f"{target.chart.name} is in another system. `/jump` goes there.")
        if bool(play.world.hex) != bool(target.chart.hex) and not play.actor.is_gm:
            raise Refusal(
                f"No map puts {target.chart.name} in this system. `/jump`, or ask the GM for `/world set hex:`."
            )
        if au is None:
            raise Refusal(f"Say how far {target.chart.name} is within this system, like `au:5`.")
    elif isinstance(berth, InSystem) and au is None:
        return target, berth.au
    elif isinstance(berth, InOrbit):
        if au is None or to is not None:
            raise Refusal(
                "The ship is already in orbit here. Give another world with `to` and `au`, or only `au` to stand off."
            )
        return None, au
    assert au is not None
    play.declared(f"{figure(au)} AU")
    return target, au


def _cruise_as_written(play: Play, goal: Lost, trim: int, hazard: bool) -> None:
    crew = courses.driller(play)
    if crew.navigation < 0:
        raise Refusal("Flying within a system needs Navigation 0 or better. Set it with `/crew set swn_navigation:0`.")
    crew.check_trim(trim)
    rating = max(1, play.ship.star_drive_now)
    minutes = math.ceil(goal.normal_minutes * rating / (rating + trim))
    failed = (trim or hazard) and not crew.makes(play, drill.IN_SYSTEM_DIFFICULTY + trim)
    play.public.clock += minutes * (2 if failed else 1)
    play.title("The long way round" if failed else "On course")
    courses.reach(play, goal, minutes * (2 if failed else 1))
