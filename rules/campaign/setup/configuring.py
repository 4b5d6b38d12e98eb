"""The GM's commands that change the settings of the campaign, the ship and the vehicle, or put play on hold."""

import re
from collections.abc import Iterable, Mapping
from typing import Any

from rules.campaign import SHIP, Play, PublicState, book
from rules.campaign.cargo import manifest
from rules.campaign.setup import new_campaign
from rules.campaign.setup.state import Advance
from rules.core import (
    HOUR,
    Calendar,
    NotNow,
    Refusal,
    Term,
    bold,
    clean,
    count_of,
    day_of,
    duration,
    fold_name,
    number_text,
    read_name,
    shorten,
    volume,
)
from rules.systems.starflight.terms import FindKind, Mode
from rules.systems.starflight.vehicle import WALKING_KPH, Vehicle
from rules.systems.traveller.book import Component

_SETTING_DESCRIPTIONS: dict[tuple[str, object], str] = {
    ("rulings", "text"): "Starflight's rules apply where its worked example disagrees",
    ("rulings", "example"): "Starflight's worked example applies where its rules disagree",
    ("advance", "crew"): "anyone in the crew can move the clock on",
    ("advance", "gm"): "only the GM can move the clock on",
    ("seats", "open"): "anyone can join the crew",
    ("seats", "closed"): "no more players can join the crew",
    ("fights", "later"): "capturing a dangerous animal succeeds unless the GM changes the result",
    ("fights", "gm"): "play waits for the GM to run each fight",
    ("fights", "quick"): "one check settles a fight",
    ("jumps", "both"): "ships can use `/jump starfall` or `/jump drill`",
    ("jumps", "starfall"): "ships can jump any distance, with `/jump starfall`",
    ("jumps", "drill"): "ships jump as far as their drive allows, with `/jump drill`",
    ("hardship", True): "weather wounds walkers, and supplies run out",
    ("hardship", False): "weather wounds nobody, and supplies never run out",
    ("maps", True): "worlds get maps",
    ("maps", False): "worlds get no maps",
    ("jobs", "off"): "no job boards or signals",
    ("jobs", "own"): "job boards and signals offer the GM's own adventures",
    ("jobs", "all"): "job boards and signals offer both the GM's adventures and Dirtside's",
    ("secrets", "hidden"): "secret rolls are hidden",
    ("secrets", "open"): "secret rolls are shown on the cards",
    ("bump", True): "the pilot can bump a hit to another part of the ship",
    ("bump", False): "the pilot cannot bump a hit to another part of the ship",
    ("drill", "simple"): "`/jump drill` uses the simple rules",
    ("drill", "written"): "`/jump drill` uses the rules as written",
}
_LABELS = {
    "spike_drive": "star drive",
    "drill_days": "days for a simple drill",
    "starfall_hours": "hours for a starfall",
}
_MONEY_OPTIONS = ("upkeep", "value")
_UNITS = {"top_speed": " km/h", "hold": " m³"}  # for the options whose names do not give their unit


def _format_option(public: PublicState, name: str, value: object, word: book.Words = str) -> str:
    """Return "name: value" for an option, with the value's unit."""
    if isinstance(value, bool):
        text = "yes" if value else "no"
    elif isinstance(value, Term):
        text = value.words
    elif isinstance(value, int) and name in _MONEY_OPTIONS:
        text = public.settings.money(value)
    elif isinstance(value, int | float):
        text = f"{number_text(value)}{_UNITS.get(name, '')}"
    else:
        text = str(value)
    return f"{word(_LABELS.get(name, name).replace('_', ' '))}: {text}"


def announce_changes(play: Play, heading: str, changes: Mapping[str, object]) -> None:
    """Report changed options to the players, or refuse the command if it changes none."""
    if not changes:
        raise Refusal("Give at least one option to change. `/status` shows how things stand.")
    summary = ", ".join(_format_option(play.public, name, value, play.word) for name, value in changes.items())
    play.report(f"{bold(heading)} · {summary}.")


def _describe_setting(public: PublicState, name: str, value: Any) -> str:
    if name == "calendar":
        return f"today is {value.day(day_of(public.clock))}" + ("" if value.has_dates else ", with no date")
    if name == "deadline":
        return f"choices wait {duration(round(value * HOUR))}" if value else "choices have no deadline"
    if name == "turns":
        wait = duration(round(value * HOUR))
        return f"the crew takes turns to decide, and a suggestion waits {wait}" if value else "nobody waits for a turn"
    if name == "pace":
        limit = f"by {count_of(value, 'hour')} each real day" if value else "as fast as they like"
        return f"players may advance a trip {limit}"
    return _SETTING_DESCRIPTIONS.get((name, value)) or _format_option(public, name, value)


def describe_settings(public: PublicState, names: Iterable[str]) -> list[str]:
    return [_describe_setting(public, name, getattr(public.settings, name)) for name in names]


def _set_attributes(target: object, changes: Mapping[str, object]) -> None:
    for name, value in changes.items():
        setattr(target, name, value)


