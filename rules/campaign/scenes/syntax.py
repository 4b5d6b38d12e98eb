"""How a GM writes a scene's options (`pay: 500`) and its choices (`Force it (Pilot 8+) -> open, else hurt`)."""

import difflib
import re
from collections.abc import Callable, Collection, Container, Mapping
from dataclasses import dataclass, fields, replace
from typing import Any

from rules.campaign.crew.skill_names import SkillNames
from rules.campaign.scenes import skill_checks
from rules.campaign.scenes.definition import (
    DEFAULT_REACH_KM,
    LONGEST_REACH_KM,
    MAX_CREATURES,
    MAX_LISTED,
    SHORTEST_REACH_KM,
    Answer,
    Branch,
    Conditions,
    Effects,
    Scene,
    Text,
    Then,
    Trigger,
    When,
)
from rules.core import Option, Refusal, Term, option, options_of
from rules.core.quantities import DISTANCE, MONEY, VOLUME
from rules.core.text import clean, did_you_mean, fold_name, join_words, match_name, quoted, read_name, squash

SYNONYMS = {"within": "within_km", "place": "at", "creature": "creatures", "wounds": "wound", "reveals": "reveal"}
_YES = ("yes", "y", "true", "x", "1", "on")
_NO = ("no", "n", "false", "0", "off")
_OPTION_LINE = re.compile(r"([^\W\d][\w -]{0,30}?) ?[:：] ?(.*)")
_TYPO_SIMILARITY = 0.8
_LIST_OPTIONS = ("after", "unless", "carrying", "give", "take", "reveal", "wound")

ARROW = re.compile(r"[-‐-―−=]{1,3} ?>|[→⟶⇒➔➜➝➞➡⮕]\ufe0f?")
_BRACKETS = re.compile(r" ?[(\[]((?:[^()\[\]]|\([^()\[\]]*\))*)[)\]]\.?")  # A speciality has an inner pair.
_TIME_OR_DISTANCE = re.compile(r"(about )?[0-9][0-9.,]* ?(min(ute)?|h|hr|hour|d|day|week|m|km|mile)s?", re.IGNORECASE)
_BETWEEN_TERMS = re.compile(r";|,(?![0-9])|\band (?=costs?\b|needs?\b)", re.IGNORECASE)
_COST = re.compile(r"costs?\b:? ?(.*)", re.IGNORECASE)
_NEED = re.compile(r"(?:need|require)s?\b:? ?(.*)", re.IGNORECASE)
_ELSE = re.compile(r"[,;]\s*(?:else|otherwise)\b:?|\s+else\s+", re.IGNORECASE)
_LONGEST_CHOICE_LINE = 500
_LONGEST_ANSWER = 80


@dataclass(frozen=True, slots=True)
class SceneOptions:
    """A scene's options as the GM gave them. `/scene add` has room only for these fields, and the rest are `extra`."""

    at: str | None = option(None, "Play it when the party's path comes near this site or these coordinates.")
    within_km: float | None = option(
        None,
        f"How near the party must come, in km, such as 2 or 500 m. Default: {DEFAULT_REACH_KM:g}.",
        SHORTEST_REACH_KM,
        LONGEST_REACH_KM,
        DISTANCE,
    )
    when: When | None = option(
        None, "Play it in the next hour of a trip, on reaching orbit, on landing, in a jump, or when a job is late."
    )
    day: str | None = option(None, "Play it as this game day begins: its number, or a date such as 004-1105.")
    world: str | None = option(None, "The world on which it happens. Default: the one that the ship is at.")
    then: Then | None = option(
        None, "Stop ends the trip there. Wait also holds the party until you let it go. Default: go on."
    )
    loot: str | None = option(None, "Something for the party to take, or none.")
    size: float | None = option(
        None, "The size of the loot, in m³. Default: 0.1, which walkers can carry.", 0.1, 100_000, VOLUME
    )
    value: int | None = option(None, "What the loot is worth, such as 40k.", 0, 10**9, MONEY)
    creatures: str | None = option(
        None, "A species to meet, which attacks if dangerous. Or local, for a find of the world's own. Or none."
    )
    count: int | None = option(None, "How many creatures there are. Default: a random number.", 1, MAX_CREATURES)
    # The options that `definition.py` declares, by name. `/scene add` passes None, which keeps the scene's old values.
    extra: Mapping[str, Any] | None = None

    @classmethod
    def from_values(cls, values: Mapping[str, Any]) -> "SceneOptions":
        extra = {name: value for name, value in values.items() if name not in COMMAND_OPTIONS}
        return cls(**{name: values[name] for name in values.keys() - extra.keys()}, extra=extra)


def options_stored_in(record: Any) -> dict[str, Option]:
    """Return the options that one of the dataclasses in `definition.py` declares, by the field that stores each."""
    return {field.name: field.metadata["option"] for field in fields(record) if "option" in field.metadata}


