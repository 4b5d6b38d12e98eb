"""Corrects an open job's destination when the GM edits scenes or the map, and warns if a job cannot be finished.

`job.to` is the job's current destination, and `effects.to` is the destination that a scene gives it.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache

from rules.campaign import Play, State
from rules.campaign.cargo import manifest
from rules.campaign.encounters.state import Find
from rules.campaign.going.state import Destination
from rules.campaign.scenes import effects, firing, jobs
from rules.campaign.scenes.definition import Facts, JobStep, Scene, Trigger, When
from rules.campaign.scenes.state import Job
from rules.campaign.ship.state import InJump
from rules.campaign.worlds.site_scenes import sites_of
from rules.campaign.worlds.state import World
from rules.core import bold, match_name, shorten, squash
from rules.systems.starflight.grid import distance_km

_LONGEST_REASON = 300


def _destination_scene(play: Play, job: Job) -> Scene | None:
    """Return the scene that last gave an open job its destination."""
    for scene in reversed(jobs.fired_scenes(play, job.adventure)):
        if scene.effects.to:
            return scene
        if scene.effects.job is JobStep.START:
            break
    return None


def _is_at(trigger: Trigger, destination: Destination, world: World) -> bool:
    """Return whether a crew that reaches `destination` would meet a trigger. `world` is the destination's world."""
    if trigger.world_id != destination.world_id:
        return False
    site = world.chart.places.get(destination.site or "")
    return not (site and trigger.at) or distance_km(site, trigger.at, world.chart.survey.gravity) <= trigger.within_km


def _known_destination(play: Play, world_id: int | None, site: str | None) -> Destination | None:
    """Return a world or a site as a destination. Return None if the players do not know the place."""
    world = play.world_or_none(world_id or 0)  # No world has id 0.
    if world is None or world.dossier.hidden:
        return None
    name = match_name(site or "", world.known.places)
    return None if site is not None and name is None else Destination(world.chart.id, world.chart.name, name)


def _redirect(play: Play, job: Job, destination: Destination) -> None:
    if job is play.public.leading_job:
        play.public.destination = None
    play.report(f"The job {bold(job.terms.title)} now leads to {bold(destination)}.")
    jobs.set_destination(play, job.adventure, destination)


def _follow_moved_ending(play: Play, job: Job) -> None:
    """Redirect a job whose final scene the GM has just moved. Warn the GM instead if the new place is hidden."""
    to = job.to
    world = play.world_or_none(to.world_id) if to else None
    unfired = [scene for scene in play.script.scenes_of(job.adventure) if scene.id not in play.secret.story.fired]
    if not (to and world) or any(scene.effects.to for scene in unfired):
        return
    before_edit = play.script.stored.all
    endings = [scene for scene in unfired if scene.effects.job is JobStep.DONE and scene.trigger.world_id]
    moved = [scene for scene in endings if _is_at(before_edit.get(scene.id, scene).trigger, to, world)]
    if not moved or any(_is_at(scene.trigger, to, world) for scene in endings):
        return
    if new_destination := _known_destination(play, moved[0].trigger.world_id, moved[0].trigger.site):
        _redirect(play, job, new_destination)
    else:
        play.whisper(
            f"The job {bold(job.terms.title)} still leads to {to}, but the scene {bold(moved[0].name)} has "
            "moved to a place that players do not know. Give a scene a `to` that leads there."
        )


def _new_destination(play: Play, job: Job) -> Destination | None:
    """Return where a job should now lead, if the GM has edited the `to` that sent the crew or restored its place."""
    scene = _destination_scene(play, job)
    if not (scene and (to := scene.effects.to)):
        return None
    old_to = play.script.stored.all.get(scene.id, scene).effects.to
    if not (old_to and old_to.is_at(to)):
        return effects.reveal(play, to)
    return None if job.to else _known_destination(play, to.world_id, to.site)


def update_job_destinations(play: Play) -> None:
    """Give each open job the destination that its scenes now call for, if this move has edited a scene or a world."""
    for job in list(play.public.jobs) if play.script.written or play.changed_worlds else ():
        if play.before.public.job_of(job.adventure) is None:
            continue
        if destination := _new_destination(play, job):
            _redirect(play, job, destination)
        else:
            _follow_moved_ending(play, job)


def _goods_given(scene: Scene) -> set[str]:
    return {squash(lot.name) for lot in scene.goods_given}


def _can_finish(scenes: list[Scene]) -> bool:
    return any(scene.effects.job is JobStep.DONE for scene in scenes)


