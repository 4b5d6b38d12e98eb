"""Adds to the campaign's memory what a move has played, written in the logbook and visited."""

from rules.campaign import Play
from rules.campaign.choice import with_full_stop
from rules.campaign.memory.state import EndedJob
from rules.campaign.scenes.definition import NO_ADVENTURE, JobStep, Scene, lasting_key
from rules.campaign.scenes.state import Job
from rules.core import Note, bold, day_of, squash

_LONGEST_KEY = 1000  # Squashing can turn one letter into fifteen.
_NEW_LINE = f"{bold('In the logbook')}: "


def _record_first_time(play: Play, key: str) -> None:
    if key not in play.memory.played:
        play.new_memory.played[key] = play.public.clock


def record_over(play: Play, title: str) -> None:
    """Record that an adventure has ended in any way, or has been passed over."""
    _record_first_time(play, lasting_key(title))
    play.new_memory.last_entry[lasting_key(title)] = play.entry


def record_scene(play: Play, scene: Scene) -> None:
    """Record that a scene is about to fire. An adventure with no job is over once the crew is past its first scene."""
    adventure = play.script.adventure(scene.adventure) if scene.adventure != NO_ADVENTURE else None
    if adventure is None:
        return
    fired = map(play.script.scene, play.secret.story.fired)
    earlier_count = sum(other.adventure == adventure.id for other in fired if other)
    is_taken_up = scene.effects.job is JobStep.START if adventure.terms else earlier_count == 1
    _record_first_time(play, lasting_key(adventure.title, scene.name))
    play.new_memory.last_entry[lasting_key(adventure.title)] = play.entry
    is_new_run = is_taken_up if adventure.offer else not earlier_count  # The crew may only look at an offer.
    if is_new_run or lasting_key(adventure.title) not in play.memory.begun_on:
        play.new_memory.begun_on[lasting_key(adventure.title)] = play.world.id
    if adventure.terms is None and (earlier_count or not scene.branches):
        record_over(play, adventure.title)


def record_job(play: Play, job: Job, decision: str, ending: str, fee: int = 0, *, is_done: bool = False) -> None:
    day = day_of(play.public.clock)
    takings = job.takings + fee
    record = EndedJob(job.adventure, job.terms.title, day, play.world.name, is_done, decision, ending, takings)
    play.new_memory.logbook.jobs.append(record)


def _line_key(line: str) -> str:
    return squash(line).rstrip(".")[:_LONGEST_KEY]


def remember(play: Play, line: str) -> None:
    if not play.memory.logbook.lines.get(_line_key(line)):
        play.new_memory.logbook.lines[_line_key(line)] = line
        play.announce(_NEW_LINE + with_full_stop(line))


def forget(play: Play, line: str) -> None:
    """Take a line out of the logbook. Players are not told of a line that was never there."""
    if stored := play.memory.logbook.lines.get(_line_key(line)):
        play.new_memory.logbook.lines[_line_key(line)] = ""
        play.report(f"{bold('Crossed out of the logbook')}: {with_full_stop(stored)}")
    else:
        play.whisper(f"There was nothing to `forget`, because the logbook has no line that reads “{line}”.", small=True)


def tells_of_new_line(note: Note) -> bool:
    return note.text.startswith(_NEW_LINE)


def record_visit(play: Play) -> None:
    """Record the worlds at both ends of a move to another world. The first world of a campaign is only set-up."""
    left = play.before.public.world
    if left and play.public.world and not play.public.is_at(left):
        play.new_memory.logbook.visited |= {left.id: left.name, play.world.id: play.world.name}
