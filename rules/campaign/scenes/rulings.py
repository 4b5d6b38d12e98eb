"""Rulings. A ruling is a scene that the GM writes on the spot and that is played at once. This is a house rule.

Narration by `/gm say` is a ruling too, with only prose.
"""

from collections.abc import Container, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from typing import Any

from rules.campaign import Actor, Choice, FormField, GmButton, Play, PublicState, State
from rules.campaign.cargo import manifest
from rules.campaign.crew.skill_names import SkillNames
from rules.campaign.encounters import meetings
from rules.campaign.scenes import firing, jobs, narration, proposals, syntax
from rules.campaign.scenes.compiler import SceneCompiler
from rules.campaign.scenes.places import PlaceFinder
from rules.campaign.scenes.state import (
    MAX_JOBS,
    MAX_LISTED,
    NO_ADVENTURE,
    JobStep,
    Proposal,
    Scene,
    SceneChoice,
    SceneForm,
)
from rules.campaign.scenes.syntax import OPTIONS, SceneOptions
from rules.core import PROSE_LENGTH, Note, Option, Refusal, Voice, bold, join_words, match_name, prose, quoted
from rules.core.quantities import MONEY
from rules.core.text import join_first_words, match_part

_END = "end"  # stands for no scene at all, unless the GM has a scene of that name
_WHICH_JOB = "I cannot tell which open job that is about. The “End a job” menu on `/status` ends any of them."
_AS_PROSE = "If the list is only prose, leave out the dashes or numbers that begin its lines."
_MAX_BUTTONS = 5
_MAX_IDEAS_RECALLED = 2
_TIMING_OPTIONS = ("at", "within_km", "when", "day", "world", "delay", "after", "unless", "carrying")
_OPTIONS = OPTIONS | {
    "private": Option("private", bool, "Whether its text is a note for one player."),
    "reward": Option("reward", int, "What its job pays from now on.", 0, 10**9, quantity=MONEY),
}


def form_fields(*, is_private: bool) -> tuple[FormField, FormField]:
    """Return the two boxes of the form for a ruling, which is also the form of `/gm say`."""
    if is_private:
        hints = "Only that player will read this box.", "wound: 1\nprivate: no (to show everyone your words too)"
    else:
        hints = "It can end with choices, a line each:\n- Run -> end", "wound: 1\npay: -200\nnext: a scene, or end"
    effects_label = "Effects, which everyone sees" if is_private else "Effects, one on each line"
    return (
        FormField("What happens", hint=hints[0], required=False, length=PROSE_LENGTH),
        FormField(effects_label, hint=hints[1], required=False, length=PROSE_LENGTH),
    )


def _parse_options(play: Play, option_lines: str) -> dict[str, Any]:
    values = syntax.parse_option_lines(option_lines, _OPTIONS, play.settings.currency, unlisted=_TIMING_OPTIONS)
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
    targets = [values.get("next", _END), *(name for line in form.choices for name in syntax.target_names(line))]
    names = [name.strip(". ") for name in targets if not match_name(name.strip(". "), [_END])]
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
            raise Refusal(f"{refusal} {_AS_PROSE}") from None
        raise


def _hint_at_stray_lines(play: Play, form: SceneForm, scene_names: Container[str]) -> None:
    """Tell the GM of a line that may have been meant as an effect or a choice. Narration is never refused for one."""
    if form.stray_option:
        play.whisper(f"{quoted(form.stray_option)} was posted as prose. An effect goes in the form's second box.")
    if line := syntax.stray_choice(prose(form.text), scene_names):
        play.whisper(f"{quoted(line)} was posted as prose. Choices come last in the form, and each begins with a dash.")


def _carried_name(play: Play, typed: str) -> str:
    """Return the full name of some goods that the crew has, or refuse."""
    names = list(dict.fromkeys(lot.name for hold in manifest.all_holds(play.public) for lot in hold))
    if name := match_part(typed, names):
        return name
    raise Refusal(f"I cannot tell what {quoted(typed)} is. The crew has {join_first_words(names, MAX_LISTED)}.")


