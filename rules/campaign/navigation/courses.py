"""Courses: whole journeys, on a world or within a system, that are settled by one d20 Navigate check.

A success takes the normal time, and a near miss takes twice as long. A bad miss leaves the party lost halfway until it
passes another check. `take` is 10 or 20 to use that number without rolling, or "ten if safe". A DC is a check's target.
"""

import math
from collections.abc import Iterator
from fractions import Fraction
from functools import partial

from rules.campaign import Button, Emphasis, Play, PublicState
from rules.campaign.book import penalty
from rules.campaign.checks import Needs
from rules.campaign.crew.duty import party_speed, who_rolls
from rules.campaign.navigation.state import Course
from rules.campaign.party import supplies, time_passing
from rules.campaign.party.checks import require_no_trip, require_not_lost, require_travellers, require_working_vehicle
from rules.campaign.party.state import UnfinishedTrip
from rules.campaign.planets import coasts, rings
from rules.campaign.scenes import place_triggers
from rules.campaign.ship.checks import require_navigation
from rules.campaign.ship.state import InOrbit, InSystem
from rules.campaign.stars import GetStarMap
from rules.campaign.transit import hour
from rules.campaign.worlds import discovery
from rules.campaign.worlds.locations import describe_point
from rules.core import HOUR, NotNow, Refusal, Scale, Tables, bold, duration, exact, km, number_text
from rules.systems.navigate import book, course
from rules.systems.navigate.course import Navigator, Take
from rules.systems.navigate.skills import GUIDE, NAVIGATE
from rules.systems.spike import drill
from rules.systems.spike.skills import SWN_INTELLIGENCE, SWN_NAVIGATION
from rules.systems.starflight.directions import read_route
from rules.systems.starflight.grid import Route
from rules.systems.starflight.terms import Counting
from rules.systems.starflight.trip import easy_fuel

_MAX_MINUTES = 100_000 * HOUR
_HALFWAY = 0.5
_NEEDS_TO_SET_COURSE = Needs(
    require_no_trip, PublicState.require_ground, require_navigation, require_not_lost, require_travellers, clock=True
)
_COURSE_TO_SHORE = "course"  # the key in `ALTERNATIVES` of the move that retries a course as far as the shore


def navigator_scores(public: PublicState, tables: Tables) -> Navigator:
    """Return the d20 Navigate scores of the crew member who navigates."""
    member = who_rolls(public, NAVIGATE, GUIDE)
    return Navigator(member[NAVIGATE], bool(member[GUIDE]), penalty(tables, member.health, Scale.D20))


def drill_scores(public: PublicState, tables: Tables) -> drill.Driller:
    """Return the scores of the crew member who navigates, for a spike drill (Stars Without Number's jump)."""
    member = who_rolls(public, SWN_NAVIGATION, SWN_INTELLIGENCE)
    wound_penalty = penalty(tables, member.health, Scale.TWO_DICE)
    return drill.Driller(member[SWN_NAVIGATION], member[SWN_INTELLIGENCE], wound_penalty)


def describe_goal(public: PublicState, journey: Course) -> str:
    if journey.point:
        return describe_point(public, journey.point)
    if journey.world_name:
        return f"orbit of {journey.world_name}"
    return "the end of its journey" if journey.au is None else f"{number_text(journey.au)} AU out"


def whole_minutes(hours: Fraction) -> int:
    """Round a course's time up to whole minutes, or refuse it if it is absurdly long."""
    if hours * HOUR > _MAX_MINUTES:
        raise Refusal(f"That would take over {_MAX_MINUTES // HOUR:,} hours. Go faster, or pick somewhere nearer.")
    return math.ceil(hours * HOUR)


def minutes_at_top_speed(public: PublicState, route: Route) -> int:
    """Return a route's time with no delays. For walkers, it includes camping between marches."""
    speed_kph = party_speed(public)
    minutes = whole_minutes(exact(route.km) / exact(speed_kph))
    if public.party.ride:
        return minutes + rings.minutes_added(public, route, speed_kph)
    return minutes + (minutes - 1) // time_passing.MARCH_MINUTES * time_passing.CAMP_MINUTES


def _read_normal_minutes(play: Play, route: Route, hours: float | None) -> int:
    """Return `hours` in minutes, or else the route's time at top speed. Only a GM may give less than that."""
    if not hours:
        return minutes_at_top_speed(play.public, route)
    given = whole_minutes(exact(hours))
    if not play.actor.is_gm and given < (minimum := minutes_at_top_speed(play.public, route)):
        raise Refusal(f"Those {km(route.km)} take at least {duration(minimum)}, and only a GM can give a shorter time.")
    play.report_declared(f"{duration(given)} for the {km(route.km)}")
    return given


