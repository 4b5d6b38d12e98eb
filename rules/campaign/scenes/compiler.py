"""Compiles what a GM has written into a `Scene`, whether it came from a command, a form, a sheet or an adventure.

Every mistake is refused here, so that firing a scene cannot fail.
"""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import replace
from functools import cached_property, partial
from typing import Any, Literal

from rules.campaign import Play
from rules.campaign.cargo import manifest
from rules.campaign.crew import roster
from rules.campaign.crew.skill_names import SkillNames
from rules.campaign.crew.state import EVERYONE
from rules.campaign.scenes import scene_text, skill_checks, syntax
from rules.campaign.scenes.definition import (
    LAST_DAY,
    LOCAL,
    MAX_ANSWERS,
    MAX_LISTED,
    NO_ADVENTURE,
    Branch,
    Conditions,
    Effects,
    JobStep,
    JobTerms,
    Scene,
    Text,
    Trigger,
    When,
    scene_key,
)
from rules.campaign.scenes.graph import SceneGraph
from rules.campaign.scenes.places import PlaceFinder
from rules.campaign.scenes.references import OtherAdventures
from rules.campaign.scenes.syntax import SceneOptions
from rules.campaign.worlds import derive
from rules.campaign.worlds.state import World
from rules.core import HOUR, NAME_LENGTH, Option, Refusal, day_of
from rules.core.quantities import HOURS
from rules.core.text import (
    clean,
    did_you_mean,
    fold_name,
    join_words,
    match_name,
    prose,
    quoted,
    read_name,
    shorten,
    split_list,
    squash,
)
from rules.systems.starflight.book import SPECIES, Species
from rules.systems.starflight.terms import FindKind
from rules.systems.starflight.vehicle import Lot

_NONE = ("none", "-")
_ANYWHERE = ("any", "anywhere")
_SMALLEST_LOOT = Lot(FindKind.CURIO, "", 1, named=True)  # one item of 0.1 m³, which `_loot` names
_LONGEST_LINE = 200
_MAX_HINTS = 30  # Each "did you mean" hint is slow, because it compares the typo with every scene's name.

# Returns a context manager that may catch and record a refusal, so that compiling goes on to find the next mistake.
# The arguments say what is being compiled: "text", the names of options, or the index of a choice.
CatchErrors = Callable[..., AbstractContextManager[object]]
Warn = Callable[[str | int, str], None]  # takes the name of an option or the index of a choice, and a warning about it


