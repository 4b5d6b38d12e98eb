"""The d% check."""

from typing import NamedTuple

from rules.core import Referee, Roll, Throw, signed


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


def check(referee: Referee, roll: Roll, name: str, modifier: int, dc: int) -> Check:
    """Make a d% check against a DC that players know."""
    throw = referee.roll(roll)
    total = throw.total + modifier
    referee.working(throw, f"{name}, DC {dc}", f" {signed(modifier)} = {total}")
    return Check(throw, total, dc)


def blind_check(referee: Referee, roll: Roll, name: str, modifier: int, dc: int) -> Check:
    """A check whose DC would give the hourly roll away: players see their die and total, and nothing else."""
    throw = referee.roll(roll)
    total = throw.total + modifier
    referee.working(throw, name, f" {signed(modifier)} = {total}")
    referee.whisper(f"{name}: {total} against DC {dc}, {'passed' if total > dc else 'failed'}", roll.name)
    return Check(throw, total, dc)