def _with_clean_name(changes: Mapping[str, Any]) -> dict[str, Any]:
    """Return a copy of the changes, with any new name validated and tidied."""
    return {name: read_name(value) if name == "name" else value for name, value in changes.items()}


def set_campaign(play: Play, typed: Mapping[str, Any]) -> None:
    """Change the campaign's settings, and also its game, name, date or objective if those are given."""
    changes = _with_clean_name(typed)
    if not changes:
        raise Refusal("Give at least one setting to change, like `deadline:48`. To see them all, open `/gm screen`.")
    if game := changes.pop("game", None):
        new_campaign.choose_game(play, game)
    if "currency" in changes:
        changes["currency"] = shorten(read_name(changes["currency"]), 20)  # characters
    if (objective := changes.pop("objective", None)) is not None:
        play.public.objective = "" if objective.strip().lower() in ("none", "-") else clean(objective)
        play.report(f"{bold('Objective')}: {play.public.objective or 'none, for now.'}")
    if "date" in changes:
        changes["calendar"] = Calendar.read(changes.pop("date"), day_of(play.public.clock))
    descriptions = []
    if "name" in changes:
        play.public.name = changes.pop("name")
        descriptions.append(f"name: {play.public.name}")
    _set_attributes(play.settings, changes)
    descriptions += describe_settings(play.public, changes)
    if descriptions:
        play.report(f"{bold('Campaign settings')} · {'; '.join(descriptions)}.")
    if play.settings.advance is Advance.GM and play.public.auto and not play.public.auto.by_gm:
        play.public.auto = None  # stop the timer that a player set to advance the trip
        play.report("The trip no longer advances by itself.")


def pause(play: Play, on: bool | None, reason: str) -> None:
    """Put play on hold, or lift the hold. If `on` is None, hold if there is a reason, and otherwise toggle."""
    if on is None:
        on = play.public.pause_reason is None or bool(reason)
    if on:
        reason = shorten(clean(reason), 200)
        play.public.pause_reason = reason
        play.report(bold("Play is on hold") + (f": {reason}" if reason else "."))
        play.narrate("No deadline will pass until the GM lifts the hold, with `/gm hold`.")
    elif play.public.pause_reason is None:
        raise Refusal("Play is not on hold.")
    else:
        play.public.pause_reason = None
        play.report(f"{bold('The hold is lifted.')} Play goes on, and any deadline starts afresh.")


def set_ship(play: Play, typed: Mapping[str, Any]) -> None:
    """Change the ship's figures. Its fuel is counted in loads, the unit that a jump burns."""
    changes = _with_clean_name(typed)
    announce_changes(play, "The ship", changes)
    if "hull_hits" in changes:
        play.ship.set_fault(Component.HULL, changes.pop("hull_hits"))
    loads = changes.pop("fuel", None)
    _set_attributes(play.ship, changes)
    play.ship.described |= bool(changes)  # so that picking a game will not overwrite these figures
    if loads is not None:
        if loads > play.ship.fuel_tank:
            capacity = count_of(play.ship.fuel_tank, "load")
            raise Refusal(f"The tank holds {capacity}. Give `fuel_tank` too, to make it bigger.")
        play.ship.add_fuel(loads - play.ship.fuel)


def set_vehicle(play: Play, typed: Mapping[str, Any]) -> None:
    """Change the vehicle's figures. If its maximum hit points change, it keeps the same amount of damage."""
    vehicle = play.vehicle
    changes = _with_clean_name(typed)
    if "name" in changes:
        changes["name"] = re.sub(r"(?i)^the (?=\S)", "", changes["name"])  # cards supply the article
        if fold_name(changes["name"]) == SHIP:
            raise Refusal("The name “ship” is kept for the starship. Pick another name, like `Cutter`.")
    if changes.get("kind", vehicle.kind) is not vehicle.kind:
        _prepare_kind_change(play, changes)
    announce_changes(play, "The vehicle", changes)
    if "hold" in changes:
        vehicle.hold_tenths = manifest.to_units(changes.pop("hold"), FindKind.MINERALS)  # in tenths of a m³
        if vehicle.free_tenths < 0:
            used = volume(vehicle.hold_tenths - vehicle.free_tenths)
            raise Refusal(
                f"The cargo aboard takes {used}, which would not fit. Leave some behind first, with `/cargo drop:`."
            )
    if "max_hit_points" in changes:
        damage = vehicle.max_hit_points - vehicle.hit_points
        changes.setdefault("hit_points", max(0, changes["max_hit_points"] - damage))
    _set_attributes(vehicle, changes)
    vehicle.max_hit_points = max(vehicle.max_hit_points, vehicle.hit_points)


def _prepare_kind_change(play: Play, changes: dict[str, Any]) -> None:
    """Refuse the change during a trip, and add a top speed to `changes` when changing to or from walking."""
    if play.party.trip:
        raise NotNow("The kind of vehicle cannot change until the trip has ended.")
    if changes["kind"] is Mode.FOOT:
        changes.setdefault("top_speed", WALKING_KPH)
        play.party.parked = None
    elif play.vehicle.kind is Mode.FOOT:
        changes.setdefault("top_speed", Vehicle().top_speed)
