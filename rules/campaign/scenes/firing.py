"""Decides whether a scene is ready to fire, and fires it: posts its text, applies its effects and asks its choice."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial

from rules.campaign import ChoiceType, Emphasis, GmButton, Play, short_hash
from rules.campaign.cargo import manifest
from rules.campaign.memory import recording
from rules.campaign.scenes import effects, jobs, scene_text
from rules.campaign.scenes.definition import END, Answer, Branch, Facts, Scene, Then, scene_key
from rules.campaign.scenes.state import MAX_JOBS, SceneChoice, SceneWait
from rules.core import Voice, bold, fold_name


def fired_keys(play: Play) -> set[str]:
    """Return the keys of the scenes that have fired, with those of other adventures that any condition names."""
    index = play.script.index
    fired = index.keys_of(play.secret.story.fired)
    return fired | (play.memory.played.keys() & index.graph.lasting_keys) if index.graph.lasting_keys else fired


def current_facts(play: Play) -> Facts:
    fired = fired_keys(play)
    return Facts(fired, fired, partial(manifest.is_carrying, play.public))


def _is_disarmed(play: Play, scene: Scene) -> bool:
    """Return whether a scene can no longer fire: its adventure's job has ended, and it is no sequel to that end."""
    return scene.adventure in play.secret.story.ended and scene.key not in play.script.index.graph.consequences


def is_ready(play: Play, scene: Scene, facts: Facts) -> bool:
    """Return whether a scene would fire if its trigger were met. A scene that ends a job needs the job to be open."""
    if not scene.conditions.hold(facts) or scene.key in facts.fired or scene.id in play.secret.story.put_off:
        return False
    return not _is_disarmed(play, scene) and not (scene.ends_job and play.public.job_of(scene.adventure) is None)


def ready_scenes(play: Play, scenes: Iterable[Scene]) -> Iterator[Scene]:
    """Yield the scenes that are ready. Test lazily, since firing one scene can change whether the next is ready."""
    fired_count = None
    for scene in scenes:
        if fired_count != len(play.secret.story.fired):
            fired_count = len(play.secret.story.fired)
            facts = current_facts(play)
        if is_ready(play, scene, facts):
            yield scene


def _delay_start(play: Play, scene: Scene, clock: int) -> int:
    """Return `clock`, unless another adventure that the scene waits for has ended later in this move."""
    return max([clock, *(play.new_memory.played.get(key, 0) for key in scene.conditions.after)])


def update_timers(play: Play, clock: int) -> None:
    """Start the delay of each scene whose `after` is met, as from `clock`, and drop the timers that are over."""
    story = play.secret.story
    if delayed := play.script.index.delayed:
        fired = fired_keys(play)
        facts = Facts(fired, fired)  # A delay runs whatever the party carries.
        running = (scene for scene in delayed if scene.conditions.hold(facts) and scene.key not in fired)
        story.timers = {
            scene.id: story.timers.get(scene.id, _delay_start(play, scene, clock))
            for scene in running
            if not _is_disarmed(play, scene)
        }


def answer_key(answer: Answer) -> str:
    """Return the short key that stands for an answer in its button, and in the record of answers taken."""
    return short_hash(fold_name(answer.text))


def _is_open(play: Play, scene: Scene, branch: Branch) -> bool:
    """Return whether an answer can be offered: its scene can be played, and a price would still buy something."""
    target = play.script.by_key(branch.to)
    if target is None:
        ends_ruling = branch.to == scene_key(scene.adventure, END) and scene in play.secret.story.rulings
        return ends_ruling or not (branch.to and branch.answer.cost)
    if branch.answer.cost and target.id in play.secret.story.fired and (target.goods_given or not target.leads_to):
        return False
    return target.conditions.hold(current_facts(play))


def choice_for(play: Play, scene: Scene) -> SceneChoice:
    """Return the choice that a scene asks now. Leave out closed and taken answers, but always keep the last answer."""
    taken = play.secret.story.taken.get(scene.id, ())
    *others, last = scene.branches
    untaken = [branch for branch in others if answer_key(branch.answer) not in taken]
    answers = [branch.answer for branch in untaken if _is_open(play, scene, branch)]
    return SceneChoice(
        scene.id,
        scene.adventure,
        (*answers, last.answer),
        scene.vote,
        question=_prose(play, scene),
        is_for_job=jobs.is_for_job(play, scene),
    )


def _ask(play: Play, scene: Scene) -> None:
    """Open a scene's choice. If the scene has no text, its question is whatever prose led up to it."""
    choice = choice_for(play, scene)
    told = [note.text for note in play.notes if note.voice is Voice.STORY]
    if told and not choice.question:
        choice = replace(choice, question=jobs.without_heading(told[-1]))
    play.ask(choice)


