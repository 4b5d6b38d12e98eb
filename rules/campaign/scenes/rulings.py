"""Rulings. A ruling is a scene that the GM writes on the spot and that is played at once. This is a house rule.

Narration by `/gm say` is a ruling too, with only prose.
"""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from rules.campaign import Actor, FormField, GmButton, Play, State
from rules.campaign.encounters import meetings
from rules.campaign.scenes import firing, jobs, narration, proposals, syntax
from rules.campaign.scenes.compiler import SceneCompiler
from rules.campaign.scenes.places import PlaceFinder
from rules.campaign.scenes.state import MAX_JOBS, NO_ADVENTURE, JobStep, Proposal, Scene, SceneChoice, SceneForm
from rules.campaign.scenes.syntax import OPTIONS, SceneOptions
from rules.core import PROSE_LENGTH, Option, Refusal, join_words, prose

_END = "end"  # stands for no scene at all, unless the GM has a scene of that name
_WHICH_JOB = "I cannot tell which open job that is about. The “End a job” menu on `/status` ends any of them."
_MAX_BUTTONS = 5
_TIMING_OPTIONS = ("at", "within_km", "when", "day", "world", "delay", "after", "unless", "carrying")
_OPTIONS = OPTIONS | {"private": Option("private", bool, "Whether its text is a note for one player.")}


def form_fields(*, is_private: bool) -> tuple[FormField, FormField]:
    """Return the two boxes of the form for a ruling, which is also the form of `/gm say`."""
    if is_private:
        hints = "Only that player will read this.", "wound: 1\nprivate: no (to tell everyone)"
    else:
        hints = "It can end with choices, a line each:\n- Run -> end", "wound: 1\npay: -200\nnext: a scene, or end"
    return (
        FormField("What happens", hint=hints[0], required=False, length=PROSE_LENGTH),
        FormField("Effects, one on each line", hint=hints[1], required=False, length=PROSE_LENGTH),
    )


def _parse_options(play: Play, option_lines: str) -> dict[str, Any]:
    values = syntax.parse_option_lines(option_lines, _OPTIONS, play.settings.currency)
    if timing := [f"`{name}`" for name in _TIMING_OPTIONS if name in values]:
        raise Refusal(f"A ruling is played at once, so leave out {join_words(timing)}. `/scene add` is for later.")
    return values


def _adventure(play: Play, values: Mapping[str, Any]) -> int:
    """Return the adventure that a ruling belongs to: the one whose choice is open, or else the job that it changes."""
    public = play.public
    if public.scene_choices:
        return public.scene_choices[0].adventure
    if not values.keys() & {"goal", "job"} or values.get("job") is JobStep.START:
        return NO_ADVENTURE
    if len(public.jobs) != 1:
        raise Refusal(_WHICH_JOB)
    return public.jobs[0].adventure


def _compile(play: Play, form: SceneForm, values: Mapping[str, Any]) -> Scene:
    if values or form.choices:
        play.public.require_world()
    adventure = _adventure(play, values)
    scenes = play.script.scenes_of(adventure)
    terms = next((scene.effects.terms for scene in scenes if adventure and scene.effects.terms), None)
    compiler = SceneCompiler(play, PlaceFinder(play), [_END, *(scene.name for scene in scenes)], adventure, terms)
    syntax.require_no_stray_choice(prose(form.text), compiler.scene_names)
    base = Scene(0, "ruling", adventure=adventure)
    scene = compiler.compile(base, form.text, SceneOptions.from_values(values), form.choices)
    if scene.ends_job and not play.public.job_of(adventure):
        raise Refusal(_WHICH_JOB)
    if jobs.would_exceed_limit(play, scene):
        raise Refusal(f"The crew already has {MAX_JOBS} jobs, so this cannot start another.")
    gifts = tuple(replace(lot, given_by=NO_ADVENTURE) for lot in scene.effects.give)  # They outlast the adventure.
    return replace(scene, effects=replace(scene.effects, give=gifts))


