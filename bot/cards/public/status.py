"""The `/status` card, and the gauges and colour that other cards share with it.

`party.at` is the party's point on the surface, and `party.ride` is the vehicle while they are in it. The M-drive
flies the ship within a system. The spike drive, shown as the star drive, jumps between stars.
"""

from bot import markup
from bot.cards.card import Colour, PrivateCard
from bot.cards.public import awaiting
from bot.game.session import View
from rules.campaign import PublicState
from rules.campaign.crew.state import Health
from rules.campaign.encounters import finds
from rules.campaign.navigation import courses
from rules.campaign.party import time_passing
from rules.campaign.scenes import jobs, proposals
from rules.campaign.ship.state import fault_name
from rules.campaign.transit.weather import terrain_source
from rules.campaign.worlds.locations import describe_point, describe_ship_location, is_with_ship
from rules.core import bold, count_of, duration, join_words, km, number_text, shorten, volume
from rules.systems.spike.drill import Mishap
from rules.systems.starflight.grid import same_place
from rules.systems.starflight.terms import Climate, Mode
from rules.systems.starflight.trip import Ending

_ALARM = "🚨 **Life support down.** It has to be repaired at once."


def gauges(public: PublicState) -> dict[str, str]:
    """Return a line for each of conditions, fuel, purse and so on, keyed so that a card can show only the changes."""
    party = public.party
    trip = party.trip
    vehicle = party.vehicle
    lines = {}
    if party.terrain and party.at:
        lines["conditions"] = f"{party.outlook}."
    elif party.weather and party.at and public.require_world().survey.weather is not Climate.NONE:
        lines["conditions"] = f"Weather: {party.outlook.lower()}."
    if trip:
        lines["trip"] = f"{markup.gauge(trip.done)} {bold(duration(time_passing.minutes_to_go(party)))} left"
    if vehicle.kind is not Mode.FOOT and not party.parked:
        lines["fuel"] = f"{markup.gauge(vehicle.fuel / 100)} {bold(vehicle.fuel_text)}"
        if public.ship.fuel_tank:  # the ship has fuel too, so say whose this is
            lines["fuel"] += f" ({vehicle.name})"
        lines["hold"] = f"Hold: {volume(vehicle.free_tenths)} free"
        lines["hull"] = f"{vehicle.name}: {vehicle.hit_points:,}/{vehicle.max_hit_points:,} HP"
    if faults := public.ship.faults:
        damage = ", ".join(fault_name(fault) + (f" ×{hits}" if hits > 1 else "") for fault, hits in faults.items())
        grounded = "" if public.ship.has_thrust else f". {bold('It cannot fly.')}"
        lines["damage"] = f"Ship damage: {damage}{grounded}"
    if party.supplies and not is_with_ship(public):
        lines["supplies"] = f"Supplies {count_of(party.supplies.days, 'day')}"
    if public.ship.fuel_tank:
        lines["tank"] = f"Ship's fuel {public.ship.fuel}/{public.ship.fuel_tank} loads"
    lines["purse"] = f"Purse {public.settings.money(public.purse)}"
    return {name: text for name, text in lines.items() if text}


def distance_to_go(public: PublicState) -> str:
    """Return the distance left, or "" while a find is undecided, since stopping to take it changes the distance."""
    trip = public.party.trip
    return f"{km(trip.km_left)} to go" if trip and not finds.open_finds(public) else ""


def colour(public: PublicState) -> Colour:
    """Return a card's colour: red for trouble, amber for an open choice, and otherwise blue."""
    party = public.party
    if Mishap.LIFE_SUPPORT_DOWN in public.ship.faults or party.lost or (party.ride and party.vehicle.trouble):
        return Colour.BAD
    return Colour.WAITING if public.choices else Colour.PLAIN


def last_trip_prefix(public: PublicState) -> str:
    """Return how the last trip ended, to begin a line with, if the party is still where it ended."""
    trip = public.party.last_trip
    fault = public.party.ride and public.party.vehicle.trouble
    if not (trip and trip.ending and trip.hour) or not same_place(trip.route.point_at(trip.done), public.party.at):
        return ""
    return "" if trip.ending is Ending.STRANDED and not fault else f"{bold(trip.ending.label)} in Hour {trip.hour} · "