def must_wait(play: Play, scene: Scene) -> bool:
    """Return whether a scene would ask a choice while another choice is open or held back, or open a job too many."""
    is_busy = play.public.scene_choices or play.secret.story.held
    return bool(scene.branches and is_busy) or jobs.would_exceed_limit(play, scene)


def fire(play: Play, scene: Scene) -> None:
    """Fire a scene, or put it off if it has to wait."""
    if must_wait(play, scene):
        play.secret.story.put_off.append(scene.id)
        if jobs.would_exceed_limit(play, scene):
            play.whisper(f"Your scene {bold(scene.name)} waits until the crew has fewer than {MAX_JOBS} jobs.")
    else:
        fire_now(play, scene)


def fire_now(play: Play, scene: Scene) -> None:
    """Fire a scene, whether or not another choice is open."""
    story = play.secret.story
    update_timers(play, play.before.public.clock)  # Delays that were already due to start count from before the move.
    recording.record_scene(play, scene)
    if scene.id not in story.fired:
        story.fired.append(scene.id)
    update_timers(play, play.public.clock)  # Delays that wait for this scene count from now.
    play.whisper(f"Your scene {bold(scene.name)} has been played.")
    play_out(play, scene)


def play_out(play: Play, scene: Scene) -> None:
    """Post a scene's text, apply its effects, and ask its choice or queue its `next`."""
    _post_text(play, scene)
    effects.apply(play, scene)
    if scene.then is Then.WAIT:
        play.secret.story.held.append(scene.id)
        if not play.public.find_choice(SceneWait):
            play.ask(SceneWait())
    else:
        _ask_or_continue(play, scene)


def _prose(play: Play, scene: Scene) -> str:
    return scene_text.fill_here(scene.text, play.world.name) if play.public.world else scene.text


def _post_text(play: Play, scene: Scene) -> None:
    """Post a scene's text, under its job's heading unless the card is already under that heading."""
    if not scene.text:
        return
    text = _prose(play, scene)
    if (job := play.public.job_of(scene.adventure)) and jobs.is_for_job(play, scene):
        heading = jobs.heading(play.public, job)
        headings = [note.text.partition("\n")[0] for note in play.notes if jobs.is_headed(note.text)]
        text = text if headings[-1:] == [heading] else f"{heading}\n{text}"
    play.tell(text)


def _ask_or_continue(play: Play, scene: Scene) -> None:
    if scene.branches:
        _ask(play, scene)
    elif already_fired := _queue_next(play, scene):
        repeat(play, already_fired)


def _queue_next(play: Play, scene: Scene) -> Scene | None:
    """Queue a scene's `next`, to fire after deadlines are checked. Return a `next` that has fired, for repeating."""
    story = play.secret.story
    next_scene = play.script.by_key(scene.next)
    if next_scene is None or next_scene.id in story.put_off:
        return None
    if next_scene.id not in story.fired:
        story.put_off.append(next_scene.id)
        return None
    return None if next_scene.branches and play.public.scene_choices else next_scene


def repeat(play: Play, scene: Scene) -> None:
    """Post a scene that has already fired, with its choice or its `next`, but without its effects."""
    posted_ids: set[int] = set()
    while scene.id not in posted_ids:
        posted_ids.add(scene.id)
        _post_text(play, scene)
        if scene.branches:
            _ask(play, scene)
        scene = _queue_next(play, scene) or scene  # Staying on the same scene ends the loop.


def is_scene_waiting(play: Play) -> bool:
    """Return whether any scene is waiting for an answer, or for the GM."""
    return bool(play.public.scene_choices or play.public.find_choice(SceneWait))


def unfinished_ids(play: Play) -> set[int]:
    """Return the ids of the scenes whose choices are open or held back, or can be asked again after a ruling's."""
    ids = {*play.secret.story.held, *(choice.scene_id for choice in play.public.scene_choices)}
    for ruling in reversed(play.secret.story.rulings):  # A ruling can return only to an older one.
        if ruling.id in ids and ruling.returns_to:
            ids.add(ruling.returns_to)
    return ids


def release_held(play: Play) -> None:
    """Continue the held scenes, once no scene awaits an answer or the GM. Repost the text of any that has choices."""
    held = play.secret.story.held
    while held and not is_scene_waiting(play):
        if scene := play.script.scene(held.pop(0)):
            if scene.branches:
                _post_text(play, scene)
            _ask_or_continue(play, scene)


def has_any_fired(play: Play) -> bool:
    """Return whether any scene has fired in this move."""
    return len(play.secret.story.fired) > len(play.before.secret.story.fired)


def _end_wait(play: Play) -> None:
    scenes = filter(None, map(play.script.scene, play.secret.story.held))
    has_more = any(scene.branches or scene.next for scene in scenes)
    play.report("The story goes on." if has_more else "The scene is over, and the party is free to go on.")


SCENE_WAIT = ChoiceType(
    SceneWait, gm_buttons=lambda state, _: [GmButton("over", "Let them go on", _end_wait, Emphasis.HIGHLIGHT)]
)
