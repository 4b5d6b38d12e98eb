"""Compiles a parsed adventure into its places, its job's terms and its scenes. A refusal lists all the mistakes.

The *home* is the world where the adventure is added or offered. A scene's `to` option sends the crew to a place.
"""

import math
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from rules.campaign import Play, short_hash
from rules.campaign.adventures import checks, placing, timing, world_choice
from rules.campaign.adventures.filters import WorldFilter
from rules.campaign.adventures.parsing import MAX_DAYS, AdventureOptions, ErrorCollector, ParsedAdventure, ParsedSection
from rules.campaign.adventures.placing import LenientPlaceFinder, Placer
from rules.campaign.adventures.state import Adventure, OfferKind
from rules.campaign.going import routing
from rules.campaign.scenes.compiler import SceneCompiler, require_future_day
from rules.campaign.scenes.definition import JobStep, JobTerms, Scene, scene_key
from rules.campaign.scenes.references import OtherAdventures
from rules.campaign.scenes.scene_text import THEM
from rules.campaign.scenes.syntax import SceneOptions
from rules.campaign.worlds.state import Chart
from rules.core import DAY, Refusal, number_text
from rules.systems.starflight.grid import Point

_MAX_REWARD = 10**9
_MAX_STOPS = 12


class HandOut(NamedTuple):
    """What the bot adds when it hands out an offer by itself."""

    filters: Sequence[WorldFilter]  # tests that every chosen world must pass, besides the text's own
    positions: Mapping[str, Point]  # by name: where the sites that are placed by `km` were when it was posted


