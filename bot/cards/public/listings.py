"""Looking things up: the crew, the cargo and a world."""

from collections.abc import Callable

from bot import markup
from bot.cards.card import Colour, PrivateCard, PublicCard, control_id, paged
from bot.game.view import View
from rules.campaign import Public
from rules.campaign.cargo import manifest
from rules.campaign.crew import roster
from rules.campaign.worlds import world_text
from rules.campaign.worlds.state import Chart
from rules.core import Station, counted, strong, volume
from rules.systems.starflight.vehicle import Lot

_LOTS_LISTED = 22


def crew(view: View, page: int = 1) -> PrivateCard:
    """Everyone's station and skills."""
    lines = []
    for member in view.public.crew.members:
        station = "" if member.station is Station.NONE else f", {roster.station_text(member.station)}"
        player = markup.mention(member.player) if member.player else "NPC"
        skills = ", ".join(roster.skill_text(skill, score) for skill, score in member.skills.items() if score)
        lines.append(f"{markup.line(strong(member.name))} ({player}{station})\n-# {skills or 'No skills set'}")
    lines = lines or ["Nobody yet. `/crew join` takes a seat."]
    lines.append(f"GM: {', '.join(map(markup.mention, view.gms)) or 'none'}")
    return paged("The crew", lines, page, control_id(view.campaign_id, "crew"))


def _manifest(title: str, lots: list[Lot], value_of: Callable[[Lot], int | None]) -> str:
    values = list(map(value_of, lots))
    lines = [markup.line(f"{title} · {manifest.total(values) if lots else 'empty'}")]
    for lot, value in zip(lots[:_LOTS_LISTED], values, strict=False):
        lines.append(f"- {markup.line(str(lot))}{'' if value is None else f' · {value:,} MU'}")
    if len(lots) > _LOTS_LISTED:
        lines.append(f"-# and {len(lots) - _LOTS_LISTED} more")
    return "\n".join(lines)


def cargo(public: Public, value_of: Callable[[Lot], int | None]) -> PublicCard:
    """The hold and the ship's stores, with their worth."""
    vehicle = public.party.vehicle
    blocks = [
        markup.heading("Cargo"),
        _manifest(f"{strong(vehicle.name)} · {volume(vehicle.free_tenths)} free", vehicle.cargo, value_of),
        _manifest(strong("Carried by hand"), public.party.packs, value_of) if public.party.packs else "",
        _manifest(strong("Ship's stores"), public.ship.stores, value_of) if public.ship.stores else "",
    ]
    return PublicCard(blocks)


def world(chart: Chart, here: Chart | None) -> PrivateCard:
    """A world's survey and sites, and how far it is from the ship's."""
    lines = [markup.heading(chart.name)]
    if here and (hexes := here.hexes_to(chart)):
        lines.append(markup.line(f"{counted(hexes, 'hex', 'hexes')} from {here.name}"))
    lines += [*map(markup.line, world_text.chart_lines(chart)), *map(markup.small, world_text.footnotes(chart))]
    return PrivateCard(["\n".join(lines), markup.line("; ".join(world_text.site_lines(chart)))], colour=Colour.PLAIN)
