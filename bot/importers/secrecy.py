"""Refuses a spreadsheet of worlds that seems to mark secrets in a way that the import would ignore, and so leak."""

import re

from bot.importers.sheets import Record, Sheet
from rules.core import Refusal, fold_name, nearest, quoted, squash

_HIDING = r"(?:is ?)?(?:hidden|hide|secret|(?:gm|dm|referee)s? ?(?:eyes ?)?only)"
_WORLDS = r"(?:worlds?|planets?|systems?)"
_HIDES_WORLDS = re.compile(rf"{_HIDING}{_WORLDS}?(?:(?:from|to|for)(?:the)?(?:players?|pcs?|party))?")
_HIDES_A_SECTION = re.compile(
    rf"\b{_HIDING}\b.*\b(?:{_WORLDS}|below|players?)\b|\b(?:gm|dm)s? only\b|\bnot\b.*\bplayers\b"
)
_SECRET_WORDS = {"private", "undiscovered", "unrevealed", "invisible", "masked", "classified", "spoiler", "gm", "🔒"}
_SUSPECT_HEADING = re.compile(
    r"\b(?:(?:is|un|in|non)?(?:hid(?:den|e|ing)|secre|privat|public\b|publish|visib|reveal|conceal|classified|masked"
    r"|confidential|restrict|spoiler|listed|charted|discovered(?! (?:by|on|in))|known(?! (?:for|as)))"
    r"|(?:gms?|dm|pcs?|shown?|seen|shared?|access)\b|gmonly|referee|player|fog of war"
    r"|cache|masque|geheim|versteckt|verborgen|sichtbar|oc?cult[oa]|segret|nascost|ukryt|tajn|скрыт|секрет|таин)|🔒"
)
_PROSE_HEADING = re.compile(r"(?:\w+ )?(?:notes?|descriptions?|comments?|remarks?)")
_ALWAYS_SECRET = ("notes", "lifeforms")  # columns that players never see, whatever their headings say


def hides_worlds(text: str) -> bool:
    """Return whether a heading or a cell says that something is hidden, and says nothing else."""
    return len(text) < 60 and bool(_HIDES_WORLDS.fullmatch(re.sub(r"\W", "", squash(text))))


def _refusal(what: str, text: str) -> Refusal:
    return Refusal(
        f"{what} {quoted(text)} looks as if it marks a secret, but I cannot tell what to hide. If nothing is secret, "
        "reword or remove it. To hide worlds, give the sheet a column called `Hidden`, with yes beside each. Nothing "
        "was imported."
    )


def _is_suspect(heading: str) -> bool:
    words = fold_name(heading)
    return bool(_SUSPECT_HEADING.search(words) or nearest(words, ["hidden"])) and not _PROSE_HEADING.fullmatch(words)


def _hides_a_section(text: str) -> bool:
    return hides_worlds(text) or bool(_HIDES_A_SECTION.search(fold_name(text[:200])))


def check_header(sheet: Sheet) -> None:
    """Refuse a heading or a title that suggests secrecy which the import would ignore."""
    for heading, column in sheet.headings.items():
        in_brackets = "".join(re.findall(r"[(\[].*", heading))
        if column == "hidden":  # a note such as "(1 = visible)" might reverse the column's meaning
            suspect = bool(re.search(r"=|\b(?:not|known|visible|public|shown?)\b", fold_name(in_brackets)))
        else:
            suspect = column not in _ALWAYS_SECRET and _is_suspect(in_brackets if column else heading)
        if suspect:
            raise _refusal("The column", heading)
    if "hidden" in sheet.columns:
        return
    for first, *others in sheet.titles:
        # In a row above the header, the cells after the first are treated as headings.
        if text := first if _hides_a_section(first) else next(filter(_is_suspect, others), None):
            raise _refusal("The title", text)


def check_record(record: Record) -> None:
    """Refuse a row that marks itself, or the rows under it, as hidden anywhere but in a Hidden column."""
    if "hidden" in record.cells:
        return
    texts = [*record.cells.values(), *record.unread]
    is_subheading = not record.cells and not "".join(texts).startswith("#")
    if len(texts) == 1 and (_hides_a_section(texts[0]) or (is_subheading and _is_suspect(texts[0]))):
        raise _refusal(f"On line {record.line},", texts[0])
    for mark in (mark for text in record.unread for mark in re.split("[,;/]", text[:200])):
        if hides_worlds(mark) or fold_name(mark) in _SECRET_WORDS:
            raise _refusal(f"On line {record.line},", mark)
