"""A destination and the ways to it, in words."""

from rules.campaign import Public
from rules.campaign.cargo import purse
from rules.campaign.going import ways
from rules.campaign.going.state import Preference
from rules.campaign.going.ways import Way, Ways
from rules.campaign.ship.state import InJump
from rules.campaign.stars import Stars
from rules.campaign.worlds.state import TravelZone
from rules.campaign.worlds.whereabouts import destination_here
from rules.core import Refusal, Tables, duration, km, listing, percent, strong
from rules.systems.starflight.grid import distance_km

_STOPS_NAMED = 8


def time(way: Way, more_minutes: int = 0) -> str:
    """How long a way takes. Nobody can say how far out a starfall will end."""
    text = duration(way.minutes + more_minutes)
    return f"{text} and a cruise" if way.stages[-1].is_starfall else text


def terms(public: Public, way: Way) -> tuple[str, str, str]:
    """A way's time, its cost if it has one, and its odds."""
    return time(way), purse.price(public, way.cost) if way.cost else "", f"{percent(way.chance)} safe"


def _stops(way: Way) -> str:
    *stops, last = way.stages
    if not stops:
        return "in one starfall" if last.is_starfall else "in one drill"
    names = [f"{each.to.name} (Red zone)" if each.to.zone is TravelZone.RED else each.to.name for each in stops]
    if len(names) > _STOPS_NAMED:
        names[_STOPS_NAMED - 1 :] = [f"{len(names) - _STOPS_NAMED + 1} more"]
    return f"by {listing(names)}"


def _line(public: Public, title: str, way: Way) -> str:
    how_long, cost, odds = terms(public, way)
    return f"{title}: {how_long}, {cost or 'nothing to pay'}, {odds}, {_stops(way)}."


def both(public: Public, found: Ways, taken: Preference | None) -> list[str]:
    """A line for each way, with the one that is being taken first, and any warning."""
    if found.safest == found.quickest:
        lines = [_line(public, strong("The way"), found.safest)]
    else:
        order = sorted(Preference, key=lambda each: each is not taken)
        lines = [
            _line(public, strong(each.label) + (" (chosen)" if each is taken else ""), found[each]) for each in order
        ]
    goal = found.safest.stages[-1].to
    if goal.zone is not TravelZone.GREEN:
        lines.append(f"{goal.name} is {'a Red' if goal.zone is TravelZone.RED else 'an Amber'} zone.")
    if found.strands:
        lines.append(f"{strong('The ship would arrive without the fuel to leave')}, and knows of none at {goal.name}.")
    return lines


def in_full(public: Public, tables: Tables, stars: Stars) -> list[str]:
    """The ways to the crew's destination, if it takes a jump to get there."""
    try:
        found = ways.to(public, tables, stars(), public.destination.world_id) if public.destination else None
    except Refusal as refusal:
        return [str(refusal)]
    if found is None:
        return []
    onward = [f"From {found.start.name}, once this jump is over:"] if isinstance(public.ship.berth, InJump) else []
    return onward + both(public, found, ways.preference(public, found))


def with_deadline(public: Public, tables: Tables, stars: Stars) -> str:
    """The same as `in_brief`, with the time left for any job that leads there."""
    text = in_brief(public, tables, stars)
    job = public.leading_job
    if job and job.due is not None:
        return f"{text} The job has {duration(max(0, job.due - public.clock))} left."
    return text


def in_brief(public: Public, tables: Tables, stars: Stars) -> str:
    """Where the crew is going and how long that will take, or nothing if it has no destination."""
    destination = public.destination
    if destination is None:
        return ""
    text = f"Making for {strong(destination)}"
    if (site := destination_here(public)) and public.party.at:
        return f"{text}: {km(distance_km(public.party.at, site, public.require_world().survey.gravity))} off."
    jump = public.ship.berth
    jumping = jump.minutes_left if isinstance(jump, InJump) else 0
    try:
        found = ways.to(public, tables, stars(), destination.world_id)
    except Refusal:
        return f"{text}, with no way there for now."
    if found:
        return f"{text}: {time(found[ways.preference(public, found)], jumping)} to go."
    if isinstance(jump, InJump) and jump.to_id == destination.world_id:
        return f"{text}: {duration(jumping)} to go."
    return f"{text}."
