"""Answering a scene's choice: by one press, by a vote, by the GM, or at the deadline."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from rules.campaign import Button, ChoiceType, GmButton, Play, Public, State, labelled
from rules.campaign.cargo import manifest, purse
from rules.campaign.scenes import firing, jobs, readiness, trials
from rules.campaign.scenes.state import MOST_JOBS, Answer, Branch, Dilemma, Scene, Vote
from rules.core import NotNow, Refusal, Tables, listing, percent, strong

_STOPS = '.!?…"”'


def _is_offered(public: Public, answer: Answer) -> bool:
    return purse.covers(public, answer.cost) and manifest.is_carrying(public, answer.needs)


def _offered(public: Public, dilemma: Dilemma) -> list[tuple[int, Answer]]:
    return [(number, answer) for number, answer in enumerate(dilemma.answers) if _is_offered(public, answer)]


def _branch(play: Play, dilemma: Dilemma, answer: Answer) -> Branch:
    """Where an answer leads. If undo has brought back one that the GM has since written out, that is nowhere."""
    scene = play.script.scene(dilemma.scene_id)
    branches = scene.branches if scene else ()
    return next((each for each in branches if firing.mark_of(each.answer) == firing.mark_of(answer)), Branch(answer))


def _scene_at(play: Play, key: str | None) -> Scene | None:
    return play.script.scene(play.script.cues.ids.get(key or "", 0))


def _go_to(play: Play, scene: Scene) -> None:
    story = play.secret.story
    if not readiness.conditions_hold(play, play.script.cues.by_id[scene.id], story.fired):
        return
    if scene.id in story.put_off:
        story.put_off.remove(scene.id)
    if scene.id in story.fired:
        firing.retell(play, scene)
    else:
        firing.fire(play, scene)


def _take(play: Play, dilemma: Dilemma, number: int, whose: str) -> None:
    answer = dilemma.answers[number]
    branch = _branch(play, dilemma, answer)
    taken = play.secret.story.taken.setdefault(dilemma.scene_id, [])
    if firing.mark_of(answer) not in taken:
        taken.append(firing.mark_of(answer))
    play.begin_beat()
    price = f" It costs {play.settings.money(answer.cost)}." if answer.cost else ""
    play.report(f"{whose}: {strong(answer.text)}{'' if answer.text[-1] in _STOPS else '.'}{price}")
    purse.enter(play, -answer.cost, answer.text)
    has_failed = answer.trial is not None and not trials.passes(play, answer.trial)
    if answer.trial:
        play.report("It goes wrong." if has_failed else "It works.")
    if scene := _scene_at(play, branch.otherwise if has_failed else branch.to):
        _go_to(play, scene)


def _require_room(play: Play, dilemma: Dilemma, number: int) -> None:
    scenes = (_scene_at(play, key) for key in _branch(play, dilemma, dilemma.answers[number]).leads_to)
    if any(scene and jobs.has_no_room_for(play, scene) for scene in scenes):
        raise NotNow(f"The crew already has {MOST_JOBS} jobs. It has to finish one, or give one up, to take another.")


def _settle(play: Play, dilemma: Dilemma, number: int, whose: str) -> None:
    play.public.choices = [choice for choice in play.public.choices if choice.subject != dilemma]
    _take(play, dilemma, number, whose)


def _vote(play: Play, dilemma: Dilemma, number: int, player: int) -> None:
    if Vote(player, number) in dilemma.votes:
        raise Refusal("That is already your vote. Press another answer to change it.")
    votes = (*(vote for vote in dilemma.votes if vote.player != player), Vote(player, number))
    voted = replace(dilemma, votes=votes)
    if voted.carried_among(play.present(play.public)) == number:
        _settle(play, dilemma, number, "The crew decides")
        return
    play.revise(next(choice for choice in play.public.choices if choice.subject == dilemma), voted)
    play.report(f"{play.name} votes.")


def _answer(play: Play, dilemma: Dilemma, number: int) -> None:
    _require_room(play, dilemma, number)
    player = play.actor.id
    if dilemma.is_vote and player in play.public.crew.players:
        assert player
        _vote(play, dilemma, number, player)
    else:
        _settle(play, dilemma, number, f"{play.name} chooses")


def _buttons(public: Public, tables: Tables, dilemma: Dilemma) -> Iterator[Button]:
    for number, answer in _offered(public, dilemma):
        price = public.settings.money(answer.cost) if answer.cost else ""
        needs = f"with {listing(answer.needs)}" if answer.needs else ""
        odds = (
            f"{trials.name_of(answer.trial)}: {percent(trials.chance(public, tables, answer.trial))}"
            if answer.trial
            else ""
        )
        move = partial(_answer, dilemma=dilemma, number=number)
        yield Button(firing.mark_of(answer), labelled(answer.text, price, needs, odds), move, settles=False)


def _rule(play: Play, dilemma: Dilemma, number: int) -> None:
    _require_room(play, dilemma, number)
    _take(play, dilemma, number, "The GM settles it")


def _rulings(state: State, dilemma: Dilemma) -> Iterator[GmButton]:
    """A vote's answers. Any other choice, a GM answers from its card as anyone would."""
    for number, answer in _offered(state.public, dilemma) if dilemma.is_vote else ():
        yield GmButton(
            f"rule{firing.mark_of(answer)}", f"Settle it: {answer.text}", partial(_rule, dilemma=dilemma, number=number)
        )


def _lapse(play: Play, dilemma: Dilemma) -> None:
    offered = dict(_offered(play.public, dilemma))
    cast = [vote.answer for vote in dilemma.votes if vote.answer in offered and vote.player in play.public.crew.players]
    carried = dilemma.carried_among(play.present(play.public))  # the votes of those who are away may outnumber it
    if dilemma.votes:
        play.report("The vote closes.")
    if cast:
        winner = max(cast, key=lambda answer: (answer == carried, cast.count(answer)))
        _take(play, dilemma, winner, "The crew decides")
    else:
        _take(play, dilemma, len(dilemma.answers) - 1, "The answer is")


DILEMMA = ChoiceType(Dilemma, _buttons, _rulings, _lapse, anyone_answers=True)


def tally(public: Public, dilemma: Dilemma) -> list[str]:
    """Who wants what, with a line for each answer that has a vote."""
    voters: dict[int, list[str]] = {}
    for vote in dilemma.votes:
        if member := public.crew.played_by(vote.player):
            voters.setdefault(vote.answer, []).append(member.name)
    return [f"{strong(dilemma.answers[number].text)}: {listing(names)}" for number, names in voters.items()]


def drop_votes_of(public: Public, player: int) -> None:
    """Take a player's vote out of any open choice."""
    for number, choice in enumerate(public.choices):
        if isinstance(dilemma := choice.subject, Dilemma):
            votes = tuple(vote for vote in dilemma.votes if vote.player != player)
            public.choices[number] = replace(choice, subject=replace(dilemma, votes=votes))


def keep_up(play: Play) -> None:
    """Bring an open choice into line with its scene, which the GM has just changed or removed."""
    choice = play.public.open_choice(Dilemma)
    if choice and isinstance(was := choice.subject, Dilemma) and was.scene_id in play.script.written:
        scene = play.script.written[was.scene_id]
        now = firing.choices_of(play, scene) if scene and scene.branches else None
        if now != replace(was, votes=()):
            play.public.choices.remove(choice)
            play.report(f"The GM has {'changed' if now else 'withdrawn'} the choice.")
            if now:
                play.ask(now)
