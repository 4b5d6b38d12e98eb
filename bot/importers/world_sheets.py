"""Worlds in columns: a GM's spreadsheet, or a Traveller Map sector in its tab or column format."""

import re
from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, islice
from typing import Any

from bot.importers import ratings, secrecy, sheets, uwp_columns
from bot.importers.parsing import ParsedFile
from bot.importers.sheets import Found, Sheet
from rules.campaign.worlds import swn_words, world_fields
from rules.campaign.worlds.draft import Draft
from rules.campaign.worlds.state import LONGEST_DESCRIPTION, SECTOR_LENGTH, Figures
from rules.core import Hex, Refusal, Tables, cut_prose, fold, listing, name_of, paragraphs, quoted, shorten, squash
from rules.systems.traveller.uwp import ATMOSPHERES, DIGITS

_FIGURES = {
    "uwp": ("upp", "universalworldprofile"),
    "hex": ("hexnumber", "hexno", "hexlocation"),
    "surface": ("surfacetype", "predominantsurface"),
    "gravity": ("surfacegravity",),
    "weather": ("globalweather",),
    "temperature": ("temp", "temperaturerange"),
    "bio": ("biomass", "biorating", "biodiversity", "biodensity", "biomasspercentage"),
    "minerals": (
        "mineral",
        "mineralrating",
        "lithodiversity",
        "mineraldensity",
        "mindensity",
        "mineralogicalpercentage",
    ),
    "lithosphere": (),
    "lifeforms": ("lifeform",),
    "biosphere": (),
    "zone": ("z", "travelzone", "travelcode"),
    "bases": ("b", "base"),
    "gas_giants": ("gasgiant", "gg"),
    "pbg": (),
}
_COLUMNS = {
    "name": ("world", "worldname", "planet", "planetname"),
    "sector": ("sectorname",),
    "hidden": (),
    "notes": ("note", "gmnotes"),
    "description": (),
    **_FIGURES,
    **uwp_columns.COLUMNS,
}
_BY_HEADING = {squash(heading): column for column, others in _COLUMNS.items() for heading in (column, *others)}
_NOT_GIVEN = (*sheets.BLANKS, "?", "na", "null", "unknown")
_YES = ("yes", "y", "true", "1", "x", "hidden", "secret")
_NO = ("no", "n", "false", "0")
_OF_A_WHOLE_SECTOR = {"ss", "a", "allegiance", "stars", "stellar", "ix", "ex", "cx", "n", "nobility", "w", "ru"}
_TRAVELLER_MAPS_OTHERS = {*_OF_A_WHOLE_SECTOR, "remarks", "comments"}
_PROSE = ("notes", "description")
_ROWS_TO_JUDGE_BY = 2000
_OF_THE_SYSTEM = {"zone", "bases", "gas_giants"}
_SETTLEMENT = {"population": "population", "tech level": "techLevel"}  # and Stars Without Number's name for each
_MOST_WARNINGS = 200


def _column_for(heading: str) -> str | None:
    return "hidden" if secrecy.hides_worlds(heading) else _BY_HEADING.get(heading)


def _read_from(columns: Collection[str]) -> set[str]:
    """The columns that mean something, now that all of them are known."""
    if uwp_columns.are_in(columns):
        return set(columns)
    in_other_games = {"atmosphere", *(_SETTLEMENT if "biosphere" in columns else ())}
    return {column for column in columns if column in in_other_games or column not in uwp_columns.COLUMNS}


def _is_header(columns: set[str]) -> bool:
    return len(_read_from(columns)) > 1 and bool(columns & {"name", "hex"})


def find(content: bytes) -> Found:
    """The tables of worlds in a file."""
    found = sheets.find(content, _column_for, _is_header)
    # Beside a table with figures, one with only names and notes is more likely to be of people than of worlds.
    bare = [sheet for sheet in found.sheets if _read_from(sheet.columns) <= {"name", "sector", "notes", "description"}]
    if len(bare) == len(found.sheets):
        return found
    for sheet in bare:
        found.sheets.remove(sheet)
        found.others.append(f"the sheet {quoted(sheet.name)}" if sheet.name else "a table with no figures")
    return found


