"""Starts an offer that the crew has picked, and closes it again if undo goes back to a run that no longer exists.

An offer can be played many times. Each time is a *run*, for which the offer is placed and compiled afresh.
"""

from dataclasses import replace
from functools import partial

from rules.campaign import Play, State
from rules.campaign.adventures import closed_sites, lifecycle, placing
from rules.campaign.adventures.compiler import CompiledAdventure, HandOut
from rules.campaign.adventures.parsing import ErrorCollector, ParsedAdventure
from rules.campaign.adventures.state import Adventure, OfferKind
from rules.campaign.cargo import manifest
from rules.campaign.offers import fitness, library, sources
from rules.campaign.offers.sources import Candidate
from rules.campaign.offers.state import Budget, OverBudget, PreparedOffer
from rules.campaign.scenes import firing, jobs
from rules.campaign.scenes.definition import Branch, Scene, lasting_key
from rules.campaign.scenes.script import MoveScript
from rules.core import Refusal, bold

_WORK_TO_COPY = 250  # more than screening allows, since a changed map may make the sites harder to place
_OFFERED_AFRESH = "started again"


def reset_progress(play: Play, adventure: Adventure) -> None:
    """Erase the record of an adventure's last run. The scenes keep their ids, so that undo can still find them."""
    story = play.secret.story
    own_ids = {scene.id for scene in play.script.scenes_of(adventure.id)}
    story.fired = [scene_id for scene_id in story.fired if scene_id not in own_ids]
    story.taken = {scene_id: keys for scene_id, keys in story.taken.items() if scene_id not in own_ids}
    story.put_off = [scene_id for scene_id in story.put_off if scene_id not in own_ids]
    story.ended.pop(adventure.id, None)


def compile_afresh(
    play: Play, candidate: Candidate, parsed: ParsedAdventure, prepared: PreparedOffer | None
) -> CompiledAdventure | None:
    """Compile a new run at the ship's world, or return None on failure. Keep any places and terms in `prepared`."""
    try:
        old = lifecycle.new_or_edited(play, candidate.title, candidate.text, is_stock=candidate.is_stock)
        reset_progress(play, old)
        placing.remove_sites(play, old.id, old.places)
        kind = parsed.title.values["offer"]
        new = Adventure(old.id, old.title, old.text, play.world.id, kind, runs=old.runs + 1, is_stock=old.is_stock)
        if prepared:
            new = replace(new, places=prepared.worlds, terms=prepared.terms, timed_for=prepared.timed_for)
        filters = [partial(fitness.can_send_crew_to, play)]
        positions = prepared.positions if prepared else {}
        compiled = CompiledAdventure(play, new, parsed, ErrorCollector(), HandOut(filters, positions))
        lifecycle.require_room(play, compiled)
    except Refusal:
        return None
    # A library adventure gets a warning when it would share a site or a name with the GM's own, so skip it.
    return None if candidate.is_stock and compiled.warnings else compiled


def worlds_still_exist(play: Play, prepared: PreparedOffer) -> bool:
    """Return whether the worlds chosen for an offer are all still known to players."""
    worlds = (play.world_or_none(place.where.world_id) for place in prepared.worlds)
    return all(world and not world.dossier.hidden for world in worlds)


def _is_bought(play: Play, branch: Branch) -> bool:
    """Return whether an answer has a price, and leads to a scene that has fired or to goods that the crew has."""
    scene = play.script.by_key(branch.to)
    if scene is None or not branch.answer.cost:
        return False
    held = {lot.name for hold in manifest.all_holds(play.public) for lot in hold if lot.given_by == scene.adventure}
    goods = {lot.name for lot in scene.effects.give}
    return scene.id in play.secret.story.fired or bool(goods and goods <= held and not scene.effects.job)


def _reopen_choices(play: Play, adventure_id: int) -> None:
    """Make an offer's answers available again, except for checks that were tried and things that were paid for."""
    taken = play.secret.story.taken
    for scene in play.script.scenes_of(adventure_id):
        used_up = []
        for branch in scene.branches:
            key = firing.answer_key(branch.answer)
            is_once_only = branch.answer.trial or branch.answer.cost
            if (is_once_only and key in taken.get(scene.id, ())) or _is_bought(play, branch):
                used_up.append(key)
        if used_up:
            taken[scene.id] = used_up
        else:
            taken.pop(scene.id, None)


def _is_needed(play: Play, adventure: Adventure) -> bool:
    picked = filter(None, (play.script.scene(offer.first_scene or 0) for offer in play.secret.castings.posted))
    goods = (lot for hold in manifest.all_holds(play.public) for lot in hold)
    return (
        sources.is_in_play(play, adventure)
        or closed_sites.has_aftermath(play, adventure.id)
        or adventure.id in {*(scene.adventure for scene in picked), *(lot.given_by for lot in goods)}
    )


