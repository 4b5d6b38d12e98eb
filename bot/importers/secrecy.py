"""Signs that a spreadsheet means to keep worlds from players in a way that the import would not honour."""

import re

from rules.refusal import Refusal
from rules.text import fold, nearest, quoted, squash

_HIDING = r"(?:is)?(?:hidden|hide|secret|(?:gm|dm|referee)s?(?:eyes)?only)"
_HIDES_WORLDS = re.compile(
    rf"{_HIDING}(?:worlds?|planets?|systems?)?(?:(?:from|to|for)(?:the)?(?:players?|pcs?|party))?"
)
_STEMS = re.compile(
    "hid(?:den|e|ing)|secre|privat|public|publish|visib|reveal|conceal|classifi|confidential|restrict|spoiler|unlisted"
    "|discover|known|uncharted|gmonly|dmonly|forgm|referee|player|fogofwar"
    "|cache|masque|geheim|versteckt|verborgen|sichtbar|o[c]?cult|segret|nascost|ukryt|tajn|скрыт|секрет|таин"
)
_WORDS = {"gm", "dm", "gms", "pc", "pcs", "show", "shown", "seen", "charted", "share", "shared"}
_PROSE = re.compile("note|description|comment|remark")
_REMEDY = "To hide worlds, give the sheet a column called `Hidden`, with yes beside each. Nothing was imported."


def hides_worlds(text: str) -> bool:
    """Whether a heading or a cell says, and says only, that something is hidden."""
    return len(text) < 60 and bool(_HIDES_WORLDS.fullmatch(re.sub(r"\W", "", squash(text))))


def check_heading(heading: str) -> None:
    """Refuse a column that is not read, if it looks as though it says who may know of a world."""
    words = re.findall(r"\w+", fold(heading))
    suspect = _STEMS.search("".join(words)) or _WORDS.intersection(words) or any(nearest(w, ["hidden"]) for w in words)
    if suspect and not (_PROSE.search(fold(heading)) and len(words) <= 2):
        raise Refusal(
            f"The column {quoted(heading)} looks as if it keeps worlds from players, and I cannot tell how. If it does "
            f"not, rename or remove it. {_REMEDY}"
        )


def check_label(text: str, where: str) -> None:
    """Refuse a title, a sheet's name or a stray cell that says that worlds are hidden."""
    if hides_worlds(text):
        raise Refusal(f"{where} says {quoted(text)}, and I cannot tell which worlds that covers. {_REMEDY}")
