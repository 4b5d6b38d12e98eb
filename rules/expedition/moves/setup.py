"""Starting a campaign, and the GM's settings for it, its ship and its vehicle."""

import re
from collections.abc import Mapping
from typing import Any

from rules.expedition import derive, describe, gazetteer
from rules.expedition.moves import cargo
from rules.expedition.play import NotNow, Play
from rules.expedition.state.campaign import SHIP
from rules.expedition.state.crew import Member, Skill, Station
from rules.expedition.state.settings import Advance
from rules.expedition.state.world import Figures, Site
from rules.figures import HOUR, duration, figure, volume
from rules.refusal import Refusal
from rules.starflight.grid import Point
from rules.starflight.terms import FindKind, Mode
from rules.starflight.vehicle import WALKING_KPH, Vehicle
from rules.text import Word, clean, counted, fold, name_of, shorten, strong
from rules.traveller.book import Component

_KOANN = {
    "uwp": "X866000-0",
    "surface": "liquid",
    "gravity": "1.4",
    "weather": "moderate",
    "temperature": "Arctic to Tropical",
    "bio": "90",
    "minerals": "45",
    "lithosphere": "Titanium, Antimony, Nickel",
    "lifeforms": "Hot Fungus, Thorny Roller, Psychic Blaster, Single Leaf, Spinning Crab, Sticky Fruit",
}
_NAVIGATOR = {Skill.PILOT: 2, Skill.VEHICLE_PILOTING: 45, Skill.STEALTH: 35, Skill.ORIENTATION: 35, Skill.NAVIGATE: 8}
_SCIENTIST = {
    Skill.METEOROLOGY: 30,
    Skill.GEOLOGY: 10,
    Skill.BIOLOGY: 30,
    Skill.ARCHAEOLOGY: 40,
    Skill.QUANTUM_MECHANICS: 20,
}
_MEANINGS: dict[tuple[str, object], str] = {
    ("rulings", "text"): "rulings follow Starflight's text",
    ("rulings", "example"): "rulings follow Starflight's example",
    ("advance", "crew"): "anyone in the crew can advance",
    ("advance", "gm"): "only the GM can advance",
    ("seats", "open"): "seats are open",
    ("seats", "closed"): "seats are closed",
    ("fights", "later"): "captures stand until the GM amends them",
    ("fights", "gm"): "fights wait for the GM",
    ("secrets", "hidden"): "secret rolls are hidden",
    ("secrets", "open"): "secret rolls are shown on the cards",
    ("bump", True): "the pilot can bump a hit",
    ("bump", False): "hits cannot be bumped",
    ("drill", "simple"): "drills use the simple rules",
    ("drill", "written"): "drills use the rules as written",
}


def begin(play: Play, example: bool) -> None:
    play.title(play.public.name)
    play.report(f"A new campaign, with {play.name} as GM. Players take a seat with `/crew join`.")
    if not example:
        play.narrate(
            "It has a ship and an ITV. Next, the GM charts somewhere to go with `/world add` or `/world import`."
        )
        return
    play.secret.worlds_made = 1
    figures = Figures(**describe.read_figures(_KOANN, play.tables))
    world = derive.new_world(1, "Koann III", figures, play.tables, play.dice.random)
    world.chart.sites = [Site("Landing Field", Point(57, -64)), Site("Ruins", Point(59, -64))]
    play.enter(world)
    play.save(world)
    play.crew.members += [
        Member("Navigator", None, Station.BOTH, dict(_NAVIGATOR)),
        Member("Scientist", skills=dict(_SCIENTIST)),
    ]
    play.narrate(
        f"The ship and its two NPCs are in orbit of {strong('Koann III')}. The ruins are at 59Nx64W, and the book's "
        "crew drove to them from a landing field 280 km south."
    )
    for line in gazetteer.chart_lines(world.chart):
        play.small_print(line)


