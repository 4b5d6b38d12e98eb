"""Reads worlds from a GM's spreadsheet, or a Traveller Map sector. `world_figures` explains the UWP and ratings."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from itertools import chain, islice

from bot.importers import secrecy, sheets, world_figures
from bot.importers.parsing import ParsedFile
from bot.importers.sheets import Sheet, SheetFile
from rules.campaign.worlds import world_fields
from rules.campaign.worlds.state import MAX_DESCRIPTION_LENGTH, MAX_SECTOR_NAME_LENGTH, Figures
from rules.campaign.worlds.world_fields import WorldDraft
from rules.core import (
    Hex,
    Refusal,
    Tables,
    cut_prose,
    fold_name,
    join_words,
    paragraphs,
    quoted,
    read_name,
    shorten,
    squash,
)

# Each column, with the other headings that it may have.
_COLUMNS = {
    "name": ("world", "worldname", "planet", "planetname"),
    "sector": ("sectorname",),
    "hidden": (),
    "notes": ("note", "gmnotes"),
    "description": (),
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
    "pbg": (),  # Traveller Map's three digits for population multiplier, belts and gas giants
    **world_figures.UWP_COLUMNS,
}
_BY_HEADING = {squash(heading): column for column, others in _COLUMNS.items() for heading in (column, *others)}
_NOT_GIVEN = (*sheets.BLANKS, "?", "na", "null", "unknown")
_YES = ("yes", "y", "true", "1", "x", "hidden", "secret")
_NO = ("no", "n", "false", "0")
# Headings that are not read, but show that a file came from Traveller Map.
_TRAVELLER_MAP_HEADINGS = {"ss", "a", "allegiance", "stars", "stellar", "ix", "ex", "cx", "n", "nobility", "w", "ru"}
_IGNORED_IN_SECTORS = {*_TRAVELLER_MAP_HEADINGS, "remarks", "comments"}
_PROSE_COLUMNS = ("notes", "description")
_SAMPLE_ROWS = 2000  # read ahead, to see whether the ratings are fractions
_MAX_WARNINGS = 200


def _column_for(heading: str) -> str | None:
    return "hidden" if secrecy.hides_worlds(heading) else _BY_HEADING.get(heading)


def _usable_columns(columns: Collection[str]) -> set[str]:
    """Return the columns to read. Columns for a UWP's digits are read only if the sheet has enough of them."""
    if world_figures.has_uwp_digits(columns):
        return set(columns)
    in_other_games = {"atmosphere", *(world_figures.SETTLEMENT_COLUMNS if "biosphere" in columns else ())}
    return {column for column in columns if column in in_other_games or column not in world_figures.UWP_COLUMNS}


def _is_header(columns: set[str]) -> bool:
    return len(_usable_columns(columns)) > 1 and bool(columns & {"name", "hex"})


def find(content: bytes) -> SheetFile:
    file = sheets.find(content, _column_for, _is_header)
    # If some tables have figures, skip those with only names and notes, which probably list people.
    bare = [sheet for sheet in file.sheets if _usable_columns(sheet.columns) <= {"name", "sector", *_PROSE_COLUMNS}]
    if len(bare) == len(file.sheets):
        return file
    for sheet in bare:
        file.sheets.remove(sheet)
        file.others.append(f"the sheet {quoted(sheet.name)}" if sheet.name else "a table with no figures")
    return file


def read(world_sheets: Sequence[Sheet], tables: Tables) -> ParsedFile:
    """Return the worlds on the sheets. A world that is on several sheets gets its figures from all of them."""
    parsed = ParsedFile("a spreadsheet")
    for sheet in world_sheets:
        count_before = len(parsed.drafts)
        prefix = f"{quoted(sheet.name)}, line" if sheet.name and len(world_sheets) > 1 else "Line"
        _read_sheet(sheet, prefix, tables, parsed)
        if count_before:
            parsed.drafts = _merge_drafts(parsed.drafts[:count_before], parsed.drafts[count_before:])
    return parsed


def _merge_drafts(earlier: list[WorldDraft], later: list[WorldDraft]) -> list[WorldDraft]:
    """Merge each later draft into the earlier draft of the same world, if there is exactly one, or else add it."""
    by_name = defaultdict(list)
    new = []
    for draft in earlier:
        by_name[fold_name(draft.name)].append(draft)
    for draft in later:
        matches = by_name[fold_name(draft.name)]
        if draft.hex:  # a namesake in another hex or sector is another world
            matches = [old for old in matches if old.hex in (None, draft.hex)]
            matches = [old for old in matches if len({fold_name(old.sector), fold_name(draft.sector)} - {""}) < 2]
        if len(matches) == 1:
            old = matches[0]
            old.figures |= draft.figures
            old.hex = old.hex or draft.hex
            old.sector = old.sector or draft.sector
            old.notes = draft.notes or old.notes
            old.description = draft.description or old.description
            old.hidden = old.hidden or (old.hidden if draft.hidden is None else draft.hidden)
        else:
            new.append(draft)
    return earlier + new