def read(found: Sequence[Sheet], tables: Tables) -> ParsedFile:
    """The worlds on some sheets. One that is on several gets its figures from them all."""
    parsed = ParsedFile("a spreadsheet")
    for sheet in found:
        earlier = len(parsed.drafts)
        _read_sheet(sheet, f"{quoted(sheet.name)}, line" if sheet.name and len(found) > 1 else "Line", tables, parsed)
        if earlier:
            parsed.drafts = _combined(parsed.drafts[:earlier], parsed.drafts[earlier:])
    return parsed


def _combined(earlier: list[Draft], later: list[Draft]) -> list[Draft]:
    by_name = defaultdict(list)
    new = []
    for draft in earlier:
        by_name[fold(draft.name)].append(draft)
    for draft in later:
        same = [old for old in by_name[fold(draft.name)] if not draft.hex or _is_beside(old, draft)]
        if len(same) == 1:
            old = same[0]
            old.figures |= draft.figures
            old.hex = old.hex or draft.hex
            old.sector = old.sector or draft.sector
            old.notes = draft.notes or old.notes
            old.description = draft.description or old.description
            old.hidden = old.hidden or (old.hidden if draft.hidden is None else draft.hidden)
        else:
            new.append(draft)
    return earlier + new


def _is_beside(one: Draft, other: Draft) -> bool:
    return one.hex in (None, other.hex) and len({fold(one.sector), fold(other.sector)} - {""}) < 2


def _read_sheet(sheet: Sheet, line: str, tables: Tables, parsed: ParsedFile) -> None:
    used = _read_from(sheet.columns)
    unread = [heading for heading, column in sheet.headings.items() if column not in used]
    bare = {name: squash(name.strip("{}[]() ")) for name in unread}
    strange = [name for name in unread if bare[name] not in _TRAVELLER_MAPS_OTHERS]
    signs = len(_OF_A_WHOLE_SECTOR.intersection(bare.values())) + ("pbg" in used)
    if is_sector := {"hex", "uwp"} <= used and ("pbg" in used or signs > 1):
        parsed.format = "a Traveller Map sector"
    parsed.warnings += sheets.unread_columns(strange if is_sector else unread, _COLUMNS.keys() - set(sheet.columns))
    secrecy.check_header(sheet)
    unheaded = []
    first = list(islice(sheet.records, _ROWS_TO_JUDGE_BY))
    fractions = ratings.in_fractions([record.cells for record in first])
    if fractions:
        parsed.warnings.append(f"No rating under {listing(fractions)} is over 1, so they are fractions: 0.35 is 35%.")
    for record in chain(first, sheet.records):
        secrecy.check_record(record)
        if not record.cells and (record.unheaded or record.unread[0].startswith("#")):
            continue
        unheaded += [record.line] if record.unheaded else []
        with parsed.row(where := f"{line} {record.line}"):
            if record.overflows and not is_sector:
                raise Refusal("It has more cells than the header. Put quotation marks round a list or a decimal comma.")
            cells = {column: cell for column, cell in record.cells.items() if column in used}
            cells = sheet.with_units(ratings.as_percentages(cells, fractions), world_fields.MEASURED)
            cells |= {column: paragraphs(record.prose[column]) for column in _PROSE if column in cells}
            draft = _draft(cells, where, tables, parsed)
            draft.is_main = is_sector and signs > 1
            parsed.drafts.append(draft)
            if len(parsed.warnings) < _MOST_WARNINGS:
                oddities = world_fields.oddities(Figures(**draft.figures), tables)
                parsed.warnings += [f"{where}: {oddity}" for oddity in oddities]
    if unheaded:
        parsed.warnings.append(f"A column with no heading was not read. It begins at {line.lower()} {unheaded[0]}.")


