"""Checks of an adventure as a whole, beyond those of each scene by itself.

An error refuses the text. A warning is for something that is allowed, but that the author probably did not mean.
"""

import re
from collections.abc import Iterator, Sequence

from rules.campaign import Play
from rules.campaign.adventures import filters, timing, world_choice
from rules.campaign.adventures.parsing import (
    FILTERS,
    SENTENCE_LIKE_OPTION,
    ErrorCollector,
    ParsedAdventure,
    ParsedSection,
)
from rules.campaign.adventures.state import Adventure, OfferKind, PlacedLocation
from rules.campaign.cargo import manifest
from rules.campaign.scenes import syntax
from rules.campaign.scenes.compiler import require_no_default_cycle
from rules.campaign.scenes.definition import JobStep, Scene, When, lasting_key, name_from_key
from rules.campaign.scenes.graph import SceneGraph
from rules.campaign.scenes.state import Job
from rules.campaign.worlds.state import Chart
from rules.core import Refusal, match_name, quoted, squash
from rules.systems.starflight.finds import mineral_values
from rules.systems.starflight.grid import distance_km

Warnings = Iterator[tuple[int, str]]  # each with its line number

_LONGEST_HOOK = 200
_PRICED_ITEM = re.compile(r"[-*•+] .*\((costs?|needs?) ", re.IGNORECASE)


def check_offer_options(header: ParsedSection, errors: ErrorCollector) -> None:
    world_choice.parse_filters(header, errors)
    if "offer" not in header.lines:
        for name in FILTERS.keys() & header.lines.keys():
            errors.add(header.lines[name], f"`{name}` says where an adventure is offered. Give it an `offer` too.")
        for name in header.lines.keys() & timing.OPTIONS:
            errors.add(
                header.lines[name],
                f"Under the title, `{name}` says when an adventure is offered. Give it an `offer` too, or move this "
                "line under a scene.",
            )
    if "hook" in header.lines and header.values.get("offer") not in (OfferKind.ORBIT, OfferKind.SURVEY):
        errors.add(
            header.lines["hook"], "`hook` is the line for a signal or a lead. Give it `offer: orbit` or `survey`."
        )
    if header.values.get("offer") is OfferKind.SURVEY:
        for name in header.lines.keys() & {"days", "spare_days"}:
            errors.add(header.lines[name], f"A lead has no deadline, so leave out `{name}`.")
    if "reaction" in header.values:
        with errors.at(header.lines["reaction"]):
            filters.parse_reactions(header.values["reaction"])
            if header.values.get("offer") is not OfferKind.MEETING:
                raise Refusal("`reaction` says which strangers a meeting suits. Give it `offer: meeting` too.")
    if len(header.values.get("hook", "")) > _LONGEST_HOOK:
        errors.add(header.lines["hook"], f"A `hook` is one line, of at most {_LONGEST_HOOK} characters.")


def check_destination_kept(
    job: Job | None, dropped: list[PlacedLocation], header: ParsedSection, errors: ErrorCollector
) -> None:
    """Record an error if an edit drops the place that the open job leads to."""
    for location in dropped:
        if job and job.to and location.where.is_at(job.to):
            errors.add(
                header.line,
                f"The job leads to {job.to}, and this text renames, moves or drops {quoted(location.name)}. Keep its "
                "heading and its world as they were, until the job leads elsewhere.",
            )


