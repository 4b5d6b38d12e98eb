"""Answering a scene's choice: by one player's press, by a vote, by the GM, or by default at the deadline."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.campaign import Button, ChoiceType, GmButton, Play, PublicState, State
from rules.campaign.cargo import manifest, purse
from rules.campaign.choice import with_full_stop
from rules.campaign.scenes import firing, jobs, proposals, skill_checks
from rules.campaign.scenes.definition import Answer, Branch, Facts, Scene
from rules.campaign.scenes.firing import answer_key
from rules.campaign.scenes.state import MAX_JOBS, SceneChoice, Vote
from rules.core import NotNow, Refusal, Tables, bold, join_words, percent, unmarked

TIE_RULE = "the answer that was picked first"
_BY_VOTE = "The crew voted for"


def available_answers(public: PublicState, choice: SceneChoice) -> dict[int, Answer]:
    """Return the answers that the crew can afford and has the goods for, by their index."""
    facts = Facts(set(), set(), partial(manifest.is_carrying, public))  # Which scenes have fired is secret.
    affordable = (
        (index, answer) for index, answer in enumerate(choice.answers) if purse.can_afford(public, answer.cost)
    )
    return {index: answer for index, answer in affordable if answer.conditions.hold(facts)}


def _branch(play: Play, choice: SceneChoice, answer: Answer) -> Branch:
    """Return where an answer leads. An answer that the GM deleted, and undo brought back, leads nowhere."""
    scene = play.script.scene(choice.scene_id)
    branches = scene.branches if scene else ()
    return next((branch for branch in branches if answer_key(branch.answer) == answer_key(answer)), Branch(answer))


def _current_version(play: Play, choice: SceneChoice) -> SceneChoice | None:
    """Return the choice as its scene would ask it now, or None if the scene has gone or has no choices."""
    scene = play.script.scene(choice.scene_id)
    return firing.choice_for(play, scene) if scene and scene.branches else None


def _still_exists(play: Play, choice: SceneChoice, index: int) -> bool:
    """Return whether the scene still has this answer. Undo can bring back an answer that the GM has deleted."""
    current = _current_version(play, choice)
    return current is not None and choice.answers[index] in current.answers


def _play_target(play: Play, scene: Scene) -> None:
    story = play.secret.story
    if not scene.conditions.hold(firing.current_facts(play)):
        return
    if scene.id in story.put_off:
        story.put_off.remove(scene.id)
    if scene.id in story.fired:
        firing.repeat(play, scene)
    elif jobs.would_exceed_limit(play, scene):
        firing.fire(play, scene)  # which puts the scene off
    else:
        firing.fire_now(play, scene)  # ahead of any choice that is held back


def _default_leads_back(play: Play, choice: SceneChoice) -> bool:
    """Return whether a scene's last answer loops back to the scene. Only older releases could store such a loop."""
    graph = play.script.index.graph
    keys = play.script.index.keys_of([choice.scene_id])
    return any(key in graph.reachable(graph.default_successors(key), graph.default_successors) for key in keys)


def _ask_again(play: Play, ruling: Scene) -> None:
    """Bring back whatever a ruling took the place of, after an answer that leads nowhere."""
    if ruling.returns_to:
        play.secret.story.held.insert(0, ruling.returns_to)
    elif ruling.reopens:
        play.public.choices += play.public.set_aside
        play.public.set_aside = []


def drop_set_aside_if_settled(play: Play) -> None:
    """Forget the choices that a ruling has set aside, once no answer can bring them back."""
    if play.public.set_aside:
        unfinished_ids = firing.unfinished_ids(play)
        if not any(ruling.reopens and ruling.id in unfinished_ids for ruling in play.secret.story.rulings):
            play.public.set_aside = []


