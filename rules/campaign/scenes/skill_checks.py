"""The skill checks that a scene's choice can call for: parsing one, giving its odds, and rolling it.

Each skill is rolled as its own game rolls it: on d% (percentile dice), on a d20, or on 2D (two six-sided dice). A DC is
the number to beat or to reach, and a DM is a modifier.
"""

import re
from dataclasses import replace

from rules.campaign import Play, PublicState, book, catalog
from rules.campaign.crew.duty import who_rolls
from rules.campaign.scenes.state import SkillCheck
from rules.core import PERCENTILE, Refusal, Roll, Scale, Skill, Tables, d, did_you_mean, match_name, quoted, terms
from rules.core.dice import chance_of
from rules.systems.navigate.skills import GUIDE, NAVIGATE
from rules.systems.spike.skills import SWN_INTELLIGENCE, SWN_NAVIGATION

_DICE = re.compile(
    r"(?P<count>[0-9]{0,2})d(?P<sides>[0-9]{0,3}|%) ?(?:(?P<sign>[+-]) ?(?P<bonus>[0-9]{1,2}))?", re.IGNORECASE
)
# For each of these skills, a second score that is added to the roll. A check cannot name that second score.
_HELPED_BY = {NAVIGATE: GUIDE, SWN_NAVIGATION: SWN_INTELLIGENCE}
_SKILLS = [skill for skill in catalog.SKILLS.values() if skill not in _HELPED_BY.values() and skill.kind is int]
_MAX_DICE = 10
_HIGHEST_ON_2D = 20  # the highest believable target for a skill that is rolled on 2D


def _plain_dice(match: re.Match[str], target: int) -> SkillCheck:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"] or 6)
    if not (1 <= count <= _MAX_DICE and 2 <= sides <= 100):
        raise Refusal(f"A check throws 1 to {_MAX_DICE} dice of 2 to 100 sides, like `(2D 8+)`.")
    return SkillCheck(target, None, count, sides, int(f"{match['sign']}{match['bonus']}") if match["bonus"] else 0)


def _skills_by_name(word: book.Words) -> dict[str, Skill]:
    """Index the skills by the rule texts' names and by the game's. The library uses the first, so those win a clash."""
    by_text = {skill.label: skill for skill in _SKILLS}
    return by_text | {word(name): skill for name, skill in by_text.items() if word(name) not in by_text}


def _require_fitting_target(skill: Skill, name: str, target: int, *, has_plus: bool) -> None:
    """Refuse a target number that was plainly meant for other dice."""
    if _scale(skill) is Scale.PERCENTILE and has_plus and target <= _HIGHEST_ON_2D:
        raise Refusal(f"{name} is rolled on d%, like `({name} 75)`. For other dice, write `(2D 8+)`.")
    if _scale(skill) is Scale.TWO_DICE and target > _HIGHEST_ON_2D:
        raise Refusal(f"{name} is rolled on 2D, like `({name} 8+)`. For other dice, write `(d% 60+)`.")


def parse(text: str, word: book.Words = str) -> SkillCheck | None:
    """Parse a check such as `Pilot 8+` or `2D 8+`. Return None if the text does not end in a number."""
    match = re.fullmatch(r"(.+?)[\s:]+(?:DC ?)?([0-9]{1,3}) ?\+?", text.strip(), re.IGNORECASE)
    if match is None:
        return None
    subject, target = match.groups()
    if dice := _DICE.fullmatch(subject):
        return _plain_dice(dice, int(target))
    skills = _skills_by_name(word)
    if name := match_name(subject, skills):
        _require_fitting_target(skills[name], name, int(target), has_plus=text.strip().endswith("+"))
        return SkillCheck(int(target), skills[name].name)
    raise Refusal(
        f"{quoted(subject)} is not a skill that I know.{did_you_mean(subject, skills)} For any other skill, give plain "
        "dice, like `(2D 8+)`."
    )


def is_skill_name(text: str, word: book.Words) -> bool:
    return bool(match_name(text, _skills_by_name(word)))


def _skill(check: SkillCheck) -> Skill | None:
    return catalog.SKILLS[check.skill] if check.skill else None


def _scale(skill: Skill) -> Scale:
    return skill.scale or Scale.PERCENTILE


def label(check: SkillCheck, word: book.Words = str) -> str:
    """Write a check as a GM would, such as `Pilot 8+`."""
    if skill := _skill(check):
        return f"{word(skill.label)} {check.target}{'+' if _scale(skill) is Scale.TWO_DICE else ''}"
    count_prefix = check.count if check.count > 1 else ""
    dice = f"{check.count}D" if check.sides == 6 else f"{count_prefix}d{check.sides}"
    return f"{dice}{f'{check.bonus:+}' if check.bonus else ''} {check.target}+"


def _dice_and_target(check: SkillCheck) -> tuple[Roll, int]:
    """Return the dice and the least total that passes. A d% skill must beat the target, and other rolls may tie it."""
    skill = _skill(check)
    if skill is None:
        return replace(book.CHECK, die=d(check.sides), count=check.count), check.target
    if _scale(skill) is Scale.PERCENTILE:
        return replace(book.CHECK, die=PERCENTILE), check.target + 1
    if _scale(skill) is Scale.D20:
        return replace(book.CHECK, die=d(20)), check.target
    return replace(book.CHECK, die=d(6), count=2), check.target


def _skills_added(skill: Skill) -> list[Skill]:
    return [skill, _HELPED_BY[skill]] if skill in _HELPED_BY else [skill]


def whose_skill(public: PublicState, tables: Tables, check: SkillCheck) -> str:
    """Say who would make a check and with what, as in "Ana's Pilot". Return nothing for plain dice."""
    skill = _skill(check)
    return f"{who_rolls(public, *_skills_added(skill))}'s {book.word(public, tables, skill.label)}" if skill else ""


def _modifiers(public: PublicState, tables: Tables, check: SkillCheck) -> list[tuple[str, int]]:
    skill = _skill(check)
    if skill is None:
        return [("DM", check.bonus)]
    skills = _skills_added(skill)
    member = who_rolls(public, *skills)
    scores = [(book.word(public, tables, part.label), part.worth * member[part]) for part in skills]
    return [*scores, ("wounds", book.penalty(tables, member.health, _scale(skill)))]


def chance(public: PublicState, tables: Tables, check: SkillCheck) -> float:
    dice, least = _dice_and_target(check)
    needed = least - sum(number for _, number in _modifiers(public, tables, check))
    return chance_of(dice.die, dice.count, needed)


def roll(play: Play, check: SkillCheck) -> bool:
    """Roll a check, report who made it and how it went, and return whether it passed."""
    dice, least = _dice_and_target(check)
    modifiers = _modifiers(play.public, play.tables, check)
    throw = play.roll(dice)
    bonus = sum(number for _, number in modifiers)
    total = throw.total + bonus
    play.working(throw, label(check, play.word), f"{terms(modifiers)} = {total}", needed=least - bonus)
    has_passed = total >= least
    skill = whose_skill(play.public, play.tables, check)
    play.report(f"{f'{skill} check' if skill else 'The roll'} {'succeeds' if has_passed else 'fails'}.")
    return has_passed
