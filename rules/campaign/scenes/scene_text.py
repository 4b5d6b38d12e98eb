"""Text about scenes: filling in the placeholders of their prose, and describing them to the GM."""

import re
from collections.abc import Mapping
from itertools import filterfalse
from typing import Any

from rules.campaign.book import Words
from rules.campaign.scenes import skill_checks, syntax
from rules.campaign.scenes.definition import LOCAL, Branch, Scene, Text, Then, When, name_from_key
from rules.campaign.setup.state import Settings
from rules.campaign.worlds.site_scenes import trigger_site_name
from rules.campaign.worlds.state import World
from rules.core import PROSE_LENGTH, Calendar, Option, Refusal, abridged, clean, duration, km, volume, without_spoilers
from rules.core.quantities import HOURS, MONEY, PERCENT, VOLUME
from rules.core.text import bold, cut_prose, did_you_mean, join_words, match_name, quoted, without_tags
from rules.systems.starflight.vehicle import Lot

THEM = "Them"  # the placeholder for how the strangers at a meeting look
_SENTENCE_START = re.compile(r"(?:\A|\n|[.!?][\"”]? )[\"“*_]*\Z")
_PLACEHOLDER = re.compile(r"\\?\{([^{}\n\\]{1,60})\\?\}")
_HERE = re.compile(r"\{here\}", re.IGNORECASE)
_FORMATTING = re.compile(r"[\\*_~]|<[^<>\s]+>")
_SENTENCE_END = re.compile(r"[.!?…][\"”]?(?= [^a-z])")
_ENDS_IN_ABBREVIATION = re.compile(r"\b([A-Z][a-z]{0,3}|Lieut|Messrs|approx|vs)\.$")  # or in a short name
_QUOTATION_MARK = re.compile('["“”]')
_OPENING_LENGTH = 60
_LONGEST_SENTENCE = 200
_LONGEST_FILLED = PROSE_LENGTH + 400  # characters, with some to spare for the names that replace `{Here}`
_LISTED_FIRST = ("delay", "after", "unless", "carrying", "job", "pay", "give", "size")
_THEN = {Then.GO_ON: "", Then.STOP: "stops the party", Then.WAIT: "holds the party until you let it go"}
_EVENTS = {
    When.NEXT_HOUR: "on the next transit hour on",
    When.ORBIT: "on reaching orbit of",
    When.LANDING: "on landing on",
}


def escape_markdown(name: str) -> str:
    return re.sub(r"[\\*_~|<]", r"\\\g<0>", name)


def fill_placeholders(text: str, values: Mapping[str, str], *, is_prose: bool) -> str:
    """Fill in placeholders such as `{Reward}`, and refuse unknown ones. In prose, leave `{Here}` for `fill_here`."""

    def value_for(match: re.Match[str]) -> str:
        if name := match_name(match[1], values):
            value = values[name]
            if name == THEM and _SENTENCE_START.search(text, 0, match.start()):
                value = value[0].upper() + value[1:]
            return escape_markdown(value) if is_prose else value
        if is_prose and match_name(match[1], ["Here"]):
            return "{Here}"
        names = ["Here", *values] if is_prose else list(values)
        hint = did_you_mean(match[1], names) or f" You can use {join_words(f'{{{name}}}' for name in names)}."
        raise Refusal(f"{quoted(match[0])} is not a placeholder that can be used here.{hint}")

    return _PLACEHOLDER.sub(value_for, text)


def fill_here(text: str, world_name: str) -> str:
    return cut_prose(_HERE.sub(lambda _: escape_markdown(world_name), text), _LONGEST_FILLED)


def _plain(prose: str) -> str:
    """Return some prose as one line, without spoilers, emphasis or Discord's tags."""
    return clean(_FORMATTING.sub("", without_spoilers(prose)))


def opening_words(prose: str) -> str:
    return abridged(_plain(prose), _OPENING_LENGTH)


def first_sentence(prose: str) -> str:
    """Return the first sentence of some prose. It does not end in the middle of a quotation."""
    text = _plain(without_tags(prose))
    starts = (text[: stop.end()] for stop in _SENTENCE_END.finditer(text))
    unquoted = (start for start in starts if len(_QUOTATION_MARK.findall(start)) % 2 == 0)
    return abridged(next(filterfalse(_ENDS_IN_ABBREVIATION.search, unquoted), text), _LONGEST_SENTENCE)