def _take_answer(play: Play, choice: SceneChoice, index: int, intro: str, chooser: str) -> None:
    """Pay for an answer, roll its check, and play the scene that it leads to. With `intro`, first report it.

    `chooser` begins the logbook's sentence about it, and is followed by the answer.
    """
    answer = choice.answers[index]
    branch = _branch(play, choice, answer)
    taken = play.secret.story.taken.setdefault(choice.scene_id, [])
    if answer_key(answer) not in taken:
        taken.append(answer_key(answer))
    elif _default_leads_back(play, choice):  # Only a last answer can be taken twice.
        branch = Branch(answer)
    play.begin_beat()
    play.has_answered_scene = True
    chosen = with_full_stop(f"{intro} {bold(answer.text)}") if intro else ""
    price = f" It costs {play.settings.money(answer.cost)}." if answer.cost else ""
    if chosen:
        play.report(chosen + price)
    job = play.public.job_of(choice.adventure) if choice.is_for_job else None
    purse.transact(play, -answer.cost, f"“{answer.text}”, during the job {job.terms.title}" if job else answer.text)
    has_failed = answer.trial is not None and not skill_checks.roll(play, answer.trial, branch.otherwise)
    target_key = branch.otherwise if has_failed else branch.to
    asking = play.script.scene(choice.scene_id)
    if scene := play.script.by_key(target_key):
        _play_target(play, scene)
    elif target_key is None and asking:
        _ask_again(play, asking)
    if choice.is_for_job or (scene and jobs.is_for_job(play, scene)):  # The answer may have opened the job.
        jobs.add_to_record(play, choice.adventure, -answer.cost, f"{chooser} “{answer.text}”.")


def _require_room_for_job(play: Play, choice: SceneChoice, index: int) -> None:
    scenes = map(play.script.by_key, _branch(play, choice, choice.answers[index]).leads_to)
    if any(scene and jobs.would_exceed_limit(play, scene) for scene in scenes):
        raise NotNow(
            f"The crew already has {MAX_JOBS} jobs. To take another, finish one or give one up from `/status`."
        )


def _settle(play: Play, choice: SceneChoice, index: int, intro: str, chooser: str) -> None:
    play.public.choices = [other for other in play.public.choices if other.subject != choice]
    _take_answer(play, choice, index, intro, chooser)


def _vote(play: Play, choice: SceneChoice, index: int, player: int) -> None:
    if Vote(player, index) in choice.votes:
        raise Refusal("That is already your vote. Press another answer to change it.")
    voted = replace(choice, votes=(*(vote for vote in choice.votes if vote.player != player), Vote(player, index)))
    if voted.majority_answer(play.present(play.public)) == index:
        play.is_agreed = True
        _settle(play, choice, index, f"{play.name} casts the deciding vote, and the crew chooses:", _BY_VOTE)
    else:
        play.revise(next(other for other in play.public.choices if other.subject == choice), voted)
        verb = "changes their vote to" if player in choice.answered_by else "votes for"
        play.report(with_full_stop(f"{play.name} {verb} {bold(choice.answers[index].text)}"))


def _press_answer(play: Play, choice: SceneChoice, index: int, *, is_gm_button: bool = False) -> None:
    if not _still_exists(play, choice, index):
        return
    _require_room_for_job(play, choice, index)
    player = play.actor.id
    players = play.public.crew.players
    if is_gm_button:
        _settle(
            play,
            choice,
            index,
            f"The GM settles {'the vote' if choice.is_vote else 'it'}, and chooses:",
            "The GM chose",
        )
    elif not (choice.is_vote and players):
        play.decide(choice.answers[index].text)
        _settle(play, choice, index, f"{play.name} chooses:", f"{play.name} chose")
    elif player and player in players:
        _vote(play, choice, index, player)
    else:
        raise Refusal("Only players with a character can vote. As GM, you can settle the vote from `/gm screen`.")


def _buttons(public: PublicState, tables: Tables, choice: SceneChoice) -> Iterator[Button]:
    for index, answer in available_answers(public, choice).items():
        details = [public.settings.money(answer.cost)] if answer.cost else []
        if needs := answer.conditions.carrying:
            details.append(f"with {join_words(needs)}")
        if check := answer.trial:
            details.append(unmarked(skill_checks.whose_skill(public, tables, check)) or skill_checks.label(check))
            details.append(percent(skill_checks.chance(public, tables, check)))
        move = partial(_press_answer, choice=choice, index=index)
        yield Button(answer_key(answer), answer.text, move, closes_choice=False, terms=tuple(details))


