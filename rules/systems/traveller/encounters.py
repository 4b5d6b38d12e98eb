"""People met on a d66 table."""

from rules.core import Referee, Table, listing, signed, strong
from rules.systems.traveller import book

_FLAGS = {"L": "a skilled leader", "G": "guns", "A": "armor", "V": "a vehicle"}


def roll_encounter(referee: Referee, table: Table[book.Group], tech_level: int | None) -> str:
    """Tell the GM everything, and return the line that the party could be told."""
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
    return f"The party meets {group.seen_as or group.encounter}: {number} in all."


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