COMMAND_OPTIONS = options_of(SceneOptions)
OPTIONS = COMMAND_OPTIONS | {
    declared.name: replace(declared, kind=str) if isinstance(declared.kind, Text) else declared
    for record in (Conditions, Trigger, Effects, Scene)
    for declared in options_stored_in(record).values()
}


def parse_value(declared: Option, text: str, currency: str) -> object:
    """Parse an option's value, from a line or a cell. The compiler looks up any names later."""
    if declared.kind is str:
        return text
    text = text.removesuffix(".")  # A phone turns a second space into a full stop.
    if declared.kind is bool:
        if fold_name(text) not in _YES + _NO:
            raise Refusal(f"`{declared.name}` must be yes or no, and not {quoted(text)}.")
        return fold_name(text) in _YES
    if not issubclass(declared.kind, Term):
        return declared.read(text, currency)
    try:
        return declared.kind.read(text)
    except Refusal as refusal:
        raise Refusal(f"In `{declared.name}`: {refusal}") from None


def option_named_in(line: str, names: Collection[str]) -> str | None:
    """Return the name of the option that a `name: value` line sets, if it is one of `names` or a synonym."""
    match = _OPTION_LINE.fullmatch(line.strip())
    return match and (match_name(match[1], names) or match_name(SYNONYMS.get(squash(match[1]), ""), names))


def resembles_option(line: str, names: Collection[str]) -> bool:
    """Return whether a line sets one of these options, allowing for a typo in its name."""
    match = _OPTION_LINE.fullmatch(line.strip())
    if match is None:
        return False
    long_names = [squash(name) for name in names if len(name) > 2]  # or "Tom:" would be taken for "to:"
    return bool(
        option_named_in(line, names) or difflib.get_close_matches(squash(match[1]), long_names, 1, _TYPO_SIMILARITY)
    )


def has_option_shape(line: str) -> bool:
    """Return whether a line looks like `name: value`: a word or two, a colon, and no closing punctuation."""
    match = _OPTION_LINE.fullmatch(line.strip())
    return bool(match and match[2] and match[1].count(" ") < 2 and not re.search("[.!?…\"“”'’*_]$", match[2]))


def is_plainly_option(line: str, names: Collection[str]) -> bool:
    """Return whether a line sets one of these options, and could not be a line of dialogue."""
    return bool(option_named_in(line, names)) and has_option_shape(line)


def split_option_line(line: str, names: Collection[str]) -> tuple[str, str]:
    """Split a `name: value` line into the option's name and its unparsed value, or refuse."""
    match = _OPTION_LINE.fullmatch(line.strip())
    if match is None:
        raise Refusal(f"{quoted(line)} is not an option. Leave a blank line between the options and the text.")
    name = option_named_in(line, names)
    if name is None:
        hint = did_you_mean(match[1], names) or " If it is prose, begin it with a quotation mark."
        raise Refusal(f"There is no option {quoted(match[1])} here.{hint}")
    if not (value := match[2].strip().strip('"“”„')):
        raise Refusal(f"`{name}` has no value.")
    return name, value


def _require_option(line: str, names: Collection[str], unlisted: Container[str]) -> None:
    """Refuse a line that is not an option, in words that suit a box which holds no prose."""
    match = _OPTION_LINE.fullmatch(line)
    if match is None:
        raise Refusal(f"{quoted(line)} needs a colon between the option and its value, like `pay: -200`.")
    if not option_named_in(line, names):
        listing = join_words((f"`{name}`" for name in sorted(names) if name not in unlisted), "or")
        hint = did_you_mean(match[1], names) or f" You can use {listing}."
        raise Refusal(f"There is no option {quoted(match[1])} here.{hint}")


def _joined(name: str, first: str, second: str) -> str:
    """Return the two values of an option that is given twice as one list, or refuse if they are not names."""
    has_count = name == "wound" and not (first[0].isalpha() and second[0].isalpha())
    if name not in _LIST_OPTIONS or has_count:
        raise Refusal(f"`{name}` is given twice, as {quoted(first)} and {quoted(second)}. Give it once.")
    return f"{first}, {second}"


def parse_option_lines(
    text: str, options: Mapping[str, Option], currency: str, unlisted: Container[str] = ()
) -> dict[str, Any]:
    """Parse a form's box of options, which has one `name: value` on each line. No refusal suggests the `unlisted`."""
    typed: dict[str, str] = {}
    for line in filter(None, map(clean, text.splitlines())):
        _require_option(line, options, unlisted)
        name, value = split_option_line(line, options)
        typed[name] = _joined(name, typed[name], value) if name in typed else value
    return {name: parse_value(options[name], value, currency) for name, value in typed.items()}


def require_no_stray_option(line: str) -> None:
    """Refuse a scene's text if it has a line that looks like an option. `line` is that line, or else empty."""
    if line:
        raise Refusal(
            f"{quoted(line)} looks like an option, but players would see it as text. Options go in the form's "
            "second box, or in a sheet's own columns. If it is prose, begin it with a quotation mark."
        )


