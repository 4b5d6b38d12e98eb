"""d20 Navigate on a world and within a system."""

import math
from fractions import Fraction

from rules.campaign.crew.state import Skill
from rules.campaign.navigation.state import Lost
from rules.campaign.party import resting
from rules.campaign.play import NotNow, Play
from rules.campaign.ship.state import InOrbit, InSystem
from rules.campaign.transit import trips
from rules.core.figures import HOUR, duration, exact, km
from rules.core.refusal import Refusal
from rules.core.text import strong
from rules.systems.navigate import book, course
from rules.systems.navigate.course import Navigator, Take
from rules.systems.spike import drill
from rules.systems.spike.drill import Mishap
from rules.systems.starflight.directions import read_route
from rules.systems.starflight.terms import Counting
from rules.systems.starflight.trip import easy_fuel

_LONGEST_MINUTES = 100_000 * HOUR
_HALFWAY = 0.5


def navigator(play: Play) -> Navigator:
    member = play.crew.astrogator
    return Navigator(member[Skill.NAVIGATE], bool(member[Skill.GUIDE]))


def driller(play: Play) -> drill.Navigator:
    member = play.crew.driller
    return drill.Navigator(member[Skill.SWN_NAVIGATION], member[Skill.SWN_INTELLIGENCE])


def require_navigation(play: Play) -> None:
    if Mishap.NAVIGATION_DOWN in play.ship.faults:
        raise NotNow("Navigation is down, so no course can be plotted. `/ship repair` gets a quote for the work.")


def normal_minutes_of(hours: Fraction) -> int:
    if hours * HOUR > _LONGEST_MINUTES:
        raise Refusal(f"That would take over {_LONGEST_MINUTES // HOUR:,} hours. Go faster, or pick somewhere nearer.")
    return math.ceil(hours * HOUR)


def surface(play: Play, to: str | None, hours: float | None, take: Take = None) -> None:
    play.require_advance()
    play.move_on()
    play.require_standing()
    start = play.here
    require_navigation(play)
    play.require_bearings()
    if to is None:
        if hours is None:
            raise Refusal("Say where to or for how long, like `to:59Nx64W` or `hours:10`.")
        steer(play, Lost("its goal", normal_minutes_of(exact(hours))), 0, take)
        return
    trips.require_mobile(play)
    play.require_pace()
    play.use_pace()
    route = read_route(to, start, trips.places(play), play.world.survey.gravity, Counting.REAL)
    trips.reveal_sites(play, to, *route.stops)
    normal = normal_minutes_of(exact(hours) if hours else exact(route.km) / exact(trips.top_speed(play.public)))
    if hours:
        play.declared(f"{duration(normal)} for the {km(route.km)}")
    elif play.public.ride is None:
        normal += (normal - 1) // resting.MARCH_MINUTES * resting.CAMP_MINUTES
    goal = Lost(play.public.name_of(route.end), normal, point=route.end, driven=route if play.public.ride else None)
    if (needed := _fuel_for(play, goal, normal)) > play.vehicle.fuel_aboard:
        raise Refusal(
            f"Those {km(route.km)} take {math.ceil(needed):,}% of a tank, and the {play.vehicle.name} has "
            f"{play.vehicle.fuel_aboard}% with its reserve. Pick somewhere nearer, or `/vehicle walk`."
        )
    play.public.last_trip = None
    play.party.set_down(route.point_at(_HALFWAY))
    steer(play, goal, 0, take)


def steer(play: Play, goal: Lost, extra_dc: int, take: Take) -> None:
    """Make the check for a trip that has been put at its halfway point, where it stays if the way is lost."""
    in_space, normal = play.party.at is None, goal.normal_minutes
    margin = navigator(play).margin(play, book.NAVIGATE, "Navigate", course.course_dc(play, normal) + extra_dc, take)
    minutes = course.minutes_taken(normal, margin, in_space)
    if not _travel(play, goal, 0, minutes or normal, 0, 1 if minutes else _HALFWAY):
        return
    if minutes:
        play.title("The long way round" if minutes > normal else "Ahead of time" if minutes < normal else "On course")
        reach(play, goal, minutes)
        return
    play.party.lost = goal
    if in_space:
        play.report(
            f"After {duration(normal)} the ship is only halfway and off its course, so the navigator looks again."
        )
        _try_to_regain(play, goal, take)
    else:
        play.title("Lost")
        play.report(f"After {duration(normal)} the party is only halfway to {goal.goal}, and {strong('lost')}.")
        _warn_of_search(play, goal)