def _keep(play: Play, scene: Scene) -> Scene:
    """Give a ruling an id, and keep it in the state. Drop the earlier ones that nothing refers to any more."""
    story = play.secret.story
    story.scenes_made += 1
    scene = replace(scene, id=story.scenes_made)
    unfinished_ids = {*story.held, *(choice.scene_id for choice in play.public.scene_choices)}
    for old in [old for old in story.rulings if old.id not in unfinished_ids]:
        story.rulings.remove(old)
        story.taken.pop(old.id, None)
    story.rulings.append(scene)
    return scene


def _require_next_playable(play: Play, scene: Scene) -> None:
    """Refuse a `next` that would close the choice and then play nothing."""
    target = play.script.by_key(scene.next)
    if target and target.id in play.secret.story.put_off:
        is_ended = target.ends_job and not play.public.job_of(target.adventure)
        if is_ended or not target.conditions.hold(firing.current_facts(play)):
            raise Refusal(
                f"The scene {target.name} cannot follow yet, because it waits for another scene, for goods or for its "
                "job to start. `/scene play` plays it regardless."
            )


def _play(play: Play, scene: Scene) -> None:
    choice = play.public.find_choice(SceneChoice)
    if scene.next or scene.branches:
        play.public.choices = [other for other in play.public.choices if other is not choice]
        scene = _keep(play, scene)
    firing.play_out(play, scene)
    _require_next_playable(play, scene)


def rule(play: Play, form: SceneForm, to: Actor | None = None, answered: Proposal | None = None) -> None:
    """Play a ruling. With `to`, its text is a private note for that player, unless its options say otherwise.

    It answers the proposal `answered`. By default, that is any secret of `to`'s, or whatever holds the open choice.
    """
    values = _parse_options(play, form.option_lines)
    is_private = values.pop("private", to is not None)
    scene = _compile(play, form, values)
    if not (scene.text or scene.branches or values or answered):
        raise Refusal("Write something to say.")
    if answered:
        closed = [answered]
    elif to:
        closed = [proposal for proposal in proposals.secret_proposals(play.state) if proposal.player == to.id]
    else:
        closed = proposals.holding(play.public)
    if is_private:
        _pass_text(play, scene, _author(answered) if answered else to)
        scene = replace(scene, text="")
    elif scene.text:
        meetings.mark_begun(play)
    _play(play, scene)
    if answered and not play.notes:
        _report_silence(play, answered)
    elif not play.notes:
        play.report("The GM moves the story on.")
    for proposal in closed:
        proposals.close(play, proposal)


def _author(proposal: Proposal) -> Actor:
    return Actor(proposal.player, "a player", is_gm=False)


def _pass_text(play: Play, scene: Scene, to: Actor | None) -> None:
    if to is None:
        raise Refusal("To send a private note, name its reader with `/gm say to:`.")
    if scene.branches:
        raise Refusal("Choices are put to the whole crew, so this cannot be private. Add `private: no` to its effects.")
    if scene.text:
        narration.pass_note(play, scene.text, to)


def _report_silence(play: Play, proposal: Proposal) -> None:
    """Say that a ruling has closed a proposal without a word."""
    if proposal in play.public.proposals:
        play.report(f"The GM has read {play.crew.played_by(proposal.player)}'s idea, and play goes on.")
    else:
        play.whisper("That secret is off your list. Its writer has been told nothing.")


def submit_form(
    play: Play, text: str, option_lines: str = "", to: Actor | None = None, answered: Proposal | None = None
) -> None:
    rule(play, play.split_form(text, option_lines), to, answered)


def _button(key: str, topic: str = "", to: Actor | None = None, answered: Proposal | None = None) -> GmButton:
    move = partial(submit_form, to=to, answered=answered)
    return GmButton(key, "Rule it…", move, form=form_fields(is_private=to is not None), terms=(topic,))


def gm_buttons(state: State) -> Iterator[GmButton]:
    """Yield a button to rule on each of the oldest proposals, or else one to rule on whatever choice is open."""
    public = state.public
    row = [
        _button(f"rule{each.id}", f"{proposals.author(public, each)}'s idea", answered=each)
        for each in public.proposals
    ]
    row += [
        _button(f"secret{each.id}", f"{proposals.author(public, each)}'s secret", _author(each), each)
        for each in proposals.secret_proposals(state)
    ]
    yield from row[:_MAX_BUTTONS]
    if public.choices and not row:
        yield _button("rule")