def _add_term(answer: Answer, term: str, currency: str, skills: SkillNames) -> Answer | None:
    """Return the answer with one more term (a cost, a need or a check), or None if `term` is none of those."""
    if cost := _COST.fullmatch(term):
        return replace(answer, cost=MONEY.in_currency(currency).read_whole(cost[1], "A cost", 0, 10**9))
    if need := _NEED.fullmatch(term):
        needs = answer.conditions.carrying
        if len(needs) >= MAX_LISTED:
            raise Refusal(f"A choice can list at most {MAX_LISTED} goods after `needs`.")
        return replace(answer, conditions=Conditions(carrying=(*needs, read_name(need[1].strip('"“”')))))
    if check := skill_checks.parse_with_roller(term, skills):
        if answer.trial:
            raise Refusal("A choice has at most one check. Put the next in the scene that it leads to.")
        return replace(answer, trial=check)
    return None


def _looks_like_term(text: str, skills: SkillNames) -> bool:
    """Return whether players would take these words on a button for a price or a skill check."""
    has_number = bool(re.search("[0-9]", text)) and not _TIME_OR_DISTANCE.fullmatch(text.strip())
    return has_number or skill_checks.is_skill_name(text, skills)


def _add_terms(answer: Answer, bracketed: str, currency: str, skills: SkillNames) -> Answer | None:
    """Return the answer with the terms from one pair of brackets, or None if the brackets hold ordinary words."""
    for index, term in enumerate(map(str.strip, _BETWEEN_TERMS.split(bracketed))):
        extended = _add_term(answer, term, currency, skills)
        if extended is None and index and answer.conditions.carrying:  # as in `(needs Rope, Axe)`
            extended = _add_term(answer, f"needs {term}", currency, skills)
        if extended is None and (index or _looks_like_term(bracketed, skills)):
            raise Refusal(
                f"{quoted(term)} is not a cost, a need or a check, like `(costs 500)`, `(needs Rope)` or `(Pilot 8+)`. "
                "If it is part of the answer, leave out the brackets."
            )
        if extended is None:
            return None
        answer = extended
    return answer


def is_plainly_choice(line: str, skills: SkillNames) -> bool:
    """Return whether an item of a list has an arrow, or a price or a check in brackets."""
    terms = [term.strip() for brackets in _BRACKETS.findall(line) for term in _BETWEEN_TERMS.split(brackets)]
    has_price = any(_COST.fullmatch(term) and re.search("[0-9]", term) for term in terms)
    return bool(ARROW.search(line)) or has_price or any(skill_checks.is_plainly_check(term, skills) for term in terms)


def target_names(line: str) -> list[str]:
    """Return the names that follow a choice's arrow, as they were typed."""
    _, *targets = ARROW.split(clean(line), maxsplit=1)
    return [ARROW.sub("", name).strip() for target in targets for name in _ELSE.split(target, maxsplit=1)]


def parse_choice(
    line: str, currency: str, find_key: Callable[[str], str], fill: Callable[[str], str], skills: SkillNames
) -> Branch:
    """Parse one choice. `find_key` turns a scene's name into its key, and `fill` fills in placeholders."""
    if len(line) > _LONGEST_CHOICE_LINE:
        raise Refusal(f"A choice can be at most {_LONGEST_CHOICE_LINE} characters long.")
    words = ARROW.split(clean(line), maxsplit=1)[0]
    answer = Answer(words)
    for brackets in _BRACKETS.finditer(words):
        if extended := _add_terms(answer, brackets[1], currency, skills):
            answer = replace(extended, text=answer.text.replace(brackets[0], "", 1))
    answer = replace(answer, text=fill(answer.text.strip()))
    if len(answer.text) > _LONGEST_ANSWER or not fold_name(answer.text):
        raise Refusal(f"A choice needs 1 to {_LONGEST_ANSWER} characters for its button, like `- Walk away`.")
    names = target_names(line)
    if len(names) > 1 and answer.trial is None:
        raise Refusal("`else` is where a failed check leads, but this choice has no check. Add one, like `(Pilot 8+)`.")
    if not all(names):
        raise Refusal(
            "This choice leads nowhere. Name a scene, or leave out the arrow if the choice just ends the scene."
        )
    return Branch(answer, *map(find_key, names))


def stray_choice(prose: str, squashed_scene_names: Container[str]) -> str:
    """Return the first line of some prose that has an arrow to a scene, or else nothing."""
    for line in prose.splitlines():
        _, *target = ARROW.split(line, maxsplit=1)
        if target and squash(target[0].partition(",")[0].rstrip(". ")) in squashed_scene_names:
            return line
    return ""


def require_no_stray_choice(prose: str, squashed_scene_names: Container[str]) -> None:
    """Refuse prose with a choice in the middle of it, which would show players the name of a scene."""
    if line := stray_choice(prose, squashed_scene_names):
        raise Refusal(
            f"{quoted(line)} is written as a choice, but would be read out. Choices come last in their scene, with "
            "nothing after them, and each begins with a dash."
        )
