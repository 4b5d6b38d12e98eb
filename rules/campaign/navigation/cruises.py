"""Cruising: flying within a star system, over distances in AU (astronomical units).

A cruise normally makes a d20 Navigate check. With the setting `drill: written`, it follows Stars Without Number's rules
instead. Those make a check only for a hazard, or for trim, which is extra speed at extra difficulty.
"""

import math
from collections.abc import Iterator
from functools import partial

from rules.campaign import Button, Emphasis, FormField, Play, PublicState, short_hash
from rules.campaign.checks import Needs
from rules.campaign.navigation import courses
from rules.campaign.navigation.state import Course
from rules.campaign.party import time_passing
from rules.campaign.ship.checks import require_aboard, require_navigation, require_ready_at, require_thrust
from rules.campaign.ship.state import InOrbit, InSystem
from rules.campaign.stars import GetStarMap, Star
from rules.campaign.worlds import discovery
from rules.campaign.worlds.state import World
from rules.core import HOUR, Refusal, Tables, duration, exact, number_text, percent
from rules.core.quantities import AU
from rules.systems.navigate import course
from rules.systems.navigate.course import Take
from rules.systems.spike import drill
from rules.systems.spike.drill import Style

MAX_AU = 100_000


def _require_in_system(public: PublicState) -> None:
    require_ready_at(public, InOrbit, InSystem)


NEEDS_TO_CRUISE = Needs(_require_in_system, require_thrust, require_aboard, require_navigation, clock=True)


def cruise(
    play: Play,
    to: str | None = None,
    au: float | None = None,
    complexity: int = 0,
    take: Take = None,
    trim: int = 0,
    hazard: bool = False,
) -> None:
    """Fly to a world in this system, or to a point `au` out from this world. `complexity` makes the check harder."""
    play.advance_story(NEEDS_TO_CRUISE)
    target, au = _resolve_target(play, to, au)
    normal_minutes = courses.whole_minutes(exact(au) / exact(play.ship.cruise_speed))
    journey = Course(normal_minutes, au=au)
    if target:
        discovery.reveal_world(play, target)
        journey = Course(normal_minutes, world_id=target.chart.id, world_name=target.chart.name)
    play.ship.berth = InSystem(au / 2)  # where the ship stays if it gets lost
    if play.settings.drill is Style.WRITTEN:
        if complexity or take:
            raise Refusal("This campaign's cruises do not use `complexity` or `take`. Use `hazard` or `trim` instead.")
        _cruise_as_written(play, journey, trim, hazard)
    elif trim or hazard:
        raise Refusal("This campaign's cruises do not use `trim` or `hazard`. Use `complexity`, from 2 to 6, instead.")
    else:
        courses.roll_course(play, journey, complexity, take)


def _resolve_target(play: Play, to: str | None, au: float | None) -> tuple[World | None, float]:
    """Return the world whose orbit the cruise ends in, if any, and the distance in AU."""
    target = play.find_world(to)
    name = target.chart.name
    location = play.ship.berth
    if target.chart.id != play.world.id:
        if play.world.hex and target.chart.hex and play.world.hexes_to(target.chart) != 0:
            raise Refusal(f"{name} is in another star system. Use `/travel` to go there.")
        if bool(play.world.hex) != bool(target.chart.hex) and not play.actor.is_gm:
            raise Refusal(
                f"No map puts {name} in this system. Use `/jump` to go there, or ask the GM to put it on the map "
                "with `/world set hex:`."
            )
        if au is None:
            raise Refusal(f"Say how far {name} is within this system, like `au:5`.")
    elif isinstance(location, InSystem):
        if au is None:
            return target, location.au
        if not play.actor.is_gm and round(au, 1) != round(location.au, 1):
            raise Refusal(f"{name} is {number_text(location.au)} AU away, and only a GM can give another distance.")
    elif isinstance(location, InOrbit):
        if au is None or to is not None:
            raise Refusal(
                "The ship is already in orbit here. To fly to another world of this system, give `to` and `au`. "
                "To fly out into space, give only `au`."
            )
        return None, au
    assert au is not None
    play.report_declared(f"{number_text(au)} AU")
    return target, au


def _cruise_as_written(play: Play, journey: Course, trim: int, hazard: bool) -> None:
    navigator = courses.drill_scores(play.public, play.tables)
    if navigator.navigation < 0:
        skill = play.word("SWN Navigation")
        raise Refusal(f"Flying within a system needs {skill} 0 or better. Set it with `/crew set swn_navigation:0`.")
    navigator.check_trim(trim)
    drive_rating = max(1, play.ship.spike_drive_now)
    minutes = math.ceil(journey.normal_minutes * drive_rating / (drive_rating + trim))
    failed = (trim or hazard) and not navigator.makes(play, drill.IN_SYSTEM_DIFFICULTY + trim)
    if failed:
        minutes *= 2
    time_passing.advance(play, minutes)
    courses.arrive(play, journey, minutes, "The long way round" if failed else "On course")


def _cruise_from_form(play: Play, au: str, *, world_label: str) -> None:
    cruise(play, world_label, AU.read(au, "The distance", 0.01, MAX_AU))


def cruise_to_world_button(star: Star) -> Button:
    """Return the button that cruises to another world of this system. Its form asks for the distance."""
    form = (FormField("Distance in AU", "1", "1 AU is the distance from the Earth to the Sun"),)
    move = partial(_cruise_from_form, world_label=star.label)
    return Button(f"cruise{short_hash(star.label)}", f"Cruise to {star.name}…", move, form=form)


def cruise_to_orbit(play: Play) -> None:
    """Cruise to orbit of the current world, taking 10 instead of rolling unless that would get the ship lost."""
    cruise(play, take=None if play.settings.drill is Style.WRITTEN else course.TEN_IF_SAFE)


def _estimate(public: PublicState, tables: Tables, au: float) -> tuple[int, float]:
    """Return the minutes that a cruise to orbit should take, and the chance that it takes no longer."""
    minutes = math.ceil(au / public.ship.cruise_speed * HOUR)
    if public.settings.drill is Style.WRITTEN:
        return minutes, 1
    navigator = courses.navigator_scores(public, tables)
    dc = course.course_dc(tables, minutes)
    if minutes_taking_ten := course.minutes_taken(minutes, 10 + navigator.bonus - dc, in_space=True):
        return minutes_taking_ten, 1
    return minutes, navigator.chance(dc)


def minutes_to_allow(public: PublicState, tables: Tables, au: float) -> int:
    """Return the time to plan for a cruise to orbit. If taking 10 is unsafe, double it: the roll usually fails."""
    minutes, chance = _estimate(public, tables, au)
    return minutes if chance == 1 else 2 * minutes


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    location = public.ship.berth
    if isinstance(location, InSystem) and NEEDS_TO_CRUISE.are_met(public):
        minutes, chance = _estimate(public, tables, location.au)
        odds = f"{percent(1 - chance)} risk of delay" if chance < 1 else ""
        name = f"Cruise to {public.require_world().name}"
        yield Button("cruise", name, cruise_to_orbit, Emphasis.HIGHLIGHT, terms=(duration(minutes), odds))
