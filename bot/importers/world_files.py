"""Reads a file of worlds, in whichever format its content shows it to be.

Spreadsheets are read by `world_sheets`. The other formats are the JSON of Sectors Without Number (SWN), and legacy SEC
files, in which each line has a name, a hex and a UWP: Traveller's one-word profile of a world, such as `A788899-C`.
"""

import re
from typing import Annotated, Any

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from bot.importers import world_figures, world_sheets
from bot.importers.parsing import ParsedFile
from rules.campaign import short_hash
from rules.campaign.worlds import world_fields
from rules.campaign.worlds.state import MAX_DESCRIPTION_LENGTH, MAX_SECTOR_NAME_LENGTH
from rules.campaign.worlds.world_fields import WorldDraft
from rules.core import (
    Hex,
    Refusal,
    Tables,
    clean,
    cut_prose,
    fold_name,
    paragraphs,
    plain_dashes,
    quoted,
    read_name,
    shorten,
)
from rules.systems.traveller.uwp import Uwp

_SECTOR_COMMENT = re.compile(r"^#\s*(?:Name|Sector):[ \t]*([^(\r\n]+)", re.MULTILINE)
_UWP = r"(?P<uwp>[A-Za-z?][\w?]{6} ?[-/.] ?[\w?]|[A-Z?][0-9A-Z?]{6} ?[0-9A-Z?])(?!\S)"
# SEC has no header or fixed widths. A name can be blank or run into the hex, and some files put the hex first.
_NAME_FIRST = re.compile(rf"(?P<name>.{{0,80}}?)(?P<hex>\d{{4}})\s{{1,20}}{_UWP}")
_HEX_FIRST = re.compile(rf"(?P<hex>\d{{4}})\s{{1,20}}(?P<name>\S.{{0,60}}?)\s{{1,40}}(?=.[\w?]*[\d?]){_UWP}")
_LOOKS_LIKE_WORLD = re.compile(r"(?<!\d)\d{4}\s{1,20}[A-Za-z?]\S{0,3}[\d?]|\b[A-EX][0-9A-F]{6}-[0-9A-Z]\b")
_COMMENT_STARTS = ("#", "@", "$")
_MAX_NESTING = 10  # of entities in a Sectors Without Number export, which guards against a loop
_JSON_OBJECT = TypeAdapter(dict[str, Any])


def read(content: bytes, tables: Tables, sector: str = "") -> ParsedFile:
    """Return the worlds in a file of any format. `sector`, if given, overrides the file's name for the star map."""
    file = world_sheets.find(content)
    text = file.decoded.text if file.decoded else ""
    if file.is_json:
        parsed = _read_swn(text)
    elif file.sheets:
        parsed = world_sheets.read(file.sheets, tables)
    elif sec := _read_sec(text, tables):
        parsed = sec
    else:
        raise Refusal(
            "I found no worlds in that file. It can be a Traveller Map sector, a Sectors Without Number export, or a "
            "spreadsheet with a header row such as `Name, Surface, Gravity`."
        )
    comment = _SECTOR_COMMENT.search(text[:5000])
    for draft in parsed.drafts:
        if draft.hex:
            draft.sector = shorten(
                clean(sector or draft.sector or (comment[1] if comment else "")), MAX_SECTOR_NAME_LENGTH
            )
    parsed.warnings = file.warnings(draft.name for draft in parsed.drafts) + parsed.warnings
    return parsed


def _sec_system_figures(rest: str, tables: Tables) -> dict[str, Any]:
    """Read what follows the UWP: a letter for the bases, remarks, any travel zone, and the PBG digits.

    PBG is three digits: a population multiplier, the number of belts and the number of gas giants.
    """
    base = re.match(r" {1,2}([A-Z])(?!\S)", rest)
    tail = re.search(r"(?:\s([ARUF]))?\s+\d[0-9A-F](\d)(?!\S)", rest)
    cells = {"bases": base and base[1], "gas_giants": tail and tail[2]}
    # A lone letter can match both patterns, and is then the bases.
    cells["zone"] = tail[1] if tail and not (base and base.start(1) == tail.start(1)) else None
    return world_fields.read_figures({name: cell for name, cell in cells.items() if cell}, tables)