def _settlement(cells: Mapping[str, str], parsed: ParsedFile) -> dict[str, Any]:
    """The population and tech level, in Stars Without Number's words."""
    figures = {}
    for column, attribute in _SETTLEMENT.items():
        if said := cells.get(column):
            meant = figures[swn_words.ATTRIBUTES[attribute]] = swn_words.meaning(attribute, said)
            if meant is None:
                parsed.unknown_word(column, said)
    return figures


def _figures(cells: Mapping[str, str], tables: Tables, parsed: ParsedFile) -> dict[str, Any]:
    figures: dict[str, Any] = {}
    if "uwp" not in cells and uwp_columns.are_in(cells):
        figures["uwp"] = uwp_columns.read(cells, parsed)
    elif "uwp" not in cells and (air := cells.get("atmosphere")):
        if (digit := uwp_columns.digit("atmosphere", air)) and DIGITS.index(digit) < len(ATMOSPHERES):
            figures["atmosphere"] = DIGITS.index(digit)
        else:
            parsed.unknown_word("atmosphere", air)
    if life := cells.get("biosphere"):
        figures["bio"] = swn_words.meaning("biosphere", life)
        if figures["bio"] is None:
            parsed.unknown_word("biosphere", life)
    if giants := re.fullmatch(r"..?([0-9])", cells.get("pbg", "")):
        figures["gas_giants"] = int(giants[1])
    figures |= world_fields.read_figures({c: text for c, text in cells.items() if c not in _OF_THE_SYSTEM}, tables)
    for column in _OF_THE_SYSTEM.intersection(cells):  # an odd one of these is no reason to lose the world
        try:
            figures |= world_fields.read_figures({column: cells[column]}, tables)
        except Refusal:
            parsed.unknown_word(column, cells[column])
    # "Temperate" is in both games, and the rest of the row tells which is meant.
    if life or swn_words.meaning("atmosphere", cells.get("atmosphere", "")):
        figures["temperature"] = swn_words.meaning("temperature", cells.get("temperature", "")) or figures.get(
            "temperature"
        )
    if "uwp" not in figures:
        figures |= _settlement(cells, parsed)
    return {name: figure for name, figure in figures.items() if figure is not None}


def _hex(cell: str) -> Hex:
    return Hex.read(cell.zfill(4) if cell.isdecimal() else cell)  # a spreadsheet takes 0003 for the number 3


def _draft(row: Mapping[str, str], where: str, tables: Tables, parsed: ParsedFile) -> Draft:
    cells = {c: text for c, text in row.items() if text.lower() not in _NOT_GIVEN or (c == "name" and text.isalpha())}
    hex_ = _hex(cells["hex"]) if "hex" in cells else None
    if "name" not in cells and hex_ is None:
        raise Refusal("It has no name.")
    if cells.keys() <= {"name", "sector"}:
        raise Refusal(f"{quoted(cells.get('name', ''))} has no figures. Give it at least one.")
    # A question mark is no answer to whether a world is secret, so the row is left out.
    if (hidden := row.get("hidden", "").lower().strip("-–—")) not in ("", *_YES, *_NO):
        raise Refusal(f"`hidden` is yes or no, not {quoted(hidden)}.")
    for column in _PROSE:
        if len(cells.get(column, "")) > LONGEST_DESCRIPTION:
            parsed.warnings.append(f"{where}: The {column} cell is cut to {LONGEST_DESCRIPTION:,} characters.")
    return Draft(
        where=where,
        name=name_of(cells.get("name", f"Hex {hex_}")),
        figures=_figures(cells, tables, parsed),
        hex=hex_,
        sector=shorten(cells.get("sector", ""), SECTOR_LENGTH) if hex_ else "",
        hidden=hidden in _YES if hidden else None,
        notes=cut_prose(cells.get("notes", ""), LONGEST_DESCRIPTION),
        description=cut_prose(cells.get("description", ""), LONGEST_DESCRIPTION),
    )