class StoryChecker:
    """Checks that an adventure's compiled scenes fit one another, and fit what has been played so far."""

    def __init__(self, play: Play, adventure: Adventure, parsed: ParsedAdventure, scenes: Sequence[Scene]) -> None:
        self.play = play
        self.adventure_id = adventure.id
        self._adventure = adventure
        self._header = parsed.title
        self.sources = list(zip(parsed.scenes, scenes, strict=True))  # each scene, after the section that it came from
        self.graph = SceneGraph(scenes)
        self.opening = {scene.key for scene in scenes[:1] if adventure.offer}  # Picking an offer fires this scene.
        self._job_starts = [(section, scene) for section, scene in self.sources if scene.effects.job is JobStep.START]
        self.goods_held = [lot for hold in manifest.all_holds(play.public) for lot in hold]

    def check(self, errors: ErrorCollector) -> None:
        self._check_edit(errors)
        names = {squash(section.name) for section, _ in self.sources}
        for line in (line for section, _ in self.sources for line in section.prose):
            with errors.at(line.number):
                syntax.require_no_stray_choice(line.plain, names)
        self._check_job(errors)
        # Leave out any scene that has lost a choice to an error, since its last choice may be the wrong one.
        complete = [scene for section, scene in self.sources if len(scene.branches) == len(section.choices)]
        if cycle := SceneGraph(complete).default_cycle():
            section = next(section for section, scene in self.sources if scene.branches and scene in cycle)
            with errors.at(section.choices[-1].number):
                require_no_default_cycle(cycle)

    def _goods_required(self) -> Iterator[tuple[int, str]]:
        """Yield the name of each thing that a scene needs or takes, with its line number."""
        for section, scene in self.sources:
            yield from ((section.line_of("carrying"), name) for name in scene.conditions.carrying)
            yield from ((section.line_of("take"), name) for name in scene.effects.take)
            for index, branch in enumerate(scene.branches):
                yield from ((section.line_of(index), name) for name in branch.answer.conditions.carrying)

    def _check_edit(self, errors: ErrorCollector) -> None:
        """Record an error if an edit seems to rename a scene that has fired, or goods that the crew has been given."""
        removed = (old for old in self.play.script.scenes_of(self.adventure_id) if old.key not in self.graph.scenes)
        gone = [old for old in removed if old.id in self.play.secret.story.fired]
        new = [section for section, scene in self.sources if not scene.id]
        if gone and new:
            errors.add(
                new[0].line,
                f"The scene {quoted(gone[0].name)} has been played and is not in this text, and "
                f"{quoted(new[0].name)} is new. A scene that has been played cannot be renamed. To replace it, remove "
                "it in one change, and add the new scene in another.",
            )
        named = [name for _, name in self._goods_required()]
        named += [lot.name for _, scene in self.sources for lot in scene.effects.give]
        for lot in self.goods_held:
            if lot.given_by == self.adventure_id and not match_name(lot.name, named):
                message = f"The crew has {quoted(lot.name)}, which this text no longer names. Keep that name."
                errors.add(self._header.line, message)

    def _check_job(self, errors: ErrorCollector) -> None:
        if not self._job_starts:
            for section, scene in self.sources:
                if scene.effects.job or scene.trigger.when is When.LATE:
                    errors.add(section.line_of("job", "when"), "No scene opens the job. Give one `job: start`.")
            return
        endings = [scene for _, scene in self.sources if scene.ends_job]
        possible = self.graph.possible_scenes(self.opening | {scene.key for _, scene in self._job_starts})
        has_deadline = bool({"days", "spare_days"} & self._header.lines.keys())
        line = self._job_starts[0][0].line_of("job")
        if not endings:
            errors.add(line, "This job cannot end. Give a scene `job: done`.")
        # Say nothing after other errors, which may be all that keeps the ending from firing.
        elif not (errors or has_deadline or any(scene.key in possible for scene in endings)):
            errors.add(line, f"This job cannot end, since nothing leads to {quoted(endings[0].name)}.")

    def warnings(self, home: Chart) -> Warnings:
        possible = self.graph.possible_scenes(self.opening)
        for section, scene in self.sources:
            if scene.key not in possible:
                yield section.line, f"Nothing leads to {quoted(scene.name)}, so it plays only by `/scene play`."
            yield from _prose_warnings(section)
            yield from _choice_warnings(section, scene, self.graph)
            if scene.effects.job is JobStep.DONE and _is_met_on_landing(scene, home):
                yield section.line, "This ends the job where it begins, at once. Give it an `after` or a `carrying`."
        yield from self._goods_warnings()
        yield from ((self._header.line, warning) for warning in self._memory_warnings())
        for section in () if self._job_starts else (self._header, *(section for section, _ in self.sources)):
            for name in section.lines.keys() & {"reward", "days", "reward_a_hex", "spare_days", "goal"}:
                yield section.lines[name], f"`{name}` does nothing, since no scene has `job: start`."

    def _memory_warnings(self) -> Iterator[str]:
        """Warn if this offer can never come, or lacks a scene that another adventure or a single scene names."""
        title = self._adventure.title
        played = self.play.memory.played
        if self._adventure.timing.is_once and lasting_key(title) in played:
            yield f"{title} has already been played or passed over, so it will not be offered. Give it another title."
        timings = (other.timing for other in self.play.script.adventures())
        named = self.play.script.index.graph.lasting_keys | {key for each in timings for key in each.conditions.keys}
        own = {lasting_key(title), *(lasting_key(title, section.name) for section, _ in self.sources)}
        for key in sorted(named - own - played.keys()):
            if key.startswith(lasting_key(title)):
                yield f"An `after` or `unless` elsewhere names {quoted(name_from_key(key))}, which this text lacks."

    def _goods_warnings(self) -> Warnings:
        lots = [lot for _, scene in self.sources for lot in scene.goods_given] + self.goods_held
        obtainable = set(map(squash, (*(lot.name for lot in lots), *mineral_values(self.play.tables))))
        others = (scene for scene in self.play.script.all() if scene.adventure != self.adventure_id)
        given_elsewhere = {squash(lot.name) for scene in others for lot in scene.effects.give}
        for line, name in self._goods_required():
            if squash(name) in obtainable and squash(name) in given_elsewhere:
                yield line, f"Another adventure gives {quoted(name)} too, and the crew could use that one here."
            elif squash(name) not in obtainable | given_elsewhere:
                yield line, f"No scene gives {quoted(name)}, so the crew has to get it some other way."


