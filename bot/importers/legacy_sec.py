"""Traveller Map's legacy SEC format, which has no header and no fixed widths."""

import re

from bot.importers.parsing import ParsedFile
from rules.campaign.worlds.merge import Draft
from rules.core import Hex, Refusal, clean, fold, name_of, plain_dashes
from rules.systems.traveller.uwp import Uwp

# A name can be blank, or run straight into the hex.
_WORLD = re.compile(r"(?P<name>.{0,80}?)(?P<hex>\d{4})\s{1,20}(?P<uwp>[A-Za-z?][\w?]{6}-[\w?])(?!\S)")
_MEANT_AS_A_WORLD = re.compile(r"\d{4}\s{1,20}\S{5,9}-\S|\b[A-EX][0-9A-F]{6}-[0-9A-Z]\b")
_COMMENTS = ("#", "@", "$")


def read(text: str) -> ParsedFile | None:
    parsed = ParsedFile("a legacy SEC file")
    for number, whole_line in enumerate(text.splitlines(), 1):
        line = plain_dashes(whole_line[:300].strip())
        if line.startswith(_COMMENTS):
            continue
        with parsed.row(f"Line {number}"):
            if found := _WORLD.match(line):
                hex_, name = Hex.read(found["hex"]), clean(found["name"])
                name = name_of(name if fold(name).strip(".") else f"Hex {hex_}")
                parsed.drafts.append(Draft(f"Line {number}", name, {"uwp": Uwp.read(found["uwp"])}, hex_))
            elif _MEANT_AS_A_WORLD.search(line):
                raise Refusal("I expected a name, a hex and a UWP, like `Rime 0304 E413211-6`.")
    return parsed if parsed.drafts else None
