"""How things stand, from public state alone: the gauges, and who is awaited."""

from itertools import groupby

from bot import markup
from bot.game.sitting import Table
from bot.ui.card import Colour, Control, control_id, offer_rows
from rules.expedition import offers
from rules.expedition.moves import finds
from rules.expedition.state.campaign import Public
from rules.expedition.state.choices import Choice, Find, Owner
from rules.expedition.state.settings import Advance
from rules.expedition.state.ship import fault_name
from rules.expedition.waits import Wait
from rules.figures import duration, km, volume
from rules.spike.drill import Mishap
from rules.starflight.terms import Mode
from rules.text import listing


def gauges(public: Public) -> dict[str, str]:
    """Each line by name, so that a card can show only those that changed."""
    trip, vehicle, party, lines = public.trip, public.vehicle, public.party, {}
    if party.at:
        conditions = [*filter(None, [public.weather]), *([f"{party.terrain.label} terrain"] if party.terrain else [])]
        lines["conditions"] = " · ".join(map(str, conditions))
    if trip:
        lines["trip"] = f"{markup.bar(trip.done)} **{duration(trip.minutes_left)}** left"
    if vehicle.kind is not Mode.FOOT and not party.parked:
        lines["fuel"] = f"{markup.bar(vehicle.fuel / 100)} **{vehicle.fuel_text}**"
        lines["hold"] = f"{volume(vehicle.free_tenths)} free · {vehicle.hit_points:,}/{vehicle.max_hit_points:,} HP"
    if faults := public.ship.faults:
        damage = ", ".join(fault_name(fault) + (f" ×{hits}" if hits > 1 else "") for fault, hits in faults.items())
        lines["damage"] = f"Ship damage: {damage}{'' if public.ship.has_thrust else '. **It cannot fly.**'}"
    return {name: text for name, text in lines.items() if text}


def ahead(public: Public) -> str:
    """Time spent on finds changes how far the hour got, so the distance waits for them."""
    trip = public.trip
    return f"{km(trip.km_left)} to go" if trip and not finds.open_finds(public) else ""


def awaited(table: Table) -> list[str]:
    public, waits = table.public, {wait.choice_id: wait for wait in table.waits}
    if public.held is not None:
        return [markup.line(f"⏸️ On hold by the GM{f': {public.held}' if public.held else '.'}")]
    lines = []
    for _, group in groupby(public.choices, lambda choice: isinstance(choice.subject, Find) or choice.id):
        choices = list(group)
        lines.append(_waiting(choices, waits.get(choices[0].id)))
    if public.auto:
        state = f"next at {markup.when(table.auto_due)}" if table.auto_due else "paused for the choice"
        lines.append(f"-# Advancing by itself every {duration(public.auto.every_minutes)}: {state}.")
    return lines


def _waiting(choices: list[Choice], wait: Wait | None) -> str:
    choice, owners = choices[0], wait.owners if wait else []
    if choice.owner is Owner.GM:
        who = f"the GM ({listing(map(markup.mention, owners), 'or')})" if owners else "a GM"
    elif len(owners) == 1:
        who = markup.mention(owners[0])
    else:
        who = "anyone in the crew"
    task, default = (choice.task, choice.default) if len(choices) == 1 else ("take or leave the finds", "they are left")
    text = f"⏳ Waiting for {who} to {markup.line(task)}."
    if wait and wait.deadline:
        then = markup.line(default) if default else "this fell due" if wait.overdue else "the GM is reminded"
        text += f"\n-# At {markup.when(wait.deadline)} {then}."
    return text


def next_up(public: Public) -> list[str]:
    who = "The GM" if public.settings.advance is Advance.GM else "Anyone in the crew"
    return [f"-# {who} can go on."] if public.trip else []


def controls(table: Table, *extra: Control, spare: bool = False) -> list[list[Control]]:
    *answers, steps = offer_rows(table.campaign_id, offers.for_table(table.public), spare=spare)
    last = [*extra, Control(control_id(table.campaign_id, "screen", table.turn, 1), "GM screen")]
    return [*answers, steps + last] if len(steps + last) <= 5 else [*answers, steps, last]


def colour(public: Public) -> Colour:
    if Mishap.LIFE_SUPPORT_DOWN in public.ship.faults or public.party.lost or (public.ride and public.vehicle.trouble):
        return Colour.BAD
    return Colour.WAITING if public.choices else Colour.PLAIN
