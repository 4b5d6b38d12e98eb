"""Fires the scenes that wait for a day or a delay, and fails the jobs whose deadline has passed."""

from collections.abc import Callable, Iterable
from functools import partial
from operator import itemgetter

from rules.campaign import Play
from rules.campaign.scenes import firing, jobs
from rules.campaign.scenes.definition import JobStep, Scene, When
from rules.core import DAY


def _start_of_day(scene: Scene) -> int:
    """Return the game clock at the start of a scene's `day`."""
    return ((scene.trigger.day or 1) - 1) * DAY


def _timers(play: Play) -> list[tuple[int, Scene]]:
    """Return the scenes whose delays are running, each with the game clock at which it is due."""
    firing.update_timers(play, play.before.public.clock)  # for scenes that the GM has added since the last move
    scenes = play.script.index.by_id
    running = ((began, scenes.get(scene_id)) for scene_id, began in play.secret.story.timers.items())
    return [(began + scene.trigger.delay, scene) for began, scene in running if scene and scene.trigger.delay]


def _deadlines(play: Play) -> list[tuple[int, int]]:
    """Return the first minute at which each open job is late, with the job's adventure."""
    return [(job.due + 1, job.adventure) for job in play.public.jobs if job.due is not None]


def _fire_ready(play: Play, scenes: list[Scene]) -> None:
    for scene in firing.ready_scenes(play, scenes):
        firing.fire(play, scene)


def _fail_late_job(play: Play, adventure: int) -> None:
    """Fire an adventure's `when: late` scenes, and then fail its job. Keep open any choice that those scenes ask."""
    if play.public.job_of(adventure) is None:
        return
    jobs.withdraw_choice(play, adventure)
    _fire_ready(play, [scene for scene in play.script.index.events[When.LATE] if scene.adventure == adventure])
    choices = list(play.public.choices)
    held = list(play.secret.story.held)
    jobs.end(play, adventure, JobStep.FAILED, "Time has run out.")
    play.public.choices = choices  # `jobs.end` has withdrawn them.
    play.secret.story.held = held


def fire_due(play: Play) -> bool:
    """Fire the scenes that are due and fail the jobs that are late, in order of time.

    Return whether a job failed or a delay ran out, either of which should interrupt a wait.
    """
    clock = play.public.clock
    day_has_come = (scene for scene in play.script.index.dated if _start_of_day(scene) <= clock)
    dated = [(_start_of_day(scene), scene) for scene in firing.ready_scenes(play, day_has_come)]
    delayed = [(time, scene) for time, scene in _timers(play) if time <= clock]
    late = [(time, adventure) for time, adventure in _deadlines(play) if time <= clock]
    events: list[tuple[int, Callable[[], None]]] = []
    events += [(time, partial(_fail_late_job, play, adventure)) for time, adventure in late]
    events += [(time, partial(_fire_ready, play, [scene])) for time, scene in dated + delayed]
    interrupts = bool(late) or any(firing.ready_scenes(play, [scene for _, scene in delayed]))
    for _, event in sorted(events, key=itemgetter(0)):
        event()
    return interrupts


def check_deadlines(play: Play) -> None:
    """Fail any job that is already late, so that no scene can then finish that job."""
    if any(time <= play.public.clock for time, _ in _deadlines(play)):
        fire_due(play)


def fire_in_order(play: Play, scenes: Iterable[Scene]) -> None:
    """Fire each scene that is ready. Check deadlines after each scene, since a scene can take time."""
    for scene in firing.ready_scenes(play, scenes):
        firing.fire(play, scene)
        check_deadlines(play)


def minutes_to_next_delay(play: Play) -> int | None:
    """Return the minutes until the next delay runs out, counting only the scenes that would then fire."""
    clock = play.public.clock
    waits = (time - clock for time, scene in _timers(play) if time > clock and any(firing.ready_scenes(play, [scene])))
    return min(waits, default=None)


def minutes_to_next_due(play: Play) -> int | None:
    """Return the minutes until the next scene's day or delay, or the next job's deadline."""
    clock = play.public.clock
    times = [*map(_start_of_day, play.script.index.dated), *map(itemgetter(0), [*_deadlines(play), *_timers(play)])]
    return min((time - clock for time in times if time > clock), default=None)
