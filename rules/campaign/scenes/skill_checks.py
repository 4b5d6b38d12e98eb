"""The skill checks that a scene's choice or `/roll` can call for: parsing one, giving its odds, and rolling it.

Each skill is rolled as its own game rolls it: on d% (percentile dice), on a d20, or on 2D (two six-sided dice). A DC is
the number to beat or to reach, and a DM is a modifier.
"""

import re
from dataclasses import replace
from typing import NamedTuple

from rules.campaign import Play, PublicState, book, catalog
from rules.campaign.crew import roster
from rules.campaign.crew.duty import party_members, who_rolls
from rules.campaign.crew.sheets import SKILL_NAME
from rules.campaign.crew.skill_names import (
    DICE_NAMES,
    HELPED_BY,
    HIGHEST_SMALL_NUMBER,
    SkillNames,
    is_rolled,
    own_level,
    scale_of,
    split_speciality,
)
from rules.campaign.crew.state import Member
from rules.campaign.scenes.definition import SkillCheck
from rules.campaign.setup.state import Preset
from rules.core import PERCENTILE, Dice, Refusal, Roll, Scale, Skill, Tables, d, match_name, quoted, read_name, terms
from rules.core.dice import Throw, chance_of
from rules.core.text import clean, match_part, nearest, plain_dashes, squash

_BONUS = r" ?(?:(?P<sign>[+-]) ?(?P<bonus>[0-9]{1,2}))?"
_DICE = re.compile(rf"(?P<count>[0-9]{{0,2}})d(?P<sides>[0-9]{{0,3}}|%){_BONUS}", re.IGNORECASE)
_SKILL = re.compile(rf"(?P<name>{SKILL_NAME}){_BONUS}")
_CHECK = re.compile(r"(?P<subject>.+?)[\s:]+(?P<dc>DC ?)?(?P<target>[0-9]{1,3}) ?(?P<plus>\+)?", re.IGNORECASE)
_NAMED_ROLLER = re.compile(r"(?P<name>.+?)['’ʼ]s? (?P<check>.+)")
_LOWEST_PLAIN_TARGET = 10  # A lower number with no plus sign is more likely to be a level, as in `Pilot 2`.
_MAX_DICE = 10
_SCALE_DICE = {Scale.TWO_DICE: (2, 6), Scale.D20: (1, 20), Scale.PERCENTILE: (1, 100)}  # as count and sides
_UNTRAINED: dict[Preset | None, int] = {Preset.TRAVELLER: -3, Preset.SWN: -1}


class Attempt(NamedTuple):
    """One throw of a check."""

    throw: Throw
    modifiers: list[tuple[str, int]]
    least: int  # the lowest total that passes

    @property
    def bonus(self) -> int:
        return sum(number for _, number in self.modifiers)

    @property
    def total(self) -> int:
        return self.throw.total + self.bonus


def _bonus(match: re.Match[str]) -> int:
    return int(f"{match['sign']}{match['bonus']}") if match["bonus"] else 0


def _plain_dice(match: re.Match[str], target: int) -> SkillCheck:
    count = int(match["count"] or 1)
    sides = 100 if match["sides"] == "%" else int(match["sides"] or 6)
    if not (1 <= count <= _MAX_DICE and 2 <= sides <= 100):
        raise Refusal(f"A check throws 1 to {_MAX_DICE} dice of 2 to 100 sides, like `(2D 8+)`.")
    return SkillCheck(target, None, count, sides, _bonus(match))


def _rolled_skill(name: str, names: SkillNames) -> Skill | None:
    skill = names.system_skill(name)
    return skill if skill and is_rolled(skill) else None


def _means_own_skill(skill: Skill, name: str, target: int, names: SkillNames, *, has_plus: bool) -> bool:
    """Return whether a check that names a system's skill is written for the different dice of the campaign's game."""
    if not names.has_other_dice(skill):
        return False
    if scale_of(skill) is Scale.PERCENTILE:
        return target <= HIGHEST_SMALL_NUMBER
    # `Pilot 8+` and `Navigate 15` have to keep their own dice in every game, since the library's adventures use them.
    return has_plus if names.scale is Scale.TWO_DICE else not has_plus and names.is_held(name)


def _require_fitting_target(scale: Scale, name: str, target: int, *, has_plus: bool) -> None:
    """Refuse a target number that was plainly meant for other dice."""
    if scale is Scale.PERCENTILE and has_plus and target <= HIGHEST_SMALL_NUMBER:
        raise Refusal(f"{name} is rolled on {DICE_NAMES[scale]}, like `({name} 75)`. For other dice, write `(2D 8+)`.")
    if scale is Scale.TWO_DICE and target > HIGHEST_SMALL_NUMBER:
        raise Refusal(f"{name} is rolled on {DICE_NAMES[scale]}, like `({name} 8+)`. For other dice, write `(d% 60+)`.")


