"""Describes an adventure to the GM: how far it has got, and what each of its scenes does."""

from collections.abc import Callable, Iterator, Sequence

from rules.campaign import State
from rules.campaign.adventures.state import Adventure, PlacedLocation, Timing
from rules.campaign.book import Words
from rules.campaign.memory.state import Memory
from rules.campaign.scenes import firing, jobs, scene_text
from rules.campaign.scenes.definition import Scene, lasting_key, name_from_key
from rules.campaign.scenes.graph import SceneGraph
from rules.campaign.worlds.site_scenes import sites_of
from rules.campaign.worlds.state import World
from rules.core import bold, count_of, duration, join_words, match_name, quoted

FindWorld = Callable[[int], World | None]


def _status(state: State, adventure: Adventure, scenes: Sequence[Scene], *, is_over: bool) -> str:
    story = state.secret.story
    if adventure.offer and adventure.home is None:
        return "already played, or passed over" if is_over else f"waiting to be offered {adventure.offer.occasion}"
    if job := state.public.job_of(adventure.id):
        return f"job open: {jobs.status_line(state.public, job)}"
    if outcome := story.ended.get(adventure.id):
        return f"job {outcome}"
    ids = {scene.id for scene in scenes}
    if ids.isdisjoint(story.fired):
        return "not started"
    pending = [*(choice.scene_id for choice in state.public.scene_choices), *story.held, *story.put_off, *story.timers]
    if ids.isdisjoint(pending) and adventure.terms:
        return "the crew has not taken the job"
    return "finished" if ids.isdisjoint(pending) and ids.issubset(story.fired) else "under way"


def headline(state: State, memory: Memory, adventure: Adventure, scenes: Sequence[Scene]) -> str:
    is_over = adventure.timing.is_once and lasting_key(adventure.title) in memory.played
    fired_count = sum(scene.id in state.secret.story.fired for scene in scenes)
    progress = f" · {fired_count} of {count_of(len(scenes), 'scene')} played" if scenes else ""
    return f"{bold(adventure.title)}: {_status(state, adventure, scenes, is_over=is_over)}{progress}"


def _place_line(placed: PlacedLocation, world: World | None) -> str:
    if world is None:
        return f"{placed.name}: its world has been removed."
    if placed.where.site is None:
        return f"{placed.name} is {world.chart.label}."
    name = match_name(placed.where.site, sites_of(world))
    if name is None:
        return f"{placed.name} has been taken off the map."
    secrecy = "" if name in world.chart.places else ", hidden"
    return f"{name} is at {sites_of(world)[name]} on {world.chart.name}{secrecy}."


def _timing_line(timing: Timing) -> str:
    after = join_words(quoted(name_from_key(key)) for key in timing.conditions.after)
    unless = join_words((quoted(name_from_key(key)) for key in timing.conditions.unless), "or")
    delay = f" {duration(timing.delay)}" if timing.delay else ""
    start = f"after {after}" if timing.conditions.after else "after the campaign's start"
    when = f",{delay} {start}" if timing.conditions.after or timing.delay else ""
    never = f", but never after {unless}" if timing.conditions.unless else ""
    return f"It can be {'played once' if timing.is_once else 'offered again and again'}{when}{never}."


def setting_lines(state: State, adventure: Adventure, find_world: FindWorld) -> Iterator[str]:
    if adventure.timing != Timing():
        yield _timing_line(adventure.timing)
    if (terms := adventure.terms) and adventure.home is not None:
        time = "with no deadline" if terms.minutes is None else f"and allows {duration(terms.minutes)}"
        yield f"Its job pays {state.public.settings.money(terms.reward)}, {time}."
    yield from (_place_line(placed, find_world(placed.where.world_id)) for placed in adventure.places)


def _choice_lines(state: State, scene: Scene, word: Words) -> list[str]:
    taken = state.secret.story.taken.get(scene.id, ())
    lines = scene_text.choice_lines(scene, state.public.settings, word)
    keys = (firing.answer_key(branch.answer) for branch in scene.branches)
    return [f"{line} (chosen)" if key in taken else line for line, key in zip(lines, keys, strict=True)]


def _progress(state: State, scene: Scene) -> str:
    story = state.secret.story
    if any(choice.scene_id == scene.id for choice in state.public.scene_choices):
        return " · its choice is open"
    if scene.id in story.fired:
        return " · played"
    if scene.id in story.put_off:
        return " · due, but waiting for another choice or job to end"
    if scene.id in story.timers and scene.trigger.delay:
        return f" · due in {duration(max(0, story.timers[scene.id] + scene.trigger.delay - state.public.clock))}"
    return ""


def scene_lines(
    state: State, adventure: Adventure, scenes: Sequence[Scene], find_world: FindWorld, word: Words = str
) -> Iterator[tuple[str, list[str]]]:
    """Yield each scene's summary, with a line for each of its choices."""
    led_to = SceneGraph(scenes).led_to
    for scene in scenes:
        world = find_world(scene.trigger.world_id or 0)  # No world has id 0.
        opens_offer = bool(adventure.offer) and scene is scenes[0]
        settings = state.public.settings
        line = scene_text.summary(scene, world, settings, is_led_to=scene.key in led_to, opens_offer=opens_offer)
        yield line + _progress(state, scene), _choice_lines(state, scene, word)