class CompiledAdventure:
    """A valid adventure. The constructor compiles it and puts its sites on the map, but stores nothing else.

    The constructor adds its own mistakes to the parser's in `errors`, and refuses if there are any at all.
    """

    def __init__(
        self,
        play: Play,
        adventure: Adventure,
        parsed: ParsedAdventure,
        errors: ErrorCollector,
        hand_out: HandOut | None = None,
    ) -> None:
        self._play = play
        self._parsed = parsed
        self._errors = errors
        checks.check_offer_options(parsed.title, errors)
        self._others = OtherAdventures(play, is_checked=hand_out is None)
        self._others.add_own(adventure.title, [section.name for section in parsed.scenes])
        extra_filters, positions = hand_out or HandOut((), {})
        placer = Placer(play, adventure, errors, extra_filters, positions, self._others)
        self.places = placer.places  # a `PlaceFinder`, which looks up names
        if adventure.home is None:  # An offer has no home until it is handed out, so only check its places.
            names = [section.name for section in (*parsed.worlds, *parsed.sites)]
            self.places = LenientPlaceFinder(self.places, names, has_home=False)
            placing.check_without_placing(parsed, self.places, errors)
            world_choice.warn_of_unknown_origins(parsed, self._others, placer.warnings)
        else:
            placer.place_all(parsed)
            if placer.failed:
                self.places = LenientPlaceFinder(self.places, placer.failed, has_home=True)
        self.warnings = placer.warnings
        self.dropped = adventure.places_not_in(placer.placed)  # the old places that this edit removes or moves
        if not errors:  # After an error, a place may seem dropped only because it could not be placed.
            checks.check_destination_kept(play.public.job_of(adventure.id), self.dropped, parsed.title, errors)
        terms, inputs_hash = self._job_terms(adventure)
        adventure = replace(adventure, timing=timing.read(parsed.title, self._others, errors, self.warnings))
        self.scenes = self._compile_scenes(adventure, terms)
        self.checker = checks.StoryChecker(play, adventure, parsed, self.scenes)
        self.checker.check(errors)
        if errors:
            raise errors.refusal()
        has_job = any(scene.effects.job is JobStep.START for scene in self.scenes)
        locations = tuple(placer.placed)
        self.adventure = replace(adventure, places=locations, terms=terms if has_job else None, timed_for=inputs_hash)

    def itinerary(self) -> list[Chart]:
        """Return the worlds that the job visits: the home, and then each scene's `to`, in the order written."""
        stops = [self.places.world(None).chart]
        for name in (section.values["to"] for section in self._parsed.scenes if "to" in section.values):
            with suppress(Refusal):  # An unknown place is reported when its scene is compiled.
                world = self.places.by_id(self.places.destination(name).world_id)
                if world and world.chart.id != stops[-1].id:
                    stops.append(world.chart)
        return stops[:_MAX_STOPS]

    def _travel_minutes(self, stops: list[Chart]) -> int:
        try:
            routes = [routing.routes_if_repaired(self._play, *leg) for leg in pairwise(stops)]
        except Refusal as refusal:
            raise Refusal(
                f"`spare_days` needs a route to every world that the job visits. {refusal} "
                "Pick a nearer world, or give `days`."
            ) from None
        return sum(leg.quickest.minutes for leg in routes if leg)

    def _job_terms(self, adventure: Adventure) -> tuple[JobTerms, str]:
        """Return the job's terms, and a hash of the time limit's inputs, which is stored as `timed_for`."""
        header = self._parsed.title
        options = AdventureOptions(**header.values)
        stops = self.itinerary()
        minutes = None
        if header.lines.keys() & {"days", "spare_days"}:  # `lines` has the line number of each option given.
            minutes = round((options.days or 1) * DAY)  # If `days` is invalid, one day lets the rest be checked.
        inputs_hash = ""
        if options.spare_days is not None:  # The limit is the quickest journey plus this many days.
            inputs_hash = short_hash(str((options.spare_days, adventure.home, [chart.id for chart in stops])))
            with self._errors.at(header.lines["spare_days"]):
                if "days" in header.lines:
                    raise Refusal("Give either `days` or `spare_days`.")
                if adventure.terms and adventure.timed_for == inputs_hash:
                    minutes = adventure.terms.minutes  # A change to the ship alone does not change the limit.
                else:
                    days = math.ceil(self._travel_minutes(stops) / DAY) + options.spare_days
                    minutes = round((min(days, MAX_DAYS) or 1) * DAY)
        declared = (self.places.by_id(place.world_id) for place in self.places.declared.values())
        hexes = max(stops[0].hexes_to(chart) or 0 for chart in (*stops, *(world.chart for world in declared if world)))
        reward = min((options.reward or 0) + (options.reward_a_hex or 0) * hexes, _MAX_REWARD)
        return JobTerms(header.name, reward, minutes), inputs_hash

    def _placeholders(self, terms: JobTerms) -> dict[str, str]:
        values = {}
        for section in (*self._parsed.worlds, *self._parsed.sites):
            place = self.places.declared[section.name]
            values[section.name] = place.site or place.world_name
        if {"reward", "reward_a_hex"} & self._parsed.title.lines.keys():
            values["Reward"] = self._play.settings.money(terms.reward)
        if terms.minutes is not None:
            values["Days"] = number_text(terms.minutes / DAY)
        if self._parsed.title.values.get("offer") is OfferKind.MEETING:
            strangers = self._play.secret.strangers
            values[THEM] = strangers.appearance if strangers else "strangers"
        return values

    def _collect_errors(self, section: ParsedSection, *about: str | int) -> AbstractContextManager[None]:
        return self._errors.at(section.line_of(*about))

    def _warn(self, section: ParsedSection, about: str | int, warning: str) -> None:
        self.warnings.add(section.line_of(about), warning)

    def _compile_scenes(self, adventure: Adventure, terms: JobTerms) -> list[Scene]:
        """Compile each scene. Reuse the id of a stored scene with the same name, and give a new scene the id 0."""
        names = [section.name for section in self._parsed.scenes]
        # An offer has many runs, so its own title can refer to an earlier one. Any other adventure has only this run.
        own_title = "" if adventure.offer else adventure.title
        compiler = SceneCompiler(
            self._play, self.places, names, adventure.id, terms, self._placeholders(terms), self._others, own_title
        )
        scenes = []
        for section in self._parsed.scenes:
            old = self._play.script.by_key(scene_key(adventure.id, section.name))
            base = Scene(old.id if old else 0, section.name, adventure=adventure.id)
            prose = "\n".join(line.raw for line in section.prose)
            options = SceneOptions.from_values(section.values)
            choices = [line.plain for line in section.choices]
            catch = partial(self._collect_errors, section)
            scene = compiler.compile(base, prose, options, choices, catch, warn=partial(self._warn, section))
            if not (old and old.trigger.day == scene.trigger.day):
                with self._collect_errors(section, "day"):
                    require_future_day(self._play, scene)
            scenes.append(scene)
        return scenes
