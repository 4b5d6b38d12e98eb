"""Adding, changing and removing an adventure. Nothing is kept unless the whole text is sound."""

from dataclasses import dataclass, field, replace

from rules.campaign import Play
from rules.campaign.adventures import checking, job_terms, loose_ends, placing, reading, revising
from rules.campaign.adventures.checking import Written
from rules.campaign.adventures.options import FILTERS
from rules.campaign.adventures.outline import Faulty, Remarks, TextOutline
from rules.campaign.adventures.placing import Placer, StandIns
from rules.campaign.adventures.reading import Manuscript
from rules.campaign.adventures.state import MOST_ADVENTURES, Adventure, Located
from rules.campaign.scenes import dilemmas, firing, jobs, scene_text, writing
from rules.campaign.scenes.composing import Composer
from rules.campaign.scenes.options import Typed
from rules.campaign.scenes.places import Gazetteer
from rules.campaign.scenes.state import MOST_SCENES, JobStep, JobTerms, Scene, key_of
from rules.campaign.script import MoveScript
from rules.core import DAY, NotNow, Refusal, counted, did_you_mean, figure, quoted, strong


@dataclass(slots=True)
class Added:
    """What the GM is to be shown."""

    adventure: Adventure | None = None
    scenes: list[Scene] = field(default_factory=list)
    is_new: bool = True
    opening: str = ""  # a new one's first scene, in a line
    warnings: list[str] = field(default_factory=list)


def titled(script: MoveScript, typed: str) -> Adventure:
    """The adventure of this title, or a refusal."""
    if adventure := script.titled(typed):
        return adventure
    hint = did_you_mean(typed, script.titles())
    raise Refusal(f"No adventure is called {quoted(typed)}.{hint} `/adventure list` shows them.")


def _scenes_of(play: Play, adventure_id: int) -> list[Scene]:
    return [scene for scene in play.script.all() if scene.adventure == adventure_id]


def _values(play: Play, terms: JobTerms, places: Gazetteer, manuscript: Manuscript) -> dict[str, str]:
    """What each placeholder stands for."""
    values = {}
    for passage in (*manuscript.worlds, *manuscript.sites):
        place = places.declared[passage.name]
        values[passage.name] = place.site or place.world_name
    if {"reward", "reward_a_hex"} & manuscript.title.lines.keys():
        values["Reward"] = play.settings.money(terms.reward)
    if terms.minutes is not None:
        values["Days"] = figure(terms.minutes / DAY)
    return values


def _compose(play: Play, adventure: Adventure, manuscript: Manuscript, places: Gazetteer, mistakes: Remarks) -> Written:
    assert adventure.terms
    names = [passage.name for passage in manuscript.scenes]
    composer = Composer(
        play, places, names, adventure.id, adventure.terms, _values(play, adventure.terms, places, manuscript)
    )
    earlier = {scene.key: scene for scene in _scenes_of(play, adventure.id)}
    written = []
    for passage in manuscript.scenes:
        old = earlier.get(key_of(adventure.id, passage.name))
        base = Scene(old.id if old else 0, passage.name, adventure=adventure.id)
        choices = [line.plain for line in passage.choices]
        prose = "\n".join(line.raw for line in passage.prose)
        scene = composer.whole(base, prose, Typed(**passage.values), choices, passage.blaming(mistakes))
        if not (old and old.trigger.day == scene.trigger.day):
            with mistakes.at(passage.line_of(["day"])):
                writing.require_future(play, scene)
        written.append((passage, scene))
    revising.keep_fired_scenes(play, list(earlier.values()), written, mistakes)
    revising.keep_goods(play, adventure, written, manuscript.title.line, mistakes)
    return written


def _place(
    play: Play, adventure: Adventure, manuscript: Manuscript, mistakes: Remarks, warnings: Remarks
) -> tuple[Gazetteer, tuple[Located, ...]]:
    names = [passage.name for passage in (*manuscript.worlds, *manuscript.sites)]
    if adventure.home is None:
        stand_ins = StandIns(Gazetteer(play), names, has_home=False)
        placing.check_only(manuscript, stand_ins, mistakes)
        return stand_ins, ()
    placer = Placer(play, adventure.home, adventure.places, mistakes, warnings)
    placer.place_all(manuscript)
    places = StandIns(placer.places, placer.failed, has_home=True) if placer.failed else placer.places
    return places, tuple(placer.placed)


def _save_scenes(play: Play, adventure_id: int, scenes: list[Scene]) -> list[Scene]:
    """Put these in the place of an adventure's scenes. One that keeps its name keeps its id, and so stays fired."""
    story = play.secret.story
    earlier = {scene.id: scene for scene in _scenes_of(play, adventure_id)}
    others = play.script.count() - len(earlier)
    if others + len(scenes) > MOST_SCENES:
        raise Refusal(
            f"That has {counted(len(scenes), 'scene')}, and the campaign has room for {MOST_SCENES - others} more. "
            "`/adventure remove` makes room."
        )
    saved = []
    for scene in scenes:
        story.scenes_made += not scene.id
        saved.append(replace(scene, id=scene.id or story.scenes_made))
        if earlier.pop(saved[-1].id, None) != saved[-1]:
            play.save_scene(saved[-1].id, saved[-1])
    for scene_id in earlier:
        play.save_scene(scene_id, None)
    return saved


