"""Game days as a campaign names them: counted from its start, or as Traveller's day and year."""

import re
from dataclasses import dataclass
from typing import Annotated, Self

from pydantic import Field

from rules.core.figures import DAY, HOUR, day_of
from rules.core.quantities import NUMBER
from rules.core.refusal import Refusal
from rules.core.text import clean, plain_dashes, quoted

_YEAR = 365
_DAY_FIRST = re.compile(r"(?P<day>[0-9]{1,3}) ?[-/] ?(?P<year>[0-9]{1,5})")
_YEAR_FIRST = re.compile(r"(?P<year>[0-9]{4,5}) ?[-/] ?(?P<day>[0-9]{3})")


def _days_since_year_0(typed: str) -> int | None:
    """The date that was typed, or None if it is not written as one."""
    text = plain_dashes(clean(typed))
    found = _DAY_FIRST.fullmatch(text) or _YEAR_FIRST.fullmatch(text)
    if found is None:
        return None
    if not 1 <= int(found["day"]) <= _YEAR:
        raise Refusal(f"{quoted(typed)} is not a date, since a year's days run from 001 to {_YEAR}.")
    return int(found["year"]) * _YEAR + int(found["day"]) - 1


@dataclass(frozen=True, slots=True)
class Calendar:
    """Without a `start`, days are only counted."""

    start: Annotated[int, Field(ge=-(10**9), le=10**9)] | None = None  # day 1, in days since 001-0

    @classmethod
    def read(cls, typed: str, today: int) -> Self:
        """The calendar in which this game day has the date that was typed, or with `off` none."""
        if clean(typed).lower() in ("off", "none"):
            return cls()
        date = _days_since_year_0(typed)
        if date is None:
            raise Refusal(f"{quoted(typed)} is not a date. Give the day and the year, like `001-1105`, or `off`.")
        return cls(date - (today - 1))

    @property
    def has_dates(self) -> bool:
        return self.start is not None

    def day(self, number: int) -> str:
        """A game day: `Day 4`, or `004-1105`."""
        if self.start is None:
            return f"Day {number:,}"
        year, days = divmod(self.start + number - 1, _YEAR)
        return f"{days + 1:03}-{year}"

    def time(self, minutes: int) -> str:
        """Game minutes as a day and a time."""
        return f"{self.day(day_of(minutes))}, {minutes % DAY // HOUR:02}:{minutes % HOUR:02}"

    def read_day(self, typed: str, last: int) -> int:
        """The game day that a number or a date means."""
        date = _days_since_year_0(typed)
        if date is None:
            return NUMBER.read_whole(re.sub(r"(?i)^\s*day", "", typed), "`day`", 1, last)
        if self.start is None:
            raise Refusal(
                f"{quoted(typed)} is a date, but this campaign has no calendar. Set today's date first, with "
                "`/campaign set date:`."
            )
        number = date - self.start + 1
        if not 1 <= number <= last:
            raise Refusal(f"{quoted(typed)} is out of range. `day` must be from {self.day(1)} to {self.day(last)}.")
        return number
