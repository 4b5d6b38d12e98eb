"""Scenes that the party's path comes near. One that stops the party waits for the route's nearest point to it."""

from dataclasses import dataclass
from operator import itemgetter

from rules.campaign import Play
from rules.campaign.scenes import firing, passed_sites
from rules.campaign.scenes.state import Scene, Then, Trigger
from rules.systems.starflight import paths
from rules.systems.starflight.grid import Point, Route, distance_km, km_per_degree, wrapped

_SLACK = 1e-7  # of a route, for what rounding to whole millionths of a minute loses
_SAME_SPOT_KM = 0.02
_HALTED = "halted by a scene"


def _near(play: Play, path: list[paths.Piece]) -> list[tuple[Scene, Point, float]]:
    """The armed scenes in reach of a path, each with its place and its reach in degrees."""
    if not path:
        return []
    world_id = play.world.id
    scale = km_per_degree(play.world.survey.gravity)
    latitude = wrapped(*path[0].origin).north
    length = paths.degrees_long(path) + 1e-6

    def is_near(cue: Trigger) -> bool:
        if cue.at is None or cue.world_id != world_id or abs(cue.at.north - latitude) > length + cue.within_km / scale:
            return False  # a quick way to rule out most of them
        return paths.approach(path, cue.at, cue.within_km / scale) is not None

    scenes = play.script.armed(play.secret.story, is_near)
    return [(scene, scene.trigger.at, scene.trigger.within_km / scale) for scene in scenes if scene.trigger.at]


@dataclass(frozen=True, slots=True)
class Stretch:
    """Part of a route that is about to be travelled, and the scenes that lie on it, in order."""

    route: Route
    start: float
    scenes: list[tuple[float, Scene]]

    @property
    def stop(self) -> float | None:
        """The share of the route at which a scene will stop the party."""
        return next((share for share, scene in self.scenes if scene.then is not Then.GO_ON), None)

    def travel(self, play: Play, reached: float) -> bool:
        """Fire the scenes up to where the party got. Returns whether one of them stops it."""
        if play.secret.dossier.sites:  # most worlds have none, and the path takes time to work out
            passed_sites.note(play, paths.pieces(self.route, self.start, reached))
        fired = [scene for share, scene in self.scenes if share <= reached + _SLACK]
        for scene in fired:
            at = scene.trigger.at
            if (
                at
                and scene.then is not Then.GO_ON
                and distance_km(play.here, at, play.world.survey.gravity) < _SAME_SPOT_KM
            ):
                play.party.at = self.route.end if reached >= 1 else at
            firing.fire(play, scene)
        is_halted = any(scene.then is not Then.GO_ON for scene in fired)
        if is_halted:
            play.flags.add(_HALTED)
        return is_halted


def ahead(play: Play, route: Route, start: float, end: float) -> Stretch:
    """The scenes between two shares of a route."""
    found = []
    for scene, at, reach in _near(play, paths.pieces(route, start, end) if play.secret.story.edition else []):
        if approach := paths.approach(paths.pieces(route, start, 1), at, reach):
            found.append((approach.enters if scene.then is Then.GO_ON else approach.nearest, scene))
    return Stretch(route, start, sorted((each for each in found if each[0] <= end + _SLACK), key=itemgetter(0)))


def after_move(play: Play) -> None:
    """Fire the scenes in reach of where the party has come to stand, nearest first."""
    was = play.before.public.party
    has_moved = was.trip or was.at != play.party.at
    if not (play.notes and play.party.at and has_moved) or play.party.trip or _HALTED in play.flags:
        return
    spot = paths.spot(play.here)
    passed_sites.note(play, spot)
    for scene, _, _ in sorted(_near(play, spot), key=lambda each: distance_km(play.here, each[1], 1)):
        firing.fire(play, scene)
