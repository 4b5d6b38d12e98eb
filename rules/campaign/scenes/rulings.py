"""Rulings. A ruling is a scene that the GM writes on the spot and that is played at once. This is a house rule.

Narration by `/gm say` is a ruling too, with only prose.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from rules.campaign import Actor, Choice, FormField, GmButton, Play, PublicState, State
from rules.campaign.crew.skill_names import SkillNames
from rules.campaign.encounters import meetings
from rules.campaign.encounters.state import Meeting
from rules.campaign.scenes import firing, narration, proposals, ruling_compiler, scene_choices, syntax
from rules.campaign.scenes.definition import Scene, SceneForm
from rules.campaign.scenes.state import Proposal, SceneChoice
from rules.core import PROSE_LENGTH, Note, Refusal, Voice, bold, join_words

_MAX_BUTTONS = 5
_MAX_IDEAS_RECALLED = 2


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


def _can_lead_nowhere(scene: Scene) -> bool:
    return any(not branch.to or (branch.answer.trial and not branch.otherwise) for branch in scene.branches)


def _choices_replaced(play: Play, scene: Scene, answered: Proposal | None, choice_id: str) -> list[Choice]:
    """Return the choices that a ruling closes: the one with this id, or its proposal's, or else all that it can."""
    choices = proposals.replaceable_choices(play.public)
    if answered:  # Two scenes cannot ask at once, so a scene's choice is replaced even by a ruling on an older idea.
        replaced = [each for each in choices if each.id == answered.choice_id or isinstance(each.subject, SceneChoice)]
    else:
        replaced = [each for each in choices if choice_id in ("", proposals.lasting_id(each))]
    if scene.next and not (replaced or play.script.by_key(scene.next)):
        if not answered:
            raise Refusal(
                "`next: end` closes a scene's choice, a find, a fight or a meeting, but none is open. Leave it out."
            )
        play.whisper("`next: end` has closed nothing, because that idea is not about one particular open choice.")
    return replaced


def _take_place_of(play: Play, scene: Scene, replaced: Sequence[Choice]) -> Scene:
    """Close some choices, and return the ruling with a record of any that its answers can bring back."""
    can_return = _can_lead_nowhere(scene) and not scene.ends_job
    for choice in replaced:
        play.public.choices.remove(choice)
        subject = choice.subject
        if isinstance(subject, SceneChoice) and subject.votes:
            play.narrate("The GM's ruling sets aside the votes that were cast.")
        if can_return and isinstance(subject, SceneChoice):
            scene = replace(scene, returns_to=subject.scene_id)
        elif can_return:
            play.public.set_aside.append(choice)
            scene = replace(scene, reopens=True)
    return scene


def _report_closed(play: Play, scene: Scene, replaced: Sequence[Choice]) -> None:
    """Say which finds, fights and meetings a ruling has closed, since its prose may be private or about another."""
    subjects = (choice.subject for choice in replaced if choice.subject.ends_with_trip)
    topics = ["the meeting" if isinstance(subject, Meeting) else subject.topic for subject in subjects]
    if topics and scene.branches:
        play.whisper(f"Your choices take the place of {join_words(topics)}.")
    elif topics:
        play.narrate(f"That settles the matter of {join_words(topics)}.")


def _warn_of_hidden_answers(play: Play, scene: Scene) -> None:
    for choice in (choice for choice in play.public.scene_choices if choice.scene_id == scene.id):
        offered = scene_choices.available_answers(play.public, choice).values()
        for branch in (branch for branch in scene.branches if branch.answer not in offered):
            play.whisper(
                f"The crew is not offered {bold(branch.answer.text)}. Either it lacks the money or the goods, or the "
                "scene that this answer leads to cannot be played now."
            )


def _play(play: Play, scene: Scene) -> None:
    firing.play_out(play, scene)
    _report_new_reward(play, scene.adventure)
    _require_next_playable(play, scene)
    _warn_of_hidden_answers(play, scene)
    _drop_finished_rulings(play)


def _also_answered(
    public: PublicState, scene: Scene, replaced: Sequence[Choice], holding: list[Proposal], *, is_narration: bool
) -> list[Proposal]:
    """Return the open proposals that a ruling answers without naming them. `holding` held a choice before it."""
    is_still_open = proposals.holding(public) or scene.returns_to or scene.reopens
    if is_still_open:
        return holding if is_narration else []
    closed_ids = {choice.id for choice in replaced if choice.subject.ends_with_trip}
    return [*(each for each in public.proposals if each.choice_id in closed_ids), *holding]


def rule(
    play: Play, form: SceneForm, to: Actor | None = None, answered: Proposal | None = None, choice_id: str = ""
) -> None:
    """Play a ruling. With `to`, its text is a private note for that player, unless its options say otherwise.

    A button names the proposal that it answers, or the choice that it is about. The ruling also answers the open
    proposals about any choice that it closes for good. A plain `/gm say` answers those that hold the open choice.
    """
    values = ruling_compiler.parse_options(play, form.option_lines)
    is_private = values.pop("private", to is not None)
    scene = ruling_compiler.compile_ruling(play, form, values)
    if not (scene.text or scene.branches or values or answered):
        raise Refusal("Write something to say.")
    holding = proposals.holding(play.public)
    if is_private:
        _pass_text(play, scene, _author(answered) if answered else to)
        scene = replace(scene, text="")
    elif scene.text:
        meetings.mark_begun(play)
    replaced: list[Choice] = []
    if scene.next or scene.branches:
        replaced = _choices_replaced(play, scene, answered, choice_id)
        scene = _keep(play, _take_place_of(play, scene, replaced))
    _play(play, scene)
    _report_closed(play, scene, replaced)
    is_narration = not (to or answered or choice_id)
    also_answered = _also_answered(play.public, scene, replaced, holding, is_narration=is_narration)
    unnamed = [each for each in also_answered if each != answered]
    if answered and not play.notes:
        _report_silence(play, answered)
    elif not play.notes:
        play.report("The GM moves the story on.")
    elif not is_private:
        _recall_ideas(play, [answered] if answered else unnamed)
    for proposal in unnamed:
        play.whisper(f"Your ruling also takes this idea off your list. {proposals.quote(play.public, proposal)}")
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
            f"{ruling_compiler.LIST_AS_PROSE}"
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
    choices = (proposals.replaceable_choices(public) or public.choices[:1])[: _MAX_BUTTONS - 1]
    row = [_proposal_button(public, each, is_secret=False) for each in public.proposals]
    row += [_proposal_button(public, each, is_secret=True) for each in proposals.secret_proposals(state)]
    is_alone = len(row) + len(choices) == 1
    return row[: _MAX_BUTTONS - len(choices)] + [_choice_button(choice, is_alone=is_alone) for choice in choices]