def _spelled(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return value.words if isinstance(value, Word) else figure(value) if isinstance(value, float) else str(value)


def announce(play: Play, what: str, changes: Mapping[str, object]) -> None:
    if not changes:
        raise Refusal("Give at least one option to change. `/status` shows how things stand.")
    told = ", ".join(
        f"{name.replace('m_drive', 'M-drive').replace('_', ' ')}: {_spelled(value)}" for name, value in changes.items()
    )
    play.report(f"{strong(what)} · {told}")


def _meaning(name: str, value: Any) -> str:
    if name == "deadline":
        return f"choices wait {duration(round(value * HOUR))}" if value else "choices have no deadline"
    if name == "pace":
        return f"players may advance {counted(value, 'transit hour')} a day" if value else "no cap on the pace"
    return _MEANINGS.get((name, value)) or f"{name.replace('_', ' ')}: {_spelled(value)}"


def settings_text(settings: Mapping[str, Any]) -> str:
    return "; ".join(_meaning(name, value) for name, value in settings.items())


def _assign(target: object, changes: Mapping[str, object]) -> None:
    for name, value in changes.items():
        setattr(target, name, value)


def _named(changes: Mapping[str, Any]) -> dict[str, Any]:
    return {name: name_of(value) if name == "name" else value for name, value in changes.items()}


def set_campaign(play: Play, typed: Mapping[str, Any]) -> None:
    play.require_gm()
    changes = _named(typed)
    if not changes:
        raise Refusal("Give at least one setting to change, like `deadline:48`. `/gm screen` shows them all.")
    play.report(f"{strong('Campaign settings')} · {settings_text(changes)}.")
    play.public.name = changes.pop("name", play.public.name)
    _assign(play.settings, changes)
    if play.settings.advance is Advance.GM and play.public.auto and not play.public.auto.by_gm:
        play.public.auto = None
        play.report("The transit no longer advances by itself.")


def set_ship(play: Play, typed: Mapping[str, Any]) -> None:
    play.require_gm()
    changes = _named(typed)
    announce(play, "The ship", changes)
    if "hull_hits" in changes:
        play.ship.set_fault(Component.HULL, changes.pop("hull_hits"))
    _assign(play.ship, changes)


def set_vehicle(play: Play, typed: Mapping[str, Any]) -> None:
    play.require_gm()
    vehicle, changes = play.vehicle, _named(typed)
    if "name" in changes:
        changes["name"] = re.sub(r"(?i)^the (?=\S)", "", changes["name"])  # cards supply the article
        if fold(changes["name"]) == SHIP:
            raise Refusal("`ship` already means the starship. Pick another name, like `Cutter`.")
    if changes.get("kind", vehicle.kind) is not vehicle.kind:
        _change_kind(play, changes)
    announce(play, "The vehicle", changes)
    if "hold" in changes:
        vehicle.hold_tenths = cargo.units_in(changes.pop("hold"), FindKind.MINERALS)
        if vehicle.free_tenths < 0:
            raise Refusal(
                f"Its cargo takes {volume(vehicle.hold_tenths - vehicle.free_tenths)}. `/cargo drop:` some first."
            )
    if "max_hit_points" in changes:
        damage = vehicle.max_hit_points - vehicle.hit_points
        changes.setdefault("hit_points", max(0, changes["max_hit_points"] - damage))
    _assign(vehicle, changes)
    vehicle.max_hit_points = max(vehicle.max_hit_points, vehicle.hit_points)


def _change_kind(play: Play, changes: dict[str, Any]) -> None:
    if play.public.trip:
        raise NotNow("The kind of vehicle cannot change during a trip. `/transit stop` first.")
    if changes["kind"] is Mode.FOOT:
        changes.setdefault("top_speed", WALKING_KPH)
        play.party.parked = None
    elif play.vehicle.kind is Mode.FOOT:
        changes.setdefault("top_speed", Vehicle().top_speed)


def hold(play: Play, on: bool | None, reason: str) -> None:
    play.require_gm()
    if on is None:
        on = play.public.held is None or bool(reason)
    if on:
        play.public.held = shorten(clean(reason), 200)
        play.report(f"{strong('Play is on hold')}{f': {play.public.held}' if play.public.held else '.'}")
        play.narrate("Deadlines stop too, until the GM uses `/gm hold` again.")
    elif play.public.held is None:
        raise Refusal("Play is not on hold.")
    else:
        play.public.held = None
        play.report(f"{strong('The hold is lifted.')} Play goes on, and any deadline starts afresh.")
