"""What every procedure works with: dice, tables, and somewhere to write."""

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
        """A row of the table in force."""
        return self.tables[table].index[key]

    def title(self, text: str) -> None:
        """Head the card."""
        self.notes.append(Note(Voice.TITLE, text))

    def narrate(self, text: str) -> None:
        """Tell the table something that a recap can do without."""
        self.notes.append(Note(Voice.COLOUR, text))

    def report(self, text: str) -> None:
        """Tell the table what happened."""
        self.notes.append(Note(Voice.EVENT, text))

    def tell(self, text: str) -> None:
        """Give the table the GM's own prose."""
        self.notes.append(Note(Voice.STORY, text))

    def small_print(self, text: str) -> None:
        """Show the table some working."""
        self.notes.append(Note(Voice.DICE, text))

    def working(self, throw: Throw, name: str, rest: str, *, secret: bool = False) -> None:
        """Write down a roll where its kind belongs: an open one on the card, a secret one behind the screen."""
        if secret or throw.roll.secret:
            self.secrets.append(SecretNote(f"{name}: {throw}{rest}", throw.roll.name, throw.staged))
        else:
            self.small_print(f"{name} {STAGED}: {throw}{rest}" if throw.staged else f"{name}: {throw}{rest}")

    def whisper(self, words: str, roll: str = "", *, small: bool = False) -> None:
        """Tell the GM alone."""
        self.secrets.append(SecretNote(words, roll, small=small))