def cross_surface(play: Play, to: str | None, hours: float | None, take: Take = None) -> None:
    """Cross a world's surface on one Navigate check. With `hours` but no `to`, only time passes."""
    play.advance_story(_NEEDS_TO_SET_COURSE)
    if to is None:
        if hours is None:
            raise Refusal("Give either a place to go or a number of hours, like `to:59Nx64W` or `hours:10`.")
        roll_course(play, Course(whole_minutes(exact(hours))), extra_dc=0, take=take)
        return
    require_working_vehicle(play.public)
    hour.require_pace(play)  # the GM may cap how much players travel in a real day
    hour.count_against_pace(play)
    route = read_route(to, play.here, discovery.places_for_actor(play), play.world.survey.gravity, Counting.REAL)
    route = coasts.avoid_obstacles(play, route, _COURSE_TO_SHORE)
    discovery.reveal_named_sites(play, to, *route.stops)
    minutes = _read_normal_minutes(play, route, hours)
    journey = Course(minutes, point=route.end, route=route, driven=bool(play.party.ride))
    if (needed := _fuel_needed(play, journey, minutes)) > play.vehicle.fuel_aboard:
        raise Refusal(
            f"Those {km(route.km)} take {math.ceil(needed):,}% of a tank, and the {play.vehicle.name} has "
            f"{play.vehicle.fuel_aboard}% with its reserve. Pick somewhere nearer, or go on foot with `/vehicle walk`."
        )
    supplies.warn_if_short(play, minutes)
    play.party.set_down(route.point_at(_HALFWAY))
    roll_course(play, journey, extra_dc=0, take=take)


def roll_course(play: Play, journey: Course, extra_dc: int, take: Take) -> None:
    """Make a course's check and apply the result. The caller must first put the party halfway, in case it is lost."""
    in_space = play.party.at is None
    normal_minutes = journey.normal_minutes
    scores = navigator_scores(play.public, play.tables)
    dc = course.course_dc(play.tables, normal_minutes) + extra_dc
    margin = scores.margin(play, book.NAVIGATE, "Navigate", dc, scores.taking(take, dc - course.WORST_MISS_ON_COURSE))
    minutes = course.minutes_taken(normal_minutes, margin, in_space)  # None if the party gets lost
    if not _travel(play, journey, 0, minutes or normal_minutes, start=0, end=1 if minutes else _HALFWAY):
        return
    if minutes:
        arrive(play, journey, minutes, _outcome_title(minutes, normal_minutes))
        return
    play.party.lost = journey
    elapsed = duration(normal_minutes)
    if in_space:
        play.report(f"After {elapsed} the ship is only halfway, and off course. The navigator tries to correct that.")
        _roll_to_regain(play, journey, take)
    else:
        play.title("Lost")
        goal = describe_goal(play.public, journey)
        play.announce(f"After {elapsed} the party is only halfway to {goal}, and {bold('lost')}.")
        _warn_of_search_fuel(play, journey)


def _outcome_title(minutes: int, normal_minutes: int) -> str:
    if minutes > normal_minutes:
        return "The long way round"
    return "Ahead of time" if minutes < normal_minutes else "On course"


def _fuel_needed(play: Play, journey: Course, minutes: int) -> Fraction:
    """Return the exact percentage of a tank that the vehicle burns in this many minutes of a course."""
    if not (journey.route and journey.driven and play.party.ride):
        return Fraction(0)
    return easy_fuel(play, play.vehicle, journey.route.km) * minutes / journey.normal_minutes


def _travel(play: Play, journey: Course, minutes_so_far: int, minutes: int, start: float, end: float) -> bool:
    """Spend time and fuel going from `start` to `end`, which are fractions of the route. A search stays in one place.

    Return False if a scene, hunger or an empty tank stops the party early.
    """
    if journey.route is None:
        time_passing.advance(play, minutes)
        return True
    stretch = place_triggers.stretch_ahead(play, journey.route, start, end)
    planned_end = end
    if stretch.stop is not None and start < end:  # a scene will stop the party
        minutes = round(minutes * (stretch.stop - start) / (end - start))
        end = min(stretch.stop, end)
    minutes_to_hunger = supplies.minutes_to_hunger(play)
    goes_hungry = minutes_to_hunger is not None and minutes_to_hunger < minutes and start < end
    if minutes_to_hunger and goes_hungry:  # stop when the food runs out, so that nobody marches on while starving
        end = start + (end - start) * minutes_to_hunger / minutes
        minutes = minutes_to_hunger
    vehicle = play.vehicle
    exact_fuel = _fuel_needed(play, journey, minutes)
    fuel_so_far = math.ceil(_fuel_needed(play, journey, minutes_so_far))
    fuel = math.ceil(_fuel_needed(play, journey, minutes_so_far + minutes)) - fuel_so_far  # round only the total
    runs_dry = exact_fuel and (fuel > vehicle.fuel_aboard or (fuel == vehicle.fuel_aboard and end < 1))
    fuelled_fraction = min(Fraction(1), vehicle.fuel_aboard / exact_fuel) if runs_dry else 1
    vehicle.burn(fuel)
    reached = start + (end - start) * float(fuelled_fraction)
    minutes = int(minutes * fuelled_fraction)
    time_passing.advance(play, minutes)
    if start < end or runs_dry:
        play.party.set_down(journey.route.point_at(reached))
    is_stopped = (stretch.travel(play, reached) or goes_hungry) and reached < planned_end
    elapsed = duration(minutes_so_far + minutes)
    shortfall = f"{km(journey.route.km * (1 - reached))} short of {describe_goal(play.public, journey)}"
    if runs_dry:
        play.title("Stranded")
        out_of_fuel = f"the {vehicle.name} is {bold('out of fuel')} at {play.here}"
        play.announce(f"After {elapsed} of wrong turns {out_of_fuel}, {shortfall}.")
    elif is_stopped:
        play.title("Stopped")
        play.party.unfinished = UnfinishedTrip(journey.route.stops_after(reached), party_speed(play.public))
        play.report(f"After {elapsed} the party halts at {describe_point(play.public, play.here)}, {shortfall}.")
    return not (runs_dry or is_stopped)


