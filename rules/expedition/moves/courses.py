"""d20 Navigate on a world and within a system."""

import math
from fractions import Fraction

from rules.expedition.moves import flying, party, transit
from rules.expedition.play import NotNow, Play
from rules.expedition.state.crew import Skill
from rules.expedition.state.party import Lost
from rules.expedition.state.ship import InJump, InOrbit, InSystem
from rules.expedition.state.world import World
from rules.figures import HOUR, duration, exact, figure, km
from rules.navigate import book, course
from rules.navigate.course import Navigator, Take
from rules.refusal import Refusal
from rules.spike import drill
from rules.spike.drill import Mishap, Style
from rules.starflight.directions import read_route
from rules.starflight.terms import Counting, Sky
from rules.starflight.trip import easy_fuel
from rules.text import strong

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


def _minutes(hours: Fraction) -> int:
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
        _steer(play, Lost("its goal", _minutes(exact(hours))), 0, take)
        return
    transit.require_mobile(play)
    play.require_pace()
    play.use_pace()
    route = read_route(to, start, transit.places(play), play.world.survey.gravity, Counting.REAL)
    transit.reveal_sites(play, to, *route.stops)
    normal = _minutes(exact(hours) if hours else exact(route.km) / exact(transit.top_speed(play.public)))
    if hours:
        play.declared(f"{duration(normal)} for the {km(route.km)}")
    elif play.public.ride is None:
        normal += (normal - 1) // party.MARCH_MINUTES * party.CAMP_MINUTES
    goal = Lost(play.public.name_of(route.end), normal, point=route.end, driven=route if play.public.ride else None)
    if (needed := _fuel_for(play, goal, normal)) > play.vehicle.fuel_aboard:
        raise Refusal(
            f"Those {km(route.km)} take {math.ceil(needed):,}% of a tank, and the {play.vehicle.name} has "
            f"{play.vehicle.fuel_aboard}% with its reserve. Pick somewhere nearer, or `/vehicle walk`."
        )
    play.public.last_trip = None
    play.party.set_down(route.point_at(_HALFWAY))
    _steer(play, goal, 0, take)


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
    require_navigation(play)
    target, au = _cruise_target(play, to, au)
    normal = _minutes(exact(au) / exact(play.ship.cruise_speed))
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
        _steer(play, goal, complexity, take)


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
    crew = driller(play)
    if crew.navigation < 0:
        raise Refusal("Flying within a system needs Navigation 0 or better. Set it with `/crew set swn_navigation:0`.")
    crew.check_trim(trim)
    rating = max(1, play.ship.star_drive_now)
    minutes = math.ceil(goal.normal_minutes * rating / (rating + trim))
    failed = (trim or hazard) and not crew.makes(play, drill.IN_SYSTEM_DIFFICULTY + trim)
    play.public.clock += minutes * (2 if failed else 1)
    play.title("The long way round" if failed else "On course")
    _reach(play, goal, minutes * (2 if failed else 1))


def _steer(play: Play, goal: Lost, extra_dc: int, take: Take) -> None:
    """Make the check for a trip that has been put at its halfway point, where it stays if the way is lost."""
    in_space, normal = play.party.at is None, goal.normal_minutes
    margin = navigator(play).margin(play, book.NAVIGATE, "Navigate", course.course_dc(play, normal) + extra_dc, take)
    minutes = course.minutes_taken(normal, margin, in_space)
    if not _travel(play, goal, 0, minutes or normal, 0, 1 if minutes else _HALFWAY):
        return
    if minutes:
        play.title("The long way round" if minutes > normal else "Ahead of time" if minutes < normal else "On course")
        _reach(play, goal, minutes)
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


def _reach(play: Play, goal: Lost, total_minutes: int) -> None:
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
            _reach(play, lost, spent + lost.normal_minutes)
    elif _travel(play, lost, spent, course.SEARCH_MINUTES, _HALFWAY, _HALFWAY):
        lost.failed_tries += 1
        play.title("Still lost" if play.party.at or lost.failed_tries > 1 else "Lost")
        play.report(
            f"Half a day's searching finds nothing. That is {duration(spent + course.SEARCH_MINUTES)} so far, and "
            f"still {strong('lost')}."
        )


def fix(play: Play, take: Take = None) -> None:
    play.require_advance()
    world, at, weather = play.world, play.party.at, play.public.weather
    if isinstance(play.ship.berth, InJump):
        raise NotNow("There are no stars to see in a jump. `/jump arrive` first.")
    if at and weather and weather.sky is not Sky.CLEAR:
        raise Refusal(
            f"The sky is hidden: {weather.headline.lower()}. Try again when the weather is Clear, or `/wait`."
        )
    play.public.clock += 2 if take == 20 else 1
    if navigator(play).margin(play, book.NAVIGATE, "Fixing a position", course.FIX_DC, take) < 0:
        play.report("The stars will not add up. The navigator can try again, or take 20.")
    else:
        play.report(f"The stars put the party {strong(f'at {at} on {world.name}' if at else play.public.berth_text)}.")