def _probably_meant(name: str, names: SkillNames) -> str | None:
    """Return the known name, if any, of which a name that is not known looks like a misspelling."""
    general, speciality = split_speciality(name)
    if not is_skill_name(general, names):
        return nearest(general, [*names.general, *(known for known in names.systems if _rolled_skill(known, names))])
    parts = {held: split_speciality(held) for held in names.own}
    related = {part[1]: held for held, part in parts.items() if part[1] and squash(part[0]) == squash(general)}
    return related.get(nearest(speciality, related) or "")


def _own_check(typed: str, target: int, bonus: int, names: SkillNames) -> SkillCheck:
    name = match_name(typed, [*names.own, *names.general])
    if name is None and (meant := _probably_meant(typed, names)):
        raise Refusal(
            f"{quoted(typed)} is not a skill that I know. Did you mean {meant}? If it is a different skill, first give "
            "it to a character with `/crew set skills:`."
        )
    count, sides = _SCALE_DICE[names.scale]
    return SkillCheck(target, None, count, sides, bonus, name or read_name(typed))


def parse(text: str, names: SkillNames) -> SkillCheck | None:
    """Parse a check such as `Pilot 8+`, `Streetwise+1 8+` or `2D 8+`. Return None if the text is not like one."""
    match = _CHECK.fullmatch(plain_dashes(text).strip())
    if match is None:
        return None
    target = int(match["target"])
    has_plus = bool(match["plus"])
    if dice := _DICE.fullmatch(match["subject"]):
        return _plain_dice(dice, target)
    subject = _SKILL.fullmatch(match["subject"])
    if subject is None:
        return None
    name = subject["name"]
    skill = _rolled_skill(name, names)
    if skill and not _means_own_skill(skill, name, target, names, has_plus=has_plus):
        check = SkillCheck(target, skill.name, bonus=_bonus(subject))
    else:
        check = _own_check(name, target, _bonus(subject), names)
        if names.scale is Scale.TWO_DICE and not (has_plus or match["dc"] or skill or names.is_held(name)):
            return None  # It is more likely to be ordinary words, such as `Room 12`.
    _require_fitting_target(_scale(check), name, target, has_plus=has_plus)
    return check


def _names_known_skill(text: str, names: SkillNames) -> bool:
    match = _CHECK.fullmatch(plain_dashes(text).strip())
    subject = match and _SKILL.fullmatch(match["subject"])
    return bool(subject and is_skill_name(subject["name"], names))


def parse_with_roller(text: str, names: SkillNames) -> SkillCheck | None:
    """Parse a check that may say who rolls it, such as `Zed's Streetwise 8+`."""
    match = _NAMED_ROLLER.fullmatch(text)
    if match is None or _names_known_skill(text, names):
        return parse(text, names)
    is_character = match_part(match["name"], [member.name for member in names.crew.members])
    if not (is_character or _names_known_skill(match["check"], names)):
        return parse(text, names)
    check = parse(match["check"], names)
    if check is None or not (check.skill or check.own_skill):
        return None
    return replace(check, roller=roster.member_called(names.crew, match["name"]).name)


def is_plainly_check(text: str, names: SkillNames) -> bool:
    """Return whether some words are written as a check, and could hardly be prose."""
    match = _CHECK.fullmatch(text)
    if match is None:
        return False
    named = _NAMED_ROLLER.fullmatch(text)
    is_skill = _names_known_skill(named["check"] if named else text, names)
    return bool(match["plus"] or match["dc"]) or (is_skill and int(match["target"]) >= _LOWEST_PLAIN_TARGET)


def parse_without_target(text: str, names: SkillNames) -> SkillCheck | None:
    """Parse a known skill with any modifier, such as `Streetwise+1`, as a check whose target means nothing."""
    subject = _SKILL.fullmatch(plain_dashes(clean(text)))
    if subject is None:
        return None
    name = subject["name"]
    skill = _rolled_skill(name, names)
    if skill and not (names.has_other_dice(skill) and names.is_held(name)):
        return SkillCheck(0, skill.name, bonus=_bonus(subject))
    is_known = names.is_held(name) or _probably_meant(name, names)
    return _own_check(name, 0, _bonus(subject), names) if is_known else None


def is_skill_name(text: str, names: SkillNames) -> bool:
    return bool(_rolled_skill(text, names)) or names.is_held(text)


def warning(check: SkillCheck | None, names: SkillNames) -> str:
    """Return a warning for a check of a skill that nobody has, or else nothing."""
    if not (check and check.own_skill) or names.is_held(check.own_skill):
        return ""
    return (
        f"Nobody in the crew has the skill {quoted(check.own_skill)}, so it is rolled untrained, on "
        f"{DICE_NAMES[_scale(check)]}. `/crew set skills:` gives it to a character."
    )


def _skill(check: SkillCheck) -> Skill | None:
    return catalog.SKILLS[check.skill] if check.skill else None


def _scale(check: SkillCheck) -> Scale:
    """Return the dice of a check that names a skill."""
    if skill := _skill(check):
        return scale_of(skill)
    return next((scale for scale, (_, sides) in _SCALE_DICE.items() if sides == check.sides), Scale.TWO_DICE)


