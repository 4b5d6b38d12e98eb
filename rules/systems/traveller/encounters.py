"""People met on an encounter table."""

import re
from dataclasses import dataclass

from rules.core import NAME_LENGTH, Count, Line, Referee, Small, Table, bold, join_words, signed
from rules.systems.traveller import book

NEUTRAL_REACTION = 7
_FLAGS = {"L": "a skilled leader", "G": "guns", "A": "armor", "V": "a vehicle"}
_STOPS = (".", "!", "?", "…", ".”", '."', ".)")
_MAX_WORDS_IN_A_NAME = 6
_OWN_COUNT = re.compile(r"(?i)(?:an?|the|no|none|nobody|nothing|one|two|three|four|five|six|[0-9]\S*)(?: |$)")


def _is_sentence(result: str) -> bool:
    """Whether a result tells what happens, or how many, rather than naming people who can be counted."""
    is_long = len(result.split()) > _MAX_WORDS_IN_A_NAME or len(result) > NAME_LENGTH
    return is_long or result.endswith(_STOPS) or bool(_OWN_COUNT.match(result))


def _is_counted(group: book.Group) -> bool:
    has_own_number = (group.dice, group.plus) != (1, 0)
    return has_own_number or not _is_sentence(group.encounter)


@dataclass(frozen=True, slots=True)
class Strangers:
    """A group as the party could see it, with nothing of its true nature."""

    seen_as: Line
    number: Count
    flags: Line = ""
    tech_level: Small | None = None
    is_counted: bool = True  # or else `seen_as` says all that there is to say
    reaction: Small = NEUTRAL_REACTION  # the secret 2D throw for how they take to the party

    def __str__(self) -> str:
        if self.is_counted and self.seen_as.endswith(_STOPS):
            return f"{self.seen_as} There {'is' if self.number == 1 else 'are'} {self.number} in all."
        if not self.is_counted:
            return self.seen_as if self.seen_as.endswith(_STOPS) else f"{self.seen_as}."
        return f"The party meets {self.seen_as}: {self.number} in all."

    @property
    def appearance(self) -> str:
        """How they look, in words that can stand inside a sentence."""
        return self.seen_as if self.is_counted and not self.seen_as.endswith(_STOPS) else "strangers"

    @property
    def outfit(self) -> str:
        """How they are equipped."""
        gear = [_FLAGS[letter] for letter in "GAV" if letter in self.flags.upper()]
        level = "" if self.tech_level is None else f", and gear of tech level {self.tech_level}"
        return f"{join_words(gear) if gear else 'no visible weapons'}{level}"


def roll_encounter(referee: Referee, table: Table[book.Group], tech_level: int | None) -> Strangers:
    """Tell the GM everything, and return what the party could see."""
    dice = table.dice
    throw = referee.roll(book.ENCOUNTER, dice.die, dice.count)
    result = dice.result(throw.faces)
    group = table.index[result,]
    number = _number(referee, group)
    met = f"{number} {group.encounter}" if _is_counted(group) else group.encounter
    flags = [meaning for letter, meaning in _FLAGS.items() if letter in group.flags.upper()]
    having = f", with {join_words(flags)}" if flags else ""
    referee.whisper(f"{table.title}: {result} → {bold(met)}{having}", throw.roll.name)
    referee.whisper(f"{_equipment(tech_level, group.tech)} {group.note}".strip())
    reaction = referee.roll(book.REACTION)
    mood = referee.look_up(book.REACTIONS, reaction.total).reaction
    referee.working(reaction, "Reaction", f" = {reaction.total} → {bold(mood)}")
    level = None if tech_level is None else max(0, tech_level + group.tech)
    is_counted = bool(group.seen_as) or _is_counted(group)
    return Strangers(group.seen_as or group.encounter, number, group.flags, level, is_counted, reaction.total)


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
