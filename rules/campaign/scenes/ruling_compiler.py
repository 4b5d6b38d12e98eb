"""Turning what a GM has typed into the form of a ruling into a scene."""

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any

from rules.campaign import Play
from rules.campaign.cargo import manifest
from rules.campaign.scenes import jobs, syntax
from rules.campaign.scenes.compiler import SceneCompiler
from rules.campaign.scenes.definition import END, MAX_LISTED, NO_ADVENTURE, JobStep, Scene, SceneForm, name_from_key
from rules.campaign.scenes.places import PlaceFinder
from rules.campaign.scenes.state import MAX_JOBS
from rules.campaign.scenes.syntax import OPTIONS, SceneOptions
from rules.core import Option, Refusal, clean, join_words, match_name, prose, quoted
from rules.core.quantities import MONEY
from rules.core.text import join_first_words, match_part

_WHICH_JOB = "I cannot tell which open job that is about. The “End a job” menu on `/status` ends any of them."
LIST_AS_PROSE = "If the list is only prose, leave out the dashes or numbers that begin its lines."
_LIST_ITEM = re.compile(r"([-–—*+•]|\d+[.)]) ")
_TIMING_OPTIONS = ("at", "within_km", "when", "day", "world", "delay", "carrying")
_UNLISTED = (*_TIMING_OPTIONS, "after", "unless")  # A ruling can have these two, but seldom needs them.
_OWN_OPTIONS = {
    "private": Option("private", bool, "Whether its text is a note for one player."),
    "reward": Option("reward", int, "What its job pays from now on.", 0, 10**9, quantity=MONEY),
}
_OPTIONS = OPTIONS | _OWN_OPTIONS


def parse_options(play: Play, option_lines: str) -> dict[str, Any]:
    values = syntax.parse_option_lines(option_lines, _OPTIONS, play.settings.currency, unlisted=_UNLISTED)
    if timing := [f"`{name}`" for name in _TIMING_OPTIONS if name in values]:
        raise Refusal(f"A ruling is played at once, so leave out {join_words(timing)}. `/scene add` is for later.")
    return values


def _has_any_scene(play: Play, adventure: int, names: Sequence[str]) -> bool:
    return any(match_name(scene.name, names) for scene in play.script.scenes_of(adventure))


def _adventure(play: Play, form: SceneForm, values: Mapping[str, Any]) -> int:
    """Return a ruling's adventure: the one whose choice is open, or else the job that it changes or leads into."""
    public = play.public
    if public.scene_choices:
        return public.scene_choices[0].adventure
    if values.get("job") is JobStep.START:
        return NO_ADVENTURE
    targets = [values.get("next", END), *(name for line in form.choices for name in syntax.target_names(line))]
    names = [name.strip(". ") for name in targets if not match_name(name.strip(". "), [END])]
    changes_job = bool(values.keys() & {"goal", "job", "reward"})
    if not changes_job and (not names or _has_any_scene(play, NO_ADVENTURE, names)):
        return NO_ADVENTURE
    candidates = [job for job in public.jobs if _has_any_scene(play, job.adventure, names)] or public.jobs
    if len(candidates) == 1:
        return candidates[0].adventure
    if changes_job:
        raise Refusal(_WHICH_JOB)
    return NO_ADVENTURE


@contextmanager
def _advising_on_lists(*about: str | int) -> Iterator[None]:
    """Add how to post a list as prose to any refusal of a choice, which the compiler names by its index."""
    try:
        yield
    except Refusal as refusal:
        if isinstance(about[0], int):
            raise Refusal(f"{refusal} {LIST_AS_PROSE}") from None
        raise


def _check_stray_lines(play: Play, form: SceneForm, scene_names: Container[str]) -> None:
    """Look for lines of prose that may have been meant as effects or choices.

    One that would give away a secret is refused. Any other is posted, with a hint for the GM.
    """
    lines = [clean(line) for line in form.text.splitlines()]
    own_option = next((line for line in lines if syntax.is_plainly_option(line, _OWN_OPTIONS)), "")
    if own_option.lower().startswith("private"):
        raise Refusal(f"{quoted(own_option)} would be posted as prose. Move it to the form's second box.")
    if option := form.stray_option or own_option:
        play.whisper(f"{quoted(option)} was posted as prose. An effect goes in the form's second box.")
    syntax.require_no_stray_choice("\n".join(filter(_LIST_ITEM.match, lines)), scene_names)
    if line := syntax.stray_choice(prose(form.text), scene_names):
        play.whisper(f"{quoted(line)} was posted as prose. Choices come last in the form, and each begins with a dash.")


