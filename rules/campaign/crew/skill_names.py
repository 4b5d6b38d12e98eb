"""What the name of a skill means in a campaign: a skill of one of the rule systems, or a character's own.

A character's own skills have any names, and are rolled on the dice of the campaign's game. A name can end in a
speciality, as `Gun Combat (slug)` does.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

from rules.campaign import PublicState, book, catalog
from rules.campaign.crew.state import Crew
from rules.campaign.setup.state import Preset
from rules.core import Scale, Skill, Tables, match_name
from rules.core.text import squash
from rules.systems.navigate.skills import GUIDE, NAVIGATE
from rules.systems.spike.skills import SWN_INTELLIGENCE, SWN_NAVIGATION

# For each of these skills, a second score that is added to the roll. A check cannot name that second score.
HELPED_BY = {NAVIGATE: GUIDE, SWN_NAVIGATION: SWN_INTELLIGENCE}
HIGHEST_SMALL_NUMBER = 20  # A score or a target above this was not meant for 2D.
DICE_NAMES = {Scale.PERCENTILE: "d%", Scale.D20: "d20", Scale.TWO_DICE: "2D"}
_GAME_SCALES: dict[Preset | None, Scale] = {Preset.STARFLIGHT: Scale.PERCENTILE, Preset.D20: Scale.D20}


def scale_of(skill: Skill) -> Scale:
    return skill.scale or Scale.PERCENTILE


def is_rolled(skill: Skill) -> bool:
    """Return whether a check can name a skill, which it cannot if the skill only helps another roll."""
    return skill.kind is int and skill not in HELPED_BY.values()


def split_speciality(name: str) -> tuple[str, str]:
    """Split `Gun Combat (slug)` into `Gun Combat` and `slug`. The second is empty if the name has no speciality."""
    general, _, speciality = name.partition("(")
    return general.strip(), speciality.strip(" )")


def own_level(scores: Mapping[str, int], name: str) -> int | None:
    """Return the level that someone with these own skills has in a skill, or None if they are untrained in it."""
    general, speciality = split_speciality(name)
    related = {held: score for held, score in scores.items() if squash(split_speciality(held)[0]) == squash(general)}
    if not related:
        return None
    if not speciality:
        return max(related.values())
    held = match_name(name, related) or match_name(general, related)
    return related[held] if held else 0


@dataclass(frozen=True)
class SkillNames:
    """The skills that a campaign knows by name."""

    word: book.Words = str
    game: Preset | None = None
    own: tuple[str, ...] = ()  # every own skill in the crew
    crew: Crew = field(default_factory=Crew)  # whom a check can name as its roller

    @classmethod
    def of(cls, public: PublicState, tables: Tables) -> "SkillNames":
        own = dict.fromkeys(name for member in public.crew.members for name in member.own_skills)
        return cls(book.words(public, tables), public.game, tuple(own), public.crew)

    @property
    def scale(self) -> Scale:
        """The dice on which own skills are rolled."""
        return _GAME_SCALES.get(self.game, Scale.TWO_DICE)

    @cached_property
    def systems(self) -> dict[str, Skill]:
        """The systems' skills, by the rule texts' names and the game's. The library uses the first, so those win."""
        by_text = {skill.label: skill for skill in catalog.SKILLS.values()}
        return by_text | {self.word(name): skill for name, skill in by_text.items() if self.word(name) not in by_text}

    @cached_property
    def general(self) -> list[str]:
        """The crew's own skills without their specialities."""
        return [split_speciality(name)[0] for name in self.own]

    def system_skill(self, typed: str) -> Skill | None:
        name = match_name(typed, self.systems)
        return self.systems[name] if name else None

    def is_held(self, typed: str) -> bool:
        """Return whether anyone in the crew has this own skill, in any speciality."""
        return bool(match_name(split_speciality(typed)[0], self.general))

    def has_other_dice(self, skill: Skill) -> bool:
        """Return whether the campaign has a game whose dice are not those of a system's skill."""
        return self.game is not None and is_rolled(skill) and scale_of(skill) is not self.scale
