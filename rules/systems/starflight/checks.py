"""The d% check."""

from typing import NamedTuple

from rules.core import Referee, Roll, Score, Throw


class Check(NamedTuple):
    throw: Throw
    total: int
    dc: int

    @property
    def passed(self) -> bool:
        return self.total > self.dc

    @property
    def fumbled(self) -> bool:
        return self.throw.total <= 9

    @property
    def aced(self) -> bool:
        return self.throw.total >= 90

    @property
    def succeeded(self) -> bool:
        """Whether it passes, for a check that has criticals."""
        return self.aced or (self.passed and not self.fumbled)


def check(referee: Referee, roll: Roll, name: str, score: Score, dc: int, *, criticals: bool = False) -> Check:
    """Make a d% check against a DC that players know. If a critical overrules the total, say why."""
    throw = referee.roll(roll)
    total = throw.total + score.total
    needed = None if criticals else dc + 1 - score.total  # with criticals, a low roll always fails
    referee.working(throw, f"{score.title(referee.word(name))}, DC {dc}", f" {score} = {total}", needed=needed)
    made = Check(throw, total, dc)
    if criticals and made.succeeded != made.passed:
        rule = "90 or more succeeds" if made.aced else "under 10 fails"
        referee.small_print(f"A roll of {rule}, whatever the total")
    return made


def blind_check(referee: Referee, roll: Roll, name: str, score: Score, dc: int, *, criticals: bool = False) -> Check:
    """A check whose DC would give the hourly roll away: players see their die and total, and nothing else."""
    throw = referee.roll(roll)
    total = throw.total + score.total
    name = referee.word(name)
    referee.working(throw, score.title(name), f" {score} = {total}")
    made = Check(throw, total, dc)
    verdict = "passed" if made.passed else "failed"
    if criticals and (made.aced or made.fumbled):
        verdict = "a critical success (a roll of 90 or more)" if made.aced else "a critical failure (a roll under 10)"
    referee.whisper(f"{name}: {total} against DC {dc}, {verdict}", roll.name)
    return made


def chance(modifier: int, dc: int, *, criticals: bool = False) -> float:
    """The chance that a check succeeds."""
    if criticals:
        return (10 + sum(face + modifier > dc for face in range(10, 90))) / 100
    return sum(face + modifier > dc for face in range(100)) / 100
