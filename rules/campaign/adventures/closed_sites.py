"""Closes the sites of an adventure whose job has ended, so that they leave the buttons, menus and maps.

A closed site stays on its world's chart, and can still be typed. Only the list of closed sites changes, and that is
part of play, so undo needs nothing more to bring a site back.
"""

from rules.campaign import Play
from rules.campaign.going.state import Destination
from rules.campaign.scenes import firing
from rules.campaign.scenes.definition import Facts, Scene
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
    fired = play.script.index.keys_of(story.fired)
    facts = Facts(fired, fired)
    scenes = [scene for scene in play.script.all() if _can_still_fire(play, scene, facts)]
    adventures = (adventure for adventure in play.script.adventures() if adventure.id not in story.ended)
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


def update(play: Play) -> None:
    """Close the sites that nothing needs any more, and reopen any that a new scene or adventure needs."""
    story = play.secret.story
    earlier = play.before.secret.story
    has_changed = (story.edition, story.fired, story.ended) != (earlier.edition, earlier.fired, earlier.ended)
    if not (has_changed and (story.ended or play.public.closed_sites)):
        return
    in_use = _sites_in_use(play)
    ended = (adventure for adventure in play.script.adventures() if adventure.id in story.ended)
    own = [place.where for adventure in ended for place in adventure.places if place.is_own]
    closed = play.public.closed_sites  # These stay closed when an offer is played again with new sites.
    closed = closed + [place for place in own if place not in closed and _can_close(play, place)]
    unused = [place for place in closed if (place.world_id, place.site) not in in_use]
    play.public.closed_sites = unused[-MAX_CLOSED_SITES:]
