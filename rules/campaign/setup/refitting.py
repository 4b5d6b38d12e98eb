"""The GM's description of the ship."""

from collections.abc import Mapping
from typing import Any

from rules.campaign import Play
from rules.campaign.setup import configuring
from rules.core import Refusal, counted
from rules.systems.traveller.book import Component


def set_ship(play: Play, typed: Mapping[str, Any]) -> None:
    """Change the ship's description."""
    play.require_gm()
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