def _clear_away_old_copies(play: Play, opening: Adventure) -> None:
    """Remove the library's adventures that undo can no longer reach, or every move would be slowed by them all."""
    last_entry = play.memory.last_entry
    reach = play.undo_reach()
    copies = (each for each in play.script.adventures() if each.is_stock and each.id != opening.id)
    old = [each for each in copies if last_entry.get(lasting_key(each.title), 0) < reach]
    for adventure in [each for each in old if not _is_needed(play, each)]:
        reset_progress(play, adventure)
        lifecycle.erase(play, adventure)
        if adventure.timing.is_once:
            sources.leave_queue(play, adventure.title)


def _copy_in(play: Play, prepared: PreparedOffer) -> Scene | None:
    """Copy an offer into the campaign and return its first scene, or return None if the offer no longer fits."""
    kind = prepared.kind
    candidate = next((offer for offer in sources.available(play, kind) if offer.title == prepared.title), None)
    parsed = sources.parse(play, candidate) if candidate else None
    if candidate is None or parsed is None:
        return None
    scratch = play.scratch_copy()
    scratch.budget = Budget(_WORK_TO_COPY)
    try:
        compiled = compile_afresh(scratch, candidate, parsed, prepared)
    except OverBudget:
        return None
    if compiled is None:
        return None
    # Compiling changes only the story, the worlds and the GM's notes.
    play.secret.story = scratch.secret.story
    play.secrets += scratch.secrets
    for world in filter(None, scratch.changed_worlds.values()):
        play.save(world)
    play.has_opened_offer = True
    play.whisper(f"{bold(candidate.title)} is now among your adventures. `/adventure list` shows what it holds.")
    # A picked offer waits an extra pass through the library, so offers that were only posted come up sooner.
    sources.mark_offered(play, candidate.title, len(library.texts(kind)))
    _clear_away_old_copies(play, compiled.adventure)
    return lifecycle.save(play, compiled)[0]


def start(play: Play, prepared: PreparedOffer) -> Scene | None:
    """Play and return an offer's first scene, or return None if the offer no longer fits."""
    if not worlds_still_exist(play, prepared):
        return None
    already_copied = play.script.scene(prepared.first_scene) if prepared.first_scene else None
    first = already_copied or _copy_in(play, prepared)
    if first is None:
        return None
    if prepared.kind is not OfferKind.RUIN:  # A ruin is part of its hour's card.
        play.title(prepared.title)
    _reopen_choices(play, first.adventure)
    if already_copied:
        firing.repeat(play, already_copied)
    else:
        firing.fire(play, first)
    return first


def _is_under_way(state: State, adventure_id: int) -> bool:
    public = state.public
    return bool(public.job_of(adventure_id)) or any(choice.adventure == adventure_id for choice in public.scene_choices)


def require_same_runs(played: State, earlier: MoveScript, current: MoveScript) -> None:
    """Refuse an undo to the state `played`, if an adventure that was under way then has since begun a new run."""
    scenes = earlier.index.by_id
    first_scenes = (prepared.first_scene for prepared in played.secret.castings.posted)
    picked = {scenes[scene_id].adventure for scene_id in first_scenes if scene_id in scenes}
    runs = {adventure.id: adventure.runs for adventure in current.adventures()}
    for adventure in earlier.adventures():
        is_live = adventure.id in picked or _is_under_way(played, adventure.id)
        if is_live and runs.get(adventure.id, adventure.runs) != adventure.runs:
            raise Refusal(
                f"I cannot undo straight to there: {adventure.title} was under way then, and has since started again. "
                "`/gm undo` can still take you back, one move at a time."
            )


def _why_lost(play: Play, old: Adventure, new: Adventure | None) -> str:
    """Return why a run that undo has restored cannot go on, such as "removed", or an empty string if it can."""
    if new is None:
        return "removed"
    if new.runs != old.runs:
        return "" if old.id in play.secret.story.ended else _OFFERED_AFRESH
    job = play.public.job_of(old.id)
    is_moved = job and job.to and any(job.to.is_at(place.where) for place in old.places_not_in(new.places))
    return "changed" if is_moved else ""


def drop_lost_runs(play: Play, earlier: MoveScript) -> None:
    """Close each run that undo has restored, if its adventure has since been removed, restarted or moved."""
    adventures = {adventure.id: adventure for adventure in play.script.adventures()}
    posted = play.secret.castings.posted
    for old in earlier.adventures():
        if reason := _why_lost(play, old, adventures.get(old.id)):
            is_under_way = _is_under_way(play.state, old.id)
            if is_under_way:
                play.report(f"{bold(old.title)} cannot be resumed.")
                play.whisper(f"The undo cannot reopen {bold(old.title)}, because it has since been {reason}.")
            if is_under_way or old.id not in adventures:  # A removed adventure's goods go too.
                jobs.remove_adventure(play, old.id)
            if reason == _OFFERED_AFRESH:
                reset_progress(play, old)
            # Picking the offer from a board will now start a new run, or report that the job is taken.
            posted[:] = [replace(offer, first_scene=None) if offer.title == old.title else offer for offer in posted]