def _prose_warnings(section: ParsedSection) -> Warnings:
    for line in section.prose[:1]:
        if syntax.has_option_shape(line.plain):
            yield line.number, f"{quoted(line.plain)} is not an option, so it will be read out."
        elif SENTENCE_LIKE_OPTION.fullmatch(line.plain):
            yield line.number, f"{quoted(line.plain)} will be read out. To make it an option, leave out its full stop."
    for line in section.prose:
        if _PRICED_ITEM.match(line.raw):
            yield (
                line.number,
                "This list will be read out. To offer it as choices, put it last in the scene, "
                "and end at least one item with `->` and a scene's name.",
            )
            return


def _choice_warnings(section: ParsedSection, scene: Scene, graph: SceneGraph) -> Warnings:
    for index, branch in enumerate(scene.branches):
        line = section.line_of(index)
        for target in (graph.scenes[key] for key in branch.leads_to):
            name = quoted(target.name)
            # A target that leads back to this scene within two steps is part of a conversation, so it belongs here.
            leads_back = any(scene.key in (key, *graph.scenes[key].leads_to) for key in target.leads_to)
            if target.trigger.at not in (None, scene.trigger.at) and not leads_back:
                yield line, f"This plays {name} wherever the party is. To travel first, lead to a scene with `to`."
            if branch is scene.branches[-1] and (target.conditions.carrying or target.conditions.unless):
                yield (
                    line,
                    f"The last choice is always offered, but does nothing unless the conditions of {name} are met.",
                )
            if scene.trigger.when is When.LATE and target.effects.job is JobStep.DONE:
                yield line, f"The job has failed before {name} is played, so it pays no reward. Give it `pay`."


def _is_met_on_landing(scene: Scene, home: Chart) -> bool:
    """Return whether a scene would fire as soon as the ship lands as usual on the adventure's starting world."""
    trigger = scene.trigger
    if trigger.at is None or trigger.world_id != home.id or scene.conditions.wait_for_something:
        return False
    return distance_km(trigger.at, home.usual_landing, home.survey.gravity) <= trigger.within_km