def _carried_name(play: Play, typed: str) -> str:
    """Return the full name of some goods that the crew has, or refuse."""
    names = list(dict.fromkeys(lot.name for hold in manifest.all_holds(play.public) for lot in hold))
    if name := match_part(typed, names):
        return name
    raise Refusal(f"I cannot tell what {quoted(typed)} is. The crew has {join_first_words(names, MAX_LISTED)}.")


def _with_reward(play: Play, scene: Scene, reward: int) -> Scene:
    """Change the reward of a ruling's job if it is open, or else return the ruling that starts it at that reward."""
    if job := play.public.job_of(scene.adventure):
        jobs.replace_job(play, job, replace(job, terms=replace(job.terms, reward=reward)))
        return scene
    if scene.effects.terms is None:
        raise Refusal(
            "The crew has not taken this job yet. Add `job: start` to begin it at that `reward`, or use `pay` to hand "
            "over money now."
        )
    return replace(scene, effects=replace(scene.effects, terms=replace(scene.effects.terms, reward=reward)))


def _with_defaults(play: Play, scene: Scene, values: Mapping[str, Any]) -> Scene:
    """Put a ruling's choices to the vote if the open choice is one, and lead a job that it starts into its story."""
    if scene.branches and "vote" not in values:
        return replace(scene, vote=any(choice.is_vote for choice in play.public.scene_choices))
    if scene.adventure and scene.effects.terms and not (scene.next or scene.branches):
        starts = (each.key for each in play.script.scenes_of(scene.adventure) if each.effects.terms)
        return replace(scene, next=next(starts, None))
    return scene


def _require_conditions(play: Play, scene: Scene) -> None:
    if not scene.conditions.keys:
        return
    fired = play.script.index.keys_of(play.secret.story.fired) | play.memory.played.keys()
    faults = [f"{quoted(name_from_key(key))} has not been played" for key in scene.conditions.after if key not in fired]
    faults += [f"{quoted(name_from_key(key))} has been played" for key in scene.conditions.unless if key in fired]
    if faults:
        raise Refusal(f"That ruling was not made, because {join_words(faults)}. `/scene add` is for later.")


def compile_ruling(play: Play, form: SceneForm, values: Mapping[str, Any]) -> Scene:
    if values:
        play.public.require_world()
    if form.choices:
        with _advising_on_lists(0):
            play.public.require_world()
    adventure = _adventure(play, form, values)
    scenes = play.script.scenes_of(adventure)
    terms = next((scene.effects.terms for scene in scenes if adventure and scene.effects.terms), None)
    compiler = SceneCompiler(play, PlaceFinder(play), [END, *(scene.name for scene in scenes)], adventure, terms)
    _check_stray_lines(play, form, compiler.scene_names)
    base = Scene(0, "ruling", adventure=adventure)
    scene = compiler.compile(base, form.text, SceneOptions.from_values(values), form.choices, _advising_on_lists)
    _require_conditions(play, scene)
    if scene.ends_job and not play.public.job_of(adventure):
        raise Refusal(_WHICH_JOB)
    if jobs.would_exceed_limit(play, scene):
        raise Refusal(f"The crew already has {MAX_JOBS} jobs, so this cannot start another.")
    gifts = tuple(replace(lot, given_by=NO_ADVENTURE) for lot in scene.effects.give)  # They outlast the adventure.
    taken = tuple(_carried_name(play, name) for name in scene.effects.take)
    scene = replace(scene, effects=replace(scene.effects, give=gifts, take=taken))
    scene = _with_defaults(play, scene, values)
    return _with_reward(play, scene, values["reward"]) if "reward" in values else scene
