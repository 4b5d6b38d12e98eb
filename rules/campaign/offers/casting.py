"""Fitting an adventure to the ship's world, first on trial and then for good."""

from dataclasses import dataclass, replace
from functools import partial

from rules.campaign import Play, State
from rules.campaign.adventures import adding, job_terms, placing, working_out
from rules.campaign.adventures.reading import Manuscript
from rules.campaign.adventures.remarks import Remarks
from rules.campaign.adventures.state import Adventure, Offer
from rules.campaign.adventures.working_out import Worked
from rules.campaign.offers import fitness, library, sources
from rules.campaign.offers.sources import Candidate
from rules.campaign.offers.state import Casting
from rules.campaign.scenes import firing
from rules.campaign.scenes.state import Scene
from rules.campaign.script import MoveScript
from rules.campaign.worlds.state import World
from rules.core import Refusal, strong

OPENED = "an offer was opened"


@dataclass(frozen=True, slots=True)
class Fit:
    """An adventure that suits this world and this crew."""

    casting: Casting
    hook: str
    first_call: World | None  # unless it stays on this world


def _forget(play: Play, adventure_id: int) -> None:
    """Make it as if an adventure had never been played. Its scenes keep their ids, so that undo can still find them."""
    story = play.secret.story
    own = {scene.id for scene in working_out.scenes_of(play, adventure_id)}
    story.fired = [scene_id for scene_id in story.fired if scene_id not in own]
    story.taken = {scene_id: marks for scene_id, marks in story.taken.items() if scene_id not in own}
    story.ended.pop(adventure_id, None)


def _cleared(play: Play, candidate: Candidate, manuscript: Manuscript, earlier: Casting | None) -> Adventure:
    """An adventure ready for a new run at the ship's world, on the worlds and terms of any earlier casting."""
    adventure = adding.begun(play, candidate.title, candidate.text, is_stock=candidate.is_stock)
    _forget(play, adventure.id)
    placing.clear_away(play, adventure.id, adventure.places)
    offer = manuscript.title.values["offer"]
    adventure = replace(
        adventure, home=play.world.id, offer=offer, places=(), terms=None, timed_for="", runs=adventure.runs + 1
    )
    if earlier:
        adventure = replace(adventure, places=earlier.worlds, terms=earlier.terms, timed_for=earlier.timed_for)
    return adventure


def _afresh(play: Play, candidate: Candidate, manuscript: Manuscript, earlier: Casting | None) -> Worked | None:
    """Work an adventure out round the ship's world, if it can be."""
    try:
        adventure = _cleared(play, candidate, manuscript, earlier)
        worked = working_out.work_out(play, adventure, manuscript, Remarks(), [partial(fitness.suits, play)])
        adding.require_room(play, worked)
    except Refusal:
        return None
    if candidate.is_stock and worked.warnings:  # it would share a site or a name with something of the GM's
        return None
    return worked


def try_out(play: Play, candidate: Candidate) -> Fit | None:
    """How an adventure would be cast here, if it fits. Nothing is kept."""
    manuscript = sources.manuscript_of(play, candidate)
    if manuscript is None or not all(test(play.world) for test in placing.tests_of(manuscript.title, Remarks())):
        return None
    scratch = play.on_scratch()
    worked = _afresh(scratch, candidate, manuscript, None)
    if worked is None:
        return None
    calls = job_terms.ports_of_call(manuscript, worked.places)
    if not fitness.can_finish(scratch, worked, calls):
        return None
    adventure = worked.adventure
    known = play.stars().by_id  # any other is one that the GM has named, and will be found by that name again
    worlds = tuple(each for each in adventure.places if each.where.site is None and each.where.world_id in known)
    casting = Casting(adventure.title, play.world.id, worlds, adventure.terms, adventure.timed_for)
    first_call = worked.places.by_id(calls[1].id) if len(calls) > 1 else None
    return Fit(casting, manuscript.title.values.get("hook", ""), first_call)


def still_stands(play: Play, casting: Casting) -> bool:
    """Whether the worlds that it was cast on are all still on the charts."""
    worlds = (play.world_now(each.where.world_id) for each in casting.worlds)
    return all(world and not world.dossier.hidden for world in worlds)


def _hear_again(play: Play, first: Scene) -> None:
    """Tell the opening of one that the crew has walked away from. Only a check cannot be tried again."""
    taken = play.secret.story.taken
    for scene in working_out.scenes_of(play, first.adventure):
        checks = {firing.mark_of(branch.answer) for branch in scene.branches if branch.answer.trial}
        if scene.id in taken:
            taken[scene.id] = [mark for mark in taken[scene.id] if mark in checks]
    firing.retell(play, first)


def _copy_in(play: Play, offer: Offer, casting: Casting) -> Scene | None:
    """Copy an offer into the campaign and return its first scene, unless it no longer fits."""
    candidate = next((each for each in sources.available(play, offer) if each.title == casting.title), None)
    manuscript = sources.manuscript_of(play, candidate) if candidate else None
    if candidate is None or manuscript is None:
        return None
    scratch = play.on_scratch()
    worked = _afresh(scratch, candidate, manuscript, casting)
    if worked is None:
        return None
    # Working it out changes only the story, the worlds and the GM's notes.
    play.secret.story = scratch.secret.story
    play.secrets += scratch.secrets
    for world in filter(None, scratch.edited.values()):
        play.save(world)
    play.flags.add(OPENED)
    play.whisper(f"{strong(candidate.title)} is now among your adventures. `/adventure list` shows what it holds.")
    # One that has been heard sits out a round, while others that were only posted come up again.
    sources.send_to_the_back(play, candidate.title, len(library.texts(offer)))
    return adding.keep(play, worked)[0]


def open_up(play: Play, offer: Offer, casting: Casting) -> Scene | None:
    """Play an offer's first scene and return that, unless the offer no longer fits."""
    if not still_stands(play, casting):
        return None
    heard = play.script.scene(casting.first_scene) if casting.first_scene else None
    first = heard or _copy_in(play, offer, casting)
    if first is None:
        return None
    play.title(casting.title)
    if heard:
        _hear_again(play, heard)
    else:
        firing.fire(play, first)
    return first


def require_same_runs(played: State, then: MoveScript, now: MoveScript) -> None:
    """Refuse to take play back into an adventure that has since been cast afresh, whose old scenes are gone."""
    cues = then.cues.by_id
    heard = [cues[each.first_scene] for each in played.secret.castings.posted if each.first_scene in cues]
    live = {job.adventure for job in played.public.jobs}
    live |= {cue.adventure for cue in heard} | {dilemma.adventure for dilemma in played.public.dilemmas}
    runs = {each.id: each.runs for each in now.adventures()} if live else {}
    for adventure in then.adventures() if live else ():
        if adventure.id in live and runs.get(adventure.id, adventure.runs) != adventure.runs:
            raise Refusal(
                f"{adventure.title} was under way then, and has since been offered afresh. `/gm undo` can go back "
                "there a move at a time."
            )