def _gm_buttons(state: State, choice: SceneChoice) -> Iterator[GmButton]:
    """Yield buttons that settle a vote or overrule a suggestion. Otherwise a GM can press the players' buttons."""
    is_needed = choice.is_vote or state.public.suggestion
    for index, answer in available_answers(state.public, choice).items() if is_needed else ():
        move = partial(_press_answer, choice=choice, index=index, is_gm_button=True)
        yield GmButton(f"rule{answer_key(answer)}", f"Settle it: {answer.text}", move, closes_choice=False)


def _apply_default(play: Play, choice: SceneChoice) -> None:
    """Take the answer with the most votes, or the last answer if there are no votes."""
    valid = {index for index in available_answers(play.public, choice) if _still_exists(play, choice, index)}
    votes = [vote.answer for vote in choice.votes if vote.answer in valid and vote.player in play.public.crew.players]
    majority = choice.majority_answer(play.present(play.public))  # Absent players cannot outvote this.
    if not votes:  # If nobody has voted, `apply_defaults` has already named the answer.
        intro = "The vote closes with no votes that still count, so the crew goes with" if choice.votes else ""
        _take_answer(play, choice, len(choice.answers) - 1, intro, "Nobody answered, so the crew went with")
        return
    winner = max(votes, key=lambda index: (index == majority, votes.count(index)))
    is_tie = winner != majority and any(votes.count(index) == votes.count(winner) for index in set(votes) - {winner})
    intro = (
        f"The vote closes in a tie, which goes to {TIE_RULE}:" if is_tie else "The vote closes, and the crew chooses:"
    )
    _take_answer(play, choice, winner, intro, _BY_VOTE)


SCENE_CHOICE = ChoiceType(
    SceneChoice, _buttons, _gm_buttons, _apply_default, apply_gm_default=proposals.release_at_deadline
)


def vote_lines(public: PublicState, choice: SceneChoice) -> list[str]:
    voters: dict[int, list[str]] = {}
    for vote in choice.votes:
        if member := public.crew.played_by(vote.player):
            voters.setdefault(vote.answer, []).append(member.name)
    return [f"{bold(choice.answers[index].text)}: {join_words(names)}" for index, names in voters.items()]


def drop_votes_of(public: PublicState, player: int) -> None:
    for index, choice in enumerate(public.choices):
        if isinstance(subject := choice.subject, SceneChoice):
            votes = tuple(vote for vote in subject.votes if vote.player != player)
            public.choices[index] = replace(choice, subject=replace(subject, votes=votes))


def _carry_over_votes(play: Play, old: SceneChoice, new: SceneChoice) -> SceneChoice:
    """Return `new` with the votes from `old` whose answers are still available, and report the votes that are lost."""
    indexes = {answer: index for index, answer in available_answers(play.public, new).items() if new.is_vote}
    lost = tuple(vote for vote in old.votes if old.answers[vote.answer] not in indexes)
    for line in vote_lines(play.public, replace(old, votes=lost)):
        play.report(f"Votes for {line}. That answer is no longer available, so they must vote again.")
    kept = tuple(Vote(vote.player, indexes[old.answers[vote.answer]]) for vote in old.votes if vote not in lost)
    return replace(new, votes=kept)


def refresh_open_choice(play: Play) -> None:
    """Update the open choice and its votes, after any change to its scene, to what has fired, or to the purse."""
    choice = play.public.find_choice(SceneChoice)
    if not (choice and isinstance(old := choice.subject, SceneChoice)):
        return
    new = _current_version(play, old)
    if new and (new.answers, new.is_vote) == (old.answers, old.is_vote):
        play.revise(choice, _carry_over_votes(play, old, old))
        return
    play.public.choices.remove(choice)
    if new is None:
        play.report("The GM has withdrawn the choice.")
        return
    is_edited = old.scene_id in play.script.written
    if is_edited:
        play.report("The GM has changed the choice.")
    elif not play.notes:
        play.report("The answers to the choice have changed.")
    question = new.question if is_edited and new.question else old.question
    play.ask(_carry_over_votes(play, old, replace(new, question=question)))