def _begun(play: Play, manuscript: Manuscript, text: str, *, is_offered: bool) -> Adventure:
    """The adventure as it stands before its text is read into it: a new one, or the one of this title."""
    title = manuscript.title
    story = play.secret.story
    old = play.script.titled(title.name)
    if old is None and len(play.script.titles()) >= MOST_ADVENTURES:
        raise Refusal(f"A campaign has at most {MOST_ADVENTURES} adventures. Make room with `/adventure remove`.")
    story.adventures_made += old is None
    adventure = old or Adventure(story.adventures_made, title.name, text, None)
    home = adventure.home
    if home is None and (is_offered or "offer" not in title.lines):
        home = play.world.id
    return replace(adventure, title=title.name, text=text, home=home, offer=title.values.get("offer"))


def add(play: Play, outline: TextOutline, added: Added, *, is_offered: bool = False) -> None:
    """Add an adventure or change the one of its title, or refuse with every mistake in it."""
    play.public.require_world()
    mistakes = Remarks()
    warnings = Remarks()
    manuscript = reading.read(outline, play.settings.currency, mistakes)
    title = manuscript.title
    added.is_new = play.script.titled(title.name) is None
    adventure = _begun(play, manuscript, outline.text, is_offered=is_offered)
    verb = "Added" if added.is_new else "Changed"
    play.whisper(f"{'Offered' if is_offered else verb} the adventure {strong(adventure.title)}.")
    placing.tests_of(title, mistakes)
    for name in () if "offer" in title.lines else FILTERS.keys() & title.lines.keys():
        mistakes.add(title.lines[name], f"`{name}` says where an adventure is offered. Give it an `offer` too.")
    places, placed = _place(play, adventure, manuscript, mistakes, warnings)
    dropped = [was for was in adventure.places if not any(was.where.is_at(each.where) for each in placed)]
    if not mistakes:  # or a place may only have failed to be placed
        revising.keep_destination(play, adventure, dropped, title.line, mistakes)
    adventure = job_terms.with_terms(replace(adventure, places=placed), manuscript, places, mistakes)
    written = _compose(play, adventure, manuscript, places, mistakes)
    opening = {scene.key for _, scene in written[:1] if adventure.offer}
    checking.find_mistakes(manuscript, written, opening, mistakes)
    if mistakes:
        raise Faulty(mistakes.lines)
    for line, words in loose_ends.find(play, manuscript, written, opening, places.world(None).chart):
        warnings.add(line, words)
    scenes = [scene for _, scene in written]
    if not any(scene.effects.job is JobStep.START for scene in scenes):
        adventure = replace(adventure, terms=None)
    added.scenes = _save_scenes(play, adventure.id, [] if adventure.home is None else scenes)
    added.adventure = adventure
    added.warnings = warnings.lines
    if added.is_new and added.scenes:
        first = added.scenes[0]
        added.opening = scene_text.line(first, places.by_id(first.trigger.world_id), play.settings)
    placing.clear_away(play, adventure.id, dropped)
    play.save_adventure(adventure.id, adventure)
    revising.revise_job(play, adventure)


def offer_here(play: Play, outline: TextOutline, adventure_id: int) -> None:
    """Place an adventure that was waiting to be offered round the ship's world, and play its first scene."""
    waiting = next((each for each in play.script.adventures() if each.id == adventure_id), None)
    if waiting is None or waiting.home is not None or waiting.text != outline.text:
        raise Refusal("That adventure has since been offered, changed or removed. `/adventure list` shows them.")
    added = Added()
    add(play, outline, added, is_offered=True)
    if firing.must_wait(play, added.scenes[0]):
        raise NotNow("That has to wait until no choice is open, and the crew has room for a job.")
    for warning in added.warnings:
        play.whisper(warning)
    firing.fire(play, added.scenes[0])


def remove(play: Play, typed: str) -> None:
    """Remove an adventure, with its scenes, its job, its goods and the sites that players have not learned of."""
    adventure = titled(play.script, typed)
    _save_scenes(play, adventure.id, [])
    placing.clear_away(play, adventure.id, adventure.places)
    play.save_adventure(adventure.id, None)
    if job := play.public.job_of(adventure.id):
        play.report(f"The GM has withdrawn the job: {strong(job.terms.title)}.")
    dilemmas.keep_up(play)
    jobs.close(play, adventure.id)
    play.whisper(f"Removed the adventure {strong(adventure.title)}. `/gm undo` brings it back.")