def _compile(play: Play, form: SceneForm, values: Mapping[str, Any]) -> Scene:
    if values:
        play.public.require_world()
    if form.choices:
        with _advising_on_lists(0):
            play.public.require_world()
    adventure = _adventure(play, form, values)
    scenes = play.script.scenes_of(adventure)
    terms = next((scene.effects.terms for scene in scenes if adventure and scene.effects.terms), None)
    compiler = SceneCompiler(play, PlaceFinder(play), [_END, *(scene.name for scene in scenes)], adventure, terms)
    _hint_at_stray_lines(play, form, compiler.scene_names)
    base = Scene(0, "ruling", adventure=adventure)
    scene = compiler.compile(base, form.text, SceneOptions.from_values(values), form.choices, _advising_on_lists)
    if scene.ends_job and not play.public.job_of(adventure):
        raise Refusal(_WHICH_JOB)
    if jobs.would_exceed_limit(play, scene):
        raise Refusal(f"The crew already has {MAX_JOBS} jobs, so this cannot start another.")
    gifts = tuple(replace(lot, given_by=NO_ADVENTURE) for lot in scene.effects.give)  # They outlast the adventure.
    taken = tuple(_carried_name(play, name) for name in scene.effects.take)
    return replace(scene, effects=replace(scene.effects, give=gifts, take=taken))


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


def _report_new_reward(play: Play, adventure: int) -> None:
    old = play.before.public.job_of(adventure)
    new = play.public.job_of(adventure)
    if old and new and old.terms.reward != new.terms.reward:
        play.report(f"The job now pays {bold(play.settings.money(new.terms.reward))}.")


def _keep(play: Play, scene: Scene) -> Scene:
    """Give a ruling an id, and keep it in the state."""
    story = play.secret.story
    story.scenes_made += 1
    scene = replace(scene, id=story.scenes_made)
    story.rulings.append(scene)
    return scene


def _drop_finished_rulings(play: Play) -> None:
    story = play.secret.story
    unfinished_ids = firing.unfinished_ids(play)
    for old in [old for old in story.rulings if old.id not in unfinished_ids]:
        story.rulings.remove(old)
        story.taken.pop(old.id, None)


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


def _replaceable(public: PublicState) -> list[Choice]:
    """Return the choices whose place a ruling can take: the scene's, or else any finds, fights and meetings."""
    if choice := public.find_choice(SceneChoice):
        return [choice]
    return [choice for choice in public.choices if choice.subject.ends_with_trip]


def _can_lead_nowhere(scene: Scene) -> bool:
    return any(not branch.to or (branch.answer.trial and not branch.otherwise) for branch in scene.branches)


def _take_place_of_choices(play: Play, scene: Scene, choice_id: str) -> Scene:
    """Close the choice with this id, or by default all that a ruling can replace. Return the ruling to be played."""
    replaced = [choice for choice in _replaceable(play.public) if choice_id in ("", proposals.lasting_id(choice))]
    if scene.next and not (replaced or play.script.by_key(scene.next)):
        raise Refusal("No scene's choice, find, fight or meeting is open for `next: end` to close. Leave it out.")
    for choice in replaced:
        play.public.choices.remove(choice)
        if not isinstance(choice.subject, SceneChoice):
            play.whisper(f"Your ruling closes the choice about {choice.subject.topic}.")
        elif _can_lead_nowhere(scene) and not scene.ends_job:
            scene = replace(scene, returns_to=choice.subject.scene_id)
    return _keep(play, scene)


def _play(play: Play, scene: Scene, choice_id: str) -> None:
    if scene.next or scene.branches:
        scene = _take_place_of_choices(play, scene, choice_id)
    firing.play_out(play, scene)
    _report_new_reward(play, scene.adventure)
    _require_next_playable(play, scene)
    _drop_finished_rulings(play)


