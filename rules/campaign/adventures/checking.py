"""What can be wrong with an adventure as a whole, though each of its scenes is sound."""

from collections.abc import Iterator, Sequence

from rules.campaign import Play
from rules.campaign.adventures.outline import Remarks
from rules.campaign.adventures.reading import Manuscript, Passage
from rules.campaign.cargo import manifest
from rules.campaign.scenes import plots, writing
from rules.campaign.scenes.state import JobStep, Scene, When
from rules.core import quoted, squash
from rules.systems.starflight.finds import mineral_values

Written = Sequence[tuple[Passage, Scene]]


def _with_job(written: Written, *steps: JobStep) -> Written:
    return [(passage, scene) for passage, scene in written if scene.effects.job in steps]


def _check_job(manuscript: Manuscript, written: Written, opening: set[str], mistakes: Remarks) -> None:
    starts = _with_job(written, JobStep.START)
    ends = _with_job(written, JobStep.DONE, JobStep.FAILED)
    if not starts:
        for passage, scene in written:
            if scene.effects.job or scene.trigger.when is When.LATE:
                mistakes.add(passage.line_of(["job", "when"]), "No scene opens the job. Give one `job: start`.")
        return
    played = opening | {scene.key for _, scene in starts}
    possible = plots.can_fire([scene for _, scene in written], played)
    has_deadline = bool({"days", "spare_days"} & manuscript.title.lines.keys())
    line = starts[0][0].line_of(["job"])
    if not ends:
        mistakes.add(line, "This job cannot end. Give a scene `job: done`.")
    # Another mistake may be all that keeps its end from firing.
    elif not (mistakes or has_deadline or any(scene.key in possible for _, scene in ends)):
        mistakes.add(line, f"This job cannot end, since nothing can fire {quoted(ends[0][1].name)}.")


def find_mistakes(manuscript: Manuscript, written: Written, opening: set[str], mistakes: Remarks) -> None:
    """Note a job that cannot end, and choices that would hold the party for ever."""
    _check_job(manuscript, written, opening, mistakes)
    with_every_choice = [scene for passage, scene in written if len(scene.branches) == len(passage.choices)]
    if circle := plots.circle_of_defaults(with_every_choice):
        passage = next(passage for passage, scene in written if scene in circle)
        with mistakes.at(passage.choices[-1].number):
            writing.require_way_out(circle)


def _goods_named(passage: Passage, scene: Scene) -> Iterator[tuple[int, str]]:
    yield from ((passage.line_of(["carrying"]), name) for name in scene.conditions.carrying)
    yield from ((passage.line_of(["take"]), name) for name in scene.effects.take)
    for number, branch in enumerate(scene.branches):
        yield from ((passage.line_of(number), name) for name in branch.answer.needs)


def find_loose_ends(play: Play, manuscript: Manuscript, written: Written, opening: set[str], warnings: Remarks) -> None:
    """Note what is allowed, but is probably not what was meant."""
    scenes = [scene for _, scene in written]
    possible = plots.can_fire(scenes, opening)
    lots = [lot for scene in scenes for lot in (*scene.effects.give, *filter(None, [scene.loot]))]
    lots += [lot for hold in manifest.all_holds(play.public) for lot in hold]
    to_be_had = set(map(squash, (*(lot.name for lot in lots), *mineral_values(play.tables))))
    has_job = bool(_with_job(written, JobStep.START))
    for passage, scene in written:
        if scene.key not in possible:
            warnings.add(passage.line, f"Nothing can fire {quoted(scene.name)}, unless you use `/scene play`.")
        if scene.effects.goal and not has_job:
            warnings.add(passage.line_of(["goal"]), "`goal` does nothing, since no scene has `job: start`.")
        for line, name in _goods_named(passage, scene):
            if squash(name) not in to_be_had:
                warnings.add(line, f"No scene here gives {quoted(name)}, so the crew has to get it some other way.")
    for name in () if has_job else ("reward", "days", "reward_a_hex", "spare_days"):
        if name in manuscript.title.lines:
            warnings.add(manuscript.title.lines[name], f"`{name}` does nothing, since no scene has `job: start`.")
