"""A scene in a line, for the GM."""

from rules.campaign.scenes.state import Scene, Then, Trigger, When
from rules.campaign.worlds.state import World
from rules.core import km, strong

_AFTERWARDS = {Then.GO_ON: "", Then.STOP: "stops the party", Then.WAIT: "holds the party for you"}


def _when(trigger: Trigger, world: World | None) -> str:
    name = world.chart.name if world else "a world that was removed"
    if trigger.at:
        sites = (*world.chart.sites, *world.dossier.sites) if world else ()
        place = next((site.name for site in sites if site.at == trigger.at), str(trigger.at))
        return f"within {km(trigger.within_km)} of {place} on {name}"
    if trigger.when is When.NEXT_HOUR:
        return f"on the next transit hour{f' on {name}' if trigger.world_id else ''}"
    if trigger.when:
        return f"on {'reaching orbit of' if trigger.when is When.ORBIT else 'landing on'} {name}"
    return f"as day {trigger.day:,} begins" if trigger.day else "only by `/scene play`"


def line(scene: Scene, world: World | None) -> str:
    """Its name, its trigger and what it holds."""
    creatures = scene.creatures and f"{scene.creatures.species} ({scene.count or 'number rolled'})"
    waiting = "" if scene.text else "it has no text yet, so it cannot fire"
    parts = (_when(scene.trigger, world), _AFTERWARDS[scene.then], scene.loot and scene.loot.name, creatures, waiting)
    return f"{strong(scene.name)}: {' · '.join(str(part) for part in parts if part)}"
