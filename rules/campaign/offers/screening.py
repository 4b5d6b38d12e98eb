"""Finds which offers fit the ship's world and crew, by compiling each on a scratch copy, within a budget of work."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice

from rules.campaign import Play, memos
from rules.campaign.adventures import filters, world_choice
from rules.campaign.adventures.compiler import CompiledAdventure
from rules.campaign.adventures.parsing import ErrorCollector, ParsedAdventure
from rules.campaign.adventures.state import OfferKind
from rules.campaign.offers import fitness, preparing, sources
from rules.campaign.offers.sources import Candidate
from rules.campaign.offers.state import Budget, OverBudget, PreparedOffer
from rules.campaign.scenes.definition import JobStep, Scene
from rules.campaign.scenes.graph import SceneGraph
from rules.campaign.worlds.state import Chart, Site, World
from rules.systems.starflight.grid import Point

# Work is in units of `Budget`.
_WORK_FOR_GM_OFFERS = 150
_WORK_FOR_LIBRARY = 70
_LINES_PER_UNIT = 25
_CHARACTERS_PER_UNIT = 3000
_WORK_PER_WORLD = 14  # to choose a world, or to find a route to one
_WORK_PER_TRY = 10


@dataclass(frozen=True, slots=True)
class FittingOffer:
    """An adventure that suits this world and this crew."""

    prepared: PreparedOffer
    hook: str  # the line that announces a signal or a lead
    is_local: bool  # whether the job stays on this world
    first_stop: World | None  # the other world that the job leads to, if a board may name that world
    first_site: Site | None  # the site that it first sends the crew to, if that is on this world
    is_risky: bool  # the crew could probably not finish it, which rules out any offer but a lead
    is_sequel: bool


def _mentions(scene: Scene, world: Chart) -> bool:
    """Return whether a scene sends the crew to a world, or names that world."""
    to = scene.effects.to
    return bool((to and to.world_id == world.id) or re.search(rf"(?<!\w){re.escape(world.name)}(?!\w)", scene.text))


def _first_announced(scenes: Sequence[Scene], worlds: Sequence[Chart]) -> Chart | None:
    """Return the first of `worlds` that the crew is sure to hear of in taking the job. A board names only that one."""
    graph = SceneGraph(scenes)
    first = scenes[0].key
    certain_from = partial(graph.reachable, successors=graph.certain_successors)
    possible = graph.reachable([first], lambda key: graph.scenes[key].leads_to + graph.certain_successors(key))
    # For each scene that can start the job: the scenes that are sure to have been played with it.
    hirings = [certain_from([first, key]) for key in possible if graph.scenes[key].effects.job is JobStep.START]
    for world in worlds:
        mentioning = {scene.key for scene in scenes if _mentions(scene, world)}
        if all(played & mentioning for played in hirings or [certain_from([first])]):
            return world
    return None


def parse_if_allowed_here(play: Play, candidate: Candidate) -> ParsedAdventure | None:
    """Return a candidate's parsed text, unless its filters rule out the ship's world or the strangers who are met."""
    parsed = sources.parse(play, candidate)
    if not (parsed and all(test(play.world) for test in world_choice.parse_filters(parsed.title, ErrorCollector()))):
        return None
    reactions = parsed.title.values.get("reaction")
    strangers = play.secret.strangers
    return None if reactions and strangers and strangers.reaction not in filters.parse_reactions(reactions) else parsed


def _first_site(play: Play, compiled: CompiledAdventure) -> Site | None:
    home = play.find_world(None)
    to = next((scene.effects.to for scene in compiled.scenes if scene.effects.to), None)
    return home.site(to.site) if to and to.world_id == home.chart.id else None


def _site_positions(compiled: CompiledAdventure) -> dict[str, Point]:
    positions = {}
    for place in compiled.adventure.places:
        world = compiled.places.by_id(place.where.world_id)
        if world and (site := world.site(place.where.site)):
            positions[place.name] = site.at
    return positions


def try_offer(play: Play, candidate: Candidate, budget: Budget | None = None) -> FittingOffer | None:
    """Try a candidate on a scratch copy, and return None if it does not fit here. Can raise `OverBudget`."""
    parsed = parse_if_allowed_here(play, candidate)
    if parsed is None:
        return None
    scratch = play.scratch_copy()
    scratch.budget = budget or Budget()
    compiled = preparing.compile_afresh(scratch, candidate, parsed, prepared=None)
    if compiled is None:
        return None
    stops = compiled.itinerary()
    adventure = compiled.adventure
    assert adventure.offer
    is_risky = not fitness.can_finish(scratch, compiled, stops)
    if is_risky and adventure.offer is not OfferKind.SURVEY:  # Every world has leads, however hard it is to land on.
        return None
    charted = play.stars().by_id  # A hidden world was named by the GM, and will be found by that name again.
    worlds = tuple(place for place in adventure.places if place.where.site is None and place.where.world_id in charted)
    prepared = PreparedOffer(
        adventure.title,
        play.world.id,
        worlds,
        adventure.terms,
        adventure.timed_for,
        kind=adventure.offer,
        positions=_site_positions(compiled),
    )
    announced = _first_announced(compiled.scenes, [stop for stop in stops if stop.id != play.world.id])
    first_stop = compiled.places.by_id(announced.id) if announced else None
    hook = parsed.title.values.get("hook", "")
    is_sequel = sources.is_new_sequel(candidate, play.memory)
    first_site = _first_site(scratch, compiled)
    return FittingOffer(prepared, hook, len(stops) == 1, first_stop, first_site, is_risky, is_sequel)


class Screening:
    """Tries the candidates for one board, survey, signal, ruin or meeting.

    The GM's candidates and the library's have separate budgets, so slow texts from the GM cannot leave a board empty.
    The GM's first candidate may use the GM's whole budget. If a budget runs out, the candidates that did not fit go to
    the back of the queue, so that every candidate is eventually tried first.
    """

    def __init__(self, play: Play, candidates: Sequence[Candidate]) -> None:
        self._play = play
        self._gm_budget = Budget(_WORK_FOR_GM_OFFERS)
        self._library_budget = Budget(_WORK_FOR_LIBRARY)
        self._tried: dict[Candidate, FittingOffer | None] = {}
        self._unfit: list[Candidate] = []
        self._has_run_out = False
        self._gm_first = next((candidate for candidate in candidates if not candidate.is_stock), None)
        if self._gm_first:
            self._tried[self._gm_first] = self._try(self._gm_first)

    def _try_gm_offer(self, candidate: Candidate) -> FittingOffer | None:
        """Try one of the GM's candidates. The text can be of any size, so charge for parsing and compiling too."""
        budget = self._gm_budget
        text_work = candidate.text.count("\n") / _LINES_PER_UNIT + len(candidate.text) / _CHARACTERS_PER_UNIT
        budget.spend(text_work)
        parsed = parse_if_allowed_here(self._play, candidate)
        if parsed is None:
            return None
        stops = {passage.values["to"] for passage in parsed.scenes if "to" in passage.values}
        flights = len(stops - {site.name for site in parsed.sites})
        budget.spend(_WORK_PER_TRY + text_work + _WORK_PER_WORLD * (len(parsed.worlds) + flights))
        return try_offer(self._play, candidate, budget)

    def _warn_gm(self, candidate: Candidate) -> None:
        memo = (
            f"The adventure {candidate.title} was not offered, because fitting it to the map took too long. "
            "Shorten it, or give it fewer or nearer sites and worlds."
        )
        if memo not in self._play.secret.memos:
            memos.add(self._play, memo)

    def _try(self, candidate: Candidate) -> FittingOffer | None:
        fit = None
        try:
            if candidate.is_stock:
                fit = try_offer(self._play, candidate, self._library_budget)
            else:
                fit = self._try_gm_offer(candidate)
        except OverBudget:
            self._has_run_out = True
            if candidate is self._gm_first:
                self._warn_gm(candidate)
            elif not candidate.is_stock:  # This candidate had only part of the budget, so it keeps its turn.
                return None
        if fit is None:
            self._unfit.append(candidate)
        return fit

    def fits(self, candidates: Iterable[Candidate]) -> Iterator[FittingOffer]:
        """Yield the candidates that fit, trying them lazily."""
        for candidate in candidates:
            if candidate not in self._tried:
                self._tried[candidate] = self._try(candidate)
            if fit := self._tried[candidate]:
                yield fit

    def finish(self) -> None:
        """Send the candidates that did not fit to the back of the queue, if the budget ran out."""
        for candidate in self._unfit if self._has_run_out else ():
            sources.mark_offered(self._play, candidate.title)


def draw(play: Play, candidates: Sequence[Candidate], count: int) -> list[FittingOffer]:
    """Return the first so many candidates that fit."""
    screening = Screening(play, candidates)
    drawn = list(islice(screening.fits(candidates), count))
    screening.finish()
    return drawn