def _warn_of_search_fuel(play: Play, journey: Course) -> None:
    if (needed := math.ceil(_fuel_needed(play, journey, course.SEARCH_MINUTES))) > 0:
        cost = "all of the fuel" if needed >= play.vehicle.fuel_aboard else f"{needed}% of a tank"
        play.narrate(f"One failed search for the way would burn {cost}. To save fuel, search on foot: `/vehicle walk`.")


def arrive(play: Play, journey: Course, total_minutes: int, title: str) -> None:
    """Put the party or the ship at the end of its course, and report how long that took."""
    emergence = None if play.party.lost else play.emergence
    play.party.lost = None
    play.secret.wrong_turn = False
    if journey.point and journey.point != play.party.at:
        play.party.set_down(journey.point)
    elif journey.world_id is not None:
        discovery.enter_world(play, play.world_by_id(journey.world_id))
        play.ship.berth = InOrbit()
    elif journey.au is not None:
        play.ship.berth = InSystem(journey.au)
    goal = describe_goal(play.public, journey)
    time = bold(duration(total_minutes))
    remark = _remark_on_time(total_minutes, journey.normal_minutes)
    if emergence:  # the jump and the cruise are one move, so they share a sentence and a title
        emergence.text = f"{emergence.text.removesuffix('.')}, and takes {time} to cruise in to {goal}.{remark}"
        return
    play.title(title)
    if play.party.at:
        play.announce(f"The party reaches {goal} after {time}.{remark}")
    else:
        play.announce(f"The ship reaches {goal} after cruising for {time}.{remark}")


def _remark_on_time(minutes: int, normal_minutes: int) -> str:
    """Return a sentence, with a space before it, on why a course did not take its normal time."""
    if minutes > normal_minutes:
        return f" With no mistakes in navigation, it would have taken {duration(normal_minutes)}."
    return f" Good navigation saved {duration(normal_minutes - minutes)}." if minutes < normal_minutes else ""


def _require_lost(public: PublicState) -> Course:
    if public.party.lost is None:
        raise NotNow("Nobody is lost, so there is no path to regain.")
    return public.party.lost


_NEEDS_TO_REGAIN = Needs(_require_lost, clock=True)


def regain_course(play: Play, take: Take = None) -> None:
    """Make a lost party's check to find its way again. A failure costs half a day."""
    play.advance_story(_NEEDS_TO_REGAIN)
    _roll_to_regain(play, _require_lost(play.public), take)


def _roll_to_regain(play: Play, journey: Course, take: Take) -> None:
    scores = navigator_scores(play.public, play.tables)
    face_taken = scores.taking(take, course.REGAIN_DC)
    margin = scores.margin(play, book.NAVIGATE, "Regaining the path", course.REGAIN_DC, face_taken)
    minutes_so_far = journey.normal_minutes + journey.failed_tries * course.SEARCH_MINUTES
    # A rolled 20 always succeeds. Otherwise a navigator with a large penalty would be lost for ever.
    is_success = margin >= 0 or (not face_taken and play.dice.rolled_faces[-1].value == 20)
    if is_success and journey.driven and (play.party.ride is None or play.vehicle.trouble):  # cannot drive on
        play.party.lost = None
        play.title("Bearings found")
        play.report(f"The party is at {play.here}, and can set out again for {describe_goal(play.public, journey)}.")
    elif is_success:
        if _travel(play, journey, minutes_so_far, journey.normal_minutes, start=_HALFWAY, end=1):
            arrive(play, journey, minutes_so_far + journey.normal_minutes, "Back on course")
    elif _travel(play, journey, minutes_so_far, course.SEARCH_MINUTES, start=_HALFWAY, end=_HALFWAY):
        journey.failed_tries += 1
        play.title("Still lost" if play.party.at or journey.failed_tries > 1 else "Lost")
        elapsed = duration(minutes_so_far + course.SEARCH_MINUTES)
        play.report(f"After another half day of searching, and {elapsed} in all, the crew is {bold('still lost')}.")


def buttons(public: PublicState, tables: Tables, stars: GetStarMap) -> Iterator[Button]:
    if _NEEDS_TO_REGAIN.are_met(public):
        yield Button(
            "regain", "Find the way again", partial(regain_course, take=course.TEN_IF_SAFE), Emphasis.HIGHLIGHT
        )


ALTERNATIVES = {_COURSE_TO_SHORE: partial(cross_surface, hours=None)}