def _skill_name(check: SkillCheck, word: book.Words) -> str:
    """Return the name of a check's skill, or nothing for plain dice."""
    skill = _skill(check)
    return word(skill.label) if skill else check.own_skill or ""


def label(check: SkillCheck, word: book.Words = str, *, has_target: bool = True) -> str:
    """Write a check as a GM would, such as `Pilot 8+`."""
    name = _skill_name(check, word)
    count_prefix = check.count if check.count > 1 else ""
    dice = f"{check.count}D" if check.sides == 6 else f"{count_prefix}d{check.sides}"
    subject = f"{name or dice}{f'{check.bonus:+}' if check.bonus else ''}"
    plus = "" if name and _scale(check) is not Scale.TWO_DICE else "+"
    return f"{subject} {check.target}{plus}" if has_target else subject


def _dice_and_target(check: SkillCheck) -> tuple[Roll, int]:
    """Return the dice and the least total that passes. A d% skill must beat the target, and other rolls may tie it."""
    if not (check.skill or check.own_skill):
        return replace(book.CHECK, die=d(check.sides), count=check.count), check.target
    if _scale(check) is Scale.PERCENTILE:
        return replace(book.CHECK, die=PERCENTILE), check.target + 1
    count, sides = _SCALE_DICE[_scale(check)]
    return replace(book.CHECK, die=d(sides), count=count), check.target


def _skills_added(skill: Skill) -> list[Skill]:
    return [skill, HELPED_BY[skill]] if skill in HELPED_BY else [skill]


def _own_score(public: PublicState, member: Member, name: str) -> tuple[str, int]:
    """Return what an own skill adds to a member's roll, with the word for it."""
    level = own_level(member.own_skills, name)
    return ("untrained", _UNTRAINED.get(public.game, 0)) if level is None else (name, level)


def _roller(public: PublicState, check: SkillCheck) -> Member | None:
    """Return who makes a check for the crew. Plain dice are nobody's."""
    if (named := public.crew.named(check.roller or "")) and named.is_available:
        return named
    if skill := _skill(check):
        return who_rolls(public, *_skills_added(skill))
    if (name := check.own_skill) is None:
        return None

    def fitness(member: Member) -> tuple[int, bool, int]:
        return _own_score(public, member, name)[1], own_level(member.own_skills, name) is not None, -member.health.rank

    candidates = [member for member in party_members(public) if member.is_available]
    return max(candidates, key=fitness, default=public.crew.nobody)


def whose_skill(public: PublicState, tables: Tables, check: SkillCheck) -> str:
    """Say who would make a check and with what, as in "Ana's Pilot". Return nothing for plain dice."""
    member = _roller(public, check)
    return f"{member}'s {_skill_name(check, book.words(public, tables))}" if member else ""


def _modifiers(public: PublicState, tables: Tables, check: SkillCheck, member: Member | None) -> list[tuple[str, int]]:
    if member is None:
        return [("DM", check.bonus)]
    if skill := _skill(check):
        scores = [(book.word(public, tables, part.label), part.worth * member[part]) for part in _skills_added(skill)]
    else:
        scores = [_own_score(public, member, _skill_name(check, str))]
    return [*scores, ("DM", check.bonus), ("wounds", book.penalty(tables, member.health, _scale(check)))]


def chance(public: PublicState, tables: Tables, check: SkillCheck) -> float:
    dice, least = _dice_and_target(check)
    needed = least - sum(number for _, number in _modifiers(public, tables, check, _roller(public, check)))
    return chance_of(dice.die, dice.count, needed)


def attempt(public: PublicState, tables: Tables, dice: Dice, check: SkillCheck, member: Member | None) -> Attempt:
    """Throw the dice of a check for a member, or for nobody if they are plain dice."""
    named_roll, least = _dice_and_target(check)
    return Attempt(dice.throw(named_roll), _modifiers(public, tables, check, member), least)


def _give_wounds_to(play: Play, member: Member, scene_key: str | None) -> None:
    """Have a member take any wounds that a scene deals in this move, and any that the scenes of its `next` deal."""
    bearers: dict[str, Member] = {}
    while (scene := play.script.by_key(scene_key)) and scene.key not in bearers:
        bearers[scene.key] = member
        scene_key = scene.next
    play.wound_bearers |= bearers


def roll(play: Play, check: SkillCheck, failure_key: str | None = None) -> bool:
    """Roll a check, report how it went, and return whether it passed. A failure leads to the scene `failure_key`."""
    member = _roller(play.public, check)
    made = attempt(play.public, play.tables, play.dice, check, member)
    sum_text = f"{terms(made.modifiers)} = {made.total}"
    play.working(made.throw, label(check, play.word), sum_text, needed=made.least - made.bonus)
    has_passed = made.total >= made.least
    skill = whose_skill(play.public, play.tables, check)
    play.report(f"{f'{skill} check' if skill else 'The roll'} {'succeeds' if has_passed else 'fails'}.")
    if not has_passed and member and member is not play.crew.nobody:
        _give_wounds_to(play, member, failure_key)
    return has_passed
