"""Telling one format of world file from another, by its content."""

import re

from bot.importers import legacy_sec, swn, world_sheets
from bot.importers.parsing import ParsedFile
from rules.campaign.worlds.state import SECTOR_LENGTH
from rules.core import Refusal, Tables, clean, shorten

_SECTOR_COMMENT = re.compile(r"^#\s*(?:Name|Sector):[ \t]*([^(\r\n]+)", re.MULTILINE)


def read(content: bytes, tables: Tables, sector: str = "") -> ParsedFile:
    """The worlds in a file of any format. A `sector` takes the place of whatever the file says."""
    found = world_sheets.find(content)
    text = found.decoded.text if found.decoded else ""
    if found.is_json:
        parsed = swn.read(text)
    elif found.sheets:
        parsed = world_sheets.read(found.sheets, tables)
    elif sec := legacy_sec.read(text, tables):
        parsed = sec
    else:
        raise Refusal(
            "I found no worlds in that file. It can be a Traveller Map sector, a Sectors Without Number export, or a "
            "spreadsheet with a header row such as `Name, Surface, Gravity`."
        )
    comment = _SECTOR_COMMENT.search(text[:5000])
    for draft in parsed.drafts:
        if draft.hex:
            draft.sector = shorten(clean(sector or draft.sector or (comment[1] if comment else "")), SECTOR_LENGTH)
    parsed.warnings = found.warnings(draft.name for draft in parsed.drafts) + parsed.warnings
    return parsed
