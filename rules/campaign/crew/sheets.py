"""Reading a list of skills that was pasted from a character sheet, such as `Pilot-1, Gun Combat (slug) 2`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from rules.campaign.crew.skill_names import HIGHEST_SMALL_NUMBER, SkillNames, split_speciality
from rules.campaign.crew.state import HIGHEST_OWN_SCORE, LOWEST_OWN_SCORE, MAX_OWN_SKILLS
from rules.core import Refusal, Skill, match_name, quoted, read_name
from rules.core.text import paragraphs, plain_dashes, squash

SKILL_NAME = r"[^\W\d_][^\d(),;:=+%|•]*?(?<![\s-])(?: ?\([^()]+\))?"
_TITLE = re.compile(r"skills\b ?:?|skill ?:", re.IGNORECASE)
_BETWEEN = re.compile(r"(?:[ ,;.|•·]|- |and )*", re.IGNORECASE)
# A dash that touches both the name and the number is Traveller's way to write a level, and is not a minus sign.
_ENTRY = re.compile(
    rf"(?P<name>{SKILL_NAME})(?:(?: ?[:=] ?| |(?=\+))(?P<score>[+-]?[0-9]{{1,9}}|none)|-(?P<level>[0-9]{{1,9}}))"
    r"(?: ?%)?(?=\.?(?:[ ,;|•·]|$))(?! [0-9(+]| -[0-9])",
    re.IGNORECASE,
)
_HOW_TO_WRITE = "Write each skill as a name and one whole number, like `Streetwise 1, Gun Combat (slug) 2, Admin -1`."


@dataclass(slots=True)
class Sheet:
    """What a list of skills does to one character."""

    own_skills: dict[str, int]  # all that they have afterwards
    system_scores: dict[str, int] = field(default_factory=dict)  # by the skill's `name`
    own_scores: dict[str, int] = field(default_factory=dict)  # the own skills that the list sets
    removed: list[str] = field(default_factory=list)


def _entries(typed: str) -> Iterator[tuple[str, int | None]]:
    """Yield each name with its score, which is None for a skill to remove."""
    text = paragraphs(plain_dashes(typed.replace("−", " -")).replace("*", " ")).replace("\n", ",")
    start = title.end() if (title := _TITLE.match(text)) else 0
    while (gap := _BETWEEN.match(text, start)) and gap.end() < len(text):
        entry = _ENTRY.match(text, gap.end())
        if entry is None:
            unread = re.split("[,;]", text[gap.end() :])[0]
            raise Refusal(f"I cannot tell the skill and its score in {quoted(unread)}. {_HOW_TO_WRITE}")
        name = read_name(entry["name"])
        score = entry["score"] or entry["level"]
        yield name, None if score.lower() == "none" else int(score)
        start = entry.end()


def _scores(typed: str) -> list[tuple[str, int | None]]:
    scores: dict[str, tuple[str, int | None]] = {}
    for name, score in _entries(typed):
        if scores.setdefault(squash(name), (name, score))[1] != score:
            raise Refusal(f"{quoted(name)} is in the list twice, with different scores. Keep one of them.")
    if not scores:
        raise Refusal(f"That list has no skills in it. {_HOW_TO_WRITE}")
    return list(scores.values())


def _require_between(name: str, score: int, low: float | None, high: float | None) -> None:
    if not (low or 0) <= score <= (high or 0):
        raise Refusal(f"The score for {quoted(name)} must be from {low} to {high}.")


def _skill_to_set(names: SkillNames, name: str, score: int) -> Skill | None:
    """Return the system's skill that an entry sets, unless its score was plainly meant for the game's own dice."""
    skill = names.system_skill(name)
    if skill and names.has_other_dice(skill) and not HIGHEST_SMALL_NUMBER < score <= (skill.high or 0):
        return None
    return skill


def _count_specialities(sheet: Sheet, names: SkillNames) -> None:
    """Let the best speciality of a system's skill set it, so that `Pilot (spacecraft) 2` can land the ship."""
    for name, score in sheet.own_scores.items():
        skill = names.system_skill(split_speciality(name)[0])
        if skill and skill.scale is names.scale and (skill.low or 0) <= score <= (skill.high or 0):
            sheet.system_scores[skill.name] = max(score, sheet.system_scores.get(skill.name, score))


def read(typed: str, names: SkillNames, own_skills: Mapping[str, int]) -> Sheet:
    """Return what a list does to a character who has `own_skills`, or refuse the whole list."""
    sheet = Sheet(dict(own_skills))
    for name, score in _scores(typed):
        held = match_name(name, own_skills)
        if score is None and held:
            del sheet.own_skills[held]
            sheet.removed.append(held)
        elif skill := _skill_to_set(names, name, score or 0):
            _require_between(name, score or 0, skill.low, skill.high)
            sheet.system_scores[skill.name] = score or 0
        elif score is None:
            raise Refusal(f"This character has no own skill called {quoted(name)} to remove. `/crew list` shows them.")
        else:
            _require_between(name, score, LOWEST_OWN_SCORE, HIGHEST_OWN_SCORE)
            sheet.own_scores[held or name] = score
    sheet.own_skills |= sheet.own_scores
    if len(sheet.own_skills) > MAX_OWN_SKILLS:
        raise Refusal(
            f"A character can have {MAX_OWN_SKILLS} own skills, and that would make {len(sheet.own_skills)}. "
            "Leave some out, or remove one by writing it like `Admin none`."
        )
    _count_specialities(sheet, names)
    return sheet