class _JobCheck:
    """Searches for a path from the present state to a scene that finishes a job, supposing good dice and money."""

    def __init__(self, play: Play, job: Job) -> None:
        self.play = play
        self.job = job
        self.graph = play.script.index.graph
        self.scenes = play.script.scenes_of(job.adventure)
        self.fired = firing.fired_keys(play)
        self.unfired = [scene for scene in self.scenes if scene.key not in self.fired]
        self.find_world = cache(play.world_or_none)
        places = (place for scene in self.unfired for place in (scene.effects.to, *scene.effects.reveal))
        self.worlds_to_be_revealed = {place.world_id for place in places if place}
        self.needing_goods = defaultdict(list)  # scene keys, by the squashed name of the goods
        for scene in self.scenes:
            for conditions in (scene.conditions, *(branch.answer.conditions for branch in scene.branches)):
                for name in conditions.carrying:
                    self.needing_goods[squash(name)].append(scene.key)

    def problem(self) -> str:
        """Return why the job cannot be finished, in words that follow its title. Empty means no problem."""
        obstacles = {scene.key: f"{scene.name} {why}" for scene in self.unfired if (why := self._obstacle(scene))}
        possible = self._possible_scenes(obstacles)
        if _can_finish(possible):
            misleading = self._destination_problem(possible)
            on_a_world = {scene.key for scene in self.unfired if scene.trigger.world_id}
            blocked = on_a_world | obstacles.keys()  # A wrong destination matters only if the job needs a place.
            return misleading if misleading and not _can_finish(self._possible_scenes(blocked)) else ""
        if _can_finish(self._possible_scenes(blocked=())):
            return f"cannot be finished: the scene {next(iter(obstacles.values()))}"
        return "cannot be finished: none of the scenes that finish it can still be reached"

    def _has_no_jump_left(self) -> bool:
        here = self.play.world.id
        has_arrived = self.job.to and self.job.to.world_id == here and not isinstance(self.play.ship.berth, InJump)
        worlds_ahead = self.worlds_to_be_revealed | {scene.trigger.world_id for scene in self.unfired}
        return bool(has_arrived) and worlds_ahead <= {here, None}

    def _obstacle(self, scene: Scene) -> str:
        """Return what keeps the crew from meeting a scene's trigger, or an empty string."""
        trigger = scene.trigger
        if trigger.when is When.JUMP and self._has_no_jump_left():
            return "waits for a jump, and the ship has already arrived"
        if trigger.world_id is None:
            return ""
        world = self.find_world(trigger.world_id)
        if world is None:
            return "is on a world that has been removed"
        if world.dossier.hidden and trigger.world_id not in self.worlds_to_be_revealed:
            return f"is on {world.chart.name}, which is hidden"
        if trigger.site and not match_name(trigger.site, sites_of(world)):
            return f"is at {trigger.site}, which is no longer on {world.chart.name}"
        return ""

    def _missing_goods(self) -> set[str]:
        """Return the goods that the adventure gives and the crew lacks. Assume that other goods can be obtained."""
        public = self.play.public
        lots = [lot for hold in manifest.all_holds(public) for lot in hold]
        lots += [choice.subject.lot for choice in public.choices if isinstance(choice.subject, Find)]
        return {name for scene in self.scenes for name in _goods_given(scene)} - {squash(lot.name) for lot in lots}

    def _open_links(self, scene: Scene, facts: Facts) -> Iterator[str]:
        """Yield the scenes that a scene can still lead to."""
        taken = self.play.secret.story.taken.get(scene.id, ())
        if scene.next:
            yield scene.next
        for branch in scene.branches:
            remains = branch is scene.branches[-1] or firing.answer_key(branch.answer) not in taken
            if remains and branch.answer.conditions.hold(facts):
                yield from branch.leads_to

    def _fires_by_itself(self, scene: Scene, blocked: Collection[str]) -> bool:
        if scene.id in self.play.secret.story.put_off or self.graph.fires_when_ready(scene):
            return True
        return bool(scene.trigger) and scene.trigger.when is not When.LATE and scene.key not in blocked

    def _possible_scenes(self, blocked: Collection[str]) -> list[Scene]:
        """Return the scenes that can still fire while the job is open, if the triggers of `blocked` are never met."""
        asking_ids = firing.unfinished_ids(self.play)
        played = self.play.script.index.keys_of(asking_ids)
        triggered = {scene.key for scene in self.unfired if self._fires_by_itself(scene, blocked)}
        missing = self._missing_goods()
        reached = self.fired | self.graph.lasting_keys  # Another adventure may yet be played.
        facts = Facts(self.fired, reached, lambda names: missing.isdisjoint(map(squash, names)))
        rulings = (ruling for ruling in self.play.secret.story.rulings if ruling.id in asking_ids)
        triggered.update(link for ruling in rulings for link in self._open_links(ruling, facts))
        unvisited = [scene.key for scene in self.scenes]
        while unvisited:
            key = unvisited.pop()
            scene = self.graph.scenes[key]
            if key in triggered and scene.conditions.hold(facts):
                played.add(key)
            if key not in played or scene.ends_job:
                continue
            if key not in reached:
                reached.add(key)
                unvisited += self.graph.waiting_for(key)
                for name in missing & _goods_given(scene):
                    missing.remove(name)
                    unvisited += self.needing_goods[name]
            opened = {link for link in self._open_links(scene, facts) if link in self.graph.scenes} - triggered
            triggered |= opened
            unvisited += opened
        return [scene for scene in self.unfired if scene.key in played]

    def _destination_problem(self, possible: list[Scene]) -> str:
        """Return why the job's destination leads the crew to none of the `possible` scenes, or an empty string."""
        to = self.job.to
        if any(scene.effects.to for scene in possible):
            return ""
        if to is None:
            sending_scene = _destination_scene(self.play, self.job)
            return f"led to {sending_scene.effects.to}, which players can no longer find" if sending_scene else ""
        world = self.find_world(to.world_id)
        if world and any(_is_at(scene.trigger, to, world) for scene in possible):
            return ""
        return f"sends the crew to {to}, but no scene there can finish it or send them on"


def _warning(job: Job, problem: str) -> str:
    return f"The job {bold(job.terms.title)} {problem}."


def check_open_jobs(play: Play) -> None:
    """Record each open job that cannot be finished, and warn the GM of each new problem."""
    story = play.secret.story
    earlier_problems = story.stranded
    story.stranded = {}
    for job in play.public.jobs:
        if problem := shorten(_JobCheck(play, job).problem(), _LONGEST_REASON):
            story.stranded[job.adventure] = problem
            if problem != earlier_problems.get(job.adventure):
                play.whisper(f"{_warning(job, problem)} Fix that, or end the job from `/status`.")


def agenda(state: State) -> Iterator[str]:
    stranded = state.secret.story.stranded
    return (_warning(job, stranded[job.adventure]) for job in state.public.jobs if job.adventure in stranded)