def whereabouts(public: PublicState) -> list[str]:
    """Return lines that say where the party, the ship and any parked vehicle are."""
    if public.world is None:
        return ["There is no world yet. The GM can add one with `/world roll`, `/world import` or `/world add`."]
    party = public.party
    trip = party.trip
    vehicle = party.vehicle
    lines = []
    how = f"in the {vehicle.name}" if party.ride else "on foot"
    if trip:
        hour = f"Hour {trip.hour}" if trip.hour else "Setting out"
        goal = describe_point(public, trip.route.end)
        lines.append(f"{bold(hour)} · At {party.at} {how}, bound for {goal} at {number_text(trip.speed_now)} km/h.")
    elif party.lost:
        lines.append(f"{bold('Lost')}, about halfway to {courses.describe_goal(public, party.lost)}.")
    elif party.at:
        trouble = f", which {vehicle.trouble}" if party.ride and vehicle.trouble else ""
        lines.append(f"{last_trip_prefix(public)}The party is at {describe_point(public, party.at)}, {how}{trouble}.")
    if party.at and (ground := terrain_source(public).describe(public)):
        lines.append(ground)
    lines.append(f"{public.ship.name} is {describe_ship_location(public)}.")
    if wounded := [member for member in public.crew.members if member.health is not Health.FIT]:
        lines.append(shorten(f"{join_words(f'{member.name} is {member.health.words}' for member in wounded)}.", 300))
    if aboard := [member.name for member in public.crew.members if member.aboard]:
        lines.append(shorten(f"Staying aboard: {join_words(aboard)}.", 300))
    if party.supplies and is_with_ship(public):
        lines.append(f"Away from the ship, the party's supplies will last {count_of(party.supplies.days, 'day')}.")
    if parked := party.parked:
        where = f"parked at {parked.at} on {parked.world_name}" if parked.at else "aboard the ship"
        lines.append(f"The {vehicle.name} is {where}. {vehicle.fuel_text}.")
    return lines


def goal_lines(view: View) -> list[str]:
    """Return lines for the GM's objective, the crew's jobs and its destination."""
    public = view.public
    lines = [
        ("🎯", public.objective),
        *((jobs.HEADING_MARK, jobs.status_line(public, job)) for job in public.jobs),
        ("🧭", view.destination),
    ]
    return [f"{icon} {markup.line(text)}" for icon, text in lines if text]


def _proposal_lines(public: PublicState) -> list[str]:
    """Return a line about the open proposals that hold no choice, since the waiting lines leave those out."""
    waiting = [proposal for proposal in public.proposals if proposal not in proposals.holding(public)]
    text = f"The GM has yet to rule on {proposals.describe_waiting(public, waiting)}."
    return [markup.line(shorten(text, 300))] if waiting else []


def card(view: View) -> PrivateCard:
    """Return the status card: where everyone is, the gauges, who is awaited, and every button."""
    public = view.public
    ship = public.ship
    alarm = [_ALARM] if Mishap.LIFE_SUPPORT_DOWN in ship.faults else []
    drives = f"{view.word('M-drive')} {ship.m_drive_now}, {view.word('star drive')} {ship.spike_drive_now}"
    batteries = f" · {count_of(public.party.batteries, 'battery', 'batteries')}" if public.party.batteries else ""
    blocks = [
        [*alarm, markup.heading(public.name), *goal_lines(view), *map(markup.line, whereabouts(public))],
        [
            *map(markup.line, gauges(public).values()),
            *([markup.line(view.upkeep)] if view.upkeep else []),
            markup.small(" · ".join(filter(None, (distance_to_go(public), public.time, drives + batteries)))),
        ],
        [*awaiting.waiting_lines(view), *_proposal_lines(public)],
    ]
    rows = awaiting.table_controls(view, show_all=True, is_status=True)
    return PrivateCard(list(map("\n".join, blocks)), rows, colour(public))