def _read_sheet(sheet: Sheet, prefix: str, tables: Tables, parsed: ParsedFile) -> None:
    """Add one sheet's worlds to `parsed`. `prefix` goes before the line number in a problem or a warning."""
    used = _usable_columns(sheet.columns)
    unread = [heading for heading, column in sheet.headings.items() if column not in used]
    normalised = {name: squash(name.strip("{}[]() ")) for name in unread}
    unexpected = [name for name in unread if normalised[name] not in _IGNORED_IN_SECTORS]
    sector_clues = len(_TRAVELLER_MAP_HEADINGS.intersection(normalised.values())) + ("pbg" in used)
    if is_sector := {"hex", "uwp"} <= used and ("pbg" in used or sector_clues > 1):
        parsed.format = "a Traveller Map sector"
    parsed.warnings += sheets.unread_columns(unexpected if is_sector else unread, _COLUMNS.keys() - set(sheet.columns))
    secrecy.check_header(sheet)
    unheaded = []
    sample = list(islice(sheet.records, _SAMPLE_ROWS))
    fractions = world_figures.fraction_columns([record.cells for record in sample])
    if fractions:
        parsed.warnings.append(
            f"The ratings for {join_words(fractions)} are all 1 or less, so I read them as fractions: 0.35 is 35%."
        )
    for record in chain(sample, sheet.records):
        secrecy.check_record(record)
        if not record.cells and (record.unheaded or record.unread[0].startswith("#")):
            continue
        unheaded += [record.line] if record.unheaded else []
        with parsed.reading_row(where := f"{prefix} {record.line}"):
            if record.overflows and not is_sector:
                raise Refusal(
                    "It has more cells than the header. Put quotation marks round any cell with a comma in it."
                )
            cells = {column: cell for column, cell in record.cells.items() if column in used}
            cells = sheet.with_units(world_figures.as_percentages(cells, fractions), world_fields.QUANTITIES)
            cells |= {column: paragraphs(record.prose[column]) for column in _PROSE_COLUMNS if column in cells}
            draft = _read_row(cells, where, tables, parsed)
            draft.is_main = is_sector and sector_clues > 1  # a sector file lists only the main world of each hex
            parsed.drafts.append(draft)
            if len(parsed.warnings) < _MAX_WARNINGS:
                oddities = world_fields.unknown_name_warnings(Figures(**draft.figures), tables)
                parsed.warnings += [f"{where}: {oddity}" for oddity in oddities]
    if unheaded:
        parsed.warnings.append(f"A column with no heading was not read. It begins at {prefix.lower()} {unheaded[0]}.")


def _read_row(row: Mapping[str, str], where: str, tables: Tables, parsed: ParsedFile) -> WorldDraft:
    cells = {c: text for c, text in row.items() if text.lower() not in _NOT_GIVEN or (c == "name" and text.isalpha())}
    hex_ = None
    if label := cells.get("hex"):
        hex_ = Hex.read(label.zfill(4) if label.isdecimal() else label)  # a spreadsheet turns 0003 into the number 3
    if "name" not in cells and hex_ is None:
        raise Refusal("It has no name.")
    if cells.keys() <= {"name", "sector"}:
        raise Refusal(f"{quoted(cells.get('name', ''))} has only a name. Add a detail, such as its hex or gravity.")
    # Read `hidden` from the raw row, so that "?" is refused and does not count as a blank.
    if (hidden := row.get("hidden", "").lower().strip("-–—")) not in ("", *_YES, *_NO):
        raise Refusal(f"`hidden` is yes or no, not {quoted(hidden)}.")
    for column in _PROSE_COLUMNS:
        if len(cells.get(column, "")) > MAX_DESCRIPTION_LENGTH:
            parsed.warnings.append(f"{where}: The {column} cell is cut to {MAX_DESCRIPTION_LENGTH:,} characters.")
    return WorldDraft(
        where=where,
        name=read_name(cells.get("name", f"Hex {hex_}")),
        figures=world_figures.read_figures(cells, tables, parsed),
        hex=hex_,
        sector=shorten(cells.get("sector", ""), MAX_SECTOR_NAME_LENGTH) if hex_ else "",
        hidden=hidden in _YES if hidden else None,
        notes=cut_prose(cells.get("notes", ""), MAX_DESCRIPTION_LENGTH),
        description=cut_prose(cells.get("description", ""), MAX_DESCRIPTION_LENGTH),
    )