def _format_value(option: Option, value: Any, settings: Settings) -> str:
    if isinstance(value, tuple):
        return ", ".join(_format_value(option, item, settings) for item in value)
    if option.kind in (Text.SCENE, Text.SCENES):
        return name_from_key(value)
    if isinstance(value, Lot):
        return value.name
    if option.quantity is MONEY:
        return settings.money(value)
    if option.quantity is HOURS:
        return duration(value)
    if option.quantity is VOLUME:
        return volume(round(value * 10))
    if option.quantity is PERCENT:
        return f"{value}%"
    return "yes" if value is True else str(value)


def option_lines(scene: Scene, settings: Settings) -> list[str]:
    """Return a `name: value` line for each of a scene's options that `/scene add` has no room for."""
    values = dict.fromkeys(_LISTED_FIRST, "")  # This fixes the order of the lines.
    values["size"] = next((volume(lot.tenths) for lot in scene.effects.give if lot.tenths), "")
    for record in (scene.trigger, scene.conditions, scene.effects, scene):
        for field, option in syntax.options_stored_in(record).items():
            if (value := getattr(record, field)) != option.default:
                values[option.name] = _format_value(option, value, settings)
    return [f"{name}: {value}" for name, value in values.items() if value]


def format_choice(branch: Branch, settings: Settings, word: Words = str) -> str:
    """Write a choice as a GM would, in the form that `syntax.parse_choice` reads."""
    answer = branch.answer
    terms = [f"costs {settings.money(answer.cost)}"] if answer.cost else []
    terms += [f"needs {name}" for name in answer.conditions.carrying]
    if check := answer.trial:
        whose = f"{check.roller}'s " if check.roller else ""
        terms.append(whose + skill_checks.label(check, word))
    text = f"{answer.text} ({', '.join(terms)})" if terms else answer.text
    if branch.to:
        text += f" → {name_from_key(branch.to)}"
    return f"{text}, else {name_from_key(branch.otherwise)}" if branch.otherwise else text


def choice_lines(scene: Scene, settings: Settings, word: Words = str) -> list[str]:
    return [format_choice(branch, settings, word) for branch in scene.branches]


def _describe_trigger(scene: Scene, world: World | None, calendar: Calendar, played_by: str) -> str:
    trigger = scene.trigger
    name = world.chart.name if world else "a world that was removed"
    if trigger.at:
        site = trigger_site_name(trigger, world) if world else ""
        near = f"within {km(trigger.within_km)} of {site or trigger.at} on {name}"
        return f"on landing {near}" if trigger.when else near
    if trigger.when is When.LATE:
        return "when the job's time runs out"
    if trigger.when is When.JUMP:
        return "in the next jump"
    if trigger.when is When.NEXT_HOUR and not trigger.world_id:
        return "on the next transit hour"
    if trigger.when:
        return f"{_EVENTS[trigger.when]} {name if trigger.world_id else 'any world'}"
    if trigger.day:
        return f"as {calendar.day(trigger.day).lower()} begins"
    if trigger.delay is not None:  # `option_lines` describes the delay.
        return ""
    return played_by or ("at once" if scene.conditions.wait_for_something else "only by `/scene play`")


def summary(
    scene: Scene, world: World | None, settings: Settings, *, is_led_to: bool = False, opens_offer: bool = False
) -> str:
    """Describe a scene in one line: its name, trigger and options. `world` is the trigger's world."""
    played_by = "from another scene" if is_led_to else ""
    parts = [_describe_trigger(scene, world, settings.calendar, "when it is offered" if opens_offer else played_by)]
    parts += [*option_lines(scene, settings), _THEN[scene.then]]
    if loot := scene.loot:
        worth = "" if loot.value is None else f", {settings.money(loot.value)}"
        parts.append(f"{loot.name} ({volume(loot.tenths)}{worth})")
    if scene.creatures:
        species = "local creatures" if scene.creatures == LOCAL else scene.creatures.species
        parts.append(f"{species} ({scene.count or 'number rolled'})")
    if not scene.can_fire:
        parts.append("it has no text yet, so it cannot be played")
    return f"{bold(scene.name)}: {' · '.join(filter(None, parts))}"