def _read_sec(text: str, tables: Tables) -> ParsedFile | None:
    """Return the worlds in a SEC file, or None if it has none. Other text above the first world is a title."""
    parsed = ParsedFile("a legacy SEC file")
    for number, whole_line in enumerate(text.splitlines(), 1):
        line = plain_dashes(whole_line[:300].strip())
        if line.startswith(_COMMENT_STARTS) or not re.search(r"\w", line):
            continue
        with parsed.reading_row(where := f"Line {number}"):
            if match := _NAME_FIRST.match(line) or _HEX_FIRST.match(line):
                hex_ = Hex.read(match["hex"])
                name = clean(match["name"])
                name = read_name(name if fold_name(name).strip(".") else f"Hex {hex_}")
                figures = {"uwp": Uwp.read(match["uwp"]), **_sec_system_figures(line[match.end() :], tables)}
                parsed.drafts.append(WorldDraft(where, name, figures, hex_, is_main=True))
            elif parsed.drafts or _LOOKS_LIKE_WORLD.search(line):
                raise Refusal("I expected a name, a hex and a UWP, like `Rime 0304 E413211-6`.")
    return parsed if parsed.drafts else None


class _SwnEntity(BaseModel):
    """A sector, system, planet or moon in a Sectors Without Number export."""

    name: str | None = None
    parent: str | None = None
    hidden: bool | None = Field(None, alias="isHidden")
    x: Annotated[int, Field(ge=1, le=100)] | None = None
    y: Annotated[int, Field(ge=1, le=100)] | None = None
    attributes: dict[str, Any] | None = None


def _read_swn(text: str) -> ParsedFile:
    try:
        export = _JSON_OBJECT.validate_json(text)
    except ValidationError as error:
        problem = clean(error.errors()[0]["msg"]).removeprefix("Invalid JSON: ")
        raise Refusal(f"That JSON cannot be read: {problem}. Export it again.") from None
    kinds = {kind: entities for kind, entities in export.items() if isinstance(entities, dict)}
    if "sector" not in kinds or "planet" not in kinds:
        raise Refusal("That JSON is not a Sectors Without Number export. A Dirtside export goes to `/campaign import`.")
    entities_by_key = {key: raw for entities in kinds.values() for key, raw in entities.items()}
    parsed = ParsedFile("a Sectors Without Number export")
    for kind in ("planet", "moon"):
        for key in kinds.get(kind, {}):
            with parsed.reading_row(f"{kind.title()} {quoted(key)}"):
                parsed.drafts.append(_swn_draft(key, _swn_lineage(key, entities_by_key), parsed))
    return parsed


def _swn_lineage(key: str, entities: dict[str, Any]) -> list[_SwnEntity]:
    """Return a world, and then each entity that contains it, ending with its sector."""
    chain: list[_SwnEntity] = []
    current: str | None = key
    while current:
        if current not in entities or len(chain) > _MAX_NESTING:
            raise Refusal("It is not inside a system of this sector.")
        try:
            chain.append(_SwnEntity.model_validate(entities[current]))
        except ValidationError as error:
            raise Refusal(f"Its {'.'.join(map(str, error.errors()[0]['loc'])) or 'entry'} cannot be read.") from None
        current = chain[-1].parent
    return chain


def _swn_draft(key: str, lineage: list[_SwnEntity], parsed: ParsedFile) -> WorldDraft:
    name = read_name(lineage[0].name or "")
    attributes = lineage[0].attributes or {}
    figures = {}
    for attribute, figure in world_fields.SWN_FIELDS.items():
        word = str(attributes.get(attribute) or "")
        if word and (value := world_figures.read_swn_word(attribute, word, attribute, parsed)) is not None:
            figures[figure] = value
    hex_ = next((Hex(entity.x, entity.y, label_from=0) for entity in lineage if entity.x and entity.y), None)
    return WorldDraft(
        where=quoted(name),
        name=name,
        figures=figures,
        hex=hex_,
        sector=shorten(clean(lineage[-1].name or ""), MAX_SECTOR_NAME_LENGTH) if hex_ else "",
        hidden=any(entity.hidden for entity in lineage),
        withheld=short_hash(lineage[-1].name or ""),  # hides the figures, as the file omits which are secret
        source_id=shorten(clean(key), 100),
        notes=cut_prose(paragraphs(str(attributes.get("description") or "")), MAX_DESCRIPTION_LENGTH),
    )
