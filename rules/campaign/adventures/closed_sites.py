"""Closes the sites of an adventure whose job has ended, so that they leave the buttons, menus and maps.

A closed site stays on its world's chart, and can still be typed. Only the list of closed sites changes, and that is
part of play, so undo needs nothing more to bring a site back. Once its adventure has gone or moved on, the site is
marked on the chart instead, so that the list stays short.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace

from rules.campaign import Play
from rules.campaign.adventures.state import Adventure
from rules.campaign.going.state import Destination
from rules.campaign.scenes import firing
from rules.campaign.scenes.definition import Facts, Scene, When
from rules.campaign.state import MAX_CLOSED_SITES
from rules.campaign.worlds.state import STARPORT
from rules.core import match_name

_SiteKey = tuple[int | None, str | None]  # a world's id and a site's name


def _can_still_fire(play: Play, scene: Scene, facts: Facts) -> bool:
    story = play.secret.story
    if scene.adventure in story.ended:  # Its sequels follow at once, or wait only for a place, a time or goods.
        return scene.id in story.put_off or firing.is_ready(play, scene, facts)
    return scene.key not in facts.fired


def _sites_in_use(play: Play) -> set[_SiteKey]:
    """Return the sites that a scene yet to fire needs, and those of the adventures that have not ended."""
    story = play.secret.story
    fired = firing.fired_keys(play)
    facts = Facts(fired, fired)
    scenes = [scene for scene in play.script.all() if _can_still_fire(play, scene, facts)]
    return _sites_named(scenes, (each for each in play.script.adventures() if each.id not in story.ended))


def _sites_named(scenes: Sequence[Scene], adventures: Iterable[Adventure]) -> set[_SiteKey]:
    places = [place.where for adventure in adventures for place in adventure.places]
    places += filter(None, (scene.effects.to for scene in scenes))
    return {(place.world_id, place.site) for place in places} | {
        (scene.trigger.world_id, scene.trigger.site) for scene in scenes
    }


def _can_close(play: Play, place: Destination) -> bool:
    """Return whether players know of a site, unless it is a port or a city, which are of use without the job."""
    world = play.world_or_none(place.world_id)
    sites = world.known.sites if world and not world.dossier.hidden else []
    return any(site.name == place.site and not (site.city or match_name(STARPORT, [site.name])) for site in sites)


def has_aftermath(play: Play, adventure_id: int) -> bool:
    """Return whether an adventure whose job has ended still has a scene that is only waiting for its moment."""
    fired = firing.fired_keys(play)
    scenes = play.script.scenes_of(adventure_id) if adventure_id in play.secret.story.ended else ()
    waiting = (
        scene
        for scene in scenes
        if scene.trigger.when is not When.LATE and (scene.trigger or scene.conditions.carrying)
    )
    return any(_can_still_fire(play, scene, Facts(fired, fired)) for scene in waiting)


def _mark_on_charts(play: Play, sites: Collection[_SiteKey], *, is_closed: bool) -> None:
    for world_id in {world_id for world_id, name in sites if world_id and name}:
        if world := play.world_or_none(world_id):
            old = world.chart.sites
            new = [replace(site, is_closed=is_closed) if (world_id, site.name) in sites else site for site in old]
            if new != old:
                world.chart.sites = new
                play.save(world)


def _reopen_marked(play: Play) -> None:
    """Reopen the sites that this move's new scenes and adventures need."""
    scenes = [scene for scene in play.script.written.values() if scene and scene.id not in play.secret.story.fired]
    adventures = filter(None, play.script.written_adventures.values())
    _mark_on_charts(play, _sites_named(scenes, adventures), is_closed=False)


def update(play: Play) -> None:
    """Close the sites that nothing needs any more, and reopen any that a new scene or adventure needs."""
    story = play.secret.story
    earlier = play.before.secret.story
    _reopen_marked(play)
    has_changed = (story.edition, story.fired, story.ended) != (earlier.edition, earlier.fired, earlier.ended)
    if not (has_changed and (story.ended or play.public.closed_sites)):
        return
    in_use = _sites_in_use(play)
    ended = (adventure for adventure in play.script.adventures() if adventure.id in story.ended)
    own = [place.where for adventure in ended for place in adventure.places if place.is_own]
    closed = play.public.closed_sites  # These stay closed when an offer is played again with new sites.
    closed = closed + [place for place in own if place not in closed and _can_close(play, place)]
    unused = [place for place in closed if (place.world_id, place.site) not in in_use]
    declared = _sites_named((), play.script.adventures())
    _mark_on_charts(play, {(place.world_id, place.site) for place in unused} - declared, is_closed=True)
    play.public.closed_sites = [place for place in unused if (place.world_id, place.site) in declared][
        -MAX_CLOSED_SITES:
    ]
