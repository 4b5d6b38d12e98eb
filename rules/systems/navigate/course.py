"""Navigate checks, and what they make of a trip's time."""

import math
from dataclasses import dataclass
from typing import Final, Literal

from rules.core import HOUR, Referee, Roll, Tables, terms
from rules.systems.navigate import book
from rules.systems.navigate.book import Length
from rules.systems.navigate.skills import GUIDE

REGAIN_DC = FORK_DC = 20
FIX_DC = 15
SEARCH_MINUTES = 12 * HOUR
_LONGEST_HOURS = {Length.SHORT: 12, Length.MODERATE: 48, Length.LONG: 168}

WORST_MISS_ON_COURSE = 5

TEN_IF_SAFE: Final = "ten if safe"
Take = Literal[10, 20, "ten if safe"] | None


@dataclass(frozen=True, slots=True)
class Navigator:
    skill: int
    guide: bool
    wounds: int = 0

    @property
    def bonus(self) -> int:
        return self.skill + GUIDE.worth * self.guide + self.wounds

    def chance(self, dc: int) -> float:
        """The chance that a rolled check makes this DC."""
        return sum(face + self.bonus >= dc for face in range(1, 21)) / 20

    def taking(self, take: Take, least_total: int) -> int | None:
        """The face that is taken in place of a roll, if any. Taking 10 is safe when it makes this total."""
        if take == TEN_IF_SAFE:
            return 10 if 10 + self.bonus >= least_total else None
        return take

    def is_sure(self, take: int | None, dc: int) -> bool:
        """Whether a face is taken in place of a roll, and makes this DC."""
        return take is not None and take + self.bonus >= dc

    def margin(self, referee: Referee, roll: Roll, name: str, dc: int, take: int | None = None) -> int:
        """How far the check is over its DC. Zero is a success."""
        bonuses = terms(
            [(referee.word("Navigate"), self.skill), ("Guide", GUIDE.worth * self.guide), ("wounds", self.wounds)]
        )
        name = referee.word(name)
        if take:
            if not self.is_sure(take, dc):
                referee.small_print(f"{name}, DC {dc}: take {take}{bonuses} = {take + self.bonus}")
            return take + self.bonus - dc
        throw = referee.roll(roll)
        referee.working(
            throw, f"{name}, DC {dc}", f"{bonuses or ' + 0'} = {throw.total + self.bonus}", needed=dc - self.bonus
        )
        return throw.total + self.bonus - dc


def length_of(minutes: int) -> Length:
    """The book's class of trip for this normal time."""
    return next((length for length, hours in _LONGEST_HOURS.items() if minutes <= hours * HOUR), Length.VERY_LONG)


def course_dc(tables: Tables, minutes: int) -> int:
    """The DC for a trip of this normal time."""
    return tables[book.COURSES].index[length_of(minutes),].dc


def minutes_taken(normal_minutes: int, margin: int, in_space: bool) -> int | None:
    """The trip's time, or None if the travellers lose their way at the halfway point."""
    if margin < -WORST_MISS_ON_COURSE:
        return None
    if margin < 0:
        return 2 * normal_minutes
    tenths_saved = min(margin // 5, 9) if in_space else 0
    return math.ceil(normal_minutes * (10 - tenths_saved) / 10)


def branch_picked(branches: list[str], true_branch: str, margin: int) -> str:
    """The true branch on a success, and otherwise a wrong one."""
    wrong = [branch for branch in branches if branch != true_branch]
    return true_branch if margin >= 0 else wrong[margin % len(wrong)]


def ten_if(chosen: bool) -> Literal[10] | None:
    """Taking 10 if that was chosen, and otherwise rolling."""
    return 10 if chosen else None
