"""Fires the scenes whose place (`at`) the party passes or stands near.

A position along a route is given as a share of it, from 0 at its start to 1 at its end.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from operator import itemgetter

from rules.campaign import Play
from rules.campaign.cargo import manifest
from rules.campaign.scenes import firing, passed_sites, time_triggers
from rules.campaign.scenes.definition import DEFAULT_REACH_KM, Facts, Scene, Then
from rules.core import squash
from rules.systems.starflight import paths
from rules.systems.starflight.grid import Point, Route, distance_km, km_per_degree, same_place, wrapped

_TOLERANCE = 1e-7  # the share of a route that rounding to whole millionths of a minute can lose
_SAME_SPOT_KM = 0.02


def _placed_here(play: Play) -> list[Scene]:
    return play.script.index.placed.get(play.world.id, [])


def _near_path(play: Play, path: list[paths.Piece], scenes: list[Scene]) -> list[tuple[Scene, Point, float]]:
    """Return the unfired scenes that are in reach of a path, each with its place and its reach in degrees."""
    if not path:
        return []
    degree_km = km_per_degree(play.world.survey.gravity)  # Gravity sets a planet's size.
    latitude = wrapped(*path[0].origin).north
    path_degrees = paths.degrees_long(path) + 1e-6  # with a margin for rounding
    fired = set(play.secret.story.fired)
    near = []
    for scene in scenes:
        at = scene.trigger.at
        reach_degrees = scene.trigger.within_km / degree_km
        # Comparing latitudes is a quick way to rule out most scenes.
        if at is None or abs(at.north - latitude) > path_degrees + reach_degrees:
            continue
        if scene.id not in fired and paths.approach(path, at, reach_degrees):
            near.append((scene, at, reach_degrees))
    return near


def _interrupts_travel(scene: Scene) -> bool:
    return scene.then is not Then.GO_ON or bool(scene.branches or scene.next)


def _is_wide(scene: Scene) -> bool:
    return scene.trigger.within_km > DEFAULT_REACH_KM


def _firing_share(scene: Scene, approach: paths.Approach) -> float:
    """Return the share of the route at which a scene fires.

    Most scenes fire as the party comes within reach. A scene that interrupts travel fires at the route's nearest point.
    But a wide one fires on entry, unless it has `then: stop` or `wait` and the nearest point is before the route's end.
    A job does not end a few km short of where the party is going, but on arrival.
    """
    is_at_end = approach.nearest >= 1 - _TOLERANCE
    fires_on_entry = _is_wide(scene) and (scene.then is Then.GO_ON or is_at_end)
    waits = _interrupts_travel(scene) or (scene.ends_job and is_at_end)
    return approach.nearest if waits and not fires_on_entry else approach.enters


@dataclass(frozen=True, slots=True)
class Stretch:
    """A part of a route that is about to be travelled."""

    route: Route
    start: float  # a share
    scenes: list[tuple[float, Scene]]  # in order, each with the share at which it fires
    stop: float | None  # the share at which a scene will first interrupt travel

    def without_scenes_at_end(self) -> "Stretch":
        """Return a copy without the scenes at the very end of the route, so that they fire after the arrival."""
        on_the_way = [
            (share, scene)
            for share, scene in self.scenes
            if share < 1 - _TOLERANCE and (_is_wide(scene) or not same_place(scene.trigger.at, self.route.end))
        ]
        return replace(self, scenes=on_the_way)

    def travel(self, play: Play, reached: float, *, can_pause: bool = False) -> bool:
        """Fire the scenes up to the share `reached`, and return whether any of them ends the party's travel.

        With `can_pause`, a scene's choice only pauses the travel.
        """
        if play.secret.dossier.sites:  # Most worlds have no hidden site, and the path takes time to work out.
            passed_sites.record(play, paths.pieces(self.route, self.start, reached))
        passed = [scene for share, scene in self.scenes if share <= reached + _TOLERANCE]
        if passed:
            time_triggers.check_deadlines(play)
        is_halted = False
        for scene in firing.ready_scenes(play, passed):
            at = scene.trigger.at
            interrupts = _interrupts_travel(scene)
            if at and interrupts and distance_km(play.here, at, play.world.survey.gravity) < _SAME_SPOT_KM:
                play.party.at = self.route.end if reached >= 1 else at
            firing.fire(play, scene)
            time_triggers.check_deadlines(play)
            is_halted |= scene.then is not Then.GO_ON or (interrupts and not can_pause)
        play.was_halted_by_scene |= is_halted
        return is_halted


def _first_stop(play: Play, scenes: list[tuple[float, Scene]]) -> float | None:
    """Return the share at which a scene first interrupts travel, supposing that the earlier scenes fire."""
    fired = firing.fired_keys(play)
    goods_given: set[str] = set()

    def will_be_carrying(names: Sequence[str]) -> bool:
        return manifest.is_carrying(play.public, [name for name in names if squash(name) not in goods_given])

    for share, scene in scenes:
        if firing.is_ready(play, scene, Facts(fired, fired, will_be_carrying)):
            if _interrupts_travel(scene):
                return share
            fired.add(scene.key)
            goods_given.update(squash(lot.name) for lot in scene.effects.give)
    return None


def stretch_ahead(play: Play, route: Route, start: float, end: float) -> Stretch:
    """Find the scenes that lie between two shares of a route."""
    placed = _placed_here(play)
    scenes = []
    for scene, at, reach_degrees in _near_path(play, paths.pieces(route, start, end) if placed else [], placed):
        approach = paths.approach(paths.pieces(route, start, 1), at, reach_degrees)
        if approach and (share := _firing_share(scene, approach)) <= end + _TOLERANCE:
            scenes.append((share, scene))
    scenes.sort(key=itemgetter(0))
    return Stretch(route, start, scenes, _first_stop(play, scenes) if scenes else None)


def _fire_nearest_first(play: Play, scenes: list[Scene]) -> None:
    near = _near_path(play, paths.spot(play.here), scenes)
    near.sort(key=lambda item: distance_km(play.here, item[1], gravity=1))  # Any gravity gives the same order.
    time_triggers.fire_in_order(play, (scene for scene, _, _ in near))


def fire_in_reach(play: Play) -> None:
    passed_sites.record(play, paths.spot(play.here))
    _fire_nearest_first(play, _placed_here(play))


def fire_where_party_stopped(play: Play) -> None:
    """Fire the scenes in reach of the party, if this move has brought it to a stop somewhere new."""
    before = play.before.public.party
    has_stopped = (before.trip or before.at != play.party.at) and play.party.at and not play.party.trip
    if has_stopped and play.notes and not (play.was_halted_by_scene or play.secret.story.arrival):
        fire_in_reach(play)


def fire_newly_ready(play: Play) -> None:
    """Fire the scenes whose conditions have come true while the party stands at their place."""
    if play.party.at and not (play.party.trip or play.secret.story.arrival):
        waiting = [scene for scene in _placed_here(play) if scene.conditions.wait_for_something or scene.ends_job]
        _fire_nearest_first(play, waiting)
