"""Scenes that wait for an hour, a day, an orbit or a landing."""

from rules.campaign import Play
from rules.campaign.scenes import firing
from rules.campaign.scenes.state import When
from rules.campaign.transit.state import Hour
from rules.campaign.worlds.whereabouts import is_in_orbit
from rules.core import DAY, day_of


def fire(play: Play, when: When) -> None:
    """Fire the scenes that wait for this event here."""
    here = (None, play.world.id)
    for scene in play.script.armed(play.secret.story, lambda cue: cue.when is when and cue.world_id in here):
        firing.fire(play, scene)


def next_hour(play: Play, hour: Hour) -> None:
    """The phase of an hour in which scenes written for it fire."""
    fire(play, When.NEXT_HOUR)


def new_day(play: Play) -> None:
    """Fire the scenes of any day that has begun."""
    today = day_of(play.public.clock)
    due = play.script.armed(play.secret.story, lambda cue: cue.day and cue.day <= today)
    for scene in sorted(due, key=lambda scene: scene.trigger.day or 0):
        firing.fire(play, scene)


def minutes_to_next_day(play: Play) -> int | None:
    """How long it is until the next day on which a scene is due."""
    today = day_of(play.public.clock)
    days = [cue.day for cue in play.script.waiting(play.secret.story).values() if cue.day and cue.day > today]
    return (min(days) - 1) * DAY - play.public.clock if days else None


def after_move(play: Play) -> None:
    """Fire the scenes for any day, orbit or landing that a move has brought, if players saw it."""
    if not play.notes:
        return
    was = play.before.public
    now = play.public
    is_new_world = now.world and not was.is_at(now.world)
    if now.pause_reason is None:
        new_day(play)
    if is_in_orbit(now) and (is_new_world or not is_in_orbit(was)):
        fire(play, When.ORBIT)
    if now.ship.at and (is_new_world or now.ship.at != was.ship.at):
        fire(play, When.LANDING)
