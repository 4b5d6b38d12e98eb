"""The GM's description of the ship."""

from collections.abc import Mapping
from typing import Any

from rules.campaign import Play
from rules.campaign.setup import configuring
from rules.systems.traveller.book import Component


def set_ship(play: Play, typed: Mapping[str, Any]) -> None:
    """Change the ship's description."""
    play.require_gm()
    changes = configuring.with_clean_name(typed)
    configuring.announce(play, "The ship", changes)
    if "hull_hits" in changes:
        play.ship.set_fault(Component.HULL, changes.pop("hull_hits"))
    configuring.assign(play.ship, changes)