class SceneCompiler:
    """Compiles the scenes of one adventure, or else the campaign's single scenes, which belong to no adventure."""

    def __init__(
        self,
        play: Play,
        places: PlaceFinder,
        scene_names: Iterable[str],
        adventure: int = NO_ADVENTURE,
        terms: JobTerms | None = None,
        placeholders: Mapping[str, str] | None = None,
        others: OtherAdventures | None = None,
        own_title: str = "",
    ) -> None:
        self.play = play
        self.places = places
        self.scene_names = {squash(name): name for name in scene_names}  # the scenes that can be referred to
        self.adventure = adventure
        self.terms = terms
        self.placeholders = placeholders  # With None, braces are ordinary text.
        self.others = others or OtherAdventures(play)
        self.own_title = own_title  # a title that may be written before the names in `scene_names`
        self._hints_given = 0

    @cached_property
    def _skill_names(self) -> SkillNames:
        return SkillNames.of(self.play.public, self.play.tables)

    def compile(
        self,
        base: Scene,
        text: str | None,
        options: SceneOptions,
        choices: Sequence[str],
        catch: CatchErrors = lambda *about: nullcontext(),
        *,
        warn: Warn | None = None,
    ) -> Scene:
        """Return `base` with new text, options and choices. If `text` is None, keep the old text and choices.

        Warnings go to `warn`, or are whispered to the GM if there is none.
        """
        warn = warn or (lambda _, warning: self.play.whisper(warning))
        scene = replace(base, then=options.then or base.then)
        goods_size = None  # `size` is the loot's. With no loot, it applies to the goods in `give`.
        if options.extra and options.extra.get("give") and not (options.loot or base.loot):
            goods_size = options.size
            options = replace(options, size=None)
        with catch("text"):
            scene = scene if text is None else replace(scene, text=prose(self._fill_placeholders(text, is_prose=True)))
        with catch("at", "when", "day", "world", "within_km"):
            scene = replace(scene, trigger=self._trigger(base.trigger, options))
        with catch("loot", "size", "value"):
            scene = replace(scene, loot=_loot(base.loot, options))
        with catch("creatures", "count"):
            creatures = self._species(scene, options.creatures) if options.creatures else base.creatures
            if options.count and not creatures:
                raise Refusal("`count` is the number of `creatures`. Name the species too.")
            scene = replace(scene, creatures=creatures, count=(options.count or base.count) if creatures else None)
        if options.extra is not None:
            scene = self._with_extra_options(scene, dict(options.extra), goods_size, bool(choices), catch, warn)
        if text is None:
            return scene
        with catch("next"):
            if choices and scene.next:
                scene = replace(scene, next=None)  # or later checks would report mistakes that follow from this one
                raise Refusal("A scene cannot have both `next` and choices. Leave one out.")
        return replace(scene, branches=self._branches(choices, catch, warn))

    def _with_extra_options(
        self,
        scene: Scene,
        given: dict[str, Any],
        goods_size: float | None,
        has_choices: bool,
        catch: CatchErrors,
        warn: Warn,
    ) -> Scene:
        """Set each option field that `definition.py` declares from `given`, and reset the fields that are not given."""

        def option_values(record: type) -> dict[str, Any]:
            values = {}
            for field, option in syntax.options_stored_in(record).items():
                values[field] = option.default
                if given.get(option.name) not in (None, ""):
                    with catch(option.name):
                        values[field] = self._stored_value(option, given[option.name], goods_size, warn)
            return values

        with catch("delay"):
            scene = replace(scene, trigger=_with_delay(scene.trigger, **option_values(Trigger)))
        effects = Effects(**option_values(Effects))
        if effects.job is JobStep.START:
            effects = replace(effects, terms=self.terms or JobTerms(shorten(effects.goal, NAME_LENGTH) or "A job"))
        conditions = Conditions(**option_values(Conditions))
        scene = replace(scene, conditions=conditions, effects=effects, **option_values(Scene))
        with catch("vote"):
            if scene.vote and not has_choices:
                raise Refusal("`vote` is for a scene with choices, like `- Go in -> inside`.")
        return scene

    def _stored_value(self, option: Option, value: Any, goods_size: float | None, warn: Warn) -> object:
        """Convert an option's value to what a scene stores, looking up any scenes or places that it names."""
        match option.kind:
            case Text.LINE:
                if len(line := clean(self._fill_placeholders(value))) > _LONGEST_LINE:
                    raise Refusal(f"A `{option.name}` is one line, of at most {_LONGEST_LINE} characters.")
                return line
            case Text.NAME:
                return read_name(self._fill_placeholders(value))
            case Text.NAMES:
                return _split_names(value)
            case Text.GOODS:
                tenths = manifest.to_units(goods_size, FindKind.MINERALS) if goods_size else 0  # of a m³
                goods = Lot(FindKind.CURIO, "", 1, tenths, named=True, given_by=self.adventure)
                return tuple(replace(goods, name=name) for name in _split_names(value))
            case Text.SCENE:
                return self._find_key(value)
            case Text.SCENES:
                names = self.others.split(value, self.scene_names)
                return tuple(dict.fromkeys(self._condition_key(name, partial(warn, option.name)) for name in names))
            case Text.PLACE:
                return self.places.destination(value)
            case Text.PLACES:
                return tuple(map(self.places.destination, _split_names(value)))
            case Text.WOUNDS:
                return self._wounds(option, value)
        return round(value * HOUR) if option.quantity is HOURS else value

    def _wounds(self, option: Option, typed: str) -> int | tuple[str, ...]:
        """Return a number of wounds, or the name of a character for each wound. A name may be given twice."""
        crew = self.play.crew
        text = typed if crew.named(typed) else typed.removesuffix(".")  # A phone turns a second space into a full stop.
        if re.match(r"[\W_]*[0-9]", text) and not crew.named(text):
            return int(replace(option, kind=int).read(text))
        names: list[str] = []
        for item in [text] if crew.named(text) else split_list(text):
            names += [item] if crew.named(item) else re.split(" and | & ", item.removeprefix("and "))
        _require_few_names(names)
        return tuple(match_name(name, [EVERYONE]) or roster.member_called(crew, name).name for name in names)

    def _fill_placeholders(self, text: str, *, is_prose: bool = False) -> str:
        if self.placeholders is None:
            return text
        return scene_text.fill_placeholders(text, self.placeholders, is_prose=is_prose)

    def _own_name(self, text: str) -> str | None:
        return self.scene_names.get(squash(text)) or self.scene_names.get(squash(text.strip('"“”[]#. ')))

    def _find_key(self, text: str) -> str:
        if name := self._own_name(text):
            return scene_key(self.adventure, name)
        self._hints_given += 1
        hint = did_you_mean(text, self.scene_names.values()) if self._hints_given <= _MAX_HINTS else ""
        raise Refusal(f"No scene is called {quoted(text)}.{hint}")

    def _condition_key(self, text: str, warn: Callable[[str], None]) -> str:
        """Return the key of a name in `after` or `unless`, which alone can name other adventures and their scenes."""
        if self._own_name(text) or not self.others.can_name(text):
            return self._find_key(text)
        title, name = self.others.title_and_scene(text) or (None, "")
        return self._find_key(name or text) if title == self.own_title else self.others.key(text, warn)

    def _branches(self, choices: Sequence[str], catch: CatchErrors, warn: Warn) -> tuple[Branch, ...]:
        branches: list[Branch] = []
        for index, line in enumerate(choices[: MAX_ANSWERS + 1]):
            with catch(index):
                if index >= MAX_ANSWERS:
                    raise Refusal(f"A scene has at most {MAX_ANSWERS} choices.")
                branch = syntax.parse_choice(
                    line, self.play.settings.currency, self._find_key, self._fill_placeholders, self._skill_names
                )
                if any(fold_name(branch.answer.text) == fold_name(other.answer.text) for other in branches):
                    raise Refusal(f"Another choice of this scene also reads {quoted(branch.answer.text)}.")
                if index == len(choices) - 1 and not branch.answer.is_free:
                    raise Refusal(
                        "The last choice is taken if nobody answers, so it cannot have a cost or need any goods."
                    )
                if warning := skill_checks.warning(branch.answer.trial, self._skill_names):
                    warn(index, warning)
                branches.append(branch)
        return tuple(branches)

    def _trigger(self, old: Trigger, options: SceneOptions) -> Trigger:
        given = [f"`{name}`" for name in ("at", "when", "day") if getattr(options, name)]
        is_landing_at = options.at and options.when is When.LANDING and not options.day
        if len(given) > 1 and not is_landing_at:
            raise Refusal(f"A scene can have only one trigger, but this has {join_words(given)}. Keep one of them.")
        day = self.play.settings.calendar.read_day(options.day, LAST_DAY) if options.day else None
        new = Trigger(when=options.when, day=day) if given else old
        if options.at and options.at.lower() not in _NONE:
            home = self._world(options, old)
            world, at = self.places.point(options.at, home)
            new = Trigger(world.chart.id, at, old.within_km, options.when, site=self.places.site_name(options.at, home))
        elif options.world and (new.at or not new.when):
            raise Refusal("`world` goes with `at` or `when`. Give one of those too.")
        elif new.when is When.LATE:
            if not (self.terms and self.terms.minutes is not None):
                raise Refusal("`when: late` needs an adventure with a deadline, such as `days: 20` under its title.")
        elif new.when is When.JUMP:
            if options.world and fold_name(options.world) not in _ANYWHERE:
                raise Refusal("`when: jump` fires in the next jump, wherever it goes. Leave out `world`.")
        elif new.when and fold_name(options.world or "") in _ANYWHERE:
            new = replace(new, world_id=None)
        # Tie the event to a world, except that a single scene's `when: next hour` with no `world` fires anywhere.
        elif new.when and (options.world or (options.when and (new.when is not When.NEXT_HOUR or self.places.home_id))):
            new = replace(new, world_id=self._world(options, old).chart.id)
        if options.within_km and not new.at:
            raise Refusal("`within_km` is how near to `at` the party has to come. Give the place too.")
        return replace(new, within_km=options.within_km or new.within_km)

    def _world(self, options: SceneOptions, old: Trigger) -> World:
        """Return the world that the options name, or else the old trigger's world, or else the default world."""
        old_world = None if options.world else self.places.by_id(old.world_id)
        return old_world or self.places.world(options.world)

    def _species(self, scene: Scene, text: str) -> Species | Literal["local"] | None:
        if text.lower() in _NONE:
            return None
        if fold_name(text) == LOCAL:
            return LOCAL
        world = self.places.by_id(scene.trigger.world_id)
        dossier = world.dossier if world else self.play.secret.dossier
        tables = self.play.tables
        known = {
            row.species: row for row in (*SPECIES.rows, *tables[SPECIES].rows, *derive.list_species(dossier, tables))
        }
        if name := match_name(text, known) or match_name(text.removesuffix("s"), known):
            return known[name]
        raise Refusal(f"{quoted(text)} is not a known species.{did_you_mean(text, known)} `/world lifeform` adds one.")


