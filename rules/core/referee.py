"""The base class of `Play`. It gives a rule its dice, its tables, and ways to write notes."""

from rules.core.dice import Dice, Die, Roll, Throw
from rules.core.notes import STAGED, Note, SecretNote, Voice
from rules.core.tables import R, Table, Tables


class Referee:
    def __init__(self, dice: Dice, tables: Tables) -> None:
        self.dice = dice
        self.tables = tables
        self.notes: list[Note] = []
        self.secrets: list[SecretNote] = []

    def roll(self, roll: Roll, die: Die | None = None, count: int | None = None) -> Throw:
        """Make a named roll."""
        return self.dice.throw(roll, die, count)

    def look_up(self, table: Table[R], *key: object) -> R:
        """Return a row of a table, using the GM's replacement if there is one."""
        return self.tables[table].index[key]

    def word(self, name: str) -> str:
        """Return what the players call a skill or a thing that the rule texts call `name`."""
        return name

    def title(self, text: str) -> None:
        """Set the card's heading."""
        self.notes.append(Note(Voice.TITLE, text))

    def narrate(self, text: str) -> None:
        """Tell the players a detail that a recap can leave out."""
        self.notes.append(Note(Voice.COLOUR, text))

    def report(self, text: str) -> None:
        """Tell the players what happened."""
        self.notes.append(Note(Voice.EVENT, text))

    def announce(self, text: str) -> None:
        """Tell the players of a major event, such as a job's end, which a recap keeps before any other."""
        self.notes.append(Note(Voice.EVENT, text, is_major=True))

    def tell(self, text: str) -> None:
        """Show the players prose that the GM wrote."""
        self.notes.append(Note(Voice.STORY, text))

    def small_print(self, text: str) -> None:
        """Add a line to the small print at the foot of the card."""
        self.notes.append(Note(Voice.DICE, text))

    def working(self, throw: Throw, name: str, rest: str, *, secret: bool = False, needed: int | None = None) -> None:
        """Record a roll: in the card's small print if it is open, or for the GM alone if it is secret.

        `needed` is the least that the dice must show for a check to pass. One that could not fail gets no small print,
        unless a GM chose its dice, which players are always told.
        """
        if secret or throw.roll.secret:
            self.secrets.append(SecretNote(f"{name}: {throw}{rest}", throw.roll.name, throw.staged))
        elif needed is None or needed > throw.lowest or throw.staged:
            self.small_print(f"{name} {STAGED}: {throw}{rest}" if throw.staged else f"{name}: {throw}{rest}")

    def whisper(self, words: str, roll: str = "", *, small: bool = False) -> None:
        """Tell the GM alone."""
        self.secrets.append(SecretNote(words, roll, small=small))
