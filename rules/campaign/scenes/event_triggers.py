"""Fires the scenes that wait for an event (an hour of a trip, an orbit, a landing or a jump) or for other scenes."""

from rules.campaign import Play
from rules.campaign.scenes import firing, place_triggers, time_triggers
from rules.campaign.scenes.definition import Trigger, When
from rules.campaign.ship.state import InJump
from rules.campaign.transit.state import Hour
from rules.campaign.worlds.locations import is_in_orbit
from rules.systems.starflight.grid import distance_km


def _is_ship_at(play: Play, trigger: Trigger) -> bool:
    """Return whether the ship is at a trigger's world, and has landed near the trigger's place, if any."""
    if trigger.world_id not in (None, play.world.id):
        return False
    if trigger.at is None:
        return True
    return bool(play.ship.at and distance_km(play.ship.at, trigger.at, play.world.survey.gravity) <= trigger.within_km)


def _fire_event(play: Play, when: When) -> None:
    if scenes := [scene for scene in play.script.index.events[when] if _is_ship_at(play, scene.trigger)]:
        time_triggers.check_deadlines(play)
        time_triggers.fire_in_order(play, scenes)


def fire_for_tow(play: Play, *arrival: When) -> None:
    """Fire the jump scenes, since a tow to another world stands in for a jump. Queue the `arrival` events."""
    if play.secret.story.edition:  # 0 if the campaign has never had a scene
        _fire_event(play, When.JUMP)
        play.secret.story.arrival = list(arrival)


def fire_for_hour(play: Play, hour: Hour) -> None:
    _fire_event(play, When.NEXT_HOUR)


def fire_for_events(play: Play) -> None:
    """Fire the scenes for any time, orbit, landing or jump that this move has brought."""
    if not play.notes:  # The players saw nothing.
        return
    before = play.before.public
    public = play.public
    story = play.secret.story
    is_new_world = public.world and not before.is_at(public.world)
    is_where_towed = (public.ship.at and public.party.at) if When.LANDING in story.arrival else is_in_orbit(public)
    if not is_where_towed:  # The GM has moved the ship since the tow.
        story.arrival = []
    if public.pause_reason is None:
        time_triggers.fire_due(play)
    if is_in_orbit(public) and (is_new_world or not is_in_orbit(before)) and not story.arrival:
        _fire_event(play, When.ORBIT)
    if public.ship.at and (is_new_world or public.ship.at != before.ship.at) and not story.arrival:  # It has landed.
        _fire_event(play, When.LANDING)
    if isinstance(public.ship.berth, InJump) and not isinstance(before.ship.berth, InJump):
        _fire_event(play, When.JUMP)


def fire_follow_ups(play: Play) -> None:
    """Fire each scene whose conditions have come true, until none is left. No scene fires twice, so the loop ends."""
    story = play.secret.story
    if not (play.notes and (story.edition or story.held) and play.public.world and play.public.pause_reason is None):
        return
    while True:
        fired_count = len(story.fired)
        time_triggers.check_deadlines(play)
        firing.release_held(play)
        time_triggers.fire_in_order(play, play.script.index.immediate)
        place_triggers.fire_newly_ready(play)
        _fire_put_off(play)
        if firing.has_any_fired(play):  # A scene may have taken time.
            time_triggers.fire_due(play)
        if len(story.fired) > fired_count:
            continue
        if not story.arrival or firing.is_scene_waiting(play):
            return
        when = story.arrival.pop(0)  # A tow's orbit and landing each wait until the earlier scenes are over.
        _fire_event(play, when)
        if when is When.LANDING:
            place_triggers.fire_in_reach(play)


def _fire_put_off(play: Play) -> None:
    story = play.secret.story
    for scene_id in list(story.put_off):
        scene = play.script.index.by_id.get(scene_id)
        if not (scene and firing.must_wait(play, scene)):
            story.put_off.remove(scene_id)
            time_triggers.fire_in_order(play, [scene] if scene else [])
