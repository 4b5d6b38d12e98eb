"""The named rolls. The rulings are in `book.toml`."""

from rules.core import Book, Roll, d

DRILL = Roll("drill", d(6), 2)
OFF_COURSE = Roll("off_course", d(20_000), secret=True)

BOOK = Book(__package__)
