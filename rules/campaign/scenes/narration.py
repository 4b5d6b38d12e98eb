"""Storytelling that the GM does by hand: passing a private note, or playing a scene without its trigger."""

from rules.campaign import Actor, Play
from rules.campaign.scenes import firing, jobs
from rules.campaign.scenes.definition import NO_ADVENTURE, Scene
from rules.campaign.scenes.state import MAX_JOBS, SceneChoice
from rules.core import NotNow, Refusal, SecretNote, mark_personal


def pass_note(play: Play, text: str, to: Actor) -> None:
    """Store words that only one player and the GMs can read. Everyone else learns only that there is a note."""
    play.report(f"The GM has a note for {mark_personal(to.name_in(play.crew), to.id)}.")
    play.secrets.append(SecretNote(text, to=to.id))


def play_scene(play: Play, name: str) -> None:
    """Fire a scene at once, whatever its trigger and conditions."""
    scene = play.script.require_scene(name)
    if not scene.can_fire:
        raise Refusal(f"{scene.name} has no text yet. `/scene add` with its name opens the form.")
    play.public.require_world()
    if jobs.would_exceed_limit(play, scene):
        raise NotNow(f"{scene.name} has to wait until the crew has fewer than {MAX_JOBS} jobs.")
    _clear_choices_for(play, scene)
    firing.fire_now(play, scene)


def _clear_choices_for(play: Play, scene: Scene) -> None:
    """Close the choices of `scene`'s own story. If `scene` asks a choice, set other stories' choices aside."""
    story = play.secret.story
    graph = play.script.index.graph
    unfinished_ids = {*story.held, *(subject.scene_id for subject in play.public.scene_choices)}
    unfinished = filter(None, map(play.script.scene, unfinished_ids))
    same_story = [other for other in unfinished if other.adventure == scene.adventure]
    if scene.adventure == NO_ADVENTURE:  # Single scenes are one story only if one leads to the other.
        same_story = [other for other in same_story if scene.key in graph.storyline_from(other.key)]
    closed_ids = {other.id for other in same_story}
    story.held = [scene_id for scene_id in story.held if scene_id not in closed_ids]
    for choice in list(play.public.choices):
        if not isinstance(subject := choice.subject, SceneChoice):
            continue
        if subject.scene_id in closed_ids:
            play.public.choices.remove(choice)
            play.report("The GM closes the choice, and moves the story on.")
        elif scene.branches:
            play.public.choices.remove(choice)
            story.held.insert(0, subject.scene_id)
            votes = " Its votes will have to be cast again." if subject.votes else ""
            play.report(f"The open choice is set aside, and will be asked again after this one.{votes}")
