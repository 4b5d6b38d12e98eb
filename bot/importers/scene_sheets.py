"""Reads scenes from a spreadsheet whose columns are named after a scene's options."""

from dataclasses import dataclass, field

from bot.importers import adventure_text, sheets
from rules.campaign.scenes.definition import MAX_SCENES
from rules.campaign.scenes.editing import SheetRow
from rules.campaign.scenes.syntax import COMMAND_OPTIONS, OPTIONS, SYNONYMS
from rules.core import Refusal, match_name, nearest, quoted

_COLUMNS = ("name", "text", *OPTIONS)
# A file with a misspelling of one of these is refused, since a scene that lost its trigger would never fire.
_SPELL_CHECKED = ("name", "text", *COMMAND_OPTIONS, "after", "unless", "carrying", "delay")
_QUANTITIES = {name: option.quantity for name, option in OPTIONS.items() if option.quantity}
_SYNONYMS = {"scene": "name", "scenename": "name", **SYNONYMS}


@dataclass(slots=True)
class ParsedScenes:
    rows: list[SheetRow] = field(default_factory=list)
    problems: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read(content: bytes) -> ParsedScenes:
    """Read the rows of every sheet that has a `name` column and a `text` column."""
    workbook = sheets.find(
        content, lambda name: match_name(_SYNONYMS.get(name, name), _COLUMNS), {"name", "text"}.issubset
    )
    if not workbook.sheets:
        raise Refusal("I found no header row with `name` and `text`. Add one, with any options as further columns.")
    parsed = ParsedScenes()
    for sheet in workbook.sheets:
        unused = [column for column in _SPELL_CHECKED if column not in sheet.columns]
        for heading in sheet.ignored:
            if meant := nearest(heading, unused):
                raise Refusal(f"Scenes have no column {quoted(heading)}. Did you mean `{meant}`? Nothing was imported.")
        parsed.warnings += sheets.unread_columns(sheet.ignored, ())
        for record in (record for record in sheet.records if record.cells):
            names_sheet = sheet.name and len(workbook.sheets) > 1
            where = f"{quoted(sheet.name)}, line {record.line}" if names_sheet else f"Line {record.line}"
            if record.overflows:
                parsed.problems.append(
                    f"{where}: It has more cells than the header. Put quotation marks round its text."
                )
            else:
                cells = {name: cell for name, cell in record.cells.items() if cell.lower() not in sheets.BLANKS}
                try:
                    prose, choices = adventure_text.split_choices(record.prose.get("text", ""))
                except Refusal as refusal:
                    parsed.problems.append(f"{where}: {refusal}")
                else:
                    text = {"text": prose} if "text" in cells else {}
                    parsed.rows.append(SheetRow(where, sheet.with_units(cells, _QUANTITIES) | text, choices))
            if len(parsed.rows) + len(parsed.problems) > MAX_SCENES:
                raise Refusal(f"That file has over {MAX_SCENES} scenes, which is the most that a campaign holds.")
    words = (word for row in parsed.rows for cell in row.cells.values() for word in cell.split())
    parsed.warnings = workbook.warnings(words) + parsed.warnings
    return parsed
