"""From the rules' plain text to Discord's Markdown. Everything is escaped, so users' text stays text."""

import re

from bot import markdown
from rules.core import MOMENT, STRONG, Note, Voice, impersonal, shorten, unmarked

LONGEST_LINE = 900
PROSE_HINT = "**Bold**, *italics*, ||spoilers|| and line breaks work."
_SPECIAL = re.compile(r"[\\*_~|<>#\[\]]|:(?=//)|^[-+]|(?:(?<=^\d)|(?<=^\d\d))[.)](?= )")
_MOMENT = re.compile(f"{MOMENT}([0-9]{{1,11}}){MOMENT}")


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).replace("@", "@\u200b")


def _with_code(text: str) -> str:
    if "`" not in text:
        return _escaped(text)
    return "".join(f"`{part}`" if n % 2 and part else _escaped(part) for n, part in enumerate(text.split("`")))


def line(text: str, *, whole: bool = False) -> str:
    """One line of the rules' text as Markdown."""
    text = impersonal(text)
    parts = (text if whole else shorten(text, LONGEST_LINE)).replace("\n", " ").split(STRONG)
    marked = "".join(f"**{_with_code(part)}**" if n % 2 and part else _with_code(part) for n, part in enumerate(parts))
    return _MOMENT.sub(r"<t:\1:R>", marked) if MOMENT in marked else marked


def prose(text: str) -> str:
    """A GM's prose as Markdown. Line breaks, emphasis and spoilers are all that works."""
    fragments = markdown.of_prose(text)
    return "".join(each if is_mark else "\n".join(map(_escaped, each.split("\n"))) for each, is_mark in fragments)


def voiced(note: Note) -> str:
    """A note as Markdown, whichever voice it is in."""
    return prose(note.text) if note.voice is Voice.STORY else line(note.text)


def lines(text: str) -> str:
    """Several lines of the rules' text as Markdown."""
    return "\n".join(map(line, text.split("\n")))


def heading(text: str) -> str:
    """A card's title."""
    return f"### {line(text)}"


def small(text: str, *, whole: bool = False) -> str:
    """A line of small print."""
    return f"-# {line(text, whole=whole)}"


def bare(text: str, length: int) -> str:
    """Text with no marks, for labels and menus, which show no Markdown."""
    return shorten(unmarked(text).replace("`", ""), length)


def mention(user_id: int) -> str:
    """A user's name as Discord shows it, which does not ping by itself."""
    return f"<@{user_id}>"


def when(instant: int) -> str:
    """A real time, in each reader's own zone."""
    return f"<t:{instant}:f>"


def soon(instant: int) -> str:
    """A real time as Discord counts down to it: "in 24 hours"."""
    return f"<t:{instant}:R>"


def bar(share: float, cells: int = 8) -> str:
    """Draw a gauge, which is empty only at nothing and full only at everything."""
    if share <= 0:
        filled = 0
    elif share >= 1:
        filled = cells
    else:
        filled = min(max(round(share * cells), 1), cells - 1)
    return "▰" * filled + "▱" * (cells - filled)