def rule(
    play: Play, form: SceneForm, to: Actor | None = None, answered: Proposal | None = None, choice_id: str = ""
) -> None:
    """Play a ruling. With `to`, its text is a private note for that player, unless its options say otherwise.

    A button names the proposal that it answers, or the choice that it is about. The ruling also answers the proposals
    that hold the open choice, if it closes that choice or if it is a plain `/gm say`.
    """
    values = _parse_options(play, form.option_lines)
    is_private = values.pop("private", to is not None)
    scene = _compile(play, form, values)
    if "reward" in values:
        scene = _with_reward(play, scene, values["reward"])
    if not (scene.text or scene.branches or values or answered):
        raise Refusal("Write something to say.")
    holding = proposals.holding(play.public)
    if is_private:
        _pass_text(play, scene, _author(answered) if answered else to)
        scene = replace(scene, text="")
    elif scene.text:
        meetings.mark_begun(play)
    _play(play, scene, choice_id)
    is_narration = not (to or answered or choice_id)
    has_closed_choice = not proposals.holding(play.public)
    unnamed = [each for each in holding if each != answered] if is_narration or has_closed_choice else []
    if answered and not play.notes:
        _report_silence(play, answered)
    elif not play.notes:
        play.report("The GM moves the story on.")
    elif not is_private:
        _recall_ideas(play, [answered] if answered else unnamed)
    for proposal in unnamed:
        play.whisper(f"That also takes this off your list. {proposals.quote(play.public, proposal)}")
    for proposal in filter(None, [answered, *unnamed]):
        proposals.close(play, proposal)


def _recall_ideas(play: Play, answered: Sequence[Proposal]) -> None:
    """Begin the card with the open proposals that a ruling answers, so that it stands alone."""
    shown = [proposal for proposal in answered if proposal in play.public.proposals][:_MAX_IDEAS_RECALLED]
    play.notes[:0] = [Note(Voice.COLOUR, proposals.recall(play.public, proposal)) for proposal in shown]


def _author(proposal: Proposal) -> Actor:
    return Actor(proposal.player, "a player", is_gm=False)


def _pass_text(play: Play, scene: Scene, to: Actor | None) -> None:
    if to is None:
        raise Refusal("To send a private note, name its reader with `/gm say to:`.")
    if scene.branches:
        raise Refusal(
            "Choices are put to the whole crew, so this cannot be private. Add `private: no` to its effects. "
            f"{_AS_PROSE}"
        )
    if scene.text:
        narration.pass_note(play, scene.text, to)


def _report_silence(play: Play, proposal: Proposal) -> None:
    """Say that a ruling has closed a proposal without a word."""
    if proposal in play.public.proposals:
        play.report(f"The GM has read {play.crew.played_by(proposal.player)}'s idea, and play goes on.")
    else:
        play.whisper("That secret is off your list. Its writer has been told nothing.")


def submit_form(
    play: Play,
    text: str,
    option_lines: str = "",
    to: Actor | None = None,
    answered: Proposal | None = None,
    choice_id: str = "",
) -> None:
    is_choice = partial(syntax.is_plainly_choice, skills=SkillNames.of(play.public, play.tables))
    rule(play, play.split_form(text, option_lines, is_choice), to, answered, choice_id)


def _proposal_button(public: PublicState, proposal: Proposal, *, is_secret: bool) -> GmButton:
    """Return the button to rule on a proposal. Its form expires if the crew moves on to another scene's choice."""
    kind = "secret" if is_secret else "idea"
    key = f"{kind}{proposal.id}.{proposals.lasting_id(public.find_choice(SceneChoice))}"
    move = partial(submit_form, to=_author(proposal) if is_secret else None, answered=proposal)
    topic = f"{proposals.author(public, proposal)}'s {kind}"
    return GmButton(key, "Rule it…", move, form=form_fields(is_private=is_secret), terms=(topic,))


def _choice_button(choice: Choice, *, is_alone: bool) -> GmButton:
    choice_id = proposals.lasting_id(choice)
    move = partial(submit_form, choice_id=choice_id)
    topic = choice.subject.topic if choice.subject.ends_with_trip else "the open choice"
    terms = () if is_alone else (topic,)
    return GmButton(f"rule{choice_id}", "Rule it…", move, form=form_fields(is_private=False), terms=terms)


def gm_buttons(state: State) -> list[GmButton]:
    """Return a button to rule on each of the oldest proposals, and on each open choice that a ruling can replace."""
    public = state.public
    choices = (_replaceable(public) or public.choices[:1])[: _MAX_BUTTONS - 1]
    row = [_proposal_button(public, each, is_secret=False) for each in public.proposals]
    row += [_proposal_button(public, each, is_secret=True) for each in proposals.secret_proposals(state)]
    is_alone = len(row) + len(choices) == 1
    return row[: _MAX_BUTTONS - len(choices)] + [_choice_button(choice, is_alone=is_alone) for choice in choices]