def _split_names(text: str) -> tuple[str, ...]:
    names = tuple(dict.fromkeys(read_name(name.strip('"“”')) for name in split_list(text)))
    _require_few_names(names)
    return names


def _require_few_names(names: Sequence[str]) -> None:
    if len(names) > MAX_LISTED:
        raise Refusal(f"An option can list at most {MAX_LISTED} names.")


def _with_delay(trigger: Trigger, delay: int | None) -> Trigger:
    trigger = replace(trigger, delay=None)
    if trigger and delay is not None:
        raise Refusal(
            "A scene can have only one trigger, and `delay` counts as one. Give the other trigger to a second scene, "
            "and link the two with `after`."
        )
    return trigger if delay is None else Trigger(delay=delay)


def _loot(loot: Lot | None, options: SceneOptions) -> Lot | None:
    if options.loot:
        loot = None if options.loot.lower() in _NONE else replace(loot or _SMALLEST_LOOT, name=read_name(options.loot))
    if loot is None:
        if options.size or options.value is not None:
            raise Refusal("`size` and `value` describe the `loot`. Name the loot too.")
        return None
    tenths = manifest.to_units(options.size, FindKind.MINERALS) if options.size else loot.unit_tenths
    return replace(loot, unit_tenths=tenths, value=loot.value if options.value is None else options.value)


def require_future_day(play: Play, scene: Scene) -> None:
    today = day_of(play.public.clock)
    if (day := scene.trigger.day) and day <= today:
        label = play.settings.calendar.day
        raise Refusal(f"{label(day)} has already begun. Pick a day after {label(today)}, or use `when:next hour`.")


def require_no_default_cycle(scenes: Iterable[Scene]) -> None:
    if cycle := SceneGraph(scenes).default_cycle():
        raise Refusal(
            "If nobody answers, a scene takes its last choice. The last choices go round in a circle, "
            f"from {' to '.join(scene.name for scene in cycle[:6])}, so the party could be held for ever. "
            "End one of these scenes with a way out, like `- Walk away`."
        )
