"""People met on a d66 table."""

from dataclasses import dataclass

from rules.core import Count, Line, Referee, Small, Table, listing, signed, strong
from rules.systems.traveller import book

_FLAGS = {"L": "a skilled leader", "G": "guns", "A": "armor", "V": "a vehicle"}


@dataclass(frozen=True, slots=True)
class Strangers:
    """A group as the party could see it, with nothing of its true nature."""

    seen_as: Line
    number: Count
    flags: Line = ""
    tech_level: Small | None = None

    def __str__(self) -> str:
        return f"The party meets {self.seen_as}: {self.number} in all."

    @property
    def outfit(self) -> str:
        """How they are equipped."""
        gear = [_FLAGS[letter] for letter in "GAV" if letter in self.flags.upper()]
        level = "" if self.tech_level is None else f", and gear of tech level {self.tech_level}"
        return f"{listing(gear) if gear else 'no arms to be seen'}{level}"


def roll_encounter(referee: Referee, table: Table[book.Group], tech_level: int | None) -> Strangers:
    """Tell the GM everything, and return what the party could see."""
    throw = referee.roll(book.ENCOUNTER)
    tens, units = throw.faces
    group = table.index[tens * 10 + units,]
    number = _number(referee, group)
    flags = [meaning for letter, meaning in _FLAGS.items() if letter in group.flags.upper()]
    having = f", with {listing(flags)}" if flags else ""
    referee.whisper(f"{table.title}: {tens}{units} → {strong(f'{number} {group.encounter}')}{having}", throw.roll.name)
    referee.whisper(f"{_equipment(tech_level, group.tech)} {group.note}".strip())
    reaction = referee.roll(book.REACTION)
    mood = referee.look_up(book.REACTIONS, reaction.total).reaction
    referee.working(reaction, "Reaction", f" = {reaction.total} → {strong(mood)}")
    level = None if tech_level is None else max(0, tech_level + group.tech)
    return Strangers(group.seen_as or group.encounter, number, group.flags, level)


def _number(referee: Referee, group: book.Group) -> int:
    if not group.dice:
        return max(1, group.plus)
    throw = referee.roll(book.ENCOUNTER_NUMBER, count=group.dice)
    number = max(1, throw.total + group.plus)
    referee.working(throw, "Number", f"{f' {signed(group.plus)}' if group.plus else ''} = {number}")
    return number


def _equipment(tech_level: int | None, adjustment: int) -> str:
    relative = f"the world's {adjustment:+}" if adjustment else "the world's own"
    if tech_level is None:
        return f"Their tech level is {relative}, which is unknown."
    return f"Equipped to tech level {max(0, tech_level + adjustment)} ({relative})."
