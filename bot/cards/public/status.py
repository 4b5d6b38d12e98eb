"""Looking things up: `/status`, the crew, the cargo and a world."""

from bot import markup
from bot.cards.card import PrivateCard
from bot.cards.gm import screen
from bot.cards.public import awaiting, readings
from bot.game.session import Session, View
from rules.campaign.ice import snow
from rules.campaign.state import Public
from rules.core.figures import clock, figure
from rules.core.text import counted, strong
from rules.systems.spike.drill import Mishap
from rules.systems.starflight.trip import Ending


def _how_it_ended(public: Public) -> str:
    """The last trip's end, while the party still stands where it left them."""
    trip, stuck = public.last_trip, public.ride and public.vehicle.trouble
    if not (trip and trip.ending and trip.hour) or trip.route.point_at(trip.done) != public.party.at:
        return ""
    return "" if trip.ending is Ending.STRANDED and not stuck else f"{strong(trip.ending.label)} in Hour {trip.hour} · "


def whereabouts(public: Public) -> list[str]:
    if public.world is None:
        return ["There is no world yet. The GM adds one with `/world add` or `/world import`."]
    party, trip, vehicle = public.party, public.trip, public.vehicle
    lines = []
    how = f"in the {vehicle.name}" if public.ride else "on foot"
    if trip:
        hour = f"Hour {trip.hour}" if trip.hour else "Setting out"
        lines.append(f"{strong(hour)} · At {party.at} {how}, bound for {trip.goal} at {figure(trip.speed_kph)} km/h.")
    elif party.lost:
        lines.append(f"{strong('Lost')}, about halfway to {party.lost.goal}.")
    elif party.at:
        trouble = f", which {vehicle.trouble}" if public.ride and vehicle.trouble else ""
        lines.append(f"{_how_it_ended(public)}The party is at {public.name_of(party.at)}, {how}{trouble}.")
    if party.at and (ground := snow.describe(public)):
        lines.append(ground)
    lines.append(f"{public.ship.name} is {public.berth_text}.")
    if parked := party.parked:
        where = f"parked at {parked.at} on {parked.world_name}" if parked.at else "aboard it"
        lines.append(f"The {vehicle.name} is {where}. {vehicle.fuel_text}.")
    return lines


def _table_status(view: View) -> list[str]:
    public, ship = view.public, view.public.ship
    alarm = ["🚨 **Life support down.** The crew will die unless it is repaired."] * (
        Mishap.LIFE_SUPPORT_DOWN in ship.faults
    )
    drives = f"M-drive {ship.m_drive_now}, star drive {ship.star_drive_now}"
    batteries = f" · {counted(public.party.batteries, 'battery', 'batteries')}" if public.party.batteries else ""
    blocks = [
        [*alarm, markup.heading(public.name), *map(markup.line, whereabouts(public))],
        [
            *readings.gauges(public).values(),
            markup.small(" · ".join(filter(None, (readings.ahead(public), clock(public.clock), drives + batteries)))),
        ],
        awaiting.awaited(view),
    ]
    return ["\n".join(block) for block in blocks]


def status(session: Session) -> PrivateCard:
    view = session.view
    card = PrivateCard(_table_status(view), awaiting.controls(view, spare=True), readings.colour(view.public))
    if session.actor.is_gm:
        card.blocks.insert(0, "\n".join(screen.awaiting_gm(session.state)))
        card.rows = screen.rulings(view.campaign_id, session.state) + card.rows
    return card
