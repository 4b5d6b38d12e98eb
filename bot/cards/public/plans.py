"""The card for `/transit plan`."""

from operator import attrgetter

from bot import markup
from bot.cards.card import Colour, PublicCard
from rules.campaign.forecasts.planning import Plan
from rules.campaign.transit.rehearsal import RUNS, Outlook
from rules.core import counted, duration, figure, km, listing, percent


def _outlook(plan: Plan, outlook: Outlook) -> str:
    minutes, fuel, damage, days, haul = map(
        outlook.spread, map(attrgetter, ("minutes", "fuel", "damage", "days_eaten", "haul"))
    )
    is_chosen = outlook is plan.outlooks[0]
    runs = outlook.runs
    lines = [
        f"**{'At' if is_chosen else 'Or at'} {figure(outlook.speed_kph)} km/h: {percent(outlook.arrival)} arrive**"
    ]
    if not outlook.arrival:
        is_struck_down = outlook.fuel_aboard is None and all(run.is_wounded for run in runs)
        lines.append(
            f"{'Too hurt to go on' if is_struck_down else 'Still short of it'} after about {duration(minutes[0])}"
        )
    elif outlook.fuel_aboard is None:
        lines += [f"Likely {duration(minutes[0])}, with camps", f"-# Bad case: {duration(minutes[1])}"]
    else:
        likely, bad = (f"{duration(minutes[n])} · burns {fuel[n]}% · {damage[n] or 'no'} damage" for n in (0, 1))
        back = "" if plan.is_homeward else f". Chance that the fuel lasts there and back: {percent(outlook.round_trip)}"
        lines += [likely, f"-# Bad case: {bad}{back}"]
    if is_chosen and haul[0]:
        lines.append(
            markup.line(f"Taken, its finds would fetch about {plan.settings.money(round(haul[0], -2) or haul[0])}")
        )
    if hungry := sum(run.is_hungry for run in runs) / len(runs):
        odds = "will not last" if hungry >= 0.5 else f"may not last ({percent(hungry)})"
        lines.append(f"**Supplies {odds}**: the party has {counted(outlook.supplies or 0, 'day')}")
    elif outlook.supplies is not None and days[0] > 1:
        lines.append(f"Supplies: about {days[0]} of the party's {counted(outlook.supplies, 'day')}")
    if wounded := sum(run.is_wounded for run in runs) / len(runs):
        lines.append(f"Chance that someone is wounded: {percent(wounded)}")
    return "\n".join(lines)


def _colour(arrival: float) -> Colour:
    if arrival >= 0.9:
        return Colour.GOOD
    return Colour.WAITING if arrival >= 0.5 else Colour.BAD


def card(plan: Plan) -> PublicCard:
    """The odds, time and fuel of a planned trip."""
    blocks = [markup.heading(f"Plan for {plan.goal}")]
    if plan.approaches:
        port, *close = plan.approaches
        drive = f", then {km(plan.km)} to cover" if plan.outlooks else ""
        lines = [f"Land at {markup.line(port.place)}: **{percent(port.chance)}** clean{drive}."]
        lines += [
            f"Land at {markup.line(each.place)}: **{percent(each.chance)}** clean, and you are there." for each in close
        ]
        if plan.trouble and close:
            lines.append(markup.small(f"From the port: {plan.trouble}"))
        blocks.append("\n".join(lines))
    if not plan.outlooks:
        return PublicCard(blocks, colour=Colour.PLAIN)
    first = plan.outlooks[0]
    dc = " to ".join(dict.fromkeys(str(plot.dc) for plot in first.plots))
    planned = " to ".join(dict.fromkeys(duration(plot.minutes) for plot in first.plots))
    is_walk = first.fuel_aboard is None  # the book's planned time leaves out the camps, which are most of a walk
    blocks[-1] += f"\n{km(plan.km)} · DC {dc}{'' if is_walk else f' · planned at {planned}'}"
    blocks += [_outlook(plan, outlook) for outlook in plan.outlooks]
    runs = listing(f"{len(outlook.runs):,}" for outlook in plan.outlooks)
    fewer = ", fewer than usual as this trip takes long to play" if len(first.runs) < RUNS * 0.9 else ""
    blocks.append(f"-# From {runs} runs of the rules{fewer}, leaving any find that your orders do not take.")
    if any(outlook.arrival for outlook in plan.outlooks):
        blocks[-1] += " Of the trips that arrive, one in ten is worse than the bad case."
    return PublicCard(blocks, colour=_colour(first.arrival))
