"""Turns the rules' text into Discord's Markdown. All Markdown in it is escaped, so users cannot inject formatting.

The rules mark their text with control characters instead: a pair of `STRONG` for bold, and of `MOMENT` for a time.
"""

import re

from bot import markdown
from rules.core import MOMENT, STRONG, Note, Voice, impersonal, shorten, unmarked

LONGEST_LINE = 900
_NEEDS_ESCAPING = re.compile(r"[\\*_~|<>#\[\]]|:(?=//)|^[-+]|(?:(?<=^\d)|(?<=^\d\d))[.)](?= )")
_TIMESTAMP = re.compile(f"{MOMENT}([0-9]{{1,11}}){MOMENT}")


def _escape(text: str) -> str:
    return _NEEDS_ESCAPING.sub(r"\\\g<0>", text).replace("@", "@\u200b")  # a zero-width space stops a mention


def _escape_outside_code(text: str) -> str:
    """Escape the text, except for the parts between backticks."""
    if "`" not in text:
        return _escape(text)
    return "".join(f"`{part}`" if n % 2 and part else _escape(part) for n, part in enumerate(text.split("`")))


def line(text: str, *, whole: bool = False) -> str:
    """Return one line of the rules' text as Markdown. A long line is shortened, unless `whole` is set."""
    text = impersonal(text)  # drops the marks that `/me forget` uses to find a user's words
    parts = (text if whole else shorten(text, LONGEST_LINE)).replace("\n", " ").split(STRONG)
    marked = "".join(
        f"**{_escape_outside_code(part)}**" if n % 2 and part else _escape_outside_code(part)
        for n, part in enumerate(parts)
    )
    return _TIMESTAMP.sub(r"<t:\1:R>", marked) if MOMENT in marked else marked


def prose(text: str) -> str:
    """Return a GM's prose as Markdown, in which only line breaks, emphasis, spoilers and Discord's tags work."""
    return "".join(
        part.text if part.is_markup else "\n".join(map(_escape, part.text.split("\n")))
        for part in markdown.parse_prose(text)
    )


def note_line(note: Note) -> str:
    """Return a note as Markdown: as prose if a GM wrote it, and otherwise as one line."""
    return prose(note.text) if note.voice is Voice.STORY else line(note.text)


def lines(text: str) -> str:
    return "\n".join(map(line, text.split("\n")))


def heading(text: str) -> str:
    return f"### {line(text)}"


def small(text: str, *, whole: bool = False) -> str:
    return f"-# {line(text, whole=whole)}"


def plain_label(text: str, length: int) -> str:
    """Return the text with no formatting, for labels and menus, which do not show Markdown."""
    return shorten(unmarked(text).replace("`", ""), length)


def mention(user_id: int) -> str:
    """Return the code that Discord shows as a user's name. It does not ping by itself."""
    return f"<@{user_id}>"


def timestamp(unix_time: int) -> str:
    """Return the code that Discord shows as a date and time in each reader's own zone."""
    return f"<t:{unix_time}:f>"


def relative_time(unix_time: int) -> str:
    """Return the code that Discord shows as a countdown, such as `in 24 hours`."""
    return f"<t:{unix_time}:R>"


def gauge(fraction: float, cells: int = 8) -> str:
    """Draw a bar for a fraction. It is empty only at 0, and full only at 1."""
    if fraction <= 0:
        filled = 0
    elif fraction >= 1:
        filled = cells
    else:
        filled = min(max(round(fraction * cells), 1), cells - 1)
    return "▰" * filled + "▱" * (cells - filled)
