"""Telling one format of world file from another, by its content."""

from bot.importers import legacy_sec, sheets, swn, world_sheets
from bot.importers.parsing import ParsedFile, decode
from rules.core import Refusal, Tables


def read(content: bytes, tables: Tables) -> ParsedFile:
    source = content if sheets.is_xlsx(content) else decode(content)
    if isinstance(source, str) and source.lstrip().startswith("{"):
        return swn.read(source)
    if sheet := world_sheets.find(source):
        return world_sheets.read(sheet, tables)
    if isinstance(source, str) and (parsed := legacy_sec.read(source)):
        return parsed
    raise Refusal(
        "I found no worlds in that file. It can be a Traveller Map sector, a Sectors Without Number export, or a "
        "spreadsheet with a header row such as `Name, Surface, Gravity`."
    )
