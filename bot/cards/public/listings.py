"""Looking things up: the crew, the cargo and a world."""

from bot import markup
from bot.cards.card import Colour, PrivateCard, PublicCard, control_id, paged
from bot.game.session import Session
from rules.campaign.cargo import manifest
from rules.campaign.crew import roster
from rules.campaign.crew.state import Station
from rules.campaign.state import Public
from rules.campaign.worlds import atlas, world_text
from rules.campaign.worlds.state import World
from rules.core.figures import volume
from rules.core.tables import Tables
from rules.core.text import counted, strong
from rules.systems.starflight.vehicle import Lot

_LOTS_LISTED = 22


def crew(session: Session, page: int = 1) -> PrivateCard:
    lines = []
    for member in session.public.crew.members:
        station = "" if member.station is Station.NONE else f", {roster.station_text(member.station)}"
        player = markup.mention(member.player) if member.player else "NPC"
        skills = ", ".join(roster.skill_text(skill, score) for skill, score in member.skills.items() if score)
        lines.append(f"{markup.line(strong(member.name))} ({player}{station})\n-# {skills or 'No skills set'}")
    lines = lines or ["Nobody yet. `/crew join` takes a seat."]
    lines.append(f"GM: {', '.join(map(markup.mention, session.meta.gms)) or 'none'}")
    return paged("The crew", lines, page, control_id(session.campaign.id, "crew"))


def _manifest(title: str, lots: list[Lot], public: Public, tables: Tables) -> str:
    lines = [markup.line(title + (f" · {manifest.worth(public, tables, lots)}" if lots else " · empty"))]
    for lot in lots[:_LOTS_LISTED]:
        value = manifest.value(public, tables, lot)
        lines.append(f"- {markup.line(str(lot))}{'' if value is None else f' · {value:,} MU'}")
    return "\n".join(lines + [f"-# and {len(lots) - _LOTS_LISTED} more"] * (len(lots) > _LOTS_LISTED))


def cargo(public: Public, tables: Tables) -> PublicCard:
    vehicle = public.vehicle
    blocks = [
        markup.heading("Cargo"),
        _manifest(f"{strong(vehicle.name)} · {volume(vehicle.free_tenths)} free", vehicle.cargo, public, tables),
        _manifest(strong("Ship's stores"), public.ship.stores, public, tables) if public.ship.stores else "",
    ]
    return PublicCard(blocks)


def world(session: Session, typed: str | None) -> PrivateCard:
    if typed is not None:
        return _world_card(session, atlas.find(session.atlas, typed, as_gm=session.actor.is_gm))
    return _world_card(session, session.atlas.world(session.public.require_world().id))


def _world_card(session: Session, shown: World) -> PrivateCard:
    chart, here = shown.chart, session.public.world
    hexes = here.hexes_to(chart) if here else None
    distance = [f"{counted(hexes, 'hex', 'hexes')} from {here.name}"] if hexes and here else []
    survey = [
        markup.small(text) if text[0] == "†" else markup.line(text)
        for text in (*distance, *world_text.chart_lines(chart))
    ]
    blocks = ["\n".join([markup.heading(chart.name), *survey]), markup.line("; ".join(world_text.site_lines(chart)))]
    if session.actor.is_gm and (secrets := world_text.dossier_lines(shown, session.tables)):
        blocks.append("\n".join(["-# For GMs only", *map(markup.line, secrets)]))
    return PrivateCard(blocks, colour=Colour.PLAIN)
