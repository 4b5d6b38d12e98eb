"""Looking things up: `/status`, the crew, the cargo and a world."""

from bot import markup
from bot.game.sitting import Sitting, Table
from bot.ui import screen, standing
from bot.ui.card import Colour, PrivateCard, PublicCard, control_id, paged
from rules.expedition import atlas, gazetteer
from rules.expedition.moves import cargo, ice, roster
from rules.expedition.state.campaign import Public
from rules.expedition.state.crew import Station
from rules.expedition.state.world import World
from rules.figures import clock, figure, volume
from rules.spike.drill import Mishap
from rules.starflight.trip import Ending
from rules.starflight.vehicle import Lot
from rules.tables import Tables
from rules.text import counted, strong

_LOTS_LISTED = 22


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
    if party.at and (ground := ice.describe(public)):
        lines.append(ground)
    lines.append(f"{public.ship.name} is {public.berth_text}.")
    if parked := party.parked:
        where = f"parked at {parked.at} on {parked.world_name}" if parked.at else "aboard it"
        lines.append(f"The {vehicle.name} is {where}. {vehicle.fuel_text}.")
    return lines


def _table_status(table: Table) -> list[str]:
    public, ship = table.public, table.public.ship
    alarm = ["🚨 **Life support down.** The crew will die unless it is repaired."] * (
        Mishap.LIFE_SUPPORT_DOWN in ship.faults
    )
    drives = f"M-drive {ship.m_drive_now}, star drive {ship.star_drive_now}"
    batteries = f" · {counted(public.party.batteries, 'battery', 'batteries')}" if public.party.batteries else ""
    blocks = [
        [*alarm, markup.heading(public.name), *map(markup.line, whereabouts(public))],
        [
            *standing.gauges(public).values(),
            markup.small(" · ".join(filter(None, (standing.ahead(public), clock(public.clock), drives + batteries)))),
        ],
        standing.awaited(table),
    ]
    return ["\n".join(block) for block in blocks]


def status(sitting: Sitting) -> PrivateCard:
    table = sitting.table
    card = PrivateCard(_table_status(table), standing.controls(table, spare=True), standing.colour(table.public))
    if sitting.actor.is_gm:
        card.blocks.insert(0, "\n".join(screen.awaiting_gm(sitting.state)))
        card.rows = screen.rulings(table.campaign_id, sitting.state) + card.rows
    return card


def crew(sitting: Sitting, page: int = 1) -> PrivateCard:
    lines = []
    for member in sitting.public.crew.members:
        station = "" if member.station is Station.NONE else f", {roster.station_text(member.station)}"
        player = markup.mention(member.player) if member.player else "NPC"
        skills = ", ".join(roster.skill_text(skill, score) for skill, score in member.skills.items() if score)
        lines.append(f"{markup.line(strong(member.name))} ({player}{station})\n-# {skills or 'No skills set'}")
    lines = lines or ["Nobody yet. `/crew join` takes a seat."]
    lines.append(f"GM: {', '.join(map(markup.mention, sitting.desk.gms)) or 'none'}")
    return paged("The crew", lines, page, control_id(sitting.campaign.id, "crew"))


def _manifest(title: str, lots: list[Lot], public: Public, tables: Tables) -> str:
    lines = [markup.line(title + (f" · {cargo.worth(public, tables, lots)}" if lots else " · empty"))]
    for lot in lots[:_LOTS_LISTED]:
        value = cargo.value(public, tables, lot)
        lines.append(f"- {markup.line(str(lot))}{'' if value is None else f' · {value:,} MU'}")
    return "\n".join(lines + [f"-# and {len(lots) - _LOTS_LISTED} more"] * (len(lots) > _LOTS_LISTED))


def hold(public: Public, tables: Tables) -> PublicCard:
    vehicle = public.vehicle
    blocks = [
        markup.heading("Cargo"),
        _manifest(f"{strong(vehicle.name)} · {volume(vehicle.free_tenths)} free", vehicle.cargo, public, tables),
        _manifest(strong("Ship's stores"), public.ship.stores, public, tables) if public.ship.stores else "",
    ]
    return PublicCard(blocks)


def world(sitting: Sitting, typed: str | None) -> PrivateCard:
    if typed is not None:
        return _world_card(sitting, atlas.find(sitting.atlas, typed, as_gm=sitting.actor.is_gm))
    return _world_card(sitting, sitting.atlas.world(sitting.public.require_world().id))


def _world_card(sitting: Sitting, shown: World) -> PrivateCard:
    chart, here = shown.chart, sitting.public.world
    hexes = here.hexes_to(chart) if here else None
    distance = [f"{counted(hexes, 'hex', 'hexes')} from {here.name}"] if hexes and here else []
    survey = [
        markup.small(text) if text[0] == "†" else markup.line(text)
        for text in (*distance, *gazetteer.chart_lines(chart))
    ]
    blocks = ["\n".join([markup.heading(chart.name), *survey]), markup.line("; ".join(gazetteer.site_lines(chart)))]
    if sitting.actor.is_gm and (secrets := gazetteer.dossier_lines(shown, sitting.tables)):
        blocks.append("\n".join(["-# For GMs only", *map(markup.line, secrets)]))
    return PrivateCard(blocks, colour=Colour.PLAIN)