def _fuel_for(play: Play, goal: Lost, minutes: int) -> Fraction:
    """The exact percent of a tank that this long on a course burns."""
    if goal.driven is None or play.public.ride is None:
        return Fraction(0)
    return easy_fuel(play, play.vehicle, goal.driven.km) * minutes / goal.normal_minutes


def _travel(play: Play, goal: Lost, spent: int, minutes: int, start: float, end: float) -> bool:
    """Add these minutes to those spent, going from one share of the way to another. False if the fuel ran out."""
    vehicle, needed = play.vehicle, _fuel_for(play, goal, minutes)
    cost = math.ceil(_fuel_for(play, goal, spent + minutes)) - math.ceil(_fuel_for(play, goal, spent))
    aboard = vehicle.fuel_aboard
    vehicle.burn(cost)
    if not needed or cost < aboard or (cost == aboard and end == 1):
        play.public.clock += minutes
        return True
    assert goal.driven
    paid_share = min(Fraction(1), aboard / needed)
    done = start + (end - start) * float(paid_share)
    play.public.clock += int(minutes * paid_share)
    play.party.set_down(goal.driven.point_at(done))
    play.title("Stranded")
    play.report(
        f"After {duration(spent + int(minutes * paid_share))} of wrong turns the {vehicle.name} is "
        f"{strong('out of fuel')} at {play.here}, {km(goal.driven.km * (1 - done))} short of {goal.goal}."
    )
    return False


def _warn_of_search(play: Play, lost: Lost) -> None:
    if (needed := math.ceil(_fuel_for(play, lost, course.SEARCH_MINUTES))) > 0:
        cost = "all of the fuel" if needed >= play.vehicle.fuel_aboard else f"{needed}% of a tank"
        play.narrate(f"A failed search would burn {cost}. On foot it burns none: `/vehicle walk`.")


def reach(play: Play, goal: Lost, total_minutes: int) -> None:
    play.party.lost, play.secret.wrong_turn = None, False
    if goal.point:
        play.party.set_down(goal.point)
    elif goal.world_id is not None:
        play.enter(play.world_by_id(goal.world_id))
        play.ship.berth = InOrbit()
    elif goal.au is not None:
        play.ship.berth = InSystem(goal.au)
    normal = f" Its normal time is {duration(goal.normal_minutes)}." if total_minutes != goal.normal_minutes else ""
    who = "The party" if play.party.at else "The ship"
    play.report(f"{who} reaches {goal.goal}. The trip took {strong(duration(total_minutes))} in all.{normal}")


def regain(play: Play, take: Take = None) -> None:
    play.require_advance()
    play.move_on()
    if play.party.lost is None:
        raise NotNow("Nobody is lost, so there is no path to regain.")
    _try_to_regain(play, play.party.lost, take)


def _try_to_regain(play: Play, lost: Lost, take: Take) -> None:
    margin = navigator(play).margin(play, book.NAVIGATE, "Regaining the path", course.REGAIN_DC, take)
    spent = lost.normal_minutes + lost.failed_tries * course.SEARCH_MINUTES
    # A natural 20 always finds it, or a navigator with a penalty would be lost for ever.
    found = margin >= 0 or (not take and play.dice.fallen[-1].value == 20)
    if found and lost.driven and (play.public.ride is None or play.vehicle.trouble):
        play.party.lost = None
        play.title("Bearings found")
        play.report(f"The party is at {play.here}, and can set out again for {lost.goal}.")
    elif found:
        if _travel(play, lost, spent, lost.normal_minutes, _HALFWAY, 1):
            play.title("Back on course")
            reach(play, lost, spent + lost.normal_minutes)
    elif _travel(play, lost, spent, course.SEARCH_MINUTES, _HALFWAY, _HALFWAY):
        lost.failed_tries += 1
        play.title("Still lost" if play.party.at or lost.failed_tries > 1 else "Lost")
        play.report(
            f"Half a day's searching finds nothing. That is {duration(spent + course.SEARCH_MINUTES)} so far, and "
            f"still {strong('lost')}."
        )
