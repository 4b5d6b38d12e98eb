"""A scene in a line, for the GM."""

from rules.campaign.scenes.state import Scene, Then, Trigger, When
from rules.campaign.setup.state import Settings
from rules.campaign.worlds.state import World
from rules.core import Calendar, km, strong, volume
from rules.systems.starflight.vehicle import Lot

_AFTERWARDS = {Then.GO_ON: "", Then.STOP: "stops the party", Then.WAIT: "holds the party for you"}


def _when(trigger: Trigger, world: World | None, calendar: Calendar) -> str:
    name = world.chart.name if world else "a world that was removed"
    if trigger.at:
        sites = (*world.chart.sites, *world.dossier.sites) if world else ()
        place = next((site.name for site in sites if site.at == trigger.at), str(trigger.at))
        return f"within {km(trigger.within_km)} of {place} on {name}"
    if trigger.when is When.NEXT_HOUR:
        return f"on the next transit hour{f' on {name}' if trigger.world_id else ''}"
    if trigger.when:
        return f"on {'reaching orbit of' if trigger.when is When.ORBIT else 'landing on'} {name}"
    return f"as {calendar.day(trigger.day).lower()} begins" if trigger.day else "only by `/scene play`"


def _loot(loot: Lot, settings: Settings) -> str:
    worth = "" if loot.value is None else f", {settings.money(loot.value)}"
    return f"{loot.name} ({volume(loot.tenths)}{worth})"


def line(scene: Scene, world: World | None, settings: Settings) -> str:
    """Its name, its trigger and what it holds."""
    creatures = scene.creatures and f"{scene.creatures.species} ({scene.count or 'number rolled'})"
    waiting = "" if scene.text else "it has no text yet, so it cannot fire"
    loot = scene.loot and _loot(scene.loot, settings)
    parts = (_when(scene.trigger, world, settings.calendar), _AFTERWARDS[scene.then], loot, creatures, waiting)
    return f"{strong(scene.name)}: {' · '.join(str(part) for part in parts if part)}"
