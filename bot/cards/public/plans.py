"""The card for `/transit plan`. Its figures come from at most a few hundred simulated runs, so they are rounded.

The bad case is the figure that one run in ten exceeds. A DC is the difficulty of the trip's check.
"""

from operator import attrgetter

from bot import markup
from bot.cards.card import Colour, PublicCard
from rules.campaign.forecasts.planning import Forecast, Landing, Plan
from rules.core import DAY, HOUR, count_of, duration, km, number_text, percent

_MIN_RUNS_FOR_BAD_CASE = 10
_MIN_RUNS_FOR_10_PERCENT_STEPS = 20
_MIN_RUNS_FOR_5_PERCENT_STEPS = 100


def rough_chance(share: float, runs: int) -> str:
    """Format a share of the runs, no more precisely than that number of runs justifies."""
    if runs < _MIN_RUNS_FOR_10_PERCENT_STEPS:
        return f"{round(share * runs)} in {runs}"
    step = 5 if runs >= _MIN_RUNS_FOR_5_PERCENT_STEPS else 10
    rounded = round(share * 100 / step) * step
    if rounded == 0:
        return f"under {step}%"
    if rounded == 100:
        return f"over {100 - step}%"
    return f"about {rounded}%"


def rough_time(minutes: int) -> str:
    if minutes >= 5 * DAY:
        step = DAY
    elif minutes >= 10 * HOUR:
        step = HOUR
    elif minutes >= 3 * HOUR:
        step = 15
    else:
        step = 5
    return duration(round(minutes / step) * step or minutes)


def _round_to_two_digits(number: int) -> int:
    return round(number, 2 - len(str(number)))


def _time_and_cost_lines(plan: Plan, forecast: Forecast) -> list[str]:
    likely, bad_time = map(rough_time, forecast.median_and_bad_case(attrgetter("minutes")))
    is_walk = forecast.fuel_aboard is None
    if not forecast.arrival_chance:
        is_too_hurt = is_walk and all(run.is_wounded for run in forecast.runs)
        return [f"The party is {'too hurt' if is_too_hurt else 'unable'} to go on after about {likely}"]
    damage, bad_damage = map(_round_to_two_digits, forecast.median_and_bad_case(attrgetter("damage")))
    harm = f"{damage or 'no'} damage"
    likely_case = f"Likely: {likely}, with camps" if is_walk else f"Likely: {likely} · {forecast.fuel_text} · {harm}"
    if len(forecast.runs) < _MIN_RUNS_FOR_BAD_CASE:
        return [likely_case]
    if is_walk:
        return [likely_case, f"-# Bad case: {bad_time}"]

    bad_case = f"-# Bad case: {bad_time} · {bad_damage or 'no'} damage"
    if not plan.is_homeward:
        chance = rough_chance(forecast.round_trip_chance, len(forecast.runs))
        bad_case += f". Chance that the fuel lasts there and back: {chance}"
    return [likely_case, bad_case]


def _hardship_lines(forecast: Forecast) -> list[str]:
    runs = forecast.runs
    lines = []
    days, _ = forecast.median_and_bad_case(attrgetter("days_eaten"))
    if hungry := sum(run.is_hungry for run in runs) / len(runs):
        odds = "will not last" if hungry >= 0.5 else f"may not last ({rough_chance(hungry, len(runs))})"
        lines.append(f"**Supplies {odds}**: the party has {count_of(forecast.supply_days or 0, 'day')}")
    elif forecast.supply_days is not None and days > 1:
        lines.append(f"It uses about {days} of the party's {count_of(forecast.supply_days, 'day')} of supplies")
    if wounded := sum(run.is_wounded for run in runs) / len(runs):
        lines.append(f"Chance that someone is wounded: {rough_chance(wounded, len(runs))}")
    return lines


def _speed_block(plan: Plan, forecast: Forecast) -> str:
    is_chosen = forecast is plan.forecasts[0]
    chance = rough_chance(forecast.arrival_chance, len(forecast.runs))
    lines = [
        f"**{'At' if is_chosen else 'Or at'} {number_text(forecast.speed_kph)} km/h: {chance} chance of arriving**"
    ]
    lines += _time_and_cost_lines(plan, forecast)
    haul, _ = forecast.median_and_bad_case(attrgetter("haul"))
    if is_chosen and haul:
        value = plan.settings.money(_round_to_two_digits(haul))
        lines.append(markup.line(f"What the party finds on the way would sell for about {value}"))
    return "\n".join(lines + _hardship_lines(forecast))


def _landing_line(opening: str, landing: Landing, suffix: str) -> str:
    return f"{opening} at {markup.line(landing.place)}: **{percent(landing.chance)}** safe{suffix}."


def _landings_block(plan: Plan) -> str:
    port, *at_goal = plan.landings
    lines = [_landing_line("Land", port, ", then make the trip below" if plan.forecasts else "")]
    lines += [_landing_line("Or land", landing, ", with no trip to make") for landing in at_goal]
    if plan.refusal and at_goal:
        lines.append(markup.small(f"From the port: {plan.refusal}"))
    return "\n".join(lines)


def _distance_line(plan: Plan) -> str:
    first = plan.forecasts[0]
    # `plots` holds the best and worst estimates. `dict.fromkeys` drops the second if they are the same.
    dc = " to ".join(dict.fromkeys(str(plot.dc) for plot in first.plots))
    detour = f", including {km(plan.detour.km)} to go round {plan.detour.obstacle}" if plan.detour else ""
    line = f"{km(plan.km)}{detour} · piloting DC {dc}"
    if first.fuel_aboard is None:  # the rulebook's planned time leaves out the camps, which are most of a walk
        return line
    planned = " to ".join(dict.fromkeys(duration(plot.minutes) for plot in first.plots))
    return f"{line} · {planned} if nothing delays it"


def _footnote(plan: Plan) -> str:
    counts = [len(forecast.runs) for forecast in plan.forecasts]
    trips = count_of(sum(counts), "simulated trip")
    text = f"-# Estimated from {trips}, stopping only for the finds that your `/orders` say to take."
    if counts[0] < _MIN_RUNS_FOR_10_PERCENT_STEPS:
        return f"{text} That is very few, because the trip is so long, so treat the figures as a rough guide."
    if any(forecast.arrival_chance for forecast in plan.forecasts):
        return f"{text} Of the trips that arrive, one in ten is worse than the bad case."
    return text


def _colour(arrival_chance: float) -> Colour:
    if arrival_chance >= 0.9:
        return Colour.GOOD
    return Colour.WAITING if arrival_chance >= 0.5 else Colour.BAD


def card(plan: Plan) -> PublicCard:
    blocks = [markup.heading(f"Plan for {plan.goal}")]
    if plan.landings:
        blocks.append(_landings_block(plan))
    if not plan.forecasts:
        return PublicCard(blocks, colour=Colour.PLAIN)
    blocks[-1] += f"\n{_distance_line(plan)}"
    blocks += [_speed_block(plan, forecast) for forecast in plan.forecasts]
    blocks.append(_footnote(plan))
    return PublicCard(blocks, colour=_colour(plan.forecasts[0].arrival_chance))
