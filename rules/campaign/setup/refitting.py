"""The GM's descriptions of the ship and the vehicle."""

import re
from collections.abc import Mapping
from typing import Any

from rules.campaign import SHIP, Play
from rules.campaign.cargo import manifest
from rules.campaign.setup import configuring
from rules.core import NotNow, Refusal, counted, fold, volume
from rules.systems.starflight.terms import FindKind, Mode
from rules.systems.starflight.vehicle import WALKING_KPH, Vehicle
from rules.systems.traveller.book import Component


def set_ship(play: Play, typed: Mapping[str, Any]) -> None:
    """Change the ship's description."""
    changes = configuring.with_clean_name(typed)
    configuring.announce(play, "The ship", changes)
    if "hull_hits" in changes:
        play.ship.set_fault(Component.HULL, changes.pop("hull_hits"))
    loads = changes.pop("fuel", None)
    configuring.assign(play.ship, changes)
    play.ship.described |= bool(changes)
    if loads is not None:
        if loads > play.ship.fuel_tank:
            raise Refusal(
                f"The tank holds {counted(play.ship.fuel_tank, 'load')}. Give `fuel_tank` too, to make it bigger."
            )
        play.ship.add_fuel(loads - play.ship.fuel)


def set_vehicle(play: Play, typed: Mapping[str, Any]) -> None:
    """Change the vehicle's description."""
    vehicle = play.vehicle
    changes = configuring.with_clean_name(typed)
    if "name" in changes:
        changes["name"] = re.sub(r"(?i)^the (?=\S)", "", changes["name"])  # cards supply the article
        if fold(changes["name"]) == SHIP:
            raise Refusal("`ship` already means the starship. Pick another name, like `Cutter`.")
    if changes.get("kind", vehicle.kind) is not vehicle.kind:
        _change_kind(play, changes)
    configuring.announce(play, "The vehicle", changes)
    if "hold" in changes:
        vehicle.hold_tenths = manifest.units_in(changes.pop("hold"), FindKind.MINERALS)
        if vehicle.free_tenths < 0:
            raise Refusal(
                f"Its cargo takes {volume(vehicle.hold_tenths - vehicle.free_tenths)}. `/cargo drop:` some first."
            )
    if "max_hit_points" in changes:
        damage = vehicle.max_hit_points - vehicle.hit_points
        changes.setdefault("hit_points", max(0, changes["max_hit_points"] - damage))
    configuring.assign(vehicle, changes)
    vehicle.max_hit_points = max(vehicle.max_hit_points, vehicle.hit_points)


def _change_kind(play: Play, changes: dict[str, Any]) -> None:
    if play.party.trip:
        raise NotNow("The kind of vehicle cannot change until the trip has ended.")
    if changes["kind"] is Mode.FOOT:
        changes.setdefault("top_speed", WALKING_KPH)
        play.party.parked = None
    elif play.vehicle.kind is Mode.FOOT:
        changes.setdefault("top_speed", Vehicle().top_speed)
